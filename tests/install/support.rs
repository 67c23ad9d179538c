//! Paths, commands and checks that every kind of installation uses.

use crate::harness::stdout;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const SOURCE: &str = env!("CARGO_MANIFEST_DIR");
/// Kept between runs, so that only the first builds everything.
pub const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
pub const NOBODY: u32 = 65534;

#[track_caller]
pub fn run(command: &mut Command) -> String {
    stdout(&command.output().unwrap())
}

/// Returns a command for a program that compiles the game. It has the lowest priority, so that it
/// does not starve the games that other tests are playing.
pub fn compiling(program: &str) -> Command {
    let mut command = Command::new("nice");
    command.args(["-n", "19", program]);
    command
}

/// Returns a command like that of [`compiling`], which saves time by not optimising. With Cargo 1.91
/// or later, all such commands also share their compiled dependencies.
pub fn compiling_unoptimised(program: &str) -> Command {
    let mut command = compiling(program);
    command.env("CARGO_BUILD_BUILD_DIR", Path::new(SCRATCH).join("unoptimised"));
    for (setting, value) in [("OPT_LEVEL", "0"), ("LTO", "off")] {
        command.env(format!("CARGO_PROFILE_RELEASE_{setting}"), value);
    }
    command
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() { [files_under(&path), vec![path]].concat() } else { vec![path] }
        })
        .collect()
}

pub fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().mode() & 0o7777
}

/// The owner, the group and the mode.
pub fn access(path: &Path) -> (u32, u32, u32) {
    let metadata = path.metadata().unwrap();
    (metadata.uid(), metadata.gid(), mode(path))
}

pub fn games_group() -> u32 {
    nix::unistd::Group::from_name("games").unwrap().unwrap().gid.as_raw()
}

/// The package of this version that cpack left in a folder.
pub fn package(folder: &Path, ending: &str) -> PathBuf {
    let is_it = |name: &str| name.contains(env!("CARGO_PKG_VERSION")) && name.ends_with(ending);
    let mut entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.find(|entry| is_it(&entry.file_name().to_string_lossy())).unwrap().path()
}

/// A score file and the replay file beside it.
pub struct SharedFiles(pub [PathBuf; 2]);

impl SharedFiles {
    pub fn at(scores: PathBuf) -> Self {
        let replays = format!("{}.replays", scores.display());
        Self([scores, replays.into()])
    }

    pub fn fill(&self) {
        self.0.iter().for_each(|file| fs::write(file, "precious").unwrap());
    }

    #[track_caller]
    pub fn assert_hold(&self, contents: &str) {
        for file in &self.0 {
            assert_eq!((&*fs::read_to_string(file).unwrap(), mode(file)), (contents, 0o664));
        }
    }

    #[track_caller]
    pub fn assert_shared_through(&self, game: &Path) {
        assert_eq!(access(game), (0, games_group(), 0o2755));
        for file in &self.0 {
            assert_eq!(access(file), (0, games_group(), 0o664), "{file:?}");
        }
    }
}
