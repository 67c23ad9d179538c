//! `--board` and `--export`.

use crate::harness::{Home, Player, TOP_OUT, stderr, stdout};
use fumen::Fumen;

/// `T_________/IJLOSZ_XXX`, with the quiz `#Q=[L](I)OT`.
const QUIZ: &str = "v115@RhwwIewhg0glQpQ4AtAeC8JeAgWXAFLDmClcJSAVzb?SAVG88A4N88A5G2BA";

fn see_the_stack(player: &mut Player) -> &mut Player {
    player.until("the stack", |it| it.well_row(19) == "######.###")
}

fn first_comment(home: &Home) -> Option<String> {
    let printed = stdout(&home.run(&format!("--export {}", home.logs()[0].display())));
    Fumen::decode(printed.trim_end()).unwrap().pages.remove(0).comment
}

#[test]
fn a_fumens_url_gives_the_stack_the_hold_and_the_queue() {
    let home = Home::new();
    let mut player = home.play(&format!("--rules modern --board https://fumen.zui.jp/?{QUIZ}"));
    see_the_stack(&mut player).see_piece("...####...").press("c").see_piece("...###....");
    assert!(player.press("d").see_piece("....##....").quit().contains("practice"));
    assert_eq!(first_comment(&home).unwrap(), "#Q=[L](I)O");
}

#[test]
fn the_queue_flag_replaces_a_quizs_queue_but_not_its_hold() {
    let home = Home::new();
    home.write("board", format!("# an opener\r\n{QUIZ}\r\n"));
    let mut player = home.play("--rules modern --board board --queue [O-I]");
    see_the_stack(&mut player).see_piece("....##....").press("d").see_piece("...####...").quit();
    assert_eq!(first_comment(&home).unwrap(), "#Q=[L](O)I");
}

#[test]
fn an_exported_game_goes_on_from_any_of_its_pages() {
    let home = Home::new();
    home.play("--queue OIOI").press("[d]d]d").quit();
    let fumen = stdout(&home.run(&format!("--export {}", home.logs()[0].display())));
    Home::new()
        .play(&format!("--board {fumen} --page 3"))
        .until("two pieces", |it| it.well_row(19) == "##.......#")
        .see_piece("....##....");
}

#[test]
fn a_record_is_exported_by_its_id() {
    let home = Home::new();
    let mut player = home.play("--hiscores table");
    player.press(TOP_OUT).see("initials").press("zyz").see("[ ZYZ ]").save_initials().quit();
    let from_log = stdout(&home.run(&format!("--export {}", home.logs()[0].display())));
    let scores = stdout(&home.run("--scores --hiscores table"));
    let id = scores.split_whitespace().last().unwrap();
    assert_eq!(stdout(&home.run(&format!("--export {id} --hiscores table"))), from_log);
}

#[test]
fn what_cannot_be_read_or_exported_gets_one_line() {
    let home = Home::new();
    home.write("rows", "XXXX__XXXX\n");
    home.write("empty", "");
    home.write("wide", include_bytes!("../golden/v1-arranged-zen.ttr"));
    let mut hostile = Fumen::default();
    hostile.add_page().comment = Some("#Q=\x1b[2J\n".into());
    for (flags, code, words) in [
        ("--board empty".to_owned(), 1, "empty:1: there is no board here"),
        ("--board rows --page 2".into(), 1, "rows:1: a drawing has only one page"),
        ("--page 2".into(), 2, "give that with --board"),
        (format!("--board {QUIZ} --page 0"), 2, "--page cannot be '0'"),
        (format!("--board {QUIZ} --page 2"), 2, "ends at page 1"),
        ("--board missing".into(), 1, "missing: no such file"),
        (format!("--board {QUIZ}"), 2, "L held, but the classic rules have no hold"),
        (format!("--board {}", &QUIZ[..20]), 2, "--board: this fumen is damaged"),
        (format!("--board {}", hostile.encode()), 2, "'#Q=?[2J?'"),
        ("--export wide".into(), 1, "wide: this game is 12 wide, but a fumen is always 10"),
        ("--export rows".into(), 1, "not a tetrominotris game log"),
    ] {
        let output = home.run(&flags);
        let message = stderr(&output);
        assert_eq!((output.status.code(), message.lines().count()), (Some(code), 1), "{message}");
        assert!(message.contains(words) && output.stdout.is_empty(), "{message}");
    }
}
