//! The Practice screen, on which the player chooses a way to practise.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::PageScene;
use crate::engine::{Named, SeedOrigin, Setup};
use crate::play::drill::DrillKind;
use crate::ui::input::{ChoiceList, Keystroke, Navigation};
use crate::ui::view::{Page, PageLine};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
enum Exercise {
    #[strum(serialize = "Practice game")]
    Game,
    #[strum(serialize = "Finesse drill")]
    Finesse,
    #[strum(serialize = "Perfect-clear drill")]
    PerfectClear,
    #[strum(serialize = "Take over a replay")]
    TakeOver,
}

pub(crate) struct PracticeScene(ChoiceList<Exercise>);

impl PracticeScene {
    pub(crate) fn new() -> Self {
        Self(ChoiceList::of(Exercise::ALL))
    }
}

impl PageScene for PracticeScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        if Navigation::of(stroke) == Some(Navigation::Back) {
            return Next::Back;
        }
        match self.0.key(stroke, Exercise::Game) {
            Some(Exercise::Game) => Next::Go(Route::NewPractice(Setup {
                origin: SeedOrigin::Arranged,
                ..cx.new_setup()
            })),
            Some(Exercise::Finesse) => Next::Replace(Route::Drill(DrillKind::Finesse)),
            Some(Exercise::PerfectClear) => Next::Replace(Route::Drill(DrillKind::PerfectClear)),
            Some(Exercise::TakeOver) => Next::Replace(Route::History),

            None => Next::Stay,
        }
    }

    fn page(&self, _: &Context) -> Page {
        let note = match self.0.selected {
            Exercise::Finesse => {
                "After a wasted key it shows the shortest way, and gives the piece again."
            }
            Exercise::PerfectClear => {
                "Empty four rows with six pieces. Every position can be solved."
            }
            Exercise::TakeOver => {
                "Watch a game from your history, and press t to play on from any moment."
            }
            Exercise::Game => {
                "The game that the menu is set to, with undo and hints, and no table."
            }
        };
        let mut lines = vec![PageLine::Blank];
        lines.extend(PageLine::choices(self.0));
        lines.extend([PageLine::Blank, PageLine::Note(note.into()), PageLine::Blank]);
        Page { title: "PRACTICE".into(), lines, keys: "Enter: start   Esc: back".into(), width: 46 }
    }
}
