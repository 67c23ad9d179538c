//! The fewest key presses that put a piece over each column, in each of its shapes.
//!
//! A tap, a shift to the wall and a turn are one press each. They are counted in open air.

use super::events::Input;
use super::geometry::Size;
use super::rules::Rules;
use super::sprite::Sprite;
use super::tetrominos::{Mask, Orientation, Piece, Turn};
use super::well::Well;

/// Where two routes are as short, the one with the earlier of these is given.
const PRESSES: [Input; 7] = [
    Input::LeftWall,
    Input::RightWall,
    Input::Left,
    Input::Right,
    Input::RotateClockwise,
    Input::RotateAnticlockwise,
    Input::Rotate180,
];

struct PressSequence {
    sprite: Sprite,
    presses: Vec<Input>,
}

/// What a piece covers, at whatever height.
#[derive(Debug, PartialEq, Eq)]
struct Footprint {
    column: i32,
    shape: Mask,
}

impl Footprint {
    fn of(sprite: Sprite) -> Self {
        Self { column: sprite.at.x + sprite.mask.corner().x, shape: sprite.mask.trimmed() }
    }
}

#[derive(Debug)]
struct ShortestPresses {
    footprint: Footprint,
    presses: Box<[Input]>,
}

#[derive(Debug)]
pub struct FinesseTable {
    /// For each piece.
    shortest: [Box<[ShortestPresses]>; 7],
}

impl FinesseTable {
    pub fn new(rules: &Rules, board: Size) -> Self {
        let well = Well::new(rules, board);
        Self {
            shortest: Piece::ALL.map(|piece| first_to_each_footprint(all_sequences(&well, piece))),
        }
    }

    /// The presses after which a drop lands in the same shape and columns as this sprite.
    pub fn shortest(&self, target: Sprite) -> Option<&[Input]> {
        let footprint = Footprint::of(target);
        let found =
            self.shortest[target.piece as usize].iter().find(|it| it.footprint == footprint)?;
        Some(&found.presses)
    }
}

fn first_to_each_footprint(sequences: Vec<PressSequence>) -> Box<[ShortestPresses]> {
    let mut kept: Vec<ShortestPresses> = Vec::new();
    for PressSequence { sprite, presses } in sequences {
        let footprint = Footprint::of(sprite);
        if kept.iter().all(|it| it.footprint != footprint) {
            kept.push(ShortestPresses { footprint, presses: presses.into() });
        }
    }
    kept.into()
}

/// Shortest first.
fn all_sequences(well: &Well, piece: Piece) -> Vec<PressSequence> {
    let mut sequences =
        Vec::with_capacity(Orientation::ALL.len() * well.grid.size().width as usize);
    sequences
        .extend(well.spawned(piece).map(|sprite| PressSequence { sprite, presses: Vec::new() }));
    let mut next = 0;
    while next < sequences.len() {
        for input in PRESSES {
            let is_new = |it: &Sprite| {
                sequences.iter().all(|sequence: &PressSequence| {
                    sequence.sprite.at.x != it.at.x || sequence.sprite.orientation != it.orientation
                })
            };
            if let Some(sprite) = after(well, sequences[next].sprite, input).filter(is_new) {
                sequences.push(PressSequence {
                    sprite,
                    presses: [&sequences[next].presses[..], &[input]].concat(),
                });
            }
        }
        next += 1;
    }
    sequences
}

fn after(well: &Well, sprite: Sprite, input: Input) -> Option<Sprite> {
    match input {
        Input::Left => well.shifted(sprite, -1),
        Input::Right => well.shifted(sprite, 1),
        Input::LeftWall => well.shifted_to_wall(sprite, -1),
        Input::RightWall => well.shifted_to_wall(sprite, 1),
        Input::RotateClockwise => well.rotated(sprite, Turn::Clockwise),
        Input::RotateAnticlockwise => well.rotated(sprite, Turn::Anticlockwise),
        _ => well.rotated(sprite, Turn::Half),
    }
}
