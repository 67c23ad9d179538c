//! Hubs, clients and links, with the bytes carried by hand.

use crate::support::{bot_game, header, mutated};
use tetrominotris::bot::{BotPlayer, Pace, Strategy};
use tetrominotris::engine::{Game, *};
use tetrominotris::net::audience::WatchPolicy;
use tetrominotris::net::client::{Client, WatchableGame};
use tetrominotris::net::client_link::{ClientLink, Incoming, LinkError, Response};
use tetrominotris::net::frame;
use tetrominotris::net::hub::Hub;
use tetrominotris::net::peer_message::{FromWatcher, PeerMessage};
use tetrominotris::net::protocol::{PeerId, Query, Reply, Request, TableChoice, VERSION, Welcome};
use tetrominotris::net::rate_limit::RateLimit;
use tetrominotris::net::server_link::{ClientRequest, ServerLink};
use tetrominotris::net::spectator::WatchState;
use tetrominotris::play::score_report::ScoreStatus;
use tetrominotris::play::session::Session;

const STEP: Micros = Micros::millis(10);

/// A program on the host. A hub's socket is the number of the connection.
struct Program {
    hub: Hub<usize>,
    client: Client,
    game: Option<Session>,
    watchers: WatchPolicy,
}

#[derive(Default)]
struct Host {
    programs: Vec<Program>,
    connections: usize,
    now: Micros,
}

impl Host {
    fn of(count: usize) -> Self {
        let program = |id| Program {
            hub: Hub::new(id as u64),
            client: Client::default(),
            game: None,
            watchers: WatchPolicy::Anyone,
        };
        let mut host = Self { programs: (0..count).map(program).collect(), ..Self::default() };
        (0..count).for_each(|caller| (0..caller).for_each(|called| host.connect(caller, called)));
        host
    }

    fn connect(&mut self, caller: usize, called: usize) {
        self.connections += 1;
        self.programs[caller].hub.admit(
            self.connections,
            format!("user{called}"),
            Some(called as u64),
        );
        self.programs[called].hub.admit(self.connections, format!("user{caller}"), None);
    }

    /// `tamper` gets all bytes on their way.
    fn step(&mut self, mut tamper: impl FnMut(Vec<u8>) -> Vec<u8>) {
        self.now += STEP;
        let mut under_way = Vec::new();
        for (sender, Program { hub, client, game, watchers }) in
            self.programs.iter_mut().enumerate()
        {
            hub.replies.drain(..).for_each(|reply| client.receive(reply, self.now));
            client.advance(self.now);
            client.present(
                game.as_ref().map(|it| WatchableGame::solo(it, *watchers, None)),
                self.now,
            );
            client.take_requests(true).for_each(|request| hub.request(request).unwrap());
            under_way.extend(
                hub.peers
                    .iter_mut()
                    .map(|it| (sender, it.socket, it.is_closed, std::mem::take(&mut it.outbox))),
            );
            hub.remove_closed();
        }
        for (sender, socket, is_closed, bytes) in under_way {
            let bytes = if bytes.is_empty() { bytes } else { tamper(bytes) };
            for (_, Program { hub, .. }) in
                self.programs.iter_mut().enumerate().filter(|(index, _)| *index != sender)
            {
                if let Some(index) = hub.peers.iter().position(|peer| peer.socket == socket) {
                    hub.bytes_arrived(index, &bytes, self.now);
                    hub.peers[index].is_closed |= is_closed;
                }
            }
        }
    }

    fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.step(|bytes| bytes));
    }

    /// The last program starts to watch the first.
    fn watch(&mut self, game: Session) {
        self.programs[0].game = Some(game);
        self.run(5);
        let client = &mut self.programs.last_mut().unwrap().client;
        client.watch(client.players()[0]);
    }

    fn viewing(&self) -> WatchState {
        self.programs.last().unwrap().client.spectator.as_ref().unwrap().state
    }

    fn is_watcher_up_to_date(&self) -> bool {
        let seen = self.programs.last().unwrap().client.spectator.as_ref().unwrap().boards()[0];
        seen.map(|it| it.engine()) == self.programs[0].game.as_ref().map(Game::engine)
    }
}

#[test]
fn a_watcher_joins_a_long_game_at_its_present_and_then_sees_every_change() {
    for &preset in Preset::ALL {
        let mut host = Host::of(2);
        host.watch(bot_game(Setup::new(preset, Mode::Zen, 1), 5000));
        host.run(30);
        let mut bot_player = BotPlayer::new(&Strategy::SURVIVOR, Pace::WATCHABLE);
        for _ in 0..300 {
            assert!(host.is_watcher_up_to_date(), "{preset:?}");
            bot_player.step(host.programs[0].game.as_mut().unwrap());
            host.run(3);
        }
    }
}

