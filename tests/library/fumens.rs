//! Boards that are given as fumens.

use crate::support::{mutated, pieces};
use fumen::{CellColor, Fumen, PieceType, RotationState};
use tetrominotris::engine::{Piece, RandomStream, Setup, Size};
use tetrominotris::play::board_file;
use tetrominotris::play::fumen::quiz::FumenQuiz;
use tetrominotris::play::fumen::{import::StartPosition, pages::PageNumber};
use tetrominotris::store::files::decode;

/// Both were written by the tetris-fumen library, so that they do not depend on our encoder.
const QUIZ: &str = "v115@RhwwIewhg0glQpQ4AtAeC8JeAgWXAFLDmClcJSAVzb?SAVG88A4N88A5G2BA";
const TWO_PAGES: &str = "v115@bhD8BeI8AeD8TLYGAPJtJEF8BAAvhAAAA";

fn read(text: &str) -> StartPosition {
    board_file::parse(text, Setup::DEFAULT_SIZE, None).unwrap_or_else(|it| panic!("{text}: {it:?}"))
}

fn with_comment(comment: &str) -> String {
    let mut fumen = Fumen::default();
    fumen.add_page().comment = Some(comment.into());
    fumen.encode()
}

#[test]
fn a_fumen_gives_its_colours_hold_and_queue_however_it_is_pasted() {
    for text in [
        QUIZ.to_owned(),
        format!("https://fumen.zui.jp/?{QUIZ}#english.js"),
        format!("https://example.org/fumen/#?d={}&lng=en", QUIZ.replacen('v', "m", 1)),
        format!("http://example.org/?d={}", QUIZ.replace('@', "%40").replace('?', "%3F")),
        format!("<https://example.org/?{QUIZ}>"),
        format!("# page 1\n# XX______XX\n\n  {QUIZ}\r\n# the end"),
        format!("{}\n{}\n", &QUIZ[..30], &QUIZ[30..]),
        QUIZ.replace('?', "? "),
        format!("{} {}\t{}", &QUIZ[..9], &QUIZ[9..30], &QUIZ[30..]),
        format!("https://example.org/?{}%20{}", &QUIZ[..30], &QUIZ[30..]),
        format!("{QUIZ} is my opener"),
        format!("{QUIZ} # my opener"),
        format!("4\nopener #1: {QUIZ} #2"),
        format!("#1 {QUIZ}"),
    ] {
        let board = read(&text);
        assert_eq!(board.stack.to_string(), "T........./IJLOSZ.###", "{text}");
        assert_eq!(board.quiz, FumenQuiz { hold: Some(Piece::L), queue: pieces("IOT") });
    }
}

#[test]
fn only_the_first_pages_field_is_the_board() {
    let board = read(TWO_PAGES);
    assert_eq!(board.stack.to_string(), "####..####");
    assert_eq!(board.quiz, FumenQuiz::default());
}

#[test]
fn a_quiz_may_leave_out_any_part() {
    for (comment, hold, queue) in [
        ("#Q=[](S)ZT", None, "SZT"),
        ("#Q=[t]()io", Some(Piece::T), "IO"),
        ("#Q=[]()", None, ""),
        ("#Q= [O] (J) L;now clear it", Some(Piece::O), "JL"),
        ("Q: which piece?", None, ""),
        ("#Q=[](S)ZT is to list all the clears", None, "SZT"),
        ("#Q=[](S)ZT IO Solve it", None, "SZTIO"),
        ("#Q=[](S) zt\ni o", None, "SZTIO"),
        ("#Q=[](S)ZT I go first", None, "SZT"),
        ("#Q=[](S)ZT T-spin double", None, "SZT"),
        ("#Q=[](S)ZT, then a TSD", None, "SZT"),
        ("#Q=[](S) find the spin", None, "S"),
    ] {
        assert_eq!(read(&with_comment(comment)).quiz, FumenQuiz { hold, queue: pieces(queue) });
    }
    let longest = format!("#Q=[](T){}", "I".repeat(4070));
    assert_eq!(read(&with_comment(&longest)).quiz.to_string(), longest);
}

