//! The real program in real terminals, most of them under Xvfb. `tests/run --all` runs these.

#[path = "../harness/mod.rs"]
mod harness;

mod kitty;
mod pictures;
mod window;
