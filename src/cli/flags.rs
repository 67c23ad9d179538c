//! The table of command-line flags, and their parsing with getopts.

use crate::engine::Named;
use crate::failure::Failure;
use crate::settings::Setting;
use crate::text::excerpt;
use getopts::{Fail, HasArg, Matches, Occur, Options};
use std::ffi::OsString;
use std::sync::LazyLock;

#[derive(Clone, Copy)]
pub struct Flag {
    pub short: &'static str,
    pub long: &'static str,
    /// What `--help` calls the flag's value. Brackets mean that the value can be left out.
    pub(crate) value: &'static str,
    pub(crate) help: &'static str,
    /// Whether the flag describes the game to play, and so clashes with a flag such as `--daily`.
    pub(crate) describes_game: bool,
}

type StaticStr = &'static str;

const fn flag(short: StaticStr, long: StaticStr, value: StaticStr, help: StaticStr) -> Flag {
    Flag { short, long, value, help, describes_game: false }
}

const fn game_flag(short: StaticStr, long: StaticStr, value: StaticStr, help: StaticStr) -> Flag {
    Flag { describes_game: true, ..flag(short, long, value, help) }
}

/// The flags under one heading of `--help`.
pub(crate) struct Group {
    pub(crate) title: &'static str,
    pub(crate) flags: Vec<Flag>,
}

/// Every flag, in the order of `--help`. The flags for settings are added from the table of
/// settings.
#[rustfmt::skip]
pub(crate) static GROUPS: LazyLock<[Group; 6]> = LazyLock::new(|| [
    Group::new("The game", &[
        game_flag("w", "width", "N", "columns: a number, default (10) or fit"),
        game_flag("H", "height", "N", "rows: a number, default (20) or fit"),
        flag("S", "word-size", "SIZE", "the bit grid's words: opt, 8b, 16b, 32b or 64b"),
    ]),
    Group::new("Practice, which enters no table", &[
        flag("", "drill", "NAME", "finesse, or pc for perfect clears"),
        game_flag("", "seed", "N", "the same pieces every time"),
        game_flag("", "queue", "PIECES", "these pieces first, as in TIO, T-I-O or [TIO]"),
        game_flag("", "board", "FILE", "a starting stack: rows of . and #, or a fumen or its URL"),
        flag("", "page", "N", "start from this page of the fumen"),
    ]),
    Group::new("Look and feel", &[
        flag("B", "basic-colors", "", "the eight standard colours"),
        flag("k", "keymap", "NAME", "default, example, vi, wasd, guideline or a file"),
    ]),
    Group::new("Other ways to play", &[
        flag("", "daily", "", "today's sprint, the same for everyone"),
        flag("", "versus", "[WHO]", "the lobby, or a match against users and bots, as in ann,bot:easy,bot:normal,bot:hard"),
        flag("", "room", "NAME", "join this room, or open it"),
        flag("", "two-players", "", "a match for two at this keyboard"),
        flag("", "demo", "", "watch the bot"),
        flag("", "replay", "FILE", "watch a game log, or the record with this id"),
    ]),
    Group::new("Other people", &[
        flag("", "watch", "[USER]", "watch a game in progress"),
        flag("", "guest", "NAME", "be this guest of the login, with their own name, settings and games"),
        flag("", "serve", "", "what --host runs on the host"),
    ]),
    Group::new("Records, which need no terminal", &[
        flag("", "scores", "[all]", "print the high scores"),
        flag("", "standings", "[all]", "print everyone's best, the week and the ladder; --rules, --mode, --lines and --level narrow it"),
        flag("", "hiscores", "FILE", "use this score file"),
        flag("", "purge", "LOGIN", "for the admin: remove one login's or guest's entries"),
        flag("", "history", "", "print your games and your bests"),
        flag("", "verify", "FILE", "play a log or a record through and print its summary"),
        flag("", "export", "FILE", "print a log or a record as a fumen"),
        flag("", "print-keymap", "", "print the keys in force, as a keymap file"),
        flag("h", "help", "", "print this"),
        flag("", "version", "", "print the version"),
    ]),
]);

impl Group {
    fn new(title: &'static str, flags: &[Flag]) -> Self {
        let mut group = Self { title, flags: Vec::new() };
        group.add_settings_after(title);
        flags.iter().for_each(|&flag| group.add(flag));
        group
    }

    fn add(&mut self, flag: Flag) {
        self.flags.push(flag);
        self.add_settings_after(flag.long);
    }

    /// Adds the flag of each setting that is to be listed straight after the flag or heading
    /// `name`.
    fn add_settings_after(&mut self, name: &str) {
        for setting in Setting::ALL.iter().filter(|setting| setting.row().after == name) {
            let row = setting.row();
            let describes_game = row.is_same_in.is_some();
            self.add(Flag {
                describes_game,
                ..flag(row.short, setting.name(), row.value, row.help)
            });
        }
    }
}

