//! Typing initials.

use tetrominotris::engine::Micros;
use tetrominotris::ui::input::{Initials, Key, Keymap, StrayKeyFilter};

/// The keys come 150 ms apart, from when the dialog opens. A space is a pause of a second, and `<` is Backspace.
fn typed(keys: &str) -> String {
    let (mut initials, mut now) = (Initials::suggesting("xyz"), Micros::ZERO);
    let mut stray_keys = StrayKeyFilter::in_dialog(now, now);
    for mark in keys.chars() {
        now += Micros::millis(if mark == ' ' { 1000 } else { 150 });
        let key = if mark == '<' { Key::Backspace } else { Key::Char(mark) };
        if mark != ' ' {
            let is_game_key = Keymap::default().command(key).is_some();
            stray_keys.admit(key, is_game_key, now).into_iter().for_each(|key| initials.edit(key));
        }
    }
    initials.text().to_owned()
}

#[test]
fn game_keys_that_follow_the_game_without_a_pause_never_replace_the_initials() {
    for (keys, expected) in [
        ("r", "XYZ"),
        ("ddddddddddddddddr", "XYZ"),
        ("abc", "ABC"),
        ("dan", "DAN"),
        ("ddddjo", "JO"),
        ("<<<dd", "DD"),
    ] {
        assert_eq!(typed(keys), expected, "{keys}");
    }
}

#[test]
fn once_the_keyboard_has_been_quiet_every_letter_types() {
    for (keys, expected) in
        [(" sad", "SAD"), (" aaa", "AAA"), ("dd sad", "SAD"), ("d s a d", "SAD")]
    {
        assert_eq!(typed(keys), expected, "{keys}");
    }
}

#[test]
fn after_a_quiet_finale_the_first_letter_types_as_soon_as_anyone_can_react() {
    let mut stray_keys = StrayKeyFilter::in_dialog(Micros::millis(1100), Micros::ZERO);
    assert_eq!(stray_keys.admit(Key::Char('s'), true, Micros::millis(1350)), [Key::Char('s')]);
}
