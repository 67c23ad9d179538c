//! The event loop's handling of terminal input, which decides whether a key reaches the scene.

use super::scene::KeyHandling;
use super::{App, Exit, other_players};
use crate::play::clock::PauseReason;
use crate::sys::signals::SuspendTarget;
use crate::ui::input::{Command, Key, KeyAction, Keymap, Keystroke, Navigation, TerminalEvent};

const MAX_DEFERRED_KEYS: usize = 4096;

impl App {
    /// `is_burst` tells whether this event arrived together with others, as they do after a stalled
    /// link.
    pub(super) fn handle(
        &mut self,
        event: TerminalEvent,
        is_burst: bool,
        on_key: &mut impl FnMut(Key),
    ) -> Result<(), Exit> {
        match event {
            TerminalEvent::Key(stroke) => {
                on_key(stroke.key);
                if !self.must_defer(stroke) {
                    return self.press(stroke, is_burst);
                } else if self.deferred_keys.len() < MAX_DEFERRED_KEYS {
                    self.deferred_keys.push_back(stroke);
                }
            }
            TerminalEvent::FocusLost => self.interrupt(PauseReason::FocusLost),
            TerminalEvent::Acknowledged => {
                let change = self.console.presence.answered(&mut self.console.flow, self.cx.now);
                self.follow_link(change);
            }
            TerminalEvent::SendsReleases => self.cx.terminal.has_key_releases = true,
            TerminalEvent::Background { is_dark } => self.cx.appearance.set_background(is_dark),
        }
        Ok(())
    }

    fn key_handling(&self) -> KeyHandling {
        self.router.front().status().keys
    }

    /// A scene that is loading gets its keys later, except for the keys with which the player
    /// leaves it.
    fn must_defer(&self, stroke: Keystroke) -> bool {
        let goes_back =
            Navigation::of(stroke) == Some(Navigation::Back) && self.deferred_keys.is_empty();
        self.key_handling() == KeyHandling::Deferred
            && !goes_back
            && !matches!(stroke.key, Key::Control(_))
    }

    pub(super) fn press_deferred_keys(&mut self) -> Result<(), Exit> {
        while self.key_handling() != KeyHandling::Deferred
            && let Some(stroke) = self.deferred_keys.pop_front()
        {
            self.press(stroke, true)?;
        }
        Ok(())
    }

    fn press(&mut self, stroke: Keystroke, is_burst: bool) -> Result<(), Exit> {
        self.console.flow.key_arrived(self.cx.now);
        let stroke = self.interpret(stroke);
        if stroke.action == KeyAction::Release {
            self.router.front_mut().release(stroke, &mut self.cx);
        } else if !self.take_program_key(stroke.key)?
            && let Some(shown) = self.as_screen_allows(stroke)
            && self.is_link_trusted(stroke, is_burst)
        {
            return self.give_to_scene(shown);
        }
        Ok(())
    }

    fn is_typing(&self) -> bool {
        self.router.front().status().takes_text() && self.scene_fits()
    }

    /// Decides whether Shift, Ctrl or Alt was part of the key, or is a game key of its own.
    fn interpret(&self, stroke: Keystroke) -> Keystroke {
        if self.is_typing() {
            Keystroke { key: stroke.modified.unwrap_or(stroke.key), ..stroke }
        } else {
            Keymap::resolve(self.cx.preferences.keymaps_in_use(), stroke)
        }
    }

    /// Acts on the keys that quit, suspend or redraw in every scene. Returns whether this was one.
    fn take_program_key(&mut self, key: Key) -> Result<bool, Exit> {
        let quits_at_once =
            || !self.is_typing() && self.key_handling() != KeyHandling::AsksBeforeQuitting;
        match key {
            Key::Control('c') => return Err(Exit::Quit),
            Key::Control('z') => self.suspend(SuspendTarget::WholeJob)?,
            Key::Control('l') => self.redraw_all(),
            _ if key.is_quit() && quits_at_once() => return Err(Exit::Quit),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A scene that does not fit the terminal gets only the keys with which the player leaves it.
    /// Esc becomes Backspace there, because Esc would unpause a game that the player cannot see.
    fn as_screen_allows(&self, stroke: Keystroke) -> Option<Keystroke> {
        if self.scene_fits() {
            Some(stroke)
        } else if Navigation::of(stroke) == Some(Navigation::Back) {
            Some(Keystroke::tap(Key::Backspace))
        } else {
            (self.key_handling() == KeyHandling::AsksBeforeQuitting).then_some(stroke)
        }
    }

    /// Returns false for a key that was typed while the link was down, when the player saw an old
    /// screen.
    fn is_link_trusted(&mut self, stroke: Keystroke, is_burst: bool) -> bool {
        let is_pause_key = self.cx.preferences.keymap.command(stroke.key) == Some(Command::Pause);
        self.console.presence.accepts_key(
            is_pause_key && !is_burst,
            &mut self.console.flow,
            self.cx.now,
        )
    }

    fn give_to_scene(&mut self, stroke: Keystroke) -> Result<(), Exit> {
        self.take_notices();
        self.cx.notices.dismiss(self.cx.now);
        let scene = self.router.front_mut();
        let answer = other_players::take_answer(stroke, scene.status(), &mut self.cx);
        let next = answer.unwrap_or_else(|| scene.key(stroke, &mut self.cx));
        self.follow(next)
    }
}
