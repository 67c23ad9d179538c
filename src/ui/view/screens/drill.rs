//! The status line and the advice that are shown during a practice drill.

use crate::engine::Input;
use crate::play::drill::{Advice, Drill, DrillKind};
use crate::ui::input::{Command, Keymap};

pub(crate) struct DrillScreen<'a> {
    pub(crate) drill: &'a Drill,
    pub(crate) keymap: &'a Keymap,
    pub(crate) is_utf8: bool,
}

impl DrillScreen<'_> {
    fn key(&self, command: Command) -> String {
        self.keymap.captions(command, self.is_utf8).into_iter().next().unwrap_or("no key".into())
    }

    pub(crate) fn status(&self) -> String {
        let Drill { successes, faults, .. } = self.drill;
        match self.drill.kind {
            DrillKind::Finesse => {
                format!("Use the fewest keys: clean {successes}, faults {faults}; Esc leaves")
            }
            DrillKind::PerfectClear => format!(
                "Empty the well: {} shows how; Enter deals; solved {successes}; Esc leaves",
                self.key(Command::Hint)
            ),
        }
    }

    pub(crate) fn advice(&self) -> Option<String> {
        Some(match self.drill.advice.as_ref()? {
            Advice::Fault(presses) => {
                let named = |&input: &Input| {
                    format!("{} ({})", name_of(input), self.key(Command::Play(input)))
                };
                let steps: Vec<String> =
                    presses.iter().chain([&Input::HardDrop]).map(named).collect();
                format!("Shortest: {}", steps.join(", "))
            }
            Advice::PlaceHere => "Put the piece where it is marked.".into(),
            Advice::HoldFirst => {
                format!("Hold this piece ({}).", self.key(Command::Play(Input::Hold)))
            }
            Advice::NoClearLeft => format!(
                "No clear is left. {} takes a piece back, and {} all of them.",
                self.key(Command::Undo),
                self.key(Command::Reset)
            ),
            Advice::Solved => "A perfect clear! Enter deals another.".into(),
        })
    }
}

fn name_of(input: Input) -> &'static str {
    match input {
        Input::Left => "left",
        Input::Right => "right",
        Input::LeftWall => "left wall",
        Input::RightWall => "right wall",
        Input::RotateClockwise => "turn",
        Input::RotateAnticlockwise => "turn back",
        Input::Rotate180 => "half turn",
        _ => "drop",
    }
}
