//! Counts how much of the shared files a person has used, so that nobody can fill them.

use super::reader::Line;
use crate::person::{guest_of, login_of};
use crate::play::ranking::StoredLog;
use crate::play::standings::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

/// Each login's share of the score file, which is about 65,000 lines, and of the replay file,
/// which is about 40,000 sprints.
const LINE_BYTES_PER_LOGIN: u64 = 16 << 20;
const REPLAY_BYTES_PER_LOGIN: u64 = 64 << 20;
/// A guest may use only a quarter of their login's share, so that they leave some to the others.
const PARTS_OF_SHARE: u64 = 4;
/// Each name costs every reader of the standings some memory, so a login has at most this many
/// guests.
const GUESTS_PER_LOGIN: usize = 1000;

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

#[derive(Debug, Default)]
pub(super) struct Share {
    person: String,
    of_login: Usage,
    /// This and `other_guests` stay empty unless the person is a guest.
    of_guest: Usage,
    other_guests: BTreeSet<String>,
}

impl Share {
    pub(super) fn of(person: &str) -> Self {
        Self { person: person.into(), ..Self::default() }
    }

    fn is_guest(&self) -> bool {
        guest_of(&self.person).is_some()
    }

    /// A match's line counts for everyone who played in it.
    pub(super) fn count(&mut self, line: &Line) {
        let login = login_of(&self.person);
        let mut of_login = line.entry.people().filter(|it| login_of(it) == login).peekable();
        if of_login.peek().is_some() {
            self.of_login.count(line);
        }
        let is_guest = self.is_guest();
        for person in of_login.filter(|it| is_guest && *it != login) {
            if person == self.person {
                self.of_guest.count(line);
            } else if self.other_guests.len() < GUESTS_PER_LOGIN
                && !self.other_guests.contains(person)
            {
                self.other_guests.insert(person.into());
            }
        }
    }

    pub(super) fn has_own_lines(&self) -> bool {
        (if self.is_guest() { &self.of_guest } else { &self.of_login }).line_bytes > 0
    }

    pub(super) fn check_room_for_line(&self) -> io::Result<()> {
        if self.other_guests.len() >= GUESTS_PER_LOGIN && !self.has_own_lines() {
            Err(io::Error::other("your login has too many guests in it"))
        } else if self.of_login.line_bytes >= LINE_BYTES_PER_LOGIN
            || self.of_guest.line_bytes >= LINE_BYTES_PER_LOGIN / PARTS_OF_SHARE
        {
            Err(io::Error::other("your share of it is full"))
        } else {
            Ok(())
        }
    }

    pub(super) fn has_room_for_log(&self, bytes: usize) -> bool {
        self.of_login.replay_bytes() + bytes as u64 <= REPLAY_BYTES_PER_LOGIN
            && self.of_guest.replay_bytes() + bytes as u64
                <= REPLAY_BYTES_PER_LOGIN / PARTS_OF_SHARE
    }
}
