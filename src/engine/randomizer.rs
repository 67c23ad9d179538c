//! The random choice of pieces and colours. A saved game stores only its seed, so the sequence that
//! a seed gives must never change.

use super::cell::Shade;
use super::tetrominos::Piece;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::collections::VecDeque;
use std::fmt;

/// A repeatable sequence of random numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RandomStream(Xoshiro256PlusPlus);

impl RandomStream {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Splits off an independent stream. Drawing from either stream leaves the other unchanged.
    fn split(&mut self) -> Self {
        let other = self.clone();
        self.0.jump();
        other
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.bits()) * limit as u128) >> 64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Randomizer {
    Uniform,
    /// Deals one of each piece in a random order, and then works like `Uniform`.
    OpeningBag,
    /// Draws again, once only, if the first draw repeats the previous piece.
    Nes,
    /// Shuffles this many of each piece, deals them all, and starts over.
    Bag(u8),
}

impl Randomizer {
    pub(crate) const MAX_COPIES: u8 = 99;

    /// Parses the name of a randomizer that players can choose. `OpeningBag` is not one of them.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "uniform" => Some(Self::Uniform),
            "nes" => Some(Self::Nes),
            "bag" => Some(Self::Bag(1)),
            other => {
                let copies = other.strip_prefix("bag:")?.parse().ok()?;
                (1..=Self::MAX_COPIES).contains(&copies).then_some(Self::Bag(copies))
            }
        }
    }

    /// Ranks randomizers by how evenly they spread the pieces. A higher rank makes a game easier.
    pub(crate) fn evenness(self) -> u8 {
        match self {
            Self::Uniform => 0,
            Self::OpeningBag => 1,
            Self::Nes => 2,
            Self::Bag(copies) => u8::MAX - copies,
        }
    }
}

impl fmt::Display for Randomizer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Uniform => f.write_str("uniform"),
            Self::OpeningBag => f.write_str("opening bag"),
            Self::Nes => f.write_str("nes"),
            Self::Bag(1) => f.write_str("bag"),
            Self::Bag(copies) => write!(f, "bag:{copies}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    Random,
    ByPiece,
}

impl Shading {
    /// Returns the shade that a piece has under `Shading::ByPiece`.
    pub(crate) fn of(piece: Piece) -> Shade {
        match piece {
            Piece::T | Piece::O | Piece::I => Shade::First,
            Piece::Z | Piece::L => Shade::Second,
            Piece::J | Piece::S => Shade::Third,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DealtPiece {
    pub piece: Piece,
    pub shade: Shade,
}

/// The queue of upcoming pieces, and the random state that refills it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dealer {
    randomizer: Randomizer,
    shading: Shading,
    pieces: RandomStream,
    shades: RandomStream,
    bag: Vec<Piece>,
    previous: Option<Piece>,
    queue: VecDeque<DealtPiece>,
}

impl Dealer {
    /// The minimum length of the queue, however many previews the rules show.
    pub(crate) const LOOKAHEAD: usize = 6;
    /// The NES's internal numbers for the pieces. Its second draw adds the previous piece's number.
    const NES_IDS: [usize; 7] = [2, 7, 8, 10, 11, 14, 18];

    pub(crate) fn new(
        randomizer: Randomizer,
        shading: Shading,
        first: &[Piece],
        from: &mut RandomStream,
    ) -> Self {
        let opening = if randomizer == Randomizer::OpeningBag { &Piece::ALL[..] } else { &[] };
        let mut dealer = Self {
            randomizer,
            shading,
            pieces: from.split(),
            shades: from.split(),
            bag: opening.to_vec(),
            previous: None,
            queue: VecDeque::new(),
        };
        first.iter().for_each(|&piece| dealer.enqueue(piece));
        dealer.top_up();
        dealer
    }

    pub(crate) fn upcoming(&self) -> impl Iterator<Item = DealtPiece> + Clone {
        self.queue.iter().copied()
    }

    pub(crate) fn deal(&mut self) -> DealtPiece {
        let dealt = self.queue.pop_front().expect("the queue is kept topped up");
        self.top_up();
        dealt
    }

    /// Keeps the first `kept` pieces of the queue, and draws all later pieces from a new stream.
    pub(crate) fn redeal(&mut self, kept: usize, pieces: RandomStream) {
        self.pieces = pieces;
        self.bag.clear();
        self.queue.truncate(kept);
        self.previous = self.queue.back().map(|dealt| dealt.piece);
        self.top_up();
    }

    fn top_up(&mut self) {
        while self.queue.len() < Self::LOOKAHEAD {
            let piece = self.draw();
            self.enqueue(piece);
        }
    }

    fn enqueue(&mut self, piece: Piece) {
        let shade = match self.shading {
            Shading::Random => self.shades.pick(&Shade::ALL),
            Shading::ByPiece => Shading::of(piece),
        };
        self.previous = Some(piece);
        self.queue.push_back(DealtPiece { piece, shade });
    }

    fn draw(&mut self) -> Piece {
        if let (Randomizer::Bag(copies), true) = (self.randomizer, self.bag.is_empty()) {
            self.bag.extend((0..copies).flat_map(|_| Piece::ALL));
        }
        if !self.bag.is_empty() {
            let index = self.pieces.below(self.bag.len());
            self.bag.swap_remove(index)
        } else if self.randomizer == Randomizer::Nes {
            self.draw_avoiding_repeat()
        } else {
            self.pieces.pick(&Piece::ALL)
        }
    }

    fn draw_avoiding_repeat(&mut self) -> Piece {
        let first = Piece::ALL.get(self.pieces.below(8)).copied();
        first.filter(|&piece| Some(piece) != self.previous).unwrap_or_else(|| {
            let id = self.previous.map_or(0, |piece| Self::NES_IDS[piece as usize]);
            Piece::ALL[(self.pieces.below(8) + id) % 7]
        })
    }
}
