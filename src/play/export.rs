//! A game as a fumen, with a page for each piece.

mod page;

use super::fumen_field::SIZE;
use super::log::GameLog;
use super::quiz::Quiz;
use crate::engine::{Events, GameEngine, Input, Micros, Setup};
use fumen::{Fumen, Page};
use std::fmt;

/// The first page's quiz names every piece, and a comment holds only 4095 characters.
pub const MOST_PIECES: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportError {
    Width(i32),
    /// The piece with this number, or the stack under it, is in view but above a fumen's top.
    TooHigh(usize),
    TooLong,
}

impl fmt::Display for ExportError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Width(width) => {
                write!(f, "this game is {width} wide, but a fumen is always {}", SIZE.width)
            }
            Self::TooHigh(piece) => {
                write!(f, "at piece {piece} this game is above a fumen's {} rows", SIZE.height)
            }
            Self::TooLong => {
                write!(f, "this game is longer than a fumen's limit of {MOST_PIECES} pieces")
            }
        }
    }
}

/// The log must have passed [`verify`](super::check::verify), which bounds the work.
pub fn to_fumen(log: &GameLog) -> Result<String, ExportError> {
    let setup = &log.header.setup;
    if setup.size.width != SIZE.width {
        return Err(ExportError::Width(setup.size.width));
    }
    let mut scribe = Scribe::new(setup);
    for record in log.records() {
        // One deadline at a time, so that no lock is missed.
        while let Some(deadline) = scribe.engine.next_deadline().filter(|&it| it <= record.at) {
            scribe.tick(deadline, None)?;
        }
        scribe.tick(record.at, record.entry.input())?;
    }
    Ok(scribe.finish().encode())
}

/// Plays a game, and writes a page at each lock.
struct Scribe {
    engine: GameEngine,
    pages: Vec<Page>,
    /// The stack on which the piece in play will lock.
    open_page: Page,
    /// How high that stack is, which may be more than the page shows.
    stack_height: i32,
    quiz: Quiz,
}

impl Scribe {
    fn new(setup: &Setup) -> Self {
        let engine = GameEngine::new(setup);
        let queue = engine.sprite().map(|sprite| sprite.piece).into_iter().collect();
        Self {
            pages: Vec::new(),
            open_page: page::of(engine.well()),
            stack_height: engine.well().stack_height(),
            quiz: Quiz { hold: setup.hold, queue },
            engine,
        }
    }

    fn tick(&mut self, to: Micros, input: Option<Input>) -> Result<(), ExportError> {
        let is_swap = input == Some(Input::Hold) && self.engine.held().is_some();
        let events = self.engine.tick(to, input).events;
        if events.intersects(Events::LOCKED) {
            self.close_page()?;
        }
        if events.intersects(Events::SPAWNED) {
            let well = self.engine.well();
            (self.open_page, self.stack_height) = (page::of(well), well.stack_height());
            self.quiz.queue.extend((!is_swap).then(|| self.engine.in_play().piece));
        }
        Ok(())
    }

    fn close_page(&mut self) -> Result<(), ExportError> {
        let well = self.engine.well();
        let sprite = self.engine.scoreboard().last_lock.expect("a piece has just locked").sprite;
        let floor = well.grid.size().height;
        // What the player could not see either may be cut off, as when a match ends.
        let height = self.stack_height.max(floor - sprite.top_row());
        if height.min(well.size_in_view().height) > SIZE.height {
            return Err(ExportError::TooHigh(self.pages.len() + 1));
        }
        if self.pages.len() == MOST_PIECES {
            return Err(ExportError::TooLong);
        }
        self.pages.push(page::with_piece(self.open_page.clone(), sprite, floor));
        Ok(())
    }

    fn finish(mut self) -> Fumen {
        if self.pages.is_empty() {
            self.pages.push(self.open_page);
        }
        self.pages[0].comment = Some(self.quiz.to_string());
        Fumen { pages: self.pages, ..Fumen::default() }
    }
}
