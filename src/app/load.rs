//! The files that flags and settings name, read or refused.

use crate::config;
use crate::engine::Size;
use crate::failure::Failure;
use crate::play::board_file;
use crate::play::fumen::{import::StartPosition, link::is_fumen_or_url, pages::PageNumber};
use crate::play::log::{GameLog, LogError};
use crate::play::replay::{Replay, ReplayBoards};
use crate::settings::Settings;
use crate::store::files::{read_text, read_text_if_present};
use crate::store::games::{LoadError, opponent_log, read_log};
use crate::store::settings_file::{self, themes_named};
use crate::text::{LineError, excerpt};
use crate::ui::input::Keymap;
use crate::ui::view::Theme;
use std::path::{Path, PathBuf};

fn or_one_of(names: impl Iterator<Item = &'static str>) -> String {
    format!("name a file, or one of {}", names.collect::<Vec<_>>().join(", "))
}

/// The named file or built-in map, or else the player's own, or else the default.
pub fn keymap(name: Option<&str>) -> Result<Keymap, Failure> {
    let built_in = name.filter(|name| !Path::new(name).is_file()).and_then(Keymap::built_in);
    let (path, text) = match (built_in, name, config::keymap_file()) {
        (Some(keymap), ..) => return Ok(keymap),
        (_, Some(name), _) => (name.into(), read_text(name.as_ref()).map(Some)),
        (_, _, Some(own)) => (own.clone(), read_text_if_present(&own)),
        _ => return Ok(Keymap::default()),
    };
    match text
        .map_err(|error| Failure::unreadable(&path, &error, &or_one_of(Keymap::built_in_names())))?
    {
        Some(text) => Keymap::parse(&text).map_err(|error| Failure::in_file(&path, error)),
        None => Ok(Keymap::default()),
    }
}

pub fn theme(name: &str) -> Result<Theme, Failure> {
    if let Some(theme) = Theme::built_in(name) {
        return Ok(theme);
    }
    let (path, allowed) = (theme_path(name), or_one_of(Theme::built_in_names()));
    if !name.contains(['/', '.']) && !path.exists() {
        return Err(Failure::Usage(format!("theme cannot be '{}'; {allowed}", excerpt(name))));
    }
    let text = read_text(&path).map_err(|error| Failure::unreadable(&path, &error, &allowed))?;
    Theme::parse(&text).map_err(|error| Failure::in_file(&path, error))
}

/// The settings file has no shell to expand `~` for it, and no current folder of its own.
fn theme_path(name: &str) -> PathBuf {
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let beside_settings = || config::settings_file().map(|file| file.with_file_name(name));
    let elsewhere = || beside_settings().filter(|path| !Path::new(name).exists() && path.is_file());
    in_home.or_else(elsewhere).unwrap_or_else(|| name.into())
}

/// The named file or, if there is none, the fumen or URL that is given in place of a name.
pub fn board(given: &str, size: Size, page: Option<PageNumber>) -> Result<StartPosition, Failure> {
    let path = Path::new(given);
    if is_fumen_or_url(given) && !path.exists() {
        let refuse = |error: LineError| Failure::Usage(format!("--board: {}", error.cause));
        return board_file::parse(given, size, page).map_err(refuse);
    }
    let remedy = "--board takes a file with rows of . and #, or a fumen that begins v115@";
    let text = read_text(path).map_err(|error| Failure::unreadable(path, &error, remedy))?;
    board_file::parse(&text, size, page).map_err(|error| Failure::in_file(path, error))
}

/// Reads a game log, and plays it through with `play`.
pub fn played<T>(
    path: &Path,
    play: impl FnOnce(GameLog) -> Result<T, LogError>,
) -> Result<T, Failure> {
    let played = read_log(path).and_then(|log| Ok::<_, LoadError>(play(log)?));
    played.map_err(|error| {
        Failure::Other(format!("{}: {error}; --history lists your game logs", path.display()))
    })
}

/// A log to watch, as far as it is whole, and the other board if it is a round that has one.
pub fn boards(path: &Path) -> Result<ReplayBoards, Failure> {
    let replay = |path: &Path| played(path, Replay::new);
    let ours = replay(path)?;
    let theirs = ours.header().opponent.as_ref().and_then(|_| replay(&opponent_log(path)).ok());
    let is_same_round = |theirs: &Replay| theirs.header().setup == ours.header().setup;
    Ok(ReplayBoards { theirs: theirs.filter(is_same_round), ours })
}

pub fn is_own_theme(name: &str) -> bool {
    Theme::built_in(name).is_none() && theme(name).is_ok()
}

#[derive(Default)]
pub struct SavedSettings {
    pub settings: Settings,
    pub own_themes: Vec<String>,
}

/// What was wrong with the file is added to `warnings`.
pub fn settings(warnings: &mut Vec<String>) -> SavedSettings {
    let Some(path) = config::settings_file() else { return SavedSettings::default() };
    let text = read_text_if_present(&path).unwrap_or_else(|error| {
        warnings.push(Failure::unreadable(&path, &error, "using the defaults").message().into());
        None
    });
    let text = text.unwrap_or_default();
    let check_theme = |name: &str| theme(name).map(drop).map_err(|it| it.message().to_owned());
    let mut errors = Vec::new();
    let settings = settings_file::parse(&text, check_theme, &mut errors);
    const MOST_REPORTED: usize = 10;
    let skipped = |error| {
        format!(
            "{} (line skipped)",
            Failure::in_file(config::abbreviated(&path).as_ref(), error).message()
        )
    };
    warnings.extend(errors.into_iter().take(MOST_REPORTED).map(skipped));
    const MOST_THEMES: usize = 32;
    let own_themes = themes_named(&text).filter(|name| is_own_theme(name)).take(MOST_THEMES);
    SavedSettings { settings, own_themes: own_themes.map(String::from).collect() }
}
