//! What the player has chosen: their saved settings under this run's flags, and their keys.

use super::load::{self, SavedSettings};
use super::moment::random;
use super::services::worker::{News, Worker};
use super::setups::Setups;
use crate::cli::Options;
use crate::config;
use crate::engine::{Handling, Preset, Rules, Setup, Size};
use crate::failure::Failure;
use crate::settings::{Setting, Settings, switch_name};
use crate::store::files;
use crate::store::settings_file;
use crate::ui::input::Keymap;
use crate::ui::view::Theme;

pub struct Preferences {
    pub settings: Settings,
    /// The theme files that the settings or the flags name.
    pub own_themes: Vec<String>,
    pub keymap: Keymap,
    pub setups: Setups,
    /// What the mute key brings back.
    unmuted: Vec<Setting>,
}

const AUDIO: [Setting; 2] = [Setting::Sound, Setting::Music];

impl Preferences {
    /// What is wrong but does not stop the game is added to `warnings`.
    pub fn load(
        options: Options,
        screen: Size,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Failure> {
        let SavedSettings { settings, mut own_themes } = load::settings(warnings);
        let settings = options.apply_to(settings);
        own_themes.extend(settings.theme.clone().filter(|name| load::is_own_theme(name)));
        own_themes.sort();
        own_themes.dedup();
        Ok(Self {
            keymap: load::keymap(options.keymap.as_deref())?,
            setups: Setups::new(options, &settings, screen)?,
            settings,
            own_themes,
            unmuted: AUDIO.into(),
        })
    }

    /// The game that would start now, whatever its seed.
    pub fn planned_setup(&self, screen: Size) -> Setup {
        self.setups.next(&self.settings, screen, 0)
    }

    pub fn new_setup(&self, screen: Size) -> Setup {
        self.setups.next(&self.settings, screen, random())
    }

    pub fn handling(&self, rules: &Rules) -> Handling {
        let own = rules.handling;
        // A controller's timing is part of its rules, so settings that were saved for others leave it alone.
        let (timing, soft_drop) = match own.controller {
            Some(_) => (&self.setups.options.apply_to(Settings::default()), None),
            None => (&self.settings, self.settings.sdf),
        };
        Handling {
            shift_delay: timing.das.unwrap_or(own.shift_delay),
            shift_interval: timing.arr.unwrap_or(own.shift_interval),
            soft_drop: soft_drop.unwrap_or(own.soft_drop),
            ..own
        }
    }

    pub fn theme_name(&self, preset: Preset) -> &str {
        let unnamed = if self.settings.color == Some(true) {
            Theme::natural_name(preset)
        } else {
            Theme::MONO
        };
        self.settings.theme.as_deref().unwrap_or(unnamed)
    }

    pub fn is_audible(&self) -> bool {
        [self.settings.sound, self.settings.music].contains(&Some(true))
    }

    /// Turns effects and music off for this run, or back on. Returns the settings that changed.
    pub fn toggle_mute(&mut self) -> Vec<Setting> {
        let was_audible = self.is_audible();
        if was_audible {
            self.unmuted = AUDIO
                .into_iter()
                .filter(|&it| self.settings.get(it) == switch_name(true))
                .collect();
        }
        for &setting in &self.unmuted {
            self.settings.set(setting, switch_name(!was_audible)).expect("both are switches");
        }
        self.unmuted.clone()
    }

    /// Changes a setting for this run and for later ones, and leaves all others as they were saved.
    pub fn choose(&mut self, setting: Setting, value: &str, worker: &Worker) {
        self.settings.set(setting, value).expect("menus offer only values that are allowed");
        let value = value.to_owned();
        worker.run(move || {
            let path = config::settings_file().ok_or_else(files::no_home);
            let error = path
                .and_then(|path| settings_file::save(&path, setting, &value, load::is_own_theme))
                .err()?;
            Some(News::Notice(format!(
                "The setting lasts for this run only: {}",
                files::cause(&error)
            )))
        });
    }
}
