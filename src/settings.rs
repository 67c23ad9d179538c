//! The table of settings. One row gives a setting its flag, its line in `--help`, its line in the
//! settings file and its entry on the Settings screen.

mod formats;
mod row;

pub use formats::{number_in, switch_name};
pub use row::MenuEntry;

use crate::engine::{Micros, Mode, Named, Overrides, Preset, Randomizer, SoftDropRate};
use crate::net::audience::WatchPolicy;
use crate::net::host::{HostName, HostProgram, RemoteHost};
use formats::*;
use row::{Row, settings};

/// A setting with this value is left to the rule set or to the program.
pub(crate) const DEFAULT: &str = "default";

/// The text is not one of the values that the setting allows.
#[derive(Debug, PartialEq, Eq)]
pub struct BadValue;

const EASIER: &str = "A choice that is easier than the rule set's own makes games practice games.";
const HELD_KEYS: &str = "In milliseconds, for terminals that report key releases. Not under nes.";

// A new settings file lists the settings in this order.
settings! {
    Rules(rules: Preset = named::<Preset>()) Row {
        is_same_in: Some(|one, other| one.preset == other.preset),
        ..flag("NAME", "The game", "classic, nes, handheld, modern or turbo")
    };
    Mode(mode: Mode = SOLO_MODE) Row {
        is_same_in: Some(|one, other| one.mode == other.mode),
        ..flag("NAME", "rules", "marathon, sprint, ultra, dig or zen")
    };
    Level(level: u32 = LEVEL) Row {
        short: "l",
        is_same_in: Some(|one, other| one.level == other.level),
        ..flag("N", "lines", "starting level")
    };
    Theme(theme: String = THEME)
        flag("NAME", "basic-colors", "mono, nes, basic, guideline, gameboy, colorblind or a file");
    Randomizer(randomizer: Randomizer = RANDOMIZER) Row {
        is_same_in: Some(|one, other| one.rules().randomizer == other.rules().randomizer),
        menu: Some(MenuEntry {
            position: 7, label: "Randomizer", values: &[DEFAULT, "uniform", "nes", "bag", "bag:2"],
            default: |rules| rules.randomizer.to_string(), note: EASIER,
        }),
        ..flag("NAME", "height", "uniform, nes, bag or bag:N")
    };
    Previews(previews: u8 = PREVIEWS) Row {
        is_same_in: Some(|one, other| one.rules().previews == other.rules().previews),
        menu: Some(MenuEntry {
            position: 6, label: "Previews", values: &[DEFAULT, "0", "1", "2", "3", "4", "5", "6"],
            default: |rules| rules.previews.to_string(), note: EASIER,
        }),
        ..flag("N", "randomizer", "pieces shown ahead, 0 to 6")
    };
    Ghost(ghost: bool = SWITCH) Row {
        is_same_in: Some(|one, other| one.rules().has_ghost == other.rules().has_ghost),
        menu: Some(MenuEntry {
            position: 5, label: "Ghost", values: &[DEFAULT, "on", "off"],
            default: |rules| switch_name(rules.has_ghost).into(), note: EASIER,
        }),
        ..flag("on|off", "previews", "show where the piece will land")
    };
    Das(das: Micros = MILLISECONDS) Row {
        menu: Some(MenuEntry {
            position: 8, label: "Auto-shift delay",
            values: &[DEFAULT, "50", "67", "83", "100", "117", "133", "150", "167", "200", "250", "300"],
            default: |rules| rules.handling.shift_delay.as_millis().to_string(), note: HELD_KEYS,
        }),
        ..flag("MS", "keymap", "how long a held key waits before it repeats")
    };
    Arr(arr: Micros = MILLISECONDS) Row {
        menu: Some(MenuEntry {
            position: 9, label: "Auto-shift interval",
            values: &[DEFAULT, "0", "10", "17", "25", "33", "50", "67", "83", "100"],
            default: |rules| rules.handling.shift_interval.as_millis().to_string(), note: HELD_KEYS,
        }),
        ..flag("MS", "das", "how long between its repeats")
    };
    Sound(sound: bool = SWITCH) Row {
        menu: switch(1, "Sound", "Effects on your own machine. Over ssh the terminal's bell rings instead."),
        ..flag("[on|off]", "sdf", "sound effects or, over ssh, the bell")
    };
    Utf8(utf8: bool = SWITCH) Row {
        short: "U",
        menu: switch(4, "UTF-8 blocks", "Solid blocks and arrows, from the next start, if the locale is UTF-8."),
        ..flag("", "theme", "UTF-8 blocks and arrows, if the locale has them")
    };
    Watchers(watchers: WatchPolicy = named::<WatchPolicy>()) Row {
        menu: Some(MenuEntry {
            position: 12, label: "Watchers", values: &["ask", "anyone", "nobody"],
            default: |_| WatchPolicy::default().name().into(),
            note: "Who may watch your solo games. Matches with people are open to all.",
        }),
        ..flag("WHO", "watch", "who may watch your games: ask, anyone or nobody")
    };
    Host(host: HostName = HOST) Row {
        unset_by: Some(NO_HOST),
        ..flag("HOST", "Other people", "play here, with the tables and players of this ssh host; or none")
    };
    Music(music: bool = SWITCH) Row {
        menu: switch(2, "Music", "Only where the game runs on your own machine, as it does with --host."),
        ..flag("[on|off]", "sound", "music, on your own machine")
    };
    Guide(guide: bool = SWITCH) Row {
        menu: switch(3, "Column guide", "Faint dots mark the columns of the well."),
        ..flag("[on|off]", "utf8", "faint dots that mark the columns")
    };
    Color(color: bool = SWITCH)
        Row { short: "C", ..flag("", "Look and feel", "the rule set's own colours") };
    Lines(lines: u32 = SPRINT_LINES) Row {
        is_same_in: Some(|one, other| one.mode.goal(&one.rules()) == other.mode.goal(&other.rules())),
        menu: Some(MenuEntry {
            position: 11, label: "Sprint length", values: &["20", "40", "100"],
            default: |rules| rules.sprint_lines.to_string(),
            note: "In lines. Each of these has its own tables.",
        }),
        ..flag("N", "mode", "a sprint of this length; 20, 40 and 100 have tables")
    };
    Sdf(sdf: SoftDropRate = SOFT_DROP) Row {
        menu: Some(MenuEntry {
            position: 10, label: "Soft drop", values: &[DEFAULT, "5", "10", "20", "40", INSTANT],
            default: |_| DEFAULT.into(),
            note: "Times gravity. Instant goes to the floor without locking. Not under nes.",
        }),
        ..flag("N|instant", "arr", "how many times faster than gravity a soft drop is")
    };
    HostProgram(host_program: HostProgram = HOST_PROGRAM)
        flag("PATH", "host", "where the game is on that host, if not on its PATH");
    Unlisted(unlisted: bool = SWITCH) Row {
        menu: switch(13, "Unlisted", "Keeps you out of the standings, the daily's table and the ladder."),
        ..flag("[on|off]", "watchers", "stay out of the standings and the ladder, until you turn this off")
    };
}

/// Returns the row of a setting that has a flag and nothing more.
fn flag(value: &'static str, after: &'static str, help: &'static str) -> Row {
    Row { value, after, help, ..Row::default() }
}

/// Returns the menu entry of a setting that is off until the player turns it on.
fn switch(position: u8, label: &'static str, note: &'static str) -> Option<MenuEntry> {
    Some(MenuEntry { position, label, values: &["off", "on"], default: |_| "off".into(), note })
}

impl Settings {
    pub(crate) fn overrides(&self) -> Overrides {
        let Self { randomizer, previews, ghost, lines, .. } = *self;
        Overrides { randomizer, previews, ghost, lines, seconds_per_level: None }
    }

    pub(crate) fn remote_host(&self) -> Option<RemoteHost> {
        let program = self.host_program.clone().unwrap_or_default();
        Some(RemoteHost { host: self.host.clone()?, program })
    }
}
