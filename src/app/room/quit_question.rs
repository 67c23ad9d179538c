//! Asks before `q` forfeits a match. The match goes on meanwhile.

use crate::app::context::Context;
use crate::app::route::Next;
use crate::ui::input::{Key, KeyAction, Keystroke};

#[derive(Default)]
pub(crate) struct QuitQuestion {
    is_asking: bool,
}

impl QuitQuestion {
    /// Asks whether to quit, and takes the answer. Returns None if the key should have its usual
    /// effect. No key that plays the game can answer yes.
    pub(crate) fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Option<Next> {
        let plays = |key| cx.preferences.keymaps_in_use().iter().any(|it| it.plays(key));
        let yes_keys = [Key::Enter, Key::Char('y'), Key::Char('Y'), Key::Control('c')];
        let mut yes_keys = yes_keys.into_iter().filter(|&key| !plays(key));
        if stroke.action == KeyAction::Press
            && std::mem::take(&mut self.is_asking)
            && yes_keys.clone().any(|key| key == stroke.key)
        {
            return Some(Next::Quit);
        }
        self.is_asking |= stroke.key.is_quit();
        let yes = yes_keys.next().filter(|_| self.is_asking)?.caption(false);
        cx.notices.notify(format!("Forfeit the match and quit? {yes}: yes. Any other key: no."));
        Some(Next::Stay)
    }
}
