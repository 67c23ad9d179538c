//! The well is the playing field. Both the game and the bot move pieces with the functions here.

use super::bit_grid::BitGrid;
use super::cell::Cell;
use super::geometry::{Position, Size};
use super::kicks::Kicks;
use super::rules::{Rules, SpawnRow};
use super::sprite::{Spin, Sprite};
use super::stack::Stack;
use super::tetrominos::{Mask, Orientation, Piece, Shapes, Turn};

/// The rows that a piece completed. Bit `n` of `bits` stands for row `first + n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FullRows {
    first: i32,
    bits: u8,
}

impl FullRows {
    pub fn count(self) -> u32 {
        self.bits.count_ones()
    }

    pub(crate) fn contains(self, y: i32) -> bool {
        (0..Mask::SIDE).contains(&(y - self.first)) && self.bits >> (y - self.first) & 1 == 1
    }

    /// Returns the row numbers, from the top down.
    pub(crate) fn iter(self) -> impl Iterator<Item = i32> {
        (self.first..self.first + Mask::SIDE).filter(move |&y| self.contains(y))
    }
}

/// A grid together with the rules for moving in it. Row 0 is the highest of the hidden rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Well {
    pub grid: BitGrid,
    hidden_rows: i32,
    keeps_hidden_cells: bool,
    shapes: &'static Shapes,
    kicks: &'static Kicks,
    spawn_row: SpawnRow,
}

impl Well {
    /// The index of the last kick. A T-spin that used this kick is never a mini spin.
    const FARTHEST_KICK: u8 = 4;

    pub fn new(rules: &Rules, visible: Size) -> Self {
        let size = Size::new(visible.width, visible.height + rules.hidden_rows);
        Self {
            grid: BitGrid::new(size, Cell::PLANES),
            hidden_rows: rules.hidden_rows,
            keeps_hidden_cells: rules.keeps_hidden_cells,
            shapes: rules.shapes,
            kicks: rules.kicks,
            spawn_row: rules.spawn_row,
        }
    }

    /// Returns a copy that records which cells are filled, but not their colours.
    pub(crate) fn occupancy_copy(&self) -> Self {
        Self { grid: self.grid.occupancy(), ..*self }
    }

    /// Returns the number of hidden rows, which is also the index of the first visible row.
    pub fn hidden_rows(&self) -> i32 {
        self.hidden_rows
    }

    pub(crate) fn size_in_view(&self) -> Size {
        Size::new(self.grid.size().width, self.grid.size().height - self.hidden_rows)
    }

    pub fn stack_height(&self) -> i32 {
        self.grid.size().height - self.grid.top_row()
    }

    /// Copies a starting stack into the bottom rows of the well.
    pub fn set_stack(&mut self, stack: &Stack) {
        let offset = Position::new(0, self.grid.size().height - stack.size().height);
        for at in stack.filled() {
            self.grid.set(at + offset, stack.get(at));
        }
    }

    pub fn sprite(&self, piece: Piece, orientation: Orientation, at: Position) -> Sprite {
        let mask = self.shapes.mask(piece, orientation);
        Sprite { piece, orientation, mask, at, kick: None, was_lifted: false }
    }

    /// Returns a piece at its spawn position, whether or not there is room for it.
    pub(crate) fn spawn_point(&self, piece: Piece) -> Sprite {
        let mask = self.shapes.mask(piece, Orientation::Up);
        let y = match self.spawn_row {
            SpawnRow::TopOfWell => self.hidden_rows - mask.corner().y,
            SpawnRow::AboveWell | SpawnRow::AboveWellThenDown => {
                self.hidden_rows - 1 - mask.bottom_row()
            }
        };
        let x = (self.grid.size().width - Mask::SIDE) / 2;
        self.sprite(piece, Orientation::Up, Position::new(x, y))
    }

    /// Returns a new piece at the position where the player gets control, if there is room for it.
    pub(crate) fn spawned(&self, piece: Piece) -> Option<Sprite> {
        let sprite = Some(self.spawn_point(piece)).filter(|&sprite| self.fits(sprite))?;
        let steps_down = self.spawn_row == SpawnRow::AboveWellThenDown;
        Some(self.lowered(sprite).filter(|_| steps_down).unwrap_or(sprite))
    }

    #[inline]
    pub fn fits(&self, sprite: Sprite) -> bool {
        !self.grid.extract(sprite.at).overlaps(sprite.mask)
    }

