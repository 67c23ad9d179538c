//! Who is waiting, and how two of them agree to play.
//!
//! Everyone in the lobby is connected to everyone else. A match needs an invitation each way.
//! Then the lower id proposes, and takes no other offer while the higher one has time to accept,
//! so nobody ends up in two matches.

use super::channel::{Breach, Channel};
use super::message::Message;
use crate::engine::{Micros, Preset, Setup};

/// Someone else in the lobby. `S` is whatever carries the bytes.
pub struct Member<S> {
    pub socket: S,
    pub channel: Channel,
    /// Their login name, as the system reports it.
    pub(crate) user: String,
    /// A number that we give each connection, to tell members apart.
    serial: u64,
    greeting: Option<Greeting>,
    is_invited: bool,
    invites_us: bool,
    has_proposed: bool,
    /// Our proposal can still be accepted after it expires, in case they were only suspended.
    has_our_proposal: bool,
    has_accepted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Greeting {
    version: u8,
    id: u64,
    is_open: bool,
    wants_turbo: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Waiting,
    WaitingForAnother,
    InvitesUs,
    Invited,
    OtherVersion,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub serial: u64,
    pub user: String,
    pub status: Status,
    /// The rules that a match with them would have.
    pub(crate) preset: Preset,
}

#[derive(Clone, Copy)]
struct Proposal {
    to: u64,
    expires_at: Micros,
}

pub struct Lobby<S> {
    id: u64,
    /// The only user that we will play.
    wanted: Option<String>,
    /// A match is under turbo if both players have chosen that, and otherwise under modern.
    pub(crate) preset: Preset,
    members: Vec<Member<S>>,
    proposal: Option<Proposal>,
    admitted: u64,
}

impl<S> Lobby<S> {
    const MAX_MEMBERS: usize = 256;
    /// So that one user cannot fill the lobby.
    const MAX_MEMBERS_PER_USER: usize = 128;
    const PROPOSAL_LIFE: Micros = Micros::seconds(3);

    pub fn new(id: u64, wanted: Option<String>, preset: Preset) -> Self {
        Self { id, wanted, preset, members: Vec::new(), proposal: None, admitted: 0 }
    }

    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    pub(crate) fn wanted(&self) -> Option<&str> {
        self.wanted.as_deref()
    }

    pub fn members(&self) -> &[Member<S>] {
        &self.members
    }

    pub fn members_mut(&mut self) -> &mut [Member<S>] {
        &mut self.members
    }

    /// Greets a new connection, or drops it if there are too many.
    pub fn admit(&mut self, socket: S, user: String) {
        let of_user = self.members.iter().filter(|member| member.user == user).count();
        if self.members.len() >= Self::MAX_MEMBERS || of_user >= Self::MAX_MEMBERS_PER_USER {
            return;
        }
        self.admitted += 1;
        let mut member = Member {
            socket,
            channel: Channel::default(),
            user,
            serial: self.admitted,
            greeting: None,
            is_invited: false,
            invites_us: false,
            has_proposed: false,
            has_our_proposal: false,
            has_accepted: false,
        };
        let is_open = self.wanted.is_none();
        member.channel.send(Message::Hello {
            version: Message::VERSION,
            id: self.id,
            is_open,
            wants_turbo: self.preset == Preset::Turbo,
        });
        member.invite(self.wanted.as_ref() == Some(&member.user));
        self.members.push(member);
    }

    pub fn listings(&self) -> Vec<Listing> {
        let listing = |member: &Member<S>| {
            Some(Listing {
                serial: member.serial,
                user: member.user.clone(),
                status: member.status()?,
                preset: self.preset_with(member),
            })
        };
        self.members.iter().filter_map(listing).collect()
    }

    /// Invites one player and no other, or withdraws that invitation.
    pub fn toggle_invitation(&mut self, serial: u64) {
        if self.wanted.is_none() && self.proposal.is_none() {
            self.members.iter_mut().for_each(|it| it.invite(it.serial == serial && !it.is_invited));
        }
    }

    /// The first of those who challenge us, unless we have answered one.
    pub(crate) fn challenger(&self) -> Option<&Member<S>> {
        let challenger = self.members.iter().find(|it| it.status() == Some(Status::InvitesUs));
        challenger.filter(|_| !self.members.iter().any(Member::is_agreed))
    }

