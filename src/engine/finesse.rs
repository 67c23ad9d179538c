//! Finesse means placing a piece with the fewest key presses. This module finds those presses.
//!
//! A one-column shift, a shift to the wall and a turn are one press each, in an empty well.

use super::events::Input;
use super::geometry::Size;
use super::rules::Rules;
use super::sprite::Sprite;
use super::tetrominos::{Piece, Turn};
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
#[derive(Debug)]
struct Route {
    sprite: Sprite,
    presses: Vec<Input>,
}

#[derive(Debug)]
pub struct FinesseTable {
    /// The routes of each piece, shortest first.
    routes: [Vec<Route>; 7],
}

impl FinesseTable {
    pub fn new(rules: &Rules, board: Size) -> Self {
        let well = Well::new(rules, board);
        Self { routes: Piece::ALL.map(|piece| all_routes(&well, piece)) }
    }

    /// Returns the fewest presses that put a piece in the same shape and columns as `target`.
    pub fn shortest(&self, target: Sprite) -> Option<&[Input]> {
        let footprint = |it: Sprite| (it.at.x + it.mask.corner().x, it.mask.trimmed());
        let mut routes = self.routes[target.piece as usize].iter();
        Some(&routes.find(|route| footprint(route.sprite) == footprint(target))?.presses)
    }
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
