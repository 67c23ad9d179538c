//! The well's walls and floor, and what shows on them: incoming rows, danger and flourishes.

use crate::engine::{GameEngine, Position};
use crate::ui::view::canvas::{Canvas, ColorIndex, Style};
use crate::ui::view::celebration::Celebration;
use crate::ui::view::layout::Layout;
use crate::ui::view::skin::Skin;
use crate::ui::view::tui_window::Window;

/// A stack that leaves no more than one part in this many of the well free is in danger.
const DANGER: i32 = 5;

/// A well with a ceiling keeps the original's thin frame. Returns the style for text on the floor.
pub fn draw(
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
    let line = Style::colored(
        if is_in_danger { skin.danger() } else { ColorIndex::DEFAULT },
        ColorIndex::DEFAULT,
    );
    window.cup(line);
    if layout.headroom == 0 {
        window.lid(line);
    }
    solid.inspect(|&style| window.fill_row(frame.height - 1, ' ', style));

    let incoming = layout.scale.rows(engine.incoming_rows() as i32);
    for row in 0..layout.well.height {
        let is_red =
            is_in_danger && solid.is_some() && row >= layout.well.height * (DANGER - 1) / DANGER;
        let color = celebration
            .and_then(|it| it.on_wall(row, layout.well.height, skin))
            .or(is_red.then(|| skin.danger()));
        let y = frame.height - 2 - row;
        if let Some(style) = color.map(Style::solid).or(solid) {
            [0, frame.width - 1]
                .into_iter()
                .for_each(|x| window.put(Position::new(x, y), ' ', style));
        }
        if row < incoming {
            window.put(
                Position::new(0, y),
                if skin.is_coloured() { ' ' } else { '!' },
                Style::solid(skin.danger()),
            );
        }
    }
    solid.unwrap_or_default()
}
