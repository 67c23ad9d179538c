//! The synthesizer, the tunes and effects, and which of them a game calls for.

#[path = "../harness/hearing.rs"]
mod hearing;

use crate::support::{play, rows};
use hearing::{has_pitch, peak, samples_in, strength};
use strum::VariantArray;
use tetrominotris::engine::Preset::{Classic, Modern};
use tetrominotris::engine::{Input, Micros};
use tetrominotris::sound::SoundEffect::*;
use tetrominotris::sound::*;

fn performed(composition: &Composition, tempo: Tempo) -> Vec<i16> {
    let mut performance = CompositionPlayer::new(composition);
    let next = || (!performance.is_over()).then(|| (performance.next_sample(tempo) * 3e4) as i16);
    std::iter::from_fn(next).collect()
}

fn one_second_of(wave: &str, note: &str, tempo: Tempo) -> Vec<i16> {
    let text = format!("step 1000\nvoice {wave} volume 100 fade 10000\n{note}");
    performed(&parse(&text).unwrap(), tempo)
}

fn blocks(mixer: &mut Mixer, count: usize) -> Vec<i16> {
    (0..count).flat_map(|_| mixer.next_block()).collect()
}

fn music(seed: u64) -> Option<Music> {
    Some(Music { seed, tempo: Tempo::AsWritten })
}

fn playing(seed: u64) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.set_music(music(seed));
    mixer
}

fn mixed(effects: &[SoundEffect]) -> Vec<i16> {
    let mut mixer = Mixer::default();
    effects.iter().for_each(|&effect| mixer.play(effect));
    let samples = blocks(&mut mixer, 200);
    assert!(mixer.is_silent());
    samples
}

#[test]
fn each_wave_has_its_own_overtones_and_no_offset() {
    for (wave, overtones) in
        [("square", [0.0, 0.333]), ("pulse", [0.707, 0.333]), ("triangle", [0.0, 0.111])]
    {
        let samples = one_second_of(wave, "a4", Tempo::AsWritten);
        for (hertz, share) in [880.0, 1320.0].into_iter().zip(overtones) {
            let heard = strength(&samples, hertz) / strength(&samples, 440.0);
            assert!((heard - share).abs() < 0.01, "{wave} has {heard} at {hertz}");
        }
        assert!(strength(&samples, 0.0) < 100.0, "{wave}");
    }
    let noise = one_second_of("noise", "a4", Tempo::AsWritten);
    assert!(peak(&noise) > 20_000 && strength(&noise, 440.0) < 3000.0);
}

#[test]
fn a_high_square_does_not_fold_back_into_a_whistle() {
    let samples = one_second_of("square", "a7", Tempo::AsWritten);
    let folded = SAMPLE_RATE as f32 - 13.0 * 3520.0;
    assert!(strength(&samples, folded) < strength(&samples, 3520.0) / 1000.0);
}

#[test]
fn hurrying_shortens_a_note_and_keeps_its_pitch() {
    let samples = one_second_of("square", "a4", Tempo::Hurried);
    assert!(samples.len() == samples_in(800) && has_pitch(&samples, 440.0));
}

#[test]
fn every_tune_lasts_forty_seconds_and_sounds_each_note_of_its_melody_and_bass() {
    for seed in 0..Tune::COUNT as u64 {
        let tune = Tune::of_seed(seed).composition();
        assert!(tune.duration() >= Micros::seconds(40));
        let samples = performed(tune, Tempo::AsWritten);
        let step = samples.len() / tune.step_count();
        let bass = tune.tracks.iter().find(|track| track.wave == Wave::Triangle).unwrap();
        for note in tune.tracks[0].steps.iter().chain(&bass.steps).flatten() {
            let heard = &samples[note.first_step * step..][..note.step_count * step];
            assert!(has_pitch(heard, note.pitch.hertz), "tune {seed}: {note:?}");
        }
    }
}

