//! The start menu, which stands in the well.

use crate::engine::{Mode, Named, Preset, Setup, Size};
use crate::play::result::{GameKind, GameResult, Table};
use crate::ui::view::layout::least_screen;
use crate::ui::view::page::{Line, Page};

const WIDTH: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Continue,
    NewGame,
    Daily,
    Versus,
    Watch,
    Rules,
    Mode,
    Level,
    Theme,
    HighScores,
    History,
    Settings,
    Keys,
    Quit,
}

impl Item {
    pub const ALL: [Self; 14] = [
        Self::Continue,
        Self::NewGame,
        Self::Daily,
        Self::Versus,
        Self::Watch,
        Self::Rules,
        Self::Mode,
        Self::Level,
        Self::Theme,
        Self::HighScores,
        Self::History,
        Self::Settings,
        Self::Keys,
        Self::Quit,
    ];
}

pub struct StartMenu<'a> {
    pub selected: Item,
    pub screen: Size,
    /// How many others wait for a match, and how many games can be watched.
    pub waiting: usize,
    pub playing: usize,
    pub setup: &'a Setup,
    pub theme: &'a str,
    pub saved: Option<GameResult>,
    pub is_saved_open_elsewhere: bool,
    /// Where `saved` is among the games that can be continued.
    pub saved_index: usize,
    pub saved_count: usize,
    /// The kind of the saved game that starting the selected one would end.
    pub replaced: Option<Table>,
    pub reset_key: &'a str,
}

impl StartMenu<'_> {
    pub fn page(&self) -> Page {
        let action = |item, label| Line::item(label, "", item == self.selected);
        let choice = |item, label, value: &str| Line::choice(label, value, item == self.selected);
        let counted = |item, label, count: usize, doing| {
            Line::item(
                label,
                if count > 0 { format!("{count} {doing}") } else { String::new() },
                item == self.selected,
            )
        };
        let theme =
            self.theme.rsplit('/').next().unwrap_or_default().chars().take(10).collect::<String>();
        let prompt = match self.selected {
            Item::Continue => "Enter to continue",
            Item::NewGame | Item::Daily if self.replaced.is_some() => "Gives up saved game",
            Item::NewGame | Item::Daily => "Enter to start",
            Item::Rules | Item::Mode | Item::Level | Item::Theme => "Left, Right: change",
            _ => "Enter to choose",
        };
        let mut lines = Vec::new();
        if let Some(saved) = &self.saved {
            let progress = format!("{} points", saved.score);
            let which = format!("{}/{}", self.saved_index + 1, self.saved_count);
            let item = if self.saved_count > 1 {
                choice(Item::Continue, "Continue", &which)
            } else {
                action(Item::Continue, "Continue")
            };
            lines.extend([item, Line::Note(progress)]);
        }
        lines.extend([
            action(Item::NewGame, "New game"),
            action(Item::Daily, "Daily sprint"),
            counted(Item::Versus, "Versus", self.waiting, "waiting"),
            counted(Item::Watch, "Watch", self.playing, "playing"),
            Line::Blank,
            choice(Item::Rules, "Rules", self.setup.preset.name()),
            choice(Item::Mode, "Mode", self.setup.mode.name()),
            choice(Item::Level, "Level", &self.setup.level.to_string()),
            choice(Item::Theme, "Theme", &theme),
            Line::Blank,
            action(Item::HighScores, "High scores"),
            action(Item::History, "History"),
            action(Item::Settings, "Settings"),
            action(Item::Keys, "Keys"),
            action(Item::Quit, "Quit"),
            Line::Blank,
            Line::Title(prompt.into()),
        ]);
        Page { lines, width: WIDTH, ..Page::default() }
    }

    /// One line about the selected item.
    pub fn explanation(&self) -> String {
        if let (Item::NewGame | Item::Daily, Some(table)) = (self.selected, self.replaced) {
            return format!("Enter gives up your saved {table} and starts anew");
        }
        let text = match (self.selected, &self.saved) {
            (Item::Continue, Some(saved)) if !self.screen.holds(least_screen(saved.table.size)) => {
                return format!(
                    "Your saved game needs a window of {}",
                    least_screen(saved.table.size)
                );
            }
            (Item::Continue, Some(saved)) if self.is_saved_open_elsewhere => {
                return format!("Take over {}, which is paused in another login", saved.table);
            }
            (Item::Continue, Some(saved)) => {
                let (table, lines, key) = (saved.table, saved.lines(), self.reset_key);
                let kind = if saved.is_practice { "practice" } else { "saved" };
                return format!("Your {kind} {table}, at {lines} lines; {key} starts anew");
            }
            (Item::Continue | Item::NewGame, _) => {
                return GameKind::of(self.setup).to_string();
            }
            (Item::Daily, _) => "Today's modern sprint: the same pieces for everyone, everywhere",
            (Item::Versus, _) => "Play another user of this host, or the bot",
            (Item::Watch, _) => "See a game that is being played on this host",
            (Item::Rules, _) => match self.setup.preset {
                Preset::Classic => "The original: no kicks, no hold, and any piece can come",
                Preset::Nes => {
                    "The NES: its rotation, speeds, delays and scoring, and no hard drop"
                }
                Preset::Handheld => "A gentle curve, small kicks and flat scoring",
                Preset::Modern => "Kicks, 7-bag, hold, ghost, lock delay, T-spins and combos",
            },
            (Item::Mode, _) => match self.setup.mode {
                Mode::Marathon | Mode::Versus => "Score all that you can while the game speeds up",
                Mode::Sprint => "Clear 40 lines against the clock",
                Mode::Ultra => "Score all that you can in two minutes",
                Mode::Dig => "Clear ten rows of garbage against the clock",
                Mode::Zen => "One speed, no end and no table",
            },
            (Item::Level, _) => "The speed at which the game starts",
            (Item::Theme, _) => "Colours and patterns",
            (Item::HighScores, _) => "The best games on this host",
            (Item::History, _) => "Your games, your bests, and replays",
            (Item::Settings, _) => "Sound, previews, ghost, auto-shift and watchers",
            (Item::Keys, _) => "See and change the keys",
            (Item::Quit, _) => "A game in progress is kept for next time",
        };
        text.to_owned()
    }
}
