//! The classic, NES and handheld rules, and the randomizers.

use crate::support::{Play, play, rows, setup};
use tetrominotris::engine::Preset::{Classic, Handheld, Modern, Nes};
use tetrominotris::engine::*;

const NES_FRAME: Micros = Micros(16_639);

fn at_level(preset: Preset, level: u32, queue: &str, board: &str) -> Play {
    Play::of(&Setup { level, ..setup(preset, queue, board) })
}

/// Full rows but for the column that an upright I falls down, over a row that stays.
fn shaft(lines: usize, row: &str) -> String {
    format!("{}/{}", rows(row, lines), rows(&row.replacen('#', ".", 1), 4 - lines))
}

#[test]
fn classic_pieces_spawn_upright_with_their_top_in_the_first_row() {
    for (letter, picture) in [
        ("O", "....@@..../....@@...."),
        ("I", "....@...../....@...../....@...../....@....."),
        ("T", "....@...../....@@..../....@....."),
        ("S", "....@...../....@@..../.....@...."),
        ("Z", ".....@..../....@@..../....@....."),
        ("L", "....@@..../.....@..../.....@...."),
        ("J", "....@@..../....@...../....@....."),
    ] {
        let game = play(Classic, letter, "");
        assert_eq!((game.piece().as_str(), game.piece_row()), (picture, 0));
    }
}

#[test]
fn a_classic_turn_that_does_not_fit_does_nothing() {
    let mut game = play(Classic, "I", "");
    assert_eq!(game.keys("[s").piece(), rows("@.........", 4));
    assert_eq!(game.keys(">>s").piece(), ".@@@@.....");
    assert_eq!(game.keys("as").piece(), ".@@@@.....");
}

#[test]
fn five_squares_make_280_points() {
    let mut game = play(Classic, "OOOOO", "");
    game.keys("[d<<dd>>d]d");
    assert_eq!((game.score(), game.scoreboard().lines(), game.scoreboard().pieces()), (280, 2, 5));
    assert_eq!(game.time_to_deadline(), Micros::millis(500));
    assert_eq!(game.keys(" ").stack(), "");
}

#[test]
fn classic_lines_score_by_the_level_before_the_clear() {
    for (lines, points) in [(1, 30), (2, 100), (3, 300), (4, 1200)] {
        let mut game = at_level(Classic, 2, "I", &shaft(lines, "####.#####"));
        assert_eq!(game.keys("d").score(), 2 * 16 + 3 * points);
        assert_eq!(game.scoreboard().clears[lines - 1], 1);
    }
}

#[test]
fn rows_that_are_apart_are_one_clear() {
    let mut game = play(Classic, "I", "####.#####/.###.#####/####.#####/#.##.#####");
    assert_eq!(game.keys("d ").stack(), ".#########/#.########");
    assert_eq!(game.scoreboard().clears, [0, 1, 0, 0]);
}

#[test]
fn a_full_top_row_is_noticed() {
    let board = format!("####..####/####..####/{}", rows("#########.", 18));
    assert_eq!(play(Classic, "O", &board).keys("v").scoreboard().lines(), 2);
}

#[test]
fn soft_drops_since_the_last_gravity_step_are_paid_at_the_lock() {
    let mut game = play(Classic, "OO", "");
    assert_eq!(game.keys("vvv").score(), 0);
    assert_eq!(game.wait(Micros::seconds(1)).keys("vv").piece_row(), 6);
    assert_eq!(game.keys("d").score(), 2 + 2 * 12);
    assert_eq!(game.keys("_").scoreboard().pieces(), 1);
    assert_eq!(game.keys("v").score(), 26 + 16);
}

#[test]
fn a_soft_drop_restarts_gravity_and_a_blocked_step_locks() {
    let mut game = play(Classic, "O", "");
    assert_eq!(game.wait(Micros::millis(900)).keys("v").time_to_deadline(), Micros::seconds(1));
    assert_eq!(game.wait(Micros::seconds(17)).piece_row(), 18);
    assert_eq!(game.wait(Micros::seconds(1)).scoreboard().pieces(), 1);
}

