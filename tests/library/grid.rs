//! The bit grid against a naive one, and the engine's indifference to word size and empty ticks.

use crate::support::{STEERING, random_setup};
use tetrominotris::engine::*;

struct Naive {
    size: Size,
    planes: u8,
    rows: Vec<Vec<u8>>,
}

impl Naive {
    fn cell(&mut self, at: Position) -> Option<&mut u8> {
        self.rows.get_mut(usize::try_from(at.y).ok()?)?.get_mut(usize::try_from(at.x).ok()?)
    }

    fn is_blocked(&mut self, at: Position) -> bool {
        self.cell(at).is_none_or(|cell| *cell & 1 == 1)
    }

    fn extract(&mut self, at: Position) -> Mask {
        let blocked = (0..16).filter(|bit| self.is_blocked(at + Position::new(bit % 4, bit / 4)));
        Mask(blocked.map(|bit| 1 << bit).sum())
    }

    fn row_of(&self, cell: Cell) -> Vec<u8> {
        vec![cell.0 & self.planes; self.size.width as usize]
    }
}

fn change_both(grid: &mut BitGrid, naive: &mut Naive, random: &mut RandomStream) {
    let (at, cell) = (random_position(naive.size, random), Cell(random.bits() as u8));
    let (y, planes) = (random.below(naive.size.height as usize), naive.planes);
    match random.below(12) {
        0 => {
            grid.remove_row(y as i32);
            naive.rows.remove(y);
            naive.rows.insert(0, naive.row_of(Cell::EMPTY));
        }
        1 => {
            grid.push_row(cell);
            naive.rows.remove(0);
            naive.rows.push(naive.row_of(cell));
        }
        2 => {
            grid.fill_rows(y as i32..y as i32 + 1, cell);
            naive.rows[y] = naive.row_of(cell);
        }
        3..7 => {
            grid.set(at, cell);
            if let Some(old) = naive.cell(at) {
                *old = cell.0 & planes;
            }
        }
        _ => {
            let mask = Mask(random.bits() as u16);
            grid.stamp(at, mask, cell);
            for offset in mask.cells() {
                if let Some(old) = naive.cell(at + offset) {
                    *old |= cell.0 & planes;
                }
            }
        }
    }
}

fn random_position(size: Size, random: &mut RandomStream) -> Position {
    let mut around = |length: i32| random.below(length as usize + 12) as i32 - 6;
    Position::new(around(size.width), around(size.height))
}

fn compare(grid: &BitGrid, naive: &mut Naive, random: &mut RandomStream) {
    let size = naive.size;
    let cells = |y| (0..size.width).map(|x| grid.get(Position::new(x, y)).0).collect();
    assert_eq!((0..size.height).map(cells).collect::<Vec<Vec<u8>>>(), naive.rows);
    let is_full = |&y: &i32| naive.rows[y as usize].iter().all(|cell| cell & 1 == 1);
    assert_eq!(
        grid.full_rows().collect::<Vec<_>>(),
        (0..size.height).filter(is_full).collect::<Vec<_>>()
    );
    let top = naive.rows.iter().position(|row| row.iter().any(|cell| cell & 1 == 1));
    assert_eq!(grid.top_row(), top.map_or(size.height, |y| y as i32));
    for _ in 0..8 {
        let at = random_position(size, random);
        assert_eq!(grid.extract(at), naive.extract(at), "at {at:?}");
        let mask = Shapes::CLASSIC.mask(random.pick(&Piece::ALL), random.pick(&Orientation::ALL));
        let free =
            (1..).take_while(|&rows| !naive.extract(at + Position::new(0, rows)).overlaps(mask));
        assert_eq!(grid.drop_distance(at, mask), free.count() as i32, "from {at:?}");
    }
    let start = Position::new(
        random.below(size.width as usize + 1) as i32 - 1,
        random.below(size.height as usize) as i32,
    );
    let blocked = (0..64).filter(|&bit| naive.is_blocked(start + Position::new(bit, 0)));
    assert_eq!(grid.row_bits(start.y, start.x), blocked.map(|bit| 1 << bit).sum::<u64>());
}

#[test]
fn the_grid_agrees_with_a_naive_one_at_every_word_size_and_across_word_boundaries() {
    let mut random = RandomStream::new(1);
    for &word_size in WordSize::ALL {
        for width in [1, 4, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 100, 127, 128, 129] {
            let size = Size::new(width, 1 + random.below(9) as i32);
            let planes = 1 + random.below(BitGrid::MAX_PLANES);
            word_size.choose();
            let mut grid = BitGrid::new(size, planes);
            let rows = vec![vec![0; width as usize]; size.height as usize];
            let mut naive = Naive { size, planes: ((1u16 << planes) - 1) as u8, rows };
            for _ in 0..150 {
                change_both(&mut grid, &mut naive, &mut random);
                compare(&grid, &mut naive, &mut random);
            }
        }
    }
}

#[test]
fn the_optimal_word_is_the_smallest_that_holds_a_row_or_else_wastes_least() {
    let widths = [4, 8, 9, 16, 17, 33, 64, 65, 80, 96, 100, 128];
    assert_eq!(
        widths.map(|it| WordSize::Optimal.bits(it)),
        [8, 8, 16, 16, 32, 64, 64, 8, 16, 32, 8, 64]
    );
}

#[test]
fn a_stamp_goes_only_into_the_chosen_planes() {
    WordSize::Bits8.choose();
    let mut grid = BitGrid::new(Size::new(10, 3), 3);
    grid.stamp(Position::new(7, 0), Mask(0x0270), Cell(0b101));
    assert_eq!(grid.draw_plane(0), "..........\n.......###\n........#.\n");
    assert_eq!(grid.draw_plane(1), "..........\n..........\n..........\n");
    assert_eq!(grid.draw_plane(2), grid.draw_plane(0));
}

fn state(engine: &GameEngine) -> String {
    let planes: String =
        (0..Cell::PLANES).map(|plane| engine.well().grid.draw_plane(plane)).collect();
    let (sprite, phase, totals) = (engine.sprite(), engine.phase(), engine.scoreboard());
    format!(
        "{planes}{sprite:?} {phase:?} {totals:?} {:?} {:?}",
        engine.now(),
        engine.next_deadline()
    )
}

#[test]
fn neither_empty_ticks_nor_word_size_change_a_game() {
    let mut random = RandomStream::new(2);
    for _ in 0..400 {
        let setup = random_setup(&mut random);
        WordSize::Optimal.choose();
        let mut plain = GameEngine::new(&setup);
        random.pick(WordSize::ALL).choose();
        let mut fussy = GameEngine::new(&setup);
        let mut now = Micros::ZERO;
        for _ in 0..150 {
            let gap = random.pick(&[0, 1_000, 50_000, 700_000, 3_000_000]);
            let then = now + Micros(random.below(gap) as u64);
            for _ in 0..random.below(4) {
                now += Micros(random.below((then - now).0 as usize) as u64);
                fussy.tick(now, None);
            }
            now = then;
            let input =
                if random.below(40) == 0 { Input::Garbage(2) } else { random.pick(&STEERING) };
            plain.tick(now, Some(input));
            fussy.tick(now, Some(input));
        }
        assert_eq!(state(&plain), state(&fussy), "{setup:?}");
    }
}
