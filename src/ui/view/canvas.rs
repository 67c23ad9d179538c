//! A double buffer of styled characters. It holds the frame that is being drawn and the frame that
//! was last sent, so that only their differences go to the terminal.

use super::scale::Scale;
use crate::engine::{Position, Size};

/// A colour, as a position in the skin's list of colours (`Skin::colors`), counting from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ColorIndex(pub u8);

impl ColorIndex {
    /// The terminal's default foreground or background colour.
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
    pub(crate) const BOLD: Self = Self::PLAIN.with(Emphasis::Bold);
    pub(crate) const DIM: Self = Self::PLAIN.with(Emphasis::Dim);
    pub(crate) const UNDERLINE: Self = Self::PLAIN.with(Emphasis::Underline);
    pub(crate) const REVERSE: Self = Self::PLAIN.with(Emphasis::Reverse);

    pub(crate) const fn colored(foreground: ColorIndex, background: ColorIndex) -> Self {
        Self { foreground, background, emphasis: Emphasis::None }
    }

    /// Returns the style that makes a space a solid block of `color`. Unlike the block character, a
    /// coloured space fills its whole cell in every font.
    pub(crate) fn solid(color: ColorIndex) -> Self {
        if color == ColorIndex::DEFAULT {
            Self::REVERSE
        } else {
            Self::colored(ColorIndex::DEFAULT, color)
        }
    }

    pub(crate) const fn bold(foreground: ColorIndex) -> Self {
        Self { foreground, ..Self::BOLD }
    }

    pub(crate) const fn with(self, emphasis: Emphasis) -> Self {
        Self { emphasis, ..self }
    }

    fn is_invisible_on_spaces(self) -> bool {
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
        self.ch == ' ' && self.style.is_invisible_on_spaces()
    }

    /// Packs the glyph into an integer, so that whole rows compare quickly. Spaces that look the
    /// same get the same integer, so a change in their foreground colour is not sent.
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
    pub(crate) width: i32,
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

    /// Shrinks the rectangle by a margin on each side. A negative margin enlarges it.
    pub fn inset(self, columns: i32, rows: i32) -> Self {
        let (width, height) = (self.width - 2 * columns, self.height - 2 * rows);
        Self { x: self.x + columns, y: self.y + rows, width: width.max(0), height: height.max(0) }
    }

    /// Returns a rectangle of `size` in the middle of this one, reduced to fit if necessary.
    pub(crate) fn centered(self, size: Size) -> Self {
        let (width, height) = (size.width.min(self.width), size.height.min(self.height));
        Self {
            x: self.x + (self.width - width) / 2,
            y: self.y + (self.height - height) / 2,
            width,
            height,
        }
    }

