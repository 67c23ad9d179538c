//! The Settings screen, which has the settings that the start menu has no room for.

use crate::app::context::Context;
use crate::app::route::Next;
use crate::app::scene::PageScene;
use crate::engine::Named;
use crate::settings::{DEFAULT, MenuEntry, Setting, Settings};
use crate::ui::input::{Keystroke, Navigation, stepped, stepped_choice};
use crate::ui::view::{Page, PageLine};

struct Row {
    setting: Setting,
    entry: MenuEntry,
}

impl Row {
    /// Returns the value that the player has chosen or, if there is none, the rule set's value.
    fn value_in_force(&self, settings: &Settings) -> String {
        let chosen = Some(settings.get(self.setting)).filter(|value| value != DEFAULT);
        chosen.unwrap_or_else(|| (self.entry.default)(settings.rules.unwrap_or_default().rules()))
    }

    fn line(&self, settings: &Settings, is_selected: bool) -> PageLine {
        let mut value = self.value_in_force(settings);
        if settings.get(self.setting) == DEFAULT && value != DEFAULT {
            value = format!("{DEFAULT}: {value}");
        }
        PageLine::choice(self.entry.label, value, is_selected)
    }

    /// Returns the value that is one step from the value in force, in the direction of `by`.
    fn neighbour(&self, settings: &Settings, by: i32) -> &'static str {
        let (current, values) = (self.value_in_force(settings), self.entry.values);
        let number = |value: &str| value.parse::<i32>().ok();
        let are_numbers = values.iter().all(|&value| value == DEFAULT || number(value).is_some());
        if let Some(current) = number(&current).filter(|_| are_numbers) {
            // The current number may be missing from the list. A step past either end gives the
            // default.
            let distance = |value| number(value).map(|it| (it - current) * by).filter(|&it| it > 0);
            let beyond = values.iter().filter(|value| distance(value).is_some());
            return beyond.min_by_key(|value| distance(value)).unwrap_or(&DEFAULT);
        }
        let listed = values.iter().find(|&&value| value == current).unwrap_or(&DEFAULT);
        let next = stepped_choice(values, listed, by);
        if next == settings.get(self.setting) { stepped_choice(values, &next, by) } else { next }
    }
}

pub(crate) struct SettingsScene {
    rows: Vec<Row>,
    selected: usize,
}

impl SettingsScene {
    pub(crate) fn new() -> Self {
        let row = |&setting: &Setting| Some(Row { setting, entry: setting.row().menu? });
        let mut rows: Vec<Row> = Setting::ALL.iter().filter_map(row).collect();
        rows.sort_by_key(|row| row.entry.position);
        Self { rows, selected: 0 }
    }
}

impl PageScene for SettingsScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let row = &self.rows[self.selected];
        let mut change = |by| cx.choose(row.setting, row.neighbour(&cx.preferences.settings, by));
        match Navigation::of(stroke) {
            Some(Navigation::Rows(by)) => {
                self.selected = stepped(self.selected, by, self.rows.len())
            }
            Some(Navigation::Sideways(by)) => change(by),
            Some(Navigation::Select) => change(1),
            Some(Navigation::Back) => return Next::Back,
            None => {}
        }
        Next::Stay
    }

    fn page(&self, cx: &Context) -> Page {
        let settings = &cx.preferences.settings;
        let line = |(row, index): (&Row, _)| row.line(settings, index == self.selected);
        let input = if cx.terminal.has_key_releases {
            "Input: presses and releases (kitty protocol), so a held key auto-shifts."
        } else {
            "Input: one key, one step. This terminal does not report key releases."
        };
        let mut lines = vec![PageLine::Blank];
        lines.extend(self.rows.iter().zip(0..).map(line));
        lines.extend([PageLine::Blank, PageLine::Note(self.rows[self.selected].entry.note.into())]);
        lines.extend([PageLine::Blank, PageLine::Text(input.into()), PageLine::Blank]);
        let keys = "Left, Right: change   Esc: back".into();
        Page { title: "SETTINGS".into(), lines, keys, width: 48 }
    }
}
