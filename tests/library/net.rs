//! Hubs, clients and links, with the bytes carried by hand.

use crate::support::{bot_game, mutated};
use tetrominotris::engine::*;
use tetrominotris::net::audience::WatchPolicy;
use tetrominotris::net::client::{Client, WatchableGame};
use tetrominotris::net::client_link::{ClientLink, Incoming, LinkError, Response};
use tetrominotris::net::frame;
use tetrominotris::net::hub::{Hub, HubKind};
use tetrominotris::net::hub_greeting;
use tetrominotris::net::peer_message::FromCaller;
use tetrominotris::net::protocol::{PeerId, Query, Reply, Request, TableChoice, VERSION, Welcome};
use tetrominotris::net::rate_limit::RateLimit;
use tetrominotris::net::server_link::{ClientRequest, ServerLink};
use tetrominotris::play::score_report::ScoreStatus;

const STEP: Micros = Micros::millis(10);

/// Returns the bytes with which a hub makes a call and sends these messages.
fn call_bytes(messages: &[&[u8]]) -> Vec<u8> {
    let mut hub = Hub::new(HubKind::Game, None);
    hub.add_dialled(PeerId::Dialled(1), Some(()));
    messages.iter().for_each(|bytes| hub.send(PeerId::Dialled(1), bytes).unwrap());
    hub.peers.remove(0).outbox
}

#[test]
fn a_caller_is_reported_with_its_first_message_unless_it_is_silent_or_of_another_version() {
    let mut hub = Hub::new(HubKind::Game, None);
    ["speaks", "newer", "silent"]
        .into_iter()
        .for_each(|user| hub.accept((), user.into(), Micros::ZERO));
    let bytes = call_bytes(&[b"one", b"two"]);
    bytes.iter().for_each(|&byte| hub.bytes_arrived(0, &[byte], Micros::ZERO));
    hub.bytes_arrived(1, &[&[VERSION + 1], &bytes[1..]].concat(), Micros::ZERO);
    hub.remove_closed(hub.next_deadline(Micros::ZERO).unwrap());
    let id = PeerId::Accepted(1);
    assert_eq!(
        hub.replies,
        [
            Reply::Called { id, user: "speaks".into(), bytes: b"one".into() },
            Reply::Data { from: id, bytes: b"two".into() }
        ]
    );
    assert_eq!((hub.peers.len(), hub.next_deadline(Micros::ZERO)), (1, None));
}

#[test]
fn one_user_cannot_take_every_connection() {
    let mut hub = Hub::new(HubKind::Room, None);
    (0..1000).for_each(|_| hub.accept((), "greedy".into(), Micros::ZERO));
    let count = hub.peers.len();
    hub.accept((), "another".into(), Micros::ZERO);
    assert!(count < 1000 && hub.peers.len() == count + 1);
}

#[test]
fn sixty_connections_of_one_user_together_send_a_game_two_kilobytes_a_second() {
    let (mut hub, chatter) = (Hub::new(HubKind::Game, None), call_bytes(&[&[0; 1000]]));
    let (greeting, message) = chatter.split_at(hub_greeting::encode(None).len());
    (0..60).for_each(|_| hub.accept((), "chatty".into(), Micros::ZERO));
    hub.accept((), "quiet".into(), Micros::ZERO);
    (0..60).for_each(|index| hub.bytes_arrived(index, greeting, Micros::ZERO));
    for now in (0..10_000).map(|step| STEP * step) {
        for index in 0..60 {
            if hub.throttled_until(&hub.peers[index], now).is_none() {
                hub.bytes_arrived(index, message, now);
            }
        }
        assert_eq!(hub.throttled_until(&hub.peers[60], now), None);
    }
    assert!((190..=220).contains(&hub.replies.len()), "{} kB in 100 s", hub.replies.len());
}

#[test]
fn whatever_callers_send_a_game_keeps_at_most_one_watcher_for_each() {
    let game = bot_game(Setup::new(Preset::Modern, Mode::Zen, 1), 20);
    let honest = call_bytes(&[&frame::encode(&vec![FromCaller::Watch])[..]; 2]);
    for seed in 0..500 {
        let (mut hub, mut client, mut random) =
            (Hub::new(HubKind::Game, None), Client::default(), RandomStream::new(seed));
        for (index, now) in (0..5).map(|index| (index, STEP * index as u64)) {
            client.present(Some(WatchableGame::solo(&game, WatchPolicy::Anyone, None)), now);
            hub.accept((), "user".into(), now);
            hub.bytes_arrived(index, &mutated(&honest, &mut random), now);
            hub.replies.drain(..).for_each(|reply| client.receive(reply, now));
            assert!(client.audience.names().count() <= index + 1);
        }
    }
}

#[test]
fn a_burst_passes_and_a_flood_is_held_to_the_rate() {
    let mut rate_limit = RateLimit::default();
    rate_limit.charge(RateLimit::COST_PER_BYTE * 1_000_000, Micros::ZERO);
    assert_eq!(rate_limit.next_deadline(Micros::ZERO), None);
    rate_limit.charge(RateLimit::COST_PER_BYTE * 4_000_000, Micros::ZERO);
    assert_eq!(rate_limit.next_deadline(Micros::ZERO), Some(Micros::seconds(10)));
}

fn link() -> (ClientLink, ServerLink) {
    let welcome = Welcome { person: "user".into(), unix_time: 0, places: 3 };
    (ClientLink::new(Micros::ZERO), ServerLink::new(welcome, Micros::ZERO))
}

