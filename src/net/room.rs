//! A room, as a state machine: its members, its referee, and a feed for everyone who is connected.
//! It runs in a process of its own or, for bots and for two at one keyboard, inside the game.
//!
//! A room trusts nothing about a caller but the user that the system reports.

mod roster;
mod unclaimed;

use super::feed::{Broadcast, Feed, ReceiverSeat};
use super::frame;
use super::listing::{ListedMatch, Listing, RoomListing};
use super::peer_message::{Admission, EndReason, FromCaller, RoomPlan, ToCaller};
use super::protocol::{PeerId, Request};
use super::rate_limit::RateLimit;
use super::room_state::{RoomIdentity, RoomKey, RoomState, Token, Watchers};
use crate::engine::{Micros, RandomStream};
use crate::play::versus::{Forfeit, MatchId, MatchState, MemberId, Player, Referee, SeatIndex};
use roster::Roster;
use std::collections::BTreeMap;
use unclaimed::UnclaimedResults;

pub(super) const MAX_WATCHERS: usize = 128;
const PING_INTERVAL: Micros = Micros::millis(500);
/// A seat sends its time with each answer, so more pings get a round decided sooner.
const DECIDING_PING_INTERVAL: Micros = Micros::millis(50);
/// Someone who leaves stays connected for up to this long, to learn how their match ended.
const LEAVING_TIME: Micros = Micros::seconds(3);
/// A seat may send 800 bytes of records a second, which is several hundred keys. More would
/// overload the links of the other seats.
const COST_PER_RECORD_BYTE: Micros = Micros(1250);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Member(MemberId),
    Leaving { member: MemberId, until: Micros },
    Watcher,
}

struct Caller {
    user: String,
    role: Role,
    feed: Feed,
}

/// Messages for one caller. If the last of them is `End`, the connection is to be closed.
pub struct Batch {
    pub to: PeerId,
    pub messages: Vec<ToCaller>,
}

impl Batch {
    fn is_last(&self) -> bool {
        matches!(self.messages.last(), Some(ToCaller::End(_)))
    }

    pub fn into_requests(self) -> impl Iterator<Item = Request> {
        let close = self.is_last().then_some(Request::Close(self.to));
        [Request::Send { to: self.to, bytes: frame::encode(&self.messages) }]
            .into_iter()
            .chain(close)
    }
}

pub struct Room {
    pub outbox: Vec<Batch>,
    identity: RoomIdentity,
    key: RoomKey,
    roster: Roster,
    callers: BTreeMap<PeerId, Caller>,
    /// The referee of the current match or, between matches, of the last one.
    referee: Option<Referee>,
    /// The last match whose end has been dealt with.
    ended_match: Option<MatchId>,
    /// The last match that has ended, until it is taken to be rated.
    match_to_rate: Option<MatchState>,
    record_limits: BTreeMap<MemberId, RateLimit>,
    unclaimed: UnclaimedResults,
    random: RandomStream,
}

impl Room {
    /// Opens a room with this person in it. Returns None if the plan is not valid.
    pub fn open(
        plan: RoomPlan,
        opener: &str,
        token: Token,
        identity: RoomIdentity,
        seed: u64,
    ) -> Option<Self> {
        let RoomPlan { name, settings, bots } = Some(plan).filter(|it| it.settings.is_valid())?;
        let mut roster = Roster::new(RoomState {
            name,
            settings,
            members: Vec::new(),
            watchers: Watchers::default(),
        });
        roster.join(opener, token, true).ok()?;
        bots.into_iter().for_each(|strength| roster.add_bot(strength));
        let mut random = RandomStream::new(seed);
        Some(Self {
            outbox: Vec::new(),
            identity,
            key: RoomKey(random.bits()),
            roster,
            callers: BTreeMap::new(),
            referee: None,
            ended_match: None,
            match_to_rate: None,
            record_limits: BTreeMap::new(),
            unclaimed: UnclaimedResults::default(),
            random,
        })
    }

    pub fn key(&self) -> RoomKey {
        self.key
    }

    pub fn referee(&self) -> Option<&Referee> {
        self.referee.as_ref()
    }

    pub(crate) fn current_match(&self) -> Option<&MatchState> {
        self.referee.as_ref().map(Referee::state).filter(|state| !state.is_over())
    }

    /// Returns a member's seat, if they are still in a match that is under way.
    fn seat_of(&self, member: MemberId) -> Option<SeatIndex> {
        let state = self.current_match()?;
        state.seat_of(member).filter(|seat| state.players[seat.index()].forfeit.is_none())
    }

    fn at_seat(&mut self, member: MemberId, act: impl FnOnce(&mut Referee, SeatIndex)) {
        if let Some((seat, referee)) = self.seat_of(member).zip(self.referee.as_mut()) {
            act(referee, seat);
        }
    }

    fn peer_of(&self, member: MemberId) -> Option<PeerId> {
        self.callers.iter().find(|(_, it)| it.role == Role::Member(member)).map(|(&peer, _)| peer)
    }

