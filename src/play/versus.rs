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

pub use channel::{Breach, Channel};
pub use lobby::{Listing, Lobby, Member, Status};
pub use message::Message;
pub use rival::{Rival, Strength};

use super::log::Header;
use super::result::GameId;
use super::session::{Game, Session};
use crate::engine::{Events, GameEngine, Input, Micros, Mode, Outcome, Preset, Setup, WordSize};
use std::cmp::Ordering;

/// How long a player may be silent, or keep the other waiting.
pub const PATIENCE: Micros = Micros::seconds(10);
pub const ROUNDS_TO_WIN: u32 = 2;
pub const COUNTDOWN: Micros = Micros::millis(2100);
const INTERLUDE: Micros = Micros::seconds(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost,
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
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
    /// The opponent is gone. With a verdict, the match had already been decided.
    Broken {
        breach: Breach,
        decided: Option<Verdict>,
    },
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
    word_size: WordSize,
    rounds_begun: u64,
    ours: Session,
    theirs: GameEngine,
    rival: Rival,
    stage: Stage,
    stage_since: Micros,
    advanced_at: Micros,
    tally: Tally,
    their_events: Events,
}

impl Match {
    pub fn setup(seed: u64) -> Setup {
        Setup::new(Preset::Modern, Mode::Versus, seed)
    }

    /// Both sides must give headers with the same [`setup`](Self::setup).
    pub fn new(header: Header, rival: Rival, word_size: WordSize, now: Micros) -> Self {
        let mut this = Self {
            ours: Session::new(header.clone(), word_size),
            theirs: GameEngine::new(&header.setup, word_size),
            first_header: header,
            began_at: now,
            word_size,
            rounds_begun: 0,
            rival,
            stage: Stage::Ready,
            stage_since: now,
            advanced_at: now,
            tally: Tally::default(),
            their_events: Events::NONE,
        };
        this.get_ready(now);
        this
    }

    pub fn ours(&self) -> &Session {
        &self.ours
    }

