//! One player's game: counting down, running or paused.

use crate::app::archive::Archive;
use crate::app::best_here::BestHere;
use crate::app::driver::Driver;
use crate::app::live_game::LiveGame;
use crate::app::moment::Moment;
use crate::app::notices::Notices;
use crate::app::preferences::Preferences;
use crate::app::route::{Next, Route};
use crate::app::services::worker::{Task, Worker};
use crate::bot::{Bot, Strategy};
use crate::engine::{Events, Game, Micros, Mode, Named, RuleFamily, Sprite};
use crate::play::absence::LastInput;
use crate::play::clock::{Countdown, GameClock, PauseReason};
use crate::play::placements::line_times;
use crate::play::ranking::personal_bests;
use crate::play::result::TableId;
use crate::store::games::{GamesFolder, read_log};
use crate::store::history;
use crate::store::lease::LeaseChange;
use crate::ui::input::{
    Answer, ChoiceList, Command, Key, KeyAction, Keymap, Keystroke, YesNoQuestion,
};
use crate::ui::view::panels::help::{self, HelpLine};
use crate::ui::view::panels::score::SplitTime;
use crate::ui::view::screens::pause::{self, KeysChoice, PauseChoice};
use crate::ui::view::{Canvas, GameView, Skin, WellCover, board_screen};

const COUNTDOWN: Micros = Micros::millis(1200);
/// For another try, when the hands are on the keys already.
const SHORT_COUNTDOWN: Micros = Micros::millis(450);
pub const TAKEN: &str = "That game has been taken over by another login.";

/// What a pause shows in place of its menu.
#[derive(Clone, Copy)]
enum Dialog {
    GiveUp(YesNoQuestion),
    /// All the keys, and the offer of a hint.
    Keys {
        menu: ChoiceList<KeysChoice>,
        was_paused: bool,
    },
}

pub struct Solo {
    pub game: LiveGame,
    pub driver: Driver,
    dialog: Option<Dialog>,
    help: Vec<HelpLine>,
    hint: Option<Sprite>,
    /// When the personal best of this sprint cleared each line.
    best_line_times: Vec<Micros>,
    /// Under the rules whose players have the score to beat in view.
    best_here: Option<BestHere>,
    best_to_come: Option<Task<Option<Vec<Micros>>>>,
}

impl Solo {
    /// A new game starts at once, unless it is against the clock. Any other starts after a countdown.
    pub fn new(game: LiveGame, preferences: &Preferences, skin: &Skin, now: Micros) -> Self {
        let (setup, engine) = (&game.session.header().setup, game.session.engine());
        let mut clock = GameClock::running(engine.now(), now);
        if setup.mode.is_against_the_clock() || game.session.log().records().next().is_some() {
            clock.resume_after(Countdown::new(now, now + COUNTDOWN));
        }
        let mut driver = Driver::new(clock, preferences.handling(engine.rules()), PauseChoice::ALL);
        let has_steered = game.session.log().records().any(|record| record.entry.input().is_some());
        driver.controls.last_input = has_steered.then(|| LastInput::before(engine));
        Self {
            driver,
            dialog: None,
            help: help::lines(&preferences.keymap, engine.rules(), skin.is_utf8()),
            hint: None,
            best_line_times: Vec::new(),
            best_here: None,
            best_to_come: None,
            game,
        }
    }

    pub fn hurry(&mut self, now: Micros) {
        if self.driver.clock.countdown().is_some() {
            self.driver.clock.resume_after(Countdown::new(now, now + SHORT_COUNTDOWN));
        }
    }

    /// Looks up the game that this one is measured against.
    pub fn with_bests(mut self, archive: &Archive, worker: &Worker) -> Self {
        let table = TableId::of(&self.game.session.header().setup);
        let games = archive.games.clone().filter(|_| table.mode == Mode::Sprint);
        self.best_here = (table.preset.rules().family == RuleFamily::Nes && !table.mode.is_race())
            .then(|| BestHere::new(&archive.rankings));
        self.best_to_come = games.map(|games| worker.ask(move || best_line_times(&games, table)));
        self
    }

