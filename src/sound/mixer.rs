//! A tune and some effects, added into one stream of samples.

use super::built_in::{SoundEffect, Tune};
use super::player::{CompositionPlayer, SampleBlock, Tempo};

/// Shares of the loudest sample.
const MUSIC_SHARE: f32 = 0.36;
const EFFECT_SHARE: f32 = 0.18;
const MOST_EFFECTS: usize = 3;
// Nothing can clip, and there is room left for the system to convert the rate.
const _: () = assert!(MUSIC_SHARE + MOST_EFFECTS as f32 * EFFECT_SHARE < 0.95);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Music {
    /// The game's. It picks the first tune, and tells a new game from one that was paused.
    pub seed: u64,
    pub tempo: Tempo,
}

/// One game's tunes, each in turn.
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
    /// None while the music is stopped.
    tempo: Option<Tempo>,
    /// The most important comes first.
    effects: Vec<ActiveEffect>,
}

impl Mixer {
    /// Music that was stopped goes on from where it was, if the game is the same.
    pub fn set_music(&mut self, music: Option<Music>) {
        self.tempo = music.map(|music| music.tempo);
        if let Some(Music { seed, .. }) = music
            && self.playlist.as_ref().is_none_or(|playlist| playlist.seed != seed)
        {
            self.playlist = Some(Playlist::new(seed, Tune::of_seed(seed)));
        }
    }

    /// One that is already sounding starts again. If there are too many, the least gives way.
    pub fn play(&mut self, effect: SoundEffect) {
        self.effects.retain(|it| it.effect != effect);
        let place = self.effects.partition_point(|it| it.effect > effect);
        let player = CompositionPlayer::new(effect.composition());
        self.effects.insert(place, ActiveEffect { effect, player });
        self.effects.truncate(MOST_EFFECTS);
    }

    pub fn cut_effects(&mut self) {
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
        MUSIC_SHARE * music + EFFECT_SHARE * effects.sum::<f32>()
    }
}