    pub fn receive(&mut self, peer: PeerId, user: &str, message: FromCaller, now: Micros) {
        if self.outbox.iter().any(|batch| batch.to == peer && batch.is_last()) {
            return;
        }
        match (self.callers.get_mut(&peer), message) {
            (None, FromCaller::Watch) if self.roster.state.watchers.count < MAX_WATCHERS => {
                self.add_caller(peer, user, Role::Watcher)
            }
            (None, FromCaller::Watch) => self.dismiss(peer, EndReason::Full, now),
            (None, FromCaller::Join { token, visit, key }) => {
                let may_be_new = self.roster.state.name.is_some() || key == Some(self.key);
                let joined = self.roster.join(user, token, may_be_new);
                match joined
                    .and_then(|member| self.roster.note_visit(member, visit).and(Ok(member)))
                {
                    Ok(member) => self.admit(peer, user, member, now),
                    Err(reason) => self.dismiss(peer, reason, now),
                }
            }
            (Some(caller), FromCaller::Pong(ping)) => {
                caller.feed.receive_pong(ping);
                if let Role::Member(member) = caller.role {
                    self.at_seat(member, |it, seat| it.receive_pong(seat, ping.sent_at, now));
                }
            }
            (
                Some(Caller { role: Role::Member(member) | Role::Leaving { member, .. }, .. }),
                FromCaller::Recorded(id),
            ) => self.unclaimed.claim(id, *member),
            (Some(&mut Caller { role: Role::Member(member), .. }), message) => {
                self.receive_from_member(peer, member, message, now)
            }
            (Some(Caller { role: Role::Leaving { .. }, .. }), _) => {}
            _ => self.dismiss(peer, EndReason::Refused, now),
        }
    }

    fn add_caller(&mut self, peer: PeerId, user: &str, role: Role) {
        self.callers.insert(peer, Caller { user: user.into(), role, feed: Feed::default() });
        self.list_watchers();
    }

    fn list_watchers(&mut self) {
        let watchers = self.callers.values().filter(|it| it.role == Role::Watcher);
        self.roster.state.watchers = Watchers::of(watchers.map(|it| it.user.as_str()));
    }

    fn admit(&mut self, peer: PeerId, user: &str, member: MemberId, now: Micros) {
        if let Some(earlier) = self.peer_of(member) {
            self.dismiss(earlier, EndReason::Replaced, now);
        }
        self.add_caller(peer, user, Role::Member(member));
        let admission = Admission { member, room: self.identity, key: self.key };
        self.outbox.push(Batch { to: peer, messages: vec![ToCaller::Admitted(admission)] });
    }

    fn receive_from_member(
        &mut self,
        peer: PeerId,
        member: MemberId,
        message: FromCaller,
        now: Micros,
    ) {
        let is_waiting = self.current_match().is_none();
        let may_choose = is_waiting && self.roster.state.opener().is_some_and(|it| it.id == member);
        match message {
            FromCaller::Board { round, records } if self.seat_of(member).is_some() => {
                let limit = self.record_limits.entry(member).or_default();
                limit.charge(COST_PER_RECORD_BYTE * records.bytes.len() as u64, now);
                if limit.allows(now) {
                    self.at_seat(member, |it, seat| it.receive_records(seat, round, &records, now))
                } else {
                    self.at_seat(member, |it, seat| it.forfeit(seat, Forfeit::InvalidMove, now))
                }
            }
            FromCaller::Report(report) => {
                self.at_seat(member, |it, seat| it.receive_report(seat, report))
            }
            FromCaller::Ready(is_ready) if is_waiting => {
                self.roster.member_mut(member).into_iter().for_each(|it| it.is_ready = is_ready)
            }
            FromCaller::Choose(settings) if may_choose && settings.is_valid() => {
                self.roster.state.settings = settings;
                self.roster.reset_readiness();
            }
            FromCaller::AddBot(strength) if may_choose => {
                self.roster.add_bot(strength);
                self.roster.reset_readiness();
            }
            FromCaller::Remove(other) if may_choose && other != member => {
                self.peer_of(other).inspect(|&peer| self.dismiss(peer, EndReason::Removed, now));
                self.roster.remove(other);
            }
            FromCaller::Leave => {
                self.at_seat(member, |it, seat| it.forfeit(seat, Forfeit::Left, now));
                self.roster.leave(member);
                let role = Role::Leaving { member, until: now + LEAVING_TIME };
                self.callers.entry(peer).and_modify(|caller| caller.role = role);
            }
            // An honest game can send a choice just as a match starts, or as the opener changes.
            _ => {}
        }
    }

    fn dismiss(&mut self, peer: PeerId, reason: EndReason, now: Micros) {
        self.outbox.push(Batch { to: peer, messages: vec![ToCaller::End(reason)] });
        self.disconnect(peer, now);
    }

    /// Handles a connection that has closed. A seat in a match is kept for its player.
    pub fn disconnect(&mut self, peer: PeerId, now: Micros) {
        if let Some(Caller { role: Role::Member(member), .. }) = self.callers.remove(&peer) {
            self.at_seat(member, |it, seat| it.lose_connection(seat, now));
        }
        self.list_watchers();
    }

