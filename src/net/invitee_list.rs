//! The people whom a player has asked for by name, and for whom their first match waits.

use super::listing::PlayerId;
use super::room_client::RoomClient;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitee {
    pub user: String,
    /// If the player picked one of the user's games in the lobby, only that game is invited.
    pub game: Option<PlayerId>,
}

impl Invitee {
    pub(super) fn is(&self, user: &str, game: PlayerId) -> bool {
        self.user == user && self.game.is_none_or(|id| id == game)
    }
}

/// How a player comes to be ready.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Readiness {
    #[default]
    ByKey,
    /// The game says that they are ready as soon as their invitees are there.
    WhenInviteesAreThere,
    /// The game has said so, but must do that again if it has to join a room again.
    Announced,
}

#[derive(Default)]
pub(super) struct InviteeList {
    pub(super) invitees: Vec<Invitee>,
    /// How many seats the match is meant to have, by the plan of whoever opened the room.
    pub(super) planned_seats: Option<u8>,
    pub(super) readiness: Readiness,
}

impl InviteeList {
    pub(super) fn new(invitees: Vec<Invitee>, bots: usize) -> Self {
        if invitees.is_empty() {
            return Self::default();
        }
        let planned_seats = Some((1 + invitees.len() + bots) as u8);
        Self { invitees, planned_seats, readiness: Readiness::WhenInviteesAreThere }
    }

    /// Returns the invitees who are not in the room yet.
    pub(super) fn missing(&self, client: &RoomClient) -> Vec<&Invitee> {
        let own = client.admission.map(|it| it.member);
        let members = client.view.room.iter().flat_map(|room| &room.members);
        let mut present: Vec<_> =
            members.filter(|it| Some(it.id) != own && it.bot.is_none()).collect();
        let mut take = |invitee: &Invitee| {
            present
                .iter()
                .position(|it| it.name == invitee.user)
                .map(|index| present.swap_remove(index))
        };
        self.invitees.iter().filter(|invitee| take(invitee).is_none()).collect()
    }

    /// Returns true once, when it is time to say that the player is ready.
    pub(super) fn take_ready(&mut self, client: &RoomClient) -> bool {
        let is_due = self.readiness == Readiness::WhenInviteesAreThere
            && client.member().is_some()
            && client.view.state.as_ref().is_none_or(|it| it.is_over())
            && self.missing(client).is_empty();
        if is_due {
            self.readiness = Readiness::Announced;
        }
        is_due
    }

    /// Notes that the connection has ended, which makes a room forget that the player was ready.
    pub(super) fn disconnect(&mut self) {
        if self.readiness == Readiness::Announced {
            self.readiness = Readiness::WhenInviteesAreThere;
        }
    }
}
