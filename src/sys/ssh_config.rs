//! Keeping the ssh of a jump host away from its master connection. Options on the command line do not
//! reach that ssh, but a configuration file that is named there does.

use crate::config;
use crate::store::files;
use std::path::{self, PathBuf};

const USUAL_FILES: &str = "~/.ssh/config /etc/ssh/ssh_config";

/// Writes a file that turns sharing off, and then includes what ssh would have read anyway. None if that
/// cannot be done safely.
pub fn without_masters() -> Option<PathBuf> {
    let command = config::ssh_command().unwrap_or_default();
    let own_file = command.split_once(" -F").and_then(|(_, rest)| rest.split_whitespace().next());
    let included = match own_file {
        None => USUAL_FILES.into(),
        Some(name) => plain(path::absolute(name).ok().filter(|path| path.is_file())?)?,
    };
    let path = plain(config::state_folder()?.join("redial-ssh-config"))?;
    files::replace(path.as_ref(), format!("ControlPath none\nInclude {included}\n").as_bytes())
        .ok()?;
    Some(path.into())
}

/// ssh puts the path of its configuration into a shell's command without quoting it.
fn plain(path: PathBuf) -> Option<String> {
    let is_plain = |ch: char| ch.is_alphanumeric() || "/._-".contains(ch);
    path.into_os_string().into_string().ok().filter(|text| text.chars().all(is_plain))
}
