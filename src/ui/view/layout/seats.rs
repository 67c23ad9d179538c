//! The layout of a match. The player's board keeps its hold on the left and its previews on the
//! right, and the opponents share the space beyond, at the largest size at which they all fit.
//!
//! ```text
//!   [ HOLD ] |          | [ NEXT ]   |    | |    |     If they do not all fit, some get only a
//!    figures |   well   | [      ]   |____| |____|     line each. On a narrow screen they go
//!    callout |__________|            |____|  lines     under the previews.
//! ```

use super::{Layout, LayoutInputs, PANELS, Panel, box_width, scale_for};
use crate::engine::Size;
use crate::ui::view::canvas::Rect;
use crate::ui::view::scale::Scale;

/// The width of the smallest board with its walls, which is also that of the opponents' lines.
const SLOT_WIDTH: i32 = 12;
const MIN_FIGURES_WIDTH: i32 = 8;
const FIGURES_ROWS: i32 = 12;
const CALLOUT_ROWS: i32 = 4;
/// On a wide screen, the gap between the player's panels and the opponents' boards grows to at most
/// this many columns.
const WIDEST_GAP: i32 = 4;

pub struct MatchLayout {
    /// The player's figures go in this layout's [`Panel::Rates`].
    pub own: Layout,
    pub others: OpponentsLayout,
}

#[derive(Default)]
pub struct OpponentsLayout {
    pub boards: Vec<Layout>,
    /// The rows above each board in which its piece is drawn.
    pub(crate) headroom: i32,
    /// The area for the opponents who have no board on the screen, at one row each.
    pub lines: Option<Rect>,
}

/// One way to arrange the player's side of the screen.
#[derive(Clone, Copy)]
struct Sides {
    scale: Scale,
    previews: Scale,
    /// The width of the column to the left of the well, which has the held piece. If it is 0, the
    /// held piece is drawn on the right, above the next pieces.
    left: i32,
    gutter: i32,
    right: i32,
}

impl Sides {
    fn width(self, needs: LayoutInputs) -> i32 {
        self.left + needs.well(self.scale).width + self.right + 2 * self.gutter
    }

    /// Returns the arrangements from the best to the narrowest, each with the columns that it leaves
    /// free for opponents.
    fn candidates(largest: Scale, needs: LayoutInputs, opponents: usize) -> Vec<(Self, i32)> {
        let (small, beside) = (needs.small_previews.unwrap_or(Scale::Narrow), SLOT_WIDTH + 1);
        let beside = if opponents > 0 { beside } else { 0 };
        let roomy = |scale, previews| {
            let right = box_width(previews);
            (Self { scale, previews, left: right.max(MIN_FIGURES_WIDTH), gutter: 1, right }, beside)
        };
        let tight =
            |scale, left, right| (Self { scale, previews: small, left, gutter: 0, right }, 0);
        let (narrow, least) = (largest.min(Scale::Narrow), box_width(small));
        let usual = largest.min(Scale::Compact);
        vec![
            roomy(largest, largest),
            roomy(largest, usual),
            roomy(usual, usual),
            roomy(usual, small),
            tight(usual, least, SLOT_WIDTH),
            tight(usual, least, least),
            tight(usual, 0, least),
            tight(narrow, least, least),
            tight(narrow, 0, least),
        ]
    }
}

impl MatchLayout {
    /// Lays out one player's board and some opponents in a strip of the screen's full height.
    pub fn new(screen: Size, strip: Rect, needs: LayoutInputs, opponents: usize) -> Self {
        let largest = scale_for(screen, needs, needs.large_panel_columns());
        let candidates = Sides::candidates(largest, needs, opponents);
        let fitting =
            candidates.iter().find(|(sides, beside)| sides.width(needs) + beside <= strip.width);
        let (sides, beside) = *fitting.unwrap_or(&candidates[candidates.len() - 1]);
        let (mut own, body) = Layout::without_panels(Rect::of(screen), needs, sides.scale);
        let spare = (strip.width - sides.width(needs)).max(0);
        // The opponents' floors line up with the player's, unless that would leave too few rows.
        let rows =
            if sides.scale == Scale::Tiny { body.height } else { own.well.bottom() + 1 - body.y };
        let room = Size::new(spare - 1, rows);
        let grid = (beside > 0).then(|| Grid::fitting(room, sides.scale, needs, opponents));
        let free = spare - grid.map_or(0, Grid::width);
        let gap = if beside > 0 { (free / 3).clamp(1, WIDEST_GAP) } else { 0 };
        let x = strip.x + (free - gap).max(0) / 2;
        own.well.x = x + sides.left + sides.gutter + 1;
        let below_next = own.add_sides(sides, body.rows(0, rows), needs);
        let others = match grid {
            Some(grid) => {
                let area = Rect { x: x + sides.width(needs) + gap, width: grid.width(), ..body };
                grid.place(area.rows(0, rows), needs, opponents)
            }
            None if opponents > 0 && sides.right >= SLOT_WIDTH => {
                Grid::fitting(below_next.size(), sides.scale, needs, opponents)
                    .place(below_next, needs, opponents)
            }
            None => OpponentsLayout::default(),
        };
        Self { own, others }
    }
}

