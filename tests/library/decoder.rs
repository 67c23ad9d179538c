//! Bytes from the terminal, as keys.

use tetrominotris::engine::{Micros, RandomStream};
use tetrominotris::ui::input::decoder::{Decoder, TerminalEvent};
use tetrominotris::ui::input::key::{Key, KeyAction, Keystroke};

/// What the parts come to, with `gap` milliseconds after each.
fn decoded(parts: &[&[u8]], gap: u64) -> Vec<TerminalEvent> {
    let (mut decoder, mut reports, mut now) = (Decoder::default(), Vec::new(), Micros::ZERO);
    for part in parts {
        decoder.feed(part, now);
        now += Micros::millis(gap);
        decoder.drain(now, &mut reports);
    }
    decoder.drain(now + Micros::seconds(9), &mut reports);
    assert_eq!(decoder.next_deadline(), None);
    reports
}

fn taps(keys: &[Key]) -> Vec<TerminalEvent> {
    keys.iter().map(|&key| TerminalEvent::Key(Keystroke::tap(key))).collect()
}

const KEYS: [(&str, Key); 20] = [
    ("\x1b[D", Key::Left),
    ("\x1bOD", Key::Left),
    ("\x1b[C", Key::Right),
    ("\x1bOC", Key::Right),
    ("\x1b[A", Key::Up),
    ("\x1bOB", Key::Down),
    ("\x1b[1;2D", Key::Left),
    ("\x1b[H", Key::Home),
    ("\x1b[1~", Key::Home),
    ("\x1b[6~", Key::PageDown),
    ("\x1bOP", Key::Function(1)),
    ("\x1b[[D", Key::Function(4)),
    ("\x1b[24~", Key::Function(12)),
    ("\x1bOM", Key::Enter),
    ("\r", Key::Enter),
    ("\t", Key::Tab),
    ("\x7f", Key::Backspace),
    ("\x0c", Key::Control('l')),
    ("D", Key::Char('D')),
    ("é", Key::Char('é')),
];

const NOISE: [&str; 12] = [
    "\x1b[99D",
    "\x1b[1;5D",
    "\x1b[42;7z",
    "\x1b[?62;22c",
    "\x1b[12;40R",
    "\x1b[M dq",
    "\x1b[<0;12;7M",
    "\x1b[200~dq\r\x1b[D\x03\x1b[201~",
    "\x1b]4;1;rgb:dd/dd/dd\x07",
    "\x1bP>|dq\x1b\\",
    "\x1b[?0u",
    "\x1b[I",
];

/// An escape byte that is left alone is reported as Esc, whatever comes after it.
fn without_esc(mut reports: Vec<TerminalEvent>) -> Vec<TerminalEvent> {
    reports.retain(|&report| report != TerminalEvent::Key(Keystroke::tap(Key::Escape)));
    reports
}

/// The strokes that follow the terminal's answer that the kitty protocol is on.
fn kitty_strokes(sequences: &str) -> Vec<Keystroke> {
    let reports = decoded(&[b"\x1b[?30u", sequences.as_bytes()], 0).into_iter();
    reports
        .filter_map(|it| if let TerminalEvent::Key(stroke) = it { Some(stroke) } else { None })
        .collect()
}

#[test]
fn a_key_split_at_any_byte_by_300_ms_is_still_that_key() {
    for (sequence, key) in KEYS {
        let bytes = sequence.as_bytes();
        for split in 0..bytes.len() {
            let keys = if bytes[..split] == *b"\x1b" { vec![Key::Escape, key] } else { vec![key] };
            assert_eq!(
                decoded(&[&bytes[..split], &bytes[split..]], 300),
                taps(&keys),
                "{sequence:?}"
            );
        }
    }
}

#[test]
fn an_arrow_whose_tail_is_held_up_for_longer_is_still_no_letter() {
    assert_eq!(decoded(&[b"\x1b", b"[D"], 900), taps(&[Key::Escape, Key::Left]));
}

#[test]
fn escape_alone_is_a_key_once_nothing_has_followed() {
    assert_eq!(decoded(&[b"\x1b", b"d"], 500), taps(&[Key::Escape, Key::Char('d')]));
    assert_eq!(decoded(&[b"\x1b\x1b\r"], 0), taps(&[Key::Escape, Key::Escape, Key::Enter]));
}

#[test]
fn esc_acts_within_50_ms() {
    let (mut decoder, mut reports) = (Decoder::default(), Vec::new());
    decoder.feed(b"\x1b", Micros::ZERO);
    let deadline = decoder.next_deadline().unwrap();
    decoder.drain(deadline, &mut reports);
    assert!(deadline < Micros::millis(50));
    assert_eq!((reports, decoder.next_deadline()), (taps(&[Key::Escape]), None));
}

