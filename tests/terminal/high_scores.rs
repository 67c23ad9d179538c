//! From the end of a game to the table.

use crate::harness::{BACK, END_STRAY_KEYS, Home, Link, Player, TOP_OUT, stderr, stdout};
use tetrominotris::store::checksummed_line::encode;
use tetrominotris::sys::users::own_login;

/// Plays a game to its end, and waits for the dialog.
fn finish(home: &Home, flags: &str) -> Player {
    let mut player = home.play(flags);
    player.press(TOP_OUT).see("initials");
    player
}

fn rows(home: &Home, flags: &str) -> Vec<String> {
    let printed = stdout(&home.run(&format!("--scores {flags}")));
    printed
        .lines()
        .filter(|line| line.contains(&own_login()) && line.starts_with("  "))
        .map(String::from)
        .collect()
}

/// The fields of a score as a released version wrote them.
fn golden_fields() -> &'static str {
    let (_, line) = include_str!("../golden/hi-scores").split_once("v1\t").unwrap();
    line.split("\tcrc=").next().unwrap()
}

fn suggestion() -> String {
    own_login().to_uppercase().chars().filter(char::is_ascii_alphanumeric).take(3).collect()
}

#[test]
fn initials_are_prefilled_ignore_surplus_keys_and_save_on_enter() {
    let home = Home::new();
    let mut player = home.play("--hiscores scores");
    player.press(TOP_OUT).press_until("d", |it| it.shows("initials"));
    player.press_separately("dd ss\r").settle().see(&format!("[ {}", suggestion()));
    player
        .press(&format!("{END_STRAY_KEYS}qx{BACK}dsz"))
        .see("[ QDS ]")
        .press("\r")
        .see("* 1 QDS")
        .see("New personal best");
    let score = player.quit().split([' ', ',']).nth(1).unwrap().to_owned();
    let row = rows(&home, "--hiscores scores").concat();
    let fields: Vec<&str> = row.split_whitespace().collect();
    assert_eq!(fields[..6], ["1", "QDS", &score, "0", "0", "0/0/0/0"]);
    assert_eq!(fields.len(), 19, "{row}");
    finish(&home, "--hiscores scores").see("[ QDS ]");
}

#[test]
fn a_hang_up_or_a_kill_in_the_dialog_records_the_score_once() {
    for signal in [libc::SIGHUP, libc::SIGKILL] {
        let home = Home::new();
        finish(&home, "").press("xy").see("[ XY_ ]").signal(signal).exit_status();
        assert!(!home.open("").shows("Continue"));
        let initials = if signal == libc::SIGHUP { "XY".into() } else { suggestion() };
        assert!(
            matches!(&rows(&home, "")[..], [only] if only.starts_with(&format!("  1  {initials} ")))
        );
    }
}

#[test]
fn a_game_that_ended_just_before_a_crash_is_entered_at_the_next_start_and_only_once() {
    let home = Home::new();
    drop(finish(&home, "--hiscores first"));
    for file in ["first", "second"] {
        std::fs::write(home.state("unfinished").join(home.logs()[0].file_name().unwrap()), "")
            .unwrap();
        home.open(&format!("--hiscores {file}")).quit();
        assert_eq!(rows(&home, &format!("--hiscores {file}")).len(), 1);
    }
}

#[test]
fn a_practice_game_enters_no_table() {
    let home = Home::new();
    home.play("--seed 1").press(TOP_OUT).see("Play again").see("practice");
    assert!(stdout(&home.run("--scores")).contains("No scores yet"));
}

#[test]
fn when_the_shared_file_cannot_be_written_the_screen_says_where_the_score_went() {
    let home = Home::new();
    home.write("scores", "not ours\n");
    finish(&home, "--hiscores scores").save_initials().see("* 1").see("your own");
    assert_eq!((rows(&home, "").len(), home.read("scores").as_str()), (1, "not ours\n"));
}

#[test]
fn a_full_disk_is_never_shown_as_saved_and_harms_no_earlier_score() {
    let home = Home::new();
    drop(finish(&home, ""));
    let mut command = home.program("sh");
    command.args(["-c", "ulimit -f 0; exec $0", crate::harness::GAME]);
    let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
    player.see("New game").start().press(TOP_OUT).see("initials");
    player.save_initials().see("not saved");
    assert_eq!(rows(&home, "").len(), 1);
}

