//! The values that come from the build and the environment, such as the version and file paths.

use crate::person::GuestName;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(crate) const NAME: &str = "tetrominotris";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The command that a client runs on a host through ssh.
const SERVE_COMMAND: &str = "tetrominotris --serve";

/// The number of places in each high-score table.
pub(crate) const HISCORES_COUNT: usize = match option_env!("TETROMINOTRIS_HISCORES_COUNT") {
    None => 3,
    Some(text) => match usize::from_str_radix(text, 10) {
        Ok(count @ 3..=100) => count,
        _ => panic!("TETROMINOTRIS_HISCORES_COUNT must be a number from 3 to 100"),
    },
};

/// Returns the score file that all users of this machine share, if the build names one.
pub fn shared_scores() -> Option<PathBuf> {
    option_env!("TETROMINOTRIS_HISCORES_FILE").filter(|path| !path.is_empty()).map(PathBuf::from)
}

static GUEST: OnceLock<GuestName> = OnceLock::new();

/// Makes this run that of one guest of the login. Call it before any of the player's files is used.
pub(crate) fn set_guest(guest: GuestName) {
    GUEST.get_or_init(|| guest);
}

pub(crate) fn guest() -> Option<&'static GuestName> {
    GUEST.get()
}

/// A login's guests share this file, so that they meet in its tables where there is no shared one.
pub(crate) fn own_scores() -> Option<PathBuf> {
    Some(login_state_folder()?.join("hi-scores"))
}

pub(crate) fn keymap_file() -> Option<PathBuf> {
    Some(config_folder()?.join("keymap"))
}

pub fn settings_file() -> Option<PathBuf> {
    Some(config_folder()?.join("settings"))
}

pub(crate) fn state_folder() -> Option<PathBuf> {
    login_state_folder().map(for_guest)
}

fn login_state_folder() -> Option<PathBuf> {
    folder("XDG_STATE_HOME", ".local/state")
}

fn config_folder() -> Option<PathBuf> {
    folder("XDG_CONFIG_HOME", ".config").map(for_guest)
}

/// Returns the guest's part of one of the login's folders, or all of it if there is no guest.
fn for_guest(mut folder: PathBuf) -> PathBuf {
    folder.extend(guest().into_iter().flat_map(|guest| ["guests", guest.as_str()]));
    folder
}

fn folder(variable: &str, under_home: &str) -> Option<PathBuf> {
    let named = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(named.or_else(|| Some(std::env::home_dir()?.join(under_home)))?.join(NAME))
}

/// Formats a path for display, with `~` in place of the home folder.
pub(crate) fn display_path(path: &Path) -> String {
    let (path, home) = (path.to_string_lossy(), std::env::home_dir().unwrap_or_default());
    let in_home = path.strip_prefix(&*home.to_string_lossy()).filter(|rest| rest.starts_with('/'));
    in_home.map_or_else(|| path.to_string(), |rest| format!("~{rest}"))
}

/// Returns the name of the lobby to join. Players see each other only within the same lobby.
pub(crate) fn lobby_name() -> String {
    std::env::var("TETROMINOTRIS_LOBBY").unwrap_or_default()
}

/// Returns the shell command that the player has set to run in place of `ssh`, if any.
pub(crate) fn ssh_command() -> Option<String> {
    std::env::var("TETROMINOTRIS_SSH").ok().filter(|command| !command.trim().is_empty())
}

/// Returns whether the player is logged in from another machine. This covers mosh, which logs in
/// through ssh and keeps its variables, and the arcade account, which only ssh can reach.
pub(crate) fn is_reached_through_ssh() -> bool {
    ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"].into_iter().any(is_set)
}

pub(crate) fn is_inside_tmux() -> bool {
    is_set("TMUX")
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Returns whether an ssh client asked for [`SERVE_COMMAND`] and sshd ran a forced command instead.
pub(crate) fn is_forced_serve_request() -> bool {
    std::env::var_os("SSH_ORIGINAL_COMMAND").is_some_and(|command| command == SERVE_COMMAND)
}
