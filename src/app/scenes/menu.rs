//! The title screen and its menu.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{Board, PlayerList, Scene, Status};
use crate::engine::{Game, GameEngine, Mode, Named, Preset, SeedOrigin, Setup};
use crate::net::room_visit::{Destination, HeldSeat};
use crate::play::clock::PauseReason;
use crate::play::result::GameResult;
use crate::play::result::{GameCategory, TableId};
use crate::preferences::load::KeymapOwner;
use crate::records::news_reader::NewsReader;
use crate::records::open_game::OpenGame;
use crate::records::saved_games::SavedGames;
use crate::records::top_scores::TopScores;
use crate::settings::{DEFAULT, Setting, switch_name};
use crate::store::lease::UseByOtherLogins;
use crate::ui::input::{Command, Key, KeyAction, Keymap, Keystroke, Navigation, stepped_choice};
use crate::ui::input::{GiveUpAnswer, GiveUpQuestion};
use crate::ui::view::layout::min_screen_at;
use crate::ui::view::screens::menu::{MenuItem, StartMenu};
use crate::ui::view::screens::news::NewsLines;
use crate::ui::view::screens::pause::give_up_page;
use crate::ui::view::screens::title::TitleScreen;
use crate::ui::view::{Canvas, Theme};

/// The question that is asked before a new game replaces a saved one.
struct GiveUpDialog {
    question: GiveUpQuestion,
    new_game: Setup,
}

pub(crate) struct MenuScene {
    saved: SavedGames,
    /// This is New game or, with `--daily`, the daily sprint. Only saved games that suit it are
    /// offered.
    first_item: MenuItem,
    /// The game that the selected item would start. The screen takes its colours from this game.
    shown: Setup,
    backdrop: GameEngine,
    top_scores: TopScores,
    news: NewsReader,
    selected: MenuItem,
    give_up: Option<GiveUpDialog>,
    /// The seat that the player dropped out of, while its match waits for them.
    held_seat: Option<HeldSeat>,
}

impl MenuScene {
    /// The cursor starts on Continue if there is a saved game, and otherwise on `first_item`.
    /// `left` is the game that the player has just left, if there is one.
    pub(crate) fn new(first_item: MenuItem, left: Option<Box<OpenGame>>, cx: &Context) -> Self {
        let (saved, shown) = (SavedGames::new(left, &cx.records), cx.planned_setup());
        Self {
            selected: if saved.has_any_to_offer() { MenuItem::Continue } else { first_item },
            saved,
            first_item,
            backdrop: GameEngine::new(&shown),
            shown,
            top_scores: TopScores::default(),
            news: NewsReader::default(),
            give_up: None,
            held_seat: None,
        }
    }

    /// Handles the letter keys that the foot of the screen offers. Each of them saves its change.
    fn press_shortcut(&self, key: Key, cx: &mut Context) {
        let Key::Char(letter) = key else { return };
        match letter.to_ascii_lowercase() {
            'c' if self.offers_color(cx) => {
                cx.choose(Setting::Theme, DEFAULT);
                cx.choose(Setting::Color, switch_name(true));
            }
            'g' if self.offers_guideline_keys(cx) => cx.use_built_in_keys("guideline"),
            'm' => {
                for setting in cx.preferences.toggle_mute() {
                    cx.choose(setting, &cx.preferences.settings.get(setting));
                }
            }
            _ => {}
        }
    }

    fn offers_color(&self, cx: &Context) -> bool {
        cx.preferences.theme_name(self.shown.preset).eq_ignore_ascii_case(Theme::MONO)
    }

    /// In the default keymap Space rotates the piece, but players of modern rules expect it to drop
    /// the piece.
    fn offers_guideline_keys(&self, cx: &Context) -> bool {
        let has_flag = cx.preferences.setups.options.keymap.is_some();
        self.backdrop.rules().has_hold && !has_flag && *cx.keymap() == Keymap::default()
    }

    fn select(&mut self, cx: &Context) -> Next {
        match self.selected {
            MenuItem::Continue => {
                self.saved.take_current().map_or(Next::Stay, |game| Next::Go(Route::Continue(game)))
            }
            MenuItem::NewGame => self.start(cx.new_setup()),
            MenuItem::Rules | MenuItem::Mode | MenuItem::Level | MenuItem::Theme => {
                if self.replaced_by(&cx.planned_setup()).is_none() {
                    return self.start(cx.new_setup());
                }
                // Starting would end a saved game, so the cursor moves to New game, which warns of
                // that.
                self.selected = MenuItem::NewGame;
                Next::Stay
            }
            MenuItem::Daily => self.start(cx.daily_setup()),
            MenuItem::Rejoin => self.held_seat.map_or(Next::Stay, |seat| {
                Next::Go(Route::Room(Box::new(Destination::Rejoin(seat))))
            }),
            MenuItem::Versus => Next::Push(Route::Lobby),
            MenuItem::TwoPlayers => Next::Go(Route::TwoPlayers),
            MenuItem::Watch => Next::Push(Route::WatchList(None)),
            MenuItem::Practice => Next::Push(Route::Practice),
            MenuItem::HighScores => Next::Push(Route::Scores),
            MenuItem::History => Next::Push(Route::History),
            MenuItem::Settings => Next::Push(Route::Settings),
            MenuItem::Keys => Next::Push(Route::Keys(KeymapOwner::Solo)),
            MenuItem::Quit => Next::Quit,
        }
    }

