//! The end of a game: an animation, the initials dialog if it is due, and the result.

use super::SURPLUS_KEYS_FOR;
use super::menu::Menu;
use super::solo::Solo;
use super::stage::Stage;
use super::watch::Watch;
use crate::app::live_game::LiveGame;
use crate::app::recorder::{Entry, Settlement};
use crate::app::{Context, Next, Scene};
use crate::engine::{Micros, Outcome};
use crate::play::log::GameLog;
use crate::play::ranking::Tables;
use crate::play::replay::Replay;
use crate::play::result::GameResult;
use crate::play::session::{Game, Session};
use crate::ui::board_screen::GameView;
use crate::ui::canvas::Canvas;
use crate::ui::key::{Key, Motion, Navigation, Stroke, stepped};
use crate::ui::keymap::Event;
use crate::ui::panels::well::{Cover, FINALE_STEPS};
use crate::ui::screens::menu::describe;
use crate::ui::screens::result::{Initials, ResultChoice, ResultScreen, headline};

const FINALE_STEP: Micros = Micros::millis(40);
/// The last picture stays for this many more steps.
const FINALE_REST: u64 = 8;
const KEY_REPEAT_GAP: Micros = Micros::millis(80);

enum Act {
    Finale { since: Micros },
    Naming { initials: Initials, place: usize, is_deaf_until: Micros },
    Result { selected: usize },
}

pub struct Ending {
    session: Session,
    result: GameResult,
    stage: Stage,
    entry: Option<Entry>,
    /// For a game that has a table but cannot be ranked in it.
    tables: Option<Tables>,
    is_personal_best: bool,
    act: Act,
}

impl Ending {
    pub fn new(context: &mut Context, LiveGame { session, recorder, .. }: LiveGame) -> Self {
        let Settlement { entry, is_personal_best } = recorder.settle(context, &session);
        let result = session.result();
        let is_unranked = entry.is_none() && !result.is_practice && result.table.mode.has_table();
        let file = context.scores.files().next().filter(|_| is_unranked);
        Self {
            tables: file.and_then(|file| file.read(context.scores.places).ok()).map(|it| it.tables),
            stage: Stage::new(context, &session.header().setup),
            act: Act::Finale { since: context.now },
            session,
            result,
            entry,
            is_personal_best,
        }
    }

    fn finale_step(&self, now: Micros) -> u64 {
        if let Act::Finale { since } = self.act {
            (now - since).0 / FINALE_STEP.0
        } else {
            FINALE_STEPS as u64
        }
    }

    fn save_initials(&mut self, context: &mut Context) {
        if let (Act::Naming { initials, .. }, Some(entry)) = (&self.act, &mut self.entry) {
            entry.score.initials = initials.text().into();
            context.scores.rename(&entry.score, &mut entry.recorded);
            self.act = Act::Result { selected: 0 };
        }
    }

    fn choose(&mut self, context: &mut Context, choice: ResultChoice) -> Next {
        match choice {
            ResultChoice::Again => Solo::again(context, &self.session.header().setup),
            ResultChoice::Watch => {
                let log = GameLog::decode(self.session.log_bytes().to_vec());
                match log.and_then(|log| Replay::new(log, context.word_size())) {
                    Ok(replay) => return Next::visit(Watch::new(context, replay)),
                    Err(error) => {
                        context.notify(format!("This game cannot be watched: it is {error}"))
                    }
                }
                Next::Stay
            }
            ResultChoice::Menu => Next::go(Menu::new(context)),
            ResultChoice::Quit => Next::Quit,
        }
    }
}

impl Scene for Ending {
    fn key(&mut self, context: &mut Context, stroke: Stroke) -> Next {
        let event = context.keymap.event(stroke.key);
        match (&mut self.act, Navigation::of(stroke)) {
            (Act::Naming { is_deaf_until, .. }, _)
                if context.now < *is_deaf_until && event.is_some() =>
            {
                // A key that is still held down stays ignored for as long as it repeats.
                *is_deaf_until = (*is_deaf_until).max(context.now + KEY_REPEAT_GAP);
            }
            (Act::Naming { .. }, _) if stroke.motion != Motion::Press => {}
            (Act::Naming { .. }, _) if matches!(stroke.key, Key::Enter | Key::Escape) => {
                self.save_initials(context)
            }
            (Act::Naming { initials, .. }, _) => initials.edit(stroke.key),
            _ if event == Some(Event::Reset) => return self.choose(context, ResultChoice::Again),
            (Act::Result { selected }, Some(Navigation::Rows(by))) => {
                *selected = stepped(*selected, by, ResultChoice::ALL.len());
            }
            (&mut Act::Result { selected }, Some(Navigation::Select)) => {
                return self.choose(context, ResultChoice::ALL[selected]);
            }
            (Act::Result { .. }, Some(Navigation::Back)) => {
                return self.choose(context, ResultChoice::Menu);
            }
            _ => {}
        }
        Next::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Next {
        if self.finale_step(context.now) >= FINALE_STEPS as u64 + FINALE_REST {
            let placed = |entry: &Entry| {
                Some(Act::Naming {
                    initials: Initials::suggesting(&entry.score.initials),
                    place: entry.recorded.tables.place_for(&self.result)?,
                    is_deaf_until: context.now + SURPLUS_KEYS_FOR,
                })
            };
            self.act = self.entry.as_ref().and_then(placed).unwrap_or(Act::Result { selected: 0 });
        }
        Next::Stay
    }

    fn next_deadline(&self, context: &Context) -> Option<Micros> {
        let Act::Finale { since } = self.act else { return None };
        Some(since + FINALE_STEP * (self.finale_step(context.now) + 1))
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        canvas.clear();
        let (engine, step) = (self.session.engine(), self.finale_step(context.now) as i32);
        let warning = self.entry.as_ref().and_then(|entry| entry.warning(context));
        let page = match &self.act {
            Act::Finale { .. } => None,
            Act::Naming { initials, place, .. } => Some(initials.page(&self.result, *place)),
            &Act::Result { selected } => {
                let screen = ResultScreen {
                    result: &self.result,
                    totals: engine.scoreboard(),
                    tables: self
                        .entry
                        .as_ref()
                        .map(|entry| &entry.recorded.tables)
                        .or(self.tables.as_ref()),
                    is_personal_best: self.is_personal_best,
                    warning: warning.as_deref(),
                    selected,
                };
                return screen.page(context.screen).draw_alone(canvas, &context.skin);
            }
        };
        let cover =
            if engine.outcome() == Some(Outcome::Won) { Cover::Stars } else { Cover::Rubble };
        let plate = page.is_none().then(|| headline(&self.result));
        let view = GameView { cover: cover(step.min(FINALE_STEPS)), plate, ..GameView::of(engine) };
        self.stage.draw(context, canvas, view, || {
            describe(&self.session.header().setup, self.result.is_practice)
        });
        page.iter().for_each(|page| page.draw_in_well(canvas, &self.stage.layout, &context.skin));
    }

    fn leave(&mut self, context: &mut Context) {
        self.save_initials(context);
        let warning = self.entry.as_ref().and_then(|entry| entry.warning(context));
        context.parting_words.extend(warning);
    }

    fn takes_text(&self) -> bool {
        matches!(self.act, Act::Naming { .. })
    }
}
