//! Where everything goes on a screen of a given size.

mod columns;
mod modern;
mod two_boards;

use super::canvas::Rect;
use super::panels::{banner, score};
use super::scale::Scale;
use super::skin::Skin;
use crate::engine::{GameEngine, Goal, Rules, Setup, Size};

/// What a game needs shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayoutNeeds {
    pub board: Size,
    /// Rows above the well in which a piece can be.
    pub headroom: i32,
    pub previews: i32,
    pub has_hold: bool,
    pub score_rows: i32,
    pub small_previews: Option<Scale>,
}

impl LayoutNeeds {
    pub fn new(board: Size, rules: &Rules, goal: Goal) -> Self {
        Self {
            board,
            headroom: rules.hidden_rows.min(2),
            previews: rules.previews.into(),
            has_hold: rules.has_hold,
            score_rows: score::row_count(goal),
            small_previews: None,
        }
    }

    pub fn of(setup: &Setup) -> Self {
        let rules = setup.rules();
        Self::new(setup.size, &rules, setup.mode.goal(&rules))
    }

    pub fn of_game(engine: &GameEngine) -> Self {
        Self::new(engine.well().size_in_view(), engine.rules(), engine.goal())
    }

    /// The same, with previews of half height where there is little room, if the terminal can draw them.
    pub fn drawn_with(self, skin: &Skin) -> Self {
        Self { small_previews: Some(skin.least_scale()).filter(|&it| it == Scale::Tiny), ..self }
    }

    /// The columns that panels need, on both sides together, for the cells to be large.
    fn beside_large_cells(self) -> i32 {
        2 * (1 + if self.has_hold { box_width(Scale::Large) } else { LEAST_WIDE })
    }

