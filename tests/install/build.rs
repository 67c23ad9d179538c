//! A real build, outside the checkout.

use crate::harness::Home;
use crate::support::{SCRATCH, SOURCE, compiling_unoptimised, run};
use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard};

/// A build for a prefix that any user can reach. The tests take turns with it.
pub struct Build {
    folder: PathBuf,
    pub prefix: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Build {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let folder = Path::new(SCRATCH).join("cmake");
        let prefix =
            std::env::temp_dir().join(format!("tetrominotris-test-{}", std::process::id()));
        let mut cmake = Command::new("cmake");
        cmake
            .args(["-S", SOURCE, "-B"])
            .arg(&folder)
            .arg(format!("-DCMAKE_INSTALL_PREFIX={}", prefix.display()));
        run(cmake.args([
            "-DTETROMINOTRIS_HISCORES_FILE=var/games/scores",
            "-DTETROMINOTRIS_HISCORES_COUNT=5",
        ]));
        run(compiling_unoptimised("make").current_dir(&folder));
        Self { folder, prefix, _turn: turn }
    }

    /// As under sudo: with no Rust to be had, and here with a careless umask too.
    pub fn install(&self, destination: &Path) {
        let mut make = Command::new("sh");
        make.args(["-c", "umask 0; make install"]).current_dir(&self.folder);
        let printed = run(make
            .env_clear()
            .env("PATH", "/usr/local/bin:/usr/bin:/bin")
            .env("DESTDIR", destination));
        assert!(!printed.contains("with cargo"), "{printed}");
    }

    pub fn under(&self, root: &Path, path: &str) -> PathBuf {
        root.join(self.prefix.strip_prefix("/").unwrap()).join(path)
    }

    pub fn as_user(&self, user: u32, home: &Home, flags: &str) -> Command {
        std::os::unix::fs::chown(home.path(""), Some(user), Some(user)).unwrap();
        let mut command = home.program(self.prefix.join("bin/tetrominotris"));
        command
            .args(flags.split_whitespace())
            .uid(user)
            .gid(user)
            .env("TETROMINOTRIS_LOBBY", &self.prefix);
        command
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        drop(fs::remove_dir_all(&self.prefix));
    }
}