    /// Steps the selected setting to its next or previous value.
    fn change(&self, by: i32, cx: &mut Context) {
        let Setup { preset, mode, level, .. } = cx.planned_setup();
        match self.selected {
            MenuItem::Rules => {
                cx.choose(Setting::Rules, stepped_choice(Preset::ALL, &preset, by).name())
            }
            MenuItem::Mode => {
                cx.choose(Setting::Mode, stepped_choice(Mode::SOLO, &mode, by).name())
            }
            MenuItem::Level => {
                let levels: Vec<u32> = preset.rules().levels.start_levels().collect();
                cx.choose(Setting::Level, &stepped_choice(&levels, &level, by).to_string());
            }
            MenuItem::Theme => {
                let mut themes: Vec<String> = Theme::built_in_names().map(String::from).collect();
                themes.extend(cx.preferences.own_themes.clone());
                let name = cx.preferences.theme_name(preset);
                let current = themes.iter().find(|known| known.eq_ignore_ascii_case(name));
                cx.choose(
                    Setting::Theme,
                    &stepped_choice(&themes, current.unwrap_or(&themes[0]), by),
                );
            }
            _ => {}
        }
    }

    /// Returns the index of the saved game that a new game would replace, which is the latest of
    /// its kind.
    fn replaced_by(&self, setup: &Setup) -> Option<usize> {
        self.saved.last_of_kind(GameCategory::of(setup))
    }

    fn start(&mut self, new_game: Setup) -> Next {
        if let Some(index) = self.replaced_by(&new_game) {
            let count = self.saved.count();
            self.saved.select(index);
            // A game that cannot be opened leaves the list. Another is then selected, which must be
            // kept.
            if self.saved.count() == count {
                return self.start_in_place_of_current(new_game);
            }
        }
        Next::Go(Route::NewGame(new_game))
    }

    /// Starts a game, and gives up the saved game that Continue offers unless another login has it
    /// open.
    fn start_in_place_of_current(&mut self, new_game: Setup) -> Next {
        if self.saved.other_logins() != Some(UseByOtherLogins::Closed) {
            Next::Go(Route::NewGame(new_game))
        } else if self.saved.result().is_some_and(|result| result.is_worth_keeping()) {
            self.give_up = Some(GiveUpDialog { question: GiveUpQuestion::default(), new_game });
            Next::Stay
        } else {
            self.replace_current(new_game)
        }
    }

    fn receive_news(&mut self, cx: &mut Context) {
        self.news.receive();
        // The player may have chosen this on another machine, and Settings must show what holds.
        if self.news.news().is_some_and(|news| news.daily.is_unlisted) {
            cx.preferences.settings.unlisted.get_or_insert(true);
        }
    }

    fn replace_current(&mut self, new_game: Setup) -> Next {
        self.saved.take_current().iter_mut().for_each(|game| game.give_up_paused());
        Next::Go(Route::NewGame(new_game))
    }
}

