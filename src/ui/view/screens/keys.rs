//! The page on which the player views and changes the key bindings.

use crate::ui::input::{Command, Keymap};
use crate::ui::view::page::{Page, PageLine};

/// The index of the row that follows the commands. It loads one of the built-in keymaps.
pub(crate) const PRESET_ROW: usize = Command::COUNT;

pub struct KeysScreen<'a> {
    pub keymap: &'a Keymap,
    pub selected: usize,
    pub preset: &'a str,
    /// True while the page is waiting for the player to press the new key.
    pub is_capturing: bool,
    pub is_utf8: bool,
}

impl KeysScreen<'_> {
    pub fn page(&self) -> Page {
        let row = |(index, &command): (usize, &Command)| {
            let keys = match self.keymap.captions(command, self.is_utf8) {
                _ if self.is_capturing && index == self.selected => "press a key".into(),
                keys if keys.is_empty() => "none".into(),
                keys => keys.join(" "),
            };
            let name = command.name();
            let label = name[..1].to_owned() + &name[1..].to_ascii_lowercase();
            PageLine::item(label, keys, index == self.selected)
        };
        let mut lines = vec![PageLine::Blank];
        lines.extend(Command::all().iter().enumerate().map(row));
        let preset =
            PageLine::choice("Load a built-in map", self.preset, self.selected == PRESET_ROW);
        lines.extend([PageLine::Blank, preset, PageLine::Blank]);
        let keys = match self.selected {
            _ if self.is_capturing => "Esc: cancel",
            PRESET_ROW => "Left, Right: pick   Enter: load   Esc: back",
            _ => "Enter: set a key   +: add one   Esc: back",
        };
        Page { title: "KEYS".into(), lines, keys: keys.into(), width: 46 }
    }
}
