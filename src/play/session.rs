//! A game in progress: an engine, and the log from which the game can be rebuilt.
//!
//! Code that follows the game live, such as for an opponent, keeps a cursor into the same log.

use super::keyframes::Keyframes;
use super::log::{GameLog, Header, LogEntry, LogError, Record};
use super::playhead::Playhead;
use super::result::GameResult;
use super::statistics::Statistics;
use crate::engine::{Events, Game, GameEngine, Input, Micros, SeedOrigin, TickResult};

#[derive(Clone, Debug)]
pub struct Session {
    log: GameLog,
    /// The current state of the game. Its engine's time may be later than the log's last record.
    head: Playhead,
    keyframes: Keyframes,
}

impl Session {
    pub fn new(header: Header) -> Self {
        Self::at_start_of(GameLog::new(header))
    }

    fn at_start_of(log: GameLog) -> Self {
        let head = Playhead::new(&log);
        Self { keyframes: Keyframes::new(&head), log, head }
    }

    /// Plays a log to its end, and returns a session that continues the game from there.
    pub fn resume(log: GameLog) -> Result<Self, LogError> {
        let mut session = Self::at_start_of(log);
        session.keyframes.play_to_end(&mut session.head, &session.log)?;
        Ok(session)
    }

    /// Starts a practice game that replays another game's `records`, and continues from time `at`.
    pub(crate) fn taking_over(
        mut header: Header,
        records: impl Iterator<Item = Record>,
        at: Micros,
    ) -> Self {
        (header.setup.origin, header.opponent) = (SeedOrigin::Arranged, None);
        let mut session = Self::new(header);
        for record in records {
            session.play(record.at, record.entry);
        }
        session.tick(at, None);
        session.write_entry(LogEntry::TakenOver);
        session
    }

    /// If this game was taken over from a replay, starts a new game from that same moment.
    pub fn take_over_again(&self, fresh: Header) -> Option<Self> {
        let (count, Record { at, .. }) =
            self.log.records().enumerate().find(|(_, it)| it.entry == LogEntry::TakenOver)?;
        Some(Self::taking_over(fresh, self.log.records().take(count), at))
    }

    pub fn header(&self) -> &Header {
        &self.log.header
    }

    pub fn result(&self) -> GameResult {
        GameResult::of(self.header(), &self.head.engine, self.head.was_hinted)
    }

    pub fn is_practice(&self) -> bool {
        self.head.was_hinted || self.header().setup.is_practice()
    }

    pub fn statistics(&self) -> Statistics {
        self.head.counter.statistics
    }

    /// Returns whether undo is allowed, which it is in solo games that are not ranked.
    pub(crate) fn allows_undo(&self) -> bool {
        !self.result().kind().is_ranked() && self.header().opponent.is_none()
    }

    /// Takes back the last piece, even one that ended the game, by truncating the log. Undo stops
    /// at the point where a replay was taken over. Returns the number of log bytes that were kept.
    pub fn undo(&mut self) -> Option<usize> {
        if !self.allows_undo() {
            return None;
        }
        let pieces = self.head.pieces().saturating_sub(1);
        let first_record = self.head.records_taken_over;
        let is_too_early = |it: &Playhead| it.pieces() < pieces || it.records_played < first_record;
        let mut earlier = self.keyframes.last(is_too_early).clone();
        while is_too_early(&earlier) {
            earlier.step(&self.log).ok()??;
        }
        self.log.cut_after(earlier.cursor);
        while let Ok(Some(_)) = earlier.step(&self.log) {}
        self.keyframes.forget_after(&earlier);
        let kept = self.log.bytes().len();
        if std::mem::replace(&mut self.head, earlier).was_hinted {
            self.note_hint();
        }
        Some(kept)
    }

    pub fn log(&self) -> &GameLog {
        &self.log
    }

    /// Brings the log's bytes up to the current time. Without this, they may end at the last lock.
    pub fn seal(&mut self) {
        if self.head.engine.outcome().is_none() {
            self.write_entry(LogEntry::TimePassed);
        }
    }

