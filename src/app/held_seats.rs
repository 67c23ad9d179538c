//! Looks after the matches that the player dropped out of, in this run or an earlier one. It offers
//! a seat again while the others wait, and records the result once there is one.

use crate::net::client::{CallEnd, Client};
use crate::net::listing::ListedMatch;
use crate::net::protocol::PeerId;
use crate::net::room_visit::HeldSeat;
use crate::records::{Records, match_end};
use crate::store::held_seats;
use crate::worker::{PlayerNotice, Task};

struct TrackedSeat {
    seat: HeldSeat,
    query: Option<PeerId>,
    /// The value of `Directory::scans` when the room was last asked for its results. It is asked
    /// again only after the listings have changed.
    asked_after_scan: Option<u32>,
}

pub(crate) struct HeldSeats {
    /// The name of the host and the lobby where this run of the game meets others.
    pub(crate) place: String,
    loading: Option<Task<Vec<HeldSeat>>>,
    seats: Vec<TrackedSeat>,
}

impl HeldSeats {
    pub(crate) fn load(place: String, records: &Records) -> Self {
        let (games, wanted) = (records.games.clone(), place.clone());
        let loading =
            games.map(|games| records.worker.ask(move || held_seats::list(&games, &wanted)));
        Self { place, loading, seats: Vec::new() }
    }

    pub(crate) fn add(&mut self, seat: HeldSeat) {
        self.seats.push(TrackedSeat { seat, query: None, asked_after_scan: None });
    }

    /// Stops looking after a seat, because the player is taking it again.
    pub(crate) fn take(&mut self, seat: HeldSeat, client: &mut Client) {
        let taken = self.seats.extract_if(.., |it| it.seat == seat);
        taken.filter_map(|it| it.query).for_each(|call| client.calls.hang_up(call));
    }

    /// Returns a seat that its match is waiting for. One that another login is playing is not.
    pub(crate) fn rejoinable(&self, client: &Client) -> Option<HeldSeat> {
        let is_missed = |seat: &HeldSeat| {
            listed_match(seat, client).is_some_and(|it| it.missing.contains(&seat.ticket.seat))
        };
        self.seats.iter().map(|it| it.seat).find(is_missed)
    }

    pub(crate) fn advance(&mut self, client: &mut Client, records: &Records) {
        Task::take_if_done(&mut self.loading).into_iter().flatten().for_each(|seat| self.add(seat));
        self.seats.retain_mut(|tracked| !tracked.advance(client, records));
    }
}

fn listed_match<'a>(seat: &HeldSeat, client: &'a Client) -> Option<&'a ListedMatch> {
    let room = client.directory.rooms().find(|room| room.address == seat.room)?;
    room.listing.current_match.as_ref().filter(|it| it.id == seat.ticket.match_id)
}

impl TrackedSeat {
    /// Returns true once the match's end is known.
    fn advance(&mut self, client: &mut Client, records: &Records) -> bool {
        let (scans, ticket) = (client.directory.scans, self.seat.ticket);
        let Some(query) = self.query else {
            let has_news = self.asked_after_scan.replace(scans) != Some(scans);
            if has_news && listed_match(&self.seat, client).is_none() {
                self.query =
                    Some(client.calls.ask_for_results(self.seat.room, Some(ticket.match_id)));
            }
            return false;
        };
        let Some(end) = client.calls.end_of(query).cloned() else { return false };
        client.calls.hang_up(query);
        self.query = None;
        let CallEnd::Results(results) = end else {
            self.asked_after_scan = None;
            return self.advance(client, records);
        };
        let Some((ended, games)) = results.end_of(ticket.match_id).zip(records.games.clone())
        else {
            return self.advance(client, records);
        };
        records.worker.run(move || {
            // If another login has recorded the match, the room no longer has its result.
            held_seats::has(&games, ticket).then_some(())?;
            match_end::record(&games, ticket, &ended);
            let placing = ended
                .result
                .as_ref()
                .and_then(|it| Some((it.placings.get(ticket.seat.index())?, it)));
            Some(PlayerNotice::Timed(match placing {
                Some((own, result)) => {
                    format!(
                        "Your last match ended without you. Your place: {} of {}.",
                        own.place,
                        result.placings.len()
                    )
                }
                None => "Your last match was void, and counts for nobody.".into(),
            }))
        });
        true
    }
}
