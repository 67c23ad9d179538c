//! Garbage is rows with one hole that rise from below. Matches and dig mode both use it.

use super::cell::Cell;
use super::geometry::{Position, Size};
use super::randomizer::RandomStream;
use super::scoreboard::Clear;
use super::sprite::Spin;
use super::well::{FullRows, Well};
use std::collections::VecDeque;

/// Returns how many rows of garbage a clear is worth against an opponent.
pub fn attack(clear: Clear) -> u32 {
    const PERFECT: u32 = 10;
    const BY_COMBO: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
    if clear.is_perfect {
        return PERFECT;
    }
    let by_lines = match clear.spin {
        Spin::None | Spin::Mini => [0, 0, 1, 2, 4],
        Spin::Full => [0, 2, 4, 6, 0],
    };
    by_lines[clear.lines as usize]
        + BY_COMBO[(clear.combo as usize).min(BY_COMBO.len() - 1)]
        + u32::from(clear.is_back_to_back)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Garbage {
    holes: RandomStream,
    /// The number of rows in each attack that has not risen yet, oldest first.
    incoming: VecDeque<u32>,
    /// The rows of attack that this player has made, including those that cancelled garbage.
    pub(crate) total_attack: u32,
    pub(crate) sent: u32,
    pub(crate) received: u32,
    dig_rows_in_well: u32,
    dig_rows_to_come: u32,
    last_dig_hole: Option<i32>,
}

/// The error for garbage that would push the stack out of the top of the grid.
pub(crate) struct Overflow;

impl Garbage {
    pub(crate) fn new(holes: RandomStream, dig_rows: u32) -> Self {
        Self {
            holes,
            incoming: VecDeque::new(),
            total_attack: 0,
            sent: 0,
            received: 0,
            dig_rows_in_well: 0,
            dig_rows_to_come: dig_rows,
            last_dig_hole: None,
        }
    }

    pub(crate) fn incoming(&self) -> u32 {
        self.incoming.iter().sum()
    }

    pub(crate) fn receive(&mut self, rows: u32) {
        self.received = self.received.saturating_add(rows);
        // No player survives this many attacks, so later ones are merged to bound the queue.
        const MAX_ATTACKS: usize = 64;
        if self.incoming.len() < MAX_ATTACKS {
            self.incoming.push_back(rows);
        } else if let Some(newest) = self.incoming.back_mut() {
            *newest = (*newest + rows).min(u16::MAX.into());
        }
    }

    /// Uses an attack to cancel incoming garbage, and counts the rest of the attack as sent.
    pub(crate) fn cancel_and_send(&mut self, mut rows: u32) {
        self.total_attack += rows;
        while let Some(oldest) = self.incoming.front_mut().filter(|_| rows > 0) {
            let cancelled = rows.min(*oldest);
            rows -= cancelled;
            *oldest -= cancelled;
            if *oldest == 0 {
                self.incoming.pop_front();
            }
        }
        self.sent += rows;
    }

    /// Adds all incoming garbage to the well. The rows of one attack share a hole column.
    pub(crate) fn rise(&mut self, well: &mut Well) -> Result<(), Overflow> {
        while let Some(rows) = self.incoming.pop_front() {
            let hole = self.holes.below(well.grid.size().width as usize) as i32;
            (0..rows).try_for_each(|_| raise(well, hole))?;
        }
        Ok(())
    }

    pub(crate) fn dig_rows_left(&self) -> u32 {
        self.dig_rows_in_well + self.dig_rows_to_come
    }

    /// Subtracts the cleared rows that were dig garbage, which always lies at the bottom.
    pub(crate) fn count_dug_rows(&mut self, well: &Well, rows: FullRows) {
        let first = well.grid.size().height - self.dig_rows_in_well as i32;
        self.dig_rows_in_well -= rows.iter().filter(|&y| y >= first).count() as u32;
    }

    /// Adds dig garbage, up to half the well's height. Adjacent rows never share a hole column.
    pub(crate) fn refill_dig(&mut self, well: &mut Well) -> Result<(), Overflow> {
        let Size { width, height } = well.size_in_view();
        while self.dig_rows_to_come > 0 && self.dig_rows_in_well < height as u32 / 2 {
            let hole = match self.last_dig_hole {
                Some(last) => (last + 1 + self.holes.below(width as usize - 1) as i32) % width,
                None => self.holes.below(width as usize) as i32,
            };
            raise(well, hole)?;
            self.last_dig_hole = Some(hole);
            self.dig_rows_to_come -= 1;
            self.dig_rows_in_well += 1;
        }
        Ok(())
    }
}

fn raise(well: &mut Well, hole: i32) -> Result<(), Overflow> {
    if well.grid.top_row() == 0 {
        return Err(Overflow);
    }
    well.grid.push_row(Cell::GARBAGE);
    well.grid.set(Position::new(hole, well.grid.size().height - 1), Cell::EMPTY);
    Ok(())
}
