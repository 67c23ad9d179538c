//! Decides where the well, the panels, the banner and the status line go on a screen of any size.

mod columns;
mod duel_result;
mod modern;
pub mod seats;

use super::canvas::Rect;
use super::panels::{banner, score};
use super::scale::Scale;
use super::skin::Skin;
use crate::engine::{GameEngine, Goal, Rules, Setup, Size};

/// The properties of a game that decide its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayoutInputs {
    pub board: Size,
    /// The number of board rows above the well in which a piece is still drawn.
    pub headroom: i32,
    pub previews: i32,
    pub has_hold: bool,
    pub score_rows: i32,
    /// A smaller scale to use for previews when space is short, if the terminal can draw one.
    pub small_previews: Option<Scale>,
}

impl LayoutInputs {
    fn new(board: Size, rules: &Rules, goal: Goal) -> Self {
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

    pub(crate) fn of_game(engine: &GameEngine) -> Self {
        Self::new(engine.well().size_in_view(), engine.rules(), engine.goal())
    }

    /// Allows half-height previews if the skin's terminal can draw them.
    pub(crate) fn with_skin(self, skin: &Skin) -> Self {
        Self { small_previews: Some(skin.min_scale()).filter(|&it| it == Scale::Tiny), ..self }
    }

    /// Returns the total width that must be left for panels if the cells are to be large.
    fn large_panel_columns(self) -> i32 {
        2 * (1 + if self.has_hold { box_width(Scale::Large) } else { MIN_WIDE })
    }

    /// Returns the size of the well including its walls, its floor, and its ceiling or headroom.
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
    /// The score, drawn without a frame.
    BareScore,
    BriefHelp,
    Rates,
    /// The text that names the last clear, such as "T-SPIN DOUBLE".
    Callout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub scale: Scale,
    /// The area of the board's visible cells, not including the walls.
    pub well: Rect,
    /// The number of screen rows above the well in which pieces are drawn. If it is 0, the well has
    /// a ceiling.
    pub headroom: i32,
    /// The scale of the pieces in the HOLD and NEXT UP panels.
    pub(crate) preview_scale: Scale,
    pub banner: Option<Rect>,
    pub status: Option<Rect>,
    panels: [Option<Rect>; PANELS],
}

/// The layout at the end of a match: two wells, and the area between them for the result.
pub struct ResultLayout {
    pub sides: [Layout; 2],
    pub middle: Rect,
}

const PANELS: usize = Panel::Callout as usize + 1;
/// The width of a narrow panel and the minimum width of a wide one, including their frames.
const NARROW: i32 = 12;
const MIN_WIDE: i32 = 18;
/// Panels get at least this many rows even beside a short well, if the screen is tall enough.
const PANEL_ROWS: i32 = 22;

/// Returns the smallest screen on which a board can be played without half-height cells.
pub fn min_screen(board: Size) -> Size {
    min_screen_at(Scale::Compact, board)
}

pub fn min_screen_at(scale: Scale, board: Size) -> Size {
    const FOR_A_MENU: Size = Size::new(24, 6);
    let inside = scale.of(board);
    Size::new((inside.width + 4).max(FOR_A_MENU.width), (inside.height + 2).max(FOR_A_MENU.height))
}

/// Returns the largest board that fits on the screen, leaving no room for panels.
pub(crate) fn largest_board(screen: Size) -> Size {
    within_limits(Size::new((screen.width - 4) / 2, screen.height - 2))
}

/// Returns the largest board that fits with the same cell size and panels that `needs` would get.
pub fn fitting_board(screen: Size, needs: LayoutInputs) -> Size {
    let scale = match scale_for(screen, needs, needs.large_panel_columns()) {
        Scale::Tiny => Scale::Compact,
        scale => scale,
    };
    let spare = screen.width - needs.well(scale).width;
    let two_columns =
        if scale == Scale::Large { needs.large_panel_columns() } else { 2 * (MIN_WIDE + 1) };
    let beside = [two_columns, MIN_WIDE + 1, NARROW + 1].into_iter().find(|&it| it <= spare);
    let above = needs.well(scale).height - scale.of(needs.board).height;
    let columns = screen.width - 2 - beside.unwrap_or(2);
    let rows = (screen.height - above).max(needs.board.height.min(screen.height - 2));
    within_limits(Size::new(columns / scale.columns(1), rows / scale.rows(1)))
}

/// Returns the width of the HOLD and NEXT UP panels.
fn box_width(scale: Scale) -> i32 {
    scale.columns(4) + if matches!(scale, Scale::Compact | Scale::Large) { 4 } else { 2 }
}

fn within_limits(board: Size) -> Size {
    let (least, most) = (Setup::SMALLEST, Setup::LARGEST);
    Size::new(
        board.width.clamp(least.width, most.width),
        board.height.clamp(least.height, most.height),
    )
}

/// Chooses large cells if they leave `beside` columns for panels, or else compact cells if they
/// fit, or else tiny ones.
fn scale_for(screen: Size, needs: LayoutInputs, beside: i32) -> Scale {
    let large = needs.well(Scale::Large);
    if screen.encloses(Size::new(large.width + beside, large.height)) {
        Scale::Large
    } else if screen.encloses(min_screen(needs.board)) {
        Scale::Compact
    } else {
        Scale::Tiny
    }
}

impl Layout {
    pub fn solo(screen: Size, needs: LayoutInputs) -> Self {
        let scale = scale_for(screen, needs, needs.large_panel_columns());
        let (mut layout, body) = Self::without_panels(Rect::of(screen), needs, scale);
        let margin = (screen.width - needs.well(scale).width) / 2;
        let mut scales = [scale].into_iter().chain(needs.small_previews);
        let previews = scales.find(|&previews| margin > Self::min_modern_panel_width(previews));
        match previews.filter(|_| needs.has_hold || scale == Scale::Tiny) {
            Some(previews) => layout.add_modern_panels(body, needs, previews),
            None => layout.add_columns(body, needs),
        }
        layout
    }

