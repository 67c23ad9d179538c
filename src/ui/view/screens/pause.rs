//! What a paused game shows: its menu, a question, or the keys.

use crate::engine::Named;
use crate::play::clock::Pause;
use crate::play::result::GameResult;
use crate::ui::input::Chooser;
use crate::ui::input::question::Question;
use crate::ui::view::page::{Line, Page};
use crate::ui::view::panels::help::HelpLine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseChoice {
    Resume,
    Menu,
    Restart,
    Quit,
}

impl Named for PauseChoice {
    const ALL: &[Self] = &[Self::Resume, Self::Menu, Self::Restart, Self::Quit];

    fn name(self) -> &'static str {
        ["Resume", "Menu", "Restart", "Quit"][self as usize]
    }
}

pub fn page(reason: Pause, menu: Chooser<PauseChoice>) -> Page {
    let why = match reason {
        Pause::Asked => None,
        Pause::FocusLost => Some("The window lost focus."),
        Pause::LinkSilent => Some("The connection went silent."),
        Pause::Absent => Some("No keys came, so the game has waited for you."),
        Pause::Suspended => Some("The game was suspended."),
        Pause::TooSmall => Some("The window changed size."),
    };
    let mut lines = vec![Line::Title("PAUSED".into()), Line::Blank];
    lines.extend(why.into_iter().flat_map(|why| [Line::Text(why.into()), Line::Blank]));
    lines.extend(Line::choices(menu));
    Page { lines, width: 20, ..Page::default() }
}

pub fn give_up_page(game: &GameResult, question: Question) -> Page {
    let mut lines = vec![
        Line::Title("GIVE UP THIS GAME?".into()),
        Line::Blank,
        Line::pair("Points", game.score),
        Line::pair("Lines", game.lines()),
        Line::Blank,
    ];
    lines.extend(Line::choices(question.0));
    if game.table.mode.has_table() {
        lines.extend([Line::Blank, Line::Note("Its score still counts.".into())]);
    }
    Page { lines, width: 20, ..Page::default() }
}

/// All the keys, for the first press of the hint key in a ranked game.
pub fn keys_page(help: &[HelpLine], hint_key: &str, pause_key: &str) -> Page {
    let warning = format!(
        "Press {hint_key} again for a hint. That makes this a practice game, with no place in the table."
    );
    let mut lines = vec![Line::Blank, Line::Text(warning), Line::Blank];
    lines.extend(help.iter().map(|line| Line::pair(line.label, line.keys.join(" "))));
    lines.push(Line::Blank);
    Page {
        title: "PAUSED".into(),
        lines,
        keys: format!("{hint_key}: hint   {pause_key}: play on"),
        width: 46,
    }
}
