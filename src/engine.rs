//! The game itself. Nothing here reads a clock, a file or the environment, so the same [`Setup`]
//! and the same timestamped [`Input`]s always give the same game.

mod bit_grid;
mod cell;
mod events;
mod finesse;
mod game;
mod game_engine;
mod garbage;
mod geometry;
mod kicks;
mod micros;
mod mode;
mod named;
mod presets;
mod randomizer;
mod rules;
mod scoreboard;
mod scoring;
mod setup;
mod sprite;
mod stack;
mod tetrominos;
mod well;

pub use bit_grid::{BitGrid, WordSize};
pub use cell::{Cell, Shade};
pub use events::{Events, Input, Outcome, TickResult};
pub use finesse::FinesseTable;
pub use game::Game;
pub use game_engine::{GameEngine, Phase};
pub use garbage::attack;
pub use geometry::{Position, Size};
pub use micros::Micros;
pub use mode::{Goal, Mode};
pub use named::Named;
pub use presets::Preset;
pub use randomizer::{DealtPiece, RandomStream, Randomizer, Shading};
pub use rules::{ClearStyle, ControllerLimits, Handling, RuleFamily, Rules, SoftDropRate};
pub use scoreboard::{Clear, Scoreboard};
pub use setup::{Overrides, SeedOrigin, Setup};
pub use sprite::{Spin, Sprite};
pub use stack::Stack;
pub use tetrominos::{Mask, Orientation, Piece, Shapes, Turn};
pub use well::{FullRows, Well};
