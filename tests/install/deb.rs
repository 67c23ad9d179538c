//! The .deb, which dpkg installs under a scratch root.

use crate::checkout::Checkout;
use crate::harness::{FIVE_SQUARES, Home, Link, Player};
use crate::support::{SCRATCH, SOURCE, SharedFiles, access, compiling, package, run};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const GAME: &str = "usr/games/tetrominotris";
const SCORES: &str = "var/games/tetrominotris.scores";

/// The real program with the default options, made once.
static DEB: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(SCRATCH).join("cmake-deb");
    // This spares the build for `make install`, which the .deb does not use.
    let option = "-DCMAKE_SKIP_INSTALL_ALL_DEPENDENCY=ON";
    run(Command::new("cmake").args([option, "-S", SOURCE, "-B"]).arg(&folder));
    run(compiling("sh").args(["-c", "umask 077; cpack -G DEB"]).current_dir(&folder));
    package(&folder, ".deb")
});

fn empty_host() -> Home {
    let root = Home::new();
    root.write("var/lib/dpkg/status", "");
    root
}

fn dpkg(root: &Home) -> Command {
    let mut dpkg = root.program("dpkg");
    dpkg.arg("--root").arg(root.path(""));
    dpkg.args(["--log=log", "--force-depends", "--force-script-chrootless"]);
    dpkg
}

fn unpacked(deb: &Path) -> Home {
    let root = Home::new();
    run(root.program("dpkg-deb").arg("-x").arg(deb).arg("."));
    root
}

fn manual(root: &Home) -> String {
    run(root.program("zcat").arg("usr/share/man/man6/tetrominotris.6.gz"))
}

#[test]
fn lintian_finds_no_error_and_no_warning() {
    let home = Home::new();
    let mut lintian = home.program("lintian");
    assert_eq!(run(lintian.args(["--no-override", "--fail-on", "error,warning"]).arg(&*DEB)), "");
}

#[test]
fn every_library_that_it_depends_on_has_a_version() {
    let depends = run(Command::new("dpkg-deb").arg("-f").arg(&*DEB).arg("Depends"));
    assert!(depends.contains("libc6 ") && depends.contains("libncursesw6 "), "{depends}");
    assert!(depends.split(',').all(|library| library.contains("(>= ")), "{depends}");
}

#[test]
fn the_game_and_its_manual_name_the_paths_of_the_package() {
    let root = unpacked(&DEB);
    assert!(run(root.program(root.path(GAME)).arg("--help")).contains(&format!("/{SCORES}")));
    let manual = manual(&root);
    for path in [GAME, "usr/share/games/tetrominotris/"] {
        assert!(manual.contains(&format!(" /{path}")) && root.path(path).exists(), "{path}");
    }
    assert!(manual.contains(&format!(" /{SCORES}")) && !manual.contains("/usr/local"));
    assert!(!root.path("usr/local").exists() && !root.path("var").exists());
}

#[test]
fn the_optimised_game_in_it_plays() {
    let root = unpacked(&DEB);
    let mut command = root.program(root.path(GAME));
    command.args(["--hiscores", "scores", "--queue", "OOOOO"]);
    let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
    player.see("New game").start().press(FIVE_SQUARES).see("Points 280");
    assert!(player.quit().starts_with("Score 280, lines 2,"));
}

#[test]
fn the_copyright_file_covers_the_game_and_the_crates_linked_into_it() {
    let copyright = unpacked(&DEB).read("usr/share/doc/tetrominotris/copyright");
    assert!(copyright.starts_with(include_str!("../../LICENSE")));
    assert!(copyright.contains("==== ncurses ") && copyright.contains("WHATWG"));
    assert!(!copyright.contains("==== tempfile "));
}

#[test]
#[ignore = "needs root"]
fn no_upgrade_removal_or_purge_touches_the_shared_files() {
    let root = empty_host();
    let shared = SharedFiles::at(root.path(SCORES));
    run(dpkg(&root).arg("-i").arg(&*DEB));
    shared.assert_hold("");
    shared.fill();
    for removal in ["--remove", "--purge"] {
        for _ in 0..2 {
            run(dpkg(&root).arg("-i").arg(&*DEB));
            shared.assert_shared_through(&root.path(GAME));
        }
        run(dpkg(&root).args([removal, "tetrominotris"]));
        assert!(!root.path(GAME).exists());
        shared.assert_hold("precious");
    }
}

#[test]
#[ignore = "needs root"]
fn what_the_admin_set_with_dpkg_statoverride_holds_through_an_upgrade() {
    let (root, replays) = (empty_host(), format!("{SCORES}.replays"));
    let overrides = [(GAME, 0, 0o755), (SCORES, 1, 0o660), (&replays, 54321, 0o640)];
    for (path, group, mode) in overrides {
        let mut add = root.program("dpkg-statoverride");
        add.arg("--root").arg(root.path("")).args(["--add", "root"]);
        run(add.args([format!("#{group}"), format!("{mode:o}"), format!("/{path}")]));
    }
    for _ in 0..2 {
        run(dpkg(&root).arg("-i").arg(&*DEB));
        for (path, group, mode) in overrides {
            assert_eq!(access(&root.path(path)), (0, group, mode), "{path}");
        }
    }
}

#[test]
#[ignore = "needs root"]
fn built_by_an_ordinary_user_it_is_roots_and_uses_the_score_file_that_was_named() {
    let (checkout, root) = (Checkout::new(), empty_host());
    checkout
        .run("umask 077; cmake -DTETROMINOTRIS_HISCORES_FILE='/srv/our scores' . && cpack -G DEB");
    let listing = checkout.run("dpkg-deb -c *.deb");
    assert!(listing.lines().all(|line| line.contains(" root/root ")), "{listing}");
    assert!(!listing.contains("drwx------"), "{listing}");
    run(dpkg(&root).arg("-i").arg(package(&checkout.folder(), ".deb")));
    SharedFiles::at(root.path("srv/our scores")).assert_shared_through(&root.path(GAME));
    let manual = manual(&unpacked(&package(&checkout.folder(), ".deb")));
    assert!(manual.contains("/srv/our scores") && !root.path(SCORES).exists());
}

#[test]
fn its_files_are_laid_out_only_for_cpack() {
    let checkout = Checkout::new();
    checkout.run("cmake -DCMAKE_INSTALL_PREFIX=$HOME/prefix .");
    assert!(checkout.refusal("cmake --install . --component deb").contains("Only cpack"));
    assert!(!checkout.home.path("prefix").exists());
}
