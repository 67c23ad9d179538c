//! A game that is being played: an engine, and the log from which it can be had again.
//!
//! The log is also the session's stream of records. Whoever follows the game, such as an opponent,
//! keeps a cursor into it.

use super::log::{Entry, GameLog, Header, LogError, Record, Technique};
use super::playhead::Playhead;
use super::result::GameResult;
use crate::engine::{Events, GameEngine, Input, Micros, Origin, Tick, WordSize};

/// Something that a bot or held keys can play: a bare engine, or one that is logged.
pub trait Game {
    fn engine(&self) -> &GameEngine;

    /// As [`GameEngine::tick`], at a whole millisecond.
    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events;

    /// As [`tick`](Self::tick), for an input that comes from a key being held down.
    fn repeat(&mut self, to: Micros, input: Input) -> Events {
        self.tick(to, Some(input))
    }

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
    technique: Technique,
    /// How often the log has been cut back, which leaves every cursor into it stale.
    undos: u32,
}

impl Session {
    pub fn new(header: Header, word_size: WordSize) -> Self {
        let engine = GameEngine::new(&header.setup, word_size);
        Self {
            engine,
            technique: Technique::new(&header.setup),
            log: GameLog::new(header),
            was_hinted: false,
            undos: 0,
        }
    }

    /// Plays a log through, to carry on from its end.
    pub fn resume(log: GameLog, word_size: WordSize) -> Result<Self, LogError> {
        let Playhead { engine, was_hinted, technique, .. } = Playhead::at_end_of(&log, word_size)?;
        Ok(Self { engine, log, was_hinted, technique, undos: 0 })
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
            session.play(record.at, record.entry);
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

    pub fn technique(&self) -> &Technique {
        &self.technique
    }

    pub fn undos(&self) -> u32 {
        self.undos
    }

    /// Takes back the last piece of a solo game that has no table, by cutting it from the log. A game
    /// that was taken over goes back no further than that. Returns how many of the log's bytes stay.
    pub fn undo(&mut self, word_size: WordSize) -> Option<usize> {
        if self.result().kind().is_ranked() || self.header().opponent.is_some() {
            return None;
        }
        let records_before_own = self
            .log
            .records()
            .enumerate()
            .filter(|(_, it)| it.entry == Entry::TakenOver)
            .last()
            .map_or(0, |(index, _)| index + 1);
        let mut playhead = Playhead::new(&self.log, word_size);
        while playhead.pieces() + 1 < self.engine.scoreboard().pieces()
            || playhead.records_played < records_before_own
        {
            playhead.step(&self.log).ok()??;
        }
        let earlier = Self {
            undos: self.undos + 1,
            ..Self::resume(self.log.up_to(playhead.cursor), word_size).ok()?
        };
        let (kept, was_hinted) =
            (earlier.log.bytes().len(), std::mem::replace(self, earlier).was_hinted);
        if was_hinted {
            self.note_hint();
        }
        Some(kept)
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

    fn step(&mut self, at: Micros, entry: Entry) -> Events {
        let Tick { events, is_accepted } = self.engine.tick(at, entry.input());
        let is_milestone = events.any_of(Events::LOCKED | Events::ENDED);
        if is_accepted || is_milestone {
            let record = Record { at, entry: if is_accepted { entry } else { Entry::Mark } };
            self.log.push(record);
            self.technique.observe(record, &self.engine);
        }
        if is_milestone {
            self.log.seal();
        }
        events
    }

    fn play(&mut self, to: Micros, entry: Entry) -> Events {
        let to = to.floor_to_milli().max(self.engine.now());
        let mut events = Events::NONE;
        // One deadline at a time, so that every lock leaves a record.
        while let Some(at) = self.next_change().filter(|&at| at <= to) {
            events |= self.step(at, Entry::Mark);
        }
        events | self.step(to, entry)
    }
}

impl Game for Session {
    fn engine(&self) -> &GameEngine {
        &self.engine
    }

    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events {
        self.play(to, input.map_or(Entry::Mark, Entry::Input))
    }

    fn repeat(&mut self, to: Micros, input: Input) -> Events {
        self.play(to, Entry::Repeat(input))
    }
}
