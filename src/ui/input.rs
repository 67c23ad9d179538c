//! From the terminal's bytes to keys, and from keys to commands.

pub mod chooser;
pub mod command;
pub mod controls;
pub mod decoder;
pub mod initials;
pub mod key;
pub mod keymap;
pub mod navigation;
pub mod question;
mod repeat_guard;
mod stray_keys;

pub use chooser::Chooser;
pub use command::Command;
pub use controls::Controls;
pub use decoder::{Decoder, Report};
pub use initials::Initials;
pub use key::{Key, Modifier, Motion, Stroke};
pub use keymap::{Keymap, Rebinding};
pub use navigation::{Navigation, stepped, stepped_choice};
pub use question::{Answer, Question};
pub use stray_keys::StrayKeys;
