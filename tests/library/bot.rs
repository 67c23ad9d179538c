//! The bot's measures, its choices and its stamina.

use crate::support::{Play, bot_game, pieces, play, rows, setup};
use tetrominotris::bot::{
    BoardFeatures, BoardMeasurer, Bot, BotPlayer, MoveFeatures, Pace, Strategy,
};
use tetrominotris::engine::{Game, *};
use tetrominotris::play::log::GameLog;
use tetrominotris::play::session::Session;

/// The definitions, a cell at a time.
fn naive_features(grid: &BitGrid) -> BoardFeatures {
    let Size { width, height } = grid.size();
    let filled = |x, y| {
        y >= 0 && (x < 0 || x >= width || y >= height || grid.get(Position::new(x, y)).is_filled())
    };
    let is_hole = |x, y| !filled(x, y) && (0..y).any(|above| filled(x, above));
    let sum = |columns: std::ops::Range<i32>,
               rows: std::ops::Range<i32>,
               value: &dyn Fn(i32, i32) -> usize| {
        columns.flat_map(|x| rows.clone().map(move |y| value(x, y))).sum::<usize>() as u32
    };
    let top = |x| (0..).find(|&y| filled(x, y)).unwrap();
    let is_flanked = |x, y| filled(x - 1, y) && filled(x + 1, y);
    BoardFeatures {
        row_transitions: sum(-1..width, 0..height, &|x, y| {
            (filled(x, y) != filled(x + 1, y)).into()
        }),
        column_transitions: sum(0..width, -1..height, &|x, y| {
            (filled(x, y) != filled(x, y + 1)).into()
        }),
        holes: sum(0..width, 0..height, &|x, y| is_hole(x, y).into()),
        wells: sum(0..width, 0..height, &|x, y| {
            (y..).take_while(|&it| is_flanked(x, y) && !filled(x, it)).count()
        }),
        hole_depth: sum(0..width, 0..height, &|x, y| {
            (filled(x, y) && (y..height).any(|it| is_hole(x, it))).into()
        }),
        rows_with_holes: (0..height).filter(|&y| (0..width).any(|x| is_hole(x, y))).count() as u32,
        diversity: (-2..=2).filter(|&step| (1..width).any(|x| top(x) - top(x - 1) == step)).count()
            as u32,
    }
}

#[test]
fn board_features_match_their_definitions_at_any_width() {
    let mut random = RandomStream::new(1);
    for _ in 0..300 {
        let size = Size::new(random.pick(&[4, 10, 61, 62, 63, 64, 124, 130]), 12);
        random.pick(WordSize::ALL).choose();
        let mut well = Well::new(Preset::Classic.rules(), size);
        for x in 0..size.width {
            for y in (random.below(13) as i32..12).filter(|_| random.below(5) > 0) {
                well.grid.set(Position::new(x, y), Cell::GARBAGE);
            }
        }
        assert_eq!(BoardMeasurer::default().measure(&well, size.width), naive_features(&well.grid));
    }
}

#[test]
fn a_move_is_measured_by_its_height_and_its_cells_in_cleared_rows() {
    let game = play(Preset::Classic, "I", "####.#####/####.#####/.###.#####");
    let mut well = game.well().clone();
    let landed = well.dropped(game.sprite().unwrap());
    let cleared = well.place(landed, Cell::GARBAGE);
    let features = MoveFeatures::of(&well, landed, cleared);
    assert_eq!((features.landing_height, features.eroded_cells), (1.5, 4));
}

fn after_one_piece(mut game: Play) -> Play {
    let mut bot_player = BotPlayer::new(&Strategy::SURVIVOR, Pace::WATCHABLE);
    while game.scoreboard().pieces() == 0 {
        bot_player.step(&mut game.0);
    }
    game
}

#[test]
fn it_holds_for_a_better_piece_and_tucks_under_an_overhang() {
    let game = after_one_piece(play(Preset::Modern, "SIZ", &rows("#########.", 8)));
    assert_eq!((game.held().unwrap().piece, game.scoreboard().lines()), (Piece::S, 4));
    let game = after_one_piece(play(Preset::Nes, "OO", "##......../....######/....######"));
    assert_eq!(game.stack(), "##......../##..######/##..######");
}

#[test]
fn it_sees_no_further_than_the_previews() {
    let choice = |queue: &str| {
        Bot::new(&Strategy::SURVIVOR).choose(&play(Preset::Classic, queue, "##..###.##"))
    };
    for hidden in ["IIII", "OOOO", "ZZZZ"] {
        assert_eq!(choice(&format!("TS{hidden}")), choice("TSLLLL"));
    }
    let blind = |queue| {
        let overrides = Overrides { previews: Some(0), ..Overrides::default() };
        let setup = Setup {
            overrides,
            queue: pieces(queue),
            ..setup(Preset::Modern, "", &rows("#########.", 8))
        };
        Bot::new(&Strategy::SURVIVOR).choose(&Play::of(&setup))
    };
    assert_eq!(blind("SI"), blind("SO"));
}

#[test]
fn it_plays_every_rule_set_and_mode_at_every_word_size_and_each_log_verifies() {
    for &preset in Preset::ALL {
        for &mode in Mode::SOLO {
            let sessions = WordSize::ALL.iter().map(|words| {
                words.choose();
                bot_game(Setup::new(preset, mode, 11), 130)
            });
            let sessions: Vec<Session> = sessions.collect();
            for session in &sessions {
                let log =
                    GameLog::decode(session.log().bytes().to_vec()).unwrap().undamaged().unwrap();
                assert_eq!(Session::resume(log).unwrap().result(), session.result());
                assert_eq!(session.log().bytes(), sessions[0].log().bytes());
            }
            assert_ne!(
                sessions[0].engine().outcome(),
                Some(Outcome::ToppedOut),
                "{preset:?} {mode:?}"
            );
            assert!(sessions[0].result().lines() >= 10, "{preset:?} {mode:?}");
        }
    }
}

#[test]
fn it_clears_lines_on_any_board_and_at_top_speed() {
    for &preset in Preset::ALL {
        let top_speed = preset.rules().levels.highest_start;
        for (size, level) in
            [(Size::new(4, 4), 1), (Size::new(70, 12), 1), (Size::new(10, 20), top_speed)]
        {
            let setup = Setup { size, level, ..Setup::new(preset, Mode::Zen, 3) };
            assert!(bot_game(setup, 120).result().lines() >= 4, "{preset:?} {size}");
        }
    }
}

#[test]
fn the_attacker_sends_far_more_than_the_survivor() {
    let [survivor, attacker] = [&Strategy::SURVIVOR, &Strategy::ATTACKER].map(|strategy| {
        let mut engine = GameEngine::new(&Setup::new(Preset::Modern, Mode::Zen, 1));
        let mut bot_player = BotPlayer::new(strategy, Pace::INSTANT);
        while engine.scoreboard().pieces() < 500 {
            bot_player.step(&mut engine);
        }
        assert_eq!(engine.scoreboard().wipes, 0);
        engine.rows_sent()
    });
    assert!(attacker > 200 && attacker > 3 * survivor, "{attacker} against {survivor}");
}
