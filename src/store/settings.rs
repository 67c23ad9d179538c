//! The choices that a player can keep from one run to the next. Flags are read by the same code.

use super::text_file::{self, TextLine};
use crate::engine::{Micros, Mode, Named, Overrides, Preset, Randomizer, Setup, SoftDropRate};
use crate::net::audience::WatchPolicy;
use crate::net::host::HostName;
use crate::net::host::{HostProgram, RemoteHost};
use crate::text::LineError;
use std::io;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Setting {
    Rules,
    Mode,
    Level,
    Theme,
    Randomizer,
    Previews,
    Ghost,
    Das,
    Arr,
    Sound,
    Utf8,
    Watchers,
    Host,
    Music,
    Guide,
    Color,
    Lines,
    Sdf,
    HostProgram,
}

/// The value that leaves a setting to the rule set or to the program.
pub const DEFAULT: &str = "default";
const NO_HOST: &str = "none";
const INSTANT: &str = "instant";
const SOFT_DROP_FACTORS: RangeInclusive<u32> = 1..=100;
const LEVELS: RangeInclusive<u32> = 0..=30;
const MILLISECONDS: RangeInclusive<u32> = 0..=1000;

impl Setting {
    /// The values that it takes, for messages and for the comments of the file.
    pub fn allowed(self) -> String {
        match self {
            Self::Rules => Named::names(Preset::ALL),
            Self::Mode => Mode::names(Mode::SOLO),
            Self::Level => format!("a number from 0 to {}, as far as the rules go", LEVELS.end()),
            Self::Theme => "a theme's name, or the path of a theme file".into(),
            Self::Randomizer => {
                format!("uniform, nes, bag, or bag:N with N from 1 to {}", Randomizer::MAX_COPIES)
            }
            Self::Previews => format!("a number from 0 to {}", Setup::MAX_PREVIEWS),
            Self::Ghost | Self::Sound | Self::Utf8 | Self::Music | Self::Guide | Self::Color => {
                "on, off".into()
            }
            Self::Lines => format!("a sprint's length, from 1 to {}", Setup::SPRINT_LINES.end()),
            Self::Sdf => format!(
                "how many times faster than gravity, from 1 to {}, or {INSTANT}",
                SOFT_DROP_FACTORS.end()
            ),
            Self::Watchers => Named::names(WatchPolicy::ALL),
            Self::Host => format!("HOST or USER@HOST, as ssh knows it, or {NO_HOST}"),
            Self::HostProgram => "the game's path on that host, without ', ! or \\".into(),
            Self::Das | Self::Arr => format!("milliseconds from 0 to {}", MILLISECONDS.end()),
        }
    }
}

/// What is `None` has not been chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub rules: Option<Preset>,
    pub mode: Option<Mode>,
    pub level: Option<u32>,
    pub theme: Option<String>,
    pub overrides: Overrides,
    pub das: Option<Micros>,
    pub arr: Option<Micros>,
    pub sdf: Option<SoftDropRate>,
    pub sound: Option<bool>,
    pub utf8: Option<bool>,
    pub watchers: Option<WatchPolicy>,
    pub host: Option<HostName>,
    pub host_program: Option<HostProgram>,
    pub music: Option<bool>,
    pub guide: Option<bool>,
    /// Whether each rule set has its own theme, unless another is named.
    pub color: Option<bool>,
}

/// The value is not one of those that the setting allows.
#[derive(Debug, PartialEq, Eq)]
pub struct BadValue;

pub fn number_in(range: RangeInclusive<u32>, text: &str) -> Option<u32> {
    text.parse().ok().filter(|number| range.contains(number))
}

fn switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "on" | "yes" | "true" => Some(true),
        "off" | "no" | "false" => Some(false),
        _ => None,
    }
}

