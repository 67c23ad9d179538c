//! No one login can spoil the score file or the replay file for the others.

use crate::logs::forged;
use crate::support::{bot_game, header, random_setup};
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use tempfile::TempDir;
use tetrominotris::engine::{Game, *};
use tetrominotris::play::local_time::LocalTime;
use tetrominotris::play::log::{GameId, GameLog, Header, LogEntry, Record};
use tetrominotris::play::ranking::{HighScore, ScoreTables, StoredLog};
use tetrominotris::play::score_report::{ScoreReport, ScoreStatus};
use tetrominotris::play::session::Session;
use tetrominotris::play::session::shortest_log;
use tetrominotris::play::{check, hidden_tables};
use tetrominotris::records::leaderboard::entry::{checked_score, refuse_untimely};
use tetrominotris::store::checksummed_line;
use tetrominotris::store::high_scores::{PurgeTotals, ScoreFile, ScoreFiles, line_of, purge};

const DAY: i64 = 24 * 60 * 60;
/// Noon on the day of the daily sprint that these tests play.
const NOON: i64 = 20_000 * DAY + DAY / 2;

struct Host(TempDir);

impl Host {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn scores(&self) -> PathBuf {
        self.0.path().join("scores")
    }

    fn replays(&self) -> PathBuf {
        self.0.path().join("scores.replays")
    }

    fn file(&self) -> ScoreFile {
        ScoreFile::shared(self.scores())
    }

    fn enter(&self, login: &str, log: &GameLog) -> ScoreReport {
        self.file().add(&score(login, log), Some(log), 3).unwrap()
    }

    fn append(&self, text: &str) {
        let mut file = File::options().append(true).create(true).open(self.scores()).unwrap();
        file.write_all(text.as_bytes()).unwrap();
    }

    fn tables(&self) -> ScoreTables {
        self.file().read(3).unwrap().tables
    }

    fn logins(&self) -> Vec<String> {
        self.tables().all_rows().map(|row| row.person.clone()).collect()
    }

    fn replay_of(&self, log: &GameLog) -> Option<Vec<u8>> {
        Some(self.file().log_of(self.tables().find(log.header.id)?)?.bytes().into())
    }
}

fn score(login: &str, log: &GameLog) -> HighScore {
    HighScore { person: login.into(), ..checked_score(log, NOON, NOON).unwrap().unwrap() }
}

fn daily() -> GameLog {
    bot_game(Setup::daily(20_000), 200).log().clone()
}

/// A marathon of hard drops.
fn marathon(seed: u64, width: i32) -> GameLog {
    let setup =
        Setup { size: Size::new(width, 20), ..Setup::new(Preset::Classic, Mode::Marathon, seed) };
    let mut session = Session::new(header(setup));
    (1..100).for_each(|drop| {
        _ = session.tick(Micros::millis(100 * drop + seed), Some(Input::HardDrop))
    });
    session.log().clone()
}

/// The same game under another header, with each record replaced by what `edit` makes of it.
fn edited(log: &GameLog, header: Header, edit: impl Fn(Record) -> Vec<Record>) -> GameLog {
    let mut copy = GameLog::new(header);
    log.records().flat_map(edit).for_each(|record| copy.push(record));
    copy.seal();
    copy
}

fn shaved(log: &GameLog, millis: u64) -> GameLog {
    let header = Header { id: GameId(1000 + millis), ..log.header.clone() };
    edited(log, header, |record| vec![Record { at: record.at - Micros::millis(millis), ..record }])
}

/// A line whose date is a million characters, as an earlier release could be made to write.
fn line_with_a_long_date(score: &HighScore) -> String {
    let line = line_of(score).replace(&score.when.to_string(), &"9".repeat(1_000_000));
    checksummed_line::encode(line["v1\t".len()..].rsplit_once("\tcrc=").unwrap().0)
}

#[test]
fn a_file_past_the_old_limit_opens_with_its_long_dates_as_unknown_and_takes_more() {
    let host = Host::new();
    host.enter("first", &marathon(1, 10));
    host.append(&line_with_a_long_date(&score("long", &marathon(2, 10))));
    File::options().write(true).open(host.scores()).unwrap().set_len(257 << 20).unwrap();
    let tables = host.enter("last", &marathon(3, 10)).tables;
    let unknown: Vec<&str> =
        tables.all_rows().filter(|it| it.when == LocalTime(None)).map(|it| &*it.person).collect();
    assert_eq!((tables.all_rows().count(), unknown), (3, vec!["long"]));
}

#[test]
fn a_huge_file_that_is_no_score_file_is_refused_without_being_read() {
    let host = Host::new();
    File::create(host.scores()).unwrap().set_len(1 << 40).unwrap();
    assert!(
        host.file().read(3).unwrap_err().to_string().contains("not a tetrominotris score file")
    );
}

#[test]
fn a_claimed_date_stays_between_the_start_of_the_day_and_now() {
    let when = |claimed| checked_score(&daily(), claimed, NOON).unwrap().unwrap().when;
    assert!(when(NOON - 3600) < when(NOON));
    assert_eq!([when(i64::MAX), when(i64::MIN)], [when(NOON), when(NOON - DAY / 2)]);
}

