//! A player's stay in a room on the host: finding or opening it, gathering the people whom they
//! asked for, and getting back in after the connection is lost.

pub use super::invitee_list::Invitee;

use super::client::{CallEnd, Client, LinkUse};
use super::invitee_list::{InviteeList, Readiness};
use super::inviter::Inviter;
use super::listing::Waiting;
use super::peer_message::{EndReason, FromCaller, Invitation, RoomPlan};
use super::protocol::{Address, PeerId, ResultsFile};
use super::room_client::{LogNaming, RoomClient};
use super::room_state::{RoomIdentity, RoomKey, Token, VisitId};
use crate::engine::Micros;
use crate::play::versus::{EndedMatch, Ticket};

/// A room that is running but has closed the connection is called again after this long.
const RETRY_DELAY: Micros = Micros::millis(300);
/// Outside a match, a room is given up after this many calls in a row have failed.
const MAX_FAILED_CALLS: u32 = 5;

/// The room that a player wants to be in.
#[derive(Clone, Debug)]
pub enum Destination {
    /// The room with the plan's name, which is opened if there is none. A plan with no name always
    /// opens a room, and the match starts once these invitees are in it.
    Planned {
        plan: RoomPlan,
        invitees: Vec<Invitee>,
    },
    Invited(Invitation),
    Rejoin(HeldSeat),
}

/// All that is needed to take a seat again from another run of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeldSeat {
    pub room: Address,
    pub token: Token,
    pub ticket: Ticket,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Connection {
    /// The visit needs the host's listings, or a new room.
    Finding,
    Calling {
        at: Micros,
    },
    Connected(PeerId),
    /// The room closed the connection, so the hub is asked whether it still runs.
    Checking(PeerId),
    /// The room has closed, or has turned the player away.
    Ended,
    /// The player has left.
    Closed,
}

pub struct RoomVisit {
    pub client: RoomClient,
    token: Token,
    id: VisitId,
    naming: LogNaming,
    /// How to open the room, or to open it again if it closes. An invitee starts with no plan.
    plan: Option<RoomPlan>,
    /// The list is emptied when the first match begins.
    invitee_list: InviteeList,
    room: Option<Address>,
    key: Option<RoomKey>,
    /// Rooms that could not be joined, though they may still be listed.
    closed_rooms: Vec<Address>,
    failed_calls: u32,
    connection: Connection,
    inviter: Inviter,
    /// A question about a match that ended while the connection was down.
    result_query: Option<PeerId>,
}

impl RoomVisit {
    /// `token` must be random.
    pub fn new(destination: Destination, token: Token, naming: LogNaming) -> Self {
        let mut visit = Self {
            client: RoomClient::new(naming),
            token,
            id: VisitId(token.0),
            naming,
            plan: None,
            invitee_list: InviteeList::default(),
            room: None,
            key: None,
            closed_rooms: Vec::new(),
            failed_calls: 0,
            connection: Connection::Calling { at: Micros::ZERO },
            inviter: Inviter::default(),
            result_query: None,
        };
        match destination {
            Destination::Planned { plan, invitees } => {
                visit.invitee_list = InviteeList::new(invitees, plan.bots.len());
                (visit.plan, visit.connection) = (Some(plan), Connection::Finding);
            }
            Destination::Invited(invitation) => {
                (visit.room, visit.key) = (Some(invitation.room.address), Some(invitation.key));
                if invitation.name.is_none() {
                    visit.invitee_list.readiness = Readiness::WhenInviteesAreThere;
                }
            }
            Destination::Rejoin(HeldSeat { room, token, ticket }) => {
                (visit.room, visit.token) = (Some(room), token);
                visit.client.resume(ticket);
            }
        }
        visit
    }

    pub fn held_seat(&self, ticket: Ticket) -> Option<HeldSeat> {
        Some(HeldSeat { room: self.room?, token: self.token, ticket })
    }

    pub fn is_closed(&self) -> bool {
        self.connection == Connection::Closed
    }

    pub fn is_connected(&self) -> bool {
        matches!(self.connection, Connection::Connected(_)) && self.client.admission.is_some()
    }

    /// Returns the invitees who are not in the room yet.
    pub fn missing_invitees(&self) -> Vec<&Invitee> {
        self.invitee_list.missing(&self.client)
    }

    pub fn has_invited(&self, player: Address, network: &Client) -> bool {
        self.inviter.has_invited(player, &network.calls)
    }

    pub fn toggle_invitation(&mut self, player: Address, network: &mut Client) {
        self.inviter.toggle(player, network);
    }

