//! Boards that are drawn in text, queues, and both in a log.

use crate::logs::forged;
use crate::support::{Play, header, mutated, pieces, setup};
use tetrominotris::engine::*;
use tetrominotris::play::log::{GameLog, LogError};
use tetrominotris::play::{board_file, check};
use tetrominotris::store::files::decode;

fn read(text: &str) -> String {
    let board = board_file::parse(text, Setup::DEFAULT_SIZE, None);
    board.unwrap_or_else(|error| panic!("{text}: {error:?}")).stack.to_string()
}

#[test]
fn every_way_to_draw_a_board_gives_the_same_stack() {
    for text in [
        "# my board\n\n  #.........\t\n\n####..####",
        "#........./####..####",
        "X_________\nXXXX__XXXX\n",
        "g---------\ngggg--GGGG",
        "1000000000\n1111001111",
        "|x.........|\n|xxxx..xxxx|\n+----------+",
        "------------\n|#.........|\n|####..####|\n------------",
        "#.........\n####..####\n----------",
        "|X|_|_|_|_|_|_|_|_|_|\n|X|X|X|X|_|_|X|X|X|X|",
        "# . . . . . . . . .\n# # # # . . # # # #",
        "X . . . . . . . . .\n# X X X . . X X X X",
        "4\r\nX_________\r\nXXXX__XXXX\r\n",
        "#2\n#XX________\n#XX________\n4\nX_________\nXXXX__XXXX\n#XXXXXX____",
        "4\n#.........\n####..####",
    ] {
        assert_eq!(read(text), "#........./####..####", "{text}");
    }
}

#[test]
fn a_comment_stays_one_even_if_its_letters_are_all_cells() {
    for comment in [
        "# T slot list",
        "# XX______X",
        "# T",
        "# S Z",
        "# a/b",
        "# v115@vhAAgH",
        "#",
        "#opener",
        "#TSD",
        "#LST",
        "#list",
        "#my first board",
        "## Openers",
        "### DT cannon ###",
        "#4-wide combo",
        "#opener, v2.1",
        "# lots to list # more",
        "# 2024-01-01",
        "#v1.2",
        "#it's",
        "#all-clear",
        "## TSD list ##",
    ] {
        assert_eq!(read(&format!("{comment}\n####..####\n{comment}")), "####..####");
    }
}

#[test]
fn a_comment_can_follow_a_row() {
    for text in [
        "####..#### # the well",
        "####..####\t#well",
        "XXXX__XXXX#well",
        "XXXX__XXXX # T slot",
        "XXXX__XXXX # 1",
        "|####..####| # left/right, #2",
        "# # # # . . # # # # # the well",
        "X X X X . . X X X X # T slot",
        "4 # h\nXXXX__XXXX",
    ] {
        assert_eq!(read(text), "####..####", "{text}");
    }
    assert_eq!(read("#........./####..#### # two rows"), "#........./####..####");
}

#[test]
fn a_fumen_is_found_on_a_line_with_any_number_of_comment_marks() {
    const FUMEN: &str = "v115@bhD8BeD8JeAgH";
    let marks = " #".repeat(100_000);
    assert_eq!(read(&format!("see{marks} {FUMEN}{marks} {FUMEN}")), "####..####");
}

#[test]
fn full_rows_have_cleared_when_the_game_begins() {
    assert_eq!(read("T.........\nIIIILLLJJJ\nXXXX__XXXX\n##########"), "T........./####..####");
    assert_eq!(read(&format!("X_________\n{}", "XXXXXXXXXX\n".repeat(22))), "#.........");
    assert_eq!(read("##########"), "");
}

#[test]
fn letters_give_cells_their_colours() {
    let game = Play::of(&setup(Preset::Classic, "", &read("tjzosli.X#")));
    let row: Vec<Cell> = (0..10).map(|x| game.well().grid.get(Position::new(x, 19))).collect();
    assert_eq!(row.iter().map_while(|cell| cell.piece()).collect::<Vec<_>>(), Piece::ALL);
    assert_eq!(row[7..], [Cell::EMPTY, Cell::GARBAGE, Cell::GARBAGE]);
}

#[test]
fn only_empty_rows_may_be_above_the_board() {
    let stack = read(&format!("{}XXXX__XXXX", "__________\n".repeat(39)));
    assert_eq!(stack, format!("{}####..####", "........../".repeat(19)));
}

#[test]
fn a_bad_drawing_is_refused_with_its_line_and_the_cause() {
    for (text, line, cause) in [
        ("#########.\n####", 2, "4 cells, but the board is 10 wide"),
        ("#####?###.", 1, "found '?'"),
        ("####..####\n4", 2, "found '4'"),
        (&"#########.\n".repeat(21), 21, "only 20 rows"),
        ("####..#### #note\n###..#### # too short", 2, "9 cells"),
        ("####..#####", 1, "11 cells"),
        ("# # # # . . # # # # #", 1, "11 cells"),
        ("#xxe..xxxx", 1, "found 'e'"),
        ("####  ####", 1, "8 cells"),
        ("", 1, "no board here"),
        ("# only a comment\n\n", 1, "no board here"),
        ("# X X . . X X X X", 1, "9 cells"),
        ("# ---------\n####..####", 1, "a comment or a row"),
    ] {
        let error = board_file::parse(text, Setup::DEFAULT_SIZE, None).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{text}: {error:?}");
    }
}

/// Its first column is empty, so that no row is full or begins as a comment does.
pub fn random_stack(size: Size, random: &mut RandomStream) -> Stack {
    let mut kinds = vec![Cell::EMPTY, Cell::GARBAGE];
    kinds.extend(Piece::ALL.map(Stack::cell_of));
    let cell = |index| match index % size.width {
        0 => Cell::EMPTY,
        1 => random.pick(&kinds[1..]),
        _ => random.pick(&kinds),
    };
    Stack::new(size.width as usize, (0..size.width * size.height).map(cell).collect())
}

