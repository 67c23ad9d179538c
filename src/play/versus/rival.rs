//! Whoever plays the other board: the bot, or someone at the end of a channel.

use super::channel::{Breach, Channel};
use super::message::Message;
use super::remote::Remote;
use crate::bot::{BotPlayer, Pace, Strategy};
use crate::engine::{Game, GameEngine, Input, Micros, Outcome};
use crate::play::session::Session;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Strength {
    #[strum(serialize = "bot:easy")]
    Easy,
    #[strum(serialize = "bot:normal")]
    Normal,
    #[strum(serialize = "bot:hard")]
    Hard,
}

impl Strength {
    pub fn bot_player(self) -> BotPlayer {
        let pace = match self {
            Self::Easy => Pace::millis(1300, 200),
            Self::Normal => Pace::millis(550, 100),
            Self::Hard => Pace::millis(220, 45),
        };
        BotPlayer::new(&Strategy::ATTACKER, pace)
    }
}

pub struct Rival(Kind);

enum Kind {
    Bot(Box<BotPlayer>),
    Remote(Remote),
}

impl Rival {
    pub fn bot(strength: Strength) -> Self {
        Self(Kind::Bot(Box::new(strength.bot_player())))
    }

    pub fn remote(channel: Channel) -> Self {
        Self(Kind::Remote(Remote::new(channel)))
    }

    /// Whether they have asked for the next round, or for a rematch.
    pub(crate) fn is_waiting(&self) -> bool {
        matches!(&self.0, Kind::Remote(remote) if remote.is_ready)
    }

    pub(super) fn channel(&mut self) -> Option<&mut Channel> {
        match &mut self.0 {
            Kind::Bot(_) => None,
            Kind::Remote(remote) => Some(&mut remote.channel),
        }
    }

    pub(super) fn tell(&mut self, message: Message) {
        if let Some(channel) = self.channel() {
            channel.send(message);
        }
    }

    pub(super) fn take_ready(&mut self) -> bool {
        match &mut self.0 {
            Kind::Bot(_) => true,
            Kind::Remote(remote) => std::mem::take(&mut remote.is_ready),
        }
    }

    pub(super) fn begin_round(&mut self) {
        match &mut self.0 {
            Kind::Bot(bot_player) => bot_player.begin_game(),
            Kind::Remote(remote) => remote.begin_round(),
        }
    }

    /// When their board next changes by the round's clock, if that can be known.
    pub(super) fn next_change(&self, theirs: &Session) -> Option<Micros> {
        match &self.0 {
            Kind::Bot(bot_player) => bot_player.next_change(theirs),
            Kind::Remote(_) => None,
        }
    }

    pub(super) fn next_heartbeat(&self) -> Option<Micros> {
        match &self.0 {
            Kind::Bot(_) => None,
            Kind::Remote(remote) => Some(remote.next_heartbeat),
        }
    }

    /// Makes their next move, and returns whether one was due. `clock` is given during a round.
    pub(super) fn step(
        &mut self,
        theirs: &mut Session,
        ours: &GameEngine,
        clock: Option<Micros>,
    ) -> Result<bool, Breach> {
        match &mut self.0 {
            Kind::Bot(bot_player) => {
                Ok(clock.is_some_and(|clock| step_bot(bot_player, theirs, ours, clock)))
            }
            Kind::Remote(remote) => remote.step(theirs, ours, clock),
        }
    }

    pub(super) fn keep_watch(
        &mut self,
        now: Micros,
        clock: Option<Micros>,
        theirs: &GameEngine,
        ours: &GameEngine,
    ) -> Result<(), Breach> {
        match &mut self.0 {
            Kind::Bot(_) => Ok(()),
            Kind::Remote(remote) => remote.keep_watch(now, clock, theirs, ours),
        }
    }
}

fn step_bot(
    bot_player: &mut BotPlayer,
    theirs: &mut Session,
    ours: &GameEngine,
    clock: Micros,
) -> bool {
    let Some(next_change) = bot_player.next_change(theirs).filter(|_| clock > Micros::ZERO) else {
        return false;
    };
    if next_change <= clock {
        bot_player.step(theirs);
        return true;
    }
    let win = (ours.outcome() == Some(Outcome::ToppedOut)).then_some(Input::Win);
    let Some(input) = ours.undelivered_attack(theirs.engine()).or(win) else { return false };
    theirs.tick(clock, Some(input));
    true
}
