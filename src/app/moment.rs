//! The time, as the event loop last read it, and new games' identities.

use crate::engine::{Micros, Setup};
use crate::play::local_time::LocalTime;
use crate::play::log::{GameId, Header};
use std::hash::{BuildHasher, RandomState};
use std::time::{Instant, SystemTime};
use time::{OffsetDateTime, PrimitiveDateTime, UtcOffset};

pub const SECONDS_A_DAY: i64 = 24 * 60 * 60;

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// Since the program began.
    pub now: Micros,
    pub unix_time: i64,
    /// Seconds by which a distant host is ahead of that. Its clock decides the day.
    pub host_ahead: i64,
}

impl Moment {
    pub fn since(start: Instant) -> Self {
        let unix_time = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64);
        Self { now: Micros(start.elapsed().as_micros() as u64), unix_time, host_ahead: 0 }
    }

    /// In days since 1970, by UTC.
    pub fn today(self) -> u32 {
        (self.unix_time.saturating_add(self.host_ahead) / SECONDS_A_DAY).clamp(0, u16::MAX.into())
            as u32
    }

    pub fn daily_setup(self) -> Setup {
        Setup::daily(self.today())
    }

    pub fn new_header(self, setup: Setup) -> Header {
        Header { id: GameId(random()), started: self.unix_time, setup, opponent: None }
    }
}

/// Each hasher that the standard library builds has a new key, which starts from the system's.
pub fn random() -> u64 {
    RandomState::new().hash_one(())
}

/// Converts seconds since 1970 to local time, with the UTC offset that applied at that moment.
pub fn local_time(unix_time: i64) -> LocalTime {
    let moment =
        OffsetDateTime::from_unix_timestamp(unix_time).unwrap_or(OffsetDateTime::UNIX_EPOCH);
    let local = UtcOffset::local_offset_at(moment).ok().and_then(|it| moment.checked_to_offset(it));
    let local = local.unwrap_or(moment);
    LocalTime(Some(PrimitiveDateTime::new(local.date(), local.time())))
}

/// Converts a local time to seconds since 1970. When the clocks go back, a local time occurs twice, and
/// either moment may be returned.
pub fn unix_time_of(LocalTime(time): LocalTime) -> Option<i64> {
    let time = time?;
    let with_offset_at =
        |moment| time.assume_offset(UtcOffset::local_offset_at(moment).unwrap_or(UtcOffset::UTC));
    // The first guess can lie on the other side of a change of offset, so a second follows it.
    Some(with_offset_at(with_offset_at(time.assume_utc())).unix_timestamp())
}
