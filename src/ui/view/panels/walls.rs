//! Draws the well's walls and floor, which also show incoming garbage, danger and celebrations.

use crate::engine::{GameEngine, Position};
use crate::ui::view::canvas::{Canvas, Emphasis, Style};
use crate::ui::view::celebration::Celebration;
use crate::ui::view::layout::Layout;
use crate::ui::view::skin::Skin;
use crate::ui::view::tui_window::{Align, Window, width_of};

/// The walls turn red when no more than 1/`DANGER` of the well's height is free.
const DANGER: i32 = 5;

/// Draws the walls, and returns the style for text on the floor. A well that has a ceiling always
/// gets a thin frame, as in the C original.
pub(crate) fn draw(
    canvas: &mut Canvas,
    layout: &Layout,
    engine: &GameEngine,
    celebration: Option<Celebration>,
    skin: &Skin,
) -> Style {
    let (frame, rows) = (layout.well_frame(), engine.well().size_in_view().height);
    let is_in_danger =
        engine.outcome().is_none() && (rows - engine.well().stack_height()) * DANGER <= rows;
    let solid = skin.wall().filter(|_| layout.headroom > 0).map(Style::solid);
    let mut window = Window::new(canvas, frame);
    let red = skin.danger();
    let line = if is_in_danger { Style { foreground: red, ..Style::PLAIN } } else { Style::PLAIN };
    window.draw_sides_and_bottom(line);
    if layout.headroom == 0 {
        window.draw_top(line);
    }
    solid.inspect(|&style| window.fill_row(frame.height - 1, ' ', style));

    let (height, incoming) = (layout.well.height, layout.scale.rows(engine.incoming_rows() as i32));
    let incoming_mark = if skin.is_colored() { ' ' } else { '!' };
    for row in 0..height {
        let is_red = is_in_danger && solid.is_some() && row >= height * (DANGER - 1) / DANGER;
        let color = celebration.and_then(|it| it.on_wall(row, height, skin));
        let y = frame.height - 2 - row;
        if let Some(style) = color.or(is_red.then_some(red)).map(Style::solid).or(solid) {
            window.put(Position::new(0, y), ' ', style);
            window.put(Position::new(frame.width - 1, y), ' ', style);
        }
        if row < incoming {
            window.put(Position::new(0, y), incoming_mark, Style::solid(red));
        }
    }
    solid.unwrap_or_default()
}

/// Draws text, such as a player's name, over the bottom wall of the well. `on_floor` is the style
/// of that wall, as [`draw`] returned it.
pub(crate) fn draw_caption(canvas: &mut Canvas, layout: &Layout, caption: &str, on_floor: Style) {
    let floor = layout.well.rows(layout.well.height, 1);
    let margin = if width_of(caption) + 2 <= floor.width { " " } else { "" };
    let text = format_args!("{margin}{caption}{margin}");
    Window::new(canvas, floor).line(0, Align::Center, text, on_floor.with(Emphasis::Bold));
}
