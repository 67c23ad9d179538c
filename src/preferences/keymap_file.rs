//! Saves a change of keys in the player's keymap file, without losing what they wrote there by
//! hand.

use super::load::{self, KeymapOwner};
use crate::config;
use crate::store::files;
use crate::store::text_file::{self, TextLine};
use crate::ui::input::Keymap;
use crate::worker::{PlayerNotice, Worker};
use std::io;
use std::path::{Path, PathBuf};

const HEADING: &str = "# Written by the Keys screen of tetrominotris.\n\n";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeymapEditScope {
    SomeKeys,
    WholeMap,
}

/// Applies `edit` to the keymap in use and, separately, to the saved keymap. The two differ if the
/// `-k` flag named another keymap for this run.
pub(crate) fn change(
    keymap: &mut Keymap,
    owner: KeymapOwner,
    worker: &Worker,
    changed: KeymapEditScope,
    edit: impl Fn(&Keymap) -> Result<Keymap, String> + Send + 'static,
) -> Result<(), String> {
    *keymap = edit(keymap)?;
    worker.run(move || {
        let saved = load::saved_keymap(owner).map_err(|failure| failure.message().to_owned());
        let written = saved.and_then(|saved| {
            save(&edit(&saved)?, &saved, owner, changed).map_err(|it| files::error_message(&it))
        });
        Some(PlayerNotice::UntilKey(match written {
            Ok(copy) => format!("Your own keymap is kept as {}", config::display_path(&copy?)),
            Err(why) => format!("The change lasts for this run only: {why}"),
        }))
    });
    Ok(())
}

/// Writes `keymap` to the file, which now holds `old`. A file that the player wrote by hand may be
/// backed up first, and the backup's path is then returned.
fn save(
    keymap: &Keymap,
    old: &Keymap,
    owner: KeymapOwner,
    changed: KeymapEditScope,
) -> io::Result<Option<PathBuf>> {
    let path = owner.path().ok_or_else(files::no_home)?;
    let is_own =
        files::read_text_if_present(&path)?.is_some_and(|text| text != format!("{HEADING}{old}"));
    let mut copy = None;
    text_file::edit(&path, "", |lines| {
        if is_own && (changed == KeymapEditScope::WholeMap || !path.with_extension("old").exists())
        {
            copy = Some(keep_copy(&path)?);
        }
        if is_own && changed == KeymapEditScope::SomeKeys {
            change_keys(lines, keymap, old);
        } else {
            *lines = format!("{HEADING}{keymap}")
                .lines()
                .map(|line| TextLine::new(line.into()))
                .collect();
        }
        Ok(())
    })?;
    Ok(copy)
}

fn change_keys(lines: &mut Vec<TextLine>, keymap: &Keymap, old: &Keymap) {
    let rewrite =
        keymap.rewrite(old, &lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>());
    let mut kept = rewrite.kept.into_iter();
    lines.retain_mut(|line| kept.next().flatten().map(|text| line.text = text).is_some());
    lines.extend(rewrite.added.into_iter().map(TextLine::new));
}

/// Backs up the keymap file under the first name that is free, so that no earlier backup is
/// overwritten.
fn keep_copy(path: &Path) -> io::Result<PathBuf> {
    let numbered = (2..).map(|number| path.with_extension(format!("old.{number}")));
    let mut names = [path.with_extension("old")].into_iter().chain(numbered);
    let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    std::fs::copy(path, &free).map(|_| free)
}
