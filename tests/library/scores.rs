//! The score file: ranking, the C program's records, damage, and many writers.

use crate::support::{bot_game, mutated};
use std::fs;
use std::path::Path;
use tetrominotris::engine::*;
use tetrominotris::play::local_time::LocalTime;
use tetrominotris::play::log::GameId;
use tetrominotris::play::ranking::{HighScore, ScoreTables};
use tetrominotris::play::result::{GameResult, TableId};
use tetrominotris::play::score_report::ScoreStatus;
use tetrominotris::store::high_scores::{ScoreFile, ScoreFiles, line_of};

fn table(mode: Mode) -> TableId {
    TableId::of(&Setup::new(Preset::Classic, mode, 0))
}

fn score(id: u64, points: u64) -> HighScore {
    let result = GameResult {
        id: GameId(id),
        table: table(Mode::Marathon),
        outcome: Some(Outcome::ToppedOut),
        is_practice: false,
        score: points,
        level: 2,
        clears: [4, 3, 2, 1],
        locked: [1, 2, 3, 4, 5, 6, 7],
        time: Micros::millis(61_234),
    };
    HighScore {
        result,
        initials: "ABC".into(),
        person: "player".into(),
        when: LocalTime::parse("2027-01-02 03:04:05"),
        start_level: None,
        replay: None,
    }
}

fn ids(tables: &ScoreTables, mode: Mode) -> Vec<u64> {
    tables.rows(table(mode)).iter().map(|row| row.result.id.0).collect()
}

fn points_in(path: &Path) -> Vec<u64> {
    let tables = ScoreFile::shared(path.into()).read(100).unwrap().tables;
    tables.rows(table(Mode::Marathon)).iter().map(|row| row.result.score).collect()
}

fn add(path: &Path, score: &HighScore) -> std::io::Result<ScoreTables> {
    ScoreFile::shared(path.into()).add(score, None, 100).map(|added| added.tables)
}

const MAGIC: [u8; 8] = [0x72, 0x73, 0x83, 0x67, 0x79, 0x82, 0x69, 0x83];

/// A file as the C program writes it, with an empty place last.
fn c_file(scores: &[(&[u8; 3], u32)]) -> String {
    let mut bytes = [&MAGIC[..], &[0, 0, 0, scores.len() as u8 + 1]].concat();
    for &(initials, points) in scores.iter().chain(&[(b"???", 0)]) {
        bytes.extend(initials.iter().chain(&[0]));
        bytes.extend(
            [points, 2, 1, 2, 3, 4, 5, 6, 7, 4, 3, 2, 1].into_iter().flat_map(u32::to_be_bytes),
        );
        bytes.extend(b"2027-01-02 03:04:05\0");
    }
    c_encoded(bytes)
}

fn c_encoded(mut bytes: Vec<u8>) -> String {
    const ALPHABET: &[u8] = b"0AaBbC1cDdEe2FfGgH3hIiJj4KkLlM5mNnOo6PpQqR7rSsTt8UuVvW9wXxYyZz@/";
    bytes.resize(bytes.len().next_multiple_of(3), 0);
    let symbol = |group: &[u8], k: usize| {
        let bits = [2 * k, 2 * k + 1]
            .into_iter()
            .flat_map(|bit| group.iter().map(move |byte| byte >> bit & 1));
        char::from(ALPHABET[usize::from(bits.fold(0, |value, bit| value << 1 | bit))])
    };
    bytes.chunks(3).flat_map(|group| [0, 1, 2, 3].map(|k| symbol(group, k))).collect()
}

#[test]
fn a_new_score_must_strictly_beat_one_of_the_best_three() {
    let mut tables = ScoreTables::new(3);
    for (id, points) in [(1, 100), (2, 300), (3, 100), (4, 100), (5, 0)] {
        let mut row = score(id, points);
        row.result.time += Micros::seconds(id);
        tables.enter(row);
    }
    assert_eq!(ids(&tables, Mode::Marathon), [2, 1, 3]);
    tables.enter(score(6, 101));
    assert_eq!(ids(&tables, Mode::Marathon), [2, 6, 1]);
}

#[test]
fn races_rank_by_time_and_only_if_they_were_won() {
    let mut tables = ScoreTables::new(3);
    for (id, seconds, outcome) in
        [(1, 90, Outcome::Won), (2, 10, Outcome::ToppedOut), (3, 60, Outcome::Won)]
    {
        let mut row = score(id, seconds);
        row.result = GameResult {
            table: table(Mode::Sprint),
            time: Micros::seconds(seconds),
            outcome: Some(outcome),
            ..row.result
        };
        tables.enter(row);
    }
    assert_eq!(ids(&tables, Mode::Sprint), [3, 1]);
}

