//! The menu under the result of a match.

use super::rating_note::RatingNote;
use crate::engine::Micros;
use crate::net::room_client::{FinishedRound, RoomClient};
use crate::net::room_state::Member;
use crate::play::replay::{OpponentReplay, Replay, ReplayWithOpponents};
use crate::play::session::Session;
use crate::play::versus::{EndedMatch, MatchSettings, SeatIndex};
use crate::ui::input::{Keystroke, Navigation, stepped, stepped_choice};
use crate::ui::view::PageLine;
use crate::ui::view::celebration::{Achievement, Celebration};
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub(crate) enum ResultChoice {
    Rematch,
    Replay,
    Room,
    Lobby,
    Menu,
    Quit,
}

pub(crate) struct ResultMenu {
    pub(crate) ended: EndedMatch,
    pub(crate) settings: Option<MatchSettings>,
    /// The seat that is called "you".
    pub(crate) own: Option<SeatIndex>,
    pub(crate) shown_at: Micros,
    pub(crate) rating: Option<RatingNote>,
    /// The rounds that can be replayed, and the index of the one that is offered.
    rounds: Vec<FinishedRound>,
    offered_round: usize,
    selected: ResultChoice,
    is_replay_wanted: bool,
}

impl ResultMenu {
    pub(crate) fn new(
        ended: EndedMatch,
        client: &RoomClient,
        own: Option<SeatIndex>,
        rounds: Vec<FinishedRound>,
        now: Micros,
    ) -> Self {
        let settings =
            client.view.state.as_ref().filter(|it| it.id == ended.id).map(|it| it.settings);
        let offered_round = rounds.len().saturating_sub(1);
        Self {
            rating: own.and_then(|own| RatingNote::new(&ended, own)),
            ended,
            settings,
            own,
            shown_at: now,
            rounds,
            offered_round,
            selected: ResultChoice::Rematch,
            is_replay_wanted: false,
        }
    }

    pub(crate) fn is_won(&self) -> bool {
        self.own.is_some() && self.ended.result.as_ref().and_then(|it| it.winner()) == self.own
    }

    pub(crate) fn celebration(&self, now: Micros) -> Option<Celebration> {
        Celebration::since(Achievement::WinOrBest, self.shown_at, now).filter(|_| self.is_won())
    }

    fn choices(&self, client: &RoomClient) -> Vec<ResultChoice> {
        let is_open = client.view.end.is_none();
        let has_opponent = client.view.room.as_ref().is_some_and(|room| room.members.len() > 1);
        let offered = [
            (is_open && has_opponent).then_some(ResultChoice::Rematch),
            (!self.rounds.is_empty()).then_some(ResultChoice::Replay),
            is_open.then_some(ResultChoice::Room),
        ];
        offered
            .into_iter()
            .flatten()
            .chain([ResultChoice::Lobby, ResultChoice::Menu, ResultChoice::Quit])
            .collect()
    }

    fn selected(&self, choices: &[ResultChoice]) -> ResultChoice {
        if choices.contains(&self.selected) { self.selected } else { choices[0] }
    }

    /// Moves the cursor, or returns the choice that was made.
    pub(crate) fn key(&mut self, stroke: Keystroke, client: &RoomClient) -> Option<ResultChoice> {
        let choices = self.choices(client);
        (self.selected, self.is_replay_wanted) = (self.selected(&choices), false);
        match Navigation::of(stroke)? {
            Navigation::Rows(by) => self.selected = stepped_choice(&choices, &self.selected, by),
            Navigation::Sideways(by) if self.selected == ResultChoice::Replay => {
                self.offered_round = stepped(self.offered_round, by, self.rounds.len())
            }
            Navigation::Sideways(_) => {}
            Navigation::Select => {
                self.is_replay_wanted = self.selected == ResultChoice::Replay;
                return Some(self.selected);
            }
            Navigation::Back => return Some(ResultChoice::Menu),
        }
        None
    }

    /// Returns the replay that the player has chosen, once no match can start while they watch it.
    pub(crate) fn take_replay(&mut self, client: &RoomClient) -> Option<ReplayWithOpponents> {
        let is_ready = client.view.end.is_none() && client.member().is_some_and(|it| it.is_ready);
        (!is_ready && std::mem::take(&mut self.is_replay_wanted)).then_some(())?;
        let FinishedRound { ours, others, .. } = self.rounds.get(self.offered_round)?;
        let replay = |session: &Session| Replay::new(session.log().clone()).ok();
        let named = ours.header().opponents().zip(others);
        let others = named.filter_map(|(name, board)| {
            Some(OpponentReplay { name: name.into(), replay: replay(board.as_ref()?)? })
        });
        Some(ReplayWithOpponents { ours: replay(ours)?, others: others.collect() })
    }

    pub(crate) fn lines(&self, client: &RoomClient) -> Vec<PageLine> {
        let choices = self.choices(client);
        let item = |&choice: &ResultChoice| {
            let (label, is_selected) = (<&str>::from(choice), choice == self.selected(&choices));
            match self.rounds.get(self.offered_round) {
                Some(round) if choice == ResultChoice::Replay && self.rounds.len() > 1 => {
                    PageLine::choice(label, format_args!("round {}", round.number + 1), is_selected)
                }
                _ => PageLine::item(label, "", is_selected),
            }
        };
        let you = client.member().filter(|_| self.own.is_some());
        let is_uncounted = self.ended.result.as_ref().is_some_and(|it| !it.has_begun());
        let notes = [
            is_uncounted
                .then(|| PageLine::Note("Nobody placed a piece, so it does not count.".into())),
            evening_score(client, you).map(PageLine::Note),
            self.news(client).map(PageLine::Text),
        ];
        self.rating
            .iter()
            .flat_map(RatingNote::lines)
            .chain(notes.into_iter().flatten())
            .chain([PageLine::Blank])
            .chain(choices.iter().map(item))
            .collect()
    }

    /// Says who wants a rematch, or whom it is waiting for.
    fn news(&self, client: &RoomClient) -> Option<String> {
        let (room, own) = client.view.room.as_ref().zip(client.member())?;
        let names_where = |is_ready| {
            let people = room.seated().iter().filter(|it| it.bot.is_none() && it.id != own.id);
            people
                .filter(|it| it.is_ready == is_ready)
                .map(|it| it.name.as_str())
                .collect::<Vec<_>>()
        };
        let has_forfeit =
            self.ended.result.iter().flat_map(|it| &it.placings).any(|it| it.forfeit.is_some());
        match &names_where(!own.is_ready)[..] {
            [] if room.members.len() == 1 && !has_forfeit => {
                Some("Nobody else is left in the room.".into())
            }
            [] => None,
            names if own.is_ready => {
                Some(format!("Waiting for {} to accept a rematch.", names.join(", ")))
            }
            [name] => Some(format!("{name} wants a rematch.")),
            names => Some(format!("{} want a rematch.", names.join(", "))),
        }
    }
}

/// Returns who has won how many matches in this room, once there has been more than one.
fn evening_score(client: &RoomClient, you: Option<&Member>) -> Option<String> {
    let mut winners: Vec<&Member> =
        client.view.room.as_ref()?.members.iter().filter(|it| it.wins > 0).collect();
    winners.sort_by_key(|member| std::cmp::Reverse(member.wins));
    let score =
        |it: &&Member| format!("{} {}", if Some(*it) == you { "you" } else { &it.name }, it.wins);
    let scores: Vec<String> = winners.iter().map(score).collect();
    (winners.len() > 1 || winners.iter().any(|it| it.wins > 1))
        .then(|| format!("Matches won: {}", scores.join(", ")))
}