#[test]
fn esc_swallows_no_key_however_soon_it_follows() {
    for byte in b' '..=b'~' {
        for gap in [0, 10, 100, 2000] {
            let keys = [Key::Escape, Key::Char(byte.into())];
            assert_eq!(decoded(&[b"\x1b", &[byte]], gap), taps(&keys), "{gap}");
        }
    }
    assert_eq!(decoded(&[b"\x1b\x1b[D"], 0), taps(&[Key::Escape, Key::Left]));
}

#[test]
fn brackets_and_letters_typed_after_esc_are_themselves() {
    for typed in ["[d", "[[d", "]d", "Od", "[,", "[<d", "Pd", "[ "] {
        let parts: Vec<&[u8]> =
            [&b"\x1b"[..]].into_iter().chain(typed.as_bytes().chunks(1)).collect();
        let keys: Vec<Key> =
            [Key::Escape].into_iter().chain(typed.chars().map(Key::Char)).collect();
        assert_eq!(decoded(&parts, 100), taps(&keys), "{typed}");
    }
}

#[test]
fn a_tail_that_comes_byte_by_byte_is_no_letters() {
    for (sequence, key) in KEYS {
        let parts: Vec<&[u8]> = sequence.as_bytes().chunks(1).collect();
        assert_eq!(without_esc(decoded(&parts, 300)), taps(&[key]), "{sequence:?}");
    }
    for noise in NOISE {
        let parts: Vec<&[u8]> = noise.as_bytes().chunks(1).collect();
        assert_eq!(without_esc(decoded(&parts, 300)), [], "{noise:?}");
    }
}

#[test]
fn the_end_of_an_arrow_is_no_hard_drop_however_late_it_comes() {
    for sequence in [&b"\x1b[D"[..], b"\x1bOD", b"\x1b[1;1D"] {
        for split in 1..sequence.len() {
            let reports = decoded(&[&sequence[..split], &sequence[split..]], 60_000);
            assert_eq!(reports.last(), taps(&[Key::Left]).last(), "{sequence:?} {split}");
        }
    }
    let reports = decoded(&[b"\x1b]11;rgb:dd", b"dd/dddd/dddd\x1b\\"], 60_000);
    assert_eq!(reports, [TerminalEvent::Background { is_dark: false }]);
}

#[test]
fn where_esc_has_a_code_a_split_arrow_brings_no_esc() {
    let left = Keystroke { physical: Some(Key::Left), ..Keystroke::tap(Key::Left) };
    assert_eq!(
        decoded(&[b"\x1b[?30u\x1b", b"[D"], 300),
        [TerminalEvent::SendsReleases, TerminalEvent::Key(left)]
    );
}

#[test]
fn keys_among_noise_all_come_through_in_order_however_they_are_split() {
    let mut random = RandomStream::new(1);
    for _ in 0..500 {
        let (mut bytes, mut keys) = (Vec::new(), Vec::new());
        for _ in 0..12 {
            let (sequence, key) = random.pick(&KEYS);
            bytes.extend(random.pick(&NOISE).bytes().chain(sequence.bytes()));
            keys.push(key);
        }
        let parts: Vec<&[u8]> = bytes.chunks(1 + random.below(40)).collect();
        assert_eq!(decoded(&parts, random.pick(&[0, 20])), taps(&keys), "{parts:?}");
        assert_eq!(without_esc(decoded(&parts, 300)), taps(&keys), "{parts:?}");
    }
}

#[test]
fn after_any_garbage_and_a_pause_keys_work_again() {
    let mut random = RandomStream::new(2);
    for _ in 0..2000 {
        let mut byte = || {
            if random.below(2) == 0 { random.pick(b"\x1b[O20~;M]P") } else { random.bits() as u8 }
        };
        let mut garbage: Vec<u8> = (0..30).map(|_| byte()).collect();
        garbage.push(b' ');
        assert_eq!(
            decoded(&[&garbage, b"p"], 4000).last(),
            taps(&[Key::Char('p')]).last(),
            "{garbage:?}"
        );
    }
}

#[test]
fn a_paste_that_never_ends_is_given_up_on_though_answers_keep_coming() {
    let parts = [&[&b"\x1b[200~abc"[..]], &[&b"\x1b[0n"[..]; 5][..], &[b"p"]].concat();
    assert_eq!(decoded(&parts, 700)[5..], taps(&[Key::Char('p')]));
}

