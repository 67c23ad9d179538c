//! Where everything goes on a screen of a given size.
//!
//! ```text
//!            TETROMINOTRIS
//!   [ HOLD  ] |          | [ SCORE   ]      As the screen shrinks, the banner goes, then large
//!   [ STATS ] |   well   | [ NEXT UP ]      cells, then the left column, then HELP, then the
//!   [       ] |__________| [ HELP    ]      right column. The score moves to the floor.
//!               status
//! ```

use super::canvas::Rect;
use super::panels::{banner, callout, help, score, stats};
use super::skin::Scale;
use crate::engine::{GameEngine, Goal, Rules, Setup, Size};

/// What a game needs shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    pub board: Size,
    /// Rows above the well in which a piece can be.
    pub headroom: i32,
    pub previews: i32,
    pub has_hold: bool,
    pub score_rows: i32,
}

impl Needs {
    pub fn new(board: Size, rules: &Rules, goal: Goal) -> Self {
        Self {
            board,
            headroom: rules.hidden_rows.min(2),
            previews: rules.previews.into(),
            has_hold: rules.has_hold,
            score_rows: score::row_count(goal),
        }
    }

    pub fn of(setup: &Setup) -> Self {
        let rules = setup.rules();
        Self::new(setup.size, &rules, setup.mode.goal(&rules))
    }

    pub fn of_game(engine: &GameEngine) -> Self {
        Self::new(engine.well().size_in_view(), engine.rules(), engine.goal())
    }