    /// Returns the smallest rectangle that holds both. A rectangle with no rows is ignored.
    pub(crate) fn union(self, other: Self) -> Self {
        if self.height == 0 || other.height == 0 {
            return if self.height == 0 { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { x, y, width: right - x, height: bottom - y }
    }

    /// Returns `count` rows from row `first`. They may lie outside this rectangle.
    pub fn rows(self, first: i32, count: i32) -> Self {
        Self { y: self.y + first, height: count, ..self }
    }
}

/// Describes a finished frame of a game, so that the next frame can reuse most of it.
#[derive(Clone, Copy)]
pub struct ReusableFrame {
    /// A hash of everything in the frame but the falling piece, its ghost and its hint.
    pub hash: u64,
    pub(crate) well: Rect,
    pub(crate) scale: Scale,
    /// The rows of the well that hold the falling piece, its ghost and its hint.
    pub(crate) piece_rows: Rect,
}

pub struct Canvas {
    size: Size,
    drawn: Vec<u64>,
    sent: Vec<u64>,
    /// Clearing is put off until something is drawn, because `reuse` may still cancel it.
    is_clear_pending: bool,
    /// The description of the frame in `drawn`, if the next frame may reuse it. Drawing anything
    /// more removes it.
    pub reusable: Option<ReusableFrame>,
    /// A hash of the notes that go in the corners. A frame is reused only while that stays the same.
    pub(crate) notes_hash: u64,
    /// Whether the last frame has been kept, with its notes, since the canvas was last cleared.
    is_reused: bool,
    /// The area in which pieces move. It does not count as blank, even where it is empty now.
    reserved: Rect,
    /// The smallest rectangle around all that has been drawn since the last flush.
    touched: Rect,
    /// The indices at which `drawn` and `sent` differ. `flush` reuses it to avoid allocating.
    changes: Vec<usize>,
}

impl Canvas {
    /// The approximate sizes of the escape sequences that move the cursor and change the style.
    const BYTES_PER_JUMP: usize = 6;
    const BYTES_PER_STYLE: usize = 9;

    /// Creates a canvas that assumes that the terminal is blank.
    pub fn new(size: Size) -> Self {
        let blank = vec![Glyph::BLANK.packed(); (size.width * size.height) as usize];
        Self {
            size,
            changes: Vec::with_capacity(blank.len()),
            drawn: blank.clone(),
            sent: blank,
            is_clear_pending: false,
            reusable: None,
            notes_hash: 0,
            is_reused: false,
            reserved: Rect::default(),
            touched: Rect::default(),
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub fn clear(&mut self) {
        (self.is_clear_pending, self.is_reused) = (true, false);
    }

    fn finish_clearing(&mut self) {
        if std::mem::take(&mut self.is_clear_pending) {
            self.drawn.fill(Glyph::BLANK.packed());
            (self.touched, self.reusable, self.reserved) =
                (Rect::of(self.size), None, Rect::default());
        }
    }

    /// Keeps the last frame on the canvas in spite of `clear`, if it is reusable and has this hash.
    pub(crate) fn reuse(&mut self, hash: u64) -> Option<ReusableFrame> {
        let frame = self.reusable.filter(|frame| frame.hash == hash)?;
        (self.is_clear_pending, self.is_reused) = (false, true);
        Some(frame)
    }

    pub(crate) fn reserve(&mut self, area: Rect) {
        self.finish_clearing();
        self.reserved = self.reserved.union(area);
    }

    /// Draws the notes that `notes_hash` describes, unless a reused frame has them already. They must
    /// stay off the reserved area, so that the frame can still be reused.
    pub(crate) fn add_notes(&mut self, draw: impl FnOnce(&mut Self)) {
        if !self.is_reused {
            self.finish_clearing();
            let reusable = self.reusable;
            draw(self);
            self.reusable = reusable;
        }
    }

    pub(crate) fn is_blank(&self, at: Position) -> bool {
        let (index, area) = ((at.y * self.size.width + at.x) as usize, self.reserved);
        let is_reserved =
            (area.x..area.right()).contains(&at.x) && (area.y..area.bottom()).contains(&at.y);
        self.is_clear_pending || (self.drawn[index] == Glyph::BLANK.packed() && !is_reserved)
    }

    /// Draws `count` copies of a glyph in a row. Any that fall outside the screen are dropped.
    #[inline]
    pub fn put(&mut self, at: Position, count: i32, glyph: Glyph) {
        self.span(at, count, Rect::of(self.size)).1.fill(glyph.packed());
    }

    /// Draws characters in a row. Any that fall outside `clip` or the screen are dropped.
    #[inline]
    pub(crate) fn put_chars(&mut self, at: Position, chars: &[char], style: Style, clip: Rect) {
        let (skipped, span) = self.span(at, chars.len() as i32, clip);
        for (packed, &ch) in span.iter_mut().zip(&chars[skipped..]) {
            *packed = Glyph { ch, style }.packed();
        }
    }

    /// Clips a run of `count` columns to `clip` and to the screen. Returns how many columns were
    /// cut from its start, and the part of the frame that is left.
    #[inline]
    fn span(&mut self, at: Position, count: i32, clip: Rect) -> (usize, &mut [u64]) {
        let first = at.x.max(clip.x).max(0);
        let end = (at.x + count).min(clip.right()).min(self.size.width);
        if first >= end || at.y < clip.y.max(0) || at.y >= clip.bottom().min(self.size.height) {
            return (0, &mut []);
        }
        self.finish_clearing();
        self.reusable = None;
        self.touched =
            self.touched.union(Rect { x: first, y: at.y, width: end - first, height: 1 });
        let row = at.y * self.size.width;
        ((first - at.x) as usize, &mut self.drawn[(row + first) as usize..(row + end) as usize])
    }

    /// Calls `send` for each glyph that has changed since the last flush. Returns an estimate of
    /// the bytes that the terminal will receive.
    pub fn flush(&mut self, mut send: impl FnMut(Position, Glyph)) -> usize {
        self.find_changes();

        let common_style = self.common_style();

        let (mut bytes, mut cursor, mut style) = (0, usize::MAX, Style::PLAIN);
        let width = self.size.width as usize;
        for &index in &self.changes {
            self.sent[index] = self.drawn[index];
            let mut glyph = Glyph::unpacked(self.drawn[index]);
            if let Some(common) = common_style.filter(|it| it.background == glyph.style.background)
            {
                glyph.style = common;
            }
            bytes += glyph.ch.len_utf8()
                + Self::BYTES_PER_JUMP * usize::from(index != cursor)
                + Self::BYTES_PER_STYLE * usize::from(glyph.style != style || glyph.ch == '│');
            (cursor, style) = (index + 1, glyph.style);
            send(Position::new((index % width) as i32, (index / width) as i32), glyph);
        }
        bytes
    }

    fn find_changes(&mut self) {
        self.finish_clearing();
        self.changes.clear();
        let area = std::mem::take(&mut self.touched);
        for y in area.y..area.bottom() {
            let first = (y * self.size.width + area.x) as usize;
            let row = first..first + area.width as usize;
            if self.drawn[row.clone()] != self.sent[row.clone()] {
                self.changes.extend(row.filter(|&index| self.drawn[index] != self.sent[index]));
            }
        }
    }

    /// Returns the style that all the changed, visible glyphs share, if blanks can be sent in it
    /// too. The terminal's style is then set only once when a piece moves and leaves blanks behind.
    fn common_style(&self) -> Option<Style> {
        let changed = self.changes.iter().map(|&index| Glyph::unpacked(self.drawn[index]));
        let mut styles = changed.filter(|glyph| !glyph.is_blank()).map(|glyph| glyph.style);
        styles
            .next()
            .filter(|&first| first.is_invisible_on_spaces() && styles.all(|it| it == first))
    }
}

/// Writes the frame's characters without their styles, one line for each row.
impl std::fmt::Display for Canvas {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let ch = |&it: &u64| if self.is_clear_pending { ' ' } else { Glyph::unpacked(it).ch };
        let line = |row: &[u64]| row.iter().map(ch).collect::<String>();
        let mut rows = self.drawn.chunks(self.size.width.max(1) as usize);
        rows.try_for_each(|row| writeln!(f, "{}", line(row).trim_end()))
    }
}
