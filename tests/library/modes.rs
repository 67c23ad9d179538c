//! How each mode ends.

use crate::support::{Play, bot_game, pieces};
use tetrominotris::engine::{Game, *};

/// On four columns, every flat I is a line.
fn narrow(mode: Mode) -> Play {
    let queue = pieces(&"I".repeat(60));
    Play::of(&Setup { size: Size::new(4, 20), queue, ..Setup::new(Preset::Handheld, mode, 1) })
}

#[test]
fn a_sprint_is_won_at_the_lock_that_makes_forty_lines() {
    let mut game = narrow(Mode::Sprint);
    assert_eq!(game.keys(&"d ".repeat(39)).outcome(), None);
    let time = game.now();
    assert_eq!(game.keys("d").wait(Micros::seconds(5)).outcome(), Some(Outcome::Won));
    assert_eq!((game.now(), game.stack().as_str()), (time, ""));
}

#[test]
fn ultra_ends_at_two_minutes_exactly() {
    let mut game = narrow(Mode::Ultra);
    assert_eq!(game.wait(Micros::millis(119_999)).outcome(), None);
    assert_eq!(game.wait(Micros::seconds(9)).outcome(), Some(Outcome::Won));
    assert_eq!(game.now(), Micros::seconds(120));
}

#[test]
fn a_dig_starts_on_ten_rows_with_no_hole_under_another() {
    let stack = Play::of(&Setup::new(Preset::Modern, Mode::Dig, 7)).stack();
    let rows: Vec<&str> = stack.split('/').collect();
    assert_eq!(rows.len(), 10);
    assert!(rows.iter().all(|row| row.matches('.').count() == 1));
    assert!(rows.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_dig_is_won_when_its_ten_rows_are_gone_even_on_a_short_board() {
    for height in [20, 14] {
        let setup =
            Setup { size: Size::new(10, height), ..Setup::new(Preset::Modern, Mode::Dig, 7) };
        let session = bot_game(setup, 500);
        let (engine, grid) = (session.engine(), &session.engine().well().grid);
        assert_eq!((engine.outcome(), engine.dig_rows_left()), (Some(Outcome::Won), 0));
        let cells = (0..grid.size().height).flat_map(|y| (0..10).map(move |x| Position::new(x, y)));
        assert!(cells.map(|at| grid.get(at)).all(|cell| cell != Cell::GARBAGE));
    }
}

#[test]
fn zen_keeps_its_level_and_empties_the_well_in_place_of_ending() {
    assert_eq!(narrow(Mode::Zen).keys(&"d ".repeat(50)).scoreboard().level, 0);
    for &preset in Preset::ALL {
        let mut game = Play::of(&Setup::new(preset, Mode::Zen, 1));
        game.wait(Micros::seconds(3600));
        assert!(game.outcome().is_none() && game.scoreboard().wipes > 5, "{preset:?}");
    }
}

#[test]
fn the_daily_sprint_depends_on_the_day_alone() {
    let first_pieces = |day| {
        let game = Play::of(&Setup::daily(day));
        game.previews().map(|dealt| dealt.piece.letter()).collect::<String>()
    };
    assert_eq!(first_pieces(20_820), "OZSTL");
    assert_ne!(first_pieces(20_821), first_pieces(20_820));
    assert!(!Setup::daily(20_820).is_practice());
}
