//! A real terminal of 80x24, alone on an X server of its own.

use crate::harness::{Home, Transcript, signal, stdout};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

const WIDTH: usize = 1000;
const HEIGHT: usize = 600;
const BYTES_A_PIXEL: usize = 4;

/// A terminal's command line, up to the program that it is to run.
#[derive(Clone, Copy, Debug)]
pub struct Emulator(&'static str);

pub const KITTY: Emulator = Emulator(
    "kitty --config NONE -o remember_window_size=no -o initial_window_width=80c -o initial_window_height=24c",
);
pub const PUTTY: Emulator = Emulator("pterm -geometry 80x24 -e");
/// Antialiasing is off because st repaints the cell where the hidden cursor last was by itself, and
/// the smoothed edges of a line then differ from those in a row that was painted whole.
pub const ST: Emulator = Emulator("stterm -f monospace:pixelsize=12:antialias=false -g 80x24 -e");
pub const URXVT: Emulator = Emulator("urxvt -geometry 80x24 -e");

/// Asked to end when it is dropped, so that it can tidy up.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        signal(self.0.id(), libc::SIGTERM);
        drop(self.0.wait());
    }
}

pub struct Window<'a> {
    pub transcript: Transcript,
    home: &'a Home,
    display: String,
    /// The terminal and then its X server, in the order in which they must end.
    processes: Vec<Process>,
}

impl<'a> Window<'a> {
    pub fn open(home: &'a Home, Emulator(emulator): Emulator, commands: &str) -> Self {
        let options = format!(
            "-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -fbdir . -nolisten tcp -nocursor -noreset"
        );
        let mut xvfb = home.program("Xvfb");
        // It complains of every display number that it finds taken.
        xvfb.args(options.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(xvfb.spawn().unwrap());
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let mut window = Self {
            transcript: Transcript::of(home, commands),
            home,
            display: format!(":{}", number.expect("Xvfb did not start").unwrap()),
            processes: vec![server],
        };
        let mut terminal = window.command(emulator);
        terminal.args(Transcript::COMMAND).stderr(File::create(home.path("errors")).unwrap());
        window.processes.insert(0, Process(terminal.spawn().unwrap()));
        window
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = self.home.program(words.next().unwrap());
        command.args(words).env("DISPLAY", &self.display).env("LIBGL_ALWAYS_SOFTWARE", "1");
        command
    }

    /// Runs a program on this window's display.
    pub fn run(&self, line: &str) -> &Self {
        stdout(&self.command(line).output().unwrap());
        self
    }

    /// There is no window manager to give the terminal the keyboard.
    pub fn focus(&self) -> &Self {
        self.run("timeout 25 xdotool search --sync --onlyvisible --class . windowfocus --sync")
    }

    /// Keys by their X names, or by their codes.
    pub fn press(&self, keys: &str) -> &Self {
        self.run(&format!("xdotool key {keys}"))
    }

    #[track_caller]
    pub fn see(&self, text: &str) -> &Self {
        self.transcript.see(text);
        self
    }

    /// The pixels, which end the file in which Xvfb keeps its screen.
    pub fn picture(&self) -> Vec<u8> {
        let mut file = fs::read(self.home.path("Xvfb_screen0")).unwrap();
        file.split_off(file.len() - WIDTH * HEIGHT * BYTES_A_PIXEL)
    }
}