#[test]
fn a_log_is_stored_without_its_padding_and_only_once() {
    let (host, log) = (Host::new(), marathon(1, 10));
    let header = Header { opponent: Some("x".repeat(100_000)), ..log.header.clone() };
    let mark = |at| Record { at, entry: LogEntry::TimePassed };
    let padded = edited(&log, header, |record| {
        (1..50).rev().map(|back| mark(record.at - Micros::millis(back))).chain([record]).collect()
    });
    assert!(padded.bytes().len() > 100_000);
    host.enter("player", &padded);
    let renamed = HighScore { initials: "NEW".into(), ..score("player", &log) };
    host.file().add(&renamed, Some(&padded), 3).unwrap();
    assert_eq!(fs::read(host.replays()).unwrap(), log.bytes());
}

#[test]
fn the_shortest_log_of_any_finished_game_gives_the_same_result() {
    let mut random = RandomStream::new(1);
    for _ in 0..150 {
        let mut session = Session::new(header(random_setup(&mut random)));
        for _ in 0..300 {
            let at = session.engine().now() + Micros::millis(random.below(900) as u64);
            session.tick(at, Some(random.pick(&crate::support::STEERING)));
            session.seal();
        }
        session.tick(Micros::ZERO, Some(Input::GiveUp));
        let shortest = shortest_log(session.log());
        assert_eq!(check::verify(&shortest, 0), Ok(session.result()));
        assert!(shortest.bytes().len() <= session.log().bytes().len());
    }
}

#[test]
fn a_login_that_has_used_its_share_of_replays_keeps_its_places_and_costs_the_others_nothing() {
    let host = Host::new();
    for index in 0..64 {
        let replay = Some(StoredLog { offset: index << 20, bytes: 1 << 20 });
        host.append(&line_of(&HighScore { replay, ..score("greedy", &marathon(1, 11)) }));
    }
    File::create(host.replays()).unwrap().set_len(256 << 20).unwrap();
    let (own, other) = (marathon(2, 10), marathon(3, 10));
    assert!(host.enter("greedy", &own).tables.find(own.header.id).unwrap().replay.is_none());
    host.enter("other", &other);
    assert_eq!(host.replay_of(&other).unwrap(), other.bytes());
}

#[test]
fn a_login_that_has_used_its_share_of_lines_is_told_so_and_costs_the_others_nothing() {
    let host = Host::new();
    host.append(&line_with_a_long_date(&score("greedy", &marathon(1, 10))).repeat(17));
    let refusal = host.file().add(&score("greedy", &marathon(2, 10)), None, 3).unwrap_err();
    assert_eq!(refusal.to_string(), "your share of it is full");
    assert!(
        host.enter("other", &marathon(3, 10)).tables.all_rows().any(|row| row.person == "other")
    );
}

#[test]
fn a_log_of_more_than_a_mebibyte_costs_its_record_no_place() {
    let (host, log) = (Host::new(), marathon(1, 10));
    let wiggles =
        |at| [Input::Left, Input::Right].map(|input| Record { at, entry: LogEntry::Input(input) });
    let first = log.records().next().unwrap();
    let long = edited(&log, log.header.clone(), |record| {
        let count = if record == first { 600_000 } else { 0 };
        wiggles(record.at).into_iter().cycle().take(2 * count).chain([record]).collect()
    });
    assert!(matches!(host.enter("player", &long).status, ScoreStatus::Done));
    assert_eq!((host.logins().len(), host.replay_of(&long)), (1, None));
}

#[test]
fn the_same_placements_enter_once_under_whoever_came_first() {
    let (host, original) = (Host::new(), daily());
    host.enter("first", &original);
    let as_sprint = Header {
        id: GameId(9),
        ..header(Setup { origin: SeedOrigin::Random, ..Setup::daily(20_000) })
    };
    let as_sprint = edited(&original, as_sprint, |record| vec![record]);
    for (login, copy) in
        [("copier", shaved(&original, 1)), ("first", shaved(&original, 2)), ("copier", as_sprint)]
    {
        let warning = host.enter(login, &copy).status.warning().unwrap();
        assert!(warning.contains("first has already entered the same placements"), "{warning}");
    }
    assert_eq!(host.logins(), ["first"]);
}

#[test]
fn a_game_that_has_lost_its_place_still_cannot_be_copied_but_another_on_its_pieces_enters() {
    let (host, original) = (Host::new(), daily());
    host.enter("first", &original);
    for faster in 1..=3 {
        let mut rival = score("rival", &shaved(&original, faster));
        rival.result.locked[0] += 1;
        host.append(&line_of(&rival));
    }
    assert!(matches!(host.enter("copier", &shaved(&original, 9)).status, ScoreStatus::Refused(_)));

    let (host, one) = (Host::new(), marathon(1, 10));
    let mut other = Session::new(Header { id: GameId(77), ..one.header.clone() });
    other.tick(Micros::ZERO, Some(Input::Left));
    (1..100).for_each(|drop| _ = other.tick(Micros::millis(drop), Some(Input::HardDrop)));
    host.enter("first", &one);
    assert_eq!(host.enter("second", other.log()).tables.all_rows().count(), 2);
}

