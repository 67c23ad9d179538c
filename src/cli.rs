//! Parses the command line into checked values.

pub mod flags;
mod opponents;

pub use opponents::Opponents;

use crate::engine::{Mode, Named, Piece, Preset, Setup, WordSize};
use crate::failure::Failure;
use crate::net::room_state::RoomName;
use crate::person::{self, GuestName};
use crate::play::board_file;
use crate::play::drill::DrillKind;
use crate::play::fumen::pages::PageNumber;
use crate::settings::{BadValue, Setting, Settings, number_in};
use crate::text::excerpt;
use crate::ui::view::Theme;
use flags::Flag;
use getopts::Matches;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Play(FirstScreen),
    Help,
    Version,
    Scores(TablesToPrint),
    Standings(TablesToPrint),
    /// Removes the entries of the guest with this name, or of the login and all its guests.
    Purge(String),
    History,
    PrintKeymap,
    Verify(PathBuf),
    Export(PathBuf),
    Serve,
}

/// Which tables `--scores` or `--standings` prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TablesToPrint {
    Usual,
    All,
}

/// The screen that the game starts on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FirstScreen {
    Menu,
    Daily,
    Demo,
    Drill(DrillKind),
    Replay(PathBuf),
    Lobby,
    Versus(Opponents),
    Room(RoomName),
    TwoPlayers,
    /// The list of games to watch. If a user is named, their game opens as soon as they start one.
    WatchList(Option<String>),
}