    pub fn panel(&self, panel: Panel) -> Option<Rect> {
        self.panels[panel as usize]
    }

    pub(crate) fn well_and_headroom(&self) -> Rect {
        self.well.rows(-self.headroom, self.well.height + self.headroom)
    }

    /// Returns the area of the well including its walls and floor, and its ceiling if it has one.
    pub(crate) fn well_frame(&self) -> Rect {
        let frame = self.well.inset(-1, -1);
        if self.headroom == 0 { frame } else { frame.rows(1, frame.height - 1) }
    }

    /// Divides the screen's rows among the banner, the body and the status line. Returns a layout
    /// without panels, and the area of the body, which holds the well and the panels.
    fn without_panels(screen: Rect, needs: LayoutInputs, scale: Scale) -> (Self, Rect) {
        let well_rows = needs.well(scale).height.min(screen.height);
        let body_rows =
            well_rows.max(PANEL_ROWS.min(screen.height - if scale == Scale::Tiny { 1 } else { 2 }));
        let status_rows = i32::from(screen.height > body_rows);
        let above_body = Size::new(screen.width, screen.height - body_rows - status_rows);
        // The block logo is used only with large cells, because it would dwarf a smaller well.
        let banner_rows = if scale == Scale::Large {
            banner::rows_within(above_body)
        } else {
            banner::rows_as_text(above_body)
        };
        let all = screen.centered(Size::new(screen.width, banner_rows + body_rows + status_rows));
        let body = all.rows(banner_rows, body_rows);
        let inside = scale.of(needs.board);
        let above = well_rows - inside.height - 1;
        let x = (screen.width - inside.width) / 2;
        let layout = Self {
            scale,
            well: Rect { x, y: body.y + above, ..Rect::of(inside) },
            headroom: if needs.headroom > 0 { above } else { 0 },
            preview_scale: Scale::Compact,
            banner: (banner_rows > 0).then(|| all.rows(0, banner_rows)),
            status: (status_rows > 0).then(|| all.rows(all.height - 1, 1)),
            panels: [None; PANELS],
        };
        (layout, body)
    }
}
