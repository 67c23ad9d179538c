//! The page that lists every key that works in a game or a replay.

use crate::engine::Size;
use crate::ui::view::page::{Page, PageLine};
use crate::ui::view::panels::help::HelpLine;

const WIDTH: i32 = 46;

/// Builds the page. If `help` has more lines than `rows`, the page uses two columns and shows only
/// one key for each action.
pub(crate) fn page(help: &[HelpLine], rows: i32, screen: Size) -> Page {
    let mut lines = vec![PageLine::Blank];
    if help.len() as i32 <= rows {
        lines.extend(help.iter().map(|line| PageLine::pair(line.label, line.keys.join(" "))));
    } else {
        let half = (Page::width_on(screen, WIDTH) - 2).max(0) as usize / 2;
        let brief = |line: &HelpLine| format!("{:<half$}", line.summary());
        let row =
            |pair: &[HelpLine]| PageLine::pair(pair.iter().map(brief).collect::<String>(), "");
        lines.extend(help.chunks(2).map(row));
    }
    lines.push(PageLine::Blank);
    Page { title: "KEYS".into(), lines, keys: "Esc: back".into(), width: WIDTH }
}
