//! A player's watchers. Each reads the game's log through a cursor of their own, so a slow one
//! holds up nobody, and nothing that they send can reach the game.

use super::frame::PART_BYTES;
use super::peer_message::{FromPlayer, FromWatcher, Side, WatchInfo};
use super::protocol::PeerId;
use super::rate_limit::RateLimit;
use crate::engine::{Game, Micros};
use crate::play::log::{Cursor, LogEntry, Record, Revision};
use crate::play::session::Session;
use std::collections::BTreeMap;
use strum::{IntoStaticStr, VariantArray};

const MOST_WATCHERS: usize = 128;
/// Watchers are served this long after a frame, so that waking them never delays it.
const DELAY: Micros = Micros::millis(8);
const QUESTION_STAYS_FOR: Micros = Micros::seconds(20);
/// All are pinged in the same frame, so that their answers wake the player only once.
const PING_INTERVAL: Micros = Micros::seconds(2);
/// A watcher who takes longer than this to answer a ping is dropped.
const PONG_TIMEOUT: Micros = Micros::seconds(8);
/// No more is sent after a ping until it has been answered.
const WINDOW: usize = 4 * PART_BYTES;

/// Watchers share a link with the game, so what they are sent costs this many times its real price.
/// A third of what the host allows is then always left for a match.
const SURCHARGE_PERCENT: u64 = 150;
/// For a message's framing, in bytes' worth.
const OVERHEAD: usize = 45;
/// Joining means being sent the whole game, so a user who keeps leaving and returning must wait.
const COST_OF_LEAVING: Micros = Micros::seconds(2);

/// Who may watch a player's solo games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum WatchPolicy {
    #[default]
    Ask,
    Anyone,
    /// The games are not even listed.
    Nobody,
}

/// What there is to watch.
#[derive(Clone, Copy)]
pub struct LiveBoards<'a> {
    pub player: &'a Session,
    pub opponent: Option<&'a Session>,
    pub info: WatchInfo,
}

/// A message for one watcher.
pub struct WatcherMessage {
    pub to: PeerId,
    pub message: FromPlayer,
}

#[derive(Default)]
pub struct Audience {
    members: Vec<Watcher>,
    /// Users whose request came to nothing. They are not asked about again until the player stops.
    declined: Vec<String>,
    rejoin_limits: BTreeMap<String, RateLimit>,
    traffic: RateLimit,
    due_at: Option<Micros>,
    pub outbox: Vec<WatcherMessage>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Asking {
        until: Micros,
    },
    Watching,
    /// They get the boards from the opponent.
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
    /// The log that the cursor points into.
    revision: Option<Revision>,
    setup_bytes: usize,
    cursor: Cursor,
    /// The time of the last record sent. None until they are up to date for the first time.
    told_until: Option<Micros>,
    last_at: Micros,
}

