//! Iterates over the pieces of a logged game in the order in which they locked.

use super::log::GameLog;
use super::playhead::Playhead;
use crate::engine::{Events, Input, Micros, Piece, Sprite, Well};

pub(crate) struct Placement {
    /// The well as it was when the piece appeared.
    pub(crate) before: Well,
    /// The piece, in the position where it locked.
    pub(crate) sprite: Sprite,
    at: Micros,
    /// The number of lines cleared so far, including any that this piece completed.
    total_lines: u32,
}

/// Plays a log through, and yields each placement. The log must have been checked first, because
/// this ends silently at a record that cannot be played.
pub(crate) struct Placements<'a> {
    /// Every piece that has come from the queue so far, in order.
    pub(crate) dealt: Vec<Piece>,
    /// The well as it was when the latest piece appeared.
    pub(crate) well: Well,
    log: &'a GameLog,
    playhead: Playhead,
}

impl<'a> Placements<'a> {
    pub(crate) fn of(log: &'a GameLog) -> Self {
        let playhead = Playhead::new(log);
        let dealt = playhead.engine.sprite().map(|sprite| sprite.piece).into_iter().collect();
        Self { dealt, well: playhead.engine.well().clone(), log, playhead }
    }
}

impl Iterator for Placements<'_> {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        let mut placement = None;
        while placement.is_none() {
            let record = self.log.next(&mut { self.playhead.cursor })?;
            let engine = &mut self.playhead.engine;
            // Gravity can lock several pieces before one record, so take one deadline at a time.
            let deadline = engine.next_deadline().filter(|&at| at <= record.at);
            let is_swap = deadline.is_none()
                && record.entry.input() == Some(Input::Hold)
                && engine.held().is_some();
            let events = match deadline {
                Some(at) => engine.tick(at, None).events,
                None => self.playhead.step(self.log).ok()??,
            };
            let (engine, totals) = (&self.playhead.engine, self.playhead.engine.scoreboard());
            if let Some(lock) = totals.last_lock.filter(|_| events.contains(Events::LOCKED)) {
                let (before, at, total_lines) = (self.well.clone(), engine.now(), totals.lines());
                placement = Some(Placement { before, sprite: lock.sprite, at, total_lines });
            }
            if events.contains(Events::SPAWNED) {
                self.well.grid.copy_from(&engine.well().grid);
                self.dealt.extend((!is_swap).then(|| engine.current_piece().piece));
            }
        }
        placement
    }
}

/// Returns the time at which each line of a game was cleared.
pub fn line_times(log: &GameLog) -> Vec<Micros> {
    let mut times = Vec::new();
    for placement in Placements::of(log) {
        times.resize(placement.total_lines as usize, placement.at);
    }
    times
}

/// Returns whether two games had the same seed and put each piece in the same place. This stops a
/// player from copying the log of someone's high score and entering it with a new id and time.
pub(crate) fn is_copy(one: &GameLog, other: &GameLog) -> bool {
    // Placements are sorted, because a copy could use the hold to reorder the same placements.
    let sorted_cells = |log| {
        let cells =
            Placements::of(log).map(|it| it.sprite.cells().map(|at| [at.x, at.y]).collect());
        let mut cells: Vec<Vec<_>> = cells.collect();
        cells.sort();
        cells
    };
    one.header.setup.seed == other.header.setup.seed && sorted_cells(one) == sorted_cells(other)
}
