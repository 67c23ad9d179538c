//! The lobby, where the player joins or opens a room, challenges someone, or plays something else
//! until an opponent comes.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{PageScene, PlayerList, Status};
use crate::engine::Named;
use crate::net::client::{Client, Listed};
use crate::net::invitations::ReceivedInvitation;
use crate::net::listing::{PlayerId, PlayerListing, RoomListing, Waiting};
use crate::net::peer_message::RoomPlan;
use crate::net::protocol::{Address, PeerId};
use crate::net::room_state::RoomName;
use crate::net::room_visit::{Destination, HeldSeat, Invitee};
use crate::play::versus::Strength;
use crate::text::excerpt;
use crate::ui::input::{Keystroke, Navigation, stepped_choice};
use crate::ui::view::{Page, PageLine};

const WIDTH: i32 = 56;

/// The cursor is on a thing and not on a row, so that it stays there as the lists change.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Rejoin(HeldSeat),
    Invitation(PeerId),
    Player(PlayerId),
    Room(Address),
    NewRoom,
    Bot(Strength),
    Alone,
}

#[derive(Default)]
pub(crate) struct LobbyScene {
    /// This is None until the player moves the cursor, which meanwhile rests on the likeliest row.
    cursor: Option<Row>,
}

/// Returns the listed players, other than those whose invitations are listed instead.
fn players(client: &Client) -> impl Iterator<Item = Listed<'_, PlayerListing>> + Clone {
    let invitations = client.invitations.all();
    client
        .directory
        .players()
        .filter(|it| invitations.iter().all(|sent| sent.invitation.from != it.listing.id))
}

fn named_rooms(client: &Client) -> impl Iterator<Item = Listed<'_, RoomListing>> {
    client.directory.rooms().filter(|room| room.listing.name.is_some())
}

/// Returns the rows in which the player can choose a person.
fn people_rows(cx: &Context) -> Vec<Row> {
    let client = &cx.network.client;
    let mut players: Vec<_> = players(client).collect();
    players.sort_by_key(|it| (it.listing.waiting != Some(Waiting::ForAnyone), it.user));
    let rejoin = cx.held_seats.rejoinable(client).map(Row::Rejoin);
    let invitations = client.invitations.all().iter().map(|it| Row::Invitation(it.peer));
    rejoin
        .into_iter()
        .chain(invitations)
        .chain(players.iter().map(|it| Row::Player(it.listing.id)))
        .collect()
}

fn room_rows(cx: &Context) -> Vec<Row> {
    named_rooms(&cx.network.client)
        .map(|room| Row::Room(room.address))
        .chain([Row::NewRoom])
        .collect()
}

fn solo_rows() -> Vec<Row> {
    Strength::ALL.iter().copied().map(Row::Bot).chain([Row::Alone]).collect()
}

fn all_rows(cx: &Context) -> Vec<Row> {
    [people_rows(cx), room_rows(cx), solo_rows()].concat()
}

impl LobbyScene {
    fn selected(&self, cx: &Context) -> Row {
        let (rows, client) = (all_rows(cx), &cx.network.client);
        let is_likely = |row: &&Row| match **row {
            Row::Player(id) => players(client)
                .any(|it| it.listing.id == id && it.listing.waiting == Some(Waiting::ForAnyone)),
            row => row != Row::NewRoom,
        };
        self.cursor
            .filter(|row| rows.contains(row))
            .or(rows.iter().find(is_likely).copied())
            .unwrap_or(Row::Alone)
    }
}

fn choose(row: Row, cx: &mut Context) -> Option<Next> {
    let (settings, client) = (cx.preferences.match_settings(), &mut cx.network.client);
    let planned = |name, invitees| Destination::Planned {
        plan: RoomPlan { name, settings, bots: Vec::new() },
        invitees,
    };
    let destination = match row {
        Row::Rejoin(seat) => Destination::Rejoin(seat),
        Row::Invitation(peer) => Destination::Invited(client.accept_invitation(peer)?),
        Row::Player(id) => {
            let user = players(client).find(|it| it.listing.id == id)?.user.into();
            planned(None, vec![Invitee { user, game: Some(id) }])
        }
        Row::Room(address) => planned(
            named_rooms(client).find(|it| it.address == address)?.listing.name.clone(),
            Vec::new(),
        ),
        Row::NewRoom => planned(free_name(client), Vec::new()),
        Row::Bot(strength) => return Some(Next::Replace(Route::BotMatch(vec![strength]))),
        Row::Alone => return Some(Next::Home),
    };
    Some(Next::Push(Route::Room(Box::new(destination))))
}