    pub fn key(
        &mut self,
        stroke: Keystroke,
        preferences: &Preferences,
        worker: &Worker,
        notices: &mut Notices,
        moment: Moment,
    ) -> Next {
        let (keymap, now) = (&preferences.keymap, moment.now);
        let is_paused = self.driver.is_paused();
        let command =
            if is_paused { keymap.pressed_in_menu(stroke) } else { keymap.pressed(stroke) };
        let is_ranked = self.game.session.result().kind().is_ranked();
        let mut wants_hint = false;
        let choice = match (&mut self.dialog, command) {
            (Some(Dialog::GiveUp(question)), _) => match question.key(stroke, keymap) {
                Some(Answer::Yes) => return self.restart(worker, moment),
                answer => answer.map(|_| PauseChoice::Resume),
            },
            (_, Some(Command::Reset)) => Some(PauseChoice::Restart),
            (Some(Dialog::Keys { .. }), Some(Command::Pause))
                if !matches!(stroke.key, Key::Enter | Key::Escape) =>
            {
                Some(PauseChoice::Resume)
            }
            (Some(Dialog::Keys { menu, was_paused }), _) => {
                let closes = (command == Some(Command::Hint)).then_some(KeysChoice::Close);
                let choice = closes.or_else(|| menu.key(stroke, KeysChoice::Close));
                wants_hint = choice == Some(KeysChoice::Hint);
                if choice == Some(KeysChoice::Close) && *was_paused {
                    self.dialog = None;
                    return Next::Stay;
                }
                choice.map(|_| PauseChoice::Resume)
            }
            (_, Some(Command::Hint)) if is_ranked || is_paused => Some(PauseChoice::Keys),
            _ if is_paused => self.driver.choose(stroke, command),
            (_, Some(Command::Undo)) => return self.undo(worker, notices, now),
            _ => return self.play(stroke, keymap, worker, notices, now),
        };
        match choice {
            Some(PauseChoice::Resume) if self.game.claim(worker).is_err() => {
                notices.notify(TAKEN);
                return Next::Go(Route::Menu);
            }
            Some(PauseChoice::Resume) => {
                self.resume(now);
                if wants_hint {
                    self.show_hint(notices);
                }
            }
            Some(PauseChoice::Restart) if self.game.session.result().is_worth_keeping() => {
                return self.open(Dialog::GiveUp(YesNoQuestion::default()), worker);
            }
            Some(PauseChoice::Restart) => return self.restart(worker, moment),
            Some(PauseChoice::Menu) => {
                return Next::Go(Route::MenuWith(Box::new(self.game.clone())));
            }
            Some(PauseChoice::Keys) => {
                let menu = ChoiceList::of(KeysChoice::ALL);
                return self.open(Dialog::Keys { menu, was_paused: is_paused }, worker);
            }
            Some(PauseChoice::Quit) => return Next::Quit,
            None => {}
        }
        Next::Stay
    }

    /// A key while the game runs or counts down.
    fn play(
        &mut self,
        stroke: Keystroke,
        keymap: &Keymap,
        worker: &Worker,
        notices: &mut Notices,
        now: Micros,
    ) -> Next {
        let starts_in = self.driver.clock.countdown().map(|countdown| countdown.time_left(now));
        match (keymap.command(stroke.key), stroke.action) {
            (Some(Command::Play(input)), _) => {
                let events =
                    self.driver.steer(&mut self.game.session, starts_in, stroke, input, now);
                return self.absorb(events, notices);
            }
            (Some(Command::Pause), KeyAction::Press) => self.interrupt(PauseReason::Asked, worker),
            (Some(Command::Hint), KeyAction::Press) if starts_in.is_none() => {
                self.show_hint(notices)
            }
            _ => {}
        }
        Next::Stay
    }

    fn undo(&mut self, worker: &Worker, notices: &mut Notices, now: Micros) -> Next {
        if self.game.undo(worker) {
            self.driver.controls.reset();
            self.hint = None;
            self.resume(now);
            self.driver.controls.last_input = Some(LastInput::now(self.game.session.engine()));
        } else {
            notices.notify("Undo works only in zen and in practice games");
        }
        Next::Stay
    }

    fn open(&mut self, dialog: Dialog, worker: &Worker) -> Next {
        self.interrupt(PauseReason::Asked, worker);
        self.dialog = Some(dialog);
        Next::Stay
    }

    pub fn resume(&mut self, now: Micros) {
        let engine = self.game.session.engine();
        (self.driver.clock, self.dialog) = (GameClock::running(engine.now(), now), None);
        if let Some(touch) = &mut self.driver.controls.last_input {
            *touch = LastInput::now(engine);
        }
    }

