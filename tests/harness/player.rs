//! A simulated player: a program on a pseudo-terminal, a network link, and a terminal emulator
//! whose screen a test can read.

use super::process;
use super::pty::{self, Pty};
use std::collections::VecDeque;
use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// How long a test waits for something before it fails. A passing test never waits this long.
pub const WAIT_TIMEOUT: Duration = Duration::from_secs(25);

/// The properties of the simulated network, and of the terminal at the player's end of it.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub bytes_a_second: Option<u32>,
    pub round_trip: Duration,
    /// While this is set, bytes in both directions are held back. They arrive once it is cleared.
    pub is_stalled: bool,
    /// Whether the terminal ignores every query that the program sends.
    pub never_answers: bool,
    /// Whether the terminal supports the kitty keyboard protocol, which reports key releases.
    pub speaks_kitty: bool,
    /// The background colour that the terminal reports when asked, as `rgb:RRRR/GGGG/BBBB`.
    pub background: Option<&'static str>,
}

impl Link {
    pub const PERFECT: Self = Self {
        bytes_a_second: None,
        round_trip: Duration::ZERO,
        is_stalled: false,
        never_answers: false,
        speaks_kitty: false,
        background: None,
    };
}

struct Packet {
    arrives_at: Instant,
    bytes: Vec<u8>,
}

pub struct Player {
    pub link: Link,
    /// Every byte of the program's output that has reached the terminal.
    pub received: Vec<u8>,
    pub terminal: avt::Terminal,
    pty: Option<Pty>,
    child: Child,
    modes_before: [libc::tcflag_t; 3],
    to_terminal: VecDeque<Packet>,
    to_program: VecDeque<Packet>,
    /// When the link will have finished sending the output that is queued on it.
    wire_free_at: Instant,
    decoder: encoding_rs::Decoder,
    /// The flags of the kitty keyboard protocol that the program has pushed and not yet popped.
    keyboard_flags: Vec<u8>,
}

