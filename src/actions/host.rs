//! Reaches a remote host for a command that only prints.

use crate::cli::Options;
use crate::failure::Failure;
use crate::net::host::RemoteHost;
use crate::net::protocol::Query;
use crate::preferences::load;
use crate::remote::{blocking, connection::Connection, error::ConnectionError};
use crate::sys::signals::{self, Signals};
use serde::de::DeserializeOwned;

pub(super) fn host_of(options: &Options) -> Option<RemoteHost> {
    options.apply_to(load::settings(&mut Vec::new()).settings).remote_host()
}

/// Connects to a host and runs `work`. Signals are caught meanwhile, so that the terminal's modes
/// can be restored if ssh was asking for a password.
pub(super) fn on_host<T>(
    to: &RemoteHost,
    work: impl FnOnce(&mut Connection, &mut Signals) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let mut signals = Signals::install().map_err(Failure::cannot_start)?;
    let connection = blocking::connect(to, None, &mut signals);
    // Only ssh saw the Ctrl-C, because it had the terminal. A script that ran this program must
    // stop too.
    if matches!(connection, Err(ConnectionError::Interrupted)) {
        signals::interrupt_whole_job();
    }
    work(&mut connection.map_err(|error| error.failure(to))?, &mut signals)
}

/// Asks a host about its score file, and decodes the answer.
pub(super) fn ask_host<T: DeserializeOwned>(
    connection: &mut Connection,
    query: Query,
    signals: &mut Signals,
) -> Result<T, Failure> {
    blocking::ask(connection, query, signals)?.decode().map_err(|cause| {
        let host = &connection.to.host;
        Failure::Other(format!("{host} cannot read its score file: {cause}; tell its admin"))
    })
}
