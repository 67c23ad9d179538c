//! Through a real sshd on the loopback address, and inside a real tmux.

use crate::harness::{GAME, Home, Link, Player, TOP_OUT, stdout};
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Stdio};
use tetrominotris::sys::users::own_name;

struct Server {
    home: Home,
    port: u16,
    sshd: Child,
}

impl Server {
    /// With throwaway keys, and this at the end of its configuration.
    fn start(more_configuration: &str) -> Self {
        let home = Home::new();
        for key in ["host", "guest"] {
            stdout(
                &home
                    .program("ssh-keygen")
                    .args(["-q", "-t", "ed25519", "-N", "", "-f", key])
                    .output()
                    .unwrap(),
            );
        }
        // Run by root, sshd insists on this folder, which its service would have made.
        drop(std::fs::create_dir("/run/sshd"));
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let folder = home.path("").display().to_string();
        let configuration = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {folder}host\nAuthorizedKeysFile {folder}guest.pub\n\
             PidFile none\nStrictModes no\nPasswordAuthentication no\n\
             SetEnv XDG_STATE_HOME={folder}.local/state XDG_CONFIG_HOME={folder}.config\n{more_configuration}"
        );
        home.write("sshd_config", configuration);
        let mut command = home.program("/usr/sbin/sshd");
        let mut sshd = command
            .args(["-D", "-e", "-f"])
            .arg(home.path("sshd_config"))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut log = BufReader::new(sshd.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        assert!(log.any(|line| line.contains("Server listening")), "sshd did not start");
        Self { home, port, sshd }
    }

    fn client(&self, flags: &str, command: &str) -> std::process::Command {
        let mut ssh = self.home.program("ssh");
        let options = "-F none -i guest -o IdentitiesOnly=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=known -o LogLevel=ERROR";
        ssh.args(options.split(' ')).args(flags.split(' ')).args(["-p", &self.port.to_string()]);
        ssh.args(["-l", &own_name(), "127.0.0.1", command]);
        ssh
    }

    fn log_in(&self, command: &str) -> Player {
        Player::spawn(self.client("-t", command), (80, 24), Link::PERFECT)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.sshd.kill());
        drop(self.sshd.wait());
    }
}

#[test]
fn a_game_survives_the_death_of_its_ssh_client_and_is_finished_at_the_next_login() {
    let server = Server::start("");
    let mut player = server.log_in(GAME);
    player
        .see("New game")
        .start()
        .press("[d]d")
        .until("two pieces", |it| it.well_row(19).matches('#').count() >= 2);
    let floor = player.well_row(19);
    drop(player);
    let marker = server.home.state("unfinished").join(server.home.logs()[0].file_name().unwrap());
    std::fs::File::open(marker).unwrap().lock().unwrap();

    let mut player = server.log_in(GAME);
    assert_eq!(player.see("> Continue").start().well_row(19), floor);
    player.press(TOP_OUT).see("initials").press("xyz").see("[ XYZ ]").press("\x03").exit_status();
    assert!(stdout(&server.home.run("--scores")).contains("1  XYZ"));
    assert_eq!(server.home.logs().len(), 1);
}

#[test]
fn the_manuals_arcade_recipe_gives_a_guest_the_game_and_nothing_else() {
    let manual = include_str!("../../man/tetrominotris.6");
    let recipe = manual[manual.find("Match User arcade").unwrap()..].split(".Ed").next().unwrap();
    let server = Server::start(
        &recipe.replace("arcade", &own_name()).replace("/usr/local/bin/tetrominotris", GAME),
    );
    let escape = format!("touch {}", server.home.path("escaped").display());
    let mut guest = server.log_in(&escape);
    guest.see("New game").start().press("\x1a").see("PAUSED").see("suspended");
    assert!(guest.press("\x1c!\x03").exit_status().success());
    assert_eq!(server.client("-T", &escape).output().unwrap().status.code(), Some(1));
    let tunnel = server.client(&format!("-W 127.0.0.1:{}", server.port), "").output().unwrap();
    assert!(!tunnel.status.success() && tunnel.stdout.is_empty());
    assert!(!server.home.path("escaped").exists());
}

#[test]
fn it_plays_in_colour_inside_tmux() {
    let home = Home::new();
    home.write("tmux.conf", "set -g status off\nset -g default-terminal tmux-256color\n");
    let mut tmux = home.program("tmux");
    tmux.args([
        "-S",
        "socket",
        "-f",
        "tmux.conf",
        "new",
        &format!("{GAME} -C -U --queue OOOOO; read line"),
    ]);
    let mut player = Player::spawn(tmux, (80, 24), Link::PERFECT);
    player
        .see("New game")
        .press(&format!("\r{}", crate::harness::FIVE_SQUARES))
        .see("Points 280")
        .see("████");
    assert!(
        player.cells().iter().any(|cell| cell.pen().foreground() == Some(avt::Color::Indexed(75)))
    );
    player.press("q").see("Score 280, lines 2").press("\r").exit_status();
}
