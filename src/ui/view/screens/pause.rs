//! The menu of a paused game.

use crate::engine::Named;
use crate::play::clock::Pause;
use crate::ui::input::Chooser;
use crate::ui::view::page::{Line, Page};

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
        Pause::Suspended => Some("The game was suspended."),
        Pause::TooSmall => Some("The window changed size."),
    };
    let mut lines = vec![Line::Title("PAUSED".into()), Line::Blank];
    lines.extend(why.into_iter().flat_map(|why| [Line::Text(why.into()), Line::Blank]));
    lines.extend(Line::choices(menu));
    Page { lines, width: 20, ..Page::default() }
}
