//! The perfect-clear solver, against the engine and against brute force, and its puzzles.

use crate::support::{pieces, setup};
use std::collections::HashSet;
use tetrominotris::bot::{Move, PUZZLE_PIECES, PlacementSearch, puzzle, solve};
use tetrominotris::engine::*;

const PRESETS: [Preset; 2] = [Preset::Modern, Preset::Turbo];
const ROWS: i32 = 4;

fn start(setup: &Setup) -> GameEngine {
    GameEngine::new(setup)
}

/// A modern game that shows these pieces and no others.
fn position(queue: &str, board: &str) -> GameEngine {
    let overrides = Overrides { previews: Some(queue.len() as u8 - 1), ..Overrides::default() };
    start(&Setup { overrides, ..setup(Preset::Modern, queue, board) })
}

fn press(engine: &mut GameEngine, input: Input) {
    assert!(engine.tick(engine.now(), Some(input)).is_accepted, "{input:?} was refused");
}

fn wait_for_piece(engine: &mut GameEngine) {
    while engine.sprite().is_none() {
        engine.tick(engine.next_deadline().unwrap(), None);
    }
}

fn place(engine: &mut GameEngine, Move { uses_hold, target }: Move) {
    wait_for_piece(engine);
    if uses_hold {
        press(engine, Input::Hold);
    }
    let sprite = engine.sprite().unwrap();
    assert_eq!(sprite.piece, target.piece);
    for step in
        PlacementSearch::default().route(engine.well(), sprite, target).unwrap().iter().rev()
    {
        press(engine, step.input);
    }
}

/// Solves the position, and checks any solution by playing it.
fn played_solution(engine: &GameEngine, pieces_left: usize) -> Option<Vec<Move>> {
    let moves = solve(engine, pieces_left)?;
    let mut engine = engine.clone();
    moves.iter().for_each(|&placing| place(&mut engine, placing));
    wait_for_piece(&mut engine);
    assert!(moves.len() <= pieces_left);
    assert!((1..=ROWS as u32).contains(&engine.scoreboard().lines()));
    assert_eq!(engine.well().stack_height(), 0);
    Some(moves)
}

/// Tries every move on a real engine. The previews must show every piece that it could reach.
fn brute_force(engine: &GameEngine, pieces_left: usize) -> bool {
    let cleared = engine.scoreboard().lines() as i32;
    if cleared > 0 && engine.well().stack_height() == 0 {
        return true;
    }
    let top_row = engine.well().grid.size().height - (ROWS - cleared);
    let clears = |uses_hold: bool| {
        let mut engine = engine.clone();
        if uses_hold && !engine.tick(engine.now(), Some(Input::Hold)).is_accepted {
            return false;
        }
        let targets =
            PlacementSearch::default().run(engine.well(), engine.sprite().unwrap()).to_vec();
        targets.into_iter().filter(|target| target.top_row() >= top_row).any(|target| {
            let mut engine = engine.clone();
            place(&mut engine, Move { uses_hold: false, target });
            wait_for_piece(&mut engine);
            brute_force(&engine, pieces_left - 1)
        })
    };
    pieces_left > 0 && (clears(false) || clears(true))
}

/// A narrow well after some moves at random, unless they left no room within the rows.
fn random_position(preset: Preset, width: i32, moves: i32, seed: u64) -> Option<GameEngine> {
    let mut random = RandomStream::new(seed);
    let setup = Setup { size: Size::new(width, 8), ..Setup::new(preset, Mode::Zen, seed) };
    let mut engine = start(&setup);
    for _ in 0..moves {
        let rows = ROWS - engine.scoreboard().lines() as i32;
        let mut targets = PlacementSearch::default().run(engine.well(), engine.sprite()?).to_vec();
        targets.retain(|target| target.top_row() >= engine.well().grid.size().height - rows);
        let target = *targets.get(random.below(targets.len()))?;
        place(&mut engine, Move { uses_hold: false, target });
        wait_for_piece(&mut engine);
        if random.below(3) == 0 {
            press(&mut engine, Input::Hold);
        }
    }
    Some(engine)
}

#[test]
fn brute_force_agrees_on_small_positions() {
    let mut verdicts = Vec::new();
    for seed in 0..600 {
        let mut random = RandomStream::new(seed);
        let (width, pieces_left) = (random.pick(&[4, 5, 6]), random.pick(&[2, 3, 3, 4]));
        let moves = width - pieces_left as i32;
        if let Some(engine) = random_position(random.pick(&PRESETS), width, moves, seed) {
            let is_solved = played_solution(&engine, pieces_left).is_some();
            assert_eq!(is_solved, brute_force(&engine, pieces_left), "seed {seed}");
            verdicts.push(is_solved);
        }
    }
    let solved = verdicts.iter().filter(|&&is_solved| is_solved).count();
    assert!(solved >= 50 && verdicts.len() - solved >= 50, "{solved} of {}", verdicts.len());
}

#[test]
fn hold_is_used_only_while_the_engine_allows_it() {
    let board = "########../########..";
    assert!(played_solution(&position("TO", board), 1).unwrap()[0].uses_hold);
    let mut spent = position("OT", board);
    press(&mut spent, Input::Hold);
    assert_eq!(solve(&spent, 1), None);
}

