//! Whole matches on a simulated host, with delays, freezes, stalls, cuts and crashes at random
//! moments. Everyone must learn the same result, and nobody may suffer for another's link.

use crate::simulated_players::{Person, World, plan};
use std::collections::BTreeMap;
use tetrominotris::bot::Pace;
use tetrominotris::engine::{Game, Micros, Named, Outcome, Preset, RandomStream};
use tetrominotris::net::peer_message::FromCaller;
use tetrominotris::net::protocol::{Address, PeerId};
use tetrominotris::net::room_visit::Destination;
use tetrominotris::net::view::View;
use tetrominotris::play::check;
use tetrominotris::play::log::{GameLog, Record};
use tetrominotris::play::session::Session;
use tetrominotris::play::standings::RatedSeat;
use tetrominotris::play::versus::{EndedMatch, Forfeit, MatchSettings, Strength};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Freeze,
    StallUp,
    StallDown,
    Cut,
    /// The link is cut, but the host keeps the old connection open.
    UnnoticedCut,
    Suspend,
    /// The game is killed, and is started again when the fault ends.
    Crash,
    /// The player's terminal stops answering, while the game on the host runs on.
    TerminalAway,
    Quit,
    RoomCrash,
}

const LINK_FAULTS: [Fault; 8] = {
    use Fault::*;
    [Freeze, StallUp, StallDown, Cut, UnnoticedCut, Suspend, Crash, TerminalAway]
};

#[derive(Clone, Copy, Debug)]
struct Outage {
    person: usize,
    fault: Fault,
    begins_at: Micros,
    length: Micros,
}

struct Simulation {
    world: World,
    random: RandomStream,
    seats: usize,
    room: Address,
    outages: Vec<Outage>,
    watcher: usize,
    watcher_call: PeerId,
    watched: View,
}