    /// Catches up with the time and with the messages received, and fills the outbox. Before the
    /// outbox is sent, the caller must store what [`take_results`](Self::take_results) returns.
    pub fn advance(&mut self, now: Micros) {
        self.referee.iter_mut().for_each(|referee| referee.advance(now));
        self.note_end_of_match();
        self.remove_the_absent(now);
        if self.current_match().is_none() && self.roster.is_ready_to_start() {
            self.start_match(now);
        }
        let mut callers = std::mem::take(&mut self.callers);
        for (&to, caller) in &mut callers {
            let messages = caller.feed.next_batch(&self.broadcast(caller.role), now);
            self.outbox.extend((!messages.is_empty()).then_some(Batch { to, messages }));
        }
        self.callers = callers;
    }

    fn note_end_of_match(&mut self) {
        let Some(state) = self.referee.as_ref().map(Referee::state) else { return };
        if state.is_over() && self.ended_match.replace(state.id) != Some(state.id) {
            self.unclaimed.add(state);
            self.match_to_rate = Some(state.clone());
            let winner = state
                .result()
                .and_then(|it| it.winner().filter(|&seat| !it.comparisons(seat).is_empty()));
            let winner =
                winner.and_then(|seat| self.roster.member_mut(state.players[seat.index()].member));
            winner.into_iter().for_each(|member| member.wins += 1);
        }
    }

    fn remove_the_absent(&mut self, now: Micros) {
        while let Some((&peer, _)) =
            self.callers.iter().find(|(_, it)| it.expires_at().is_some_and(|at| now >= at))
        {
            self.dismiss(peer, EndReason::TooSlow, now);
        }
        while let Some(member) = self.roster.state.members.iter().find(|member| {
            member.bot.is_none()
                && self.peer_of(member.id).is_none()
                && self.seat_of(member.id).is_none()
        }) {
            self.roster.leave(member.id);
        }
    }

    fn start_match(&mut self, now: Micros) {
        let state = &self.roster.state;
        let players = state.seated().iter().map(|member| Player {
            member: member.id,
            name: member.name.clone(),
            bot: member.bot,
            forfeit: None,
        });
        let (id, seeds) = (MatchId(self.random.bits()), RandomStream::new(self.random.bits()));
        self.referee = Some(Referee::new(id, state.settings, players.collect(), seeds, now));

        self.record_limits.clear();
        self.roster.reset_readiness();
    }

    fn broadcast(&self, role: Role) -> Broadcast<'_> {
        let seat = if let Role::Member(member) = role { self.seat_of(member) } else { None };
        let seat = seat.zip(self.referee()).map(|(index, referee)| ReceiverSeat {
            index,
            attacks: referee.attacks(index),
            ping_interval: if referee.awaits_survivor() {
                DECIDING_PING_INTERVAL
            } else {
                PING_INTERVAL
            },
        });
        Broadcast {
            room: Some(&self.roster.state),
            state: self.referee().map(Referee::state),
            boards: self.referee().map_or(&[], Referee::boards),
            is_paused: false,
            seat,
        }
    }

    /// Returns None while the room is only waiting, so that it then uses no processor time.
    pub fn next_deadline(&self) -> Option<Micros> {
        let of_caller = |it: &Caller| [it.feed.due_at(&self.broadcast(it.role)), it.expires_at()];
        let of_match = self.referee().and_then(Referee::next_deadline);
        Micros::earliest(self.callers.values().flat_map(of_caller).chain([of_match]))
    }

    /// Returns the new contents of the room's results file, if they have changed.
    pub fn take_results(&mut self) -> Option<Vec<u8>> {
        self.unclaimed.take_file()
    }

    /// Returns a match once, just after it has ended.
    pub fn take_ended_match(&mut self) -> Option<MatchState> {
        self.match_to_rate.take()
    }

    /// A room with no name is listed only during a match, for watchers and for seats that drop out.
    pub fn listing(&self) -> Option<Listing> {
        let state = &self.roster.state;
        let current_match = self.current_match().zip(self.referee()).map(|(state, referee)| {
            ListedMatch { id: state.id, missing: referee.missing_seats().collect() }
        });
        (state.name.is_some() || current_match.is_some()).then(|| {
            Listing::Room(RoomListing {
                name: state.name.clone(),
                opened_at: self.identity.opened_at,
                settings: state.settings,
                seated: state.seated().iter().map(|member| member.name.clone()).collect(),
                current_match,
            })
        })
    }

    pub(crate) fn watchers(&self) -> impl Iterator<Item = PeerId> {
        self.callers.iter().filter(|(_, it)| it.role == Role::Watcher).map(|(&peer, _)| peer)
    }

    /// Whether the last person has gone, so that the room can close. Watchers do not keep it open.
    pub fn is_empty(&self) -> bool {
        self.roster.state.opener().is_none()
            && self.callers.values().all(|it| it.role == Role::Watcher)
    }
}

impl Caller {
    fn expires_at(&self) -> Option<Micros> {
        match self.role {
            Role::Member(_) => None,
            Role::Leaving { until, .. } => Some(until),
            Role::Watcher => self.feed.watcher_expires_at(),
        }
    }
}
