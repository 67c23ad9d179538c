//! Keeps the answer to the question that a screen last asked about the scores. Only one question is
//! on its way at a time, so a player who steps quickly through many does not build up a queue.

use crate::worker::Task;

pub(super) struct LatestQuery<Q, A> {
    asked: Option<Q>,
    loading: Option<Task<A>>,
    /// Whether the same question is to be asked once more.
    is_outdated: bool,
    answered: Option<Answered<Q, A>>,
}

struct Answered<Q, A> {
    query: Q,
    answer: A,
}

impl<Q, A> Default for LatestQuery<Q, A> {
    fn default() -> Self {
        Self { asked: None, loading: None, is_outdated: false, answered: None }
    }
}

impl<Q: Copy + PartialEq, A> LatestQuery<Q, A> {
    pub(super) fn with_answer(query: Q, answer: A) -> Self {
        Self { asked: Some(query), answered: Some(Answered { query, answer }), ..Self::default() }
    }

    /// Takes in an answer that has arrived, and returns whether one had.
    pub(super) fn receive(&mut self) -> bool {
        let Some((query, answer)) = self.asked.zip(Task::take_if_done(&mut self.loading)) else {
            return false;
        };
        self.answered = Some(Answered { query, answer });
        true
    }

    /// Calls `ask`, unless this was the last question or an answer is still on its way.
    pub(super) fn request(&mut self, query: Q, ask: impl FnOnce() -> Task<A>) {
        if self.loading.is_none() && (self.is_outdated || self.asked != Some(query)) {
            (self.asked, self.loading, self.is_outdated) = (Some(query), Some(ask()), false);
        }
    }

    /// Makes the next call to [`request`](Self::request) ask, even if the question is the same.
    pub(super) fn ask_again(&mut self) {
        self.is_outdated = true;
    }

    pub(super) fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Returns the last answer that arrived, which is still the old one while a new one is loading.
    pub(super) fn answer(&self) -> Option<&A> {
        Some(&self.answered.as_ref()?.answer)
    }

    /// Returns the question to which [`answer`](Self::answer) belongs.
    pub(super) fn answered_query(&self) -> Option<Q> {
        Some(self.answered.as_ref()?.query)
    }
}
