//! A falling-blocks game for terminals, built on a bit grid. `docs/architecture.md` describes its
//! parts.

#![warn(unreachable_pub)]

pub mod actions;
pub mod app;
pub mod bot;
pub mod cli;
pub mod config;
pub mod engine;
pub mod failure;
pub mod net;
pub mod person;
pub mod play;
mod preferences;
pub mod records;
pub mod remote;
pub mod settings;
pub mod sound;
pub mod store;
pub mod sys;
pub mod text;
pub mod ui;
mod worker;
