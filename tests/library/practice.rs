//! The figures that come from a log, undo, and the drills.

use crate::support::{bot_game, header, rows, setup};
use tetrominotris::bot::PlacementSearch;
use tetrominotris::engine::Preset::{Modern, Nes, Turbo};
use tetrominotris::engine::*;
use tetrominotris::engine::{Game, Input::*};
use tetrominotris::play::drill::{Advice, Drill, DrillKind};
use tetrominotris::play::log::GameLog;
use tetrominotris::play::replay::Replay;
use tetrominotris::play::session::Session;
use tetrominotris::play::statistics::Statistics;
use tetrominotris::ui::input::{Controls, Key, Keystroke};

fn session(setup: Setup) -> Session {
    Session::new(header(Setup { origin: SeedOrigin::Arranged, ..setup }))
}

/// Each input comes this many milliseconds after the one before.
fn press(game: &mut impl Game, gap: u64, inputs: &[Input]) {
    inputs
        .iter()
        .for_each(|&input| _ = game.tick(game.engine().now() + Micros::millis(gap), Some(input)));
}

fn reread(session: &Session) -> Session {
    Session::resume(GameLog::decode(session.log().bytes().into()).unwrap().undamaged().unwrap())
        .unwrap()
}

/// The presses and the faults, which must be the same when the log is read back.
fn counts(session: &Session) -> [u32; 2] {
    let figures @ Statistics { presses, faults, .. } = session.statistics();
    assert_eq!(reread(session).statistics(), figures);
    [presses, faults]
}

#[test]
fn on_an_empty_board_no_placement_needs_more_than_four_presses_and_each_route_arrives() {
    for preset in [Modern, Turbo] {
        let finesse = FinesseTable::new(preset.rules(), Setup::DEFAULT_SIZE);
        for piece in Piece::ALL {
            let start = session(setup(preset, &piece.letter().to_string(), ""));
            for &target in PlacementSearch::default()
                .run(start.engine().well(), start.engine().sprite().unwrap())
            {
                let (mut game, presses) = (start.clone(), finesse.shortest(target).unwrap());
                press(&mut game, 100, &[presses, &[HardDrop]].concat());
                assert!(
                    presses.len() <= 4
                        && game
                            .engine()
                            .scoreboard()
                            .last_lock
                            .unwrap()
                            .sprite
                            .covers_same_cells(target)
                );
                assert_eq!(counts(&game), [presses.len() as u32 + 1, 0]);
            }
        }
    }
}

#[test]
fn a_wasted_press_is_a_fault_but_a_hold_or_a_tuck_is_not() {
    let after = |preset, board, inputs: &[Input]| {
        let mut game = session(setup(preset, "TT", board));
        press(&mut game, 100, inputs);
        counts(&game)
    };
    assert_eq!(after(Modern, "", &[Left, Left, Left, HardDrop]), [4, 1]);
    assert_eq!(after(Modern, "", &[Left, Right, Hold, LeftWall, HardDrop]), [5, 0]);
    assert_eq!(
        [Modern, Turbo].map(|it| after(it, "", &[RotateClockwise, RotateClockwise, HardDrop])),
        [[3, 0], [3, 1]]
    );
    assert_eq!(
        after(
            Modern,
            "###......./........../..........",
            &[Right, Left, SonicDrop, LeftWall, HardDrop]
        ),
        [5, 0]
    );
}

#[test]
fn a_held_key_is_one_press_whether_the_game_or_the_terminal_repeats_it() {
    for interval in [0, 33, 100] {
        let mut game = session(setup(Modern, "O", ""));
        let mut controls = Controls::new(Handling {
            shift_interval: Micros::millis(interval),
            ..Modern.rules().handling
        });
        controls.stroke(
            &mut game,
            Keystroke { physical: Some(Key::Left), ..Keystroke::tap(Key::Left) },
            Left,
            Micros::ZERO,
        );
        controls.advance(&mut game, Micros::millis(600));
        press(&mut game, 0, &[HardDrop]);
        assert_eq!(counts(&game), [2, 0], "{interval}");
    }
    let mut game = session(setup(Modern, "O", ""));
    press(&mut game, 300, &[Left, Left]);
    press(&mut game, 30, &[Left, Left, HardDrop]);
    assert_eq!(counts(&game), [2, 0]);
}

