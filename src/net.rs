//! What programs say to each other, as state machines over any byte stream. As pure as the engine.
//!
//! ```text
//!   Client --- Request, Reply --- Hub --- Gossip --- Hub --- Request, Reply --- Client
//!      +------------------------------- Talk ------------------------------------+
//! ```
//!
//! Every running game has a hub on the host, which is connected to every other. For a player who is
//! logged in, the hub is in their own process. With `--host` it is in `--serve`, across an `Uplink`.

pub mod audience;
pub mod budget;

pub mod client;
pub mod downlink;
pub mod frame;
pub mod host;
pub mod hub;
pub mod redial;
pub mod spectator;
pub mod talk;
pub mod uplink;
pub mod waiting_room;
pub mod wire;
