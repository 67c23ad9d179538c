//! The layout for modern rules: the panels sit close to the well, and most have no frame.
//!
//! ```text
//!     [ HOLD ] |          | [ NEXT ]
//!        score |   well   | [      ]
//!      callout |__________| keys
//! ```

use super::{Layout, LayoutInputs, Panel, box_width};
use crate::ui::view::canvas::Rect;
use crate::ui::view::panels::help::BRIEF_ROWS;
use crate::ui::view::panels::stats::{RATES_ROWS, RATES_WIDTH};
use crate::ui::view::scale::Scale;

/// The maximum width of the text panels, which fits the longest callout and line of keys.
const MAX_TEXT_WIDTH: i32 = 20;
const MIN_TEXT_WIDTH: i32 = 8;
const MIN_KEYS_WIDTH: i32 = 12;
const CALLOUT_ROWS: i32 = 4;
const SCORE_ROWS: i32 = 12;

impl Layout {
    pub(super) fn min_modern_panel_width(previews: Scale) -> i32 {
        box_width(previews).max(MIN_TEXT_WIDTH)
    }

    pub(super) fn add_modern_panels(&mut self, body: Rect, needs: LayoutInputs, previews: Scale) {
        const GUTTER: i32 = 1;
        self.preview_scale = previews;
        let frame = self.well_frame();
        // If the well is short, the panels extend below its floor.
        let band = Rect { y: frame.y, height: frame.height.max(body.bottom() - frame.y), ..body };
        let room = frame.x.min(body.right() - frame.right()) - GUTTER;
        let left = |width| Rect { x: frame.x - GUTTER - width, width, ..band };
        let right = |width| Rect { x: frame.right() + GUTTER, width, ..band };
        let (boxes, text) = (box_width(previews), room.min(MAX_TEXT_WIDTH));
        let end_of = |layout: &Self, panel| {
            layout.panel(panel).map_or(0, |it: Rect| it.height + i32::from(previews != Scale::Tiny))
        };

        self.stack_panels(left(boxes), &[self.hold(needs)]);
        let top = end_of(self, Panel::Hold);
        let rows = band.height - top;
        let score_rows = if rows >= SCORE_ROWS + CALLOUT_ROWS { SCORE_ROWS } else { rows };
        self.place(Panel::BareScore, left(text).rows(top, score_rows));
        self.place(Panel::Callout, left(text).rows(top + score_rows, rows - score_rows));

        let rates = Rect { x: right(boxes).right() + 2 * GUTTER, width: RATES_WIDTH, ..band };
        if rates.right() < body.right() && self.scale != Scale::Tiny {
            let rows = RATES_ROWS.min(band.height - BRIEF_ROWS - top);
            self.place(Panel::Rates, rates.rows(top, rows));
        }

        // The preview queue has priority over the brief help, since a key opens the full key list.
        self.stack_panels(right(boxes), &[self.next(needs)]);
        let top = end_of(self, Panel::Next).min(band.height - BRIEF_ROWS);
        let top = top.max(self.panel(Panel::Rates).map_or(0, |it| it.bottom() - band.y));
        if top >= self.panel(Panel::Next).map_or(0, |next| next.height) && text >= MIN_KEYS_WIDTH {
            self.place(Panel::BriefHelp, right(text).rows(top, band.height - top).inset(1, 0));
        }
    }

    pub(super) fn place(&mut self, panel: Panel, area: Rect) {
        self.panels[panel as usize] = Some(area).filter(|it| it.height > 0);
    }
}
