//! The comment in which a fumen names its pieces: `#Q=[HOLD](CURRENT)NEXT`.

use crate::engine::Piece;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quiz {
    pub hold: Option<Piece>,
    /// The current piece, and then those that follow it.
    pub queue: Vec<Piece>,
}

impl Quiz {
    const PREFIX: &str = "#Q=";

    /// Any other comment names no pieces. None is for one that begins as a quiz, but is not one.
    pub fn in_comment(comment: &str) -> Option<Self> {
        let packed: String = comment.split_whitespace().collect();
        let Some(rest) = packed.strip_prefix(Self::PREFIX) else { return Some(Self::default()) };
        let (hold, rest) = rest.strip_prefix('[')?.split_once("](")?;
        let (current, rest) = rest.split_once(')')?;
        // Words, or another quiz, may follow a semicolon.
        let next = rest.split_once(';').map_or(rest, |(next, _)| next);
        if hold.len() > 1 || current.len() > 1 {
            return None;
        }
        let queue = [pieces(current)?, pieces(next)?].concat();
        Some(Self { hold: pieces(hold)?.pop(), queue })
    }
}

fn pieces(letters: &str) -> Option<Vec<Piece>> {
    letters.chars().map(Piece::from_letter).collect()
}

impl fmt::Display for Quiz {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hold: String = self.hold.map(Piece::letter).into_iter().collect();
        let mut letters = self.queue.iter().map(|piece| piece.letter());
        let current: String = letters.next().into_iter().collect();
        write!(f, "{}[{hold}]({current}){}", Self::PREFIX, String::from_iter(letters))
    }
}
