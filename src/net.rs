//! The protocols between games, as state machines that do no I/O and work over any byte stream.
//!
//! ```text
//!   Client --- Request, Reply --- Hub --- socket --- Hub --- Request, Reply --- Client or Room
//!      +----------------------- FromCaller --->  <--- ToCaller --------------------------+
//! ```
//!
//! Every game and every room has a hub on the host. For a player who is logged in there, the hub is
//! in the game's own process. With `--host` it is in the `--serve` process, which the game reaches
//! through a `ClientLink`. A hub publishes a listing, and connects to another hub only to join a
//! room, to watch or to invite.

pub mod audience;
pub mod client;
pub mod client_link;
pub mod feed;
pub mod first_dial;
pub mod frame;
pub(crate) mod host;
pub mod hub;
pub mod hub_greeting;
pub mod invitations;
mod invitee_list;
mod inviter;
pub mod listing;
pub mod local_room;
pub mod peer_message;
pub mod protocol;
pub mod rate_limit;
pub mod redial;
pub mod room;
pub mod room_client;
pub mod room_endpoint;
pub mod room_state;
pub mod room_visit;
pub mod server_link;
pub mod view;
