//! The Keys screen, on which the player rebinds keys. Each change is saved in their keymap file.

use crate::app::context::Context;
use crate::app::route::Next;
use crate::app::scene::{KeyHandling, PageScene, Status};
use crate::preferences::keymap_file::KeymapEditScope;
use crate::ui::input::{
    Command, Key, KeyAction, Keymap, Keystroke, Navigation, Rebinding, stepped,
};
use crate::ui::view::Page;
use crate::ui::view::screens::keys::{KeysScreen, PRESET_ROW};

#[derive(Default)]
pub(crate) struct KeysScene {
    selected: usize,
    preset: usize,
    /// This is set while the screen waits for the player to press the key that is to be bound.
    capture: Option<Rebinding>,
    /// A modifier that is down during a capture. The player may be holding it to type another key,
    /// so it is bound only when it is released.
    modifier_down: Option<Key>,
}

impl KeysScene {
    fn preset_name(&self) -> &'static str {
        Keymap::built_in_names().nth(self.preset).unwrap_or_default()
    }

    /// Ends a capture by binding this key to the selected command. Esc cancels the capture.
    fn bind(&mut self, key: Key, cx: &mut Context) {
        self.modifier_down = None;
        let Some(how) = self.capture.take().filter(|_| key != Key::Escape) else { return };
        let command = Command::all()[self.selected];
        cx.change_keys(KeymapEditScope::SomeKeys, move |keymap| keymap.rebound(command, key, how));
    }
}

impl PageScene for KeysScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        if self.capture.is_some() {
            match (stroke.action, stroke.key) {
                (KeyAction::Press, Key::Modifier(_)) => self.modifier_down = Some(stroke.key),
                (KeyAction::Press, key) => self.bind(key, cx),
                _ => {}
            }
            return Next::Stay;
        }
        match (Navigation::of(stroke), self.selected) {
            (Some(Navigation::Rows(by)), _) => {
                self.selected = stepped(self.selected, by, PRESET_ROW + 1)
            }
            (Some(Navigation::Back), _) => return Next::Back,
            (Some(Navigation::Sideways(by)), PRESET_ROW) => {
                self.preset = stepped(self.preset, by, Keymap::built_in_names().count());
            }
            (Some(Navigation::Select), PRESET_ROW) => cx.use_built_in_keys(self.preset_name()),
            (Some(Navigation::Select), _) => self.capture = Some(Rebinding::Replace),
            (None, ..PRESET_ROW) if stroke.key == Key::Char('+') => {
                self.capture = Some(Rebinding::Add)
            }
            _ => {}
        }
        Next::Stay
    }

    fn page(&self, cx: &Context) -> Page {
        let screen = KeysScreen {
            keymap: cx.keymap(),
            selected: self.selected,
            preset: self.preset_name(),
            is_capturing: self.capture.is_some(),
            is_utf8: cx.skin().is_utf8(),
        };
        screen.page()
    }

    fn status(&self) -> Status {
        Status {
            keys: self.capture.map_or(KeyHandling::Commands, |_| KeyHandling::KeyToBind),
            ..Status::default()
        }
    }

    fn release(&mut self, stroke: Keystroke, cx: &mut Context) {
        if self.modifier_down.take() == Some(stroke.key) {
            self.bind(stroke.key, cx);
        }
    }
}
