//! What other people add to whichever scene is in front: a question at the foot of the screen, and
//! a few words in its corners.

use super::parts::Parts;
use super::scenes::Scene;
use super::services::network::Network;
use crate::net::client::Client;
use crate::play::clock::PauseReason;
use crate::ui::input::{Key, KeyAction, Keymap, Keystroke};
use crate::ui::view::{Canvas, corner_notes};

/// Someone who waits for the player's word.
enum Asker<'a> {
    Challenger(&'a str),
    Watcher(&'a str),
}

fn asker<'a>(scene: &Scene, client: &'a Client) -> Option<Asker<'a>> {
    let lobby = client.matchmaking.lobby.as_ref().filter(|_| !matches!(scene, Scene::Lobby(_)));
    let challenger =
        lobby.and_then(|it| it.challenger()).map(|member| Asker::Challenger(&member.user));
    challenger.or(client.audience.asker().map(Asker::Watcher)).filter(|_| !scene.takes_text())
}

impl Asker<'_> {
    /// A key that has no other use, so that no move can say yes, and nor can the answer to the other question.
    fn yes_key(&self, keymap: &Keymap) -> Option<Key> {
        let (usual, spare) = match self {
            Self::Challenger(_) => (Key::Tab, 2..=6),
            Self::Watcher(_) => (Key::Char('w'), 7..=12),
        };
        [usual]
            .into_iter()
            .chain(spare.map(Key::Function))
            .find(|&key| keymap.command(key).is_none())
    }
}

pub fn prompt(scene: &Scene, parts: &Parts) -> Option<String> {
    let asker = asker(scene, &parts.services.network.client)?;
    let key = asker.yes_key(&parts.preferences.keymap)?.caption(false);
    Some(match asker {
        Asker::Challenger(user) if matches!(scene, Scene::Solo(_) | Scene::Duel(_)) => {
            format!("{user} challenges you. {key} accepts, and keeps this game for later.")
        }
        Asker::Challenger(user) => format!("{user} challenges you. {key} accepts."),
        Asker::Watcher(user) => format!("{user} asks to watch. Press {key} to allow it."),
    })
}

/// Returns whether the key was the answer to a question.
pub fn answer(stroke: Keystroke, scene: &mut Scene, parts: &mut Parts) -> bool {
    let client = &mut parts.services.network.client;
    let is_yes = |asker: &Asker| {
        stroke.action == KeyAction::Press
            && Some(stroke.key) == asker.yes_key(&parts.preferences.keymap)
    };
    match asker(scene, client).filter(is_yes) {
        Some(Asker::Challenger(_)) => {
            client.matchmaking.lobby.iter_mut().for_each(|lobby| lobby.accept_challenger());
            scene.interrupt(PauseReason::Asked, parts);
        }
        Some(Asker::Watcher(_)) => client.audience.allow_asker(),
        None => return false,
    }
    true
}

pub fn draw_asides(canvas: &mut Canvas, scene: &Scene, network: &Network) {
    let client = &network.client;
    if client.audience.names().next().is_some() {
        corner_notes::draw_people(canvas, "watching", client.audience.names());
    } else if client.matchmaking.lobby.is_some() && !matches!(scene, Scene::Lobby(_)) {
        corner_notes::draw_waiting(canvas);
    } else if matches!(scene, Scene::Menu(_)) && client.waiting_users().next().is_some() {
        corner_notes::draw_people(canvas, "waiting", client.waiting_users());
    }
    if let Some(link) = network.link() {
        corner_notes::draw_link(canvas, link.to.host.as_str(), link.state());
    }
}

/// Tells others what is on the screen, which is done after the frame.
pub fn present(scene: &Scene, Parts { services, preferences, moment, .. }: &mut Parts) {
    let game = scene.on_screen(preferences.settings.watchers.unwrap_or_default());
    services.network.client.present(game, moment.now);
    services.network.send(matches!(scene, Scene::Menu(_) | Scene::Gallery(_)), moment.now);
}