    /// Says whether the player is ready. From then on the match no longer waits for their invitees.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.invitee_list.readiness = Readiness::ByKey;
        self.client.outbox.push(FromCaller::Ready(is_ready));
    }

    pub fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let retry = if let Connection::Calling { at } = self.connection { Some(at) } else { None };
        Micros::earliest([retry, self.client.next_deadline(now)])
    }

    /// Takes in what the room has sent, and looks after the connection and the invitations.
    pub fn advance(&mut self, network: &mut Client, now: Micros) {
        self.receive(network, now);
        self.move_to_better_room(network);
        match self.connection {
            Connection::Finding => self.find(network),
            Connection::Calling { at } if now >= at => self.call(network),
            _ => {}
        }
        self.ask_for_missed_result(network);
        self.gather_invitees(network);
        let is_competing = self.client.is_competing();
        network.link_use = if is_competing { LinkUse::Competing } else { LinkUse::InRoom };
        if is_competing {
            network.decline_invitations();
        }
    }

    /// Sends what the player has done. Call this after the board has been run.
    pub fn send(&mut self, network: &mut Client) {
        if let Connection::Connected(call) = self.connection {
            network.calls.send(call, &self.client.take_messages());
        }
    }

    /// Closes the connection. Unless `Leave` was sent first, the room keeps a seat in a match.
    pub fn close(&mut self, network: &mut Client) {
        self.send(network);
        self.hang_up(Connection::Closed, network);
        self.result_query.take().inspect(|&call| network.calls.hang_up(call));
        self.inviter.set_invitation(None, &mut network.calls);
        (network.waiting, network.link_use) = (None, LinkUse::None);
    }

    fn hang_up(&mut self, next: Connection, network: &mut Client) {
        self.invitee_list.disconnect();
        if let Connection::Connected(call) | Connection::Checking(call) =
            std::mem::replace(&mut self.connection, next)
        {
            network.calls.hang_up(call);
        }
    }

    fn receive(&mut self, network: &mut Client, now: Micros) {
        let (Connection::Connected(call) | Connection::Checking(call)) = self.connection else {
            return;
        };
        let batch = network.calls.collect(call);
        if !batch.is_empty() {
            self.client.receive(batch, now);
            self.failed_calls = 0;
            self.room = self.room.or(self.client.admission.map(|it| it.room.address));
        }
        let end = network.calls.end_of(call).cloned();
        let next = match (end, self.room) {
            _ if self.client.view.end.is_some() => return self.hang_up(Connection::Ended, network),
            (None, _) => return,
            (Some(CallEnd::LinkLost), None) => Connection::Finding,
            (Some(CallEnd::LinkLost), Some(_)) => Connection::Calling { at: now },
            (Some(CallEnd::Closed), Some(room)) => {
                Connection::Checking(self.ask_for_results(room, network))
            }
            (Some(CallEnd::Results(results)), Some(room)) => self.after_check(&results, room, now),
            (Some(_), None) => self.give_up(),
        };
        self.client.disconnect();
        self.hang_up(next, network);
    }

    fn ask_for_results(&self, room: Address, network: &mut Client) -> PeerId {
        network.calls.ask_for_results(room, self.client.unfinished_match().map(|it| it.match_id))
    }

    fn after_check(&mut self, results: &ResultsFile, room: Address, now: Micros) -> Connection {
        self.learn_from(results);
        self.failed_calls += 1;
        if results.is_room_open
            && (self.failed_calls < MAX_FAILED_CALLS || self.client.is_competing())
        {
            return Connection::Calling { at: now + RETRY_DELAY };
        }
        let named = self.client.view.room.as_ref().filter(|it| it.name.is_some());
        let same_again = named.map(|it| RoomPlan {
            name: it.name.clone(),
            settings: it.settings,
            bots: Vec::new(),
        });
        self.plan = self.plan.take().or(same_again);
        let can_reopen = self
            .plan
            .as_ref()
            .is_some_and(|it| it.name.is_some() || !self.invitee_list.invitees.is_empty());
        if !can_reopen {
            return self.give_up();
        }
        self.closed_rooms.push(room);
        self.forget_room();
        Connection::Finding
    }

    fn learn_from(&mut self, results: &ResultsFile) {
        let ended: Option<EndedMatch> =
            self.client.unfinished_match().and_then(|it| results.end_of(it.match_id));
        ended.into_iter().for_each(|ended| self.client.learn_end(ended));
    }

    fn give_up(&mut self) -> Connection {
        self.client.view.end = Some(EndReason::Closed);
        Connection::Ended
    }

    fn forget_room(&mut self) {
        let events = std::mem::take(&mut self.client.events);
        self.client = RoomClient::new(self.naming);
        (self.client.events, self.room, self.key, self.failed_calls) = (events, None, None, 0);
    }

    /// A seat that comes back after the room has begun another match must ask how its own ended.
    fn ask_for_missed_result(&mut self, network: &mut Client) {
        let has_missed_it = self.client.unfinished_match().is_some()
            && self.client.view.state.is_some()
            && self.client.own_seat().is_none();
        match (self.result_query, self.room) {
            (None, Some(room)) if has_missed_it => {
                self.result_query = Some(self.ask_for_results(room, network))
            }
            (Some(call), _) => {
                let Some(end) = network.calls.end_of(call) else { return };
                if let CallEnd::Results(results) = end {
                    // The match is over, so it counts as void if the room no longer has its result.
                    self.learn_from(&ResultsFile { is_room_open: false, ..results.clone() });
                }
                network.calls.hang_up(call);
                self.result_query = None;
            }
            _ => {}
        }
    }

    /// Returns the oldest listed room that has the planned name.
    fn listed_room(&self, network: &Client) -> Option<RoomIdentity> {
        let rooms = network.directory.rooms_named(self.plan.as_ref()?.name.as_ref()?);
        rooms.filter(|it| !self.closed_rooms.contains(&it.address)).min()
    }

    fn find(&mut self, network: &mut Client) {
        let Some(plan) = self.plan.clone() else { return };
        if let Some(room) = self.listed_room(network) {
            self.room = Some(room.address);
            self.call(network);
        } else if plan.name.is_none() || network.directory.scans > 0 {
            let call = network.calls.start_room();
            network.calls.send(call, &[FromCaller::Open(plan), self.join_message()]);
            self.connection = Connection::Connected(call);
        }
    }

    fn join_message(&self) -> FromCaller {
        FromCaller::Join { token: self.token, visit: self.id, key: self.key }
    }

    fn call(&mut self, network: &mut Client) {
        if let Some(room) = self.room {
            self.connection = Connection::Connected(network.calls.call(room, self.join_message()));
        }
    }

    /// Players who ask for one name or for each other at the same moment each open a room. Before
    /// its first match, everyone leaves such a room for the one that takes precedence.
    fn move_to_better_room(&mut self, network: &mut Client) {
        let Some(current) = self.invitation(network).filter(|_| self.client.view.state.is_none())
        else {
            return;
        };
        let by_name = self.listed_room(network).filter(|&room| room < current.room);
        let from_invitees = network.invitations.all().iter().filter(|it| {
            self.invitee_list
                .invitees
                .iter()
                .any(|invitee| invitee.is(&it.user, it.invitation.from))
                && it
                    .invitation
                    .precedence()
                    .is_some_and(|theirs| Some(theirs) < current.precedence())
        });
        let best = from_invitees.min_by_key(|it| it.invitation.precedence()).map(|it| it.peer);
        let invitation = best.and_then(|peer| network.accept_invitation(peer));
        let Some(room) = invitation.as_ref().map(|it| it.room).or(by_name) else { return };
        self.hang_up(Connection::Calling { at: Micros::ZERO }, network);
        self.forget_room();
        (self.room, self.key) = (Some(room.address), invitation.as_ref().map(|it| it.key));
        self.invitee_list.planned_seats = invitation.and_then(|it| it.planned_seats);
    }

    /// Returns an invitation to the present room, unless a match keeps the player busy.
    fn invitation(&self, network: &Client) -> Option<Invitation> {
        let (admission, room) = self.client.admission.zip(self.client.view.room.as_ref())?;
        (self.is_connected() && !self.client.is_competing()).then(|| Invitation {
            from: network.id,
            room: admission.room,
            key: admission.key,
            name: room.name.clone(),
            settings: room.settings,
            planned_seats: self.invitee_list.planned_seats,
        })
    }

    fn gather_invitees(&mut self, network: &mut Client) {
        if self.client.unfinished_match().is_some() {
            self.invitee_list = InviteeList::default();
        }
        while let Some(needless) = network
            .invitations
            .all()
            .iter()
            .find(|it| Some(it.invitation.room.address) == self.room)
        {
            network.accept_invitation(needless.peer);
        }
        let invitation = self.invitation(network);
        self.inviter.set_invitation(invitation, &mut network.calls);
        let missing = self.invitee_list.missing(&self.client);
        self.inviter.invite_invitees(&missing, network);
        let is_waiting = !missing.is_empty() && self.connection != Connection::Ended;
        network.waiting = is_waiting.then_some(Waiting::ForCertainUsers);
        if self.is_connected() && self.invitee_list.take_ready(&self.client) {
            self.client.outbox.push(FromCaller::Ready(true));
        }
    }
}
