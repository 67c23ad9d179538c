//! The tunes and sound effects that are compiled into the game.

use super::composition::Composition;
use super::notation::parse;
use std::sync::LazyLock;
use strum::VariantArray;

const TUNES: [&str; 3] = [
    include_str!("tunes/brick-by-brick.txt"),
    include_str!("tunes/minuet.txt"),
    include_str!("tunes/clear-skies.txt"),
];

fn built_in(text: &str) -> Composition {
    parse(text).expect("the built-in notation is tested")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tune(usize);

impl Tune {
    pub const COUNT: usize = TUNES.len();

    /// Returns the first tune of a game that has this seed.
    pub fn of_seed(seed: u64) -> Self {
        Self((seed % Self::COUNT as u64) as usize)
    }

    pub(crate) fn next(self) -> Self {
        Self((self.0 + 1) % Self::COUNT)
    }

    pub fn composition(self) -> &'static Composition {
        static PARSED: LazyLock<[Composition; Tune::COUNT]> = LazyLock::new(|| TUNES.map(built_in));
        &PARSED[self.0]
    }
}

/// The sound effects are declared in order of priority, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum SoundEffect {
    Turn,
    Lock,
    Single,
    Double,
    Triple,
    Quad,
    Spin,
    Garbage,
    LevelUp,
    Challenge,
    End,
    Win,
}

impl SoundEffect {
    fn notation(self) -> &'static str {
        match self {
            Self::Turn => include_str!("effects/turn.txt"),
            Self::Lock => include_str!("effects/lock.txt"),
            Self::Single => include_str!("effects/single.txt"),
            Self::Double => include_str!("effects/double.txt"),
            Self::Triple => include_str!("effects/triple.txt"),
            Self::Quad => include_str!("effects/quad.txt"),
            Self::Spin => include_str!("effects/spin.txt"),
            Self::Garbage => include_str!("effects/garbage.txt"),
            Self::LevelUp => include_str!("effects/level-up.txt"),
            Self::Challenge => include_str!("effects/challenge.txt"),
            Self::End => include_str!("effects/end.txt"),
            Self::Win => include_str!("effects/win.txt"),
        }
    }

    pub(crate) fn composition(self) -> &'static Composition {
        static PARSED: LazyLock<Vec<Composition>> = LazyLock::new(|| {
            SoundEffect::VARIANTS.iter().map(|it| built_in(it.notation())).collect()
        });
        &PARSED[self as usize]
    }
}
