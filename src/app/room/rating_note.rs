//! What the result of a match says about the change in the player's rating.

use crate::engine::Micros;
use crate::play::standings::{ListId, Unrated, Window};
use crate::play::versus::{EndedMatch, MatchId, SeatIndex};
use crate::records::Records;
use crate::records::standings_reader::StandingsReader;
use crate::ui::view::PageLine;
use crate::ui::view::screens::standings::after_match;

/// A room records a match late if the score file is locked or slow. While the ladder lacks the
/// match, it is read again after each of these waits.
const RETRY_WAITS: [Micros; 3] = [Micros::seconds(2), Micros::seconds(6), Micros::seconds(20)];

pub(crate) struct RatingNote {
    id: MatchId,
    unrated: Option<Unrated>,
    ladder: StandingsReader,
    retries: usize,
    pub(crate) retry_at: Option<Micros>,
}

impl RatingNote {
    /// Returns None unless the match counts, and the player had another person to play.
    pub(crate) fn new(ended: &EndedMatch, own: SeatIndex) -> Option<Self> {
        let result = ended.result.as_ref().filter(|it| it.has_begun())?;
        let unrated = Unrated::of(result.placings.get(own.index())?, result);
        let people = result.placings.iter().filter(|it| !it.is_bot()).count();
        let ladder = StandingsReader::default();
        (people > 1).then_some(Self { id: ended.id, unrated, ladder, retries: 0, retry_at: None })
    }

    pub(crate) fn advance(&mut self, records: &Records, now: Micros) {
        if self.unrated.is_some() {
            return;
        }
        if self.retry_at.take_if(|at| now >= *at).is_some() {
            self.ladder.read_again();
        }
        self.ladder.advance(ListId::Ladder, Window::UpToOwn { count: 0 }, records);
        let is_missing =
            !self.ladder.is_loading() && self.change().is_none() && !self.is_unlisted();
        if is_missing && self.retry_at.is_none() && self.retries < RETRY_WAITS.len() {
            self.retry_at = Some(now + RETRY_WAITS[self.retries]);
            self.retries += 1;
        }
    }

    fn is_unlisted(&self) -> bool {
        self.ladder.page().is_some_and(|page| page.is_unlisted)
    }

    fn change(&self) -> Option<Vec<PageLine>> {
        let page = self.ladder.page()?;
        after_match(page)
            .filter(|_| page.own.as_ref().and_then(|it| it.last_match) == Some(self.id))
    }

    pub(crate) fn lines(&self) -> Vec<PageLine> {
        let note = match self.unrated {
            Some(Unrated::HadBot) => "Not rated: a bot played.",
            Some(Unrated::DidNotPlay) => "Not rated: you did not play.",
            Some(Unrated::HadTwoSeats) => "Not rated: a shared name.",
            Some(Unrated::NoOpponent) => "Not rated: only you played.",
            None if self.is_unlisted() => "Not rated: you are unlisted.",
            None if self.retries == 0 => "Reading your rating.",
            None => "It is not on the ladder.",
        };
        self.change().unwrap_or(vec![PageLine::Note(note.into())])
    }
}
