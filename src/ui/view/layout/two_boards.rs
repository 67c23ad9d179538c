//! The layouts for a match: two wells side by side, with the result between them at the end.

use super::{
    Layout, LayoutInputs, MIN_WIDE, NARROW, ResultLayout, box_width, min_screen, scale_for,
};
use crate::engine::Size;
use crate::ui::view::canvas::Rect;
use crate::ui::view::scale::Scale;

/// The maximum number of blank columns around each player's side of the screen.
const WIDEST_MARGIN: i32 = 7;
/// The allowed widths of the match result, which is drawn between the wells.
const RESULT_WIDTHS: std::ops::RangeInclusive<i32> = 14..=36;
const ROOMY_RESULT: i32 = 32;

impl Layout {
    /// Returns the layout of our board, and of the opponent's if there is room for it.
    pub fn versus(screen: Size, needs: LayoutInputs) -> (Self, Option<Self>) {
        let half = Size::new(screen.width / 2, screen.height);
        let scale = scale_for(screen, needs, screen.width - half.width + NARROW + 2);
        let bare = needs.well(scale).width + 1;
        if screen.width < 2 * bare + NARROW || scale == Scale::Tiny {
            return Self::cramped(screen, needs, scale)
                .unwrap_or_else(|| (Self::solo(screen, needs), None));
        }
        let (rows, body) = Self::without_panels(Rect::of(screen), needs, scale);
        let is_roomy = scale == Scale::Large && half.width >= bare + MIN_WIDE + 2;
        let (column, preview_scale) =
            if is_roomy { (MIN_WIDE, Scale::Large) } else { (NARROW, Scale::Compact) };
        let their_column = if half.width >= bare + column { column } else { 0 };
        let margin = ((screen.width - 2 * bare - column - their_column) / 2).min(WIDEST_MARGIN);
        let side = |x, column, banner| {
            let mut layout = Self { preview_scale, banner, ..rows.clone() };
            let requests = [layout.hold(needs), layout.next(needs)];
            let area = Rect { x, width: bare + column + margin, ..body };
            layout.add_right_column(area, column, &requests);
            layout
        };
        let left = (screen.width - 2 * (bare + margin) - column - their_column) / 2;
        let theirs = side(left + bare + column + margin, their_column, None);
        (side(left, column, rows.banner), Some(theirs))
    }

    /// Lays out a match on a narrow screen. The opponent's cells are one column wide, and our HOLD
    /// and NEXT UP panels go between the wells.
    fn cramped(screen: Size, needs: LayoutInputs, scale: Scale) -> Option<(Self, Option<Self>)> {
        let small = if scale == Scale::Tiny { scale } else { Scale::Narrow };
        let (mut ours, body) = Self::without_panels(Rect::of(screen), needs, scale);
        let (mut theirs, _) = Self::without_panels(Rect::of(screen), needs, small);
        let wells = needs.well(scale).width + needs.well(small).width;
        let has_frames = screen.width >= wells + NARROW + 2 && scale != Scale::Tiny;
        ours.preview_scale =
            if has_frames { Scale::Compact } else { needs.small_previews.unwrap_or(small) };
        let column = box_width(ours.preview_scale);
        let spare = Some(screen.width - wells - column).filter(|&spare| spare >= 0)?;
        let gutter = (spare / 2).min(1);
        ours.well.x = (spare - 2 * gutter) / 2 + 1;
        let x = ours.well.right() + 1 + gutter;
        ours.stack_panels(Rect { x, width: column, ..body }, &[ours.hold(needs), ours.next(needs)]);
        (theirs.well.x, theirs.banner) = (x + column + gutter + 1, None);
        Some((ours, Some(theirs)))
    }

    /// Lays out both wells at the largest scale, if any, that leaves room for the result.
    pub fn match_result(screen: Size, needs: LayoutInputs) -> Option<ResultLayout> {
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