impl Player {
    pub fn spawn(command: Command, size: (u16, u16), link: Link) -> Self {
        let pty = Pty::open();
        pty.resize(size);
        let (columns, rows) = if size == (0, 0) { (80, 24) } else { size };
        Self {
            link,
            received: Vec::new(),
            terminal: avt::Terminal::new(columns.into(), rows.into()).unwrap(),
            modes_before: pty.modes(),
            child: pty.spawn(command),
            pty: Some(pty),
            to_terminal: VecDeque::new(),
            to_program: VecDeque::new(),
            wire_free_at: Instant::now(),
            decoder: encoding_rs::UTF_8.new_decoder_without_bom_handling(),
            keyboard_flags: Vec::new(),
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        let arrives_at = Instant::now() + self.link.round_trip / 2;
        self.to_program.push_back(Packet { arrives_at, bytes: keys.into() });
        self.deliver();
        self
    }

    /// Presses keys and waits until the program has read them, so that it reads later keys
    /// separately. The link must have no delay.
    #[track_caller]
    pub fn press_separately(&mut self, keys: &str) -> &mut Self {
        let is_read = |player: &Self| !player.pty.as_ref().is_some_and(Pty::has_unread_input);
        self.press(keys).until("the keys to be read", is_read)
    }

    /// Presses keys again and again until the condition holds. Surplus presses must do no harm.
    #[track_caller]
    pub fn press_until(&mut self, keys: &str, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !is_so(self) {
            assert!(began.elapsed() < WAIT_TIMEOUT, "pressed {keys:?} in vain:\n{}", self.screen());
            self.press(keys).pump();
        }
        self
    }

    /// Presses keys, and returns how long the program takes to write something, up to a second.
    pub fn time_answer(&mut self, keys: &str) -> Duration {
        let pressed_at = Instant::now();
        if let Some(pty) = &self.press(keys).pty {
            pty.await_output(Duration::from_secs(1));
        }
        pressed_at.elapsed()
    }

    /// Waits briefly for the program to write, and then delivers the bytes that are due in each
    /// direction. Nothing reaches the screen unless a test calls this, as every wait does.
    pub fn pump(&mut self) {
        self.pump_within(Duration::from_millis(2));
    }

    pub fn pump_within(&mut self, moment: Duration) {
        let Some(pty) = &mut self.pty else { return std::thread::sleep(moment) };
        pty.await_output(moment);
        let mut bytes = Vec::new();
        drop(pty.master.read_to_end(&mut bytes));
        let rate = self.link.bytes_a_second;
        for chunk in bytes.chunks(rate.map_or(usize::MAX, |_| 8)) {
            let time =
                rate.map_or(Duration::ZERO, |rate| Duration::from_secs(chunk.len() as u64) / rate);
            self.wire_free_at = self.wire_free_at.max(Instant::now()) + time;
            let arrives_at = self.wire_free_at + self.link.round_trip / 2;
            self.to_terminal.push_back(Packet { arrives_at, bytes: chunk.into() });
        }
        self.deliver();
    }

    fn deliver(&mut self) {
        let is_stalled = self.link.is_stalled;
        let is_due = |packet: &Packet| !is_stalled && packet.arrives_at <= Instant::now();
        while self.to_terminal.front().is_some_and(is_due) {
            let packet = self.to_terminal.pop_front().unwrap();
            self.display(&packet.bytes);
        }
        while let Some(pty) =
            self.pty.as_mut().filter(|_| self.to_program.front().is_some_and(is_due))
        {
            pty.master.write_all(&self.to_program.pop_front().unwrap().bytes).unwrap();
        }
    }

    fn display(&mut self, bytes: &[u8]) {
        let mut text = String::with_capacity(3 * bytes.len() + 8);
        _ = self.decoder.decode_to_string(bytes, &mut text, false);
        self.terminal.feed(text.as_str());
        for &byte in bytes {
            self.received.push(byte);
            if byte == b'u' {
                self.follow_keyboard_flags();
            }
            let asks = |query: &[u8]| !self.link.never_answers && self.received.ends_with(query);
            let answer = match byte {
                b'n' if asks(b"\x1b[5n") => Some("\x1b[0n".into()),
                b'u' if asks(b"\x1b[?u") && self.link.speaks_kitty => {
                    Some(format!("\x1b[?{}u", self.keyboard_flags()))
                }
                b'?' if asks(b"\x1b]11;?") => {
                    self.link.background.map(|it| format!("\x1b]11;{it}\x1b\\"))
                }
                _ => None,
            };
            let arrives_at = Instant::now() + self.link.round_trip / 2;
            self.to_program
                .extend(answer.map(|answer| Packet { arrives_at, bytes: answer.into_bytes() }));
        }
    }

    fn follow_keyboard_flags(&mut self) {
        let start = self.received.iter().rposition(|&byte| byte == b'\x1b').unwrap_or(0);
        match &self.received[start..] {
            b"\x1b[<u" => _ = self.keyboard_flags.pop(),
            [b'\x1b', b'[', b'>', flags @ .., b'u'] => {
                self.keyboard_flags.extend(String::from_utf8_lossy(flags).parse::<u8>());
            }
            _ => {}
        }
    }

    /// Returns the flags of the kitty keyboard protocol that are in force.
    pub fn keyboard_flags(&self) -> u8 {
        self.keyboard_flags.last().copied().unwrap_or(0)
    }

    /// Returns how long the link will take to send all that the program has written so far.
    pub fn lag(&self) -> Duration {
        self.wire_free_at.saturating_duration_since(Instant::now())
    }

    pub fn screen(&self) -> String {
        let rows = self.terminal.screen().visible_rows();
        rows.map(|row| row.text().trim_end().to_owned() + "\n").collect()
    }

    pub fn cells(&self) -> Vec<avt::Cell> {
        self.terminal.screen().visible_rows().flat_map(|row| row.cells().to_vec()).collect()
    }

    /// Returns whether the text is on the screen. Each run of spaces on the screen counts as one
    /// space, so that `Points 280` matches a row of a panel.
    pub fn shows(&self, text: &str) -> bool {
        self.screen()
            .split(' ')
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
            .contains(text)
    }

    /// Returns one row of the default well on an 80x24 screen, with `#` for each cell that is not
    /// blank and `.` for the others.
    pub fn well_row(&self, row: usize) -> String {
        let cells = self.terminal.screen().row(2 + row).unwrap().cells()[30..50].chunks(2);
        let is_blank = |it: &avt::Cell| {
            it.char() == ' ' && it.pen().background().is_none() && !it.pen().is_inverse()
        };
        cells.map(|cell| if is_blank(&cell[0]) { '.' } else { '#' }).collect()
    }

    /// Returns the highest row of the well that is not empty, drawn as by [`Self::well_row`].
    pub fn top_of_well(&self) -> String {
        (0..20).map(|row| self.well_row(row)).find(|row| row.contains('#')).unwrap_or_default()
    }

    pub fn has_received(&self, bytes: &str) -> bool {
        self.count_received(bytes) > 0
    }

    /// Returns whether the program has written this text and the link has yet to deliver it.
    pub fn has_in_transit(&self, text: &str) -> bool {
        let bytes: Vec<u8> =
            self.to_terminal.iter().flat_map(|packet| &packet.bytes).copied().collect();
        String::from_utf8_lossy(&bytes).contains(text)
    }

    pub fn count_received(&self, bytes: &str) -> usize {
        String::from_utf8_lossy(&self.received).matches(bytes).count()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !is_so(self) {
            assert!(
                began.elapsed() < WAIT_TIMEOUT,
                "waited in vain for {what}:\n{}",
                self.screen()
            );
            self.pump();
        }
        self
    }

    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Self {
        self.until(text, |player| player.shows(text))
    }

    /// Waits for a number that begins with `value` and is right-aligned under this label.
    #[track_caller]
    pub fn see_figure(&mut self, label: &str, value: &str) -> &mut Self {
        self.until(&format!("{label} {value}"), |player| {
            let screen = player.screen();
            screen.lines().zip(screen.lines().skip(1)).any(|(above, below)| {
                let end =
                    above.split_once(label).map(|(before, _)| before.chars().count() + label.len());
                let start_of_row: String = below.chars().take(end.unwrap_or(0)).collect();
                start_of_row.rsplit(' ').next().is_some_and(|figure| figure.starts_with(value))
            })
        })
    }

    #[track_caller]
    pub fn see_piece(&mut self, top_row: &str) -> &mut Self {
        self.until(top_row, |player| player.top_of_well() == top_row)
    }

    /// Waits until the only piece in the well has fallen two rows. The game's clock has then run
    /// for at least one whole step of gravity.
    #[track_caller]
    pub fn await_fall(&mut self) -> &mut Self {
        let top = |player: &Self| (0..20).position(|row| player.well_row(row).contains('#'));
        let start = top(self.until("a piece", |player| top(player).is_some())).unwrap();
        self.until("the piece to fall", |player| top(player) >= Some(start + 2))
    }

    /// Presses Enter in the menu, and waits out the countdown if there is one.
    #[track_caller]
    pub fn start(&mut self) -> &mut Self {
        self.press("\r")
            .until("the menu to go", |player| !player.shows("New game"))
            .await_countdown()
    }

    #[track_caller]
    pub fn await_countdown(&mut self) -> &mut Self {
        let counts = |player: &Self| ["│ 3 │", "│ 2 │", "│ 1 │"].iter().any(|it| player.shows(it));
        self.until("the countdown to end", |player| !counts(player))
    }

    #[track_caller]
    pub fn save_initials(&mut self) -> &mut Self {
        self.press(super::END_STRAY_KEYS).press("\r").see("Play again")
    }

    /// Moves a menu's cursor down to an item.
    #[track_caller]
    pub fn select(&mut self, item: &str) -> &mut Self {
        for _ in 0..20 {
            if self.settle().shows(&format!("> {item}")) {
                return self;
            }
            let before = self.screen();
            self.press(super::DOWN).until("the cursor to move", |player| player.screen() != before);
        }
        panic!("there is no {item}:\n{}", self.screen());
    }

    /// Lets real time pass, while the terminal goes on answering. This is only for tests in which
    /// elapsed time is the input, such as a rhythm of typing or a period in which wake-ups are
    /// counted. To wait for a result, use [`Self::until`]: no fixed time is long enough on a busy
    /// machine.
    pub fn let_real_time_pass(&mut self, time: Duration) -> &mut Self {
        let began = Instant::now();
        self.until("time to pass", |_| began.elapsed() >= time)
    }

    /// Asserts that the program, once it has settled, neither wakes nor writes during this period.
    #[track_caller]
    pub fn assert_idle_for(&mut self, period: Duration) -> &mut Self {
        let activity = |player: &Self| (player.wakeups(), player.received.len());
        let before = activity(self.settle());
        assert_eq!(activity(self.let_real_time_pass(period)), before);
        self
    }

    /// Waits for a period in which the program neither wakes nor writes. Unlike
    /// [`Self::assert_idle_for`], this lets it first finish reading listings that have just changed.
    #[track_caller]
    pub fn await_idle_period(&mut self, period: Duration) -> &mut Self {
        let activity = |player: &Self| (player.wakeups(), player.received.len());
        let is_idle = |_| activity(self.settle()) == activity(self.let_real_time_pass(period));
        assert!((0..5).any(is_idle), "it keeps waking:\n{}", self.screen());
        self
    }

    /// Waits until all the program's threads are asleep, and it has stopped waking and writing.
    pub fn settle(&mut self) -> &mut Self {
        let mut last = None;
        while last.replace((self.wakeups(), self.received.len()))
            != Some((self.wakeups(), self.received.len()))
        {
            self.until("sleep", Self::is_asleep);
            (0..5).for_each(|_| self.pump());
        }
        self
    }

    fn is_asleep(&self) -> bool {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let mut states =
            threads.flatten().flat_map(|it| std::fs::read_to_string(it.path().join("status")));
        states.all(|status| status.contains("State:\tS"))
    }

    pub fn resize(&mut self, size: (u16, u16)) -> &mut Self {
        self.terminal.resize(size.0.into(), size.1.into());
        if let Some(pty) = &self.pty {
            pty.resize(size);
        }
        self
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&mut self, signal: i32) -> &mut Self {
        pty::signal(self.child.id(), signal);
        self
    }

    /// Closes the terminal, as a dropped connection does.
    pub fn hang_up(&mut self) -> &mut Self {
        self.pty = None;
        self
    }

    #[track_caller]
    pub fn exit_status(&mut self) -> ExitStatus {
        let began = Instant::now();
        loop {
            let status = self.child.try_wait().unwrap();
            self.pump();
            match status.filter(|_| {
                self.pty.is_none() || self.to_terminal.len() + self.to_program.len() == 0
            }) {
                Some(status) => return status,
                None => {
                    assert!(began.elapsed() < WAIT_TIMEOUT, "it did not end:\n{}", self.screen())
                }
            }
        }
    }

    /// Waits for the program to end, and returns the last line that it printed.
    #[track_caller]
    pub fn last_line(&mut self) -> String {
        self.exit_status();
        let text = String::from_utf8_lossy(&self.received);
        let line = text.trim_end().rsplit(['\n', '\r']).next().unwrap();
        line.rsplit("\x1b>").next().unwrap().to_owned()
    }

    /// Presses `q`, and returns the summary line that the game prints as it exits.
    #[track_caller]
    pub fn quit(&mut self) -> String {
        assert!(self.press("q").exit_status().success(), "{}", self.screen());
        self.last_line()
    }

    pub fn has_its_modes_back(&self) -> bool {
        self.pty.as_ref().is_some_and(|pty| pty.modes() == self.modes_before)
    }

    /// Returns the numbers that follow a label in one of the process's files under /proc.
    pub fn figures(&self, file: &str, label: &str) -> Vec<u64> {
        process::figures_of(self.id(), file, label)
    }

    pub fn wakeups(&self) -> u64 {
        process::wakeups_of(self.id())
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

/// Waits until the condition, which is given each player's index, has held once for every player.
/// All the terminals go on answering meanwhile, so that no game pauses for a silent link.
#[track_caller]
pub fn all_see(players: &mut [Player], is_so: impl Fn(usize, &Player) -> bool) {
    let (began, mut seen) = (Instant::now(), vec![false; players.len()]);
    while let Some(last) = seen.iter().position(|&it| !it) {
        assert!(
            began.elapsed() < WAIT_TIMEOUT,
            "player {last} waited in vain:\n{}",
            players[last].screen()
        );
        for (index, player) in players.iter_mut().enumerate() {
            player.pump();
            seen[index] |= is_so(index, player);
        }
    }
}
