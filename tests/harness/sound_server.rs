//! A real PulseAudio server with no sound card, and a recording of all that it plays.

use super::{Home, Link, Player, stdout};
use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub struct SoundServer {
    pub home: Home,
    recording: Arc<Mutex<Vec<i16>>>,
    _recorder: Running,
    pulseaudio: Running,
}

/// A child process that is killed when this is dropped, even if its test fails during set-up.
struct Running(Child);

fn address(home: &Home) -> String {
    format!("unix:{}", home.path("socket").display())
}

impl SoundServer {
    pub fn start() -> Self {
        let home = Home::new();
        home.lend("pacat");
        // A rewind would replace samples that the recorder has already taken.
        let script = format!(
            "load-module module-null-sink sink_name=out rate=48000 channels=1 format=s16le norewinds=1\n\
             load-module module-native-protocol-unix socket={} auth-anonymous=1\n",
            home.path("socket").display()
        );
        home.write("server.pa", script);
        let mut server = home.program("pulseaudio");
        server.args(["-n", "-F", "server.pa", "--exit-idle-time=-1", "--use-pid-file=no"]);
        server.args(["--realtime=no", "--high-priority=no"]).env("XDG_RUNTIME_DIR", home.path(""));
        server
            .envs(["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"].map(|it| (it, "none:")));
        let pulseaudio = Running(server.stderr(Stdio::null()).spawn().unwrap());
        let mut ask = home.program("pactl");
        ask.args(["-s", &address(&home), "info"]);
        wait_for("the sound server", || ask.output().unwrap().status.success());

        let mut parec = home.program("parec");
        parec.args(["-s", &address(&home), "-d", "out.monitor", "--latency-msec=10"]);
        parec.args(["--format=s16le", "--rate=48000", "--channels=1"]);
        let mut recorder =
            Running(parec.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let (mut output, recording) = (recorder.0.stdout.take().unwrap(), Arc::default());
        let tape: Arc<Mutex<Vec<i16>>> = Arc::clone(&recording);
        std::thread::spawn(move || {
            let mut bytes = [[0; 2]; 48];
            while output.read_exact(bytes.as_flattened_mut()).is_ok() {
                tape.lock().unwrap().extend(bytes.map(i16::from_le_bytes));
            }
        });
        let this = Self { home, recording, _recorder: recorder, pulseaudio };
        wait_for("the recording to begin", || this.recorded() > 0);
        this
    }

    /// Points a command at this server, with a PATH on which `pacat` is the only sound player.
    pub fn connect(&self, mut command: Command) -> Command {
        command.env("PULSE_SERVER", address(&self.home)).env("PATH", self.home.path("bin"));
        command
    }

    /// Starts the game on an 80x24 terminal, connected to this server, and waits for the menu.
    pub fn open(&self, flags: &str) -> Player {
        let mut player =
            Player::spawn(self.connect(self.home.game(flags)), (80, 24), Link::PERFECT);
        player.see("New game");
        player
    }

    /// Returns how many samples have been recorded.
    pub fn recorded(&self) -> usize {
        self.recording.lock().unwrap().len()
    }

    pub fn since(&self, mark: usize) -> Vec<i16> {
        self.recording.lock().unwrap()[mark..].to_vec()
    }

    /// Returns how many programs have a playback stream open.
    pub fn stream_count(&self) -> usize {
        let mut pactl = self.home.program("pactl");
        pactl.args(["-s", &address(&self.home), "list", "short", "sink-inputs"]);
        stdout(&pactl.output().unwrap()).lines().count()
    }

    pub fn id(&self) -> u32 {
        self.pulseaudio.0.id()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}

impl Home {
    /// Links one of the system's programs into `bin`, for a test whose PATH is only that folder.
    pub fn lend(&self, program: &str) {
        let path = std::env::var_os("PATH").unwrap();
        let real = std::env::split_paths(&path).map(|it| it.join(program)).find(|it| it.exists());
        std::fs::create_dir_all(self.path("bin")).unwrap();
        std::os::unix::fs::symlink(real.expect(program), self.path("bin").join(program)).unwrap();
    }
}

#[track_caller]
fn wait_for(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < super::WAIT_TIMEOUT, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Returns the folder under /proc of each of a process's threads.
pub fn threads_of(process: u32) -> Vec<std::path::PathBuf> {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
    threads.flatten().map(|thread| thread.path()).collect()
}

pub fn children_of(process: u32) -> Vec<u32> {
    let is_child = |id: &u32| {
        let status = std::fs::read_to_string(format!("/proc/{id}/status"));
        status.is_ok_and(|status| status.contains(&format!("\nPPid:\t{process}\n")))
    };
    let entries = std::fs::read_dir("/proc").unwrap().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).filter(is_child).collect()
}
