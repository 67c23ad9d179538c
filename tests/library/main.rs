//! Everything that can be tested without a terminal.

mod bot;
mod check;
mod clock;
mod decoder;
mod edits;
mod flow_control;
mod grid;
mod handling;
mod initials;
mod keymaps;
mod layout;
mod lease;
mod logs;
mod looks;
mod modern;
mod modes;
mod net;
mod presence;
mod rule_sets;
mod scores;
mod stores;
mod structure;
mod support;
mod themes;
mod versus;
