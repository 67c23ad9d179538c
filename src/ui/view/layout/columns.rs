//! The classic layout: framed panels in columns beside the well, as in the C original.
//!
//! ```text
//!            TETROMINOTRIS
//!   [ STATS ] |          | [ SCORE   ]      As the screen shrinks, these are dropped in turn:
//!   [       ] |   well   | [ NEXT UP ]      the banner, large cells, the left column, HELP, and
//!   [       ] |__________| [ HELP    ]      the right column. The score then moves to the floor.
//!               status
//! ```

use super::{Layout, LayoutInputs, MIN_WIDE, NARROW, PANELS, Panel};
use crate::ui::view::canvas::Rect;
use crate::ui::view::panels::{help, stats};
use crate::ui::view::scale::Scale;

const WIDE: i32 = 26;

/// A panel to be placed, and the heights at which it can be drawn.
#[derive(Clone, Copy)]
pub(super) struct PanelRequest {
    panel: Panel,
    /// A bit set, in which bit `n` is set if the panel can be `n` rows high.
    heights: u64,
}

impl PanelRequest {
    fn new(panel: Panel, heights: impl IntoIterator<Item = i32>) -> Self {
        Self { panel, heights: heights.into_iter().fold(0, |bits, height| bits | 1 << height) }
    }

    fn least_height(self) -> Option<i32> {
        (self.heights != 0).then(|| self.heights.trailing_zeros() as i32)
    }

    fn tallest_within(self, rows: i32) -> Option<i32> {
        (0..=rows.min(63)).rfind(|height| self.heights >> height & 1 == 1)
    }
}

impl Layout {
    pub(super) fn add_columns(&mut self, body: Rect, needs: LayoutInputs) {
        let spare = body.width - needs.well(self.scale).width;
        if spare / 2 > MIN_WIDE {
            return self.add_both_columns(body, needs);
        }
        let width = match spare {
            ..=NARROW => 0,
            _ if spare <= MIN_WIDE => NARROW,
            _ => WIDE.min(spare - 1),
        };
        let requests = [self.hold(needs), self.score(needs, width), self.next(needs), help()];
        let shown = if width < MIN_WIDE { 3 } else { requests.len() };
        self.add_right_column(body, width, &requests[..shown]);
    }

    fn add_both_columns(&mut self, body: Rect, needs: LayoutInputs) {
        let frame = self.well.inset(-1, 0);
        let side = frame.x.min(body.right() - frame.right());
        let gap = if side >= WIDE + 10 { 2 } else { 1 };
        let width = WIDE.min(side - gap);
        let left = Rect { x: frame.x - gap - width, width, ..body };
        let right = Rect { x: frame.right() + gap, width, ..body };
        self.preview_scale = self.scale;
        if needs.previews > 1 {
            // A long preview queue needs the whole right column, so the score moves to the left.
            self.stack_panels(left, &[self.score(needs, width), stats(width)]);
            return self.stack_panels(right, &[self.next(needs)]);
        }
        self.stack_panels(left, &[stats(width)]);
        self.stack_panels(right, &[self.score(needs, width), self.next(needs), help()]);
    }

    /// Centres the well and one column of panels together in `body`. A `width` of 0 adds no column.
    pub(super) fn add_right_column(&mut self, body: Rect, width: i32, requests: &[PanelRequest]) {
        let beside = if width > 0 { width + 1 } else { 0 };
        self.well.x = body.x + (body.width - self.well.width - beside) / 2;
        if width > 0 {
            self.stack_panels(Rect { x: self.well.right() + 2, width, ..body }, requests);
        }
    }

    /// Stacks panels in a column. Each panel that fits first gets its minimum height, and the
    /// remaining rows are then given out in the order of `requests`.
    pub(super) fn stack_panels(&mut self, column: Rect, requests: &[PanelRequest]) {
        let mut spare = column.height;
        let mut heights = [None; PANELS];
        for (request, height) in requests.iter().zip(&mut heights) {
            *height = request.least_height().filter(|&least| least <= spare);
            spare -= height.unwrap_or(0);
        }
        for (request, height) in requests.iter().zip(&mut heights) {
            let Some(least) = *height else { continue };
            *height = request.tallest_within(least + spare);
            spare -= height.unwrap_or(least) - least;
        }
        let granted = heights.iter().flatten().count() as i32;
        let gap = i32::from(self.scale == Scale::Large && spare >= granted - 1);
        let mut y = 0;
        for (&PanelRequest { panel, .. }, height) in requests.iter().zip(heights) {
            let Some(height) = height else { continue };
            // If the last panel ends just above the well's floor, it is lengthened to line up.
            let to_floor = self.well.bottom() + 1 - column.y - y;
            let is_last = requests.last().is_some_and(|last| last.panel == panel);
            let stretches =
                is_last && (1..=2).contains(&(to_floor - height)) && y + to_floor <= column.height;
            self.panels[panel as usize] =
                Some(column.rows(y, if stretches { to_floor } else { height }));
            y += height + gap;
        }
    }

    pub(super) fn hold(&self, needs: LayoutInputs) -> PanelRequest {
        let rows = self.preview_scale.rows(2) + 2;
        PanelRequest::new(Panel::Hold, needs.has_hold.then_some(rows))
    }

    fn score(&self, needs: LayoutInputs, width: i32) -> PanelRequest {
        let [spacious, stacked, tight] =
            [3 * needs.score_rows + 3, 2 * needs.score_rows + 2, needs.score_rows + 2];
        let heights = match self.scale {
            _ if width < MIN_WIDE => [stacked, 6],
            Scale::Large if needs.previews <= 1 && needs.score_rows <= 4 => [spacious, tight],
            _ => [tight; 2],
        };
        PanelRequest::new(Panel::Score, heights)
    }

    pub(super) fn next(&self, needs: LayoutInputs) -> PanelRequest {
        // Pieces that spawn inside the well start upright, so a preview can be four cells tall.
        let piece = self.preview_scale.rows(if needs.headroom == 0 { 4 } else { 2 });
        let least = if needs.previews == 1 { self.preview_scale.rows(4) + 2 } else { 0 };
        let rows = |count: i32| (count * (piece + 1) + 1).max(least);
        PanelRequest::new(Panel::Next, (1..=needs.previews).map(rows))
    }
}

fn stats(width: i32) -> PanelRequest {
    PanelRequest::new(Panel::Stats, stats::heights(width))
}

fn help() -> PanelRequest {
    PanelRequest::new(Panel::Help, help::HEIGHTS)
}
