//! What other players add to every scene: their challenges and requests to watch, which appear at
//! the foot of the screen, and notes in its corners about who is waiting or watching.

use super::context::Context;
use super::network::Network;
use super::scene::{GameOnChallenge, PlayerList, Scene, Status};
use crate::net::client::Client;
use crate::play::clock::PauseReason;
use crate::ui::input::{Key, KeyAction, Keymap, Keystroke};
use crate::ui::view::{Canvas, corner_notes};

/// What another user, who is named here, is asking of the player.
enum Request<'a> {
    ToPlay(&'a str),
    ToWatch(&'a str),
}

impl<'a> Request<'a> {
    fn pending(status: Status, client: &'a Client) -> Option<Self> {
        let lobby =
            client.matchmaking.lobby.as_ref().filter(|_| status.lists != PlayerList::Opponents);
        let challenge = lobby.and_then(|it| it.challenger()).map(|it| Self::ToPlay(&it.user));
        challenge.or(client.audience.asker().map(Self::ToWatch)).filter(|_| !status.takes_text())
    }

    /// Returns the key that accepts the request. It is not in the keymap, and the two kinds of
    /// request never share it, so the player cannot accept by accident.
    fn yes_key(&self, keymap: &Keymap) -> Option<Key> {
        let (usual, spare) = match self {
            Self::ToPlay(_) => (Key::Tab, 2..=6),
            Self::ToWatch(_) => (Key::Char('w'), 7..=12),
        };
        let mut keys = [usual].into_iter().chain(spare.map(Key::Function));
        keys.find(|&key| keymap.command(key).is_none())
    }
}

pub(crate) fn question(status: Status, cx: &Context) -> Option<String> {
    let request = Request::pending(status, &cx.network.client)?;
    let key = request.yes_key(cx.keymap())?.caption(false);
    Some(match request {
        Request::ToPlay(user) if status.on_challenge != GameOnChallenge::NoGameToKeep => {
            format!("{user} challenges you. {key} accepts, and keeps this game for later.")
        }
        Request::ToPlay(user) => format!("{user} challenges you. {key} accepts."),
        Request::ToWatch(user) => format!("{user} asks to watch. Press {key} to allow it."),
    })
}

/// Accepts the pending request if this key says yes to it. Returns whether the key was used.
pub(crate) fn take_answer(stroke: Keystroke, scene: &mut dyn Scene, cx: &mut Context) -> bool {
    let (client, keymap) = (&mut cx.network.client, &cx.preferences.keymap);
    let is_yes =
        |it: &Request| stroke.action == KeyAction::Press && it.yes_key(keymap) == Some(stroke.key);
    match Request::pending(scene.status(), client).filter(is_yes) {
        Some(Request::ToPlay(_)) => {
            client.matchmaking.lobby.iter_mut().for_each(|lobby| lobby.accept_challenger());
            scene.interrupt(PauseReason::Requested, cx);
        }
        Some(Request::ToWatch(_)) => client.audience.allow_asker(),
        None => return false,
    }
    true
}

pub(crate) fn draw_corner_notes(canvas: &mut Canvas, status: Status, network: &Network) {
    let client = &network.client;
    if client.audience.names().next().is_some() {
        corner_notes::draw_people(canvas, "watching", client.audience.names());
    } else if client.matchmaking.lobby.is_some() && status.lists != PlayerList::Opponents {
        corner_notes::draw_waiting(canvas);
    } else if status.lists == PlayerList::WaitingInCorner && client.waiting_users().next().is_some()
    {
        corner_notes::draw_people(canvas, "waiting", client.waiting_users());
    }
    if let Some(link) = network.link() {
        corner_notes::draw_link(canvas, link.to.host.as_str(), link.state());
    }
}

/// Tells the other players what this player is doing, and sends any watchers the latest moves.
pub(crate) fn publish(scene: &dyn Scene, cx: &mut Context) {
    let game = scene.watchable(cx.preferences.settings.watchers.unwrap_or_default());
    cx.network.client.present(game, cx.now);
    let lists = scene.status().lists;
    cx.network.send(matches!(lists, PlayerList::WaitingInCorner | PlayerList::Watchable), cx.now);
}
