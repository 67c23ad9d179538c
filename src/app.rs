//! The event loop.
//!
//! It sleeps until a key, a signal, a service or a deadline; lets the scene in front catch up and
//! take the keys; and then sends one frame, unless the terminal is still busy with earlier ones.

mod appearance;
mod archive;
mod best_here;
pub mod call;
mod company;
mod connection;
mod console;
mod driver;
mod first_call;
mod keymap_file;
mod live_game;
pub mod load;
pub mod moment;
mod notices;
mod parts;
mod preferences;
pub mod rankings;
mod recorder;
pub mod records;
mod route;
mod router;
mod saved_game_file;
mod saved_games;
mod scenes;
pub mod serve;
mod services;
mod setups;
mod soundtrack;
mod start;
pub mod trouble;

use crate::cli::{FirstScreen, Options};
use crate::engine::Micros;
use crate::failure::{Failure, complain};
use crate::play::clock::PauseReason;
use crate::store::high_scores::ScoreFiles;
use crate::sys::poll::PollSet;
use crate::sys::signals::{PendingSignals, Signals, SuspendTarget};
use crate::sys::terminal;
use crate::ui::input::{Command, Key, KeyAction, Keystroke, Modifier, Navigation, TerminalEvent};
use crate::ui::link::presence::LinkChange;
use crate::ui::view::page;
use console::Console;
use moment::Moment;
use parts::Parts;
use route::{Next, Route};
use router::Router;
use soundtrack::{Bell, Soundtrack};
use start::Start;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Instant;

/// Timers wake the loop no more often than this. Keys are never kept waiting.
const SHORTEST_FRAME: Micros = Micros::millis(10);
/// Waking this much too late means that the process was stopped, so the game must pause.
const STALL: Micros = Micros::seconds(1);
/// The longest waits for the terminal's last answers. A whole screen can be queued on a slow link.
const FAREWELL: Micros = Micros::seconds(30);
const HASTY_FAREWELL: Micros = Micros::seconds(2);

const MOST_WAITING_KEYS: usize = 4096;

static PANIC_MESSAGE: Mutex<String> = Mutex::new(String::new());

/// Why the loop ends.
enum Exit {
    Quit,
    Signal(u8),
    HungUp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Frame {
    Sent {
        at: Micros,
    },
    /// The terminal is still busy with earlier ones.
    Held,
    /// The next frame goes even if the link is busy, so that it is there when the link is back.
    Urgent,
}

pub struct App {
    parts: Parts,
    router: Router,
    console: Console,
    soundtrack: Soundtrack,
    signals: Signals,
    began: Instant,
    frame: Frame,
    has_key_releases: bool,
    /// Whether the keymap has been checked for keys that this terminal cannot send.
    has_checked_keys: bool,
    /// Keys that came while the scene was loading, in order.
    waiting_keys: VecDeque<Keystroke>,
}

impl App {
    /// Plays until the player leaves. However that comes, the game is saved, the terminal restored
    /// and the summary printed. `on_key` sees every key first, so that a test can look on.
    pub fn run(
        first_screen: FirstScreen,
        options: Options,
        scores: ScoreFiles,
        on_key: impl FnMut(Key),
    ) -> Result<ExitCode, Failure> {
        let began = Instant::now();
        let Start { parts, console, signals, route } =
            Start::new(first_screen, options, scores, began)?;
        let mut app = Self {
            parts,
            router: Router::default(),
            console,
            soundtrack: Soundtrack::default(),
            signals,
            began,
            frame: Frame::Urgent,
            has_key_releases: false,
            has_checked_keys: false,
            waiting_keys: VecDeque::new(),
        };
        // The usual hook would print onto the screen that is about to be thrown away.
        panic::set_hook(Box::new(|info| {
            drop(PANIC_MESSAGE.lock().map(|mut it| *it = info.to_string()))
        }));
        let exit = panic::catch_unwind(AssertUnwindSafe(|| app.play(route, on_key)));
        drop(panic::take_hook());
        Ok(app.shut_down(exit.ok()))
    }

    fn play(&mut self, first: Route, mut on_key: impl FnMut(Key)) -> Exit {
        let mut reports = Vec::new();
        self.enter_terminal();
        let mut flow = self.follow(Next::Go(first));
        loop {
            if let Err(exit) = flow {
                return exit;
            }
            self.show();
            flow = self.sleep(&mut reports).and_then(|()| {
                self.press_waiting_keys()?;
                let is_burst = reports.len() > 1;
                reports.drain(..).try_for_each(|report| self.act_on(report, is_burst, &mut on_key))
            });
            let change = self.console.presence.check(&self.console.flow, self.parts.moment.now);
            self.follow_link(change);
        }
    }

