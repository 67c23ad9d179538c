//! Many saved games, few descriptors, and slow work that must not hold up the screen.

use crate::harness::games::{dropped, marathon, save};
use crate::harness::{BACK, GAME, Home, Link, Player, RIGHT, TOP_OUT, descriptors_of, stdout};
use std::fs::{self, File};
use std::time::{Duration, SystemTime};
use tetrominotris::engine::{Game, Micros, SeedOrigin, Setup};

fn descriptors(player: &Player) -> usize {
    descriptors_of(player.id())
}

fn marked(home: &Home) -> usize {
    fs::read_dir(home.state("unfinished")).unwrap().count()
}

fn set_age(home: &Home, name: &str, seconds: u64) {
    let log = File::open(home.state(&format!("games/{name}.ttr"))).unwrap();
    log.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
}

/// The game, started by a shell after these commands.
fn after(commands: &str, home: &Home) -> Player {
    let mut command = home.program("bash");
    command.args(["-c", &format!("{commands}; exec {GAME}")]);
    Player::spawn(command, (80, 24), Link::PERFECT)
}

#[test]
fn of_many_saved_games_only_the_one_on_offer_is_open_and_keys_wait_for_their_list() {
    let home = Home::new();
    save(&home, "last", &dropped(marathon(0), 1, 3));
    let with_one = descriptors(home.open("").see("points").settle());
    for id in 2..=1200 {
        save(
            &home,
            &id.to_string(),
            &dropped(Setup { origin: SeedOrigin::Arranged, ..marathon(id) }, id, 1),
        );
        set_age(&home, &id.to_string(), 100 + id);
    }
    let mut player = home.open("");
    player.see("1/1200").press(&RIGHT.repeat(50)).see("51/1200").settle().quit();
    let mut player = home.open("");
    assert_eq!(descriptors(player.see("1/1200").press(RIGHT).see("2/1200").settle()), with_one);

    let mut hasty = Player::spawn(home.game(""), (80, 24), Link::PERFECT);
    assert!(hasty.see("> Continue").press("\r").see("│ 3 │").quit().contains("pieces 3"));
    assert_eq!(marked(&home), 1200);
}

#[test]
fn practice_games_that_are_left_at_once_do_not_pile_up_but_longer_ones_stay() {
    let home = Home::new();
    let practise = || {
        let mut player = home.open("");
        player
            .select("Practice")
            .press("\r")
            .see("Practice game")
            .press("\r")
            .see("NEXT UP")
            .press("d")
            .quit();
    };
    (0..3).for_each(|_| practise());
    assert_eq!((marked(&home), home.logs().len()), (1, 3));

    let mut long = dropped(Setup { origin: SeedOrigin::Arranged, ..marathon(1) }, 1, 1);
    long.tick(Micros::seconds(30), None);
    save(&home, "long", &long);
    practise();
    assert_eq!(marked(&home), 3);
}

#[test]
fn a_game_that_ended_unrecorded_is_entered_with_its_own_date_behind_any_saved_games() {
    let home = Home::new();
    save(&home, "ended", &dropped(marathon(1), 1, 100));
    let ended_at = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000);
    File::open(home.state("games/ended.ttr")).unwrap().set_modified(ended_at).unwrap();
    save(&home, "newer", &dropped(marathon(2), 2, 1));
    home.open("").see("No. 1 in its table").quit();
    assert!(stdout(&home.run("--scores")).contains(" 2023-11-1") && marked(&home) == 1);
}

#[test]
fn no_number_of_descriptors_causes_a_panic() {
    let home = Home::new();
    save(&home, "saved", &dropped(marathon(1), 1, 1));
    let mut player =
        after("ulimit -n 4000; for fd in {3..1500}; do eval \"exec $fd</dev/null\"; done", &home);
    assert!(player.see("> Continue").start().press("d").quit().contains("pieces 2"));

    for limit in 4..24 {
        let mut player = after(&format!("ulimit -n {limit}"), &home);
        player.until("a screen or a message", |it| {
            it.shows("New game") || it.shows("tetrominotris: ")
        });
        player.press("\rdq").exit_status();
        assert!(
            !player.has_received("panic") && !player.has_received("a bug"),
            "{limit}: {}",
            player.screen()
        );
    }
}

/// Opening a named pipe waits for its other end, so a job that reads one lasts as long as the test likes.
fn stall_the_history(home: &Home) -> impl FnOnce() + use<> {
    let index = home.state("history");
    fs::create_dir_all(home.state("")).unwrap();
    stdout(&home.program("mkfifo").arg(&index).output().unwrap());
    move || {
        let other_end = File::options().write(true).open(&index).unwrap();
        fs::remove_file(&index).unwrap();
        drop(other_end);
    }
}

#[test]
fn history_that_is_slow_to_read_can_be_left_and_gets_the_keys_that_came_meanwhile() {
    let home = Home::new();
    home.play("--mode zen").press("d").quit();
    let release = stall_the_history(&home);
    let mut player = home.open("");
    player.select("History").press("\r").see("Reading your games").press(BACK).see("New game");
    player.press("\r").see("Reading your games").press("\t");
    release();
    player.see("PERSONAL BESTS");
}

#[test]
fn saving_and_unpausing_do_not_wait_for_other_file_work() {
    let home = Home::new();
    let release = stall_the_history(&home);
    let mut player = home.play("--mode sprint");
    player.press("dp").see("PAUSED").until("the save", |_| home.logs().len() == 1);
    player.press("p").until("the game", |it| !it.shows("PAUSED"));
    release();
    assert!(player.press("[d").quit().contains("pieces 2"));
}

#[test]
fn undo_works_after_a_top_out_in_a_practice_game_and_the_game_is_saved_again() {
    let home = Home::new();
    let mut player = home.play("--queue OOOOOOOOOOOO");
    player.press(&TOP_OUT[..10]).see("GAME OVER").press("u").see_piece("....##....");
    player.until("the game", |it| !it.shows("GAME OVER")).press("d").see("Undo the last piece");
    player.select("Undo the last piece").press("\r").see("NEXT UP").press("uu[d");
    assert!(player.quit().contains("pieces 8"));
    let history = stdout(&home.run("--history"));
    assert!(history.contains("unfinished") && history.lines().count() == 2, "{history}");
    assert!(home.open("").see("> Continue").start().quit().contains("pieces 8"));

    let ranked = Home::new();
    let mut player = ranked.play("");
    player.press(TOP_OUT).see("GAME OVER").press("u").see("initials").save_initials();
    assert!(!player.shows("Undo"));
}
