//! The list of games in progress, from which the player chooses one to watch.

use crate::app::context::Context;
use crate::app::route::{Next, Route, WatchTarget};
use crate::app::scene::{PageScene, PlayerList, Status};
use crate::net::client::Directory;
use crate::net::protocol::Address;
use crate::text::excerpt;
use crate::ui::input::{Keystroke, Navigation, stepped};
use crate::ui::view::{Page, PageLine};

/// A solo game or a match.
struct ListedGame {
    address: Address,
    users: Vec<String>,
    description: String,
}

impl ListedGame {
    fn watch(&self, user: &str) -> Next {
        Next::Push(Route::Watch(WatchTarget { address: self.address, user: user.into() }))
    }
}

fn games(directory: &Directory) -> Vec<ListedGame> {
    let matches =
        directory.rooms().filter(|room| room.listing.current_match.is_some()).map(|room| {
            ListedGame {
                address: room.address,
                users: room.listing.seated.iter().map(|name| excerpt(name)).collect(),
                description: room.listing.settings.to_string(),
            }
        });
    let solo = directory.players().filter_map(|player| {
        let description = excerpt(player.listing.game.as_ref()?);
        Some(ListedGame { address: player.address, users: vec![player.user.into()], description })
    });
    matches.chain(solo).filter(|game| !game.users.is_empty()).collect()
}

pub(crate) struct WatchListScene {
    /// The user whom `--watch` named. Their game opens by itself as soon as they start one.
    wanted: Option<String>,
    /// The cursor is on a game and not on a row, so that it stays there as the list changes.
    cursor: Option<Address>,
}

impl WatchListScene {
    pub(crate) fn new(wanted: Option<String>) -> Self {
        Self { wanted, cursor: None }
    }

    fn row(&self, games: &[ListedGame]) -> usize {
        games.iter().position(|game| Some(game.address) == self.cursor).unwrap_or(0)
    }
}

impl PageScene for WatchListScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let games = games(&cx.network.client.directory);
        let row = self.row(&games);
        match (Navigation::of(stroke), games.get(row)) {
            (Some(Navigation::Back), _) => return Next::Home,
            (Some(Navigation::Rows(by)), _) => {
                self.cursor = games.get(stepped(row, by, games.len())).map(|game| game.address)
            }
            (Some(Navigation::Select), Some(game)) => return game.watch(&game.users[0]),
            _ => {}
        }
        Next::Stay
    }

    fn page(&self, Context { network, .. }: &Context) -> Page {
        let games = games(&network.client.directory);
        let item = |(index, game): (usize, &ListedGame)| {
            let who = game.users.join(if game.users.len() == 2 { " against " } else { ", " });
            PageLine::item(who, &game.description, index == self.row(&games))
        };
        let mut lines = vec![PageLine::Blank, PageLine::Heading("Games in progress".into())];
        lines.extend(games.iter().enumerate().map(item));
        if games.is_empty() {
            let note = network.problem().unwrap_or("Nobody is playing now.".into());
            lines.push(PageLine::Note(note));
        }
        if let Some(user) = &self.wanted {
            let waiting = format!("Waiting for {user} to start a game.");
            lines.extend([PageLine::Blank, PageLine::Text(waiting)]);
        }
        lines.push(PageLine::Blank);
        Page { title: "WATCH".into(), lines, keys: "Enter: watch   Esc: back".into(), width: 56 }
    }

    fn status(&self) -> Status {
        Status { lists: PlayerList::Watchable, ..Status::default() }
    }

    fn advance(&mut self, cx: &mut Context) -> Next {
        let Some(user) = &self.wanted else { return Next::Stay };
        let found =
            games(&cx.network.client.directory).into_iter().find(|it| it.users.contains(user));
        let Some(next) = found.map(|game| game.watch(user)) else { return Next::Stay };
        self.wanted = None;
        next
    }
}
