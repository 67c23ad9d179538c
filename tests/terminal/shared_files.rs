//! Scores that wait, arrive late or find no room, as the player and the administrator see them.

use crate::harness::games::{dropped, marathon, save, won_daily};
use crate::harness::{GAME, Home, Link, Player, TOP_OUT, stderr, stdout};
use std::fs;
use tetrominotris::engine::{Setup, Size};
use tetrominotris::play::ranking::HighScore;
use tetrominotris::play::session::Session;
use tetrominotris::records::leaderboard::entry::checked_score;
use tetrominotris::store::checksummed_line;
use tetrominotris::store::high_scores::{ScoreFile, line_of};

const LONG_AGO: &str = "2020-02-03 04:05:06";

fn score_of(session: &Session) -> HighScore {
    checked_score(session.log(), 0, 0).unwrap().unwrap()
}

/// Leaves a score waiting for a score file or a host, with any text for its date.
fn leave_waiting(home: &Home, destination: &str, session: &Session, when: &str) {
    let score = score_of(session);
    let line = line_of(&score).replace(&score.when.to_string(), when);
    let line = checksummed_line::encode(line["v1\t".len()..].rsplit_once("\tcrc=").unwrap().0);
    let name = format!("{:08x}-{}", crc32fast::hash(destination.as_bytes()), score.result.id);
    home.write(
        &format!(".local/state/tetrominotris/waiting/{name}"),
        [line.as_bytes(), session.log().bytes()].concat(),
    );
}

fn waiting(home: &Home) -> usize {
    fs::read_dir(home.state("waiting")).map_or(0, Iterator::count)
}

#[derive(Clone, Copy)]
enum Table {
    Here,
    OnHost,
}

impl Table {
    /// What the names of its waiting scores are made from.
    fn destination(self, home: &Home) -> String {
        match self {
            Self::Here => home.path("table").display().to_string(),
            Self::OnHost => "far".into(),
        }
    }

    /// Either way the scores go to the file `table`. On the host, the file `down` takes the link away.
    fn open(self, home: &Home) -> Player {
        let serve = format!(
            "test -e down && {{ echo 'Connection refused' >&2; exit 255; }}; exec {GAME} --serve --hiscores table"
        );
        home.write("fake-ssh", serve);
        let mut command = home.game(match self {
            Self::Here => "--hiscores table",
            Self::OnHost => "--host far",
        });
        command.env("TETROMINOTRIS_SSH", "sh fake-ssh");
        let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
        player.see("New game");
        player
    }
}

#[test]
fn a_late_score_keeps_the_date_of_its_game_and_any_other_text_there_is_dropped() {
    for table in [Table::Here, Table::OnHost] {
        let home = Home::new();
        for (id, when) in (1..).zip([LONG_AGO, &"9".repeat(900_000), "9999-01-01 00:00:00"]) {
            leave_waiting(&home, &table.destination(&home), &dropped(marathon(id), id, 100), when);
        }
        table.open(&home).until("their delivery", |_| waiting(&home) == 0);
        let file = home.read("table");
        assert!(
            file.matches("score=").count() == 3 && file.len() < 1000 && !file.contains("9999-"),
            "{file}"
        );
        // The two ends compare their clocks in whole seconds.
        assert!(file.contains(&LONG_AGO[..LONG_AGO.len() - 1]), "{file}");
    }
}

#[test]
fn a_daily_that_is_too_late_is_not_ranked_and_its_player_is_told_once() {
    for table in [Table::Here, Table::OnHost] {
        let home = Home::new();
        leave_waiting(&home, &table.destination(&home), &won_daily(-2), LONG_AGO);
        table.open(&home).see("not ranked").see("day had ended").quit();
        assert!(waiting(&home) == 0 && !home.path("table").exists());
    }
}

#[test]
fn a_daily_whose_day_has_not_come_on_the_host_waits_and_its_player_is_told() {
    let home = Home::new();
    save(&home, "early", &won_daily(2));
    Table::OnHost.open(&home).see("its day has not come").see("waits here").quit();
    assert_eq!(waiting(&home), 1);
}

#[test]
fn a_score_whose_replay_finds_no_room_says_so_and_brings_it_at_the_next_start() {
    for (table, has_waited) in [(Table::Here, false), (Table::Here, true), (Table::OnHost, false)] {
        let home = Home::new();
        fs::create_dir(home.path("table.replays")).unwrap();
        if has_waited {
            leave_waiting(
                &home,
                &table.destination(&home),
                &dropped(marathon(1), 1, 100),
                LONG_AGO,
            );
        }
        let mut player = table.open(&home);
        if !has_waited {
            player.start().press(TOP_OUT).see("initials").save_initials();
        }
        player.see("its replay cannot be").quit();
        fs::remove_dir(home.path("table.replays")).unwrap();

        let has_replay = || home.path("table.replays").metadata().is_ok_and(|it| it.len() > 0);
        table.open(&home).until("the replay", |_| has_replay() && waiting(&home) == 0).quit();
        let scores = stdout(&home.run("--scores --hiscores table"));
        let id = scores.split_whitespace().last().unwrap();
        stdout(
            &Home::new().run(&format!("--verify {id} --hiscores {}", home.path("table").display())),
        );
    }
}

#[test]
fn a_score_that_can_be_neither_sent_nor_kept_is_not_said_to_be_kept() {
    let home = Home::new();
    home.write("down", "");
    home.write(".local/state/tetrominotris/waiting", "a file, where the folder should be");
    let mut player = Table::OnHost.open(&home);
    player.start().press(TOP_OUT).see("This score is not saved").quit();
    assert!(!player.has_received("is kept here") && !player.has_received("waits here"));
}

#[test]
fn hundreds_of_board_sizes_leave_the_tables_readable_and_the_admin_can_remove_them() {
    let home = Home::new();
    let file = ScoreFile::shared(home.path("table"));
    let enter = |login: &str, setup, id| {
        let session = dropped(setup, id, 100);
        file.add(&HighScore { person: login.into(), ..score_of(&session) }, Some(session.log()), 3)
            .unwrap();
    };
    (11..211).for_each(|width| {
        enter("many", Setup { size: Size::new(width, 20), ..marathon(width as u64) }, width as u64)
    });
    enter("other", marathon(1), 1);
    let tables = |flags: &str| {
        stdout(&home.run(&format!("--hiscores table {flags}"))).matches("classic marathon").count()
    };
    assert_eq!([tables("--scores"), tables("--scores all")], [11, 201]);
    assert!(stdout(&home.run("--hiscores table --scores")).contains("many alone is in 190 more"));
    for table in [Table::Here, Table::OnHost] {
        table.open(&home).select("High scores").press("\r").see("table 1 of 11");
    }

    assert!(
        stderr(&home.run("--hiscores table --purge nobody")).contains("has no entries of 'nobody'")
    );
    assert!(
        stdout(&home.run("--hiscores table --purge many"))
            .starts_with("Removed 200 line(s) of many")
    );
    assert_eq!(tables("--scores all"), 1);
    stdout(&home.run("--hiscores table --verify 0000000000000001"));
}
