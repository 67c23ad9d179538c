//! What the game sends. With a seed and a terminal that asks nothing, it is the same every time.

use crate::harness::{Home, Link, Player};

fn quiet_game(home: &Home, flags: &str, size: (u16, u16)) -> Player {
    let link = Link { never_answers: true, ..Link::PERFECT };
    let mut player = Player::spawn(home.game(&format!("--seed 1 {flags}")), size, link);
    player.see("New game").start().settle();
    player
}

/// The bytes that these keys bring, pressed one at a time.
fn cost(player: &mut Player, keys: &str) -> usize {
    let before = player.received.len();
    for key in keys.chars() {
        let length = player.received.len();
        player.press(&key.to_string()).until("a frame", |it| it.received.len() > length).settle();
    }
    player.received.len() - before
}

/// The limits are the figures measured, with room for one step of gravity on a busy machine.
#[test]
fn the_bytes_of_a_move_and_of_a_piece_are_pinned() {
    for (flags, size, most_a_move, most_a_piece) in [
        ("", (80, 24), 36, 380),
        ("-C", (80, 24), 89, 850),
        ("-C -U", (80, 24), 150, 1450),
        ("--rules modern -C", (80, 24), 122, 1500),
        ("", (127, 52), 202, 1870),
        ("-C", (127, 52), 316, 3110),
    ] {
        let home = Home::new();
        let mut player = quiet_game(&home, &format!("--queue TJZOSLI {flags}"), size);
        let (mut two_moves_each, mut placing_each) = (0, 0);
        for placing in ["[d", "]d", "sd", "[d", "]d", "sd", "[d"] {
            two_moves_each += cost(&mut player, ",.");
            placing_each += cost(&mut player, placing);
        }
        let (a_move, a_piece) = (two_moves_each / 14, (3 * two_moves_each + placing_each) / 7);
        assert!(
            a_move <= most_a_move && a_piece <= most_a_piece,
            "{flags} {size:?}: {a_move}, {a_piece}"
        );
    }
}

#[test]
fn a_frame_is_one_write() {
    for flags in ["", "-C -U"] {
        let home = Home::new();
        let mut player = quiet_game(&home, flags, (80, 24));
        let writes = player.figures("io", "syscw:")[0];
        cost(&mut player, ",..,");
        assert_eq!(player.figures("io", "syscw:")[0] - writes, 4);
    }
}

#[test]
fn a_four_line_clear_under_a_ragged_stack_and_its_flourish_take_less_than_6_kb_in_every_theme() {
    for theme in tetrominotris::ui::view::theme::Theme::built_in_names() {
        for utf8 in ["", "-U"] {
            let home = Home::new();
            home.write("board", "####.#####\n".repeat(4));
            let flags = format!("--theme {theme} {utf8} --board board --queue TSZLJOTSZLI");
            let mut player = quiet_game(&home, &flags, (80, 24));
            player.press("[d]d,,d..d[d]d,,d..d[d]d").settle();
            let (before, floor) = (player.received.len(), player.cells()[21 * 80 + 30]);
            player
                .press(",.d")
                .see("Quad 1")
                .see("QUAD")
                .until("the flourish to end", |it| !it.shows("QUAD"));
            assert_ne!(player.cells()[21 * 80 + 30], floor);
            let bytes = player.received.len() - before;
            assert!(bytes < 6000, "{theme} {utf8}: {bytes}");
        }
    }
}
