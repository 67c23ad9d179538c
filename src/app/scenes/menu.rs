//! The title screen and its menu.

use crate::app::best_here::BestHere;
use crate::app::keymap_file::{self, KeysChanged};
use crate::app::moment::Moment;
use crate::app::preferences::Preferences;
use crate::app::rankings::Rankings;
use crate::app::route::{Next, Route};
use crate::app::saved_games::SavedGame;
use crate::app::services::worker::Worker;
use crate::engine::{GameEngine, Mode, Named, Origin, Preset, Setup, Size};
use crate::net::client::Client;
use crate::play::result::{GameKind, GameResult, Table};
use crate::play::session::Game;
use crate::store::lease::Elsewhere;
use crate::store::settings::{DEFAULT, Setting, switch_name};
use crate::ui::input::stepped;
use crate::ui::input::{Answer, Question};
use crate::ui::input::{Command, Key, Keymap, Motion, Navigation, Stroke, stepped_choice};
use crate::ui::view::layout::least_screen_at;
use crate::ui::view::screens::menu::{Item, StartMenu};
use crate::ui::view::screens::pause::give_up_page;
use crate::ui::view::screens::title::TitleScreen;
use crate::ui::view::{Canvas, Skin, Theme};

/// The question before a new game takes the place of the saved one.
struct GiveUp {
    question: Question,
    saved_index: usize,
    new_game: Setup,
}

pub struct Menu {
    pub saved: Vec<SavedGame>,
    /// Which of them Continue is set to.
    saved_index: usize,
    /// The game that the cursor is on, whose theme and level colour the screen.
    pub shown: Setup,
    pub backdrop: GameEngine,
    best: BestHere,
    selected: Item,
    give_up: Option<GiveUp>,
    /// Every theme that can be stepped to: the built-in ones, and the player's own if in use.
    themes: Vec<String>,
}

impl Menu {
    /// The cursor starts on Continue if it can, and otherwise on `item`.
    pub fn new(
        saved: Vec<SavedGame>,
        item: Item,
        preferences: &Preferences,
        rankings: &Rankings,
        screen: Size,
    ) -> Self {
        let can_continue = saved.first().is_some_and(|saved| saved.elsewhere != Elsewhere::Paused);
        let shown = preferences.planned_setup(screen);
        Self {
            saved,
            saved_index: 0,
            best: BestHere::new(rankings),
            give_up: None,
            backdrop: GameEngine::new(&shown, preferences.word_size()),
            shown,
            selected: if can_continue { Item::Continue } else { item },
            themes: Theme::built_in_names()
                .map(String::from)
                .chain(preferences.own_themes.clone())
                .collect(),
        }
    }

    /// Keeps the backdrop in step with the cursor, the settings and the window.
    pub fn advance(
        &mut self,
        preferences: &Preferences,
        worker: &Worker,
        screen: Size,
        moment: Moment,
    ) {
        let saved = self.saved.get(self.saved_index).map(|saved| &saved.game.session);
        let (setup, engine) = match (self.selected, saved) {
            (Item::Continue, Some(saved)) => {
                (saved.header().setup.clone(), Some(saved.engine().clone()))
            }
            (Item::Daily, _) => (moment.daily_setup(), None),
            _ => (preferences.planned_setup(screen), None),
        };
        self.backdrop = engine.unwrap_or_else(|| GameEngine::new(&setup, preferences.word_size()));
        self.best.advance(Table::of(&setup), worker);
        self.shown = setup;
    }

