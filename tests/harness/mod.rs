//! Runs a program on a pseudo-terminal, at the far end of a simulated link, and reads its screen.
#![allow(unsafe_code, reason = "pseudo-terminals and signals need libc")]
#![allow(
    dead_code,
    unused_imports,
    reason = "each test program and the benchmark use a different part"
)]

pub mod club;
mod distant;
pub mod games;
pub mod hearing;
mod home;
mod player;
mod process;
mod pty;
mod relay;
mod server;
mod sound_server;
mod transcript;

pub use distant::Distant;
pub use home::{GAME, Home, stderr, stdout};
pub use player::{Link, Player, WAIT_TIMEOUT, all_see};
pub use process::{descriptors_of, figures_of, wakeups_of};
pub use pty::{is_running, signal};
pub use relay::Relay;
pub use server::Server;
pub use sound_server::{SoundServer, children_of, threads_of};
pub use transcript::Transcript;

pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
/// The Backspace key. It leaves a screen as Esc does, but the game need not wait to see whether it
/// begins an escape sequence.
pub const BACK: &str = "\x7f";
/// A key (Tab) that has no use in a game, and so tells the initials dialog that the player has
/// stopped playing. Until then the dialog may ignore the game's keys, including Enter.
pub const END_STRAY_KEYS: &str = "\t";
/// The keys that drop five O pieces side by side. Under the classic rules that clears two lines and
/// scores 280 points.
pub const FIVE_SQUARES: &str = "[d,,d,.d..d]d";
/// Enough hard drops to end any game on the default board.
pub const TOP_OUT: &str = "dddddddddddddddddddddddd";
