//! Chooses what the player hears for the scene in front: music, effects, or the terminal's bell.

use super::audio::Audio;
use super::audio::thread::SoundMode;
use super::context::Context;
use super::scene::{Activity, Board, Scene};
use crate::engine::Events;
use crate::sound::{Music, SoundEffect, Tempo, effects_of, tempo_for};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bell {
    Ring,
    Silent,
}

pub(crate) struct Soundtrack {
    pub(crate) audio: Audio,
    tempo: Tempo,
    /// A match reports its end a second time when the opponent leaves. This flag prevents a second
    /// fanfare.
    had_ended: bool,
}

impl Soundtrack {
    pub(crate) fn new(audio: Audio) -> Self {
        Self { audio, tempo: Tempo::default(), had_ended: false }
    }

    /// Plays the sounds for what has happened since the last frame.
    pub(crate) fn follow(&mut self, scene: &dyn Scene, cx: &mut Context) -> Bell {
        let events = std::mem::take(&mut cx.notices.to_sound);
        let is_challenged = std::mem::take(&mut cx.network.client.invitations.is_bell_due)
            | std::mem::take(&mut cx.notices.is_bell_due);
        let (settings, board) = (&cx.preferences.settings, scene.board(cx));
        let has_effects = settings.sound == Some(true);
        if cx.preferences.is_audible() {
            let mode = match scene.status().activity {
                Activity::Playing => {
                    let music = board.as_ref().and_then(|board| self.music(board));
                    SoundMode::Game(music.filter(|_| settings.music == Some(true)))
                }
                Activity::Showing => SoundMode::Game(None),
                Activity::Paused => SoundMode::Paused,
                Activity::Idle => SoundMode::Idle,
            };
            self.audio.set_mode(mode);
        } else {
            self.audio.switch_off();
        }
        if let Some(board) = board.filter(|_| has_effects) {
            self.play_effects(&board, events);
        }
        if has_effects && is_challenged {
            self.audio.play(SoundEffect::Challenge);
        }
        let is_notable = events.intersects(Events::CLEARED | Events::LEVEL_UP | Events::ENDED);
        let replaces_effect = has_effects && is_notable && !self.audio.has_working_speaker();
        if is_challenged || replaces_effect { Bell::Ring } else { Bell::Silent }
    }

    fn music(&mut self, board: &Board) -> Option<Music> {
        board.engine.outcome().is_none().then(|| {
            self.tempo = tempo_for(board.engine.well(), self.tempo);
            Music { seed: board.setup.seed, tempo: self.tempo }
        })
    }

    fn play_effects(&mut self, board: &Board, events: Events) {
        let had_ended = std::mem::replace(&mut self.had_ended, board.is_won.is_some());
        let is_won = board.is_won.filter(|_| !had_ended && events.intersects(Events::ENDED));
        let ending = is_won.map(|is_won| if is_won { SoundEffect::Win } else { SoundEffect::End });
        effects_of(events, board.engine).chain(ending).for_each(|effect| self.audio.play(effect));
    }
}