    #[inline]
    pub(crate) fn shifted(&self, sprite: Sprite, columns: i32) -> Option<Sprite> {
        Some(sprite.moved(Position::new(columns, 0))).filter(|&moved| self.fits(moved))
    }

    /// Shifts the sprite as far as it can go. Returns `None` if it cannot move at all.
    pub(crate) fn shifted_to_wall(&self, sprite: Sprite, columns: i32) -> Option<Sprite> {
        let shift = |&from: &Sprite| self.shifted(from, columns);
        std::iter::successors(shift(&sprite), shift).last()
    }

    #[inline]
    pub(crate) fn lowered(&self, sprite: Sprite) -> Option<Sprite> {
        Some(sprite.moved(Position::new(0, 1))).filter(|&moved| self.fits(moved))
    }

    /// Returns the sprite at the position where it would land.
    #[inline]
    pub fn dropped(&self, sprite: Sprite) -> Sprite {
        sprite.moved(Position::new(0, self.grid.drop_distance(sprite.at, sprite.mask)))
    }

    #[inline]
    pub fn rotated(&self, sprite: Sprite, turn: Turn) -> Option<Sprite> {
        let orientation = sprite.orientation.turned(turn);
        let mask = self.shapes.mask(sprite.piece, orientation);
        let may_lift = self.kicks.lifts_repeatedly || !sprite.was_lifted;
        let offsets = self.kicks.offsets(sprite.piece, sprite.orientation, turn);
        offsets.iter().zip(0..).find_map(|(&offset, kick)| {
            let lifts = offset.y < 0;
            let (at, was_lifted) = (sprite.at + offset, sprite.was_lifted || lifts);
            // A half turn reports kick 0, so that it is never mistaken for `FARTHEST_KICK`.
            let kick = if turn == Turn::Half { 0 } else { kick };
            let turned = Sprite { orientation, mask, at, kick: Some(kick), was_lifted, ..sprite };
            ((may_lift || !lifts) && self.fits(turned)).then_some(turned)
        })
    }

    /// Classifies a T-spin. At least three corners of the T's 3x3 box must be filled. The spin is
    /// full if both corners beside the T's stem are filled, or if it used the last kick.
    pub fn spin(&self, sprite: Sprite) -> Spin {
        const CORNERS: u16 = 0x0505;
        const BESIDE_STEM: [u16; 4] = [0x0005, 0x0404, 0x0500, 0x0101];
        let Some(kick) = sprite.kick.filter(|_| sprite.piece == Piece::T) else {
            return Spin::None;
        };
        let filled = self.grid.extract(sprite.at).0 & CORNERS;
        let front = BESIDE_STEM[sprite.orientation as usize];
        if filled.count_ones() < 3 {
            Spin::None
        } else if filled & front == front || kick == Self::FARTHEST_KICK {
            Spin::Full
        } else {
            Spin::Mini
        }
    }

    /// Returns whether a straight drop from above the stack would miss the sprite's position.
    pub(crate) fn is_tucked(&self, sprite: Sprite) -> bool {
        let y = sprite.at.y.min(self.grid.top_row() - Mask::SIDE).max(0);
        let above = Sprite { at: Position::new(sprite.at.x, y), ..sprite };
        !self.fits(above) || self.dropped(above).at != sprite.at
    }

    /// Makes the sprite part of the stack, and returns the rows that it completes.
    #[inline]
    pub fn place(&mut self, sprite: Sprite, cell: Cell) -> FullRows {
        self.grid.stamp(sprite.at, sprite.mask, cell);
        if !self.keeps_hidden_cells && sprite.at.y < self.hidden_rows {
            self.grid.fill_rows(0..self.hidden_rows, Cell::EMPTY);
        }
        let completes = |row: usize| {
            sprite.mask.row(row) != 0 && self.grid.is_row_full(sprite.at.y + row as i32)
        };
        let bits = (0..4).fold(0, |bits, row| bits | u8::from(completes(row)) << row);
        FullRows { first: sprite.at.y, bits }
    }

    #[inline]
    pub fn remove(&mut self, rows: FullRows) {
        rows.iter().for_each(|y| self.grid.remove_row(y));
    }

    /// Returns whether removing these full rows would leave the well empty.
    pub(crate) fn is_emptied_by(&self, rows: FullRows) -> bool {
        let (top, height) = (self.grid.top_row(), self.grid.size().height);
        rows.count() > 0 && (top..height).all(|y| rows.contains(y))
    }
}
