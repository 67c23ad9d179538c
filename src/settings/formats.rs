//! The kinds of value that settings take.

use super::row::Format;
use crate::engine::{Micros, Mode, Named, Randomizer, Setup, SoftDropRate};
use crate::net::host::{HostName, HostProgram};
use std::ops::RangeInclusive;

pub(crate) const NO_HOST: &str = "none";
pub(crate) const INSTANT: &str = "instant";
const HIGHEST_LEVEL: u32 = 30;
const MAX_MILLISECONDS: u32 = 1000;
const FASTEST_SOFT_DROP: u32 = 100;

pub fn number_in(range: RangeInclusive<u32>, text: &str) -> Option<u32> {
    text.parse().ok().filter(|number| range.contains(number))
}

pub fn switch_name(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

pub(crate) fn named<T: Named>() -> Format<T> {
    Format { parse: T::from_name, show: |it| it.name().into(), allowed: || T::names(T::ALL) }
}

pub(crate) const SOLO_MODE: Format<Mode> = Format {
    parse: |text| Mode::from_name(text).filter(|mode| Mode::SOLO.contains(mode)),
    show: |mode| mode.name().into(),
    allowed: || Mode::names(Mode::SOLO),
};

pub(crate) const SWITCH: Format<bool> = Format {
    parse: |text| match text.to_ascii_lowercase().as_str() {
        "on" | "yes" | "true" => Some(true),
        "off" | "no" | "false" => Some(false),
        _ => None,
    },
    show: |&is_on| switch_name(is_on).into(),
    allowed: || "on, off".into(),
};

pub(crate) const MILLISECONDS: Format<Micros> = Format {
    parse: |text| number_in(0..=MAX_MILLISECONDS, text).map(|it| Micros::millis(it.into())),
    show: |time| time.as_millis().to_string(),
    allowed: || format!("milliseconds from 0 to {MAX_MILLISECONDS}"),
};

pub(crate) const LEVEL: Format<u32> = Format {
    parse: |text| number_in(0..=HIGHEST_LEVEL, text),
    show: u32::to_string,
    allowed: || format!("a number from 0 to {HIGHEST_LEVEL}, as far as the rules go"),
};

pub(crate) const SPRINT_LINES: Format<u32> = Format {
    parse: |text| number_in(Setup::SPRINT_LINES, text),
    show: u32::to_string,
    allowed: || format!("a sprint's length, from 1 to {}", Setup::SPRINT_LINES.end()),
};

pub(crate) const PREVIEWS: Format<u8> = Format {
    parse: |text| text.parse().ok().filter(|&count| count <= Setup::MAX_PREVIEWS),
    show: u8::to_string,
    allowed: || format!("a number from 0 to {}", Setup::MAX_PREVIEWS),
};

pub(crate) const RANDOMIZER: Format<Randomizer> = Format {
    parse: Randomizer::from_name,
    show: Randomizer::to_string,
    allowed: || format!("uniform, nes, bag, or bag:N with N from 1 to {}", Randomizer::MAX_COPIES),
};

pub(crate) const SOFT_DROP: Format<SoftDropRate> = Format {
    parse: |text| match number_in(1..=FASTEST_SOFT_DROP, text) {
        Some(times) => Some(SoftDropRate::TimesGravity(times.into())),
        None => text.eq_ignore_ascii_case(INSTANT).then_some(SoftDropRate::Instant),
    },
    show: |rate| match rate {
        SoftDropRate::TimesGravity(times) => times.to_string(),
        _ => INSTANT.into(),
    },
    allowed: || {
        format!("how many times faster than gravity, from 1 to {FASTEST_SOFT_DROP}, or {INSTANT}")
    },
};

pub(crate) const THEME: Format<String> = Format {
    parse: |text| (!text.is_empty()).then(|| text.into()),
    show: String::clone,
    allowed: || "a theme's name, or the path of a theme file".into(),
};

pub(crate) const HOST: Format<HostName> = Format {
    parse: HostName::parse,
    show: HostName::to_string,
    allowed: || format!("HOST or USER@HOST, as ssh knows it, or {NO_HOST}"),
};

pub(crate) const HOST_PROGRAM: Format<HostProgram> = Format {
    parse: HostProgram::parse,
    show: HostProgram::to_string,
    allowed: || "the game's path on that host, without ', ! or \\".into(),
};
