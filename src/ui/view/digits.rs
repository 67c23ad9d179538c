//! A font of large digits, five blocks high.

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

/// Renders a number or a time as page lines. Returns `None` if it is wider than `columns`, or has a
/// character that the font lacks.
pub fn large(text: &str, scale: Scale, color: DigitColor, columns: i32) -> Option<Vec<PageLine>> {
    let row = |font_row: &str| {
        let parts = text.chars().map(|ch| font_row.split(' ').nth(CHARS.find(ch)?));
        Some(parts.collect::<Option<Vec<_>>>()?.join(" "))
    };
    let mut rows: Vec<String> = FONT.into_iter().map(row).collect::<Option<_>>()?;
    if scale == Scale::Tiny {
        // Five half rows leave one spare. It goes on top, as a gap below the previous line.
        rows.insert(0, rows[0].replace('#', "."));
    }
    let line = |rows: &[String]| PageLine::Blocks { rows: rows.into(), scale, color };
    let lines = rows.chunks(scale.cells_in(1) as usize).map(line);
    (scale.columns(rows[0].len() as i32) <= columns).then(|| lines.collect())
}
