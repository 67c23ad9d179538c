//! A match of two to eight seats.
//!
//! Each player owns their board, as a `Seat`, and never waits for anyone to move a piece. One
//! `Referee` owns the match. It replays every board, passes on the attacks, and announces pauses,
//! rounds and the result. Its announcements are a `MatchState`, which is the same for everyone.

mod attacks;
mod attendance;
mod player;
mod referee;
mod result;
mod round;
mod seat;
mod settings;
mod state;
mod strength;
mod ticket;

pub use attacks::AttackState;
pub use attendance::{Attention, Report, SILENCE_LIMIT, WAIT_ALLOWANCE};
pub use player::{Forfeit, MAX_SEATS, MatchId, MemberId, Player, SeatIndex};
pub use referee::{COUNTDOWN, Referee};
pub use result::{EndedMatch, MatchResult, Placing, Tally};
pub use seat::Seat;
pub use settings::MatchSettings;
pub(crate) use state::Announcement;
pub use state::{AwaitedSeat, MatchPhase, MatchState};
pub use strength::Strength;
pub use ticket::Ticket;
