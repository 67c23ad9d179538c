//! A depth-first search for a perfect clear, over every placement that a piece can reach.

use super::gaps::{Gaps, ROWS, Region};
use super::tiling::{CoverChecker, PieceCounts};
use super::visible_pieces::VisiblePieces;
use crate::bot::placements::{Move, PlacementSearch};
use crate::engine::{Cell, GameEngine, Phase, Piece, Sprite, Well};
use std::collections::HashSet;

/// Returns the moves of a perfect clear from the engine's position, or `None` if there is none.
///
/// The solution uses the bottom four rows, less the lines already cleared. It places at most
/// `pieces_left` pieces, and only pieces that the player can see. If no piece is in play, it starts
/// with the next one. The list of moves is empty if the last piece already emptied the well.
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
    let visible = VisiblePieces { queue: &queue, held, has_hold: engine.rules().has_hold };
    let can_hold = in_play.is_none() || engine.can_hold();
    let checker = CoverChecker::new(engine.rules().shapes);
    let pieces = pieces_left.min(visible.count());
    Region::all(&well, ROWS.saturating_sub(cleared), pieces).find_map(|region| {
        let state = SearchState { gaps: region.gaps, visible };
        let (search, tried) = (PlacementSearch::default(), HashSet::new());
        let mut solver = Solver { region, checker: &checker, search, tried };
        if !solver.is_worth_trying(state) {
            return None;
        }
        let mut moves = solver.solve_from(&well, state, in_play, can_hold)?;
        moves.reverse();
        Some(moves)
    })
}

/// Everything that decides whether a position can be solved. The gaps determine the well's cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SearchState<'a> {
    gaps: Gaps,
    visible: VisiblePieces<'a>,
}

struct Solver<'a> {
    region: Region,
    checker: &'a CoverChecker,
    search: PlacementSearch,
    /// The states seen so far. The search stops on success, so a state seen before has failed.
    tried: HashSet<SearchState<'a>>,
}

impl<'a> Solver<'a> {
    fn is_worth_trying(&mut self, state: SearchState<'a>) -> bool {
        let SearchState { gaps, visible } = state;
        let pieces = PieceCounts::of(visible.within_reach(gaps.pieces_needed()));
        self.checker.can_cover(gaps, pieces) && self.tried.insert(state)
    }

    /// Returns the moves that empty the well, last move first. `in_play` is the position of the
    /// first piece if it has already spawned, and `can_hold` says whether it may be held.
    fn solve_from(
        &mut self,
        well: &Well,
        state: SearchState<'a>,
        in_play: Option<Sprite>,
        can_hold: bool,
    ) -> Option<Vec<Move>> {
        if state.gaps.is_empty() {
            // A row that was already full in the starting stack has no gaps, but it never clears.
            return (well.stack_height() == 0).then(Vec::new);
        }
        let after_hold = state.visible.draw_after_hold().filter(|_| can_hold);
        for draw in state.visible.draw().into_iter().chain(after_hold) {
            let start = in_play.filter(|_| !draw.uses_hold).or_else(|| well.spawned(draw.piece));
            for target in self.search.run_if_room(well, start).to_vec() {
                let Some(gaps) = self.region.after(state.gaps, target) else { continue };
                let next = SearchState { gaps, visible: draw.rest };
                if !self.is_worth_trying(next) {
                    continue;
                }
                let mut after = well.clone();
                let rows = after.place(target, Cell::GARBAGE);
                after.remove(rows);
                if let Some(mut moves) = self.solve_from(&after, next, None, true) {
                    moves.push(Move { uses_hold: draw.uses_hold, target });
                    return Some(moves);
                }
            }
        }
        None
    }
}