impl Audience {
    /// `policy` is for the game that is on now.
    pub fn hear(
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
                return self
                    .members
                    .iter_mut()
                    .filter(|it| it.peer == peer)
                    .for_each(|it| it.is_ping_unanswered = false);
            }
            _ if self.members.iter().any(|it| it.peer == peer) => return,
            _ if self.members.len() >= MOST_WATCHERS => None,
            _ if self.rejoin_limits.get(user).is_some_and(|it| !it.allows(now)) => None,
            (FromWatcher::Watch, WatchPolicy::Anyone) => Some(Role::Watching),
            (FromWatcher::WatchViaOpponent, WatchPolicy::Anyone) => Some(Role::WatchingViaOpponent),
            (FromWatcher::Watch, WatchPolicy::Ask)
                if !self.declined.iter().any(|it| it == user) =>
            {
                self.outbox.push(WatcherMessage { to: peer, message: FromPlayer::Asking });
                Some(Role::Asking { until: now + QUESTION_STAYS_FOR })
            }
            _ => None,
        };
        let Some(role) = role else {
            if self.traffic.allows(now) {
                self.traffic.charge(price_of(0), now);
                self.outbox.push(WatcherMessage { to: peer, message: FromPlayer::Refused });
            }
            return;
        };
        self.members.push(Watcher {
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

    pub fn forget(&mut self, peer: PeerId, now: Micros) {
        for watcher in self.members.extract_if(.., |watcher| watcher.peer == peer) {
            self.rejoin_limits
                .entry(watcher.user.clone())
                .or_default()
                .charge(COST_OF_LEAVING, now);
            self.declined.extend(watcher.is_asking().then_some(watcher.user));
        }
    }

    /// The user whom the player is being asked about.
    pub fn asker(&self) -> Option<&str> {
        self.members.iter().find(|it| it.is_asking()).map(|it| it.user.as_str())
    }

    pub fn allow_asker(&mut self) {
        if let Some(asker) = self.members.iter_mut().find(|it| it.is_asking()) {
            asker.role = Role::Watching;
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.members.iter().filter(|it| !it.is_asking()).map(|it| it.user.as_str())
    }

    /// The player has stopped playing.
    pub fn dismiss(&mut self) {
        self.outbox.extend(
            self.members
                .drain(..)
                .map(|it| WatcherMessage { to: it.peer, message: FromPlayer::End }),
        );
        (self.declined, self.rejoin_limits, self.due_at) = Default::default();
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        Micros::earliest(self.members.iter().map(Watcher::leaves_at).chain([self.due_at]))
    }

    /// Sends away those whose time is up.
    pub fn advance(&mut self, now: Micros) {
        for watcher in self.members.extract_if(.., |it| it.leaves_at().is_some_and(|at| now >= at))
        {
            let message =
                if watcher.is_asking() { FromPlayer::Refused } else { FromPlayer::Dropped };
            self.outbox.push(WatcherMessage { to: watcher.peer, message });
            self.declined.extend(watcher.is_asking().then_some(watcher.user));
        }
    }

    /// Call it after every frame.
    pub fn present(&mut self, show: LiveBoards, now: Micros) {
        let is_due = self.due_at.take_if(|at| now >= *at).is_some();
        let mut served = 0;
        while is_due && served < self.members.len() && self.traffic.allows(now) {
            self.members[served].serve(show, &mut self.outbox, &mut self.traffic, now);
            served += 1;
        }
        // Those who were left out are first next time.
        self.members.rotate_left(served);
        if self.members.iter().any(|watcher| watcher.is_due_more(show)) {
            self.due_at.get_or_insert(self.traffic.next_deadline(now).unwrap_or(now) + DELAY);
        }
    }
}

fn price_of(bytes: usize) -> Micros {
    RateLimit::COST_A_BYTE * (bytes + OVERHEAD) as u64 * SURCHARGE_PERCENT / 100
}

impl Watcher {
    fn is_asking(&self) -> bool {
        matches!(self.role, Role::Asking { .. })
    }

    fn leaves_at(&self) -> Option<Micros> {
        match self.role {
            Role::Asking { until } => Some(until),
            Role::Watching | Role::WatchingViaOpponent => {
                self.is_ping_unanswered.then_some(self.pinged_at + PONG_TIMEOUT)
            }
        }
    }

    fn is_due_more(&self, show: LiveBoards) -> bool {
        let is_behind = |(board, session): (&BoardProgress, Option<&Session>)| {
            session.is_some_and(|it| board.is_behind(it))
        };
        let has_room = !self.is_ping_unanswered || self.bytes_since_ping < WINDOW;
        self.role == Role::Watching
            && has_room
            && (self.info != Some(show.info)
                || self.boards.iter().zip([Some(show.player), show.opponent]).any(is_behind))
    }

    fn serve(
        &mut self,
        show: LiveBoards,
        outbox: &mut Vec<WatcherMessage>,
        traffic: &mut RateLimit,
        now: Micros,
    ) {
        let to = self.peer;
        let mut send = |message| {
            if let FromPlayer::Setup { bytes, .. } | FromPlayer::Records { bytes, .. } = &message {
                traffic.charge(price_of(bytes.len()), now);
            }
            outbox.push(WatcherMessage { to, message });
        };
        while self.is_due_more(show) {
            if self.info.replace(show.info) != Some(show.info) {
                send(FromPlayer::Info(show.info));
            }
            for (side, session) in
                [(Side::Player, Some(show.player)), (Side::Opponent, show.opponent)]
            {
                let board = &mut self.boards[side as usize];
                if let Some(session) = session.filter(|it| board.is_behind(it)) {
                    send(board.next_part(side, session, &mut self.bytes_since_ping));
                }
            }
            if !self.is_ping_unanswered
                && (self.bytes_since_ping >= WINDOW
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
            || self.told_until.is_none_or(|time| time < session.engine().now().floor_to_milli())
    }

    /// Adds its size to `sent`.
    fn next_part(&mut self, side: Side, session: &Session, sent: &mut usize) -> FromPlayer {
        let (log, engine) = (session.log(), session.engine());
        if !self.is_of(session) {
            *self = Self {
                revision: Some(log.revision().clone()),
                cursor: log.start(),
                ..Self::default()
            };
        }
        if let Some(part) = log.setup_bytes()[self.setup_bytes..].chunks(PART_BYTES).next() {
            self.setup_bytes += part.len();
            *sent += part.len();
            return FromPlayer::Setup {
                side,
                bytes: part.into(),
                is_last: self.setup_bytes == log.setup_bytes().len(),
            };
        }
        let mut bytes = Vec::new();
        while bytes.len() < PART_BYTES
            && let Some(record) = log.next(&mut self.cursor)
        {
            record.write(&mut bytes, std::mem::replace(&mut self.last_at, record.at));
        }
        let (is_up_to_date, at) = (bytes.len() < PART_BYTES, engine.now().floor_to_milli());
        self.told_until = is_up_to_date.then_some(at);
        // Gravity and animations leave no record, so the time itself is sent.
        if is_up_to_date && at > self.last_at && engine.outcome().is_none() {
            Record { at, entry: LogEntry::Mark }
                .write(&mut bytes, std::mem::replace(&mut self.last_at, at));
        }
        *sent += bytes.len();
        FromPlayer::Records { side, bytes, is_up_to_date }
    }
}
