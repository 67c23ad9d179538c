//! Rooms of real processes: choosing, arriving late, dropping out and coming back.

use crate::harness::{
    BACK, DOWN, GAME, Home, Link, Player, RIGHT, Server, TOP_OUT, all_see, descriptors_of, signal,
    stdout, wakeups_of,
};
use crate::versus::{await_round, choose_after_match, has_landed_piece};
use std::time::Duration;
use tetrominotris::sys::users::own_login;

fn start(home: &Home, flags: &str) -> Player {
    Player::spawn(home.game(flags), (80, 24), Link::PERFECT)
}

/// Fills a room in order, so that the first player is its opener.
fn gather(home: &Home, count: usize) -> Vec<Player> {
    let join = |_| {
        let mut player = start(home, "--room club");
        player.see("ROOM club");
        player
    };
    (0..count).map(join).collect()
}

fn all_ready(players: &mut [Player]) {
    let count = players.len();
    all_see(players, |_, it| it.shows(&format!("0 of {count} are ready")));
    players.iter_mut().for_each(|player| _ = player.press("\r"));
    await_round(players);
}

#[test]
fn the_opener_chooses_the_rules_adds_a_bot_and_removes_a_seat_and_the_lobby_shows_it_all() {
    let (home, name) = (Home::new(), own_login());
    let mut all = gather(&home, 3);
    all[0].select("Rules").press("hh").see("nes race, first to 2");
    all[0].select("Starting level").press(RIGHT).see("from level 1");
    all[0].select("Rounds to win").press(RIGHT).see("first to 3");
    all[0].select("Add a bot").press(RIGHT).press("\r");
    all[1]
        .see("nes race from level 1, first to 3")
        .see("bot:hard ready")
        .see(&format!("{name} chooses the rules"));
    let mut browser = start(&home, "--versus");
    browser
        .see("Room club nes race from level 1, first to 3")
        .see(&format!("waiting: {name}, {name}, {name}, bot:hard"));
    all[0].select(&format!("{name} 2")).press("x");
    all[2].see("has removed you");
    all[0].press(BACK).see("New game");
    all[1].see("Add a bot").see("1 of 2 are ready");
    browser.press("\r").see("ROOM club").see("1 of 3 are ready");
}

#[test]
fn one_who_is_out_and_one_who_comes_late_watch_and_everyone_is_ranked() {
    let home = Home::new();
    let mut all = gather(&home, 3);
    all[0].select("Rounds to win").press("h").see("first to 1");
    all_ready(&mut all);
    all.push(start(&home, "--room club"));
    all[2].press(TOP_OUT);
    all_see(&mut all, |index, it| it.shows(if index == 3 { "you play next" } else { "OUT" }));
    all[0].press(TOP_OUT);
    let headlines = ["You are 2nd of 3", "You win", "You are 3rd of 3", " wins"];
    all_see(&mut all, |index, it| it.shows(headlines[index]) && it.shows("Won PPS APM Sent"));
    all[1]
        .press_until(DOWN, |it| !it.shows("> Rematch"))
        .select("Replay")
        .press("\r")
        .see("replay")
        .see(&format!("{} 2", own_login()))
        .press(BACK)
        .see("You win");
    all.iter_mut().for_each(|player| _ = choose_after_match(player.press("\x1b[H"), "Rematch"));
    await_round(&mut all);
    all[3].see("you: 0").see(&format!("{} 3: 0", own_login()));
    assert!(
        stdout(&home.run("--history")).contains(&format!("against {}: 3 won, 3 lost", own_login()))
    );
}

#[test]
fn a_waiting_room_wakes_nobody_and_nothing_remains_when_the_last_player_has_gone() {
    let home = Home::new();
    let mut all = gather(&home, 2);
    all.push(home.open(""));
    all[2].see("2 waiting");
    all[0].press("\r");
    all[1].see("1 of 2 are ready");
    let room = home.rooms()[0];
    all.iter_mut().for_each(|player| _ = player.await_idle_period(Duration::from_millis(200)));
    let before = wakeups_of(room);
    all.iter_mut().for_each(|player| _ = player.await_idle_period(Duration::from_millis(400)));
    assert_eq!(wakeups_of(room), before);
    all[0].quit();
    all[1].see("Waiting for someone").signal(libc::SIGKILL).exit_status();
    all[2].until("the room to close", |it| !it.shows("waiting") && home.rooms().is_empty());
    home.open("").settle().quit();
    all[2].quit();
    assert_eq!(home.lobby().folders().count(), 0);
}

