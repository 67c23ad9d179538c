//! Choosing a way to practise.

use crate::app::route::{Next, Route};
use crate::engine::{Named, Origin, Setup};
use crate::play::drill::Lesson;
use crate::ui::input::{Chooser, Stroke};
use crate::ui::view::{Line, Page};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exercise {
    Game,
    Drill(Lesson),
    TakeOver,
    Back,
}

impl Named for Exercise {
    const ALL: &[Self] = &[
        Self::Game,
        Self::Drill(Lesson::Finesse),
        Self::Drill(Lesson::PerfectClear),
        Self::TakeOver,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Game => "Practice game",
            Self::Drill(Lesson::Finesse) => "Finesse drill",
            Self::Drill(Lesson::PerfectClear) => "Perfect-clear drill",
            Self::TakeOver => "Take over a replay",
            Self::Back => "Back",
        }
    }
}

pub struct Practice(Chooser<Exercise>);

impl Practice {
    pub fn new() -> Self {
        Self(Chooser::of(Exercise::ALL))
    }

    /// `planned` is the game that the menu is set to.
    pub fn key(&mut self, stroke: Stroke, planned: Setup) -> Next {
        match self.0.key(stroke, Exercise::Back) {
            Some(Exercise::Game) => {
                Next::Go(Route::NewPractice(Setup { origin: Origin::Arranged, ..planned }))
            }
            Some(Exercise::Drill(lesson)) => Next::Instead(Route::Drill(lesson)),
            Some(Exercise::TakeOver) => Next::Instead(Route::History),
            Some(Exercise::Back) => Next::Back,
            None => Next::Stay,
        }
    }

    pub fn page(&self) -> Page {
        let note = match self.0.selected {
            Exercise::Drill(Lesson::Finesse) => {
                "After a wasted key it shows the shortest way, and gives the piece again."
            }
            Exercise::Drill(Lesson::PerfectClear) => {
                "Empty four rows with six pieces. Every position can be solved."
            }
            Exercise::TakeOver => {
                "Watch a game from your history, and press t to play on from any moment."
            }
            Exercise::Game | Exercise::Back => {
                "The game that the menu is set to, with undo and hints, and no table."
            }
        };
        let mut lines = vec![Line::Blank];
        lines.extend(Line::choices(self.0).chain([
            Line::Blank,
            Line::Note(note.into()),
            Line::Blank,
        ]));
        Page { title: "PRACTICE".into(), lines, keys: "Enter: start   Esc: back".into(), width: 46 }
    }
}
