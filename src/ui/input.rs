//! This module decodes the terminal's bytes into keys, and maps those keys to commands.

mod choice_list;
pub mod command;
pub mod controls;
pub mod decoder;
mod initials;
pub mod key;
pub mod keymap;
mod navigation;
pub(crate) mod question;
mod repeat_detector;
mod stray_keys;

pub use choice_list::ChoiceList;
pub use command::Command;
pub use controls::Controls;
pub use decoder::{Decoder, TerminalEvent};
pub use initials::Initials;
pub use key::{Key, KeyAction, Keystroke, Modifier};
pub use keymap::{KeyboardUse, Keymap, Rebinding};
pub use navigation::{Navigation, stepped, stepped_choice};
pub use question::{GiveUpAnswer, GiveUpQuestion};
pub use stray_keys::StrayKeyFilter;
