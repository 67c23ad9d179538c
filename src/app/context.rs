//! The state that outlives any one scene. The event loop lends it to the scene in front.

use super::held_seats::HeldSeats;
use super::network::Network;
use super::notices::Notices;
use super::route::Next;
use crate::engine::{Micros, Setup, Size};
use crate::preferences::Preferences;
use crate::preferences::appearance::Appearance;
use crate::preferences::keymap_file::{self, KeymapEditScope};
use crate::preferences::load::KeymapOwner;
use crate::records::Records;
use crate::settings::{Setting, switch_name};
use crate::sys::clock;
use crate::ui::input::Keymap;
use crate::ui::view::Skin;

pub(crate) struct Context {
    /// The time at which the event loop last woke.
    pub(crate) now: Micros,
    pub(crate) screen: Size,
    pub(crate) terminal: TerminalState,
    pub(crate) preferences: Preferences,
    pub(crate) appearance: Appearance,
    pub(crate) notices: Notices,
    pub(crate) records: Records,
    pub(crate) network: Network,
    pub(crate) held_seats: HeldSeats,
}

/// What is known about the player's terminal and about the link to it.
#[derive(Default)]
pub(crate) struct TerminalState {
    pub(crate) round_trip: Micros,
    pub(crate) time_per_byte: Micros,
    /// The size of the last frame, or None if it was skipped.
    pub(crate) last_frame_bytes: Option<usize>,
    pub(crate) has_key_releases: bool,
}

impl Context {
    pub(super) fn keymap(&self) -> &Keymap {
        &self.preferences.keymap
    }

    pub(super) fn skin(&self) -> &Skin {
        &self.appearance.skin
    }

    /// Returns the game that New game would start now, with a seed of 0 in place of a random one.
    pub(crate) fn planned_setup(&self) -> Setup {
        self.preferences.setup(self.screen, 0)
    }

    pub(crate) fn new_setup(&self) -> Setup {
        self.preferences.setup(self.screen, clock::random())
    }

    /// Returns today, in days since 1970. With `--host`, the host's clock decides which day it is.
    pub(crate) fn today(&self) -> u32 {
        let ahead = self.network.link().map_or(0, |link| link.clock_ahead);
        clock::day_of(clock::unix_time().saturating_add(ahead))
    }

    pub(crate) fn daily_setup(&self) -> Setup {
        Setup::daily(self.today())
    }

    /// Changes a setting, and saves it for later runs.
    pub(crate) fn choose(&mut self, setting: Setting, value: &str) {
        self.preferences.choose(setting, value, &self.records.worker);
        if setting == Setting::Unlisted {
            let Records { leaderboard, worker, .. } = &self.records;
            leaderboard.set_unlisted(self.preferences.is_unlisted(), worker);
        }
    }

    /// Changes a keymap and saves it. If `edit` refuses the change, its reason is shown to the
    /// player.
    pub(crate) fn change_keys(
        &mut self,
        owner: KeymapOwner,
        changed: KeymapEditScope,
        edit: impl Fn(&Keymap) -> Result<Keymap, String> + Send + 'static,
    ) {
        keymap_file::change(
            self.preferences.keymap_of_mut(owner),
            owner,
            &self.records.worker,
            changed,
            edit,
        )
        .unwrap_or_else(|why| self.notices.notify(why));
    }

    pub(crate) fn use_built_in_keys(&mut self, name: &str) {
        let keymap = Keymap::built_in(name).unwrap_or_default();
        self.change_keys(KeymapOwner::Solo, KeymapEditScope::WholeMap, move |_| Ok(keymap.clone()));
    }

    /// Acts on the mute key during a game. The change lasts for this run only.
    pub(crate) fn toggle_mute(&mut self) -> Next {
        self.preferences.toggle_mute();
        self.notices.notify(format!("Sound is {}", switch_name(self.preferences.is_audible())));
        Next::Stay
    }
}
