//! The path of this program's own file, for starting it again.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The path is lost if an upgrade replaces the file, so the first call should come early.
pub(crate) fn path() -> Option<&'static Path> {
    static PATH: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::current_exe().ok());
    PATH.as_deref()
}
