//! The characters and the style of every kind of cell, at every scale.
//!
//! Solid colour is always a background, because a font's full block seldom fills its cell.

use super::canvas::{ColorIndex, Emphasis, Glyph, Style};
use super::scale::Scale;
use super::skin::{CHEQUER, Skin, Tint};
use super::theme::{BlockStyle, ThemeColor};
use super::tui_window::Window;
use crate::engine::{Cell, Position, Shade, Size};

const SPACES: [char; 2] = [' ', ' '];
const BRACKETS: [char; 2] = ['[', ']'];
const OUTLINE: TileChars = [['┌', '─', '─', '┐'], ['└', '─', '─', '┘']];

/// What is in one place of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Solid(Cell),
    /// Every other cell of garbage, so that its columns can be counted.
    DarkGarbage,
    /// Of lettering.
    Painted(ColorIndex),
    /// Of a piece that is about to lock.
    Resting(Cell),
    /// Also of a held piece that cannot be had yet.
    Ghost(Cell),
    /// Of a picture that must not catch the eye.
    Faint(Cell),
    Hint,
    /// Of a full row, lit up.
    Flash,
    Sparkle(ColorIndex),
    Guide,
}

/// A large cell's characters. Smaller cells take some from the top row.
type TileChars = [[char; 4]; 2];

struct Tile {
    chars: TileChars,
    style: Style,
}

fn patterned([left, right]: [char; 2], style: Style) -> Tile {
    Tile { chars: [[left, right, left, right]; 2], style }
}

/// Half a character's worth of colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HalfBlock {
    Full(ColorIndex),
    /// For a ghost where the terminal has no tints.
    Dim(ColorIndex),
}

#[derive(Clone, Copy)]
pub struct GridPainter<'a> {
    pub skin: &'a Skin,
    pub scale: Scale,
}

