//! Game logs and replays.

use crate::support::{STEERING, bot_game, header, mutated, pieces, random_setup};
use std::path::Path;
use tetrominotris::engine::{Game, Stack, *};
use tetrominotris::play::board_stream::{BoardReceiver, BoardSender, BoardUpdate, Records};
use tetrominotris::play::log::{GameLog, LogEntry, LogError, MAX_BYTES, Record};
use tetrominotris::play::placements::line_times;
use tetrominotris::play::replay::Replay;
use tetrominotris::play::session::Session;

fn verify(bytes: &[u8]) -> Result<Session, LogError> {
    Session::resume(GameLog::decode(bytes.to_vec())?.undamaged()?)
}

fn replay_of(session: &Session) -> Replay {
    Replay::new(GameLog::decode(session.log().bytes().to_vec()).unwrap()).unwrap()
}

fn mash(session: &mut Session, random: &mut RandomStream) {
    for _ in 0..80 {
        let longest_gap = random.pick(&[5_000, 400_000, 4_000_000]);
        let at = session.engine().now() + Micros(random.below(longest_gap) as u64);
        session.tick(at, Some(random.pick(&STEERING)));
    }
    session.seal();
}

/// These files were written by released versions. They must never be regenerated.
#[test]
fn golden_logs_play_to_the_results_that_they_had() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let expected = std::fs::read_to_string(folder.join("summaries")).unwrap();
    assert!(expected.lines().count() >= 6);
    for (name, summary) in expected.lines().filter_map(|line| line.split_once(": ")) {
        let session = verify(&std::fs::read(folder.join(name)).unwrap()).unwrap();
        assert_eq!(format!("{:#}", session.result()), summary, "{name}");
    }
}

#[test]
fn a_game_that_is_stopped_and_resumed_is_the_same_game() {
    let mut random = RandomStream::new(1);
    for _ in 0..200 {
        let mut original = Session::new(header(random_setup(&mut random)));
        mash(&mut original, &mut random);
        let mut resumed = verify(original.log().bytes()).unwrap();
        assert_eq!(resumed.engine(), original.engine());
        mash(&mut original, &mut random.clone());
        mash(&mut resumed, &mut random);
        assert_eq!(resumed.log().bytes(), original.log().bytes());
        assert_eq!(verify(resumed.log().bytes()).unwrap().result(), original.result());
    }
}

#[test]
fn every_part_of_a_setup_and_a_hint_come_back() {
    let setup = Setup {
        origin: SeedOrigin::Arranged,
        overrides: Overrides {
            seconds_per_level: None,
            lines: None,
            randomizer: Some(Randomizer::Bag(3)),
            previews: Some(0),
            ghost: Some(true),
        },
        queue: pieces("TIOLJSZ"),
        stack: Stack::parse("#........./#########.", Setup::DEFAULT_SIZE).unwrap(),
        level: 9,
        ..Setup::new(Preset::Nes, Mode::Ultra, 5)
    };
    for setup in [setup, Setup::daily(20_000)] {
        let mut session = Session::new(header(setup));
        assert_eq!(verify(session.log().bytes()).unwrap().header(), session.header());
        session.note_hint();
        assert!(verify(session.log().bytes()).unwrap().is_practice());
    }
}

#[test]
fn a_log_that_is_cut_short_keeps_every_piece_before_the_cut() {
    let session = bot_game(Setup::new(Preset::Classic, Mode::Marathon, 1), 20);
    let bytes = session.log().bytes();
    let pieces_at = |length: usize| {
        let log = GameLog::decode(bytes[..length].to_vec()).ok()?;
        assert_eq!(log.damage.is_none(), log.bytes().len() == length);
        Some(Session::resume(log).unwrap().result().pieces())
    };
    let mut counts: Vec<u64> = (0..=bytes.len()).filter_map(pieces_at).collect();
    counts.dedup();
    assert_eq!(counts, (0..=20).collect::<Vec<_>>());
}

#[test]
fn a_changed_log_is_reported_as_damaged_or_is_a_whole_start_of_the_game() {
    let session = bot_game(Setup::new(Preset::Modern, Mode::Sprint, 2), 30);
    let mut random = RandomStream::new(3);
    for _ in 0..5000 {
        let bytes = mutated(session.log().bytes(), &mut random);
        assert!(verify(&bytes).is_err() || session.log().bytes().starts_with(&bytes));
    }
}

