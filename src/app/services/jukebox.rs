//! Whether sound can be played, as the event loop sees it.
//!
//! ```text
//!        something to play           a fault
//!   Off -------------------> On ---------------> Failed
//!    ^                       |                     |
//!    +------ switched off ---+---------------------+
//! ```
//!
//! A player at another machine is `Remote` from the start, and nothing is ever started for them.

use super::outlet::SoundFault;
use super::sound_thread::{Ambience, SoundOrder, SoundThread};
use crate::config;
use crate::sound::SoundEffect;
use crate::sys::NO_SPEAKER;
use crate::sys::poll::{PollSet, ReadySet};

#[derive(Default)]
enum State {
    #[default]
    Off,
    On(SoundThread),
    Failed,
    Remote,
}

pub struct Jukebox {
    state: State,
    /// What the thread was last told.
    ambience: Ambience,
    /// The last one, until the player has been told.
    fault: Option<SoundFault>,
}

impl Jukebox {
    pub fn new() -> Self {
        let state = if config::is_reached_through_ssh() { State::Remote } else { State::Off };
        Self { state, ambience: Ambience::Quiet, fault: None }
    }

    pub fn is_remote(&self) -> bool {
        matches!(self.state, State::Remote)
    }

    /// False until a speaker has been found to work, so that the bell can stand in.
    pub fn is_heard(&self) -> bool {
        matches!(&self.state, State::On(thread) if thread.is_heard())
    }

    pub fn set_ambience(&mut self, ambience: Ambience) {
        if std::mem::replace(&mut self.ambience, ambience) == ambience {
            return;
        }
        if matches!(ambience, Ambience::Game(_)) || matches!(self.state, State::On(_)) {
            self.order(SoundOrder::Set(ambience));
        }
    }

    pub fn play(&mut self, effect: SoundEffect) {
        self.order(SoundOrder::Play(effect));
    }

    fn order(&mut self, order: SoundOrder) {
        if matches!(self.state, State::Off) {
            match SoundThread::start() {
                Ok(thread) => self.state = State::On(thread),
                Err(_) => self.fail(SoundFault::NoSpeaker),
            }
        }
        if let State::On(thread) = &self.state {
            thread.order(order);
        }
    }

    /// It does not wait. A speaker that has failed gets another try when sound is next wanted.
    pub fn switch_off(&mut self) {
        if !self.is_remote() {
            (self.state, self.ambience) = (State::Off, Ambience::Quiet);
        }
    }

    /// For when the program is about to stop or end, and so cannot leave the thread to it.
    pub fn silence(&mut self) {
        match std::mem::take(&mut self.state) {
            State::On(thread) => thread.finish(),
            other => self.state = other,
        }
        self.ambience = Ambience::Quiet;
    }

    pub fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>) {
        if let State::On(thread) = &self.state {
            poll_set.for_reading(thread);
        }
    }

    pub fn receive(&mut self, ready: &ReadySet) {
        match std::mem::take(&mut self.state) {
            State::On(thread) if ready.has(&thread) => self.fail(thread.into_fault()),
            other => self.state = other,
        }
    }

    fn fail(&mut self, fault: SoundFault) {
        (self.state, self.fault) = (State::Failed, Some(fault));
    }

    /// What to tell the player about a fault, once.
    pub fn take_complaint(&mut self) -> Option<&'static str> {
        match self.fault.take()? {
            SoundFault::Remote => None,
            SoundFault::NoSpeaker => Some(NO_SPEAKER),
            SoundFault::Stopped => Some("The sound has stopped; turn it off and on to try again"),
        }
    }
}