fn millis_below(limit: usize, random: &mut RandomStream) -> Micros {
    Micros::millis(random.below(limit) as u64)
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let (mut world, mut random) = (World::default(), RandomStream::new(seed));
        world.host.seed = seed;
        let size = 2 + random.below(7);
        let bots = vec![Strength::Easy; usize::from(random.below(8) == 0)];
        let preset = random.pick(&[Preset::ALL, &[Preset::Modern, Preset::Turbo]].concat());
        let settings = MatchSettings {
            rounds_to_win: 1 + u32::from(size < 5 && random.below(2) == 0),
            ..MatchSettings::new(preset)
        };
        let (seats, mut plan) = (size - bots.len(), plan(Some("simulated"), settings));
        plan.bots = bots;
        for number in 0..seats {
            let person = world.add(&format!("user{number}"), millis_below(301, &mut random));
            world.people[person].gives_up_at = millis_below(6000, &mut random);
            world.people[person].pace = Pace::millis(40 + random.below(400) as u64, 10);
            world.go(person, Destination::Planned { plan: plan.clone(), invitees: Vec::new() });
        }
        world.wait_for("one room", |world| {
            world.host.rooms.len() == 1
                && world
                    .people
                    .iter()
                    .all(|it| it.room().is_some_and(|it| it.members.len() == size))
        });
        (0..seats).for_each(|person| world.act(person, |visit, _| visit.set_ready(true)));
        world.wait_for("the match", |world| world.people.iter().all(|it| it.held_seat.is_some()));
        let (room, watcher) =
            (world.people[0].held_seat.unwrap().room, world.add("watcher", Micros::millis(20)));
        let watcher_call = world.network(watcher).calls.call(room, FromCaller::Watch);
        world.host.crash_while_announcing = (random.below(12) == 0).then(|| random.below(size));
        let mut simulation = Self {
            world,
            random,
            seats,
            room,
            outages: Vec::new(),
            watcher,
            watcher_call,
            watched: View::default(),
        };
        simulation.plan_outages();
        simulation
    }

    /// One person's outages never overlap, but those of different people do.
    fn plan_outages(&mut self) {
        let (random, mut free_at) = (&mut self.random, vec![self.world.host.now; self.seats]);
        for _ in 0..random.below(5) {
            let person = random.below(self.seats);
            let fault = match random.below(20) {
                0 => Fault::RoomCrash,
                1 | 2 => Fault::Quit,
                _ => random.pick(&LINK_FAULTS),
            };
            let longest = random.pick(&[1500, 4000, 4000, 15_000, 45_000]);
            let (begins_at, length) =
                (free_at[person] + millis_below(8000, random), millis_below(longest, random));
            free_at[person] = begins_at
                + length
                + if fault == Fault::Quit { Micros::seconds(3600) } else { Micros(1) };
            self.outages.extend((begins_at < Micros::seconds(3600)).then_some(Outage {
                person,
                fault,
                begins_at,
                length,
            }));
        }
    }

    fn set_fault(&mut self, Outage { person, fault, .. }: Outage, is_on: bool) {
        let world = &mut self.world;
        let game = world.people[person].game;
        let link = &mut world.host.games[game];
        match fault {
            Fault::Freeze => (link.up.is_stalled, link.down.is_stalled) = (is_on, is_on),
            Fault::StallUp => link.up.is_stalled = is_on,
            Fault::StallDown => link.down.is_stalled = is_on,
            Fault::Cut | Fault::UnnoticedCut if is_on => world.host.cut(game, fault == Fault::Cut),
            Fault::Cut | Fault::UnnoticedCut => world.host.reconnect(game),
            Fault::Suspend => world.people[person].is_suspended = is_on,
            Fault::TerminalAway => {
                world.people[person].visit.iter_mut().for_each(|it| it.client.is_away = is_on)
            }
            Fault::Crash if is_on => {
                world.people[person].visit = None;
                world.host.cut(game, true);
            }
            Fault::Crash => {
                let (user, delay) = (link.user.clone(), link.delay);
                world.people[person].game = world.host.start_game(&user, delay);
                if world.people[person].ends.is_empty() {
                    world.go(person, Destination::Rejoin(world.people[person].held_seat.unwrap()));
                }
            }
            Fault::Quit if is_on && world.people[person].visit.is_some() => world.leave(person),
            Fault::RoomCrash if is_on => world.host.end_process(self.room),
            Fault::Quit | Fault::RoomCrash => {}
        }
        world.wake(person);
    }

    /// Runs for a second at most, and lets the watcher take in what has come.
    fn run_towards(&mut self, until: Micros) {
        self.world.run_until(until.min(self.world.host.now + Micros::seconds(1)), |_| false);
        let now = self.world.host.now;
        let calls = &mut self.world.network(self.watcher).calls;
        for message in calls.collect(self.watcher_call) {
            self.watched
                .receive(message, now)
                .inspect(|&ping| calls.send(self.watcher_call, &[FromCaller::Pong(ping)]));
        }
        self.world.wake(self.watcher);
    }

    fn run(&mut self) {
        let changes = self
            .outages
            .iter()
            .flat_map(|&it| [(it.begins_at, it, true), (it.begins_at + it.length, it, false)]);
        let mut changes: Vec<_> = changes.collect();
        changes.sort_by_key(|&(at, ..)| at);
        for (at, outage, is_on) in changes {
            while self.world.host.now < at {
                self.run_towards(at);
            }
            self.set_fault(outage, is_on);
        }
        let (seed, id) =
            (self.world.host.seed, self.world.people[0].held_seat.unwrap().ticket.match_id);
        let is_waiting = |it: &Person| it.ends.is_empty() && it.visit.is_some();
        while self.world.people.iter().any(is_waiting)
            || self.world.people.iter().all(|it| it.ends.is_empty())
                && self.world.host.results_of(self.room).end_of(id).is_none()
        {
            assert!(
                self.world.host.now < Micros::seconds(900),
                "seed {seed} has no end: {:?}",
                self.outages
            );
            self.run_towards(Micros::seconds(3600));
        }
        self.run_towards(Micros::seconds(3600));
        // Those who quit learn the result when they next start the game, long after the others left.
        for person in 0..self.seats {
            if self.world.people[person].visit.is_some() {
                self.world.leave(person);
            }
        }
        let has_unnoticed_cut = self.outages.iter().any(|it| it.fault == Fault::UnnoticedCut);
        self.world.run_for(Micros::seconds(5));
        assert!(
            self.world.host.rooms.is_empty() || has_unnoticed_cut,
            "seed {seed}: a room remains"
        );
        for person in self.world.people[..self.seats].iter_mut().filter(|it| it.ends.is_empty()) {
            person.ends.extend(self.world.host.results_of(self.room).end_of(id));
        }
    }

    /// Checks what everyone has learned, and returns that.
    fn check(&self) -> EndedMatch {
        let (people, context) = (
            &self.world.people[..self.seats],
            format!("seed {}: {:?}", self.world.host.seed, self.outages),
        );
        let ended = people[0].ends.first().unwrap_or_else(|| panic!("{context}")).clone();
        assert!(people.iter().all(|it| it.ends == [ended.clone()]), "{context}");
        if let Some(state) = self.watched.state.as_ref().filter(|it| it.is_over()) {
            assert_eq!(state.result(), ended.result.as_ref(), "{context}");
        }
        let outages_of = |person| {
            self.outages
                .iter()
                .filter(move |it| it.person == person && it.fault != Fault::RoomCrash)
        };
        self.check_ladder(&ended, &context);
        let has_crashed = self.outages.iter().any(|it| it.fault == Fault::RoomCrash);
        let Some(result) = &ended.result else {
            assert!(
                has_crashed || (0..self.seats).all(|it| outages_of(it).count() > 0),
                "{context}"
            );
            return ended;
        };
        let is_intact = !has_crashed && self.world.host.crash_while_announcing.is_none();
        assert!(
            !is_intact
                || self.watched.state.as_ref().is_some_and(|it| it.is_over())
                || people.iter().all(|it| it.rounds.is_empty())
                || (0..self.seats).all(|it| outages_of(it).count() > 0),
            "{context}"
        );
        for (index, person) in people.iter().enumerate() {
            let seat = person.held_seat.unwrap().ticket.seat;
            // Getting back takes a few round trips beyond the outage itself.
            let time_away = outages_of(index)
                .fold(Micros::ZERO, |sum, it| sum + it.length + Micros::seconds(3));
            let is_excused = match result.placings[seat.index()].forfeit {
                None => true,
                Some(Forfeit::Left) => outages_of(index).any(|it| it.fault == Fault::Quit),
                Some(Forfeit::TimedOut) => time_away >= Micros::seconds(30),
                Some(Forfeit::InvalidMove) => false,
            };
            assert!(is_excused, "{context}: person {index} in {result:#?}");
            for round in &person.rounds {
                let logged =
                    check::verify(&GameLog::decode(round.ours.log().bytes().into()).unwrap(), 0)
                        .unwrap();
                let has_won = result.round_winners[usize::from(round.number)] == Some(seat);
                assert_eq!(logged.outcome == Some(Outcome::Won), has_won, "{context}");
            }
            let is_untroubled = outages_of(index).count() == 0 && is_intact;
            assert!(
                !is_untroubled || person.rounds.len() == result.round_winners.len(),
                "{context}"
            );
        }
        self.check_boards(&context);
        ended
    }

    /// The ladder has the match at most once, and only with the places that everyone was told.
    fn check_ladder(&self, ended: &EndedMatch, context: &str) {
        let rated = &self.world.host.rated;
        let placings = ended.result.iter().flat_map(|it| &it.placings);
        let is_as_told = |seat: &RatedSeat| {
            placings
                .clone()
                .any(|it| it.name == seat.person && it.place == seat.place && !it.never_came)
        };
        assert!(
            rated.len() <= 1 && rated.iter().flat_map(|it| &it.seats).all(is_as_told),
            "{context}"
        );
    }

    /// Every copy of a board that has ended holds the same records.
    fn check_boards(&self, context: &str) {
        let mut boards = BTreeMap::<(u8, usize), Vec<Record>>::new();
        for person in &self.world.people[..self.seats] {
            for round in &person.rounds {
                let mut copies: Vec<Option<&Session>> =
                    round.others.iter().map(Option::as_ref).collect();
                copies.insert(person.held_seat.unwrap().ticket.seat.index(), Some(&round.ours));
                let has_forfeited = round.ours.engine().outcome() != Some(Outcome::Won)
                    && copies
                        .iter()
                        .flatten()
                        .all(|it| it.engine().outcome() != Some(Outcome::Won));
                for (seat, copy) in copies.into_iter().enumerate().filter(|_| !has_forfeited) {
                    let records: Vec<Record> = copy.unwrap().log().records().collect();
                    assert_eq!(
                        *boards.entry((round.number, seat)).or_insert(records.clone()),
                        records,
                        "{context}"
                    );
                }
            }
        }
    }
}

