//! Keeps a hub's listing in its file, and announces each change to the games that show listings.

use crate::sys::background;
use crate::sys::file_watch::FileWatch;
use crate::sys::hub_files::{HubFile, HubFolder, OwnFile};
use crate::sys::signals::Waker;
use std::fs::File;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

struct ListingFile {
    file: OwnFile,
    /// The lock that this handle holds tells readers that the listing's owner is alive.
    _lock: File,
}

impl ListingFile {
    fn write(folder: HubFolder, bytes: &[u8]) -> io::Result<Self> {
        let _lock = folder.publish(HubFile::Listing, bytes)?;
        Ok(Self { file: OwnFile::at(folder.file(HubFile::Listing)?)?, _lock })
    }
}

pub(super) struct Publisher {
    folder: HubFolder,
    waker: Waker,
    listing: Option<Vec<u8>>,
    is_out_of_date: bool,
    /// While a thread is writing, that thread has the file.
    file: Option<ListingFile>,
    writing: Option<JoinHandle<()>>,
    sender: Sender<Option<ListingFile>>,
    written: Receiver<Option<ListingFile>>,
}

impl Publisher {
    pub(super) fn new(folder: HubFolder, waker: Waker) -> Self {
        let (sender, written) = mpsc::channel();
        Self {
            folder,
            waker,
            listing: None,
            is_out_of_date: false,
            file: None,
            writing: None,
            sender,
            written,
        }
    }

    pub(super) fn is_listed(&self) -> bool {
        self.listing.is_some()
    }

    pub(super) fn set(&mut self, listing: Option<Vec<u8>>) {
        self.is_out_of_date |= self.listing != listing;
        self.listing = listing;
    }

    /// Has the listing written again if its file has been deleted, or if `is_forced`.
    pub(super) fn repair(&mut self, is_forced: bool) {
        let is_missing =
            self.writing.is_none() && !self.file.as_ref().is_some_and(|it| it.file.is_in_place());
        self.is_out_of_date |= self.is_listed() && (is_forced || is_missing);
    }

    /// Collects a write that has finished, and starts the next if one is needed.
    pub(super) fn advance(&mut self, file_watch: &FileWatch) {
        if self.writing.is_some()
            && let Ok(file) = self.written.try_recv()
        {
            (self.file, self.writing) = (file, None);
            self.file.iter().for_each(|it| _ = file_watch.add(it.file.path()));
        }
        if self.writing.is_none() && std::mem::take(&mut self.is_out_of_date) {
            let (folder, listing, old) = (self.folder, self.listing.clone(), self.file.take());
            let write = move || {
                let new = listing.and_then(|bytes| ListingFile::write(folder, &bytes).ok());
                drop(old);
                _ = folder.lobby.announce_change();
                new
            };
            self.writing = background::run(&self.sender, &self.waker, write).ok();
        }
    }
}

impl Drop for Publisher {
    fn drop(&mut self) {
        self.writing.take().map(JoinHandle::join);
        if self.written.try_recv().ok().flatten().or(self.file.take()).map(drop).is_some() {
            _ = self.folder.lobby.announce_change();
        }
    }
}
