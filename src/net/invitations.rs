//! The invitations that a player has received. The lobby lists them all. Elsewhere one at a time
//! appears at the foot of the screen, and each login may put one there only so often.

use super::peer_message::Invitation;
use super::protocol::PeerId;
use super::rate_limit::RateLimit;
use crate::engine::Micros;
use crate::person::login_of;
use std::collections::BTreeMap;

const MAX_INVITATIONS: usize = 64;
const MAX_PER_LOGIN: usize = 16;
/// A player who has not asked for a match sees an invitation for this long.
const SHOWN_UNASKED_FOR: Micros = Micros::seconds(20);
/// A player who has not asked for a match sees one user's invitation at most once in this time.
const UNASKED_INTERVAL: Micros = Micros::seconds(10 * 60);
/// A player who is waiting for a match sees three invitations from one user at once, and then one
/// in this time.
const WAITING_INTERVAL: Micros = Micros::seconds(60);

pub struct ReceivedInvitation {
    pub(crate) peer: PeerId,
    pub user: String,
    pub invitation: Invitation,
    display: Display,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Display {
    Hidden,
    Until(Micros),
    UntilWithdrawn,
}

#[derive(Default)]
pub struct Invitations {
    received: Vec<ReceivedInvitation>,
    limits: BTreeMap<String, RateLimit>,
    /// Whether a player who is waiting for a match has been invited since the last frame.
    pub(crate) is_bell_due: bool,
}

impl Invitations {
    /// Keeps an invitation. Returns false if there are too many.
    pub(super) fn add(
        &mut self,
        peer: PeerId,
        user: &str,
        invitation: Invitation,
        is_waiting: bool,
        now: Micros,
    ) -> bool {
        let login = login_of(user);
        let of_login = self.received.iter().filter(|it| login_of(&it.user) == login).count();
        if self.received.len() >= MAX_INVITATIONS || of_login >= MAX_PER_LOGIN {
            return false;
        }
        let (cost, burst, display) = if is_waiting {
            (WAITING_INTERVAL, WAITING_INTERVAL * 2, Display::UntilWithdrawn)
        } else {
            (UNASKED_INTERVAL, Micros::ZERO, Display::Until(now + SHOWN_UNASKED_FOR))
        };
        let limit = self.limits.entry(login.into()).or_default();
        let is_shown = limit.allows_burst(burst, now);
        if is_shown {
            limit.charge(cost, now);
            self.is_bell_due |= is_waiting;
        }
        let display = if is_shown { display } else { Display::Hidden };
        self.received.push(ReceivedInvitation { peer, user: user.into(), invitation, display });
        true
    }

    pub fn all(&self) -> &[ReceivedInvitation] {
        &self.received
    }

    /// Returns the invitation for the foot of the screen.
    pub fn shown(&self) -> Option<&ReceivedInvitation> {
        self.received.iter().find(|it| it.display != Display::Hidden)
    }

    pub(super) fn forget(&mut self, peer: PeerId) {
        self.received.retain(|it| it.peer != peer);
    }

    /// A user whose invitation was accepted was not pestering, and so may invite again.
    pub(super) fn accept(&mut self, peer: PeerId) -> Option<Invitation> {
        let accepted = self.received.extract_if(.., |it| it.peer == peer).last()?;
        self.limits.remove(login_of(&accepted.user));
        Some(accepted.invitation)
    }

    pub(super) fn clear(&mut self) -> impl Iterator<Item = PeerId> {
        self.received.drain(..).map(|it| it.peer)
    }

    pub(super) fn advance(&mut self, now: Micros) {
        for received in &mut self.received {
            if received.hidden_at().is_some_and(|at| now >= at) {
                received.display = Display::Hidden;
            }
        }
    }

    pub(super) fn next_deadline(&self) -> Option<Micros> {
        Micros::earliest(self.received.iter().map(ReceivedInvitation::hidden_at))
    }
}

impl ReceivedInvitation {
    fn hidden_at(&self) -> Option<Micros> {
        if let Display::Until(at) = self.display { Some(at) } else { None }
    }
}
