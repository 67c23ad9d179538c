//! The event loop, and the only reader of the clock.
//!
//! It sleeps until a key, a signal, a socket or a deadline; lets the scene in front catch up and
//! take the keys; and then sends one frame, unless the terminal is still busy with earlier ones.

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
use crate::sys::signals::{Pending, Signals};
use crate::sys::terminal::{self, Refusal, Terminal};
use crate::ui::canvas::Canvas;
use crate::ui::decoder::{Decoder, Report};
use crate::ui::flow_control::FlowControl;
use crate::ui::key::{Key, Motion, Stroke};
use crate::ui::page;
use crate::ui::screens::menu::Pause;
use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Instant;
use time::{OffsetDateTime, UtcOffset};

/// Timers wake the loop no more often than this. Keys are never kept waiting.
const SHORTEST_FRAME: Micros = Micros::millis(10);
/// Waking this much too late means that the process was held up, and the player with it.
const STALL: Micros = Micros::seconds(1);
/// The longest wait for the terminal's last answers.
const LONGEST_FAREWELL: Micros = Micros::seconds(3);

static PANIC_MESSAGE: Mutex<String> = Mutex::new(String::new());

enum Ending {
    Quit,
    Signal(u8),
    HungUp,
}

pub struct App {
    context: Context,
    /// The last is in front.
    scenes: Vec<Box<dyn Scene>>,
    terminal: Terminal,
    signals: Signals,
    canvas: Canvas,
    decoder: Decoder,
    reports: Vec<Report>,
    flow: FlowControl,
    began: Instant,
    last_frame_at: Micros,
    is_frame_held: bool,
    /// The next frame must go even if the link is busy, so that it is there when the link is back.
    is_frame_urgent: bool,
}

