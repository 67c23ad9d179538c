//! Waiting for an opponent. It wakes only when someone comes, goes or speaks.

use super::duel::Duel;
use super::menu::Menu;
use crate::app::{Context, Next, Scene, link};
use crate::config;
use crate::engine::{Micros, Named};
use crate::play::versus::{Listing, Lobby, Status, Strength};
use crate::store::files;
use crate::sys::poll::Watchlist;
use crate::sys::sockets::{Caller, Door};
use crate::ui::canvas::Canvas;
use crate::ui::key::{Navigation, Stroke, stepped};
use crate::ui::screens::versus::lobby_page;
use std::os::unix::net::UnixStream;

/// By identity, not by row, so that nobody slips under the cursor as the list changes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opponent {
    Player { serial: u64 },
    Bot(Strength),
}

pub struct Waiting {
    /// None if this host will not let us listen. The bots are still there.
    door: Option<Door>,
    lobby: Lobby<UnixStream>,
    /// Until the player moves it, the cursor goes to the likeliest opponent.
    cursor: Option<Opponent>,
}

impl Waiting {
    pub fn new(context: &mut Context, wanted: Option<String>) -> Self {
        let id = context.random();
        let mut lobby = Lobby::new(id, wanted);
        let door = Door::open(&config::lobby_name(), id).and_then(|door| {
            door.call_everyone()?.for_each(|Caller { stream, user }| lobby.admit(stream, user));
            Ok(door)
        });
        let complain = |error| {
            context.notify(format!("Other players cannot be reached: {}", files::cause(&error)))
        };
        Self { door: door.map_err(complain).ok(), lobby, cursor: None }
    }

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
}

impl Scene for Waiting {
    fn key(&mut self, context: &mut Context, stroke: Stroke) -> Next {
        let listings = self.lobby.listings();
        let (opponents, row) = (Self::opponents(&listings), self.row(&listings));
        match (Navigation::of(stroke), opponents[row]) {
            (Some(Navigation::Back), _) => return Next::go(Menu::new(context)),
            _ if self.lobby.wanted().is_some() => {}
            (Some(Navigation::Rows(by)), _) => {
                self.cursor = Some(opponents[stepped(row, by, opponents.len())])
            }
            (Some(Navigation::Select), Opponent::Bot(strength)) => {
                return Next::go(Duel::against_bot(context, strength));
            }
            (Some(Navigation::Select), player @ Opponent::Player { serial }) => {
                self.cursor = Some(player);
                self.lobby.toggle_invitation(serial);
                return self.advance(context);
            }
            _ => {}
        }
        Next::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Next {
        if let Some(Caller { stream, user }) = self.door.as_ref().and_then(Door::answer) {
            self.lobby.admit(stream, user);
        }
        for member in self.lobby.members() {
            link::receive(&member.socket, &mut member.channel, context.now);
        }
        match self.lobby.advance(context.now) {
            Some(member) => {
                Next::go(Duel::against_player(context, self.lobby.seed_with(&member), member))
            }
            None => Next::Stay,
        }
    }

    fn next_deadline(&self, _: &Context) -> Option<Micros> {
        self.lobby.next_deadline()
    }

    fn watch(&mut self, sockets: &mut Watchlist) {
        self.door.iter().for_each(|door| sockets.for_reading(door));
        self.lobby.members().iter().for_each(|it| link::watch(&it.socket, &it.channel, sockets));
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let listings = self.lobby.listings();
        lobby_page(&listings, self.lobby.wanted(), self.row(&listings))
            .draw_alone(canvas, &context.skin);
    }

    fn after_frame(&mut self, _: &mut Context) {
        self.lobby.members().iter_mut().for_each(|it| link::send(&it.socket, &mut it.channel));
    }
}
