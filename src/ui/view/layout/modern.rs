//! The layout of modern games: all of it close around the well, and little of it framed.
//!
//! ```text
//!     [ HOLD ] |          | [ NEXT ]
//!      figures |   well   | [      ]
//!      callout |__________| keys
//! ```

use super::{Layout, LayoutNeeds, Panel, box_width};
use crate::ui::view::canvas::Rect;
use crate::ui::view::panels::help::BRIEF_ROWS;
use crate::ui::view::panels::rates;
use crate::ui::view::scale::Scale;

/// Room for the longest callout and the longest line of keys.
const WIDEST_TEXT: i32 = 20;
const LEAST_TEXT: i32 = 8;
const LEAST_FOR_KEYS: i32 = 12;
const CALLOUT_ROWS: i32 = 4;
const FIGURES_ROWS: i32 = 12;

impl Layout {
    pub(super) fn has_room_for_modern_panels(
        screen_width: i32,
        well_width: i32,
        previews: Scale,
    ) -> bool {
        (screen_width - well_width) / 2 > box_width(previews).max(LEAST_TEXT)
    }

    pub(super) fn add_modern_panels(&mut self, body: Rect, needs: LayoutNeeds, previews: Scale) {
        const GUTTER: i32 = 1;
        self.preview_scale = previews;
        let frame = self.well_frame();
        // Beside a short well the wings go on below it.
        let band = Rect { y: frame.y, height: frame.height.max(body.bottom() - frame.y), ..body };
        let room = frame.x.min(body.right() - frame.right()) - GUTTER;
        let left = |width| Rect { x: frame.x - GUTTER - width, width, ..band };
        let right = |width| Rect { x: frame.right() + GUTTER, width, ..band };
        let (boxes, text) = (box_width(previews), room.min(WIDEST_TEXT));
        let end_of = |layout: &Self, panel| {
            layout.panel(panel).map_or(0, |it: Rect| it.height + i32::from(previews != Scale::Tiny))
        };

        self.fill(left(boxes), &[self.hold(needs)]);
        let top = end_of(self, Panel::Hold);
        let rows = band.height - top;
        let figures_rows = if rows >= FIGURES_ROWS + CALLOUT_ROWS { FIGURES_ROWS } else { rows };
        self.place(Panel::BareScore, left(text).rows(top, figures_rows));
        self.place(Panel::Callout, left(text).rows(top + figures_rows, rows - figures_rows));

        let beyond_queue =
            Rect { x: right(boxes).right() + 2 * GUTTER, width: rates::WIDTH, ..band };
        if beyond_queue.right() < body.right() && self.scale != Scale::Tiny {
            self.place(
                Panel::Rates,
                beyond_queue.rows(top, rates::ROWS.min(band.height - BRIEF_ROWS - top)),
            );
        }

        // The queue comes before the keys, which the help key shows in any case.
        self.fill(right(boxes), &[self.next(needs)]);
        let top = end_of(self, Panel::Next).min(band.height - BRIEF_ROWS);
        let top = top.max(self.panel(Panel::Rates).map_or(0, |it| it.bottom() - band.y));
        if top >= self.panel(Panel::Next).map_or(0, |next| next.height) && text >= LEAST_FOR_KEYS {
            self.place(Panel::BriefHelp, right(text).rows(top, band.height - top).inset(1, 0));
        }
    }

    fn place(&mut self, panel: Panel, area: Rect) {
        self.panels[panel as usize] = Some(area).filter(|it| it.height > 0);
    }
}