impl Scene for MenuScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        if let Some(dialog) = &mut self.give_up {
            let answer = dialog.question.key(stroke, cx.keymap());
            return match (answer, self.give_up.take_if(|_| answer.is_some())) {
                (Some(GiveUpAnswer::Yes), Some(dialog)) => self.replace_current(dialog.new_game),
                _ => Next::Stay,
            };
        }
        let is_offered = |item: &MenuItem| match item {
            MenuItem::Rejoin => self.held_seat.is_some(),
            MenuItem::Continue => self.saved.has_any_to_offer(),
            _ => true,
        };
        let items: &Vec<MenuItem> = &MenuItem::ALL.iter().copied().filter(is_offered).collect();
        let is_space = stroke.key == Key::Char(' ') && stroke.action == KeyAction::Press;
        let is_reset = cx.keymap().pressed(stroke) == Some(Command::Reset);
        let is_on_continue = self.selected == MenuItem::Continue;
        match Navigation::of(stroke).or((is_space && !is_reset).then_some(Navigation::Select)) {
            Some(Navigation::Rows(by)) => self.selected = stepped_choice(items, &self.selected, by),
            Some(Navigation::Sideways(by)) if is_on_continue => self.saved.step(by),
            Some(Navigation::Sideways(by)) if MenuItem::LINKS.contains(&self.selected) => {
                self.selected = stepped_choice(&MenuItem::LINKS, &self.selected, by)
            }
            Some(Navigation::Sideways(by)) => self.change(by, cx),
            Some(Navigation::Select) => {
                let next = self.select(cx);
                if matches!(next, Next::Push(_)) {
                    self.news.read_again();
                }
                return next;
            }
            _ if is_reset => {
                let is_daily = matches!(self.shown.origin, SeedOrigin::Daily(_));
                let setup = if is_daily { cx.daily_setup() } else { cx.new_setup() };
                let start =
                    if is_on_continue { Self::start_in_place_of_current } else { Self::start };
                return start(self, setup);
            }
            _ if stroke.action == KeyAction::Press => self.press_shortcut(stroke.key, cx),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (planned, skin, client) = (cx.planned_setup(), cx.skin(), &cx.network.client);
        let (saved, table) = (&self.saved, TableId::of(&self.shown));
        let saved_min_screen =
            saved.result().map(|it| min_screen_at(skin.min_scale(), it.table.size));
        let waiting: Vec<&str> = client.directory.waiting_users().collect();
        let menu = StartMenu {
            selected: self.selected,
            saved_min_screen: saved_min_screen.filter(|&it| !canvas.size().encloses(it)),
            offers_color: self.offers_color(cx) && skin.supports_color(),
            offers_guideline_keys: self.offers_guideline_keys(cx),
            is_audible: cx.preferences.is_audible(),
            can_rejoin: self.held_seat.is_some(),
            waiting: waiting.len(),
            playing: client.directory.games_in_progress(),
            setup: &planned,
            theme: cx.preferences.theme_name(planned.preset),
            saved: saved.result(),
            saved_index: saved.index(),
            saved_count: saved.count(),
            is_loading_saved: saved.is_loading(),
            is_saved_open_elsewhere: saved
                .other_logins()
                .is_some_and(|it| it != UseByOtherLogins::Closed),
            replaced: self.replaced_by(&self.shown).map(|_| table),
            reset_key: &cx.keymap().captions(Command::Reset, skin.is_utf8())[0],
        };
        let news =
            NewsLines { news: self.news.news().filter(|_| !cx.preferences.is_unlisted()), waiting };
        TitleScreen { menu, best: self.top_scores.rows(table), news }.draw(canvas, skin);
        if let (Some(dialog), Some(result)) = (&self.give_up, saved.result()) {
            give_up_page(&result, dialog.question).draw_full_screen(canvas, skin);
        }
    }

    fn board<'a>(&'a self, _: &'a Context) -> Option<Board<'a>> {
        Some(Board { is_backdrop: true, ..Board::new(&self.shown, &self.backdrop) })
    }

    fn status(&self) -> Status {
        let status = Status::deferring_keys_if(self.saved.is_loading());
        Status { lists: PlayerList::Waiting, is_home: true, ..status }
    }

    /// The games that the menu offers are paused already.
    fn interrupt(&mut self, _: PauseReason, _: &Context) {}

    /// The summary that is printed on quitting describes the saved game, so that game must have
    /// loaded.
    fn save(&mut self, cx: &mut Context) {
        if self.saved.is_loading() {
            cx.records.worker.finish();
            self.advance(cx);
        }
    }

    fn advance(&mut self, cx: &mut Context) -> Next {
        let (planned, daily) = (cx.planned_setup(), cx.daily_setup());
        let has_arrived = self.saved.receive(|saved| match self.first_item {
            MenuItem::Daily => *saved == daily,
            _ => cx.preferences.setups.allows(saved, &planned),
        });
        let is_all_taken =
            has_arrived && self.saved.other_logins() == Some(UseByOtherLogins::Paused);
        if self.selected == MenuItem::Continue && (is_all_taken || !self.saved.has_any_to_offer()) {
            self.selected = self.first_item;
        }
        let was_held =
            std::mem::replace(&mut self.held_seat, cx.held_seats.rejoinable(&cx.network.client));
        if self.held_seat.is_some() && was_held.is_none() {
            self.selected = MenuItem::Rejoin;
        } else if self.held_seat.is_none() && self.selected == MenuItem::Rejoin {
            self.selected = self.first_item;
        }
        let (setup, engine) = match (self.selected, self.saved.current()) {
            (MenuItem::Continue, Some(OpenGame { session, .. })) => {
                (session.header().setup.clone(), Some(session.engine().clone()))
            }
            (MenuItem::Daily, _) => (daily, None),
            _ => (planned, None),
        };
        self.backdrop = engine.unwrap_or_else(|| GameEngine::new(&setup));
        self.top_scores.advance(TableId::of(&setup), &cx.records);
        self.shown = setup;
        self.receive_news(cx);
        Next::Stay
    }

    /// The news is read only now, so that it does not compete with the first frame for a processor.
    fn after_frame(&mut self, cx: &mut Context) {
        if TitleScreen::has_room_for_news(cx.screen) {
            self.news.mark_as_seen(&cx.records);
        }
        self.news.request(cx.today(), &cx.records);
    }

    fn close(&mut self, _: &mut Context) {
        self.saved.flush();
    }

    fn result(&self) -> Option<GameResult> {
        self.saved.result()
    }
}
