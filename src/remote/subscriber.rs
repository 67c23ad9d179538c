//! Reads the host's listings for a game that shows them, and reads them again when one changes. No
//! connection is held for that, so a listed game pays nothing for those who look at it.

use crate::engine::Micros;
use crate::net::hub_greeting;
use crate::net::protocol::{Address, MAX_LISTING_BYTES, MAX_LISTINGS, Reply};
use crate::sys::background;
use crate::sys::file_watch::{FileWatch, WatchId};
use crate::sys::hub_files::{HubFile, HubFolder, OwnFile};
use crate::sys::poll::{PollSet, ReadySet};
use crate::sys::signals::Waker;
use crate::sys::{sockets, users};
use libc::uid_t;
use std::collections::BTreeMap;
use std::io;
use std::os::unix::net::UnixDatagram;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

/// One user's listings are read up to this total size, so that nobody can hide those of the others.
const MAX_BYTES_PER_USER: usize = 16 << 10;
/// Each listing counts as this many bytes more than it has, for its address and its user's name.
const BYTES_PER_LISTING: usize = 40;
const MIN_SCAN_INTERVAL: Micros = Micros::millis(50);
/// Changes are reported at no more than 10 kB a second, since the game may be far away.
const TIME_PER_BYTE: Micros = Micros(100);
/// The system reports that a killed program's file was closed just before it releases the lock.
const LOCK_RELEASE_DELAY: Micros = Micros::millis(20);

#[derive(Clone, PartialEq, Eq)]
struct FoundListing {
    user: String,
    bytes: Vec<u8>,
}

impl FoundListing {
    /// The listing of a program of another version is reported as empty.
    fn in_file(mut bytes: Vec<u8>, login: &str) -> Self {
        match hub_greeting::take(&mut bytes, login) {
            Ok(Some(user)) => Self { user, bytes },
            _ => Self { user: login.into(), bytes: Vec::new() },
        }
    }
}

struct Scan {
    file_watch: Arc<FileWatch>,
    listings: BTreeMap<Address, FoundListing>,
    watches: Vec<WatchId>,
    /// The names that have been looked up, which each scan passes on to the next.
    names: BTreeMap<uid_t, String>,
}

impl Scan {
    fn new(file_watch: Arc<FileWatch>, names: BTreeMap<uid_t, String>) -> Self {
        Self { file_watch, listings: BTreeMap::new(), watches: Vec::new(), names }
    }

    /// Reads the listings of the lobby that `own` is in, except its own.
    fn read(mut self, own: HubFolder) -> Self {
        let mut sizes = BTreeMap::<uid_t, usize>::new();
        for folder in own.lobby.folders().filter(|it| it.address != own.address) {
            let user = folder.address.user;
            let size = sizes.entry(user).or_default();
            if *size >= MAX_BYTES_PER_USER || self.listings.len() >= MAX_LISTINGS {
                continue;
            }
            // The file is watched before it is read, so that its owner cannot die unnoticed in
            // between.
            let watch = folder.file(HubFile::Listing).ok().and_then(|it| self.file_watch.add(&it));
            match folder.read(HubFile::Listing, MAX_LISTING_BYTES + hub_greeting::MAX_BYTES) {
                Some(file) if file.is_held => {
                    *size += file.bytes.len() + BYTES_PER_LISTING;
                    let login = self.names.entry(user).or_insert_with(|| users::name_of(user));
                    self.listings.insert(folder.address, FoundListing::in_file(file.bytes, login));
                    self.watches.extend(watch);
                }
                _ => watch.into_iter().for_each(|id| self.file_watch.remove(id)),
            }
        }
        self
    }
}

impl Drop for Scan {
    fn drop(&mut self) {
        self.watches.iter().for_each(|&id| self.file_watch.remove(id));
    }
}

pub(super) struct Subscriber {
    folder: HubFolder,
    waker: Waker,
    file_watch: Arc<FileWatch>,
    updates: UnixDatagram,
    updates_file: OwnFile,
    last: Scan,
    has_reported: bool,
    is_scanning: bool,
    is_scan_wanted: bool,
    next_scan_at: Micros,
    sender: Sender<Scan>,
    scans: Receiver<Scan>,
}

