//! A recording, made by script(1), of what a program writes to a real terminal emulator whose
//! screen a test cannot read.

use super::{Home, WAIT_TIMEOUT, signal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub struct Transcript(PathBuf);

impl Transcript {
    /// The command for the terminal emulator to run in the home folder. It starts the recording.
    pub const COMMAND: [&str; 2] = ["sh", "recorded"];

    /// Writes the scripts that run and record these shell commands. The commands get a time limit,
    /// because they would outlive a test that is killed.
    pub fn of(home: &Home, commands: &str) -> Self {
        home.write("commands", format!("export HOME={}\n{commands}", home.path("").display()));
        home.write(
            "recorded",
            "echo $$ >recorder; exec timeout --foreground 120 script -qfc 'sh commands' -O transcript -I input",
        );
        Self(home.path("transcript"))
    }

    /// Returns a simulated 80x24 terminal that has been sent the recorded bytes.
    pub fn terminal(&self) -> avt::Terminal {
        let bytes = std::fs::read(&self.0).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let (_heading, output) = text.split_once('\n').unwrap_or_default();
        let mut terminal = avt::Terminal::new(80, 24).unwrap();
        terminal.feed(output);
        terminal
    }

    /// Returns the flags of the kitty keyboard protocol that the terminal last reported.
    pub fn keyboard_flags(&self) -> Option<u8> {
        let input = std::fs::read(self.0.with_file_name("input")).ok()?;
        String::from_utf8_lossy(&input).rsplit_once("\x1b[?")?.1.split_once('u')?.0.parse().ok()
    }

    pub fn screen(&self) -> String {
        let terminal = self.terminal();
        terminal
            .screen()
            .visible_rows()
            .map(|row| row.text().trim_end().to_owned() + "\n")
            .collect()
    }

    /// Returns whether the text is on the screen, where each run of whitespace counts as one space.
    pub fn shows(&self, text: &str) -> bool {
        self.screen().split_whitespace().collect::<Vec<_>>().join(" ").contains(text)
    }

    #[track_caller]
    pub fn until(&self, what: &str, is_so: impl Fn(&Self) -> bool) -> &Self {
        let began = Instant::now();
        while !is_so(self) {
            assert!(
                began.elapsed() < WAIT_TIMEOUT,
                "waited in vain for {what}:\n{}",
                self.screen()
            );
            std::thread::sleep(Duration::from_millis(20));
        }
        self
    }

    #[track_caller]
    pub fn see(&self, text: &str) -> &Self {
        self.until(text, |transcript| transcript.shows(text))
    }
}

/// Ends script(1), which outlives its terminal. The process's working folder is checked first, in
/// case another process has been given the same id.
impl Drop for Transcript {
    fn drop(&mut self) {
        let text = std::fs::read_to_string(self.0.with_file_name("recorder")).unwrap_or_default();
        if let Ok(process) = text.trim().parse::<u32>()
            && std::fs::read_link(format!("/proc/{process}/cwd")).ok().as_deref() == self.0.parent()
        {
            signal(process, libc::SIGTERM);
        }
    }
}
