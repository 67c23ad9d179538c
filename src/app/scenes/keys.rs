//! The Keys screen, on which the player rebinds keys. Each change is saved in their keymap file.

use crate::app::context::Context;
use crate::app::route::Next;
use crate::app::scene::{KeyHandling, PageScene, Status};
use crate::engine::Named;
use crate::preferences::keymap_file::KeymapEditScope;
use crate::preferences::load::KeymapOwner;
use crate::ui::input::{
    Command, Key, KeyAction, Keymap, Keystroke, Navigation, Rebinding, stepped,
};
use crate::ui::view::Page;
use crate::ui::view::screens::keys::KeysScreen;

pub(crate) struct KeysScene {
    owner: KeymapOwner,
    commands: Vec<Command>,
    selected: usize,
    preset: usize,
    /// This is set while the screen waits for the player to press the key that is to be bound.
    capture: Option<Rebinding>,
    /// A modifier that is down during a capture. The player may be holding it to type another key,
    /// so it is bound only when it is released.
    modifier_down: Option<Key>,
}

impl KeysScene {
    pub(crate) fn new(owner: KeymapOwner) -> Self {
        let is_listed =
            |command: &Command| owner == KeymapOwner::Solo || matches!(command, Command::Play(_));
        let commands = Command::all().into_iter().filter(is_listed).collect();
        Self { owner, commands, selected: 0, preset: 0, capture: None, modifier_down: None }
    }

    /// One of two who share a keyboard has only one built-in keymap, which is named after them.
    fn preset_name(&self) -> &'static str {
        let solo =
            Keymap::built_in_names().nth(self.preset).filter(|_| self.owner == KeymapOwner::Solo);
        solo.unwrap_or(self.owner.name())
    }

    fn load_preset(&self, cx: &mut Context) {
        let Some(side) = self.owner.side() else { return cx.use_built_in_keys(self.preset_name()) };
        let keymap = Keymap::built_in_shared()[side].clone();
        self.change(KeymapEditScope::WholeMap, move |_| Ok(keymap.clone()), cx);
    }

    /// Changes the keymap, unless that would take a key from the other person at the keyboard.
    fn change(
        &self,
        scope: KeymapEditScope,
        edit: impl Fn(&Keymap) -> Result<Keymap, String> + Send + 'static,
        cx: &mut Context,
    ) {
        let other = self
            .owner
            .side()
            .zip(cx.preferences.shared_keymaps.as_ref())
            .map(|(side, both)| both[1 - side].clone());
        let checked = move |keymap: &Keymap| {
            let changed = edit(keymap)?;
            match other.as_ref().and_then(|other| changed.key_shared_with(other)) {
                Some(key) => {
                    Err(format!("{key} is a key of the other player; give them another first"))
                }
                None => Ok(changed),
            }
        };
        cx.change_keys(self.owner, scope, checked);
    }

    /// Ends a capture by binding this key to the selected command. Esc cancels the capture.
    fn bind(&mut self, key: Key, cx: &mut Context) {
        self.modifier_down = None;
        let Some(how) = self.capture.take().filter(|_| key != Key::Escape) else { return };
        let command = self.commands[self.selected];
        self.change(KeymapEditScope::SomeKeys, move |keymap| keymap.rebound(command, key, how), cx);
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
        let is_on_preset = self.selected == self.commands.len();
        match Navigation::of(stroke) {
            Some(Navigation::Rows(by)) => {
                self.selected = stepped(self.selected, by, self.commands.len() + 1)
            }
            Some(Navigation::Back) => return Next::Back,
            Some(Navigation::Sideways(by)) if is_on_preset => {
                self.preset = stepped(self.preset, by, Keymap::built_in_names().count());
            }
            Some(Navigation::Select) if is_on_preset => self.load_preset(cx),
            Some(Navigation::Select) => self.capture = Some(Rebinding::Replace),
            None if stroke.key == Key::Char('+') && !is_on_preset => {
                self.capture = Some(Rebinding::Add)
            }
            _ => {}
        }
        Next::Stay
    }

    fn page(&self, cx: &Context) -> Page {
        let screen = KeysScreen {
            keymap: cx.preferences.keymap_of(self.owner),
            title: match self.owner {
                KeymapOwner::Solo => "KEYS",
                KeymapOwner::Left => "KEYS, LEFT",
                KeymapOwner::Right => "KEYS, RIGHT",
            },
            commands: &self.commands,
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
