//! Reaching other programs: a remote host through ssh, and other games on this machine through
//! sockets. The protocols themselves are in `net`.

pub mod blocking;
pub mod connection;
pub mod error;
pub mod host_link;
pub mod local_hub;
mod peer_finder;
pub mod serve;
