//! People who visit rooms on a simulated host. Each plays with the bot for a while, and then drops
//! pieces until they top out.

use crate::simulated_host::SimulatedHost;
use tetrominotris::bot::{BotPlayer, Pace, Strategy};
use tetrominotris::engine::{Game, Input, Micros, Preset};
use tetrominotris::net::client::Client;
use tetrominotris::net::peer_message::{FromCaller, RoomPlan};
use tetrominotris::net::room_client::{FinishedRound, LogNaming, MatchEvent, RoomClient};
use tetrominotris::net::room_state::{RoomName, RoomState, Token};
use tetrominotris::net::room_visit::{Destination, HeldSeat, Invitee, RoomVisit};
use tetrominotris::play::log::GameId;
use tetrominotris::play::versus::{EndedMatch, MatchSettings, MatchState};

const DROP_INTERVAL: Micros = Micros::millis(120);

pub fn plan(name: Option<&str>, settings: MatchSettings) -> RoomPlan {
    let name = name.map(|it| RoomName::try_from(it.to_owned()).unwrap());
    RoomPlan { name, settings, bots: Vec::new() }
}

pub fn named_room(name: &str) -> Destination {
    Destination::Planned {
        plan: plan(Some(name), MatchSettings::new(Preset::Modern)),
        invitees: Vec::new(),
    }
}

pub fn against(users: &[&str], preset: Preset) -> Destination {
    let invitees = users.iter().map(|&user| Invitee { user: user.into(), game: None }).collect();
    Destination::Planned { plan: plan(None, MatchSettings::new(preset)), invitees }
}

pub struct Person {
    /// The index on the host of this person's present run of the game.
    pub game: usize,
    pub visit: Option<RoomVisit>,
    /// The time on the round's clock at which they stop playing well.
    pub gives_up_at: Micros,
    pub pace: Pace,
    pub is_suspended: bool,
    /// Whether they press no key, while their game goes on running.
    pub is_idle: bool,
    /// What the person's files hold: their last seat, their rounds and their results.
    pub held_seat: Option<HeldSeat>,
    pub rounds: Vec<FinishedRound>,
    pub ends: Vec<EndedMatch>,
    bot: Option<(GameId, BotPlayer)>,
    wakes_at: Option<Micros>,
}

#[derive(Default)]
pub struct World {
    pub host: SimulatedHost,
    pub people: Vec<Person>,
}

impl Person {
    pub fn client(&self) -> &RoomClient {
        &self.visit.as_ref().unwrap().client
    }

    pub fn room(&self) -> Option<&RoomState> {
        self.visit.as_ref()?.client.view.room.as_ref()
    }

    pub fn state(&self) -> Option<&MatchState> {
        self.visit.as_ref()?.client.view.state.as_ref()
    }

    /// Does what the game's event loop does when it wakes.
    fn wake(&mut self, network: &mut Client, now: Micros) {
        network.advance(now);
        self.wakes_at = network.next_deadline();
        let Some(visit) = &mut self.visit else { return };
        visit.advance(network, now);
        visit.client.stop_if_unattended(now);
        let next_move = visit.client.seat.as_mut().and_then(|seat| {
            self.bot.take_if(|(round, _)| *round != seat.session.header().id);
            let new_bot =
                || (seat.session.header().id, BotPlayer::new(&Strategy::ATTACKER, self.pace));
            let (_, bot) = self.bot.get_or_insert_with(new_bot);
            let Some(time) = seat.time(now) else { return seat.moment_of(Micros::ZERO) };
            if self.is_idle {
                seat.session.tick(time, None);
            } else if time < self.gives_up_at {
                bot.play_until(&mut seat.session, time);
            } else if time.0 / DROP_INTERVAL.0 > seat.session.engine().now().0 / DROP_INTERVAL.0 {
                for input in [Input::SonicDrop, Input::SoftDrop, Input::HardDrop] {
                    seat.session.tick(time, Some(input));
                }
            } else {
                seat.session.tick(time, None);
            }
            seat.session.engine().outcome().is_none().then_some(now + DROP_INTERVAL)
        });
        for event in std::mem::take(&mut visit.client.events) {
            match event {
                MatchEvent::Began(ticket) => self.held_seat = visit.held_seat(ticket),
                MatchEvent::RoundEnded(round) => self.rounds.push(*round),
                MatchEvent::Ended(ended) => {
                    visit.client.outbox.push(FromCaller::Recorded(ended.id));
                    self.ends.push(ended);
                }
            }
        }
        visit.send(network);
        self.wakes_at = Micros::earliest([self.wakes_at, visit.next_deadline(now), next_move]);
    }
}

