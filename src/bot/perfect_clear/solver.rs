//! A depth-first search for a perfect clear, over every placement that the well's moves reach.

use super::gaps::{Gaps, ROWS, Region};
use super::supply::{NextPiece, VisiblePieces};
use super::tiling::{CoverChecker, PieceCounts};
use crate::bot::placements::{Move, PlacementSearch};
use crate::engine::{Cell, GameEngine, Phase, Piece, Sprite, Well};
use std::collections::HashSet;

/// A perfect clear from the engine's position, or `None` if there is none.
///
/// It stays within the bottom four rows, less the lines that the engine has cleared. It places at
/// most `pieces_left` pieces, and only those that the player can see. Between pieces it starts with
/// the next one, and it has no moves if the last piece emptied the well.
pub fn solve(engine: &GameEngine, pieces_left: usize) -> Option<Vec<Move>> {
    let mut well = engine.well().occupancy_copy();
    if let Phase::Clearing { rows, .. } = engine.phase() {
        well.remove(rows);
    }
    let cleared = engine.scoreboard().lines();
    if cleared > 0 && well.stack_height() == 0 {
        return Some(Vec::new());
    }
    if engine.outcome().is_some() {
        return None;
    }
    let in_play = engine.sprite();
    let previews = engine.previews().map(|dealt| dealt.piece);
    let queue: Vec<Piece> = in_play.iter().map(|sprite| sprite.piece).chain(previews).collect();
    let held = engine.held().map(|dealt| dealt.piece);
    let supply = VisiblePieces { queue: &queue, held, has_hold: engine.rules().has_hold };
    let current = in_play
        .map_or(CurrentPiece::FRESH, |_| CurrentPiece { in_play, can_hold: engine.can_hold() });
    let checker = CoverChecker::new(engine.rules().shapes);
    let pieces = pieces_left.min(supply.count());
    Region::all(&well, ROWS.saturating_sub(cleared), pieces).find_map(|region| {
        let state = SearchState { gaps: region.gaps, supply };
        let mut solver = Solver {
            region,
            checker: &checker,
            search: PlacementSearch::default(),
            tried: HashSet::new(),
        };
        let mut moves =
            solver.is_worth_trying(state).then(|| solver.finish(&well, state, current))??;
        moves.reverse();
        Some(moves)
    })
}

/// What the player has already done with the piece in play.
#[derive(Clone, Copy)]
struct CurrentPiece {
    /// Where it is, if it has appeared.
    in_play: Option<Sprite>,
    can_hold: bool,
}

impl CurrentPiece {
    const FRESH: Self = Self { in_play: None, can_hold: true };
}

/// All that decides whether a position can be cleared, since the gaps imply the well.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SearchState<'a> {
    gaps: Gaps,
    supply: VisiblePieces<'a>,
}

struct Solver<'a> {
    region: Region,
    checker: &'a CoverChecker,
    search: PlacementSearch,
    /// The search ends at its first success, so a prospect that comes up again has failed.
    tried: HashSet<SearchState<'a>>,
}

impl<'a> Solver<'a> {
    fn is_worth_trying(&mut self, state: SearchState<'a>) -> bool {
        let SearchState { gaps, supply } = state;
        let pieces = PieceCounts::of(supply.within_reach(gaps.pieces_needed()));
        self.checker.can_cover(gaps, pieces) && self.tried.insert(state)
    }

    /// The moves that empty the well, last move first.
    fn finish(
        &mut self,
        well: &Well,
        state: SearchState<'a>,
        current: CurrentPiece,
    ) -> Option<Vec<Move>> {
        if state.gaps.is_empty() {
            // A row that was drawn full has no gaps, yet never clears.
            return (well.stack_height() == 0).then(Vec::new);
        }
        let after_hold = state.supply.draw_after_hold().filter(|_| current.can_hold);
        state.supply.draw().into_iter().chain(after_hold).find_map(|draw| {
            let start =
                current.in_play.filter(|_| !draw.uses_hold).or_else(|| well.spawned(draw.piece));
            self.finish_with(well, state.gaps, draw, start?)
        })
    }

    fn finish_with(
        &mut self,
        well: &Well,
        gaps: Gaps,
        draw: NextPiece<'a>,
        start: Sprite,
    ) -> Option<Vec<Move>> {
        self.search.run(well, start).to_vec().into_iter().find_map(|target| {
            let state = SearchState { gaps: self.region.after(gaps, target)?, supply: draw.rest };
            if !self.is_worth_trying(state) {
                return None;
            }
            let mut after = well.clone();
            let rows = after.place(target, Cell::GARBAGE);
            after.remove(rows);
            let mut moves = self.finish(&after, state, CurrentPiece::FRESH)?;
            moves.push(Move { uses_hold: draw.uses_hold, target });
            Some(moves)
        })
    }
}
