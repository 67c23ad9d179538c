//! Finesse means placing a piece with the fewest key presses. This module finds those presses.
//!
//! A one-column shift, a shift to the wall and a turn are one press each, in an empty well.

use super::events::Input;
use super::geometry::Size;
use super::rules::Rules;
use super::sprite::Sprite;
use super::tetrominos::{Mask, Piece, Turn};
use super::well::Well;

/// The presses to try. If two routes are equally short, the order of this list decides.
const PRESSES: [Input; 7] = [
    Input::LeftWall,
    Input::RightWall,
    Input::Left,
    Input::Right,
    Input::RotateClockwise,
    Input::RotateAnticlockwise,
    Input::Rotate180,
];

/// A place that a piece can reach, and the presses that take it there from its spawn point.
struct Route {
    sprite: Sprite,
    presses: Vec<Input>,
}

/// The shape and the columns that a piece covers, at any height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Footprint {
    left_column: i32,
    shape: Mask,
}

impl Footprint {
    fn of(sprite: Sprite) -> Self {
        Self { left_column: sprite.at.x + sprite.mask.corner().x, shape: sprite.mask.trimmed() }
    }
}

/// A route reduced to what a lookup needs, because every game in progress keeps a table of them.
#[derive(Debug)]
struct Entry {
    footprint: Footprint,
    presses: Box<[Input]>,
}

#[derive(Debug)]
pub struct FinesseTable {
    /// The entries of each piece, shortest first.
    entries: [Box<[Entry]>; 7],
}

impl FinesseTable {
    pub fn new(rules: &Rules, board: Size) -> Self {
        let well = Well::new(rules, board);
        Self { entries: Piece::ALL.map(|piece| shortest_entries(all_routes(&well, piece))) }
    }

    /// Returns the fewest presses that put a piece in the same shape and columns as `target`.
    pub fn shortest(&self, target: Sprite) -> Option<&[Input]> {
        let (entries, footprint) = (&self.entries[target.piece as usize], Footprint::of(target));
        Some(&entries.iter().find(|entry| entry.footprint == footprint)?.presses)
    }
}

/// Keeps only the first route to each footprint, which is the shortest.
fn shortest_entries(routes: Vec<Route>) -> Box<[Entry]> {
    let mut entries: Vec<Entry> = Vec::new();
    for Route { sprite, presses } in routes {
        let footprint = Footprint::of(sprite);
        if entries.iter().all(|entry| entry.footprint != footprint) {
            entries.push(Entry { footprint, presses: presses.into() });
        }
    }
    entries.into()
}

/// Finds a route to each column and orientation. The search is breadth first.
fn all_routes(well: &Well, piece: Piece) -> Vec<Route> {
    let Some(sprite) = well.spawned(piece) else { return Vec::new() };
    let mut routes = vec![Route { sprite, presses: Vec::new() }];
    let place = |it: Sprite| (it.at.x, it.orientation);
    let mut next = 0;
    while next < routes.len() {
        for input in PRESSES {
            if let Some(sprite) = after_press(well, routes[next].sprite, input)
                && routes.iter().all(|route| place(route.sprite) != place(sprite))
            {
                let presses = [&routes[next].presses[..], &[input]].concat();
                routes.push(Route { sprite, presses });
            }
        }
        next += 1;
    }
    routes
}

fn after_press(well: &Well, sprite: Sprite, input: Input) -> Option<Sprite> {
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