impl Subscriber {
    pub(super) fn new(
        folder: HubFolder,
        waker: Waker,
        file_watch: Arc<FileWatch>,
    ) -> io::Result<Self> {
        let ((updates, updates_file), (sender, scans)) =
            (bind(folder, &file_watch)?, mpsc::channel());
        Ok(Self {
            folder,
            waker,
            last: Scan::new(file_watch.clone(), BTreeMap::new()),
            file_watch,
            updates,
            updates_file,

            has_reported: false,
            is_scanning: false,
            is_scan_wanted: true,
            next_scan_at: Micros::ZERO,
            sender,
            scans,
        })
    }

    /// Binds the socket for updates again if its file has been deleted.
    pub(super) fn repair(&mut self) {
        if !self.updates_file.is_in_place()
            && let Ok(bound) = bind(self.folder, &self.file_watch)
        {
            ((self.updates, self.updates_file), self.is_scan_wanted) = (bound, true);
        }
    }

    /// Notes that a listing's owner may have been killed, which nobody would announce.
    pub(super) fn watched_file_changed(&mut self, now: Micros) {
        if !std::mem::replace(&mut self.is_scan_wanted, true) {
            self.next_scan_at = self.next_scan_at.max(now + LOCK_RELEASE_DELAY);
        }
    }

    pub(super) fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>) {
        if !self.is_scan_wanted {
            poll_set.for_reading(&self.updates);
        }
    }

    pub(super) fn next_deadline(&self) -> Option<Micros> {
        (self.is_scan_wanted && !self.is_scanning).then_some(self.next_scan_at)
    }

    /// Reports a scan that has finished, and starts the next if one is due.
    pub(super) fn advance(&mut self, ready: &ReadySet, replies: &mut Vec<Reply>, now: Micros) {
        self.is_scan_wanted |= ready.has(&self.updates);
        if self.is_scanning
            && let Ok(scan) = self.scans.try_recv()
        {
            let bytes = self.report(scan, replies);
            self.next_scan_at = now + MIN_SCAN_INTERVAL.max(TIME_PER_BYTE * bytes as u64);
            self.is_scanning = false;
        }
        if self.next_deadline().is_some_and(|at| now >= at) {
            const MAX_ANNOUNCEMENTS: usize = 1024;
            _ = (0..MAX_ANNOUNCEMENTS).try_for_each(|_| self.updates.recv(&mut [0]).map(drop));
            let (own, scan) =
                (self.folder, Scan::new(self.file_watch.clone(), self.last.names.clone()));
            let work = move || scan.read(own);
            self.is_scanning = background::run(&self.sender, &self.waker, work).is_ok();
            (self.is_scan_wanted, self.next_scan_at) = (!self.is_scanning, now + MIN_SCAN_INTERVAL);
        }
    }

    /// Reports what has changed since the last scan, and returns the size of that.
    fn report(&mut self, scan: Scan, replies: &mut Vec<Reply>) -> usize {
        let (mut old, mut size) = (std::mem::replace(&mut self.last, scan), 0);
        let is_first = !std::mem::replace(&mut self.has_reported, true);
        let replies_before = replies.len();
        let gone = old.listings.keys().filter(|address| !self.last.listings.contains_key(address));
        replies.extend(gone.map(|&address| Reply::Unlisted(address)));
        for (&address, found) in
            self.last.listings.iter().filter(|&(at, it)| old.listings.get(at) != Some(it))
        {
            size += found.bytes.len() + BYTES_PER_LISTING;
            replies.push(Reply::Listing {
                address,
                user: found.user.clone(),
                bytes: found.bytes.clone(),
            });
        }
        replies.extend((is_first || replies.len() > replies_before).then_some(Reply::Scanned));
        old.watches.retain(|id| !self.last.watches.contains(id));
        size
    }
}

fn bind(folder: HubFolder, file_watch: &FileWatch) -> io::Result<(UnixDatagram, OwnFile)> {
    let path = folder.own_file(HubFile::Updates)?;
    let socket = sockets::bind_datagrams(&path)?;
    file_watch.add(&path);
    Ok((socket, OwnFile::at(path)?))
}
