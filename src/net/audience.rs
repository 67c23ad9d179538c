//! The people who watch a game that runs in the player's own program, and the player's consent to
//! that. Each watcher has a feed of their own, and nothing that they send can affect the game.

use super::feed::{BYTES_PER_PACKET, Broadcast, Feed};
use super::frame;
use super::peer_message::{EndReason, Ping, ToCaller};
use super::protocol::PeerId;
use super::rate_limit::RateLimit;
use super::room::{Batch, MAX_WATCHERS};
use crate::engine::Micros;
use crate::person::login_of;
use std::collections::BTreeMap;
use strum::{IntoStaticStr, VariantArray};

/// Watchers are sent new moves this long after a frame, so that waking them never delays the frame.
const SEND_DELAY: Micros = Micros::millis(8);
const REQUEST_TIMEOUT: Micros = Micros::seconds(20);
/// All the watchers together are sent at most two thirds of what a host accepts from a client.
const COST_PER_BYTE: Micros = Micros(RateLimit::COST_PER_BYTE.0 * 3 / 2);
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

#[derive(Default)]
pub struct Audience {
    watchers: Vec<Watcher>,
    /// Logins whose request to watch was not accepted. The player is not asked about them again
    /// until the player stops playing.
    declined: Vec<String>,
    rejoin_limits: BTreeMap<String, RateLimit>,
    traffic: RateLimit,
    due_at: Option<Micros>,
    pub(super) outbox: Vec<Batch>,
}

struct Watcher {
    peer: PeerId,
    user: String,
    /// While the player is being asked to allow this watcher, the time at which no answer counts as
    /// a refusal.
    asking_until: Option<Micros>,
    feed: Feed,
}

impl Watcher {
    fn is_asking(&self) -> bool {
        self.asking_until.is_some()
    }

    /// Returns the login that may not ask again if this watcher is removed now.
    fn declined_login(&self) -> Option<String> {
        self.is_asking().then(|| login_of(&self.user).into())
    }

    fn expires_at(&self) -> Option<Micros> {
        self.asking_until.or(self.feed.watcher_expires_at())
    }

    fn due_at(&self, game: &Broadcast) -> Option<Micros> {
        self.feed.due_at(game).filter(|_| !self.is_asking())
    }
}

impl Audience {
    /// Handles a request to watch. `policy` says who may watch the current game.
    pub(super) fn request(&mut self, peer: PeerId, user: &str, policy: WatchPolicy, now: Micros) {
        let is_refused = self.watchers.len() >= MAX_WATCHERS
            || self.rejoin_limits.get(login_of(user)).is_some_and(|it| !it.allows(now))
            || policy == WatchPolicy::Nobody
            || (policy == WatchPolicy::Ask && self.declined.iter().any(|it| it == login_of(user)));
        if is_refused {
            return self.tell(peer, ToCaller::End(EndReason::Refused));
        }
        let asking_until = (policy == WatchPolicy::Ask).then_some(now + REQUEST_TIMEOUT);
        asking_until.inspect(|_| self.tell(peer, ToCaller::Asking));
        self.watchers.push(Watcher {
            peer,
            user: user.into(),
            asking_until,
            feed: Feed::default(),
        });
    }

    fn tell(&mut self, to: PeerId, message: ToCaller) {
        self.outbox.push(Batch { to, messages: vec![message] });
    }

    pub(super) fn has(&self, peer: PeerId) -> bool {
        self.watchers.iter().any(|it| it.peer == peer)
    }

    pub(super) fn receive_pong(&mut self, peer: PeerId, ping: Ping) {
        self.watchers
            .iter_mut()
            .filter(|it| it.peer == peer)
            .for_each(|it| it.feed.receive_pong(ping));
    }

    pub(super) fn forget(&mut self, peer: PeerId, now: Micros) {
        for watcher in self.watchers.extract_if(.., |watcher| watcher.peer == peer) {
            let login = login_of(&watcher.user);
            self.rejoin_limits.entry(login.into()).or_default().charge(COST_OF_LEAVING, now);
            self.declined.extend(watcher.declined_login());
        }
    }

    /// Returns the user whose request to watch is waiting for the player to allow it.
    pub fn asker(&self) -> Option<&str> {
        self.watchers.iter().find(|it| it.is_asking()).map(|it| it.user.as_str())
    }

    pub(crate) fn allow_asker(&mut self) {
        self.watchers.iter_mut().find_map(|it| it.asking_until.take());
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.watchers.iter().filter(|it| !it.is_asking()).map(|it| it.user.as_str())
    }

    /// Tells every watcher that the player has stopped playing, and forgets them all.
    pub(super) fn dismiss(&mut self) {
        for watcher in std::mem::take(&mut self.watchers) {
            self.tell(watcher.peer, ToCaller::End(EndReason::Closed));
        }
        (self.declined, self.rejoin_limits, self.due_at) = Default::default();
    }

    pub(super) fn next_deadline(&self) -> Option<Micros> {
        Micros::earliest(self.watchers.iter().map(Watcher::expires_at).chain([self.due_at]))
    }

    /// Removes the watchers whose request to watch has expired, or who have not answered a ping in
    /// time.
    pub(super) fn advance(&mut self, now: Micros) {
        let has_expired = |it: &mut Watcher| it.expires_at().is_some_and(|at| now >= at);
        for watcher in self.watchers.extract_if(.., has_expired) {
            let reason = if watcher.is_asking() { EndReason::Refused } else { EndReason::TooSlow };
            self.outbox.push(Batch { to: watcher.peer, messages: vec![ToCaller::End(reason)] });
            self.declined.extend(watcher.declined_login());
        }
    }

    /// Sends the watchers what is new in the game, if that is due. Call this after every frame.
    pub(super) fn present(&mut self, game: &Broadcast, now: Micros) {
        let is_due = self.due_at.take_if(|at| now >= *at).is_some();
        let mut served = 0;
        while is_due && served < self.watchers.len() && self.traffic.allows(now) {
            let watcher = &mut self.watchers[served];
            if watcher.due_at(game).is_some_and(|at| now >= at) {
                let messages = watcher.feed.next_batch(game, now);
                let bytes = frame::encode(&messages).len() + BYTES_PER_PACKET / 2;
                self.traffic.charge(COST_PER_BYTE * bytes as u64, now);
                self.outbox.push(Batch { to: watcher.peer, messages });
            }
            served += 1;
        }
        // Watchers whom the rate limit left out are served first the next time.
        self.watchers.rotate_left(served);
        if let Some(at) = Micros::earliest(self.watchers.iter().map(|it| it.due_at(game))) {
            let allowed_at = self.traffic.next_deadline(now).unwrap_or(now) + SEND_DELAY;
            self.due_at.get_or_insert(at.max(allowed_at));
        }
    }
}
