//! A match between two boards.
//!
//! Each side owns its board and never waits for the other. The opponent's board is a second
//! engine, fed by their inputs or by a bot. Attacks are read off that engine, not taken on
//! anyone's word, and enter our board as inputs, so the log of a round stands alone.

mod channel;

mod lobby;
mod message;
mod remote;
mod rival;

pub use channel::{Breach, Channel, OPPONENT_TIMEOUT};

pub use lobby::{Listing, Lobby, Member, Status};
pub use message::Message;
pub use rival::{Rival, Strength};

use super::clock::Countdown;
use super::log::{Cursor, GameId, Header};
use super::session::Session;
use super::statistics::Statistics;
use crate::engine::{Events, Game, GameEngine, Input, Micros, Outcome, Setup};
use std::cmp::Ordering;

pub(crate) const ROUNDS_TO_WIN: u32 = 2;
pub const COUNTDOWN: Micros = Micros::millis(2100);
const INTERLUDE: Micros = Micros::seconds(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost,
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchState {
    /// We are ready for a round, and wait for the opponent to be.
    Ready,
    Round {
        starts_at: Micros,
    },
    RoundOver {
        verdict: Verdict,
        until: Micros,
    },
    /// A rematch is on offer.
    MatchOver(Verdict),
    /// The opponent is gone, perhaps after the match was decided.
    Broken(Breach),
    /// We were away for too long.
    Forfeited,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub ours: u32,
    pub theirs: u32,
}

pub struct Match {
    /// The first round's. Later rounds count up from its id and its seed.
    first_header: Header,
    began_at: Micros,
    rounds_begun: u64,
    ours: Session,
    theirs: Session,
    /// Ours and theirs, in this match's rounds before the one on the boards.
    earlier_statistics: [Statistics; 2],
    earlier_rows_sent: [u32; 2],
    rival: Rival,
    state: MatchState,
    state_since: Micros,
    advanced_at: Micros,
    tally: Tally,
    /// How much of our log the opponent has been told.
    told: Cursor,
}

impl Match {
    /// Both sides must give headers with the same setup.
    pub fn new(header: Header, rival: Rival, now: Micros) -> Self {
        let mut this = Self {
            ours: Session::new(header.clone()),
            theirs: Session::new(header.clone()),
            earlier_statistics: Default::default(),
            earlier_rows_sent: [0; 2],
            first_header: header,
            began_at: now,
            rounds_begun: 0,
            rival,
            state: MatchState::Ready,
            state_since: now,
            advanced_at: now,
            tally: Tally::default(),
            told: Cursor::default(),
        };
        this.get_ready(now);
        this
    }

    pub fn ours(&self) -> &Session {
        &self.ours
    }

    pub fn theirs(&self) -> &Session {
        &self.theirs
    }

    /// Ours and theirs, over the whole match.
    pub fn statistics(&self) -> [Statistics; 2] {
        let [ours, theirs] = self.earlier_statistics;
        [ours + self.ours.statistics(), theirs + self.theirs.statistics()]
    }

    /// Returns the rows of garbage that we and they have sent in the whole match.
    pub fn rows_sent(&self) -> [u32; 2] {
        let [ours, theirs] = self.earlier_rows_sent;
        [ours + self.ours.engine().rows_sent(), theirs + self.theirs.engine().rows_sent()]
    }

    pub fn state(&self) -> MatchState {
        self.state
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub(crate) fn rival(&self) -> &Rival {
        &self.rival
    }

    pub fn channel(&mut self) -> Option<&mut Channel> {
        self.rival.channel()
    }

    pub(crate) fn countdown(&self) -> Option<Countdown> {
        let MatchState::Round { starts_at } = self.state else { return None };
        Some(Countdown::new(starts_at - COUNTDOWN, starts_at))
            .filter(|it| !it.is_over(self.advanced_at))
    }

    /// The round's clock, once the countdown is over.
    pub fn clock(&self, now: Micros) -> Option<Micros> {
        match self.state {
            MatchState::Round { starts_at } if now >= starts_at => Some(now - starts_at),
            _ => None,
        }
    }

    /// Who won the match, from when it is decided until a rematch begins.
    pub fn verdict(&self) -> Option<Verdict> {
        let Tally { ours, theirs } = self.tally;
        (ours.max(theirs) >= ROUNDS_TO_WIN).then_some(if ours > theirs {
            Verdict::Won
        } else {
            Verdict::Lost
        })
    }

    /// As [`verdict`](Self::verdict), and also when one side has forfeited.
    pub(crate) fn outcome(&self) -> Option<Verdict> {
        self.verdict().or(match self.state {
            MatchState::Broken(_) => Some(Verdict::Won),
            MatchState::Forfeited => Some(Verdict::Lost),
            _ => None,
        })
    }

    pub fn accept_rematch(&mut self, now: Micros) {
        if matches!(self.state, MatchState::MatchOver(_)) {
            self.get_ready(now);
        }
    }

    pub(crate) fn forfeit(&mut self) {
        if self.is_under_way() {
            self.end_our_round(Input::GiveUp);
            self.state = MatchState::Forfeited;
        }
    }

    /// Whether leaving now would forfeit.
    pub fn is_under_way(&self) -> bool {
        self.outcome().is_none()
    }

    pub fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let state = match self.state {
            MatchState::Round { starts_at } if now < starts_at => {
                self.countdown().map(|it| it.next_change(now))
            }
            MatchState::Round { starts_at } => {
                let changes = [self.ours.next_change(), self.rival.next_change(&self.theirs)];
                Micros::earliest(changes).map(|change| starts_at + change)
            }
            MatchState::RoundOver { until, .. } => Some(until),
            _ => None,
        };
        Micros::earliest([state, self.rival.next_heartbeat().filter(|_| self.is_under_way())])
    }

    /// Runs the opponent's board and the rounds. Our own board is run through [`Game`].
    pub fn advance(&mut self, now: Micros) -> Events {
        if now > std::mem::replace(&mut self.advanced_at, now) + OPPONENT_TIMEOUT {
            self.forfeit();
        }
        if matches!(self.state, MatchState::Broken(_) | MatchState::Forfeited) {
            return Events::empty();
        }
        self.try_advance(now).unwrap_or_else(|breach| {
            if breach == Breach::WeWereSilent {
                self.forfeit();
            } else {
                self.end_our_round(Input::Win);
                self.state = MatchState::Broken(breach);
            }
            Events::ENDED
        })
    }

    fn try_advance(&mut self, now: Micros) -> Result<Events, Breach> {
        let mut events = Events::empty();
        let clock = match self.state {
            MatchState::Round { starts_at } => Some(now - starts_at),
            _ => None,
        };
        while self.rival.step(&mut self.theirs, self.ours.engine(), clock)? {
            events |= self
                .tick(Micros::ZERO, self.theirs.engine().undelivered_attack(self.ours.engine()));
            events |= self.settle_round(now);
        }
        events |= self.settle_round(now);
        match self.state {
            MatchState::RoundOver { until, .. } if now >= until => self.get_ready(now),
            _ => {}
        }
        if self.state == MatchState::Ready && self.rival.take_ready() {
            self.begin_round(now);
            // Their first inputs may have come with their word that they are ready.
            return Ok(events | self.try_advance(now)?);
        }
        let is_kept_waiting =
            self.state == MatchState::Ready && now > self.state_since + OPPONENT_TIMEOUT;
        if self.is_under_way() {
            self.rival.keep_watch(
                now,
                self.clock(now),
                self.theirs.engine(),
                self.ours.engine(),
            )?;
        }
        if is_kept_waiting && self.is_under_way() { Err(Breach::Silent) } else { Ok(events) }
    }

    fn get_ready(&mut self, now: Micros) {
        (self.state, self.state_since) = (MatchState::Ready, now);
        self.rival.tell(Message::Ready);
    }

    fn begin_round(&mut self, now: Micros) {
        let Header { id, started, ref setup, ref opponent } = self.first_header;
        let header = Header {
            id: GameId(id.0.wrapping_add(self.rounds_begun)),
            started: started + (now - self.began_at).as_seconds() as i64,
            setup: Setup::versus(setup.preset, setup.seed.wrapping_add(self.rounds_begun)),
            opponent: opponent.clone(),
        };
        (self.earlier_statistics, self.earlier_rows_sent) = (self.statistics(), self.rows_sent());
        self.theirs = Session::new(Header { opponent: None, ..header.clone() });
        self.ours = Session::new(header);
        self.told = self.ours.log().start();
        self.rounds_begun += 1;
        self.rival.begin_round();
        if self.verdict().is_some() {
            (self.tally, self.earlier_statistics, self.earlier_rows_sent) = Default::default();
        }
        self.state = MatchState::Round { starts_at: now + COUNTDOWN };
    }

    /// Whoever lasted longer by the round's clock has won, so both sides reach one verdict.
    fn settle_round(&mut self, now: Micros) -> Events {
        if !matches!(self.state, MatchState::Round { .. })
            || self.theirs.engine().outcome().is_none()
        {
            return Events::empty();
        }
        if self.ours.engine().now() > self.theirs.engine().now() {
            self.end_our_round(Input::Win);
        }
        let verdict = match (self.ours.engine().outcome(), self.theirs.engine().outcome()) {
            (None, _) => return Events::empty(),
            (Some(Outcome::Won), _) => Verdict::Won,
            (_, Some(Outcome::Won)) => Verdict::Lost,
            _ => match self.ours.engine().now().cmp(&self.theirs.engine().now()) {
                Ordering::Greater => Verdict::Won,
                Ordering::Less => Verdict::Lost,
                Ordering::Equal => Verdict::Drawn,
            },
        };
        self.tally.ours += u32::from(verdict == Verdict::Won);
        self.tally.theirs += u32::from(verdict == Verdict::Lost);
        let interlude = MatchState::RoundOver { verdict, until: now + INTERLUDE };
        self.state = self.verdict().map_or(interlude, MatchState::MatchOver);
        Events::ENDED
    }

    fn end_our_round(&mut self, how: Input) {
        self.tick(Micros::ZERO, Some(how));
    }
}

/// Our own board, on the round's clock. Whatever changes it is told to the opponent.
impl Game for Match {
    fn engine(&self) -> &GameEngine {
        self.ours.engine()
    }

    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events {
        self.play(|ours| ours.tick(to, input))
    }

    fn repeat(&mut self, to: Micros, input: Input) -> Events {
        self.play(|ours| ours.repeat(to, input))
    }
}

impl Match {
    fn play(&mut self, play: impl FnOnce(&mut Session) -> Events) -> Events {
        if !matches!(self.state, MatchState::Round { .. }) {
            return Events::empty();
        }
        let events = play(&mut self.ours);
        while let Some(record) = self.ours.log().next(&mut self.told) {
            self.rival.tell(Message::Tick { at: record.at, input: record.entry.input() });
        }
        // Gravity's steps leave no record, but the opponent should see them as they happen.
        let at = self.ours.engine().now();
        if !events.is_empty() && at > self.told.at {
            self.rival.tell(Message::Tick { at, input: None });
        }
        events
    }
}
