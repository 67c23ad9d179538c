//! A breadth-first search for every place that a piece can be moved to, under the well's rules.

use crate::engine::{Cell, Input, Mask, Orientation, Piece, Position, Sprite, Turn, Well};

/// A decision about where to place the piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Whether to press hold first, and place the piece that comes out instead.
    pub uses_hold: bool,
    /// The position at which the piece should lock.
    pub target: Sprite,
}

#[derive(Clone, Copy)]
struct Node {
    sprite: Sprite,
    parent: u32,
    input: Input,
}

/// One input of a route, and the position that the piece must be in when the input is sent.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub(crate) from: Sprite,
    pub input: Input,
}

/// A set of positions and orientations, stored as a byte per position and a bit per orientation.
#[derive(Default)]
struct Visited {
    columns: usize,
    orientations: Vec<u8>,
}

impl Visited {
    fn reset(&mut self, well: &Well) {
        let size = well.grid.size();
        self.columns = (size.width + Mask::SIDE) as usize;
        self.orientations.clear();
        self.orientations.resize(self.columns * (size.height + Mask::SIDE) as usize, 0);
    }

    /// Adds a position and an orientation to the set, and returns whether the pair was new.
    #[inline]
    fn insert(&mut self, at: Position, orientation: Orientation) -> bool {
        let index = (at.y + Mask::SIDE) as usize * self.columns + (at.x + Mask::SIDE) as usize;
        let (seen, bit) = (&mut self.orientations[index], 1 << orientation as u8);
        std::mem::replace(seen, *seen | bit) & bit == 0
    }
}

/// Finds the placements of a piece, and reuses its buffers from one search to the next.
#[derive(Default)]
pub struct PlacementSearch {
    nodes: Vec<Node>,
    reached: Visited,
    rested: Visited,
    placements: Vec<Sprite>,
}

impl PlacementSearch {
    /// Returns every place where the sprite can land. Places that cover the same cells count once.
    pub fn run(&mut self, well: &Well, start: Sprite) -> &[Sprite] {
        self.reached.reset(well);
        self.rested.reset(well);
        self.nodes.clear();
        self.placements.clear();
        self.reach(Some(start), 0, Input::SoftDrop);
        // The rows above the stack are all alike, so the search falls through them in one step.
        let lowest_in_open_air = well.grid.top_row() - Mask::SIDE;
        let mut next = 0;
        while let Some(&Node { sprite, .. }) = self.nodes.get(next as usize) {
            self.reach(well.rotated(sprite, Turn::Clockwise), next, Input::RotateClockwise);
            self.reach(well.rotated(sprite, Turn::Anticlockwise), next, Input::RotateAnticlockwise);
            self.reach(well.rotated(sprite, Turn::Half), next, Input::Rotate180);
            self.reach(well.shifted(sprite, -1), next, Input::Left);
            self.reach(well.shifted(sprite, 1), next, Input::Right);
            match well.lowered(sprite) {
                Some(lower) => {
                    let air = Position::new(0, (lowest_in_open_air - lower.at.y).max(0));
                    self.reach(Some(lower.moved(air)), next, Input::SoftDrop);
                }
                None => self.rest(well, sprite),
            }
            next += 1;
        }
        &self.placements
    }

    /// Works like [`run`](Self::run). If the piece had no room to spawn, there are no placements.
    pub(crate) fn run_if_room(&mut self, well: &Well, start: Option<Sprite>) -> &[Sprite] {
        start.map_or(&[], |start| self.run(well, start))
    }

    #[inline]
    fn reach(&mut self, sprite: Option<Sprite>, parent: u32, input: Input) {
        if let Some(sprite) = sprite
            && self.reached.insert(sprite.at, sprite.orientation)
        {
            self.nodes.push(Node { sprite, parent, input });
        }
    }

    fn rest(&mut self, well: &Well, sprite: Sprite) {
        let shape = |orientation| well.sprite(sprite.piece, orientation, sprite.at).mask.trimmed();
        let first_alike =
            Orientation::ALL.into_iter().find(|&it| shape(it) == sprite.mask.trimmed());
        let corner = sprite.at + sprite.mask.corner();
        if self.rested.insert(corner, first_alike.unwrap_or(sprite.orientation)) {
            self.placements.push(sprite);
        }
    }

    /// Returns the shortest route that ends with a hard drop onto `target`, last step first.
    pub fn route(&mut self, well: &Well, start: Sprite, target: Sprite) -> Option<Vec<Step>> {
        self.run(well, start);
        let lands = |node: &Node| well.dropped(node.sprite).covers_same_cells(target);
        let mut index = self.nodes.iter().position(lands)?;
        let mut route = vec![Step { from: self.nodes[index].sprite, input: Input::HardDrop }];
        while index > 0 {
            let Node { sprite, parent, input } = self.nodes[index];
            index = parent as usize;
            let from = self.nodes[index].sprite;
            let rows = if input == Input::SoftDrop { sprite.at.y - from.at.y } else { 1 };
            let step = |row| Step { from: from.moved(Position::new(0, row)), input };
            route.extend((0..rows).rev().map(step));
        }
        Some(route)
    }
}

/// Counts the ways to place the pieces of `queue` in order, clearing full rows after each piece.
pub fn count_paths(well: &Well, queue: &[Piece]) -> u64 {
    struct DepthBuffers {
        search: PlacementSearch,
        after: Well,
    }
    fn count(well: &Well, queue: &[Piece], levels: &mut [DepthBuffers]) -> u64 {
        let ([piece, later @ ..], [level, deeper @ ..]) = (queue, levels) else { return 1 };
        let placements = level.search.run_if_room(well, well.spawned(*piece));
        if later.is_empty() {
            return placements.len() as u64;
        }
        let paths_after = |&sprite| {
            level.after.grid.copy_from(&well.grid);
            let rows = level.after.place(sprite, Cell::GARBAGE);
            level.after.remove(rows);
            count(&level.after, later, deeper)
        };
        placements.iter().map(paths_after).sum()
    }
    let level =
        |_| DepthBuffers { search: PlacementSearch::default(), after: well.occupancy_copy() };
    count(&well.occupancy_copy(), queue, &mut queue.iter().map(level).collect::<Vec<_>>())
}
