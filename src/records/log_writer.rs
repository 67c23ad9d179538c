//! Keeping one game's log on disk while it is played. Only the worker's threads touch the file.

use super::{RecordingOutcome, Records, is_worth_saving};
use crate::config;
use crate::play::log::{GameLog, Header};
use crate::play::session::Session;
use crate::store::files;
use crate::store::games::opponent_log;
use crate::store::lease::{LeaseChange, UseByOtherLogins};
use crate::store::log_file::{LogFile, TakenByOtherLogin};
use crate::sys::clock::unix_time;
use crate::worker::{PlayerNotice, Task};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
pub(crate) struct LogWriter {
    records: Records,
    /// A player with no home folder has no file.
    file: Arc<Mutex<Option<LogFile>>>,
    /// The file's name is copied here so that reading it never waits for the mutex.
    pub(crate) name: Option<String>,
    /// How many bytes of the log have been handed to the worker.
    bytes_sent: usize,
    /// When the game ended, in seconds since 1970. It is set only if that was in an earlier run.
    pub(crate) ended_at: Option<i64>,
}

impl LogWriter {
    pub(crate) fn new(records: &Records, header: &Header) -> Self {
        Self::of_file(records, records.games.clone().map(|games| LogFile::new(games, header)), 0)
    }

    pub(crate) fn of_file(records: &Records, file: Option<LogFile>, bytes_sent: usize) -> Self {
        let (name, file) = (file.as_ref().map(|it| it.name().into()), Arc::new(Mutex::new(file)));
        Self { records: records.clone(), name, file, bytes_sent, ended_at: None }
    }

    /// Wraps some work on the file as a job that the worker can run.
    fn job<T, F: FnOnce(Option<&mut LogFile>) -> T>(
        &self,
        work: F,
    ) -> impl FnOnce() -> T + use<T, F> {
        let file = self.file.clone();
        move || work(file.lock().unwrap_or_else(PoisonError::into_inner).as_mut())
    }

    fn run(
        &self,
        work: impl FnOnce(Option<&mut LogFile>) -> Option<PlayerNotice> + Send + 'static,
    ) {
        self.records.worker.run_on_logs(self.job(work));
    }

    /// Runs work that needs the file's lock, and waits for it. With no file, the result is the
    /// default.
    fn run_and_wait<T: Default + Send + 'static>(
        &self,
        work: fn(&mut LogFile) -> Result<T, TakenByOtherLogin>,
    ) -> Result<T, TakenByOtherLogin> {
        let job = self.job(move |file| file.map_or(Ok(T::default()), work));
        self.records.worker.ask_on_logs(job).wait().ok_or(TakenByOtherLogin)?
    }

    /// Writes the part of the log that is new, if there is one.
    pub(crate) fn save(&mut self, session: &Session) {
        if session.log().bytes().len() > self.bytes_sent {
            self.flush(session);
        }
    }

    /// Writes what is new, and whatever could not be written before. A failure is shown to the
    /// player, and the game goes on.
    pub(crate) fn flush(&mut self, session: &Session) {
        if !is_worth_saving(&session.result()) {
            return;
        }
        let new = session.log().bytes()[self.bytes_sent..].to_vec();
        self.bytes_sent += new.len();
        let games = self.records.games.clone();
        self.run(move |file| {
            let error = file.ok_or_else(files::no_home).and_then(|file| file.append(&new)).err()?;
            let place = games.map(|it| format!(" in {}", config::display_path(it.state_folder())));
            let (place, cause) = (place.unwrap_or_default(), files::error_message(&error));
            Some(PlayerNotice::Warning(format!("Games cannot be saved{place}: {cause}")))
        });
    }

    /// Shortens the file to match a log that an undo has cut to this many bytes.
    pub(crate) fn cut_to(&mut self, length: usize) {
        self.bytes_sent = self.bytes_sent.min(length);
        self.run(move |file| {
            let error = file?.cut_to(length as u64).err()?;
            Some(PlayerNotice::Warning(format!(
                "The undo cannot be saved: {}",
                files::error_message(&error)
            )))
        });
    }

    /// Saves another board of a round in a file beside the round's log.
    pub(crate) fn save_opponent(&self, index: usize, theirs: &Session) {
        let mut theirs = theirs.clone();
        theirs.seal();
        self.run(move |file| {
            files::replace(&opponent_log(&file?.path(), index), theirs.log().bytes()).ok().and(None)
        });
    }

    /// Makes a change that cannot fail. To start playing, which can fail, use
    /// [`claim`](Self::claim).
    pub(crate) fn change_lease(&self, change: LeaseChange) {
        self.run(move |file| file?.change_lease(change).ok().and(None));
    }

    /// Takes the right to play. If another login has played on meanwhile, returns the log as it now
    /// is.
    pub(crate) fn claim(&mut self) -> Result<Option<GameLog>, TakenByOtherLogin> {
        let log = self.run_and_wait(|file| {
            file.change_lease(LeaseChange::Play)?;
            file.has_changed().then(|| file.load().or(Err(TakenByOtherLogin))).transpose()
        })?;
        self.bytes_sent = log.as_ref().map_or(self.bytes_sent, |log| log.bytes().len());
        Ok(log)
    }

    /// Takes the right to end the game. It fails if another login has the game open or has played
    /// on.
    pub(crate) fn claim_alone(&self) -> Result<(), TakenByOtherLogin> {
        self.run_and_wait(|file| {
            file.change_lease(LeaseChange::Close)?;
            let is_free = file.other_logins() == UseByOtherLogins::Closed;
            if is_free && file.change_lease(LeaseChange::Play).is_ok() && !file.has_changed() {
                return Ok(());
            }
            file.change_lease(LeaseChange::Close).and(Err(TakenByOtherLogin))
        })
    }

    /// Makes a finished game unfinished again, so that its last piece can be taken back.
    pub(crate) fn reopen(&self) -> Result<(), TakenByOtherLogin> {
        self.run_and_wait(LogFile::reopen)
    }

    /// Saves the end of a game, and has the worker enter it in the tables and the history.
    pub(crate) fn finish(&mut self, session: &Session) -> Task<RecordingOutcome> {
        self.flush(session);
        let (this, session) = (self.clone(), session.clone());
        self.records.worker.ask_after_logs(move || this.finish_now(&session))
    }

    /// Finishes a game that gets no result screen, and tells the player if it earned a place.
    pub(crate) fn finish_with_notice(&mut self, session: &Session) {
        let finishing = self.finish(session);
        self.records.worker.run(move || finishing.wait()?.into_notice());
    }

    /// Does the slow part of [`finish`](Self::finish), so call it on the worker. The log stays
    /// marked as unfinished until the tables and the history have the game, so that a crash cannot
    /// lose its score.
    pub(super) fn finish_now(&self, session: &Session) -> RecordingOutcome {
        if !is_worth_saving(&session.result()) {
            self.job(|file| file.map(LogFile::delete))();
            return RecordingOutcome::default();
        }
        let ended_at = self.ended_at.unwrap_or_else(unix_time);
        let finished = self.records.enter(session, self.name.clone(), ended_at);
        if !finished.needs_another_try() {
            self.job(|file| file.map(LogFile::finish))();
        }
        finished
    }
}
