//! Browsing the player's games.

use super::watch::Watch;
use crate::app::{Context, Next, Scene, load, local_time};
use crate::config;
use crate::play::ranking::{PastGame, best_indices};
use crate::play::replay::Replay;
use crate::play::result::Table;
use crate::store::history;
use crate::ui::canvas::Canvas;
use crate::ui::key::{Key, Navigation, Stroke, stepped};
use crate::ui::screens::history::HistoryScreen;
use std::collections::BTreeMap;

pub struct History {
    games: Vec<PastGame>,
    bests: BTreeMap<Table, usize>,
    listed: Vec<usize>,
    lists_bests: bool,
    selected: usize,
}

impl History {
    pub fn new(context: &Context) -> Self {
        let games = context.games.as_ref().map(history::list).unwrap_or_default();
        Self {
            bests: best_indices(&games),
            listed: (0..games.len()).collect(),
            lists_bests: false,
            selected: 0,
            games,
        }
    }

    fn switch_list(&mut self) {
        (self.lists_bests, self.selected) = (!self.lists_bests, 0);
        self.listed = if self.lists_bests {
            self.bests.values().copied().collect()
        } else {
            (0..self.games.len()).collect()
        };
    }

    fn replay(&self, context: &mut Context) -> Option<Next> {
        let path = context.games.as_ref()?.path(&self.games[*self.listed.get(self.selected)?].file);
        let replay = load::played(&path, |log| Replay::new(log, context.word_size()));
        let replay = replay.map_err(|failure| context.notify(failure.message().into())).ok()?;
        Some(Next::visit(Watch::new(context, replay)))
    }
}

impl Scene for History {
    fn key(&mut self, context: &mut Context, stroke: Stroke) -> Next {
        match Navigation::of(stroke) {
            Some(Navigation::Rows(by)) => {
                self.selected = stepped(self.selected, by, self.listed.len())
            }
            Some(Navigation::Select) => return self.replay(context).unwrap_or(Next::Stay),
            Some(Navigation::Back) => return Next::Back,
            Some(Navigation::Sideways(_)) => self.switch_list(),
            None if stroke.key == Key::Tab => self.switch_list(),
            None => {}
        }
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let folder = context.games.as_ref().map(|games| config::abbreviated(&games.path("")));
        let screen = HistoryScreen {
            folder: &folder.unwrap_or_default(),
            games: &self.games,
            bests: &self.bests,
            listed: &self.listed,
            lists_bests: self.lists_bests,
            selected: self.selected,
            is_utf8: context.skin.is_utf8(),
        };
        screen.page(context.screen, local_time).draw_alone(canvas, &context.skin);
    }
}
