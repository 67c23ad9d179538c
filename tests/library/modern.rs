//! The modern rules: kicks, hold, lock delay, spins, scoring and garbage.

use crate::support::{Play, pieces, play, rows, setup};
use tetrominotris::bot::count_paths;
use tetrominotris::engine::Orientation::{Down, Left, Right, Up};
use tetrominotris::engine::Preset::Modern;
use tetrominotris::engine::Turn::{Anticlockwise, Clockwise};
use tetrominotris::engine::*;

const LOCK_DELAY: Micros = Micros::millis(500);
const DOUBLE_SLOT: &str = "#..#######/#...######/##.#######";

fn well(board: &str) -> Well {
    play(Modern, "", board).well().clone()
}

#[test]
fn placement_counts_are_the_published_ones() {
    let counts = [1, 2, 3, 4, 5].map(|depth| count_paths(&well(""), &pieces("IOLJS")[..depth]));
    assert_eq!(counts, [17, 153, 5_266, 188_374, 3_497_187]);
}

#[test]
fn the_deepest_published_placement_count_holds_too() {
    assert_eq!(count_paths(&well(""), &pieces("IOLJSZ")), 67_002_200);
}

#[test]
fn pieces_spawn_above_the_well_and_step_down_if_they_can() {
    assert_eq!(play(Modern, "T", "").piece(), "....@...../...@@@....");
    assert_eq!(play(Modern, "O", "").piece(), "....@@..../....@@....");
    assert_eq!(["T", "I"].map(|letter| play(Modern, letter, "").piece_row()), [-1, 0]);
    assert_eq!(play(Modern, "T", &rows("#########.", 20)).piece_row(), -2);
}

#[test]
fn each_kind_of_spin_takes_its_kick_and_is_judged_by_its_corners() {
    let at = |x, y_up: i32| Position::new(x, 39 - y_up);
    #[rustfmt::skip]
    let cases = [
        (DOUBLE_SLOT, Right, at(0, 3), Clockwise, at(1, 2), 3, Spin::Full, 2),
        ("#########./#########.", Up, at(7, 3), Anticlockwise, at(8, 3), 2, Spin::Mini, 1),
        ("#####...../####....../####.#####/####..####/####.#####", Up, at(4, 4), Clockwise, at(3, 2), 5, Spin::Full, 3),
        ("...#######/.....#####/....######/##..######/###.######", Down, at(2, 4), Clockwise, at(2, 2), 4, Spin::Mini, 2),
        ("######..../####....../####....../####..####/####.#####", Down, at(4, 4), Anticlockwise, at(3, 2), 5, Spin::Full, 2),
        ("#######.../####....../#####...../####..####/#####.####", Down, at(4, 4), Clockwise, at(4, 2), 4, Spin::Full, 2),
    ];
    for (board, facing, from, turn, to, kick, spin, lines) in cases {
        let mut well = well(board);
        let turned = well.rotated(well.sprite(Piece::T, facing, from), turn).unwrap();
        assert_eq!(
            (turned.at, turned.kick, well.spin(turned)),
            (to, Some(kick - 1), spin),
            "{board}"
        );
        assert_eq!(well.place(turned, Cell::GARBAGE).count(), lines, "{board}");
    }
}

#[test]
fn an_i_kicks_off_the_wall_and_a_turn_with_no_room_fails() {
    assert_eq!(play(Modern, "I", "").keys("s[s").piece(), "@@@@......");
    assert_eq!(play(Modern, "I", "").keys("a]a").piece(), "......@@@@");
    let well = well(&rows(".#########", 9));
    let upright = well.sprite(Piece::I, Left, Position::new(-1, 36));
    assert!(well.fits(upright) && well.rotated(upright, Clockwise).is_none());
}

/// The points for the last lock, without those for falling.
fn last_lock(game: &mut Play, keys: &str) -> u64 {
    let before = game.keys(keys).score();
    game.keys("d").score() - before
}

#[test]
fn plain_clears_score_times_the_level_and_drops_do_not() {
    for (lines, points) in [(1, 100), (2, 300), (3, 500), (4, 800)] {
        let board =
            format!("#........./{}/{}", rows("#####.####", lines), rows(".####.####", 4 - lines));
        let mut game = Play::of(&Setup { level: 3, ..setup(Modern, "I", &board) });
        assert_eq!(game.keys("svv").score(), 2);
        assert_eq!(game.keys("d").score(), 2 + 2 * 15 + 3 * points);
    }
}

