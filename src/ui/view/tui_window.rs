//! A rectangle of the canvas to draw in, with its own origin. Nothing spills out of it.

use super::canvas::{Canvas, Glyph, Rect, Style};
use crate::engine::{Position, Size};
use crate::text;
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

/// Receives formatted text a character at a time, so that drawing it allocates nothing.
struct EachChar<F>(F);

impl<F: FnMut(char)> Write for EachChar<F> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().for_each(&mut self.0);
        Ok(())
    }
}

fn each_char(text: impl Display, visit: impl FnMut(char)) {
    write!(EachChar(visit), "{text}").expect("the visitor cannot fail");
}

pub fn width_of(text: impl Display) -> i32 {
    let mut width = 0;
    each_char(text, |_| width += 1);
    width
}

impl<'a> Window<'a> {
    pub fn new(canvas: &'a mut Canvas, area: Rect) -> Self {
        Self { canvas, area }
    }

    pub fn size(&self) -> Size {
        self.area.size()
    }

    pub fn inset(self, columns: i32, rows: i32) -> Self {
        Self { area: self.area.inset(columns, rows), ..self }
    }

    #[inline]
    pub fn put(&mut self, at: Position, ch: char, style: Style) {
        if self.size().contains(at) {
            self.canvas.put(at + Position::new(self.area.x, self.area.y), 1, Glyph { ch, style });
        }
    }

    pub fn fill_row(&mut self, y: i32, ch: char, style: Style) {
        if (0..self.area.height).contains(&y) {
            self.canvas.put(
                Position::new(self.area.x, self.area.y + y),
                self.area.width,
                Glyph { ch, style },
            );
        }
    }

    pub fn fill(&mut self, style: Style) {
        (0..self.area.height).for_each(|y| self.fill_row(y, ' ', style));
    }

    pub fn text(&mut self, mut at: Position, text: impl Display, style: Style) {
        each_char(text, |ch| {
            self.put(at, text::one_column(ch), style);
            at.x += 1;
        });
    }

    pub fn line(&mut self, y: i32, align: Align, text: impl Display, style: Style) {
        let spare = || (self.area.width - width_of(&text)).max(0);
        let x = match align {
            Align::Left => 0,
            Align::Center => spare() / 2,
            Align::Right => spare(),
        };
        self.text(Position::new(x, y), text, style);
    }

    /// As [`line`](Self::line). What is too long loses whole clauses or, failing that, whole words.
    pub fn sentence(&mut self, y: i32, align: Align, text: impl Display, style: Style) {
        let (mut index, mut word_end, mut clause_end, mut last) = (0, 0, 0, ' ');
        each_char(format_args!("{text} "), |ch| {
            let has_stop = ",;:".contains(last);
            if ch == ' ' && last != ' ' && index - i32::from(has_stop) <= self.area.width {
                word_end = index - i32::from(has_stop);
                clause_end = if has_stop { word_end } else { clause_end };
            }
            (index, last) = (index + 1, ch);
        });
        let width = match index - 1 {
            whole if whole <= self.area.width => whole,
            _ if clause_end > 0 => clause_end,
            _ => word_end,
        };
        let spare = self.area.width - width;
        let x = self.area.x + [0, spare / 2, spare][align as usize];
        Window::new(self.canvas, Rect { x, width, ..self.area }).line(y, Align::Left, text, style);
    }

    /// A label on the left and a value on the right.
    pub fn pair(&mut self, y: i32, label: impl Display, value: impl Display, style: Style) {
        self.line(y, Align::Left, label, style);
        self.line(y, Align::Right, value, style);
    }

    pub fn heading(&mut self, y: i32, text: impl Display) {
        self.fill_row(y, ' ', Style::UNDERLINE);
        self.line(y, Align::Left, text, Style::UNDERLINE);
    }

    /// Draws the sides and the bottom of a box.
    pub fn cup(&mut self, style: Style) {
        let (right, bottom) = (self.area.width - 1, self.area.height - 1);
        self.fill_row(bottom, '─', style);
        for (x, corner) in [(0, '└'), (right, '┘')] {
            (0..bottom).for_each(|y| self.put(Position::new(x, y), '│', style));
            self.put(Position::new(x, bottom), corner, style);
        }
    }

    /// Draws the top of a box.
    pub fn lid(&mut self, style: Style) {
        self.fill_row(0, '─', style);
        self.put(Position::new(0, 0), '┌', style);
        self.put(Position::new(self.area.width - 1, 0), '┐', style);
    }

    /// Draws a box with a title, and returns its inside, blank.
    pub fn framed(self, title: &str, align: Align, style: Style) -> Self {
        self.boxed(title, align, style, Style::PLAIN)
    }

    /// As [`framed`](Self::framed), but fainter than the well that it stands beside.
    pub fn panel(self, title: &str, align: Align, style: Style) -> Self {
        self.boxed(title, align, style, Style::DIM)
    }

    fn boxed(mut self, title: &str, align: Align, style: Style, lines: Style) -> Self {
        self.fill(Style::PLAIN);
        self.cup(lines);
        self.lid(lines);
        if !title.is_empty() {
            let margin = ((self.area.width - width_of(title) - 2) / 2).clamp(1, 2);
            let mut top = Window::new(self.canvas, self.area.inset(margin, 0));
            top.line(0, align, format_args!("┤{title}├"), lines);
            top.inset(1, 0).line(0, align, title, style);
        }
        self.inset(1, 1)
    }
}
