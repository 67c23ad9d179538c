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

struct Way {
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
struct Shortest {
    footprint: Footprint,
    presses: Box<[Input]>,
}

#[derive(Debug)]
pub struct Finesse {
    /// For each piece.
    shortest: [Box<[Shortest]>; 7],
}

impl Finesse {
    pub fn new(rules: &Rules, board: Size) -> Self {
        let well = Well::new(rules, board);
        Self { shortest: Piece::ALL.map(|piece| first_to_each_footprint(ways_of(&well, piece))) }
    }

    /// The presses after which a drop lands in the same shape and columns as this sprite.
    pub fn shortest(&self, target: Sprite) -> Option<&[Input]> {
        let footprint = Footprint::of(target);
        let found =
            self.shortest[target.piece as usize].iter().find(|it| it.footprint == footprint)?;
        Some(&found.presses)
    }
}

fn first_to_each_footprint(ways: Vec<Way>) -> Box<[Shortest]> {
    let mut kept: Vec<Shortest> = Vec::new();
    for Way { sprite, presses } in ways {
        let footprint = Footprint::of(sprite);
        if kept.iter().all(|it| it.footprint != footprint) {
            kept.push(Shortest { footprint, presses: presses.into() });
        }
    }
    kept.into()
}

/// Shortest first.
fn ways_of(well: &Well, piece: Piece) -> Vec<Way> {
    let mut ways = Vec::with_capacity(Orientation::ALL.len() * well.grid.size().width as usize);
    ways.extend(well.spawned(piece).map(|sprite| Way { sprite, presses: Vec::new() }));
    let mut next = 0;
    while next < ways.len() {
        for input in PRESSES {
            let is_new = |it: &Sprite| {
                ways.iter().all(|way: &Way| {
                    way.sprite.at.x != it.at.x || way.sprite.orientation != it.orientation
                })
            };
            if let Some(sprite) = after(well, ways[next].sprite, input).filter(is_new) {
                ways.push(Way { sprite, presses: [&ways[next].presses[..], &[input]].concat() });
            }
        }
        next += 1;
    }
    ways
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
