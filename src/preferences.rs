//! The player's choices for this run: their saved settings as overridden by flags, their keys and
//! theme.

pub(crate) mod appearance;
pub(crate) mod keymap_file;
pub(crate) mod load;
mod setups;

use crate::cli::Options;
use crate::config;
use crate::engine::{Handling, Preset, Rules, Setup, Size};
use crate::failure::Failure;
use crate::settings::{Setting, Settings, switch_name};
use crate::store::files;
use crate::store::settings_file;
use crate::ui::input::Keymap;
use crate::ui::view::Theme;
use crate::worker::{PlayerNotice, Worker};
use load::SavedSettings;
use setups::SetupBuilder;

pub(crate) struct Preferences {
    pub(crate) settings: Settings,
    /// The player's own theme files, which are those that the settings file or a flag names.
    pub(crate) own_themes: Vec<String>,
    pub(crate) keymap: Keymap,
    pub(crate) setups: SetupBuilder,
    /// The audio settings that the mute key turned off, and will turn on again.
    unmuted: Vec<Setting>,
}

const AUDIO: [Setting; 2] = [Setting::Sound, Setting::Music];

impl Preferences {
    /// A problem that need not stop the game, such as a bad line in a file, is added to `warnings`.
    pub(crate) fn load(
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
            setups: SetupBuilder::new(options, &settings, screen)?,
            settings,
            own_themes,
            unmuted: AUDIO.into(),
        })
    }

    /// Returns the game that would start now. It has this seed, unless a flag gives another.
    pub(crate) fn setup(&self, screen: Size, seed: u64) -> Setup {
        self.setups.next(&self.settings, screen, seed)
    }

    pub(crate) fn handling(&self, rules: &Rules) -> Handling {
        let own = rules.handling;
        // Rules that imitate a console's controller include its timing, so only flags override that
        // timing. Saved settings are meant for the other rules.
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

    pub(crate) fn theme_name(&self, preset: Preset) -> &str {
        let unnamed = if self.settings.color == Some(true) {
            Theme::default_name_for(preset)
        } else {
            Theme::MONO
        };
        self.settings.theme.as_deref().unwrap_or(unnamed)
    }

    pub(crate) fn is_audible(&self) -> bool {
        [self.settings.sound, self.settings.music].contains(&Some(true))
    }

    /// Turns effects and music off for this run, or back on. Returns the settings that changed.
    pub(crate) fn toggle_mute(&mut self) -> Vec<Setting> {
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

    /// Changes one setting for this run and saves it. The rest of the settings file is left as it
    /// is.
    pub(crate) fn choose(&mut self, setting: Setting, value: &str, worker: &Worker) {
        self.settings.set(setting, value).expect("menus offer only values that are allowed");
        let value = value.to_owned();
        worker.run(move || {
            let path = config::settings_file().ok_or_else(files::no_home);
            let error = path
                .and_then(|path| settings_file::save(&path, setting, &value, load::is_own_theme))
                .err()?;
            Some(PlayerNotice::UntilKey(format!(
                "The setting lasts for this run only: {}",
                files::error_message(&error)
            )))
        });
    }
}
