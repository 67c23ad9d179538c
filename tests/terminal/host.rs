//! `--host` through a real sshd, over a link that is delayed, frozen and cut.

use crate::harness::Relay;
use crate::harness::{Distant, GAME, Home, Player, Server, TOP_OUT, all_see, stdout};
use crate::versus::{await_round, has_landed_piece};
use std::time::Duration;
use tetrominotris::sys::users::own_login;

fn waiting(home: &Home) -> usize {
    std::fs::read_dir(home.state("waiting")).map_or(0, Iterator::count)
}

fn playing(host: &Distant, home: &Home) -> Player {
    let mut player = host.join(home, "");
    player.see("far: connected").start().settle();
    player
}

/// The host's file has each line once, however often it was sent.
#[track_caller]
fn assert_entered_once(host: &Distant, player: &mut Player, home: &Home, lines: usize) {
    player.until("the host to confirm", |_| waiting(home) == 0);
    let file = std::fs::read_to_string(host.server.home.state("hi-scores")).unwrap();
    assert_eq!((host.rows().len(), file.matches("score=").count()), (1, lines), "{file}");
    assert_eq!(
        std::fs::read(host.server.home.state("hi-scores.replays")).unwrap(),
        std::fs::read(&home.logs()[0]).unwrap()
    );
}

#[test]
fn the_tables_and_replays_are_the_hosts_and_the_history_stays_here() {
    let (host, home) = (Distant::start(Duration::from_millis(100)), Home::new());
    let mut player = playing(&host, &home);
    player
        .press(TOP_OUT)
        .see("No. 1")
        .press("xyz")
        .see("[ XYZ ]")
        .save_initials()
        .see("Others can watch")
        .quit();
    assert!(host.rows()[0].contains("XYZ") && host.rows()[0].contains(&own_login()));
    assert!(
        host.server.home.logs().is_empty()
            && home.logs().len() == 1
            && !home.state("hi-scores").exists()
    );

    let other = Home::new();
    let printed = stdout(&host.game(&other, "--scores").output().unwrap());
    assert!(printed.contains(&host.rows()[0]), "{printed}");
    let id = printed.split_whitespace().last().unwrap();
    assert!(
        stdout(&host.game(&other, &format!("--verify {id}")).output().unwrap())
            .contains("classic marathon")
    );
    host.join(&other, &format!("--replay {id}")).see("take over");
    host.join(&other, "")
        .see("New game")
        .select("High scores")
        .press("\r")
        .see("> 1 XYZ")
        .press("\r")
        .see("take over");
}

#[test]
fn a_solo_game_sends_nothing_for_its_moves() {
    let (host, home) = (Distant::start(Duration::ZERO), Home::new());
    let mut player = playing(&host, &home);
    host.resident("").see("1 playing");
    let bytes = host.relay.up.bytes();
    player
        .press("[d]d")
        .until("two pieces", |it| it.well_row(19).matches('#').count() >= 2)
        .settle();
    assert!(host.relay.up.bytes() - bytes < 200, "no more than a ping");
}

#[test]
fn a_score_enters_once_when_the_link_is_cut_before_it_is_sent() {
    let (host, home) = (Distant::start(Duration::ZERO), Home::new());
    let mut player = playing(&host, &home);
    host.relay.cut();
    player.see("far: reconnecting").press(TOP_OUT).see("waits here until the host");
    assert_eq!((waiting(&home), host.rows().len()), (1, 0));
    host.relay.mend();
    assert_entered_once(&host, player.see("far: connected").see("Others can watch"), &home, 1);
}

#[test]
fn a_score_enters_once_when_it_is_lost_on_its_way() {
    let (host, home) = (Distant::start(Duration::ZERO), Home::new());
    let mut player = playing(&host, &home);
    host.relay.up.freeze(true);
    player.press(TOP_OUT).see("waits here until the host");
    host.relay.cut();
    host.relay.mend();
    assert_entered_once(&host, &mut player, &home, 1);
}

#[test]
fn a_score_enters_once_when_the_answer_is_lost_and_the_game_is_killed() {
    let (host, home) = (Distant::start(Duration::ZERO), Home::new());
    let mut player = playing(&host, &home);
    host.relay.down.freeze(true);
    player
        .press(TOP_OUT)
        .see("waits here until the host")
        .until("the host to have it", |_| host.rows().len() == 1);
    player.signal(libc::SIGKILL).exit_status();
    host.relay.cut();
    host.relay.mend();
    assert_eq!(waiting(&home), 1);
    assert_entered_once(&host, host.join(&home, "").see("is No. 1 on far"), &home, 1);
}

