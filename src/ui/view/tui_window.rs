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
    pub fn put(&mut self, at: Position, mark: char, style: Style) {
        if self.size().contains(at) {
            self.canvas.put(at + Position::new(self.area.x, self.area.y), 1, Glyph { mark, style });
        }
    }

    pub fn fill_row(&mut self, y: i32, mark: char, style: Style) {
        if (0..self.area.height).contains(&y) {
            self.canvas.put(
                Position::new(self.area.x, self.area.y + y),
                self.area.width,
                Glyph { mark, style },
            );
        }
    }

    pub fn fill(&mut self, style: Style) {
        (0..self.area.height).for_each(|y| self.fill_row(y, ' ', style));
    }

    pub fn text(&mut self, mut at: Position, text: impl Display, style: Style) {
        each_char(text, |mark| {
            self.put(at, text::one_column(mark), style);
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
    pub fn cup(&mut self) {
        let (right, bottom) = (self.area.width - 1, self.area.height - 1);
        self.fill_row(bottom, '─', Style::PLAIN);
        for (x, corner) in [(0, '└'), (right, '┘')] {
            (0..bottom).for_each(|y| self.put(Position::new(x, y), '│', Style::PLAIN));
            self.put(Position::new(x, bottom), corner, Style::PLAIN);
        }
    }

    /// Draws the top of a box.
    pub fn lid(&mut self) {
        self.fill_row(0, '─', Style::PLAIN);
        self.put(Position::new(0, 0), '┌', Style::PLAIN);
        self.put(Position::new(self.area.width - 1, 0), '┐', Style::PLAIN);
    }

    /// Draws a box with a title, and returns its inside, blank.
    pub fn framed(mut self, title: &str, align: Align, style: Style) -> Self {
        self.fill(Style::PLAIN);
        self.cup();
        self.lid();
        if !title.is_empty() {
            let margin = ((self.area.width - width_of(title) - 2) / 2).clamp(1, 2);
            let mut top = Window::new(self.canvas, self.area.inset(margin, 0));
            top.line(0, align, format_args!("┤{title}├"), Style::PLAIN);
            top.inset(1, 0).line(0, align, title, style);
        }
        self.inset(1, 1)
    }
}
