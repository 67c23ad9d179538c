//! The current theme, adapted to what the player's terminal can show.

use super::load;
use crate::ui::view::{Background, Capabilities, Skin, Theme};

pub(crate) struct Appearance {
    pub(crate) skin: Skin,
    theme: Theme,
    theme_name: String,
    capabilities: Capabilities,
}

impl Appearance {
    pub(crate) fn new(theme: Theme, theme_name: &str, capabilities: Capabilities) -> Self {
        Self {
            skin: Skin::new(&theme, capabilities),
            theme,
            theme_name: theme_name.into(),
            capabilities,
        }
    }

    /// Switches to the theme with this name. If its file cannot be read, the present colours stay.
    pub(crate) fn use_theme(&mut self, name: &str) {
        if name != self.theme_name {
            let theme = load::theme(name).unwrap_or_else(|_| self.theme.clone());
            (self.theme, self.theme_name) = (theme, name.into());
            self.skin = Skin::new(&self.theme, self.capabilities);
        }
    }

    pub(crate) fn set_background(&mut self, is_dark: bool) {
        self.capabilities.background = if is_dark { Background::Dark } else { Background::Light };
        self.skin = Skin::new(&self.theme, self.capabilities);
    }

    /// Whether the theme has colours, such as white, that must be adapted to the terminal's
    /// background.
    pub(crate) fn depends_on_background(&self) -> bool {
        self.skin.colors().iter().any(|paint| paint.is_pale()) || self.skin.wall().is_some()
    }
}
