//! The screen as it should be, beside the screen as it was last sent. Their difference is all that
//! needs redrawing.

use crate::engine::{Position, Size};

/// A place in the current theme's list of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ColorIndex(pub u8);

impl ColorIndex {
    /// The terminal's own foreground or background.
    pub const DEFAULT: Self = Self(0);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Emphasis {
    #[default]
    None,
    Bold,
    Dim,
    Underline,
    Reverse,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub foreground: ColorIndex,
    pub background: ColorIndex,
    pub emphasis: Emphasis,
}

impl Style {
    pub const PLAIN: Self = Self::colored(ColorIndex::DEFAULT, ColorIndex::DEFAULT);
    pub const BOLD: Self = Self::PLAIN.with(Emphasis::Bold);
    pub const DIM: Self = Self::PLAIN.with(Emphasis::Dim);
    pub const UNDERLINE: Self = Self::PLAIN.with(Emphasis::Underline);
    pub const REVERSE: Self = Self::PLAIN.with(Emphasis::Reverse);

    pub const fn colored(foreground: ColorIndex, background: ColorIndex) -> Self {
        Self { foreground, background, emphasis: Emphasis::None }
    }

    /// The style in which a space is a block of this colour. No font leaves a seam in it.
    pub fn solid(color: ColorIndex) -> Self {
        if color == ColorIndex::DEFAULT {
            Self::REVERSE
        } else {
            Self::colored(ColorIndex::DEFAULT, color)
        }
    }

    pub const fn with(self, emphasis: Emphasis) -> Self {
        Self { emphasis, ..self }
    }

    /// Whether a space in this style shows nothing but the background.
    fn leaves_spaces_blank(self) -> bool {
        !matches!(self.emphasis, Emphasis::Underline | Emphasis::Reverse)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub ch: char,
    pub style: Style,
}

impl Glyph {
    const BLANK: Self = Self { ch: ' ', style: Style::PLAIN };

    fn is_blank(self) -> bool {
        self.ch == ' ' && self.style.leaves_spaces_blank()
    }

    /// As a number, so that whole rows compare quickly. Blanks that look alike get the same one.
    #[inline]
    fn packed(self) -> u64 {
        let blank = Style::colored(ColorIndex::DEFAULT, self.style.background);
        let Style { foreground, background, emphasis } =
            if self.is_blank() { blank } else { self.style };
        u64::from(self.ch) << 24
            | u64::from_le_bytes([foreground.0, background.0, emphasis as u8, 0, 0, 0, 0, 0])
    }

    fn unpacked(number: u64) -> Self {
        use Emphasis::{Bold, Dim, Reverse, Underline};
        let [foreground, background, emphasis, ..] = number.to_le_bytes();
        let emphasis = [Emphasis::None, Bold, Dim, Underline, Reverse][usize::from(emphasis)];
        let style = Style::colored(ColorIndex(foreground), ColorIndex(background)).with(emphasis);
        Self { ch: char::from_u32((number >> 24) as u32).unwrap_or(' '), style }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn of(size: Size) -> Self {
        Self { x: 0, y: 0, width: size.width, height: size.height }
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Smaller by a margin on each side, or larger by a negative one.
    pub fn inset(self, columns: i32, rows: i32) -> Self {
        let (width, height) = (self.width - 2 * columns, self.height - 2 * rows);
        Self { x: self.x + columns, y: self.y + rows, width: width.max(0), height: height.max(0) }
    }

    /// A rectangle in the middle of this one, and no larger than it.
    pub fn centered(self, size: Size) -> Self {
        let (width, height) = (size.width.min(self.width), size.height.min(self.height));
        Self {
            x: self.x + (self.width - width) / 2,
            y: self.y + (self.height - height) / 2,
            width,
            height,
        }
    }

    pub fn rows(self, first: i32, count: i32) -> Self {
        Self { y: self.y + first, height: count, ..self }
    }
}

pub struct Canvas {
    size: Size,
    wanted: Vec<u64>,
    shown: Vec<u64>,
}

impl Canvas {
    /// What moving the cursor and changing the style cost on the wire, roughly.
    const BYTES_A_JUMP: usize = 6;
    const BYTES_A_STYLE: usize = 9;

    /// A canvas for a screen that is blank.
    pub fn new(size: Size) -> Self {
        let blank = vec![Glyph::BLANK.packed(); (size.width * size.height) as usize];
        Self { size, wanted: blank.clone(), shown: blank }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn clear(&mut self) {
        self.wanted.fill(Glyph::BLANK.packed());
    }

    /// Whether nothing has been drawn at a place on the screen since it was cleared.
    pub fn is_blank(&self, at: Position) -> bool {
        self.wanted[(at.y * self.size.width + at.x) as usize] == Glyph::BLANK.packed()
    }

    /// Puts `count` of a glyph in a row. What falls off the screen is dropped.
    #[inline]
    pub fn put(&mut self, at: Position, count: i32, glyph: Glyph) {
        let (first, end) = (at.x.max(0), (at.x + count).min(self.size.width));
        if first < end && (0..self.size.height).contains(&at.y) {
            let row = at.y * self.size.width;
            self.wanted[(row + first) as usize..(row + end) as usize].fill(glyph.packed());
        }
    }

    /// Hands over each glyph that differs from the last frame's, and estimates the frame's bytes.
    pub fn flush(&mut self, mut send: impl FnMut(Position, Glyph)) -> usize {
        // When a piece moves, the blanks that it leaves go in its own style, which is then set once.
        let mut styles = self
            .changes()
            .map(|index| Glyph::unpacked(self.wanted[index]))
            .filter(|it| !it.is_blank());
        let first = styles.next().map(|glyph| glyph.style).filter(|it| it.leaves_spaces_blank());
        let only_style = first.filter(|&first| styles.all(|glyph| glyph.style == first));
        drop(styles);

        let (mut bytes, mut cursor, mut style) = (0, usize::MAX, Style::PLAIN);
        let width = self.size.width as usize;
        for index in self.changes() {
            let mut glyph = Glyph::unpacked(self.wanted[index]);
            if let Some(only) = only_style.filter(|only| only.background == glyph.style.background)
            {
                glyph.style = only;
            }
            bytes += glyph.ch.len_utf8()
                + Self::BYTES_A_JUMP * usize::from(index != cursor)
                + Self::BYTES_A_STYLE * usize::from(glyph.style != style || glyph.ch == '│');
            (cursor, style) = (index + 1, glyph.style);
            send(Position::new((index % width) as i32, (index / width) as i32), glyph);
        }
        self.shown.copy_from_slice(&self.wanted);
        bytes
    }

    fn changes(&self) -> impl Iterator<Item = usize> {
        let width = self.size.width as usize;
        let rows = (0..self.size.height as usize).map(move |y| y * width..(y + 1) * width);
        let changed = rows.filter(|row| self.wanted[row.clone()] != self.shown[row.clone()]);
        changed.flatten().filter(|&index| self.wanted[index] != self.shown[index])
    }
}

/// The characters alone, a line for each row.
impl std::fmt::Display for Canvas {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let line = |row: &[u64]| row.iter().map(|&it| Glyph::unpacked(it).ch).collect::<String>();
        let mut rows = self.wanted.chunks(self.size.width.max(1) as usize);
        rows.try_for_each(|row| writeln!(f, "{}", line(row).trim_end()))
    }
}