#[test]
fn an_unseen_piece_is_never_placed_but_can_release_the_held_one() {
    let overrides = Overrides { previews: Some(0), ..Overrides::default() };
    let unseen = Setup { overrides, ..setup(Preset::Modern, "TO", "########../########..") };
    assert_eq!(solve(&start(&unseen), 1), None);

    let mut engine =
        start(&Setup { overrides, ..setup(Preset::Modern, "OO", "######..../######....") });
    press(&mut engine, Input::Hold);
    assert!(played_solution(&engine, 2).unwrap()[1].uses_hold);
}

#[test]
fn a_piece_is_tucked_under_a_ledge() {
    let engine = position("IOO", "####....##/........##");
    let target = played_solution(&engine, 3).unwrap()[0].target;
    assert!(target.cells().all(|at| at.x < 4));
}

#[test]
fn a_covering_that_no_move_reaches_is_no_solution() {
    // The O fits the gap on the left, but only the I can take the roof off it.
    let board = "######..../..########/..########";
    assert!(played_solution(&position("IO", board), 2).is_some());
    let mut engine = position("IOI", board);
    press(&mut engine, Input::Hold);
    assert_eq!(solve(&engine, 2), None);
}

#[test]
fn a_piece_is_spun_where_it_cannot_be_dropped() {
    let engine = position("S", "#####..###/####..####");
    let target = played_solution(&engine, 1).unwrap()[0].target;
    assert!(!engine.well().fits(target.moved(Position::new(0, -1))));
}

#[test]
fn a_line_clear_joins_regions() {
    // The gaps on the left are two pairs, until the T clears the row between them.
    let engine = position("TO", "..###...##/######.###/..########");
    assert_eq!(played_solution(&engine, 2).unwrap().len(), 2);
}

#[test]
fn the_piece_in_play_starts_from_where_it_is() {
    let mut engine = position("OO", "..######../..######..");
    press(&mut engine, Input::RightWall);
    press(&mut engine, Input::SonicDrop);
    let first = played_solution(&engine, 2).unwrap()[0];
    assert!(first.target.covers_same_cells(engine.sprite().unwrap()));
}

#[test]
fn the_limits_on_pieces_and_rows_hold() {
    let engine = position("OO", "######..../######....");
    assert_eq!(solve(&engine, 1), None);
    assert!(played_solution(&engine, usize::MAX).is_some());

    // After one line, a clear of four more would be one too many.
    let mut engine = position("II", "######..../#########./#########./#########./#########.");
    assert_eq!(solve(&engine, 2), None);
    press(&mut engine, Input::RightWall);
    press(&mut engine, Input::HardDrop);
    wait_for_piece(&mut engine);
    assert_eq!(engine.well().stack_height(), ROWS);
    assert_eq!(solve(&engine, 1), None);
}

#[test]
fn drawn_stacks_may_float_or_be_wide_or_have_a_full_row() {
    assert_eq!(solve(&position("I", "######..../##########"), 1), None);
    let floating = position("T", "#######.../########.#/..........");
    assert!(played_solution(&floating, 1).is_some());

    let size = Size::new(100, 20);
    let row = format!("..{}../", "#".repeat(96));
    let stack = Stack::parse(&row.repeat(2), size).unwrap();
    let wide =
        Setup { size, stack, queue: pieces("OO"), ..Setup::new(Preset::Modern, Mode::Zen, 1) };
    assert!(played_solution(&start(&wide), 2).is_some());
}

#[test]
fn a_puzzle_stays_solvable_after_each_move_of_its_solution() {
    for preset in PRESETS {
        for seed in 0..10 {
            let mut engine = start(&puzzle(preset, seed));
            for pieces_left in (1..=PUZZLE_PIECES).rev() {
                let next = played_solution(&engine, pieces_left).unwrap()[0];
                place(&mut engine, next);
            }
            assert_eq!(solve(&engine, 0), Some(Vec::new()));
        }
    }
}

#[test]
fn puzzles_are_solvable_tidy_and_varied() {
    for preset in PRESETS {
        let puzzles: Vec<Setup> = (0..50).map(|seed| puzzle(preset, seed)).collect();
        for setup in &puzzles {
            let engine = start(setup);
            assert_eq!(played_solution(&engine, PUZZLE_PIECES).unwrap().len(), PUZZLE_PIECES);
            assert!(setup.is_within_limits() && setup.origin == SeedOrigin::Arranged);
            assert_eq!((setup.queue.len(), engine.previews().count()), (7, 6));
            assert_eq!(engine.well().grid.full_rows().count(), 0);
            let cells: HashSet<Position> = setup.stack.filled().collect();
            let mut beneath = cells.iter().map(|&at| at + Position::new(0, 1));
            assert_eq!(cells.len(), 16);
            assert!(beneath.all(|at| at.y == setup.stack.size().height || cells.contains(&at)));
        }
        let stacks: HashSet<String> = puzzles.iter().map(|it| it.stack.to_string()).collect();
        let queues: HashSet<&[Piece]> = puzzles.iter().map(|it| &it.queue[..]).collect();
        assert!(stacks.len() >= 40 && queues.len() >= 45, "{} stacks", stacks.len());
        assert_eq!(puzzle(preset, 0), puzzles[0]);
    }
}