    pub fn key(
        &mut self,
        stroke: Stroke,
        preferences: &mut Preferences,
        worker: &Worker,
        screen: Size,
        moment: Moment,
    ) -> Next {
        if let Some(GiveUp { question, .. }) = &mut self.give_up {
            let answer = question.key(stroke, &preferences.keymap);
            return match (answer, self.give_up.take_if(|_| answer.is_some())) {
                (Some(Answer::Yes), Some(GiveUp { saved_index, new_game, .. })) => {
                    self.replace_saved(saved_index, new_game, worker, moment)
                }
                _ => Next::Stay,
            };
        }
        let items = &Item::ALL[usize::from(self.saved.is_empty())..];
        let is_space = stroke.key == Key::Char(' ') && stroke.motion == Motion::Press;
        let is_reset = preferences.keymap.pressed(stroke) == Some(Command::Reset);
        match Navigation::of(stroke).or((is_space && !is_reset).then_some(Navigation::Select)) {
            Some(Navigation::Rows(by)) => self.selected = stepped_choice(items, &self.selected, by),
            Some(Navigation::Sideways(by)) if self.selected == Item::Continue => {
                self.saved_index = stepped(self.saved_index, by, self.saved.len())
            }
            Some(Navigation::Sideways(by)) if Item::LINKS.contains(&self.selected) => {
                self.selected = stepped_choice(&Item::LINKS, &self.selected, by)
            }
            Some(Navigation::Sideways(by)) => self.change(by, preferences, worker, screen),
            Some(Navigation::Select) => {
                return self.select(preferences.new_setup(screen), worker, moment);
            }
            _ if is_reset => {
                let is_daily = matches!(self.shown.origin, Origin::Daily(_));
                let setup =
                    if is_daily { moment.daily_setup() } else { preferences.new_setup(screen) };
                let shown = Some(self.saved_index).filter(|_| self.selected == Item::Continue);
                return self.start(shown.or(self.replaced_by(&setup)), setup, worker, moment);
            }
            _ if stroke.motion == Motion::Press => self.take_offer(stroke.key, preferences, worker),
            _ => {}
        }
        Next::Stay
    }

    /// The keys that the foot of the screen names. Each saves its choice.
    fn take_offer(&self, key: Key, preferences: &mut Preferences, worker: &Worker) {
        let Key::Char(letter) = key else { return };
        match letter.to_ascii_lowercase() {
            'c' if self.offers_colour(preferences) => {
                preferences.choose(Setting::Theme, DEFAULT, worker);
                preferences.choose(Setting::Color, switch_name(true), worker);
            }
            'g' if self.offers_guideline_keys(preferences) => {
                let keys = Keymap::built_in("guideline").unwrap_or_default();
                drop(keymap_file::change(
                    &mut preferences.keymap,
                    worker,
                    KeysChanged::WholeMap,
                    move |_| Ok(keys.clone()),
                ));
            }
            'm' => {
                for setting in preferences.toggle_mute() {
                    preferences.choose(setting, &preferences.choices.get(setting), worker);
                }
            }
            _ => {}
        }
    }

    fn offers_colour(&self, preferences: &Preferences) -> bool {
        preferences.theme_name(self.shown.preset).eq_ignore_ascii_case(Theme::MONO)
    }

    /// Space turns the piece in the built-in keymap, where players of modern games expect a drop.
    fn offers_guideline_keys(&self, preferences: &Preferences) -> bool {
        let is_built_in =
            preferences.setups.options.keymap.is_none() && preferences.keymap == Keymap::default();
        self.backdrop.rules().has_hold && is_built_in
    }

    fn select(&mut self, new_game: Setup, worker: &Worker, moment: Moment) -> Next {
        match self.selected {
            Item::Continue => {
                Next::Go(Route::Continue(Box::new(self.saved.remove(self.saved_index).game)))
            }
            // Enter here could end the saved game by mistake, so it moves to the warning instead.
            Item::Rules | Item::Mode | Item::Level | Item::Theme
                if self.replaced_by(&new_game).is_some() =>
            {
                self.selected = Item::NewGame;
                Next::Stay
            }
            Item::NewGame | Item::Rules | Item::Mode | Item::Level | Item::Theme => {
                self.start(self.replaced_by(&new_game), new_game, worker, moment)
            }
            Item::Daily => self.start(
                self.replaced_by(&moment.daily_setup()),
                moment.daily_setup(),
                worker,
                moment,
            ),
            Item::Versus => Next::Visit(Route::Lobby(None)),
            Item::Watch => Next::Visit(Route::Gallery(None)),
            Item::Practice => Next::Visit(Route::Practice),
            Item::HighScores => Next::Visit(Route::Scores),
            Item::History => Next::Visit(Route::History),
            Item::Settings => Next::Visit(Route::Settings),
            Item::Keys => Next::Visit(Route::Keys),
            Item::Quit => Next::Quit,
        }
    }

