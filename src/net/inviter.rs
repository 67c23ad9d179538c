//! The invitations that a member of a room has sent. Each is a call that stays open until the
//! player answers, so an invitation cannot outlive its sender.

use super::client::{Calls, Client, Listed};
use super::invitee_list::Invitee;
use super::listing::PlayerListing;
use super::peer_message::{FromCaller, Invitation};
use super::protocol::{Address, PeerId};

struct SentInvitation {
    to: Address,
    /// The player's listing when they were invited. One who declines is not invited again until
    /// that has changed.
    listing: PlayerListing,
    call: PeerId,
}

#[derive(Default)]
pub(super) struct Inviter {
    sent: Vec<SentInvitation>,
    /// What the standing invitations say.
    invitation: Option<Invitation>,
}

impl Inviter {
    pub(super) fn has_invited(&self, player: Address, calls: &Calls) -> bool {
        self.sent.iter().any(|it| it.to == player && calls.end_of(it.call).is_none())
    }

    /// Sets what invitations say. If that changes, those that stand are sent again. With None,
    /// they are all withdrawn.
    pub(super) fn set_invitation(&mut self, invitation: Option<Invitation>, calls: &mut Calls) {
        if self.invitation != invitation {
            self.invitation = invitation;
            for SentInvitation { to, listing, call } in std::mem::take(&mut self.sent) {
                let stands = calls.end_of(call).is_none();
                calls.hang_up(call);
                if stands {
                    self.invite(to, listing, calls);
                }
            }
        }
    }

    fn invite(&mut self, to: Address, listing: PlayerListing, calls: &mut Calls) {
        if let Some(invitation) = self.invitation.clone() {
            let call = calls.call(to, FromCaller::Invite(invitation));
            self.sent.push(SentInvitation { to, listing, call });
        }
    }

    fn withdraw(
        &mut self,
        calls: &mut Calls,
        is_unwanted: impl Fn(&SentInvitation, &Calls) -> bool,
    ) {
        let unwanted: Vec<_> = self.sent.extract_if(.., |it| is_unwanted(it, calls)).collect();
        unwanted.iter().for_each(|it| calls.hang_up(it.call));
    }

    /// Invites a listed player, or withdraws the invitation that they have.
    pub(super) fn toggle(&mut self, player: Address, client: &mut Client) {
        let was_invited = self.has_invited(player, &client.calls);
        self.withdraw(&mut client.calls, |it, _| it.to == player);
        if let Some(listed) =
            client.directory.players().find(|it| it.address == player && !was_invited)
        {
            self.invite(player, listed.listing.clone(), &mut client.calls);
        }
    }

    /// Invites each listed game of these invitees that has no invitation yet.
    pub(super) fn invite_invitees(&mut self, invitees: &[&Invitee], client: &mut Client) {
        let Client { directory, calls, .. } = client;
        let is_invitee = |it: &Listed<PlayerListing>| {
            invitees.iter().any(|invitee| invitee.is(it.user, it.listing.id))
        };
        self.withdraw(calls, |sent, calls| {
            calls.end_of(sent.call).is_some()
                && !directory
                    .players()
                    .any(|it| it.address == sent.to && *it.listing == sent.listing)
        });
        for player in directory.players().filter(is_invitee) {
            if self.sent.iter().all(|it| it.to != player.address) {
                self.invite(player.address, player.listing.clone(), calls);
            }
        }
    }
}
