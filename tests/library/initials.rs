//! Typing initials.

use tetrominotris::ui::input::{Initials, Key, Keymap};

fn typed(mut initials: Initials, keys: &str) -> String {
    let key = |mark| if mark == '<' { Key::Backspace } else { Key::Char(mark) };
    keys.chars().for_each(|mark| initials.edit(key(mark), Keymap::default().command(key(mark))));
    initials.text().to_owned()
}

#[test]
fn game_keys_alone_never_replace_initials_that_the_player_has() {
    for (keys, expected) in [
        ("r", "XYZ"),
        ("dddr", "XYZ"),
        ("abc", "ABC"),
        ("dan", "DAN"),
        ("ddddjo", "JO"),
        ("<<<dd", "DD"),
    ] {
        assert_eq!(typed(Initials::own("XYZ"), keys), expected, "{keys}");
    }
    assert_eq!(typed(Initials::suggesting("player"), "sam"), "SAM");
}
