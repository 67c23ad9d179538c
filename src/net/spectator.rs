//! Watching another player's game: replays that are fed as it goes on.

use super::peer_message::{FromPlayer, WatchInfo};
use super::protocol::PeerId;
use crate::play::log::{GameLog, Header, MAX_BYTES};
use crate::play::replay::Replay;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WatchState {
    Connecting,
    /// The player is being asked.
    Asking,
    Live,
    Refused,
    Ended,
    Dropped,
    /// They sent something that no game could.
    Garbled,
}

#[derive(Default)]
struct Board {
    /// The start of a log, while it comes in parts.
    setup: Vec<u8>,
    replay: Option<Replay>,
    /// Whether it has once been up to date. Until then it is not shown.
    has_caught_up: bool,
}

pub struct Spectator {
    pub peer: PeerId,
    /// The other player of a match, who is told that we watch.
    pub other_player: Option<PeerId>,
    pub user: String,
    pub state: WatchState,
    pub info: WatchInfo,
    boards: [Board; 2],
}

impl Spectator {
    pub fn new(peer: PeerId, user: String, other_player: Option<PeerId>) -> Self {
        Self {
            peer,
            other_player,
            user,
            state: WatchState::Connecting,
            info: WatchInfo::default(),
            boards: Default::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.state, WatchState::Connecting | WatchState::Asking | WatchState::Live)
    }

    /// The player's board and, in a match, the opponent's.
    pub fn boards(&self) -> [Option<&Replay>; 2] {
        self.boards.each_ref().map(|board| board.replay.as_ref().filter(|_| board.has_caught_up))
    }

    pub fn hear(&mut self, message: FromPlayer) {
        if !self.is_over() {
            self.state = self.state_after(message).unwrap_or(WatchState::Garbled);
        }
    }

    fn state_after(&mut self, message: FromPlayer) -> Option<WatchState> {
        match message {
            FromPlayer::Asking => return Some(WatchState::Asking),
            FromPlayer::Refused => return Some(WatchState::Refused),
            FromPlayer::End => return Some(WatchState::Ended),
            FromPlayer::Dropped => return Some(WatchState::Dropped),
            FromPlayer::Ping => {}
            FromPlayer::Info(info) => self.info = info,
            FromPlayer::Setup { side, bytes, is_last } => {
                let board = &mut self.boards[side as usize];
                board.setup.extend(bytes);
                if is_last || board.setup.len() > Header::MOST_BYTES {
                    let log = GameLog::decode(std::mem::take(&mut board.setup))
                        .and_then(GameLog::whole)
                        .ok()?;
                    (board.replay, board.has_caught_up) = (Some(Replay::new(log).ok()?), false);
                }
            }
            FromPlayer::Records { side, bytes, is_up_to_date } => {
                let board = &mut self.boards[side as usize];
                let replay = board
                    .replay
                    .as_mut()
                    .filter(|it| (it.log().bytes().len() as u64) < MAX_BYTES)?;
                let mut rest = &bytes[..];
                while !rest.is_empty() {
                    replay.feed(replay.log().read_next(&mut rest)?).ok()?;
                }
                replay.seek(replay.length());
                board.has_caught_up |= is_up_to_date;
            }
        }
        Some(WatchState::Live)
    }
}
