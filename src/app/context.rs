//! What every scene works with: the time, the player's choices, the stores and the look.

use super::live_game::Saved;
use super::load;
use super::setups::Setups;
use crate::cli::Options;
use crate::config;
use crate::engine::{Events, Handling, Micros, Preset, Rules, Setup, Size, Stream, WordSize};
use crate::failure::Failure;
use crate::play::log::Header;
use crate::play::result::{GameId, GameResult};
use crate::store::files;
use crate::store::games::Games;
use crate::store::high_scores::HighScores;
use crate::store::settings::{self, Choices, Setting, switch_name};
use crate::sys::terminal;
use crate::ui::keymap::Keymap;
use crate::ui::panels::help::{self, HelpLine};
use crate::ui::skin::{Colours, Display, Skin};
use crate::ui::theme::Theme;
use std::hash::{BuildHasher, RandomState};

struct Notice {
    text: String,
    /// Before this a key does not dismiss it, because the player may be in mid-game.
    stays_until: Micros,
}

pub struct Context {
    /// Since the program began.
    pub now: Micros,
    pub unix_time: i64,
    pub screen: Size,
    pub has_key_releases: bool,
    pub is_link_slow: bool,
    pub link_silent_since: Option<Micros>,

    /// The saved settings under the flags.
    pub choices: Choices,
    pub keymap: Keymap,
    pub skin: Skin,
    pub(super) setups: Setups,
    /// None for a player with no home.
    pub games: Option<Games>,
    pub scores: HighScores,
    /// The game that the menu offers to continue.
    pub(super) saved: Option<Saved>,
    /// The last game played or watched.
    pub last_result: Option<GameResult>,
    /// For standard error, once the screen is gone.
    pub parting_words: Vec<String>,
    pub has_failed_to_save: bool,

    theme: Theme,
    /// The name by which `theme` was loaded.
    loaded_theme: String,
    display: Display,
    is_colour_unwanted: bool,
    chance: Stream,
    notice: Option<Notice>,
    needs_redraw: bool,
    is_bell_due: bool,
}

impl Context {
    pub(super) fn load(
        options: Options,
        scores: HighScores,
        screen: Size,
        unix_time: i64,
    ) -> Result<Self, Failure> {
        let mut warnings = Vec::new();
        let choices = options.apply_to(load::settings(&mut warnings));
        let asks_for_colour = options.wants_colour || options.gives(Setting::Theme);
        let keymap = load::keymap(options.keymap.as_deref())?;
        let named_scores = scores.shared.as_ref().filter(|_| options.hiscores.is_some());
        if let Some((file, Err(error))) = named_scores.map(|file| (file, file.read(scores.places)))
        {
            let remedy = "scores will go to your own file";
            warnings.push(Failure::unreadable(file.path(), &error, remedy).message().into());
        }
        let setups = Setups::new(options, &choices, screen)?;
        if terminal::is_present() {
            setups.check_size(screen)?;
        }
        let mut context = Self {
            now: Micros::ZERO,
            unix_time,
            screen,
            has_key_releases: false,
            is_link_slow: false,
            link_silent_since: None,
            choices,
            keymap,
            skin: Skin::new(&Theme::default(), Display::default()),
            setups,
            games: config::state_folder().map(Games::new),
            scores,
            saved: None,
            last_result: None,
            parting_words: Vec::new(),
            has_failed_to_save: false,
            theme: Theme::default(),
            loaded_theme: String::new(),
            display: Display::default(),
            is_colour_unwanted: config::is_colour_unwanted() && !asks_for_colour,
            chance: Stream::new(RandomState::new().hash_one(unix_time)),
            notice: None,
            needs_redraw: false,
            is_bell_due: false,
        };
        context.load_theme(context.choices.rules.unwrap_or_default()).map_err(|failure| {
            match failure {
                Failure::Usage(message) => Failure::Usage(format!("--{message}")),
                other => other,
            }
        })?;
        match &warnings[..] {
            [] => {}
            [first, second] => context.notify(format!("{first}\n{second}")),
            [first] => context.notify(first.clone()),
            [first, more @ ..] => {
                context.notify(format!("{first}\n{} more are printed when you quit.", more.len()))
            }
        }
        context.parting_words = warnings;
        Ok(context)
    }

    pub fn word_size(&self) -> WordSize {
        self.setups.options.word_size
    }

    pub fn random(&mut self) -> u64 {
        self.chance.bits()
    }

    /// The game that would start now, whatever its seed.
    pub fn planned_setup(&self) -> Setup {
        self.setups.next(&self.choices, self.screen, 0)
    }

    pub fn new_setup(&mut self) -> Setup {
        let seed = self.random();
        self.setups.next(&self.choices, self.screen, seed)
    }