#[test]
fn the_curve_of_speeds_follows_its_formula_down_to_twenty_rows_a_frame() {
    for step in 0..40 {
        let seconds = (0.8 - 0.007 * f64::from(step)).powi(step as i32).max(1.0 / 1200.0);
        let expected = Micros((seconds * 1e6).round() as u64);
        assert_eq!(Classic.rules().row_time(step), expected);
        assert_eq!(Modern.rules().row_time(step + 1), expected);
    }
}

#[test]
fn the_classic_level_rises_every_ten_lines_from_wherever_it_started() {
    let mut game = at_level(Classic, 5, "III", &rows("####.#####", 12));
    assert_eq!(game.keys("d d ").scoreboard().level, 5);
    let before = game.score();
    assert_eq!(game.keys("d").scoreboard().level, 6);
    assert_eq!(game.score() - before, 2 * 16 + 6 * 1200);
}

#[test]
fn a_classic_game_ends_when_a_piece_has_no_room() {
    let mut game = play(Classic, "IIIIII", "");
    assert_eq!(game.keys("dddd").outcome(), None);
    assert_eq!(game.keys("d").outcome(), Some(Outcome::ToppedOut));
}

#[test]
fn nes_pieces_spawn_and_turn_about_their_pivot() {
    for (letter, states) in [
        ("T", ["....@@@.../.....@....", ".....@..../....@@..../.....@...."]),
        ("J", ["....@@@.../......@...", ".....@..../.....@..../....@@...."]),
        ("Z", ["....@@..../.....@@...", "......@.../.....@@.../.....@...."]),
        ("O", ["....@@..../....@@....", "....@@..../....@@...."]),
        ("S", [".....@@.../....@@....", ".....@..../.....@@.../......@..."]),
        ("L", ["....@@@.../....@.....", "....@@..../.....@..../.....@...."]),
        ("I", ["...@@@@...", ".....@..../.....@..../.....@..../.....@...."]),
    ] {
        let mut game = play(Nes, letter, "");
        assert_eq!(game.piece_row(), 0);
        assert_eq!([game.piece(), game.keys("s").piece()], states);
    }
    assert_eq!(play(Nes, "I", "").keys("s").piece_row(), -2);
}

#[test]
fn nes_has_no_hard_drop_hold_or_kicks() {
    let mut game = play(Nes, "IO", "");
    assert_eq!(game.keys("dc").piece(), "...@@@@...");
    assert_eq!(game.keys("s[s").piece(), rows("@.........", 4));
}

#[test]
fn nes_speeds_are_whole_frames_and_the_first_piece_waits() {
    let levels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 15, 16, 18, 19, 28, 29, 99];
    let frames = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1];
    assert_eq!(
        levels.map(|level| Nes.rules().row_time(level)),
        frames.map(|count| NES_FRAME * count)
    );
    let mut game = at_level(Nes, 9, "T", "");
    assert_eq!(game.time_to_deadline(), NES_FRAME * 96);
    assert_eq!(game.keys("v").time_to_deadline(), NES_FRAME * 6);
}

#[test]
fn the_nes_entry_delay_grows_with_the_height_of_the_lock() {
    for (pivot_row, frames) in [
        (19, 10),
        (18, 10),
        (17, 12),
        (14, 12),
        (13, 14),
        (10, 14),
        (9, 16),
        (6, 16),
        (5, 18),
        (1, 18),
    ] {
        let mut game = play(Nes, "I", &rows("#########.", 19 - pivot_row));
        assert_eq!(
            game.keys("_v").time_to_deadline(),
            NES_FRAME * frames,
            "pivot in row {pivot_row}"
        );
    }
}