pub fn switch_name(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

impl Choices {
    pub fn set(&mut self, setting: Setting, text: &str) -> Result<(), BadValue> {
        fn store<T>(slot: &mut Option<T>, text: &str, value: Option<T>) -> Result<(), BadValue> {
            *slot = if text.eq_ignore_ascii_case(DEFAULT) {
                None
            } else {
                Some(value.ok_or(BadValue)?)
            };
            Ok(())
        }
        let millis = || number_in(MILLISECONDS, text).map(|millis| Micros::millis(millis.into()));
        let previews = || number_in(0..=Setup::MAX_PREVIEWS.into(), text).map(|count| count as u8);
        match setting {
            Setting::Rules => store(&mut self.rules, text, Preset::from_name(text)),
            Setting::Mode => store(
                &mut self.mode,
                text,
                Mode::from_name(text).filter(|it| Mode::SOLO.contains(it)),
            ),
            Setting::Level => store(&mut self.level, text, number_in(LEVELS, text)),
            Setting::Theme => store(&mut self.theme, text, (!text.is_empty()).then(|| text.into())),
            Setting::Randomizer => {
                store(&mut self.overrides.randomizer, text, Randomizer::from_name(text))
            }
            Setting::Previews => store(&mut self.overrides.previews, text, previews()),
            Setting::Ghost => store(&mut self.overrides.ghost, text, switch(text)),
            Setting::Das => store(&mut self.das, text, millis()),
            Setting::Arr => store(&mut self.arr, text, millis()),
            Setting::Sound => store(&mut self.sound, text, switch(text)),
            Setting::Utf8 => store(&mut self.utf8, text, switch(text)),
            Setting::Music => store(&mut self.music, text, switch(text)),
            Setting::Guide => store(&mut self.guide, text, switch(text)),
            Setting::Color => store(&mut self.color, text, switch(text)),
            Setting::Lines => {
                store(&mut self.overrides.lines, text, number_in(Setup::SPRINT_LINES, text))
            }
            Setting::Sdf if text.eq_ignore_ascii_case(INSTANT) => {
                store(&mut self.sdf, text, Some(SoftDropRate::Instant))
            }
            Setting::Sdf => store(
                &mut self.sdf,
                text,
                number_in(SOFT_DROP_FACTORS, text).map(|it| SoftDropRate::TimesGravity(it.into())),
            ),
            Setting::Watchers => store(&mut self.watchers, text, WatchPolicy::from_name(text)),
            Setting::Host if text.eq_ignore_ascii_case(NO_HOST) => self.set(setting, DEFAULT),
            Setting::Host => store(&mut self.host, text, HostName::parse(text)),
            Setting::HostProgram => store(&mut self.host_program, text, HostProgram::parse(text)),
        }
    }

    pub fn destination(&self) -> Option<RemoteHost> {
        Some(RemoteHost {
            host: self.host.clone()?,
            program: self.host_program.clone().unwrap_or_default(),
        })
    }

    /// The value as [`set`](Self::set) reads it.
    pub fn get(&self, setting: Setting) -> String {
        let millis = |time: Option<Micros>| time.map(|time| time.as_millis().to_string());
        let switch = |value: Option<bool>| value.map(|is_on| switch_name(is_on).to_owned());
        let value = match setting {
            Setting::Rules => self.rules.map(|rules| rules.name().to_owned()),
            Setting::Mode => self.mode.map(|mode| mode.name().to_owned()),
            Setting::Level => self.level.map(|level| level.to_string()),
            Setting::Theme => self.theme.clone(),
            Setting::Randomizer => self.overrides.randomizer.map(|it| it.to_string()),
            Setting::Previews => self.overrides.previews.map(|count| count.to_string()),
            Setting::Ghost => switch(self.overrides.ghost),
            Setting::Das => millis(self.das),
            Setting::Arr => millis(self.arr),
            Setting::Sound => switch(self.sound),
            Setting::Utf8 => switch(self.utf8),
            Setting::Music => switch(self.music),
            Setting::Guide => switch(self.guide),
            Setting::Color => switch(self.color),
            Setting::Lines => self.overrides.lines.map(|lines| lines.to_string()),
            Setting::Sdf => self.sdf.map(|rate| {
                if let SoftDropRate::TimesGravity(times) = rate {
                    times.to_string()
                } else {
                    INSTANT.into()
                }
            }),
            Setting::Watchers => self.watchers.map(|it| it.name().to_owned()),
            Setting::Host => self.host.as_ref().map(HostName::to_string),
            Setting::HostProgram => self.host_program.as_ref().map(HostProgram::to_string),
        };
        value.unwrap_or_else(|| DEFAULT.to_owned())
    }

    /// Reads a settings file, skipping its bad lines. `check_theme` says what is wrong with a theme.
    pub fn parse(
        text: &str,
        check_theme: impl Fn(&str) -> Result<(), String>,
    ) -> (Self, Vec<LineError>) {
        let mut choices = Self::default();
        let mut read = |line| {
            let Some(Assignment { setting, value, .. }) = Assignment::parse(line)? else {
                return Ok(());
            };
            if setting == Setting::Theme && !value.eq_ignore_ascii_case(DEFAULT) {
                check_theme(value)?;
            }
            choices.set(setting, value).map_err(|BadValue| {
                format!("{} cannot be '{value}'; use {}", setting.name(), setting.allowed())
            })
        };
        let errors = text
            .lines()
            .zip(1..)
            .filter_map(|(text, line)| read(text).err().map(|cause| LineError { line, cause }));
        let errors = errors.collect();
        (choices, errors)
    }
}

struct Assignment<'a> {
    setting: Setting,
    value: &'a str,
    /// Where the value is in its line, with any quotes.
    span: Range<usize>,
}

