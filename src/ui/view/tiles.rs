//! Chooses the characters and the style for every kind of cell at every scale, and draws grids.
//!
//! Solid colour is always drawn as a background, because the full-block character leaves gaps
//! between cells in most fonts.

use super::canvas::{ColorIndex, Emphasis, Glyph, Style};
use super::scale::Scale;
use super::skin::{CHEQUER, Skin, Tint};
use super::theme::{BlockStyle, ThemeColor};
use super::tui_window::Window;
use crate::engine::{Cell, Position, Shade, Size};

const SPACES: [char; 2] = [' ', ' '];
const BRACKETS: [char; 2] = ['[', ']'];
const OUTLINE: TileChars = [['┌', '─', '─', '┐'], ['└', '─', '─', '┘']];

/// What to draw in one cell of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    Solid(Cell),
    /// A darker garbage cell. These alternate with plain ones so that columns can be counted.
    DarkGarbage,
    /// A plain block of one colour, for large digits.
    Painted(ColorIndex),
    /// A cell of a piece that has landed but has not locked yet.
    Resting(Cell),
    /// A cell of the ghost, which shows where the piece would land, or of a held piece that cannot
    /// be swapped in yet.
    Ghost(Cell),
    /// A cell of a piece in the STATS panel, which should not distract from the game.
    Faint(Cell),
    Hint,
    /// A cell of a full row that flashes before it is cleared.
    Flash,
    Sparkle(ColorIndex),
    /// A faint dot in an empty cell, which helps the player to line up columns.
    Guide,
}

/// The characters of a cell at the large scale. Smaller scales use the start of the top row.
type TileChars = [[char; 4]; 2];

struct StyledChars {
    chars: TileChars,
    style: Style,
}

fn patterned([left, right]: [char; 2], style: Style) -> StyledChars {
    StyledChars { chars: [[left, right, left, right]; 2], style }
}

fn filled(color: ColorIndex) -> StyledChars {
    patterned(SPACES, Style::solid(color))
}

/// The colour of the upper or lower half of a character, at the tiny scale.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HalfBlock {
    Full(ColorIndex),
    /// A dimmed colour, for a hint, or for a ghost when the skin has no tints.
    Dim(ColorIndex),
}

#[derive(Clone, Copy)]
pub(crate) struct GridPainter<'a> {
    pub(crate) skin: &'a Skin,
    pub(crate) scale: Scale,
}

