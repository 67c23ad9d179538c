//! The manual against the program.

use tetrominotris::cli::flags;
use tetrominotris::engine::{Mode, Named, Preset};
use tetrominotris::play::versus::Strength;
use tetrominotris::settings::Setting;
use tetrominotris::ui::input::command::Command;
use tetrominotris::ui::input::keymap::Keymap;
use tetrominotris::ui::view::theme::Theme;

const MANUAL: &str = include_str!("../../man/tetrominotris.6");

#[test]
fn it_is_clean_under_mandoc() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/man/tetrominotris.6");
    let output = std::process::Command::new("mandoc").args(["-Tlint", path]).output().unwrap();
    assert!(output.status.success() && output.stdout.is_empty(), "{output:?}");
}

#[test]
fn it_describes_every_flag_and_no_other() {
    let options = MANUAL.lines().filter(|line| line.starts_with(".It Fl"));
    let mut described: Vec<&str> =
        options.flat_map(|line| line.split(' ')).filter_map(|it| it.strip_prefix('-')).collect();
    let mut real: Vec<&str> = flags::all().map(|flag| flag.long).collect();
    described.sort_unstable();
    real.sort_unstable();
    assert_eq!(described, real);
    for flag in flags::all().filter(|flag| !flag.short.is_empty()) {
        assert!(MANUAL.contains(&format!("Fl {} , -{}", flag.short, flag.long)), "-{}", flag.short);
    }
}

#[test]
fn it_names_every_event_and_everything_else_that_can_be_picked() {
    fn names<T: Named>() -> Vec<&'static str> {
        T::ALL.iter().map(|value| value.name()).collect()
    }
    let picked = [
        Command::all().map(Command::name).into(),
        names::<Preset>(),
        Mode::SOLO.iter().map(|mode| mode.name()).collect(),
        names::<Setting>(),
        names::<Strength>(),
    ];
    for name in
        picked.concat().into_iter().chain(Keymap::built_in_names()).chain(Theme::built_in_names())
    {
        assert!(
            MANUAL.lines().any(|line| line.contains("Cm ") && line.contains(&format!(" {name}"))),
            "{name}"
        );
    }
}

#[test]
fn its_examples_of_files_are_valid() {
    let example = |start: &str| MANUAL[MANUAL.find(start).unwrap()..].split(".Ed").next().unwrap();
    Theme::parse(example("# One palette")).unwrap();
    let rest = "r = RESET\na = ROTATE ANTICLOCKWISE\ns = ROTATE CLOCKWISE";
    assert_eq!(
        Keymap::parse(&format!("{}{rest}", example("J j "))).unwrap().keys(Command::Pause).count(),
        3
    );
}