#[test]
fn any_stack_reads_back_in_any_style() {
    let mut random = RandomStream::new(1);
    for _ in 0..2000 {
        let size = Size::new(random.pick(&[4, 10, 17]), 1 + random.below(20) as i32);
        let stack = random_stack(size, &mut random);
        let (wall, gap) = (random.pick(&["", "|"]), random.pick(&["", " ", "\t"]));
        let mut text = random.pick(&["", "4\n", "# a title\n"]).to_owned();
        for row in stack.to_string().split('/') {
            let mark = |mark| match mark {
                '.' => random.pick(&['.', '_', '0', '-']).to_string(),
                '#' => random.pick(&['#', 'X', 'x', 'G', 'g', '1']).to_string(),
                _ => random.pick(&[mark, mark.to_ascii_lowercase()]).to_string(),
            };
            let marks: Vec<String> = row.chars().map(mark).collect();
            text += &format!("{wall}{}{wall}\r\n", marks.join(gap));
        }
        assert_eq!(board_file::parse(&text, size, None).unwrap().stack, stack, "{text}");
        assert_eq!(Stack::parse(&stack.to_string(), size), Some(stack));
    }
}

#[test]
fn any_board_file_is_refused_or_fits_and_can_be_logged() {
    let (mut random, mut accepted) = (RandomStream::new(2), 0);
    let samples = ["#.........\n##..######\n#########.\n", "# a\n4\n|T T . . x x x x x x|\n+--+"];
    for _ in 0..6000 {
        let text = decode(&mutated(random.pick(&samples).as_bytes(), &mut random));
        match board_file::parse(&text, Setup::DEFAULT_SIZE, None) {
            Ok(board) => {
                let logged = board.stack.to_string();
                assert!(logged.split_terminator('/').all(|row| row.contains('.')), "{text}");
                assert_eq!(Stack::parse(&logged, Setup::DEFAULT_SIZE), Some(board.stack));
                accepted += 1;
            }
            Err(error) => {
                assert!((1..=text.lines().count().max(1)).contains(&error.line), "{text}")
            }
        }
    }
    assert!(accepted > 200);
}

#[test]
fn a_queue_can_have_commas_dashes_blanks_or_brackets() {
    for text in ["TSL", "t,s,l", "T-S-L", "T S L", "[TSL]", " [T, S, L] "] {
        assert_eq!(board_file::parse_queue(text), Some(pieces("TSL")), "{text}");
    }
    for text in ["", "[]", "-", "TX", "[T]SL", "[TSL", "[TSL]p2", &"T".repeat(10_001)] {
        assert_eq!(board_file::parse_queue(text), None, "{text}");
    }
}

fn log_with(rules: &str, fields: &str, version: u8) -> Result<GameLog, LogError> {
    let start = format!("id=1\tstarted=0\trules={rules}\tmode=zen\tsize=10x4\tlevel=1\tseed=1");
    let mut bytes = forged(&[format!("{start}\t{fields}").as_bytes()]);
    bytes[4] = version;
    GameLog::decode(bytes)
}

#[test]
fn a_full_row_in_a_released_log_still_lies_there() {
    let log = log_with("modern", "arranged=true\tqueue=I\tstack=##########", 1).unwrap();
    assert_eq!(Play::of(&log.header.setup).keys("d ").stack(), "...####.../##########");
}

#[test]
fn a_log_is_refused_if_its_hold_or_its_stack_cannot_be() {
    for fields in ["hold=", "hold=TI", "hold=X", "stack=TTT", "stack=XXXX__XXXX", "stack=ééééé"]
    {
        assert!(log_with("modern", &format!("arranged=true\t{fields}"), 2).is_err(), "{fields}");
    }
    let too_high = format!("arranged=true\tstack={}", "T........./".repeat(5));
    assert!(log_with("modern", &too_high, 2).is_err());
    assert!(log_with("nes", "arranged=true\thold=T", 2).is_err());
    let ranked = log_with("modern", "hold=T", 2).unwrap();
    let refusal = check::verify(&ranked, 0).unwrap_err();
    assert!(refusal.to_string().contains("not marked as practice"));
}

#[test]
fn the_golden_logs_colours_and_hold_are_read_and_written_alike() {
    let log = GameLog::decode(include_bytes!("../golden/v2-coloured.ttr").to_vec()).unwrap();
    let setup = &log.header.setup;
    assert_eq!(setup.stack.to_string(), "T........./IJLOSZ.###");
    assert_eq!(Play::of(setup).keys("c").current_piece().piece, Piece::L);
    assert_eq!(GameLog::new(header(setup.clone())).bytes(), log.header_bytes());
}

#[test]
fn a_mistyped_row_is_never_taken_for_a_comment() {
    for row in [
        "#XXK..XXXX # well",
        "#XXXX00XXC",
        "#XXXX--XXC",
        "#TTY.....",
        "#LLLK..JJJS",
        "#XXCC..XXX",
        "###bb.....",
        "###ee#####",
        "#### ..####a#",
        "# X X X . . X X X K",
        "# X X X 0 0 X X X",
        "####..##### # well",
        "####..#####,",
        "# # # # . . # # # # # # well",
    ] {
        let parsed = board_file::parse(&format!("XXXX..XXXX\n{row}"), Setup::DEFAULT_SIZE, None);
        assert_eq!(parsed.map_err(|error| error.line), Err(2), "{row}");
    }
}
