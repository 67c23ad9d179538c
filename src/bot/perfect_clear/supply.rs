//! The pieces that the player can see, and the orders in which hold lets them be played.

use crate::engine::Piece;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Supply<'a> {
    /// The piece in play, and then the previews.
    pub queue: &'a [Piece],
    pub held: Option<Piece>,
    pub has_hold: bool,
}

/// A piece to place, and what that leaves.
#[derive(Clone, Copy, Debug)]
pub struct Draw<'a> {
    pub uses_hold: bool,
    pub piece: Piece,
    pub rest: Supply<'a>,
}

impl<'a> Supply<'a> {
    pub fn count(self) -> usize {
        self.queue.len() + usize::from(self.held.is_some())
    }

    /// The pieces that could be among the next so many to be placed.
    pub fn within_reach(self, moves: usize) -> impl Iterator<Item = Piece> {
        let pieces = self.held.into_iter().chain(self.queue.iter().copied());
        pieces.take(moves + usize::from(self.has_hold))
    }

    pub fn draw(self) -> Option<Draw<'a>> {
        let (&piece, queue) = self.queue.split_first()?;
        Some(Draw { uses_hold: false, piece, rest: Self { queue, ..self } })
    }

    pub fn draw_after_hold(self) -> Option<Draw<'a>> {
        if !self.has_hold {
            return None;
        }
        // Once the queue runs out, a piece that is not yet seen can still release the held one.
        let queue = self.queue.get(1..).unwrap_or_default();
        let rest = Self { queue, held: self.queue.first().copied(), ..self };
        match self.held {
            Some(piece) => Some(Draw { uses_hold: true, piece, rest }),
            None => rest.draw().map(|draw| Draw { uses_hold: true, ..draw }),
        }
    }
}