impl<'a> Assignment<'a> {
    /// None for a blank line or a comment.
    fn parse(line: &'a str) -> Result<Option<Self>, String> {
        let starts_comment =
            |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with(char::is_whitespace);
        let end = line.match_indices('#').find(starts_comment).map_or(line.len(), |(at, _)| at);
        if line[..end].trim().is_empty() {
            return Ok(None);
        }
        let (name, value) = line[..end].split_once('=').ok_or("expected NAME = VALUE")?;
        let name = name.trim();
        let setting = Setting::from_name(name).ok_or_else(|| {
            format!("no setting is called '{name}'; there are {}", Named::names(Setting::ALL))
        })?;
        let start = end - if value.trim().is_empty() { value } else { value.trim_start() }.len();
        Ok(Some(Self {
            setting,
            span: start..start + value.trim().len(),
            value: value.trim().trim_matches(['"', '\'']),
        }))
    }
}

/// Every theme that the file names, also in lines that are commented out.
pub fn themes_named(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(theme_in)
}

fn theme_in(line: &str) -> Option<&str> {
    let assignment = Assignment::parse(line.trim_start_matches(['#', ' ', '\t'])).ok()??;
    (assignment.setting == Setting::Theme).then_some(assignment.value)
}

/// Changes one value in the file, and nothing else. A theme that `is_own_theme` is not forgotten:
/// its line stays as a comment, from which the menu can offer it again.
pub fn save(
    path: &Path,
    setting: Setting,
    value: &str,
    is_own_theme: impl Fn(&str) -> bool,
) -> io::Result<()> {
    text_file::edit(path, &blank_file(), |lines| {
        let span_in = |line: &TextLine| {
            Some(Assignment::parse(&line.text).ok()??)
                .filter(|it| it.setting == setting)
                .map(|it| it.span)
        };
        let Some((index, span)) =
            lines.iter().enumerate().rev().find_map(|(index, line)| Some((index, span_in(line)?)))
        else {
            lines.push(TextLine::new(format!("{} = {value}", setting.name())));
            return Ok(());
        };
        let is_only_mention =
            |name| lines.iter().filter(|line| theme_in(&line.text) == Some(name)).count() == 1;
        let own_theme = theme_in(&lines[index].text)
            .filter(|&name| name != value && is_own_theme(name) && is_only_mention(name));
        let reminder = own_theme
            .map(|_| TextLine::new(format!("# theme = {}", &lines[index].text[span.clone()])));
        lines[index].text.replace_range(span, value);
        lines.splice(index..index, reminder);
        Ok(())
    })
}

fn blank_file() -> String {
    let entry =
        |setting: &Setting| format!("\n# {}\n{} = {DEFAULT}\n", setting.allowed(), setting.name());
    let entries: String = Setting::ALL.iter().map(entry).collect();
    format!("# Settings of tetrominotris. Its menu writes here, and so may you.\n{entries}")
}
