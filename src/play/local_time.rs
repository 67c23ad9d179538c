//! The date and time of a score. It is parsed, so a forged score cannot use it to display text.

use std::fmt;
use time::macros::format_description;
use time::{Date, PrimitiveDateTime};

/// A time in the time zone of the machine with the score file, or `None` if it was unreadable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalTime(pub Option<PrimitiveDateTime>);

impl LocalTime {
    /// Reads `YYYY-MM-DD HH:MM:SS`.
    pub fn parse(text: &str) -> Self {
        let format = format_description!("[year]-[month]-[day] [hour]:[minute]:[second]");
        Self(PrimitiveDateTime::parse(text, format).ok())
    }

    pub(crate) fn date(self) -> Option<Date> {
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
