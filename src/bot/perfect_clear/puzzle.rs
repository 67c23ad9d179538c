//! Makes puzzles: positions that are four pieces into a game and six pieces from a perfect clear.

use super::gaps::ROWS;
use super::solver::solve;
use crate::bot::placements::PlacementSearch;
use crate::engine::{
    Cell, GameEngine, Mode, Overrides, Piece, Position, Preset, RandomStream, SeedOrigin, Setup,
    Sprite, Stack, Well,
};

/// How many pieces a puzzle takes to solve.
pub const PUZZLE_PIECES: usize = 6;
/// The number of pieces in the starting stack. With the player's six, they fill four rows of ten.
const STACK_PIECES: usize = 4;
/// The limit on the summed height differences of adjacent columns. A rougher stack looks random.
const MAX_ROUGHNESS: u32 = 6;

/// Returns a setup with a perfect clear in [`PUZZLE_PIECES`] pieces, and one spare piece for hold.
///
/// The stack and the queue are the start of two shuffled bags, as they would be in a game.
pub fn puzzle(preset: Preset, seed: u64) -> Setup {
    let blank = Setup {
        origin: SeedOrigin::Arranged,
        overrides: Overrides { previews: Some(PUZZLE_PIECES as u8), ..Overrides::default() },
        ..Setup::new(preset, Mode::Zen, seed)
    };
    let empty = Well::new(&blank.rules(), blank.size).occupancy_copy();
    let (mut random, mut search) = (RandomStream::new(seed), PlacementSearch::default());
    loop {
        let pieces = [shuffled_bag(&mut random), shuffled_bag(&mut random)].concat();
        let (laid, later) = pieces.split_at(STACK_PIECES);
        let Some(stack) = random_stack(empty.clone(), laid, &mut random, &mut search) else {
            continue;
        };
        let setup = Setup { stack, queue: later[..=PUZZLE_PIECES].to_vec(), ..blank.clone() };
        let solution = solve(&GameEngine::new(&setup), PUZZLE_PIECES);
        if solution.is_some_and(|moves| moves.len() == PUZZLE_PIECES) {
            return setup;
        }
    }
}

fn shuffled_bag(random: &mut RandomStream) -> Vec<Piece> {
    let mut bag = Piece::ALL.to_vec();
    (1..=bag.len()).rev().map(|left| bag.swap_remove(random.below(left))).collect()
}

/// Places the pieces at random. Returns `None` if that leaves a hole, a full row or a rough top.
fn random_stack(
    mut well: Well,
    pieces: &[Piece],
    random: &mut RandomStream,
    search: &mut PlacementSearch,
) -> Option<Stack> {
    let top_row = well.grid.size().height - ROWS as i32;
    for &piece in pieces {
        let mut choices = search.run_if_room(&well, well.spawned(piece)).to_vec();
        choices.retain(|&sprite| sprite.top_row() >= top_row && lies_flush(&well, sprite));
        if choices.is_empty() || well.place(random.pick(&choices), Cell::GARBAGE).count() > 0 {
            return None;
        }
    }
    (roughness(&well) <= MAX_ROUGHNESS).then(|| stack_of(&well))
}

/// Returns whether the sprite leaves no empty cell directly beneath it.
fn lies_flush(well: &Well, sprite: Sprite) -> bool {
    sprite.cells().map(|at| at + Position::new(0, 1)).all(|below| {
        below.y == well.grid.size().height
            || well.grid.get(below).is_filled()
            || sprite.cells().any(|own| own == below)
    })
}

fn roughness(well: &Well) -> u32 {
    let (size, top_row) = (well.grid.size(), well.grid.top_row());
    let height = |x| {
        (top_row..size.height).filter(|&y| well.grid.get(Position::new(x, y)).is_filled()).count()
    };
    (1..size.width).map(|x| height(x - 1).abs_diff(height(x)) as u32).sum()
}

fn stack_of(well: &Well) -> Stack {
    let drawing = well.grid.draw_plane(0);
    let rows: Vec<&str> = drawing.lines().skip(well.grid.top_row() as usize).collect();
    Stack::parse(&rows.join("/"), well.size_in_view()).expect("the rows came from this well")
}