    /// `exit` is None after a panic.
    fn shut_down(self, exit: Option<Exit>) -> ExitCode {
        let Self { mut parts, router, mut console, began, .. } = self;
        parts.services.jukebox.silence();
        let result = router.shut_down(&mut parts);
        parts.services.finish(&mut parts.notices, || Moment::since(began));
        let (timeout, status) = match exit {
            Some(Exit::Quit) => (FAREWELL, ExitCode::SUCCESS),
            Some(Exit::Signal(number)) => (HASTY_FAREWELL, ExitCode::from(128 + number)),
            Some(Exit::HungUp) => (Micros::ZERO, ExitCode::FAILURE),
            None => (HASTY_FAREWELL, ExitCode::FAILURE),
        };
        console.leave(timeout, || Moment::since(began).now);
        parts.notices.exit_messages.iter().for_each(|message| complain(message));
        if let (None, Ok(message)) = (exit, PANIC_MESSAGE.lock()) {
            complain(&format!(
                "{}; this is a bug, and your game is saved",
                message.replace('\n', " ")
            ));
        }
        let level = parts.preferences.planned_setup(parts.screen).level;
        let no_game = || format!("Score 0, lines 0, level {level}, pieces 0 (no game)");
        drop(writeln!(io::stdout(), "{}", result.map_or_else(no_game, |it| it.to_string())));
        status
    }

    fn read_clock(&mut self) -> Micros {
        let host_ahead = self.parts.services.network.link().map_or(0, |link| link.clock_ahead);
        self.parts.moment = Moment { host_ahead, ..Moment::since(self.began) };
        self.parts.moment.now
    }

    fn show(&mut self) {
        let (now, is_urgent) = (self.parts.moment.now, self.frame == Frame::Urgent);
        self.prepare_keyboard();
        if is_urgent || !self.console.flow.is_congested(now) {
            self.choose_skin();
            self.draw();
            self.console.send_frame(self.parts.appearance.skin.paints(), now);
            self.frame = Frame::Sent { at: now };
        } else {
            self.frame = Frame::Held;
        }
        if self.soundtrack.follow(self.router.front(), &mut self.parts) == Bell::Due {
            self.console.terminal.ring();
        }
        // A probe follows the question, so that its answer is not left for the shell either.
        let has_asked =
            self.parts.appearance.depends_on_background() && self.console.terminal.ask_background();
        if is_urgent
            || has_asked
            || self.console.flow.wants_probe(now, self.router.front().is_running())
        {
            self.console.probe(Moment::since(self.began).now);
        }
        self.router.front_mut().flush(&mut self.parts);
        company::present(self.router.front(), &mut self.parts);
    }

    /// Releases and modifiers are asked for only while they are needed, because a link that drops leaves
    /// the player's shell with the protocol on.
    fn prepare_keyboard(&mut self) {
        let (scene, Parts { preferences, notices, moment, .. }) =
            (self.router.front(), &mut self.parts);
        let is_binding = scene.awaits_key_to_bind();
        self.console
            .want_releases(self.has_key_releases && (is_binding || scene.is_running()), moment.now);
        if is_binding {
            self.console.bind_modifiers(Modifier::ALL.into_iter());
        } else {
            self.console.bind_modifiers(preferences.keymap.bound_modifiers());
        }
        // A terminal that has answered every probe has also said whether it speaks the protocol.
        let lacks_modifiers = !self.has_key_releases && self.console.flow.is_all_answered();
        if lacks_modifiers
            && scene.is_running()
            && !std::mem::replace(&mut self.has_checked_keys, true)
            && let Some(command) = preferences.keymap.command_with_only_modifiers()
        {
            let event = command.name();
            let text = format!(
                "This terminal does not report Shift, Ctrl or Alt, so {event} needs another key"
            );
            notices.warn(text, moment.now);
        }
    }

    /// A page that shows no game keeps the look of the last one.
    fn choose_skin(&mut self) {
        let Parts { preferences, appearance, services, .. } = &mut self.parts;
        if let Some(board) = self.router.front().board(&services.network.client) {
            appearance.use_theme(preferences.theme_name(board.setup.preset));
            appearance.skin.has_guide = preferences.settings.guide == Some(true);
            appearance.skin.set_level(board.engine.scoreboard().level);
        }
    }

