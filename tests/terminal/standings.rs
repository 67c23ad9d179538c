//! The standings and the news, on the screen and in print, here and with `--host`.

use crate::harness::club::{self, busy_host, daily, marathon, sprint, text_of, today};
use crate::harness::games::{almost_won_daily, save, won_daily};
use crate::harness::{BACK, Distant, Home, LEFT, Link, Player, RIGHT, TOP_OUT, stderr, stdout};
use std::io::Write;
use std::time::Duration;
use tetrominotris::engine::Preset;
use tetrominotris::play::standings::Entry;
use tetrominotris::sys::users::own_login;

const END: &str = "\x1b[F";

/// Adds entries to the score file that a home uses when there is no shared one.
pub fn append(home: &Home, entries: impl IntoIterator<Item = Entry>) {
    std::fs::create_dir_all(home.state("")).unwrap();
    let file = std::fs::File::options().append(true).create(true).open(home.state("hi-scores"));
    file.unwrap().write_all(text_of(entries).as_bytes()).unwrap();
}

pub fn open_scores(player: &mut Player) -> &mut Player {
    player.see("New game").select("High scores").press("\r").see("table ")
}

fn full_table() -> [Entry; 4] {
    [("ann", 9000), ("ann", 8000), ("bob", 7000), ("cyd", 1)]
        .map(|(person, points)| marathon(person, Preset::Classic, 0, points))
}

#[test]
fn a_game_outside_the_table_gets_a_place_a_row_and_a_replay() {
    let (home, me) = (Home::new(), own_login());
    append(&home, full_table());
    let mut player = home.play("");
    player.press(TOP_OUT).see("3rd of 4, ").see("points behind bob").see("Play again");
    assert!(!player.has_received("initials"));
    open_scores(player.press(BACK))
        .see("2 ABC 8000")
        .press("\t")
        .see("STANDINGS")
        .see("2 bob 7000");
    player.see(&format!("* 3 {me}")).see("You are 3rd of 4").press("jj\r").see("take over");
    player.press(BACK).see(&format!("> 3 {me}")).press("\t").see("HIGH SCORES").quit();

    let printed = stdout(&home.run("--standings"));
    let own_row = printed.lines().find(|line| line.contains(&format!("3  {me}"))).unwrap();
    let id = own_row.split_whitespace().last().unwrap();
    std::fs::remove_dir_all(home.state("games")).unwrap();
    assert!(stdout(&home.run(&format!("--verify {id}"))).contains("classic marathon"));
}

#[test]
fn the_daily_the_week_and_the_ladder_are_left_of_the_first_table() {
    let (home, me) = (Home::new(), own_login());
    append(&home, (0..3).map(|index| daily("ann", today(), 10_000 + index)));
    append(&home, [daily(&me, today() - 1, 60_000), club::finished(&["ann", &me])]);
    save(&home, "daily", &won_daily(0));
    let mut player = home.open("");
    player.see("No. 2 in its table");
    open_scores(&mut player)
        .press(LEFT)
        .see("Streak")
        .see("> 1 ann 0:10.000")
        .see(&format!("* 2 {me}"));
    player.press(LEFT).see("last seven days").see(" 1 ann 2 1").see(&format!(" 1 {me} 2 2"));
    player
        .press(LEFT)
        .see("Rating")
        .see(&format!("* 2 {me} 1447 0 1 -53"))
        .see("106 points behind ann");
}

#[test]
fn the_result_of_a_daily_has_the_players_row_their_place_and_their_streak() {
    let (home, me) = (Home::new(), own_login());
    append(&home, (0..8).map(|index| daily(&format!("fast{index}"), today(), 10_000 + index)));
    append(&home, [daily("slow", today(), 900_000), daily(&me, today() - 1, 60_000)]);
    save(&home, "daily", &almost_won_daily(0));
    let mut player = home.open("--daily");
    player.see("> Continue").start().press("d").see("YOU WIN!").see("9th of 10, ");
    player.see("s behind fast7. Streak: 2 days").see("8 fast7 0:10.007").see(&format!("* 9 {me}"));
}

