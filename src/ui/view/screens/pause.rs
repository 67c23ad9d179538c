//! The pages of a paused game: the pause menu, the question before giving up, and the key list.

use super::key_list;
use crate::engine::{Named, Size};
use crate::play::clock::PauseReason;
use crate::play::result::GameResult;
use crate::ui::input::ChoiceList;
use crate::ui::input::question::GiveUpQuestion;
use crate::ui::view::page::{Page, PageLine};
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

pub fn page(reason: PauseReason, menu: ChoiceList<PauseChoice>) -> Page {
    let why = match reason {
        PauseReason::Requested => None,
        PauseReason::FocusLost => Some("The window lost focus."),
        PauseReason::LinkSilent => Some("The connection went silent."),
        PauseReason::Absent => Some("No keys came, so the game has waited for you."),
        PauseReason::Suspended => Some("The game was suspended."),
        PauseReason::TooSmall => Some("The window changed size."),
    };
    let mut lines = vec![PageLine::Title("PAUSED".into()), PageLine::Blank];
    lines.extend(why.into_iter().flat_map(|why| [PageLine::Text(why.into()), PageLine::Blank]));
    lines.extend(PageLine::choices(menu));
    Page { lines, width: 20, ..Page::default() }
}

pub(crate) fn give_up_page(game: &GameResult, question: GiveUpQuestion) -> Page {
    let mut lines = vec![
        PageLine::Title("GIVE UP THIS GAME?".into()),
        PageLine::Blank,
        PageLine::pair("Points", game.score),
        PageLine::pair("Lines", game.lines()),
        PageLine::Blank,
    ];
    lines.extend(PageLine::choices(question.0));
    if game.table.mode.has_high_scores() {
        lines.extend([PageLine::Blank, PageLine::Note("Its score still counts.".into())]);
    }
    Page { lines, width: 20, ..Page::default() }
}

/// The choices on the page that lists the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum KeysChoice {
    Close,
    #[strum(serialize = "Show a hint")]
    Hint,
}

/// Builds the list of keys with a menu above it. In a ranked game, the menu warns that taking a
/// hint turns the game into practice.
pub fn keys_page(
    help: &[HelpLine],
    menu: ChoiceList<KeysChoice>,
    help_key: &str,
    is_ranked: bool,
    screen: Size,
) -> Page {
    let choice = |&choice: &KeysChoice| {
        let cost = if is_ranked && choice == KeysChoice::Hint { "makes it practice" } else { "" };
        PageLine::item(choice.name(), cost, choice == menu.selected)
    };
    let list = key_list::page(help, screen.height - 2 - menu.choices.len() as i32, screen);
    let mut lines = vec![PageLine::Blank];
    lines.extend(menu.choices.iter().map(choice).chain(list.lines));
    let keys = format!("Enter: choose   {help_key}: close");
    Page { title: "PAUSED".into(), lines, keys, ..list }
}
