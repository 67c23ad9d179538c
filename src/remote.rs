//! Reaching other programs: a remote host through ssh, and other games on this machine through
//! sockets. The protocols themselves are in `net`.

pub(crate) mod blocking;
pub(crate) mod connection;
pub(crate) mod error;
pub(crate) mod host_link;
mod peer_finder;
pub(crate) mod serve;
pub(crate) mod socket_hub;
