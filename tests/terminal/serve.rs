//! `--serve`, spoken to directly.

use crate::harness::games::{dropped, marathon, won_daily};
use crate::harness::{Home, stdout, wakeups_of};
use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::time::Duration;
use tetrominotris::engine::{Micros, SeedOrigin, Setup};
use tetrominotris::net::client_link::{ClientLink, Incoming, Response};
use tetrominotris::net::frame;
use tetrominotris::net::listing::{Listing, PlayerId, PlayerListing};
use tetrominotris::net::protocol::{Query, Reply, Request};
use tetrominotris::play::score_report::ScoreStatus;

struct Served {
    child: Child,
    link: ClientLink,
}

impl Served {
    fn start(home: &Home, flags: &str) -> Self {
        let mut command = home.game(&format!("--serve {flags}"));
        let child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut served = Self { child, link: ClientLink::new(Micros::ZERO) };
        assert!(matches!(served.hear(), Incoming::Welcome));
        served
    }

    fn flush(&mut self) {
        drop(self.child.stdin.as_mut().unwrap().write_all(&std::mem::take(&mut self.link.outbox)));
    }

    fn hear(&mut self) -> Incoming {
        self.flush();
        loop {
            if let Some(heard) = self.link.receive().unwrap() {
                return heard;
            }
            let mut bytes = [0; 4096];
            let count = self.child.stdout.as_mut().unwrap().read(&mut bytes).unwrap();
            assert!(count > 0, "it has ended");
            self.link.bytes_arrived(&bytes[..count], Micros::ZERO);
        }
    }

    fn ask(&mut self, query: Query, log: &[u8]) -> Response {
        self.link.ask(query, log, Micros::ZERO);
        let Incoming::Response(response) = self.hear() else { panic!("no response") };
        response
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        drop(self.child.wait());
    }
}

fn finished(setup: Setup, id: u64) -> Vec<u8> {
    dropped(setup, id, 100).log().bytes().into()
}

const ENTER: Query = Query::Enter { initials: None, ended_at: i64::MAX };

#[test]
fn a_stream_that_is_cut_at_any_byte_enters_nothing_and_the_whole_enters_once() {
    let (home, log) = (Home::new(), finished(marathon(1), 1));
    let mut link = ClientLink::new(Micros::ZERO);
    link.ask(ENTER, &log, Micros::ZERO);
    let whole = link.outbox;
    for length in (0..=whole.len()).chain([whole.len()]) {
        let mut child = home
            .game("--serve --hiscores table")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(&whole[..length]).unwrap();
        assert!(child.wait().unwrap().success());
        assert_eq!(home.path("table").exists(), length == whole.len());
    }
    assert_eq!(home.read("table").matches("score=").count(), 1);
    assert_eq!(std::fs::read(home.path("table.replays")).unwrap(), log);
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 2, "it touches no other file");
}

#[test]
fn a_game_that_could_not_be_ranked_is_refused_and_initials_stay_text() {
    let home = Home::new();
    let mut served = Served::start(&home, "--hiscores table");
    let mut damaged = finished(marathon(1), 1);
    damaged.pop();
    let practice = finished(Setup { origin: SeedOrigin::Arranged, ..marathon(1) }, 1);
    let forged_daily = finished(Setup { seed: 5, ..Setup::daily(1) }, 1);
    let late_daily = won_daily(-2).log().bytes().into();
    for log in [damaged, practice, forged_daily, late_daily, b"junk".to_vec()] {
        assert!(matches!(served.ask(ENTER, &log).status, ScoreStatus::Refused(_)));
    }
    let tomorrow = won_daily(2).log().bytes().to_vec();
    assert!(matches!(served.ask(ENTER, &tomorrow).status, ScoreStatus::Failed(_)));
    assert!(!home.path("table").exists());
    served.ask(
        Query::Enter { initials: Some("\x1b\ta\nb=cd".into()), ended_at: 0 },
        &finished(marathon(1), 1),
    );
    assert!(stdout(&home.run("--scores --hiscores table")).contains("1  ABC"));
}

#[test]
fn a_table_that_cannot_be_written_is_a_failure_to_try_again_after() {
    let home = Home::new();
    let response =
        Served::start(&home, "--hiscores no/such/table").ask(ENTER, &finished(marathon(1), 1));
    assert_eq!(response.status, ScoreStatus::Failed("no such file or directory".into()));
    assert!(!home.state("").exists());
}

#[test]
fn nonsense_and_oversized_messages_end_it() {
    let home = Home::new();
    let mut too_large = Vec::new();
    frame::write(&Request::Publish(Some(vec![0; 2000])), &mut too_large);
    for bytes in [&b"\xff\xff"[..], b"\x01\x00\x63", &too_large] {
        let mut served = Served::start(&home, "");
        served.link.outbox.extend(bytes);
        served.flush();
        served.child.stdout.as_mut().unwrap().read_to_end(&mut Vec::new()).unwrap();
        assert_eq!(served.child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_hundred_clients_meet_enter_their_scores_and_then_cost_no_wake_up() {
    let home = Home::new();
    let mut clients: Vec<Served> =
        (0..100).map(|_| Served::start(&home, "--hiscores table")).collect();
    for (client, id) in clients.iter_mut().zip(1..) {
        assert!(client.ask(ENTER, &finished(marathon(id), id)).into_body().is_ok());
        let listing =
            Listing::Player(PlayerListing { id: PlayerId(id), waiting: None, game: None });
        client.link.send(&Request::Publish(Some(listing.encode())));
        client.flush();
    }
    assert!(stdout(&home.run("--scores --hiscores table")).contains("  3  "));
    for client in &mut clients {
        client.link.send(&Request::Subscribe(true));
        let heard = std::iter::repeat_with(|| client.hear());
        assert_eq!(
            heard.filter(|it| matches!(it, Incoming::Hub(Reply::Listing { .. }))).take(99).count(),
            99
        );
    }
    let wakeups = || clients.iter().map(|it| wakeups_of(it.child.id())).sum::<u64>();
    // The time is the input here: wake-ups are counted over this period.
    let is_quiet = || {
        let before = wakeups();
        std::thread::sleep(Duration::from_millis(500));
        wakeups() == before
    };
    assert!((0..5).any(|_| is_quiet()));
}
