//! The event loop.
//!
//! Each turn of the loop sleeps until a key, a signal, a message or a deadline wakes it. The scene
//! in front then catches up with the time and takes the keys. Last, one frame is sent, unless the
//! terminal is still busy with earlier frames.

mod audio;
mod console;
mod context;
mod frame;
mod held_seats;
mod keys;
mod network;
mod notices;
mod other_players;
mod room;
mod route;
mod router;
mod scene;
mod scenes;
mod score_pages;
mod soundtrack;
mod start;
mod steering;

use crate::engine::{Micros, Size};
use crate::failure::complain;
use crate::play::clock::PauseReason;
use crate::sys::clock;
use crate::sys::poll::PollSet;
use crate::sys::signals::{PendingSignals, Signals, SuspendTarget};
use crate::sys::terminal;
use crate::ui::input::{Key, Keystroke, TerminalEvent};
use crate::ui::link::presence::LinkChange;
use crate::ui::view::layout::min_screen_at;
use crate::worker::PlayerNotice;
use console::Console;
use context::Context;
use route::{Next, Route};
use router::Router;
use soundtrack::Soundtrack;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::mpsc::Receiver;

/// Timers wake the loop no more often than this. A key always wakes it at once.
const SHORTEST_FRAME: Micros = Micros::millis(10);
/// If the loop wakes this much later than it asked to, the process was stopped, so the game pauses.
const OVERSLEPT_BY: Micros = Micros::seconds(1);
/// How long quitting waits for the terminal's last answers. A slow link can have a whole screen
/// queued.
const QUIT_TIMEOUT: Micros = Micros::seconds(30);
/// How long the program waits for the terminal's last answers after a fatal signal or a panic.
const ABORT_TIMEOUT: Micros = Micros::seconds(2);

static PANIC_MESSAGE: Mutex<String> = Mutex::new(String::new());

/// The reason that the event loop ends.
enum Exit {
    Quit,
    Signal(u8),
    HungUp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FrameState {
    SentAt(Micros),
    /// The last frame was skipped, because the terminal was still busy with earlier frames.
    Skipped,
    /// The next frame is sent even if the link is busy, so that it shows as soon as the link
    /// recovers.
    Urgent,
}

pub struct App {
    cx: Context,
    router: Router,
    console: Console,
    soundtrack: Soundtrack,
    signals: Signals,
    worker_notices: Receiver<PlayerNotice>,
    frame: FrameState,
    /// Whether the keymap has been checked for keys that this terminal cannot send.
    has_checked_keys: bool,
    /// Keys that were pressed while the scene was loading. The scene gets them once it has loaded.
    deferred_keys: VecDeque<Keystroke>,
}

impl App {
    fn play_and_shut_down(mut self, first: Route, on_key: impl FnMut(Key)) -> ExitCode {
        // The default hook would print a panic onto the game's screen, which is about to be
        // discarded.
        panic::set_hook(Box::new(|info| {
            drop(PANIC_MESSAGE.lock().map(|mut it| *it = info.to_string()))
        }));
        let exit = panic::catch_unwind(AssertUnwindSafe(|| self.play(first, on_key)));
        drop(panic::take_hook());
        self.shut_down(exit.ok().and_then(Result::err))
    }

    fn play(&mut self, first: Route, mut on_key: impl FnMut(Key)) -> Result<(), Exit> {
        let mut events = Vec::new();
        // The first scene opens before the screen is cleared, so that the worker can read the
        // scores meanwhile. The scene then catches up once more, and so has them for the first
        // frame.
        self.cx.now = clock::now();
        self.console.take_keyboard(self.cx.now);
        self.follow(Next::Go(first))?;
        self.take_screen();
        self.follow(Next::Stay)?;
        loop {
            self.show();
            self.sleep(&mut events)?;
            self.press_deferred_keys()?;
            let is_burst = events.len() > 1;
            for event in events.drain(..) {
                self.handle(event, is_burst, &mut on_key)?;
            }
            let change = self.console.presence.check(&self.console.flow, self.cx.now);
            self.follow_link(change);
        }
    }

    /// Saves the game, restores the terminal and prints the summary. `exit` is None after a panic.
    fn shut_down(mut self, exit: Option<Exit>) -> ExitCode {
        self.soundtrack.audio.stop_and_wait();
        if !matches!(exit, Some(Exit::Quit)) {
            self.router.abandon(&mut self.cx);
        }
        let result = self.router.shut_down(&mut self.cx);
        self.cx.records.worker.finish();
        self.cx.network.finish();
        self.cx.records.worker.finish();
        self.take_notices();
        let Self { mut cx, mut console, .. } = self;
        let (timeout, status) = match exit {
            Some(Exit::Quit) => (QUIT_TIMEOUT, ExitCode::SUCCESS),
            Some(Exit::Signal(number)) => (ABORT_TIMEOUT, ExitCode::from(128 + number)),
            Some(Exit::HungUp) => (Micros::ZERO, ExitCode::FAILURE),
            None => (ABORT_TIMEOUT, ExitCode::FAILURE),
        };
        console.leave(timeout);
        cx.notices.exit_messages.extend(cx.network.queued_scores_message());
        cx.notices.exit_messages.iter().for_each(|message| complain(message));
        if let (None, Ok(message)) = (exit, PANIC_MESSAGE.lock()) {
            let message = message.replace('\n', " ");
            complain(&format!("{message}; this is a bug, and your game is saved"));
        }
        let level = cx.planned_setup().level;
        let no_game = || format!("Score 0, lines 0, level {level}, pieces 0 (no game)");
        drop(writeln!(io::stdout(), "{}", result.map_or_else(no_game, |it| it.to_string())));
        status
    }