#[test]
fn practice_and_zen_do_not_rank_nor_a_game_that_was_given_up_unasked() {
    let result = score(1, 100).result;
    assert_eq!(GameResult { is_practice: true, ..result.clone() }.rank_value(), None);
    assert_eq!(GameResult { table: table(Mode::Zen), ..result.clone() }.rank_value(), None);
    let given_up = GameResult { outcome: Some(Outcome::GaveUp), ..result };
    let early = GameResult { clears: [0; 4], time: Micros::millis(19_999), ..given_up.clone() };
    assert_eq!(early.rank_value(), None);
    assert_eq!(GameResult { table: table(Mode::Ultra), ..given_up.clone() }.rank_value(), None);
    assert_eq!(given_up.rank_value(), Some(100));
    assert_eq!(GameResult { time: Micros::seconds(20), ..early }.rank_value(), Some(100));
}

#[test]
fn a_game_enters_once_and_only_its_player_can_change_its_initials() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scores");
    add(&path, &score(1, 100)).unwrap();
    add(&path, &HighScore { initials: "XYZ".into(), ..score(1, 100) }).unwrap();
    add(&path, &HighScore { initials: "TWO".into(), ..score(1, 999) }).unwrap();
    add(&path, &HighScore { initials: "NEW".into(), ..score(2, 100) }).unwrap();
    let tables =
        add(&path, &HighScore { initials: "BAD".into(), person: "other".into(), ..score(1, 100) })
            .unwrap();
    assert_eq!(
        tables.rows(table(Mode::Marathon)),
        [HighScore { initials: "XYZ".into(), ..score(1, 100) }]
    );
}

#[test]
fn a_released_score_file_keeps_its_meaning() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/hi-scores");
    let tables = ScoreFile::shared(path).read(3).unwrap().tables;
    assert_eq!(tables.rows(table(Mode::Marathon)), [score(1, 4215)]);
}

#[test]
fn the_c_programs_records_survive_our_additions_with_every_field() {
    let folder = tempfile::tempdir().unwrap();
    let (path, original) =
        (folder.path().join("scores"), c_file(&[(b"ABC", 24_000), (b"DEF", 4215)]));
    assert!(original.starts_with("m09UWOJUub"));
    fs::write(&path, &original).unwrap();
    let tables = add(&path, &score(1, 5000)).unwrap();
    let mut first = HighScore { person: String::new(), ..score(0, 24_000) };
    first.result.time = Micros::ZERO;
    assert_eq!(tables.rows(table(Mode::Marathon))[0], first);
    assert_eq!(points_in(&path), [24_000, 5000, 4215]);
    assert!(fs::read_to_string(&path).unwrap().starts_with(&original));
}

#[test]
fn a_file_cut_at_any_byte_keeps_its_whole_records_and_takes_more() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scores");
    add(&path, &score(1, 300)).and_then(|_| add(&path, &score(2, 200))).unwrap();
    for whole in [fs::read(&path).unwrap(), c_file(&[(b"ABC", 300), (b"DEF", 200)]).into()] {
        let mut counts = Vec::new();
        for length in 0..=whole.len() {
            fs::write(&path, &whole[..length]).unwrap();
            let mut kept = points_in(&path);
            assert!([300, 200].starts_with(&kept));
            counts.push(kept.len());
            add(&path, &score(3, 100)).unwrap();
            kept.push(100);
            assert_eq!(points_in(&path), kept, "cut at {length}");
        }
        counts.dedup();
        assert_eq!(counts, [0, 1, 2]);
    }
}

#[test]
fn damage_is_skipped_and_counted_and_never_invents_a_score() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scores");
    (1..=3).for_each(|id| drop(add(&path, &score(id, 100 * id))));
    let (whole, mut random) = (fs::read_to_string(&path).unwrap(), RandomStream::new(1));
    fs::write(&path, whole.replace("score=200", "score=900")).unwrap();
    assert_eq!(
        (points_in(&path), ScoreFile::shared(path.clone()).read(3).unwrap().skipped()),
        (vec![300, 100], 1)
    );
    for _ in 0..1500 {
        fs::write(&path, mutated(whole.as_bytes(), &mut random)).unwrap();
        let Ok(contents) = ScoreFile::shared(path.clone()).read(3) else { continue };
        let rows = contents.tables.tables().flat_map(|table| contents.tables.rows(table));
        rows.for_each(|row| assert_eq!(*row, score(row.result.id.0, 100 * row.result.id.0)));
    }
}

#[test]
fn twenty_players_who_finish_at_once_all_keep_their_scores() {
    let folder = tempfile::tempdir().unwrap();
    let (path, start) = (folder.path().join("scores"), std::sync::Barrier::new(20));
    std::thread::scope(|scope| {
        for id in 1..=20 {
            let (path, start) = (&path, &start);
            scope.spawn(move || {
                start.wait();
                add(path, &score(id, id)).unwrap();
            });
        }
    });
    assert_eq!(points_in(&path), (1..=20).rev().collect::<Vec<_>>());
}