    pub fn daily_setup(&self) -> Setup {
        const SECONDS_A_DAY: i64 = 24 * 60 * 60;
        Setup::daily((self.unix_time / SECONDS_A_DAY) as u32)
    }

    pub fn new_header(&mut self, setup: Setup) -> Header {
        Header { id: GameId(self.random()), started: self.unix_time, setup }
    }

    pub fn handling(&self, rules: &Rules) -> Handling {
        Handling {
            shift_delay: self.choices.das.unwrap_or(rules.handling.shift_delay),
            shift_interval: self.choices.arr.unwrap_or(rules.handling.shift_interval),
            ..rules.handling
        }
    }

    pub fn help(&self, rules: &Rules) -> Vec<HelpLine> {
        help::lines(&self.keymap, rules, self.skin.is_utf8())
    }

    /// Changes a setting for this run and for later ones, and leaves all others as they were saved.
    pub fn choose(&mut self, setting: Setting, value: &str) {
        self.choices.set(setting, value).expect("menus offer only values that are allowed");
        self.is_colour_unwanted &= setting != Setting::Theme;
        let path = config::settings_file().ok_or_else(files::no_home);
        if let Err(error) = path.and_then(|path| settings::save(&path, setting, value)) {
            self.notify(format!("The setting lasts for this run only: {}", files::cause(&error)));
        }
    }

    pub fn theme_name(&self, preset: Preset) -> &str {
        let unnamed = if self.setups.options.wants_colour {
            Theme::natural_name(preset)
        } else {
            Theme::MONO
        };
        self.choices.theme.as_deref().unwrap_or(unnamed)
    }

    /// Puts on the theme that goes with a rule set. A theme file that has gone bad changes nothing.
    pub fn dress_for(&mut self, preset: Preset) {
        drop(self.load_theme(preset));
        self.rebuild_skin();
    }

    /// The menu dresses for every frame, so a theme is read only when its name changes.
    fn load_theme(&mut self, preset: Preset) -> Result<(), Failure> {
        let name = self.theme_name(preset);
        if name != self.loaded_theme {
            (self.theme, self.loaded_theme) = (load::theme(name)?, name.to_owned());
        }
        Ok(())
    }

    pub(super) fn set_terminal(&mut self, is_utf8: bool, colours: Colours) {
        self.display = Display { is_utf8, colours, ..self.display };
        self.rebuild_skin();
    }

    /// Whether the theme has a white that it could show if the background proved dark.
    pub(super) fn could_use_background(&self) -> bool {
        self.skin.paints().iter().any(|paint| paint.is_pale())
    }

    pub(super) fn set_background(&mut self, is_dark: bool) {
        self.display.is_dark = is_dark;
        self.rebuild_skin();
    }

    fn rebuild_skin(&mut self) {
        let colours = if self.is_colour_unwanted { Colours::None } else { self.display.colours };
        self.skin = Skin::new(&self.theme, Display { colours, ..self.display });
        self.redraw();
    }

    /// Has the next frame drawn from nothing. Only what differs is sent.
    pub fn redraw(&mut self) {
        self.needs_redraw = true;
    }

    pub(super) fn take_need_to_redraw(&mut self) -> bool {
        std::mem::take(&mut self.needs_redraw)
    }

    /// Shows a message until the next key.
    pub fn notify(&mut self, text: String) {
        self.notice = Some(Notice { text, stays_until: Micros::ZERO });
        self.redraw();
    }

    /// Shows a message for long enough to be read during a game, and repeats it on leaving.
    pub fn warn(&mut self, text: String) {
        self.parting_words.push(text.clone());
        self.notice = Some(Notice { text, stays_until: self.now + Micros::seconds(4) });
        self.redraw();
    }

    pub(super) fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|notice| notice.text.as_str())
    }

    pub(super) fn dismiss_notice(&mut self) {
        if self.notice.take_if(|notice| self.now >= notice.stays_until).is_some() {
            self.redraw();
        }
    }

    pub fn sound(&mut self, events: Events) {
        let is_worth_a_bell = events.any_of(Events::CLEARED | Events::LEVEL_UP | Events::ENDED);
        self.is_bell_due |= is_worth_a_bell && self.choices.sound == Some(true);
    }

    /// For this run only.
    pub fn toggle_sound(&mut self) {
        let is_on = self.choices.sound != Some(true);
        self.choices.sound = Some(is_on);
        self.notify(format!("Sound is {}", switch_name(is_on)));
    }

    pub(super) fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.is_bell_due)
    }

    /// Of the last game, or else of the saved one.
    pub(super) fn summary(&self) -> String {
        let saved = || self.saved.as_ref().map(|saved| saved.game.session.result());
        match self.last_result.clone().or_else(saved) {
            Some(result) => result.to_string(),
            None => format!(
                "Score 0, lines 0, level {}, pieces 0 (no game)",
                self.planned_setup().level
            ),
        }
    }
}
