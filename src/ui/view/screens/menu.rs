//! The items of the start menu, with their explanations and key hints.

use crate::engine::{Mode, Named, Preset, Setup, Size};
use crate::play::result::{GameCategory, GameResult, TableId};
use crate::ui::view::page::PageLine;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum MenuItem {
    #[strum(serialize = "Rejoin the match")]
    Rejoin,
    Continue,
    #[strum(serialize = "New game")]
    NewGame,
    #[strum(serialize = "Daily sprint")]
    Daily,
    Versus,
    #[strum(serialize = "Two players")]
    TwoPlayers,
    Watch,
    Practice,
    Rules,
    Mode,
    Level,
    Theme,
    #[strum(serialize = "High scores")]
    HighScores,
    History,
    Settings,
    Keys,
    Quit,
}

impl MenuItem {
    /// The items that come last in the menu. A large screen shows them together in one row.
    pub(crate) const LINKS: [Self; 5] =
        [Self::HighScores, Self::History, Self::Settings, Self::Keys, Self::Quit];
}

pub struct StartMenu<'a> {
    pub selected: MenuItem,
    /// Whether a match that the player dropped out of is waiting for them.
    pub can_rejoin: bool,
    /// The number of other users who are waiting for a match.
    pub waiting: usize,
    /// The number of games that can be watched.
    pub playing: usize,
    pub setup: &'a Setup,
    pub theme: &'a str,
    pub saved: Option<GameResult>,
    pub is_saved_open_elsewhere: bool,
    /// The index of `saved` among the games that can be continued.
    pub saved_index: usize,
    pub saved_count: usize,
    /// True while the list of saved games is still loading.
    pub is_loading_saved: bool,
    /// The kind of the saved game that would be given up if the selected new game were started.
    pub replaced: Option<TableId>,
    pub reset_key: &'a str,
    /// The terminal size that the saved game needs, if the terminal is now too small for it.
    pub saved_min_screen: Option<Size>,
    pub offers_color: bool,
    pub offers_guideline_keys: bool,
    pub is_audible: bool,
}

