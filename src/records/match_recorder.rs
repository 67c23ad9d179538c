//! Keeps a player's records of the matches in one room: the seat that they hold, the log of each
//! round, and the result.

use super::log_writer::LogWriter;
use super::{Records, match_end};
use crate::engine::Game;
use crate::net::room_client::FinishedRound;
use crate::net::room_visit::HeldSeat;
use crate::play::log::{GameId, Header};
use crate::play::session::Session;
use crate::play::versus::{EndedMatch, MatchId, Ticket};
use crate::store::held_seats;
use crate::worker::Task;

struct RoundLog {
    id: GameId,
    writer: LogWriter,
    /// The bytes that the writer has been given.
    saved: Vec<u8>,
}

pub(crate) struct MatchRecorder {
    records: Records,
    round: Option<RoundLog>,
    /// Whether an earlier run of the game may have left a log of the next round to be saved.
    may_have_earlier_log: bool,
    /// The job that stores a result. It returns the match's id if it succeeds.
    storing: Option<Task<Option<MatchId>>>,
}

impl MatchRecorder {
    pub(crate) fn new(records: &Records) -> Self {
        Self { records: records.clone(), round: None, may_have_earlier_log: false, storing: None }
    }

    pub(crate) fn for_rejoined_match(records: &Records) -> Self {
        Self { may_have_earlier_log: true, ..Self::new(records) }
    }

    pub(crate) fn hold_seat(&self, place: String, seat: HeldSeat) {
        if let Some(games) = self.records.games.clone() {
            self.records
                .worker
                .run_on_logs(move || held_seats::add(&games, &place, seat).ok().and(None));
        }
    }

    fn round_log(&mut self, header: &Header) -> &mut RoundLog {
        let id = header.id;
        self.round.take_if(|round| round.id != id);
        if let Some(games) =
            self.records.games.clone().filter(|_| std::mem::take(&mut self.may_have_earlier_log))
        {
            self.records.worker.run_on_logs(move || {
                games.delete(id);
                None
            });
        }
        self.round.get_or_insert_with(|| RoundLog {
            id,
            writer: LogWriter::new(&self.records, header),
            saved: Vec::new(),
        })
    }

    /// Saves the round so far, in case this run of the game does not see its end.
    pub(crate) fn save_progress(&mut self, session: &Session) {
        if session.engine().scoreboard().pieces() > 0 {
            let RoundLog { writer, saved, .. } = self.round_log(session.header());
            writer.save(session);
            saved.extend(session.log().bytes().iter().skip(saved.len()));
        }
    }

    /// Saves the referee's version of the round in place of what was saved during it.
    pub(crate) fn finish_round(&mut self, round: &FinishedRound) {
        let RoundLog { writer, saved, .. } = self.round_log(round.ours.header());
        writer.cut_to(
            saved.iter().zip(round.ours.log().bytes()).take_while(|(old, new)| old == new).count(),
        );
        writer.finish(&round.ours);
        for (index, board) in round.others.iter().enumerate() {
            board.iter().for_each(|board| writer.save_opponent(index, board));
        }
        self.round = None;
    }

    pub(crate) fn finish_match(&mut self, ticket: Ticket, ended: EndedMatch) {
        self.round = None;
        let games = self.records.games.clone();
        let store = move || {
            games.is_none_or(|it| match_end::record(&it, ticket, &ended)).then_some(ended.id)
        };
        self.storing = Some(self.records.worker.ask_after_logs(store));
    }

    /// Returns the id of a match whose result has just been stored.
    pub(crate) fn take_stored(&mut self) -> Option<MatchId> {
        Task::take_if_done(&mut self.storing)?
    }

    /// Works like [`take_stored`](Self::take_stored), but waits for the job.
    pub(crate) fn wait_until_stored(&mut self) -> Option<MatchId> {
        self.storing.take()?.wait()?
    }
}
