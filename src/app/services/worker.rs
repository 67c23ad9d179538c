//! Two threads for file work, so that a slow disk or a held lock never holds a frame. One has the logs
//! of unfinished games to itself, so that saving and unpausing never wait behind other work.

use crate::sys::signals;
use crate::sys::wake_up::{WakeUp, Waker};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, SendError, Sender, SyncSender};
use std::time::Duration;

/// What a job has to tell the player.
pub enum News {
    /// Shown until the next key.
    Notice(String),
    /// Shown for some seconds.
    Remark(String),
    /// Shown for some seconds, and repeated on leaving.
    Warning(String),
}

/// It returns whether the event loop has anything to wake for.
type Job = Box<dyn FnOnce(&Sender<News>) -> bool + Send>;

/// A thread that does its jobs one at a time, in the order in which they were given.
pub struct JobQueue(Sender<Job>);

pub struct Worker {
    /// For the logs of unfinished games.
    pub logs: JobQueue,
    others: JobQueue,
    news: Receiver<News>,
    wake_up: WakeUp,
}

/// The result of a job, to come.
pub struct Task<T>(Receiver<T>);

/// The way to give a [`Task`] its result.
pub struct Promise<T>(SyncSender<T>);

impl<T> Promise<T> {
    /// Gives the result back if nobody is waiting for it any more.
    pub fn keep(self, result: T) -> Option<T> {
        self.0.send(result).err().map(|SendError(result)| result)
    }
}

impl<T> Task<T> {
    pub fn promised() -> (Promise<T>, Self) {
        let (sender, receiver) = mpsc::sync_channel(1);
        (Promise(sender), Self(receiver))
    }

    pub fn done(result: T) -> Self {
        let (promise, task) = Self::promised();
        promise.keep(result);
        task
    }

    /// The result, once, when the job is done.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// Gives a quick job the time of one frame to finish, so that a screen need not show that it waits.
    pub fn after_a_moment(self) -> Self {
        self.0.recv_timeout(Duration::from_millis(15)).map_or(self, Self::done)
    }

    /// As [`take`](Self::take), for when nothing can go on without it.
    pub fn wait(&self) -> Option<T> {
        self.0.recv().ok()
    }
}

impl JobQueue {
    fn start(outbox: Sender<News>, waker: Waker) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::Builder::new().spawn(move || {
            signals::block_in_this_thread();
            for job in queue {
                // One job's bug must not cost the saves that come after it.
                let wakes =
                    panic::catch_unwind(AssertUnwindSafe(|| job(&outbox))).unwrap_or_else(|_| {
                        let text = "A file could not be handled; this is a bug";
                        outbox.send(News::Warning(text.into())).is_ok()
                    });
                if wakes {
                    waker.wake();
                }
            }
        })?;
        Ok(Self(jobs))
    }

    pub fn run(&self, job: impl FnOnce() -> Option<News> + Send + 'static) {
        drop(self.0.send(Box::new(|outbox| job().is_some_and(|news| outbox.send(news).is_ok()))));
    }

    fn run_and_wake(&self, job: impl FnOnce() -> Option<News> + Send + 'static) {
        drop(self.0.send(Box::new(|outbox| job().is_none_or(|news| outbox.send(news).is_ok()))));
    }

    pub fn ask<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        let (promise, task) = Task::promised();
        self.run_and_wake(|| promise.keep(job()).and(None));
        task
    }
}

impl Worker {
    pub fn start() -> io::Result<Self> {
        let ((outbox, news), wake_up) = (mpsc::channel(), WakeUp::new()?);
        let logs = JobQueue::start(outbox.clone(), wake_up.waker())?;
        Ok(Self { logs, others: JobQueue::start(outbox, wake_up.waker())?, news, wake_up })
    }

    pub fn run(&self, job: impl FnOnce() -> Option<News> + Send + 'static) {
        self.others.run(job);
    }

    /// As [`run`](Self::run), for a job that leaves the event loop something to do.
    pub fn run_and_wake(&self, job: impl FnOnce() -> Option<News> + Send + 'static) {
        self.others.run_and_wake(job);
    }

    pub fn ask<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        self.others.ask(job)
    }

    /// As [`ask`](Self::ask), for a job that needs the logs to be written as far as they have been given.
    pub fn ask_after_logs<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let written = self.logs.ask(|| ());
        self.ask(move || {
            written.wait();
            job()
        })
    }

    /// Waits until every job given so far is done.
    pub fn finish(&self) {
        self.ask_after_logs(|| ()).wait();
    }

    pub fn news(&self) -> impl Iterator<Item = News> {
        self.news.try_iter()
    }

    /// Call it when the worker is readable, before looking at its news and tasks.
    pub fn acknowledge(&self) {
        self.wake_up.acknowledge();
    }
}

impl AsFd for Worker {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.wake_up.as_fd()
    }
}
