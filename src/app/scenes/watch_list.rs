//! The list of games in progress, from which the player chooses one to watch.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{PageScene, PlayerList, Status};
use crate::net::protocol::PeerId;
use crate::text::excerpt;
use crate::ui::input::{Keystroke, Navigation, stepped};
use crate::ui::view::{Page, PageLine};

pub(crate) struct WatchListScene {
    /// The user whom `--watch` named. Their game opens by itself as soon as they start one.
    wanted: Option<String>,
    /// The cursor is on a player and not on a row, so that it stays with them as the list changes.
    cursor: Option<PeerId>,
}

impl WatchListScene {
    pub(crate) fn new(wanted: Option<String>) -> Self {
        Self { wanted, cursor: None }
    }

    fn row(&self, players: &[PeerId]) -> usize {
        players.iter().position(|&peer| Some(peer) == self.cursor).unwrap_or(0)
    }
}

impl PageScene for WatchListScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let players = cx.network.client.players();
        let row = self.row(&players);
        match Navigation::of(stroke) {
            Some(Navigation::Back) => return Next::Home,
            Some(Navigation::Rows(by)) => {
                self.cursor = players.get(stepped(row, by, players.len())).copied()
            }
            Some(Navigation::Select) if !players.is_empty() => {
                return Next::Push(Route::Watch(players[row]));
            }
            _ => {}
        }
        Next::Stay
    }

    fn page(&self, Context { network, .. }: &Context) -> Page {
        let players = network.client.players();
        let item = |(index, peer): (usize, &PeerId)| {
            let person = network.client.people.get(peer)?;
            let game = excerpt(&person.status.game.as_ref()?.description);
            Some(PageLine::item(&person.user, game, index == self.row(&players)))
        };
        let mut lines = vec![PageLine::Blank, PageLine::Heading("Games in progress".into())];
        lines.extend(players.iter().enumerate().filter_map(item));
        if players.is_empty() {
            let note = network.problem().unwrap_or("Nobody is playing now.".into());
            lines.push(PageLine::Note(note));
        }
        if let Some(user) = &self.wanted {
            let waiting = format!("Waiting for {user} to start a game.");
            lines.extend([PageLine::Blank, PageLine::Text(waiting)]);
        }
        lines.push(PageLine::Blank);
        Page { title: "WATCH".into(), lines, keys: "Enter: watch   Esc: back".into(), width: 46 }
    }

    fn status(&self) -> Status {
        Status { lists: PlayerList::Watchable, ..Status::default() }
    }

    fn advance(&mut self, cx: &mut Context) -> Next {
        let mut playing =
            cx.network.client.people.iter().filter(|(_, it)| it.status.game.is_some());
        let found = playing.find(|(_, it)| Some(&it.user) == self.wanted.as_ref());
        self.wanted.take_if(|_| found.is_some());
        found.map_or(Next::Stay, |(&peer, _)| Next::Push(Route::Watch(peer)))
    }
}
