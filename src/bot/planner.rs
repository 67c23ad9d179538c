//! The bot's choice of a move.
//!
//! It scores every placement of the piece in play and of the one that a hold would bring, then
//! looks one piece further ahead from the best few.

use super::features::{BoardMeasurer, MoveFeatures};
use super::placements::{Move, PlacementSearch};
use super::weights::{Strategy, Weights};
use crate::engine::{Cell, Clear, GameEngine, Piece, Sprite, Well, attack};

#[derive(Clone, Copy)]
struct CandidateMove {
    choice: Move,
    evaluation: Evaluation,
    /// The piece that would come after it, if that is in view.
    follower: Option<Piece>,
}

#[derive(Clone, Copy)]
struct Evaluation {
    of_move: f32,
    of_board: f32,
}

impl Evaluation {
    /// Worse than any board, yet finite, so that moves which lose can still be ranked.
    const FATAL: f32 = -1e6;

    fn total(self) -> f32 {
        self.of_move + self.of_board
    }
}

pub struct Bot {
    strategy: &'static Strategy,
    pub(super) search: PlacementSearch,
    measurer: BoardMeasurer,
    candidates: Vec<CandidateMove>,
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

    /// The best move, if there is a piece in play.
    pub fn choose(&mut self, engine: &GameEngine) -> Option<Move> {
        self.decide(engine, engine.can_hold())
    }

    /// The best place for the piece in play itself.
    pub fn hint(&mut self, engine: &GameEngine) -> Option<Sprite> {
        self.decide(engine, false).map(|choice| choice.target)
    }

    fn decide(&mut self, engine: &GameEngine, may_hold: bool) -> Option<Move> {
        let sprite = engine.sprite()?;
        let well = engine.well().occupancy_copy();
        let (mut after_one, mut after_two) = (well.clone(), well.clone());
        let weights = self.strategy.weights_for(engine, &mut self.measurer);
        let mut evaluator = Evaluator { engine, weights, measurer: &mut self.measurer };

        let preview = |index| engine.previews().nth(index).map(|dealt| dealt.piece);
        let held = engine.held().map(|dealt| dealt.piece);
        let swapped = held.or(preview(0)).filter(|&other| may_hold && other != sprite.piece);
        self.candidates.clear();
        for uses_hold in [false, true] {
            let start = if uses_hold {
                swapped.and_then(|piece| well.spawned(piece))
            } else {
                Some(sprite)
            };
            let follower = preview(usize::from(uses_hold && held.is_none()));
            for &target in self.search.run_if_room(&well, start) {
                let evaluation = evaluator.evaluate(&well, target, &mut after_one);
                self.candidates.push(CandidateMove {
                    choice: Move { uses_hold, target },
                    evaluation,
                    follower,
                });
            }
        }
        self.candidates.sort_by(|a, b| b.evaluation.total().total_cmp(&a.evaluation.total()));
        self.candidates.truncate(self.strategy.breadth);

        for candidate in &mut self.candidates {
            let Some(follower) = candidate.follower else { continue };
            evaluator.evaluate(&well, candidate.choice.target, &mut after_one);
            let targets = self.search.run_if_room(&after_one, after_one.spawned(follower));
            let evaluations =
                targets.iter().map(|&next| evaluator.evaluate(&after_one, next, &mut after_two));
            candidate.evaluation.of_board =
                evaluations.map(Evaluation::total).fold(Evaluation::FATAL, f32::max);
        }
        let best = self
            .candidates
            .iter()
            .min_by(|a, b| b.evaluation.total().total_cmp(&a.evaluation.total()));
        best.map(|candidate| candidate.choice)
    }
}

struct Evaluator<'a> {
    engine: &'a GameEngine,
    weights: &'static Weights,
    measurer: &'a mut BoardMeasurer,
}

impl Evaluator<'_> {
    /// Scores a placement, and leaves the board that it makes in `after`.
    fn evaluate(&mut self, before: &Well, target: Sprite, after: &mut Well) -> Evaluation {
        after.grid.copy_from(&before.grid);
        let rows = after.place(target, Cell::GARBAGE);
        after.remove(rows);
        let features = MoveFeatures::of(before, target, rows);
        let clear = Clear { lines: rows.count(), spin: before.spin(target), ..Clear::default() };
        let sent = attack(self.engine.scoreboard().chained(clear));
        let is_fatal = target.bottom_row() < before.hidden_rows();
        let board = self.measurer.measure(after, self.weights.columns_to_fill(before));
        Evaluation {
            of_move: self.weights.of_move(features, sent)
                + if is_fatal { Evaluation::FATAL } else { 0.0 },
            of_board: self.weights.of_board(board),
        }
    }
}
