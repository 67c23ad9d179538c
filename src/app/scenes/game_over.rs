//! The end of a game: an animation, the initials dialog if it is due, and the result.

use crate::app::archive::{Archive, Settlement};
use crate::app::live_game::LiveGame;
use crate::app::moment::Moment;
use crate::app::notices::Notices;
use crate::app::preferences::Preferences;
use crate::app::route::{Next, Route};
use crate::app::services::worker::{Task, Worker};
use crate::engine::{Game, Micros, Named, Outcome};
use crate::play::ranking::ScoreTables;
use crate::play::replay::Replay;
use crate::store::high_scores::{Recorded, SavedIn};
use crate::ui::input::Initials;
use crate::ui::input::{ChoiceList, Command, Key, KeyAction, Keymap, Keystroke, StrayKeys};
use crate::ui::view::celebration::{Achievement, Celebration};
use crate::ui::view::panels::help;
use crate::ui::view::panels::well::FINALE_STEPS;
use crate::ui::view::screens::result::{ResultChoice, ResultScreen, headline, initials_page};
use crate::ui::view::{Canvas, GameView, Skin, WellCover, board_screen};

const FINALE_STEP: Micros = Micros::millis(40);
/// The last picture stays for this many more steps.
const FINALE_REST: u64 = 8;
/// How long after the end of a game the dialog waits for a distant host's verdict.
const VERDICT_PATIENCE: Micros = Micros::seconds(3);

enum Act {
    Finale {
        since: Micros,
    },
    Naming {
        initials: Initials,
        place: usize,
        stray_keys: StrayKeys,
    },
    Result(ChoiceList<ResultChoice>),
    /// The game goes on without its last piece as soon as it has been settled.
    Undoing,
}

pub struct GameOver {
    pub game: LiveGame,
    archive: Archive,
    /// The finale lasts until the game has been settled.
    settling: Option<Task<Settlement>>,
    /// For a game that has a table but cannot be ranked in it.
    tables: Option<ScoreTables>,
    settlement: Settlement,
    act: Act,
    /// When a key that had a use in the game last came.
    last_game_key_at: Micros,
    /// When the finale gave way to a page.
    announced_at: Option<Micros>,
}

impl GameOver {
    pub fn new(mut game: LiveGame, archive: &Archive, worker: &Worker, moment: Moment) -> Self {
        Self {
            settling: Some(game.recorder.settle(&game.session, moment, worker)),
            tables: None,
            settlement: Settlement::default(),
            game,
            archive: archive.clone(),
            act: Act::Finale { since: moment.now },
            last_game_key_at: moment.now,
            announced_at: None,
        }
    }

    /// How far the animation has got, while it lasts.
    fn finale_step(&self, now: Micros) -> Option<u64> {
        let Act::Finale { since } = self.act else { return None };
        Some((now - since).0 / FINALE_STEP.0)
            .filter(|&step| step < FINALE_STEPS as u64 + FINALE_REST)
    }

    fn allows_undo(&self) -> bool {
        self.game.session.allows_undo() && self.game.session.result().pieces() > 0
    }

    fn result_menu(&self) -> Act {
        Act::Result(ChoiceList::of(if self.allows_undo() {
            ResultChoice::ALL
        } else {
            ResultChoice::WITHOUT_UNDO
        }))
    }

    fn save_initials(&mut self, moment: Moment, worker: &Worker) {
        if let (Act::Naming { initials, .. }, Some(recorded)) =
            (&self.act, &mut self.settlement.recorded)
        {
            if recorded.score.initials != initials.text()
                || !matches!(recorded.saved_in, SavedIn::UsualFile)
            {
                recorded.score.initials = initials.text().into();
                recorded.tables.enter(recorded.score.clone());
                let log = self.game.session.log().clone();
                self.settlement.verdict =
                    Some(self.archive.rankings.rename(recorded.score.clone(), log, moment, worker));
            }
            self.act = self.result_menu();
        }
    }

