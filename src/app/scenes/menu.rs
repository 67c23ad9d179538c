//! The title screen and its menu.

use crate::app::best_here::BestHere;
use crate::app::keymap_file::{self, KeysChanged};
use crate::app::live_game::LiveGame;
use crate::app::preferences::Preferences;
use crate::app::route::{Next, Route};
use crate::app::saved_games::{Opener, SavedGames};
use crate::app::services::worker::Worker;
use crate::engine::{Game, GameEngine, Mode, Named, Preset, SeedOrigin, Setup, Size};
use crate::net::client::Client;
use crate::play::result::{GameKind, TableId};
use crate::settings::{DEFAULT, Setting, switch_name};
use crate::store::lease::OtherLogins;
use crate::ui::input::{Answer, YesNoQuestion};
use crate::ui::input::{Command, Key, KeyAction, Keymap, Keystroke, Navigation, stepped_choice};
use crate::ui::view::layout::least_screen_at;
use crate::ui::view::screens::menu::{MenuItem, StartMenu};
use crate::ui::view::screens::pause::give_up_page;
use crate::ui::view::screens::title::TitleScreen;
use crate::ui::view::{Canvas, Skin, Theme};

/// The question before a new game takes the place of the saved one.
struct GiveUp {
    question: YesNoQuestion,
    new_game: Setup,
}

pub struct Menu {
    pub saved: SavedGames,
    /// New game or the daily sprint. Only saved games of that sort are offered.
    first_item: MenuItem,
    /// The game that the cursor is on, whose theme and level colour the screen.
    pub shown: Setup,
    pub backdrop: GameEngine,
    best: BestHere,
    selected: MenuItem,
    give_up: Option<GiveUp>,
    /// Every theme that can be stepped to: the built-in ones, and the player's own if in use.
    themes: Vec<String>,
}

impl Menu {
    /// The cursor starts on Continue if it can, and otherwise on `first_item`. `left` is a game that the
    /// player has just left.
    pub fn new(
        first_item: MenuItem,
        left: Option<Box<LiveGame>>,
        preferences: &Preferences,
        opener: &Opener,
        screen: Size,
    ) -> Self {
        let (saved, shown) = (
            SavedGames::new(left, opener.archive, opener.worker),
            preferences.planned_setup(screen),
        );
        Self {
            selected: if saved.has_any_to_offer() { MenuItem::Continue } else { first_item },
            saved,
            first_item,
            best: BestHere::new(&opener.archive.rankings),
            give_up: None,
            backdrop: GameEngine::new(&shown),
            shown,
            themes: Theme::built_in_names()
                .map(String::from)
                .chain(preferences.own_themes.clone())
                .collect(),
        }
    }

    /// Keeps the backdrop in step with the saved games, the cursor, the settings and the window.
    pub fn advance(&mut self, preferences: &Preferences, opener: &mut Opener, screen: Size) {
        let (planned, daily) = (preferences.planned_setup(screen), opener.moment.daily_setup());
        let is_wanted = |saved: &Setup| match self.first_item {
            MenuItem::Daily => *saved == daily,
            _ => preferences.setups.are_met_by(saved, &planned),
        };
        let has_arrived = self.saved.receive(opener, is_wanted);
        let is_all_taken = has_arrived && self.saved.other_logins() == Some(OtherLogins::Paused);
        if self.selected == MenuItem::Continue && (is_all_taken || !self.saved.has_any_to_offer()) {
            self.selected = self.first_item;
        }
        let (setup, engine) = match (self.selected, self.saved.current()) {
            (MenuItem::Continue, Some(LiveGame { session, .. })) => {
                (session.header().setup.clone(), Some(session.engine().clone()))
            }
            (MenuItem::Daily, _) => (daily, None),
            _ => (planned, None),
        };
        self.backdrop = engine.unwrap_or_else(|| GameEngine::new(&setup));
        self.best.advance(TableId::of(&setup), opener.worker);
        self.shown = setup;
    }

