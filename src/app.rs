//! The event loop, and the only reader of the clock.
//!
//! It sleeps until a key, a signal, a socket or a deadline; lets the scene in front catch up and
//! take the keys; and then sends one frame, unless the terminal is still busy with earlier ones.

mod console;
mod context;
mod link;
mod live_game;
pub mod load;
mod recorder;
mod scene;
mod scenes;
mod setups;

pub use context::Context;
pub use scene::{Next, Scene};

use crate::cli::{Opening, Options};
use crate::engine::Micros;
use crate::failure::{Failure, complain};
use crate::store::high_scores::HighScores;
use crate::sys::poll::Watchlist;
use crate::sys::signals::{Pending, Signals, Stop};
use crate::sys::terminal::{self, Refusal, Terminal};
use crate::ui::decoder::Report;
use crate::ui::key::{Key, Motion, Navigation, Stroke};
use crate::ui::keymap::Event;
use crate::ui::page;
use crate::ui::screens::menu::Pause;
use console::{Console, HungUp};
use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Instant, SystemTime};
use time::{OffsetDateTime, UtcOffset};

/// Timers wake the loop no more often than this. Keys are never kept waiting.
const SHORTEST_FRAME: Micros = Micros::millis(10);
/// Waking this much too late means that the process was held up, and the player with it.
const STALL: Micros = Micros::seconds(1);
/// The longest waits for the terminal's last answers. A whole screen can be queued on a slow link.
const FAREWELL: Micros = Micros::seconds(30);
const HASTY_FAREWELL: Micros = Micros::seconds(2);

static PANIC_MESSAGE: Mutex<String> = Mutex::new(String::new());

enum Ending {
    Quit,
    Signal(u8),
    HungUp,
}

#[derive(Clone, Copy)]
struct Clock(Instant);

