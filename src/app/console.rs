//! The player's end: the terminal, what it shows, and what it says back.

use crate::engine::{Micros, Size};
use crate::sys::poll::PollSet;
use crate::sys::terminal::{self, Terminal};
use crate::ui::input::{Decoder, Modifier, TerminalEvent};
use crate::ui::link::flow_control::FlowControl;
use crate::ui::link::presence::Presence;
use crate::ui::view::Canvas;
use crate::ui::view::paint::ColorValue;

pub struct HungUp;

pub struct Console {
    pub terminal: Terminal,
    pub canvas: Canvas,
    pub flow: FlowControl,
    pub presence: Presence,
    decoder: Decoder,
    /// As large as a terminal's own queue, so that a burst is read at once.
    keys: Vec<u8>,
}

impl Console {
    /// Its canvas is empty until it has been entered.
    pub fn new(terminal: Terminal, now: Micros) -> Self {
        let mut flow = FlowControl::default();
        flow.bytes_sent(Terminal::BYTES_TO_OPEN, now);
        Self {
            terminal,
            canvas: Canvas::new(Size::default()),
            flow,
            presence: Presence::default(),
            decoder: Decoder::default(),
            keys: vec![0; 4096],
        }
    }

    /// Takes the screen. The probe goes first, so that it measures the round trip alone.
    pub fn enter(&mut self, now: Micros) {
        self.terminal.take_keyboard();
        self.probe(now);
        self.start_afresh();
        self.flow.bytes_sent(self.terminal.take_screen(), now);
    }

    /// Has the next frame painted whole, at the terminal's present size.
    pub fn start_afresh(&mut self) {
        self.canvas = Canvas::new(terminal::size());
        self.terminal.blank(self.canvas.size());
    }

    pub fn send_frame(&mut self, paints: &[ColorValue], now: Micros) {
        self.flow.bytes_sent(self.terminal.present(&mut self.canvas, paints), now);
    }

    pub fn want_releases(&mut self, are_wanted: bool, now: Micros) {
        self.flow.bytes_sent(self.terminal.want_releases(are_wanted), now);
    }

    pub fn bind_modifiers(&mut self, modifiers: impl Iterator<Item = Modifier>) {
        self.decoder.bind_modifiers(modifiers);
    }

    pub fn probe(&mut self, now: Micros) {
        self.terminal.probe();
        self.flow.probe_sent(now);
    }

    /// When a part of a sequence stops waiting for the rest.
    pub fn next_deadline(&self) -> Option<Micros> {
        self.decoder.next_deadline()
    }

    /// Adds to `reports` what has come, if the terminal is readable, and what is now due.
    pub fn listen(
        &mut self,
        is_readable: bool,
        now: Micros,
        reports: &mut Vec<TerminalEvent>,
    ) -> Result<(), HungUp> {
        if is_readable {
            self.decoder.feed(self.terminal.read(&mut self.keys).ok_or(HungUp)?, now);
        }
        self.decoder.drain(now, reports);
        Ok(())
    }

    /// Gives the terminal back after its last answers have come, so that the shell does not get them.
    pub fn leave(&mut self, timeout: Micros, clock: impl Fn() -> Micros) {
        let (now, mut reports) = (clock(), Vec::new());
        if self.terminal.stop_reports() && self.flow.is_answering() {
            self.probe(now);
        }
        while let Some(due) = self.flow.answers_due_by().map(|due| due.min(now + timeout))
            && clock() < due
        {
            let mut poll_set = PollSet::default();
            poll_set.for_reading(&self.terminal);
            let is_readable =
                poll_set.wait(Some(due - clock())).is_ok_and(|it| it.has(&self.terminal));
            if self.listen(is_readable, clock(), &mut reports).is_err() {
                break;
            }
            let answers = reports.drain(..).filter(|&report| report == TerminalEvent::Acknowledged);
            answers.for_each(|_| self.flow.answered(clock()));
        }
        self.terminal.leave();
    }
}