#[test]
fn an_nes_clear_takes_17_to_20_frames_by_when_it_starts() {
    let frames = [0, 1, 2, 3].map(|start| {
        let mut game = play(Nes, "I", "###....###");
        game.wait(NES_FRAME * start).keys("_v").time_to_deadline().0 / NES_FRAME.0
    });
    assert_eq!(frames, [20, 19, 18, 17]);
}

#[test]
fn nes_lines_score_by_the_level_after_the_clear() {
    for (lines, points) in [(1, 40), (2, 100), (3, 300), (4, 1200)] {
        let mut game = at_level(Nes, 3, "I", &shaft(lines, "#####.####"));
        assert_eq!(game.keys("s_v").score(), 18 + 4 * points);
    }
    let mut game = play(Nes, "III", &rows("#####.####", 12));
    assert_eq!(game.keys("s_v s_v s_v").score(), 3 * 18 + 1200 + 1200 + 2400);
}

#[test]
fn the_first_nes_level_up_comes_later_from_a_high_start() {
    for start in 0..=19_i64 {
        let lines = (10 * start + 10).min((10 * start - 50).max(100));
        assert_eq!(at_level(Nes, start as u32, "", "").next_level_at(), Some(lines as u32));
    }
}

#[test]
fn the_nes_score_stops_at_999999() {
    let size = Size::new(4, 20);
    let mut game = Play::of(&Setup { size, level: 19, ..setup(Nes, &"I".repeat(900), "") });
    assert_eq!(game.keys(&"_v ".repeat(900)).score(), 999_999);
}

#[test]
fn an_nes_piece_that_spawns_in_the_stack_can_escape_but_not_lock_there() {
    let board =
        format!("....#...../{}", rows("####.....#", 19)).replacen("/####.....#", "/#####....#", 1);
    assert_eq!(play(Nes, "O", &board).outcome(), None);
    assert_eq!(play(Nes, "O", &board).keys("v").outcome(), Some(Outcome::ToppedOut));
    assert_eq!(play(Nes, "O", &board).keys(">_v").outcome(), None);
}

#[test]
fn nes_cells_that_lock_above_the_top_are_lost_and_harmless() {
    let mut game = play(Nes, "I", &rows("#.........", 18));
    assert_eq!(game.keys("s[v ").stack(), rows("#.........", 20));
    assert_eq!(game.outcome(), None);
}

#[test]
fn nes_colours_go_by_piece_and_classic_ones_by_chance() {
    let shades = |preset, letters: &str| {
        let overrides = Overrides { previews: Some(6), ..Overrides::default() };
        let game = Play::of(&Setup { overrides, ..setup(preset, letters, "") });
        [game.current_piece()]
            .into_iter()
            .chain(game.previews())
            .map(|it| it.shade as u8)
            .collect::<Vec<_>>()
    };
    assert_eq!(shades(Nes, "TOIZLJS"), [0, 0, 0, 1, 1, 2, 2]);
    assert!(shades(Classic, "OOOOOOO").windows(2).any(|pair| pair[0] != pair[1]));
}

#[test]
fn a_blocked_handheld_turn_tries_right_then_left_then_up_once() {
    let mut game = play(Handheld, "T", "");
    assert_eq!(game.piece_row(), -2);
    assert_eq!(game.keys("vvs[s").piece(), "@@@......./.@........");
    assert_eq!(game.keys("s]s").piece(), "........@./.......@@@");
    assert_eq!(game.keys("<<_s").piece_row(), 17);
    assert_eq!(game.keys("a_s").piece(), "......@.../.....@@@..");
}

#[test]
fn handheld_lines_score_the_same_at_any_level_and_drops_score_nothing() {
    for (lines, points) in [(1, 40), (2, 100), (3, 300), (4, 1200)] {
        let mut game = at_level(Handheld, 7, "I", &shaft(lines, "#####.####"));
        assert_eq!(game.keys("vvsd").score(), points);
    }
}