#[test]
fn a_shared_file_is_never_written_without_its_lock() {
    let (file, own) =
        (tempfile::NamedTempFile::new().unwrap(), tempfile::NamedTempFile::new().unwrap());
    file.as_file().lock().unwrap();
    let (shared, own_file) =
        (Some(ScoreFile::shared(file.path().into())), Some(ScoreFile::own(own.path().into())));
    let recorded = ScoreFiles { shared, own: own_file, places: 3 }.record(score(1, 100), None);
    assert!(matches!(recorded.status, ScoreStatus::InOwnFile(_)));
    assert_eq!([points_in(file.path()), points_in(own.path())], [vec![], vec![100]]);
}

#[test]
fn lines_with_impossible_results_are_counted_and_not_ranked() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut instant = score(2, 0);
    instant.result = GameResult {
        table: table(Mode::Sprint),
        outcome: Some(Outcome::Won),
        clears: [0; 4],
        time: Micros::ZERO,
        ..instant.result
    };
    let daily = |day| {
        let result = bot_game(Setup::daily(day), 200).result();
        HighScore { result, ..score(0, 0) }
    };
    fs::write(
        file.path(),
        [score(1, 100), instant, daily(20_820), daily(20_830)].each_ref().map(line_of).concat(),
    )
    .unwrap();
    let contents = ScoreFile::shared(file.path().into()).read(3).unwrap();
    let tables: Vec<String> = contents.tables.tables().map(|table| table.to_string()).collect();
    assert_eq!(
        (tables.join(", "), contents.impossible),
        ("classic marathon 10x20, daily 2027-01-02".into(), 2)
    );
}

#[test]
fn a_file_of_the_c_programs_version_1_1_is_read() {
    let mut bytes = [&MAGIC[..], &3u32.to_be_bytes()].concat();
    for (points, level, time, initials) in [
        (900u32, 7u32, b"2024-05-06 07:08:09\0", b"OLD\0"),
        (80, 1, b"2024-05-07 07:08:09\0", b"ab \0"),
        (0, 0, &[0; 20], b"???\0"),
    ] {
        bytes.extend([&points.to_be_bytes()[..], &level.to_be_bytes(), time, initials].concat());
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), c_encoded(bytes)).unwrap();
    let tables = add(file.path(), &score(1, 100)).unwrap();
    let rows = tables.all_rows().map(|it| {
        format!("{} {} {} {}", it.initials.trim(), it.result.score, it.result.level, it.when)
    });
    assert!(rows.eq([
        "OLD 900 7 2024-05-06 07:08:09",
        "ABC 100 2 2027-01-02 03:04:05",
        "ab 80 1 2024-05-07 07:08:09"
    ]));
}

#[test]
fn a_file_that_was_removed_while_open_is_created_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scores");
    let mut file = ScoreFile::shared(path.clone());
    file.keep_open();
    fs::remove_file(&path).unwrap();
    file.add(&score(1, 100), None, 3).unwrap();
    assert_eq!(points_in(&path), [100]);
}

#[test]
fn what_is_not_a_score_file_is_left_alone_and_the_score_goes_to_the_players_own() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("notes"), "#\n# shopping\n").unwrap();
    fs::write(at("empty"), "").unwrap();
    std::os::unix::fs::symlink(at("empty"), at("link")).unwrap();
    for (name, id) in ["notes", "link", "missing/scores", "", "/dev/full"].into_iter().zip(1..) {
        let (shared, own) =
            (Some(ScoreFile::shared(at(name))), Some(ScoreFile::own(at("own/scores"))));
        let recorded = ScoreFiles { shared, own, places: 9 }.record(score(id, id), None);
        assert!(matches!(recorded.status, ScoreStatus::InOwnFile(_)), "{name}");
    }
    assert_eq!(points_in(&at("own/scores")), [5, 4, 3, 2, 1]);
    assert_eq!(
        ["notes", "empty"].map(|name| fs::read_to_string(at(name)).unwrap()),
        ["#\n# shopping\n", ""]
    );
}

#[test]
fn a_summary_fits_80_columns_and_always_says_practice() {
    let usual = score(1, 4215).result;
    assert_eq!(
        usual.to_string(),
        "Score 4215, lines 20, level 2, pieces 28, time 1:01.234 (classic marathon)"
    );
    let large = GameResult {
        score: 9_999_999,
        locked: [900; 7],
        clears: [200; 4],
        time: Micros::seconds(7200),
        ..usual.clone()
    };
    for result in [usual, large] {
        for table in [
            TableId::of(&Setup::daily(20_000)),
            TableId { size: Size::new(500, 250), ..result.table },
        ] {
            let summary = GameResult { table, is_practice: true, ..result.clone() }.to_string();
            assert!(summary.len() < 80 && summary.ends_with("practice)"), "{summary}");
        }
    }
}
