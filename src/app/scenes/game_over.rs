//! The end of a solo game: an animation, a dialog for initials if the score has a place, and the
//! result.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{Board, KeyHandling, Scene, Status};
use crate::engine::{Game, Micros, Named, Outcome};
use crate::net::audience::WatchPolicy;
use crate::net::client::WatchableGame;
use crate::play::clock::PauseReason;
use crate::play::ranking::ScoreTables;
use crate::play::replay::Replay;
use crate::play::result::{GameResult, TableId};
use crate::play::score_report::{ScoreReport, ScoreStatus};
use crate::play::standings::{ListId, StandingsPage, Window};
use crate::records::RecordingOutcome;
use crate::records::open_game::OpenGame;
use crate::records::standings_reader::StandingsReader;
use crate::records::top_scores::TopScores;
use crate::ui::input::Initials;
use crate::ui::input::{ChoiceList, Command, Key, KeyAction, Keystroke, StrayKeyFilter};
use crate::ui::view::celebration::{Achievement, Celebration};
use crate::ui::view::panels::help;
use crate::ui::view::panels::well::GAME_OVER_STEPS;
use crate::ui::view::screens::result::{ResultChoice, ResultScreen, headline, initials_page};
use crate::ui::view::{Canvas, GameView, WellOverlay, board_screen};
use crate::worker::Task;

const ANIMATION_STEP: Micros = Micros::millis(40);
/// The animation's last picture stays on the screen for this many extra steps.
const RESTING_STEPS: u64 = 8;
/// For this long after a game ends, the dialog for initials waits for a remote host to rank the
/// score.
const HOST_TIMEOUT: Micros = Micros::seconds(3);

enum Stage {
    Animation,
    Initials {
        initials: Initials,
        place: usize,
        stray_keys: StrayKeyFilter,
    },
    Result(ChoiceList<ResultChoice>),
    /// The player has asked to take back the last piece, which must wait until the game has been
    /// recorded.
    Undoing,
}

pub(crate) struct GameOverScene {
    game: OpenGame,
    /// The job that enters the game in the tables and the history. The animation lasts until it is
    /// done.
    recording: Option<Task<RecordingOutcome>>,
    finished: RecordingOutcome,
    /// The table to show for a game that has one but earned no score, such as an unfinished sprint.
    top_scores: TopScores,
    standings: StandingsReader,
    standings_from_level: StandingsReader,
    stage: Stage,
    ended_at: Micros,
    /// The last time at which the player pressed a key that had a use in the game.
    last_game_key_at: Micros,
    animation_ended_at: Option<Micros>,
}

impl GameOverScene {
    pub(crate) fn new(mut game: OpenGame, cx: &Context) -> Self {
        Self {
            recording: Some(game.writer.finish(&game.session)),
            game,
            finished: RecordingOutcome::default(),
            top_scores: TopScores::default(),
            standings: StandingsReader::default(),
            standings_from_level: StandingsReader::default(),
            stage: Stage::Animation,
            ended_at: cx.now,
            last_game_key_at: cx.now,
            animation_ended_at: None,
        }
    }

    /// Returns the step that the animation has reached, or None once it is over.
    fn animation_step(&self, now: Micros) -> Option<u64> {
        let step = (now - self.ended_at).0 / ANIMATION_STEP.0;
        let is_running = matches!(self.stage, Stage::Animation);
        (is_running && step < GAME_OVER_STEPS as u64 + RESTING_STEPS).then_some(step)
    }

    fn allows_undo(&self) -> bool {
        self.game.session.allows_undo() && self.game.session.result().pieces() > 0
    }

    fn result_stage(&self) -> Stage {
        let choices =
            if self.allows_undo() { ResultChoice::ALL } else { ResultChoice::WITHOUT_UNDO };
        Stage::Result(ChoiceList::of(choices))
    }

    /// Returns the dialog for initials, if the score has earned a place in its table.
    fn initials_stage(&self, now: Micros) -> Option<Stage> {
        let ScoreReport { score, tables, status } = self.finished.report.as_ref()?;
        Some(Stage::Initials {
            place: match status {
                ScoreStatus::Refused(_) => None,
                ScoreStatus::Done => tables.place_of(&score.result),
                _ => tables.place_for(score),
            }?,
            initials: Initials::suggesting(&score.initials),
            stray_keys: StrayKeyFilter::in_dialog(now, self.last_game_key_at),
        })
    }

    fn type_key(&mut self, key: Key, cx: &Context) {
        if matches!(key, Key::Enter | Key::Escape) {
            self.save_initials(cx);
        } else if let Stage::Initials { initials, .. } = &mut self.stage {
            initials.edit(key);
        }
    }

