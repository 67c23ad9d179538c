//! What other players add to every scene: their invitations and requests to watch, which appear at
//! the foot of the screen, and notes in its corners about who is watching.

use super::context::Context;
use super::route::{Next, Route};
use super::scene::{GameOnChallenge, PlayerList, Scene, Status};
use crate::config;
use crate::engine::Named;
use crate::net::client::Client;
use crate::net::invitations::ReceivedInvitation;
use crate::net::room_state::Watchers;
use crate::net::room_visit::Destination;
use crate::person::{self, GuestName};
use crate::preferences::Preferences;
use crate::ui::input::{Key, KeyAction, Keystroke};
use crate::ui::view::Canvas;
use crate::ui::view::corner_notes::{self, LinkState};
use foldhash::fast::FixedState;
use std::hash::{BuildHasher, Hash, Hasher};

/// What another user is asking of the player.
enum Request<'a> {
    ToPlay(&'a ReceivedInvitation),
    ToWatch { user: &'a str },
}

impl<'a> Request<'a> {
    fn pending(status: Status, client: &'a Client) -> Option<Self> {
        let invitation =
            client.invitations.shown().filter(|_| status.lists != PlayerList::Opponents);
        let to_watch = client.audience.asker().map(|user| Self::ToWatch { user });
        invitation.map(Self::ToPlay).or(to_watch).filter(|_| !status.takes_text())
    }

    /// Returns the key that accepts the request. It is not in the keymap, and the two kinds of
    /// request never share it, so the player cannot accept by accident.
    fn yes_key(&self, preferences: &Preferences) -> Option<Key> {
        let (usual, spare) = match self {
            Self::ToPlay(_) => (Key::Tab, 2..=6),
            Self::ToWatch { .. } => (Key::Char('w'), 7..=12),
        };
        let mut keys = [usual].into_iter().chain(spare.map(Key::Function));
        keys.find(|&key| preferences.keymaps_in_use().iter().all(|it| it.command(key).is_none()))
    }
}

pub(crate) fn question(status: Status, cx: &Context) -> Option<String> {
    let request = Request::pending(status, &cx.network.client)?;
    let key = request.yes_key(&cx.preferences)?.caption(false);
    let ReceivedInvitation { user, invitation, .. } = match request {
        Request::ToWatch { user } => {
            return Some(format!("{user} asks to watch. Press {key} to allow it."));
        }
        Request::ToPlay(received) => received,
    };
    // A room's name is text that the sender chose, so it is not shown to someone who has not asked.
    let what = if invitation.name.is_some() { "invites you to a room" } else { "challenges you" };
    let keeps = if status.on_challenge == GameOnChallenge::NoGameToKeep {
        ""
    } else {
        ", and keeps this game"
    };
    let wordings = [
        format!("{user} {what} ({}). {key} accepts{keeps}.", invitation.settings.preset.name()),
        format!("{user} {what}. {key} accepts."),
    ];
    let fitting =
        wordings.into_iter().find(|text| text.chars().count() as i32 <= cx.screen.width - 2);
    Some(fitting.unwrap_or(format!("{key}: play {}", person::shortened(user, 10))))
}

/// Accepts the pending request if this key says yes to it. Returns None if the key was not used.
pub(crate) fn take_answer(stroke: Keystroke, status: Status, cx: &mut Context) -> Option<Next> {
    let client = &mut cx.network.client;
    let is_yes = |it: &Request| {
        stroke.action == KeyAction::Press && it.yes_key(&cx.preferences) == Some(stroke.key)
    };
    match Request::pending(status, client).filter(is_yes)? {
        Request::ToPlay(received) => {
            let invitation = client.accept_invitation(received.peer)?;
            Some(Next::Interrupt(Route::Room(Box::new(Destination::Invited(invitation)))))
        }
        Request::ToWatch { .. } => {
            client.audience.allow_asker();
            Some(Next::Stay)
        }
    }
}

/// The notes for the corners of one frame.
pub(crate) struct CornerNotes<'a> {
    client: &'a Client,
    left: Option<LeftNote<'a>>,
    link: Option<(&'a str, LinkState)>,
}

#[derive(Hash)]
enum LeftNote<'a> {
    OwnWatchers,
    RoomWatchers(&'a Watchers),
    WaitingForMatch,
    /// The name under which a guest plays.
    Guest(&'a str),
}

impl<'a> CornerNotes<'a> {
    pub(crate) fn of(scene: &'a dyn Scene, status: Status, cx: &'a Context) -> Self {
        let client = &cx.network.client;
        let is_with_others = matches!(status.lists, PlayerList::Opponents | PlayerList::Invitees);
        let left = if client.audience.names().next().is_some() {
            Some(LeftNote::OwnWatchers)
        } else if client.waiting.is_some() && !is_with_others {
            Some(LeftNote::WaitingForMatch)
        } else if status.is_home {
            let on_host =
                cx.network.link().and_then(|link| link.person()).and_then(person::guest_of);
            on_host.or(config::guest().map(GuestName::as_str)).map(LeftNote::Guest)
        } else {
            scene.room_watchers().map(LeftNote::RoomWatchers)
        };
        Self {
            client,
            left,
            link: cx.network.link().map(|link| (link.to.host.as_str(), link.state())),
        }
    }

    /// Returns a hash of the notes that can be drawn over a game.
    pub(crate) fn hash(&self) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        (&self.left, self.link).hash(&mut hasher);
        self.client.audience.names().for_each(|name| name.hash(&mut hasher));
        hasher.finish()
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let audience = &self.client.audience;
        match self.left {
            Some(LeftNote::OwnWatchers) => corner_notes::draw_watchers(
                canvas,
                audience.names(),
                audience.names().count(),
                "you",
            ),
            Some(LeftNote::RoomWatchers(Watchers { names, count })) => {
                corner_notes::draw_watchers(canvas, names.iter().map(String::as_str), *count, "us")
            }
            Some(LeftNote::WaitingForMatch) => corner_notes::draw_waiting(canvas),
            Some(LeftNote::Guest(name)) => corner_notes::draw_guest(canvas, name),
            None => {}
        }
        self.link.inspect(|&(host, state)| corner_notes::draw_link(canvas, host, state));
    }
}

/// Tells the other players what this player is doing, and sends any watchers the latest moves.
pub(crate) fn publish(scene: &dyn Scene, cx: &mut Context) {
    let game = scene.watchable(cx.preferences.settings.watchers.unwrap_or_default());
    cx.network.client.present(game, cx.now);
    cx.network.send(scene.status().lists != PlayerList::Nobody, cx.now);
}
