//! The date on a score. It is a parsed value, so no text that a player wrote can pass through it.

use std::fmt;
use time::macros::format_description;
use time::{Date, PrimitiveDateTime};

/// A time on the clock of the machine that keeps the score, or none if its record has no readable one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalTime(pub Option<PrimitiveDateTime>);

impl LocalTime {
    /// Reads `YYYY-MM-DD HH:MM:SS`.
    pub fn parse(text: &str) -> Self {
        let format = format_description!("[year]-[month]-[day] [hour]:[minute]:[second]");
        Self(PrimitiveDateTime::parse(text, format).ok())
    }

    pub fn date(self) -> Option<Date> {
        self.0.map(PrimitiveDateTime::date)
    }
}

impl fmt::Display for LocalTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(time) = self.0 else { return f.pad("-") };
        let (hour, minute, second) = time.as_hms();
        f.pad(&format!("{} {hour:02}:{minute:02}:{second:02}", time.date()))
    }
}