#[test]
fn a_player_who_lost_their_login_finds_rejoin_selected_and_gets_their_board_back() {
    let endings: [fn(&mut Player); 3] = [
        |it| _ = it.hang_up().exit_status(),
        |it| _ = it.signal(libc::SIGKILL).exit_status(),
        |it| it.link.is_stalled = true,
    ];
    for ending in endings {
        let home = Home::new();
        let mut pair = gather(&home, 2);
        all_ready(&mut pair);
        assert!(
            !home.open("").settle().shows("Rejoin"),
            "a seat that is being played is not offered"
        );
        pair[1].press("[d");
        all_see(&mut pair, |index, it| has_landed_piece(it, 1 - index));
        ending(&mut pair[1]);
        all_see(&mut pair, |index, it| {
            index == 1 || it.shows(&format!("Waiting for {}", own_login()))
        });
        assert!(!has_landed_piece(&pair[0], 1), "a pause hides the boards");
        pair.insert(1, home.open(""));
        all_see(&mut pair[..2], |index, it| index == 0 || it.shows("> Rejoin the match"));
        pair[1].press("\r");
        await_round(&mut pair[..2]);
        assert!(has_landed_piece(&pair[1], 0));
        pair[0].press("q\r").exit_status();
        pair[1].see("You win").quit();
        let history = stdout(&home.run("--history"));
        assert!(
            history.contains("1 won, 1 lost") && history.matches("versus").count() == 2,
            "{history}"
        );
    }
}

#[test]
fn the_same_command_after_a_lost_login_leads_back_to_the_match() {
    let home = Home::new();
    let mut pair = gather(&home, 2);
    all_ready(&mut pair);
    pair[1].hang_up().exit_status();
    pair[0].see("Waiting for");
    pair[1] = start(&home, "--room club");
    await_round(&mut pair);
    pair[1].see("you: 0");
}

#[test]
fn a_player_who_is_away_at_the_end_learns_the_same_result_after_the_room_has_closed() {
    let (home, own_files) = (Home::new(), Home::new());
    let elsewhere = |flags| {
        let mut command = home.game(flags);
        command.env("HOME", own_files.path(""));
        command
    };
    let mut pair = gather(&home, 1);
    pair.push(Player::spawn(elsewhere("--room club"), (80, 24), Link::PERFECT));
    all_ready(&mut pair);
    pair[1].press("d").until("the log", |_| own_files.logs().len() == 1).hang_up().exit_status();
    pair[0].see("Waiting for").press("q\r").exit_status();
    pair[0].until("the room to close", |_| home.rooms().is_empty());
    assert!(stdout(&home.run("--history")).contains("0 won, 1 lost"));
    let mut returning = Player::spawn(elsewhere(""), (80, 24), Link::PERFECT);
    returning.see("Your place: 1 of 2").quit();
    let history = stdout(&elsewhere("--history").output().unwrap());
    assert!(history.contains("1 won, 0 lost") && history.contains(" won  "), "{history}");
}

#[test]
fn if_the_room_is_killed_the_match_is_void_for_all_and_they_meet_again() {
    let home = Home::new();
    let mut pair = gather(&home, 2);
    all_ready(&mut pair);
    pair[0].press("d").until("the log", |_| home.logs().len() == 1);
    signal(home.rooms()[0], libc::SIGKILL);
    all_see(&mut pair, |_, it| it.shows("The match is void") && it.shows("Rematch"));
    pair.iter_mut().for_each(|player| _ = player.quit());
    assert!(home.logs().is_empty() && !stdout(&home.run("--history")).contains("against"));
}

#[test]
fn a_guest_of_the_arcade_account_opens_a_room_that_outlasts_their_login() {
    let server = Server::start(&format!("ForceCommand {GAME} -C\nDisableForwarding yes"));
    let mut pair = [(); 2].map(|()| server.log_in(""));
    pair[0]
        .see("New game")
        .select("Versus")
        .press("\r")
        .select("Open a room")
        .press("\r")
        .see("ROOM 1");
    pair[1].see("1 waiting").select("Versus").press("\r").see("> Room 1").press("\r").see("0 of 2");
    pair[0].press("q").exit_status();
    pair[1].see("Waiting for someone").see("Add a bot").press("q").exit_status();
    pair[1].until("the room to close", |_| server.home.rooms().is_empty());
}

#[test]
fn games_that_have_nothing_to_do_with_each_other_hold_no_connections() {
    let home = Home::new();
    let descriptors = |it: &mut Player| descriptors_of(it.settle().id());
    let quiet = Link { never_answers: true, ..Link::PERFECT };
    let mut ours = [
        home.open(""),
        Player::spawn(home.game("--versus"), (80, 24), quiet),
        gather(&home, 1).remove(0),
    ];
    ours[0].see("2 waiting");
    let before = ours.each_mut().map(descriptors);
    let _others: Vec<Player> =
        (0..12).map(|index| start(&home, if index % 2 == 0 { "--versus" } else { "" })).collect();
    ours[0].see("8 waiting");
    assert_eq!(ours.each_mut().map(descriptors), before);
}
