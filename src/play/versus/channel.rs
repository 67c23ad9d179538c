//! One connection's messages, with limits on how many may come in and pile up going out.
//! The caller carries the bytes.

use super::message::Message;
use crate::engine::Micros;
use std::collections::VecDeque;

/// How long a player may be silent, or keep the other waiting.
pub const OPPONENT_TIMEOUT: Micros = Micros::seconds(10);

/// Why a connection is of no more use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    Left,
    Silent,
    StoppedReading,
    Flooded,
    Nonsense,
    /// The other side gave up on us.
    WeWereSilent,
}

#[derive(Debug, Default)]
pub struct Channel {
    inbox: VecDeque<u8>,
    outbox: Vec<u8>,
    /// When the bytes so far would all have come at the highest rate allowed. A sender who gets
    /// too far ahead of that is flooding.
    paid_up_at: Micros,
    is_closed: bool,
    overload: Option<Breach>,
}

impl Channel {
    /// 2,000 messages a second, which is twice what the fastest soft drop makes.
    const COST_OF_A_MESSAGE: Micros = Micros(500);
    /// Room for all that an honest player sends while we are suspended.
    const CREDIT: Micros = OPPONENT_TIMEOUT;
    const MAX_UNSENT_BYTES: usize = 128 << 10;

    pub fn send(&mut self, message: Message) {
        if self.outbox.len() < Self::MAX_UNSENT_BYTES {
            self.outbox.extend(message.encode());
        } else {
            self.overload.get_or_insert(Breach::StoppedReading);
        }
    }

    /// The next message. Those that came before the connection closed are still delivered.
    pub fn receive(&mut self) -> Result<Option<Message>, Breach> {
        if let Some(breach) = self.overload {
            return Err(breach);
        }
        if self.inbox.len() < Message::BYTES {
            return if self.is_closed { Err(Breach::Left) } else { Ok(None) };
        }
        let bytes = std::array::from_fn(|_| self.inbox.pop_front().unwrap_or(0));
        Message::decode(bytes).map(Some).ok_or(Breach::Nonsense)
    }

    pub fn bytes_arrived(&mut self, bytes: &[u8], now: Micros) {
        let cost = Self::COST_OF_A_MESSAGE * bytes.len() as u64 / Message::BYTES as u64;
        self.paid_up_at = self.paid_up_at.max(now) + cost;
        if self.paid_up_at > now + Self::CREDIT {
            self.overload = Some(Breach::Flooded);
        } else {
            self.inbox.extend(bytes);
        }
    }

    pub fn closed(&mut self) {
        self.is_closed = true;
    }

    pub fn unsent(&self) -> &[u8] {
        &self.outbox
    }

    pub fn bytes_sent(&mut self, count: usize) {
        self.outbox.drain(..count);
    }
}
