//! Everything that can be tested without a terminal.

mod bot;
mod decoder;
mod flow_control;
mod grid;
mod handling;
mod keymaps;
mod layout;
mod logs;
mod modern;
mod modes;
mod rule_sets;
mod scores;
mod stores;
mod support;
mod themes;
mod versus;
