//! One oscillator. Its samples lie between -1 and 1, and average zero.

use super::composition::Wave;
use super::samples::SAMPLE_RATE;

/// Noise takes this many values in a cycle, so that a low note rumbles and a high one hisses.
const GRAINS_A_CYCLE: f32 = 8.0;

#[derive(Clone, Copy)]
pub struct Voice {
    /// How far through its cycle it is, from 0 to 1.
    phase: f32,
    /// A 15-bit shift register with feedback, whose lowest bit is the noise.
    register: u16,
}

impl Voice {
    pub const NEW: Self = Self { phase: 0.0, register: 0x2b67 };

    pub fn next_sample(&mut self, wave: Wave, hertz: f32) -> f32 {
        let cycles = if wave == Wave::Noise { hertz * GRAINS_A_CYCLE } else { hertz };
        let stride = (cycles / SAMPLE_RATE as f32).min(1.0);
        self.phase += stride;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            let feedback = (self.register ^ self.register >> 1) & 1;
            self.register = self.register >> 1 | feedback << 14;
        }
        match wave {
            Wave::Square => rectangle(self.phase, stride, 0.5),
            Wave::Pulse => rectangle(self.phase, stride, 0.25),
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Noise => f32::from(self.register & 1) * 2.0 - 1.0,
        }
    }
}

/// High for the first `duty` of the cycle, which is at most half.
fn rectangle(phase: f32, stride: f32, duty: f32) -> f32 {
    let (sharp, since_fall) =
        if phase < duty { (1.0, phase + 1.0 - duty) } else { (-1.0, phase - duty) };
    let rounded = sharp + rounding(phase, stride) - rounding(since_fall, stride);
    let average = 2.0 * duty - 1.0;
    (rounded - average) / (1.0 - average)
}

/// What to add within a sample of a rising edge. A sharp edge has overtones too high for the
/// sample rate, which would fold back as whistles that are out of tune.
fn rounding(since_edge: f32, stride: f32) -> f32 {
    if since_edge < stride {
        -(1.0 - since_edge / stride).powi(2)
    } else if since_edge > 1.0 - stride {
        (1.0 - (1.0 - since_edge) / stride).powi(2)
    } else {
        0.0
    }
}
