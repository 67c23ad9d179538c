//! The event loop's output: one frame, and the sounds and messages that go out with it.

use super::other_players::CornerNotes;
use super::scene::{KeyHandling, Status};
use super::soundtrack::Bell;
use super::{App, FrameState, other_players};

use crate::sys::clock;
use crate::ui::input::{Keymap, Modifier};
use crate::ui::view::page;

impl App {
    pub(super) fn show(&mut self) {
        let (now, status) = (self.cx.now, self.router.front().status());
        let is_urgent = self.frame == FrameState::Urgent;
        self.take_notices();
        self.prepare_keyboard(status);
        if is_urgent || !self.console.flow.is_congested(now) {
            self.choose_skin();
            self.draw(status);
            let bytes = self.console.send_frame(self.cx.appearance.skin.colors(), now);
            self.cx.terminal.last_frame_bytes = Some(bytes);
            self.frame = FrameState::SentAt(now);
        } else {
            (self.frame, self.cx.terminal.last_frame_bytes) = (FrameState::Skipped, None);
        }
        if self.soundtrack.follow(self.router.front(), &mut self.cx) == Bell::Ring {
            self.console.terminal.ring_bell();
        }
        // A probe follows the question about the background colour, because quitting waits for the
        // probe's answer. The colour then cannot arrive late, and be typed into the player's shell.
        let has_asked =
            self.cx.appearance.depends_on_background() && self.console.terminal.ask_background();
        if is_urgent || has_asked || self.console.flow.wants_probe(now, status.is_playing()) {
            self.console.probe(clock::now());
        }
        self.router.front_mut().after_frame(&mut self.cx);
        other_players::publish(self.router.front(), &mut self.cx);
    }

    pub(super) fn take_notices(&mut self) {
        let (notices, now) = (&mut self.cx.notices, self.cx.now);
        self.worker_notices.try_iter().for_each(|notice| notices.show(notice, now));
        self.soundtrack.audio.take_warning().inspect(|&text| notices.warn(text.into(), now));
    }

    /// The terminal is asked to report key releases only while they are needed. If the link dropped
    /// while they were on, the player's shell would get them.
    fn prepare_keyboard(&mut self, status: Status) {
        let (cx, is_binding) = (&mut self.cx, status.keys == KeyHandling::KeyToBind);
        let (keymaps, has_releases) =
            (cx.preferences.keymaps_in_use(), cx.terminal.has_key_releases);
        self.console.set_key_releases(has_releases && (is_binding || status.is_playing()), cx.now);
        if is_binding {
            self.console.decoder.bind_modifiers(Modifier::ALL.into_iter());
        } else {
            self.console.decoder.bind_modifiers(keymaps.iter().flat_map(Keymap::bound_modifiers));
        }
        // Once a terminal has answered every probe, it has also said whether it reports modifier
        // keys.
        if !has_releases
            && status.is_playing()
            && self.console.flow.is_all_answered()
            && !std::mem::replace(&mut self.has_checked_keys, true)
            && let Some(command) = keymaps.iter().find_map(Keymap::command_with_only_modifiers)
        {
            let lack = "This terminal does not report Shift, Ctrl or Alt";
            cx.notices.warn(format!("{lack}, so {} needs another key", command.name()), cx.now);
        }
    }

    /// The theme follows the game on the screen. A scene with no game keeps the last game's theme.
    fn choose_skin(&mut self) {
        let Some(board) = self.router.front().board(&self.cx) else { return };
        let (preset, level) = (board.setup.preset, board.engine.scoreboard().level);
        let (appearance, preferences) = (&mut self.cx.appearance, &self.cx.preferences);
        appearance.use_theme(preferences.theme_name(preset));
        appearance.skin.has_guide = preferences.settings.guide == Some(true);
        appearance.skin.set_level(level);
    }

    fn draw(&mut self, status: Status) {
        let (cx, min_screen) = (&self.cx, self.min_screen());
        let canvas = &mut self.console.canvas;
        canvas.clear();
        if cx.screen.encloses(min_screen) {
            let notes = CornerNotes::of(self.router.front(), status, cx);
            canvas.notes_hash = notes.hash();
            self.router.front().draw(canvas, cx);
            canvas.add_notes(|canvas| notes.draw(canvas));
        } else {
            page::draw_too_small(canvas, min_screen, status.is_playing());
        }
        let question = other_players::question(status, cx);
        let lines: Vec<&str> = cx.notices.text().into_iter().chain(question.as_deref()).collect();
        if !lines.is_empty() {
            page::draw_notice(canvas, &lines.join("\n"));
        }
    }
}
