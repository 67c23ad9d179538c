//! Choosing an opponent among those who wait, or something to play until there is one.

use crate::app::moment::random;
use crate::app::route::{Next, Route};
use crate::app::services::network::Network;
use crate::engine::Named;
use crate::net::client::Client;
use crate::play::versus::{Listing, Status, Strength};
use crate::ui::input::{Keystroke, Navigation, stepped};
use crate::ui::view::Page;
use crate::ui::view::screens::versus::lobby_page;

/// The cursor holds an opponent rather than a row, so that it stays on them as the list changes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opponent {
    Player { serial: u64 },
    Bot(Strength),
    Nobody,
}

#[derive(Default)]
pub struct Waiting {
    /// Until the player moves it, the cursor goes to the likeliest opponent.
    cursor: Option<Opponent>,
}

impl Waiting {
    fn opponents(listings: &[Listing]) -> Vec<Opponent> {
        let players = listings.iter().map(|listing| Opponent::Player { serial: listing.serial });
        players
            .chain(Strength::ALL.iter().copied().map(Opponent::Bot))
            .chain([Opponent::Nobody])
            .collect()
    }

    fn row(&self, listings: &[Listing]) -> usize {
        let with_status = |status| listings.iter().position(|listing| listing.status == status);
        let chosen = Self::opponents(listings).iter().position(|&it| Some(it) == self.cursor);
        chosen
            .or(with_status(Status::InvitesUs))
            .or(with_status(Status::Waiting))
            .unwrap_or(listings.len())
    }

    pub fn key(&mut self, stroke: Keystroke, client: &mut Client) -> Next {
        let Some(lobby) = &mut client.matchmaking.lobby else { return Next::Home };
        let listings = lobby.listings();
        let (opponents, row) = (Self::opponents(&listings), self.row(&listings));
        let selected = if lobby.wanted().is_some() { Opponent::Nobody } else { opponents[row] };
        match (Navigation::of(stroke), selected) {
            (Some(Navigation::Back), _) => {
                client.matchmaking.leave_lobby();
                return Next::Home;
            }
            (Some(Navigation::Rows(by)), _) => {
                self.cursor = Some(opponents[stepped(row, by, opponents.len())])
            }
            (Some(Navigation::Select), Opponent::Player { serial }) => {
                self.cursor = Some(selected);
                lobby.toggle_invitation(serial);
            }
            (Some(Navigation::Select), Opponent::Bot(strength)) => {
                return step_away(client, Next::Instead(Route::BotMatch(strength)));
            }
            (Some(Navigation::Select), Opponent::Nobody) => return step_away(client, Next::Home),
            _ => {}
        }
        Next::Stay
    }

    pub fn page(&self, network: &Network) -> Page {
        let Some(lobby) = &network.client.matchmaking.lobby else { return Page::default() };
        let listings = lobby.listings();
        lobby_page(&listings, lobby.wanted(), network.problem(), self.row(&listings))
    }
}

/// The player goes on waiting with no invitation out, so that no match can start unasked.
fn step_away(client: &mut Client, next: Next) -> Next {
    let preset = client.matchmaking.lobby.as_ref().map(|lobby| lobby.preset);
    client.join_lobby(random(), None, preset.unwrap_or_default());
    next
}
