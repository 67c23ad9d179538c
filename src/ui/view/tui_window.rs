//! Draws text and boxes in a rectangle of the canvas. Positions are relative to the rectangle's top
//! left corner, and anything outside it is clipped.

use super::canvas::{Canvas, Glyph, Rect, Style};
use crate::engine::{Position, Size};
use crate::text::one_column;
use smallvec::SmallVec;
use std::fmt::{self, Display, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

pub struct Window<'a> {
    canvas: &'a mut Canvas,
    area: Rect,
}

/// Formatted text, one character for each column. Text of any usual length stays on the stack.
struct Chars(SmallVec<[char; 128]>);

impl Write for Chars {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.extend(text.chars().map(one_column));
        Ok(())
    }
}

fn with_chars<T>(text: impl Display, use_chars: impl FnOnce(&[char]) -> T) -> T {
    let mut chars = Chars(SmallVec::new());
    write!(chars, "{text}").expect("writing to memory cannot fail");
    use_chars(&chars.0)
}

pub(crate) fn formatted_width(text: impl Display) -> i32 {
    with_chars(text, |chars| chars.len() as i32)
}

pub(crate) fn width_of(text: &str) -> i32 {
    text.chars().count() as i32
}

impl<'a> Window<'a> {
    pub fn new(canvas: &'a mut Canvas, area: Rect) -> Self {
        Self { canvas, area }
    }

    pub(crate) fn size(&self) -> Size {
        self.area.size()
    }

    pub(crate) fn inset(self, columns: i32, rows: i32) -> Self {
        Self { area: self.area.inset(columns, rows), ..self }
    }

    pub(crate) fn without_last_column(self) -> Self {
        Self { area: Rect { width: self.area.width - 1, ..self.area }, ..self }
    }

    #[inline]
    pub(crate) fn put(&mut self, at: Position, ch: char, style: Style) {
        self.put_chars(at, &[ch], style);
    }

    #[inline]
    pub(crate) fn put_chars(&mut self, at: Position, chars: &[char], style: Style) {
        self.canvas.put_chars(
            at + Position::new(self.area.x, self.area.y),
            chars,
            style,
            self.area,
        );
    }

    pub(crate) fn fill_row(&mut self, y: i32, ch: char, style: Style) {
        if (0..self.area.height).contains(&y) {
            let start = Position::new(self.area.x, self.area.y + y);
            self.canvas.put(start, self.area.width, Glyph { ch, style });
        }
    }

    pub(crate) fn fill(&mut self, style: Style) {
        (0..self.area.height).for_each(|y| self.fill_row(y, ' ', style));
    }

    pub(crate) fn text(&mut self, at: Position, text: impl Display, style: Style) {
        with_chars(text, |chars| self.put_chars(at, chars, style));
    }

    pub(crate) fn line(&mut self, y: i32, align: Align, text: impl Display, style: Style) {
        with_chars(text, |chars| self.put_aligned(y, align, chars, style));
    }

    /// Draws a line of text, shortened if necessary by dropping whole clauses or else whole words.
    pub fn shortened_line(&mut self, y: i32, align: Align, text: impl Display, style: Style) {
        let width = self.area.width.max(0) as usize;
        with_chars(text, |chars| self.put_aligned(y, align, shortened(chars, width), style));
    }

    fn put_aligned(&mut self, y: i32, align: Align, chars: &[char], style: Style) {
        let spare = (self.area.width - chars.len() as i32).max(0);
        let x = match align {
            Align::Left => 0,
            Align::Center => spare / 2,
            Align::Right => spare,
        };
        self.put_chars(Position::new(x, y), chars, style);
    }

    /// Draws a label at the left of a row and a value at its right.
    pub(crate) fn pair(&mut self, y: i32, label: impl Display, value: impl Display, style: Style) {
        self.line(y, Align::Left, label, style);
        self.line(y, Align::Right, value, style);
    }

    pub(crate) fn heading(&mut self, y: i32, text: impl Display) {
        self.fill_row(y, ' ', Style::UNDERLINE);
        self.line(y, Align::Left, text, Style::UNDERLINE);
    }

    pub(crate) fn draw_sides_and_bottom(&mut self, style: Style) {
        let (right, bottom) = (self.area.width - 1, self.area.height - 1);
        self.fill_row(bottom, '─', style);
        for (x, corner) in [(0, '└'), (right, '┘')] {
            (0..bottom).for_each(|y| self.put(Position::new(x, y), '│', style));
            self.put(Position::new(x, bottom), corner, style);
        }
    }

    pub(crate) fn draw_top(&mut self, style: Style) {
        self.fill_row(0, '─', style);
        self.put(Position::new(0, 0), '┌', style);
        self.put(Position::new(self.area.width - 1, 0), '┐', style);
    }

    /// Draws a box with a title, clears the inside, and returns a window for the inside.
    pub(crate) fn framed(self, title: &str, align: Align, style: Style) -> Self {
        self.boxed(title, align, style, Style::PLAIN)
    }

    /// Draws a box like [`framed`](Self::framed), with dim lines so that the well stands out.
    pub(crate) fn panel(self, title: &str, align: Align, style: Style) -> Self {
        self.boxed(title, align, style, Style::DIM)
    }

    fn boxed(mut self, title: &str, align: Align, style: Style, lines: Style) -> Self {
        self.fill(Style::PLAIN);
        self.draw_sides_and_bottom(lines);
        self.draw_top(lines);
        if !title.is_empty() {
            let margin = ((self.area.width - width_of(title) - 2) / 2).clamp(1, 2);
            let mut top = Window::new(self.canvas, self.area.inset(margin, 0));
            top.line(0, align, format_args!("┤{title}├"), lines);
            top.inset(1, 0).line(0, align, title, style);
        }
        self.inset(1, 1)
    }
}

/// Cuts text to `width` at the last end of a clause that fits, or else at the last end of a word.
fn shortened(chars: &[char], width: usize) -> &[char] {
    if chars.len() <= width {
        return chars;
    }
    let ends_word = |at: usize| chars[at] != ' ' && chars.get(at + 1).is_none_or(|&ch| ch == ' ');
    let clause_end = (1..=width).rfind(|&at| ends_word(at) && ",;:".contains(chars[at]));
    let word_end = || (1..=width).rfind(|&at| ends_word(at - 1) && !",;:".contains(chars[at - 1]));
    &chars[..clause_end.or_else(word_end).unwrap_or(0)]
}
