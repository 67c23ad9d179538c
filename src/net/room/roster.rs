//! Who is in a room, and who has been. A person is known by their token, so that they keep their
//! place and their wins when they come back.

use crate::engine::Named;
use crate::net::peer_message::EndReason;
use crate::net::room_state::{MAX_MEMBERS, Member, RoomState, Token, VisitId};
use crate::person::login_of;
use crate::play::versus::{MAX_SEATS, MemberId, Strength};

/// The room remembers this many people, and forgets first those who came first and have left.
const MAX_PEOPLE: usize = 128;

const MAX_VISITS_PER_PERSON: usize = 16;

struct Person {
    id: MemberId,
    user: String,
    token: Token,
    /// The latest visits that used the token, oldest first.
    visits: Vec<VisitId>,
    /// The person's wins as of when they last left.
    wins: u32,
    was_removed: bool,
}

pub(super) struct Roster {
    pub(super) state: RoomState,
    people: Vec<Person>,
    last_id: u32,
}

impl Roster {
    pub(super) fn new(state: RoomState) -> Self {
        Self { state, people: Vec::new(), last_id: 0 }
    }

    fn new_id(&mut self) -> MemberId {
        self.last_id = self.last_id.wrapping_add(1);
        MemberId(self.last_id)
    }

    /// Lets a person in, or back in. A newcomer is let in only if `may_be_new`.
    pub(super) fn join(
        &mut self,
        user: &str,
        token: Token,
        may_be_new: bool,
    ) -> Result<MemberId, EndReason> {
        let known =
            self.people.iter().find(|it| it.token == token && it.user == user).map(|it| it.id);
        if let Some(id) = known.filter(|&id| self.state.member(id).is_some()) {
            return Ok(id);
        } else if self.is_barred(user, token) {
            return Err(EndReason::Removed);
        } else if known.is_none() && !may_be_new {
            return Err(EndReason::Refused);
        } else if self.state.members.len() >= MAX_MEMBERS {
            return Err(EndReason::Full);
        }
        let id = known.unwrap_or_else(|| self.add_person(user, token));
        // A person who started the game again has a new token, so their wins are found by their
        // name.
        let has_left =
            |it: &&Person| it.user == user && it.id != id && self.state.member(it.id).is_none();
        let earlier_self = known.or_else(|| self.people.iter().rfind(has_left).map(|it| it.id));
        let earlier_self = self.people.iter_mut().find(|it| Some(it.id) == earlier_self);
        let wins = earlier_self.map_or(0, |it| std::mem::take(&mut it.wins));
        self.state.members.push(Member { id, name: user.into(), bot: None, is_ready: false, wins });
        Ok(id)
    }

    /// Notes which run of the game has joined. It fails for a run that a later one has replaced,
    /// which may have missed that news while its link was down.
    pub(super) fn note_visit(&mut self, id: MemberId, visit: VisitId) -> Result<(), EndReason> {
        let visits =
            &mut self.people.iter_mut().find(|it| it.id == id).ok_or(EndReason::Refused)?.visits;
        if !visits.contains(&visit) {
            visits.push(visit);
            visits.drain(..visits.len().saturating_sub(MAX_VISITS_PER_PERSON));
        }
        if visits.last() == Some(&visit) { Ok(()) } else { Err(EndReason::Replaced) }
    }

    /// A person who was removed is kept out by their login, since they could make a new token or a
    /// new guest. If the opener is of that login too, they are kept out by their name, or only by
    /// their token if the opener has the same name.
    fn is_barred(&self, user: &str, token: Token) -> bool {
        let opener = self.state.opener().map_or("", |opener| &opener.name);
        let is_same_person = |removed: &Person| match removed.user.as_str() {
            name if login_of(name) != login_of(opener) => login_of(name) == login_of(user),
            name => name == user && (name != opener || removed.token == token),
        };
        self.people.iter().filter(|it| it.was_removed).any(is_same_person)
    }

    fn add_person(&mut self, user: &str, token: Token) -> MemberId {
        let is_gone = |it: &Person| self.state.member(it.id).is_none();
        if let Some(index) =
            self.people.iter().position(is_gone).filter(|_| self.people.len() >= MAX_PEOPLE)
        {
            self.people.remove(index);
        }
        let id = self.new_id();
        self.people.push(Person {
            id,
            user: user.into(),
            token,
            visits: Vec::new(),
            wins: 0,
            was_removed: false,
        });
        id
    }

    pub(super) fn add_bot(&mut self, strength: Strength) {
        if self.state.members.len() < MAX_SEATS {
            let (id, name) = (self.new_id(), strength.name().into());
            self.state.members.push(Member {
                id,
                name,
                bot: Some(strength),
                is_ready: true,
                wins: 0,
            });
        }
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.state.members.iter_mut().find(|member| member.id == id)
    }

    pub(super) fn leave(&mut self, id: MemberId) {
        for member in self.state.members.extract_if(.., |member| member.id == id) {
            self.people.iter_mut().filter(|it| it.id == id).for_each(|it| it.wins = member.wins);
        }
    }

    pub(super) fn remove(&mut self, id: MemberId) {
        self.leave(id);
        self.people.iter_mut().filter(|it| it.id == id).for_each(|it| it.was_removed = true);
    }

    /// Makes every person say again that they are ready.
    pub(super) fn reset_readiness(&mut self) {
        self.state.members.iter_mut().for_each(|member| member.is_ready = member.bot.is_some());
    }

    pub(super) fn is_ready_to_start(&self) -> bool {
        let seated = self.state.seated();
        seated.len() >= 2
            && seated.iter().all(|member| member.is_ready)
            && seated.iter().any(|member| member.bot.is_none())
    }
}
