//! The bit grid's two hot paths, at every word size.

use crate::median_of_five;
use std::hint::black_box;
use tetrominotris::engine::*;

const PLANES: usize = 3;
/// Too many for a branch predictor to learn.
const SAMPLES: usize = 1 << 16;
const PASSES: usize = 40;

pub fn run() {
    println!("  words  extract 10x20  drop 10x20  drop 100x60   (ns)");
    for &words in WordSize::ALL {
        words.choose();
        let [small, large] = [Size::new(10, 20), Size::new(100, 60)].map(drop_and_lock);
        println!("  {:<5}  {:>13.2}  {small:>10.1}  {large:>11.1}", words.name(), extract());
    }
}

fn nanoseconds_each<T>(mut pass: impl FnMut() -> T) -> f64 {
    let time = median_of_five(|| (0..PASSES).for_each(|_| _ = black_box(pass())));
    time.as_nanos() as f64 / (PASSES * SAMPLES) as f64
}

/// A 4x4 window at a random position of a half-filled board, edges included.
fn extract() -> f64 {
    let (mut random, mut grid) = (RandomStream::new(1), BitGrid::new(Size::new(10, 20), PLANES));
    for index in (0..200).filter(|_| random.below(2) == 0) {
        grid.set(Position::new(index % 10, index / 10), Cell::GARBAGE);
    }
    let mut position = || Position::new(random.below(12) as i32 - 2, random.below(21) as i32 - 1);
    let positions: Vec<Position> = (0..SAMPLES).map(|_| position()).collect();
    nanoseconds_each(|| positions.iter().fold(0, |sum, &at| sum ^ black_box(&grid).extract(at).0))
}

struct Throw {
    mask: Mask,
    at: Position,
    cell: Cell,
}

/// Drops a random piece in a random column, locks it into three planes and checks its rows.
fn drop_and_lock(size: Size) -> f64 {
    let (mut random, mut grid) = (RandomStream::new(2), BitGrid::new(size, PLANES));
    let throw = |_| {
        let mask = Shapes::CLASSIC.mask(random.pick(&Piece::ALL), random.pick(&Orientation::ALL));
        let column = random.below((size.width - mask.size().width + 1) as usize) as i32;
        let at = Position::new(column - mask.corner().x, -mask.corner().y);
        Throw { mask, at, cell: Cell::of(Piece::T, random.pick(&Shade::ALL)) }
    };
    let throws: Vec<Throw> = (0..SAMPLES).map(throw).collect();
    nanoseconds_each(|| {
        for &Throw { mask, at, cell } in &throws {
            if grid.extract(at).overlaps(mask) {
                grid.fill(Cell::EMPTY);
            }
            let landed = at + Position::new(0, grid.drop_distance(at, mask));
            grid.stamp(landed, mask, cell);
            for y in landed.y..landed.y + Mask::SIDE {
                if grid.is_row_full(y) {
                    grid.remove_row(y);
                }
            }
        }
        grid.top_row()
    })
}
