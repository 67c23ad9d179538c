//! Keymap files.

use crate::support::mutated;
use tetrominotris::engine::{Input, RandomStream};
use tetrominotris::store::files::decode;
use tetrominotris::ui::input::command::Command;
use tetrominotris::ui::input::key::Key::{self, Char};
use tetrominotris::ui::input::keymap::{Keymap, Rebinding};

/// All that a file needs but for PAUSE, in four lines.
const BASE: &str = "r = RESET\nd = HARD DROP\na = ROTATE ANTICLOCKWISE\ns = ROTATE CLOCKWISE\n";
const HOLD: Command = Command::Play(Input::Hold);
const HARD_DROP: Command = Command::Play(Input::HardDrop);

fn with(lines: &str) -> Keymap {
    Keymap::parse(&format!("{BASE}{lines}")).unwrap()
}

fn keys(keymap: &Keymap, event: Command) -> Vec<Key> {
    keymap.keys(event).collect()
}

#[test]
fn the_built_in_map_is_the_originals_with_up_to_rotate() {
    let keymap = Keymap::default();
    assert_eq!(keys(&keymap, HARD_DROP), ['D', 'V', 'd', 'v'].map(Char));
    assert_eq!(
        keys(&keymap, Command::Play(Input::RotateClockwise)),
        [Key::Up, Char(' '), Char('S'), Char('s')]
    );
    assert_eq!(keys(&keymap, Command::Play(Input::Left)), [Key::Left, Char(','), Char('<')]);
    assert_eq!(
        [Key::Enter, Key::PageDown].map(|key| keymap.command(key)),
        [Some(Command::Pause), None]
    );
}

#[test]
fn every_built_in_map_reads_back_from_its_printed_form() {
    for name in Keymap::built_in_names() {
        let keymap = Keymap::built_in(name).unwrap();
        assert_eq!(Keymap::parse(&keymap.to_string()), Ok(keymap), "{name}");
    }
}

#[test]
fn equals_and_hash_can_be_keys_and_comments_can_follow() {
    for (line, expected) in [
        ("= + = PAUSE", vec![Char('+'), Char('=')]),
        ("+ = = PAUSE", vec![Char('+'), Char('=')]),
        ("x # = PAUSE # not = RESET", vec![Char('#'), Char('x')]),
        ("p=pause#comment", vec![Char('p')]),
        (
            "hash Spacebar f12 Page_Up é = Pause\n# the end",
            vec![Char(' '), Char('#'), Char('é'), Key::PageUp, Key::Function(12)],
        ),
    ] {
        assert_eq!(keys(&with(line), Command::Pause), expected, "{line}");
    }
}

#[test]
fn event_names_take_any_case_and_any_separator() {
    let clean = with("p = PAUSE\nj = MOVE LEFT\nx = NO-OP");
    assert_eq!(with("p\t=\tpause\n  j = Move-Left  \nx = noop"), clean);
    assert_eq!(with("p = PAUSE\nj = move_left\nx = no_op\nLEFT = MOVE  LEFT"), clean);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = format!("# é\n{BASE}p = PAUSE\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let variants: [Vec<u8>; 6] = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        text.trim_end().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in variants {
        assert_eq!(Keymap::parse(&decode(&bytes)), Ok(with("p = PAUSE")));
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (line, cause) in [
        ("p PAUSE", "no '='"),
        ("= PAUSE", "no key"),
        ("p =", "no event"),
        ("p = PAUSEXYZ", "'PAUSEXYZ' is not an event"),
        ("pp = PAUSE", "'pp' is not a key"),
        ("d = PAUSE", "PAUSE here on line 5 but HARD DROP on line 2"),
        ("Q = PAUSE", "Q always quits"),
        ("DOWN = HARD DROP", "no key for SOFT DROP"),
        ("# nothing pauses", "no key for PAUSE"),
    ] {
        let error = Keymap::parse(&format!("{BASE}{line}")).unwrap_err();
        assert!(error.line == 5 && error.cause.contains(cause), "{line}: {error:?}");
    }
}

#[test]
fn an_optional_event_keeps_its_keys_unless_the_file_uses_them_or_names_it() {
    assert_eq!(keys(&with("p = PAUSE"), HOLD), [Char('C'), Char('c')]);
    assert_eq!(keys(&with("c = PAUSE"), HOLD), [Char('C')]);
    assert_eq!(keys(&with("p = PAUSE\nTAB = HOLD"), HOLD), [Key::Tab]);
    assert_eq!(keys(&with("p = PAUSE\nc C = NO-OP"), HOLD), []);
}

#[test]
fn a_letter_stands_in_for_its_other_case_unless_that_is_bound() {
    let keymap = with("D = PAUSE\nR = NO-OP");
    let events = ['A', 'D', 'R'].map(|letter| keymap.command(Char(letter)));
    assert_eq!(
        events,
        [Some(Command::Play(Input::RotateAnticlockwise)), Some(Command::Pause), None]
    );
}

#[test]
fn rebinding_takes_a_key_from_another_event_unless_that_is_its_last() {
    let rebound = |key, how| Keymap::default().rebound(HARD_DROP, Char(key), how);
    assert_eq!(keys(&rebound(' ', Rebinding::Replace).unwrap(), HARD_DROP), [Char(' ')]);
    assert_eq!(keys(&rebound('x', Rebinding::Add).unwrap(), HARD_DROP).len(), 6);
    assert!(rebound('p', Rebinding::Add).unwrap_err().contains("only key of PAUSE"));
    assert!(rebound('q', Rebinding::Add).unwrap_err().contains("always quits"));
}

#[test]
fn any_file_is_refused_on_one_of_its_lines_or_makes_a_sound_map() {
    let (mut random, sample) = (RandomStream::new(1), include_bytes!("../../keymaps/vi"));
    for _ in 0..4000 {
        let text = decode(&mutated(sample, &mut random));
        match Keymap::parse(&text) {
            Ok(keymap) => {
                assert!(
                    Command::all()
                        .iter()
                        .all(|&it| it.is_optional() || keymap.keys(it).count() > 0)
                );
                assert_eq!(Keymap::parse(&keymap.to_string()), Ok(keymap), "{text}");
            }
            Err(error) => assert!((1..=text.lines().count().max(1)).contains(&error.line)),
        }
    }
}
