//! The text of tunes and effects.

use crate::support::mutated;
use tetrominotris::engine::{Micros, RandomStream};
use tetrominotris::sound::{CompositionPlayer, Tempo, Wave, parse};

const VOICE: &str = "step 100\nvoice square volume 60 fade 400\n";

#[test]
fn notes_have_their_pitches() {
    for (name, hertz) in
        [("a4", 440.0), ("c4", 261.63), ("f#5", 739.99), ("bb2", 116.54), ("b3", 246.94)]
    {
        let note = parse(&format!("{VOICE}{name}")).unwrap().tracks[0].steps[0].unwrap();
        assert!((note.pitch.hertz - hertz).abs() < 0.01, "{name} is {}", note.pitch.hertz);
    }
}

#[test]
fn a_note_can_be_held_over_a_bar_line_and_can_slide() {
    let text = format!("# Hi\n{VOICE}. a4>a5 |\n- - |\nvoice noise volume 40 fade 9\nc7 . |");
    let composition = parse(&text).unwrap();
    assert_eq!(composition.duration(), Micros::millis(400));
    let [melody, drums] = &composition.tracks[..] else { panic!("{composition:?}") };
    let note = melody.steps[1].unwrap();
    assert_eq!(melody.steps, [None, Some(note), Some(note), Some(note)]);
    assert_eq!((note.first_step, note.step_count, note.last_pitch.hertz), (1, 3, 880.0));
    assert_eq!((drums.wave, drums.volume, drums.fade), (Wave::Noise, 0.4, Micros::millis(9)));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (rest, line, cause) in [
        ("c4 h4", 3, "h4 is not a note"),
        ("c4>", 3, "c4> is not a note"),
        ("c8", 3, "c8 is not a note"),
        (". -", 3, "no note to hold"),
        ("c4 . |\nc4 |", 4, "a bar has 1 steps, and the first had 2"),
        ("step 50", 3, "given twice"),
        ("voice saw volume 1 fade 1", 3, "saw is not"),
        ("voice pulse volume 41 fade 1", 3, "more than 100"),
        ("voice pulse volume 40 fade 0", 3, "0 is not from 1"),
        ("c4 . .\nvoice pulse volume 40 fade 1\nc4 .", 5, "2 steps cannot repeat to fill 3"),
        ("c4\nvoice pulse volume 40 fade 1", 4, "0 steps"),
        ("", 2, "no notes"),
    ] {
        let error = parse(&format!("{VOICE}{rest}")).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{rest}: {error:?}");
    }
    assert!(parse("c4").unwrap_err().cause.contains("a voice must come"));
    assert!(parse("").unwrap_err().cause.contains("step is not given"));
}

#[test]
fn any_text_is_refused_on_one_of_its_lines_or_plays_for_its_duration_within_range() {
    let sample = "step 10\nvoice pulse volume 50 fade 900\nc1>b#7 - | . g#7 |\n\
                  voice noise volume 25 fade 20\nb7 . |\nvoice triangle volume 25 fade 99\neb3";
    let (mut random, mut accepted) = (RandomStream::new(14), 0);
    for _ in 0..20_000 {
        let text = String::from_utf8_lossy(&mutated(sample.as_bytes(), &mut random)).into_owned();
        match parse(&text) {
            Err(error) => {
                assert!((1..=text.lines().count().max(1)).contains(&error.line), "{text}")
            }
            Ok(composition) => {
                let mut performance = CompositionPlayer::new(&composition);
                for _ in 0..composition.duration().as_millis() * 48 {
                    assert!(!performance.is_over(), "{text}");
                    assert!(performance.next_sample(Tempo::AsWritten).abs() <= 1.0, "{text}");
                }
                assert!(performance.is_over(), "{text}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 500, "only {accepted} were played");
}

#[test]
fn any_line_of_notes_rests_and_holds_is_read_as_written() {
    let mut random = RandomStream::new(15);
    for _ in 0..500 {
        let (mut text, mut expected) = (VOICE.to_owned(), Vec::new());
        for _ in 0..=random.below(12) {
            let octave = random.below(8);
            let length = if octave == 0 { 1 } else { 1 + random.below(4) };
            let word = if octave == 0 { ".".into() } else { format!("a{octave}") };
            text +=
                &format!("{word}{}{}", " -".repeat(length - 1), random.pick(&[" ", "\t", "\r\n"]));
            let note =
                (octave > 0).then_some((27.5 * (1 << octave) as f32, expected.len(), length));
            expected.extend(vec![note; length]);
        }
        let steps = parse(&text).unwrap().tracks.remove(0).steps.into_iter();
        let read = steps.map(|step| step.map(|it| (it.pitch.hertz, it.first_step, it.step_count)));
        assert_eq!(read.collect::<Vec<_>>(), expected, "{text}");
    }
}