impl FirstScreen {
    pub(crate) fn is_match(&self) -> bool {
        matches!(self, Self::Lobby | Self::Versus(_) | Self::Room(_) | Self::TwoPlayers)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardLength {
    Cells(i32),
    Fit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub action: Action,
    /// The settings that flags give, with their values as written.
    pub(crate) setting_flags: Vec<SettingFlag>,
    pub(crate) width: Option<BoardLength>,
    pub(crate) height: Option<BoardLength>,
    pub(crate) word_size: WordSize,
    pub(crate) seed: Option<u64>,
    pub(crate) queue: Option<Vec<Piece>>,
    /// The value of `--board`: a file's name, or a board in the fumen text format.
    pub(crate) board: Option<String>,
    /// The page to start from, if `board` is a fumen.
    pub(crate) page: Option<PageNumber>,
    pub(crate) keymap: Option<String>,
    pub(crate) hiscores: Option<PathBuf>,
    pub(crate) guest: Option<GuestName>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SettingFlag {
    pub(crate) setting: Setting,
    value: String,
}

impl Options {
    /// Returns the saved settings with the flags applied over them.
    pub fn apply_to(&self, mut settings: Settings) -> Settings {
        if self.hiscores.is_some() {
            settings.host = None;
        }
        if self.gives(Setting::Lines) {
            settings.mode = Some(Mode::Sprint);
        }
        if self.gives(Setting::Color) {
            settings.theme = None;
        }
        let saved_host = settings.host.clone();
        for SettingFlag { setting, value } in &self.setting_flags {
            settings.set(*setting, value).expect("the value was checked when it was read");
        }
        // The saved path of the program is for the saved host, so it is dropped if a flag names
        // another host.
        if saved_host.is_some() && saved_host != settings.host && !self.gives(Setting::HostProgram)
        {
            settings.host_program = None;
        }
        settings
    }

    pub(crate) fn gives(&self, setting: Setting) -> bool {
        self.setting_flags.iter().any(|given| given.setting == setting)
    }
}

pub fn parse(args: impl IntoIterator<Item = OsString>) -> Result<Options, Failure> {
    let found = flags::read(args)?;
    let path = |text: &str| (!text.is_empty()).then(|| PathBuf::from(text));
    let name = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    let (least, usual, most) = (Setup::SMALLEST, Setup::DEFAULT_SIZE, Setup::LARGEST);
    let queues = format!("up to {} of the letters T, I, O, L, J, S and Z", Setup::MAX_QUEUE);
    let options = Options {
        setting_flags: setting_flags(&found)?,
        width: board_length(&found, "width", least.width..=most.width, usual.width)?,
        height: board_length(&found, "height", least.height..=most.height, usual.height)?,
        word_size: last_value(
            &found,
            "word-size",
            &Named::names(WordSize::ALL),
            WordSize::from_name,
        )?
        .unwrap_or_default(),
        seed: last_value(&found, "seed", &format!("a number from 0 to {}", u64::MAX), |it| {
            it.parse().ok()
        })?,
        queue: last_value(&found, "queue", &queues, board_file::parse_queue)?,
        board: last_value(&found, "board", "a file's name, a fumen or its URL", name)?,
        page: last_value(
            &found,
            "page",
            &format!("a number from 1 to {}", PageNumber::MAX),
            |it| it.parse().ok(),
        )?,
        keymap: last_value(&found, "keymap", "a name or a file", name)?,
        hiscores: last_value(&found, "hiscores", "a file's name", path)?,
        guest: last_value(&found, "guest", &GuestName::allowed(), GuestName::parse)?,
        action: action(&found, path)?,
    };
    if options.hiscores.is_some() && options.apply_to(Settings::default()).host.is_some() {
        return Err(Failure::Usage("--host cannot go with --hiscores; give one of them".into()));
    }
    if options.page.is_some() && options.board.is_none() {
        return Err(Failure::Usage("--page is a page of a fumen; give that with --board".into()));
    }
    if options.gives(Setting::Lines)
        && options.apply_to(Settings::default()).mode != Some(Mode::Sprint)
    {
        return Err(Failure::Usage(
            "--lines is the length of a sprint; give --mode sprint, or no --mode".into(),
        ));
    }
    Ok(options)
}

pub(crate) fn bad_value(flag: &str, value: &str, allowed: &str) -> Failure {
    Failure::Usage(format!("{} cannot be '{}'; use {allowed}", Flag::title(flag), excerpt(value)))
}

/// Checks every value that was given for a flag, and returns the last one.
fn last_value<T>(
    found: &Matches,
    flag: &str,
    allowed: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Failure> {
    let checked =
        |_, text: &String| read(text).map(Some).ok_or_else(|| bad_value(flag, text, allowed));
    found.opt_strs(flag).iter().try_fold(None, checked)
}

/// Whether the flag was given, and had no value the last time that it was given.
fn ends_without_value(found: &Matches, flag: &str) -> bool {
    let last_with_value = found.opt_strs_pos(flag).last().map(|&(position, _)| position);
    found.opt_positions(flag).last().copied() > last_with_value
}

fn board_length(
    found: &Matches,
    flag: &str,
    range: std::ops::RangeInclusive<i32>,
    usual: i32,
) -> Result<Option<BoardLength>, Failure> {
    let (least, most) = (*range.start() as u32, *range.end() as u32);
    last_value(found, flag, &format!("a number from {least} to {most}, default or fit"), |text| {
        match text.to_ascii_lowercase().as_str() {
            "default" => Some(BoardLength::Cells(usual)),
            "fit" => Some(BoardLength::Fit),
            number => number_in(least..=most, number).map(|cells| BoardLength::Cells(cells as i32)),
        }
    })
}

fn setting_flags(found: &Matches) -> Result<Vec<SettingFlag>, Failure> {
    let mut given = Vec::new();
    if found.opt_present("basic-colors") {
        given.push(SettingFlag { setting: Setting::Theme, value: Theme::BASIC.into() });
    }
    for &setting in Setting::ALL {
        let flag = setting.name();
        let allowed =
            if setting == Setting::Level { level_range(found) } else { setting.allowed() };
        let check = |text: &str| match Settings::default().set(setting, text) {
            Ok(()) => Some(text.to_owned()),
            Err(BadValue) => None,
        };
        let value = last_value(found, flag, &allowed, check)?;
        let value = if ends_without_value(found, flag) { Some("on".to_owned()) } else { value };
        given.extend(value.map(|value| SettingFlag { setting, value }));
    }
    Ok(given)
}

fn level_range(found: &Matches) -> String {
    let preset = found.opt_strs("rules").last().and_then(|name| Named::from_name(name));
    levels_of(preset.unwrap_or_default())
}

/// Describes a rule set's starting levels, for an error message.
pub(crate) fn levels_of(preset: Preset) -> String {
    let levels = preset.rules().levels;
    format!("{} to {} under the {} rules", levels.lowest, levels.highest_start, preset.name())
}

fn action(found: &Matches, path: impl Fn(&str) -> Option<PathBuf>) -> Result<Action, Failure> {
    let plain = |flag, action| (flag, found.opt_present(flag).then_some(action));
    let play = |flag, first_screen| plain(flag, Action::Play(first_screen));
    let file = |flag| last_value(found, flag, "a game log's name", &path);
    let user = |name: &str| person::normalized(name).filter(|name| !name.is_empty());
    let opponents = last_value(found, "versus", &Opponents::allowed(), Opponents::parse)?
        .filter(|_| !ends_without_value(found, "versus"));
    let room_names = format!("a name of up to {} letters, digits or marks", RoomName::MAX_CHARS);
    let room =
        last_value(found, "room", &room_names, |name| RoomName::try_from(name.to_owned()).ok())?;
    let watched = last_value(found, "watch", "a user's name", user)?
        .filter(|_| !ends_without_value(found, "watch"));
    let all = |word: &str| word.eq_ignore_ascii_case("all").then_some(TablesToPrint::All);
    let listed = |flag| {
        let given = last_value(found, flag, "all, or nothing", all)?;
        Ok(given.filter(|_| !ends_without_value(found, flag)).unwrap_or(TablesToPrint::Usual))
    };
    let actions = [
        plain("help", Action::Help),
        plain("version", Action::Version),
        plain("scores", Action::Scores(listed("scores")?)),
        plain("standings", Action::Standings(listed("standings")?)),
        (
            "purge",
            last_value(found, "purge", "a login's name, or LOGIN/GUEST", user)?.map(Action::Purge),
        ),
        plain("history", Action::History),
        plain("print-keymap", Action::PrintKeymap),
        ("verify", file("verify")?.map(Action::Verify)),
        ("export", file("export")?.map(Action::Export)),
        ("replay", file("replay")?.map(|log| Action::Play(FirstScreen::Replay(log)))),
        plain("serve", Action::Serve),
        play("watch", FirstScreen::WatchList(watched)),
        (
            "drill",
            last_value(found, "drill", &Named::names(DrillKind::ALL), DrillKind::from_name)?
                .map(|it| Action::Play(FirstScreen::Drill(it))),
        ),
        play("demo", FirstScreen::Demo),
        play("daily", FirstScreen::Daily),
        play("versus", opponents.map_or(FirstScreen::Lobby, FirstScreen::Versus)),
        ("room", room.map(|name| Action::Play(FirstScreen::Room(name)))),
        play("two-players", FirstScreen::TwoPlayers),
    ];
    let mut asked = actions.into_iter().filter_map(|(flag, action)| Some((flag, action?)));
    let Some((flag, action)) = asked.next() else { return Ok(Action::Play(FirstScreen::Menu)) };
    let is_match = ["versus", "room", "two-players"].contains(&flag);
    let fixes_game = is_match || ["daily", "replay", "watch", "drill", "standings"].contains(&flag);
    let rules = found.opt_strs("rules").last().and_then(|name| Preset::from_name(name));
    let is_allowed = |name: &str| match name {
        "rules" | "mode" | "lines" | "level" if flag == "standings" => true,
        "rules" => {
            is_match || (flag == "drill" && matches!(rules, Some(Preset::Modern | Preset::Turbo)))
        }
        "level" => is_match,
        _ => false,
    };
    let mut game_flags = flags::all().filter(|it| it.describes_game).map(|it| it.long);
    let game_flag =
        game_flags.find(|&name| fixes_game && found.opt_present(name) && !is_allowed(name));
    // Only a game passes this choice on to the score file, so it must not seem to work elsewhere.
    let is_unlisting_in_vain = found.opt_present("unlisted") && !matches!(action, Action::Play(_));
    match asked
        .next()
        .map(|(other, _)| other)
        .or(game_flag)
        .or(is_unlisting_in_vain.then_some("unlisted"))
    {
        Some(other) if action != Action::Help => Err(Failure::Usage(format!(
            "--{flag} cannot go with {}; give one of them",
            Flag::title(other)
        ))),
        _ => Ok(action),
    }
}
