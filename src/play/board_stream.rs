//! Carries a live game from one program to another, as its header and then its records. Every board
//! travels this way: from a seat to the referee, and from there to opponents and watchers.

use super::log::{Cursor, GameLog, Header, LogError, MAX_BYTES, Record, Revision};
use super::session::Session;
use crate::engine::{Game, Micros};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoardUpdate {
    /// One part of the beginning of a log. A game that was being sent is replaced by this one.
    Header {
        bytes: Vec<u8>,
        is_last: bool,
    },
    Records(Records),
}

/// The next records of a game, encoded as in a log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    pub bytes: Vec<u8>,
    /// If no more records are waiting, the milliseconds that the game has run since its last one.
    /// Gravity leaves no record, so the receiver needs this time to show where the piece is.
    pub idle_millis: Option<u32>,
}

/// How much of one game a receiver has been sent.
#[derive(Default)]
pub struct BoardSender {
    /// The revision of the log that `cursor` points into.
    revision: Option<Revision>,
    header_bytes: usize,
    cursor: Cursor,
    /// The game time up to which everything has been sent. It is None while records are waiting.
    sent_until: Option<Micros>,
    has_caught_up: bool,
}

impl BoardSender {
    /// Starts with a receiver who already has the game's header and this many of its records.
    pub fn after(records: usize, session: &Session) -> Self {
        let log = session.log();
        let mut sender = Self { header_bytes: log.header_bytes().len(), ..Self::at_start_of(log) };
        (0..records).for_each(|_| _ = log.next(&mut sender.cursor));
        sender
    }

    fn at_start_of(log: &GameLog) -> Self {
        Self { revision: Some(log.revision().clone()), cursor: log.start(), ..Self::default() }
    }

    /// Whether the cursor points into this session's log. A new game, an undo or play in another
    /// login replaces the log, and the game must then be sent again from its start.
    fn is_of(&self, session: &Session) -> bool {
        self.revision.as_ref() == Some(session.log().revision())
    }

    /// Whether the receiver has been up to date with this game at least once.
    pub(crate) fn has_caught_up(&self, session: &Session) -> bool {
        self.has_caught_up && self.is_of(session)
    }

    pub(crate) fn has_unsent_records(&self, session: &Session) -> bool {
        !self.is_of(session) || session.log().next(&mut { self.cursor }).is_some()
    }

    pub(crate) fn is_behind(&self, session: &Session) -> bool {
        self.has_unsent_records(session)
            || self.sent_until.is_none_or(|time| time < session.engine().now().floor_to_milli())
    }

    /// Returns the next update, which holds little more than `max_bytes`.
    pub fn next_update(&mut self, session: &Session, max_bytes: usize) -> BoardUpdate {
        let log = session.log();
        if !self.is_of(session) {
            *self = Self::at_start_of(log);
        }
        let Some(part) = log.header_bytes()[self.header_bytes..].chunks(max_bytes).next() else {
            return BoardUpdate::Records(self.next_records(session, max_bytes));
        };
        self.header_bytes += part.len();
        let is_last = self.header_bytes == log.header_bytes().len();
        BoardUpdate::Header { bytes: part.into(), is_last }
    }

    /// Returns the next records, for a receiver who has the header.
    pub fn next_records(&mut self, session: &Session, max_bytes: usize) -> Records {
        let (mut bytes, mut last_at) = (Vec::new(), self.cursor.at);
        while bytes.len() < max_bytes
            && let Some(record) = session.log().next(&mut self.cursor)
        {
            record.write(&mut bytes, std::mem::replace(&mut last_at, record.at));
        }
        let now = session.engine().now().floor_to_milli();
        self.sent_until = (!self.has_unsent_records(session)).then_some(now);
        self.has_caught_up |= self.sent_until.is_some();
        Records { bytes, idle_millis: self.sent_until.map(|_| (now - last_at).as_millis() as u32) }
    }
}

const UNREADABLE: LogError = LogError::Impossible("a record is unreadable");

/// Removes the first record from `bytes`, which continue this session's log.
pub(super) fn read_record(bytes: &mut &[u8], session: &Session) -> Result<Record, LogError> {
    if session.log().bytes().len() as u64 >= MAX_BYTES {
        return Err(LogError::TooLarge);
    }
    session.log().read_next(bytes).ok_or(UNREADABLE)
}

impl Records {
    /// Returns the game time that the sender had reached, once `session` holds these records.
    pub(super) fn sender_time(&self, session: &Session) -> Option<Micros> {
        Some(session.log().last_record_at() + Micros::millis(self.idle_millis?.into()))
    }
}

/// A copy of a game that is played elsewhere. Each record is checked by playing it.
#[derive(Default)]
pub struct BoardReceiver {
    /// The parts of a header that have arrived so far.
    header: Vec<u8>,
    session: Option<Session>,
    has_caught_up: bool,
}

impl BoardReceiver {
    /// Returns the game, once the copy has caught up with it.
    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref().filter(|_| self.has_caught_up)
    }

    pub fn receive(&mut self, update: BoardUpdate) -> Result<(), LogError> {
        match update {
            BoardUpdate::Header { bytes, is_last } => self.add_header(bytes, is_last),
            BoardUpdate::Records(records) => self.add_records(&records),
        }
    }

    fn add_header(&mut self, bytes: Vec<u8>, is_last: bool) -> Result<(), LogError> {
        self.header.extend(bytes);
        if is_last || self.header.len() > Header::MAX_BYTES {
            let log = GameLog::decode_undamaged(std::mem::take(&mut self.header))?;
            (self.session, self.has_caught_up) = (Some(Session::resume(log)?), false);
        }
        Ok(())
    }

    fn add_records(&mut self, records: &Records) -> Result<(), LogError> {
        let (session, mut bytes) = (self.session.as_mut().ok_or(UNREADABLE)?, &records.bytes[..]);
        while !bytes.is_empty() {
            session.append(read_record(&mut bytes, session)?)?;
        }
        self.has_caught_up |= records.idle_millis.is_some();
        records.sender_time(session).map_or(Ok(()), |time| session.wait_until(time))
    }
}
