//! The saved games that the menu offers. Only the selected one is played through and kept open, so
//! having many costs the menu neither time nor file descriptors.

use super::open_game::{OpenGame, is_over, is_round_of_match};
use super::{Records, is_worth_saving};
use crate::engine::Setup;
use crate::play::result::{GameCategory, GameResult};
use crate::store::history;
use crate::store::lease::UseByOtherLogins;
use crate::store::unfinished::{self, UnfinishedGame, UnfinishedList};
use crate::ui::input::stepped;
use crate::worker::Task;
use std::collections::HashSet;

/// Up to this many saved games are listed before the menu's first frame. The worker lists any
/// larger number, so that the menu appears at once.
const FEW: usize = 8;

struct SavedGame {
    listed: UnfinishedGame,
    open: Option<Box<OpenGame>>,
    /// The game that the player has just left may have bytes that could not be saved, so it stays
    /// open.
    stays_open: bool,
}

pub(crate) struct SavedGames {
    records: Records,
    listing: Option<Task<UnfinishedList>>,
    games: Vec<SavedGame>,
    current: usize,
}

impl SavedGames {
    /// `left` is the game that the player has just left for the menu, if there is one.
    pub(crate) fn new(left: Option<Box<OpenGame>>, records: &Records) -> Self {
        let listing = records.games.clone().map(|games| match games.marked().nth(FEW) {
            None => Task::done(unfinished::list(&games)),
            Some(_) => records.worker.ask_on_logs(move || unfinished::list(&games)),
        });
        let left = left.filter(|game| is_worth_saving(&game.session.result())).map(|game| {
            let (setup, kind) = (game.session.header().setup.clone(), game.session.result().kind());
            let name = game.writer.name.clone().unwrap_or_default();
            let listed =
                UnfinishedGame { name, setup, kind, other_logins: UseByOtherLogins::Closed };
            SavedGame { listed, open: Some(game), stays_open: true }
        });
        Self { records: records.clone(), listing, games: left.into_iter().collect(), current: 0 }
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.listing.is_some()
    }

    /// This is also true while the list is loading, so that the cursor can start on Continue.
    pub(crate) fn has_any_to_offer(&self) -> bool {
        self.is_loading() || self.count() > 0
    }

    /// If the list of saved games has just come, this keeps those that pass `is_wanted`, and
    /// returns true.
    pub(crate) fn receive(&mut self, is_wanted: impl Fn(&Setup) -> bool) -> bool {
        let Some(UnfinishedList { games, unreadable }) = Task::take_if_done(&mut self.listing)
        else {
            return false;
        };
        let left = self.games.first().map(|it| it.listed.name.clone());
        let names: Vec<String> = games.iter().map(|it| it.name.clone()).collect();
        let (rounds, games): (Vec<_>, Vec<_>) =
            games.into_iter().partition(|it| is_round_of_match(&it.setup));
        // None of these can be continued. Trying to resume one finishes it, or says what is wrong
        // with it.
        for name in unreadable.into_iter().chain(rounds.into_iter().map(|it| it.name)) {
            OpenGame::resume(&name, &self.records);
        }
        let wanted =
            games.into_iter().filter(|it| is_wanted(&it.setup) && Some(&it.name) != left.as_ref());
        self.games.extend(wanted.map(|listed| SavedGame { listed, open: None, stays_open: false }));
        self.open_current();
        let played_through = self.games.first().map(|it| &it.listed.name);
        if names.iter().any(|name| Some(name) != played_through) {
            finish_ended_games(self.records.clone());
        }
        true
    }

    /// Opens the selected game. One that proves impossible to continue leaves the list.
    fn open_current(&mut self) {
        while let Some(saved) = self.games.get_mut(self.current).filter(|it| it.open.is_none()) {
            saved.open = OpenGame::resume(&saved.listed.name, &self.records).map(Box::new);
            if saved.open.is_none() {
                self.games.remove(self.current);
                self.current %= self.games.len().max(1);
            }
        }
    }

    pub(crate) fn step(&mut self, by: i32) {
        self.select(stepped(self.current, by, self.games.len()));
    }

    pub(crate) fn select(&mut self, index: usize) {
        let previous = std::mem::replace(&mut self.current, index);
        if let Some(saved) = self.games.get_mut(previous) {
            saved.open.take_if(|_| index != previous && !saved.stays_open);
        }
        self.open_current();
    }

    pub(crate) fn count(&self) -> usize {
        self.games.len()
    }

    pub(crate) fn index(&self) -> usize {
        self.current
    }

    pub(crate) fn current(&self) -> Option<&OpenGame> {
        self.games.get(self.current)?.open.as_deref()
    }

    pub(crate) fn result(&self) -> Option<GameResult> {
        Some(self.current()?.session.result())
    }

    pub(crate) fn other_logins(&self) -> Option<UseByOtherLogins> {
        Some(self.games.get(self.current)?.listed.other_logins)
    }

    pub(crate) fn take_current(&mut self) -> Option<Box<OpenGame>> {
        self.games.get_mut(self.current)?.open.take()
    }

    /// Returns the index of the latest game of this kind that no other login has open.
    pub(crate) fn last_of_kind(&self, kind: GameCategory) -> Option<usize> {
        let mut listed = self.games.iter().map(|it| &it.listed);
        listed.position(|it| it.kind == kind && it.other_logins == UseByOtherLogins::Closed)
    }

    /// Tries again to write whatever could not be saved.
    pub(crate) fn flush(&mut self) {
        for game in self.games.iter_mut().filter_map(|saved| saved.open.as_mut()) {
            game.writer.flush(&game.session);
        }
    }
}

/// Gives up the latest saved game of the same kind as `new`, if that had hardly begun. Otherwise
/// practice games that are left after a piece or two would pile up.
pub(crate) fn end_barely_begun(new: &Setup, records: &Records) -> Option<()> {
    let (games, kind) = (records.games.clone()?, GameCategory::of(new));
    let last =
        records.worker.ask_on_logs(move || unfinished::last_of_kind(&games, kind)).wait()??;
    let mut game =
        OpenGame::resume(&last.name, records).filter(|_| !last.setup.has_custom_start())?;
    (!game.session.result().is_under_way()).then(|| game.give_up_paused())
}

/// Has the worker enter any game that ended just before an earlier run was killed. The history's
/// index shows which games have ended, so the others need not be played through.
fn finish_ended_games(records: Records) {
    records.worker.clone().run(move || {
        let games = records.games.as_ref()?;
        let marked: HashSet<String> = games.marked().collect();
        let mut ended = history::list(games);
        ended.retain(|it| it.result.outcome.is_some() && marked.contains(&it.file));
        let finish = |name| {
            let game = OpenGame::load(name, &records, drop).filter(|it| is_over(&it.session))?;
            game.writer.finish_now(&game.session).into_notice()
        };
        ended.iter().fold(None, |notice, game| finish(&game.file).or(notice))
    });
}
