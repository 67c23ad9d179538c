//! What a hub puts before its first message to another hub, and before its listing: the version of
//! the protocol, and which guest of its login it serves.
//!
//! The hub writes this and its game cannot. A guest who uses `--host` controls their game, but
//! their hub is started by the host's sshd, with the name that the admin gave them.

use super::frame::{self, Malformed};
use super::protocol::VERSION;
use crate::person::{self, GuestName};

/// This holds the longest name of a guest, even if each of its characters takes four bytes.
pub(crate) const MAX_BYTES: usize = 80;

pub fn encode(guest: Option<&GuestName>) -> Vec<u8> {
    let mut bytes = vec![VERSION];
    frame::write(&guest, &mut bytes);
    bytes
}

/// Removes the greeting of a hub of `login` from the start of `inbox`, and returns the name of the
/// person whom that hub serves. Returns None while the greeting is incomplete.
pub(crate) fn take(inbox: &mut Vec<u8>, login: &str) -> Result<Option<String>, Malformed> {
    let mut rest = match inbox.split_first() {
        None => return Ok(None),
        Some((&VERSION, rest)) => rest.to_vec(),
        Some(_) => return Err(Malformed),
    };
    let Some(guest) = frame::read::<Option<GuestName>>(&mut rest)? else { return Ok(None) };
    *inbox = rest;
    Ok(Some(person::full_name(login, guest.as_ref())))
}