#[test]
fn spins_and_minis_have_their_own_points() {
    for (board, keys, points) in [
        (DOUBLE_SLOT, "s<<<_s", 1200),
        ("#..#######/#...#####./##.#######", "s<<<_s", 800),
        ("#..######./#...#####./##.######.", "s<<<_s", 400),
        ("#####...../####....../####.#####/####..####/####.#####", ">>_<s", 1600),
        ("#########./#########.", "]_a", 200),
        (".########./.########.", "]_a", 100),
    ] {
        assert_eq!(last_lock(&mut play(Modern, "T", board), keys), points, "{board}");
    }
    let mini_double = Clear { lines: 2, spin: Spin::Mini, ..Clear::default() };
    assert_eq!(Modern.rules().scoring.points(mini_double, 1, 1), 400);
}

#[test]
fn a_fall_after_the_turn_is_no_spin() {
    let mut game = play(Modern, "T", "#########./########../#########./#########.");
    game.keys("a]_d");
    assert_eq!(game.scoreboard().spins, 0);
}

#[test]
fn back_to_back_combo_and_perfect_clear_add_up() {
    let mut game = play(Modern, "II", &rows("#####.####", 8));
    assert_eq!(last_lock(&mut game, "s_"), 800);
    assert_eq!(last_lock(&mut game, " s_"), 1200 + 50 + 3200);
    let expected =
        Clear { lines: 4, spin: Spin::None, combo: 1, is_back_to_back: true, is_perfect: true };
    assert_eq!(game.last_clear(), Some(expected));
}

#[test]
fn each_size_of_perfect_clear_has_its_bonus() {
    for (piece, board, keys, points) in [
        ("I", "###....###", "_", 100 + 800),
        ("O", "####..####/####..####", "_", 300 + 1200),
        ("J", "####..####/####.#####/####.#####", "s_", 500 + 1800),
        ("I", &rows("#####.####", 4), "s_", 800 + 2000),
    ] {
        assert_eq!(last_lock(&mut play(Modern, piece, board), keys), points, "{board}");
    }
}

#[test]
fn a_lock_without_a_clear_ends_a_combo_but_only_a_plain_clear_ends_back_to_back() {
    let mut game = play(Modern, "IOI", &rows("#####.####", 9));
    let points = ["s_", " [_", "s_"].map(|keys| last_lock(&mut game, keys));
    assert_eq!(points, [800, 0, 1200]);

    let mut game = play(Modern, "IIII", &format!("###....###/{}", rows("#####.####", 9)));
    let points = ["_", " s_", " s_"].map(|keys| last_lock(&mut game, keys));
    assert_eq!(points, [100, 800 + 50, 1200 + 100]);
    let single = Clear { lines: 1, ..Clear::default() };
    assert!(!game.scoreboard().with_streaks(single).is_back_to_back);
    assert_eq!(last_lock(&mut game, " s_"), 100 + 150);
    assert!(!game.scoreboard().with_streaks(Clear { lines: 4, ..single }).is_back_to_back);
}

#[test]
fn hold_swaps_once_for_each_lock() {
    let mut game = play(Modern, "TIOS", "");
    assert_eq!(game.keys("s<c").piece(), "...@@@@...");
    assert_eq!(game.keys("c").piece(), "...@@@@...");
    assert_eq!(game.keys("dc").piece(), "....@...../...@@@....");
    assert_eq!(game.held().unwrap().piece, Piece::O);
    assert_eq!((game.previews().count(), game.previews().next().unwrap().piece), (5, Piece::S));
}

#[test]
fn a_resting_piece_locks_after_half_a_second_that_only_a_real_move_renews() {
    let mut game = play(Modern, "O", "");
    assert_eq!(game.keys("[_v").time_to_deadline(), LOCK_DELAY);
    assert_eq!(game.wait(Micros::millis(300)).keys("<").time_to_deadline(), Micros::millis(200));
    assert_eq!(game.keys(">").time_to_deadline(), LOCK_DELAY);
    assert_eq!(game.wait(LOCK_DELAY).scoreboard().pieces(), 1);
}

