//! The start screen: the game as it will look, with a menu in its well.

use super::history::History;
use super::keys::Keys;
use super::lobby::Waiting;
use super::scores::Scores;
use super::settings::Settings;
use super::solo::Solo;
use super::stage::Stage;
use crate::app::live_game::{LiveGame, find_saved};
use crate::app::{Context, Next, Scene};
use crate::engine::{GameEngine, Mode, Named, Origin, Preset, Setup, Size};
use crate::play::result::Table;
use crate::play::session::Game;
use crate::store::settings::Setting;
use crate::ui::board_screen::GameView;
use crate::ui::canvas::Canvas;
use crate::ui::key::{Key, Motion, Navigation, Stroke, stepped_choice};
use crate::ui::keymap::Event;
use crate::ui::layout::least_screen;
use crate::ui::panels::well::Cover;
use crate::ui::screens::menu::{Item, StartMenu};
use crate::ui::theme::Theme;

pub struct Menu {
    selected: Item,
    /// Every theme that can be stepped to: the built-in ones, and the player's own if in use.
    themes: Vec<String>,
}

impl Menu {
    pub fn new(context: &mut Context) -> Self {
        if context.saved.is_none() {
            let is_asked_for =
                |it: &Context, saved: &Setup| it.setups.are_met_by(saved, &it.planned_setup());
            context.saved = find_saved(context, is_asked_for);
        }
        Self::starting_on(context, Item::NewGame)
    }

    pub fn for_daily(context: &mut Context) -> Self {
        context.saved = find_saved(context, |context, saved| *saved == context.daily_setup());
        Self::starting_on(context, Item::Daily)
    }

    fn starting_on(context: &Context, item: Item) -> Self {
        let can_continue = context.saved.as_ref().is_some_and(|saved| !saved.is_open_elsewhere);
        let own_theme =
            context.choices.theme.clone().filter(|name| Theme::built_in(name).is_none());
        let themes = Theme::built_in_names().map(String::from).chain(own_theme).collect();
        Self { selected: if can_continue { Item::Continue } else { item }, themes }
    }

    /// The game that the screen around the menu shows.
    fn setup_shown(&self, context: &Context) -> Setup {
        let saved = context.saved.as_ref().map(|saved| &saved.game.session.header().setup);
        match (self.selected, saved) {
            (Item::Continue, Some(saved)) if context.screen.holds(least_screen(saved.size)) => {
                saved.clone()
            }
            (Item::Daily, _) => context.daily_setup(),
            _ => context.planned_setup(),
        }
    }

    fn select(&mut self, context: &mut Context) -> Next {
        match self.selected {
            Item::Continue => match context.saved.take() {
                Some(saved) => Solo::resume(context, saved.game),
                None => Next::Stay,
            },
            // From here it could be a slip, so the cursor goes to where the menu warns of it.
            Item::Rules | Item::Mode | Item::Level | Item::Theme
                if replaces_saved(context, &context.planned_setup()) =>
            {
                self.selected = Item::NewGame;
                Next::Stay
            }
            Item::NewGame | Item::Rules | Item::Mode | Item::Level | Item::Theme => {
                let setup = context.new_setup();
                start(context, setup)
            }
            Item::Daily => start(context, context.daily_setup()),
            Item::Versus => Next::go(Waiting::new(context, None)),
            Item::HighScores => Next::visit(Scores::new(context)),
            Item::History => Next::visit(History::new(context)),
            Item::Settings => Next::visit(Settings::default()),
            Item::Keys => Next::visit(Keys::default()),
            Item::Quit => Next::Quit,
        }
    }

    fn change(&self, context: &mut Context, by: i32) {
        let setup = context.planned_setup();
        match self.selected {
            Item::Rules => context
                .choose(Setting::Rules, stepped_choice(Preset::ALL, &setup.preset, by).name()),
            Item::Mode => {
                context.choose(Setting::Mode, stepped_choice(Mode::ALL, &setup.mode, by).name())
            }
            Item::Level => {
                let levels: Vec<u32> = setup.rules().levels.starts().collect();
                context
                    .choose(Setting::Level, &stepped_choice(&levels, &setup.level, by).to_string());
            }
            Item::Theme => {
                let name = context.theme_name(setup.preset);
                let current = self.themes.iter().find(|known| known.eq_ignore_ascii_case(name));
                context.choose(
                    Setting::Theme,
                    &stepped_choice(&self.themes, current.unwrap_or(&self.themes[0]), by),
                );
            }
            _ => {}
        }
    }
}

/// A new game takes the place of a saved one of its kind, and leaves any other alone.
fn replaces_saved(context: &Context, setup: &Setup) -> bool {
    let saved = context.saved.as_ref().filter(|saved| !saved.is_open_elsewhere);
    saved.map(|saved| &saved.game.session).is_some_and(|session| {
        Table::of(&session.header().setup) == Table::of(setup)
            && session.is_practice() == setup.is_practice()
    })
}

fn start(context: &mut Context, setup: Setup) -> Next {
    if replaces_saved(context, &setup) {
        give_up_saved(context);
    }
    context.saved = None;
    let game = LiveGame::new(context, setup);
    Next::go(Solo::start(context, game))
}

fn give_up_saved(context: &mut Context) {
    if let Some(saved) = context.saved.take().filter(|saved| !saved.is_open_elsewhere) {
        saved.game.give_up(context);
    }
}

impl Scene for Menu {
    fn key(&mut self, context: &mut Context, stroke: Stroke) -> Next {
        let items = &Item::ALL[usize::from(context.saved.is_none())..];
        match Navigation::of(stroke) {
            Some(Navigation::Rows(by)) => self.selected = stepped_choice(items, &self.selected, by),
            Some(Navigation::Sideways(by)) => self.change(context, by),
            Some(Navigation::Select) => return self.select(context),
            _ if stroke.motion != Motion::Press => {}
            _ if context.keymap.event(stroke.key) == Some(Event::Reset) => {
                let is_daily = matches!(self.setup_shown(context).origin, Origin::Daily(_));
                give_up_saved(context);
                let setup = if is_daily { context.daily_setup() } else { context.new_setup() };
                return start(context, setup);
            }
            _ if stroke.key == Key::Char(' ') => return self.select(context),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        canvas.clear();
        let (shown, planned) = (self.setup_shown(context), context.planned_setup());
        let saved = context.saved.as_ref().map(|saved| &saved.game.session);
        let engine = match saved
            .filter(|it| self.selected == Item::Continue && it.header().setup == shown)
        {
            Some(session) => session.engine().clone(),
            None => GameEngine::new(&shown, context.word_size()),
        };
        let menu = StartMenu {
            selected: self.selected,
            screen: context.screen,
            setup: &planned,
            theme: context.theme_name(planned.preset),
            saved: saved.map(|session| session.result()),
            is_saved_open_elsewhere: context.saved.as_ref().is_some_and(|it| it.is_open_elsewhere),
            would_give_up_saved: replaces_saved(context, &shown),
            reset_key: &context.keymap.captions(Event::Reset, context.skin.is_utf8())[0],
        };
        let (page, explanation) = (menu.page(), menu.explanation());
        let mut stage = Stage::new(context, &shown);
        stage.draw(
            context,
            canvas,
            GameView { cover: Cover::Hidden, ..GameView::of(&engine) },
            || explanation,
        );
        page.draw_in_well(canvas, &stage.layout, &context.skin);
    }

    fn least_screen(&self, context: &Context) -> Size {
        least_screen(self.setup_shown(context).size)
    }
}