    fn draw(&mut self) {
        let (is_in_view, scene, canvas) =
            (self.is_in_view(), self.router.front(), &mut self.console.canvas);
        canvas.clear();
        if is_in_view {
            scene.draw(canvas, &self.parts, self.has_key_releases);
        } else {
            page::draw_too_small(canvas, scene.least_screen(&self.parts), scene.is_running());
        }
        if is_in_view {
            company::draw_asides(canvas, scene, &self.parts.services.network);
        }
        match (self.parts.notices.text(), company::prompt(scene, &self.parts)) {
            (Some(notice), Some(prompt)) => {
                page::draw_notice(canvas, &format!("{notice}\n{prompt}"))
            }
            (Some(notice), None) => page::draw_notice(canvas, notice),
            (None, Some(prompt)) => page::draw_notice(canvas, &prompt),
            (None, None) => {}
        }
    }

    fn is_in_view(&self) -> bool {
        self.parts.screen.encloses(self.router.front().least_screen(&self.parts))
    }

    /// Waits for something to happen, catches up with it, and adds the terminal's part to `reports`.
    fn sleep(&mut self, reports: &mut Vec<TerminalEvent>) -> Result<(), Exit> {
        let (deadline, mut poll_set) = (self.next_deadline(), PollSet::default());
        poll_set.for_reading(&self.console.terminal);
        poll_set.for_reading(&self.signals);
        self.parts.services.watch(&mut poll_set, self.parts.moment.now);
        let ready = poll_set.wait(deadline.map(|at| at - Moment::since(self.began).now)).ok();
        let has_signals = ready.as_ref().is_none_or(|it| it.has(&self.signals));
        let has_input = ready.as_ref().is_some_and(|it| it.has(&self.console.terminal));

        let now = self.read_clock();
        if let Some(ready) = &ready {
            self.parts.services.receive(ready, self.parts.moment);
        }
        self.console.listen(has_input, now, reports).or(Err(Exit::HungUp))?;
        if deadline.is_some_and(|deadline| now > deadline + STALL) {
            self.interrupt(PauseReason::Suspended);
        }
        if has_signals {
            let pending = self.signals.take();
            self.obey(pending)?;
        }
        self.follow(Next::Stay)
    }

    fn next_deadline(&self) -> Option<Micros> {
        let (now, scene) = (self.parts.moment.now, self.router.front());
        let soonest = match self.frame {
            Frame::Sent { at } => at + SHORTEST_FRAME,
            Frame::Held | Frame::Urgent => now + SHORTEST_FRAME,
        };
        let minds_link = scene.is_running() || self.frame == Frame::Held;
        Micros::earliest([
            scene.next_deadline(now).map(|at| at.max(soonest)),
            self.console.flow.next_deadline(now).filter(|_| minds_link),
            self.console.next_deadline(),
            self.parts.services.network.next_deadline(now),
        ])
    }

    /// Goes where `next` says, and then lets the services and the scene catch up until they stay.
    fn follow(&mut self, mut next: Next) -> Result<(), Exit> {
        loop {
            self.router.follow(next, &mut self.parts).or(Err(Exit::Quit))?;
            if !self.is_in_view() {
                self.interrupt(PauseReason::TooSmall);
            }
            next = match self.parts.services.poll(&mut self.parts.notices, self.parts.moment.now) {
                Next::Stay => self.router.front_mut().advance(&mut self.parts, &self.console),
                elsewhere => elsewhere,
            };
            if matches!(next, Next::Stay) {
                return Ok(());
            }
        }
    }

    fn act_on(
        &mut self,
        report: TerminalEvent,
        is_burst: bool,
        on_key: &mut impl FnMut(Key),
    ) -> Result<(), Exit> {
        match report {
            TerminalEvent::Key(stroke) => {
                on_key(stroke.key);
                if !self.must_wait(stroke) {
                    return self.press(stroke, is_burst);
                } else if self.waiting_keys.len() < MOST_WAITING_KEYS {
                    self.waiting_keys.push_back(stroke);
                }
            }
            TerminalEvent::FocusLost => self.interrupt(PauseReason::FocusLost),
            TerminalEvent::Acknowledged => {
                let change =
                    self.console.presence.answered(&mut self.console.flow, self.parts.moment.now);
                self.follow_link(change);
            }
            TerminalEvent::SendsReleases => self.has_key_releases = true,
            TerminalEvent::Background { is_dark } => self.parts.appearance.set_background(is_dark),
        }
        Ok(())
    }

    /// A scene that is loading gets its keys afterwards, but the player can always leave it.
    fn must_wait(&self, stroke: Keystroke) -> bool {
        let is_way_out =
            Navigation::of(stroke) == Some(Navigation::Back) && self.waiting_keys.is_empty();
        self.router.front().is_loading() && !is_way_out && !matches!(stroke.key, Key::Control(_))
    }