    pub fn key(
        &mut self,
        stroke: Keystroke,
        preferences: &Preferences,
        worker: &Worker,
        moment: Moment,
    ) -> Next {
        // A key that did nothing in this game is not one that the player presses out of habit.
        let acted = |command: &Command| match command {
            Command::Undo => self.allows_undo(),
            _ => command.exists_under(self.game.session.engine().rules()),
        };
        let is_game_key = preferences.keymap.command(stroke.key).filter(acted).is_some();
        let command = preferences.keymap.pressed_in_menu(stroke).filter(acted);
        if is_game_key {
            self.last_game_key_at = moment.now;
        }
        let choice = match (&mut self.act, command) {
            (Act::Naming { stray_keys, .. }, _) => {
                let keys = stray_keys.admit(stroke.key, is_game_key, moment.now);
                keys.into_iter()
                    .filter(|_| stroke.action == KeyAction::Press)
                    .for_each(|key| self.type_key(key, moment, worker));
                None
            }
            (_, Some(Command::Reset)) => Some(ResultChoice::Again),
            (_, Some(Command::Undo)) => Some(ResultChoice::Undo),
            (Act::Result(menu), _) => menu.key(stroke, ResultChoice::Menu),
            (Act::Finale { .. } | Act::Undoing, _) => None,
        };
        match choice {
            Some(ResultChoice::Undo) => {
                self.act = Act::Undoing;
                Next::Stay
            }
            Some(ResultChoice::Again) => {
                Next::Go(Route::Again(Box::new(self.game.session.clone())))
            }
            Some(ResultChoice::Watch) => Replay::new(self.game.session.log().clone())
                .map_or(Next::Stay, |replay| Next::Visit(Route::Replay(Box::new(replay.into())))),
            Some(ResultChoice::Menu) => Next::Go(Route::Menu),
            Some(ResultChoice::Quit) => Next::Quit,
            None => Next::Stay,
        }
    }

    fn type_key(&mut self, key: Key, moment: Moment, worker: &Worker) {
        match &mut self.act {
            Act::Naming { .. } if matches!(key, Key::Enter | Key::Escape) => {
                self.save_initials(moment, worker)
            }
            Act::Naming { initials, .. } => initials.edit(key),
            _ => {}
        }
    }

    pub fn is_loading(&self) -> bool {
        matches!(self.act, Act::Undoing)
    }

    fn take_finished_tasks(&mut self) {
        if let Some(settlement) = self.settling.as_ref().and_then(Task::take) {
            (self.settlement, self.settling) = (settlement, None);
        }
        if let Some(recorded) = self.settlement.verdict.as_ref().and_then(Task::take) {
            (self.settlement.recorded, self.settlement.verdict) = (Some(recorded), None);
        }
        if let Some(shelf) = self.settlement.shelf.as_ref().and_then(Task::take) {
            self.tables = shelf.first_readable();
        }
    }

    pub fn advance(&mut self, has_link: bool, now: Micros) -> Next {
        self.take_finished_tasks();
        let awaits_verdict =
            |since| self.settlement.verdict.is_some() && has_link && now < since + VERDICT_PATIENCE;
        match self.act {
            _ if self.settling.is_some() => {}
            Act::Undoing => return Next::Go(Route::UndoEnd(Box::new(self.game.clone()))),
            Act::Finale { since } if self.finale_step(now).is_none() && !awaits_verdict(since) => {
                self.act = self.naming(now).unwrap_or(self.result_menu());
                self.announced_at = Some(now);
            }
            _ => {}
        }
        Next::Stay
    }

    /// The initials dialog, if the score has a place.
    fn naming(&self, now: Micros) -> Option<Act> {
        let Recorded { score, tables, saved_in } = self.settlement.recorded.as_ref()?;
        let place =
            tables.place_for(score).filter(|_| !matches!(saved_in, SavedIn::NotRanked(_)))?;
        Some(Act::Naming {
            initials: Initials::suggesting(&score.initials),
            place,
            stray_keys: StrayKeys::in_dialog(now, self.last_game_key_at),
        })
    }

