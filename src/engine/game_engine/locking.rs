//! The part of the engine that locks a piece, scores it, clears rows and waits for the next piece.

use super::{GameEngine, Phase};
use crate::engine::rules::TopOut;
use crate::engine::scoreboard::LockedPiece;
use crate::engine::{Cell, Clear, Events, FullRows, Goal, Mask, Micros, Outcome, Spin, attack};

impl GameEngine {
    pub(super) fn lock(&mut self) {
        let sprite = self.in_play.sprite;
        let is_fatal = match self.rules.top_out {
            TopOut::Blocked => false,
            TopOut::BlockedOrLockedOut => sprite.bottom_row() < self.rules.hidden_rows,
            TopOut::LockedOverlapping => !self.well.fits(sprite),
        };
        let spin = self.well.spin(sprite);
        let is_tucked = self.well.is_tucked(sprite);
        self.scoreboard.last_lock = Some(LockedPiece { sprite, is_tucked });
        let rows = self.well.place(sprite, Cell::of(sprite.piece, self.in_play.shade));
        self.events |= Events::LOCKED;
        if is_fatal {
            self.scoreboard.count(sprite.piece, Clear::default());
            return self.top_out();
        }
        self.score_lock(self.classify_clear(rows, spin));
        if rows.count() > 0 {
            self.start_clearing(rows);
        } else if self.garbage.rise(&mut self.well).is_err() {
            self.top_out();
        } else {
            self.start_entry_delay();
        }
    }

    fn classify_clear(&self, rows: FullRows, spin: Spin) -> Clear {
        let plain = Clear { lines: rows.count(), ..Clear::default() };
        if self.rules.scoring.bonuses.is_none() {
            return plain;
        }
        self.scoreboard.with_streaks(Clear {
            spin,
            is_perfect: self.well.is_emptied_by(rows),
            ..plain
        })
    }

    fn score_lock(&mut self, clear: Clear) {
        self.add_points(self.in_play.unscored_rows * self.rules.scoring.per_soft_drop_row);
        self.scoreboard.count(self.in_play.sprite.piece, clear);
        if clear == Clear::default() {
            return;
        }
        let (level_before, lines) = (self.scoreboard.level, self.scoreboard.lines());
        let is_finished = matches!(self.goal, Goal::Lines(last) if lines >= last);
        if !is_finished && self.next_level_at().is_some_and(|threshold| lines >= threshold) {
            self.scoreboard.level += 1;
            self.events |= Events::LEVEL_UP;
        }
        self.add_points(self.rules.scoring.points(clear, level_before, self.scoreboard.level));
        if clear.spin != Spin::None {
            self.events |= Events::SPUN;
        }
        self.garbage.cancel_and_send(attack(clear));
        self.last_clear = Some(clear);
        self.last_clear_at = self.now;
        self.level_before_last_clear = level_before;
    }

    fn start_clearing(&mut self, rows: FullRows) {
        self.garbage.count_dug_rows(&self.well, rows);
        self.phase = Phase::Clearing { rows, since: self.now };
        self.deadline = self.now + self.rules.clear_delay.starting_at(self.now);
        self.events |= Events::CLEARED;
        let has_won = match self.goal {
            Goal::Lines(goal) | Goal::Sprint(goal) => self.scoreboard.lines() >= goal,
            Goal::Dig(_) => self.garbage.dig_rows_left() == 0,
            Goal::Survive | Goal::Time(_) | Goal::Endless => false,
        };
        if has_won {
            self.end(Outcome::Won);
        } else if self.deadline == self.now {
            self.collapse(rows);
        }
    }

    pub(super) fn collapse(&mut self, rows: FullRows) {
        self.well.remove(rows);
        self.events |= Events::COLLAPSED;
        self.start_entry_delay();
    }

    fn start_entry_delay(&mut self) {
        self.phase = Phase::Spawning;
        let rows_below = self.well.grid.size().height - self.in_play.sprite.at.y - Mask::SIDE;
        let delay = self.rules.entry_delay.map(|delay| delay.with_rows_below(rows_below));
        self.deadline = self.now + delay.unwrap_or(Micros::ZERO);
        if delay.is_none() {
            self.spawn_next();
        }
    }

    fn top_out(&mut self) {
        if self.goal == Goal::Endless {
            self.empty_well();
            self.start_entry_delay();
        } else {
            self.end(Outcome::ToppedOut);
        }
    }
}
