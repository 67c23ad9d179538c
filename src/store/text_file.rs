//! Edits some lines of a file that a player wrote, and leaves every other byte as it was.

use super::files;
use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use nix::unistd::{AccessFlags, access};
use std::fs::File;
use std::io;
use std::path::Path;

/// During an edit, a byte that is invalid UTF-8 is held as this private-use code point plus itself.
const INVALID_BYTE_BASE: u32 = 0x10_FF00;

#[derive(Clone, Debug)]
pub(crate) struct TextLine {
    pub(crate) text: String,
    /// The line's original line break. It is `None` for a new line, and empty if there was none.
    ending: Option<&'static str>,
}

impl TextLine {
    pub(crate) fn new(text: String) -> Self {
        Self { text, ending: None }
    }
}

/// Rewrites a file after `change` has edited its lines. A missing file starts as the text `blank`.
pub(crate) fn edit(
    path: &Path,
    blank: &str,
    change: impl FnOnce(&mut Vec<TextLine>) -> io::Result<()>,
) -> io::Result<()> {
    let bytes = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => blank.into(),
        opened => {
            let file = opened?;
            if file.metadata()?.permissions().readonly() || access(path, AccessFlags::W_OK).is_err()
            {
                return Err(io::Error::other("the file is read-only"));
            }
            files::read_at_most(&file, files::MAX_TEXT_BYTES)?
        }
    };
    let (encoding, bom_length) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    let (bom, body) = bytes.split_at(bom_length);
    let text = decode(body, encoding);
    if encode(&text, encoding) != body {
        return Err(io::Error::other("the file has characters that would be lost"));
    }
    let mut lines = split(&text);
    let is_break = |ending: &&str| !ending.is_empty();
    let newline = lines.iter().find_map(|line| line.ending.filter(is_break)).unwrap_or("\n");
    change(&mut lines)?;
    let last = lines.pop().map(|line| line.text + line.ending.unwrap_or(newline));
    let others =
        lines.into_iter().map(|line| line.text + line.ending.filter(is_break).unwrap_or(newline));
    let text: String = others.chain(last).collect();
    files::replace(path, &[bom, &encode(&text, encoding)].concat())
}

fn split(mut text: &str) -> Vec<TextLine> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
        let ending =
            ["\r\n", "\r", "\n"].into_iter().find(|ending| rest.starts_with(ending)).unwrap_or("");
        lines.push(TextLine { text: line.into(), ending: Some(ending) });
        text = &rest[ending.len()..];
    }
    lines
}

fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    if encoding != UTF_8 {
        return encoding.decode_without_bom_handling(bytes).0.into();
    }
    let stand_in = |&byte: &u8| char::from_u32(INVALID_BYTE_BASE + u32::from(byte));
    bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().filter_map(stand_in)))
        .collect()
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding != UTF_8 {
        let to_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return text.encode_utf16().flat_map(to_bytes).collect();
    }
    let bytes_of = |ch: char| match u32::from(ch).checked_sub(INVALID_BYTE_BASE) {
        Some(stray) => vec![stray as u8],
        None => ch.to_string().into_bytes(),
    };
    text.chars().flat_map(bytes_of).collect()
}
