//! What a paused game shows: its menu, a question, or the keys.

use super::key_list;
use crate::engine::{Named, Size};
use crate::play::clock::Pause;
use crate::play::result::GameResult;
use crate::ui::input::Chooser;
use crate::ui::input::question::Question;
use crate::ui::view::page::{Line, Page};
use crate::ui::view::panels::help::HelpLine;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum PauseChoice {
    Resume,
    Menu,
    Restart,
    Keys,
    Quit,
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

/// What can be done from the sheet of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum KeysChoice {
    Close,
    #[strum(serialize = "Show a hint")]
    Hint,
}

/// All the keys, under a menu that says what a hint would cost if the game is ranked.
pub fn keys_page(
    help: &[HelpLine],
    menu: Chooser<KeysChoice>,
    help_key: &str,
    is_ranked: bool,
    screen: Size,
) -> Page {
    let choice = |&choice: &KeysChoice| {
        let cost = if is_ranked && choice == KeysChoice::Hint { "makes it practice" } else { "" };
        Line::item(choice.name(), cost, choice == menu.selected)
    };
    let list = key_list::page(help, screen.height - 2 - menu.choices.len() as i32, screen);
    Page {
        title: "PAUSED".into(),
        lines: [Line::Blank]
            .into_iter()
            .chain(menu.choices.iter().map(choice))
            .chain(list.lines)
            .collect(),
        keys: format!("Enter: choose   {help_key}: close"),
        ..list
    }
}
