//! Installing with cargo alone.

use crate::harness::{Home, Link, Player};
use crate::support::{SCRATCH, SOURCE, compiling_unoptimised, run};
use std::path::Path;

#[test]
fn cargo_installs_a_working_game_from_the_package_archive_and_from_git() {
    let (home, target) = (Home::new(), Path::new(SCRATCH).join("package"));
    let cargo = |arguments: &str| {
        let mut command = compiling_unoptimised(env!("CARGO"));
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
        let mut install = cargo(&format!("install --force {source}{}", home.path(&name).display()));
        run(install.arg("--root").arg(home.path("")));
        let mut command = home.program(home.path("bin/tetrominotris"));
        command.args(["-k", "vi", "-C", "--queue", "O"]);
        let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
        assert!(player.see("New game").press("r ").quit().starts_with("Score 36,"));
    }
}