#[test]
fn handheld_speeds_follow_their_table_and_the_level_stops_at_30() {
    let levels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 17, 18, 29, 30];
    let frames = [53, 49, 45, 41, 37, 33, 28, 22, 17, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3];
    assert_eq!(
        levels.map(|it| Handheld.rules().row_time(it)),
        frames.map(|it| Micros(16_667) * it)
    );
    let mut game = at_level(Handheld, 30, "III", &rows("#####.####", 12));
    assert_eq!(game.keys("sd sd sd").scoreboard().lines(), 12);
    assert_eq!(game.scoreboard().level, 30);
}

#[test]
fn a_handheld_game_ends_only_when_a_piece_cannot_spawn() {
    let mut game = play(Handheld, "OOO", &rows("#########.", 20));
    assert_eq!(game.keys("[d").outcome(), None);
    assert_eq!(game.keys("d").outcome(), Some(Outcome::ToppedOut));
}

fn dealt(randomizer: Option<Randomizer>, preset: Preset, seed: u64, count: usize) -> Vec<Piece> {
    let overrides = Overrides { randomizer, ..Overrides::default() };
    let mut game = Play::of(&Setup { overrides, ..Setup::new(preset, Mode::Zen, seed) });
    let next = || {
        let piece = game.current_piece().piece;
        game.keys("d ");
        piece
    };
    std::iter::repeat_with(next).take(count).collect()
}

fn holds_each(pieces: &[Piece], times: usize) -> bool {
    Piece::ALL.iter().all(|kind| pieces.iter().filter(|&piece| piece == kind).count() == times)
}

#[test]
fn bags_deal_each_piece_equally_often() {
    assert!(dealt(None, Modern, 3, 700).chunks(7).all(|bag| holds_each(bag, 1)));
    let triple = dealt(Some(Randomizer::Bag(3)), Classic, 3, 630);
    assert!(triple.chunks(21).all(|bag| holds_each(bag, 3)));
    assert!(!triple.chunks(7).all(|bag| holds_each(bag, 1)));
    let handheld = dealt(None, Handheld, 3, 70);
    assert!(holds_each(&handheld[..7], 1) && !holds_each(&handheld, 10));
}

#[test]
fn a_piece_repeats_once_in_7_by_chance_but_seldom_on_the_nes() {
    // The NES's second draw has eight values for seven pieces, which doubles O's and S's chance.
    let nes_odds = [32.0, 32.0, 32.0, 16.0, 16.0, 32.0, 32.0];
    for (randomizer, odds) in [(Randomizer::Uniform, [7.0; 7]), (Randomizer::Nes, nes_odds)] {
        let pieces = dealt(Some(randomizer), Classic, 4, 200_000);
        for piece in Piece::ALL {
            let after = || pieces.windows(2).filter(|pair| pair[0] == piece);
            let one_in =
                after().count() as f64 / after().filter(|pair| pair[1] == piece).count() as f64;
            assert!(
                (one_in / odds[piece as usize] - 1.0).abs() < 0.1,
                "{randomizer} {piece:?}: {one_in}"
            );
        }
    }
}

#[test]
fn only_an_override_that_makes_the_game_easier_makes_it_practice() {
    let is_practice = |preset, randomizer, previews, ghost| {
        Setup {
            overrides: Overrides { randomizer, previews, ghost, ..Overrides::default() },
            ..Setup::new(preset, Mode::Marathon, 0)
        }
        .is_practice()
    };
    assert!(is_practice(Classic, Some(Randomizer::Nes), None, None));
    assert!(is_practice(Nes, Some(Randomizer::Bag(9)), None, None));
    assert!(is_practice(Classic, None, Some(2), None));
    assert!(is_practice(Handheld, None, None, Some(true)));
    assert!(!is_practice(Classic, Some(Randomizer::Uniform), Some(0), Some(false)));
    assert!(!is_practice(Modern, Some(Randomizer::Bag(2)), Some(5), Some(true)));
}
