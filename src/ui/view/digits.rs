//! Large figures, five blocks high.

use super::page::{Line, Mood};
use super::scale::Scale;

const FONT: [&str; 5] = [
    "### .#. ### ### #.# ### ### ### ### ### . . ..",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# # . ..",
    "#.# .#. ### .## ### ### ### ..# ### ### . . ##",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# # . ..",
    "### ### ### ### ..# ### ### ..# ### ### . # ..",
];
const MARKS: &str = "0123456789:.-";

/// A number or a time as lines of a page, unless it needs more than this many columns.
pub fn large(figure: &str, scale: Scale, mood: Mood, columns: i32) -> Option<Vec<Line>> {
    let row = |font_row: &str| {
        figure
            .chars()
            .map(|mark| font_row.split(' ').nth(MARKS.find(mark)?))
            .collect::<Option<Vec<_>>>()
            .map(|it| it.join(" "))
    };
    let mut rows: Vec<String> = FONT.into_iter().map(row).collect::<Option<_>>()?;
    // The spare half row goes above, which keeps it off the line before.
    rows.splice(
        ..0,
        (scale == Scale::Tiny).then(|| rows[0].replace('#', ".")).into_iter().collect::<Vec<_>>(),
    );
    let lines = rows.chunks(scale.cells_in(1) as usize).map(|rows| Line::Blocks {
        rows: rows.into(),
        scale,
        mood,
    });
    (scale.columns(rows[0].len() as i32) <= columns).then(|| lines.collect())
}
