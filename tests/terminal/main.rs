//! The real program, on a pseudo-terminal.

#[path = "../harness/mod.rs"]
mod harness;

mod bytes;
mod flags;
mod high_scores;
mod keyboard;
mod leaving;
mod links;
mod manual;
mod menu;
mod multiplexers;
mod playing;
mod remote;
mod replays;
mod resume;
mod screens;
mod spy;
mod stray_keys;
mod versus;
