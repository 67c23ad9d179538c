//! The pieces that the player can see, and the orders in which hold lets them be played.

use crate::engine::Piece;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VisiblePieces<'a> {
    /// The piece in play, followed by the previews.
    pub(crate) queue: &'a [Piece],
    pub(crate) held: Option<Piece>,
    pub(crate) has_hold: bool,
}

/// A piece that can be placed next, and the pieces that remain after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NextPiece<'a> {
    pub(crate) uses_hold: bool,
    pub(crate) piece: Piece,
    pub(crate) rest: VisiblePieces<'a>,
}

impl<'a> VisiblePieces<'a> {
    pub(crate) fn count(self) -> usize {
        self.queue.len() + usize::from(self.held.is_some())
    }

    /// Returns the pieces that could be played within the next `moves` moves.
    pub(crate) fn within_reach(self, moves: usize) -> impl Iterator<Item = Piece> {
        let pieces = self.held.into_iter().chain(self.queue.iter().copied());
        pieces.take(moves + usize::from(self.has_hold))
    }

    pub(super) fn draw(self) -> Option<NextPiece<'a>> {
        let (&piece, queue) = self.queue.split_first()?;
        Some(NextPiece { uses_hold: false, piece, rest: Self { queue, ..self } })
    }

    pub(crate) fn draw_after_hold(self) -> Option<NextPiece<'a>> {
        if !self.has_hold {
            return None;
        }
        // When the queue is empty, the player can still swap an unseen piece for the held one.
        let queue = self.queue.get(1..).unwrap_or_default();
        let rest = Self { queue, held: self.queue.first().copied(), ..self };
        match self.held {
            Some(piece) => Some(NextPiece { uses_hold: true, piece, rest }),
            None => rest.draw().map(|draw| NextPiece { uses_hold: true, ..draw }),
        }
    }
}