#[test]
fn stored_text_never_reaches_the_terminal_as_control_codes() {
    let home = Home::new();
    let line = golden_fields().replace("ABC", "\x1b[5m").replace("player", "\u{9b}2J\x07");
    home.write("scores", encode(&line) + "v1\ttorn");
    let printed = home.run("--scores --hiscores scores");
    assert!(stdout(&printed).contains("?[5m") && stderr(&printed).contains("skipped 1 damaged"));
    let mut player = home.open("--hiscores scores -U");
    player.select("High scores").press("\r").see("?[5m").see("?2J?");
    assert!(!player.has_received("\x1b[5m") && !player.has_received("\x07"));
}

#[test]
fn a_personal_best_is_announced_though_it_misses_the_table() {
    let home = Home::new();
    let line = |id| {
        encode(
            &golden_fields()
                .replace("id=0", &format!("id={id}"))
                .replace("ms=6", &format!("ms={id}6")),
        )
    };
    home.write("scores", [1, 2, 3].map(line).concat());
    let mut player = home.play("--hiscores scores");
    player.press(TOP_OUT).see("New personal best").see("3 ABC 4215");
    assert!(!player.has_received("initials"));
}

#[test]
fn every_table_can_be_browsed_from_the_menu() {
    let home = Home::new();
    drop(finish(&home, "-H 10"));
    let mut player = home.open("");
    player.select("High scores").press("\r").see("classic marathon 10x20").see("table 2 of 2");
    player
        .press(crate::harness::LEFT)
        .see("classic marathon 10x10")
        .see(&format!("1 {}", suggestion()));
}

#[test]
fn a_locked_score_file_does_not_hold_the_frame_that_ends_the_game() {
    let home = Home::new();
    home.write("scores", "");
    let file = std::fs::File::open(home.path("scores")).unwrap();
    file.lock().unwrap();
    let mut player = home.play("--hiscores scores");
    player.press(TOP_OUT).see("GAME OVER");
    assert_eq!(home.read("scores"), "");
    file.unlock().unwrap();
    player.see("initials");
    assert_eq!(rows(&home, "--hiscores scores").len(), 1);
}

#[test]
fn a_score_that_had_to_wait_moves_to_its_shared_table_at_the_next_start_and_only_once() {
    for is_locked in [false, true] {
        let home = Home::new();
        home.write("scores", if is_locked { "" } else { "not ours\n" });
        let file = std::fs::File::open(home.path("scores")).unwrap();
        file.lock().unwrap();
        let mut player = finish(&home, "--hiscores scores");
        player.press(END_STRAY_KEYS).press("xyz\r").see("waits in your own").quit();
        drop(file);
        home.write("scores", "");
        home.open("--hiscores other").quit();
        assert!(!home.path("other").exists());
        home.open("--hiscores scores").see("now in the shared table").quit();
        assert!(matches!(&rows(&home, "--hiscores scores")[..], [only] if only.contains("XYZ")));
        home.write("scores", "");
        home.open("--hiscores scores").quit();
        assert_eq!((home.read("scores"), rows(&home, "")), (String::new(), vec![]));
    }
}

#[test]
fn a_log_that_no_game_wrote_enters_no_table_and_fails_verification() {
    use tetrominotris::engine::{Input, Micros, Mode, Preset, Setup};
    use tetrominotris::play::log::{GameId, GameLog, Header, LogEntry, Record};
    let mut log = GameLog::new(Header {
        opponent: None,
        id: GameId(1),
        started: 0,
        setup: Setup::new(Preset::Modern, Mode::Sprint, 1),
    });
    for input in [Input::HardDrop, Input::Win] {
        log.push(Record { at: Micros::ZERO, entry: LogEntry::Input(input) });
    }
    log.seal();
    let home = Home::new();
    home.write(".local/state/tetrominotris/games/won.ttr", log.bytes());
    home.write(".local/state/tetrominotris/unfinished/won.ttr", "");
    let verified = home.run(&format!("--verify {}", home.logs()[0].display()));
    assert!(verified.status.code() == Some(1) && stderr(&verified).contains("short of its goal"));
    home.open("").see("could have been played").quit();
    assert!(stdout(&home.run("--scores")).contains("No scores yet"));
}

#[test]
fn a_game_that_is_finished_twice_does_not_announce_a_second_score() {
    let home = Home::new();
    home.play("").press("d").quit();
    let (log, saved) = (&home.logs()[0], std::fs::read(&home.logs()[0]).unwrap());
    home.open("").start().press(TOP_OUT).see("initials").press("\x03").exit_status();
    let first = rows(&home, "");
    std::fs::write(log, saved).unwrap();
    std::fs::write(home.state("unfinished").join(log.file_name().unwrap()), "").unwrap();
    let mut player = home.open("");
    player.start().press(&format!("[d]d[d]d{TOP_OUT}")).see("in the table already");
    assert!(!player.has_received("initials") && !player.shows("* 1"));
    assert_eq!(rows(&home, ""), first);
}
