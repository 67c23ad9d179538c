//! The part of the engine that handles a piece from its spawn until it locks.

use super::{GameEngine, Phase};
use crate::engine::rules::TopOut;
use crate::engine::sprite::ActivePiece;
use crate::engine::{Cell, DealtPiece, Events, Goal, Input, Micros, Outcome, Sprite, Turn};

impl GameEngine {
    pub(super) fn spawn_next(&mut self) {
        if self.garbage.refill_dig(&mut self.well).is_err() {
            return self.end(Outcome::ToppedOut);
        }
        let dealt = self.dealer.deal();
        self.spawn(dealt);
    }

    fn spawn(&mut self, dealt: DealtPiece) {
        let may_overlap = self.rules.top_out == TopOut::LockedOverlapping;
        let sprite = match self.well.spawned(dealt.piece) {
            Some(sprite) => sprite,
            None if may_overlap => self.well.spawn_point(dealt.piece),
            None if self.goal == Goal::Endless => {
                self.empty_well();
                return self.spawn(dealt);
            }
            None => return self.end(Outcome::ToppedOut),
        };
        self.in_play = ActivePiece::new(sprite, dealt.shade);
        self.phase = Phase::Falling;
        self.events |= Events::SPAWNED;
        self.step_down_to(sprite);
    }

    /// Stops the piece from falling or locking by itself, until it next moves down or along the
    /// stack. A log cannot record this call, so only drills may use it.
    pub(crate) fn suspend_gravity(&mut self) {
        const ONE_DAY: Micros = Micros::seconds(24 * 60 * 60);
        if self.phase == Phase::Falling {
            self.deadline = self.now + ONE_DAY;
        }
    }

    pub(super) fn empty_well(&mut self) {
        self.well.grid.fill(Cell::EMPTY);
        self.scoreboard.wipes += 1;
    }

    /// Moves the piece down one row, or locks it if it cannot move down.
    pub(super) fn fall(&mut self) {
        match self.well.lowered(self.in_play.sprite) {
            Some(lower) => {
                self.in_play.unscored_rows = 0;
                self.step_down_to(lower);
            }
            None => self.lock(),
        }
    }

    /// Applies an input to the falling piece, and returns whether the input did anything.
    pub(super) fn apply_to_piece(&mut self, input: Input) -> bool {
        let sprite = self.in_play.sprite;
        let well = &self.well;
        match input {
            Input::Left => self.slide_to(well.shifted(sprite, -1)),
            Input::Right => self.slide_to(well.shifted(sprite, 1)),
            Input::LeftWall => self.slide_to(well.shifted_to_wall(sprite, -1)),
            Input::RightWall => self.slide_to(well.shifted_to_wall(sprite, 1)),
            Input::RotateClockwise => self.turn(Turn::Clockwise),
            Input::RotateAnticlockwise => self.turn(Turn::Anticlockwise),
            Input::Rotate180 => self.turn(Turn::Half),
            Input::SoftDrop => match well.lowered(sprite) {
                Some(lower) => self.soft_drop_to(lower),
                None if self.rules.lock_delay.is_none() => self.lock(),
                None => {}
            },
            Input::SonicDrop => self.soft_drop_to(well.dropped(sprite)),
            Input::HardDrop if self.rules.has_hard_drop => self.hard_drop(),
            Input::Hold if self.can_hold() => self.hold(),
            _ => {}
        }
        !self.events.is_empty()
    }

    fn turn(&mut self, turn: Turn) {
        let turned = self.well.rotated(self.in_play.sprite, turn);
        if turned.is_some() {
            self.events |= Events::TURNED;
        }
        self.slide_to(turned);
    }

    fn soft_drop_to(&mut self, lower: Sprite) {
        let rows = (lower.at.y - self.in_play.sprite.at.y) as u64;
        if rows == 0 {
            return;
        }
        if self.rules.scoring.scores_last_soft_drop_only {
            self.in_play.unscored_rows += rows;
        } else {
            self.add_points(rows * self.rules.scoring.per_soft_drop_row);
        }
        self.step_down_to(lower);
    }

    fn hard_drop(&mut self) {
        let landed = self.well.dropped(self.in_play.sprite);
        let rows = (landed.at.y - self.in_play.sprite.at.y) as u64;
        self.add_points(rows * self.rules.scoring.per_hard_drop_row);
        self.in_play.sprite = landed;
        self.lock();
    }

    fn hold(&mut self) {
        let incoming =
            self.held.replace(self.current_piece()).unwrap_or_else(|| self.dealer.deal());
        self.spawn(incoming);
        self.in_play.came_from_hold = true;
    }

    fn step_down_to(&mut self, lower: Sprite) {
        self.deadline = self.now + self.row_time();
        self.move_to(lower);
    }

    /// Applies a shift or a rotation. `moved` is `None` if the move was blocked.
    fn slide_to(&mut self, moved: Option<Sprite>) {
        let Some(moved) = moved else { return };
        if self.in_play.is_resting {
            self.deadline = self.now + self.row_time();
        }
        self.in_play.resets = self.in_play.resets.map(|resets| resets.saturating_add(1));
        self.move_to(moved);
    }

    fn move_to(&mut self, sprite: Sprite) {
        self.in_play.sprite = sprite;
        self.events |= Events::MOVED;
        let Some(lock) = self.rules.lock_delay else { return };
        let in_play = &mut self.in_play;
        if sprite.bottom_row() > in_play.lowest_row {
            in_play.lowest_row = sprite.bottom_row();
            in_play.resets = None;
        }
        in_play.is_resting = self.well.lowered(sprite).is_none();
        if in_play.is_resting {
            self.deadline = self.now + lock.delay;
            if *in_play.resets.get_or_insert(0) >= lock.resets {
                self.lock();
            }
        }
    }
}
