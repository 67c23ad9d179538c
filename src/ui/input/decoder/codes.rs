//! The letters and numbers that identify keys in a terminal's escape sequences.

use crate::ui::input::key::{Key, Modifier};

pub(crate) fn lettered_key(letter: char) -> Option<Key> {
    Some(match letter {
        'A' => Key::Up,
        'B' => Key::Down,
        'C' => Key::Right,
        'D' => Key::Left,
        'H' => Key::Home,
        'F' => Key::End,
        'P' => Key::Function(1),
        'Q' => Key::Function(2),
        'S' => Key::Function(4),
        _ => return None,
    })
}

pub(crate) fn numbered_key(number: u16) -> Option<Key> {
    const FUNCTION_KEYS: [u16; Key::FUNCTION_KEYS as usize] =
        [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];
    Some(match number {
        1 | 7 => Key::Home,
        2 => Key::Insert,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        _ => Key::Function(FUNCTION_KEYS.iter().position(|&known| known == number)? as u8 + 1),
    })
}

/// Decodes a kitty protocol key code: a Unicode character, or a private-use code for a special key.
pub(crate) fn kitty_key(code: u16) -> Option<Key> {
    use Key::{Delete, Down, End, Home, Insert, Left, PageDown, PageUp, Right, Up};
    const FIRST_ON_KEYPAD: u16 = 57399;
    const KEYPAD_CHARS: &[u8] = b"0123456789./*-+\r=,";
    const FIRST_KEYPAD_MOVE: u16 = FIRST_ON_KEYPAD + KEYPAD_CHARS.len() as u16;
    const KEYPAD_MOVES: [Key; 10] =
        [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete];
    match code {
        9 => Some(Key::Tab),
        13 => Some(Key::Enter),
        27 => Some(Key::Escape),
        127 => Some(Key::Backspace),
        57441 | 57447 => Some(Key::Modifier(Modifier::Shift)),
        57442 | 57448 => Some(Key::Modifier(Modifier::Ctrl)),
        57443 | 57449 => Some(Key::Modifier(Modifier::Alt)),
        FIRST_ON_KEYPAD..FIRST_KEYPAD_MOVE => {
            kitty_key(KEYPAD_CHARS[usize::from(code - FIRST_ON_KEYPAD)].into())
        }
        0xE000..=0xF8FF => {
            KEYPAD_MOVES.get(usize::from(code.checked_sub(FIRST_KEYPAD_MOVE)?)).copied()
        }
        _ => Key::printable(char::from_u32(code.into())?),
    }
}