/// Returns the lowest number that no room has as its name.
fn free_name(client: &Client) -> Option<RoomName> {
    let mut names = (1..).filter_map(|number: u32| RoomName::try_from(number.to_string()).ok());
    names.find(|name| client.directory.rooms_named(name).next().is_none())
}

fn lines_of(row: Row, is_selected: bool, client: &Client) -> Option<Vec<PageLine>> {
    let item = |label: &str, value: String| PageLine::item(label, value, is_selected);
    Some(vec![match row {
        Row::Rejoin(_) => item("Rejoin the match", String::new()),
        Row::Invitation(peer) => {
            let ReceivedInvitation { user, invitation, .. } =
                client.invitations.all().iter().find(|it| it.peer == peer)?;
            let what = invitation
                .name
                .as_ref()
                .map_or("challenges you".into(), |name| format!("invites you to room {name}"));
            item(user, format!("{what}: {}", invitation.settings))
        }
        Row::Player(id) => players(client)
            .find(|it| it.listing.id == id)
            .map(|it| item(it.user, it.listing.activity()))?,
        Row::Room(address) => {
            let RoomListing { name, settings, seated, current_match, .. } =
                named_rooms(client).find(|it| it.address == address)?.listing;
            let names: Vec<String> = seated.iter().map(|name| excerpt(name)).collect();
            let doing = if current_match.is_some() { "playing" } else { "waiting" };
            let room = item(&format!("Room {}", name.as_ref()?), settings.to_string());
            return Some(vec![room, PageLine::Detail(format!("{doing}: {}", names.join(", ")))]);
        }
        Row::NewRoom => item("Open a room", String::new()),
        Row::Bot(strength) => item(strength.name(), String::new()),
        Row::Alone => item("Play alone", String::new()),
    }])
}

impl PageScene for LobbyScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let selected = self.selected(cx);
        match Navigation::of(stroke) {
            Some(Navigation::Back) => {
                cx.network.client.waiting = None;
                return Next::Home;
            }
            Some(Navigation::Rows(by)) => {
                self.cursor = Some(stepped_choice(&all_rows(cx), &selected, by))
            }
            Some(Navigation::Select) => return choose(selected, cx).unwrap_or(Next::Stay),
            _ => {}
        }
        Next::Stay
    }

    fn status(&self) -> Status {
        Status { lists: PlayerList::Opponents, ..Status::default() }
    }

    fn advance(&mut self, cx: &mut Context) -> Next {
        cx.network.client.waiting = Some(Waiting::ForAnyone);
        Next::Stay
    }

    fn page(&self, cx: &Context) -> Page {
        let (client, selected) = (&cx.network.client, self.selected(cx));
        let section = |heading: &str, rows: Vec<Row>| {
            let items =
                rows.into_iter().filter_map(|row| lines_of(row, row == selected, client)).flatten();
            [PageLine::Blank, PageLine::Heading(heading.into())]
                .into_iter()
                .chain(items)
                .collect::<Vec<_>>()
        };
        let mut lines = section("Players", people_rows(cx));
        let others = client.directory.users_of_other_versions();
        let others: Vec<_> =
            others.map(|user| PageLine::pair(user, "runs a different version")).collect();
        if people_rows(cx).is_empty() && others.is_empty() {
            let nobody = match client.directory.waiting_users().next() {
                Some(_) => "Those who are waiting are in rooms.",
                None => "Nobody else is waiting yet.",
            };
            lines.push(PageLine::Note(cx.network.problem().unwrap_or(nobody.into())));
        }
        lines.extend(
            [others, section("Rooms", room_rows(cx)), section("While you wait", solo_rows())]
                .concat(),
        );
        lines.push(PageLine::Blank);
        Page {
            title: "LOBBY".into(),
            lines,
            keys: "Enter: choose   Esc: stop waiting".into(),
            width: WIDTH,
        }
    }
}
