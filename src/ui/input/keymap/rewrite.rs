//! Bringing a keymap file up to date by changing only the keys that differ.

use super::Keymap;
use super::file::{Binding, parse_line};
use crate::ui::input::command::{Command, USUAL_ARROWS};
use crate::ui::input::key::Key;

/// What becomes of a file's lines.
pub struct Rewrite {
    /// One for each line, and None for a line that goes.
    pub kept: Vec<Option<String>>,
    pub added: Vec<String>,
}

fn binding_in(line: &str) -> Option<Binding> {
    Some(line.trim()).filter(|line| !line.starts_with('#')).and_then(|line| parse_line(line).ok())
}

impl Keymap {
    /// How to make `lines`, which read as `old`, read as this map.
    pub fn rewrite(&self, old: &Self, lines: &[&str]) -> Rewrite {
        let bindings: Vec<_> = lines.iter().map(|line| binding_in(line)).collect();
        let mut rewrite = Rewrite {
            kept: lines.iter().map(|&line| Some(line.into())).collect(),
            added: Vec::new(),
        };
        // A command that no line names would take back any of its built-in keys that are set free.
        let regains_keys = |command| {
            Self::default()
                .keys(command)
                .any(|key| old.bindings.contains_key(&key) && !self.bindings.contains_key(&key))
        };
        let differs = |&it: &Option<Command>| {
            !self.keys_of(it).eq(old.keys_of(it)) || it.is_some_and(regains_keys)
        };
        for command in Command::all().into_iter().map(Some).chain([None]).filter(differs) {
            let own = || {
                bindings
                    .iter()
                    .enumerate()
                    .filter_map(|(index, it)| Some((index, it.as_ref()?)))
                    .filter(|(_, it)| it.command == command)
            };
            let is_written = |key: &Key| {
                command.is_some_and(|it| USUAL_ARROWS.contains(&(*key, it)))
                    || own().any(|(_, it)| it.keys.contains(key))
            };
            let mut missing: Vec<String> = self
                .keys_of(command)
                .filter(|key| !is_written(key))
                .map(|key| key.to_string())
                .collect();
            for (index, binding) in own() {
                let is_kept = |key: &Key| self.keys_of(command).any(|it| it == *key);
                if !missing.is_empty() || !binding.keys.iter().all(is_kept) {
                    rewrite.kept[index] =
                        with_keys(lines[index], binding, is_kept, std::mem::take(&mut missing));
                }
            }
            if !missing.is_empty() {
                rewrite.added.push(format!(
                    "{} = {}",
                    missing.join(" "),
                    command.map_or("NO-OP", Command::name)
                ));
            }
        }
        rewrite
    }
}

/// The line with other keys. If it has none left, only its comment stays.
fn with_keys(
    line: &str,
    binding: &Binding,
    is_kept: impl Fn(&Key) -> bool,
    added: Vec<String>,
) -> Option<String> {
    let (indent, text) = line.split_at(line.len() - line.trim_start().len());
    let (old_keys, rest) = text.split_at(binding.sign);
    // A bare # or = could be misread once the keys around it have changed.
    let spelled = |(word, key): (&str, &Key)| {
        if matches!(word, "#" | "=") { key.to_string() } else { word.into() }
    };
    let kept = old_keys.split_whitespace().zip(&binding.keys).filter(|(_, key)| is_kept(key));
    let keys = kept.map(spelled).chain(added).collect::<Vec<_>>().join(" ");
    if keys.is_empty() {
        return rest.find('#').map(|at| format!("{indent}{}", &rest[at..]));
    }
    Some(format!("{indent}{keys:<0$} {rest}", old_keys.chars().count().saturating_sub(1)))
}
