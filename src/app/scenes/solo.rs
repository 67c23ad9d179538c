//! A solo game while it counts down, runs or is paused.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{Board, GameOnChallenge, Scene, Status};
use crate::app::steering::Steering;
use crate::bot::{Bot, Strategy};
use crate::engine::Setup;
use crate::engine::{Events, Game, Micros, Mode, Named, RuleFamily, Sprite};
use crate::net::audience::WatchPolicy;
use crate::net::client::WatchableGame;
use crate::play::absence::LastInput;
use crate::play::clock::{Countdown, GameClock, PauseReason};
use crate::play::placements::line_times;
use crate::play::ranking::personal_bests;
use crate::play::result::GameResult;
use crate::play::result::TableId;
use crate::play::session::Session;
use crate::records::open_game::OpenGame;
use crate::records::top_scores::TopScores;
use crate::store::games::{GamesFolder, read_log};
use crate::store::history;
use crate::store::lease::LeaseChange;
use crate::sys::clock::new_header;
use crate::ui::input::{
    ChoiceList, Command, GiveUpAnswer, GiveUpQuestion, Key, KeyAction, Keystroke,
};
use crate::ui::view::panels::help::{self, HelpLine};
use crate::ui::view::panels::score::SplitTime;
use crate::ui::view::screens::pause::{self, KeysChoice, PauseChoice};
use crate::ui::view::{Canvas, GameView, board_screen};
use crate::worker::{PlayerNotice, Task};

const COUNTDOWN: Micros = Micros::millis(1200);
/// The countdown for playing again is shorter, because the player's hands are on the keys already.
const SHORT_COUNTDOWN: Micros = Micros::millis(450);

/// A page that a paused game shows in place of the pause menu.
#[derive(Clone, Copy)]
enum Dialog {
    GiveUp(GiveUpQuestion),
    /// The list of all keys, which also offers a hint for the falling piece.
    Keys {
        menu: ChoiceList<KeysChoice>,
        was_paused: bool,
    },
}

pub(crate) struct SoloScene {
    game: OpenGame,
    steering: Steering,
    dialog: Option<Dialog>,
    help: Vec<HelpLine>,
    hint: Option<Sprite>,
    /// In a sprint, the time at which the player's best game cleared each line.
    best_line_times: Vec<Micros>,
    loading_line_times: Option<Task<Option<Vec<Micros>>>>,
    /// Only the NES rules show the top score during a game, so under other rules this is None.
    top_scores: Option<TopScores>,
}

impl SoloScene {
    /// A game that is timed or is being continued starts after a countdown. Any other starts at
    /// once.
    pub(crate) fn new(game: OpenGame, cx: &Context) -> Self {
        let (session, now) = (&game.session, cx.now);
        let (table, engine) = (TableId::of(&session.header().setup), session.engine());
        let mut clock = GameClock::running(engine.now(), now);
        if table.mode.is_timed() || session.log().records().next().is_some() {
            clock.resume_after(Countdown::new(now, now + COUNTDOWN));
        }
        let mut steering =
            Steering::new(clock, cx.preferences.handling(engine.rules()), PauseChoice::ALL);
        let has_steered = session.log().records().any(|record| record.entry.input().is_some());
        steering.controls.last_input = has_steered.then(|| LastInput::not_touching_piece(engine));
        let games = cx.records.games.clone().filter(|_| table.mode == Mode::Sprint);
        let load = |games| cx.records.worker.ask(move || best_line_times(&games, table));
        let shows_top_score = engine.rules().family == RuleFamily::Nes && !table.mode.is_race();
        Self {
            steering,
            dialog: None,
            help: help::lines(cx.keymap(), engine.rules(), cx.skin().is_utf8()),
            hint: None,
            best_line_times: Vec::new(),
            loading_line_times: games.map(load),
            top_scores: shows_top_score.then(TopScores::default),
            game,
        }
    }

    pub(crate) fn start(setup: Setup, cx: &Context) -> Self {
        Self::new(OpenGame::new(Session::new(new_header(setup)), &cx.records), cx)
    }

    /// Starts another game like `last`. A game that was taken over from a replay restarts at that
    /// moment.
    pub(crate) fn again(last: &Session, cx: &Context) -> Self {
        let setup = &last.header().setup;
        let mut scene = match last.take_over_again(new_header(setup.clone())) {
            Some(session) => Self::new(OpenGame::new(session, &cx.records), cx),
            None => Self::start(cx.preferences.setups.again(setup, cx.daily_setup()), cx),
        };
        if scene.steering.clock.countdown().is_some() {
            scene.steering.clock.resume_after(Countdown::new(cx.now, cx.now + SHORT_COUNTDOWN));
        }
        scene
    }

    /// Continues a saved game. Returns None if another login has taken it over.
    pub(crate) fn claim(mut game: OpenGame, cx: &Context) -> Option<Self> {
        game.claim().ok().map(|()| Self::new(game, cx))
    }

