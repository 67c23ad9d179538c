//! A scratch checkout to build in, with a stand-in for cargo that makes a build take no time.

use crate::harness::{Home, stderr};
use crate::support::{NOBODY, SOURCE, run};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

const CARGO: &str = r#"#!/bin/sh
for target; do :; done
case $1 in
build) mkdir -p "$target/release" && cp /bin/sh "$target/release/tetrominotris" ;;
metadata) echo '{"packages": [{"name": "a", "version": "1", "license": "", "manifest_path": ""}]}' ;;
esac
"#;

/// It belongs to an ordinary user, even when root runs the tests.
pub struct Checkout {
    pub home: Home,
}

impl Checkout {
    pub fn new() -> Self {
        let home = Home::new();
        home.write(".cargo/bin/cargo", CARGO);
        fs::set_permissions(home.path(".cargo/bin/cargo"), fs::Permissions::from_mode(0o755))
            .unwrap();
        let mut list = Command::new("git");
        list.args(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
        for name in run(list.current_dir(SOURCE)).split_terminator('\0') {
            if let Ok(contents) = fs::read(Path::new(SOURCE).join(name)) {
                home.write(&format!("checkout/{name}"), contents);
            }
        }
        if is_root() {
            run(home.program("chown").args(["-R", &format!("{NOBODY}:{NOBODY}"), "."]));
        }
        let checkout = Self { home };
        checkout.run("git init -q && git add -A");
        checkout.run("git -c user.name=test -c user.email=test@invalid commit -qm test");
        checkout
    }

    pub fn folder(&self) -> PathBuf {
        self.home.path("checkout")
    }

    fn shell(&self, script: &str) -> Command {
        let mut shell = self.home.program("sh");
        shell.args(["-ec", script]).current_dir(self.folder());
        shell.env("PATH", "/usr/local/bin:/usr/bin:/bin");
        if is_root() {
            shell.uid(NOBODY).gid(NOBODY);
        }
        shell
    }

    #[track_caller]
    pub fn run(&self, script: &str) -> String {
        run(&mut self.shell(script))
    }

    /// The complaint of a script that must fail, on one line because CMake wraps its own.
    #[track_caller]
    pub fn refusal(&self, script: &str) -> String {
        let output = self.shell(script).output().unwrap();
        assert!(!output.status.success(), "{output:?}");
        stderr(&output).split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

fn is_root() -> bool {
    nix::unistd::geteuid().is_root()
}
