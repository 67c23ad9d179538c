//! Counts how much of the shared files a person has used, so that nobody can fill them.

use super::reader::Line;
use crate::person::{guest_of, login_of};
use crate::play::ranking::StoredLog;
use crate::play::standings::Entry;
use std::collections::BTreeMap;
use std::io;

/// Each login's share of the score file, which is about 65,000 lines, and of the replay file,
/// which is about 40,000 sprints.
const LINE_BYTES_PER_LOGIN: u64 = 16 << 20;
const REPLAY_BYTES_PER_LOGIN: u64 = 64 << 20;
/// A guest may use only one such part of their login's share, so that they leave some to the others.
const PARTS_OF_SHARE: u64 = 4;

#[derive(Debug, Default)]
struct Usage {
    line_bytes: u64,
    /// The size of each stored log, by offset. Several lines can refer to one log.
    logs: BTreeMap<u32, u32>,
}

impl Usage {
    fn count(&mut self, line: &Line) {
        self.line_bytes += line.bytes;
        if let Entry::Score(score) = &line.entry
            && let Some(StoredLog { offset, bytes }) = score.replay
        {
            let size = self.logs.entry(offset).or_default();
            *size = bytes.max(*size);
        }
    }

    fn replay_bytes(&self) -> u64 {
        self.logs.values().copied().map(u64::from).sum()
    }
}

#[derive(Debug)]
pub(super) struct Share {
    person: String,
    of_login: Usage,
    /// This stays empty unless the person is a guest.
    of_guest: Usage,
}

impl Share {
    pub(super) fn of(person: &str) -> Self {
        Self { person: person.into(), of_login: Usage::default(), of_guest: Usage::default() }
    }

    /// A match's line counts for everyone who played in it.
    pub(super) fn count(&mut self, line: &Line) {
        let names = |is_wanted: &dyn Fn(&str) -> bool| match &line.entry {
            Entry::Score(score) => is_wanted(&score.person),
            Entry::Match(rated) => rated.seats.iter().any(|seat| is_wanted(&seat.person)),
            Entry::Listing(choice) => is_wanted(&choice.person),
        };
        let login = login_of(&self.person);
        if names(&|person| login_of(person) == login) {
            self.of_login.count(line);
            if guest_of(&self.person).is_some() && names(&|person| person == self.person) {
                self.of_guest.count(line);
            }
        }
    }

    pub(super) fn check_room_for_line(&self) -> io::Result<()> {
        let has_room = self.of_login.line_bytes < LINE_BYTES_PER_LOGIN
            && self.of_guest.line_bytes < LINE_BYTES_PER_LOGIN / PARTS_OF_SHARE;
        if has_room { Ok(()) } else { Err(io::Error::other("your share of it is full")) }
    }

    pub(super) fn has_room_for_log(&self, bytes: usize) -> bool {
        self.of_login.replay_bytes() + bytes as u64 <= REPLAY_BYTES_PER_LOGIN
            && self.of_guest.replay_bytes() + bytes as u64
                <= REPLAY_BYTES_PER_LOGIN / PARTS_OF_SHARE
    }
}
