//! The results that some seat has yet to store.
//!
//! They are written to a file before anyone is told of them, and stay there after the room has
//! closed. A seat that misses the end of a match therefore learns the same result as the others. If
//! the room has gone and the file has no result, nobody was told one, so the match is void for all.

use crate::net::frame;
use crate::net::protocol::ResultsFile;
use crate::play::versus::{EndedMatch, MatchId, MatchState, MemberId};

#[derive(Default)]
pub(super) struct UnclaimedResults {
    matches: Vec<UnclaimedMatch>,
    has_changed: bool,
}

struct UnclaimedMatch {
    ended: EndedMatch,
    owed_to: Vec<MemberId>,
}

impl UnclaimedResults {
    pub(super) fn add(&mut self, state: &MatchState) {
        let people = state.players.iter().filter(|it| it.bot.is_none());
        let Some(ended) = state.ended() else { return };
        self.matches.push(UnclaimedMatch { ended, owed_to: people.map(|it| it.member).collect() });
        while self.encode().len() > ResultsFile::MAX_BYTES {
            self.matches.remove(0);
        }
        self.has_changed = true;
    }

    pub(super) fn claim(&mut self, id: MatchId, member: MemberId) {
        for unclaimed in self.matches.iter_mut().filter(|it| it.ended.id == id) {
            unclaimed.owed_to.retain(|&it| it != member);
        }
        self.has_changed |= self.matches.extract_if(.., |it| it.owed_to.is_empty()).count() > 0;
    }

    /// Returns the new contents of the file, if they have changed. With no results it is empty.
    pub(super) fn take_file(&mut self) -> Option<Vec<u8>> {
        std::mem::take(&mut self.has_changed).then(|| self.encode())
    }

    fn encode(&self) -> Vec<u8> {
        let ended: Vec<&EndedMatch> = self.matches.iter().map(|it| &it.ended).collect();
        if ended.is_empty() { Vec::new() } else { frame::encode(&ended) }
    }
}
