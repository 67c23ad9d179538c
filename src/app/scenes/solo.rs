//! One player's game: counting down, running or paused.

use super::ending::Ending;
use super::menu::Menu;
use super::stage::Stage;
use crate::app::live_game::{LiveGame, Saved, Taken};
use crate::app::{Context, Next, Scene};
use crate::engine::{Events, Micros, Mode, Origin, Setup, Size, Sprite};
use crate::play::bot::{Bot, Style};
use crate::play::ranking::personal_bests;
use crate::play::replay::Replay;
use crate::play::result::Table;
use crate::play::session::Game;
use crate::store::games::{LogFile, read_log};
use crate::store::history;
use crate::ui::board_screen::{BoardScreen, GameView};
use crate::ui::canvas::Canvas;
use crate::ui::controls::Controls;
use crate::ui::key::{Navigation, Stroke, stepped};
use crate::ui::keymap::Event;
use crate::ui::panels::score::Split;
use crate::ui::panels::well::Cover;
use crate::ui::screens::menu::{Countdown, Pause, PauseChoice, describe, pause_page};

const COUNTDOWN: Micros = Micros::millis(1200);

#[derive(Clone, Copy)]
enum Clock {
    CountingDown(Countdown),
    /// The game's clock read `from` at the moment `since`.
    Running {
        since: Micros,
        from: Micros,
    },
    Paused {
        why: Pause,
        selected: usize,
    },
}

pub struct Solo {
    /// Taken when the scene hands the game on.
    game: Option<LiveGame>,
    setup: Setup,
    stage: Stage,
    controls: Controls,
    clock: Clock,
    hint: Option<Sprite>,
    /// When the personal best of this sprint cleared each line.
    best_line_times: Vec<Micros>,
}

impl Solo {
    /// A game against the clock starts after a countdown, and any other at once.
    pub fn start(context: &mut Context, game: LiveGame) -> Self {
        let mut solo = Self::after_countdown(context, game);
        if !solo.setup.mode.is_against_the_clock() {
            solo.run(context);
        }
        solo
    }

    pub fn resume(context: &mut Context, mut game: LiveGame) -> Next {
        match game.claim(context) {
            Ok(()) => Next::go(Self::after_countdown(context, game)),
            Err(Taken) => lose_to_other_login(context, game),
        }
    }

    pub fn after_countdown(context: &mut Context, game: LiveGame) -> Self {
        let setup = game.session.header().setup.clone();
        Self {
            stage: Stage::new(context, &setup),
            controls: Controls::new(context.handling(&setup.rules())),
            clock: Clock::CountingDown(Countdown::new(context.now, context.now + COUNTDOWN)),
            hint: None,
            best_line_times: best_line_times(context, &setup).unwrap_or_default(),
            game: Some(game),
            setup,
        }
    }

    /// Another game like this one. Only a seed that was given, or the day's, comes again.
    pub fn again(context: &mut Context, setup: &Setup) -> Next {
        let setup = match (setup.origin, context.setups.options.seed) {
            (Origin::Daily(_), _) => context.daily_setup(),
            (_, Some(seed)) if seed == setup.seed => setup.clone(),
            _ => Setup { seed: context.random(), ..setup.clone() },
        };
        let game = LiveGame::new(context, setup);
        Next::go(Self::start(context, game))
    }

    fn run(&mut self, context: &mut Context) {
        let from = self.game.as_ref().map_or(Micros::ZERO, |game| game.session.engine().now());
        self.clock = Clock::Running { since: context.now, from };
        context.redraw();
    }

    /// Takes note of what happened in the game, and moves on if it is over.
    fn absorb(&mut self, context: &mut Context, events: Events) -> Next {
        self.stage.note(events);
        context.sound(events);
        if events.any_of(Events::SPAWNED | Events::LOCKED) {
            self.hint = None;
        }
        match self.game.take_if(|game| game.session.engine().outcome().is_some()) {
            Some(game) => Next::go(Ending::new(context, game)),
            None => Next::Stay,
        }
    }

    fn choose(&mut self, context: &mut Context, choice: PauseChoice) -> Next {
        let Some(mut game) = self.game.take() else { return Next::Stay };
        match choice {
            PauseChoice::Resume if game.claim(context).is_err() => {
                lose_to_other_login(context, game)
            }
            PauseChoice::Resume => {
                self.game = Some(game);
                self.run(context);
                Next::Stay
            }
            PauseChoice::Restart => {
                game.give_up(context);
                Self::again(context, &self.setup)
            }
            PauseChoice::Menu => {
                context.saved = Some(Saved { game, is_open_elsewhere: false });
                Next::go(Menu::new(context))
            }
            PauseChoice::Quit => Next::Quit,
        }
    }

    fn paused_key(
        &mut self,
        context: &mut Context,
        stroke: Stroke,
        why: Pause,
        selected: usize,
    ) -> Next {
        let is_pause_key = context.keymap.pressed(stroke) == Some(Event::Pause);
        match Navigation::of(stroke) {
            Some(Navigation::Select) => return self.choose(context, PauseChoice::ALL[selected]),
            _ if is_pause_key => return self.choose(context, PauseChoice::Resume),
            Some(Navigation::Back) => return self.choose(context, PauseChoice::Menu),
            Some(Navigation::Rows(by)) => {
                self.clock =
                    Clock::Paused { why, selected: stepped(selected, by, PauseChoice::ALL.len()) };
            }
            _ => {}
        }
        Next::Stay
    }

