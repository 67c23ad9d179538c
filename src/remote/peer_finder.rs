//! Finds the other games on this machine, and the names of their users. A folder can hold any
//! number of dead sockets and a name can come from a slow server, so both are done on threads of
//! their own.

use crate::config;
use crate::net::hub::MAX_PEERS_PER_USER;

use crate::sys::signals::{self, Waker};
use crate::sys::sockets::{self, PeerSocket};
use crate::sys::users;
use libc::uid_t;
use std::collections::BTreeMap;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};

/// What a background thread reports: a connection to another game, or the name of a user.
enum ThreadMessage {
    Socket(PeerSocket),
    Name { user: uid_t, name: String },
}

/// A background thread uses this to send a finding and wake the event loop.
#[derive(Clone)]
struct ThreadSender {
    findings: Sender<ThreadMessage>,
    waker: Waker,
}

impl ThreadSender {
    fn report(&self, finding: ThreadMessage) {
        drop(self.findings.send(finding));
        self.waker.wake();
    }

    fn in_background(&self, work: impl FnOnce(Self) + Send + 'static) -> io::Result<()> {
        let reporter = self.clone();
        let thread = std::thread::Builder::new().spawn(|| {
            signals::block_in_this_thread();
            work(reporter);
        });
        thread.map(drop)
    }
}

pub(crate) struct NamedSocket {
    pub(crate) socket: PeerSocket,
    pub(crate) name: String,
}

pub(crate) struct PeerFinder {
    reporter: ThreadSender,
    findings: Receiver<ThreadMessage>,

    names: BTreeMap<uid_t, String>,
    /// Connections wait here, by user id, while that user's name is being looked up.
    unnamed: BTreeMap<uid_t, Vec<PeerSocket>>,
}

impl PeerFinder {
    pub(crate) fn new(waker: Waker) -> Self {
        let (sender, findings) = mpsc::channel();
        let reporter = ThreadSender { findings: sender, waker };
        Self { reporter, findings, names: BTreeMap::new(), unnamed: BTreeMap::new() }
    }

    /// Starts a thread that connects to every game in the lobby except the one with `own_id`.
    pub(crate) fn connect_to_everyone(&self, own_id: u64) -> io::Result<()> {
        let lobby = config::lobby_name();
        self.reporter.in_background(move |reporter| {
            let mut counts = BTreeMap::<uid_t, usize>::new();
            for socket in sockets::connect_to_everyone(&lobby, own_id) {
                let count = counts.entry(socket.user).or_default();
                *count += 1;
                if *count <= MAX_PEERS_PER_USER {
                    reporter.report(ThreadMessage::Socket(socket));
                }
            }
        })
    }

    /// Keeps a connection until its user's name is known. [`take_named`](Self::take_named) then
    /// returns it.
    pub(crate) fn add(&mut self, socket: PeerSocket) {
        let (user, waiting) = (socket.user, self.unnamed.entry(socket.user).or_default());
        let look_up = move |it: ThreadSender| {
            it.report(ThreadMessage::Name { user, name: users::name_of(user) })
        };
        let has_name_coming = !waiting.is_empty()
            || self.names.contains_key(&user)
            || self.reporter.in_background(look_up).is_ok();
        if has_name_coming && waiting.len() < MAX_PEERS_PER_USER {
            waiting.push(socket);
        }
    }

    /// Takes in what the background threads have found, and returns the connections whose user is
    /// now known.
    pub(crate) fn take_named(&mut self) -> Vec<NamedSocket> {
        while let Ok(finding) = self.findings.try_recv() {
            match finding {
                ThreadMessage::Socket(socket) => self.add(socket),
                ThreadMessage::Name { user, name } => _ = self.names.insert(user, name),
            }
        }
        let mut named = Vec::new();
        self.unnamed.retain(|user, sockets| {
            let Some(name) = self.names.get(user) else { return true };
            named
                .extend(sockets.drain(..).map(|socket| NamedSocket { socket, name: name.clone() }));
            false
        });
        named
    }
}
