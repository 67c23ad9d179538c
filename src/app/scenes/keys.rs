//! Rebinding keys. Each change is written out as the player's keymap file.

use crate::app::keymap_file::{KeysChanged, change};
use crate::app::notices::Notices;
use crate::app::route::Next;
use crate::app::services::worker::Worker;
use crate::ui::input::{
    Command, Key, KeyAction, Keymap, Keystroke, Navigation, Rebinding, stepped,
};
use crate::ui::view::Page;
use crate::ui::view::screens::keys::{KeysScreen, PRESET_ROW};

#[derive(Default)]
pub struct Keys {
    selected: usize,
    preset: usize,
    /// While waiting for the key to bind.
    capture: Option<Rebinding>,
    /// Shift, Ctrl or Alt, if the player pressed it last while choosing a key. It is bound when it is
    /// released.
    modifier_down: Option<Key>,
}

impl Keys {
    fn preset_name(&self) -> &'static str {
        Keymap::built_in_names().nth(self.preset).unwrap_or_default()
    }

    pub fn key(
        &mut self,
        stroke: Keystroke,
        keymap: &mut Keymap,
        worker: &Worker,
        notices: &mut Notices,
    ) -> Next {
        if self.capture.is_some() {
            // A modifier may be going down to type another key, so it is bound only when it comes up.
            match (stroke.action, stroke.key) {
                (KeyAction::Press, Key::Modifier(_)) => self.modifier_down = Some(stroke.key),
                (KeyAction::Press, key) => self.bind(key, keymap, worker, notices),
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
            (Some(Navigation::Select), PRESET_ROW) => {
                let preset = Keymap::built_in(self.preset_name()).unwrap_or_default();
                drop(change(keymap, worker, KeysChanged::WholeMap, move |_| Ok(preset.clone())));
            }
            (Some(Navigation::Select), _) => self.capture = Some(Rebinding::Replace),
            (None, ..PRESET_ROW) if stroke.key == Key::Char('+') => {
                self.capture = Some(Rebinding::Add)
            }
            _ => {}
        }
        Next::Stay
    }

    pub fn release(
        &mut self,
        stroke: Keystroke,
        keymap: &mut Keymap,
        worker: &Worker,
        notices: &mut Notices,
    ) {
        if self.modifier_down.take() == Some(stroke.key) {
            self.bind(stroke.key, keymap, worker, notices);
        }
    }

    /// Ends the wait for a key, if there is one. Esc binds nothing.
    fn bind(&mut self, key: Key, keymap: &mut Keymap, worker: &Worker, notices: &mut Notices) {
        self.modifier_down = None;
        let Some(how) = self.capture.take().filter(|_| key != Key::Escape) else { return };
        let command = Command::all()[self.selected];
        let rebind = move |keymap: &Keymap| keymap.rebound(command, key, how);
        if let Err(why) = change(keymap, worker, KeysChanged::SomeKeys, rebind) {
            notices.notify(why);
        }
    }

    pub fn page(&self, keymap: &Keymap, is_utf8: bool) -> Page {
        let screen = KeysScreen {
            keymap,
            selected: self.selected,
            preset: self.preset_name(),
            is_capturing: self.capture.is_some(),
            is_utf8,
        };
        screen.page()
    }

    pub fn takes_text(&self) -> bool {
        self.capture.is_some()
    }
}