fn all_heard(link: &mut ClientLink, bytes: &[u8], now: Micros) -> Result<Vec<Incoming>, LinkError> {
    link.bytes_arrived(bytes, now);
    std::iter::from_fn(|| link.receive().transpose()).collect()
}

#[test]
fn a_query_and_its_answer_cross_a_link_a_byte_at_a_time() {
    let ((mut link, mut downlink), log) = (link(), vec![7; 20_000]);
    link.ask(Query::Enter { initials: None, ended_at: 0 }, &log, Micros::ZERO);
    let job = |&byte: &u8| {
        downlink.bytes_arrived(&[byte], Micros::ZERO);
        downlink.receive(Micros::ZERO).unwrap()
    };
    let chores: Vec<ClientRequest> = link.outbox.iter().filter_map(job).collect();
    assert_eq!(
        chores,
        [ClientRequest::Answer {
            query: Query::Enter { initials: None, ended_at: 0 },
            upload: log.clone()
        }]
    );
    let response = || Response { body: log.clone(), status: ScoreStatus::Done };
    downlink.respond(response());
    let heard: Vec<Incoming> = downlink
        .outbox
        .iter()
        .flat_map(|&it| all_heard(&mut link, &[it], Micros::ZERO).unwrap())
        .collect();
    assert_eq!(heard[1..], [Incoming::Response(response())]);
}

#[test]
fn a_host_cannot_send_what_was_not_asked_for() {
    for reply in [Reply::Part(vec![0]), Reply::Done(ScoreStatus::Done)] {
        let (mut link, mut downlink) = link();
        downlink.send(&reply);
        assert_eq!(all_heard(&mut link, &downlink.outbox, Micros::ZERO), Err(LinkError::Malformed));
    }
}

#[test]
fn an_idle_link_has_no_timer_and_each_end_notices_when_the_other_has_gone() {
    let (mut link, mut downlink) = link();
    all_heard(&mut link, &downlink.outbox, Micros::ZERO).unwrap();
    downlink.bytes_arrived(&link.outbox, Micros::ZERO);
    assert_eq!((link.next_deadline(), downlink.next_deadline(false, Micros::ZERO)), (None, None));
    let later = Micros::seconds(60);
    assert_eq!(link.check(later), Ok(()));
    assert_eq!(link.check(link.next_deadline().unwrap()), Err(LinkError::Timeout));
    downlink.ping_if_quiet(later);
    assert!(
        !downlink.is_gone(later) && downlink.is_gone(downlink.next_deadline(false, later).unwrap())
    );
}

#[test]
fn a_client_that_asks_without_reading_is_not_listened_to() {
    let (mut link, mut downlink) = link();
    (0..100).for_each(|_| link.ask(Query::Tables(TableChoice::All), &[], Micros::ZERO));
    link.send(&Request::Ping);
    downlink.bytes_arrived(&link.outbox, Micros::ZERO);
    while downlink.receive(Micros::ZERO).unwrap().is_some() {
        downlink.respond(Response { body: vec![0; 100_000], status: ScoreStatus::Done });
    }
    assert!(downlink.outbox.len() < 300_000 && !downlink.wants_bytes(Micros::ZERO));
    downlink.outbox.clear();
    assert_eq!(downlink.next_deadline(false, Micros::ZERO), Some(Micros::ZERO));
}

#[test]
fn watchers_who_keep_rejoining_leave_a_distant_player_within_the_hosts_limit() {
    let game = bot_game(Setup::new(Preset::Modern, Mode::Zen, 1), 2000);
    let (mut client, (mut link, mut downlink)) = (Client::default(), link());
    let watch = frame::encode(&vec![FromCaller::Watch]);
    for now in (0..1500).map(|step| STEP * 2 * step) {
        // A hub accepts one connection in five milliseconds.
        for number in (0..4).map(|it| (now.as_millis() as u32 / 5 + it) % 100) {
            let (id, user, bytes) =
                (PeerId::Accepted(number), format!("user{number}"), watch.clone());
            client.receive(Reply::Gone(id), now);
            client.receive(Reply::Called { id, user, bytes }, now);
        }
        [now, now + STEP].into_iter().for_each(|now| {
            client.present(Some(WatchableGame::solo(&game, WatchPolicy::Anyone, None)), now)
        });
        client.take_requests(false).for_each(|request| link.send(&request));
        downlink.bytes_arrived(&std::mem::take(&mut link.outbox), now);
        while downlink.receive(now).unwrap().is_some() {}
        assert!(downlink.wants_bytes(now), "held up after {now:?}");
    }
}

#[test]
fn a_listed_client_that_falls_silent_is_pinged_once_and_then_gone_unless_it_answers() {
    for answers in [true, false] {
        let (mut link, mut downlink) = link();
        link.send(&Request::Ping);
        let mut carry = |downlink: &mut ServerLink, now| {
            all_heard(&mut link, &std::mem::take(&mut downlink.outbox), now).unwrap();
            downlink.bytes_arrived(&std::mem::take(&mut link.outbox), now);
            downlink.receive(now).unwrap();
        };
        carry(&mut downlink, Micros::ZERO);
        let now = downlink.next_deadline(true, Micros::ZERO).unwrap();
        downlink.ping_if_quiet(now);
        if answers {
            carry(&mut downlink, now);
        }
        assert_eq!(
            downlink.next_deadline(true, now).map(|at| downlink.is_gone(at)),
            (!answers).then_some(true)
        );
    }
}