    /// The well with its walls, floor and ceiling or headroom.
    fn well(self, scale: Scale) -> Size {
        let inside = scale.of(self.board);
        Size::new(inside.width + 2, inside.height + 1 + scale.rows(self.headroom).max(1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Hold,
    Score,
    Next,
    Stats,
    Help,
    /// The score with no frame.
    BareScore,
    BriefHelp,
    Rates,
    /// Where clears are named.
    Callout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub scale: Scale,
    /// The cells in view, without the walls.
    pub well: Rect,
    /// Screen rows above them in which pieces are drawn. With none, the well has a ceiling.
    pub headroom: i32,
    /// Of the pieces in HOLD and NEXT UP.
    pub preview_scale: Scale,
    pub banner: Option<Rect>,
    pub status: Option<Rect>,
    panels: [Option<Rect>; PANELS],
}

/// The end of a match.
pub struct ResultLayout {
    pub sides: [Layout; 2],
    pub middle: Rect,
}

const PANELS: usize = Panel::Callout as usize + 1;
/// Widths of panels, frame included.
const NARROW: i32 = 12;
const LEAST_WIDE: i32 = 18;
/// Panels beside a short well still get this many rows, if the screen has them.
const PANEL_ROWS: i32 = 22;

/// The smallest screen on which a board can be played with whole rows for its cells.
pub fn least_screen(board: Size) -> Size {
    least_screen_at(Scale::Compact, board)
}

pub fn least_screen_at(scale: Scale, board: Size) -> Size {
    const FOR_A_MENU: Size = Size::new(24, 6);
    let inside = scale.of(board);
    Size::new((inside.width + 4).max(FOR_A_MENU.width), (inside.height + 2).max(FOR_A_MENU.height))
}

/// The largest board that a screen holds at all.
pub fn largest_board(screen: Size) -> Size {
    within_limits(Size::new((screen.width - 4) / 2, screen.height - 2))
}

/// The board that fills the screen, with the cells and the side panels that `needs` would get.
pub fn fitting_board(screen: Size, needs: LayoutNeeds) -> Size {
    let scale = Some(scale_for(screen, needs, needs.beside_large_cells()))
        .filter(|&it| it != Scale::Tiny)
        .unwrap_or(Scale::Compact);
    let spare = screen.width - needs.well(scale).width;
    let beside = [
        if scale == Scale::Large { needs.beside_large_cells() } else { 2 * (LEAST_WIDE + 1) },
        LEAST_WIDE + 1,
        NARROW + 1,
    ]
    .into_iter()
    .find(|&it| it <= spare);
    let above = needs.well(scale).height - scale.of(needs.board).height;
    let columns = screen.width - 2 - beside.unwrap_or(2);
    let rows = (screen.height - above).max(needs.board.height.min(screen.height - 2));
    within_limits(Size::new(columns / scale.columns(1), rows / scale.rows(1)))
}

/// The width of HOLD and NEXT UP.
fn box_width(scale: Scale) -> i32 {
    if scale == Scale::Compact {
        NARROW
    } else {
        scale.columns(4) + if scale == Scale::Large { 4 } else { 2 }
    }
}

fn within_limits(board: Size) -> Size {
    let (least, most) = (Setup::SMALLEST, Setup::LARGEST);
    Size::new(
        board.width.clamp(least.width, most.width),
        board.height.clamp(least.height, most.height),
    )
}

/// Large cells, if a well of them leaves `beside` columns for panels, and tiny ones if no others fit.
fn scale_for(screen: Size, needs: LayoutNeeds, beside: i32) -> Scale {
    let large = needs.well(Scale::Large);
    if screen.encloses(Size::new(large.width + beside, large.height)) {
        Scale::Large
    } else if screen.encloses(least_screen(needs.board)) {
        Scale::Compact
    } else {
        Scale::Tiny
    }
}

impl Layout {
    pub fn solo(screen: Size, needs: LayoutNeeds) -> Self {
        let scale = scale_for(screen, needs, needs.beside_large_cells());
        let (mut layout, body) = Self::with_rows(Rect::of(screen), needs, scale);
        let fits = |&previews: &Scale| {
            Self::has_room_for_modern_panels(screen.width, needs.well(scale).width, previews)
        };
        match [scale]
            .into_iter()
            .chain(needs.small_previews)
            .find(fits)
            .filter(|_| needs.has_hold || scale == Scale::Tiny)
        {
            Some(previews) => layout.add_modern_panels(body, needs, previews),
            None => layout.add_columns(body, needs),
        }
        layout
    }

    pub fn panel(&self, panel: Panel) -> Option<Rect> {
        self.panels[panel as usize]
    }

    /// The cells in view, and the headroom above them.
    pub fn well_and_headroom(&self) -> Rect {
        self.well.rows(-self.headroom, self.well.height + self.headroom)
    }

    /// The well with its walls and floor, and its ceiling if it has one.
    pub fn well_frame(&self) -> Rect {
        let frame = self.well.inset(-1, -1);
        if self.headroom == 0 { frame } else { frame.rows(1, frame.height - 1) }
    }

    /// Shares out the rows. Returns the layout so far, and the band for the well and the panels.
    fn with_rows(screen: Rect, needs: LayoutNeeds, scale: Scale) -> (Self, Rect) {
        let well_rows = needs.well(scale).height.min(screen.height);
        let body_rows =
            well_rows.max(PANEL_ROWS.min(screen.height - if scale == Scale::Tiny { 1 } else { 2 }));
        let status_rows = i32::from(screen.height > body_rows);
        let above_body = Size::new(screen.width, screen.height - body_rows - status_rows);
        // Over small cells the logo would dwarf the well.
        let banner_rows = if scale == Scale::Large {
            banner::rows_within(above_body)
        } else {
            banner::rows_as_text(above_body)
        };
        let all = screen.centered(Size::new(screen.width, banner_rows + body_rows + status_rows));
        let body = all.rows(banner_rows, body_rows);
        let inside = scale.of(needs.board);
        let above = well_rows - inside.height - 1;
        let well = Rect {
            x: (screen.width - inside.width) / 2,
            y: body.y + above,
            width: inside.width,
            height: inside.height,
        };
        let layout = Self {
            scale,
            well,
            headroom: if needs.headroom > 0 { above } else { 0 },
            preview_scale: Scale::Compact,
            banner: (banner_rows > 0).then(|| all.rows(0, banner_rows)),
            status: (status_rows > 0).then(|| all.rows(all.height - 1, 1)),
            panels: [None; PANELS],
        };
        (layout, body)
    }
}
