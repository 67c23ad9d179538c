//! Whoever plays the other board: the bot, or someone at the end of a channel.

use super::channel::{Breach, Channel};
use super::message::Message;
use super::remote::Remote;
use crate::engine::{Events, GameEngine, Input, Micros, Named, Outcome};
use crate::play::bot::{Pace, Pilot, Style};
use crate::play::session::{Game, Session};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Easy,
    Normal,
    Hard,
}

impl Named for Strength {
    const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    fn name(self) -> &'static str {
        ["bot:easy", "bot:normal", "bot:hard"][self as usize]
    }
}

impl Strength {
    pub fn pilot(self) -> Pilot {
        let pace = match self {
            Self::Easy => Pace::millis(1300, 200),
            Self::Normal => Pace::millis(550, 100),
            Self::Hard => Pace::millis(220, 45),
        };
        Pilot::new(&Style::ATTACKER, pace)
    }
}

pub struct Rival(Kind);

enum Kind {
    Bot(Box<Pilot>),
    Remote(Remote),
}

impl Rival {
    pub fn bot(strength: Strength) -> Self {
        Self(Kind::Bot(Box::new(strength.pilot())))
    }

    pub fn remote(channel: Channel) -> Self {
        Self(Kind::Remote(Remote::new(channel)))
    }

    /// Whether they have asked for the next round, or for a rematch.
    pub fn is_waiting(&self) -> bool {
        matches!(&self.0, Kind::Remote(remote) if remote.is_ready)
    }

    pub(super) fn channel(&mut self) -> Option<&mut Channel> {
        match &mut self.0 {
            Kind::Bot(_) => None,
            Kind::Remote(remote) => Some(&mut remote.channel),
        }
    }

    pub(super) fn tell_ready(&mut self) {
        self.channel().into_iter().for_each(|channel| channel.send(Message::Ready));
    }

    pub(super) fn tell_tick(&mut self, at: Micros, input: Option<Input>) {
        self.channel().into_iter().for_each(|channel| channel.send(Message::Tick { at, input }));
    }

    pub(super) fn take_ready(&mut self) -> bool {
        match &mut self.0 {
            Kind::Bot(_) => true,
            Kind::Remote(remote) => std::mem::take(&mut remote.is_ready),
        }
    }

    pub(super) fn begin_round(&mut self) {
        match &mut self.0 {
            Kind::Bot(pilot) => pilot.begin_game(),
            Kind::Remote(remote) => remote.begin_round(),
        }
    }

    /// When their board next changes by the round's clock, if that can be known.
    pub(super) fn next_change(&self, theirs: &GameEngine) -> Option<Micros> {
        match &self.0 {
            Kind::Bot(pilot) => pilot.next_change(theirs),
            Kind::Remote(_) => None,
        }
    }

    pub(super) fn next_heartbeat(&self) -> Option<Micros> {
        match &self.0 {
            Kind::Bot(_) => None,
            Kind::Remote(remote) => Some(remote.next_heartbeat),
        }
    }

    /// Makes their next move, if one is due. `clock` is given during a round.
    pub(super) fn step(
        &mut self,
        theirs: &mut GameEngine,
        ours: &Session,
        clock: Option<Micros>,
    ) -> Result<Option<Events>, Breach> {
        match &mut self.0 {
            Kind::Bot(pilot) => {
                Ok(clock.and_then(|clock| step_bot(pilot, theirs, ours.engine(), clock)))
            }
            Kind::Remote(remote) => remote.step(theirs, ours.engine(), clock),
        }
    }

    pub(super) fn keep_watch(
        &mut self,
        now: Micros,
        clock: Option<Micros>,
        theirs: &GameEngine,
        ours: &Session,
    ) -> Result<(), Breach> {
        match &mut self.0 {
            Kind::Bot(_) => Ok(()),
            Kind::Remote(remote) => remote.keep_watch(now, clock, theirs, ours.engine()),
        }
    }
}

fn step_bot(
    pilot: &mut Pilot,
    theirs: &mut GameEngine,
    ours: &GameEngine,
    clock: Micros,
) -> Option<Events> {
    let next_change = pilot.next_change(theirs).filter(|_| clock > Micros::ZERO)?;
    let owed = ours.rows_sent() - theirs.rows_received();
    let input = if next_change <= clock {
        return Some(pilot.step(theirs));
    } else if owed > 0 {
        Input::Garbage(owed.try_into().unwrap_or(u8::MAX))
    } else if ours.outcome() == Some(Outcome::ToppedOut) {
        Input::Win
    } else {
        return None;
    };
    Some(Game::tick(theirs, clock, Some(input)))
}
