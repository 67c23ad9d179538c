//! The protocols between games, as state machines that do no I/O and work over any byte stream.
//!
//! ```text
//!   Client --- Request, Reply --- Hub --- HubMessage --- Hub --- Request, Reply --- Client
//!      +-------------------------------- PeerMessage ---------------------------------+
//! ```
//!
//! Every running game has a hub on the host, and each hub is connected to all the others. For a
//! player who is logged in to the host, the hub is in the game's own process. With `--host` it is
//! in the `--serve` process, which the game reaches through a `ClientLink`.

pub mod audience;
pub mod rate_limit;

pub mod client;
pub mod client_link;
pub mod first_dial;
pub mod frame;
pub(crate) mod host;
pub mod hub;
pub(crate) mod matchmaking;
pub mod peer_message;
pub mod protocol;
pub mod redial;
pub mod server_link;
pub mod spectator;