    pub(crate) fn accept_challenger(&mut self) {
        if let Some(serial) = self.challenger().map(|member| member.serial) {
            self.toggle_invitation(serial);
        }
    }

    pub(crate) fn next_deadline(&self) -> Option<Micros> {
        self.proposal.map(|proposal| proposal.expires_at)
    }

    /// Reads what has come, and returns the opponent once there is one.
    pub fn advance(&mut self, now: Micros) -> Option<Member<S>> {
        self.proposal.take_if(|proposal| now >= proposal.expires_at);
        let is_free_for = |serial| self.proposal.is_none_or(|proposal| proposal.to == serial);
        self.members.retain_mut(|member| member.listen(is_free_for(member.serial)).is_ok());
        if let Some(index) = self.members.iter().position(|member| member.has_accepted) {
            return Some(self.members.remove(index));
        }
        let stands = |to| self.members.iter().any(|it| it.serial == to && it.is_agreed());
        self.proposal = self.proposal.filter(|proposal| stands(proposal.to));
        if self.proposal.is_some() {
            return None;
        }
        if let Some(index) = self.members.iter().position(|it| it.is_agreed() && it.has_proposed) {
            self.members[index].channel.send(Message::Accept);
            return Some(self.members.remove(index));
        }
        let is_higher = |member: &Member<S>| member.greeting.is_some_and(|it| it.id > self.id);
        let is_due = |it: &&mut Member<S>| it.is_agreed() && is_higher(it) && !it.has_our_proposal;
        let member = self.members.iter_mut().find(is_due)?;
        member.has_our_proposal = true;
        member.channel.send(Message::Propose);
        self.proposal = Some(Proposal { to: member.serial, expires_at: now + Self::PROPOSAL_LIFE });
        None
    }

    fn preset_with(&self, member: &Member<S>) -> Preset {
        if member.greeting.is_some_and(|it| it.wants_turbo) {
            self.preset.or_modern()
        } else {
            Preset::Modern
        }
    }

    /// The first round of a match with this member, which they work out alike.
    pub fn setup_with(&self, member: &Member<S>) -> Setup {
        Setup::versus(
            self.preset_with(member),
            self.id ^ member.greeting.map_or(0, |greeting| greeting.id),
        )
    }
}

impl<S> Member<S> {
    fn is_agreed(&self) -> bool {
        self.is_invited && self.invites_us
    }

    /// None until they have said hello.
    pub(crate) fn status(&self) -> Option<Status> {
        Some(match self.greeting? {
            Greeting { version, .. } if version != Message::VERSION => Status::OtherVersion,
            _ if self.invites_us => Status::InvitesUs,
            Greeting { is_open: false, .. } => Status::WaitingForAnother,
            _ if self.is_invited => Status::Invited,
            _ => Status::Waiting,
        })
    }

    fn invite(&mut self, wants: bool) {
        if std::mem::replace(&mut self.is_invited, wants) != wants {
            self.channel.send(Message::Invite(wants));
        }
        self.has_proposed &= wants;
        self.has_our_proposal &= wants;
    }

    /// Stops at an acceptance, because what follows it belongs to the match.
    fn listen(&mut self, may_accept: bool) -> Result<(), Breach> {
        while !self.has_accepted {
            let message = self.channel.receive();
            if self.status() == Some(Status::OtherVersion) {
                // Their messages cannot be understood, but they stay listed as another version.
                match message {
                    Ok(Some(_)) | Err(Breach::Nonsense) => continue,
                    Ok(None) => break,
                    Err(breach) => return Err(breach),
                }
            }
            match (message?, self.greeting) {
                (None, _) => break,
                (Some(Message::Hello { version, id, is_open, wants_turbo }), None) => {
                    self.greeting = Some(Greeting { version, id, is_open, wants_turbo });
                }
                (Some(Message::Invite(wants)), Some(_)) => {
                    self.invites_us = wants;
                    self.has_our_proposal &= wants;
                }
                (Some(Message::Propose), Some(_)) => self.has_proposed = self.is_invited,
                (Some(Message::Accept), _) if may_accept && self.has_our_proposal => {
                    self.has_accepted = true
                }
                _ => return Err(Breach::Nonsense),
            }
        }
        Ok(())
    }
}