    fn change(&self, by: i32, preferences: &mut Preferences, worker: &Worker, screen: Size) {
        let setup = preferences.planned_setup(screen);
        let (setting, value) = match self.selected {
            Item::Rules => {
                (Setting::Rules, stepped_choice(Preset::ALL, &setup.preset, by).name().into())
            }
            Item::Mode => (Setting::Mode, stepped_choice(Mode::ALL, &setup.mode, by).name().into()),
            Item::Level => {
                let levels: Vec<u32> = setup.rules().levels.starts().collect();
                (Setting::Level, stepped_choice(&levels, &setup.level, by).to_string())
            }
            Item::Theme => {
                let name = preferences.theme_name(setup.preset);
                let current = self.themes.iter().find(|known| known.eq_ignore_ascii_case(name));
                (
                    Setting::Theme,
                    stepped_choice(&self.themes, current.unwrap_or(&self.themes[0]), by),
                )
            }
            _ => return,
        };
        preferences.choose(setting, &value, worker);
    }

    pub fn saved_result(&self) -> Option<GameResult> {
        Some(self.saved.get(self.saved_index)?.game.session.result())
    }

    /// A new game takes the place of the last saved one of its kind, and leaves any other alone.
    fn replaced_by(&self, setup: &Setup) -> Option<usize> {
        let is_alike =
            |saved: &SavedGame| saved.game.session.result().kind() == GameKind::of(setup);
        self.saved.iter().position(|saved| saved.elsewhere == Elsewhere::Closed && is_alike(saved))
    }

    /// Starts a game in place of a saved one, unless another login has that open.
    fn start(
        &mut self,
        replaced: Option<usize>,
        new_game: Setup,
        worker: &Worker,
        moment: Moment,
    ) -> Next {
        match replaced.filter(|&index| self.saved[index].elsewhere == Elsewhere::Closed) {
            Some(saved_index)
                if self.saved[saved_index].game.session.result().is_worth_keeping() =>
            {
                self.give_up =
                    Some(GiveUp { question: Question::default(), saved_index, new_game });
                Next::Stay
            }
            Some(saved_index) => self.replace_saved(saved_index, new_game, worker, moment),
            None => Next::Go(Route::NewGame(new_game)),
        }
    }

    fn replace_saved(
        &mut self,
        index: usize,
        new_game: Setup,
        worker: &Worker,
        moment: Moment,
    ) -> Next {
        self.saved.remove(index).game.give_up_paused(moment, worker);
        Next::Go(Route::NewGame(new_game))
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        preferences: &Preferences,
        client: &Client,
        skin: &Skin,
    ) {
        let (planned, keymap) = (preferences.planned_setup(canvas.size()), &preferences.keymap);
        let menu = StartMenu {
            selected: self.selected,
            saved_needs: self
                .saved_result()
                .map(|it| least_screen_at(skin.least_scale(), it.table.size))
                .filter(|&it| !canvas.size().holds(it)),
            offers_colour: self.offers_colour(preferences) && skin.could_be_coloured(),
            offers_guideline_keys: self.offers_guideline_keys(preferences),
            is_audible: preferences.is_audible(),
            waiting: client.waiting_users().count(),
            playing: client.players().len(),
            setup: &planned,
            theme: preferences.theme_name(planned.preset),
            saved: self.saved_result(),
            saved_index: self.saved_index,
            saved_count: self.saved.len(),
            is_saved_open_elsewhere: self
                .saved
                .get(self.saved_index)
                .is_some_and(|it| it.elsewhere != Elsewhere::Closed),
            replaced: self
                .replaced_by(&self.shown)
                .map(|index| self.saved[index].game.session.result().table),
            reset_key: &keymap.captions(Command::Reset, skin.is_utf8())[0],
        };
        TitleScreen { menu, best: self.best.rows(Table::of(&self.shown)) }.draw(canvas, skin);
        if let Some(GiveUp { saved_index, question, .. }) = self.give_up {
            give_up_page(&self.saved[saved_index].game.session.result(), question)
                .draw_alone(canvas, skin);
        }
    }
}
