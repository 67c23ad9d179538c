//! The characters and the style of every kind of cell, at every scale.
//!
//! Solid colour is always a background, because a font's full block seldom fills its cell.

use super::canvas::{Color, Emphasis, Glyph, Style};
use super::scale::Scale;
use super::skin::{CHEQUER, Skin, Tint};
use super::theme::{Fill, Look};
use super::tui_window::Window;
use crate::engine::{Cell, Position, Shade, Size};

const SPACES: [char; 2] = [' ', ' '];
const BRACKETS: [char; 2] = ['[', ']'];
const OUTLINE: Marks = [['┌', '─', '─', '┐'], ['└', '─', '─', '┘']];

/// What is in one place of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Solid(Cell),
    /// Every other cell of garbage, so that its columns can be counted.
    DarkGarbage,
    /// Of lettering.
    Painted(Color),
    /// Of a piece that is about to lock.
    Resting(Cell),
    /// Also of a held piece that cannot be had yet.
    Ghost(Cell),
    /// Of a picture that must not catch the eye.
    Faint(Cell),
    Hint,
    /// Of a full row, lit up.
    Flash,
    Sparkle(Color),
    Guide,
}

/// A large cell's characters. Smaller cells take some from the top row.
type Marks = [[char; 4]; 2];

struct Tile {
    marks: Marks,
    style: Style,
}

fn patterned([left, right]: [char; 2], style: Style) -> Tile {
    Tile { marks: [[left, right, left, right]; 2], style }
}

