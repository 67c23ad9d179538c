//! Figures three rows high, drawn with the lines that every terminal has.

pub const ROWS: usize = 3;

const DIGITS: [&str; ROWS] = [
    "┌─┐ ─┐  ──┐ ──┐ ┐ ┐ ┌── ┌── ──┐ ┌─┐ ┌─┐",
    "│ │  │  ┌─┘  ─┤ └─┤ └─┐ ├─┐   │ ├─┤ └─┤",
    "└─┘ ─┴─ └── ──┘   ┴ ──┘ └─┘   ┴ └─┘ ──┘",
];
const COLUMNS: usize = 3;

/// A number or a time, as rows of equal width.
pub fn large(figure: &str) -> [String; ROWS] {
    std::array::from_fn(|row| {
        let part = |mark: char| match mark.to_digit(10) {
            Some(digit) => {
                DIGITS[row].chars().skip(digit as usize * (COLUMNS + 1)).take(COLUMNS).collect()
            }
            None if row == if mark == '.' { ROWS - 1 } else { ROWS / 2 } => mark.to_string(),
            None => " ".to_owned(),
        };
        figure.chars().map(part).collect::<Vec<String>>().join(" ")
    })
}
