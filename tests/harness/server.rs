//! A real sshd on the loopback address.

use super::{GAME, Home, Link, Player, stdout};
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use tetrominotris::sys::users::own_login;

pub struct Server {
    pub home: Home,
    pub port: u16,
    sshd: Child,
    /// What sshd has logged since it began to listen.
    log: Arc<Mutex<String>>,
}

impl Server {
    /// Starts sshd with throwaway keys, and with these lines added to its configuration.
    pub fn start(more_configuration: &str) -> Self {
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
        home.write("authorized_keys", home.read("guest.pub"));
        // When root runs sshd, it needs this folder, which its system service would have made.
        drop(std::fs::create_dir("/run/sshd"));
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let folder = home.path("").display().to_string();
        let lobby = folder.trim_end_matches('/');
        std::fs::create_dir(home.path("bin")).unwrap();
        std::os::unix::fs::symlink(GAME, home.path("bin/tetrominotris")).unwrap();
        let configuration = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {folder}host\nAuthorizedKeysFile {folder}authorized_keys\n\
             PidFile none\nStrictModes no\n\
             SetEnv XDG_STATE_HOME={folder}.local/state XDG_CONFIG_HOME={folder}.config \
             PATH={folder}bin:/usr/bin:/bin TETROMINOTRIS_LOBBY={lobby}\n{more_configuration}\nPasswordAuthentication no"
        );
        home.write("sshd_config", configuration);
        let mut command = home.program("/usr/sbin/sshd");
        let mut sshd = command
            .args(["-D", "-e", "-f"])
            .arg(home.path("sshd_config"))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(sshd.stderr.take().unwrap()).lines().map_while(Result::ok);
        let mut log = String::new();
        while !log.contains("Server listening") {
            let line = lines.next().unwrap_or_else(|| panic!("sshd did not start:\n{log}"));
            log += &(line + "\n");
        }
        let log = Arc::<Mutex<String>>::default();
        let shared = log.clone();
        std::thread::spawn(move || {
            lines.for_each(|line| *shared.lock().unwrap() += &(line + "\n"))
        });
        Self { home, port, sshd, log }
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    pub fn client(&self, flags: &str, command: &str) -> std::process::Command {
        let mut ssh = self.home.program("ssh");
        let options = "-F none -i guest -o IdentitiesOnly=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=known -o LogLevel=ERROR";
        ssh.args(options.split(' ')).args(flags.split(' ')).args(["-p", &self.port.to_string()]);
        ssh.args(["-l", &own_login(), "127.0.0.1", command]);
        ssh
    }

    pub fn log_in(&self, command: &str) -> Player {
        Player::spawn(self.client("-t", command), (80, 24), Link::PERFECT)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.sshd.kill());
        drop(self.sshd.wait());
    }
}
