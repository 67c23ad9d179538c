//! Browsing the player's games.

use crate::app::load;
use crate::app::moment::local_time;
use crate::app::notices::Notices;
use crate::app::route::{Next, Route};
use crate::config;
use crate::engine::{Size, WordSize};
use crate::play::ranking::{PastGame, best_indices};
use crate::play::result::{Standing, Table};
use crate::play::versus::Tally;
use crate::store::games::Games;
use crate::store::{history, rivalries};
use crate::ui::input::{Key, Navigation, Stroke, stepped};
use crate::ui::view::Page;
use crate::ui::view::screens::history::HistoryScreen;
use std::collections::BTreeMap;

pub struct History {
    folder: Option<Games>,
    games: Vec<PastGame>,
    bests: BTreeMap<Table, usize>,
    tallies: BTreeMap<String, Tally>,
    listed: Vec<usize>,
    lists_bests: bool,
    selected: usize,
}

impl History {
    pub fn new(folder: Option<Games>) -> Self {
        let games = folder.as_ref().map(history::list).unwrap_or_default();
        Self {
            bests: best_indices(&games),
            tallies: folder.as_ref().map(rivalries::tallies).unwrap_or_default(),
            listed: (0..games.len()).collect(),
            lists_bests: false,
            selected: 0,
            games,
            folder,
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

    fn replay(&self, word_size: WordSize, notices: &mut Notices) -> Option<Next> {
        let path = self.folder.as_ref()?.path(&self.games[*self.listed.get(self.selected)?].file);
        let replay = load::footage(&path, word_size);
        let replay = replay.map_err(|failure| notices.notify(failure.message())).ok()?;
        Some(Next::Visit(Route::Replay(Box::new(replay))))
    }

    pub fn key(&mut self, stroke: Stroke, word_size: WordSize, notices: &mut Notices) -> Next {
        let selected = self.listed.get(self.selected).map(|&index| &self.games[index]);
        let unfinished = selected.filter(|game| game.result.standing == Standing::Unfinished);
        if let (Some(game), Some(Navigation::Select)) = (unfinished, Navigation::of(stroke)) {
            return Next::Go(Route::ContinueLog(game.file.clone()));
        }
        match Navigation::of(stroke)
            .or((stroke.key == Key::Char('w')).then_some(Navigation::Select))
        {
            Some(Navigation::Rows(by)) => {
                self.selected = stepped(self.selected, by, self.listed.len())
            }
            Some(Navigation::Select) => {
                return self.replay(word_size, notices).unwrap_or(Next::Stay);
            }
            Some(Navigation::Back) => return Next::Back,
            Some(Navigation::Sideways(_)) => self.switch_list(),
            None if stroke.key == Key::Tab => self.switch_list(),
            None => {}
        }
        Next::Stay
    }

    pub fn page(&self, room: Size, is_utf8: bool) -> Page {
        let folder = self.folder.as_ref().map(|games| config::abbreviated(&games.path("")));
        let screen = HistoryScreen {
            folder: &folder.unwrap_or_default(),
            games: &self.games,
            bests: &self.bests,
            tallies: &self.tallies,
            listed: &self.listed,
            lists_bests: self.lists_bests,
            selected: self.selected,
            is_utf8,
        };
        screen.page(room, local_time)
    }
}
