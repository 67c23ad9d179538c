//! Chooses the bot's move.
//!
//! The bot scores every placement of the piece in play and of the piece that hold would give it. It
//! then looks one piece further ahead from the best few placements.

use super::features::{BoardMeasurer, MoveFeatures};
use super::placements::{Move, PlacementSearch};
use super::weights::{Strategy, Weights};
use crate::engine::{Cell, Clear, FullRows, GameEngine, Piece, Sprite, Well, attack};
use std::cmp::Ordering;

/// The score of a move that loses. It is finite, so that such moves can still be ranked.
const FATAL: f32 = -1e6;

struct Candidate {
    choice: Move,
    move_score: f32,
    board_score: f32,
    /// The piece that would be played after this move, if the player can see it.
    next_piece: Option<Piece>,
}

fn best_first(a: &Candidate, b: &Candidate) -> Ordering {
    (b.move_score + b.board_score).total_cmp(&(a.move_score + a.board_score))
}

pub struct Bot {
    strategy: &'static Strategy,
    pub(super) search: PlacementSearch,
    measurer: BoardMeasurer,
    candidates: Vec<Candidate>,
}

impl Bot {
    pub fn new(strategy: &'static Strategy) -> Self {
        Self {
            strategy,
            search: PlacementSearch::default(),
            measurer: BoardMeasurer::default(),
            candidates: Vec::new(),
        }
    }

    /// Returns the best move, or `None` if no piece is in play.
    pub fn choose(&mut self, engine: &GameEngine) -> Option<Move> {
        self.decide(engine, engine.can_hold())
    }

    /// Returns the best placement of the piece in play, without using hold.
    pub fn hint(&mut self, engine: &GameEngine) -> Option<Sprite> {
        self.decide(engine, false).map(|choice| choice.target)
    }

    fn decide(&mut self, engine: &GameEngine, may_hold: bool) -> Option<Move> {
        let sprite = engine.sprite()?;
        let well = engine.well().occupancy_copy();
        let (mut after_one, mut after_two) = (well.clone(), well.clone());
        let weights = self.strategy.weights_for(engine, &mut self.measurer);
        // Returns the scores of a placement and of the board it makes, which is left in `after`.
        let mut evaluate = |before: &Well, target: Sprite, after: &mut Well| {
            after.grid.copy_from(&before.grid);
            let rows = after.place(target, Cell::GARBAGE);
            after.remove(rows);
            let board = self.measurer.measure(after, weights.columns_to_fill(before));
            (score_move(engine, weights, before, target, rows), weights.score_board(board))
        };

        // Score every placement, without hold and with it, and keep the best few.
        let preview = |index| engine.previews().nth(index).map(|dealt| dealt.piece);
        let held = engine.held().map(|dealt| dealt.piece);
        let swapped = held.or(preview(0)).filter(|&other| may_hold && other != sprite.piece);
        let after_hold = swapped.and_then(|piece| well.spawned(piece));
        self.candidates.clear();
        for (uses_hold, start) in [(false, Some(sprite)), (true, after_hold)] {
            let next_piece = preview(usize::from(uses_hold && held.is_none()));
            for &target in self.search.run_if_room(&well, start) {
                let (move_score, board_score) = evaluate(&well, target, &mut after_one);
                let choice = Move { uses_hold, target };
                self.candidates.push(Candidate { choice, move_score, board_score, next_piece });
            }
        }
        self.candidates.sort_by(best_first);
        self.candidates.truncate(self.strategy.lookahead_width);

        // Score each of those boards again, by the best placement of the next piece on it.
        for candidate in &mut self.candidates {
            let Some(next_piece) = candidate.next_piece else { continue };
            evaluate(&well, candidate.choice.target, &mut after_one);
            let targets = self.search.run_if_room(&after_one, after_one.spawned(next_piece));
            let scores = targets.iter().map(|&next| evaluate(&after_one, next, &mut after_two));
            candidate.board_score = scores.map(|(a, b)| a + b).fold(FATAL, f32::max);
        }
        self.candidates.iter().min_by(|a, b| best_first(a, b)).map(|best| best.choice)
    }
}

/// Scores the move that locks `target` in `well` and completes `rows`.
fn score_move(
    engine: &GameEngine,
    weights: &Weights,
    well: &Well,
    target: Sprite,
    rows: FullRows,
) -> f32 {
    let clear = Clear { lines: rows.count(), spin: well.spin(target), ..Clear::default() };
    let sent = attack(engine.scoreboard().with_streaks(clear));
    let penalty = if target.bottom_row() < well.hidden_rows() { FATAL } else { 0.0 };
    weights.score_move(MoveFeatures::of(well, target, rows), sent) + penalty
}
