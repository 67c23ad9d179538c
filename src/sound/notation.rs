//! The parser for the text format in which tunes and sound effects are written.
//!
//! ```text
//!   # A comment has a line to itself.
//!   step 200                            each word below lasts 200 ms
//!   voice square volume 60 fade 400     60% of the loudness; a note halves in 400 ms
//!   c5 - e5 f#5 | g5 - - . |            `-` holds a note, and `.` is a rest
//!   voice triangle volume 40 fade 900
//!   c3 - bb2>g2 - |                     `>` slides; a shorter voice repeats
//! ```
//!
//! Bar lines are optional and silent. They catch miscounts, because every bar that ends in `|` must
//! be as long as the first. The volumes add up to 100 at most, so a composition cannot clip.

use super::composition::{Composition, Note, Pitch, Track, Wave};
use crate::engine::Micros;
use crate::text::LineError;
use std::ops::RangeInclusive;

const STEP_MILLIS: RangeInclusive<u64> = 10..=2000;
const FADE_MILLIS: RangeInclusive<u64> = 1..=10_000;
const FULL_VOLUME: u64 = 100;

pub fn parse(text: &str) -> Result<Composition, LineError> {
    let (mut parser, mut line) = (Parser::default(), 1);
    for (number, words) in (1..).zip(text.lines()) {
        line = number;
        parser.read_line(words).map_err(|cause| LineError { line, cause })?;
    }
    parser.finish().map_err(|cause| LineError { line, cause })
}

#[derive(Default)]
struct Parser {
    step_time: Option<Micros>,
    tracks: Vec<Track>,
    total_volume: u64,
    bar_length: Option<usize>,
    steps_in_bar: usize,
}

impl Parser {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [first, ..] if first.starts_with('#') => Ok(()),
            ["step", millis] => self.set_step(millis),
            ["voice", wave, "volume", volume, "fade", fade] => self.add_track(wave, volume, fade),
            ref words => words.iter().try_for_each(|&word| match word {
                "|" => self.close_bar(),
                _ => self.add_step(word),
            }),
        }
    }

    fn set_step(&mut self, millis: &str) -> Result<(), String> {
        let earlier = self.step_time.replace(Micros::millis(number(millis, STEP_MILLIS)?));
        earlier.map_or(Ok(()), |_| Err("the step is given twice".into()))
    }

    fn add_track(&mut self, wave: &str, volume: &str, fade: &str) -> Result<(), String> {
        let wave: Wave =
            wave.parse().map_err(|_| format!("{wave} is not square, pulse, triangle or noise"))?;
        let volume = number(volume, 1..=FULL_VOLUME)?;
        self.total_volume += volume;
        if self.total_volume > FULL_VOLUME {
            return Err(format!("the volumes add up to more than {FULL_VOLUME}"));
        }
        self.steps_in_bar = 0;
        self.tracks.push(Track {
            wave,
            volume: volume as f32 / FULL_VOLUME as f32,
            fade: Micros::millis(number(fade, FADE_MILLIS)?),
            steps: Vec::new(),
        });
        Ok(())
    }

    fn close_bar(&mut self) -> Result<(), String> {
        let length = std::mem::take(&mut self.steps_in_bar);
        match *self.bar_length.get_or_insert(length) {
            first if first == length => Ok(()),
            first => Err(format!("a bar has {length} steps, and the first had {first}")),
        }
    }

    fn add_step(&mut self, word: &str) -> Result<(), String> {
        let steps = &mut self.tracks.last_mut().ok_or("a voice must come before notes")?.steps;
        self.steps_in_bar += 1;
        match word {
            "." => steps.push(None),
            "-" => {
                let held = steps.last().copied().flatten().ok_or("there is no note to hold")?;
                steps.push(None);
                steps[held.first_step..]
                    .fill(Some(Note { step_count: held.step_count + 1, ..held }));
            }
            _ => {
                let (first, last) = word.split_once('>').unwrap_or((word, word));
                let (Some(pitch), Some(last_pitch)) = (pitch(first), pitch(last)) else {
                    return Err(format!("{word} is not a note, such as c4, f#5 or bb2"));
                };
                let first_step = steps.len();
                steps.push(Some(Note { pitch, last_pitch, first_step, step_count: 1 }));
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Composition, String> {
        let step_time = self.step_time.ok_or("the step is not given")?;
        let composition = Composition { step_time, tracks: self.tracks };
        let whole = composition.step_count();
        let mut lengths = composition.tracks.iter().map(|track| track.steps.len());
        match lengths.find(|&length| whole.checked_rem(length) != Some(0)) {
            _ if whole == 0 => Err("there are no notes".into()),
            Some(length) => Err(format!("a voice of {length} steps cannot repeat to fill {whole}")),
            None => Ok(composition),
        }
    }
}

fn number(word: &str, allowed: RangeInclusive<u64>) -> Result<u64, String> {
    let number = word.parse().ok().filter(|number| allowed.contains(number));
    number.ok_or_else(|| format!("{word} is not from {} to {}", allowed.start(), allowed.end()))
}

fn pitch(name: &str) -> Option<Pitch> {
    /// The twelve semitones of an octave, starting at C. A space stands for a black key.
    const KEYBOARD: &[u8] = b"c d ef g a b";
    const A: i32 = 9;
    /// The twelfth root of two. Using `exp2` instead would make every start of the game load libm.
    const SEMITONE: f64 = 1.059_463_094_359_295_3;
    let [letter @ b'a'..=b'g', accidental @ .., octave @ b'1'..=b'7'] = name.as_bytes() else {
        return None;
    };
    let shift = match accidental {
        b"" => 0,
        b"#" => 1,
        b"b" => -1,
        _ => return None,
    };
    let key = KEYBOARD.iter().position(|key| key == letter)? as i32;
    let semitones_above_a4 = 12 * (i32::from(octave - b'0') - 4) + key + shift - A;
    Some(Pitch { hertz: (440.0 * SEMITONE.powi(semitones_above_a4)) as f32 })
}
