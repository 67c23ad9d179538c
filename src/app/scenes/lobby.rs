//! Choosing an opponent among those who wait, and the bots.

use crate::app::route::{Next, Route};
use crate::engine::Named;
use crate::play::versus::{Listing, Lobby, Status, Strength};
use crate::ui::input::{Navigation, Stroke, stepped};
use crate::ui::view::Page;
use crate::ui::view::screens::versus::lobby_page;

/// The cursor holds an opponent rather than a row, so that it stays on them as the list changes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opponent {
    Player { serial: u64 },
    Bot(Strength),
}

#[derive(Default)]
pub struct Waiting {
    /// Until the player moves it, the cursor goes to the likeliest opponent.
    cursor: Option<Opponent>,
}

impl Waiting {
    fn opponents(listings: &[Listing]) -> Vec<Opponent> {
        let players = listings.iter().map(|listing| Opponent::Player { serial: listing.serial });
        players.chain(Strength::ALL.iter().copied().map(Opponent::Bot)).collect()
    }

    fn row(&self, listings: &[Listing]) -> usize {
        let with_status = |status| listings.iter().position(|listing| listing.status == status);
        let chosen = Self::opponents(listings).iter().position(|&it| Some(it) == self.cursor);
        chosen
            .or(with_status(Status::InvitesUs))
            .or(with_status(Status::Waiting))
            .unwrap_or(listings.len())
    }

    pub fn key<S>(&mut self, stroke: Stroke, lobby: &mut Lobby<S>) -> Next {
        let listings = lobby.listings();
        let (opponents, row) = (Self::opponents(&listings), self.row(&listings));
        match (Navigation::of(stroke), opponents[row]) {
            (Some(Navigation::Back), _) => return Next::Home,
            _ if lobby.wanted().is_some() => {}
            (Some(Navigation::Rows(by)), _) => {
                self.cursor = Some(opponents[stepped(row, by, opponents.len())])
            }
            (Some(Navigation::Select), Opponent::Bot(strength)) => {
                return Next::Instead(Route::BotMatch(strength));
            }
            (Some(Navigation::Select), player @ Opponent::Player { serial }) => {
                self.cursor = Some(player);
                lobby.toggle_invitation(serial);
            }
            _ => {}
        }
        Next::Stay
    }

    pub fn page<S>(&self, lobby: &Lobby<S>) -> Page {
        let listings = lobby.listings();
        lobby_page(&listings, lobby.wanted(), self.row(&listings))
    }
}
