//! Playing a log back, forwards or from any point.

use super::log::{Entry, GameLog, Header, LogError, Record};
use super::result::GameResult;
use super::session::{Game, Session};
use crate::engine::{Events, GameEngine, Micros, Origin, WordSize};

/// An engine, and how far through a log's records it is.
#[derive(Clone, Debug)]
pub struct Playhead {
    pub engine: GameEngine,
    pub was_hinted: bool,
    next: usize,
}

impl Playhead {
    /// At top speed on the smallest board, this many can lock within the millisecond of a record.
    const MOST_LOCKS_A_RECORD: u32 = 4;

    pub fn new(header: &Header, word_size: WordSize) -> Self {
        Self { engine: GameEngine::new(&header.setup, word_size), was_hinted: false, next: 0 }
    }

    /// Plays the next record, if there is one.
    #[inline]
    pub fn step(&mut self, records: &[Record]) -> Result<Option<Events>, LogError> {
        let Some(&Record { at, entry }) = records.get(self.next) else { return Ok(None) };
        let pieces = self.pieces();
        let events = self.engine.tick(at, entry.input());
        // Without this, a few bytes could ask for hours of an endless game.
        if self.pieces() - pieces > Self::MOST_LOCKS_A_RECORD {
            return Err(LogError::MissingRecords { at });
        }
        self.was_hinted |= entry == Entry::Hint;
        self.next += 1;
        Ok(Some(events))
    }

    fn pieces(&self) -> u32 {
        self.engine.scoreboard().pieces()
    }
}

pub struct Replay {
    header: Header,
    records: Vec<Record>,
    /// Copies of the game at intervals, from which any moment is a short run away.
    keyframes: Vec<Playhead>,
    playhead: Playhead,
    result: GameResult,
}

impl Replay {
    const MOST_KEYFRAMES: usize = 128;
    const FEWEST_RECORDS_BETWEEN: usize = 2048;

    pub fn new(log: GameLog, word_size: WordSize) -> Result<Self, LogError> {
        let GameLog { header, records, .. } = log;
        let stride = (records.len() / Self::MOST_KEYFRAMES).max(Self::FEWEST_RECORDS_BETWEEN);
        let start = Playhead::new(&header, word_size);
        let (mut end, mut keyframes) = (start.clone(), vec![start.clone()]);
        while end.step(&records)?.is_some() {
            if end.next % stride == 0 {
                keyframes.push(end.clone());
            }
        }
        let result = GameResult::of(&header, &end.engine, end.was_hinted);
        Ok(Self { header, records, keyframes, playhead: start, result })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn engine(&self) -> &GameEngine {
        &self.playhead.engine
    }

    /// How the whole game went.
    pub fn result(&self) -> &GameResult {
        &self.result
    }

    pub fn length(&self) -> Micros {
        self.records.last().map_or(Micros::ZERO, |record| record.at)
    }

    pub fn is_at_end(&self) -> bool {
        self.playhead.next == self.records.len()
    }

    /// When the picture next changes.
    pub fn next_change(&self) -> Option<Micros> {
        let record = self.records.get(self.playhead.next)?;
        Micros::earliest([Some(record.at), self.engine().next_change()])
    }

    pub fn seek(&mut self, to: Micros) -> Events {
        let to = to.min(self.length());
        let jumped = self.jump(|playhead| playhead.engine.now() <= to);
        let played = self.play_while(|_, record| record.at <= to);
        jumped | played | Game::tick(&mut self.playhead.engine, to, None)
    }

    /// Goes to the moment at which this many pieces have locked.
    pub fn seek_piece(&mut self, pieces: u32) {
        self.jump(|playhead| playhead.pieces() < pieces);
        self.play_while(|playhead, _| playhead.pieces() < pieces);
    }

    /// Moves to the last keyframe that is early enough, unless the playhead is nearer.
    fn jump(&mut self, is_early_enough: impl Fn(&Playhead) -> bool) -> Events {
        let last = self.keyframes.partition_point(&is_early_enough).saturating_sub(1);
        let keyframe = &self.keyframes[last];
        if is_early_enough(&self.playhead) && self.playhead.next >= keyframe.next {
            return Events::NONE;
        }
        self.playhead = keyframe.clone();
        Events::SPAWNED
    }

    fn play_while(&mut self, goes_on: impl Fn(&Playhead, &Record) -> bool) -> Events {
        let mut events = Events::NONE;
        while self.records.get(self.playhead.next).is_some_and(|next| goes_on(&self.playhead, next))
            && let Ok(Some(more)) = self.playhead.step(&self.records)
        {
            events |= more;
        }
        events
    }

    /// The times at which the first line, the second and so on were cleared.
    pub fn line_times(mut self) -> Vec<Micros> {
        let mut times = Vec::new();
        while let Ok(Some(_)) = self.playhead.step(&self.records) {
            let engine = self.engine();
            times.resize(engine.scoreboard().lines() as usize, engine.last_clear_at());
        }
        times
    }

    /// A practice game that goes on from this moment, under the identity in `fresh`.
    pub fn take_over(&self, fresh: Header, word_size: WordSize) -> Session {
        let mut setup = self.header.setup.clone();
        setup.origin = Origin::Arranged;
        let mut session = Session::new(Header { setup, ..fresh }, word_size);
        for record in &self.records[..self.playhead.next] {
            session.tick(record.at, record.entry.input());
        }
        session.tick(self.engine().now(), None);
        session
    }
}