#[test]
fn a_drought_ends_with_an_i_and_a_burn_with_a_quad() {
    let mut game = crate::support::play(
        Modern,
        "OIOI",
        &format!("{}/{}", rows("####..####", 2), rows("#########.", 4)),
    );
    let mut after = |keys| [game.keys(keys).scoreboard().drought, game.scoreboard().burn];
    assert_eq!([after("d "), after("s]d "), after("d ")], [[1, 2], [0, 0], [1, 0]]);
    let result = bot_game(Setup::new(Nes, Mode::Marathon, 1), 5).result();
    let statistics_line =
        tetrominotris::play::result::GameResult { clears: [2, 2, 0, 1], ..result }
            .statistics_line(Statistics::default());
    assert_eq!(statistics_line.unwrap(), "quad rate 40%");
}

#[test]
fn undo_goes_back_piece_by_piece_to_the_games_that_there_were() {
    for &preset in Preset::ALL {
        let mut game = bot_game(Setup::new(preset, Mode::Zen, 1), 30);
        for pieces in (0..30).rev() {
            let mut earlier = Replay::new(game.log().clone()).unwrap();
            earlier.seek_piece(pieces);
            let (before, kept) = (game.log().bytes().to_vec(), game.undo().unwrap());
            assert_eq!((game.engine(), game.log().bytes()), (earlier.engine(), &before[..kept]));
        }
        assert!(game.undo().is_some() && game.log().records().next().is_none());
    }
}

#[test]
fn undo_leaves_a_ranked_game_alone_and_undoes_neither_a_hint_nor_a_take_over() {
    let mut game = bot_game(Setup::new(Modern, Mode::Marathon, 1), 5);
    assert_eq!(game.undo(), None);
    let mut replay = Replay::new(game.log().clone()).unwrap();
    replay.seek_piece(3);
    let mut taken = replay.take_over(header(Setup::daily(9)));
    let start = taken.engine().clone();
    press(&mut taken, 100, &[HardDrop]);
    game.note_hint();
    for _ in 0..9 {
        [&mut game, &mut taken].into_iter().for_each(|it| _ = it.undo().unwrap());
    }
    assert!(reread(&game).is_practice() && *taken.engine() == start);
}

#[test]
fn the_finesse_drill_waits_shows_the_shortest_keys_and_gives_the_piece_again() {
    let mut drill = Drill::new(DrillKind::Finesse, Preset::Classic, 1);
    let sprite = drill.engine().sprite();
    drill.tick(Micros::seconds(600), None);
    assert_eq!(drill.engine().sprite(), sprite);
    press(&mut drill, 100, &[Right, LeftWall, HardDrop]);
    assert_eq!(
        (&drill.advice, drill.engine().sprite()),
        (&Some(Advice::Fault(vec![LeftWall])), sprite)
    );
    let outline = drill.outline.unwrap();
    press(&mut drill, 100, &[LeftWall, HardDrop]);
    assert_eq!((&drill.advice, drill.successes, drill.faults), (&None, 1, 1));
    assert!(drill.engine().scoreboard().last_lock.unwrap().sprite.covers_same_cells(outline));
}

#[test]
fn following_the_shown_solution_clears_every_puzzle_and_a_spoilt_one_can_be_taken_back() {
    for seed in 0..20 {
        let mut drill =
            Drill::new(DrillKind::PerfectClear, [Modern, Turbo][seed as usize % 2], seed);
        press(&mut drill, 300, &[HardDrop; 9]);
        assert_eq!(
            (&drill.advice, drill.engine().scoreboard().pieces()),
            (&Some(Advice::NoClearLeft), 6)
        );
        (0..6).for_each(|_| drill.undo());
        drill.show_solution();
        while !drill.is_over() {
            let (engine, mut search) = (drill.engine(), PlacementSearch::default());
            let route = drill
                .outline
                .map(|it| search.route(engine.well(), engine.sprite().unwrap(), it).unwrap());
            assert_ne!(drill.advice, Some(Advice::NoClearLeft));
            press(
                &mut drill,
                1,
                &route.map_or(vec![Hold], |it| it.iter().rev().map(|step| step.input).collect()),
            );
            drill.tick(drill.engine().now() + Micros::seconds(1), None);
        }
        assert_eq!((drill.advice, drill.successes), (Some(Advice::Solved), 0));
    }
}

/// The presses and faults of an O that goes to the left wall, with these gaps between its steps.
fn to_the_wall(game: &mut Session, gaps: &[u64]) -> [u32; 2] {
    let before = counts(game);
    press(game, 300, &[Left]);
    gaps.iter().for_each(|&gap| press(game, gap, &[Left]));
    press(game, 200, &[HardDrop]);
    [0, 1].map(|index| counts(game)[index] - before[index])
}

