//! The History screen, which lists the player's past games.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{PageScene, Status};
use crate::config;
use crate::play::ranking::{PastGame, best_indices};
use crate::play::result::TableId;
use crate::play::versus::Tally;
use crate::records::lookup;
use crate::store::{history, match_tallies};
use crate::sys::clock::local_time;
use crate::ui::input::{Key, Keystroke, Navigation, stepped};
use crate::ui::view::Page;
use crate::ui::view::screens::history::HistoryScreen;
use crate::worker::Task;
use std::collections::BTreeMap;

/// The data on the History screen. Reading it can mean replaying every log, so the worker does
/// that.
#[derive(Default)]
struct PastGames {
    games: Vec<PastGame>,
    /// The index in `games` of the player's best game for each table.
    bests: BTreeMap<TableId, usize>,
    tallies: BTreeMap<String, Tally>,
}

#[derive(Default)]
pub(crate) struct HistoryScene {
    past: PastGames,
    loading: Option<Task<PastGames>>,
    /// The indices of the games that are listed: either all games, or only the personal bests.
    listed: Vec<usize>,
    lists_bests: bool,
    selected: usize,
}

impl HistoryScene {
    pub(crate) fn new(Context { records, .. }: &Context) -> Self {
        let read = |folder| {
            let (games, tallies) = (history::list(&folder), match_tallies::tallies(&folder));
            PastGames { bests: best_indices(&games), tallies, games }
        };
        let load = |folder| records.worker.ask_after_logs(move || read(folder)).wait_briefly();
        Self { loading: records.games.clone().map(load), ..Self::default() }
    }

    fn switch_list(&mut self) {
        (self.lists_bests, self.selected) = (!self.lists_bests, 0);
        self.listed = if self.lists_bests {
            self.past.bests.values().copied().collect()
        } else {
            (0..self.past.games.len()).collect()
        };
    }

    fn selected_game(&self) -> Option<&PastGame> {
        self.listed.get(self.selected).map(|&index| &self.past.games[index])
    }

    fn replay(&self, cx: &mut Context) -> Option<Next> {
        let boards =
            lookup::replay_of_file(&cx.records.games.as_ref()?.path(&self.selected_game()?.file));
        let boards = boards.map_err(|failure| cx.notices.notify(failure.message())).ok()?;
        Some(Next::Push(Route::Replay(Box::new(boards))))
    }
}

impl PageScene for HistoryScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let unfinished = self.selected_game().filter(|game| game.result.outcome.is_none());
        if let (Some(game), Some(Navigation::Select)) = (unfinished, Navigation::of(stroke)) {
            return Next::Go(Route::ContinueLog(game.file.clone()));
        }
        match (Navigation::of(stroke), stroke.key) {
            (Some(Navigation::Select), _) | (None, Key::Char('w')) => {
                return self.replay(cx).unwrap_or(Next::Stay);
            }
            (Some(Navigation::Rows(by)), _) => {
                self.selected = stepped(self.selected, by, self.listed.len())
            }
            (Some(Navigation::Back), _) => return Next::Back,
            (Some(Navigation::Sideways(_)), _) | (None, Key::Tab) => self.switch_list(),
            (None, _) => {}
        }
        Next::Stay
    }

    fn page(&self, cx: &Context) -> Page {
        if self.loading.is_some() {
            return Page::loading("HISTORY", "Reading your games.".into());
        }
        let folder = cx.records.games.as_ref().map(|games| config::display_path(&games.path("")));
        let screen = HistoryScreen {
            folder: &folder.unwrap_or_default(),
            games: &self.past.games,
            bests: &self.past.bests,
            tallies: &self.past.tallies,
            listed: &self.listed,
            lists_bests: self.lists_bests,
            selected: self.selected,
            is_utf8: cx.skin().is_utf8(),
        };
        screen.page(cx.screen, local_time)
    }

    fn status(&self) -> Status {
        Status::deferring_keys_if(self.loading.is_some())
    }

    fn advance(&mut self, _: &mut Context) -> Next {
        if let Some(past) = Task::take_if_done(&mut self.loading) {
            (self.listed, self.past) = ((0..past.games.len()).collect(), past);
        }
        Next::Stay
    }
}
