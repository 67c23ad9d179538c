//! A host in memory, with the real rooms and clients on it. Each game reaches its hub through a
//! link that can be delayed, stalled in either direction, or cut.

use std::collections::{BTreeMap, VecDeque};
use tetrominotris::engine::Micros;
use tetrominotris::net::client::Client;
use tetrominotris::net::frame;
use tetrominotris::net::listing::PlayerId;
use tetrominotris::net::protocol::{Address, PeerId, Reply, Request, ResultsFile};
use tetrominotris::net::room_endpoint::RoomEndpoint;
use tetrominotris::net::room_state::RoomIdentity;
use tetrominotris::play::standings::RatedMatch;

/// One direction of a link.
pub struct Wire<T> {
    pub queue: VecDeque<(Micros, T)>,
    pub is_stalled: bool,
}

impl<T> Wire<T> {
    fn new() -> Self {
        Self { queue: VecDeque::new(), is_stalled: false }
    }

    fn next_at(&self) -> Option<Micros> {
        self.queue.front().filter(|_| !self.is_stalled).map(|&(at, _)| at)
    }

    fn take_due(&mut self, now: Micros) -> Option<T> {
        self.next_at()
            .filter(|&at| at <= now)
            .and_then(|_| self.queue.pop_front())
            .map(|(_, it)| it)
    }
}

/// One run of the game, with its link.
pub struct SimulatedGame {
    pub client: Client,
    pub user: String,
    pub delay: Micros,
    pub up: Wire<Request>,
    pub down: Wire<Reply>,
    /// The bytes that the host has sent to this game, with a packet's headers for each message.
    pub bytes_received: usize,
    /// The address of its hub, which it has only while the link is up.
    pub hub: Option<Address>,
}

#[derive(Default)]
struct SimulatedHub {
    user: String,
    listing: Option<Vec<u8>>,
    is_subscribed: bool,
    /// The other end of each connection.
    peers: BTreeMap<PeerId, (Address, PeerId)>,
    unannounced: Vec<PeerId>,
    accepted: u32,
    replies: Vec<Reply>,
}

#[derive(Default)]
pub struct SimulatedHost {
    pub now: Micros,
    pub games: Vec<SimulatedGame>,
    pub rooms: BTreeMap<Address, RoomEndpoint>,
    /// Each room's results file, which outlives the room.
    pub results: BTreeMap<Address, Vec<u8>>,
    /// The matches that rooms have recorded for the ladder.
    pub rated: Vec<RatedMatch>,
    /// If this is set, a room that stores a result carries out only this many requests, and dies.
    pub crash_while_announcing: Option<usize>,
    pub seed: u64,
    hubs: BTreeMap<Address, SimulatedHub>,
    processes: u32,
}

impl SimulatedHost {
    fn new_hub(&mut self, user: &str) -> Address {
        self.processes += 1;
        // Addresses are random on a real host, so their order must not follow that of the processes.
        let random = u64::from(self.processes).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ self.seed;
        let address = Address { random, user: 0, process: self.processes };
        self.hubs.insert(address, SimulatedHub { user: user.into(), ..SimulatedHub::default() });
        address
    }

    /// Starts a game, and returns its index.
    pub fn start_game(&mut self, user: &str, delay: Micros) -> usize {
        let (hub, client) =
            (Some(self.new_hub(user)), Client::new(PlayerId(self.games.len() as u64)));
        let (up, down) = (Wire::new(), Wire::new());
        self.games.push(SimulatedGame {
            client,
            user: user.into(),
            delay,
            up,
            down,
            bytes_received: 0,
            hub,
        });
        self.games.len() - 1
    }

    /// Cuts a game's link. Unless `is_noticed`, the host keeps that game's connections open.
    pub fn cut(&mut self, game: usize, is_noticed: bool) {
        let game = &mut self.games[game];
        (game.up, game.down) = (Wire::new(), Wire::new());
        game.client.lose_link();
        game.hub.take().filter(|_| is_noticed).inspect(|&hub| self.end_process(hub));
    }

    pub fn reconnect(&mut self, game: usize) {
        let user = self.games[game].user.clone();
        self.games[game].hub = Some(self.new_hub(&user));
    }

    pub fn end_process(&mut self, address: Address) {
        self.carry_out(address, Request::Publish(None));
        let peers: Vec<PeerId> =
            self.hubs.get(&address).iter().flat_map(|it| it.peers.keys().copied()).collect();
        peers.into_iter().for_each(|peer| self.carry_out(address, Request::Close(peer)));
        self.hubs.remove(&address);
        self.rooms.remove(&address);
    }

    pub fn results_of(&self, room: Address) -> ResultsFile {
        let bytes = self.results.get(&room).cloned().unwrap_or_default();
        ResultsFile { is_room_open: self.rooms.contains_key(&room), bytes }
    }

    /// Passes a game what has arrived for it. Returns whether there was anything.
    pub fn deliver(&mut self, game: usize) -> bool {
        let (game, now) = (&mut self.games[game], self.now);
        std::iter::from_fn(|| game.down.take_due(now))
            .map(|it| game.client.receive(it, now))
            .count()
            > 0
    }

    /// Puts a game's requests on its link, if that is up.
    pub fn send(&mut self, game: usize, wants_listings: bool) {
        let (game, now) = (&mut self.games[game], self.now);
        if game.hub.is_some() {
            game.up
                .queue
                .extend(game.client.take_requests(wants_listings).map(|it| (now + game.delay, it)));
        }
    }