    fn save_initials(&mut self, Context { records, .. }: &Context) {
        let Stage::Initials { initials, .. } = &self.stage else { return };
        let Some(ScoreReport { score, tables, status }) = &mut self.finished.report else { return };
        if score.initials != initials.text() || *status != ScoreStatus::Done {
            score.initials = initials.text().into();
            tables.enter(score.clone());
            let (score, log) = (score.clone(), self.game.session.log().clone());
            self.finished.next_report =
                Some(records.leaderboard.rename(score, log, &records.worker));
        }
        self.stage = self.result_stage();
    }

    fn take_finished_tasks(&mut self) {
        if let Some(finished) = Task::take_if_done(&mut self.recording) {
            self.finished = finished;
        }
        if let Some(report) = Task::take_if_done(&mut self.finished.next_report) {
            self.finished.report = Some(report);
        }
    }

    /// A win is celebrated during the animation, and a personal best on the page that follows it.
    fn celebration(&self, now: Micros) -> Option<Celebration> {
        let is_won = self.game.session.engine().outcome() == Some(Outcome::Won);
        let since = match self.stage {
            Stage::Animation => is_won.then_some(self.ended_at),
            _ => self.animation_ended_at.filter(|_| self.finished.is_personal_best),
        };
        Celebration::since(Achievement::WinOrBest, since?, now)
    }

    fn warning(&self) -> Option<String> {
        self.finished.report.as_ref()?.status.warning()
    }

    /// Returns a note about where the score has gone, for a score that needs no warning.
    fn remark(&self, cx: &Context) -> Option<&'static str> {
        let ScoreReport { score, tables, status } = self.finished.report.as_ref()?;
        let is_repeat = tables.place_for(score).is_none()
            && tables.rows(score.result.table).iter().any(|row| row.is_same_game(score));
        if *status == ScoreStatus::Queued {
            Some("This score waits here until the host can be reached.")
        } else if is_repeat {
            Some("This game is in the table already.")
        } else if tables.find(score.result.id)?.replay.is_none() {
            Some("No replay is kept: the game is too long, or your share of replays is full.")
        } else {
            cx.records
                .leaderboard
                .is_shared()
                .then_some("Others can watch this game from the table.")
        }
    }

    /// Asks where the player stands. The daily's table is its standings, so only that needs rows.
    fn read_standings(&mut self, cx: &Context) {
        let setup = &self.game.session.header().setup;
        let table = TableId::of(setup);
        let count = table.day.map_or(0, |_| ResultScreen::places_on(cx.screen) as u32);
        let window = Window::UpToOwn { count };
        self.standings.advance(ListId::of(table), window, &cx.records);
        if table.preset.has_standings_by_level() {
            let list = ListId::Table { table, start: Some(setup.level) };
            self.standings_from_level.advance(list, window, &cx.records);
        }
    }

    /// Returns the table's standings and, under `nes`, those of the games that started at this
    /// game's level. If every game started at that level, the two are the same and only the first
    /// is given.
    fn standings_pages(&self) -> Vec<&StandingsPage> {
        let overall = self.standings.page();
        let from_level = self.standings_from_level.page().filter(|it| it.start_levels.len() > 1);
        overall.into_iter().chain(from_level).collect()
    }

    fn draw_result(&self, menu: ChoiceList<ResultChoice>, canvas: &mut Canvas, cx: &Context) {
        let (session, skin) = (&self.game.session, cx.skin());
        let warning = self.warning().or_else(|| self.remark(cx).map(String::from));
        let tables = self.finished.report.as_ref().map(|report| &report.tables);
        let screen = ResultScreen {
            result: &session.result(),
            totals: session.engine().scoreboard(),
            min_scale: skin.min_scale(),
            statistics: session.statistics(),
            tables: tables.filter(|&it| *it != ScoreTables::UNKNOWN).or(self.top_scores.tables()),
            standings: self.standings_pages(),
            is_personal_best: self.finished.is_personal_best,
            warning: warning.as_deref(),
            menu,
        };
        self.celebration(cx.now).inspect(|it| it.draw_confetti(canvas, skin));
        screen.page(canvas.size()).draw_over(canvas, skin);
    }
}