#[test]
fn the_terminals_own_reports_are_told_from_keys() {
    let reports = decoded(
        &[b"\x1b[0n\x1b[O\x1b[?31u\x1b]11;rgb:ffff/ffff/dddd\x1b\\\x1b]11;rgb:00/2b/36\x07"],
        0,
    );
    let [light, dark] = [false, true].map(|is_dark| TerminalEvent::Background { is_dark });
    assert_eq!(
        reports,
        [
            TerminalEvent::Acknowledged,
            TerminalEvent::FocusLost,
            TerminalEvent::SendsReleases,
            light,
            dark
        ]
    );
}

#[test]
fn kitty_events_carry_their_motion_and_their_physical_key() {
    let char = Key::Char;
    for (sequence, key, action, physical) in [
        ("\x1b[D", Key::Left, KeyAction::Press, Key::Left),
        ("\x1b[1;1:2D", Key::Left, KeyAction::Repeat, Key::Left),
        ("\x1b[1;133:3D", Key::Left, KeyAction::Release, Key::Left),
        ("\x1b[97;129u", char('a'), KeyAction::Press, char('a')),
        ("\x1b[97;2u", char('A'), KeyAction::Press, char('a')),
        ("\x1b[47:63;2;63u", char('?'), KeyAction::Press, char('/')),
        ("\x1b[56;;91u", char('['), KeyAction::Press, char('8')),
        ("\x1b[99;69u", Key::Control('c'), KeyAction::Press, char('c')),
        ("\x1b[27u", Key::Escape, KeyAction::Press, Key::Escape),
    ] {
        let expected = TerminalEvent::Key(Keystroke {
            action,
            physical: Some(physical),
            ..Keystroke::tap(key)
        });
        assert_eq!(
            decoded(&[b"\x1b[?31u", sequence.as_bytes()], 0)[1..],
            [expected],
            "{sequence:?}"
        );
    }
    assert_eq!(decoded(&[b"\x1b[57441;2u"], 0), []);
}

#[test]
fn a_press_is_physical_exactly_when_its_release_will_come() {
    let strokes = kitty_strokes("\x1b[D\x1b[1;1:3D\x1b[C\x1b[?0u\x1b[D\x1b[?30ud");
    let seen: Vec<_> = strokes.iter().map(|it| (it.key, it.action, it.physical)).collect();
    assert_eq!(
        seen,
        [
            (Key::Left, KeyAction::Press, Some(Key::Left)),
            (Key::Left, KeyAction::Release, Some(Key::Left)),
            (Key::Right, KeyAction::Press, Some(Key::Right)),
            (Key::Right, KeyAction::Release, Some(Key::Right)),
            (Key::Left, KeyAction::Press, None),
            (Key::Char('d'), KeyAction::Press, None),
        ]
    );
}

#[test]
fn keys_of_another_layout_carry_their_place_on_a_us_keyboard() {
    let char = Key::Char;
    for (sequence, key, base_layout) in [
        ("\x1b[1074::100;;1074u", char('в'), Some(char('d'))),
        ("\x1b[1074:1042:100;2;1042u", char('В'), Some(char('D'))),
        ("\x1b[1073:1041:44;2;1041u", char('Б'), Some(char('<'))),
        ("\x1b[1089::99;5u", Key::Control('c'), None),
        ("\x1b[1103::122;133u", Key::Control('z'), None),
        // Dvorak has its C where a US keyboard has I, and its J on the C.
        ("\x1b[99::105;5u", Key::Control('c'), None),
        ("\x1b[106::99;5u", Key::Control('j'), None),
    ] {
        let stroke = kitty_strokes(sequence)[0];
        assert_eq!((stroke.key, stroke.base_layout), (key, base_layout), "{sequence:?}");
    }
}

#[test]
fn between_games_plain_letters_keep_their_places() {
    let strokes = kitty_strokes("\x1b[960::112;;960u\x1b[960::112;1:3u\x1b[?0uπйЙλ");
    let places: Vec<_> = strokes[2..].iter().map(|stroke| stroke.base_layout).collect();
    assert_eq!(places, [Some('p'), Some('q'), Some('Q'), None].map(|it| it.map(Key::Char)));
}

#[test]
fn the_keypad_gives_its_symbols_and_its_moves() {
    let keys = |codes: std::ops::RangeInclusive<u16>| -> Vec<Key> {
        codes.map(|code| kitty_strokes(&format!("\x1b[{code};129u"))[0].key).collect()
    };
    assert_eq!(keys(57408..=57413), ['9', '.', '/', '*', '-', '+'].map(Key::Char));
    assert_eq!(keys(57414..=57417), [Key::Enter, Key::Char('='), Key::Char(','), Key::Left]);
    assert_eq!(keys(57425..=57426), [Key::Insert, Key::Delete]);
    assert_eq!(kitty_strokes("\x1b[57409;129;44u")[0].key, Key::Char(','));
}
