//! The saved games that the menu offers. Only the one that Continue is set to is played through and
//! kept open, so their number costs the menu neither time nor descriptors.

use super::archive::{Archive, is_worth_saving};
use super::live_game::LiveGame;
use super::moment::Moment;
use super::notices::Notices;
use super::recorder::news_of;
use super::saved_game_file::{self, Opened, is_round_of_match};
use super::services::worker::{Task, Worker};
use crate::engine::Setup;
use crate::play::result::{GameKind, GameResult};
use crate::store::history;
use crate::store::lease::OtherLogins;
use crate::store::unfinished::{self, UnfinishedGame, UnfinishedList};
use crate::ui::input::stepped;
use std::collections::HashSet;

/// Up to this many saved games are listed before the menu's first frame. The worker lists any larger
/// number, so that the menu appears at once.
const FEW: usize = 8;

/// What opening a saved game needs.
pub struct Opener<'a> {
    pub archive: &'a Archive,
    pub worker: &'a Worker,
    pub notices: &'a mut Notices,
    pub moment: Moment,
}

impl Opener<'_> {
    /// Opens the saved game with this name, or returns None if it cannot be continued. If it turns out to
    /// have ended, its result is entered in the tables.
    pub fn open(&mut self, name: &str) -> Option<LiveGame> {
        let mut notice = None;
        let opened = saved_game_file::open(self.archive, name, &mut notice);
        notice.into_iter().for_each(|text| self.notices.notify(text));
        match opened? {
            Opened::Unfinished(game) => Some(game),
            Opened::Over(mut game) => {
                game.give_up(self.moment, self.worker);
                None
            }
        }
    }

    /// Ends the last saved game of the same kind as `new`, if it had hardly begun. Otherwise practice
    /// games that are left after a piece or two would pile up.
    pub fn end_barely_begun(&mut self, new: &Setup) -> Option<()> {
        let (games, kind) = (self.archive.games.clone()?, GameKind::of(new));
        let last =
            self.worker.logs.ask(move || unfinished::last_of_kind(&games, kind)).wait()??;
        let mut game = self.open(&last.name).filter(|_| !last.setup.has_given_start())?;
        (!game.session.result().has_got_going())
            .then(|| game.give_up_paused(self.moment, self.worker))
    }

    /// Has the worker enter the games that ended in a run which did not live to enter them. The
    /// history's index tells which those are without playing the others through.
    fn settle_ended_games(&self) {
        let (archive, moment) = (self.archive.clone(), self.moment);
        self.worker.run(move || {
            let games = archive.games.as_ref()?;
            let marked: HashSet<String> = games.marked().collect();
            let mut ended = history::list(games);
            ended.retain(|it| it.result.outcome.is_some() && marked.contains(&it.file));
            let settle = |name: &str| match saved_game_file::open(&archive, name, &mut None)? {
                Opened::Over(game) => news_of(game.recorder.settle_saved(&game.session, moment)),
                Opened::Unfinished(_) => None,
            };
            ended.iter().fold(None, |news, game| settle(&game.file).or(news))
        });
    }
}

struct SavedGame {
    listed: UnfinishedGame,
    open: Option<Box<LiveGame>>,
    /// The game that the player has just left may have bytes that could not be saved, so it stays open.
    stays_open: bool,
}

pub struct SavedGames {
    listing: Option<Task<UnfinishedList>>,
    games: Vec<SavedGame>,
    current: usize,
}

impl SavedGames {
    /// `left` is a game that the player has just left for the menu.
    pub fn new(left: Option<Box<LiveGame>>, archive: &Archive, worker: &Worker) -> Self {
        let listing = archive.games.clone().map(|games| match games.marked().nth(FEW) {
            None => Task::done(unfinished::list(&games)),
            Some(_) => worker.logs.ask(move || unfinished::list(&games)),
        });
        let left = left.filter(|game| is_worth_saving(&game.session.result())).map(|game| {
            let (header, kind) = (game.session.header(), game.session.result().kind());
            let name = game.recorder.name.clone().unwrap_or_default();
            let listed = UnfinishedGame {
                name,
                setup: header.setup.clone(),
                kind,
                other_logins: OtherLogins::Closed,
            };
            SavedGame { listed, open: Some(game), stays_open: true }
        });
        Self { listing, games: left.into_iter().collect(), current: 0 }
    }

