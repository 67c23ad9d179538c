//! Choosing a game in progress to watch.

use crate::app::route::{Next, Route};
use crate::app::services::network::Network;
use crate::net::client::Client;
use crate::net::protocol::PeerId;
use crate::text::excerpt;
use crate::ui::input::{Keystroke, Navigation, stepped};
use crate::ui::view::{Page, PageLine};

pub struct Gallery {
    /// The user whose game opens by itself, once.
    wanted: Option<String>,
    /// It holds a player rather than a row, so that it stays on them as the list changes.
    cursor: Option<PeerId>,
}

impl Gallery {
    pub fn new(wanted: Option<String>) -> Self {
        Self { wanted, cursor: None }
    }

    fn row(&self, players: &[PeerId]) -> usize {
        players.iter().position(|&peer| Some(peer) == self.cursor).unwrap_or(0)
    }

    pub fn advance(&mut self, client: &Client) -> Next {
        let mut playing = client.people.iter().filter(|(_, person)| person.status.game.is_some());
        let Some((&peer, _)) =
            playing.find(|(_, person)| Some(&person.user) == self.wanted.as_ref())
        else {
            return Next::Stay;
        };
        self.wanted = None;
        Next::Visit(Route::Watch(peer))
    }

    pub fn key(&mut self, stroke: Keystroke, client: &Client) -> Next {
        let players = client.players();
        let row = self.row(&players);
        match Navigation::of(stroke) {
            Some(Navigation::Back) => return Next::Home,
            Some(Navigation::Rows(by)) => {
                self.cursor = players.get(stepped(row, by, players.len())).copied()
            }
            Some(Navigation::Select) if !players.is_empty() => {
                return Next::Visit(Route::Watch(players[row]));
            }
            _ => {}
        }
        Next::Stay
    }

    pub fn page(&self, network: &Network) -> Page {
        let (client, players) = (&network.client, network.client.players());
        let item = |(index, peer): (usize, &PeerId)| {
            let person = client.people.get(peer)?;
            Some(PageLine::item(
                &person.user,
                excerpt(&person.status.game.as_ref()?.description),
                index == self.row(&players),
            ))
        };
        let mut lines = vec![PageLine::Blank, PageLine::Heading("Games in progress".into())];
        lines.extend(players.iter().enumerate().filter_map(item));
        if players.is_empty() {
            lines
                .push(PageLine::Note(network.problem().unwrap_or("Nobody is playing now.".into())));
        }
        let waiting = |user| {
            [PageLine::Blank, PageLine::Text(format!("Waiting for {user} to start a game."))]
        };
        lines.extend(self.wanted.iter().flat_map(waiting).chain([PageLine::Blank]));
        Page { title: "WATCH".into(), lines, keys: "Enter: watch   Esc: back".into(), width: 46 }
    }
}
