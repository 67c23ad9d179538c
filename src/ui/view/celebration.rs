//! A short colour animation for a good clear or a win. It is drawn only on the walls and in empty
//! cells, so it hides nothing. It is computed from the game's clock, so it never delays the game.

use super::canvas::{Canvas, ColorIndex, Glyph, Style};
use super::skin::Skin;
use crate::engine::{GameEngine, Micros, Piece, Position, Shade, Spin};

const STEP: Micros = Micros::millis(70);
const STEPS: u64 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Achievement {
    Quad,
    Spin,
    PerfectClear,
    LevelUp,
    /// The player has won, or has set a new personal best.
    WinOrBest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Celebration {
    pub achievement: Achievement,
    step: u64,
    pub next_step_at: Micros,
}

impl Achievement {
    /// Returns the achievement that the last clear counts as, if any.
    pub(crate) fn last_in(engine: &GameEngine) -> Option<Self> {
        match engine.last_clear()? {
            clear if clear.is_perfect => Some(Self::PerfectClear),
            clear if clear.spin != Spin::None => Some(Self::Spin),
            clear if clear.lines == 4 => Some(Self::Quad),
            _ => engine.last_clear_raised_level().then_some(Self::LevelUp),
        }
    }

    /// Returns the achievement's colour. If it has several colours, `index` selects one.
    pub fn color(self, index: usize, skin: &Skin) -> ColorIndex {
        match self {
            Self::Quad => skin.color_of(Piece::I, Shade::Second),
            Self::Spin => skin.color_of(Piece::T, Shade::Third),
            Self::LevelUp => skin.color_of(Piece::S, Shade::ALL[1 + index % 2]),
            Self::PerfectClear | Self::WinOrBest => skin.rainbow(index),
        }
    }
}

impl Celebration {
    /// Returns the state of an animation that began at `start`, or `None` if it has finished.
    pub fn since(achievement: Achievement, start: Micros, now: Micros) -> Option<Self> {
        let step = (now - start).0 / STEP.0;
        (step < STEPS).then(|| Self { achievement, step, next_step_at: start + STEP * (step + 1) })
    }

    pub fn of(engine: &GameEngine) -> Option<Self> {
        Self::since(Achievement::last_in(engine)?, engine.last_clear_at(), engine.now())
            .filter(|_| engine.outcome().is_none())
    }

    /// Returns the wall's colour `row` rows above the floor, if the rising band is there.
    pub(crate) fn on_wall(self, row: i32, rows: i32, skin: &Skin) -> Option<ColorIndex> {
        let head = (self.step as i32 + 1) * rows * 3 / (2 * STEPS as i32);
        (head - rows / 2..head)
            .contains(&row)
            .then(|| self.achievement.color(row as usize / 2, skin))
    }

    /// Returns the colour of the spark at `at`, if any. Sparks drift down and become fewer.
    pub(crate) fn spark(self, at: Position, skin: &Skin) -> Option<ColorIndex> {
        let place = (at.x as u32).wrapping_mul(0x9E37_79B1)
            ^ ((at.y - self.step as i32 / 2) as u32).wrapping_mul(0x85EB_CA77);
        let hash = (place ^ place >> 15).wrapping_mul(0x2C1B_3C6D) >> 24;
        (u64::from(hash) < 2 * (STEPS - self.step))
            .then(|| self.achievement.color(hash as usize, skin))
    }

    /// Draws sparks over the whole screen, as a background for a page.
    pub(crate) fn draw_confetti(self, canvas: &mut Canvas, skin: &Skin) {
        let size = canvas.size();
        for at in (0..size.height).flat_map(|y| (0..size.width).map(move |x| Position::new(x, y))) {
            if let Some(color) = self.spark(at, skin) {
                canvas.put(at, 1, Glyph { ch: '*', style: Style::bold(color) });
            }
        }
    }
}
