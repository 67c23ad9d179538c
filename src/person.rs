//! The names of the people on a host.
//!
//! A person is a login, such as `ann`, or a guest of a login, such as `arcade/ann`. The system
//! vouches for the login, and the login vouches for its guests. No login has a slash in its name,
//! so a guest cannot pass for a login, nor for a guest of another login. Every limit that protects
//! other people applies to the login, because a login can make up as many guests as it likes.

use crate::text::one_column;
use serde::{Deserialize, Serialize};

pub(crate) const SEPARATOR: char = '/';

/// The name of one of the people who share a login. It is in lower case, and can be a file's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct GuestName(String);

impl GuestName {
    const MAX_CHARS: usize = 16;

    pub fn parse(text: &str) -> Option<Self> {
        let name = text.to_lowercase();
        let is_letter_or_digit = |ch: char| ch.is_alphanumeric() && one_column(ch) == ch;
        let is_valid = name.starts_with(is_letter_or_digit)
            && name.chars().count() <= Self::MAX_CHARS
            && name.chars().all(|ch| is_letter_or_digit(ch) || "-_.".contains(ch));
        is_valid.then_some(Self(name))
    }

    /// Describes the valid names, for an error message.
    pub(crate) fn allowed() -> String {
        format!(
            "up to {} letters and digits, each one column wide, with any of - _ . after the first",
            Self::MAX_CHARS
        )
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for GuestName {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("not a guest's name")
    }
}

pub fn full_name(login: &str, guest: Option<&GuestName>) -> String {
    guest.map_or_else(|| login.into(), |GuestName(guest)| format!("{login}{SEPARATOR}{guest}"))
}

pub fn login_of(person: &str) -> &str {
    person.split_once(SEPARATOR).map_or(person, |(login, _)| login)
}

pub(crate) fn guest_of(person: &str) -> Option<&str> {
    Some(person.split_once(SEPARATOR)?.1)
}

/// Whether `name`, as an admin gives it, is this person or the login whose guest they are.
pub(crate) fn is_covered_by(person: &str, name: &str) -> bool {
    person == name || login_of(person) == name
}

/// Returns a name as it was typed, with any guest's part in the form that the host uses. Returns
/// None if that part is not a guest's name.
pub(crate) fn normalized(typed: &str) -> Option<String> {
    let Some((login, guest)) = typed.split_once(SEPARATOR) else { return Some(typed.into()) };
    Some(full_name(login, Some(&GuestName::parse(guest)?)))
}

/// Cuts a name to a number of columns. A guest keeps the slash and their whole login, which is the
/// part that the system vouches for, unless that would leave almost nothing of their own name. A
/// part of a guest's name that has been cut ends in `~`.
pub fn shortened(person: &str, width: usize) -> String {
    const MIN_LOGIN_WIDTH: usize = 2;
    const MIN_GUEST_WIDTH: usize = 3;
    let Some((login, guest)) = person.split_once(SEPARATOR) else {
        return format!("{person:.width$}");
    };
    let cut = |part: &str, room: usize| match room.checked_sub(1) {
        Some(kept @ 1..) if part.chars().count() > room => format!("{part:.kept$}~"),
        _ => format!("{part:.room$}"),
    };
    let guest_width = guest.chars().count().min(MIN_GUEST_WIDTH);
    let login = cut(login, width.saturating_sub(guest_width + 1).max(MIN_LOGIN_WIDTH));
    let guest = cut(guest, width.saturating_sub(login.chars().count() + 1));
    format!("{:.width$}", format!("{login}{SEPARATOR}{guest}"))
}
