//! An opponent in another process, who is believed about nothing but their own key presses.

use super::channel::{Breach, Channel, OPPONENT_TIMEOUT};
use super::message::Message;
use crate::engine::{Game, GameEngine, Input, Micros, Outcome};
use crate::play::session::Session;

const HEARTBEAT: Micros = Micros::millis(250);

/// Something that the opponent must answer in time.
#[derive(Clone, Copy, Debug)]
struct Awaited {
    value: u64,
    since: Micros,
}

impl Awaited {
    fn is_overdue(awaited: Option<Self>, now: Micros) -> bool {
        awaited.is_some_and(|awaited| now > awaited.since + OPPONENT_TIMEOUT)
    }
}

#[derive(Debug)]
pub(crate) struct Remote {
    pub(crate) channel: Channel,
    pub(crate) is_ready: bool,
    pub(crate) next_heartbeat: Micros,
    ping: Option<Awaited>,
    has_spoken_since_ping: bool,
    /// The total of the rows that we have sent, while their board has yet to take them.
    attack: Option<Awaited>,
}

impl Remote {
    pub(crate) fn new(channel: Channel) -> Self {
        Self {
            channel,
            is_ready: false,
            next_heartbeat: Micros::ZERO,
            ping: None,
            has_spoken_since_ping: false,
            attack: None,
        }
    }

    pub(crate) fn begin_round(&mut self) {
        (self.ping, self.attack) = (None, None);
    }

    /// Handles one message, and returns whether more may follow. `clock` is given during a round.
    pub(crate) fn step(
        &mut self,
        theirs: &mut Session,
        ours: &GameEngine,
        clock: Option<Micros>,
    ) -> Result<bool, Breach> {
        let Some(message) = self.channel.receive()? else { return Ok(false) };
        self.has_spoken_since_ping = true;
        match message {
            Message::Tick { at, input } => {
                if let Some(clock) = clock {
                    mirror(theirs, ours, clock, at, input)?;
                }
            }
            Message::Ready if self.is_ready => return Err(Breach::Nonsense),
            Message::Ready => {
                self.is_ready = true;
                // What follows belongs to the round that this may begin.
                if clock.is_none() {
                    return Ok(false);
                }
            }
            Message::Ping(number) => self.channel.send(Message::Pong(number)),
            Message::Pong(number) => self.ping = self.ping.filter(|ping| ping.value != number),
            Message::TimedOut => return Err(Breach::WeWereSilent),
            // Messages from the lobby can still be on their way when the match starts.
            Message::Invite(_) | Message::Propose => {}
            Message::Hello { .. } | Message::Accept => return Err(Breach::Nonsense),
        }
        Ok(true)
    }

    /// Shows that we are alive, and checks that they are, and that they take our attacks.
    pub(crate) fn keep_watch(
        &mut self,
        now: Micros,
        clock: Option<Micros>,
        theirs: &GameEngine,
        ours: &GameEngine,
    ) -> Result<(), Breach> {
        self.attack.take_if(|attack| u64::from(theirs.rows_received()) >= attack.value);
        if clock.is_some() && theirs.rows_received() < ours.rows_sent() {
            self.attack.get_or_insert(Awaited { value: ours.rows_sent().into(), since: now });
        }
        // Their clock must keep up with ours, and must stop once they have won.
        let last_progress = theirs.now().min(ours.now());
        let has_stalled =
            clock.is_some_and(|clock| clock > last_progress + OPPONENT_TIMEOUT + HEARTBEAT);
        let is_deaf = Awaited::is_overdue(self.ping, now) || Awaited::is_overdue(self.attack, now);
        if has_stalled || is_deaf {
            self.channel.send(Message::TimedOut);
            let is_talking = self.has_spoken_since_ping && !has_stalled;
            return Err(if is_talking { Breach::StoppedReading } else { Breach::Silent });
        }
        if now >= self.next_heartbeat {
            self.next_heartbeat = now + HEARTBEAT;
            if self.ping.is_none() {
                self.channel.send(Message::Ping(now.0));
                self.ping = Some(Awaited { value: now.0, since: now });
                self.has_spoken_since_ping = false;
            }
            if clock.is_some() && ours.outcome().is_none() {
                self.channel.send(Message::Tick { at: ours.now(), input: None });
            }
        }
        Ok(())
    }
}

/// Repeats a tick of their board on our copy of it, if an honest player could have made it.
fn mirror(
    theirs: &mut Session,
    ours: &GameEngine,
    clock: Micros,
    at: Micros,
    input: Option<Input>,
) -> Result<(), Breach> {
    let is_possible = match input {
        Some(Input::Garbage(rows)) => {
            theirs.engine().rows_received() + u32::from(rows) <= ours.rows_sent()
        }
        Some(Input::Win) => ours.outcome() == Some(Outcome::ToppedOut),
        Some(Input::Redeal(_)) => false,
        Some(Input::GiveUp) => return Err(Breach::Left),
        _ => true,
    };
    if !is_possible || at < theirs.engine().now() || at > clock + OPPONENT_TIMEOUT {
        return Err(Breach::Nonsense);
    }
    theirs.tick(at, input);
    Ok(())
}