#[test]
fn the_fifteenth_reset_locks_unless_the_piece_has_got_lower() {
    let mut game = play(Modern, "O", "");
    assert_eq!(game.keys(&format!("_{}", "<>".repeat(7))).scoreboard().pieces(), 0);
    assert_eq!(game.keys("<").scoreboard().pieces(), 1);

    let mut game = play(Modern, "O", "#####.....");
    game.keys(&format!("_{}>", "<>".repeat(6)));
    assert_eq!(game.time_to_deadline(), Micros::seconds(1));
    assert_eq!(game.keys(&format!("v{}", "><".repeat(7))).scoreboard().pieces(), 0);
}

#[test]
fn a_game_ends_on_a_block_out_or_a_lock_out() {
    let full = rows("#########.", 20);
    assert_eq!(play(Modern, "O", &full).keys("[d").outcome(), Some(Outcome::ToppedOut));
    let almost_full = rows("#########.", 19);
    assert_eq!(play(Modern, "OO", &almost_full).keys("d").outcome(), Some(Outcome::ToppedOut));
    assert_eq!(play(Modern, "OO", &almost_full).keys("[d").outcome(), None);
}

#[test]
fn the_first_level_up_needs_ten_lines_a_level_and_the_marathon_ends_after_15() {
    let size = Size::new(4, 20);
    let mut game = Play::of(&Setup { size, level: 3, ..setup(Modern, &"I".repeat(150), "") });
    assert_eq!(game.keys(&"d ".repeat(29)).scoreboard().level, 3);
    assert_eq!(game.keys("d ").scoreboard().level, 4);
    assert_eq!(game.keys(&"d ".repeat(119)).outcome(), None);
    assert_eq!(game.keys("d").outcome(), Some(Outcome::Won));
    assert_eq!(game.scoreboard().level, 15);
}

#[test]
fn attacks_follow_their_table() {
    let clear = |lines, spin| Clear { lines, spin, ..Clear::default() };
    assert_eq!([1, 2, 3, 4].map(|lines| attack(clear(lines, Spin::None))), [0, 1, 2, 4]);
    assert_eq!([0, 1, 2].map(|lines| attack(clear(lines, Spin::Mini))), [0, 0, 1]);
    assert_eq!([0, 1, 2, 3].map(|lines| attack(clear(lines, Spin::Full))), [0, 2, 4, 6]);
    let combos: Vec<u32> =
        (0..14).map(|combo| attack(Clear { combo, ..clear(1, Spin::None) })).collect();
    assert_eq!(combos, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]);
    assert_eq!(attack(Clear { is_back_to_back: true, ..clear(4, Spin::None) }), 5);
    assert_eq!(attack(Clear { is_perfect: true, combo: 9, ..clear(4, Spin::None) }), 10);
}

fn attacked(game: &mut Play, attacks: &[u8]) {
    attacks.iter().for_each(|&rows| _ = game.0.tick(Micros::ZERO, Some(Input::Garbage(rows))));
}

#[test]
fn a_clear_cancels_incoming_rows_and_sends_only_the_rest() {
    for (incoming, left, sent) in [(&[1, 2][..], 0, 1), (&[3, 3], 2, 0)] {
        let mut game = play(Modern, "I", &rows("#####.####", 5));
        attacked(&mut game, incoming);
        game.keys("sd ");
        assert_eq!((game.incoming_rows(), game.rows_sent()), (left, sent));
        assert_eq!(game.stack(), "#####.####");
    }
}

#[test]
fn garbage_rises_after_a_lock_with_one_hole_column_for_each_attack() {
    let mut game = play(Modern, "I", "");
    attacked(&mut game, &[3, 2]);
    assert_eq!(game.stack(), "");
    let stack = game.keys("d").stack();
    let rows: Vec<&str> = stack.split('/').collect();
    assert_eq!((rows.len(), rows[0]), (6, "...####..."));
    assert!(rows[1..].iter().all(|row| row.matches('.').count() == 1));
    assert!(rows[1] == rows[2] && rows[2] == rows[3] && rows[4] == rows[5]);
    attacked(&mut game, &[200]);
    assert_eq!(game.keys("d").outcome(), Some(Outcome::ToppedOut));
}
