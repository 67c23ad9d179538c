//! This module stops the ssh for a jump host from using a shared master connection. Command-line
//! options do not reach that ssh, but a configuration file that is given with `-F` does.

use crate::config;
use crate::store::files;
use std::path::{self, PathBuf};

const DEFAULT_FILES: &str = "~/.ssh/config /etc/ssh/ssh_config";

/// Writes an ssh configuration that turns connection sharing off and then includes the files that
/// ssh would have read anyway. Returns its path, or None if it cannot be written or safely named.
pub(crate) fn without_masters() -> Option<PathBuf> {
    let command = config::ssh_command().unwrap_or_default();
    let own_file = command.split_once(" -F").and_then(|(_, rest)| rest.split_whitespace().next());
    let included = match own_file {
        None => DEFAULT_FILES.into(),
        Some(name) => shell_safe(path::absolute(name).ok().filter(|path| path.is_file())?)?,
    };
    let path = shell_safe(config::state_folder()?.join("redial-ssh-config"))?;
    files::replace(path.as_ref(), format!("ControlPath none\nInclude {included}\n").as_bytes())
        .ok()?;
    Some(path.into())
}

/// Returns the path if it needs no quoting, because ssh puts it into a shell command unquoted.
fn shell_safe(path: PathBuf) -> Option<String> {
    let is_plain = |ch: char| ch.is_alphanumeric() || "/._-".contains(ch);
    path.into_os_string().into_string().ok().filter(|text| text.chars().all(is_plain))
}