    pub fn theirs(&self) -> &GameEngine {
        &self.theirs
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn last_advanced_at(&self) -> Micros {
        self.advanced_at
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub fn rival(&self) -> &Rival {
        &self.rival
    }

    pub fn channel(&mut self) -> Option<&mut Channel> {
        self.rival.channel()
    }

    /// What has happened on the opponent's board since the last call.
    pub fn take_their_events(&mut self) -> Events {
        std::mem::take(&mut self.their_events)
    }

    /// The round's clock, once the countdown is over.
    pub fn clock(&self, now: Micros) -> Option<Micros> {
        match self.stage {
            Stage::Round { starts_at } if now >= starts_at => Some(now - starts_at),
            _ => None,
        }
    }

    /// Whether the score of a finished match stands, with no rematch begun.
    pub fn verdict(&self) -> Option<Verdict> {
        let Tally { ours, theirs } = self.tally;
        (ours.max(theirs) >= ROUNDS_TO_WIN).then_some(if ours > theirs {
            Verdict::Won
        } else {
            Verdict::Lost
        })
    }

    pub fn accept_rematch(&mut self, now: Micros) {
        if matches!(self.stage, Stage::MatchOver(_)) {
            self.get_ready(now);
        }
    }

    pub fn forfeit(&mut self) {
        if self.is_under_way() {
            self.end_our_round(Input::GiveUp);
            self.stage = Stage::Forfeited;
        }
    }

    /// Whether leaving now would forfeit.
    pub fn is_under_way(&self) -> bool {
        self.verdict().is_none() && !matches!(self.stage, Stage::Broken { .. } | Stage::Forfeited)
    }

    pub fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let stage = match self.stage {
            Stage::Round { starts_at } if now < starts_at => Some(starts_at),
            Stage::Round { starts_at } => {
                let changes = [self.ours.next_change(), self.rival.next_change(&self.theirs)];
                Micros::earliest(changes).map(|change| starts_at + change)
            }
            Stage::RoundOver { until, .. } => Some(until),
            _ => None,
        };
        Micros::earliest([stage, self.rival.next_heartbeat().filter(|_| self.is_under_way())])
    }

    /// Does all that is due but for running our own board, which is done through [`Game`].
    pub fn advance(&mut self, now: Micros) -> Events {
        if now > std::mem::replace(&mut self.advanced_at, now) + PATIENCE {
            self.forfeit();
        }
        if matches!(self.stage, Stage::Broken { .. } | Stage::Forfeited) {
            return Events::NONE;
        }
        self.try_advance(now).unwrap_or_else(|breach| {
            let decided = self.verdict();
            if breach == Breach::WeWereSilent {
                self.forfeit();
            } else {
                self.end_our_round(Input::Win);
                self.stage = Stage::Broken { breach, decided };
            }
            Events::ENDED
        })
    }

    fn try_advance(&mut self, now: Micros) -> Result<Events, Breach> {
        let mut events = Events::NONE;
        let clock = match self.stage {
            Stage::Round { starts_at } => Some(now - starts_at),
            _ => None,
        };
        while let Some(theirs) = self.rival.step(&mut self.theirs, &self.ours, clock)? {
            self.their_events |= theirs;
            let owed = self.theirs.rows_sent() - self.ours.engine().rows_received();
            if owed > 0 {
                let rows = owed.try_into().unwrap_or(u8::MAX);
                events |= self.tick(Micros::ZERO, Some(Input::Garbage(rows)));
            }
            events |= self.settle_round(now);
        }
        events |= self.settle_round(now);
        match self.stage {
            Stage::RoundOver { until, .. } if now >= until => self.get_ready(now),
            _ => {}
        }
        if self.stage == Stage::Ready && self.rival.take_ready() {
            self.begin_round(now);
            // Their first inputs may have come with their word that they are ready.
            return Ok(events | Events::SPAWNED | self.try_advance(now)?);
        }
        let is_kept_waiting = self.stage == Stage::Ready && now > self.stage_since + PATIENCE;
        if self.is_under_way() {
            self.rival.keep_watch(now, self.clock(now), &self.theirs, &self.ours)?;
        }
        if is_kept_waiting && self.is_under_way() { Err(Breach::Silent) } else { Ok(events) }
    }

    fn get_ready(&mut self, now: Micros) {
        (self.stage, self.stage_since) = (Stage::Ready, now);
        self.rival.tell_ready();
    }

    fn begin_round(&mut self, now: Micros) {
        let Header { id, started, ref setup } = self.first_header;
        let header = Header {
            id: GameId(id.0.wrapping_add(self.rounds_begun)),
            started: started + (now - self.began_at).as_seconds() as i64,
            setup: Self::setup(setup.seed.wrapping_add(self.rounds_begun)),
        };
        self.theirs = GameEngine::new(&header.setup, self.word_size);
        self.ours = Session::new(header, self.word_size);
        self.rounds_begun += 1;
        self.rival.begin_round();
        if self.verdict().is_some() {
            self.tally = Tally::default();
        }
        self.stage = Stage::Round { starts_at: now + COUNTDOWN };
    }

    /// Whoever lasted longer by the round's clock has won, so both sides reach one verdict.
    fn settle_round(&mut self, now: Micros) -> Events {
        if !matches!(self.stage, Stage::Round { .. }) || self.theirs.outcome().is_none() {
            return Events::NONE;
        }
        if self.ours.engine().now() > self.theirs.now() {
            self.end_our_round(Input::Win);
        }
        let verdict = match (self.ours.engine().outcome(), self.theirs.outcome()) {
            (None, _) => return Events::NONE,
            (Some(Outcome::Won), _) => Verdict::Won,
            (_, Some(Outcome::Won)) => Verdict::Lost,
            _ => match self.ours.engine().now().cmp(&self.theirs.now()) {
                Ordering::Greater => Verdict::Won,
                Ordering::Less => Verdict::Lost,
                Ordering::Equal => Verdict::Drawn,
            },
        };
        self.tally.ours += u32::from(verdict == Verdict::Won);
        self.tally.theirs += u32::from(verdict == Verdict::Lost);
        let interlude = Stage::RoundOver { verdict, until: now + INTERLUDE };
        self.stage = self.verdict().map_or(interlude, Stage::MatchOver);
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
        if !matches!(self.stage, Stage::Round { .. }) {
            return Events::NONE;
        }
        let events = self.ours.tick(to, input);
        if events != Events::NONE {
            self.rival.tell_tick(self.ours.engine().now().ceil_to_milli(), input);
        }
        events
    }
}
