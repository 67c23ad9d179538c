//! A hub together with its sockets and files. It carries out the requests of one game or one room.

use super::callers::{Callers, NamedCaller};
use super::publisher::Publisher;
use super::subscriber::Subscriber;
use crate::config;
use crate::engine::Micros;
use crate::net::frame::Malformed;
use crate::net::hub::{Hub, HubKind};
use crate::net::protocol::{MAX_LISTING_BYTES, PeerId, Reply, Request};
use crate::sys::background;
use crate::sys::file_watch::FileWatch;
use crate::sys::hub_files::{HubFile, HubFolder, Lobby, OwnFile, OwnFolder};
use crate::sys::poll::{PollSet, ReadySet};
use crate::sys::signals::Waker;
use crate::sys::{program, room_process, sockets, streams};
use std::io;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

/// After `accept` fails, the listener is not polled for this long. It stays readable, so polling
/// would spin.
const PAUSE_AFTER_ERROR: Micros = Micros::seconds(5);
/// A game accepts at most one connection in this time, so that a flood of them cannot slow it.
const ACCEPT_INTERVAL: Micros = Micros::millis(5);
/// A room accepts up to this many in that time, so that a flood cannot keep a seat from coming back.
const ACCEPTS_FOR_ROOM: usize = 64;
/// When the event loop is awake anyway, it checks this often that the hub's files still exist.
const CHECK_INTERVAL: Micros = Micros::seconds(2);

pub(crate) struct SocketHub {
    pub(crate) hub: Hub<UnixStream>,
    kind: HubKind,
    pub(crate) folder: HubFolder,
    waker: Waker,
    /// The shared score file, in which the rooms that this hub starts record their matches.
    score_file: Option<PathBuf>,
    /// The listing is withdrawn before the socket is, so these two fields must stay in this order.
    publisher: Publisher,
    listener: Listener,
    subscriber: Option<Subscriber>,
    callers: Callers,
    file_watch: Arc<FileWatch>,
    checked_at: Micros,
    /// The listener is not polled until this time.
    not_accepting_until: Option<Micros>,
    last_accept_at: Micros,
    /// This field comes last, so that the folder is removed after the files in it.
    _own_folder: OwnFolder,
}

struct Listener {
    socket: UnixListener,
    file: OwnFile,
}

impl Listener {
    fn open(folder: HubFolder, file_watch: &FileWatch) -> io::Result<Self> {
        let path = folder.own_file(HubFile::Socket)?;
        let socket = sockets::listen(&path)?;
        file_watch.add(&path);
        Ok(Self { socket, file: OwnFile::at(path)? })
    }
}

impl SocketHub {
    pub(crate) fn open(
        kind: HubKind,
        waker: Waker,
        score_file: Option<PathBuf>,
    ) -> io::Result<Self> {
        let (folder, file_watch) =
            (Lobby::from_environment().new_folder(), Arc::new(FileWatch::new()));
        // The path is needed to start a room, and cannot be found once an upgrade has replaced the file.
        program::path();
        Ok(Self {
            _own_folder: OwnFolder(folder),
            hub: Hub::new(kind, config::guest()),
            kind,
            folder,
            publisher: Publisher::new(folder, waker.clone()),
            listener: Listener::open(folder, &file_watch)?,
            subscriber: None,
            callers: Callers::new(waker.clone()),
            waker,
            score_file,
            file_watch,
            checked_at: Micros::ZERO,
            not_accepting_until: None,
            last_accept_at: Micros::ZERO,
        })
    }

    pub(crate) fn is_listed(&self) -> bool {
        self.publisher.is_listed()
    }

    /// Carries out a request. Fails if it is too large or is not meant for a hub.
    pub(crate) fn request(&mut self, request: Request, now: Micros) -> Result<(), Malformed> {
        match request {
            Request::Publish(listing)
                if listing.as_ref().is_none_or(|it| it.len() <= MAX_LISTING_BYTES) =>
            {
                self.publisher.set(listing.map(|it| [&self.hub.greeting[..], &it].concat()));
                if !self.takes_calls() {
                    self.hub.drop_silent_callers();
                }
            }
            Request::Subscribe(is_wanted) => self.subscribe(is_wanted, now),
            Request::Connect { id: id @ PeerId::Dialled(_), to } => {
                let folder = self.folder.lobby.folder(to);
                let socket = self.hub.may_dial().then(|| folder.connect().ok()).flatten();
                self.hub.add_dialled(id, socket);
            }
            Request::StartRoom(id @ PeerId::Dialled(_)) => {
                let socket = self.hub.may_dial().then(|| self.start_room().ok()).flatten();
                self.hub.add_dialled(id, socket);
            }
            Request::ReadResults { id, room, wanted } => self.hub.replies.push(Reply::Results {
                id,
                file: self.folder.lobby.folder(room).read_results().only(wanted),
            }),
            Request::Send { to, bytes } => self.hub.send(to, &bytes)?,
            Request::Close(id) => {
                _ = self.hub.close(id).map(|mut peer| streams::send(&peer.socket, &mut peer.outbox))
            }
            _ => return Err(Malformed),
        }
        Ok(())
    }

