//! The room between matches: who is there and ready, the rules, and whom the player can invite.

use super::venue::Venue;
use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::engine::{Named, Preset};
use crate::net::listing::Waiting;
use crate::net::peer_message::{EndReason, FromCaller};
use crate::net::protocol::Address;
use crate::net::room_client::RoomClient;
use crate::net::room_state::{Member, RoomState};
use crate::play::versus::{MAX_SEATS, MatchSettings, MemberId, Strength};
use crate::preferences::load::KeymapOwner;
use crate::ui::input::{Key, KeyAction, Keystroke, Navigation, stepped_choice};
use crate::ui::view::match_view::numbered;
use crate::ui::view::{Page, PageLine};

const WIDTH: i32 = 46;

/// The cursor is on a thing and not on a row, so that it stays there as people come and go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Member(MemberId),
    /// The player is alone and waits for one invitee. That needs no room, so they may play meanwhile.
    StepAway,
    Ready,
    Rules,
    Level,
    Rounds,
    AddBot,
    Keys(KeymapOwner),
    Invite(Address),
}

pub(crate) struct WaitingMenu {
    cursor: Option<Row>,
    bot_to_add: Strength,
    /// The player's last choice of settings, until the room has confirmed it. The next key builds on
    /// it, so that no key is lost on a slow link.
    chosen: Option<MatchSettings>,
}

impl Default for WaitingMenu {
    fn default() -> Self {
        Self { cursor: None, bot_to_add: Strength::Normal, chosen: None }
    }
}

fn missing_invitees(venue: &Venue) -> usize {
    venue.visit().map_or(0, |visit| visit.missing_invitees().len())
}

/// A seat is kept free for each invitee who has yet to come.
fn has_free_seat(venue: &Venue) -> bool {
    venue
        .client()
        .view
        .room
        .as_ref()
        .is_some_and(|room| room.members.len() + missing_invitees(venue) < MAX_SEATS)
}

/// Returns the rows that the cursor can be on, from top to bottom.
fn rows(venue: &Venue, room: &RoomState, cx: &Context) -> Vec<Row> {
    let (client, mut rows) = (venue.client(), Vec::new());
    let is_removable = |member: &&Member| {
        client.is_opener() && venue.clients().iter().all(|it| it.member() != Some(member))
    };
    rows.extend(room.members.iter().filter(is_removable).map(|member| Row::Member(member.id)));
    rows.push(if room.members.len() == 1 && missing_invitees(venue) == 1 {
        Row::StepAway
    } else {
        Row::Ready
    });
    if client.is_opener() {
        rows.extend([Row::Rules, Row::Level, Row::Rounds, Row::AddBot]);
    }
    if venue.clients().len() > 1 {
        rows.extend([KeymapOwner::Left, KeymapOwner::Right].map(Row::Keys));
    } else if venue.visit().is_some() {
        // Several people can have the player's own name, if they share a login without `--guest`.
        let is_here = |user: &str| {
            client.member().is_some_and(|own| own.name != user)
                && room.members.iter().any(|it| it.name == user)
        };
        let others = cx.network.client.directory.players().filter(|it| !is_here(it.user));
        rows.extend(others.map(|it| Row::Invite(it.address)));
    }
    rows
}

impl WaitingMenu {
    fn selected(&self, rows: &[Row]) -> Row {
        let usual = if rows.contains(&Row::StepAway) { Row::StepAway } else { Row::Ready };
        self.cursor.filter(|row| rows.contains(row)).unwrap_or(usual)
    }

    /// Forgets a choice that the room has confirmed, or that it can no longer confirm.
    pub(crate) fn advance(&mut self, venue: &Venue) {
        let client = venue.client();

        let room = client
            .view
            .room
            .as_ref()
            .filter(|_| venue.is_connected() && client.is_opener() && !client.is_competing());
        self.chosen.take_if(|chosen| room.is_none_or(|room| room.settings == *chosen));
    }

