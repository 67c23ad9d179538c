//! Short, dim status notes that are drawn in a corner of the screen where there is free space.

use super::canvas::{Canvas, Rect, Style};
use super::tui_window::{Align, Window, formatted_width};
use crate::engine::Position;
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LinkState {
    Up,
    Reconnecting,
    Down,
}

/// Displays names separated by commas, without allocating.
struct CommaSeparated<I>(I);

impl<'a, I: Iterator<Item = &'a str> + Clone> Display for CommaSeparated<I> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let separators = std::iter::once("").chain(std::iter::repeat(", "));
        separators.zip(self.0.clone()).try_for_each(|(before, name)| write!(f, "{before}{name}"))
    }
}

pub(crate) fn draw_guest(canvas: &mut Canvas, name: &str) {
    draw(canvas, Align::Left, &[&format_args!("guest: {name}"), &name, &"guest"]);
}

/// Says who is watching whom. `names` has at least the first of the `count` watchers.
pub(crate) fn draw_watchers<'a>(
    canvas: &mut Canvas,
    names: impl Iterator<Item = &'a str> + Clone,
    count: usize,
    whom: &str,
) {
    let (named, first) = (names.clone().count(), names.clone().next().unwrap_or_default());
    let more = |shown| if count > shown { format!(" +{}", count - shown) } else { String::new() };
    let (is, watches) = if count == 1 { ("is", "watches") } else { ("are", "watch") };
    let all = format!("{}{} {is} watching {whom}", CommaSeparated(names), more(named));
    let some = format!("{first}{} {watches} {whom}", more(1));
    draw(canvas, Align::Left, &[&all, &some, &format_args!("{count} watching")]);
}

pub fn draw_waiting(canvas: &mut Canvas) {
    draw(canvas, Align::Left, &[&"waiting for a match", &"in lobby"]);
}

pub(crate) fn draw_link(canvas: &mut Canvas, host: &str, state: LinkState) {
    let (long, short) = match state {
        LinkState::Up => ("connected", "online"),
        LinkState::Reconnecting => ("reconnecting", "offline"),
        LinkState::Down => ("offline", "offline"),
    };
    draw(canvas, Align::Right, &[&format_args!("{host}: {long}"), &long, &short]);
}

/// Draws the first of `wordings` that fits the free space in the top row, or else in the bottom
/// row. If none fits, the last one is drawn over the bottom row.
fn draw(canvas: &mut Canvas, side: Align, wordings: &[&dyn Display]) {
    const MARGIN: i32 = 1;
    const GAP: i32 = 2;
    let screen = Rect::of(canvas.size()).inset(MARGIN, 0);
    let bottom = screen.height - 1;
    let room_in = |y: i32| {
        let width = canvas.size().width;
        let columns = (0..width).map(|x| if side == Align::Left { x } else { width - 1 - x });
        let room = columns.take_while(|&x| canvas.is_blank(Position::new(x, y))).count() as i32;
        (y, room.min(screen.width / 2) - MARGIN - GAP)
    };
    let rows = [0, bottom].map(room_in);
    let placed =
        |text| Some((rows.iter().find(|&&(_, room)| formatted_width(text) <= room)?.0, text));
    let last_resort = wordings.last().map(|text| (bottom, text));
    if let Some((y, text)) = wordings.iter().find_map(placed).or(last_resort) {
        Window::new(canvas, screen).line(y, side, text, Style::DIM);
    }
}
