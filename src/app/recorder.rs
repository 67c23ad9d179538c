//! Keeping one game's log on disk. The file is touched only on the worker's threads.

use super::archive::{Archive, Settlement, is_worth_saving};
use super::moment::Moment;
use super::services::worker::{News, Task, Worker};
use crate::config;
use crate::play::log::{GameLog, Header};
use crate::play::session::Session;
use crate::store::files;
use crate::store::games::opponent_log;
use crate::store::high_scores::Recorded;
use crate::store::lease::{LeaseChange, OtherLogins};
use crate::store::log_file::{LogFile, TakenByOtherLogin};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
pub struct Recorder {
    archive: Archive,
    /// None for a player with no home.
    file: Arc<Mutex<Option<LogFile>>>,
    /// The name of the log's file, kept here so that reading it never waits for the file's mutex.
    pub name: Option<String>,
    /// How many bytes of the log the file has been given.
    handed_over: usize,
    /// For a game that an earlier run finished: when that was, in seconds since 1970.
    pub ended_at: Option<i64>,
}

impl Recorder {
    pub fn new(archive: &Archive, header: &Header) -> Self {
        Self::of(archive, archive.games.clone().map(|games| LogFile::new(games, header)), 0)
    }

    pub fn of(archive: &Archive, file: Option<LogFile>, handed_over: usize) -> Self {
        let name = file.as_ref().map(|file| file.name().into());
        Self {
            archive: archive.clone(),
            name,
            file: Arc::new(Mutex::new(file)),
            handed_over,
            ended_at: None,
        }
    }

    /// Wraps some work on the file as a job for the worker.
    fn job<T, F>(&self, work: F) -> impl FnOnce() -> T + use<T, F>
    where
        F: FnOnce(Option<&mut LogFile>) -> T,
    {
        let file = self.file.clone();
        move || work(file.lock().unwrap_or_else(PoisonError::into_inner).as_mut())
    }

    /// Writes what is new, if anything is.
    pub fn save(&mut self, session: &Session, worker: &Worker) {
        if session.log().bytes().len() > self.handed_over {
            self.flush(session, worker);
        }
    }

    /// Writes what is new, and whatever failed before. A failure is shown, and the game goes on.
    pub fn flush(&mut self, session: &Session, worker: &Worker) {
        if !is_worth_saving(&session.result()) {
            return;
        }
        let new = session.log().bytes()[self.handed_over..].to_vec();
        self.handed_over += new.len();
        let folder = self.archive.games.as_ref().map(|games| games.state_folder().to_owned());
        worker.logs.run(self.job(move |file| {
            let error = file.ok_or_else(files::no_home).and_then(|file| file.append(&new)).err()?;
            let place =
                folder.map(|it| format!(" in {}", config::abbreviated(&it))).unwrap_or_default();
            Some(News::Warning(format!("Games cannot be saved{place}: {}", files::cause(&error))))
        }));
    }

    /// After an undo, which has left this many bytes of the log.
    pub fn cut_to(&mut self, length: usize, worker: &Worker) {
        self.handed_over = self.handed_over.min(length);
        worker.logs.run(self.job(move |file| {
            let error = file?.cut_to(length as u64).err()?;
            Some(News::Warning(format!("The undo cannot be saved: {}", files::cause(&error))))
        }));
    }

    /// Keeps the other board of a round beside its log.
    pub fn save_opponent(&self, theirs: &Session, worker: &Worker) {
        let mut theirs = theirs.clone();
        theirs.seal();
        worker.logs.run(self.job(move |file| {
            files::replace(&opponent_log(&file?.path()), theirs.log().bytes()).ok().and(None)
        }));
    }

    /// For every change but starting to play, which can fail.
    pub fn change_lease(&self, change: LeaseChange, worker: &Worker) {
        worker.logs.run(self.job(move |file| file?.change_lease(change).ok().and(None)));
    }

    /// Takes the right to play. If another login has played on meanwhile, returns the log as it now is.
    pub fn claim(&mut self, worker: &Worker) -> Result<Option<GameLog>, TakenByOtherLogin> {
        let task = worker.logs.ask(self.job(|file| {
            let Some(file) = file else { return Ok(None) };
            file.change_lease(LeaseChange::Play)?;
            file.has_changed().then(|| file.load().or(Err(TakenByOtherLogin))).transpose()
        }));
        let log = task.wait().ok_or(TakenByOtherLogin)??;
        self.handed_over = log.as_ref().map_or(self.handed_over, |log| log.bytes().len());
        Ok(log)
    }

    /// Makes a game that has been settled unfinished again, so that its last piece can be taken back.
    pub fn reopen(&self, worker: &Worker) -> Result<(), TakenByOtherLogin> {
        worker
            .logs
            .ask(self.job(|file| file.map_or(Ok(()), LogFile::reopen)))
            .wait()
            .ok_or(TakenByOtherLogin)?
    }

    /// Takes the right to end the game, which no other login may have open or have played on.
    pub fn claim_alone(&self, worker: &Worker) -> Result<(), TakenByOtherLogin> {
        let task = worker.logs.ask(self.job(|file| {
            let Some(file) = file else { return Ok(()) };
            file.change_lease(LeaseChange::Close)?;
            if file.other_logins() == OtherLogins::Closed
                && file.change_lease(LeaseChange::Play).is_ok()
                && !file.has_changed()
            {
                return Ok(());
            }
            file.change_lease(LeaseChange::Close).and(Err(TakenByOtherLogin))
        }));
        task.wait().ok_or(TakenByOtherLogin)?
    }

    /// As [`settle`](Self::settle), for a game that gets no result screen. A place in the table is announced.
    pub fn settle_unseen(&mut self, session: &Session, moment: Moment, worker: &Worker) {
        let settling = self.settle(session, moment, worker);
        worker.run(move || news_of(settling.take()?));
    }

    /// Saves the end of a finished game, and enters it in the tables and the history.
    pub fn settle(
        &mut self,
        session: &Session,
        moment: Moment,
        worker: &Worker,
    ) -> Task<Settlement> {
        self.flush(session, worker);
        let (this, session) = (self.clone(), session.clone());
        worker.ask_after_logs(move || this.settle_saved(&session, moment))
    }

    /// The slow part of [`settle`](Self::settle), for the worker. The log stays marked as unfinished until
    /// the tables and the history have the game, so that after a crash the next start enters it.
    pub fn settle_saved(&self, session: &Session, moment: Moment) -> Settlement {
        if !is_worth_saving(&session.result()) {
            self.job(|file| file.map(LogFile::delete))();
            return Settlement::default();
        }

        let ended_at = self.ended_at.unwrap_or(moment.unix_time);
        let settlement = self.archive.settle(session, self.name.clone(), ended_at, moment);
        if !settlement.is_incomplete() {
            self.job(|file| file.map(LogFile::finish))();
        }
        settlement
    }
}

/// What to tell the player of a game that had no result screen.
pub fn news_of(settlement: Settlement) -> Option<News> {
    settlement.saved_in()?.warning().map(News::Warning).or_else(|| {
        let Recorded { score, tables, .. } = settlement.recorded?;
        let (place, initials) = (tables.place_for(&score)? + 1, score.initials);
        Some(News::Remark(format!("Your last game is No. {place} in its table, as {initials}")))
    })
}
