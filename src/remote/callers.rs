//! Finds the names of the users who call a hub. A connection waits here until its name is known.

use crate::net::hub::MAX_CALLERS_PER_USER;
use crate::sys::background;
use crate::sys::signals::Waker;
use crate::sys::{sockets, users};
use libc::uid_t;
use std::collections::BTreeMap;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, Receiver, Sender};

struct UserName {
    user: uid_t,
    name: String,
}

pub(super) struct NamedCaller {
    pub(super) socket: UnixStream,
    pub(super) name: String,
}

pub(super) struct Callers {
    waker: Waker,
    sender: Sender<UserName>,
    found: Receiver<UserName>,
    names: BTreeMap<uid_t, String>,
    unnamed: BTreeMap<uid_t, Vec<UnixStream>>,
}

impl Callers {
    pub(super) fn new(waker: Waker) -> Self {
        let (sender, found) = mpsc::channel();
        Self { waker, sender, found, names: BTreeMap::new(), unnamed: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, socket: UnixStream) {
        let Ok(user) = socket.set_nonblocking(true).and(sockets::peer_user(&socket)) else {
            return;
        };
        let waiting = self.unnamed.entry(user).or_default();
        let look_up = move || UserName { user, name: users::name_of(user) };
        let has_name_coming = !waiting.is_empty()
            || self.names.contains_key(&user)
            || background::run(&self.sender, &self.waker, look_up).is_ok();
        if has_name_coming && waiting.len() < MAX_CALLERS_PER_USER {
            waiting.push(socket);
        }
    }

    /// Returns the connections whose user's name is now known.
    pub(super) fn take_named(&mut self) -> Vec<NamedCaller> {
        let mut named = Vec::new();
        if !self.unnamed.is_empty() {
            self.names.extend(self.found.try_iter().map(|UserName { user, name }| (user, name)));
        }
        self.unnamed.retain(|user, sockets| {
            let Some(name) = self.names.get(user) else { return true };
            named
                .extend(sockets.drain(..).map(|socket| NamedCaller { socket, name: name.clone() }));
            false
        });
        named
    }
}
