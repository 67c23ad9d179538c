//! The people who watch a player's game. Each has their own cursor into the game's log, so a slow
//! watcher delays nobody else. Nothing that a watcher sends can affect the game.

use super::frame::PART_BYTES;
use super::peer_message::{FromPlayer, FromWatcher, Side, WatchInfo};
use super::protocol::PeerId;
use super::rate_limit::RateLimit;
use crate::engine::{Game, Micros};
use crate::play::log::{Cursor, LogEntry, Record, Revision};
use crate::play::session::Session;
use std::collections::BTreeMap;
use strum::{IntoStaticStr, VariantArray};

const MAX_WATCHERS: usize = 128;
/// Watchers are sent new moves this long after a frame, so that waking them never delays the frame.
const SEND_DELAY: Micros = Micros::millis(8);
const REQUEST_TIMEOUT: Micros = Micros::seconds(20);
/// Watchers are all pinged at multiples of this time, so that their answers wake the player only
/// once.
const PING_INTERVAL: Micros = Micros::seconds(2);
/// A watcher who takes longer than this to answer a ping is dropped.
const PONG_TIMEOUT: Micros = Micros::seconds(8);
/// After a ping, a watcher is sent only about this many bytes until they have answered it.
const MAX_BYTES_AFTER_PING: usize = 4 * PART_BYTES;

/// Data for watchers is charged to the rate limit at this percentage of its real cost. That leaves
/// a third of the host's limit free for a match on the same link.
const SURCHARGE_PERCENT: u64 = 150;
/// The bytes that are charged for each message's framing, in addition to its contents.
const FRAMING_BYTES: usize = 45;
/// Each watcher who joins is sent the whole game, so a user who keeps leaving and rejoining is rate
/// limited. Each departure costs them this much.
const COST_OF_LEAVING: Micros = Micros::seconds(2);

/// Who may watch a player's solo games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum WatchPolicy {
    #[default]
    Ask,
    Anyone,
    /// The player's games are not even listed for others.
    Nobody,
}

/// The boards of a game in progress, as they are sent to watchers.
#[derive(Clone, Copy)]
pub(crate) struct LiveBoards<'a> {
    pub(crate) player: &'a Session,
    pub(crate) opponent: Option<&'a Session>,
    pub(crate) info: WatchInfo,
}

pub(crate) struct WatcherMessage {
    pub(crate) to: PeerId,
    pub(crate) message: FromPlayer,
}

#[derive(Default)]
pub struct Audience {
    watchers: Vec<Watcher>,
    /// Users whose request to watch was not accepted. The player is not asked about them again
    /// until the player stops playing.
    declined: Vec<String>,
    rejoin_limits: BTreeMap<String, RateLimit>,
    traffic: RateLimit,
    due_at: Option<Micros>,
    pub(crate) outbox: Vec<WatcherMessage>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Asking {
        until: Micros,
    },
    Watching,
    /// This watcher is listed, but gets the boards from the player's opponent.
    WatchingViaOpponent,
}

struct Watcher {
    peer: PeerId,
    user: String,
    role: Role,
    boards: [BoardProgress; 2],
    info: Option<WatchInfo>,
    pinged_at: Micros,
    is_ping_unanswered: bool,
    bytes_since_ping: usize,
}

/// How much of one board's game a watcher has been sent.
#[derive(Default)]
struct BoardProgress {
    /// The revision of the log that `cursor` points into.
    revision: Option<Revision>,
    header_bytes: usize,
    cursor: Cursor,
    /// The game time up to which the watcher has been sent everything. It is None while they are
    /// catching up.
    sent_until: Option<Micros>,
    last_at: Micros,
}

