pub mod config;
pub mod engine;
pub mod play;
pub mod store;
pub mod ui;