#[test]
fn a_game_cannot_take_the_id_of_a_record_in_another_table() {
    let (host, original, other) = (Host::new(), daily(), marathon(1, 10));
    host.enter("first", &original);
    let header = Header { id: original.header.id, ..other.header.clone() };
    let added = host.enter("second", &edited(&other, header, |record| vec![record]));
    assert!(added.status.warning().unwrap().contains("another record has its id"));
    assert_eq!(host.replay_of(&original).unwrap(), original.bytes());
}

#[test]
fn a_daily_is_taken_from_a_quarter_of_an_hour_before_its_day_until_a_day_after_it() {
    let (host, log) = (Host::new(), daily());
    let scores = ScoreFiles { shared: Some(host.file()), own: None, places: 3 };
    let at =
        |now| refuse_untimely(&score("player", &log), &scores, now).and_then(|it| it.warning());
    let (start, end) = (NOON - DAY / 2, NOON + DAY / 2);
    assert_eq!([at(start - 900), at(end + DAY)], [None, None]);
    assert!(at(start - 901).unwrap().contains("its day has not come"));
    assert!(at(end + DAY + 1).unwrap().contains("not ranked: it came more than a day after"));
    host.enter("player", &log);
    assert_eq!(at(end + 9 * DAY), None, "a row can still be renamed");
}

#[test]
fn a_record_whose_log_could_not_be_written_gets_it_when_it_comes_again() {
    let (host, log) = (Host::new(), marathon(1, 10));
    fs::create_dir(host.replays()).unwrap();
    for _ in 0..2 {
        assert!(matches!(host.enter("player", &log).status, ScoreStatus::DoneWithoutReplay(_)));
    }
    assert_eq!(fs::read_to_string(host.scores()).unwrap().matches("score=").count(), 1);
    fs::remove_dir(host.replays()).unwrap();
    assert!(matches!(host.enter("player", &log).status, ScoreStatus::Done));
    assert_eq!((host.logins().len(), host.replay_of(&log).unwrap()), (1, log.bytes().into()));
}

#[test]
fn a_list_leaves_out_only_the_older_tables_that_one_login_has_to_itself_on_other_boards() {
    let mut tables = ScoreTables::new(3);
    for width in 10..40 {
        let when = LocalTime::parse(&format!("2027-01-02 03:04:{width}"));
        tables.enter(HighScore { when, ..score("many", &marathon(width as u64, width)) });
    }
    tables.enter(score("few", &marathon(1, 11)));
    tables.enter(score("few", &marathon(2, 4)));
    let hidden = hidden_tables::hidden(&tables);
    assert!(hidden.keys().map(|table| table.size.width).eq(12..30));
    assert!(hidden.values().all(|&login| login == "many"));
}

#[test]
fn purging_a_login_keeps_everyone_elses_lines_and_replays_and_gives_back_their_places() {
    let (host, kept) = (Host::new(), [daily(), marathon(1, 10)]);
    host.enter("bad", &marathon(5, 12));
    host.enter("good", &kept[0]);
    host.enter("bad", &marathon(6, 13));
    host.enter("badger", &kept[1]);
    for faster in 1..=3 {
        host.append(&line_of(&score(&format!("bad/guest{faster}"), &shaved(&kept[0], faster))));
    }
    let from_the_future =
        checksummed_line::encode("initials=NEW\tlogin=good\trules=unknown\tlog=0/0\tmore=1");
    host.append(&format!("# a note\n{from_the_future}torn\n"));
    host.append(&line_with_a_long_date(&score("bad", &marathon(7, 10)))[..900_000]);
    fs::set_permissions(host.scores(), fs::Permissions::from_mode(0o640)).unwrap();
    assert!(!host.logins().contains(&"good".into()));

    assert_eq!(purge(&host.scores(), "nobody").unwrap(), PurgeTotals::default());
    assert_eq!(purge(&host.scores(), "bad").unwrap().lines, 6);
    assert_eq!(host.logins(), ["badger", "good"]);
    kept.iter().for_each(|log| assert_eq!(host.replay_of(log).unwrap(), log.bytes()));
    assert_eq!(fs::read(host.replays()).unwrap(), [kept[0].bytes(), kept[1].bytes()].concat());
    let text = fs::read_to_string(host.scores()).unwrap();
    assert!(
        text.contains("# a note\nv1\tinitials=NEW\tlogin=good\trules=unknown\t")
            && text.ends_with("\ntorn\n")
    );
    assert_eq!(host.scores().metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(host.0.path()).unwrap().count(), 2);
}

#[test]
fn purging_leaves_a_file_that_is_no_score_file_alone() {
    let host = Host::new();
    fs::write(host.scores(), forged(&[b"x\tinitials=A\tlogin=bad\t"])).unwrap();
    assert!(
        purge(&host.scores(), "bad").unwrap_err().to_string().contains("not a tetrominotris score")
    );
}