    pub(crate) fn key(&mut self, stroke: Keystroke, venue: &mut Venue, cx: &mut Context) -> Next {
        let (navigation, view) = (Navigation::of(stroke), &venue.client().view);
        let Some(room) = view.room.as_ref().filter(|_| view.end.is_none()) else {
            let leaves = navigation == Some(Navigation::Back)
                || (navigation == Some(Navigation::Select) && view.end.is_some());
            return if leaves { Next::BackOrHome } else { Next::Stay };
        };
        let (rows, settings) = (rows(venue, room, cx), self.chosen.unwrap_or(room.settings));
        let is_removal = stroke.action == KeyAction::Press
            && matches!(stroke.key, Key::Char('x' | 'X') | Key::Delete);
        match (navigation, self.selected(&rows)) {
            (Some(Navigation::Back), _) => return Next::BackOrHome,
            (Some(Navigation::Rows(by)), row) => {
                self.cursor = Some(stepped_choice(&rows, &row, by))
            }
            (Some(Navigation::Sideways(by)), Row::AddBot) => {
                self.bot_to_add = stepped_choice(Strength::ALL, &self.bot_to_add, by)
            }
            (Some(Navigation::Sideways(by)), row) => {
                let chosen = stepped_settings(settings, row, by);
                chosen.inspect(|&it| venue.tell(FromCaller::Choose(it)));
                self.chosen = chosen.or(self.chosen);
            }
            (Some(Navigation::Select), row) => return self.select(row, venue, cx),
            (None, Row::Member(member)) if is_removal => venue.tell(FromCaller::Remove(member)),
            (None, _) => {}
        }
        Next::Stay
    }

    fn select(&mut self, row: Row, venue: &mut Venue, cx: &mut Context) -> Next {
        match (row, &mut *venue) {
            (Row::StepAway, Venue::Host(visit)) => {
                visit.close(&mut cx.network.client);
                cx.network.client.waiting = Some(Waiting::ForAnyone);
                return Next::Home;
            }
            (Row::AddBot, _) => {
                if has_free_seat(venue) {
                    venue.tell(FromCaller::AddBot(self.bot_to_add))
                }
            }
            (Row::Keys(owner), _) => return Next::Push(Route::Keys(owner)),
            (Row::Invite(player), Venue::Host(visit)) => {
                visit.toggle_invitation(player, &mut cx.network.client)
            }
            _ => venue.set_ready(venue.client().member().is_some_and(|it| !it.is_ready)),
        }
        Next::Stay
    }

    pub(crate) fn page(&self, venue: &Venue, cx: &Context) -> Page {
        let view = &venue.client().view;

        let Some(room) = view.room.as_ref().filter(|_| view.end.is_none() && venue.is_connected())
        else {
            return absent_page(venue.client(), cx);
        };
        let rows = rows(venue, room, cx);
        let selected = self.selected(&rows);
        let mut lines = vec![
            PageLine::Title(headline(venue, room)),
            PageLine::Note(room.settings.to_string()),
            PageLine::Blank,
        ];
        lines.extend(seat_lines(venue, room, selected));
        lines.push(PageLine::Blank);
        let settings = self.chosen.unwrap_or(room.settings);
        let line = |&row: &Row| self.line(row, row == selected, venue, settings, cx);
        let (invitees, choices): (Vec<Row>, Vec<Row>) =
            rows.iter().partition(|row| matches!(row, Row::Invite(_)));
        lines.extend(choices.iter().filter_map(line));
        if let Some(opener) = room.opener().filter(|_| !venue.client().is_opener()) {
            lines.push(PageLine::Note(format!("{} chooses the rules.", opener.name)));
        }
        if !invitees.is_empty() {
            lines.extend([PageLine::Blank, PageLine::Heading("Invite".into())]);
        }
        lines.extend(invitees.iter().filter_map(line));
        lines.push(PageLine::Blank);
        let keys = match selected {
            Row::Member(_) => "x: remove   Enter: ready   Esc: leave",
            Row::Rules | Row::Level | Row::Rounds => {
                "Left, Right: change   Enter: ready   Esc: leave"
            }
            Row::AddBot => "Left, Right: change   Enter: add   Esc: leave",
            _ => "Enter: choose   Esc: leave",
        };
        let title = room.name.as_ref().map_or("ROOM".into(), |name| format!("ROOM {name}"));
        Page { title, lines, keys: keys.into(), width: WIDTH }
    }