    /// Records that the player saw a hint, which permanently makes this a practice game.
    pub fn note_hint(&mut self) {
        if !self.head.was_hinted {
            self.write_entry(LogEntry::Hint);
        }
    }

    /// Returns the number of records in the log.
    pub fn record_count(&self) -> usize {
        self.head.records_played
    }

    /// Returns the same game under another header, which must have the same setup.
    pub(crate) fn with_header(&self, header: Header) -> Self {
        let mut copy = Self::new(header);
        _ = self.log.records().try_for_each(|record| copy.append(record));
        _ = copy.wait_until(self.engine().now());
        copy
    }

    /// Adds a record that another program wrote. A record that is refused does not enter the log.
    pub(crate) fn append(&mut self, record: Record) -> Result<(), LogError> {
        let before = self.head.engine.now();
        if record.at < before.floor_to_milli() {
            return Err(LogError::Impossible("its clock runs backwards"));
        }
        let played = self.head.play(record, &self.log.header.setup);
        let events = played.inspect_err(|_| self.rebuild_at(before))?;
        self.log.push(record);
        self.log.next(&mut self.head.cursor);
        if events.intersects(Events::LOCKED | Events::ENDED) {
            self.log.seal();
        }
        Ok(())
    }

    /// Lets time pass in a game that another program plays. Nothing may happen meanwhile that would
    /// have left a record.
    pub(crate) fn wait_until(&mut self, time: Micros) -> Result<(), LogError> {
        let before = self.head.engine.now();
        let is_missing_records = time > self.head.cursor.at + Record::MAX_GAP
            || Game::tick(&mut self.head.engine, time, None)
                .intersects(Events::LOCKED | Events::ENDED);
        if is_missing_records {
            self.rebuild_at(before);
            return Err(LogError::Impossible("records are missing"));
        }
        Ok(())
    }

    /// Undoes what a refused record did to the engine, by playing the log again.
    fn rebuild_at(&mut self, time: Micros) {
        self.head = Playhead::new(&self.log);
        while let Ok(Some(_)) = self.head.step(&self.log) {}
        self.head.engine.tick(time, None);
    }

    fn write_entry(&mut self, entry: LogEntry) {
        self.log.push(Record { at: self.head.engine.now(), entry });
        self.head.follow(&self.log);
        self.log.seal();
    }

    fn step(&mut self, at: Micros, entry: LogEntry) -> Events {
        let TickResult { events, is_accepted } = self.head.engine.tick(at, entry.input());
        let ends_block = events.intersects(Events::LOCKED | Events::ENDED);
        if is_accepted || ends_block {
            self.log
                .push(Record { at, entry: if is_accepted { entry } else { LogEntry::TimePassed } });
            self.head.follow(&self.log);
        }
        if ends_block {
            self.log.seal();
            self.keyframes.keep_if_due(&self.head);
        }
        events
    }

    /// Runs the game up to a time and applies an entry. Only what has an effect is logged.
    pub(super) fn play(&mut self, to: Micros, entry: LogEntry) -> Events {
        let to = to.floor_to_milli().max(self.head.engine.now());
        let mut events = Events::empty();
        // Advance one deadline at a time, so that every lock leaves a record.
        while let Some(at) = self.next_change().filter(|&at| at <= to) {
            events |= self.step(at, LogEntry::TimePassed);
        }
        events | self.step(to, entry)
    }
}

impl Game for Session {
    fn engine(&self) -> &GameEngine {
        &self.head.engine
    }

    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events {
        self.play(to, input.map_or(LogEntry::TimePassed, LogEntry::Input))
    }

    fn repeat(&mut self, to: Micros, input: Input) -> Events {
        self.play(to, LogEntry::Repeat(input))
    }
}

/// Rewrites a log with only its setup, its moves and one record for each lock, as if the game had
/// never paused. It must be a finished solo game that has passed [`verify`](super::check::verify).
pub fn shortest_log(log: &GameLog) -> GameLog {
    let mut session = Session::new(Header { opponent: None, ..log.header.clone() });
    log.records().for_each(|record| _ = session.play(record.at, record.entry));
    session.log
}
