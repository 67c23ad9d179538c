//! From the terminal's bytes to keys, and from keys to commands.

pub mod chooser;
pub mod command;
pub mod controls;
pub mod decoder;
pub mod key;
pub mod keymap;
pub mod navigation;

pub use chooser::Chooser;
pub use command::Command;
pub use controls::Controls;
pub use decoder::{Decoder, Report};
pub use key::{Key, Motion, Stroke};
pub use keymap::{Keymap, Rebinding};
pub use navigation::{Navigation, stepped, stepped_choice};
