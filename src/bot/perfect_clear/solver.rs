//! A depth-first search for a perfect clear, over every placement that the well's moves reach.

use super::gaps::{Gaps, ROWS, Region};
use super::supply::{Draw, Supply};
use super::tiling::{PieceCounts, Tiler};
use crate::bot::placements::{Move, Search};
use crate::engine::{Cell, GameEngine, Phase, Piece, Sprite, Well};
use std::collections::HashSet;

/// A perfect clear from the engine's position, or `None` if there is none.
///
/// It stays within the bottom four rows, less the lines that the engine has cleared. It places at
/// most `pieces_left` pieces, and only those that the player can see. Between pieces it starts with
/// the next one, and it has no moves if the last piece emptied the well.
pub fn solve(engine: &GameEngine, pieces_left: usize) -> Option<Vec<Move>> {
    let mut well = engine.well().sketch();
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
    let supply = Supply { queue: &queue, held, has_hold: engine.rules().has_hold };
    let hand = in_play.map_or(Hand::FRESH, |_| Hand { in_play, can_hold: engine.can_hold() });
    let tiler = Tiler::new(engine.rules().shapes);
    let pieces = pieces_left.min(supply.count());
    Region::all(&well, ROWS.saturating_sub(cleared), pieces).find_map(|region| {
        let prospect = Prospect { gaps: region.gaps, supply };
        let mut solver =
            Solver { region, tiler: &tiler, search: Search::default(), tried: HashSet::new() };
        let mut moves =
            solver.is_worth_trying(prospect).then(|| solver.finish(&well, prospect, hand))??;
        moves.reverse();
        Some(moves)
    })
}

/// What the player has already done with the piece in play.
#[derive(Clone, Copy)]
struct Hand {
    /// Where it is, if it has appeared.
    in_play: Option<Sprite>,
    can_hold: bool,
}

impl Hand {
    const FRESH: Self = Self { in_play: None, can_hold: true };
}

/// All that decides whether a position can be cleared, since the gaps imply the well.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Prospect<'a> {
    gaps: Gaps,
    supply: Supply<'a>,
}

struct Solver<'a> {
    region: Region,
    tiler: &'a Tiler,
    search: Search,
    /// The search ends at its first success, so a prospect that comes up again has failed.
    tried: HashSet<Prospect<'a>>,
}

impl<'a> Solver<'a> {
    fn is_worth_trying(&mut self, prospect: Prospect<'a>) -> bool {
        let Prospect { gaps, supply } = prospect;
        let pieces = PieceCounts::of(supply.within_reach(gaps.pieces_needed()));
        self.tiler.can_cover(gaps, pieces) && self.tried.insert(prospect)
    }

    /// The moves that empty the well, last move first.
    fn finish(&mut self, well: &Well, prospect: Prospect<'a>, hand: Hand) -> Option<Vec<Move>> {
        if prospect.gaps.is_empty() {
            // A row that was drawn full has no gaps, yet never clears.
            return (well.stack_height() == 0).then(Vec::new);
        }
        let after_hold = prospect.supply.draw_after_hold().filter(|_| hand.can_hold);
        prospect.supply.draw().into_iter().chain(after_hold).find_map(|draw| {
            let start =
                hand.in_play.filter(|_| !draw.uses_hold).or_else(|| well.spawned(draw.piece));
            self.finish_with(well, prospect.gaps, draw, start?)
        })
    }

    fn finish_with(
        &mut self,
        well: &Well,
        gaps: Gaps,
        draw: Draw<'a>,
        start: Sprite,
    ) -> Option<Vec<Move>> {
        self.search.run(well, start).to_vec().into_iter().find_map(|target| {
            let prospect = Prospect { gaps: self.region.after(gaps, target)?, supply: draw.rest };
            if !self.is_worth_trying(prospect) {
                return None;
            }
            let mut after = well.clone();
            let rows = after.place(target, Cell::GARBAGE);
            after.remove(rows);
            let mut moves = self.finish(&after, prospect, Hand::FRESH)?;
            moves.push(Move { uses_hold: draw.uses_hold, target });
            Some(moves)
        })
    }
}
