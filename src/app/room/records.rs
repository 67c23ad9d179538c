//! Passes what happens in a room on to the player's records, and sees to a player who leaves.

use super::venue::Venue;
use crate::app::context::Context;
use crate::engine::Micros;
use crate::net::peer_message::{EndReason, FromCaller};
use crate::net::room_client::{FinishedRound, MatchEvent};
use crate::net::room_visit::HeldSeat;
use crate::play::result::GameResult;
use crate::play::versus::{EndedMatch, Ticket};
use crate::records::match_recorder::MatchRecorder;
use crate::sys::clock;

/// How long a player who leaves waits to hear the referee's last word on their board.
const LEAVING_TIMEOUT: Micros = Micros::seconds(2);

/// The end of a match in which the player had a seat.
pub(crate) struct OwnMatchEnd {
    pub(crate) ended: EndedMatch,
    pub(crate) ticket: Ticket,
    pub(crate) rounds: Vec<FinishedRound>,
}

pub(crate) struct RoomRecords {
    recorder: MatchRecorder,
    ticket: Option<Ticket>,
    /// The seat that goes with the ticket, if the room is on the host.
    seat: Option<HeldSeat>,
    rounds: Vec<FinishedRound>,
    /// The result of the player's last round, for the summary that the program prints.
    pub(crate) last_result: Option<GameResult>,
}

impl RoomRecords {
    pub(crate) fn new(venue: &Venue, cx: &Context) -> Self {
        let ticket = venue.client().unfinished_match().copied();
        let new =
            if ticket.is_some() { MatchRecorder::for_rejoined_match } else { MatchRecorder::new };
        let seat = ticket.and_then(|ticket| venue.visit()?.held_seat(ticket));
        Self { recorder: new(&cx.records), ticket, seat, rounds: Vec::new(), last_result: None }
    }

    /// Records what has happened. Returns the end of the player's match, if that has just come.
    pub(crate) fn follow(&mut self, venue: &mut Venue, cx: &Context) -> Option<OwnMatchEnd> {
        venue.clients_mut()[1..].iter_mut().for_each(|client| client.events.clear());
        let mut end = None;
        for event in std::mem::take(&mut venue.clients_mut()[0].events) {
            match event {
                MatchEvent::Began(ticket) => {
                    self.ticket = Some(ticket);
                    self.seat = venue.visit().and_then(|visit| visit.held_seat(ticket));
                    self.seat.inspect(|&seat| {
                        self.recorder.hold_seat(cx.held_seats.place.clone(), seat)
                    });
                }
                MatchEvent::RoundEnded(round) => {
                    self.recorder.finish_round(&round);
                    self.last_result = Some(round.ours.result());
                    self.rounds.push(*round);
                }
                MatchEvent::Ended(ended) => {
                    let ticket = self.ticket.take()?;
                    // The history belongs to both people at one keyboard, so neither has a tally.
                    let tallied = ended.result.clone().filter(|_| venue.clients().len() == 1);
                    self.recorder
                        .finish_match(ticket, EndedMatch { id: ended.id, result: tallied });
                    end = Some(OwnMatchEnd {
                        ended,
                        ticket,
                        rounds: std::mem::take(&mut self.rounds),
                    });
                }
            }
        }
        self.recorder.take_stored().inspect(|&id| venue.tell(FromCaller::Recorded(id)));
        end
    }

    pub(crate) fn save_progress(&mut self, venue: &Venue) {
        let client = venue.client();
        if let Some(seat) = client.seat.as_ref().filter(|_| client.view.end.is_none()) {
            self.recorder.save_progress(&seat.session);
        }
    }

    /// Leaves the room, which forfeits a match, and records as much of that match as is known.
    pub(crate) fn leave(&mut self, venue: &mut Venue, cx: &mut Context) {
        venue.clients_mut().iter_mut().for_each(|client| client.outbox.push(FromCaller::Leave));
        match venue {
            // The room's last messages are due a moment from now, which a paused clock would never
            // reach, so `finish` runs the room ahead of its clock.
            Venue::Local { room, clock } => room.finish(clock.game_time),
            Venue::Host(visit) => {
                let until = clock::now() + LEAVING_TIMEOUT;
                while visit.is_connected()
                    && visit.client.has_unfinished_board()
                    && clock::now() < until
                {
                    visit.send(&mut cx.network.client);
                    cx.network.exchange(until);
                    visit.advance(&mut cx.network.client, clock::now());
                }
            }
        }
        self.disconnect(venue, cx);
    }

    /// Closes the connection, and hands a match whose end is not known yet to the held seats.
    pub(crate) fn disconnect(&mut self, venue: &mut Venue, cx: &mut Context) {
        self.save_progress(venue);
        self.follow(venue, cx);
        self.recorder.wait_until_stored().inspect(|&id| venue.tell(FromCaller::Recorded(id)));
        let Venue::Host(visit) = venue else { return };
        let is_still_ours = visit.client.view.end != Some(EndReason::Replaced);
        let seat = self.ticket.take().and(self.seat).filter(|_| is_still_ours);
        seat.into_iter().for_each(|seat| cx.held_seats.add(seat));
        visit.close(&mut cx.network.client);
    }
}
