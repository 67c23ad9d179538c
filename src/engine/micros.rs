//! Time is an integer, so that a game plays out the same on every machine.

use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Div, Mul, Sub};

/// A duration in microseconds, or a moment given as the duration since some start.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Micros(pub u64);

impl Micros {
    pub const ZERO: Self = Self(0);

    pub const fn millis(millis: u64) -> Self {
        Self(millis * 1000)
    }

    pub const fn seconds(seconds: u64) -> Self {
        Self::millis(seconds * 1000)
    }

    pub const fn as_millis(self) -> u64 {
        self.0 / 1000
    }

    pub const fn as_seconds(self) -> u64 {
        self.0 / 1_000_000
    }

    pub(crate) const fn floor_to_milli(self) -> Self {
        Self::millis(self.as_millis())
    }

    pub(crate) const fn ceil_to_milli(self) -> Self {
        Self::millis(self.0.div_ceil(1000))
    }

    /// Returns the first multiple of `step` that is later than this moment.
    pub(crate) const fn next_multiple(self, step: Self) -> Self {
        Self((self.0 / step.0 + 1) * step.0)
    }

    pub fn earliest(deadlines: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        deadlines.into_iter().flatten().min()
    }
}

impl Add for Micros {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Micros {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// Subtraction saturates at zero, so the time left until a moment in the past is zero.
impl Sub for Micros {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Micros {
    type Output = Self;
    fn mul(self, factor: u64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<u64> for Micros {
    type Output = Self;
    fn div(self, divisor: u64) -> Self {
        Self(self.0 / divisor)
    }
}