impl Layout {
    /// Adds the panels beside the well, and returns the free area under the previews.
    fn add_sides(&mut self, sides: Sides, body: Rect, needs: LayoutInputs) -> Rect {
        self.preview_scale = sides.previews;
        let frame = self.well_frame();
        let top = if sides.gutter > 0 { frame.y } else { body.y };
        let band = Rect { y: top, height: body.bottom() - top, ..body };
        let left = |width| Rect { x: frame.x - sides.gutter - width, width, ..band };
        let right = Rect { x: frame.right() + sides.gutter, width: sides.right, ..band };
        let boxes = box_width(sides.previews);
        let previews = Rect { width: boxes, ..right };
        if sides.left == 0 {
            self.stack_panels(previews, &[self.hold(needs), self.next(needs)]);
        } else {
            self.stack_panels(left(boxes), &[self.hold(needs)]);
            self.stack_panels(previews, &[self.next(needs)]);
            let top = self.panel(Panel::Hold).map_or(0, |hold| hold.height + 1);
            let column = left(sides.left).rows(top, band.height - top);
            let has_callout =
                column.height >= FIGURES_ROWS + CALLOUT_ROWS && sides.left >= MIN_FIGURES_WIDTH;
            let rows = if has_callout { FIGURES_ROWS } else { column.height };
            self.place(Panel::Rates, column.rows(0, rows));
            self.place(Panel::Callout, column.rows(rows, column.height - rows));
        }
        let used = self.panel(Panel::Next).map_or(0, |next| next.bottom() - band.y);
        right.rows(used, band.height - used)
    }
}

/// The opponents' boards, in rows and columns that are one character apart.
#[derive(Clone, Copy)]
struct Grid {
    scale: Scale,
    /// The size of one board with its walls and floor.
    slot: Size,
    columns: i32,
    rows: i32,
}

impl Grid {
    /// Chooses the largest scale at which all the boards fit, or else the smallest.
    fn fitting(room: Size, largest: Scale, needs: LayoutInputs, count: usize) -> Self {
        let at = |scale: Scale| {
            let inside = scale.of(needs.board);
            let slot = Size::new(inside.width + 2, inside.height + 1);
            let (columns, rows) =
                ((room.width + 1) / (slot.width + 1), (room.height + 1) / (slot.height + 1));
            let rows = rows.min((count as i32 + columns - 1) / columns.max(1));
            let columns = columns.min((count as i32 + rows - 1) / rows.max(1));
            Self { scale, slot, columns, rows }
        };
        let smallest = needs.small_previews.unwrap_or(Scale::Narrow);
        let scales =
            [Scale::Large, Scale::Compact, Scale::Narrow].into_iter().filter(|&it| it <= largest);
        scales.map(at).find(|grid| grid.slots() >= count).unwrap_or(at(smallest))
    }

    fn slots(self) -> usize {
        (self.columns * self.rows) as usize
    }

    fn width(self) -> i32 {
        (self.columns * (self.slot.width + 1) - 1).max(SLOT_WIDTH)
    }

    /// Places the grid at the bottom of `area`.
    fn place(self, area: Rect, needs: LayoutInputs, count: usize) -> OpponentsLayout {
        let spare_rows = area.height - (self.rows * (self.slot.height + 1) - 1).max(0);
        let slot = |index: usize| Rect {
            x: area.x + index as i32 % self.columns * (self.slot.width + 1),
            y: area.y + spare_rows + index as i32 / self.columns * (self.slot.height + 1),
            ..Rect::of(self.slot)
        };
        let left_over = count.saturating_sub(self.slots()) as i32;
        let (boards, lines) = match self.slots() {
            _ if left_over == 0 => (count, None),
            slots if slots == 0 || left_over <= spare_rows => {
                (slots, Some(area.rows(0, spare_rows)))
            }
            slots => (slots - 1, Some(slot(slots - 1))),
        };
        let board = |index| Layout {
            scale: self.scale,
            well: Rect { height: self.slot.height - 1, ..slot(index).inset(1, 0) },
            headroom: 1,
            preview_scale: self.scale,
            banner: None,
            status: None,
            panels: [None; PANELS],
        };
        let is_open_above = self.rows == 1 && lines.is_none();
        let headroom =
            if is_open_above { self.scale.rows(needs.headroom).min(spare_rows) } else { 0 };
        OpponentsLayout { boards: (0..boards).map(board).collect(), headroom, lines }
    }
}
