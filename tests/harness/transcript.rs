//! What a program writes to a terminal that a test cannot read, as script(1) records it.

use super::{Home, PATIENCE, signal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub struct Transcript(PathBuf);

impl Transcript {
    /// Runs the commands, in the home folder.
    pub const COMMAND: [&str; 2] = ["sh", "recorded"];

    /// The commands get a time limit, because they would outlive a test that is killed.
    pub fn of(home: &Home, commands: &str) -> Self {
        home.write("commands", format!("export HOME={}\n{commands}", home.path("").display()));
        home.write(
            "recorded",
            "echo $$ >recorder; exec timeout --foreground 120 script -qfc 'sh commands' -O transcript -I input",
        );
        Self(home.path("transcript"))
    }

    /// A faultless terminal of 80x24 that has been sent the same bytes.
    pub fn terminal(&self) -> avt::Terminal {
        let bytes = std::fs::read(&self.0).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let (_heading, output) = text.split_once('\n').unwrap_or_default();
        let mut terminal = avt::Terminal::new(80, 24).unwrap();
        terminal.feed(output);
        terminal
    }

    /// The kitty protocol's flags, as the terminal last gave them.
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

    /// With every run of spaces as one.
    pub fn shows(&self, text: &str) -> bool {
        self.screen().split_whitespace().collect::<Vec<_>>().join(" ").contains(text)
    }

    #[track_caller]
    pub fn until(&self, what: &str, is_so: impl Fn(&Self) -> bool) -> &Self {
        let began = Instant::now();
        while !is_so(self) {
            assert!(began.elapsed() < PATIENCE, "waited in vain for {what}:\n{}", self.screen());
            std::thread::sleep(Duration::from_millis(20));
        }
        self
    }

    #[track_caller]
    pub fn see(&self, text: &str) -> &Self {
        self.until(text, |transcript| transcript.shows(text))
    }
}

/// script(1) outlives its terminal. Its folder tells that the number is still its own.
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