#[test]
fn initials_that_are_typed_after_a_cut_arrive_at_the_next_start() {
    let (host, home) = (Distant::start(Duration::ZERO), Home::new());
    let mut player = playing(&host, &home);
    player.press(TOP_OUT).see("initials");
    host.relay.cut();
    player.press("xyz").see("[ XYZ ]").save_initials().see("Play again").quit();
    assert!(player.has_received("is kept here"));
    host.relay.mend();
    assert_entered_once(&host, host.join(&home, "").see("as XYZ"), &home, 2);
}

#[test]
fn a_frozen_link_is_noticed_and_redialled_while_the_game_goes_on() {
    let (host, home) = (Distant::start(Duration::ZERO), Home::new());
    let mut player = playing(&host, &home);
    host.relay.up.freeze(true);
    host.relay.down.freeze(true);
    player.press(TOP_OUT).see("Play again").press("\r").see("far: reconnecting");
    assert!(!player.shows("PAUSED"));
    host.relay.mend();
    assert_entered_once(&host, player.see("far: connected"), &home, 1);
}

#[test]
fn with_no_link_at_the_start_it_plays_and_connects_later() {
    let (host, home) = (Distant::start(Duration::ZERO), Home::new());
    host.relay.cut();
    let mut player = host.join(&home, "");
    player.see("cannot be reached").start().press(TOP_OUT).see("waits here");
    host.relay.mend();
    assert_entered_once(&host, &mut player, &home, 1);
}

#[test]
fn any_mix_of_players_has_a_match_at_300_ms_and_a_distant_watcher() {
    let (host, homes) = (Distant::start(Duration::from_millis(300)), [(); 3].map(|()| Home::new()));
    let versus = format!("--versus {}", own_login());
    for is_resident in [true, false] {
        let first =
            if is_resident { host.resident(&versus) } else { host.join(&homes[0], &versus) };
        let mut all = vec![
            first,
            host.join(&homes[1], &versus),
            host.join(&homes[2], &format!("--watch {}", own_login())),
        ];
        for round in ["ROUND WON", "You win"] {
            all_see(&mut all, |index, it| index == 2 || it.shows("│ 1 │"));
            all_see(&mut all, |index, it| it.shows(if index == 2 { "first to 2" } else { "0:01" }));
            all[1].press(TOP_OUT);
            all_see(&mut all, |index, it| index > 0 || it.shows(round));
        }
        all_see(&mut all, |index, it| it.shows(["you 2 - 0", "you 0 - 2", ": 2 "][index]));
    }
}

#[test]
fn after_a_freeze_a_stall_or_a_cut_a_distant_game_rejoins_by_itself() {
    let (host, home) = (Distant::start(Duration::from_millis(40)), Home::new());
    let versus = format!("--versus {}", own_login());
    let mut pair = [host.resident(&versus), host.join(&home, &versus)];
    await_round(&mut pair);
    let faults: [fn(&Relay); 4] = [
        |it| it.down.freeze(true),
        |it| it.up.freeze(true),
        Relay::cut,
        |it| [&it.up, &it.down].iter().for_each(|it| it.freeze(true)),
    ];
    for fault in faults {
        fault(&host.relay);
        all_see(&mut pair, |_, it| it.shows("PAUSED"));
        pair[0].see(&format!("Waiting for {}", own_login()));
        host.relay.mend();
        await_round(&mut pair);
    }
    pair[1].press("d");
    all_see(&mut pair, |index, it| has_landed_piece(it, 1 - index));
}

#[test]
fn the_lobby_comes_back_with_the_link() {
    let (host, home) = (Distant::start(Duration::ZERO), Home::new());
    let (mut resident, mut distant) = (host.resident(""), host.join(&home, "--versus"));
    distant.see("Nobody else");
    resident.see("1 waiting");
    host.relay.cut();
    distant.see("There is no link to far");
    resident.until("the waiter to go", |it| !it.shows("waiting"));
    host.relay.mend();
    resident.see("1 waiting");
}

#[test]
fn the_arcade_account_serves_exactly_the_serving_command() {
    let server = Server::start(&format!("ForceCommand {GAME} -C\nDisableForwarding yes"));
    for command in [
        "tetrominotris --serve; id",
        "tetrominotris --serve --hiscores x",
        "tetrominotris --host x",
    ] {
        let output = server.client("-T", command).output().unwrap();
        assert!(output.stdout.is_empty() && output.status.code() == Some(1), "{output:?}");
    }
    let (host, home) = (Distant::of(server, Duration::ZERO), Home::new());
    playing(&host, &home).press(TOP_OUT).see("initials");
    assert_eq!(host.rows().len(), 1);
}
