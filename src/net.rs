//! What programs say to each other, as state machines over any byte stream. As pure as the engine.
//!
//! ```text
//!   Client --- Request, Reply --- Hub --- Gossip --- Hub --- Request, Reply --- Client
//!      +------------------------------- Talk ------------------------------------+
//! ```
//!
//! Every running game has a hub on the host, which is connected to every other. For a player who is
//! logged in, the hub is in their own process. With `--host` it is in `--serve`, across an `ClientLink`.

pub mod audience;
pub mod rate_limit;

pub mod client;
pub mod client_link;
pub mod first_dial;
pub mod frame;
pub mod host;
pub mod hub;
pub mod matchmaking;
pub mod peer_message;
pub mod protocol;
pub mod redial;
pub mod server_link;
pub mod spectator;