    /// Continues a finished game without its last piece. Returns None if another login has taken it
    /// over.
    pub(crate) fn undo_end(mut game: OpenGame, cx: &Context) -> Option<Self> {
        game.writer.reopen().ok()?;
        game.undo();
        let mut scene = Self::new(game, cx);
        scene.resume(cx.now);
        Some(scene)
    }

    /// Tells the player that another login has their game. The message is queued on the worker, so
    /// that it appears after, and in place of, any that opening the game has queued there.
    pub(crate) fn report_taken(cx: &Context) {
        let text = "That game has been taken over by another login.";
        cx.records.worker.notify(PlayerNotice::UntilKey(text.into()));
    }

    fn is_ranked(&self) -> bool {
        self.game.session.result().kind().is_ranked()
    }

    fn choose(&mut self, choice: PauseChoice, cx: &Context) -> Next {
        match choice {
            PauseChoice::Resume if self.game.claim().is_err() => {
                Self::report_taken(cx);
                return Next::Go(Route::Menu);
            }
            PauseChoice::Resume => self.resume(cx.now),
            PauseChoice::Restart if self.game.session.result().is_worth_keeping() => {
                self.open(Dialog::GiveUp(GiveUpQuestion::default()), cx)
            }
            PauseChoice::Restart => return self.restart(),
            PauseChoice::Menu => return Next::Go(Route::MenuWith(Box::new(self.game.clone()))),
            PauseChoice::Keys => {
                let was_paused = self.steering.is_paused();
                self.open(Dialog::Keys { menu: ChoiceList::of(KeysChoice::ALL), was_paused }, cx)
            }
            PauseChoice::Quit => return Next::Quit,
        }
        Next::Stay
    }

    fn resume_with_hint(&mut self, cx: &mut Context) -> Next {
        let next = self.choose(PauseChoice::Resume, cx);
        if matches!(next, Next::Stay) {
            self.show_hint(cx);
        }
        next
    }

    /// Handles a key while the game is running or counting down.
    fn play(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let starts_in = self.steering.clock.countdown().map(|it| it.time_left(cx.now));
        match (cx.keymap().command(stroke.key), stroke.action) {
            (Some(Command::Play(input)), _) => {
                let session = &mut self.game.session;
                let events = self.steering.steer(session, starts_in, stroke, input, cx.now);
                return self.react_to(events, cx);
            }
            (Some(Command::Pause), KeyAction::Press) => self.interrupt(PauseReason::Requested, cx),
            (Some(Command::Hint), KeyAction::Press) if starts_in.is_none() => self.show_hint(cx),
            _ => {}
        }
        Next::Stay
    }

    fn undo(&mut self, cx: &mut Context) -> Next {
        if self.game.undo() {
            self.steering.controls.reset();
            self.hint = None;
            self.resume(cx.now);
            self.steering.controls.last_input =
                Some(LastInput::touching_piece(self.game.session.engine()));
        } else {
            cx.notices.notify("Undo works only in zen and in practice games");
        }
        Next::Stay
    }

    fn open(&mut self, dialog: Dialog, cx: &Context) {
        self.interrupt(PauseReason::Requested, cx);
        self.dialog = Some(dialog);
    }

    fn resume(&mut self, now: Micros) {
        let engine = self.game.session.engine();
        (self.steering.clock, self.dialog) = (GameClock::running(engine.now(), now), None);
        self.steering
            .controls
            .last_input
            .iter_mut()
            .for_each(|it| *it = LastInput::touching_piece(engine));
    }

    fn show_hint(&mut self, cx: &mut Context) {
        self.hint = Bot::new(&Strategy::SURVIVOR).hint(self.game.session.engine());
        if self.hint.is_some() && !self.game.session.is_practice() {
            cx.notices.notify("This is now a practice game");
            self.game.session.note_hint();
        }
    }

    fn restart(&mut self) -> Next {
        if self.steering.is_paused() {
            self.game.give_up_paused()
        } else {
            self.game.give_up()
        }
        Next::Go(Route::Again(Box::new(self.game.session.clone())))
    }

    /// Queues the sounds for the game's events, and goes to the result if the game has ended.
    fn react_to(&mut self, events: Events, cx: &mut Context) -> Next {
        cx.notices.to_sound |= events;
        self.hint.take_if(|_| events.intersects(Events::SPAWNED | Events::LOCKED));
        let outcome = self.game.session.engine().outcome();
        outcome.map_or(Next::Stay, |_| Next::Go(Route::GameOver(Box::new(self.game.clone()))))
    }

    fn score_to_beat(&self) -> Option<u64> {
        let rows =
            self.top_scores.as_ref()?.rows(TableId::of(&self.game.session.header().setup))?;
        Some(rows.first()?.result.score)
    }

    fn split(&self) -> Option<SplitTime> {
        let engine = self.game.session.engine();
        let last_line = (engine.scoreboard().lines() as usize).checked_sub(1)?;
        let best = *self.best_line_times.get(last_line)?;
        Some(SplitTime { ours: engine.last_clear_at(), best })
    }
}

