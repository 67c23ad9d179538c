//! Installing and packaging, and the installed game between two Unix users.

#[path = "../harness/mod.rs"]
mod harness;

use harness::{Home, Link, Player, TOP_OUT, stdout};
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard};
use tetrominotris::sys::users::name_of;

const SOURCE: &str = env!("CARGO_MANIFEST_DIR");
/// Kept between runs, so that only the first builds everything.
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const USERS: [u32; 2] = [1, 65534];

#[track_caller]
fn run(command: &mut Command) -> String {
    stdout(&command.output().unwrap())
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() { [files_under(&path), vec![path]].concat() } else { vec![path] }
        })
        .collect()
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().mode() & 0o7777
}

/// A build for a prefix that any user can reach. The tests take turns with it.
struct Build {
    folder: PathBuf,
    prefix: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Build {
    fn new() -> Self {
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
        run(Command::new("make").current_dir(&folder));
        Self { folder, prefix, _turn: turn }
    }

    /// As under sudo: with no Rust to be had, and here with a careless umask too.
    fn install(&self, destination: &Path) {
        let mut make = Command::new("sh");
        make.args(["-c", "umask 0; make install"]).current_dir(&self.folder);
        let printed = run(make
            .env_clear()
            .env("PATH", "/usr/local/bin:/usr/bin:/bin")
            .env("DESTDIR", destination));
        assert!(!printed.contains("with cargo"), "{printed}");
    }

    fn under(&self, root: &Path, path: &str) -> PathBuf {
        root.join(self.prefix.strip_prefix("/").unwrap()).join(path)
    }

    fn as_user(&self, user: u32, home: &Home, flags: &str) -> Command {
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

#[test]
fn make_install_honours_destdir_writes_nothing_for_the_world_and_keeps_scores() {
    let (build, stage) = (Build::new(), Home::new());
    let at = |path| build.under(&stage.path(""), path);
    build.install(&stage.path(""));
    assert!(!build.prefix.exists() && at("share/tetrominotris/keymaps/vi").exists());
    assert_eq!(
        (fs::read(at("var/games/scores")).unwrap().len(), mode(&at("var/games/scores"))),
        (0, 0o664)
    );
    assert!(files_under(&stage.path("")).iter().all(|path| mode(path) & 0o002 == 0));

    let scores = build.prefix.join("var/games/scores").display().to_string();
    assert!(run(Command::new(at("bin/tetrominotris")).arg("--help")).contains(&scores));
    assert!(fs::read_to_string(at("share/man/man6/tetrominotris.6")).unwrap().contains(&scores));

    fs::write(at("var/games/scores"), "precious").unwrap();
    fs::set_permissions(at("var/games/scores"), fs::Permissions::from_mode(0o666)).unwrap();
    build.install(&stage.path(""));
    assert_eq!(fs::read_to_string(at("var/games/scores")).unwrap(), "precious");
    assert_eq!(mode(&at("var/games/scores")), 0o664);
}

#[test]
#[ignore = "needs root"]
fn installing_the_packages_over_themselves_keeps_scores() {
    let build = Build::new();
    run(Command::new("cpack").current_dir(&build.folder));
    let package = |ending: &str| {
        let mut paths = fs::read_dir(&build.folder).unwrap().map(|entry| entry.unwrap().path());
        paths.find(|path| path.to_string_lossy().ends_with(ending)).unwrap()
    };
    let deb = "mkdir -p var/lib/dpkg && dpkg --root=$PWD --log=log --force-depends --force-script-chrootless -i \"$0\"";
    let tar = "tar -xf \"$0\" && DESTDIR=$PWD \"$1\"";
    for (script, package) in [(deb, package(".deb")), (tar, package(".tar.gz"))] {
        let root = Home::new();
        let at = |path| build.under(&root.path(""), path);
        let mut install = Command::new("sh");
        install.args(["-c", script]).arg(package).arg(at("libexec/tetrominotris/share-scores"));
        run(install.current_dir(root.path("")));
        fs::write(at("var/games/scores"), "precious").unwrap();
        run(&mut install);
        assert_eq!(fs::read_to_string(at("var/games/scores")).unwrap(), "precious");
        assert_eq!(
            [mode(&at("bin/tetrominotris")), mode(&at("var/games/scores"))],
            [0o2755, 0o664]
        );
    }
}

#[test]
#[ignore = "needs root"]
fn two_users_share_the_score_file_through_a_group_that_the_game_then_drops() {
    let build = Build::new();
    build.install(Path::new(""));
    let (game, scores) =
        (build.prefix.join("bin/tetrominotris"), build.prefix.join("var/games/scores"));
    assert_eq!(
        (mode(&game), game.metadata().unwrap().gid()),
        (0o2755, scores.metadata().unwrap().gid())
    );
    let secret = build.prefix.join("secret");
    fs::copy(build.prefix.join("share/tetrominotris/keymaps/vi"), &secret).unwrap();
    std::os::unix::fs::chown(&secret, None, Some(game.metadata().unwrap().gid())).unwrap();
    fs::set_permissions(&secret, fs::Permissions::from_mode(0o640)).unwrap();

    for user in USERS {
        let home = Home::new();
        let mut player = Player::spawn(build.as_user(user, &home, ""), (80, 24), Link::PERFECT);
        assert_eq!(player.see("New game").figures("status", "Gid:"), [u64::from(user); 4]);
        player
            .select("High scores")
            .press("\r")
            .see(" 5 -")
            .press(harness::BACK)
            .see("Quit")
            .select("New game");
        player.start().press(TOP_OUT).see("initials").press("\x03").exit_status();
        assert!(!home.state("hi-scores").exists());
        let flags = format!("--print-keymap -k {}", secret.display());
        assert!(
            harness::stderr(&build.as_user(user, &home, &flags).output().unwrap())
                .contains("permission denied")
        );
    }
    let printed = run(&mut build.as_user(USERS[0], &Home::new(), "--scores"));
    assert!(USERS.iter().all(|&user| printed.contains(&name_of(user))), "{printed}");
}

#[test]
#[ignore = "needs root"]
fn two_users_play_a_match_under_the_names_that_the_system_gives_them() {
    let build = Build::new();
    build.install(Path::new(""));
    let homes = [Home::new(), Home::new()];
    let [mut winner, mut loser] = [0, 1].map(|index| {
        let mut command = build.as_user(
            USERS[index],
            &homes[index],
            &format!("--versus {}", name_of(USERS[1 - index])),
        );
        command.env("USER", "impostor").env("LOGNAME", "impostor");
        Player::spawn(command, (80, 24), Link { never_answers: true, ..Link::PERFECT })
    });
    winner.see(&format!("you 0 - 0 {}", name_of(USERS[1])));
    for _ in 0..2 {
        loser.see("│ 1 │").await_countdown().press(TOP_OUT);
    }
    loser.see("You lose").see(&format!("you 0 - 2 {}", name_of(USERS[0])));
    winner.see("You win");
}

#[test]
fn cargo_installs_a_working_game_from_the_package_archive_and_from_git() {
    let (home, target) = (Home::new(), Path::new(SCRATCH).join("package"));
    let cargo = |arguments: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.args(arguments.split(' ')).args(["--locked", "--target-dir"]).arg(&target);
        command
    };
    run(cargo("package --no-verify --allow-dirty").current_dir(SOURCE));
    let name = format!("tetrominotris-{}", env!("CARGO_PKG_VERSION"));
    let commit = "git init -q && git add -A && git -c user.name=test -c user.email=test@invalid commit -qm test";
    let unpack =
        format!("tar -xf {}/package/{name}.crate && cd {name} && {commit}", target.display());
    run(home.program("sh").args(["-c", &unpack]));
    for source in ["--path ", "--git file://"] {
        let mut install =
            cargo(&format!("install --debug --force {source}{}", home.path(&name).display()));
        run(install.arg("--root").arg(home.path("")).env("CARGO_PROFILE_DEV_OPT_LEVEL", "0"));
        let mut command = home.program(home.path("bin/tetrominotris"));
        command.args(["-k", "vi", "-C", "--queue", "O"]);
        let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
        assert!(player.see("New game").press("r ").quit().starts_with("Score 36,"));
    }
}
