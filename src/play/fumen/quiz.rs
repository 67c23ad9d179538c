//! A fumen's quiz is the comment that lists the pieces to play, as `#Q=[HOLD](CURRENT)NEXT`.

use crate::engine::Piece;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FumenQuiz {
    pub hold: Option<Piece>,
    /// The current piece, followed by the pieces that come after it.
    pub queue: Vec<Piece>,
}

impl FumenQuiz {
    const PREFIX: &str = "#Q=";

    /// Parses a comment. One that is not a quiz gives no pieces, and a malformed quiz gives `None`.
    pub fn in_comment(comment: &str) -> Option<Self> {
        let Some(rest) = comment.trim_start().strip_prefix(Self::PREFIX) else {
            return Some(Self::default());
        };
        let (hold, rest) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
        let (current, rest) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
        let (hold, current) = (hold.trim(), current.trim());
        if hold.len() > 1 || current.len() > 1 {
            return None;
        }
        let queue = [pieces(current)?, queue_before_words(rest)?].concat();
        Some(Self { hold: pieces(hold)?.pop(), queue })
    }

    /// Removes a piece that has been placed, and uses the hold if that is the only way to reach it.
    /// A piece that the player could not have reached is not removed.
    pub fn play(&mut self, piece: Piece) {
        match (self.hold, &self.queue[..]) {
            (_, &[current, ..]) if current == piece => _ = self.queue.remove(0),
            (Some(held), []) if held == piece => self.hold = None,
            (Some(held), _) if held == piece => self.hold = Some(self.queue.remove(0)),
            (None, &[current, next, ..]) if next == piece => {
                self.hold = Some(current);
                self.queue.drain(..2);
            }
            _ => {}
        }
        // Once the queue has run out, the held piece is the one to play.
        if self.queue.is_empty() {
            self.queue.extend(self.hold.take());
        }
    }
}

/// Returns the pieces at the start of a text. Words such as "is" are made of piece letters too, so
/// if the text has prose, only runs of two or more capitals continue the queue after a space.
fn queue_before_words(text: &str) -> Option<Vec<Piece>> {
    let text = text.split(';').next().unwrap_or_default();
    if let Some(queue) = pieces(&text.replace(char::is_whitespace, "")) {
        return Some(queue);
    }
    let (first, rest) =
        text.split_at(text.find(|ch: char| !ch.is_ascii_alphabetic()).unwrap_or(text.len()));
    let is_run = |word: &&str| word.len() > 1 && !word.contains(char::is_lowercase);
    let later = rest
        .split_whitespace()
        .map(|word| word.trim_end_matches([',', '.']))
        .take_while(is_run)
        .map_while(pieces);
    Some(pieces(first)?.into_iter().chain(later.flatten()).collect())
}

fn pieces(letters: &str) -> Option<Vec<Piece>> {
    letters.chars().map(Piece::from_letter).collect()
}

impl fmt::Display for FumenQuiz {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hold: String = self.hold.map(Piece::letter).into_iter().collect();
        let mut letters = self.queue.iter().map(|piece| piece.letter());
        let current: String = letters.next().into_iter().collect();
        write!(f, "{}[{hold}]({current}){}", Self::PREFIX, String::from_iter(letters))
    }
}