impl Scene for GameOverScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        // Only a key that did something in this game can be one that the player still presses from
        // habit.
        let had_a_use = |command: &Command| match command {
            Command::Undo => self.allows_undo(),
            _ => command.is_available_in(self.game.session.engine().rules()),
        };
        let is_game_key = cx.keymap().command(stroke.key).filter(had_a_use).is_some();
        let command = cx.keymap().pressed_in_menu(stroke).filter(had_a_use);
        if is_game_key {
            self.last_game_key_at = cx.now;
        }
        let choice = match (&mut self.stage, command) {
            (Stage::Initials { stray_keys, .. }, _) => {
                let keys = stray_keys.admit(stroke.key, is_game_key, cx.now).into_iter();
                keys.filter(|_| stroke.action == KeyAction::Press)
                    .for_each(|it| self.type_key(it, cx));
                None
            }
            (_, Some(Command::Reset)) => Some(ResultChoice::Again),
            (_, Some(Command::Undo)) => Some(ResultChoice::Undo),
            (Stage::Result(menu), _) => menu.key(stroke, ResultChoice::Menu),
            (Stage::Animation | Stage::Undoing, _) => None,
        };
        let session = &self.game.session;
        match choice {
            Some(ResultChoice::Undo) => {
                self.stage = Stage::Undoing;
                Next::Stay
            }
            Some(ResultChoice::Again) => Next::Go(Route::Again(Box::new(session.clone()))),
            Some(ResultChoice::Watch) => Replay::new(session.log().clone())
                .map_or(Next::Stay, |replay| Next::Push(Route::Replay(Box::new(replay.into())))),
            Some(ResultChoice::Menu) => Next::Go(Route::Menu),
            Some(ResultChoice::Quit) => Next::Quit,
            None => Next::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (engine, result, skin) =
            (self.game.session.engine(), self.game.session.result(), cx.skin());
        let page = match &self.stage {
            Stage::Animation | Stage::Undoing => None,
            Stage::Initials { initials, place, .. } => {
                Some(initials_page(initials, &result, *place))
            }
            &Stage::Result(menu) => return self.draw_result(menu, canvas, cx),
        };
        let step = self
            .animation_step(cx.now)
            .map_or(GAME_OVER_STEPS, |it| GAME_OVER_STEPS.min(it as i32));
        let is_won = engine.outcome() == Some(Outcome::Won);
        let view = GameView {
            cover: if is_won { WellOverlay::Stars(step) } else { WellOverlay::Garbage(step) },
            celebration: self.celebration(cx.now),
            statistics: Some(self.game.session.statistics()),
            message: page.is_none().then(|| headline(&result)),
            help: &help::lines(cx.keymap(), engine.rules(), skin.is_utf8()),
            ..GameView::of(engine)
        };
        board_screen::draw_solo(canvas, view, result.kind(), skin);
        let layout = || board_screen::solo_layout(cx.screen, engine, skin);
        page.inspect(|page| page.draw_in_well(canvas, &layout(), skin));
    }

    fn board<'a>(&'a self, _: &'a Context) -> Option<Board<'a>> {
        Some(Board { is_backdrop: true, ..Board::of(&self.game.session) })
    }

    fn status(&self) -> Status {
        match self.stage {
            Stage::Initials { .. } => Status { keys: KeyHandling::Text, ..Status::default() },
            _ => Status::deferring_keys_if(matches!(self.stage, Stage::Undoing)),
        }
    }

    fn interrupt(&mut self, _: PauseReason, _: &Context) {}

    fn save(&mut self, cx: &mut Context) {
        self.save_initials(cx);
        cx.records.worker.finish();
        self.take_finished_tasks();
        cx.notices.exit_messages.extend(self.warning());
    }

    fn advance(&mut self, cx: &mut Context) -> Next {
        self.take_finished_tasks();
        if self.recording.is_some() {
            return Next::Stay;
        }
        let (now, result) = (cx.now, self.game.session.result());
        if result.kind().is_ranked() {
            self.read_standings(cx);
            if self.finished.report.is_none() && result.table.day.is_none() {
                self.top_scores.advance(result.table, &cx.records);
            }
        }
        let awaits_host = self.finished.next_report.is_some()
            && cx.network.problem().is_none()
            && now < self.ended_at + HOST_TIMEOUT;
        match self.stage {
            Stage::Undoing => return Next::Go(Route::UndoEnd(Box::new(self.game.clone()))),
            Stage::Animation if self.animation_step(now).is_none() && !awaits_host => {
                self.stage = self.initials_stage(now).unwrap_or(self.result_stage());
                self.animation_ended_at = Some(now);
            }
            _ => {}
        }
        Next::Stay
    }

    fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let Stage::Animation = self.stage else { return Some(self.celebration(now)?.next_step_at) };
        let next_step =
            self.animation_step(now).map(|it| self.ended_at + ANIMATION_STEP * (it + 1));
        next_step.or(Some(self.ended_at + HOST_TIMEOUT).filter(|&at| at > now))
    }

    fn close(&mut self, _: &mut Context) {
        self.game.writer.flush(&self.game.session);
    }

    fn result(&self) -> Option<GameResult> {
        Some(self.game.session.result())
    }

    fn watchable(&self, policy: WatchPolicy) -> Option<WatchableGame<'_>> {
        Some(WatchableGame::solo(&self.game.session, policy, None))
    }
}
