//! Reads the files that flags and settings name, and turns each failure into a message for the
//! player.

use crate::config;
use crate::engine::{Named, Size};
use crate::failure::Failure;
use crate::play::board_file;
use crate::play::fumen::{import::StartPosition, link::is_fumen_or_url, pages::PageNumber};
use crate::settings::Settings;
use crate::store::files::{read_text, read_text_if_present};
use crate::store::settings_file::{self, themes_named};
use crate::text::{LineError, excerpt};
use crate::ui::input::{KeyboardUse, Keymap};
use crate::ui::view::Theme;
use std::path::{Path, PathBuf};
use strum::{IntoStaticStr, VariantArray};

fn or_one_of(names: impl Iterator<Item = &'static str>) -> String {
    format!("name a file, or one of {}", names.collect::<Vec<_>>().join(", "))
}

/// Whose keys a keymap holds: a player's who has the whole keyboard, or one of two who share it.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum KeymapOwner {
    Solo,
    Left,
    Right,
}

impl KeymapOwner {
    pub(crate) fn path(self) -> Option<PathBuf> {
        let path = config::keymap_file()?;
        Some(if self == Self::Solo {
            path
        } else {
            path.with_file_name(format!("keymap-{}", self.name()))
        })
    }

    /// Returns the position among two who share a keyboard.
    pub(crate) fn side(self) -> Option<usize> {
        [Self::Left, Self::Right].iter().position(|&it| it == self)
    }
}

/// Loads the keymap in someone's file, or their built-in one if there is no such file.
pub(crate) fn saved_keymap(owner: KeymapOwner) -> Result<Keymap, Failure> {
    let Some(side) = owner.side() else { return keymap(None) };
    let path = owner.path().unwrap_or_default();
    match read_text_if_present(&path)
        .map_err(|error| Failure::unreadable(&path, &error, "repair or remove it"))?
    {
        Some(text) => Keymap::parse_for(&text, KeyboardUse::Shared)
            .map_err(|error| Failure::in_file(&path, error)),
        None => Ok(Keymap::built_in_shared()[side].clone()),
    }
}

/// Loads the keymaps of two people who share a keyboard, from left to right.
pub(crate) fn shared_keymaps() -> Result<[Keymap; 2], Failure> {
    let (left, right) = (saved_keymap(KeymapOwner::Left)?, saved_keymap(KeymapOwner::Right)?);
    match left.key_shared_with(&right) {
        None => Ok([left, right]),
        Some(key) => {
            let folder = config::display_path(&config::keymap_file().unwrap_or_default());
            Err(Failure::Other(format!(
                "both players have the key {key}; change {folder}-left or {folder}-right"
            )))
        }
    }
}

/// Loads the keymap file or built-in keymap with this name. With no name, it loads the player's own
/// keymap file if they have one, and otherwise the default keymap.
pub(crate) fn keymap(name: Option<&str>) -> Result<Keymap, Failure> {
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

pub(crate) fn theme(name: &str) -> Result<Theme, Failure> {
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

/// Finds a theme file. No shell expands a name that comes from the settings file, so this expands
/// `~`, and also looks in the settings file's folder.
fn theme_path(name: &str) -> PathBuf {
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let beside_settings = || config::settings_file().map(|file| file.with_file_name(name));
    let elsewhere = || beside_settings().filter(|path| !Path::new(name).exists() && path.is_file());
    in_home.or_else(elsewhere).unwrap_or_else(|| name.into())
}

/// Loads the starting position for `--board`. `given` is a file's name or, if no such file exists,
/// a fumen (a board encoded as text) or a URL that contains one.
pub(crate) fn board(
    given: &str,
    size: Size,
    page: Option<PageNumber>,
) -> Result<StartPosition, Failure> {
    let path = Path::new(given);
    if is_fumen_or_url(given) && !path.exists() {
        let refuse = |error: LineError| Failure::Usage(format!("--board: {}", error.cause));
        return board_file::parse(given, size, page).map_err(refuse);
    }
    let remedy = "--board takes a file with rows of . and #, or a fumen that begins v115@";
    let text = read_text(path).map_err(|error| Failure::unreadable(path, &error, remedy))?;
    board_file::parse(&text, size, page).map_err(|error| Failure::in_file(path, error))
}

pub(crate) fn is_own_theme(name: &str) -> bool {
    Theme::built_in(name).is_none() && theme(name).is_ok()
}

#[derive(Default)]
pub(crate) struct SavedSettings {
    pub(crate) settings: Settings,
    pub(crate) own_themes: Vec<String>,
}

/// Reads the settings file. Each bad line is skipped, and described in `warnings`.
pub(crate) fn settings(warnings: &mut Vec<String>) -> SavedSettings {
    let Some(path) = config::settings_file() else { return SavedSettings::default() };
    let text = read_text_if_present(&path).unwrap_or_else(|error| {
        warnings.push(Failure::unreadable(&path, &error, "using the defaults").message().into());
        None
    });
    let text = text.unwrap_or_default();
    let check_theme = |name: &str| theme(name).map(drop).map_err(|it| it.message().to_owned());
    let mut errors = Vec::new();
    let settings = settings_file::parse(&text, check_theme, &mut errors);
    const MAX_REPORTED: usize = 10;
    let skipped = |error| {
        format!(
            "{} (line skipped)",
            Failure::in_file(config::display_path(&path).as_ref(), error).message()
        )
    };
    warnings.extend(errors.into_iter().take(MAX_REPORTED).map(skipped));
    const MAX_THEMES: usize = 32;
    let own_themes = themes_named(&text).filter(|name| is_own_theme(name)).take(MAX_THEMES);
    SavedSettings { settings, own_themes: own_themes.map(String::from).collect() }
}
