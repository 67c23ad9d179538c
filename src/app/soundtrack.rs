//! What is heard for the scene in front: its music, its effects, or the bell in their place.

use super::parts::Parts;
use super::scenes::{Board, Scene};
use super::services::sound_thread::Ambience;
use crate::engine::{Events, Outcome};
use crate::play::versus::{MatchState, Verdict};
use crate::sound::{Music, SoundEffect, Tempo, effects_of, tempo_for};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bell {
    Due,
    NotDue,
}

#[derive(Default)]
pub struct Soundtrack {
    tempo: Tempo,
    /// A match reports its end again when the opponent leaves, and that gets no second fanfare.
    last_ending: Option<SoundEffect>,
}

impl Soundtrack {
    /// Sounds what has happened since the last frame.
    pub fn follow(&mut self, scene: &Scene, parts: &mut Parts) -> Bell {
        let Parts { preferences, notices, services, .. } = parts;
        let (jukebox, client) = (&mut services.jukebox, &mut services.network.client);
        let events = std::mem::take(&mut notices.to_sound);
        let is_challenged = std::mem::take(&mut client.matchmaking.is_bell_due);
        let has_effects = preferences.settings.sound == Some(true);
        let board = scene.board(client);

        if preferences.is_audible() {
            let music = board.as_ref().and_then(|board| self.music(scene, board));
            let music = music.filter(|_| preferences.settings.music == Some(true));
            jukebox.set_ambience(ambience(scene, music));
        } else {
            jukebox.switch_off();
        }
        if let Some(board) = board.filter(|_| has_effects) {
            self.effects(scene, &board, events).for_each(|effect| jukebox.play(effect));
        }
        if has_effects && is_challenged {
            jukebox.play(SoundEffect::Challenge);
        }

        let is_notable = events.intersects(Events::CLEARED | Events::LEVEL_UP | Events::ENDED);
        let stands_in = has_effects && is_notable && !jukebox.is_heard();
        if is_challenged || stands_in { Bell::Due } else { Bell::NotDue }
    }

    /// Only a game that the player is playing has music.
    fn music(&mut self, scene: &Scene, board: &Board) -> Option<Music> {
        (scene.is_running() && board.engine.outcome().is_none()).then(|| {
            self.tempo = tempo_for(board.engine.well(), self.tempo);
            Music { seed: board.setup.seed, tempo: self.tempo }
        })
    }

    fn effects<'a>(
        &mut self,
        scene: &Scene,
        board: &Board<'a>,
        events: Events,
    ) -> impl Iterator<Item = SoundEffect> + use<'a> {
        let ending = ending(scene, board);
        let is_new = std::mem::replace(&mut self.last_ending, ending).is_none();
        let ending = ending.filter(|_| is_new && events.intersects(Events::ENDED));
        effects_of(events, board.engine).chain(ending)
    }
}

fn ambience(scene: &Scene, music: Option<Music>) -> Ambience {
    match scene {
        Scene::Solo(solo) if solo.driver.is_paused() => Ambience::Paused,
        Scene::Duel(duel) if duel.driver.is_paused() => Ambience::Paused,
        Scene::Playback(playback) if playback.clock.is_running() => Ambience::Game(None),
        Scene::Playback(playback) if !playback.boards.ours.is_at_end() => Ambience::Paused,
        Scene::Demo(_) => Ambience::Game(None),
        _ if scene.is_running() => Ambience::Game(music),
        _ => Ambience::Quiet,
    }
}

/// The effect for how the game or the round has ended, once that is known.
fn ending(scene: &Scene, board: &Board) -> Option<SoundEffect> {
    let has_won = match scene {
        Scene::Duel(duel) => match duel.game.state() {
            MatchState::RoundOver { verdict, .. } => verdict == Verdict::Won,
            _ => duel.game.outcome()? == Verdict::Won,
        },
        _ => board.engine.outcome()? == Outcome::Won,
    };
    Some(if has_won { SoundEffect::Win } else { SoundEffect::End })
}