#[test]
fn under_nes_a_key_and_a_flag_narrow_the_standings_to_a_starting_level() {
    let home = Home::new();
    append(
        &home,
        [("ann", 18, 9000), ("bob", 0, 500), ("ann", 0, 1)]
            .map(|(it, start, points)| marathon(it, Preset::Nes, start, points)),
    );
    let mut player = home.open("--rules nes");
    open_scores(&mut player).press("\t").see("> 1 ann 9000").see("s: starting level");
    player.press("s").see("from level 0").see("> 1 bob 500").press("s").see("from level 18");
    player.press("s").see("2 bob 500");
    let printed = stdout(&home.run("--standings --level 0"));
    assert!(
        printed.starts_with("nes marathon 10x20, from level 0") && printed.contains("1  bob"),
        "{printed}"
    );
    assert!(
        stderr(&home.run("--standings --rules modern --level 3"))
            .contains("only the standings of nes")
    );
    for flags in ["--standings -w 12", "--standings --unlisted"] {
        assert!(stderr(&home.run(flags)).contains("--standings cannot go with"));
    }
}

#[test]
fn the_title_tells_once_who_has_passed_and_says_nothing_to_someone_who_is_alone() {
    let (home, me) = (Home::new(), own_login());
    append(&home, [sprint(&me, 60_000), daily(&me, today() - 1, 60_000)]);
    let mut alone = home.open("");
    assert!(!open_scores(&mut alone).has_received("today's") && !home.state("news").exists());

    append(&home, [sprint("ann", 50_000), daily("bob", today(), 58_120)]);
    let mut short = Player::spawn(home.game(""), (80, 18), Link::PERFECT);
    short.see("New game").settle().quit();
    let mut player = home.open("");
    player.see("ann passed you in modern sprint.");
    player.see("bob leads today's daily in 0:58.120; you have not played it.").quit();
    assert!(!home.open("").see("bob leads").shows("passed you"));
}

#[test]
fn the_setting_takes_a_player_out_until_it_is_turned_off_and_the_default_changes_nothing() {
    let (home, me) = (Home::new(), own_login());
    append(&home, [sprint(&me, 60_000), sprint("ann", 50_000)]);
    let is_listed = || stdout(&home.run("--standings")).contains(&me);
    let mut player = home.open("--rules modern --mode sprint");
    player.select("Settings").press("\r").select("Unlisted").press(RIGHT).see("<on>").press(BACK);
    open_scores(&mut player).press("\t").see("You are unlisted").quit();
    assert!(!is_listed() && home.read(".config/tetrominotris/settings").contains("unlisted = on"));
    home.open("--unlisted default").quit();
    assert!(!is_listed());
    let mut player = home.open("");
    player.settle().select("Settings").press("\r").see("Unlisted on").quit();
    home.open("--unlisted off").quit();
    assert!(is_listed());
    ["--unlisted", ""].into_iter().for_each(|flags| _ = home.open(flags).quit());
    assert!(!is_listed(), "the flag is saved");
}

#[test]
fn a_name_in_the_file_never_reaches_the_terminal_as_control_codes() {
    let home = Home::new();
    let line = text_of([club::finished(&["NAME", "bob"])]);
    let fields =
        line["v1\t".len()..].rsplit_once("\tcrc=").unwrap().0.replace("NAME", "\x1b[5m\u{9b}x");
    home.write("scores", tetrominotris::store::checksummed_line::encode(&fields));
    assert!(stdout(&home.run("--standings --hiscores scores")).contains("1  ?[5m?x"));
    let mut player = home.open("--hiscores scores");
    assert!(!open_scores(&mut player).press(LEFT).see("1 ?[5m?x").has_received("\x1b[5m"));
}

#[test]
fn a_distant_player_gets_the_hosts_standings_and_is_sent_only_the_rows_that_are_shown() {
    let (host, home, me) = (Distant::start(Duration::from_millis(20)), Home::new(), own_login());
    let people: Vec<String> = (0..500).map(|index| format!("person{index}")).collect();
    append(&host.server.home, busy_host(&people, 50, 200, today()));
    let mut player = host.join(&home, "");
    player.see("leads today's daily").start().press(TOP_OUT).see("points behind person");
    player.press(BACK).see("leads today's daily").settle();

    let before = host.relay.down.bytes();
    open_scores(&mut player).press("\t").see("STANDINGS").see(&format!(" {me} ")).see("You are");
    player.press(END).until("the last page", |it| {
        it.screen().lines().any(|row| row.contains('>') && row.contains(&me))
    });
    let bytes = host.relay.down.bytes() - before;
    assert!(bytes < 4000, "{bytes}");
    player.press("\t").press(RIGHT).see("nes marathon 10x20").see("> 1 ABC");

    let printed = stdout(&host.game(&home, "--standings").output().unwrap());
    assert_eq!(printed, stdout(&host.server.home.run("--standings")));
    player.quit();
    host.join(&home, "--unlisted").until("the choice to arrive", |_| {
        !stdout(&host.server.home.run("--standings --rules classic")).contains(&me)
    });
}
