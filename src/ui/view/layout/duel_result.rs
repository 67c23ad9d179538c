//! The layout at the end of a duel: two wells, with the result between them.

use super::{Layout, LayoutInputs, ResultLayout, min_screen, scale_for};
use crate::engine::Size;
use crate::ui::view::canvas::Rect;
use crate::ui::view::scale::Scale;

/// The allowed widths of the match result, which is drawn between the wells.
const RESULT_WIDTHS: std::ops::RangeInclusive<i32> = 14..=36;
const ROOMY_RESULT: i32 = 32;

impl Layout {
    /// Lays out both wells at the largest scale, if any, that leaves room for the result.
    pub fn duel_result(screen: Size, needs: LayoutInputs) -> Option<ResultLayout> {
        let scale = scale_for(screen, needs, needs.well(Scale::Large).width + ROOMY_RESULT);
        let between = |scale| screen.width - 2 * needs.well(scale).width;
        let is_tight = between(scale) < ROOMY_RESULT && screen.encloses(min_screen(needs.board));
        let scale = if is_tight { Scale::Narrow } else { scale };
        let width = Some(between(scale).min(*RESULT_WIDTHS.end()))
            .filter(|it| RESULT_WIDTHS.contains(it))?;
        let (rows, body) = Self::without_panels(Rect::of(screen), needs, scale);
        let middle = body.centered(Size::new(width, body.height));
        let side = |x, banner| Self { well: Rect { x, ..rows.well }, banner, ..rows.clone() };
        let ours = side(middle.x - rows.well.width - 1, rows.banner);
        Some(ResultLayout { sides: [ours, side(middle.right() + 1, None)], middle })
    }
}
