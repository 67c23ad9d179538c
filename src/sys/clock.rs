//! The system's clocks, and the random numbers from which new games get their seeds and ids.

use crate::engine::{Micros, Setup};
use crate::play::local_time::LocalTime;
use crate::play::log::{GameId, Header};
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::time::{Instant, SystemTime};
use time::{OffsetDateTime, PrimitiveDateTime, UtcOffset};

pub(crate) const SECONDS_A_DAY: i64 = 24 * 60 * 60;

/// Returns the time since this function was first called. It never goes backwards.
pub(crate) fn now() -> Micros {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    Micros(START.elapsed().as_micros() as u64)
}

/// Returns the seconds since 1970.
pub(crate) fn unix_time() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64)
}

/// Returns the microseconds since 1970.
pub(crate) fn unix_micros() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64)
}

/// Converts seconds since 1970 to days since 1970. Days begin at midnight UTC.
pub(crate) fn day_of(unix_time: i64) -> u32 {
    (unix_time / SECONDS_A_DAY).clamp(0, u16::MAX.into()) as u32
}

/// Returns the header of a game that starts now, with a new random id.
pub(crate) fn new_header(setup: Setup) -> Header {
    Header { id: GameId(random()), started: unix_time(), setup, opponent: None }
}

/// The standard library gives each new hasher a random key, so hashing nothing yields a random
/// number.
pub(crate) fn random() -> u64 {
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

/// Converts a local time to seconds since 1970. When the clocks go back, a local time occurs twice,
/// and either moment may be returned.
pub(crate) fn unix_time_of(LocalTime(time): LocalTime) -> Option<i64> {
    let time = time?;
    let with_offset_at =
        |moment| time.assume_offset(UtcOffset::local_offset_at(moment).unwrap_or(UtcOffset::UTC));
    // The first guess can lie on the other side of a change of offset, so a second follows it.
    Some(with_offset_at(with_offset_at(time.assume_utc())).unix_timestamp())
}
