//! The settings that the start menu has no room for.

use crate::app::preferences::Preferences;
use crate::app::route::Next;
use crate::app::services::worker::Worker;
use crate::engine::{Micros, Named};
use crate::net::audience::WatchPolicy;
use crate::store::settings::{Choices, DEFAULT, Setting, switch_name};
use crate::ui::input::{Keystroke, Navigation, stepped, stepped_choice};
use crate::ui::view::{Page, PageLine};

struct Row {
    setting: Setting,
    label: &'static str,
    values: &'static [&'static str],
    note: &'static str,
}

const EASIER: &str = "A choice that is easier than the rule set's own makes games practice games.";
const HELD_KEYS: &str = "In milliseconds, for terminals that report key releases. Not under nes.";

#[rustfmt::skip]
const ROWS: [Row; 12] = [
    Row { setting: Setting::Sound, label: "Sound", values: &["off", "on"],
          note: "Effects on your own machine. Over ssh the terminal's bell rings instead." },
    Row { setting: Setting::Music, label: "Music", values: &["off", "on"],
          note: "Only where the game runs on your own machine, as it does with --host." },
    Row { setting: Setting::Guide, label: "Column guide", values: &["off", "on"],
          note: "Faint dots mark the columns of the well." },
    Row { setting: Setting::Utf8, label: "UTF-8 blocks", values: &["off", "on"],
          note: "Solid blocks and arrows, from the next start, if the locale is UTF-8." },
    Row { setting: Setting::Ghost, label: "Ghost", values: &[DEFAULT, "on", "off"], note: EASIER },
    Row { setting: Setting::Previews, label: "Previews", note: EASIER,
          values: &[DEFAULT, "0", "1", "2", "3", "4", "5", "6"] },
    Row { setting: Setting::Randomizer, label: "Randomizer", note: EASIER,
          values: &[DEFAULT, "uniform", "nes", "bag", "bag:2"] },
    Row { setting: Setting::Das, label: "Auto-shift delay", note: HELD_KEYS,
          values: &[DEFAULT, "50", "67", "83", "100", "117", "133", "150", "167", "200", "250", "300"] },
    Row { setting: Setting::Arr, label: "Auto-shift interval", note: HELD_KEYS,
          values: &[DEFAULT, "0", "10", "17", "25", "33", "50", "67", "83", "100"] },
    Row { setting: Setting::Sdf, label: "Soft drop", values: &[DEFAULT, "5", "10", "20", "40", "instant"],
          note: "Times gravity. Instant goes to the floor without locking. Not under nes." },
    Row { setting: Setting::Lines, label: "Sprint length", values: &["20", "40", "100"],
          note: "In lines. Each of these has its own tables." },
    Row { setting: Setting::Watchers, label: "Watchers", values: &["ask", "anyone", "nobody"],
          note: "Who may watch your solo games. Matches with people are open to all." },
];

#[derive(Default)]
pub struct Settings {
    selected: usize,
}

/// The value that is in force, which for a default is what the rule set has.
fn in_force(choices: &Choices, setting: Setting) -> String {
    let (value, rules) = (choices.get(setting), choices.rules.unwrap_or_default().rules());
    let millis = |time: Micros| time.as_millis().to_string();
    match setting {
        _ if value != DEFAULT => value,
        Setting::Ghost => switch_name(rules.has_ghost).into(),
        Setting::Previews => rules.previews.to_string(),
        Setting::Randomizer => rules.randomizer.to_string(),
        Setting::Das => millis(rules.handling.shift_delay),
        Setting::Arr => millis(rules.handling.shift_interval),
        Setting::Lines => rules.sprint_lines.to_string(),
        Setting::Sdf => DEFAULT.into(),
        Setting::Watchers => WatchPolicy::default().name().into(),
        _ => switch_name(false).into(),
    }
}

fn shown(choices: &Choices, setting: Setting) -> String {
    let value = in_force(choices, setting);
    if choices.get(setting) == DEFAULT && value != DEFAULT {
        format!("{DEFAULT}: {value}")
    } else {
        value
    }
}

impl Row {
    /// The value beside the one in force. The default lies beyond both ends of a list of numbers.
    fn neighbour(&self, choices: &Choices, by: i32) -> &'static str {
        let current = in_force(choices, self.setting);
        let Some(number) = current.parse::<i32>().ok().filter(|_| self.setting != Setting::Sdf)
        else {
            let listed = self.values.iter().find(|&&value| value == current).unwrap_or(&DEFAULT);
            let next = stepped_choice(self.values, listed, by);
            return if next == choices.get(self.setting) {
                stepped_choice(self.values, &next, by)
            } else {
                next
            };
        };
        let distance =
            |value: &str| value.parse().ok().map(|it: i32| (it - number) * by).filter(|&it| it > 0);
        let beyond = self.values.iter().filter(|value| distance(value).is_some());
        beyond.min_by_key(|value| distance(value)).unwrap_or(&DEFAULT)
    }
}

impl Settings {
    pub fn key(
        &mut self,
        stroke: Keystroke,
        preferences: &mut Preferences,
        worker: &Worker,
    ) -> Next {
        let row = &ROWS[self.selected];
        let mut change =
            |by| preferences.choose(row.setting, row.neighbour(&preferences.choices, by), worker);
        match Navigation::of(stroke) {
            Some(Navigation::Rows(by)) => self.selected = stepped(self.selected, by, ROWS.len()),
            Some(Navigation::Sideways(by)) => change(by),
            Some(Navigation::Select) => change(1),
            Some(Navigation::Back) => return Next::Back,
            None => {}
        }
        Next::Stay
    }

    pub fn page(&self, choices: &Choices, has_key_releases: bool) -> Page {
        let line = |(index, row): (usize, &Row)| {
            PageLine::choice(row.label, shown(choices, row.setting), index == self.selected)
        };
        let input = if has_key_releases {
            "Input: presses and releases (kitty protocol), so a held key auto-shifts."
        } else {
            "Input: one key, one step. This terminal does not report key releases."
        };
        let mut lines = vec![PageLine::Blank];
        lines.extend(ROWS.iter().enumerate().map(line));
        lines.extend([PageLine::Blank, PageLine::Note(ROWS[self.selected].note.into())]);
        lines.extend([PageLine::Blank, PageLine::Text(input.into()), PageLine::Blank]);
        let keys = "Left, Right: change   Esc: back".into();
        Page { title: "SETTINGS".into(), lines, keys, width: 48 }
    }
}
