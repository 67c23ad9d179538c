//! Mixes a tune and some sound effects into one stream of samples.

use super::built_in::{SoundEffect, Tune};
use super::player::{CompositionPlayer, SampleBlock, Tempo};

/// The volumes of the music and of each effect, as fractions of the largest sample value.
const MUSIC_VOLUME: f32 = 0.36;
const EFFECT_VOLUME: f32 = 0.18;
const MAX_EFFECTS: usize = 3;
// The mix must never clip, and must leave headroom for the system to convert the sample rate.
const _: () = assert!(MUSIC_VOLUME + MAX_EFFECTS as f32 * EFFECT_VOLUME < 0.95);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Music {
    /// The game's seed. It picks the first tune, and tells a new game from one that was paused.
    pub seed: u64,
    pub tempo: Tempo,
}

/// Plays the tunes of one game, one after another in a loop.
struct Playlist {
    seed: u64,
    tune: Tune,
    player: CompositionPlayer<'static>,
}

impl Playlist {
    fn new(seed: u64, tune: Tune) -> Self {
        Self { seed, tune, player: CompositionPlayer::new(tune.composition()) }
    }

    fn next_sample(&mut self, tempo: Tempo) -> f32 {
        if self.player.is_over() {
            *self = Self::new(self.seed, self.tune.next());
        }
        self.player.next_sample(tempo)
    }
}

struct ActiveEffect {
    effect: SoundEffect,
    player: CompositionPlayer<'static>,
}

#[derive(Default)]
pub struct Mixer {
    playlist: Option<Playlist>,
    /// The tempo of the music, or `None` while the music is stopped.
    tempo: Option<Tempo>,
    /// The effects that are playing, highest priority first.
    effects: Vec<ActiveEffect>,
}

impl Mixer {
    /// Starts or stops the music. Stopped music resumes where it was, if the seed is the same.
    pub fn set_music(&mut self, music: Option<Music>) {
        self.tempo = music.map(|music| music.tempo);
        if let Some(Music { seed, .. }) = music
            && self.playlist.as_ref().is_none_or(|playlist| playlist.seed != seed)
        {
            self.playlist = Some(Playlist::new(seed, Tune::of_seed(seed)));
        }
    }

    /// Starts or restarts an effect. If too many are playing, the lowest in priority is dropped.
    pub fn play(&mut self, effect: SoundEffect) {
        self.effects.retain(|it| it.effect != effect);
        let place = self.effects.partition_point(|it| it.effect > effect);
        let player = CompositionPlayer::new(effect.composition());
        self.effects.insert(place, ActiveEffect { effect, player });
        self.effects.truncate(MAX_EFFECTS);
    }

    pub fn stop_effects(&mut self) {
        self.effects.clear();
    }

    pub fn is_silent(&self) -> bool {
        self.tempo.is_none() && self.effects.is_empty()
    }

    pub fn next_block(&mut self) -> SampleBlock {
        let block = std::array::from_fn(|_| (self.next_sample() * f32::from(i16::MAX)) as i16);
        self.effects.retain(|it| !it.player.is_over());
        block
    }

    fn next_sample(&mut self) -> f32 {
        let playing = self.playlist.as_mut().zip(self.tempo);
        let music = playing.map_or(0.0, |(playlist, tempo)| playlist.next_sample(tempo));
        let effects = self.effects.iter_mut().map(|it| it.player.next_sample(Tempo::AsWritten));
        MUSIC_VOLUME * music + EFFECT_VOLUME * effects.sum::<f32>()
    }
}
