//! The line in the result of a match that says what it did to the player's rating.

use crate::engine::Named;
use crate::play::standings::{ListId, StandingsPage, Window};
use crate::play::versus::{EndedMatch, MatchId, SeatIndex, Strength};
use crate::records::Records;
use crate::records::standings_reader::StandingsReader;
use crate::ui::view::PageLine;
use crate::ui::view::screens::standings::after_match;

pub(crate) enum RatingNote {
    /// The match cannot have been rated, for this reason.
    NotRated(&'static str),
    OnLadder {
        id: MatchId,
        ladder: Box<StandingsReader>,
    },
}

impl RatingNote {
    /// Returns None unless the match has a result, and the player had another person to play.
    pub(crate) fn new(ended: &EndedMatch, own: SeatIndex) -> Option<Self> {
        let placings = &ended.result.as_ref().filter(|it| it.has_begun())?.placings;
        let people = placings.iter().filter(|it| Strength::from_name(&it.name).is_none());
        let players = people.clone().filter(|it| it.statistics.presses > 0).count();
        Some(match people.count() {
            ..2 => return None,
            count if count < placings.len() => Self::NotRated("a bot played"),
            _ if placings.get(own.index())?.statistics.presses == 0 => {
                Self::NotRated("you did not play")
            }
            _ if players < 2 => Self::NotRated("only you played"),
            _ => Self::OnLadder { id: ended.id, ladder: Box::default() },
        })
    }

    pub(crate) fn advance(&mut self, records: &Records) {
        if let Self::OnLadder { ladder, .. } = self {
            ladder.advance(ListId::Ladder, Window::UpToOwn { count: 0 }, records);
        }
    }

    pub(crate) fn line(&self) -> PageLine {
        let (id, ladder) = match self {
            Self::NotRated(reason) => return PageLine::Note(format!("Not rated: {reason}.")),
            Self::OnLadder { id, ladder } => (*id, ladder),
        };
        let has_match =
            |page: &&StandingsPage| page.own.as_ref().is_some_and(|own| own.last_match == Some(id));
        match ladder.page().filter(has_match).and_then(after_match) {
            Some(text) => PageLine::Text(text),
            None if ladder.is_loading() => PageLine::Note("Reading your rating.".into()),
            None if ladder.page().is_some_and(|it| it.is_unlisted) => {
                Self::NotRated("you are unlisted").line()
            }
            None => PageLine::Note("Not rated.".into()),
        }
    }
}
