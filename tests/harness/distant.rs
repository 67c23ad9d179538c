//! A remote host for `--host`: a real sshd with the game on its PATH, reached through a relay.

use super::{Home, Link, Player, Relay, Server, stdout};
use std::process::Command;
use std::time::Duration;

pub struct Distant {
    pub relay: Relay,
    pub server: Server,
}

impl Distant {
    pub fn start(round_trip: Duration) -> Self {
        Self::of(Server::start("MaxStartups 200"), round_trip)
    }

    pub fn of(server: Server, round_trip: Duration) -> Self {
        Self { relay: Relay::to(server.port, round_trip), server }
    }

    /// Returns an ssh command that connects to this host, whatever host name it is given.
    pub fn ssh(&self) -> String {
        self.ssh_through(&self.relay)
    }

    /// Works like [`ssh`](Self::ssh), through another relay to the same host.
    pub fn ssh_through(&self, relay: &Relay) -> String {
        let folder = self.server.home.path("");
        let (folder, port) = (folder.display(), relay.port);
        format!(
            "ssh -F none -i {folder}guest -oIdentitiesOnly=yes -oStrictHostKeyChecking=no \
             -oUserKnownHostsFile={folder}known -oLogLevel=ERROR -oHostName=127.0.0.1 -p {port}"
        )
    }

    /// Returns a command that runs the game in a player's own home, with `--host far`.
    pub fn game(&self, home: &Home, flags: &str) -> Command {
        let mut command = home.game(&format!("--host far {flags}"));
        command.env("TETROMINOTRIS_SSH", self.ssh());
        command
    }

    pub fn join(&self, home: &Home, flags: &str) -> Player {
        Player::spawn(self.game(home, flags), (80, 24), Link::PERFECT)
    }

    /// Starts the game on the host itself, as a player who is logged in there would.
    pub fn resident(&self, flags: &str) -> Player {
        Player::spawn(self.server.home.game(flags), (80, 24), Link::PERFECT)
    }

    /// Returns the rows of the score tables, as `--scores` prints them on the host.
    pub fn rows(&self) -> Vec<String> {
        let printed = stdout(&self.server.home.run("--scores"));
        printed
            .lines()
            .filter(|line| line.trim_start().starts_with(char::is_numeric))
            .map(String::from)
            .collect()
    }
}
