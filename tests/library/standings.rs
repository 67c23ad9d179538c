//! One row for each person: in a table, in a daily sprint, and over seven days.

use crate::club::{self, daily, marathon, marathon_score, sprint, sprint_score, text_of, unlisted};
use crate::support::{bot_game, mutated};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use tetrominotris::engine::{Game, Input, Micros, Mode, Preset, RandomStream, Setup};
use tetrominotris::play::ranking::HighScore;
use tetrominotris::play::result::TableId;
use tetrominotris::play::score_report::ScoreStatus;
use tetrominotris::play::standings::*;
use tetrominotris::records::leaderboard::entry::checked_score;
use tetrominotris::store::checksummed_line;
use tetrominotris::store::high_scores::{ScoreFile, ScoreFiles, parse_entry};

pub const DAY: u32 = 20_000;
pub const EVERYONE: Window = Window::From { first: 0, count: u32::MAX };
const WEEK: ListId = ListId::Week { last_day: DAY };

pub struct Host(TempDir);

impl Host {
    pub fn with(entries: impl IntoIterator<Item = Entry>) -> Self {
        let host = Self(tempfile::tempdir().unwrap());
        host.append(entries);
        host
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("scores")
    }

    pub fn file(&self) -> ScoreFile {
        ScoreFile::shared(self.path())
    }

    pub fn append(&self, entries: impl IntoIterator<Item = Entry>) {
        let mut file = File::options().append(true).create(true).open(self.path()).unwrap();
        file.write_all(text_of(entries).as_bytes()).unwrap();
    }

    pub fn line_count(&self) -> usize {
        fs::read_to_string(self.path()).unwrap().matches("crc=").count()
    }

    pub fn page(&self, list: ListId, window: Window, player: &str) -> StandingsPage {
        self.file().standings(StandingsQuery::Rows { list, window }, player).unwrap().remove(0)
    }

    /// Returns each row as its place, its name and its figure, which for a time is milliseconds.
    pub fn rows(&self, list: ListId) -> Vec<String> {
        rows_of(&self.page(list, EVERYONE, "nobody"))
    }

    fn enter(&self, score: HighScore) {
        assert_eq!(self.file().add(&score, None, 3).unwrap().status, ScoreStatus::Done);
    }

    fn people_in_table(&self, table: TableId) -> Vec<String> {
        self.file().read(3).unwrap().tables.rows(table).iter().map(|it| it.person.clone()).collect()
    }
}

fn rows_of(page: &StandingsPage) -> Vec<String> {
    let row = |Standing { place, name, merit }: &Standing| match merit.measure() {
        Measure::Time(time) => format!("{place} {name} {}", time.as_millis()),
        Measure::Points(points) => format!("{place} {name} {points}"),
    };
    page.rows.iter().map(row).collect()
}

pub fn sprints() -> ListId {
    ListId::of(club::table(Preset::Modern, Mode::Sprint))
}

#[test]
fn each_person_has_one_row_with_their_best_and_the_earlier_of_two_equal_games_ranks_higher() {
    let games =
        [("ann", 70_000), ("bob", 60_000), ("ann", 50_000), ("ann", 55_000), ("cyd", 60_000)];
    let host = Host::with(games.map(|(person, millis)| sprint(person, millis)));
    assert_eq!(host.rows(sprints()), ["1 ann 50000", "2 bob 60000", "3 cyd 60000"]);
    let table = club::table(Preset::Modern, Mode::Sprint);
    assert_eq!(host.people_in_table(table), ["ann", "ann", "bob"], "the table is of games");
}

#[test]
fn three_tries_at_the_daily_take_one_row_and_the_next_player_gets_one_too() {
    let (host, table) = (Host::with([]), TableId::daily(DAY));
    for (person, millis) in [("ann", 53_000), ("ann", 51_000), ("ann", 52_000), ("bob", 90_000)] {
        host.enter(sprint_score(person, table, millis));
    }
    assert_eq!(host.rows(ListId::of(table)), ["1 ann 51000", "2 bob 90000"]);
    assert_eq!(
        (host.people_in_table(table), host.line_count()),
        (vec!["ann".into(), "bob".into()], 3)
    );
}

