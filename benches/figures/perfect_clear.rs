//! How long it takes to find or refute a perfect clear, and to deal a puzzle.

use crate::{median, timed};
use std::time::Duration;
use tetrominotris::bot::{PUZZLE_PIECES, PlacementSearch, puzzle, solve};
use tetrominotris::engine::*;

const POSITIONS: usize = 2000;
const ROWS: i32 = 4;
const LAID_PIECES: usize = 4;

pub fn run() {
    for preset in [Preset::Modern, Preset::Turbo] {
        let name = preset.name();
        let random = (0..).filter_map(|seed| random_position(preset, seed));
        time_solver(&format!("{name}, random stacks"), random);
        let tidy = (0..).map(|seed| puzzle_with_other_queue(preset, seed));
        time_solver(&format!("{name}, puzzle stacks with other queues"), tidy);
        let dealing = (0..POSITIONS as u64).map(|seed| timed(|| puzzle(preset, seed)));
        report(&format!("{name}, puzzles dealt"), &dealing.collect::<Vec<_>>());
    }
}

fn time_solver(name: &str, positions: impl Iterator<Item = GameEngine>) {
    let (mut solved, mut refuted) = (Vec::new(), Vec::new());
    for engine in positions.take(POSITIONS) {
        let mut solution = None;
        let time = timed(|| solution = solve(&engine, PUZZLE_PIECES));
        if solution.is_some() { &mut solved } else { &mut refuted }.push(time);
    }
    report(&format!("{name}, solved"), &solved);
    report(&format!("{name}, refuted"), &refuted);
}

fn report(name: &str, times: &[Duration]) {
    let (median, worst) = (median(times.iter().copied()), times.iter().max().unwrap());
    println!("  {name}: {}, median {median:.2?}, worst {worst:.2?}", times.len());
}

/// A game after four pieces were put anywhere within four rows, unless they cleared a line.
fn random_position(preset: Preset, seed: u64) -> Option<GameEngine> {
    let overrides = Overrides { previews: Some(Setup::MAX_PREVIEWS), ..Overrides::default() };
    let setup = Setup { overrides, ..Setup::new(preset, Mode::Zen, seed) };
    let mut engine = GameEngine::new(&setup);
    let (mut random, mut search) = (RandomStream::new(!seed), PlacementSearch::default());
    for _ in 0..LAID_PIECES {
        let (well, sprite) = (engine.well(), engine.sprite()?);
        let mut targets = search.run(well, sprite).to_vec();
        targets.retain(|target| target.top_row() >= well.grid.size().height - ROWS);
        let target = *targets.get(random.below(targets.len()))?;
        for step in search.route(well, sprite, target)?.iter().rev() {
            engine.tick(Micros::ZERO, Some(step.input));
        }
    }
    (engine.scoreboard().lines() == 0).then_some(engine)
}

/// A tidy stack can be covered in many ways, so it leaves the most to search.
fn puzzle_with_other_queue(preset: Preset, seed: u64) -> GameEngine {
    let mut random = RandomStream::new(!seed);
    let queue = (0..=PUZZLE_PIECES).map(|_| random.pick(&Piece::ALL)).collect();
    GameEngine::new(&Setup { queue, ..puzzle(preset, seed) })
}
