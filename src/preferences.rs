//! The player's choices for this run: their saved settings as overridden by flags, their keys and
//! theme.

pub(crate) mod appearance;
pub(crate) mod keymap_file;
pub(crate) mod load;
mod setups;

use crate::cli::{self, Options};
use crate::config;
use crate::engine::{Handling, Preset, Rules, Setup, Size};
use crate::failure::Failure;
use crate::play::versus::MatchSettings;
use crate::settings::{Setting, Settings, switch_name};
use crate::store::files;
use crate::store::settings_file;
use crate::ui::input::{Command, Keymap, Keystroke};
use crate::ui::view::Theme;
use crate::worker::{PlayerNotice, Worker};
use load::{KeymapOwner, SavedSettings};
use setups::SetupBuilder;

pub(crate) struct Preferences {
    pub(crate) settings: Settings,
    /// The player's own theme files, which are those that the settings file or a flag names.
    pub(crate) own_themes: Vec<String>,
    pub(crate) keymap: Keymap,
    /// While two people share the keyboard, their keymaps from left to right.
    pub(crate) shared_keymaps: Option<[Keymap; 2]>,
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
            shared_keymaps: None,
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

    /// Returns the settings with which this player opens a room. A saved choice of older rules or of
    /// a level is meant for solo games, so only flags ask for a race or for a starting level.
    pub(crate) fn match_settings(&self) -> MatchSettings {
        let flags = self.setups.options.apply_to(Settings::default());
        let chosen = self.settings.rules.unwrap_or_default();
        let usual = MatchSettings::new(if flags.rules == Some(chosen) {
            chosen
        } else {
            chosen.or_modern()
        });
        let at_level = flags.level.map(|level| MatchSettings { level, ..usual });
        at_level.filter(|it| it.is_valid()).unwrap_or(usual)
    }

    /// Refuses a `--level` that the rules of a match do not have.
    pub(crate) fn check_match_level(&self) -> Result<(), Failure> {
        let (settings, asked) =
            (self.match_settings(), self.setups.options.apply_to(Settings::default()).level);
        let refusal = |level: u32| {
            cli::bad_value("level", &level.to_string(), &cli::levels_of(settings.preset))
        };
        asked.filter(|&level| level != settings.level).map(refusal).map_or(Ok(()), Err)
    }

    /// Returns a keymap for each person at the keyboard.
    pub(crate) fn keymaps_in_use(&self) -> &[Keymap] {
        self.shared_keymaps.as_ref().map_or(std::slice::from_ref(&self.keymap), |both| both)
    }

    pub(crate) fn keymap_of(&self, owner: KeymapOwner) -> &Keymap {
        owner
            .side()
            .zip(self.shared_keymaps.as_ref())
            .map_or(&self.keymap, |(side, both)| &both[side])
    }

    pub(crate) fn keymap_of_mut(&mut self, owner: KeymapOwner) -> &mut Keymap {
        owner
            .side()
            .zip(self.shared_keymaps.as_mut())
            .map_or(&mut self.keymap, |(side, both)| &mut both[side])
    }

    /// Returns what a key press does in a match, other than move a piece. Two people who share the
    /// keyboard pause, mute and ask for help with the usual keys, unless one of them plays with those.
    pub(crate) fn command_in_match(&self, stroke: Keystroke, is_in_menu: bool) -> Option<Command> {
        let command = if is_in_menu {
            self.keymap.pressed_in_menu(stroke)
        } else {
            self.keymap.pressed(stroke)
        };
        command.filter(|_| !self.keymaps_in_use().iter().any(|keymap| keymap.plays(stroke.key)))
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

    pub(crate) fn is_unlisted(&self) -> bool {
        self.settings.unlisted == Some(true)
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
