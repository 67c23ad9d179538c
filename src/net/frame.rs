//! Message framing: a two-byte little-endian length, followed by the message encoded with postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Long data, such as a game log, is split into parts of this many bytes, one for each message.
pub const PART_BYTES: usize = 8 << 10;
const MAX_MESSAGE_BYTES: usize = 2 * PART_BYTES;

/// The error for bytes that are not a valid message.
#[derive(Debug, PartialEq, Eq)]
pub struct Malformed;

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("messages hold only numbers, text and bytes")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Malformed> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        _ => Err(Malformed),
    }
}

pub fn write(message: &impl Serialize, outbox: &mut Vec<u8>) {
    let bytes = encode(message);
    outbox.extend((bytes.len() as u16).to_le_bytes());
    outbox.extend(bytes);
}

/// Removes the first message from `inbox` and decodes it. Returns None if it is still incomplete.
pub(crate) fn read<T: DeserializeOwned>(inbox: &mut Vec<u8>) -> Result<Option<T>, Malformed> {
    let Some((&length, rest)) = inbox.split_first_chunk() else { return Ok(None) };
    let length = usize::from(u16::from_le_bytes(length));
    if length > MAX_MESSAGE_BYTES {
        return Err(Malformed);
    }
    let Some(message) = rest.get(..length).map(decode).transpose()? else { return Ok(None) };
    inbox.drain(..size_of::<u16>() + length);
    Ok(Some(message))
}