impl Audience {
    /// Handles a message from a watcher. `policy` says who may watch the current game.
    pub fn receive(
        &mut self,
        peer: PeerId,
        user: &str,
        message: FromWatcher,
        policy: WatchPolicy,
        now: Micros,
    ) {
        let role = match (message, policy) {
            (FromWatcher::Stop, _) => return self.forget(peer, now),
            (FromWatcher::Pong, _) => {
                let answering = self.watchers.iter_mut().filter(|it| it.peer == peer);
                return answering.for_each(|it| it.is_ping_unanswered = false);
            }
            _ if self.watchers.iter().any(|it| it.peer == peer) => return,
            _ if self.watchers.len() >= MAX_WATCHERS => None,
            _ if self.rejoin_limits.get(user).is_some_and(|it| !it.allows(now)) => None,
            (FromWatcher::Watch, WatchPolicy::Anyone) => Some(Role::Watching),
            (FromWatcher::WatchViaOpponent, WatchPolicy::Anyone) => Some(Role::WatchingViaOpponent),
            (FromWatcher::Watch, WatchPolicy::Ask)
                if !self.declined.iter().any(|it| it == user) =>
            {
                self.outbox.push(WatcherMessage { to: peer, message: FromPlayer::Asking });
                Some(Role::Asking { until: now + REQUEST_TIMEOUT })
            }
            _ => None,
        };
        let Some(role) = role else {
            if self.traffic.allows(now) {
                self.traffic.charge(cost_of(0), now);
                self.outbox.push(WatcherMessage { to: peer, message: FromPlayer::Refused });
            }
            return;
        };
        self.watchers.push(Watcher {
            peer,
            user: user.into(),
            role,
            boards: Default::default(),
            info: None,
            pinged_at: now,
            is_ping_unanswered: false,
            bytes_since_ping: 0,
        });
    }

    pub(crate) fn forget(&mut self, peer: PeerId, now: Micros) {
        for watcher in self.watchers.extract_if(.., |watcher| watcher.peer == peer) {
            let limit = self.rejoin_limits.entry(watcher.user.clone()).or_default();
            limit.charge(COST_OF_LEAVING, now);
            self.declined.extend(watcher.is_asking().then_some(watcher.user));
        }
    }

    /// Returns the user whose request to watch is waiting for the player to allow it.
    pub fn asker(&self) -> Option<&str> {
        self.watchers.iter().find(|it| it.is_asking()).map(|it| it.user.as_str())
    }

    pub(crate) fn allow_asker(&mut self) {
        if let Some(asker) = self.watchers.iter_mut().find(|it| it.is_asking()) {
            asker.role = Role::Watching;
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.watchers.iter().filter(|it| !it.is_asking()).map(|it| it.user.as_str())
    }

    /// Tells every watcher that the player has stopped playing, and forgets them all.
    pub(crate) fn dismiss(&mut self) {
        let end = |it: Watcher| WatcherMessage { to: it.peer, message: FromPlayer::End };
        self.outbox.extend(self.watchers.drain(..).map(end));
        (self.declined, self.rejoin_limits, self.due_at) = Default::default();
    }

    pub(crate) fn next_deadline(&self) -> Option<Micros> {
        Micros::earliest(self.watchers.iter().map(Watcher::expires_at).chain([self.due_at]))
    }

    /// Removes the watchers whose request to watch has expired, or who have not answered a ping in
    /// time.
    pub(crate) fn advance(&mut self, now: Micros) {
        for watcher in
            self.watchers.extract_if(.., |it| it.expires_at().is_some_and(|at| now >= at))
        {
            let message =
                if watcher.is_asking() { FromPlayer::Refused } else { FromPlayer::Dropped };
            self.outbox.push(WatcherMessage { to: watcher.peer, message });
            self.declined.extend(watcher.is_asking().then_some(watcher.user));
        }
    }

    /// Sends the watchers what is new in the game, if that is due. Call this after every frame.
    pub(crate) fn present(&mut self, boards: LiveBoards, now: Micros) {
        let is_due = self.due_at.take_if(|at| now >= *at).is_some();
        let mut served = 0;
        while is_due && served < self.watchers.len() && self.traffic.allows(now) {
            self.watchers[served].serve(boards, &mut self.outbox, &mut self.traffic, now);
            served += 1;
        }
        // Watchers whom the rate limit left out are served first the next time.
        self.watchers.rotate_left(served);
        if self.watchers.iter().any(|watcher| watcher.needs_more(boards)) {
            self.due_at.get_or_insert(self.traffic.next_deadline(now).unwrap_or(now) + SEND_DELAY);
        }
    }
}

fn cost_of(bytes: usize) -> Micros {
    RateLimit::COST_PER_BYTE * (bytes + FRAMING_BYTES) as u64 * SURCHARGE_PERCENT / 100
}

impl Watcher {
    fn is_asking(&self) -> bool {
        matches!(self.role, Role::Asking { .. })
    }

