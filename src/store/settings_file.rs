//! Reads the settings file, and changes single values in it.

use super::text_file::{self, TextLine};
use crate::engine::Named;
use crate::settings::{BadValue, DEFAULT, Setting, Settings};
use crate::text::LineError;
use std::io;
use std::ops::Range;
use std::path::Path;

/// Reads the text of a settings file. A bad line is skipped, and added to `errors`. `check_theme`
/// says what is wrong with a theme that the file names.
pub fn parse(
    text: &str,
    check_theme: impl Fn(&str) -> Result<(), String>,
    errors: &mut Vec<LineError>,
) -> Settings {
    let mut settings = Settings::default();
    let mut read = |line| {
        let Some(Assignment { setting, value, .. }) = Assignment::parse(line)? else {
            return Ok(());
        };
        if setting == Setting::Theme && !value.eq_ignore_ascii_case(DEFAULT) {
            check_theme(value)?;
        }
        settings.set(setting, value).map_err(|BadValue| {
            format!("{} cannot be '{value}'; use {}", setting.name(), setting.allowed())
        })
    };
    for (text, line) in text.lines().zip(1..) {
        errors.extend(read(text).err().map(|cause| LineError { line, cause }));
    }
    settings
}

/// One `NAME = VALUE` line of the file.
struct Assignment<'a> {
    setting: Setting,
    value: &'a str,
    /// The byte range of the value in its line, including any quotes.
    span: Range<usize>,
}

impl<'a> Assignment<'a> {
    /// Parses one line. Returns `None` for a blank line or a comment.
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
        let span = start..start + value.trim().len();
        Ok(Some(Self { setting, span, value: value.trim().trim_matches(['"', '\'']) }))
    }
}

/// Returns every theme that a settings file names, even in lines that are commented out.
pub fn themes_named(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(theme_in)
}

fn theme_in(line: &str) -> Option<&str> {
    let assignment = Assignment::parse(line.trim_start_matches(['#', ' ', '\t'])).ok()??;
    (assignment.setting == Setting::Theme).then_some(assignment.value)
}

/// Changes one value in the file, and nothing else. If it replaces a theme for which `is_own_theme`
/// is true, the old line stays as a comment, so that the menu can offer that theme again.
pub fn save(
    path: &Path,
    setting: Setting,
    value: &str,
    is_own_theme: impl Fn(&str) -> bool,
) -> io::Result<()> {
    text_file::edit(path, &blank_file(), |lines| {
        let last_assignment = lines.iter().enumerate().rev().find_map(|(index, line)| {
            let assignment = Assignment::parse(&line.text).ok()??;
            (assignment.setting == setting).then_some((index, assignment.span))
        });
        let Some((index, span)) = last_assignment else {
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