impl GridPainter<'_> {
    /// Draws a grid of `cells` with its top left corner at `origin`. Empty cells are not drawn.
    pub(crate) fn draw(
        self,
        window: &mut Window,
        origin: Position,
        cells: Size,
        block_at: impl Fn(Position) -> Option<Block>,
    ) {
        let (width, height) = (self.scale.columns(1), self.scale.rows(1));
        let is_tiny = self.scale == Scale::Tiny;
        for y in (0..cells.height).step_by(if is_tiny { 2 } else { 1 }) {
            let top = self.scale.rows(y);
            if !(1 - height..window.size().height).contains(&(origin.y + top)) {
                continue;
            }
            for x in 0..cells.width {
                let corner = origin + Position::new(x * width, top);
                let in_row =
                    |y| (0..cells.height).contains(&y).then(|| block_at(Position::new(x, y)))?;
                if is_tiny {
                    let halves = [y, y + 1].map(|y| self.half_block(in_row(y)?));
                    self.glyph_of(halves).inspect(|it| window.put(corner, it.ch, it.style));
                } else if let Some(block) = block_at(Position::new(x, y)) {
                    let StyledChars { chars, style } =
                        self.tile(block, || in_row(y - 1) != Some(block));
                    for (row, y) in chars.iter().zip(0..height) {
                        window.put_chars(
                            corner + Position::new(0, y),
                            &row[..width as usize],
                            style,
                        );
                    }
                }
            }
        }
    }

    fn style_of(self, cell: Cell) -> BlockStyle {
        let theme = &self.skin.theme;
        let plain = (theme.garbage.fill == ThemeColor::Default).then_some(['#', '#']);
        let garbage = BlockStyle { glyphs: theme.garbage.glyphs.or(plain), ..theme.garbage };
        cell.piece().map_or(garbage, |piece| theme.pieces[piece as usize])
    }

    fn color(self, cell: Cell) -> ColorIndex {
        self.skin.visible(self.style_of(cell).fill, cell.shade())
    }

    fn tint(self, cell: Cell, tint: Tint) -> Option<ColorIndex> {
        self.skin.tint(self.skin.color(self.style_of(cell).fill, cell.shade()), tint)
    }

    /// Returns whether to draw the ghost with characters, rather than as a faded copy of the piece.
    fn has_patterned_ghost(self) -> bool {
        self.skin.theme.ghost != BlockStyle::default() || !self.skin.is_colored()
    }

    /// Chooses a block's tile. `is_on_top` says that the block above it is not of the same kind.
    fn tile(self, block: Block, is_on_top: impl Fn() -> bool) -> StyledChars {
        let skin = self.skin;
        let on_well = |color| Style::colored(color, skin.well());
        let single = |ch, style| StyledChars { chars: [[ch, ' ', ' ', ' '], [' '; 4]], style };
        match block {
            Block::Solid(cell) => self.solid(cell, || cell != Cell::GARBAGE && is_on_top()),
            Block::DarkGarbage => {
                skin.dark_garbage().map_or_else(|| self.solid(Cell::GARBAGE, || false), filled)
            }
            Block::Painted(color) => filled(color),
            Block::Resting(cell) => self.resting(cell),
            Block::Ghost(_) if self.has_patterned_ghost() => {
                patterned(skin.theme.ghost.glyphs.unwrap_or([':', ':']), skin.on_well())
            }
            Block::Faint(_) if !skin.is_colored() => patterned(BRACKETS, Style::DIM),
            Block::Ghost(cell) | Block::Faint(cell) => match self.tint(cell, Tint::Faded) {
                Some(faded) => filled(faded),
                None => patterned([CHEQUER; 2], on_well(self.color(cell))),
            },
            Block::Hint if skin.wall().is_some() => patterned([CHEQUER; 2], skin.on_well()),
            Block::Hint => {
                let style = skin.on_well().with(Emphasis::Bold);
                match self.scale {
                    Scale::Large => StyledChars { chars: OUTLINE, style },
                    _ if skin.is_colored() || skin.is_utf8() => patterned(BRACKETS, style),
                    _ => patterned(['(', ')'], style),
                }
            }
            Block::Flash => {
                let pattern = if skin.is_colored() { SPACES } else { ['=', '='] };
                patterned(pattern, skin.on_well().with(Emphasis::Reverse))
            }
            Block::Sparkle(color) => single('*', on_well(color).with(Emphasis::Bold)),
            Block::Guide => {
                let dim = on_well(ColorIndex::DEFAULT).with(Emphasis::Dim);
                single(if skin.is_utf8() { '·' } else { '.' }, skin.wall().map_or(dim, on_well))
            }
        }
    }

    fn solid(self, cell: Cell, is_on_top: impl Fn() -> bool) -> StyledChars {
        let (skin, BlockStyle { fill, glyphs }) = (self.skin, self.style_of(cell));
        let (color, is_colorless) = (skin.visible(fill, cell.shade()), fill == ThemeColor::Default);
        let pattern = glyphs.filter(|&it| it != BRACKETS || !is_colorless);
        let is_shaded = fill == ThemeColor::Shade && pattern.is_none();
        let ink = if is_shaded {
            skin.color(ThemeColor::Shade, cell.shade().previous())
        } else {
            skin.color(skin.theme.ink, Shade::Third)
        };
        let inked = |ink| match color {
            ColorIndex::DEFAULT if is_shaded && self.scale == Scale::Large => {
                Style::colored(color, ink).with(Emphasis::Reverse)
            }
            ColorIndex::DEFAULT => Style::REVERSE,
            _ => Style::colored(ink, color),
        };
        let on_well = Style::colored(color, skin.well());
        match (self.scale, pattern) {
            (_, Some(pattern @ [CHEQUER, CHEQUER])) => patterned(pattern, on_well),
            (Scale::Compact | Scale::Large, None) if skin.is_utf8() => {
                match skin.tint(color, Tint::Lit).filter(|_| is_on_top()) {
                    Some(highlight) => {
                        StyledChars { chars: [['▔'; 4], [' '; 4]], style: inked(highlight) }
                    }
                    None => patterned(SPACES, inked(ink)),
                }
            }
            (Scale::Large, Some(pattern)) if skin.is_utf8() => patterned(pattern, inked(ink)),
            (Scale::Large, _) => {
                let [left, right] = pattern.unwrap_or(SPACES);
                StyledChars {
                    chars: [['|', left, right, ' '], ['|', '_', '_', '_']],
                    style: inked(ink),
                }
            }
            (Scale::Compact, _) if is_colorless => patterned(pattern.unwrap_or(BRACKETS), on_well),
            (Scale::Compact, _) => patterned(pattern.unwrap_or(SPACES), inked(ink)),
            (Scale::Narrow, Some(pattern)) if is_colorless => patterned(pattern, on_well),
            (Scale::Narrow | Scale::Tiny, _) => patterned(SPACES, inked(ink)),
        }
    }

    /// Highlights a cell of a piece that has landed. If its colour has no lit tint, the cell gets a
    /// pattern instead, or its foreground and background are swapped.
    fn resting(self, cell: Cell) -> StyledChars {
        let (StyledChars { chars, style }, color) = (self.solid(cell, || false), self.color(cell));
        match self.skin.tint(color, Tint::Lit) {
            Some(lit) => StyledChars { chars, style: Style { background: lit, ..style } },
            None if chars[0] == [' '; 4] => patterned(BRACKETS, style),
            None if self.scale == Scale::Large => {
                StyledChars { chars, style: Style::colored(color, self.skin.well()) }
            }
            None => StyledChars { chars, style: style.with(Emphasis::Reverse) },
        }
    }

    fn half_block(self, block: Block) -> Option<HalfBlock> {
        use HalfBlock::{Dim, Full};
        Some(match block {
            Block::Solid(cell) => Full(self.color(cell)),
            Block::Resting(cell) => Full(self.tint(cell, Tint::Lit).unwrap_or(self.color(cell))),
            Block::Ghost(cell) | Block::Faint(cell) => {
                self.tint(cell, Tint::Faded).map_or(Dim(self.color(cell)), Full)
            }
            Block::Hint => Dim(ColorIndex::DEFAULT),
            Block::DarkGarbage => {
                Full(self.skin.dark_garbage().unwrap_or(self.color(Cell::GARBAGE)))
            }
            Block::Flash => Full(ColorIndex::DEFAULT),
            Block::Sparkle(color) | Block::Painted(color) => Full(color),
            Block::Guide => return None,
        })
    }

    /// Combines two cells into one character. The lower half block is used wherever possible,
    /// because fonts draw it more accurately than the upper one.
    fn glyph_of(self, [top, bottom]: [Option<HalfBlock>; 2]) -> Option<Glyph> {
        use HalfBlock::{Dim, Full};
        let well = self.skin.well();
        let lower = |color, above| ('▄', Style::colored(color, above));
        let upper = |color, below| ('▄', Style::colored(color, below).with(Emphasis::Reverse));
        let dim = |ch, color| (ch, Style::colored(color, well).with(Emphasis::Dim));
        let (ch, style) = match (top, bottom) {
            (Some(Full(one)), Some(Full(other))) if one == other => (' ', Style::solid(one)),
            (Some(Full(color @ ColorIndex::DEFAULT)), Some(Full(below))) => upper(color, below),
            (Some(Full(above)), Some(Full(color))) => lower(color, above),
            (Some(Full(color)), _) => upper(color, well),
            (_, Some(Full(color))) => lower(color, well),
            (Some(Dim(color)), Some(Dim(_))) => dim('█', color),
            (Some(Dim(color)), None) => dim('▀', color),
            (None, Some(Dim(color))) => dim('▄', color),
            (None, None) => return None,
        };
        Some(Glyph { ch, style })
    }
}