#[test]
fn a_best_outside_the_table_is_kept_with_its_replay_and_a_worse_game_is_not_written() {
    let host = Host::with([1, 2, 3].map(|rank| marathon("ann", Preset::Classic, 0, 90_000 + rank)));
    let scores = ScoreFiles { shared: Some(host.file()), own: None, places: 3 };
    let mut games = [1, 2, 3].map(|seed| {
        let mut game =
            bot_game(Setup::new(Preset::Classic, Mode::Marathon, seed), 30 * seed as u32);
        game.tick(Micros::ZERO, Some(Input::GiveUp));
        game.log().clone()
    });
    games.swap(1, 2);
    for log in &games {
        let score =
            HighScore { person: "bob".into(), ..checked_score(log, 0, 0).unwrap().unwrap() };
        assert_eq!(scores.record(score, Some(log)).status, ScoreStatus::Done);
    }
    let page = host.page(ListId::of(club::table(Preset::Classic, Mode::Marathon)), EVERYONE, "bob");
    let Merit::Game(best) = page.own.unwrap().row.merit else { panic!("it is a game") };
    assert_eq!((best.id, page.count, host.line_count()), (games[1].header.id, 2, 5));
    assert_eq!(scores.log_of(best.id).unwrap().bytes(), games[1].bytes());

    let copy =
        HighScore { person: "cyd".into(), ..checked_score(&games[1], 0, 0).unwrap().unwrap() };
    scores.record(copy, Some(&games[1]));
    assert_eq!(host.line_count(), 5, "nobody else can enter that game");
}

#[test]
fn under_nes_each_starting_level_has_standings_and_keeps_its_own_bests() {
    let host = Host::with([1, 2, 3].map(|rank| marathon("ann", Preset::Nes, 18, 500_000 + rank)));
    for (person, start, points) in
        [("ann", 0, 900), ("bob", 18, 7000), ("bob", 0, 1000), ("bob", 0, 800)]
    {
        host.enter(marathon_score(person, Preset::Nes, start, points));
    }
    let from = |start| ListId::Table { table: club::table(Preset::Nes, Mode::Marathon), start };
    assert_eq!(host.rows(from(None)), ["1 ann 500003", "2 bob 7000"]);
    assert_eq!(host.rows(from(Some(0))), ["1 bob 1000", "2 ann 900"]);
    assert_eq!(
        (host.page(from(None), EVERYONE, "ann").start_levels, host.line_count()),
        (vec![0, 18], 6)
    );
}

#[test]
fn a_page_has_only_its_rows_and_the_players_own_with_the_next_one() {
    let host = Host::with((0..100).map(|index| sprint(&format!("p{index}"), 60_000 + index)));
    let page = host.page(sprints(), Window::From { first: 10, count: 2 }, "p50");
    assert_eq!(
        (rows_of(&page), page.count),
        (vec!["11 p10 60010".into(), "12 p11 60011".into()], 100)
    );
    let OwnStanding { index, rival, .. } = page.own.unwrap();
    assert_eq!((index, rival.unwrap().name), (50, "p49".into()));
    let first_row_for = |player| host.page(sprints(), Window::UpToOwn { count: 3 }, player).first;
    assert_eq!(["p50", "p1", "nobody"].map(first_row_for), [48, 0, 0]);
    assert_eq!(host.page(sprints(), EVERYONE, "p0").own.unwrap().rival.unwrap().name, "p1");
    assert_eq!(
        host.page(sprints(), Window::From { first: u32::MAX, count: u32::MAX }, "p0").rows,
        []
    );
}