#[test]
fn someone_who_gets_no_answer_is_refused_and_cannot_ask_again_during_that_game() {
    let mut host = Host::of(2);
    host.programs[0].watchers = WatchPolicy::Ask;
    host.watch(Session::new(header(Setup::daily(1))));
    host.run(5);
    assert_eq!(
        (host.viewing(), host.programs[0].client.audience.asker()),
        (WatchState::Asking, Some("user1"))
    );
    host.run(2100);
    assert_eq!(host.viewing(), WatchState::Refused);
    host.watch(host.programs[0].game.clone().unwrap());
    host.run(5);
    assert_eq!(
        (host.viewing(), host.programs[0].client.audience.asker()),
        (WatchState::Refused, None)
    );
}

#[test]
fn two_who_call_each_other_at_once_keep_one_connection() {
    let mut host = Host::of(2);
    host.connect(0, 1);
    host.programs
        .iter_mut()
        .zip(1..)
        .for_each(|(it, id)| it.client.join_lobby(id, None, Preset::Modern));
    host.run(10);
    for Program { hub, client, .. } in &host.programs {
        assert_eq!(
            (hub.peers.len(), client.matchmaking.lobby.as_ref().unwrap().listings().len()),
            (1, 1)
        );
    }
}

#[test]
fn one_user_cannot_take_every_connection() {
    let mut hub = Hub::new(0);
    (0..1000).for_each(|_| hub.admit((), "greedy".into(), None));
    let count = hub.peers.len();
    hub.admit((), "another".into(), None);
    assert!(count < 1000 && hub.peers.len() == count + 1);
}

#[test]
fn whatever_becomes_of_the_bytes_between_hubs_the_players_game_is_untouched() {
    for seed in 0..300 {
        let (mut host, mut random) = (Host::of(3), RandomStream::new(seed));
        let game = bot_game(Setup::new(Preset::Modern, Mode::Zen, seed), 20);
        host.programs
            .iter_mut()
            .zip(1..)
            .for_each(|(it, id)| it.client.join_lobby(id, Some("user0".into()), Preset::Modern));
        host.watch(game.clone());
        (0..20).for_each(|_| {
            host.step(
                |bytes| if random.below(3) == 0 { mutated(&bytes, &mut random) } else { bytes },
            )
        });
        assert_eq!(host.programs[0].game.as_ref().unwrap().engine(), game.engine());
        assert!(host.programs.iter().all(|it| it.client.people.len() <= 2));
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
    let welcome = Welcome { login: "user".into(), unix_time: 0, places: 3 };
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
    assert_eq!(
        (link.next_deadline(false), downlink.next_deadline(false, Micros::ZERO)),
        (None, None)
    );
    let later = Micros::seconds(60);
    assert_eq!(link.check(later), Ok(()));
    assert_eq!(link.check(link.next_deadline(false).unwrap()), Err(LinkError::Timeout));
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
fn asking_again_and_again_shows_the_question_only_once() {
    let mut host = Host::of(2);
    host.programs[0].watchers = WatchPolicy::Ask;
    let game = Session::new(header(Setup::daily(1)));
    host.watch(game.clone());
    host.watch(game);
    host.run(5);
    assert_eq!(
        (host.viewing(), host.programs[0].client.audience.asker()),
        (WatchState::Refused, None)
    );
}

#[test]
fn watchers_who_keep_rejoining_leave_a_distant_player_within_the_hosts_limit() {
    let game = bot_game(Setup::new(Preset::Modern, Mode::Zen, 1), 2000);
    let (mut client, (mut link, mut downlink)) = (Client::default(), link());
    for id in 0..100 {
        client.receive(
            Reply::Peer {
                id: PeerId(id),
                user: format!("user{id}"),
                version: VERSION,
                status: Vec::new(),
            },
            Micros::ZERO,
        );
    }
    for now in (0..1500).map(|step| STEP * 2 * step) {
        for (id, message) in
            (0..100).flat_map(|id| [FromWatcher::Stop, FromWatcher::Watch].map(|it| (id, it)))
        {
            client.receive(
                Reply::Data {
                    from: PeerId(id),
                    bytes: frame::encode(&PeerMessage::ToPlayer(message)),
                },
                now,
            );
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