    /// The well with its walls, floor and ceiling or headroom.
    fn well(self, scale: Scale) -> Size {
        let inside = scale.of(self.board);
        Size::new(
            inside.width + 2,
            inside.height + 1 + (self.headroom * scale.cell().height).max(1),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Hold,
    Score,
    Next,
    Stats,
    Help,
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

const PANELS: usize = Panel::Callout as usize + 1;
/// Widths of panels, frame included.
const NARROW: i32 = 12;
const NARROWEST_HELP: i32 = 15;
const LEAST_WIDE: i32 = 18;
const WIDE: i32 = 26;
/// Around each side of a match.
const WIDEST_MARGIN: i32 = 7;
/// Panels beside a short well still get this many rows, if the screen has them.
const PANEL_ROWS: i32 = 22;

/// The smallest screen on which a board can be played.
pub fn least_screen(board: Size) -> Size {
    const FOR_A_MENU: Size = Size::new(24, 6);
    Size::new(
        (2 * board.width + 4).max(FOR_A_MENU.width),
        (board.height + 2).max(FOR_A_MENU.height),
    )
}

/// The largest board that a screen holds at all.
pub fn largest_board(screen: Size) -> Size {
    within_limits(Size::new((screen.width - 4) / 2, screen.height - 2))
}

/// The board that fills the screen, with the cells and the side panels that `needs` would get.
pub fn fitting_board(screen: Size, needs: Needs) -> Size {
    let scale = scale_for(screen, needs, 2 * (LEAST_WIDE + 1));
    let spare = screen.width - needs.well(scale).width;
    let beside =
        [2 * (LEAST_WIDE + 1), LEAST_WIDE + 1, NARROW + 1].into_iter().find(|&it| it <= spare);
    let above = needs.well(scale).height - scale.of(needs.board).height;
    let columns = screen.width - 2 - beside.unwrap_or(2);
    let rows = (screen.height - above).max(needs.board.height.min(screen.height - 2));
    within_limits(Size::new(columns / scale.cell().width, rows / scale.cell().height))
}

fn within_limits(board: Size) -> Size {
    let (least, most) = (Setup::SMALLEST, Setup::LARGEST);
    Size::new(
        board.width.clamp(least.width, most.width),
        board.height.clamp(least.height, most.height),
    )
}

/// Large cells, if a well of them leaves `beside` columns for panels.
fn scale_for(screen: Size, needs: Needs, beside: i32) -> Scale {
    let large = needs.well(Scale::Large);
    if screen.holds(Size::new(large.width + beside, large.height)) {
        Scale::Large
    } else {
        Scale::Compact
    }
}

/// A panel that asks for a place, and the heights at which it can be drawn.
#[derive(Clone, Copy)]
struct Request {
    panel: Panel,
    /// A bit for each height.
    heights: u64,
}

impl Request {
    fn new(panel: Panel, heights: impl IntoIterator<Item = i32>) -> Self {
        Self { panel, heights: heights.into_iter().fold(0, |bits, height| bits | 1 << height) }
    }

    fn heights(self) -> impl DoubleEndedIterator<Item = i32> {
        (0..(u64::BITS - self.heights.leading_zeros()) as i32)
            .filter(move |height| self.heights >> height & 1 == 1)
    }
}

impl Layout {
    pub fn solo(screen: Size, needs: Needs) -> Self {
        let scale = scale_for(screen, needs, 2 * (LEAST_WIDE + 1));
        let (mut layout, body) = Self::with_rows(Rect::of(screen), needs, scale);
        let spare = body.width - needs.well(scale).width;
        if spare / 2 > LEAST_WIDE {
            layout.flank(body, needs);
        } else {
            let width = [LEAST_WIDE, NARROW].into_iter().find(|&least| least < spare);
            let width =
                width.map_or(0, |least| if least == NARROW { NARROW } else { WIDE.min(spare - 1) });
            let requests =
                [layout.hold(needs), layout.score(needs, width), layout.next(needs), help()];
            let shown = if width < LEAST_WIDE { 3 } else { requests.len() };
            layout.add_right_column(body, width, &requests[..shown]);
        }
        layout
    }

    /// Our board, and the opponent's if there is room for it.
    pub fn versus(screen: Size, needs: Needs) -> (Self, Option<Self>) {
        let half = Size::new(screen.width / 2, screen.height);
        let scale = scale_for(half, needs, NARROW + 2);
        let bare = needs.well(scale).width + 1;
        // Our own hold and previews come before their well, and their well before their previews.
        if screen.width < 2 * bare + NARROW {
            return (Self::solo(screen, needs), None);
        }
        let (rows, body) = Self::with_rows(Rect::of(screen), needs, scale);
        let is_roomy = scale == Scale::Large && half.width >= bare + LEAST_WIDE + 2;
        let (column, preview_scale) =
            if is_roomy { (LEAST_WIDE, Scale::Large) } else { (NARROW, Scale::Compact) };
        let their_column = if half.width >= bare + column { column } else { 0 };
        let margin = ((screen.width - 2 * bare - column - their_column) / 2).min(WIDEST_MARGIN);
        let side = |x, column, banner| {
            let mut layout = Self { preview_scale, banner, ..rows.clone() };
            let requests = [layout.hold(needs), layout.next(needs)];
            layout.add_right_column(
                Rect { x, width: bare + column + margin, ..body },
                column,
                &requests,
            );
            layout
        };
        let left = (screen.width - 2 * (bare + margin) - column - their_column) / 2;
        let theirs = side(left + bare + column + margin, their_column, None);
        (side(left, column, rows.banner), Some(theirs))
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
    fn with_rows(screen: Rect, needs: Needs, scale: Scale) -> (Self, Rect) {
        let well_rows = needs.well(scale).height.min(screen.height);
        let body_rows = well_rows.max(PANEL_ROWS.min(screen.height - 2));
        let status_rows = i32::from(screen.height > body_rows);
        let banner_rows =
            banner::rows_within(Size::new(screen.width, screen.height - body_rows - status_rows));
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

    /// Puts a column on each side of the well.
    fn flank(&mut self, body: Rect, needs: Needs) {
        let frame = self.well.inset(-1, 0);
        let side = frame.x.min(body.right() - frame.right());
        let gap = if side >= WIDE + 10 { 2 } else { 1 };
        let width = WIDE.min(side - gap);
        let left = Rect { x: frame.x - gap - width, width, ..body };
        let right = Rect { x: frame.right() + gap, width, ..body };
        self.preview_scale = self.scale;
        if needs.previews <= 1 {
            self.fill(left, &[self.hold(needs), stats(width)]);
            self.fill(right, &[self.score(needs, width), self.next(needs), help()]);
            return;
        }
        // A long queue needs the rows, so the score crosses to the left.
        self.fill(left, &[self.hold(needs), self.score(needs, width), stats(width)]);
        let room = side - gap;
        if self.scale == Scale::Large || room < NARROW + NARROWEST_HELP {
            return self.fill(right, &[self.next(needs), help()]);
        }
        self.fill(Rect { width: NARROW, ..right }, &[self.next(needs)]);
        let next_rows = self.panel(Panel::Next).map_or(0, |next| next.height);
        let offset = NARROW + i32::from(room > NARROW + NARROWEST_HELP + 1);
        let beyond = Rect { x: right.x + offset, width: WIDE.min(room - offset), ..body };
        self.fill(beyond.rows(0, next_rows.max(PANEL_ROWS / 2 + 1).min(body.height)), &[help()]);
        let taken = next_rows.max(self.panel(Panel::Help).map_or(0, |help| help.height)) + 1;
        self.panels[Panel::Callout as usize] = Some(right.rows(taken, body.height - taken))
            .filter(|rect| rect.height >= callout::ROWS);
    }

    /// Centres the well and one column together in the band.
    fn add_right_column(&mut self, body: Rect, width: i32, requests: &[Request]) {
        let beside = if width > 0 { width + 1 } else { 0 };
        self.well.x = body.x + (body.width - self.well.width - beside) / 2;
        if width > 0 {
            self.fill(Rect { x: self.well.right() + 2, width, ..body }, requests);
        }
    }

    /// Stacks the panels that fit at their least, and then grows each in turn.
    fn fill(&mut self, column: Rect, requests: &[Request]) {
        let mut spare = column.height;
        let mut heights = [None; PANELS];
        for (request, height) in requests.iter().zip(&mut heights) {
            *height = request.heights().next().filter(|&least| least <= spare);
            spare -= height.unwrap_or(0);
        }
        for (request, height) in requests.iter().zip(&mut heights) {
            let Some(least) = *height else { continue };
            *height = request.heights().rfind(|&it| it <= least + spare);
            spare -= height.unwrap_or(least) - least;
        }
        let granted = heights.iter().flatten().count() as i32;
        let gap = i32::from(self.scale == Scale::Large && spare >= granted - 1);
        let mut y = 0;
        for (&Request { panel, .. }, height) in requests.iter().zip(heights) {
            let Some(height) = height else { continue };
            // A panel that ends just short of the floor is lengthened to meet it.
            let to_floor = self.well.bottom() + 1 - column.y - y;
            let is_last = requests.last().is_some_and(|last| last.panel == panel);
            let stretches =
                is_last && (1..=2).contains(&(to_floor - height)) && y + to_floor <= column.height;
            self.panels[panel as usize] =
                Some(column.rows(y, if stretches { to_floor } else { height }));
            y += height + gap;
        }
    }

    fn hold(&self, needs: Needs) -> Request {
        let rows = 2 * self.preview_scale.cell().height + 2;
        Request::new(Panel::Hold, needs.has_hold.then_some(rows))
    }

    fn score(&self, needs: Needs, width: i32) -> Request {
        let [airy, stacked, tight] =
            [3 * needs.score_rows + 3, 2 * needs.score_rows + 2, needs.score_rows + 2];
        let heights = match self.scale {
            _ if width < LEAST_WIDE => [stacked, 6],
            Scale::Large if needs.previews <= 1 && needs.score_rows <= 4 => [airy, tight],
            _ => [tight; 2],
        };
        Request::new(Panel::Score, heights)
    }

    fn next(&self, needs: Needs) -> Request {
        let cell = self.preview_scale.cell().height;
        // Pieces that spawn inside the well stand upright, and can be four cells tall.
        let piece = cell * if needs.headroom == 0 { 4 } else { 2 };
        let least = if needs.previews == 1 { 4 * cell + 2 } else { 0 };
        let rows = |count: i32| (count * (piece + 1) + 1).max(least);
        Request::new(Panel::Next, (1..=needs.previews).map(rows))
    }
}

fn stats(width: i32) -> Request {
    Request::new(Panel::Stats, stats::heights(width))
}

fn help() -> Request {
    Request::new(Panel::Help, help::HEIGHTS)
}
