//! Reaching other programs: a remote host through ssh, and the games and rooms of this machine
//! through sockets. The protocols themselves are in `net`.

pub(crate) mod blocking;
mod callers;
pub(crate) mod connection;
pub(crate) mod error;
pub(crate) mod host_link;
mod ladder_writer;
mod publisher;
pub mod room_server;
pub(crate) mod serve;
pub(crate) mod socket_hub;
mod subscriber;