impl World {
    /// Adds a person whose game has just started, and returns their index.
    pub fn add(&mut self, user: &str, delay: Micros) -> usize {
        self.people.push(Person {
            game: self.host.start_game(user, delay),
            visit: None,
            gives_up_at: Micros::seconds(3600),
            pace: Pace::millis(300, 40),
            is_suspended: false,
            is_idle: false,
            held_seat: None,
            rounds: Vec::new(),
            ends: Vec::new(),
            bot: None,
            wakes_at: Some(Micros::ZERO),
        });
        self.people.len() - 1
    }

    pub fn go(&mut self, person: usize, destination: Destination) {
        let secret = (self.people[person].game as u64 + 1) << 32;
        let naming = LogNaming { secret, unix_time_at_zero: 0 };
        self.people[person].visit = Some(RoomVisit::new(destination, Token(secret), naming));
        self.people[person].bot = None;
        self.wake(person);
    }

    /// Adds people with no delay, who all go to one destination.
    pub fn gather(&mut self, users: &[&str], destination: &Destination) {
        for user in users {
            let person = self.add(user, Micros::ZERO);
            self.go(person, destination.clone());
            self.run_for(Micros::millis(200));
        }
    }

    pub fn network(&mut self, person: usize) -> &mut Client {
        &mut self.host.games[self.people[person].game].client
    }

    /// Lets a person act, as a key press does.
    pub fn act(&mut self, person: usize, action: impl FnOnce(&mut RoomVisit, &mut Client)) {
        let Person { game, visit, .. } = &mut self.people[person];
        action(visit.as_mut().unwrap(), &mut self.host.games[*game].client);
        self.wake(person);
    }

    pub fn tell(&mut self, person: usize, message: FromCaller) {
        self.act(person, |visit, _| visit.client.outbox.push(message));
    }

    pub fn leave(&mut self, person: usize) {
        self.tell(person, FromCaller::Leave);
        self.act(person, RoomVisit::close);
        self.people[person].visit = None;
    }

    pub fn wake(&mut self, person: usize) {
        self.people[person].wakes_at = Some(Micros::ZERO);
        self.run_person(person);
    }

    fn run_person(&mut self, person: usize) {
        let (person, now) = (&mut self.people[person], self.host.now);
        if !person.is_suspended
            && (self.host.deliver(person.game) || person.wakes_at.is_some_and(|at| at <= now))
        {
            person.wake(&mut self.host.games[person.game].client, now);
            self.host.send(
                person.game,
                person.visit.as_ref().is_none_or(|it| !it.client.is_competing()),
            );
        }
    }

    /// Returns when anything next wakes, on the host or in a game.
    pub fn next_event(&self) -> Option<Micros> {
        let awake = self.people.iter().filter(|it| !it.is_suspended);
        let of_host = self.host.next_event(|game| awake.clone().any(|it| it.game == game));
        Micros::earliest(awake.map(|it| it.wakes_at).chain([of_host]))
    }

    /// Runs until the condition holds or the time is `until`. Returns whether the condition held.
    pub fn run_until(&mut self, until: Micros, mut is_done: impl FnMut(&Self) -> bool) -> bool {
        /// Events this close together are handled in one step, which keeps the simulation quick.
        const STEP: Micros = Micros::millis(5);
        while !is_done(self) {
            let Some(next) = self.next_event().filter(|&at| at <= until && self.host.now < until)
            else {
                self.host.now = self.host.now.max(until);
                return false;
            };
            self.host.now = next.max(self.host.now + STEP);
            self.host.advance();
            (0..self.people.len()).for_each(|person| self.run_person(person));
        }
        true
    }

    pub fn run_for(&mut self, time: Micros) {
        self.run_until(self.host.now + time, |_| false);
    }

    /// Runs until the condition holds, and returns how long that took.
    #[track_caller]
    pub fn wait_for(&mut self, what: &str, is_done: impl FnMut(&Self) -> bool) -> Micros {
        let began_at = self.host.now;
        let has_come = self.run_until(began_at + Micros::seconds(900), is_done);
        let states: Vec<_> = self.people.iter().map(Person::state).collect();
        assert!(has_come, "seed {}: waited in vain for {what}: {states:#?}", self.host.seed);
        self.host.now - began_at
    }

    /// Makes everyone ready, and runs until every seat's board is running.
    pub fn start_match(&mut self) {
        (0..self.people.len())
            .for_each(|person| self.act(person, |visit, _| visit.set_ready(true)));
        let is_playing =
            |it: &Person, now| it.client().seat.as_ref().is_some_and(|it| it.time(now).is_some());
        self.wait_for("the start", |world| {
            world.people.iter().take(8).all(|it| is_playing(it, world.host.now))
        });
    }
}
