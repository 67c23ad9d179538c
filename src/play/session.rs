//! A game that is being played: an engine, and the log from which it can be had again.
//!
//! The log is also the session's stream of records. Whoever follows the game, such as an opponent,
//! keeps a cursor into it.

use super::log::{Entry, GameLog, Header, LogError, Record};
use super::playhead::Playhead;
use super::result::GameResult;
use crate::engine::{Events, GameEngine, Input, Micros, Origin, Tick, WordSize};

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
        GameEngine::tick(self, to.floor_to_milli(), input).events
    }
}

#[derive(Clone, Debug)]
pub struct Session {
    engine: GameEngine,
    log: GameLog,
    was_hinted: bool,
}

impl Session {
    pub fn new(header: Header, word_size: WordSize) -> Self {
        let engine = GameEngine::new(&header.setup, word_size);
        Self { engine, log: GameLog::new(header), was_hinted: false }
    }

    /// Plays a log through, to carry on from its end.
    pub fn resume(log: GameLog, word_size: WordSize) -> Result<Self, LogError> {
        let playhead = Playhead::at_end_of(&log, word_size)?;
        Ok(Self { engine: playhead.engine, log, was_hinted: playhead.was_hinted })
    }

    /// A practice game that repeats some records of another, and goes on from the time `at`.
    pub fn taking_over(
        mut header: Header,
        records: impl Iterator<Item = Record>,
        at: Micros,
        word_size: WordSize,
    ) -> Self {
        (header.setup.origin, header.opponent) = (Origin::Arranged, None);
        let mut session = Self::new(header, word_size);
        for record in records {
            session.tick(record.at, record.entry.input());
        }
        session.tick(at, None);
        session.note(Entry::TakenOver);
        session
    }

    /// A new game from the moment at which this one was taken over, if it was.
    pub fn take_over_again(&self, fresh: Header, word_size: WordSize) -> Option<Self> {
        let (count, Record { at, .. }) =
            self.log.records().enumerate().find(|(_, it)| it.entry == Entry::TakenOver)?;
        Some(Self::taking_over(fresh, self.log.records().take(count), at, word_size))
    }

    pub fn header(&self) -> &Header {
        &self.log.header
    }

    pub fn result(&self) -> GameResult {
        GameResult::of(self.header(), &self.engine, self.was_hinted)
    }

    pub fn is_practice(&self) -> bool {
        self.was_hinted || self.header().setup.is_practice()
    }

    pub fn log(&self) -> &GameLog {
        &self.log
    }

    /// Brings the log's bytes up to this moment. Otherwise they end at the last lock.
    pub fn seal(&mut self) {
        if self.engine.outcome().is_none() {
            self.note(Entry::Mark);
        }
    }

    /// Makes this a practice game, for good.
    pub fn note_hint(&mut self) {
        if !std::mem::replace(&mut self.was_hinted, true) {
            self.note(Entry::Hint);
        }
    }

    fn note(&mut self, entry: Entry) {
        self.log.push(Record { at: self.engine.now(), entry });
        self.log.seal();
    }

    fn step(&mut self, at: Micros, input: Option<Input>) -> Events {
        let Tick { events, is_accepted } = self.engine.tick(at, input);
        let is_milestone = events.any_of(Events::LOCKED | Events::ENDED);
        match input.filter(|_| is_accepted) {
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
