//! Every key that works in a game or a replay, on a page that fits any window.

use crate::engine::Size;
use crate::ui::view::page::{Page, PageLine};
use crate::ui::view::panels::help::HelpLine;

const WIDTH: i32 = 46;

/// With fewer `rows` than keys, it has one key for each action, in two columns.
pub fn page(help: &[HelpLine], rows: i32, screen: Size) -> Page {
    let mut lines = vec![PageLine::Blank];
    if help.len() as i32 <= rows {
        lines.extend(help.iter().map(|line| PageLine::pair(line.label, line.keys.join(" "))));
    } else {
        let half = (Page::width_on(screen, WIDTH) - 2).max(0) as usize / 2;
        let brief = |line: &HelpLine| {
            format!("{:<half$}", format!("{}: {}", line.keys[0], line.short_label))
        };
        lines.extend(
            help.chunks(2)
                .map(|pair| PageLine::pair(pair.iter().map(brief).collect::<String>(), "")),
        );
    }
    lines.push(PageLine::Blank);
    Page { title: "KEYS".into(), lines, keys: "Esc: back".into(), width: WIDTH }
}
