//! A scratch home folder, and commands that run in it.

use super::{Link, Player};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;
use tetrominotris::sys::hub_files::Lobby;

pub const GAME: &str = env!("CARGO_BIN_EXE_tetrominotris");

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o755)).unwrap();
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn state(&self, name: &str) -> PathBuf {
        self.path(".local/state/tetrominotris").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns the paths of the game logs, oldest first.
    pub fn logs(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.state("games")).into_iter().flatten();
        let mut logs: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        logs.retain(|path| path.extension().is_some_and(|it| it == "ttr"));
        logs.sort_by_key(|path| path.metadata().unwrap().modified().unwrap());
        logs
    }

    /// Returns a command that runs in this home with a clean environment. Each home has a lobby of
    /// its own, so that the games of different tests cannot find each other.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .current_dir(self.0.path())
            .env("PATH", std::env::var_os("PATH").unwrap());
        command.envs([("HOME", self.0.path()), ("TETROMINOTRIS_LOBBY", self.0.path())]);
        command.envs([("TERM", "xterm-256color"), ("LANG", "C.UTF-8")]);
        command
    }

    pub fn game(&self, flags: &str) -> Command {
        let mut command = self.program(GAME);
        command.args(flags.split_whitespace());
        command
    }

    pub fn lobby(&self) -> Lobby {
        Lobby::named(self.0.path().to_str().unwrap())
    }

    /// Returns the process ids of the rooms that are open in this home's lobby.
    pub fn rooms(&self) -> Vec<u32> {
        let is_room = |id: &u32| {
            fs::read(format!("/proc/{id}/cmdline"))
                .is_ok_and(|it| it.starts_with(b"tetrominotris-room\0"))
        };
        self.lobby().folders().map(|it| it.address.process).filter(is_room).collect()
    }

    /// Returns the paths of all the files that this home's lobby has in `/tmp`.
    pub fn hub_files(&self) -> Vec<PathBuf> {
        let entries = self.lobby().folders().flat_map(|it| fs::read_dir(it.path())).flatten();
        entries.flatten().map(|it| it.path()).collect()
    }

    /// Runs the game to its end without a terminal.
    pub fn run(&self, flags: &str) -> Output {
        self.game(flags).output().unwrap()
    }

    /// Starts the game on an 80x24 terminal, and waits for the menu.
    pub fn open(&self, flags: &str) -> Player {
        let mut player = Player::spawn(self.game(flags), (80, 24), Link::PERFECT);
        player.see("New game");
        player
    }

    /// Starts the game on an 80x24 terminal, and begins to play.
    pub fn play(&self, flags: &str) -> Player {
        let mut player = self.open(flags);
        player.start();
        player
    }
}

/// A room waits for players who were killed, and keeps their results. No test comes back for those.
impl Drop for Home {
    fn drop(&mut self) {
        for room in self.rooms() {
            _ = kill(Pid::from_raw(room as i32), Signal::SIGKILL);
        }
        self.hub_files().iter().for_each(|path| drop(fs::remove_file(path)));
        self.lobby().folders().for_each(|it| drop(fs::remove_dir(it.path())));
    }
}

pub fn stdout(output: &Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout.clone()).unwrap()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8(output.stderr.clone()).unwrap()
}
