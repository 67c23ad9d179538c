//! What the build and the environment decide: the version, and where files are.

use std::path::{Path, PathBuf};

pub const NAME: &str = "tetrominotris";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// What a client asks its host to run.
pub const SERVE_COMMAND: &str = "tetrominotris --serve";

/// Places in each high-score table.
pub const HISCORES_COUNT: usize = match option_env!("TETROMINOTRIS_HISCORES_COUNT") {
    None => 3,
    Some(text) => match usize::from_str_radix(text, 10) {
        Ok(count @ 3..=100) => count,
        _ => panic!("TETROMINOTRIS_HISCORES_COUNT must be a number from 3 to 100"),
    },
};

/// The score file of the whole host, if the build names one.
pub fn shared_scores() -> Option<PathBuf> {
    option_env!("TETROMINOTRIS_HISCORES_FILE").filter(|path| !path.is_empty()).map(PathBuf::from)
}

pub fn own_scores() -> Option<PathBuf> {
    Some(state_folder()?.join("hi-scores"))
}

pub fn keymap_file() -> Option<PathBuf> {
    Some(config_folder()?.join("keymap"))
}

pub fn settings_file() -> Option<PathBuf> {
    Some(config_folder()?.join("settings"))
}

pub fn state_folder() -> Option<PathBuf> {
    folder("XDG_STATE_HOME", ".local/state")
}

fn config_folder() -> Option<PathBuf> {
    folder("XDG_CONFIG_HOME", ".config")
}

fn folder(variable: &str, under_home: &str) -> Option<PathBuf> {
    let named = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(named.or_else(|| Some(std::env::home_dir()?.join(under_home)))?.join(NAME))
}

/// A path for the screen, with `~` for the home folder.
pub fn abbreviated(path: &Path) -> String {
    let (path, home) = (path.to_string_lossy(), std::env::home_dir().unwrap_or_default());
    let in_home = path.strip_prefix(&*home.to_string_lossy()).filter(|rest| rest.starts_with('/'));
    in_home.map_or_else(|| path.to_string(), |rest| format!("~{rest}"))
}

/// Players meet only those whose lobby has the same name.
pub fn lobby_name() -> String {
    std::env::var("TETROMINOTRIS_LOBBY").unwrap_or_default()
}

/// What the player runs in place of `ssh`, in a shell's words.
pub fn ssh_command() -> Option<String> {
    std::env::var("TETROMINOTRIS_SSH").ok().filter(|command| !command.trim().is_empty())
}

/// Whether the player is at another machine. mosh logs in through ssh and keeps its variables, and
/// the arcade account can be reached in no other way.
pub fn is_reached_through_ssh() -> bool {
    ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"].into_iter().any(is_set)
}

pub fn is_inside_tmux() -> bool {
    is_set("TMUX")
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Whether sshd has forced the game on a guest who asked for exactly the serving command.
pub fn guest_asks_to_be_served() -> bool {
    std::env::var_os("SSH_ORIGINAL_COMMAND").is_some_and(|command| command == SERVE_COMMAND)
}