    fn press_waiting_keys(&mut self) -> Result<(), Exit> {
        while !self.router.front().is_loading()
            && let Some(stroke) = self.waiting_keys.pop_front()
        {
            self.press(stroke, true)?;
        }
        Ok(())
    }

    fn press(&mut self, stroke: Keystroke, is_burst: bool) -> Result<(), Exit> {
        let (now, is_in_view) = (self.parts.moment.now, self.is_in_view());
        let Console { flow, presence, .. } = &mut self.console;
        flow.heard(now);
        let is_typing = self.router.front().takes_text() && is_in_view;
        let stroke = if is_typing {
            Keystroke { key: stroke.modified.unwrap_or(stroke.key), ..stroke }
        } else {
            self.parts.preferences.keymap.resolve(stroke)
        };
        let asks_to_resume =
            !is_burst && self.parts.preferences.keymap.command(stroke.key) == Some(Command::Pause);
        let would_forfeit = self.router.front().asks_before_quitting();
        // A game cannot go on in too small a window, so there Esc goes back as Backspace does.
        let is_way_out = !is_in_view && Navigation::of(stroke) == Some(Navigation::Back);
        let stroke = if is_way_out { Keystroke::tap(Key::Backspace) } else { stroke };
        match (stroke.key, stroke.action) {
            (_, KeyAction::Release) => self.router.front_mut().release(stroke, &mut self.parts),
            (Key::Control('c'), _) => return Err(Exit::Quit),
            (Key::Control('z'), _) => return self.suspend(SuspendTarget::WholeJob),
            (Key::Control('l'), _) => self.start_afresh(),
            (key, _) if key.is_quit() && !is_typing && !would_forfeit => return Err(Exit::Quit),
            _ if !is_in_view && !is_way_out && !would_forfeit => {}
            _ if presence.admits_key(asks_to_resume, flow, now) => {
                self.parts.notices.dismiss(now);
                let scene = self.router.front_mut();
                let is_answer = company::answer(stroke, scene, &mut self.parts);
                let next = if is_answer { Next::Stay } else { scene.key(stroke, &mut self.parts) };
                return self.follow(next);
            }
            _ => {}
        }
        Ok(())
    }

    fn interrupt(&mut self, why: PauseReason) {
        self.router.front_mut().interrupt(why, &self.parts);
    }

    fn follow_link(&mut self, change: Option<LinkChange>) {
        if change == Some(LinkChange::Lost) {
            let was_running = self.router.front().is_running();
            self.frame = Frame::Urgent;
            self.interrupt(PauseReason::LinkSilent);
            if was_running && !self.router.front().is_running() {
                self.console.presence.game_paused();
            }
        } else if change == Some(LinkChange::Back) {
            self.router.front().link_is_back(&self.parts);
        }
    }

    fn obey(&mut self, pending: PendingSignals) -> Result<(), Exit> {
        if let Some(number) = pending.fatal() {
            return Err(Exit::Signal(number));
        } else if pending.asks_to_suspend() {
            return self.suspend(SuspendTarget::ThisProcess);
        } else if pending.was_continued() {
            // Stopped from outside: a shell may have had the terminal meanwhile.
            self.console.terminal.leave();
            self.enter_terminal();
            self.interrupt(PauseReason::Suspended);
        } else if pending.was_resized() {
            self.start_afresh();
        }
        Ok(())
    }

    fn suspend(&mut self, whom: SuspendTarget) -> Result<(), Exit> {
        self.interrupt(PauseReason::Suspended);
        self.parts.services.jukebox.silence();
        self.parts.services.worker.finish();
        self.console.leave(FAREWELL, || Moment::since(self.began).now);
        // After `bg` it stops again at once, because the terminal is still the shell's.
        loop {
            let pending = self.signals.stop(whom);
            if let Some(number) = pending.fatal() {
                return Err(Exit::Signal(number));
            } else if terminal::is_in_foreground() || !pending.was_continued() {
                break;
            }
        }
        self.enter_terminal();
        self.interrupt(PauseReason::Suspended);
        self.follow(Next::Stay)
    }

    fn start_afresh(&mut self) {
        self.console.start_afresh();
        self.parts.screen = self.console.canvas.size();
    }

    fn enter_terminal(&mut self) {
        let now = self.read_clock();
        self.console.enter(now);
        self.parts.screen = self.console.canvas.size();
    }
}