#[test]
fn a_keyboards_repeat_is_known_by_its_even_rhythm_at_any_rate() {
    let of = |piece, gaps: &[u64]| to_the_wall(&mut session(setup(Modern, piece, "")), gaps);
    for held in [
        [500, 83, 83],
        [250, 33, 33],
        [500, 80, 100],
        [83, 84, 82],
        [600, 160, 161],
        [225, 120, 120],
    ] {
        assert_eq!(of("O", &held), [2, 0], "{held:?}");
    }
    assert_eq!(of("T", &[500, 83]), [2, 0], "a T reaches the wall after one gap");
    for tapped in [[150, 90, 200], [130, 130, 130], [300, 100, 170], [0, 0, 0], [70, 95, 60]] {
        assert_eq!(of("O", &tapped), [5, 1], "{tapped:?}");
    }
}

#[test]
fn one_quick_gap_is_a_tap_once_the_keyboard_is_known_to_repeat_at_another_rate() {
    let mut game = session(setup(Modern, "OT", ""));
    assert_eq!(to_the_wall(&mut game, &[400, 33, 33]), [2, 0]);
    assert_eq!(to_the_wall(&mut game, &[400, 100]), [4, 1]);
}

#[test]
fn a_double_tap_on_the_next_piece_is_not_the_repeat_of_a_tap_on_the_last() {
    let mut game = session(setup(Modern, "OO", ""));
    press(&mut game, 200, &[Left, HardDrop, Left]);
    press(&mut game, 90, &[Left, HardDrop]);
    assert_eq!(counts(&game), [5, 0]);
}

#[test]
fn a_key_that_is_held_through_five_pieces_is_one_press() {
    for (input, interval) in
        [(Left, 33), (Left, 0), (RotateClockwise, 33), (Hold, 33), (SoftDrop, 33)]
    {
        let mut game = session(setup(Modern, "TJLTJL", ""));
        let shift_interval = Micros::millis(interval);
        let mut controls = Controls::new(Handling { shift_interval, ..Modern.rules().handling });
        let down = Keystroke { physical: Some(Key::Left), ..Keystroke::tap(Key::Left) };
        controls.stroke(&mut game, down, input, Micros::ZERO);
        for piece in 1..=5 {
            let now = Micros::millis(400) * piece;
            controls.advance(&mut game, now);
            controls.stroke(&mut game, Keystroke::tap(Key::Enter), HardDrop, now);
        }
        let acted = game.log().records().filter(|it| it.entry.input() != Some(HardDrop)).count();
        assert!(acted >= 5 && counts(&game)[0] == 6, "{input:?}: {:?}", counts(&game));
    }
}

#[test]
fn a_key_that_the_terminal_repeats_through_five_pieces_is_one_press() {
    let mut game = session(setup(Modern, "OOOOOO", ""));
    press(&mut game, 500, &[SoftDrop, SoftDrop]);
    while game.engine().scoreboard().pieces() < 5 {
        press(&mut game, 83, &[SoftDrop]);
    }
    assert_eq!(counts(&game), [1, 0]);
}

#[test]
fn every_screen_has_the_same_pieces_a_second_however_long_the_last_piece_took() {
    let mut game = session(setup(Modern, "OOO", ""));
    press(&mut game, 500, &[HardDrop; 3]);
    press(&mut game, 4000, &[GiveUp]);
    let figures = game.statistics();
    assert_eq!(figures.pieces_per_second(), 2.0);
    assert!(game.result().statistics_line(figures).unwrap().starts_with("PPS 2.00, KPP 1.00"));
}

#[test]
fn undo_in_a_long_game_gives_the_games_that_there_were_whether_it_was_played_or_resumed() {
    let played = bot_game(Setup::new(Turbo, Mode::Zen, 2), 1200);
    let mut earlier = Replay::new(played.log().clone()).unwrap();
    for mut game in [reread(&played), played] {
        for pieces in (0..1200).rev() {
            game.undo().unwrap();
            earlier.seek_piece(pieces);
            assert_eq!(game.engine(), earlier.engine());
            assert_eq!(game.statistics(), earlier.statistics());
        }
        press(&mut game, 100, &[Left, HardDrop]);
        assert_eq!(reread(&game).engine(), game.engine());
    }
}

#[test]
fn undo_takes_back_the_piece_that_topped_out() {
    for &preset in Preset::ALL {
        let mut game = session(setup(preset, "", ""));
        while game.engine().outcome().is_none() {
            press(&mut game, 100, &[SoftDrop]);
        }
        let pieces = game.engine().scoreboard().pieces();
        game.undo().unwrap();
        assert_eq!(
            (game.engine().outcome(), game.result().pieces()),
            (None, u64::from(pieces) - 1)
        );
    }
}