#[test]
fn a_bad_or_ambiguous_fumen_is_refused_with_its_line_and_the_cause() {
    let with_row = |row: usize, cells: usize| {
        let mut fumen = Fumen::default();
        fumen.add_page().field[row][..cells].fill(CellColor::Grey);
        fumen.encode()
    };
    for (text, line, cause) in [
        ("v115@".to_owned(), 1, "damaged or cut short"),
        (format!("# mine\n{}", &QUIZ[..40]), 2, "damaged or cut short"),
        ("v110@7eEfYk".into(), 1, "version 110"),
        ("https://example.org/abc".into(), 1, "holds no fumen"),
        (format!("{TWO_PAGES}#3"), 1, "ends at page 2, and has no page 3"),
        ("v115@vhBJAAAAA#2".into(), 1, "piece on page 1 of this fumen is outside"),
        (format!("{QUIZ} {QUIZ}"), 1, "several fumens"),
        (format!("{QUIZ}\n{QUIZ}"), 2, "the only board"),
        (format!("{QUIZ}\nXXXX00XXXX"), 2, "the only board"),
        (format!("####..####\n{QUIZ}"), 2, "the only board"),
        (with_comment("#Q=[TI](O)"), 1, "quiz is '#Q=[TI](O)'"),
        (with_comment("#Q=[](O)X"), 1, "quiz is"),
        (with_row(20, 1), 1, "21 rows, but the board has only 20"),
    ] {
        let error = board_file::parse(&text, Setup::DEFAULT_SIZE, None).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{text}: {error:?}");
    }
    let error = board_file::parse(QUIZ, Size::new(12, 20), None).unwrap_err();
    assert!(error.cause.contains("10 wide, but the board is 12"));
}

#[test]
fn a_piece_outside_the_field_does_not_reach_the_next_page() {
    // An upright I in the top left corner, and then another page.
    assert_eq!(read("v115@vhBJAAAAA"), StartPosition::default());
}

#[test]
fn any_fumen_is_refused_or_fits_the_board() {
    let (mut random, mut accepted) = (RandomStream::new(1), 0);
    for _ in 0..20_000 {
        let text = decode(&mutated(random.pick(&[QUIZ, TWO_PAGES]).as_bytes(), &mut random));
        let page = PageNumber::new(random.below(3) as u16);
        if let Ok(board) = board_file::parse(&text, Setup::DEFAULT_SIZE, page) {
            assert!(Setup::DEFAULT_SIZE.encloses(board.stack.size()), "{text}");
            assert!(board.stack.to_string().split_terminator('/').all(|row| row.contains('.')));
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn a_fumens_full_rows_have_cleared_when_the_game_begins() {
    let mut fumen = Fumen::default();
    let field = &mut fumen.add_page().field;
    field[..22].fill([CellColor::Grey; 10]);
    field[1][0] = CellColor::Empty;
    field[22][9] = CellColor::T;
    assert_eq!(read(&fumen.encode()).stack.to_string(), ".........T/.#########");
}

fn page_of(text: &str, page: u16) -> StartPosition {
    board_file::parse(text, Setup::DEFAULT_SIZE, PageNumber::new(page)).unwrap()
}

#[test]
fn a_later_page_has_the_pieces_before_it_on_its_field_and_out_of_its_quiz() {
    let mut fumen = Fumen::default();
    for (kind, x) in [(PieceType::I, 1), (PieceType::O, 4), (PieceType::I, 7), (PieceType::T, 1)] {
        fumen.add_page().piece =
            Some(fumen::Piece { kind, rotation: RotationState::North, x, y: 0 });
    }
    fumen.pages[0].comment = Some("#Q=[](O)IITZ".into());
    let text = fumen.encode();
    for (page, stack, quiz) in [
        (1, "", "#Q=[](O)IITZ"),
        (2, "IIII......", "#Q=[O](I)TZ"),
        (3, "....OO..../IIIIOO....", "#Q=[I](T)Z"),
        (4, "....OO....", "#Q=[T](Z)"),
    ] {
        let board = page_of(&text, page);
        assert_eq!((&*board.stack.to_string(), &*board.quiz.to_string()), (stack, quiz));
        assert_eq!(read(&format!("https://example.org/?{text}#{page}")), board);
        assert_eq!(page_of(&format!("{text}#2"), page), board, "the flag wins over the URL");
    }
}

#[test]
fn the_page_after_any_piece_is_read_or_refused_just_as_the_piece_fits_the_field() {
    const SYMBOLS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let is_accepted = |&action: &usize| {
        let action: String =
            (0..3).map(|at| char::from(SYMBOLS[action >> (6 * at) & 63])).collect();
        let text = format!("v115@vhB{action}AAA");
        board_file::parse(&text, Size::new(10, 23), PageNumber::new(2)).is_ok()
    };
    let accepted = (0..8 * 4 * 240).filter(|action| action % 8 != 0).filter(is_accepted).count();
    let places = |width: usize, height: usize| (11 - width) * (24 - height);
    let of_each_kind = 2 * (places(4, 1) + places(1, 4)) + 4 * places(2, 2);
    assert_eq!(accepted, of_each_kind + 5 * 2 * (places(3, 2) + places(2, 3)));
}

#[test]
fn the_held_piece_is_played_once_a_quizs_queue_has_run_out() {
    let mut quiz = FumenQuiz::in_comment("#Q=[](T)I").unwrap();
    quiz.play(Piece::I);
    assert_eq!(quiz.to_string(), "#Q=[](T)");
}