#[test]
fn a_day_gives_a_point_for_finishing_and_one_for_each_person_beaten() {
    let host = Host::with([
        daily("old", DAY - 7, 40_000),
        daily("ann", DAY - 6, 50_000),
        daily("bob", DAY - 6, 60_000),
        daily("cyd", DAY - 6, 60_000),
        daily("bob", DAY, 90_000),
        daily("dee", DAY, 80_000),
        daily("bob", DAY, 70_000),
        daily("new", DAY + 1, 40_000),
    ]);
    assert_eq!(host.rows(WEEK), ["1 ann 3", "1 bob 3", "3 cyd 1", "3 dee 1"]);
    let Merit::Week(record) = host.page(WEEK, EVERYONE, "bob").own.unwrap().row.merit else {
        panic!()
    };
    assert_eq!(record.places, [Some(2), None, None, None, None, None, Some(1)]);
}

#[test]
fn a_streak_stands_until_a_whole_day_is_missed_in_whatever_order_its_days_arrived() {
    let streak_of = |days_ago: &[u32]| {
        let host = Host::with(days_ago.iter().map(|ago| daily("ann", DAY - ago, 60_000)));
        let Merit::Week(record) = host.page(WEEK, EVERYONE, "ann").rows[0].merit else { panic!() };
        record.streak
    };
    assert_eq!(
        [&[2, 1, 0][..], &[2, 1], &[3, 2], &[4, 3, 1, 0], &[2, 0, 0, 1]].map(streak_of),
        [3, 2, 0, 2, 3]
    );
    assert_eq!(streak_of(&Vec::from_iter(0..400)), 400);
}

#[test]
fn someone_who_is_unlisted_leaves_every_list_but_the_best_three_and_can_come_back() {
    let people = ["ann", "bob", "cyd", "dee"];
    let games =
        people.iter().zip(60_000..).flat_map(|(it, ms)| [sprint(it, ms), daily(it, DAY, ms)]);
    let (host, today) = (Host::with(games.chain([unlisted("ann", true)])), TableId::daily(DAY));
    for list in [sprints(), ListId::of(today), WEEK] {
        let page = host.page(list, EVERYONE, "ann");
        assert_eq!(
            (page.count, &*page.rows[0].name, page.own, page.is_unlisted),
            (3, "bob", None, true)
        );
    }
    assert_eq!(host.people_in_table(today), people[1..]);
    assert_eq!(host.people_in_table(club::table(Preset::Modern, Mode::Sprint)), people[..3]);

    let lines = host.line_count();
    host.enter(sprint_score("ann", today, 50_000));
    let choice = |is_unlisted| ListingChoice { person: "ann".into(), is_unlisted };
    host.file().add_listing(&choice(true)).unwrap();
    assert_eq!(host.line_count(), lines, "neither the game nor the same choice is written");
    host.file().add_listing(&choice(false)).unwrap();
    assert_eq!(host.rows(ListId::of(today))[0], "1 ann 60000");
}

#[test]
fn a_game_that_is_in_the_file_under_two_names_counts_for_the_first() {
    let original = sprint_score("ann", club::table(Preset::Modern, Mode::Sprint), 60_000);
    let copy = HighScore { person: "bob".into(), ..original.clone() };
    assert_eq!(Host::with([original, copy].map(Entry::Score)).rows(sprints()), ["1 ann 60000"]);
}

#[test]
fn the_c_programs_scores_count_under_their_initials() {
    let from_c = |(initials, points): (&str, u64)| {
        let score = marathon_score("", Preset::Classic, 0, points);
        Entry::Score(HighScore { initials: initials.into(), ..score })
    };
    let host = Host::with([("JTF", 900), ("JTF", 800), ("ABC", 700)].map(from_c));
    let marathons = ListId::of(club::table(Preset::Classic, Mode::Marathon));
    assert_eq!(host.rows(marathons), ["1 [JTF] 900", "2 [ABC] 700"]);
}