    fn show_hint(&mut self, notices: &mut Notices) {
        self.hint = Bot::new(&Strategy::SURVIVOR).hint(self.game.session.engine());
        if self.hint.is_some() && !self.game.session.is_practice() {
            notices.notify("This is now a practice game");
            self.game.session.note_hint();
        }
    }

    fn restart(&mut self, worker: &Worker, moment: Moment) -> Next {
        if self.driver.is_paused() {
            self.game.give_up_paused(moment, worker);
        } else {
            self.game.give_up(moment, worker);
        }
        Next::Go(Route::Again(Box::new(self.game.session.clone())))
    }

    pub fn advance(
        &mut self,
        round_trip: Micros,
        worker: &Worker,
        notices: &mut Notices,
        now: Micros,
    ) -> Next {
        if let Some(times) = self.best_to_come.as_ref().and_then(Task::take) {
            self.best_line_times = times.unwrap_or_default();
        }
        let table = TableId::of(&self.game.session.header().setup);
        self.best_here.iter_mut().for_each(|best| best.advance(table, worker));
        self.driver.controls.round_trip = round_trip;
        self.driver.clock.advance(now);
        if !self.driver.clock.is_running() {
            return Next::Stay;
        }
        let events = self.driver.run_until_absent(&mut self.game.session);
        if self.driver.is_paused() {
            self.interrupt(PauseReason::Absent, worker);
        }
        self.absorb(events, notices)
    }

    /// Takes note of what happened in the game, and moves on if it is over.
    fn absorb(&mut self, events: Events, notices: &mut Notices) -> Next {
        notices.to_sound |= events;
        self.hint.take_if(|_| events.intersects(Events::SPAWNED | Events::LOCKED));
        match self.game.session.engine().outcome() {
            Some(_) => Next::Go(Route::GameOver(Box::new(self.game.clone()))),
            None => Next::Stay,
        }
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        let (session, Driver { clock, controls, .. }) = (&self.game.session, &self.driver);
        clock.wake_at([
            controls.next_change(session),
            self.driver.absent_at(session),
            board_screen::next_change(session.engine()),
        ])
    }

    pub fn interrupt(&mut self, why: PauseReason, worker: &Worker) {
        self.driver.pause(why);
        self.game.pause(worker);
        if why == PauseReason::LinkSilent {
            self.game.recorder.change_lease(LeaseChange::LinkLost, worker);
        }
    }

    fn to_beat(&self) -> Option<u64> {
        Some(
            self.best_here
                .as_ref()?
                .rows(TableId::of(&self.game.session.header().setup))?
                .first()?
                .result
                .score,
        )
    }

    fn split(&self) -> Option<SplitTime> {
        let engine = self.game.session.engine();
        let last_line = (engine.scoreboard().lines() as usize).checked_sub(1)?;
        Some(SplitTime {
            ours: engine.last_clear_at(),
            best: *self.best_line_times.get(last_line)?,
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, keymap: &Keymap, skin: &Skin, now: Micros) {
        let view = GameView {
            help: &self.help,
            hint: self.hint,
            statistics: Some(self.game.session.statistics()),
            to_beat: self.to_beat(),
            split: self.split(),
            message: self.driver.clock.countdown().map(|countdown| countdown.digit(now)),
            cover: if self.driver.is_paused() { WellCover::Hidden } else { WellCover::None },
            ..GameView::of(self.game.session.engine())
        };
        let layout = board_screen::draw_solo(canvas, view, self.game.session.result().kind(), skin);
        let page = match self.dialog {
            Some(Dialog::GiveUp(question)) => {
                Some(pause::give_up_page(&self.game.session.result(), question))
            }
            Some(Dialog::Keys { menu, .. }) => {
                let help_key = keymap.captions(Command::Hint, skin.is_utf8()).into_iter().next();
                let page = pause::keys_page(
                    &self.help,
                    menu,
                    help_key.as_deref().unwrap_or("Esc"),
                    self.game.session.result().kind().is_ranked(),
                    canvas.size(),
                );
                return page.draw_alone(canvas, skin);
            }
            None => self.driver.pause_page(),
        };
        if let Some(page) = page {
            page.draw_in_well(canvas, &layout, skin);
        }
    }
}

fn best_line_times(games: &GamesFolder, table: TableId) -> Option<Vec<Micros>> {
    let list = history::list(games);
    let log = read_log(&games.path(&personal_bests(&list).get(&table)?.file)).ok()?;
    Some(line_times(&log))
}
