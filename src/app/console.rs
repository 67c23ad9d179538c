//! The player's terminal, with the canvas that is drawn for it and the state of the link to it.

use super::context::TerminalState;
use crate::engine::{Micros, Size};
use crate::sys::clock;
use crate::sys::poll::PollSet;
use crate::sys::terminal::{self, Terminal};
use crate::ui::input::{Decoder, TerminalEvent};
use crate::ui::link::flow_control::FlowControl;
use crate::ui::link::presence::Presence;
use crate::ui::view::Canvas;
use crate::ui::view::color::ColorValue;

/// The terminal has been closed, or the connection to it has ended.
pub(crate) struct HungUp;

pub(crate) struct Console {
    pub(crate) terminal: Terminal,
    pub(crate) canvas: Canvas,
    pub(crate) flow: FlowControl,
    pub(crate) presence: Presence,
    pub(crate) decoder: Decoder,
    /// The buffer for reading input. It is as large as a terminal's own queue, so one read gets a
    /// whole burst.
    input: Vec<u8>,
}

impl Console {
    /// The canvas has no size until [`take_screen`](Self::take_screen) is called.
    pub(crate) fn new(terminal: Terminal, now: Micros) -> Self {
        let mut flow = FlowControl::default();
        flow.bytes_sent(Terminal::BYTES_TO_OPEN, now);
        Self {
            terminal,
            canvas: Canvas::new(Size::default()),
            flow,
            presence: Presence::default(),
            decoder: Decoder::default(),
            input: vec![0; 4096],
        }
    }

    /// A probe is sent before anything is drawn, so that the first round trip is measured on an
    /// idle link.
    pub(crate) fn take_keyboard(&mut self, now: Micros) {
        self.terminal.take_keyboard();
        self.probe(now);
    }

    pub(crate) fn take_screen(&mut self, now: Micros) {
        self.redraw_all();
        self.flow.bytes_sent(self.terminal.take_screen(), now);
    }

    /// Makes the next frame repaint the whole screen, at the terminal's present size.
    pub(crate) fn redraw_all(&mut self) {
        self.canvas = Canvas::new(terminal::size());
        self.terminal.blank(self.canvas.size());
    }

    /// Returns an estimate of the frame's size in bytes.
    pub(crate) fn send_frame(&mut self, colors: &[ColorValue], now: Micros) -> usize {
        let bytes = self.terminal.present(&mut self.canvas, colors);
        self.flow.bytes_sent(bytes, now);
        bytes
    }

    pub(crate) fn set_key_releases(&mut self, are_wanted: bool, now: Micros) {
        self.flow.bytes_sent(self.terminal.set_key_releases(are_wanted), now);
    }

    pub(crate) fn describe_link(&self, state: &mut TerminalState) {
        state.round_trip = self.flow.round_trip();
        state.time_per_byte = self.flow.best_time_per_byte();
    }

    /// Asks the terminal a question, whose answer shows that it has received everything sent so
    /// far.
    pub(crate) fn probe(&mut self, now: Micros) {
        self.terminal.probe();
        self.flow.probe_sent(now);
    }

    /// Reads the terminal if it is readable, and adds each complete key or report to `events`.
    pub(crate) fn listen(
        &mut self,
        is_readable: bool,
        now: Micros,
        events: &mut Vec<TerminalEvent>,
    ) -> Result<(), HungUp> {
        if is_readable {
            self.decoder.feed(self.terminal.read(&mut self.input).ok_or(HungUp)?, now);
        }
        self.decoder.drain(now, events);
        Ok(())
    }

    /// Restores the terminal. It first waits for the answers to any probes, which the player's
    /// shell would otherwise receive as typed text.
    pub(crate) fn leave(&mut self, timeout: Micros) {
        let (now, mut events) = (clock::now(), Vec::new());
        if self.terminal.stop_reports() && self.flow.is_answering() {
            self.probe(now);
        }
        while let Some(due) = self.flow.answers_due_by().map(|due| due.min(now + timeout))
            && clock::now() < due
        {
            let mut poll_set = PollSet::default();
            poll_set.for_reading(&self.terminal);
            let is_readable =
                poll_set.wait(Some(due - clock::now())).is_ok_and(|it| it.has(&self.terminal));
            if self.listen(is_readable, clock::now(), &mut events).is_err() {
                break;
            }
            let answers = events.drain(..).filter(|&event| event == TerminalEvent::Acknowledged);
            answers.for_each(|_| self.flow.answered(clock::now()));
        }
        self.terminal.leave();
    }
}