impl App {
    /// Reads every file that could be refused, and only then takes the terminal.
    pub fn open(
        opening: Opening,
        options: Options,
        scores: HighScores,
    ) -> Result<(Self, Box<dyn Scene>), Failure> {
        let (began, size) = (Instant::now(), terminal::size());
        let mut context = Context::load(options, scores, size, unix_time())?;
        let replay = scenes::preload(&opening, &context)?;
        let signals = Signals::install()
            .map_err(|error| Failure::Other(format!("cannot start: {error}; close some files")))?;
        let terminal = Terminal::open(size, context.choices.utf8 == Some(true)).map_err(refusal)?;
        context.set_terminal(terminal.is_utf8(), terminal.has_colour());
        let scene = scenes::first(opening, replay, &mut context);
        let app = Self {
            context,
            scenes: Vec::new(),
            terminal,
            signals,
            canvas: Canvas::new(size),
            decoder: Decoder::default(),
            reports: Vec::new(),
            flow: FlowControl::default(),
            began,
            last_frame_at: Micros::ZERO,
            is_frame_held: false,
            is_frame_urgent: false,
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
        for scene in &mut self.scenes {
            scene.leave(&mut self.context);
        }
        self.scenes.clear();
        if !matches!(ending, Ok(Ending::HungUp)) {
            self.leave_terminal();
        }
        self.terminal.leave();
        self.context.parting_words.iter().for_each(|words| complain(words));
        if let (Err(_), Ok(message)) = (&ending, PANIC_MESSAGE.lock()) {
            complain(&format!(
                "{}; this is a bug, and your game is saved",
                message.replace('\n', " ")
            ));
        }
        drop(writeln!(io::stdout(), "{}", self.context.summary()));
        match ending {
            Ok(Ending::Quit) => ExitCode::SUCCESS,
            Ok(Ending::Signal(number)) => ExitCode::from(128 + number),
            Ok(Ending::HungUp) | Err(_) => ExitCode::FAILURE,
        }
    }

    fn play(&mut self) -> Ending {
        self.enter_terminal();
        loop {
            self.show();
            if let Break(ending) = self.sleep_and_act() {
                return ending;
            }
        }
    }

    fn read_clock(&mut self) -> Micros {
        self.context.now = Micros(self.began.elapsed().as_micros() as u64);
        self.context.unix_time = unix_time();
        self.context.now
    }

    /// The scene in front, with what it works on.
    fn front(&mut self) -> (&mut dyn Scene, &mut Context) {
        let scene = self.scenes.last_mut().expect("the loop ends with its last scene");
        (scene.as_mut(), &mut self.context)
    }

    fn show(&mut self) {
        let now = self.context.now;
        self.is_frame_held =
            self.flow.is_congested(now) && !std::mem::take(&mut self.is_frame_urgent);
        if !self.is_frame_held {
            self.draw();
            let bytes = self.terminal.present(&mut self.canvas, self.context.skin.paints());
            self.flow.bytes_sent(bytes);
            self.last_frame_at = now;
        }
        if self.context.take_bell() {
            self.terminal.ring();
        }
        // A probe follows the question, so that its answer is not left for the shell either.
        let has_asked = self.context.could_use_background() && self.terminal.ask_background();
        let is_watching = self.front().0.is_running();
        if has_asked || self.flow.wants_probe(now, is_watching) {
            self.probe();
        }
        let (scene, context) = self.front();
        scene.after_frame(context);
    }

    fn draw(&mut self) {
        let Some(scene) = self.scenes.last_mut() else { return };
        if self.context.take_need_to_redraw() {
            self.canvas.clear();
        }
        let needed = scene.least_screen(&self.context);
        if self.context.screen.holds(needed) {
            scene.draw(&mut self.context, &mut self.canvas);
            self.context
                .notice()
                .into_iter()
                .for_each(|text| page::draw_notice(&mut self.canvas, text));
        } else {
            self.canvas.clear();
            page::draw_too_small(&mut self.canvas, needed);
        }
    }

    fn probe(&mut self) {
        self.terminal.probe();
        let now = self.read_clock();
        self.flow.probe_sent(now);
    }

    fn sleep_and_act(&mut self) -> ControlFlow<Ending> {
        let deadline = self.next_deadline();
        let mut watchlist = std::mem::take(&mut self.context.watchlist);
        watchlist.clear();
        watchlist.for_reading(&self.terminal);
        watchlist.for_reading(&self.signals);
        self.front().0.watch(&mut watchlist);
        let now = self.read_clock();
        watchlist.wait(deadline.map(|deadline| deadline - now));
        let (has_keys, has_signals) =
            (watchlist.is_ready(&self.terminal), watchlist.is_ready(&self.signals));
        self.context.watchlist = watchlist;

        let now = self.read_clock();
        if deadline.is_some_and(|deadline| now > deadline + STALL) {
            self.interrupt(Pause::Suspended);
        }
        if has_signals {
            let pending = self.signals.take();
            self.obey(pending)?;
        }
        self.advance()?;
        self.read_reports(has_keys)?;
        let mut reports = std::mem::take(&mut self.reports);
        reports.drain(..).try_for_each(|report| self.act_on(report))?;
        self.reports = reports;
        self.watch_link();
        Continue(())
    }

    fn next_deadline(&mut self) -> Option<Micros> {
        let (now, soonest) = (self.context.now, self.last_frame_at + SHORTEST_FRAME);
        let (scene, context) = self.front();
        let (of_scene, is_running) = (scene.next_deadline(context), scene.is_running());
        let of_link = self.flow.next_deadline(now).filter(|_| is_running || self.is_frame_held);
        Micros::earliest([
            of_scene.map(|at| at.max(soonest)),
            of_link,
            self.decoder.next_deadline(),
        ])
    }

    fn read_reports(&mut self, has_keys: bool) -> ControlFlow<Ending> {
        if has_keys {
            let mut buffer = [0; 4096];
            let Some(bytes) = self.terminal.read(&mut buffer) else { return Break(Ending::HungUp) };
            self.decoder.feed(bytes, self.context.now);
        }
        self.decoder.drain(self.context.now, &mut self.reports);
        Continue(())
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

    fn act_on(&mut self, report: Report) -> ControlFlow<Ending> {
        match report {
            Report::Key(stroke) => return self.press(stroke),
            Report::FocusLost => self.interrupt(Pause::FocusLost),
            Report::Acknowledged => self.flow.answered(self.context.now),
            Report::SendsReleases => self.context.has_key_releases = true,
            Report::Background { is_dark } => self.context.set_background(is_dark),
        }
        Continue(())
    }

    fn press(&mut self, stroke: Stroke) -> ControlFlow<Ending> {
        self.flow.heard(self.context.now);
        let (scene, context) = self.front();
        let is_visible = context.screen.holds(scene.least_screen(context));
        let is_typing = scene.takes_text() && is_visible;
        if stroke.motion == Motion::Press {
            context.dismiss_notice();
        }
        let next = match (stroke.key, stroke.motion) {
            (_, Motion::Release) => {
                scene.release(stroke);
                Next::Stay
            }
            (Key::Control('c'), _) => Next::Quit,
            (Key::Control('z'), _) => return self.suspend(true),
            (Key::Control('l'), _) => {
                self.start_screen_afresh();
                Next::Stay
            }
            (key, _) if key.is_quit() && !is_typing => Next::Quit,
            (key, _) if is_visible || key == Key::Escape => scene.key(context, stroke),
            _ => Next::Stay,
        };
        self.follow(next)
    }

    fn interrupt(&mut self, why: Pause) {
        let (scene, context) = self.front();
        scene.interrupt(context, why);
    }

    fn watch_link(&mut self) {
        let now = self.context.now;
        self.context.is_link_slow = self.flow.is_slow();
        if !self.flow.is_silent(now) {
            self.context.link_silent_since = None;
        } else if self.context.link_silent_since.is_none() {
            self.context.link_silent_since = Some(now);
            self.is_frame_urgent = true;
            self.interrupt(Pause::LinkSilent);
        }
    }

    fn obey(&mut self, pending: Pending) -> ControlFlow<Ending> {
        if let Some(number) = pending.fatal() {
            return Break(Ending::Signal(number));
        } else if pending.asks_to_suspend() {
            return self.suspend(false);
        } else if pending.was_continued() {
            // Stopped from outside: a shell may have had the terminal meanwhile.
            self.interrupt(Pause::Suspended);
            self.terminal.leave();
            self.enter_terminal();
        } else if pending.was_resized() {
            self.start_screen_afresh();
        }
        Continue(())
    }

    fn suspend(&mut self, whole_job: bool) -> ControlFlow<Ending> {
        self.interrupt(Pause::Suspended);
        self.leave_terminal();
        self.signals.stop(whole_job);
        if let Some(number) = self.signals.take().fatal() {
            return Break(Ending::Signal(number));
        }
        self.enter_terminal();
        self.advance()
    }

    fn start_screen_afresh(&mut self) {
        self.context.screen = terminal::size();
        self.canvas = Canvas::new(self.context.screen);
        self.terminal.blank(self.context.screen);
    }

    fn enter_terminal(&mut self) {
        self.start_screen_afresh();
        self.terminal.enter();
        self.probe();
    }

    /// Waits for all that the terminal still has to say to us, lest the shell get it.
    fn leave_terminal(&mut self) {
        let now = self.read_clock();
        if self.terminal.stop_reports() && self.flow.is_answering() && !self.flow.is_silent(now) {
            self.probe();
        }
        let latest = now + LONGEST_FAREWELL;
        let mut watchlist = Watchlist::default();
        watchlist.for_reading(&self.terminal);
        while let Some(due) = self.flow.answers_due_by().map(|due| due.min(latest))
            && self.read_clock() < due
        {
            watchlist.wait(Some(due - self.context.now));
            if self.read_reports(watchlist.is_ready(&self.terminal)).is_break() {
                break;
            }
            let answers = self.reports.drain(..).filter(|&report| report == Report::Acknowledged);
            answers.for_each(|_| self.flow.answered(self.context.now));
        }
        self.terminal.leave();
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
    OffsetDateTime::now_utc().unix_timestamp()
}

/// A moment as `YYYY-MM-DD HH:MM:SS`, by the offset that the local zone had then.
pub fn local_time(unix_time: i64) -> String {
    let moment =
        OffsetDateTime::from_unix_timestamp(unix_time).unwrap_or(OffsetDateTime::UNIX_EPOCH);
    let local = UtcOffset::local_offset_at(moment).ok().and_then(|it| moment.checked_to_offset(it));
    let local = local.unwrap_or(moment);
    format!("{} {:02}:{:02}:{:02}", local.date(), local.hour(), local.minute(), local.second())
}
