//! Two threads that do file work, so that a slow disk or a held lock never delays a frame.
//!
//! One thread only writes the logs of unfinished games. Saving and unpausing therefore never wait
//! behind slower work, such as reading a large score file.

use crate::sys::background;
use crate::sys::signals::{self, Waker};
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, SendError, Sender, SyncSender};
use std::time::Duration;

/// A message for the foot of the screen.
pub(crate) enum PlayerNotice {
    /// Stays until the next key.
    UntilKey(String),
    /// Stays for some seconds, even if keys are pressed.
    Timed(String),
    /// Stays for some seconds, and is printed again when the program ends.
    Warning(String),
}

/// The result of a job that may not have finished yet.
pub(crate) struct Task<T>(Receiver<T>);

/// The sending end of a [`Task`].
pub(crate) struct ResultSender<T>(SyncSender<T>);

impl<T> ResultSender<T> {
    /// Delivers the result. Returns it instead if the task has been dropped.
    pub(crate) fn deliver(self, result: T) -> Option<T> {
        self.0.send(result).err().map(|SendError(result)| result)
    }
}

impl<T> Task<T> {
    pub(crate) fn channel() -> (ResultSender<T>, Self) {
        let (sender, receiver) = mpsc::sync_channel(1);
        (ResultSender(sender), Self(receiver))
    }

    pub(crate) fn done(result: T) -> Self {
        let (sender, task) = Self::channel();
        sender.deliver(result);
        task
    }

    /// If `slot` holds a task that has finished, this empties `slot` and returns the task's result.
    pub(crate) fn take_if_done(slot: &mut Option<Self>) -> Option<T> {
        slot.as_ref()?.0.try_recv().ok().inspect(|_| *slot = None)
    }

    /// Gives a quick job the time of one frame to finish, so that a screen need not say that it is
    /// waiting.
    pub(crate) fn wait_briefly(self) -> Self {
        self.0.recv_timeout(Duration::from_millis(15)).map_or(self, Self::done)
    }

    /// Blocks until the job has finished. Returns None if the job panicked.
    pub(crate) fn wait(self) -> Option<T> {
        self.0.recv().ok()
    }
}

type Job = Box<dyn FnOnce() + Send>;

/// A handle through which any thread can hand out jobs. Each of the two threads does its jobs in
/// order.
#[derive(Clone)]
pub(crate) struct Worker {
    log_jobs: Sender<Job>,
    other_jobs: Sender<Job>,
    notices: Sender<PlayerNotice>,
    waker: Waker,
}

impl Worker {
    /// Notices are sent to `notices`. The event loop is woken for each, and for each task that is
    /// done.
    pub(crate) fn start(notices: Sender<PlayerNotice>, waker: Waker) -> io::Result<Self> {
        let ((log_jobs, log_queue), (other_jobs, other_queue)) = (mpsc::channel(), mpsc::channel());
        let worker = Self { log_jobs, other_jobs, notices, waker };
        for queue in [log_queue, other_queue] {
            let worker = worker.clone();
            std::thread::Builder::new().spawn(move || worker.work_through(queue))?;
        }
        Ok(worker)
    }

    fn work_through(&self, queue: Receiver<Job>) {
        signals::block_in_this_thread();
        for job in queue {
            // A bug in one job must not lose the saves that come after it.
            if panic::catch_unwind(AssertUnwindSafe(job)).is_err() {
                self.notify(PlayerNotice::Warning(
                    "A file could not be handled; this is a bug".into(),
                ));
            }
        }
    }

    pub(crate) fn notify(&self, notice: PlayerNotice) {
        drop(self.notices.send(notice));
        self.waker.wake();
    }

    /// Starts a job whose only result is an optional notice for the player.
    pub(crate) fn run(&self, job: impl FnOnce() -> Option<PlayerNotice> + Send + 'static) {
        self.run_on(&self.other_jobs, job);
    }

    /// Does what [`run`](Self::run) does, on the thread that writes logs.
    pub(crate) fn run_on_logs(&self, job: impl FnOnce() -> Option<PlayerNotice> + Send + 'static) {
        self.run_on(&self.log_jobs, job);
    }

    /// Starts a job, and wakes the event loop when its result is ready.
    pub(crate) fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        self.ask_on(&self.other_jobs, job)
    }

    /// Does what [`ask`](Self::ask) does, on the thread that writes logs.
    pub(crate) fn ask_on_logs<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        self.ask_on(&self.log_jobs, job)
    }

    /// Does what [`ask`](Self::ask) does, once all that was given to the log thread has been
    /// written.
    pub(crate) fn ask_after_logs<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let written = self.ask_on_logs(|| ());
        self.ask(move || {
            written.wait();
            job()
        })
    }

    /// Does what [`ask`](Self::ask) does, on a thread of its own. This is for a slow job that only
    /// reads, so that neither another job nor quitting has to wait for it.
    pub(crate) fn ask_on_own_thread<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let (sender, receiver) = mpsc::channel();
        drop(background::run(&sender, &self.waker, job));
        Task(receiver)
    }

    /// Blocks until every job that has been handed out so far is done.
    pub(crate) fn finish(&self) {
        self.ask_after_logs(|| ()).wait();
    }

    fn run_on(
        &self,
        queue: &Sender<Job>,
        job: impl FnOnce() -> Option<PlayerNotice> + Send + 'static,
    ) {
        let worker = self.clone();
        drop(queue.send(Box::new(move || job().into_iter().for_each(|it| worker.notify(it)))));
    }

    fn ask_on<T: Send + 'static>(
        &self,
        queue: &Sender<Job>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let ((sender, task), waker) = (Task::channel(), self.waker.clone());
        drop(queue.send(Box::new(move || {
            sender.deliver(job());
            waker.wake();
        })));
        task
    }
}