    fn split(&self, game: &LiveGame) -> Option<Split> {
        let engine = game.session.engine();
        let last_line = (engine.scoreboard().lines() as usize).checked_sub(1)?;
        Some(Split { ours: engine.last_clear_at(), best: *self.best_line_times.get(last_line)? })
    }
}

fn lose_to_other_login(context: &mut Context, game: LiveGame) -> Next {
    drop(game);
    let menu = Menu::new(context);
    context.notify("That game has been taken over by another login.".into());
    Next::go(menu)
}

fn best_line_times(context: &Context, setup: &Setup) -> Option<Vec<Micros>> {
    let games = context.games.as_ref().filter(|_| setup.mode == Mode::Sprint)?;
    let list = history::list(games);
    let log = read_log(&games.path(&personal_bests(&list).get(&Table::of(setup))?.file)).ok()?;
    Some(Replay::new(log, context.word_size()).ok()?.line_times())
}

impl Scene for Solo {
    fn key(&mut self, context: &mut Context, stroke: Stroke) -> Next {
        let Some(game) = &mut self.game else { return Next::Stay };
        let event = context.keymap.pressed(stroke);
        match (event, self.clock) {
            (Some(Event::Reset), _) => return self.choose(context, PauseChoice::Restart),
            (Some(Event::Mute), _) => context.toggle_sound(),
            (_, Clock::Paused { why, selected }) => {
                return self.paused_key(context, stroke, why, selected);
            }
            (Some(Event::Pause), _) => self.interrupt(context, Pause::Asked),
            (Some(Event::Play(input)), Clock::CountingDown(_)) => {
                self.controls.hold(&game.session, stroke, input)
            }
            (Some(Event::Play(input)), Clock::Running { .. }) => {
                let events = self.controls.stroke(&mut game.session, stroke, input, context.now);
                return self.absorb(context, events);
            }
            (Some(Event::Hint), Clock::Running { .. }) => {
                self.hint = Bot::new(&Style::SURVIVOR).hint(game.session.engine());
                if self.hint.is_some() {
                    if !game.session.is_practice() && self.stage.layout.status.is_none() {
                        context.notify("This is now a practice game".into());
                    }
                    game.session.note_hint();
                    context.redraw();
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn release(&mut self, stroke: Stroke) {
        self.game.iter().for_each(|game| self.controls.release(&game.session, stroke));
    }

    fn advance(&mut self, context: &mut Context) -> Next {
        match (self.clock, &mut self.game) {
            (Clock::CountingDown(countdown), _) if countdown.is_over(context.now) => {
                self.run(context)
            }
            (Clock::Running { since, from }, Some(game)) => {
                let events = self.controls.advance(&mut game.session, from + (context.now - since));
                return self.absorb(context, events);
            }
            _ => {}
        }
        Next::Stay
    }

    fn next_deadline(&self, context: &Context) -> Option<Micros> {
        let session = &self.game.as_ref()?.session;
        match self.clock {
            Clock::CountingDown(countdown) => Some(countdown.next_change(context.now)),
            Clock::Running { since, from } => {
                let picture = BoardScreen::next_change(session.engine());
                let change = Micros::earliest([
                    session.next_change(),
                    self.controls.next_repeat(),
                    picture,
                ])?;
                Some(since + (change - from))
            }
            Clock::Paused { .. } => None,
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let Some(game) = &self.game else { return };
        let mut view = GameView {
            hint: self.hint,
            split: self.split(game),
            ..GameView::of(game.session.engine())
        };
        match self.clock {
            Clock::CountingDown(countdown) => view.plate = Some(countdown.digit(context.now)),
            Clock::Paused { .. } => {
                view.cover = Cover::Hidden;
                canvas.clear();
            }
            Clock::Running { .. } => {}
        }
        self.stage
            .draw(context, canvas, view, || describe(&self.setup, game.session.is_practice()));
        if let Clock::Paused { why, selected } = self.clock {
            pause_page(why, &PauseChoice::ALL, selected).draw_in_well(
                canvas,
                &self.stage.layout,
                &context.skin,
            );
        }
    }

    fn after_frame(&mut self, context: &mut Context) {
        self.game.iter_mut().for_each(|game| game.save(context));
    }

    fn interrupt(&mut self, context: &mut Context, why: Pause) {
        let Some(game) = &mut self.game else { return };
        if !matches!(self.clock, Clock::Paused { .. }) {
            self.clock = Clock::Paused { why, selected: 0 };
            self.controls.release_all();
            game.park(context);
        }
        // This login may be dead without knowing it, and the player's next one should get the game.
        if why == Pause::LinkSilent {
            game.recorder.file.iter().for_each(LogFile::abandon);
        }
    }

    fn leave(&mut self, context: &mut Context) {
        self.game.iter_mut().for_each(|game| game.park(context));
    }

    fn is_running(&self) -> bool {
        !matches!(self.clock, Clock::Paused { .. })
    }

    fn least_screen(&self, _: &Context) -> Size {
        self.stage.least_screen()
    }
}
