//! What no game writes, and what the tables make of it.

use crate::logs::forged;
use crate::support::{STEERING, bot_game, header, random_setup};
use tetrominotris::engine::{Game, *};
use tetrominotris::play::check;
use tetrominotris::play::log::{GameLog, LogEntry, LogError, Record};
use tetrominotris::play::replay::Replay;
use tetrominotris::play::result::GameResult;
use tetrominotris::play::session::Session;

const TODAY: u32 = 20_000;

fn verify(bytes: Vec<u8>) -> Result<GameResult, LogError> {
    check::verify(&GameLog::decode(bytes)?.undamaged()?, TODAY)
}

#[test]
fn each_kind_of_impossible_log_is_refused_with_its_reason() {
    let (hard_drop, hold, win, give_up, garbage) = (7, 10, 11, 12, 14);
    for (fields, records, reason) in [
        ("modern sprint 1 1", &[win][..], "won short of its goal"),
        ("modern zen 1 1", &[garbage, 4], "garbage in a solo game"),
        ("modern sprint 1 7 day=19999", &[], "another seed"),
        ("modern sprint 1 20001 day=20001", &[], "a day that has not come"),
        ("modern sprint 5 20000 day=20000", &[], "under other rules"),
        ("classic marathon 0 1 queue=IIII", &[], "not marked as practice"),
        ("classic marathon 0 1 stack=####.#####", &[], "not marked as practice"),
        ("classic marathon 0 1", &[15, 15], "taken over"),
        ("classic marathon 0 1", &[15, 16, 9], "taken over"),
        ("nes marathon 30 1", &[], "level is outside its rules"),
        ("modern marathon 0 1", &[], "level is outside its rules"),
        ("classic marathon 0 1", &[hold], "a move that cannot be made"),
        ("classic marathon 0 1", &[give_up, hard_drop], "after its end"),
    ] {
        let [rules, mode, level, seed, more @ ..] = &fields.split(' ').collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        let always = format!(
            "id=1\tstarted=0\trules={rules}\tmode={mode}\tsize=10x20\tlevel={level}\tseed={seed}"
        );
        let header = [&[always.as_str()], more].concat().join("\t");
        let refusal = verify(forged(&[header.as_bytes(), records])).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{fields}: {refusal}");
    }
}

#[test]
fn whatever_a_player_or_the_bot_really_plays_passes() {
    let mut random = RandomStream::new(1);
    let mut ranked = 0;
    for round in 0..600 {
        let setup = if round == 0 { Setup::daily(TODAY) } else { random_setup(&mut random) };
        let mut session = bot_game(setup, if round % 20 == 0 { 400 } else { 0 });
        for _ in 0..400 {
            let at = session.engine().now() + Micros::millis(random.pick(&[0, 30, 900]));
            session.tick(at, Some(random.pick(&STEERING)));
        }
        session.tick(Micros::ZERO, Some(Input::GiveUp));
        let result = verify(session.log().bytes().to_vec()).unwrap();
        assert!(
            result == session.result()
                && (result.rank_value().is_none() || check::is_possible(&result)),
            "{result:?}"
        );
        ranked += usize::from(result.rank_value().is_some());
    }
    assert!(ranked > 100);
}

#[test]
fn a_result_that_no_game_can_have_is_known_without_its_log() {
    let real = bot_game(Setup::new(Preset::Modern, Mode::Sprint, 1), 200).result();
    assert!(real.outcome == Some(Outcome::Won) && check::is_possible(&real));
    let changes: [fn(&mut GameResult); 7] = [
        |it| (it.clears, it.time) = ([0; 4], Micros::ZERO),
        |it| it.time = Micros::seconds(1),
        |it| it.locked = [5; 7],
        |it| it.level = 0,
        |it| it.level = 99,
        |it| it.score = u64::MAX,
        |it| it.table.size.width = -1,
    ];
    for change in changes {
        let mut result = real.clone();
        change(&mut result);
        assert!(!check::is_possible(&result), "{result:?}");
    }
}

#[test]
fn a_small_log_that_asks_for_much_work_is_refused() {
    let setup = Setup { size: Setup::LARGEST, ..Setup::new(Preset::Modern, Mode::Versus, 1) };
    let mut log = GameLog::new(header(setup));
    (0..500).for_each(|_| {
        log.push(Record { at: Micros::ZERO, entry: LogEntry::Input(Input::Garbage(255)) })
    });
    assert_eq!(check::verify(&log, TODAY), Err(LogError::TooMuchWork));
}

/// The next few pieces after those in view.
fn hidden_pieces(session: &Session) -> Vec<Piece> {
    let (mut engine, mut pieces) = (session.engine().clone(), Vec::new());
    for key in [Input::LeftWall, Input::RightWall, Input::Left].into_iter().cycle().take(12) {
        engine.tick(engine.now() + Micros::millis(300), Some(key));
        engine.tick(engine.now(), Some(Input::HardDrop));
        pieces.extend(engine.previews().last().map(|dealt| dealt.piece));
    }
    pieces
}

#[test]
fn taking_over_an_unfinished_ranked_game_does_not_show_its_coming_pieces() {
    let take_over = |log: &GameLog, piece| {
        let mut replay = Replay::new(log.clone()).unwrap();
        replay.seek_piece(piece);
        replay.take_over(header(Setup::daily(5)))
    };
    let setup = Setup::new(Preset::Modern, Mode::Marathon, 1);
    let (earlier, mut ranked) = (bot_game(setup.clone(), 5), bot_game(setup, 9));
    let taken = take_over(ranked.log(), 9);
    assert!(taken.engine().previews().eq(ranked.engine().previews()));
    assert_ne!(hidden_pieces(&taken), hidden_pieces(&ranked));
    assert_ne!(hidden_pieces(&take_over(taken.log(), 5)), hidden_pieces(&earlier));
    assert_eq!(verify(taken.log().bytes().to_vec()), Ok(taken.result()));

    ranked.tick(Micros::ZERO, Some(Input::GiveUp));
    assert_eq!(hidden_pieces(&take_over(ranked.log(), 5)), hidden_pieces(&earlier));
}
