//! `make install` and `make uninstall`.

use crate::build::Build;
use crate::checkout::Checkout;
use crate::harness::Home;
use crate::support::{SharedFiles, files_under, mode, package, run};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

const CONFIGURE: &str =
    "cmake -DCMAKE_INSTALL_PREFIX=$HOME/prefix -DTETROMINOTRIS_HISCORES_FILE=$HOME/scores";

#[test]
fn make_install_honours_destdir_writes_nothing_for_the_world_and_keeps_scores() {
    let (build, stage) = (Build::new(), Home::new());
    let at = |path| build.under(&stage.path(""), path);
    let shared = SharedFiles::at(at("var/games/scores"));
    build.install(&stage.path(""));
    assert!(!build.prefix.exists() && at("share/tetrominotris/keymaps/vi").exists());
    shared.assert_hold("");
    assert!(files_under(&stage.path("")).iter().all(|path| mode(path) & 0o002 == 0));

    let scores = build.prefix.join("var/games/scores").display().to_string();
    assert!(run(Command::new(at("bin/tetrominotris")).arg("--help")).contains(&scores));
    assert!(fs::read_to_string(at("share/man/man6/tetrominotris.6")).unwrap().contains(&scores));

    shared.fill();
    for file in &shared.0 {
        fs::set_permissions(file, fs::Permissions::from_mode(0o666)).unwrap();
    }
    build.install(&stage.path(""));
    shared.assert_hold("precious");
}

#[test]
fn an_upgrade_adds_the_replay_file_beside_old_scores() {
    let checkout = Checkout::new();
    checkout.run(&format!("printf old >~/scores; {CONFIGURE} .; make install"));
    assert_eq!([checkout.home.read("scores"), checkout.home.read("scores.replays")], ["old", ""]);
    assert_eq!(mode(&checkout.home.path("scores.replays")), 0o664);
}

#[test]
fn a_shared_file_that_is_a_link_or_a_folder_is_refused_and_not_followed() {
    let checkout = Checkout::new();
    checkout.run(&format!("{CONFIGURE} .; printf mine >~/other; chmod 600 ~/other"));
    for name in ["scores", "scores.replays"] {
        for make in ["ln -s other", "ln -s absent", "mkdir"] {
            let complaint = checkout.refusal(&format!("{make} ~/{name}; make install"));
            assert!(complaint.contains(&format!("/{name} is not a regular file")), "{complaint}");
            checkout.run(&format!("rm -r ~/{name}"));
        }
    }
    assert_eq!(
        (&*checkout.home.read("other"), mode(&checkout.home.path("other"))),
        ("mine", 0o600)
    );
    assert!(!checkout.home.path("absent").exists());
}

#[test]
fn a_path_that_the_shell_would_misread_is_refused() {
    let checkout = Checkout::new();
    for name in ["a$b", "a\"b", "a`b", "a;b", "a\\b"] {
        let complaint =
            checkout.refusal(&format!("cmake -DTETROMINOTRIS_HISCORES_FILE='{name}' ."));
        assert!(complaint.contains("TETROMINOTRIS_HISCORES_FILE must not contain"), "{complaint}");
    }
}

#[test]
fn make_uninstall_honours_destdir_and_leaves_only_the_shared_files() {
    let checkout = Checkout::new();
    checkout.run("cmake -DCMAKE_INSTALL_PREFIX=\"$HOME/my café\" .");
    assert!(checkout.refusal("make uninstall").contains("Nothing was installed"));
    checkout.run("make install; make install DESTDIR=$HOME/stage; cpack");
    let prefix = checkout.home.path("my café");
    let staged = checkout.home.path("stage").join(prefix.strip_prefix("/").unwrap());
    let shared = SharedFiles::at(staged.join("var/tetrominotris/hi-scores"));
    shared.fill();

    checkout.run("make uninstall DESTDIR=$HOME/stage; make uninstall DESTDIR=$HOME/stage");
    shared.assert_hold("precious");
    let mut left = files_under(&staged);
    left.retain(|path| !path.starts_with(staged.join("var")));
    left.sort();
    let hosts = ["bin", "libexec", "share", "share/doc", "share/man", "share/man/man6"];
    assert_eq!(left, hosts.map(|folder| staged.join(folder)));
    assert!(prefix.join("bin/tetrominotris").exists());
}

#[test]
fn make_uninstall_keeps_what_the_admin_added_and_reports_what_it_cannot_remove() {
    let checkout = Checkout::new();
    checkout.run(&format!("{CONFIGURE} .; make install; chmod a-w ~/prefix/bin"));
    let complaint = checkout.refusal("make uninstall");
    assert!(complaint.contains("bin/tetrominotris could not be removed"), "{complaint}");
    checkout.run(
        "chmod u+w ~/prefix/bin; touch ~/prefix/share/tetrominotris/themes/ours; make uninstall",
    );
    let data = checkout.home.path("prefix/share/tetrominotris");
    assert_eq!(files_under(&data), [data.join("themes/ours"), data.join("themes")]);
}

#[test]
fn installing_and_packaging_in_the_checkout_leave_git_and_cargo_nothing_new() {
    for dot in [".", ""] {
        let checkout = Checkout::new();
        // Cargo refuses to list a checkout that has changes.
        let crate_files = || {
            let mut cargo = Command::new(env!("CARGO"));
            run(cargo.args(["package", "--list", "--locked"]).current_dir(checkout.folder()))
        };
        let before = crate_files();
        checkout.run(&format!("{CONFIGURE} {dot} && make install && cpack"));
        assert!(checkout.home.path("prefix/bin/tetrominotris").exists());
        assert!(package(&checkout.folder(), ".tar.gz").exists());
        assert_eq!(checkout.run("git status --porcelain"), "");
        assert_eq!(crate_files(), before);
    }
}

#[test]
fn a_strict_umask_hides_nothing_from_the_players() {
    let checkout = Checkout::new();
    checkout.run(&format!("umask 077; {CONFIGURE} .; make install"));
    for path in files_under(&checkout.home.path("prefix")) {
        assert!([0o644, 0o755].contains(&mode(&path)), "{path:?}");
    }
}
