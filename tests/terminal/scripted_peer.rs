//! Another program on the host, which says whatever a test tells it to.

use crate::harness::Home;
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use tetrominotris::engine::Micros;
use tetrominotris::net::frame::{self, PART_BYTES};
use tetrominotris::net::hub::Hub;
use tetrominotris::net::peer_message::PlayerStatus;
use tetrominotris::net::peer_message::{LobbyIds, PeerMessage};
use tetrominotris::net::protocol::{PeerId, Reply, Request};
use tetrominotris::sys::sockets::{self, PeerSocket};

const STAY: u64 = 7;

pub struct ScriptedPeer {
    hub: Hub<UnixStream>,
    /// The game's stay in the lobby.
    their_stay: u64,
}

impl ScriptedPeer {
    /// Calls the one game that runs in this home.
    pub fn call(home: &Home, version: u8) -> Self {
        let lobby = home.path("").to_str().unwrap().trim_end_matches('/').to_owned();
        let (PeerSocket { stream, user, dialled }, mut hub) =
            (sockets::connect_to_everyone(&lobby, 0).next().unwrap(), Hub::new(0));
        stream.set_nonblocking(false).unwrap();
        hub.admit(stream, user.to_string(), dialled);
        hub.peers[0].outbox[0] = version;
        let mut peer = Self { hub, their_stay: 0 };
        peer.request(Request::Subscribe(true));
        peer
    }

    fn request(&mut self, request: Request) {
        self.hub.request(request).unwrap();
        let peer = &mut self.hub.peers[0];
        drop(peer.socket.write_all(&std::mem::take(&mut peer.outbox)));
    }

    /// Reads until the game has shown its card.
    pub fn status(&mut self) -> PlayerStatus {
        loop {
            if let Some(Reply::Peer { status, .. }) = self.hub.replies.pop() {
                return frame::decode(&status).unwrap();
            }
            let mut bytes = [0; 1024];
            let count = self.hub.peers[0].socket.read(&mut bytes).unwrap();
            assert!(count > 0, "the game hung up");
            self.hub.bytes_arrived(0, &bytes[..count], Micros::ZERO);
        }
    }

    pub fn enter_lobby(&mut self) {
        self.their_stay = self.status().lobby.unwrap();
        self.request(Request::Status(frame::encode(&PlayerStatus {
            lobby: Some(STAY),
            game: None,
        })));
    }

    pub fn message(&mut self, message: &PeerMessage) {
        self.request(Request::Send { to: PeerId(1), bytes: frame::encode(message) });
    }

    /// Sends bytes of the versus protocol.
    pub fn say(&mut self, bytes: &[u8]) {
        let lobby_ids = LobbyIds { sender: STAY, receiver: self.their_stay };
        bytes
            .chunks(PART_BYTES)
            .for_each(|part| self.message(&PeerMessage::Versus(lobby_ids, part.into())));
    }
}