impl GridPainter<'_> {
    /// Draws a grid of this many cells with its top left at `origin`. Empty places are left alone.
    pub fn draw(
        self,
        window: &mut Window,
        origin: Position,
        cells: Size,
        block_at: impl Fn(Position) -> Option<Block>,
    ) {
        let (width, height) = (self.scale.columns(1), self.scale.rows(1));
        let step = if self.scale == Scale::Tiny { 2 } else { 1 };
        for y in (0..cells.height).step_by(step) {
            for x in 0..cells.width {
                let (at, corner) =
                    (Position::new(x, y), origin + Position::new(x * width, self.scale.rows(y)));
                let neighbour = |rows| {
                    Some(at + Position::new(0, rows))
                        .filter(|&it| cells.contains(it))
                        .and_then(&block_at)
                };
                if self.scale == Scale::Tiny {
                    let glyph = self.halves([block_at(at), neighbour(1)].map(|it| self.dot(it?)));
                    glyph.inspect(|it| window.put(corner, it.ch, it.style));
                } else if let Some(block) = block_at(at) {
                    let Tile { chars, style } = self.tile(block, || neighbour(-1) != Some(block));
                    for (row, y) in chars.iter().zip(0..height) {
                        row.iter().zip(0..width).for_each(|(&ch, x)| {
                            window.put(corner + Position::new(x, y), ch, style)
                        });
                    }
                }
            }
        }
    }

    fn look(self, cell: Cell) -> BlockStyle {
        let theme = &self.skin.theme;
        let plain = (theme.garbage.fill == ThemeColor::Default).then_some(['#', '#']);
        let garbage = BlockStyle { glyphs: theme.garbage.glyphs.or(plain), ..theme.garbage };
        cell.piece().map_or(garbage, |piece| theme.pieces[piece as usize])
    }

    fn color(self, cell: Cell) -> ColorIndex {
        self.skin.visible(self.look(cell).fill, cell.shade())
    }

    fn tint(self, cell: Cell, tint: Tint) -> Option<ColorIndex> {
        self.skin.tint(self.look(cell).fill, cell.shade(), tint)
    }

    /// A theme that says what its ghost looks like is obeyed.
    fn has_own_ghost(self) -> bool {
        self.skin.theme.ghost != BlockStyle::default() || !self.skin.is_coloured()
    }

    fn tile(self, block: Block, is_on_top: impl Fn() -> bool) -> Tile {
        let skin = self.skin;
        let on_well = |color| Style::colored(color, skin.well());
        let faded = |cell| Some(patterned(SPACES, Style::solid(self.tint(cell, Tint::Faded)?)));
        let chequered = |cell| patterned([CHEQUER; 2], on_well(self.color(cell)));
        match block {
            Block::Solid(cell) => self.solid(cell, || cell != Cell::GARBAGE && is_on_top()),
            Block::DarkGarbage => skin.dark_garbage().map_or_else(
                || self.solid(Cell::GARBAGE, || false),
                |it| patterned(SPACES, Style::solid(it)),
            ),
            Block::Painted(color) => patterned(SPACES, Style::solid(color)),
            Block::Resting(cell) => self.resting(cell),
            Block::Ghost(_) if self.has_own_ghost() => {
                patterned(skin.theme.ghost.glyphs.unwrap_or([':', ':']), skin.on_well())
            }
            Block::Faint(_) if !skin.is_coloured() => patterned(BRACKETS, Style::DIM),
            Block::Ghost(cell) | Block::Faint(cell) => {
                faded(cell).unwrap_or_else(|| chequered(cell))
            }
            Block::Hint => {
                let style = skin.on_well().with(Emphasis::Bold);
                match self.scale {
                    _ if skin.wall().is_some() => patterned([CHEQUER; 2], skin.on_well()),
                    Scale::Large => Tile { chars: OUTLINE, style },
                    _ => patterned(
                        if skin.is_coloured() || skin.is_utf8() { BRACKETS } else { ['(', ')'] },
                        style,
                    ),
                }
            }
            Block::Flash => patterned(
                if skin.is_coloured() { SPACES } else { ['=', '='] },
                skin.on_well().with(Emphasis::Reverse),
            ),
            Block::Sparkle(color) => Tile {
                chars: [['*', ' ', ' ', ' '], [' '; 4]],
                style: on_well(color).with(Emphasis::Bold),
            },
            Block::Guide => {
                let dot = if skin.is_utf8() { '·' } else { '.' };
                Tile {
                    chars: [[dot, ' ', ' ', ' '], [' '; 4]],
                    style: on_well(skin.wall().unwrap_or_default())
                        .with(if skin.wall().is_some() { Emphasis::None } else { Emphasis::Dim }),
                }
            }
        }
    }

    fn solid(self, cell: Cell, is_on_top: impl Fn() -> bool) -> Tile {
        let (skin, look, color) = (self.skin, self.look(cell), self.color(cell));
        let pattern = look.glyphs.filter(|&it| it != BRACKETS || look.fill != ThemeColor::Default);
        let is_shaded = look.fill == ThemeColor::Shade && pattern.is_none();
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
        let sheen = self.tint(cell, Tint::Lit).filter(|_| color != ColorIndex::DEFAULT);
        let on_well = Style::colored(color, skin.well());
        match (self.scale, pattern) {
            (_, Some(pattern @ [CHEQUER, CHEQUER])) => patterned(pattern, on_well),
            (Scale::Compact | Scale::Large, None) if skin.is_utf8() => {
                match sheen.filter(|_| is_on_top()) {
                    Some(sheen) => Tile { chars: [['▔'; 4], [' '; 4]], style: inked(sheen) },
                    None => patterned(SPACES, inked(ink)),
                }
            }
            (Scale::Large, Some(pattern)) if skin.is_utf8() => patterned(pattern, inked(ink)),
            (Scale::Large, _) => {
                let [left, right] = pattern.unwrap_or(SPACES);
                Tile { chars: [['|', left, right, ' '], ['|', '_', '_', '_']], style: inked(ink) }
            }
            (Scale::Compact, _) if look.fill == ThemeColor::Default => {
                patterned(pattern.unwrap_or(BRACKETS), on_well)
            }
            (Scale::Compact, _) => patterned(pattern.unwrap_or(SPACES), inked(ink)),
            (Scale::Narrow, Some(pattern)) if look.fill == ThemeColor::Default => {
                patterned(pattern, on_well)
            }
            (Scale::Narrow | Scale::Tiny, _) => patterned(SPACES, inked(ink)),
        }
    }

    /// It lights up or, where there are no tints, gains a pattern or changes places with its background.
    fn resting(self, cell: Cell) -> Tile {
        let (Tile { chars, style }, color) = (self.solid(cell, || false), self.color(cell));
        match self.tint(cell, Tint::Lit).filter(|_| color != ColorIndex::DEFAULT) {
            Some(lit) => Tile { chars, style: Style { background: lit, ..style } },
            None if chars[0] == [' '; 4] => patterned(BRACKETS, style),
            None if self.scale == Scale::Large => {
                Tile { chars, style: Style::colored(color, self.skin.well()) }
            }
            None => Tile { chars, style: style.with(Emphasis::Reverse) },
        }
    }

    fn dot(self, block: Block) -> Option<HalfBlock> {
        let tinted = |cell, tint| self.tint(cell, tint).map(HalfBlock::Full);
        Some(match block {
            Block::Solid(cell) => HalfBlock::Full(self.color(cell)),
            Block::Resting(cell) => {
                tinted(cell, Tint::Lit).unwrap_or(HalfBlock::Full(self.color(cell)))
            }
            Block::Ghost(cell) | Block::Faint(cell) => {
                tinted(cell, Tint::Faded).unwrap_or(HalfBlock::Dim(self.color(cell)))
            }
            Block::Hint => HalfBlock::Dim(ColorIndex::DEFAULT),
            Block::DarkGarbage => {
                HalfBlock::Full(self.skin.dark_garbage().unwrap_or(self.color(Cell::GARBAGE)))
            }
            Block::Flash => HalfBlock::Full(ColorIndex::DEFAULT),
            Block::Sparkle(color) | Block::Painted(color) => HalfBlock::Full(color),
            Block::Guide => return None,
        })
    }

    /// Only the lower half block is used where that can be done, as fonts draw it most truly.
    fn halves(self, [top, bottom]: [Option<HalfBlock>; 2]) -> Option<Glyph> {
        let well = self.skin.well();
        let lower = |color, above| Glyph { ch: '▄', style: Style::colored(color, above) };
        let upper = |color, below| Glyph {
            ch: '▄',
            style: Style::colored(color, below).with(Emphasis::Reverse),
        };
        let dim = |ch, color| Glyph { ch, style: Style::colored(color, well).with(Emphasis::Dim) };
        Some(match (top, bottom) {
            (Some(HalfBlock::Full(one)), Some(HalfBlock::Full(other))) if one == other => {
                Glyph { ch: ' ', style: Style::solid(one) }
            }
            (Some(HalfBlock::Full(ColorIndex::DEFAULT)), Some(HalfBlock::Full(below))) => {
                upper(ColorIndex::DEFAULT, below)
            }
            (Some(HalfBlock::Full(above)), Some(HalfBlock::Full(color))) => lower(color, above),
            (Some(HalfBlock::Full(color)), _) => upper(color, well),
            (_, Some(HalfBlock::Full(color))) => lower(color, well),
            (Some(HalfBlock::Dim(color)), Some(HalfBlock::Dim(_))) => dim('█', color),
            (Some(HalfBlock::Dim(color)), None) => dim('▀', color),
            (None, Some(HalfBlock::Dim(color))) => dim('▄', color),
            (None, None) => return None,
        })
    }
}
