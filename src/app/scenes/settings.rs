//! The settings that the start menu has no room for.

use crate::app::preferences::Preferences;
use crate::app::route::Next;
use crate::app::services::worker::Worker;
use crate::engine::Micros;
use crate::store::settings::{Choices, DEFAULT, Setting, switch_name};
use crate::ui::input::{Navigation, Stroke, stepped, stepped_choice};
use crate::ui::view::{Line, Page};

struct Row {
    setting: Setting,
    label: &'static str,
    values: &'static [&'static str],
    note: &'static str,
}

const EASIER: &str = "A choice that is easier than the rule set's own makes games practice games.";
const HELD_KEYS: &str = "In milliseconds, for terminals that report key releases.";

#[rustfmt::skip]
const ROWS: [Row; 7] = [
    Row { setting: Setting::Sound, label: "Sound", values: &["off", "on"],
          note: "The terminal's bell rings on clears, level-ups and the end of a game." },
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
];

#[derive(Default)]
pub struct Settings {
    selected: usize,
}

/// The value, or what the default comes to.
fn shown(choices: &Choices, setting: Setting) -> String {
    let (value, rules) = (choices.get(setting), choices.rules.unwrap_or_default().rules());
    let millis = |time: Micros| time.as_millis().to_string();
    let default = match setting {
        _ if value != DEFAULT => return value,
        Setting::Ghost => switch_name(rules.has_ghost).into(),
        Setting::Previews => rules.previews.to_string(),
        Setting::Randomizer => rules.randomizer.to_string(),
        Setting::Das => millis(rules.handling.shift_delay),
        Setting::Arr => millis(rules.handling.shift_interval),
        _ => return switch_name(false).into(),
    };
    format!("{DEFAULT}: {default}")
}

impl Settings {
    pub fn key(&mut self, stroke: Stroke, preferences: &mut Preferences, worker: &Worker) -> Next {
        let Row { setting, values, .. } = ROWS[self.selected];
        let current = preferences.choices.get(setting);
        let mut change =
            |by| preferences.choose(setting, stepped_choice(values, &current.as_str(), by), worker);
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
            Line::choice(row.label, shown(choices, row.setting), index == self.selected)
        };
        let input = if has_key_releases {
            "Input: presses and releases (kitty protocol), so a held key auto-shifts."
        } else {
            "Input: one key, one step. This terminal does not report key releases."
        };
        let mut lines = vec![Line::Blank];
        lines.extend(ROWS.iter().enumerate().map(line));
        lines.extend([Line::Blank, Line::Note(ROWS[self.selected].note.into())]);
        lines.extend([Line::Blank, Line::Text(input.into()), Line::Blank]);
        let keys = "Left, Right: change   Esc: back".into();
        Page { title: "SETTINGS".into(), lines, keys, width: 48 }
    }
}