impl Scene for SoloScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let (keymap, is_paused, is_ranked) =
            (cx.keymap(), self.steering.is_paused(), self.is_ranked());
        let command =
            if is_paused { keymap.pressed_in_menu(stroke) } else { keymap.pressed(stroke) };
        let choice = match (&mut self.dialog, command) {
            (_, Some(Command::Mute)) => return cx.toggle_mute(),
            (Some(Dialog::GiveUp(question)), _) => match question.key(stroke, keymap) {
                Some(GiveUpAnswer::Yes) => return self.restart(),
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
                match closes.or_else(|| menu.key(stroke, KeysChoice::Close)) {
                    Some(KeysChoice::Hint) => return self.resume_with_hint(cx),
                    Some(KeysChoice::Close) if *was_paused => {
                        self.dialog = None;
                        None
                    }
                    choice => choice.map(|_| PauseChoice::Resume),
                }
            }
            (_, Some(Command::Hint)) if is_ranked || is_paused => Some(PauseChoice::Keys),
            _ if is_paused => self.steering.pause_menu.choose(stroke, command),
            (_, Some(Command::Undo)) => return self.undo(cx),
            _ => return self.play(stroke, cx),
        };
        choice.map_or(Next::Stay, |choice| self.choose(choice, cx))
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (session, result, skin) = (&self.game.session, self.game.session.result(), cx.skin());
        let view = GameView {
            help: &self.help,
            hint: self.hint,
            statistics: Some(session.statistics()),
            to_beat: self.score_to_beat(),
            split: self.split(),
            message: self.steering.clock.countdown().map(|countdown| countdown.digit(cx.now)),
            cover: self.steering.cover(),
            ..GameView::of(session.engine())
        };
        board_screen::draw_solo(canvas, view, result.kind(), skin);
        let page = match self.dialog {
            Some(Dialog::GiveUp(question)) => Some(pause::give_up_page(&result, question)),
            Some(Dialog::Keys { menu, .. }) => {
                let help_keys = cx.keymap().captions(Command::Hint, skin.is_utf8());
                let closing_key = help_keys.first().map_or("Esc", String::as_str);
                let page =
                    pause::keys_page(&self.help, menu, closing_key, self.is_ranked(), cx.screen);
                return page.draw_full_screen(canvas, skin);
            }
            None => self.steering.pause_page(),
        };
        let layout = || board_screen::solo_layout(cx.screen, session.engine(), skin);
        page.inspect(|page| page.draw_in_well(canvas, &layout(), skin));
    }

    fn board<'a>(&'a self, _: &'a Context) -> Option<Board<'a>> {
        Some(Board::of(&self.game.session))
    }

    fn status(&self) -> Status {
        let activity = self.steering.activity();
        Status { activity, on_challenge: GameOnChallenge::LogIsKept, ..Status::default() }
    }

    fn interrupt(&mut self, why: PauseReason, _: &Context) {
        self.steering.pause(why);
        self.game.pause();
        if why == PauseReason::LinkSilent {
            self.game.writer.change_lease(LeaseChange::LinkLost);
        }
    }

    fn save(&mut self, _: &mut Context) {
        self.game.pause();
    }

    fn advance(&mut self, cx: &mut Context) -> Next {
        if let Some(times) = Task::take_if_done(&mut self.loading_line_times) {
            self.best_line_times = times.unwrap_or_default();
        }
        if let Some(top_scores) = &mut self.top_scores {
            top_scores.advance(TableId::of(&self.game.session.header().setup), &cx.records);
        }
        self.steering.controls.round_trip = cx.terminal.round_trip;
        self.steering.clock.advance(cx.now);
        if !self.steering.clock.is_running() {
            return Next::Stay;
        }
        let events = self.steering.run_until_absent(&mut self.game.session);
        if self.steering.is_paused() {
            self.interrupt(PauseReason::Absent, cx);
        }
        self.react_to(events, cx)
    }

    fn next_deadline(&self, _: Micros) -> Option<Micros> {
        let (session, Steering { clock, controls, .. }) = (&self.game.session, &self.steering);
        clock.wake_at([
            controls.next_change(session),
            self.steering.absent_at(session),
            board_screen::next_change(session.engine()),
        ])
    }

    fn release(&mut self, stroke: Keystroke, _: &mut Context) {
        self.steering.controls.release(&self.game.session, stroke);
    }

    fn after_frame(&mut self, _: &mut Context) {
        self.game.writer.save(&self.game.session);
    }

    fn link_is_back(&mut self) {
        self.game.writer.change_lease(LeaseChange::LinkBack);
    }

    fn result(&self) -> Option<GameResult> {
        Some(self.game.session.result())
    }

    fn watchable(&self, policy: WatchPolicy) -> Option<WatchableGame<'_>> {
        Some(WatchableGame::solo(&self.game.session, policy, self.steering.clock.paused_by()))
    }
}

fn best_line_times(games: &GamesFolder, table: TableId) -> Option<Vec<Micros>> {
    let list = history::list(games);
    let log = read_log(&games.path(&personal_bests(&list).get(&table)?.file)).ok()?;
    Some(line_times(&log))
}
