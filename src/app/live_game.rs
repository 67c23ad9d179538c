//! A solo game that is not over, with its file.

use super::archive::Archive;
use super::moment::Moment;
use super::recorder::Recorder;
use super::services::worker::Worker;
use crate::engine::{Game, Input, Micros};
use crate::play::session::Session;
use crate::store::lease::LeaseChange;
use crate::store::log_file::TakenByOtherLogin;

#[derive(Clone)]
pub struct LiveGame {
    pub session: Session,
    pub recorder: Recorder,
}

impl LiveGame {
    pub fn new(session: Session, archive: &Archive) -> Self {
        Self { recorder: Recorder::new(archive, session.header()), session }
    }

    /// Saves the game up to this moment, and lets another login take it over.
    pub fn pause(&mut self, worker: &Worker) {
        self.session.seal();
        self.recorder.flush(&self.session, worker);
        self.recorder.change_lease(LeaseChange::Pause, worker);
    }

    /// Takes the game back, as it now stands if another login has played on.
    pub fn claim(&mut self, worker: &Worker) -> Result<(), TakenByOtherLogin> {
        if let Some(log) = self.recorder.claim(worker)? {
            let session = Session::resume(log).ok();
            self.session =
                session.filter(|it| it.engine().outcome().is_none()).ok_or(TakenByOtherLogin)?;
        }
        Ok(())
    }

    /// Takes back the last piece. Returns false if the game does not allow that.
    pub fn undo(&mut self, worker: &Worker) -> bool {
        self.session.undo().map(|length| self.recorder.cut_to(length, worker)).is_some()
    }

    /// Ends the game where it stands. It must be claimed.
    pub fn give_up(&mut self, moment: Moment, worker: &Worker) {
        self.session.tick(Micros::ZERO, Some(Input::GiveUp));
        self.recorder.settle_unseen(&self.session, moment, worker);
    }

    /// Gives up a paused game, unless another login has it open or has played on.
    pub fn give_up_paused(&mut self, moment: Moment, worker: &Worker) {
        if self.recorder.claim_alone(worker).is_ok() {
            self.give_up(moment, worker);
        }
    }
}