    fn subscribe(&mut self, is_wanted: bool, now: Micros) {
        self.subscriber = None;
        if is_wanted {
            self.hub.replies.push(Reply::Subscribed);
            let (waker, file_watch) = (self.waker.clone(), self.file_watch.clone());
            self.subscriber = Subscriber::new(self.folder, waker, file_watch).ok();
            match &mut self.subscriber {
                Some(it) => it.advance(&ReadySet::default(), &mut self.hub.replies, now),
                None => self.hub.replies.push(Reply::Scanned),
            }
        }
    }

    fn start_room(&self) -> io::Result<UnixStream> {
        let (socket, mut child) = room_process::start(self.score_file.as_deref())?;
        background::run(&mpsc::channel().0, &self.waker, move || child.wait())?;
        Ok(socket)
    }

    /// A game that is not listed takes no calls, so nobody can use up its link during a match.
    fn takes_calls(&self) -> bool {
        self.kind == HubKind::Room || self.is_listed()
    }

    pub(crate) fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>, now: Micros) {
        self.file_watch.watch(poll_set);
        self.subscriber.iter().for_each(|subscriber| subscriber.watch(poll_set));
        if self.not_accepting_until.is_none() {
            poll_set.for_reading(&self.listener.socket);
        }
        for peer in &self.hub.peers {
            if self.hub.throttled_until(peer, now).is_none() {
                poll_set.for_reading(&peer.socket);
            }
            if !peer.outbox.is_empty() {
                poll_set.for_writing(&peer.socket);
            }
        }
    }

    pub(crate) fn next_deadline(&self, now: Micros) -> Option<Micros> {
        Micros::earliest([
            self.hub.next_deadline(now),
            self.subscriber.as_ref().and_then(Subscriber::next_deadline),
            self.not_accepting_until,
            (!self.hub.replies.is_empty()).then_some(now),
        ])
    }

    pub(crate) fn receive(&mut self, ready: &ReadySet, now: Micros) {
        for index in 0..self.hub.peers.len() {
            let peer = &self.hub.peers[index];
            if ready.has(&peer.socket) && self.hub.throttled_until(peer, now).is_none() {
                let mut bytes = Vec::new();
                let is_closed = streams::receive(&peer.socket, |read| bytes.extend(read)).is_err();
                self.hub.peers[index].is_closed |= is_closed;
                self.hub.bytes_arrived(index, &bytes, now);
            }
        }
        self.hub.remove_closed(now);
        self.not_accepting_until.take_if(|until| now >= *until);
        if ready.has(&self.listener.socket) {
            self.accept(now);
        }
        for NamedCaller { socket, name } in self.callers.take_named() {
            if self.takes_calls() {
                self.hub.accept(socket, name, now);
            }
        }
        let has_changed = self.file_watch.has_changed(ready);
        if has_changed || now >= self.checked_at + CHECK_INTERVAL {
            self.repair_files(now);
        }
        if let Some(subscriber) = &mut self.subscriber {
            if has_changed {
                subscriber.watched_file_changed(now);
            }
            subscriber.advance(ready, &mut self.hub.replies, now);
        }
    }

    /// Makes again any file that has been deleted. If that fails, the next check tries again.
    fn repair_files(&mut self, now: Micros) {
        self.checked_at = now;
        let reopen = || Listener::open(self.folder, &self.file_watch).ok();
        let new_listener = (!self.listener.file.is_in_place()).then(reopen).flatten();
        self.publisher.repair(new_listener.is_some());
        if let Some(listener) = new_listener {
            self.listener = listener;
        }
        self.subscriber.iter_mut().for_each(Subscriber::repair);
    }

    fn accept(&mut self, now: Micros) {
        let is_busy = now < std::mem::replace(&mut self.last_accept_at, now) + ACCEPT_INTERVAL;
        self.not_accepting_until = is_busy.then_some(now + ACCEPT_INTERVAL);
        for _ in 0..if self.kind == HubKind::Room { ACCEPTS_FOR_ROOM } else { 1 } {
            match self.listener.socket.accept() {
                Ok((socket, _)) => self.callers.add(socket),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return,
                Err(_) => return self.not_accepting_until = Some(now + PAUSE_AFTER_ERROR),
            }
        }
    }

    /// Writes to each peer and to the listing's file. A write error is ignored, because the next
    /// read finds the socket closed.
    pub(crate) fn send(&mut self, now: Micros) {
        for peer in &mut self.hub.peers {
            _ = streams::send(&peer.socket, &mut peer.outbox);
        }
        self.hub.remove_closed(now);
        self.publisher.advance(&self.file_watch);
    }
}
