//! The lobby, where the player picks an opponent from those who are waiting, or plays something
//! else until one comes.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{self, PageScene, PlayerList};
use crate::engine::Named;
use crate::net::client::Client;
use crate::play::versus::{Listing, Status, Strength};
use crate::sys::clock::random;
use crate::ui::input::{Keystroke, Navigation, stepped};
use crate::ui::view::Page;
use crate::ui::view::screens::versus::lobby_page;

/// The cursor is on an opponent and not on a row, so that it stays with them as the list changes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opponent {
    Player { serial: u64 },
    Bot(Strength),
    Nobody,
}

pub(crate) struct LobbyScene {
    /// This is None until the player moves the cursor, which meanwhile rests on the likeliest
    /// opponent.
    cursor: Option<Opponent>,
}

impl LobbyScene {
    pub(crate) fn new(wanted: Option<String>, cx: &mut Context) -> Self {
        let (preset, client) = (cx.planned_setup().preset, &mut cx.network.client);
        if client.matchmaking.lobby.as_ref().is_none_or(|lobby| lobby.preset != preset) {
            client.join_lobby(random(), wanted, preset);
        }
        Self { cursor: None }
    }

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
}

impl PageScene for LobbyScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let client = &mut cx.network.client;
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
                return step_away(client, Next::Replace(Route::BotMatch(strength)));
            }
            (Some(Navigation::Select), Opponent::Nobody) => return step_away(client, Next::Home),
            _ => {}
        }
        Next::Stay
    }

    fn status(&self) -> scene::Status {
        scene::Status { lists: PlayerList::Opponents, ..Default::default() }
    }

    fn page(&self, Context { network, .. }: &Context) -> Page {
        let Some(lobby) = &network.client.matchmaking.lobby else { return Page::default() };
        let listings = lobby.listings();
        lobby_page(&listings, lobby.wanted(), network.problem(), self.row(&listings))
    }
}

/// Leaves the lobby screen while the player stays in the lobby. Their invitations are withdrawn, so
/// that no match can start without their consent.
fn step_away(client: &mut Client, next: Next) -> Next {
    let preset = client.matchmaking.lobby.as_ref().map(|lobby| lobby.preset);
    client.join_lobby(random(), None, preset.unwrap_or_default());
    next
}
