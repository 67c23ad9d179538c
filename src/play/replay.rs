//! Plays a log back, and seeks to any point in it.

use super::keyframes::Keyframes;
use super::log::{GameLog, Header, LogEntry, LogError, Record};
use super::playhead::Playhead;
use super::result::GameResult;
use super::session::Session;
use super::statistics::Statistics;
use crate::engine::{Events, Game, GameEngine, Input, Micros};

pub struct Replay {
    log: GameLog,
    keyframes: Keyframes,
    playhead: Playhead,
    /// The state of the game after the log's last record.
    end: Playhead,
}

impl Replay {
    pub fn new(log: GameLog) -> Result<Self, LogError> {
        let playhead = Playhead::new(&log);
        let (mut keyframes, mut end) = (Keyframes::new(&playhead), playhead.clone());
        keyframes.play_to_end(&mut end, &log)?;
        Ok(Self { log, keyframes, playhead, end })
    }

    pub(crate) fn header(&self) -> &Header {
        &self.log.header
    }

    pub fn log(&self) -> &GameLog {
        &self.log
    }

    pub fn engine(&self) -> &GameEngine {
        &self.playhead.engine
    }

    pub fn statistics(&self) -> Statistics {
        self.playhead.counter.statistics
    }

    /// Returns the result at the end of the log, wherever the playhead is.
    pub fn result(&self) -> GameResult {
        GameResult::of(self.header(), &self.end.engine, self.end.was_hinted)
    }

    pub fn length(&self) -> Micros {
        self.end.cursor.at
    }

    pub fn is_at_end(&self) -> bool {
        self.next_record().is_none()
    }

    fn next_record(&self) -> Option<Record> {
        self.log.next(&mut { self.playhead.cursor })
    }

    /// Returns the game time of the next record or automatic change, or `None` at the log's end.
    pub(crate) fn next_change(&self) -> Option<Micros> {
        Micros::earliest([Some(self.next_record()?.at), self.engine().next_change()])
    }

    /// Moves to a game time. Returns the events on the way, except those skipped by a keyframe.
    pub fn seek(&mut self, to: Micros) -> Events {
        let to = to.min(self.length());
        self.jump(|playhead| playhead.engine.now() <= to);
        self.play_while(|_, record| record.at <= to)
            | Game::tick(&mut self.playhead.engine, to, None)
    }

    /// Moves to the moment at which the given number of pieces have locked.
    pub fn seek_piece(&mut self, pieces: u32) {
        self.jump(|playhead| playhead.pieces() < pieces);
        self.play_while(|playhead, _| playhead.pieces() < pieces);
    }

    /// Moves to the last keyframe that is early enough, unless the playhead is nearer.
    fn jump(&mut self, is_early_enough: impl Fn(&Playhead) -> bool) {
        let keyframe = self.keyframes.last(&is_early_enough);
        if !is_early_enough(&self.playhead) || self.playhead.cursor < keyframe.cursor {
            self.playhead = keyframe.clone();
        }
    }

    fn play_while(&mut self, should_play: impl Fn(&Playhead, Record) -> bool) -> Events {
        let mut events = Events::empty();
        while self.next_record().is_some_and(|next| should_play(&self.playhead, next))
            && let Ok(Some(more)) = self.playhead.step(&self.log)
        {
            events |= more;
        }
        events
    }

    /// Starts a practice game from this moment. `fresh` supplies its id and its start time.
    pub fn take_over(&self, fresh: Header) -> Session {
        let (at, count, result) =
            (self.engine().now(), self.playhead.records_played, self.result());
        // The upcoming pieces are dealt again if they would reveal those of a ranked game that can
        // still be continued, either directly or through the replay of an earlier take-over.
        let is_redeal = |record: Record| matches!(record.entry, LogEntry::Input(Input::Redeal(_)));
        let is_live = result.outcome.is_none() && result.kind().is_ranked();
        let redeal = Record { at, entry: LogEntry::Input(Input::Redeal(fresh.id.0 as u8)) };
        let redeal = (is_live || self.log.records().skip(count).any(is_redeal)).then_some(redeal);
        let header = Header { setup: self.header().setup.clone(), ..fresh };
        Session::taking_over(header, self.log.records().take(count).chain(redeal), at)
    }
}

/// The replay of a game, together with those of the other boards if the game was a round of a match.
pub(crate) struct ReplayWithOpponents {
    pub(crate) ours: Replay,
    pub(crate) others: Vec<OpponentReplay>,
}

pub(crate) struct OpponentReplay {
    pub(crate) name: String,
    pub(crate) replay: Replay,
}

impl ReplayWithOpponents {
    fn replays(&self) -> impl Iterator<Item = &Replay> {
        self.others.iter().map(|it| &it.replay).chain([&self.ours])
    }

    /// A round goes on after the player is out, so it is as long as its longest board.
    pub(crate) fn length(&self) -> Micros {
        self.replays().map(Replay::length).fold(Micros::ZERO, Micros::max)
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.replays().all(Replay::is_at_end)
    }
}

impl From<Replay> for ReplayWithOpponents {
    fn from(ours: Replay) -> Self {
        Self { ours, others: Vec::new() }
    }
}