/// A log with good checksums around whatever payloads it is given.
pub fn forged(payloads: &[&[u8]]) -> Vec<u8> {
    let (mut bytes, mut checksum) = (b"TTRL\x02".to_vec(), crc32fast::Hasher::new());
    for payload in payloads {
        leb128::write::unsigned(&mut bytes, payload.len() as u64).unwrap();
        checksum.update(payload);
        bytes.extend(payload.iter().chain(&checksum.clone().finalize().to_le_bytes()));
    }
    bytes
}

const FIELDS: &str = "id=1\tstarted=0\trules=modern\tmode=zen\tsize=10x20\tlevel=15\tseed=1\t\
                      arranged=true\tpreviews=3\tqueue=TI\tstack=#########.";

#[test]
fn nonsense_with_good_checksums_neither_panics_nor_hangs() {
    let (mut random, mut accepted) = (RandomStream::new(4), 0);
    for round in 0..6000 {
        let fields =
            if round % 2 == 0 { mutated(FIELDS.as_bytes(), &mut random) } else { FIELDS.into() };
        let record = |_| {
            if random.below(12) == 0 {
                random.bits() as u8
            } else {
                16 + random.pick(&[0, 1, 2, 7, 8])
            }
        };
        let records: Vec<u8> = (0..round % 15).map(record).collect();
        WordSize::Bits8.choose();
        let replay = GameLog::decode(forged(&[&fields, &records])).and_then(Replay::new);
        if let Ok(mut replay) = replay {
            replay.seek(replay.length());
            assert!(replay.is_at_end());
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn logs_past_the_limits_are_refused() {
    let error = |bytes: &[u8]| verify(bytes).unwrap_err().to_string();
    for size in ["501x20", "10x251", "3x20", "2000000000x2000000000"] {
        let fields = format!("id=1\tstarted=0\trules=nes\tmode=zen\tsize={size}\tlevel=0\tseed=1");
        assert!(error(&forged(&[fields.as_bytes()])).contains("past the limits"));
    }
    assert!(error(&vec![0; MAX_BYTES as usize + 1]).contains("32 MiB"));
    assert!(error(b"TTRL\x03").contains("newer tetrominotris"));

    let mut writer =
        GameLog::new(header(Setup { level: 29, ..Setup::new(Preset::Classic, Mode::Zen, 1) }));
    let mut error_after = |steps: std::ops::RangeInclusive<u64>| {
        steps.for_each(|step| {
            writer.push(Record { at: Micros::seconds(600 * step), entry: LogEntry::TimePassed })
        });
        writer.seal();
        error(writer.bytes())
    };
    assert!(error_after(1..=6000).contains("records are missing"));
    assert!(error_after(6001..=6001).contains("1000 hours"));
}

#[test]
fn seeking_either_way_reaches_what_playing_through_does() {
    let session = bot_game(Setup::new(Preset::Modern, Mode::Zen, 5), 1500);
    let (mut replay, mut random) = (replay_of(&session), RandomStream::new(6));
    for _ in 0..30 {
        let to = Micros::millis(random.below(replay.length().as_millis() as usize) as u64);
        let mut steady = replay_of(&session);
        (1..=100).for_each(|percent| _ = steady.seek(to * percent / 100));
        replay.seek(to);
        assert_eq!(replay.engine(), steady.engine());
    }
    for pieces in [700, 699, 1, 0, 1500] {
        replay.seek_piece(pieces);
        assert_eq!(replay.engine().scoreboard().pieces(), pieces);
    }
}

#[test]
fn taking_over_gives_a_practice_game_with_a_log_of_its_own() {
    let session = bot_game(Setup::new(Preset::Modern, Mode::Sprint, 7), 200);
    let mut replay = replay_of(&session);
    replay.seek(replay.length() / 2);
    let mut taken = replay.take_over(header(Setup::daily(1)));
    assert_eq!(taken.engine(), replay.engine());
    taken.seal();
    assert!(verify(taken.log().bytes()).unwrap().is_practice() && !session.is_practice());
}

#[test]
fn line_times_end_at_the_time_of_the_race() {
    let session = bot_game(Setup::new(Preset::Modern, Mode::Sprint, 7), 200);
    let times = line_times(session.log());
    assert!(times.len() >= 40 && times.is_sorted());
    assert_eq!(times[39], session.engine().now());
}

#[test]
fn every_kind_of_record_has_a_code_of_its_own_and_reads_back() {
    let mut log = GameLog::new(header(Setup::daily(1)));
    let mut written = Vec::new();
    for (entry, code) in LogEntry::BY_CODE.into_iter().zip(0..) {
        assert_eq!(entry.code(), code);
        let entry =
            [3, 8].into_iter().find_map(|it| LogEntry::from_code(code, || Some(it))).unwrap();
        written.push(Record { at: Micros::seconds(u64::from(code) + 1), entry });
    }
    written.iter().for_each(|&record| log.push(record));
    log.seal();
    let read = GameLog::decode(log.bytes().to_vec()).unwrap().undamaged().unwrap();
    assert_eq!(read.records().collect::<Vec<_>>(), written);
}

#[test]
fn what_this_version_does_not_know_is_refused_as_coming_from_a_newer_one() {
    let start = "id=1\tstarted=0\trules=modern\tmode=zen\tsize=10x20\tlevel=1\tseed=1";
    let refusal = |bytes| GameLog::decode(bytes).unwrap_err().to_string();
    for (fields, unknown) in [
        (format!("{start}\trandomizer=tgm"), "randomizer=tgm"),
        (format!("{start}\tgravity=20\tarranged=true"), "gravity=20"),
        (format!("{start}\tghost=faint"), "ghost=faint"),
        (format!("{start}\tqueue=TIP"), "queue=TIP"),
        (start.replace("zen", "puzzle"), "mode=puzzle"),
    ] {
        let expected = format!("from a newer tetrominotris, with '{unknown}' in its setup");
        assert_eq!(refusal(forged(&[fields.as_bytes()])), expected);
    }
    let mut with_new_record = forged(&[start.as_bytes(), &[0x1F, 200]]);
    assert!(refusal(with_new_record.clone()).ends_with("with a record of kind 200"));
    with_new_record[4] = 1;
    assert!(verify(&with_new_record).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn a_log_of_version_1_is_continued_in_version_1() {
    let mut bytes = forged(&[FIELDS.as_bytes()]);
    bytes[4] = 1;
    let mut session = verify(&bytes).unwrap();
    mash(&mut session, &mut RandomStream::new(1));
    assert!(session.log().bytes().starts_with(&bytes));
    assert_eq!(verify(session.log().bytes()).unwrap().result(), session.result());
}

#[test]
fn a_board_that_is_streamed_keeps_up_with_the_game_however_it_is_split() {
    let mut random = RandomStream::new(7);
    for _ in 0..50 {
        let mut session = Session::new(header(random_setup(&mut random)));
        let (mut sender, mut receiver) = (BoardSender::default(), BoardReceiver::default());
        for _ in 0..200 {
            let at = session.engine().now() + Micros::millis(random.below(400) as u64);
            session.tick(at, Some(random.pick(&STEERING)));
            loop {
                let update = sender.next_update(&session, 1 + random.below(40));
                let is_last =
                    matches!(update, BoardUpdate::Records(Records { idle_millis: Some(_), .. }));
                receiver.receive(update).unwrap();
                if is_last {
                    break;
                }
            }
            assert_eq!(receiver.session().unwrap().engine(), session.engine());
        }
    }
}

#[test]
fn a_game_that_was_taken_over_starts_again_from_the_same_moment_even_after_a_resume() {
    let session = bot_game(Setup::new(Preset::Modern, Mode::Versus, 7), 30);
    let mut replay = replay_of(&session);
    replay.seek(replay.length() / 2);
    let mut taken = replay.take_over(session.header().clone());
    mash(&mut taken, &mut RandomStream::new(1));
    let again = |it: &Session| it.take_over_again(it.header().clone());
    assert_eq!(again(&verify(taken.log().bytes()).unwrap()).unwrap().engine(), replay.engine());
    assert!(again(&session).is_none());
}