impl Clock {
    fn now(self) -> Micros {
        Micros(self.0.elapsed().as_micros() as u64)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Frame {
    Sent {
        at: Micros,
    },
    /// The terminal is still busy with earlier ones.
    Held,
    /// It goes even if the link is busy, so that it is there when the link is back.
    Urgent,
}

pub struct App {
    context: Context,
    /// The last is in front.
    scenes: Vec<Box<dyn Scene>>,
    console: Console,
    signals: Signals,
    watchlist: Watchlist,
    clock: Clock,
    reports: Vec<Report>,
    frame: Frame,
    /// Silence paused the game, and the player has not been shown that yet.
    is_pause_unseen: bool,
}

impl App {
    /// Reads every file that could be refused, and only then takes the terminal.
    pub fn open(
        opening: Opening,
        options: Options,
        scores: HighScores,
    ) -> Result<(Self, Box<dyn Scene>), Failure> {
        let (clock, size) = (Clock(Instant::now()), terminal::size());
        let mut context = Context::load(options, scores, size, unix_time())?;
        let replay = scenes::preload(&opening, &context)?;
        let signals = Signals::install()
            .map_err(|error| Failure::Other(format!("cannot start: {error}; close some files")))?;
        let terminal = Terminal::open(size, context.choices.utf8 == Some(true)).map_err(refusal)?;
        context.set_terminal(terminal.is_utf8(), terminal.colours());
        context.now = clock.now();
        let scene = scenes::first(opening, replay, &mut context);
        let app = Self {
            context,
            scenes: Vec::new(),
            console: Console::new(terminal, clock.now()),
            signals,
            watchlist: Watchlist::default(),
            clock,
            reports: Vec::new(),
            frame: Frame::Urgent,
            is_pause_unseen: false,
        };
        Ok((app, scene))
    }

    /// However it ends, the game is saved, the terminal restored and the summary printed.
    pub fn run(mut self, first: Box<dyn Scene>) -> ExitCode {
        self.scenes.push(first);
        // The usual hook would print onto the screen that is about to be thrown away.
        panic::set_hook(Box::new(|info| {
            drop(PANIC_MESSAGE.lock().map(|mut it| *it = info.to_string()))
        }));
        let ending = panic::catch_unwind(AssertUnwindSafe(|| self.play()));
        drop(panic::take_hook());
        for mut scene in self.scenes.drain(..) {
            scene.leave(&mut self.context);
        }
        let (patience, status) = match ending {
            Ok(Ending::Quit) => (FAREWELL, ExitCode::SUCCESS),
            Ok(Ending::Signal(number)) => (HASTY_FAREWELL, ExitCode::from(128 + number)),
            Ok(Ending::HungUp) => (Micros::ZERO, ExitCode::FAILURE),
            Err(_) => (HASTY_FAREWELL, ExitCode::FAILURE),
        };
        self.console.leave(patience, || self.clock.now());
        self.context.parting_words.iter().for_each(|words| complain(words));
        if let (Err(_), Ok(message)) = (&ending, PANIC_MESSAGE.lock()) {
            complain(&format!(
                "{}; this is a bug, and your game is saved",
                message.replace('\n', " ")
            ));
        }
        drop(writeln!(io::stdout(), "{}", self.context.summary()));
        status
    }

    fn play(&mut self) -> Ending {
        self.enter_terminal();
        let mut flow = self.advance();
        loop {
            if let Break(ending) = flow {
                return ending;
            }
            self.show();
            flow = self.sleep_and_act();
        }
    }

    fn read_clock(&mut self) -> Micros {
        (self.context.now, self.context.unix_time) = (self.clock.now(), unix_time());
        self.context.now
    }

    /// The scene in front, with what it works on.
    fn front(&mut self) -> (&mut dyn Scene, &mut Context) {
        let scene = self.scenes.last_mut().expect("the loop ends with its last scene");
        (scene.as_mut(), &mut self.context)
    }

    fn show(&mut self) {
        let (now, is_urgent) = (self.context.now, self.frame == Frame::Urgent);
        if is_urgent || !self.console.flow.is_congested(now) {
            self.draw();
            self.console.send_frame(self.context.skin.paints(), now);
            self.frame = Frame::Sent { at: now };
        } else {
            self.frame = Frame::Held;
        }
        if self.context.take_bell() {
            self.console.terminal.ring();
        }
        // A probe follows the question, so that its answer is not left for the shell either.
        let has_asked =
            self.context.could_use_background() && self.console.terminal.ask_background();
        let is_watching = self.front().0.is_running();
        if is_urgent || has_asked || self.console.flow.wants_probe(now, is_watching) {
            self.console.probe(self.clock.now());
        }
        let (scene, context) = self.front();
        scene.after_frame(context);
    }

    fn draw(&mut self) {
        let (Some(scene), canvas) = (self.scenes.last_mut(), &mut self.console.canvas) else {
            return;
        };
        if self.context.take_need_to_redraw() {
            canvas.clear();
        }
        let needed = scene.least_screen(&self.context);
        if self.context.screen.holds(needed) {
            scene.draw(&mut self.context, canvas);
            self.context.notice().into_iter().for_each(|text| page::draw_notice(canvas, text));
        } else {
            canvas.clear();
            page::draw_too_small(canvas, needed, scene.is_running());
        }
    }

    fn sleep_and_act(&mut self) -> ControlFlow<Ending> {
        let deadline = self.next_deadline();
        let watchlist = &mut self.watchlist;
        watchlist.clear();
        watchlist.for_reading(&self.console.terminal);
        watchlist.for_reading(&self.signals);
        self.scenes.last_mut().into_iter().for_each(|scene| scene.watch(watchlist));
        watchlist.wait(deadline.map(|deadline| deadline - self.clock.now()));

        let now = self.read_clock();
        if let Err(HungUp) = self.console.listen(&self.watchlist, now, &mut self.reports) {
            return Break(Ending::HungUp);
        }
        if deadline.is_some_and(|deadline| now > deadline + STALL) {
            self.interrupt(Pause::Suspended);
        }
        let pending = self.signals.take(self.watchlist.is_ready(&self.signals));
        self.obey(pending)?;
        self.advance()?;
        let mut reports = std::mem::take(&mut self.reports);
        let is_burst = reports.len() > 1;
        reports.drain(..).try_for_each(|report| self.act_on(report, is_burst))?;
        self.reports = reports;
        self.watch_link();
        Continue(())
    }

    fn next_deadline(&mut self) -> Option<Micros> {
        let soonest = match self.frame {
            Frame::Sent { at } => at + SHORTEST_FRAME,
            Frame::Held | Frame::Urgent => self.context.now + SHORTEST_FRAME,
        };
        let (scene, context) = self.front();
        let (of_scene, is_running) = (scene.next_deadline(context), scene.is_running());
        let of_link = self.console.flow.next_deadline(self.context.now);
        let of_link = of_link.filter(|_| is_running || self.frame == Frame::Held);
        Micros::earliest([
            of_scene.map(|at| at.max(soonest)),
            of_link,
            self.console.next_deadline(),
        ])
    }

    fn advance(&mut self) -> ControlFlow<Ending> {
        let (scene, context) = self.front();
        if !context.screen.holds(scene.least_screen(context)) {
            scene.interrupt(context, Pause::TooSmall);
        }
        let next = scene.advance(context);
        self.follow(next)
    }

    fn follow(&mut self, next: Next) -> ControlFlow<Ending> {
        match next {
            Next::Stay => return Continue(()),
            Next::Quit => return Break(Ending::Quit),
            Next::Back if self.scenes.len() == 1 => return Break(Ending::Quit),
            Next::Back => drop(self.scenes.pop()),
            Next::Visit(scene) => self.scenes.push(scene),
            Next::Go(scene) => self.scenes = vec![scene],
        }
        self.context.redraw();
        self.advance()
    }

    fn act_on(&mut self, report: Report, is_burst: bool) -> ControlFlow<Ending> {
        match report {
            Report::Key(stroke) => return self.press(stroke, is_burst),
            Report::FocusLost => self.interrupt(Pause::FocusLost),
            Report::Acknowledged => {
                // The link was stalled after all, so the key that resumed the game was typed blind.
                if self.console.flow.has_just_given_up() {
                    self.interrupt(Pause::LinkSilent);
                }
                self.console.flow.answered(self.context.now);
                self.is_pause_unseen &= !self.console.flow.is_all_answered();
            }
            Report::SendsReleases => self.context.has_key_releases = true,
            Report::Background { is_dark } => self.context.set_background(is_dark),
        }
        Continue(())
    }

    fn press(&mut self, stroke: Stroke, is_burst: bool) -> ControlFlow<Ending> {
        self.console.flow.heard(self.context.now);
        let (scene, context) = self.front();
        let is_visible = context.screen.holds(scene.least_screen(context));
        let is_typing = scene.takes_text() && is_visible;
        match (stroke.key, stroke.motion) {
            (_, Motion::Release) => scene.release(stroke),
            (Key::Control('c'), _) => return Break(Ending::Quit),
            (Key::Control('z'), _) => return self.suspend(Stop::WholeJob),
            (Key::Control('l'), _) => self.start_afresh(),
            (key, _) if key.is_quit() && !is_typing => return Break(Ending::Quit),
            _ if is_visible || Navigation::of(stroke) == Some(Navigation::Back) => {
                return self.pass_on(stroke, is_burst);
            }
            _ => {}
        }
        Continue(())
    }

    /// Keys typed into a stalled link were meant for the game, and must not work its pause menu.
    fn pass_on(&mut self, stroke: Stroke, is_burst: bool) -> ControlFlow<Ending> {
        let asks_to_resume =
            !is_burst && self.context.keymap.event(stroke.key) == Some(Event::Pause);
        if self.is_pause_unseen && !asks_to_resume {
            return Continue(());
        }
        if std::mem::take(&mut self.is_pause_unseen)
            || self.console.flow.is_silent(self.context.now)
        {
            self.console.flow.give_up(self.context.now);
        }
        let (scene, context) = self.front();
        context.dismiss_notice();
        let next = scene.key(context, stroke);
        self.follow(next)
    }

    fn interrupt(&mut self, why: Pause) {
        let (scene, context) = self.front();
        scene.interrupt(context, why);
    }

    fn watch_link(&mut self) {
        let now = self.context.now;
        if self.context.is_link_slow != self.console.flow.is_slow() {
            self.context.is_link_slow = self.console.flow.is_slow();
            self.context.redraw();
        }
        if !self.console.flow.is_silent(now) {
            self.context.link_silent_since = None;
        } else if self.context.link_silent_since.is_none() {
            self.context.link_silent_since = Some(now);
            self.frame = Frame::Urgent;
            let was_running = self.front().0.is_running();
            self.interrupt(Pause::LinkSilent);
            self.is_pause_unseen |= was_running && !self.front().0.is_running();
        }
    }

    fn obey(&mut self, pending: Pending) -> ControlFlow<Ending> {
        if let Some(number) = pending.fatal() {
            return Break(Ending::Signal(number));
        } else if pending.asks_to_suspend() {
            return self.suspend(Stop::ThisProcess);
        } else if pending.was_continued() {
            // Stopped from outside: a shell may have had the terminal meanwhile.
            self.interrupt(Pause::Suspended);
            self.console.terminal.leave();
            self.enter_terminal();
        } else if pending.was_resized() {
            self.start_afresh();
        }
        Continue(())
    }

    fn suspend(&mut self, whom: Stop) -> ControlFlow<Ending> {
        self.interrupt(Pause::Suspended);
        self.console.leave(FAREWELL, || self.clock.now());
        // After `bg` it stops again at once, because the terminal is still the shell's.
        loop {
            let pending = self.signals.stop(whom);
            if let Some(number) = pending.fatal() {
                return Break(Ending::Signal(number));
            } else if terminal::is_in_foreground() || !pending.was_continued() {
                break;
            }
        }
        self.enter_terminal();
        self.advance()
    }

    fn start_afresh(&mut self) {
        self.console.start_afresh();
        self.context.screen = self.console.canvas.size();
    }

    fn enter_terminal(&mut self) {
        let now = self.read_clock();
        self.console.enter(now);
        self.context.screen = self.console.canvas.size();
    }
}

fn refusal(why: Refusal) -> Failure {
    let term = std::env::var("TERM").unwrap_or_default();
    Failure::Other(match why {
        Refusal::NotATerminal => "this needs a terminal; run it in one, or use ssh -t".into(),
        Refusal::CannotMoveCursor => format!("TERM={term} cannot move the cursor; try TERM=xterm"),
        Refusal::NoTerminfo => "no terminal types are known here; install ncurses-base".into(),
    })
}

fn unix_time() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64)
}

/// A moment as `YYYY-MM-DD HH:MM:SS`, by the offset that the local zone had then.
pub fn local_time(unix_time: i64) -> String {
    let moment =
        OffsetDateTime::from_unix_timestamp(unix_time).unwrap_or(OffsetDateTime::UNIX_EPOCH);
    let local = UtcOffset::local_offset_at(moment).ok().and_then(|it| moment.checked_to_offset(it));
    let local = local.unwrap_or(moment);
    format!("{} {:02}:{:02}:{:02}", local.date(), local.hour(), local.minute(), local.second())
}
