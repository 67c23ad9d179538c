//! Games as fumens.

use crate::boards::random_stack;
use crate::support::{STEERING, bot_game, header, pieces, rows, setup};
use fumen::{CellColor, Fumen, Page};
use tetrominotris::engine::{Game, Stack, *};
use tetrominotris::play::board_file;
use tetrominotris::play::fumen::export::{ExportError, MAX_PIECES, to_fumen};
use tetrominotris::play::session::Session;

fn export(session: &Session) -> Result<String, ExportError> {
    to_fumen(session.log())
}

fn pages(session: &Session) -> Vec<Page> {
    Fumen::decode(&export(session).unwrap()).unwrap().pages
}

fn after(setup: Setup, inputs: &[Input]) -> Session {
    let mut session = Session::new(header(setup));
    inputs.iter().for_each(|&input| _ = session.tick(Micros::ZERO, Some(input)));
    session.seal();
    session
}

/// The lowest 20 rows, from the floor up.
fn page_letters(page: &Page) -> String {
    let letter = |&colour: &CellColor| char::from(b".ILOZTJS#"[colour as usize]);
    page.field[..20].iter().flatten().map(letter).collect()
}

/// As [`page_letters`], once any full rows have gone.
fn well_letters(engine: &GameEngine) -> String {
    let mut well = engine.well().clone();
    if let Phase::Clearing { rows, .. } = engine.phase() {
        well.remove(rows);
    }
    let row = |y| (0..10).map(move |x| Position::new(x, y));
    let places = (0..well.grid.size().height).rev().take(20).flat_map(row);
    Stack::new(200, places.map(|at| well.grid.get(at)).collect()).to_string()
}

#[test]
fn each_pages_piece_leads_to_the_next_page_under_every_rule_set() {
    for &preset in Preset::ALL {
        let session = bot_game(Setup::new(preset, Mode::Marathon, 3), 200);
        let pages = pages(&session);
        assert_eq!(pages.len(), 200);
        assert!(pages.windows(2).all(|pair| pair[0].next_page().field == pair[1].field));
        assert_eq!(page_letters(&pages[199].next_page()), well_letters(session.engine()));
    }
}

#[test]
fn any_game_has_a_page_for_each_piece_with_the_stack_that_it_locked_on() {
    let mut random = RandomStream::new(1);
    for seed in 0..300 {
        let setup = Setup::new(random.pick(Preset::ALL), random.pick(Mode::ALL), seed);
        let is_versus = setup.mode == Mode::Versus;
        let mut session = Session::new(header(setup));
        let mut stacks = Vec::new();
        for step in 0..1500 {
            let before = well_letters(session.engine());
            let input = match step % 50 {
                0 if is_versus => Input::Garbage(3),
                _ => random.pick(&STEERING),
            };
            session.tick(session.engine().now(), Some(input));
            stacks.resize(session.result().pieces() as usize, before);
            let before = well_letters(session.engine());
            let later = session.engine().now() + Micros::millis(30);
            session.tick(session.next_change().map_or(later, |at| at.min(later)), None);
            stacks.resize(session.result().pieces() as usize, before);
        }
        let pages = pages(&session);
        assert_eq!(pages.len(), stacks.len().max(1));
        for (page, stack) in pages.iter().zip(stacks).filter(|(page, _)| page.piece.is_some()) {
            assert_eq!(page_letters(page), stack, "{seed}");
        }
    }
}

#[test]
fn an_export_reads_back_as_the_stack_the_hold_and_the_pieces_dealt() {
    let mut random = RandomStream::new(2);
    for _ in 0..200 {
        let setup = Setup {
            stack: random_stack(Size::new(10, random.below(6) as i32), &mut random),
            hold: random.pick(&[None, Some(Piece::T), Some(Piece::O)]),
            queue: (0..12).map(|_| random.pick(&Piece::ALL)).collect(),
            ..Setup::new(Preset::Modern, Mode::Zen, 1)
        };
        let inputs = [(); 6].map(|()| random.pick(&[Input::Hold, Input::HardDrop]));
        let session = after(setup.clone(), &inputs);
        let board = board_file::parse(&export(&session).unwrap(), setup.size, None).unwrap();
        let first_hold = setup.hold.is_none() && session.engine().held().is_some();
        let dealt = session.result().pieces() as usize + 1 + usize::from(first_hold);
        assert_eq!(board.quiz.queue, setup.queue[..dealt]);
        assert_eq!((board.stack, board.quiz.hold), (setup.stack, setup.hold));
    }
}

#[test]
fn a_game_with_no_lock_is_one_page_with_its_board() {
    let pages = pages(&after(setup(Preset::Nes, "T", "L........#"), &[]));
    assert_eq!((pages.len(), pages[0].piece), (1, None));
    assert!(page_letters(&pages[0]).starts_with("L........#.."));
}

#[test]
fn a_piece_that_locks_out_of_view_and_above_the_field_is_cut_off() {
    let size = Size::new(10, 22);
    let stack = Stack::parse(&rows(".#########", 22), size).unwrap();
    let setup = Setup { size, stack, ..setup(Preset::Modern, "O", "") };
    let page = pages(&after(setup, &[Input::HardDrop])).remove(0);
    assert_eq!((page.piece, &page.field[22][4..6]), (None, &[CellColor::O; 2][..]));
}

#[test]
fn a_game_that_a_fumen_cannot_hold_is_refused() {
    let sized =
        |size| Setup { size, queue: pieces(&"O".repeat(20)), ..setup(Preset::Modern, "", "") };
    assert_eq!(export(&after(sized(Size::new(12, 20)), &[])), Err(ExportError::Width(12)));
    let tower = |pieces| after(sized(Size::new(10, 40)), &vec![Input::HardDrop; pieces]);
    assert_eq!(pages(&tower(11)).len(), 11);
    assert_eq!(export(&tower(12)), Err(ExportError::TooHigh(12)));

    let zen =
        |pieces| after(Setup::new(Preset::Modern, Mode::Zen, 1), &vec![Input::HardDrop; pieces]);
    let longest = zen(MAX_PIECES);
    assert_eq!(pages(&longest).len(), MAX_PIECES);
    let board = board_file::parse(&export(&longest).unwrap(), Setup::DEFAULT_SIZE, None).unwrap();
    assert_eq!(board.quiz.queue.len(), MAX_PIECES + 1);
    assert_eq!(export(&zen(MAX_PIECES + 1)), Err(ExportError::TooLong));
}
