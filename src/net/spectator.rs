//! A spectator shows another player's game by feeding its log into a replay as the log arrives.

use super::peer_message::{FromPlayer, WatchInfo};
use super::protocol::PeerId;
use crate::play::log::{GameLog, Header, MAX_BYTES};
use crate::play::replay::Replay;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WatchState {
    Connecting,
    /// The player is being asked whether to allow this watcher.
    Asking,
    Live,
    Refused,
    Ended,
    Dropped,
    /// The player's program sent data that no valid game could produce.
    Malformed,
}

#[derive(Default)]
struct Board {
    /// The parts of the log's beginning that have arrived so far.
    setup: Vec<u8>,
    replay: Option<Replay>,
    /// True once the replay has caught up with the live game. The board is hidden until then.
    has_caught_up: bool,
}

pub struct Spectator {
    pub(crate) peer: PeerId,
    /// The watched player's opponent in a match, who is also told that we are watching.
    pub(crate) other_player: Option<PeerId>,
    pub(crate) user: String,
    pub state: WatchState,
    pub(crate) info: WatchInfo,
    boards: [Board; 2],
}

impl Spectator {
    pub(crate) fn new(peer: PeerId, user: String, other_player: Option<PeerId>) -> Self {
        Self {
            peer,
            other_player,
            user,
            state: WatchState::Connecting,
            info: WatchInfo::default(),
            boards: Default::default(),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        !matches!(self.state, WatchState::Connecting | WatchState::Asking | WatchState::Live)
    }

    /// Returns the watched player's board and, in a match, the opponent's.
    pub fn boards(&self) -> [Option<&Replay>; 2] {
        self.boards.each_ref().map(|board| board.replay.as_ref().filter(|_| board.has_caught_up))
    }

    pub(crate) fn receive(&mut self, message: FromPlayer) {
        if !self.is_over() {
            self.state = self.state_after(message).unwrap_or(WatchState::Malformed);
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
                self.boards[side as usize].add_setup(bytes, is_last)?
            }
            FromPlayer::Records { side, bytes, is_up_to_date } => {
                self.boards[side as usize].add_records(&bytes, is_up_to_date)?
            }
        }
        Some(WatchState::Live)
    }
}

impl Board {
    fn add_setup(&mut self, bytes: Vec<u8>, is_last: bool) -> Option<()> {
        self.setup.extend(bytes);
        if is_last || self.setup.len() > Header::MAX_BYTES {
            let log = GameLog::decode_undamaged(std::mem::take(&mut self.setup)).ok()?;
            (self.replay, self.has_caught_up) = (Some(Replay::new(log).ok()?), false);
        }
        Some(())
    }

    fn add_records(&mut self, mut bytes: &[u8], is_up_to_date: bool) -> Option<()> {
        let replay =
            self.replay.as_mut().filter(|it| (it.log().bytes().len() as u64) < MAX_BYTES)?;
        while !bytes.is_empty() {
            replay.feed(replay.log().read_next(&mut bytes)?).ok()?;
        }
        replay.seek(replay.length());
        self.has_caught_up |= is_up_to_date;
        Some(())
    }
}
