//! This module updates a keymap file by changing only the keys that differ, so that the player's
//! comments and layout survive.

use super::Keymap;
use super::file::{Binding, KeyboardUse, parse_line};
use crate::ui::input::command::Command;
use crate::ui::input::key::Key;

pub struct Rewrite {
    /// The new text of each existing line, or None if the line is to be deleted.
    pub kept: Vec<Option<String>>,
    pub added: Vec<String>,
}

impl Keymap {
    /// Returns the edits that turn `lines`, which parse as `old`, into a file for this keymap.
    pub fn rewrite(&self, old: &Self, lines: &[&str]) -> Rewrite {
        let kept = lines.iter().map(|&line| Some(line.into())).collect();
        let mut rewrite = Rewrite { kept, added: Vec::new() };
        for command in Command::all().into_iter().map(Some).chain([None]) {
            if self.needs_rewrite(old, command) {
                rewrite.set_keys(
                    lines,
                    command,
                    &self.keys_of(command).collect::<Vec<_>>(),
                    self.keyboard,
                );
            }
        }
        rewrite
    }

    /// A command's lines need rewriting if its keys changed. They also do if one of its default
    /// keys became free, because a command that the file omits would inherit that key.
    fn needs_rewrite(&self, old: &Self, command: Option<Command>) -> bool {
        let is_freed = |key| old.bindings.contains_key(&key) && !self.bindings.contains_key(&key);
        !self.keys_of(command).eq(old.keys_of(command))
            || command.is_some_and(|command| Self::default().keys(command).any(is_freed))
    }
}

impl Rewrite {
    /// Gives a command exactly these keys. New keys go on its first line, or else on a new line.
    fn set_keys(
        &mut self,
        lines: &[&str],
        command: Option<Command>,
        keys: &[Key],
        keyboard: KeyboardUse,
    ) {
        let bindings = lines_that_bind(command, lines);
        let mut missing = missing_keys(command, keys, &bindings, keyboard);
        for (index, binding) in bindings {
            if !missing.is_empty() || !binding.keys.iter().all(|key| keys.contains(key)) {
                let added = std::mem::take(&mut missing);
                self.kept[index] = edit_line(lines[index], &binding, keys, added);
            }
        }
        if !missing.is_empty() {
            let name = command.map_or("NO-OP", Command::name);
            self.added.push(format!("{} = {name}", missing.join(" ")));
        }
    }
}

fn lines_that_bind(command: Option<Command>, lines: &[&str]) -> Vec<(usize, Binding)> {
    let lines = lines.iter().map(|line| line.trim()).enumerate();
    let lines = lines.filter(|(_, line)| !line.starts_with('#'));
    let bindings = lines.filter_map(|(index, line)| Some((index, parse_line(line).ok()?)));
    bindings.filter(|(_, binding)| binding.command == command).collect()
}

/// Returns the names of the `keys` that the file must still bind to the command. Keys that its
/// `lines` bind already are left out, and so are arrow keys that have the command by default.
fn missing_keys(
    command: Option<Command>,
    keys: &[Key],
    lines: &[(usize, Binding)],
    keyboard: KeyboardUse,
) -> Vec<String> {
    let is_default = |key| command.is_some_and(|it| keyboard.default_arrows().contains(&(key, it)));
    let is_written = |key| lines.iter().any(|(_, binding)| binding.keys.contains(key));
    keys.iter().filter(|&key| !is_default(*key) && !is_written(key)).map(Key::to_string).collect()
}

/// Keeps only the `wanted` keys of a line and appends `added`. With no keys, only a comment stays.
fn edit_line(line: &str, binding: &Binding, wanted: &[Key], added: Vec<String>) -> Option<String> {
    let (indent, text) = line.split_at(line.len() - line.trim_start().len());
    let (old_keys, rest) = text.split_at(binding.equals_at);
    // A bare # or = is written by name, since it could be misread once its neighbours change.
    let spelled = |(word, key): (&str, &Key)| {
        if matches!(word, "#" | "=") { key.to_string() } else { word.into() }
    };
    let kept = old_keys.split_whitespace().zip(&binding.keys).filter(|(_, it)| wanted.contains(it));
    let keys = kept.map(spelled).chain(added).collect::<Vec<_>>().join(" ");
    if keys.is_empty() {
        return rest.find('#').map(|at| format!("{indent}{}", &rest[at..]));
    }
    Some(format!("{indent}{keys:<0$} {rest}", old_keys.chars().count().saturating_sub(1)))
}
