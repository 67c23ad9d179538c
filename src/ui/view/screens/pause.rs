//! What a paused game shows: its menu, a question, or the keys.

use super::key_list;
use crate::engine::{Named, Size};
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
    Keys,
    Quit,
}

impl Named for PauseChoice {
    const ALL: &[Self] = &[Self::Resume, Self::Menu, Self::Restart, Self::Keys, Self::Quit];

    fn name(self) -> &'static str {
        ["Resume", "Menu", "Restart", "Keys", "Quit"][self as usize]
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

/// All the keys, with what a hint would cost if the game is ranked.
pub fn keys_page(
    help: &[HelpLine],
    hint_key: &str,
    pause_key: &str,
    is_ranked: bool,
    screen: Size,
) -> Page {
    let warning = format!(
        "Press {hint_key} again for a hint. That makes this a practice game, with no place in the table."
    );
    let mut page = key_list::page(help, screen.height - 2 - if is_ranked { 3 } else { 0 }, screen);
    page.lines
        .splice(..0, is_ranked.then_some([Line::Blank, Line::Text(warning)]).into_iter().flatten());
    Page {
        title: "PAUSED".into(),
        keys: format!("{hint_key}: hint   {pause_key}: play on"),
        ..page
    }
}
