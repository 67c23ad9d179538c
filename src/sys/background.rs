//! Short-lived threads for work that can be slow, such as reading a crowded `/tmp` or asking a
//! directory server for a user's name.

use super::signals::{self, Waker};
use std::io;
use std::sync::mpsc::Sender;
use std::thread::{Builder, JoinHandle};

/// Runs `work` on a new thread, sends its result, and wakes the event loop.
pub(crate) fn run<T: Send + 'static>(
    results: &Sender<T>,
    waker: &Waker,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    let (results, waker) = (results.clone(), waker.clone());
    Builder::new().spawn(move || {
        signals::block_in_this_thread();
        drop(results.send(work()));
        waker.wake();
    })
}
