//! What the event loop asks of whatever is on the screen.

use super::context::Context;
use crate::engine::{Micros, Size};
use crate::sys::poll::Watchlist;
use crate::ui::canvas::Canvas;
use crate::ui::key::Stroke;
use crate::ui::layout::least_screen;
use crate::ui::screens::menu::Pause;

pub enum Next {
    Stay,
    /// In place of this scene and of any behind it.
    Go(Box<dyn Scene>),
    /// In front of this scene.
    Visit(Box<dyn Scene>),
    /// To the scene behind, or out of the program if there is none.
    Back,
    Quit,
}

impl Next {
    pub fn go(scene: impl Scene + 'static) -> Self {
        Self::Go(Box::new(scene))
    }

    pub fn visit(scene: impl Scene + 'static) -> Self {
        Self::Visit(Box::new(scene))
    }
}

pub trait Scene {
    /// A key was pressed, or repeats.
    fn key(&mut self, context: &mut Context, stroke: Stroke) -> Next;

    /// The canvas holds the last frame unless it says that it is cleared.
    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas);

    fn release(&mut self, _stroke: Stroke) {}

    /// Catches up with the time and the sockets. It comes before any keys.
    fn advance(&mut self, _context: &mut Context) -> Next {
        Next::Stay
    }

    fn next_deadline(&self, _context: &Context) -> Option<Micros> {
        None
    }

    fn watch(&mut self, _sockets: &mut Watchlist) {}

    /// For the writing of files and sockets, which the player should not wait for.
    fn after_frame(&mut self, _context: &mut Context) {}

    /// The player can no longer see or steer.
    fn interrupt(&mut self, _context: &mut Context, _why: Pause) {}

    /// The program is ending.
    fn leave(&mut self, _context: &mut Context) {}

    /// Whether a game's clock runs, so that a silent terminal must be noticed.
    fn is_running(&self) -> bool {
        false
    }

    /// Whether `q` is a letter like any other.
    fn takes_text(&self) -> bool {
        false
    }

    fn least_screen(&self, _context: &Context) -> Size {
        least_screen(Size::default())
    }
}
