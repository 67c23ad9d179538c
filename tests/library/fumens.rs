//! Boards that are given as fumens.

use crate::support::{mutated, pieces};
use fumen::{CellColor, Fumen};
use tetrominotris::engine::{Piece, Setup, Size, Stream};
use tetrominotris::play::board_file::{self, Arrangement};
use tetrominotris::play::quiz::Quiz;
use tetrominotris::store::files::decode;

/// Both were written by the tetris-fumen library, so that they do not depend on our encoder.
const QUIZ: &str = "v115@RhwwIewhg0glQpQ4AtAeC8JeAgWXAFLDmClcJSAVzb?SAVG88A4N88A5G2BA";
const TWO_PAGES: &str = "v115@bhD8BeI8AeD8TLYGAPJtJEF8BAAvhAAAA";

fn read(text: &str) -> Arrangement {
    board_file::parse(text, Setup::DEFAULT_SIZE).unwrap_or_else(|it| panic!("{text}: {it:?}"))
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
    ] {
        let board = read(&text);
        assert_eq!(board.stack.to_string(), "T........./IJLOSZ.###", "{text}");
        assert_eq!(board.quiz, Quiz { hold: Some(Piece::L), queue: pieces("IOT") });
    }
}

#[test]
fn only_the_first_pages_field_is_the_board() {
    let board = read(TWO_PAGES);
    assert_eq!(board.stack.to_string(), "####..####");
    assert_eq!(board.quiz, Quiz::default());
}

#[test]
fn a_quiz_may_leave_out_any_part() {
    for (comment, hold, queue) in [
        ("#Q=[](S)ZT", None, "SZT"),
        ("#Q=[t]()io", Some(Piece::T), "IO"),
        ("#Q=[]()", None, ""),
        ("#Q= [O] (J) L;now clear it", Some(Piece::O), "JL"),
        ("Q: which piece?", None, ""),
    ] {
        assert_eq!(read(&with_comment(comment)).quiz, Quiz { hold, queue: pieces(queue) });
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
        (format!("{TWO_PAGES}#2"), 1, "save page 2 by itself"),
        (format!("{QUIZ} {QUIZ}"), 1, "several fumens"),
        (format!("{QUIZ}\n{QUIZ}"), 2, "the only board"),
        (format!("{QUIZ}\nXXXX00XXXX"), 2, "the only board"),
        (format!("####..####\n{QUIZ}"), 2, "the only board"),
        (with_comment("#Q=[TI](O)"), 1, "quiz is '#Q=[TI](O)'"),
        (with_comment("#Q=[](O)X"), 1, "quiz is"),
        (with_row(2, 10), 1, "row 3 from the floor is full"),
        (with_row(20, 1), 1, "21 rows, but the board has only 20"),
    ] {
        let error = board_file::parse(&text, Setup::DEFAULT_SIZE).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{text}: {error:?}");
    }
    let error = board_file::parse(QUIZ, Size::new(12, 20)).unwrap_err();
    assert!(error.cause.contains("10 wide, but the board is 12"));
}

#[test]
fn a_piece_outside_the_field_does_not_reach_the_next_page() {
    // An upright I in the top left corner, and then another page.
    assert_eq!(read("v115@vhBJAAAAA"), Arrangement::default());
}

#[test]
fn any_fumen_is_refused_or_fits_the_board() {
    let (mut chance, mut accepted) = (Stream::new(1), 0);
    for _ in 0..20_000 {
        let text = decode(&mutated(chance.pick(&[QUIZ, TWO_PAGES]).as_bytes(), &mut chance));
        if let Ok(board) = board_file::parse(&text, Setup::DEFAULT_SIZE) {
            assert!(Setup::DEFAULT_SIZE.holds(board.stack.size()), "{text}");
            assert!(board.stack.to_string().split_terminator('/').all(|row| row.contains('.')));
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}
