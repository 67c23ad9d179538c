//! Watching games, and the history.

use crate::harness::{BACK, Home, LEFT, Link, Player, RIGHT, TOP_OUT, stderr, stdout};

const DAILY: &[u8] = include_bytes!("../golden/v1-daily.ttr");

fn watch(home: &Home, log: &[u8]) -> Player {
    home.write("game.ttr", log);
    let mut player = Player::spawn(home.game("--replay game.ttr"), (80, 24), Link::PERFECT);
    player.see("replay 1x [");
    player
}

#[test]
fn a_replay_pauses_seeks_steps_and_changes_speed() {
    let home = Home::new();
    let mut player = watch(&home, DAILY);
    player
        .press(" 0")
        .see("paused")
        .see("0:00/0:55")
        .press(RIGHT)
        .press(RIGHT)
        .see("0:10/")
        .press(LEFT)
        .see("0:05/");
    player.press("0...,").settle();
    assert_eq!(
        (10..20).map(|row| player.well_row(row).matches('#').count()).sum::<usize>(),
        3 * 4,
        "two pieces and a ghost"
    );
    player
        .press("---")
        .see("1/4x")
        .press("+++++++")
        .see("16x")
        .press(" ")
        .see("end")
        .see_figure("Time", "0:55.");
    assert!(player.quit().starts_with("Score 29408, lines 41"));
}

#[test]
fn taking_over_goes_on_as_a_practice_game() {
    let home = Home::new();
    let summary =
        watch(&home, DAILY).press(" 0.....t").see("│ 3 │").await_countdown().press("d").quit();
    assert!(summary.contains("pieces 6") && summary.contains("practice"), "{summary}");
    assert_eq!(std::fs::read(home.path("game.ttr")).unwrap(), DAILY);
}

#[test]
fn verify_says_where_a_log_is_damaged() {
    let home = Home::new();
    let mut bytes = DAILY.to_vec();
    bytes[1000] ^= 1;
    home.write("game.ttr", bytes);
    let output = home.run("--verify game.ttr");
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("game.ttr: damaged at byte 9"), "{output:?}");
}

#[test]
fn a_game_can_be_watched_from_its_result_and_from_the_history() {
    let home = Home::new();
    home.write(".local/state/tetrominotris/games/old.ttr", DAILY);
    let mut player = home.play("--seed 1");
    player
        .press(TOP_OUT)
        .see("Play again")
        .select("Watch")
        .press("\r")
        .see("1x [")
        .press(BACK)
        .see("Play again");
    player.select("Menu").press("\r").see("New game").select("History").press("\r");
    player.see("HISTORY 1/2").see("classic marathon 10x20").see("practice").see(".ttr");
    player.press("\t").see("PERSONAL BESTS 1/1").see("0:55.140 41 best").see("Recent times");
    player.press("\r").see("0:55").see("take over").press(BACK).see("PERSONAL BESTS");
    let printed = stdout(&home.run("--history"));
    assert!(
        printed.contains("daily 2027-01-02")
            && printed.contains("games/old.ttr")
            && printed.contains("Personal bests")
    );
}

#[test]
fn a_sprint_shows_its_split_against_the_best() {
    use tetrominotris::bot::{BotPlayer, Pace, Strategy};
    use tetrominotris::engine::{Mode, Preset, Setup, Size};
    use tetrominotris::play::{log::GameId, log::Header, session::Session};
    let setup = Setup { size: Size::new(6, 20), ..Setup::new(Preset::Modern, Mode::Sprint, 1) };
    let mut best = Session::new(Header { id: GameId(1), started: 0, setup, opponent: None });
    BotPlayer::new(&Strategy::SURVIVOR, Pace::millis(5000, 100))
        .play_until(&mut best, tetrominotris::engine::Micros::seconds(900));
    let home = Home::new();
    home.write(".local/state/tetrominotris/games/best.ttr", best.log().bytes());
    home.play("--rules modern --mode sprint -w 6 --queue IO")
        .press("[d]d")
        .see_figure("Split", "-");
}

#[test]
fn the_reset_key_goes_back_to_where_the_replay_was_taken_over() {
    for log in [DAILY, include_bytes!("../golden/v1-versus.ttr")] {
        let home = Home::new();
        let mut player = watch(&home, log);
        player.press(" 0.....t").see("│ 3 │").await_countdown().press("dr").see("│ 3 │");
        let summary = player.quit();
        assert!(summary.contains("pieces 5") && summary.contains("practice"), "{summary}");
    }
}

#[test]
fn a_truncated_log_is_watched_as_far_as_it_goes() {
    let home = Home::new();
    home.write("game.ttr", &DAILY[..1000]);
    let mut player = Player::spawn(home.game("--replay game.ttr"), (80, 24), Link::PERFECT);
    let summary = player.see("It plays as far as that").press("\x1b[F").see("end").quit();
    assert!(summary.starts_with("Score ") && !summary.contains("pieces 0"), "{summary}");
}
