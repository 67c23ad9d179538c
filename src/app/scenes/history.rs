//! Browsing the player's games.

use crate::app::load;
use crate::app::moment::local_time;
use crate::app::notices::Notices;
use crate::app::route::{Next, Route};
use crate::app::services::worker::{Task, Worker};
use crate::config;
use crate::engine::Size;
use crate::play::ranking::{PastGame, best_indices};
use crate::play::result::TableId;
use crate::play::versus::Tally;
use crate::store::games::GamesFolder;
use crate::store::{history, match_tallies};
use crate::ui::input::{Key, Keystroke, Navigation, stepped};
use crate::ui::view::Page;
use crate::ui::view::screens::history::HistoryScreen;
use std::collections::BTreeMap;

/// What History shows. Reading it can mean playing through every log, so the worker does that.
#[derive(Default)]
struct Past {
    games: Vec<PastGame>,
    bests: BTreeMap<TableId, usize>,
    tallies: BTreeMap<String, Tally>,
}

impl Past {
    fn read(folder: &GamesFolder) -> Self {
        let games = history::list(folder);
        Self { bests: best_indices(&games), tallies: match_tallies::tallies(folder), games }
    }
}

pub struct History {
    folder: Option<GamesFolder>,
    past: Past,
    past_to_come: Option<Task<Past>>,
    listed: Vec<usize>,
    lists_bests: bool,
    selected: usize,
}

impl History {
    pub fn new(folder: Option<GamesFolder>, worker: &Worker) -> Self {
        let read = |folder| worker.ask_after_logs(move || Past::read(&folder)).after_a_moment();
        Self {
            past_to_come: folder.clone().map(read),
            past: Past::default(),
            listed: Vec::new(),
            lists_bests: false,
            selected: 0,
            folder,
        }
    }

    pub fn is_loading(&self) -> bool {
        self.past_to_come.is_some()
    }

    pub fn advance(&mut self) {
        if let Some(past) = self.past_to_come.as_ref().and_then(Task::take) {
            self.listed = (0..past.games.len()).collect();
            (self.past, self.past_to_come) = (past, None);
        }
    }

    fn switch_list(&mut self) {
        (self.lists_bests, self.selected) = (!self.lists_bests, 0);
        self.listed = if self.lists_bests {
            self.past.bests.values().copied().collect()
        } else {
            (0..self.past.games.len()).collect()
        };
    }

    fn replay(&self, notices: &mut Notices) -> Option<Next> {
        let path =
            self.folder.as_ref()?.path(&self.past.games[*self.listed.get(self.selected)?].file);
        let replay = load::boards(&path);
        let replay = replay.map_err(|failure| notices.notify(failure.message())).ok()?;
        Some(Next::Visit(Route::Replay(Box::new(replay))))
    }

    pub fn key(&mut self, stroke: Keystroke, notices: &mut Notices) -> Next {
        let selected = self.listed.get(self.selected).map(|&index| &self.past.games[index]);
        let unfinished = selected.filter(|game| game.result.outcome.is_none());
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
                return self.replay(notices).unwrap_or(Next::Stay);
            }
            Some(Navigation::Back) => return Next::Back,
            Some(Navigation::Sideways(_)) => self.switch_list(),
            None if stroke.key == Key::Tab => self.switch_list(),
            None => {}
        }
        Next::Stay
    }

    pub fn page(&self, room: Size, is_utf8: bool) -> Page {
        if self.is_loading() {
            return Page::waiting("HISTORY", "Reading your games.".into());
        }
        let folder = self.folder.as_ref().map(|games| config::abbreviated(&games.path("")));
        let screen = HistoryScreen {
            folder: &folder.unwrap_or_default(),
            games: &self.past.games,
            bests: &self.past.bests,
            tallies: &self.past.tallies,
            listed: &self.listed,
            lists_bests: self.lists_bests,
            selected: self.selected,
            is_utf8,
        };
        screen.page(room, local_time)
    }
}