impl StartMenu<'_> {
    /// Returns a line for each item that is not in [`MenuItem::LINKS`].
    pub(crate) fn lines(&self) -> Vec<PageLine> {
        let action = |item: MenuItem, value: String| {
            PageLine::item(item.name(), value + " ", item == self.selected)
        };
        let choice = |item: MenuItem, value: &str| {
            PageLine::choice(item.name(), value, item == self.selected)
        };
        let count = |count: usize, doing| {
            if count > 0 { format!("{count} {doing}") } else { String::new() }
        };
        let theme =
            self.theme.rsplit('/').next().unwrap_or_default().chars().take(10).collect::<String>();
        let saved = self.saved.as_ref().map(|saved| match self.saved_count {
            ..2 => action(MenuItem::Continue, format!("{} points", saved.score)),
            count => {
                let number = self.saved_index + 1;
                choice(MenuItem::Continue, &format!("{number}/{count}: {} points", saved.score))
            }
        });
        let saved =
            saved.or(self.is_loading_saved.then(|| action(MenuItem::Continue, String::new())));
        let lines = [
            action(MenuItem::NewGame, String::new()),
            action(MenuItem::Daily, String::new()),
            action(MenuItem::Versus, count(self.waiting, "waiting")),
            action(MenuItem::TwoPlayers, String::new()),
            action(MenuItem::Watch, count(self.playing, "playing")),
            action(MenuItem::Practice, String::new()),
            PageLine::Blank,
            choice(MenuItem::Rules, self.setup.preset.name()),
            choice(MenuItem::Mode, self.setup.mode.name()),
            choice(MenuItem::Level, &self.setup.level.to_string()),
            choice(MenuItem::Theme, &theme),
        ];
        let rejoin = self.can_rejoin.then(|| action(MenuItem::Rejoin, String::new()));
        rejoin.into_iter().chain(saved).chain(lines).collect()
    }

    /// Returns the key hints, with the most important first.
    pub(crate) fn hints(&self) -> Vec<&'static str> {
        let prompt = match self.selected {
            MenuItem::Continue => "Enter to continue",
            MenuItem::NewGame | MenuItem::Daily if self.replaced.is_some() => "Gives up saved game",
            MenuItem::NewGame | MenuItem::Daily => "Enter to start",
            MenuItem::Rules | MenuItem::Mode | MenuItem::Level | MenuItem::Theme => {
                "Left, Right: change"
            }
            _ => "Enter to choose",
        };
        let hints = [
            Some(prompt),
            self.offers_color.then_some("c adds colour"),
            self.offers_guideline_keys.then_some("g guideline keys"),
            Some(if self.is_audible { "m mutes" } else { "m adds sound" }),
        ];
        hints.into_iter().flatten().collect()
    }

    /// Returns one line that explains the selected item.
    pub(crate) fn explanation(&self) -> String {
        if let (MenuItem::NewGame | MenuItem::Daily, Some(table)) = (self.selected, self.replaced) {
            return format!("Enter gives up your saved {table} and starts anew");
        }
        if let (MenuItem::Continue, Some(size)) = (self.selected, self.saved_min_screen) {
            return format!("Your saved game needs a window of {size}");
        }
        let text = match (self.selected, &self.saved) {
            (MenuItem::Continue, Some(saved)) if self.is_saved_open_elsewhere => {
                return format!("Take over {}, which is paused in another login", saved.table);
            }
            (MenuItem::Continue, Some(saved)) => {
                let (table, lines, key) = (saved.table, saved.lines(), self.reset_key);
                let kind = if saved.is_practice { "practice" } else { "saved" };
                return format!("Your {kind} {table}, at {lines} lines; {key} starts anew");
            }
            (MenuItem::Continue, None) => "Your saved games",
            (MenuItem::NewGame, _) => return GameCategory::of(self.setup).to_string(),
            (MenuItem::Daily, _) => {
                "Today's modern sprint: the same pieces for everyone, everywhere"
            }
            (MenuItem::Rejoin, _) => {
                "You dropped out of a match, and the others are waiting for you"
            }
            (MenuItem::Versus, _) => "Rooms for up to eight users of this host, and bots",
            (MenuItem::TwoPlayers, _) => "A match for two people at this keyboard",
            (MenuItem::Practice, _) => "Undo, and drills for finesse and perfect clears",
            (MenuItem::Watch, _) => "See a game that is being played on this host",
            (MenuItem::Rules, _) if self.offers_guideline_keys => {
                "Kicks, hold and T-spins. Space turns here: g makes it drop, as most expect"
            }
            (MenuItem::Rules, _) => match self.setup.preset {
                Preset::Classic => "The original: no kicks, no hold, and any piece can come",
                Preset::Nes => {
                    "The NES: its rotation, speeds, delays and scoring, and no hard drop"
                }
                Preset::Handheld => "A gentle curve, small kicks and flat scoring",
                Preset::Modern => "Kicks, 7-bag, hold, ghost, lock delay, T-spins and combos",
                Preset::Turbo => {
                    "Modern, for speed: SRS+ kicks, half turns, and no wait after a clear"
                }
            },
            (MenuItem::Mode, _) => match self.setup.mode {
                Mode::Marathon | Mode::Versus => "Score all that you can while the game speeds up",
                Mode::Sprint => {
                    let lines = self.setup.rules().sprint_lines;
                    return format!("Clear {lines} lines against the clock");
                }
                Mode::Ultra => "Score all that you can in two minutes",
                Mode::Dig => "Clear ten rows of garbage against the clock",
                Mode::Zen => "One speed, no end and no table",
            },
            (MenuItem::Level, _) => "The speed at which the game starts",
            (MenuItem::Theme, _) => "Colours and patterns",
            (MenuItem::HighScores, _) => "The best games on this host, and everyone's place",
            (MenuItem::History, _) => "Your games, your bests, and replays",
            (MenuItem::Settings, _) => {
                "Sound, music, previews, ghost, auto-shift, and what others see of you"
            }
            (MenuItem::Keys, _) => "See and change the keys",
            (MenuItem::Quit, _) => "A game in progress is kept for next time",
        };
        text.to_owned()
    }
}