    fn line(
        &self,
        row: Row,
        is_selected: bool,
        venue: &Venue,
        settings: MatchSettings,
        cx: &Context,
    ) -> Option<PageLine> {
        let is_ready = venue.client().member().is_some_and(|it| it.is_ready);
        Some(match row {
            Row::Member(_) => return None,
            Row::StepAway => PageLine::item("Play while you wait", "", is_selected),
            Row::Ready if venue.visit().is_none() => PageLine::item("Start", "", is_selected),
            Row::Ready if !is_ready && missing_invitees(venue) > 0 => {
                PageLine::item("Start without waiting", "", is_selected)
            }
            Row::Ready => PageLine::item(
                if is_ready { "Not ready after all" } else { "Ready" },
                "",
                is_selected,
            ),
            Row::Rules => PageLine::choice("Rules", settings.preset.name(), is_selected),
            Row::Level => PageLine::choice("Starting level", settings.level, is_selected),
            Row::Rounds => PageLine::choice("Rounds to win", settings.rounds_to_win, is_selected),
            Row::AddBot if !has_free_seat(venue) => {
                PageLine::item("Add a bot", "no seat is free ", is_selected)
            }
            Row::AddBot => PageLine::choice("Add a bot", self.bot_to_add.name(), is_selected),
            Row::Keys(owner) => {
                let keys = cx.preferences.keymap_of(owner).summary(cx.skin().is_utf8());
                PageLine::item(format!("Keys, {}", owner.name()), keys + " ", is_selected)
            }
            Row::Invite(address) => {
                let network = &cx.network.client;
                let player = network.directory.players().find(|it| it.address == address)?;
                let is_invited = venue.visit()?.has_invited(address, network);
                let state = if is_invited {
                    "has your invitation".into()
                } else {
                    player.listing.activity()
                };
                PageLine::item(player.user, state + " ", is_selected)
            }
        })
    }
}

fn stepped_settings(settings: MatchSettings, row: Row, by: i32) -> Option<MatchSettings> {
    let step = |range: std::ops::RangeInclusive<u32>, value| {
        stepped_choice(&Vec::from_iter(range), &value, by)
    };
    let MatchSettings { preset, level, rounds_to_win } = settings;
    Some(match row {
        Row::Rules => MatchSettings {
            rounds_to_win,
            ..MatchSettings::new(stepped_choice(Preset::ALL, &preset, by))
        },
        Row::Level => {
            MatchSettings { level: step(preset.rules().levels.start_levels(), level), ..settings }
        }
        Row::Rounds => MatchSettings {
            rounds_to_win: step(MatchSettings::ROUNDS_TO_WIN, rounds_to_win),
            ..settings
        },
        _ => return None,
    })
}

fn headline(venue: &Venue, room: &RoomState) -> String {
    let Some(visit) = venue.visit() else { return "Ready when you are".into() };
    let invitees: Vec<&str> =
        visit.missing_invitees().iter().map(|invitee| invitee.user.as_str()).collect();
    let unready = room.seated().iter().filter(|member| !member.is_ready).count();
    match (&invitees[..], room.members.len()) {
        ([], 1) => "Waiting for someone to join".into(),
        ([], _) => {
            format!("{} of {} are ready", room.seated().len() - unready, room.seated().len())
        }
        (invitees, _) => format!("Waiting for {}", invitees.join(", ")),
    }
}

fn seat_lines(venue: &Venue, room: &RoomState, selected: Row) -> Vec<PageLine> {
    let you = venue.visit().and(venue.client().member());
    let names = room.members.iter().map(|it| if Some(it) == you { "you" } else { &it.name });
    let has_wins = room.members.iter().any(|member| member.wins > 0);
    let line = |(index, member): (usize, &Member)| {
        let state = match member.is_ready {
            _ if index >= MAX_SEATS => "no seat yet",
            _ if venue.visit().is_none() => "",
            true => "ready",
            false => "not ready",
        };
        let wins = if has_wins { format!("{:>4} won ", member.wins) } else { " ".into() };
        PageLine::item(
            numbered(names.clone(), index),
            format!("{state}{wins}"),
            selected == Row::Member(member.id),
        )
    };
    let mut lines = vec![PageLine::Heading("Seats".into())];
    lines.extend(room.members.iter().enumerate().map(line));
    lines
}

/// Returns the page for a player who is not in the room, or not yet.
fn absent_page(client: &RoomClient, cx: &Context) -> Page {
    let text = match client.view.end {
        None => "Joining the room.",
        Some(EndReason::Refused) => "This room is only for those who are invited.",
        Some(EndReason::Full) => "This room is full.",
        Some(EndReason::Removed) => "Whoever opened this room has removed you from it.",
        Some(EndReason::Replaced) => "Another login of yours has taken your seat.",
        Some(EndReason::TooSlow | EndReason::Closed) => "The room has closed.",
        Some(EndReason::Malformed) => "The room sent something that is not a match.",
    };
    let text = cx.network.problem().unwrap_or(text.into());
    let lines = vec![PageLine::Blank, PageLine::Text(text), PageLine::Blank];
    let keys = if client.is_competing() { "q: quit" } else { "Esc: leave" };
    Page { title: "ROOM".into(), lines, keys: keys.into(), width: WIDTH }
}
