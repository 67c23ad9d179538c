//! All that a board can say about the start of a game.

use crate::engine::Stack;
use crate::play::quiz::Quiz;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrangement {
    pub stack: Stack,
    pub quiz: Quiz,
}
