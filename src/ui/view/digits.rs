//! Large figures, five blocks high.

use super::page::{DigitColor, PageLine};
use super::scale::Scale;

const FONT: [&str; 5] = [
    "### .#. ### ### #.# ### ### ### ### ### . . ..",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# # . ..",
    "#.# .#. ### .## ### ### ### ..# ### ### . . ##",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# # . ..",
    "### ### ### ### ..# ### ### ..# ### ### . # ..",
];
const CHARS: &str = "0123456789:.-";

/// A number or a time as lines of a page, unless it needs more than this many columns.
pub fn large(figure: &str, scale: Scale, color: DigitColor, columns: i32) -> Option<Vec<PageLine>> {
    let row = |font_row: &str| {
        figure
            .chars()
            .map(|ch| font_row.split(' ').nth(CHARS.find(ch)?))
            .collect::<Option<Vec<_>>>()
            .map(|it| it.join(" "))
    };
    let mut rows: Vec<String> = FONT.into_iter().map(row).collect::<Option<_>>()?;
    // The spare half row goes above, which keeps it off the line before.
    rows.splice(
        ..0,
        (scale == Scale::Tiny).then(|| rows[0].replace('#', ".")).into_iter().collect::<Vec<_>>(),
    );
    let lines = rows.chunks(scale.cells_in(1) as usize).map(|rows| PageLine::Blocks {
        rows: rows.into(),
        scale,
        color,
    });
    (scale.columns(rows[0].len() as i32) <= columns).then(|| lines.collect())
}