/// Half a character's worth of colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dot {
    Full(Color),
    /// For a ghost where the terminal has no tints.
    Dim(Color),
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
                    glyph.inspect(|it| window.put(corner, it.mark, it.style));
                } else if let Some(block) = block_at(at) {
                    let Tile { marks, style } = self.tile(block, || neighbour(-1) != Some(block));
                    for (row, y) in marks.iter().zip(0..height) {
                        row.iter().zip(0..width).for_each(|(&mark, x)| {
                            window.put(corner + Position::new(x, y), mark, style)
                        });
                    }
                }
            }
        }
    }

    fn look(self, cell: Cell) -> Look {
        let theme = &self.skin.theme;
        let plain = (theme.garbage.fill == Fill::Default).then_some(['#', '#']);
        let garbage = Look { glyphs: theme.garbage.glyphs.or(plain), ..theme.garbage };
        cell.piece().map_or(garbage, |piece| theme.pieces[piece as usize])
    }

    fn color(self, cell: Cell) -> Color {
        self.skin.visible(self.look(cell).fill, cell.shade())
    }

    fn tint(self, cell: Cell, tint: Tint) -> Option<Color> {
        self.skin.tint(self.look(cell).fill, cell.shade(), tint)
    }

    /// A theme that says what its ghost looks like is obeyed.
    fn has_own_ghost(self) -> bool {
        self.skin.theme.ghost != Look::default() || !self.skin.is_coloured()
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
                    Scale::Large => Tile { marks: OUTLINE, style },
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
                marks: [['*', ' ', ' ', ' '], [' '; 4]],
                style: on_well(color).with(Emphasis::Bold),
            },
            Block::Guide => {
                let dot = if skin.is_utf8() { '·' } else { '.' };
                Tile {
                    marks: [[dot, ' ', ' ', ' '], [' '; 4]],
                    style: on_well(skin.wall().unwrap_or_default())
                        .with(if skin.wall().is_some() { Emphasis::None } else { Emphasis::Dim }),
                }
            }
        }
    }

    fn solid(self, cell: Cell, is_on_top: impl Fn() -> bool) -> Tile {
        let (skin, look, color) = (self.skin, self.look(cell), self.color(cell));
        let pattern = look.glyphs.filter(|&it| it != BRACKETS || look.fill != Fill::Default);
        let is_shaded = look.fill == Fill::Shade && pattern.is_none();
        let ink = if is_shaded {
            skin.color(Fill::Shade, cell.shade().previous())
        } else {
            skin.color(skin.theme.ink, Shade::Third)
        };
        let inked = |ink| match color {
            Color::DEFAULT if is_shaded && self.scale == Scale::Large => {
                Style::colored(color, ink).with(Emphasis::Reverse)
            }
            Color::DEFAULT => Style::REVERSE,
            _ => Style::colored(ink, color),
        };
        let sheen = self.tint(cell, Tint::Lit).filter(|_| color != Color::DEFAULT);
        let on_well = Style::colored(color, skin.well());
        match (self.scale, pattern) {
            (_, Some(pattern @ [CHEQUER, CHEQUER])) => patterned(pattern, on_well),
            (Scale::Compact | Scale::Large, None) if skin.is_utf8() => {
                match sheen.filter(|_| is_on_top()) {
                    Some(sheen) => Tile { marks: [['▔'; 4], [' '; 4]], style: inked(sheen) },
                    None => patterned(SPACES, inked(ink)),
                }
            }
            (Scale::Large, Some(pattern)) if skin.is_utf8() => patterned(pattern, inked(ink)),
            (Scale::Large, _) => {
                let [left, right] = pattern.unwrap_or(SPACES);
                Tile { marks: [['|', left, right, ' '], ['|', '_', '_', '_']], style: inked(ink) }
            }
            (Scale::Compact, _) if look.fill == Fill::Default => {
                patterned(pattern.unwrap_or(BRACKETS), on_well)
            }
            (Scale::Compact, _) => patterned(pattern.unwrap_or(SPACES), inked(ink)),
            (Scale::Narrow, Some(pattern)) if look.fill == Fill::Default => {
                patterned(pattern, on_well)
            }
            (Scale::Narrow | Scale::Tiny, _) => patterned(SPACES, inked(ink)),
        }
    }

    /// It lights up or, where there are no tints, gains a pattern or changes places with its background.
    fn resting(self, cell: Cell) -> Tile {
        let (Tile { marks, style }, color) = (self.solid(cell, || false), self.color(cell));
        match self.tint(cell, Tint::Lit).filter(|_| color != Color::DEFAULT) {
            Some(lit) => Tile { marks, style: Style { background: lit, ..style } },
            None if marks[0] == [' '; 4] => patterned(BRACKETS, style),
            None if self.scale == Scale::Large => {
                Tile { marks, style: Style::colored(color, self.skin.well()) }
            }
            None => Tile { marks, style: style.with(Emphasis::Reverse) },
        }
    }

    fn dot(self, block: Block) -> Option<Dot> {
        let tinted = |cell, tint| self.tint(cell, tint).map(Dot::Full);
        Some(match block {
            Block::Solid(cell) => Dot::Full(self.color(cell)),
            Block::Resting(cell) => tinted(cell, Tint::Lit).unwrap_or(Dot::Full(self.color(cell))),
            Block::Ghost(cell) | Block::Faint(cell) => {
                tinted(cell, Tint::Faded).unwrap_or(Dot::Dim(self.color(cell)))
            }
            Block::Hint => Dot::Dim(Color::DEFAULT),
            Block::DarkGarbage => {
                Dot::Full(self.skin.dark_garbage().unwrap_or(self.color(Cell::GARBAGE)))
            }
            Block::Flash => Dot::Full(Color::DEFAULT),
            Block::Sparkle(color) | Block::Painted(color) => Dot::Full(color),
            Block::Guide => return None,
        })
    }

    /// Only the lower half block is used where that can be done, as fonts draw it most truly.
    fn halves(self, [top, bottom]: [Option<Dot>; 2]) -> Option<Glyph> {
        let well = self.skin.well();
        let lower = |color, above| Glyph { mark: '▄', style: Style::colored(color, above) };
        let upper = |color, below| Glyph {
            mark: '▄',
            style: Style::colored(color, below).with(Emphasis::Reverse),
        };
        let dim =
            |mark, color| Glyph { mark, style: Style::colored(color, well).with(Emphasis::Dim) };
        Some(match (top, bottom) {
            (Some(Dot::Full(one)), Some(Dot::Full(other))) if one == other => {
                Glyph { mark: ' ', style: Style::solid(one) }
            }
            (Some(Dot::Full(Color::DEFAULT)), Some(Dot::Full(below))) => {
                upper(Color::DEFAULT, below)
            }
            (Some(Dot::Full(above)), Some(Dot::Full(color))) => lower(color, above),
            (Some(Dot::Full(color)), _) => upper(color, well),
            (_, Some(Dot::Full(color))) => lower(color, well),
            (Some(Dot::Dim(color)), Some(Dot::Dim(_))) => dim('█', color),
            (Some(Dot::Dim(color)), None) => dim('▀', color),
            (None, Some(Dot::Dim(color))) => dim('▄', color),
            (None, None) => return None,
        })
    }
}
