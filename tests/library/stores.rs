//! Settings, and the history of games.

use crate::support::{bot_game, header, mutated};
use std::fs;
use tetrominotris::engine::{Game, *};
use tetrominotris::play::session::Session;
use tetrominotris::settings::{Setting, Settings};
use tetrominotris::store::files::decode;
use tetrominotris::store::games::GamesFolder;
use tetrominotris::store::history::{self, GAMES_KEPT};
use tetrominotris::store::log_file::LogFile;
use tetrominotris::store::settings_file;
use tetrominotris::text::LineError;

const SETTINGS: &str = include_str!("../golden/settings");

fn parse(text: &str) -> (Settings, Vec<LineError>) {
    let check_theme =
        |name: &str| if name == "lost" { Err("no such theme".into()) } else { Ok(()) };
    let mut errors = Vec::new();
    (settings_file::parse(text, check_theme, &mut errors), errors)
}

#[test]
fn a_released_settings_file_keeps_its_meaning() {
    let (settings, errors) = parse(SETTINGS);
    let values: Vec<String> = Setting::ALL.iter().map(|&setting| settings.get(setting)).collect();
    assert_eq!(
        values.join(" "),
        "modern sprint 5 gameboy bag:2 3 off 100 0 on".to_owned() + &" default".repeat(10)
    );
    assert_eq!(errors, []);
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_the_rest_still_count() {
    let (settings, errors) =
        parse("RULES\t= \"Nes\" # mine\nmode = fast\nspeed = 3\ntheme = lost\nlevel\nlevel=7");
    assert_eq!((settings.rules, settings.mode, settings.level), (Some(Preset::Nes), None, Some(7)));
    assert_eq!(errors.iter().map(|error| error.line).collect::<Vec<_>>(), [2, 3, 4, 5]);
    assert!(errors[0].cause.contains("'fast'") && errors[0].cause.contains("sprint"));
}

#[test]
fn whatever_a_settings_file_yields_can_be_set_again() {
    let mut random = RandomStream::new(1);
    for _ in 0..3000 {
        let (settings, _) = parse(&decode(&mutated(SETTINGS.as_bytes(), &mut random)));
        let mut again = Settings::default();
        Setting::ALL
            .iter()
            .for_each(|&setting| again.set(setting, &settings.get(setting)).unwrap());
        assert_eq!(again, settings);
    }
}

#[test]
fn saving_one_setting_leaves_the_players_other_lines_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), "# mine\nrules = nes\nnonsense").unwrap();
    settings_file::save(file.path(), Setting::Rules, "modern", |_| false).unwrap();
    settings_file::save(file.path(), Setting::Sound, "on", |_| false).unwrap();
    assert_eq!(
        fs::read_to_string(file.path()).unwrap(),
        "# mine\nrules = modern\nnonsense\nsound = on\n"
    );
}

fn store(games: &GamesFolder, session: &Session) -> String {
    let mut file = LogFile::new(games.clone(), session.header());
    file.append(session.log().bytes()).unwrap();
    let name = file.name().to_owned();
    if session.engine().outcome().is_some() {
        file.finish();
    }
    name
}

/// A game of this many hard drops, given up if it has not ended by then.
fn dropped(seed: u64, drops: usize) -> Session {
    let mut session = Session::new(header(Setup::new(Preset::Classic, Mode::Marathon, seed)));
    for input in std::iter::repeat_n(Input::HardDrop, drops).chain([Input::GiveUp]) {
        session.tick(Micros::ZERO, Some(input));
    }
    session
}

#[test]
fn the_history_is_rebuilt_from_the_logs_whatever_happens_to_its_index() {
    let folder = tempfile::tempdir().unwrap();
    let games = GamesFolder::new(folder.path().into());
    let names = [1, 2, 3].map(|seed| store(&games, &dropped(seed, 30)));
    let listed = history::list(&games);
    assert_eq!(listed[0].result, dropped(3, 30).result());
    assert_eq!(history::list(&games), listed);
    fs::write(folder.path().join("history"), "rubbish").unwrap();
    assert_eq!(history::list(&games), listed);
    fs::remove_file(games.path(&names[2])).unwrap();
    assert_eq!(history::list(&games), listed[1..]);
}

#[test]
fn pruning_spares_the_newest_games_the_bests_and_the_unfinished() {
    let folder = tempfile::tempdir().unwrap();
    let games = GamesFolder::new(folder.path().into());
    let unfinished = store(&games, &bot_game(Setup::new(Preset::Nes, Mode::Zen, 0), 3));
    let best = store(&games, &dropped(1, 30));
    let ordinary: Vec<String> =
        (2..GAMES_KEPT as u64 + 7).map(|seed| store(&games, &dropped(seed, 1))).collect();
    history::prune(&games, &history::list(&games));
    let mut names = games.names();
    names.sort();
    assert_eq!(names, [&[unfinished, best], &ordinary[5..]].concat());
    assert_eq!(history::list(&games).len(), GAMES_KEPT + 2);
}

#[test]
fn games_are_pruned_by_when_they_ended_and_restarts_do_not_push_out_real_ones() {
    let folder = tempfile::tempdir().unwrap();
    let games = GamesFolder::new(folder.path().into());
    let practice = |seed| {
        let setup = Setup {
            origin: SeedOrigin::Arranged,
            ..Setup::new(Preset::Classic, Mode::Marathon, seed)
        };
        let mut session = Session::new(header(setup));
        (0..30).for_each(|_| _ = session.tick(Micros::ZERO, Some(Input::HardDrop)));
        session
    };
    let real: Vec<String> =
        (0..=GAMES_KEPT as u64).map(|seed| store(&games, &practice(seed))).collect();
    let later = std::time::SystemTime::now() + std::time::Duration::from_secs(60);
    fs::File::open(games.path(&real[0])).unwrap().set_modified(later).unwrap();
    (5000..5020).for_each(|seed| _ = store(&games, &dropped(seed, 1)));
    history::prune(&games, &history::list(&games));
    let gone: Vec<&String> = real.iter().filter(|name| !games.path(name).exists()).collect();
    assert_eq!((gone, games.names().len()), (vec![&real[1]], GAMES_KEPT + 20));
}

#[test]
fn released_records_replays_and_matches_keep_their_meaning() {
    use tetrominotris::store::{held_seats, high_scores::ScoreFile, match_tallies};
    let golden = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let file = ScoreFile::shared(golden.join("records"));
    let tables = file.read(3).unwrap().tables;
    let [record] = tables.all_rows().collect::<Vec<_>>()[..] else { panic!("{tables:?}") };
    assert_eq!((record.initials.as_str(), record.start_level), ("XYZ", Some(3)));
    assert_eq!(file.log_of(record).unwrap().header.id, record.result.id);
    let games = GamesFolder::new(golden);
    let tallies = match_tallies::tallies(&games);
    assert_eq!(
        ["bot:hard", "root"].map(|it| [tallies[it].ours, tallies[it].theirs]),
        [[0, 1], [2, 0]]
    );
    let [seat] = held_seats::list(&games, "example.org")[..] else { panic!("one seat is held") };
    assert_eq!((seat.ticket.match_id.0, seat.room.process), (0x61cb_ffd5_b22b_52d9, 32061));
}
