//! The page on which the player views and changes the key bindings.

use crate::ui::input::{Command, Keymap};
use crate::ui::view::page::{Page, PageLine};

pub struct KeysScreen<'a> {
    pub keymap: &'a Keymap,
    pub title: &'a str,
    pub commands: &'a [Command],
    /// The row after the commands loads a built-in keymap.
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
        lines.extend(self.commands.iter().enumerate().map(row));
        let preset = PageLine::choice(
            "Load a built-in map",
            self.preset,
            self.selected == self.commands.len(),
        );
        lines.extend([PageLine::Blank, preset, PageLine::Blank]);
        let keys = match self.selected {
            _ if self.is_capturing => "Esc: cancel",
            row if row == self.commands.len() => "Left, Right: pick   Enter: load   Esc: back",
            _ => "Enter: set a key   +: add one   Esc: back",
        };
        Page { title: self.title.into(), lines, keys: keys.into(), width: 46 }
    }
}