#[test]
fn every_effect_is_brief_audible_and_unlike_the_others() {
    let all: Vec<_> = SoundEffect::VARIANTS.iter().map(|&effect| mixed(&[effect])).collect();
    for (index, samples) in all.iter().enumerate() {
        assert_eq!(SoundEffect::VARIANTS[index] as usize, index);
        assert!(peak(samples) > 3000 && !all[..index].contains(samples), "effect {index}");
    }
}

#[test]
fn the_least_effect_gives_way_and_one_never_doubles_itself() {
    assert!(mixed(&[Quad, Turn, Spin, LevelUp, Lock]) == mixed(&[Quad, Spin, LevelUp]));
    assert!(mixed(&[Lock, Lock]) == mixed(&[Lock]));
}

#[test]
fn no_crowd_of_effects_over_any_tune_clips() {
    let (mut mixer, mut random) = (playing(0), tetrominotris::engine::RandomStream::new(1));
    for _ in 0..2000 {
        (0..4).for_each(|_| mixer.play(random.pick(SoundEffect::VARIANTS)));
        assert!((1..30_000).contains(&peak(&blocks(&mut mixer, 8))));
        mixer.stop_effects();
    }
}

#[test]
fn music_goes_on_after_a_pause_begins_again_in_a_new_game_and_leads_to_the_next_tune() {
    let mut mixer = playing(0);
    let mut heard = blocks(&mut mixer, 30);
    mixer.set_music(None);
    assert!(mixer.is_silent() && peak(&blocks(&mut mixer, 5)) == 0);
    mixer.set_music(music(0));
    heard.extend(blocks(&mut mixer, 30));
    assert!(heard == blocks(&mut playing(0), 60));

    mixer.set_music(music(2));
    let length = Tune::of_seed(2).composition().duration().0 / BLOCK_TIME.0;
    assert!(blocks(&mut mixer, length as usize) == blocks(&mut playing(2), length as usize));
    assert!(blocks(&mut mixer, 60) == heard);
}

#[test]
fn each_event_calls_for_its_effect() {
    let gap = |count| rows("#########.", count) + "/.########.";
    let deep = |count| rows("#########.", count);
    for (queue, board, keys, input, effects) in [
        ("T", String::new(), "", Input::Left, &[][..]),
        ("T", String::new(), "", Input::RotateAnticlockwise, &[Turn]),
        ("I", deep(9), "s]_", Input::RotateClockwise, &[]),
        ("T", String::new(), "", Input::HardDrop, &[Lock]),
        ("T", String::new(), "", Input::Garbage(2), &[Garbage]),
        ("I", gap(1), "s]", Input::HardDrop, &[Single]),
        ("I", gap(2), "s]", Input::HardDrop, &[Double]),
        ("I", gap(3), "s]", Input::HardDrop, &[Triple]),
        ("I", deep(4), "s]", Input::HardDrop, &[Quad]),
        ("III", deep(12), "s]d s]d s]", Input::HardDrop, &[Quad, LevelUp]),
        ("IT", deep(4), "s]d ", Input::HardDrop, &[Lock]),
        (
            "T",
            "#..#######/#...######/##.#######".into(),
            "s<<<_s",
            Input::HardDrop,
            &[Double, Spin],
        ),
        ("T", "#..######./#...#####./##.######.".into(), "s<<<_s", Input::HardDrop, &[Lock, Spin]),
    ] {
        let mut game = play(Modern, queue, &board);
        let now = game.keys(keys).now();
        let events = game.0.tick(now, Some(input)).events;
        assert_eq!(effects_of(events, &game).collect::<Vec<_>>(), effects, "{board} {keys}");
    }
}

#[test]
fn a_high_stack_hurries_the_music_until_it_is_well_down() {
    use Tempo::{AsWritten, Hurried};
    for preset in [Classic, Modern] {
        for (height, before, after) in [
            (12, AsWritten, AsWritten),
            (13, AsWritten, Hurried),
            (11, Hurried, Hurried),
            (10, Hurried, AsWritten),
        ] {
            let game = play(preset, "", &rows("#.........", height));
            assert_eq!(tempo_for(game.well(), before), after, "{height}");
        }
    }
}
