//! Logs, scores and history, each at one size and at ten times that.

use crate::harness::games::save;
use crate::harness::{Home, Link, Player, stdout};
use crate::{median, median_of_five, timed};
use std::time::Duration;
use tetrominotris::bot::{BotPlayer, Pace, Strategy};
use tetrominotris::engine::{Game, *};
use tetrominotris::play::local_time::LocalTime;
use tetrominotris::play::log::GameId;
use tetrominotris::play::log::{GameLog, Header};
use tetrominotris::play::ranking::HighScore;
use tetrominotris::play::replay::Replay;
use tetrominotris::play::session::Session;
use tetrominotris::store::games::GamesFolder;
use tetrominotris::store::high_scores::line_of;
use tetrominotris::store::lease::LeaseChange;
use tetrominotris::store::log_file::LogFile;

fn played(mode: Mode, seed: u64, pieces: u32) -> Session {
    let header = Header {
        id: GameId(seed),
        started: 1_800_000_000,
        setup: Setup::new(Preset::Modern, mode, seed),
        opponent: None,
    };
    let (mut session, mut bot_player) =
        (Session::new(header), BotPlayer::new(&Strategy::SURVIVOR, Pace::WATCHABLE));
    while session.engine().outcome().is_none() && session.engine().scoreboard().pieces() < pieces {
        bot_player.step(&mut session);
    }
    session
}

/// From the start of the program until the menu shows this.
fn start_up(home: &Home, text: &str) -> Duration {
    let once = |_| {
        let mut player = None;
        timed(|| _ = player.insert(Player::spawn(home.game(""), (80, 24), Link::PERFECT)).see(text))
    };
    median((0..9).map(once))
}

pub fn logs() {
    for pieces in [10_000, 100_000] {
        let (home, session) = (Home::new(), played(Mode::Zen, 1, pieces));
        let mut file = LogFile::new(GamesFolder::new(home.state("")), session.header());
        file.append(session.log().bytes()).unwrap();
        file.change_lease(LeaseChange::Close).unwrap();
        let resume = start_up(&home, "Continue");
        let verify =
            median_of_five(|| stdout(&home.run(&format!("--verify {}", file.path().display()))));
        let log = GameLog::decode(session.log().bytes().to_vec()).unwrap();
        let (mut replay, mut random) = (Replay::new(log).unwrap(), RandomStream::new(1));
        let length = replay.length().0 as usize;
        let seek = (0..500)
            .map(|_| timed(|| replay.seek(Micros(random.below(length) as u64))))
            .max()
            .unwrap();
        let bytes = session.log().bytes().len() / pieces as usize;
        let mut undone = session.clone();
        let undo = (0..2000).map(|_| timed(|| undone.undo())).max().unwrap();
        println!(
            "  {pieces} pieces, {bytes} bytes each: resume {resume:.1?}, --verify {verify:.1?}, slowest seek {seek:.1?}, slowest undo {undo:.1?}"
        );
    }
}

pub fn tables() {
    let sprint = played(Mode::Sprint, 1, 1000);
    for lines in [10_000, 100_000] {
        let (home, mut result, mut random) = (Home::new(), sprint.result(), RandomStream::new(1));
        let line = |id| {
            (result.id, result.time) = (GameId(id), Micros::millis(random.below(900_000) as u64));
            result.table.size.width = 4 + random.below(50) as i32;
            let (initials, person, when) =
                ("ABC".into(), "player".into(), LocalTime::parse("2027-01-02 03:04:05"));
            line_of(&HighScore {
                result: result.clone(),
                initials,
                person,
                when,
                start_level: Some(1),
                replay: None,
            })
        };
        home.write("scores", (1..=lines).map(line).collect::<String>());
        println!(
            "  --scores on {lines} lines: {:.1?}",
            median_of_five(|| stdout(&home.run("--scores --hiscores scores")))
        );
    }
    for saved in [1, 500, 5000] {
        let home = Home::new();
        (0..saved).for_each(|id| save(&home, &id.to_string(), &played(Mode::Zen, id, 1)));
        home.run("--history");
        let (menu, listed) = (start_up(&home, "> Continue"), start_up(&home, "points"));
        println!("  {saved} saved games: the menu {menu:.1?}, with their list {listed:.1?}");
    }
    for games in [0, 1000, 10_000] {
        let home = Home::new();
        (0..games).for_each(|it| {
            home.write(&format!(".local/state/tetrominotris/games/{it}.ttr"), sprint.log().bytes())
        });
        let indexing = timed(|| stdout(&home.run("--history")));
        let printing = median_of_five(|| stdout(&home.run("--history")));
        let mut player = home.open("");
        player.select("History");
        let screen = timed(|| _ = player.press("\r").see("Tab: bests"));
        let start = start_up(&home, "New game");
        println!(
            "  {games} games: start-up {start:.1?}, history screen {screen:.1?}, --history {printing:.1?} ({indexing:.1?} with no index)"
        );
    }
}