/// Simulates a match for each seed, and checks that the faults led to every kind of ending.
fn simulate(seeds: std::ops::Range<u64>) {
    let (count, mut void, mut timed_out, mut with_garbage) = (seeds.clone().count(), 0, 0, 0);
    for seed in seeds {
        let mut simulation = Simulation::new(seed);
        simulation.run();
        let result = simulation.check().result;
        let placings = || result.iter().flat_map(|it| &it.placings);
        void += usize::from(result.is_none());
        timed_out += usize::from(placings().any(|it| it.forfeit == Some(Forfeit::TimedOut)));
        with_garbage += usize::from(placings().any(|it| it.rows_sent > 0));
    }
    println!(
        "{count} matches: {void} void, {timed_out} with a seat timed out, {with_garbage} with garbage"
    );
    assert!(
        [void, timed_out, with_garbage].iter().all(|it| (count / 100..count * 2 / 3).contains(it))
    );
}

#[test]
fn everyone_learns_one_result_whatever_happens_to_the_links() {
    simulate(0..200);
}

#[test]
fn the_deepest_simulation_agrees_over_its_first_thousand_matches() {
    simulate(200..1200);
}

#[test]
fn the_deepest_simulation_agrees_over_its_second_thousand_matches() {
    simulate(1200..2200);
}