    pub fn key(
        &mut self,
        stroke: Keystroke,
        preferences: &mut Preferences,
        opener: &mut Opener,
        screen: Size,
    ) -> Next {
        let (worker, moment) = (opener.worker, opener.moment);
        if let Some(GiveUp { question, .. }) = &mut self.give_up {
            let answer = question.key(stroke, &preferences.keymap);
            return match (answer, self.give_up.take_if(|_| answer.is_some())) {
                (Some(Answer::Yes), Some(GiveUp { new_game, .. })) => {
                    self.replace_current(new_game, opener)
                }
                _ => Next::Stay,
            };
        }
        let items = &MenuItem::ALL[usize::from(!self.saved.has_any_to_offer())..];
        let is_space = stroke.key == Key::Char(' ') && stroke.action == KeyAction::Press;
        let is_reset = preferences.keymap.pressed(stroke) == Some(Command::Reset);
        match Navigation::of(stroke).or((is_space && !is_reset).then_some(Navigation::Select)) {
            Some(Navigation::Rows(by)) => self.selected = stepped_choice(items, &self.selected, by),
            Some(Navigation::Sideways(by)) if self.selected == MenuItem::Continue => {
                self.saved.step(by, opener)
            }
            Some(Navigation::Sideways(by)) if MenuItem::LINKS.contains(&self.selected) => {
                self.selected = stepped_choice(&MenuItem::LINKS, &self.selected, by)
            }
            Some(Navigation::Sideways(by)) => self.change(by, preferences, worker, screen),
            Some(Navigation::Select) => return self.select(preferences.new_setup(screen), opener),
            _ if is_reset => {
                let is_daily = matches!(self.shown.origin, SeedOrigin::Daily(_));
                let setup =
                    if is_daily { moment.daily_setup() } else { preferences.new_setup(screen) };
                return if self.selected == MenuItem::Continue {
                    self.start_in_place_of_current(setup, opener)
                } else {
                    self.start(setup, opener)
                };
            }
            _ if stroke.action == KeyAction::Press => {
                self.take_offer(stroke.key, preferences, worker)
            }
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
                    preferences.choose(setting, &preferences.settings.get(setting), worker);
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

    fn select(&mut self, new_game: Setup, opener: &mut Opener) -> Next {
        match self.selected {
            MenuItem::Continue => {
                self.saved.take_current().map_or(Next::Stay, |game| Next::Go(Route::Continue(game)))
            }
            // Enter here could end the saved game by mistake, so it moves to the warning instead.
            MenuItem::Rules | MenuItem::Mode | MenuItem::Level | MenuItem::Theme
                if self.replaced_by(&new_game).is_some() =>
            {
                self.selected = MenuItem::NewGame;
                Next::Stay
            }
            MenuItem::NewGame
            | MenuItem::Rules
            | MenuItem::Mode
            | MenuItem::Level
            | MenuItem::Theme => self.start(new_game, opener),
            MenuItem::Daily => self.start(opener.moment.daily_setup(), opener),
            MenuItem::Versus => Next::Visit(Route::Lobby(None)),
            MenuItem::Watch => Next::Visit(Route::Gallery(None)),
            MenuItem::Practice => Next::Visit(Route::Practice),
            MenuItem::HighScores => Next::Visit(Route::Scores),
            MenuItem::History => Next::Visit(Route::History),
            MenuItem::Settings => Next::Visit(Route::Settings),
            MenuItem::Keys => Next::Visit(Route::Keys),
            MenuItem::Quit => Next::Quit,
        }
    }

    fn change(&self, by: i32, preferences: &mut Preferences, worker: &Worker, screen: Size) {
        let setup = preferences.planned_setup(screen);
        let (setting, value) = match self.selected {
            MenuItem::Rules => {
                (Setting::Rules, stepped_choice(Preset::ALL, &setup.preset, by).name().into())
            }
            MenuItem::Mode => {
                (Setting::Mode, stepped_choice(Mode::SOLO, &setup.mode, by).name().into())
            }
            MenuItem::Level => {
                let levels: Vec<u32> = setup.rules().levels.starts().collect();
                (Setting::Level, stepped_choice(&levels, &setup.level, by).to_string())
            }
            MenuItem::Theme => {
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

    /// A new game takes the place of the last saved one of its kind, and leaves any other alone.
    fn replaced_by(&self, setup: &Setup) -> Option<usize> {
        self.saved.last_of_kind(GameKind::of(setup))
    }

    fn start(&mut self, new_game: Setup, opener: &mut Opener) -> Next {
        let Some(index) = self.replaced_by(&new_game) else {
            return Next::Go(Route::NewGame(new_game));
        };
        let count = self.saved.count();
        self.saved.go_to(index, opener);
        // If that game could not be opened, Continue is now set to another, which must be left alone.
        if self.saved.count() < count {
            return Next::Go(Route::NewGame(new_game));
        }
        self.start_in_place_of_current(new_game, opener)
    }

    /// Gives up the game that Continue is set to, unless another login has that open.
    fn start_in_place_of_current(&mut self, new_game: Setup, opener: &Opener) -> Next {
        if self.saved.other_logins() != Some(OtherLogins::Closed) {
            Next::Go(Route::NewGame(new_game))
        } else if self.saved.result().is_some_and(|result| result.is_worth_keeping()) {
            self.give_up = Some(GiveUp { question: YesNoQuestion::default(), new_game });
            Next::Stay
        } else {
            self.replace_current(new_game, opener)
        }
    }

    fn replace_current(&mut self, new_game: Setup, opener: &Opener) -> Next {
        if let Some(mut game) = self.saved.take_current() {
            game.give_up_paused(opener.moment, opener.worker);
        }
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
                .saved
                .result()
                .map(|it| least_screen_at(skin.least_scale(), it.table.size))
                .filter(|&it| !canvas.size().encloses(it)),
            offers_colour: self.offers_colour(preferences) && skin.could_be_coloured(),
            offers_guideline_keys: self.offers_guideline_keys(preferences),
            is_audible: preferences.is_audible(),
            waiting: client.waiting_users().count(),
            playing: client.players().len(),
            setup: &planned,
            theme: preferences.theme_name(planned.preset),
            saved: self.saved.result(),
            saved_index: self.saved.index(),
            saved_count: self.saved.count(),
            is_listing_saved: self.saved.is_loading(),
            is_saved_open_elsewhere: self
                .saved
                .other_logins()
                .is_some_and(|it| it != OtherLogins::Closed),
            replaced: self.replaced_by(&self.shown).map(|_| TableId::of(&self.shown)),
            reset_key: &keymap.captions(Command::Reset, skin.is_utf8())[0],
        };
        TitleScreen { menu, best: self.best.rows(TableId::of(&self.shown)) }.draw(canvas, skin);
        if let (Some(GiveUp { question, .. }), Some(result)) = (&self.give_up, self.saved.result())
        {
            give_up_page(&result, *question).draw_alone(canvas, skin);
        }
    }
}