#[test]
fn printing_leaves_out_past_days_and_lone_boards_and_flags_narrow_it() {
    let mut narrow = marathon_score("ann", Preset::Classic, 0, 500);
    narrow.result.table.size.width = 8;
    let host = Host::with([
        Entry::Score(narrow),
        marathon("ann", Preset::Nes, 9, 500),
        sprint("ann", 60_000),
        daily("ann", DAY - 1, 60_000),
        daily("ann", DAY, 60_000),
        club::finished(&["ann", "bob"]),
    ]);
    let lists = |selection| {
        let pages = host.file().standings(StandingsQuery::Whole(selection), "ann").unwrap();
        pages.iter().map(|it| it.list.to_string()).collect::<Vec<_>>().join("; ")
    };
    let usual = Selection { today: DAY, ..Selection::default() };
    assert_eq!(
        lists(usual),
        "nes marathon 10x20; modern sprint 10x20; daily 2024-10-04; last seven days; ladder"
    );
    assert_eq!(lists(Selection { start: Some(9), ..usual }), "nes marathon 10x20, from level 9");
    assert_eq!(lists(Selection { start: Some(8), ..usual }), "");
    let of_length =
        |lines| lists(Selection { mode: Some(Mode::Sprint), lines: Some(lines), ..usual });
    assert_eq!([20, 40].map(of_length), ["", "modern sprint 10x20; daily 2024-10-04"]);
    assert_eq!(
        lists(Selection { mode: Some(Mode::Marathon), is_all: true, ..usual }),
        "classic marathon 8x20; nes marathon 10x20"
    );
    assert!(lists(Selection { is_all: true, ..usual }).contains("daily 2024-10-03"));
}

#[test]
fn whatever_games_are_entered_the_standings_are_each_persons_best() {
    for seed in 0..10 {
        let (host, mut random) = (Host::with([]), RandomStream::new(seed));
        let table = random.pick(&[TableId::daily(DAY), club::table(Preset::Modern, Mode::Sprint)]);
        let mut bests = BTreeMap::<String, (u64, usize)>::new();
        for order in 0..40 {
            let (person, millis) =
                (format!("p{}", random.below(8)), 60_000 + random.below(30) as u64);
            host.enter(sprint_score(&person, table, millis));
            bests
                .entry(person)
                .and_modify(|it| *it = (millis, order).min(*it))
                .or_insert((millis, order));
        }
        let mut expected = Vec::from_iter(bests);
        expected.sort_by_key(|&(_, best)| best);
        let rows =
            expected.iter().zip(1..).map(|((name, (ms, _)), place)| format!("{place} {name} {ms}"));
        assert_eq!(host.rows(ListId::of(table)), Vec::from_iter(rows), "seed {seed}");
    }
}

#[test]
fn a_changed_line_is_refused_or_reads_as_an_entry_that_can_be_written_again() {
    let mut random = RandomStream::new(1);
    let lines = [
        club::finished(&["ann", "arcade/bob", "cyd"]),
        unlisted("ann", true),
        sprint("ann", 60_000),
    ];
    let (mut accepted, mut collector) =
        (0, Collector::new(StandingsQuery::Whole(Selection::default()), "ann"));
    for line in lines.map(|entry| text_of([entry])).iter().cycle().take(6000) {
        let fields = line["v1\t".len()..].rsplit_once("\tcrc=").unwrap().0;
        let changed = String::from_utf8_lossy(&mutated(fields.as_bytes(), &mut random))
            .replace(|ch: char| ch != '\t' && ch.is_control(), "?");
        let Some(entry) = parse_entry(&checksummed_line::encode(&changed)) else { continue };
        assert_eq!(parse_entry(&text_of([entry.clone()])).as_ref(), Some(&entry), "{changed:?}");
        accepted += 1;
        collector.add(&entry, accepted);
    }
    assert!(accepted > 300 && !collector.pages().is_empty(), "{accepted}");
}

#[test]
fn released_files_keep_their_standings() {
    let rows = |name: &str, list| {
        let file = ScoreFile::shared(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name),
        );
        rows_of(
            &file.standings(StandingsQuery::Rows { list, window: EVERYONE }, "nobody").unwrap()[0],
        )
    };
    let marathons = ListId::of(club::table(Preset::Classic, Mode::Marathon));
    assert_eq!(rows("hi-scores", marathons), ["1 player 4215"]);
    assert_eq!(rows("standings", marathons), ["1 root/ann 130", "2 root/bob 112"]);
    assert_eq!(rows("standings", ListId::Ladder), ["1 root/ann 1553", "2 root/bob 1447"]);
}
