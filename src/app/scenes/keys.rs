//! Rebinding keys. Each change is written out as the player's keymap file.

use crate::app::{Context, Next, Scene, load};
use crate::config;
use crate::engine::Named;
use crate::store::files;
use crate::ui::canvas::Canvas;
use crate::ui::key::{Key, Motion, Navigation, Stroke, stepped};
use crate::ui::keymap::{Event, Keymap, Rebinding};
use crate::ui::screens::keys::{KeysScreen, PRESET_ROW};
use std::io;
use std::path::PathBuf;

const HEADING: &str = "# Written by the Keys screen of tetrominotris.\n\n";

#[derive(Default)]
pub struct Keys {
    selected: usize,
    preset: usize,
    /// While waiting for the key to bind.
    capture: Option<Rebinding>,
}

impl Keys {
    fn preset_name(&self) -> &'static str {
        Keymap::built_in_names().nth(self.preset).unwrap_or_default()
    }
}

/// Makes a change to the keys in force, and the same change to the saved ones, which differ under `-k`.
fn change(context: &mut Context, edit: impl Fn(&Keymap) -> Result<Keymap, String>) {
    match edit(&context.keymap) {
        Ok(keymap) => context.keymap = keymap,
        Err(why) => return context.notify(why),
    }
    let saved = load::keymap(None).map_err(|failure| failure.message().to_owned());
    match saved.and_then(|saved| write(&edit(&saved)?, &saved).map_err(|it| files::cause(&it))) {
        Ok(None) => {}
        Ok(Some(copy)) => {
            context.notify(format!("Your own keymap is kept as {}", config::abbreviated(&copy)))
        }
        Err(why) => context.notify(format!("The change lasts for this run only: {why}")),
    }
}

/// A file with anything of the player's own in it is copied first. Returns the copy's path.
fn write(keymap: &Keymap, old: &Keymap) -> io::Result<Option<PathBuf>> {
    let path = config::keymap_file().ok_or_else(files::no_home)?;
    let is_own =
        files::read_text_if_present(&path)?.is_some_and(|text| text != format!("{HEADING}{old}"));
    let copy = is_own.then(|| path.with_extension("old"));
    if let Some(copy) = &copy {
        std::fs::copy(&path, copy)?;
    }
    files::replace(&path, &format!("{HEADING}{keymap}"))?;
    Ok(copy)
}

impl Scene for Keys {
    fn key(&mut self, context: &mut Context, stroke: Stroke) -> Next {
        if let Some(how) = self.capture {
            self.capture = self.capture.filter(|_| stroke.motion != Motion::Press);
            if self.capture.is_none() && stroke.key != Key::Escape {
                change(context, |keymap| {
                    keymap.rebound(Event::ALL[self.selected], stroke.key, how)
                });
            }
            return Next::Stay;
        }
        match (Navigation::of(stroke), self.selected) {
            (Some(Navigation::Rows(by)), _) => {
                self.selected = stepped(self.selected, by, PRESET_ROW + 1)
            }
            (Some(Navigation::Back), _) => return Next::Back,
            (Some(Navigation::Sideways(by)), PRESET_ROW) => {
                self.preset = stepped(self.preset, by, Keymap::built_in_names().count());
            }
            (Some(Navigation::Select), PRESET_ROW) => {
                change(context, |_| Ok(Keymap::built_in(self.preset_name()).unwrap_or_default()));
            }
            (Some(Navigation::Select), _) => self.capture = Some(Rebinding::Replace),
            (None, ..PRESET_ROW) if stroke.key == Key::Char('+') => {
                self.capture = Some(Rebinding::Add)
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let screen = KeysScreen {
            keymap: &context.keymap,
            selected: self.selected,
            preset: self.preset_name(),
            is_capturing: self.capture.is_some(),
            is_utf8: context.skin.is_utf8(),
        };
        screen.page().draw_alone(canvas, &context.skin);
    }

    fn takes_text(&self) -> bool {
        self.capture.is_some()
    }
}