    fn expires_at(&self) -> Option<Micros> {
        match self.role {
            Role::Asking { until } => Some(until),
            Role::Watching | Role::WatchingViaOpponent => {
                self.is_ping_unanswered.then_some(self.pinged_at + PONG_TIMEOUT)
            }
        }
    }

    fn needs_more(&self, boards: LiveBoards) -> bool {
        let is_behind = |(board, session): (&BoardProgress, Option<&Session>)| {
            session.is_some_and(|it| board.is_behind(it))
        };
        let has_room = !self.is_ping_unanswered || self.bytes_since_ping < MAX_BYTES_AFTER_PING;
        self.role == Role::Watching
            && has_room
            && (self.info != Some(boards.info)
                || self.boards.iter().zip([Some(boards.player), boards.opponent]).any(is_behind))
    }

    fn serve(
        &mut self,
        boards: LiveBoards,
        outbox: &mut Vec<WatcherMessage>,
        traffic: &mut RateLimit,
        now: Micros,
    ) {
        let to = self.peer;
        let mut send = |message| {
            if let FromPlayer::Setup { bytes, .. } | FromPlayer::Records { bytes, .. } = &message {
                traffic.charge(cost_of(bytes.len()), now);
            }
            outbox.push(WatcherMessage { to, message });
        };
        while self.needs_more(boards) {
            if self.info.replace(boards.info) != Some(boards.info) {
                send(FromPlayer::Info(boards.info));
            }
            for (side, session) in
                [(Side::Player, Some(boards.player)), (Side::Opponent, boards.opponent)]
            {
                let board = &mut self.boards[side as usize];
                if let Some(session) = session.filter(|it| board.is_behind(it)) {
                    send(board.next_part(side, session, &mut self.bytes_since_ping));
                }
            }
            if !self.is_ping_unanswered
                && (self.bytes_since_ping >= MAX_BYTES_AFTER_PING
                    || now >= self.pinged_at.next_multiple(PING_INTERVAL))
            {
                send(FromPlayer::Ping);
                (self.pinged_at, self.is_ping_unanswered, self.bytes_since_ping) = (now, true, 0);
            }
        }
    }
}

impl BoardProgress {
    /// Whether the cursor still points into this session's log. An undo, or play in another login,
    /// replaces the log, and the game must then be sent again from its start.
    fn is_of(&self, session: &Session) -> bool {
        self.revision.as_ref() == Some(session.log().revision())
    }

    fn is_behind(&self, session: &Session) -> bool {
        !self.is_of(session)
            || session.log().next(&mut { self.cursor }).is_some()
            || self.sent_until.is_none_or(|time| time < session.engine().now().floor_to_milli())
    }

    /// Returns the next message for this board, and adds its size in bytes to `sent`.
    fn next_part(&mut self, side: Side, session: &Session, sent: &mut usize) -> FromPlayer {
        let (log, engine) = (session.log(), session.engine());
        if !self.is_of(session) {
            let revision = Some(log.revision().clone());
            *self = Self { revision, cursor: log.start(), ..Self::default() };
        }
        if let Some(part) = log.header_bytes()[self.header_bytes..].chunks(PART_BYTES).next() {
            self.header_bytes += part.len();
            *sent += part.len();
            let is_last = self.header_bytes == log.header_bytes().len();
            return FromPlayer::Setup { side, bytes: part.into(), is_last };
        }
        let mut bytes = Vec::new();
        while bytes.len() < PART_BYTES
            && let Some(record) = log.next(&mut self.cursor)
        {
            record.write(&mut bytes, std::mem::replace(&mut self.last_at, record.at));
        }
        let (is_up_to_date, at) = (bytes.len() < PART_BYTES, engine.now().floor_to_milli());
        self.sent_until = is_up_to_date.then_some(at);
        // Gravity and animations leave no record in the log, so a record of the current time is
        // sent too.
        if is_up_to_date && at > self.last_at && engine.outcome().is_none() {
            Record { at, entry: LogEntry::TimePassed }
                .write(&mut bytes, std::mem::replace(&mut self.last_at, at));
        }
        *sent += bytes.len();
        FromPlayer::Records { side, bytes, is_up_to_date }
    }
}