pub fn all() -> impl Iterator<Item = &'static Flag> {
    GROUPS.iter().flat_map(|group| &group.flags)
}

impl Flag {
    fn has_value(&self) -> HasArg {
        match self.value.chars().next() {
            None => HasArg::No,
            Some('[') => HasArg::Maybe,
            Some(_) => HasArg::Yes,
        }
    }

    /// Returns a flag's name in the form that messages use, such as `-w/--width`.
    pub(crate) fn title(name: &str) -> String {
        match all().find(|flag| flag.long == name || flag.short == name) {
            Some(Flag { short: "", long, .. }) => format!("--{long}"),
            Some(Flag { short, long, .. }) => format!("-{short}/--{long}"),
            None => {
                format!("{}{}", if name.chars().count() == 1 { "-" } else { "--" }, excerpt(name))
            }
        }
    }
}

pub(crate) fn read(args: impl IntoIterator<Item = OsString>) -> Result<Matches, Failure> {
    let mut options = Options::new();
    for flag in all() {
        options.opt(flag.short, flag.long, flag.help, flag.value, flag.has_value(), Occur::Multi);
    }
    let matches = options.parse(spell_out(args)?).map_err(|fail| {
        Failure::Usage(match fail {
            Fail::ArgumentMissing(name) => {
                let help =
                    all().find(|it| it.long == name || it.short == name).map_or("", |it| it.help);
                format!("{} needs a value: {help}", Flag::title(&name))
            }
            Fail::UnexpectedArgument(name) => format!("{} takes no value", Flag::title(&name)),
            Fail::UnrecognizedOption(name) => unknown(&Flag::title(&name)),
            other => other.to_string(),
        })
    })?;
    match matches.free.first() {
        Some(word) => Err(Failure::Usage(unknown(&format!("'{}'", excerpt(word))))),
        None => Ok(matches),
    }
}

fn unknown(what: &str) -> String {
    format!("{what} is not a flag; --help lists them")
}

/// Expands abbreviated flags, and joins each optional value to its flag with `=`. getopts does
/// neither.
fn spell_out(args: impl IntoIterator<Item = OsString>) -> Result<Vec<String>, Failure> {
    let mut spelled: Vec<String> = Vec::new();
    let mut awaited = HasArg::No;
    for arg in args {
        let arg = arg.into_string().map_err(|arg| {
            Failure::Usage(format!("'{}' is not UTF-8, as flags and values must be", arg.display()))
        })?;
        match (std::mem::replace(&mut awaited, HasArg::No), spelled.last_mut()) {
            (HasArg::Maybe, Some(flag)) if !arg.starts_with('-') => *flag += &format!("={arg}"),
            (HasArg::Yes, _) => spelled.push(arg),
            _ => match arg.strip_prefix("--").filter(|long| !long.is_empty()) {
                Some(long) => {
                    let (prefix, value) = long.split_at(long.find('=').unwrap_or(long.len()));
                    let flag = complete(prefix)?;
                    awaited = if value.is_empty() { flag.has_value() } else { HasArg::No };
                    spelled.push(format!("--{}{value}", flag.long));
                }
                None => {
                    awaited = awaited_by_short_flags(&arg);
                    spelled.push(arg);
                }
            },
        }
    }
    Ok(spelled)
}

/// Tells whether the next argument is the value of a short flag. It is after `-Cw`, but not after
/// `-Cw12`.
fn awaited_by_short_flags(arg: &str) -> HasArg {
    let takes_value =
        |letter| all().any(|it| it.short.starts_with(letter) && it.has_value() == HasArg::Yes);
    let is_awaiting = arg.starts_with('-') && arg.find(takes_value) == Some(arg.len() - 1);
    if is_awaiting { HasArg::Yes } else { HasArg::No }
}

/// Finds the flag that an abbreviation stands for. A flag of the C program, which is any flag with
/// a short form, wins over newer flags, so that old abbreviations keep working.
fn complete(prefix: &str) -> Result<&'static Flag, Failure> {
    if let Some(flag) = all().find(|flag| flag.long == prefix) {
        return Ok(flag);
    }
    let candidates: Vec<&Flag> = all().filter(|flag| flag.long.starts_with(prefix)).collect();
    let originals: Vec<&Flag> =
        candidates.iter().copied().filter(|it| !it.short.is_empty()).collect();
    match (&candidates[..], &originals[..]) {
        ([only], _) | (_, [only]) => Ok(only),
        // An abbreviation such as `--hos` means `--host`, although `--host-program` also begins
        // with it.
        ([first, second], _) if second.long.starts_with(&format!("{}-", first.long)) => Ok(first),
        ([], _) => Err(Failure::Usage(unknown(&format!("--{}", excerpt(prefix))))),
        (several, _) => {
            let names: Vec<String> =
                several.iter().map(|flag| format!("--{}", flag.long)).collect();
            Err(Failure::Usage(format!(
                "--{prefix} is ambiguous; it could be {}",
                names.join(", ")
            )))
        }
    }
}