    /// Returns when something next happens on the host, or arrives at a game that `is_awake`.
    pub fn next_event(&self, is_awake: impl Fn(usize) -> bool) -> Option<Micros> {
        let games = self.games.iter().enumerate();
        let wires = games.flat_map(|(index, it)| {
            [it.up.next_at(), it.down.next_at().filter(|_| is_awake(index))]
        });
        let has_replies =
            self.hubs.iter().any(|(at, it)| !it.replies.is_empty() && self.rooms.contains_key(at));
        Micros::earliest(
            wires
                .chain(self.rooms.values().map(RoomEndpoint::next_deadline))
                .chain([has_replies.then_some(self.now)]),
        )
    }

    /// Carries out the requests that have reached the host, and runs the rooms.
    pub fn advance(&mut self) {
        let now = self.now;
        for index in 0..self.games.len() {
            while let Some((request, hub)) =
                self.games[index].up.take_due(now).zip(self.games[index].hub)
            {
                self.carry_out(hub, request);
            }
        }
        self.rooms
            .keys()
            .copied()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|room| self.run_room(room));
        for game in &mut self.games {
            let Some(hub) = game.hub.and_then(|it| self.hubs.get_mut(&it)) else { continue };
            game.bytes_received +=
                hub.replies.iter().map(|it| frame::encode(it).len() + 90).sum::<usize>();
            game.down.queue.extend(hub.replies.drain(..).map(|reply| (now + game.delay, reply)));
        }
    }

    fn run_room(&mut self, address: Address) {
        let (endpoint, now) = (self.rooms.get_mut(&address).unwrap(), self.now);
        let replies = std::mem::take(&mut self.hubs.get_mut(&address).unwrap().replies);
        if replies.is_empty() && endpoint.next_deadline().is_none_or(|at| at > now) {
            return;
        }
        replies.into_iter().for_each(|reply| endpoint.receive(reply, now));
        let results = endpoint.advance(now);
        let ended = endpoint.room.as_mut().and_then(|room| room.take_ended_match());
        self.rated.extend(ended.and_then(|state| RatedMatch::of(&state, 0)));
        let crash_after = self.crash_while_announcing.filter(|_| results.is_some());
        let (requests, is_empty) =
            (endpoint.take_requests(), endpoint.room.as_ref().is_none_or(|it| it.is_empty()));
        self.results.extend(results.map(|bytes| (address, bytes)));
        requests
            .into_iter()
            .take(crash_after.unwrap_or(usize::MAX))
            .for_each(|it| self.carry_out(address, it));
        if is_empty || crash_after.is_some() {
            self.end_process(address);
        }
    }

    fn reply(&mut self, to: Address, reply: Reply) {
        self.hubs.entry(to).and_modify(|hub| hub.replies.push(reply));
    }

    fn connect(&mut self, from: Address, id: PeerId, to: Address) {
        let is_room = self.rooms.contains_key(&to);
        let Some(callee) = self.hubs.get_mut(&to).filter(|it| is_room || it.listing.is_some())
        else {
            return self.reply(from, Reply::Gone(id));
        };
        callee.accepted += 1;
        let their_id = PeerId::Accepted(callee.accepted);
        callee.peers.insert(their_id, (from, id));
        callee.unannounced.push(their_id);
        self.hubs.get_mut(&from).unwrap().peers.insert(id, (to, their_id));
    }

    fn carry_out(&mut self, from: Address, request: Request) {
        let Some(hub) = self.hubs.get_mut(&from) else { return };
        let user = hub.user.clone();
        match request {
            Request::Publish(listing) if hub.listing != listing => {
                hub.listing = listing.clone();
                let change = listing.map_or(Reply::Unlisted(from), |bytes| Reply::Listing {
                    address: from,
                    user,
                    bytes,
                });
                let subscribers =
                    self.hubs.iter_mut().filter(|(at, it)| it.is_subscribed && **at != from);
                subscribers.for_each(|(_, it)| it.replies.extend([change.clone(), Reply::Scanned]));
            }
            Request::Subscribe(is_subscribed) => {
                hub.is_subscribed = is_subscribed;
                let others = self.hubs.iter().filter(|(at, _)| **at != from);
                let listings = others.filter_map(|(&address, it)| {
                    Some(Reply::Listing {
                        address,
                        user: it.user.clone(),
                        bytes: it.listing.clone()?,
                    })
                });
                let replies: Vec<Reply> = [Reply::Subscribed]
                    .into_iter()
                    .chain(listings)
                    .chain([Reply::Scanned])
                    .collect();
                replies
                    .into_iter()
                    .filter(|_| is_subscribed)
                    .for_each(|reply| self.reply(from, reply));
            }
            Request::Connect { id, to } => self.connect(from, id, to),
            Request::StartRoom(id) => {
                let address = self.new_hub(&user);
                let identity = RoomIdentity { opened_at: self.now.0, address };
                self.rooms.insert(address, RoomEndpoint::new(identity, address.random));
                self.connect(from, id, address);
            }
            Request::ReadResults { id, room, wanted } => {
                self.reply(from, Reply::Results { id, file: self.results_of(room).only(wanted) })
            }
            Request::Send { to, bytes } => {
                let Some(&(address, id)) = hub.peers.get(&to) else { return };
                let other = self.hubs.get_mut(&address).unwrap();
                let is_first = other.unannounced.extract_if(.., |it| *it == id).count() > 0;
                other.replies.push(if is_first {
                    Reply::Called { id, user, bytes }
                } else {
                    Reply::Data { from: id, bytes }
                });
            }
            Request::Close(peer) => {
                let Some((address, id)) = hub.peers.remove(&peer) else { return };
                self.hubs.get_mut(&address).unwrap().peers.remove(&id);
                self.reply(address, Reply::Gone(id));
            }
            _ => {}
        }
    }
}
