//! Draws the program's state as characters. A frame is drawn onto a [`Canvas`], which then works
//! out which characters have to be sent to the terminal.

pub mod board_screen;
pub mod canvas;
pub mod celebration;
pub mod color;
pub mod corner_notes;
pub mod digits;
pub mod layout;
pub mod match_screen;
pub mod match_view;
pub mod page;
pub mod panels;
pub(crate) mod reports;
pub mod scale;
pub mod screens;
pub mod skin;
mod standings_text;
pub mod theme;
mod tiles;
pub mod tui_window;

pub use board_screen::GameView;
pub use canvas::Canvas;
pub use page::{Page, PageLine};
pub use panels::well::WellOverlay;
pub use skin::{Background, Capabilities, ColorSupport, GlyphSupport, Skin};
pub use theme::Theme;
