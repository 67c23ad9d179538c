//! What scenes that show one board have in common: its layout, its help and its screen.

use crate::app::Context;
use crate::engine::{Events, Setup, Size};
use crate::ui::board_screen::{BoardScreen, GameView, draw_status};
use crate::ui::canvas::Canvas;
use crate::ui::layout::{Layout, Needs, least_screen};
use crate::ui::panels::help::HelpLine;

pub struct Stage {
    needs: Needs,
    pub layout: Layout,
    pub help: Vec<HelpLine>,
    board: BoardScreen,
}

impl Stage {
    pub fn new(context: &mut Context, setup: &Setup) -> Self {
        context.dress_for(setup.preset);
        let needs = Needs::of(setup);
        let layout = Layout::solo(context.screen, needs);
        Self { needs, layout, help: context.help(&setup.rules()), board: BoardScreen::default() }
    }

    pub fn least_screen(&self) -> Size {
        least_screen(self.needs.board)
    }

    pub fn note(&mut self, events: Events) {
        self.board.note(events);
    }

    /// `status` is asked for only when all is drawn afresh.
    pub fn draw(
        &mut self,
        context: &mut Context,
        canvas: &mut Canvas,
        view: GameView,
        status: impl FnOnce() -> String,
    ) {
        context.skin.set_level(view.engine.scoreboard().level);
        if canvas.is_cleared() {
            self.layout = Layout::solo(canvas.size(), self.needs);
            draw_status(canvas, &self.layout, &status());
        }
        self.board.draw(canvas, &self.layout, GameView { help: &self.help, ..view }, &context.skin);
    }
}
