//! A game that is being played: an engine, and the log from which it can be had again.

use super::log::{Entry, GameLog, Header, LogError, Record, Writer};
use super::replay::Playhead;
use super::result::GameResult;
use crate::engine::{Events, GameEngine, Input, Micros, WordSize};

/// Something that a bot or held keys can play: a bare engine, or one that is logged.
pub trait Game {
    fn engine(&self) -> &GameEngine;

    /// As [`GameEngine::tick`], at a whole millisecond.
    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events;

    /// The first whole millisecond at which the game has changed by itself.
    fn next_change(&self) -> Option<Micros> {
        self.engine().next_deadline().map(Micros::ceil_to_milli)
    }
}

impl Game for GameEngine {
    fn engine(&self) -> &GameEngine {
        self
    }

    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events {
        GameEngine::tick(self, to.floor_to_milli(), input)
    }
}

#[derive(Clone, Debug)]
pub struct Session {
    header: Header,
    engine: GameEngine,
    log: Writer,
    was_hinted: bool,
}

impl Session {
    pub fn new(header: Header, word_size: WordSize) -> Self {
        let engine = GameEngine::new(&header.setup, word_size);
        Self { log: Writer::new(&header), header, engine, was_hinted: false }
    }

    /// Plays a log through, to carry on from its end.
    pub fn resume(log: GameLog, word_size: WordSize) -> Result<Self, LogError> {
        let mut playhead = Playhead::new(&log.header, word_size);
        while playhead.step(&log.records)?.is_some() {}
        let Playhead { engine, was_hinted, .. } = playhead;
        Ok(Self { header: log.header, engine, log: log.writer, was_hinted })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn result(&self) -> GameResult {
        GameResult::of(&self.header, &self.engine, self.was_hinted)
    }

    pub fn is_practice(&self) -> bool {
        self.was_hinted || self.header.setup.is_practice()
    }

    /// The log up to the last lock or [`seal`](Self::seal).
    pub fn log_bytes(&self) -> &[u8] {
        self.log.bytes()
    }

    /// Brings the log up to this moment.
    pub fn seal(&mut self) {
        if self.engine.outcome().is_none() {
            self.log.push(Record { at: self.engine.now(), entry: Entry::Mark });
            self.log.seal();
        }
    }

    /// Makes this a practice game, for good.
    pub fn note_hint(&mut self) {
        if !std::mem::replace(&mut self.was_hinted, true) {
            self.log.push(Record { at: self.engine.now(), entry: Entry::Hint });
            self.log.seal();
        }
    }

    fn step(&mut self, at: Micros, input: Option<Input>) -> Events {
        let events = self.engine.tick(at, input);
        let is_milestone = events.any_of(Events::LOCKED | Events::ENDED);
        // An input that did nothing need not be kept.
        match input.filter(|_| events != Events::NONE) {
            Some(input) => self.log.push(Record { at, entry: Entry::Input(input) }),
            None if is_milestone => self.log.push(Record { at, entry: Entry::Mark }),
            None => {}
        }
        if is_milestone {
            self.log.seal();
        }
        events
    }
}

impl Game for Session {
    fn engine(&self) -> &GameEngine {
        &self.engine
    }

    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events {
        let to = to.floor_to_milli().max(self.engine.now());
        let mut events = Events::NONE;
        // One deadline at a time, so that every lock leaves a record.
        while let Some(at) = self.next_change().filter(|&at| at <= to) {
            events |= self.step(at, None);
        }
        events | self.step(to, input)
    }
}
