//! The event loop's handle on the sound thread, which it starts when there is first something to
//! play.
//!
//! ```text
//!        something to play          an error
//!   Off -------------------> On ---------------> Failed
//!    ^                       |                     |
//!    +------ switched off ---+---------------------+
//! ```
//!
//! For a player who has logged in through ssh the state is always `Remote`, and no thread is
//! started.

mod output;
pub(crate) mod thread;

use crate::config;
use crate::sound::SoundEffect;
use crate::sys::NO_SPEAKER;
use crate::sys::poll::{PollSet, ReadySet};
use output::SoundError;
use thread::{SoundCommand, SoundMode, SoundThread};

#[derive(Default)]
enum State {
    #[default]
    Off,
    On(SoundThread),
    Failed,
    Remote,
}

pub(crate) struct Audio {
    state: State,
    /// The mode that was last sent to the sound thread.
    mode: SoundMode,
    /// The latest error. It is kept until the player has been told about it.
    error: Option<SoundError>,
}

impl Audio {
    pub(crate) fn new() -> Self {
        let state = if config::is_reached_through_ssh() { State::Remote } else { State::Off };
        Self { state, mode: SoundMode::Idle, error: None }
    }

    pub(crate) fn is_remote(&self) -> bool {
        matches!(self.state, State::Remote)
    }

    /// While this is false, the terminal's bell is rung in place of sound effects.
    pub(crate) fn has_working_speaker(&self) -> bool {
        matches!(&self.state, State::On(thread) if thread.has_working_speaker())
    }

    pub(crate) fn set_mode(&mut self, mode: SoundMode) {
        if std::mem::replace(&mut self.mode, mode) == mode {
            return;
        }
        if matches!(mode, SoundMode::Game(_)) || matches!(self.state, State::On(_)) {
            self.send(SoundCommand::Set(mode));
        }
    }

    pub(super) fn play(&mut self, effect: SoundEffect) {
        self.send(SoundCommand::Play(effect));
    }

    fn send(&mut self, command: SoundCommand) {
        if matches!(self.state, State::Off) {
            match SoundThread::start() {
                Ok(thread) => self.state = State::On(thread),
                Err(_) => self.fail(SoundError::NoSpeaker),
            }
        }
        if let State::On(thread) = &self.state {
            thread.send(command);
        }
    }

    /// Stops the sound thread without waiting for it. A speaker that failed is tried again the next
    /// time.
    pub(crate) fn switch_off(&mut self) {
        if !self.is_remote() {
            (self.state, self.mode) = (State::Off, SoundMode::Idle);
        }
    }

    /// Stops the sound thread and waits for it, because the program is about to be suspended or to
    /// end.
    pub(crate) fn stop_and_wait(&mut self) {
        match std::mem::take(&mut self.state) {
            State::On(thread) => thread.finish(),
            other => self.state = other,
        }
        self.mode = SoundMode::Idle;
    }

    pub(crate) fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>) {
        if let State::On(thread) = &self.state {
            poll_set.for_reading(thread);
        }
    }

    pub(crate) fn receive(&mut self, ready: &ReadySet) {
        match std::mem::take(&mut self.state) {
            State::On(thread) if ready.has(&thread) => self.fail(thread.into_error()),
            other => self.state = other,
        }
    }

    fn fail(&mut self, error: SoundError) {
        (self.state, self.error) = (State::Failed, Some(error));
    }

    /// Returns the message for the latest error. Each error is returned only once.
    pub(crate) fn take_warning(&mut self) -> Option<&'static str> {
        match self.error.take()? {
            SoundError::Remote => None,
            SoundError::NoSpeaker => Some(NO_SPEAKER),
            SoundError::Stopped => Some("The sound has stopped; turn it off and on to try again"),
        }
    }
}