    pub fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let Act::Finale { since } = self.act else {
            return Some(self.celebration(now)?.next_step_at);
        };
        let next_step = self.finale_step(now).map(|step| since + FINALE_STEP * (step + 1));
        next_step.or(Some(since + VERDICT_PATIENCE).filter(|&at| at > now))
    }

    /// A win has one during the finale, and a new best on the page that follows.
    fn celebration(&self, now: Micros) -> Option<Celebration> {
        let since = match self.act {
            Act::Finale { since } => {
                Some(since).filter(|_| self.game.session.engine().outcome() == Some(Outcome::Won))
            }
            _ => self.announced_at.filter(|_| self.settlement.is_personal_best),
        };
        Celebration::since(Achievement::Triumph, since?, now)
    }

    fn warning(&self) -> Option<String> {
        self.settlement.saved_in()?.warning()
    }

    /// What there is to say of a score that has met no trouble.
    fn remark(&self) -> Option<&'static str> {
        let Recorded { score, tables, saved_in, .. } = self.settlement.recorded.as_ref()?;
        match (saved_in, tables.find(score.result.id).map(|row| row.replay)) {
            (SavedIn::Queue, _) => Some("This score waits here until the host can be reached."),
            _ if self.is_repeat() => Some("This game is in the table already."),
            (_, Some(None)) => {
                Some("No replay is kept: the game is too long, or your share of replays is full.")
            }
            (_, Some(Some(_))) if self.archive.rankings.are_shared() => {
                Some("Others can watch this game from the table.")
            }
            _ => None,
        }
    }

    /// Whether the table has this game from another time that it was finished.
    fn is_repeat(&self) -> bool {
        self.settlement.recorded.as_ref().is_some_and(|Recorded { score, tables, .. }| {
            tables.place_for(score).is_none()
                && tables.rows(score.result.table).iter().any(|row| row.is_same_game(score))
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, keymap: &Keymap, skin: &Skin, now: Micros) {
        let (engine, result, settlement) =
            (self.game.session.engine(), self.game.session.result(), &self.settlement);
        let page = match &self.act {
            Act::Finale { .. } | Act::Undoing => None,
            Act::Naming { initials, place, .. } => Some(initials_page(initials, &result, *place)),
            &Act::Result(menu) => {
                let warning = self.warning().or_else(|| self.remark().map(String::from));
                let recorded =
                    settlement.recorded.as_ref().filter(|it| it.tables != ScoreTables::UNKNOWN);
                let screen = ResultScreen {
                    result: &result,
                    totals: engine.scoreboard(),
                    least_scale: skin.least_scale(),
                    statistics: self.game.session.statistics(),
                    tables: recorded.map(|it| &it.tables).or(self.tables.as_ref()),
                    is_personal_best: settlement.is_personal_best,
                    warning: warning.as_deref(),
                    menu,
                };
                self.celebration(now).inspect(|it| it.draw_confetti(canvas, skin));
                return screen.page(canvas.size()).draw_over(canvas, skin);
            }
        };
        let step = self.finale_step(now).map_or(FINALE_STEPS, |step| FINALE_STEPS.min(step as i32));
        let view = GameView {
            cover: if engine.outcome() == Some(Outcome::Won) {
                WellCover::Stars(step)
            } else {
                WellCover::Rubble(step)
            },
            celebration: self.celebration(now),
            statistics: Some(self.game.session.statistics()),
            message: page.is_none().then(|| headline(&result)),
            help: &help::lines(keymap, engine.rules(), skin.is_utf8()),
            ..GameView::of(engine)
        };
        let layout = board_screen::draw_solo(canvas, view, result.kind(), skin);
        if let Some(page) = page {
            page.draw_in_well(canvas, &layout, skin);
        }
    }

    /// The program is ending.
    pub fn leave(&mut self, moment: Moment, worker: &Worker, notices: &mut Notices) {
        self.save_initials(moment, worker);
        worker.finish();
        self.take_finished_tasks();
        notices.exit_messages.extend(self.warning());
    }

    pub fn takes_text(&self) -> bool {
        matches!(self.act, Act::Naming { .. })
    }
}