    pub fn is_loading(&self) -> bool {
        self.listing.is_some()
    }

    /// This is also true while the list is loading, so that the cursor can start on Continue.
    pub fn has_any_to_offer(&self) -> bool {
        self.is_loading() || self.count() > 0
    }

    /// If the list of saved games has just come, this keeps those that pass `is_wanted`, and returns true.
    pub fn receive(&mut self, opener: &mut Opener, is_wanted: impl Fn(&Setup) -> bool) -> bool {
        let Some(UnfinishedList { games, unreadable }) = self.listing.as_ref().and_then(Task::take)
        else {
            return false;
        };
        self.listing = None;
        let left = self.games.first().map(|it| it.listed.name.clone());
        let names: Vec<String> = games.iter().map(|it| it.name.clone()).collect();
        // Opening these puts them aside, settles them, or tells the player what is wrong.
        let (rounds, games): (Vec<_>, Vec<_>) =
            games.into_iter().partition(|it| is_round_of_match(&it.setup));
        unreadable
            .into_iter()
            .chain(rounds.into_iter().map(|it| it.name))
            .for_each(|name| drop(opener.open(&name)));

        let wanted =
            games.into_iter().filter(|it| is_wanted(&it.setup) && Some(&it.name) != left.as_ref());
        self.games.extend(wanted.map(|listed| SavedGame { listed, open: None, stays_open: false }));
        self.open_current(opener);
        let played_through = self.games.first().map(|it| &it.listed.name);
        if names.iter().any(|name| Some(name) != played_through) {
            opener.settle_ended_games();
        }
        true
    }

    /// Games that prove not to be continuable leave the list.
    fn open_current(&mut self, opener: &mut Opener) {
        while let Some(saved) = self.games.get_mut(self.current).filter(|it| it.open.is_none()) {
            saved.open = opener.open(&saved.listed.name).map(Box::new);
            if saved.open.is_none() {
                self.games.remove(self.current);
                self.current %= self.games.len().max(1);
            }
        }
    }

    pub fn step(&mut self, by: i32, opener: &mut Opener) {
        self.go_to(stepped(self.current, by, self.games.len()), opener);
    }

    pub fn go_to(&mut self, index: usize, opener: &mut Opener) {
        let is_leaving = index != self.current;
        if let Some(saved) =
            self.games.get_mut(self.current).filter(|it| is_leaving && !it.stays_open)
        {
            saved.open = None;
        }
        self.current = index;
        self.open_current(opener);
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    pub fn index(&self) -> usize {
        self.current
    }

    /// The game that Continue is set to.
    pub fn current(&self) -> Option<&LiveGame> {
        self.games.get(self.current)?.open.as_deref()
    }

    pub fn result(&self) -> Option<GameResult> {
        Some(self.current()?.session.result())
    }

    pub fn other_logins(&self) -> Option<OtherLogins> {
        Some(self.games.get(self.current)?.listed.other_logins)
    }

    pub fn take_current(&mut self) -> Option<Box<LiveGame>> {
        self.games.get_mut(self.current)?.open.take()
    }

    /// Where the last game of this kind is, among those that no other login has open.
    pub fn last_of_kind(&self, kind: GameKind) -> Option<usize> {
        self.games
            .iter()
            .position(|it| it.listed.kind == kind && it.listed.other_logins == OtherLogins::Closed)
    }

    /// Tries again to write whatever could not be saved.
    pub fn flush(&mut self, worker: &Worker) {
        for game in self.games.iter_mut().filter_map(|saved| saved.open.as_mut()) {
            game.recorder.flush(&game.session, worker);
        }
    }
}
