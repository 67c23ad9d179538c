//! The turbo rules, sprint lengths and the soft drop's speed.

use crate::support::{Play, bot_game, play, rows, setup};
use tetrominotris::engine::Preset::{Modern, Nes, Turbo};
use tetrominotris::engine::*;
use tetrominotris::play::check;
use tetrominotris::play::log::LogEntry;
use tetrominotris::play::result::{GameResult, TableId};
use tetrominotris::ui::input::{Controls, Key, KeyAction, Keystroke};

#[test]
fn every_i_kick_is_the_mirror_image_of_the_one_the_other_way() {
    let kicks = Turbo.rules().kicks;
    let mirrored = |from: Orientation| Orientation::ALL[(4 - from as usize) % 4];
    for from in Orientation::ALL {
        for (turn, other) in [(Turn::Clockwise, Turn::Anticlockwise), (Turn::Half, Turn::Half)] {
            let flipped: Vec<_> = kicks
                .offsets(Piece::I, mirrored(from), other)
                .iter()
                .map(|it| Position::new(-it.x, it.y))
                .collect();
            assert_eq!(kicks.offsets(Piece::I, from, turn), flipped, "{from:?} {turn:?}");
        }
    }
}

#[test]
fn a_half_turn_kicks_off_the_floor_and_only_turbo_has_one() {
    let mut game = play(Turbo, "T", "");
    game.keys("_");
    assert!(game.0.tick(Micros::ZERO, Some(Input::Rotate180)).is_accepted);
    assert_eq!((game.piece(), game.piece_row()), ("...@@@..../....@.....".into(), 18));
    for &preset in &Preset::ALL[..4] {
        assert!(!play(preset, "T", "").0.tick(Micros::ZERO, Some(Input::Rotate180)).is_accepted);
    }
}

#[test]
fn the_next_piece_comes_in_the_instant_of_a_clear() {
    let board = "###....###";
    assert!(
        play(Turbo, "IT", board).keys("d").sprite().is_some()
            && play(Modern, "IT", board).keys("d").sprite().is_none()
    );
}

#[test]
fn the_level_stays_in_a_turbo_race_and_nowhere_else() {
    let level = |preset, mode| {
        Play::of(&Setup { mode, ..setup(preset, "III", &rows("#########.", 12)) })
            .keys("s]d s]d s]d ")
            .scoreboard()
            .level
    };
    assert_eq!(
        [level(Turbo, Mode::Sprint), level(Turbo, Mode::Marathon), level(Modern, Mode::Sprint)],
        [1, 2, 2]
    );
}

#[test]
fn the_bot_uses_half_turns_where_there_are_any() {
    let uses_them = |preset| {
        let session = bot_game(Setup::new(preset, Mode::Zen, 1), 100);
        session.log().records().any(|it| it.entry == LogEntry::Input(Input::Rotate180))
    };
    assert_eq!([Turbo, Modern].map(uses_them), [true, false]);
}

#[test]
fn sprints_of_20_40_and_100_lines_have_tables_of_their_own_and_others_are_practice() {
    let sprint = |lines| Setup {
        overrides: Overrides { lines, ..Overrides::default() },
        ..Setup::new(Turbo, Mode::Sprint, 1)
    };
    for (lines, name, is_ranked) in [
        (Some(20), "20-line ", true),
        (None, "", true),
        (Some(100), "100-line ", true),
        (Some(7), "7-line ", false),
    ] {
        let session = bot_game(sprint(lines), 1000);
        let result = check::verify(session.log(), 0).unwrap();
        assert!((0..4).contains(&(result.lines() - u64::from(lines.unwrap_or(40)))));
        assert_eq!(TableId::of(&sprint(lines)).to_string(), format!("turbo {name}sprint 10x20"));
        assert_eq!(
            (result.rank_value().is_some(), check::is_possible(&result)),
            (is_ranked, is_ranked)
        );
        let fields = result.to_fields();
        assert_eq!(
            GameResult::from_fields(&mut tetrominotris::play::fields::Fields::new(&fields)),
            Some(result)
        );
    }
    assert!(
        !sprint(Some(40)).is_within_limits()
            && !Setup { mode: Mode::Dig, ..sprint(Some(20)) }.is_within_limits()
    );
}

#[test]
fn an_instant_soft_drop_reaches_the_floor_without_locking_tapped_or_held() {
    for physical in [None, Some(Key::Down)] {
        let mut game = play(Turbo, "OO", "");
        let mut controls =
            Controls::new(Handling { soft_drop: SoftDropRate::Instant, ..Turbo.rules().handling });
        controls.stroke(
            &mut game.0,
            Keystroke { physical, action: KeyAction::Press, ..Keystroke::tap(Key::Down) },
            Input::SoftDrop,
            Micros::ZERO,
        );
        assert_eq!((game.piece_row(), game.scoreboard().pieces()), (18, 0));
        controls.advance(&mut game.0, Micros::millis(520));
        assert_eq!(
            (game.scoreboard().pieces(), game.piece_row()),
            (1, if physical.is_some() { 16 } else { -1 })
        );
    }
}

#[test]
fn nes_starts_up_to_29() {
    let first_level_up =
        |level| Play::of(&Setup { level, ..Setup::new(Nes, Mode::Marathon, 1) }).next_level_at();
    assert_eq!([19, 20, 25, 29].map(first_level_up), [140, 150, 200, 200].map(Some));
}
