//! Rebinding keys. Each change is written out as the player's keymap file.

use crate::app::{Context, Next, Scene};
use crate::config;
use crate::engine::Named;
use crate::store::files;
use crate::ui::canvas::Canvas;
use crate::ui::key::{Key, Motion, Navigation, Stroke, stepped};
use crate::ui::keymap::{Event, Keymap, Rebinding};
use crate::ui::screens::keys::{KeysScreen, PRESET_ROW};
use std::io;

const HEADING: &str = "# Written by the Keys screen of tetrominotris. You may edit it too.\n\n";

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

fn adopt(context: &mut Context, keymap: Keymap) {
    if let Err(error) = write(&keymap) {
        context.notify(format!("The keys last for this run only: {}", files::cause(&error)));
    }
    context.keymap = keymap;
}

/// A file that the player wrote, comments and all, is kept beside the new one.
fn write(keymap: &Keymap) -> io::Result<()> {
    let path = config::keymap_file().ok_or_else(|| io::Error::other("HOME is not set"))?;
    if files::read_text_if_present(&path)?.is_some_and(|text| !text.starts_with(HEADING)) {
        std::fs::copy(&path, path.with_extension("old"))?;
    }
    files::replace(&path, &format!("{HEADING}{keymap}"))
}

impl Scene for Keys {
    fn key(&mut self, context: &mut Context, stroke: Stroke) -> Next {
        if let Some(how) = self.capture {
            self.capture = self.capture.filter(|_| stroke.motion != Motion::Press);
            if self.capture.is_none() && stroke.key != Key::Escape {
                match context.keymap.rebound(Event::ALL[self.selected], stroke.key, how) {
                    Ok(keymap) => adopt(context, keymap),
                    Err(why) => context.notify(why),
                }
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
                adopt(context, Keymap::built_in(self.preset_name()).unwrap_or_default());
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
