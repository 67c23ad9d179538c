//! Messages on a byte stream: two bytes of length, little endian, and the message in postcard's form.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Anything longer, such as a log, is sent in parts of this size.
pub const PART_BYTES: usize = 8 << 10;
const MOST_BYTES: usize = 2 * PART_BYTES;

/// The other side sent something that is not a message.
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

/// Takes the next message off the front of what has come, if all of it is there.
pub fn read<T: DeserializeOwned>(inbox: &mut Vec<u8>) -> Result<Option<T>, Malformed> {
    let Some((&length, rest)) = inbox.split_first_chunk() else { return Ok(None) };
    let length = usize::from(u16::from_le_bytes(length));
    if length > MOST_BYTES {
        return Err(Malformed);
    }
    let Some(message) = rest.get(..length).map(decode).transpose()? else { return Ok(None) };
    inbox.drain(..size_of::<u16>() + length);
    Ok(Some(message))
}
