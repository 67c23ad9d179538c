//! A playhead runs an engine from the records of a log. It refuses records that no real game could
//! have written, and logs that would take too much processor time.

use super::log::{Cursor, GameLog, LogEntry, LogError, Record};
use super::statistics::StatisticsCounter;
use crate::engine::{Events, GameEngine, Input, Mode, SeedOrigin, Setup, TickResult};

/// The most pieces that can lock for one record, which takes top speed on the smallest board.
const MAX_LOCKS_PER_RECORD: u32 = 4;
/// The work limit for a log, which takes about a second. One unit is moving a piece by one cell.
const MAX_WORK: u64 = 80_000_000;
/// Moving all the rows of the grid costs one unit of work for each this many cells.
const CELLS_PER_WORK_UNIT: u64 = 64;

#[derive(Clone, Debug)]
pub(crate) struct Playhead {
    pub(crate) engine: GameEngine,
    pub(crate) was_hinted: bool,
    pub(crate) counter: StatisticsCounter,
    pub(crate) cursor: Cursor,
    pub(crate) records_played: usize,
    /// The value of `records_played` when the player last took over a replay, or 0 if never.
    pub(crate) records_taken_over: usize,
    work: u64,
}

impl Playhead {
    pub(crate) fn new(log: &GameLog) -> Self {
        Self {
            engine: GameEngine::new(&log.header.setup),
            was_hinted: false,
            counter: StatisticsCounter::new(&log.header.setup),
            cursor: log.start(),
            records_played: 0,
            records_taken_over: 0,
            work: 0,
        }
    }

    /// Plays the next record, if there is one.
    #[inline]
    pub(crate) fn step(&mut self, log: &GameLog) -> Result<Option<Events>, LogError> {
        log.next(&mut self.cursor).map(|record| self.play(record, &log.header.setup)).transpose()
    }

    /// Plays one record, and leaves the cursor where it is.
    #[inline]
    pub(crate) fn play(&mut self, record: Record, setup: &Setup) -> Result<Events, LogError> {
        let Record { at, entry } = record;
        let (pieces, was_over) = (self.pieces(), self.engine.outcome().is_some());
        if let Some(what) = why_not_allowed(entry, setup) {
            return Err(LogError::Impossible(what));
        }
        let TickResult { events, is_accepted } = self.engine.tick(at, entry.input());
        let locks = self.pieces() - pieces;
        self.work += self.work_of(entry, locks);
        self.count(record);
        match entry {
            _ if was_over && !is_accepted => Err(LogError::Impossible("it goes on after its end")),
            _ if locks > MAX_LOCKS_PER_RECORD => Err(LogError::Impossible("records are missing")),
            LogEntry::Input(_) | LogEntry::Repeat(_) if !is_accepted => {
                Err(LogError::Impossible("it has a move that cannot be made"))
            }
            _ if self.work > MAX_WORK => Err(LogError::TooMuchWork),
            _ => Ok(events),
        }
    }

    /// Counts the log's new records without playing them, as the engine has already applied them.
    pub(crate) fn follow(&mut self, log: &GameLog) {
        while let Some(record) = log.next(&mut self.cursor) {
            self.count(record);
        }
    }

    #[inline]
    fn count(&mut self, record: Record) {
        self.counter.observe(record, &self.engine);
        self.was_hinted |= record.entry == LogEntry::Hint;
        self.records_played += 1;
        if record.entry == LogEntry::TakenOver {
            self.records_taken_over = self.records_played;
        }
    }

    /// Returns the most work that a record can cost. It is not timed, so that all machines agree.
    fn work_of(&self, entry: LogEntry, locks: u32) -> u64 {
        let size = self.engine.well().grid.size();
        let (width, height) = (size.width as u64, size.height as u64);
        let whole_grid = width * height / CELLS_PER_WORK_UNIT;
        let of_entry = match entry.input() {
            Some(Input::LeftWall | Input::RightWall) => width / 2,
            Some(Input::Garbage(rows)) => u64::from(rows) * (whole_grid + 4),
            Some(Input::Redeal(_)) => 200,
            Some(Input::SonicDrop | Input::Hold) => height / 2,
            _ => 0,
        };
        2 + of_entry + u64::from(locks) * (height + whole_grid)
    }

    /// Returns the number of pieces that have locked.
    pub(crate) fn pieces(&self) -> u32 {
        self.engine.scoreboard().pieces()
    }
}

/// Returns the reason why a game with this setup cannot contain this entry, if there is one.
fn why_not_allowed(entry: LogEntry, setup: &Setup) -> Option<&'static str> {
    match entry {
        LogEntry::Input(Input::Garbage(_)) if setup.mode != Mode::Versus => {
            Some("it has an opponent's garbage in a solo game")
        }
        LogEntry::Input(Input::Win) if setup.mode != Mode::Versus => {
            Some("it is won short of its goal, by a versus record")
        }
        LogEntry::TakenOver | LogEntry::Input(Input::Redeal(_))
            if setup.origin != SeedOrigin::Arranged =>
        {
            Some("it was taken over, but is not marked as practice")
        }
        _ => None,
    }
}