    /// Waits for something to happen and catches up with it. Terminal input is added to `events`.
    fn sleep(&mut self, events: &mut Vec<TerminalEvent>) -> Result<(), Exit> {
        let (deadline, mut poll_set) = (self.next_deadline(), PollSet::default());
        poll_set.for_reading(&self.console.terminal);
        poll_set.for_reading(&self.signals);

        self.soundtrack.audio.watch(&mut poll_set);
        self.cx.network.watch(&mut poll_set, self.cx.now);
        let ready = poll_set.wait(deadline.map(|at| at - clock::now()));
        self.cx.now = clock::now();
        let has_signals = ready.as_ref().map_or(true, |it| it.has(&self.signals));
        let signals = if has_signals { self.signals.take() } else { PendingSignals::default() };
        let ready = ready.unwrap_or_default();
        self.soundtrack.audio.receive(&ready);
        self.cx.network.receive(&ready, self.cx.now);
        let has_input = ready.has(&self.console.terminal);
        self.console.listen(has_input, self.cx.now, events).or(Err(Exit::HungUp))?;
        if deadline.is_some_and(|deadline| self.cx.now > deadline + OVERSLEPT_BY) {
            self.interrupt(PauseReason::Suspended);
        }
        self.handle_signals(signals)?;
        self.follow(Next::Stay)
    }

    fn next_deadline(&self) -> Option<Micros> {
        let (now, scene) = (self.cx.now, self.router.front());
        let last_frame_at = if let FrameState::SentAt(at) = self.frame { at } else { now };
        let watches_link = scene.status().is_playing() || self.frame == FrameState::Skipped;
        Micros::earliest([
            scene.next_deadline(now).map(|at| at.max(last_frame_at + SHORTEST_FRAME)),
            self.console.flow.next_deadline(now).filter(|_| watches_link),
            self.console.decoder.next_deadline(),
            self.cx.network.next_deadline(now),
        ])
    }

    /// Changes scene as `next` says, and lets the scene in front catch up with the time. That can
    /// lead to another change of scene, so this repeats until a scene stays.
    fn follow(&mut self, mut next: Next) -> Result<(), Exit> {
        loop {
            self.router.follow(next, &mut self.cx).or(Err(Exit::Quit))?;
            if !self.scene_fits() {
                self.interrupt(PauseReason::TooSmall);
            }
            self.console.describe_link(&mut self.cx.terminal);
            self.cx.network.client.advance(self.cx.now);
            self.cx.held_seats.advance(&mut self.cx.network.client, &self.cx.records);
            next = self.router.front_mut().advance(&mut self.cx);
            if matches!(next, Next::Stay) {
                return Ok(());
            }
        }
    }

    /// Returns the smallest terminal that can show the scene in front.
    fn min_screen(&self) -> Size {
        let board = self.router.front().board(&self.cx).filter(|board| !board.is_backdrop);
        let size = board.map_or(Size::default(), |board| board.setup.size);
        min_screen_at(self.cx.appearance.skin.min_scale(), size)
    }

    fn scene_fits(&self) -> bool {
        self.cx.screen.encloses(self.min_screen())
    }

    fn interrupt(&mut self, why: PauseReason) {
        self.router.front_mut().interrupt(why, &self.cx);
    }

    fn follow_link(&mut self, change: Option<LinkChange>) {
        if change == Some(LinkChange::Lost) {
            let was_playing = self.router.front().status().is_playing();
            self.frame = FrameState::Urgent;
            self.interrupt(PauseReason::LinkSilent);
            if was_playing && !self.router.front().status().is_playing() {
                self.console.presence.game_paused();
            }
        } else if change == Some(LinkChange::Restored) {
            self.router.front_mut().link_is_back();
        }
    }

    fn handle_signals(&mut self, pending: PendingSignals) -> Result<(), Exit> {
        if let Some(number) = pending.fatal() {
            return Err(Exit::Signal(number));
        } else if pending.asks_to_suspend() {
            return self.suspend(SuspendTarget::ThisProcess);
        } else if pending.was_continued() {
            // Another program stopped this one, and a shell may have changed the terminal's modes
            // since.
            self.console.terminal.leave();
            self.enter_terminal();
            self.interrupt(PauseReason::Suspended);
        } else if pending.was_resized() {
            self.redraw_all();
        }
        Ok(())
    }

    fn suspend(&mut self, whom: SuspendTarget) -> Result<(), Exit> {
        self.interrupt(PauseReason::Suspended);
        self.soundtrack.audio.stop_and_wait();
        self.cx.records.worker.finish();
        self.console.leave(QUIT_TIMEOUT);
        // After the shell's `bg` command the game stops again, because the shell still has the
        // terminal.
        loop {
            let pending = self.signals.suspend(whom);
            if let Some(number) = pending.fatal() {
                return Err(Exit::Signal(number));
            } else if terminal::is_in_foreground() || !pending.was_continued() {
                break;
            }
        }
        // Taking the signals has cleared any wake-up from another thread, so this replaces it.
        self.signals.waker.wake();
        self.enter_terminal();
        self.interrupt(PauseReason::Suspended);
        self.follow(Next::Stay)
    }

    fn redraw_all(&mut self) {
        self.console.redraw_all();
        self.cx.screen = self.console.canvas.size();
    }

    fn enter_terminal(&mut self) {
        self.cx.now = clock::now();
        self.console.take_keyboard(self.cx.now);
        self.take_screen();
    }

    fn take_screen(&mut self) {
        self.console.take_screen(self.cx.now);
        self.cx.screen = self.console.canvas.size();
    }
}
