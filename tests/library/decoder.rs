//! Bytes from the terminal, as keys.

use tetrominotris::engine::{Micros, Stream};
use tetrominotris::ui::input::decoder::{Decoder, Report};
use tetrominotris::ui::input::key::{Key, Motion, Stroke};

/// What the parts come to, with `gap` milliseconds after each.
fn decoded(parts: &[&[u8]], gap: u64) -> Vec<Report> {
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

fn taps(keys: &[Key]) -> Vec<Report> {
    keys.iter().map(|&key| Report::Key(Stroke::tap(key))).collect()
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
    "\x1bd",
    "\x1b[I",
];

#[test]
fn a_key_split_at_any_byte_by_300_ms_is_still_that_key() {
    for (sequence, key) in KEYS {
        let bytes = sequence.as_bytes();
        for split in 0..bytes.len() {
            assert_eq!(
                decoded(&[&bytes[..split], &bytes[split..]], 300),
                taps(&[key]),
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
fn keys_among_noise_all_come_through_in_order_however_they_are_split() {
    let mut chance = Stream::new(1);
    for _ in 0..500 {
        let (mut bytes, mut keys) = (Vec::new(), Vec::new());
        for _ in 0..12 {
            let (sequence, key) = chance.pick(&KEYS);
            bytes.extend(chance.pick(&NOISE).bytes().chain(sequence.bytes()));
            keys.push(key);
        }
        let parts: Vec<&[u8]> = bytes.chunks(1 + chance.below(40)).collect();
        assert_eq!(decoded(&parts, chance.pick(&[0, 30, 300])), taps(&keys), "{parts:?}");
    }
}

#[test]
fn after_any_garbage_and_a_pause_keys_work_again() {
    let mut chance = Stream::new(2);
    for _ in 0..2000 {
        let mut byte = || {
            if chance.below(2) == 0 { chance.pick(b"\x1b[O20~;M]P") } else { chance.bits() as u8 }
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
    let [light, dark] = [false, true].map(|is_dark| Report::Background { is_dark });
    assert_eq!(
        reports,
        [Report::Acknowledged, Report::FocusLost, Report::SendsReleases, light, dark]
    );
}

#[test]
fn kitty_events_carry_their_motion_and_their_physical_key() {
    let char = Key::Char;
    for (sequence, key, motion, physical) in [
        ("\x1b[D", Key::Left, Motion::Press, Key::Left),
        ("\x1b[1;1:2D", Key::Left, Motion::Repeat, Key::Left),
        ("\x1b[1;133:3D", Key::Left, Motion::Release, Key::Left),
        ("\x1b[97;129u", char('a'), Motion::Press, char('a')),
        ("\x1b[97;2u", char('A'), Motion::Press, char('a')),
        ("\x1b[47:63;2;63u", char('?'), Motion::Press, char('/')),
        ("\x1b[56;;91u", char('['), Motion::Press, char('8')),
        ("\x1b[99;69u", Key::Control('c'), Motion::Press, char('c')),
        ("\x1b[27u", Key::Escape, Motion::Press, Key::Escape),
    ] {
        let expected =
            Report::Key(Stroke { key, motion, physical: Some(physical), base_layout: None });
        assert_eq!(
            decoded(&[b"\x1b[?31u", sequence.as_bytes()], 0)[1..],
            [expected],
            "{sequence:?}"
        );
    }
    assert_eq!(decoded(&[b"\x1b[57441;2u"], 0), []);
}
