//! A falling-blocks game for terminals, built on a bit grid. `docs/architecture.md` is the map.
//!
//! Imports run one way: `engine` <- `play` <- `store` and `ui` <- `sys` <- `cli` <- `app`.

pub mod app;
pub mod cli;
pub mod commands;
pub mod config;
pub mod engine;
pub mod failure;
pub mod play;
pub mod store;
pub mod sys;
pub mod ui;
