//! A run of pieces as players write it: `TSL`, `T,S,L`, `T-S-L` or `[TSL]`.

use crate::engine::{Piece, Setup};

/// Brackets count only around the whole, because `[T]SL` means a held piece elsewhere.
pub fn parse(text: &str) -> Option<Vec<Piece>> {
    let text = text.trim();
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let letters = inside.chars().filter(|&mark| !mark.is_whitespace() && !",-".contains(mark));
    let pieces: Vec<Piece> = letters.map(Piece::from_letter).collect::<Option<_>>()?;
    (1..=Setup::MAX_QUEUE).contains(&pieces.len()).then_some(pieces)
}
