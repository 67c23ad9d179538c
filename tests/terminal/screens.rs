//! Sizes, terminal types and colours.

use crate::harness::{GAME, Home, Link, Player};
use avt::Color::{Indexed, RGB};

fn spawn(home: &Home, flags: &str, variables: &[(&str, &str)], link: Link) -> Player {
    let mut command = home.game(flags);
    command.envs(variables.iter().copied());
    let mut player = Player::spawn(command, (80, 24), link);
    player.see("New game").start().settle();
    player
}

fn backgrounds(player: &Player) -> Vec<avt::Color> {
    let mut colours: Vec<_> =
        player.cells().iter().filter_map(|cell| cell.pen().background()).collect();
    colours.sort_by_key(|colour| format!("{colour:?}"));
    colours.dedup();
    colours
}

fn is_colorless(player: &Player) -> bool {
    player.cells().iter().all(|cell| cell.pen().foreground().or(cell.pen().background()).is_none())
}

const DARK: Option<&str> = Some("rgb:0000/0000/0000");

#[test]
fn a_first_start_is_the_original_in_black_and_white_with_every_panel() {
    let home = Home::new();
    let mut player = home.play("");
    for text in
        ["TETROMINOTRIS", "STATS", "SCORE", "NEXT UP", "HELP", "classic marathon 10x20", "[]"]
    {
        player.see(text);
    }
    assert!(is_colorless(&player));
    assert!(player.screen().chars().all(|mark| mark.is_ascii() || "─│┌┐└┘├┤".contains(mark)));
}

#[test]
fn given_room_the_cells_are_large_and_the_layout_follows_the_window_down() {
    let home = Home::new();
    let mut player = Player::spawn(home.game("--queue O"), (127, 52), Link::PERFECT);
    player.see("New game").start().see("|___|___").see("Tetrominos");
    player
        .resize((50, 24))
        .until("fewer panels", |it| it.shows("HELP") && !it.shows("STATS"))
        .see("[][]");
    player.resize((24, 22)).see("Score 0").resize((23, 22)).see("needs 24x12");
    player.resize((80, 24)).see("PAUSED");
}

#[test]
fn after_any_resizes_or_ctrl_l_the_screen_equals_a_fresh_one() {
    let home = Home::new();
    let mut player = home.open("-C --rules modern");
    let fresh = player.settle().cells();
    for size in [(1, 1), (300, 100), (5, 60), (127, 52), (200, 2), (79, 23), (80, 24)] {
        player.resize(size).settle();
    }
    player.until("the first screen", |it| it.cells() == fresh);
    player.terminal.feed("\x1b[5;5Hnoise on the line");
    player.press("\x0c").until("a repaint", |it| it.cells() == fresh);
}

#[test]
fn a_terminal_of_no_size_is_80x24_and_stale_size_variables_are_ignored() {
    let home = Home::new();
    let mut command = home.game("");
    command.envs([("LINES", "10"), ("COLUMNS", "30")]);
    let expected = home.open("").settle().screen();
    Player::spawn(command, (0, 0), Link::PERFECT).until("80x24", |it| it.screen() == expected);
}

#[test]
fn it_plays_on_every_common_terminal_type_and_on_an_unknown_one() {
    let types = [
        "xterm-256color",
        "xterm",
        "xterm-direct",
        "tmux-256color",
        "screen",
        "linux",
        "vt100",
        "xterm-unheard-of",
    ];
    for term in types {
        for flags in ["--queue OO", "--queue OO -C -U"] {
            let home = Home::new();
            let mut player = spawn(&home, flags, &[("TERM", term), ("LANG", "C")], Link::PERFECT);
            player.press(",,").see_piece("..##......").press("d").see("NEXT UP");
            player.until("the landing", |it| it.well_row(19) == "..##......");
            assert!(player.received.is_ascii(), "{term}");
            assert_eq!(is_colorless(&player), term == "vt100" || !flags.contains("-C"), "{term}");
            assert!(player.quit().contains("pieces 1"), "{term}");
        }
    }
}

#[test]
fn a_dumb_terminal_gets_a_one_line_refusal() {
    let home = Home::new();
    let mut command = home.game("");
    command.env("TERM", "dumb");
    let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
    assert_eq!(player.exit_status().code(), Some(1));
    assert_eq!(
        player.screen().trim(),
        "tetrominotris: TERM=dumb cannot move the cursor; try TERM=xterm"
    );
}

#[test]
fn each_levels_palette_arrives_exact_to_the_byte() {
    let palettes = [
        "64B0FF 4240FF",
        "88D800 0D9300",
        "F26AFF A01ACC",
        "5CE430 4240FF",
        "45E082 B71E7B",
        "9290FF 45E082",
        "666666 B53120",
        "6E0040 7527FE",
        "B53120 4240FF",
        "EA9E22 B53120",
        "64B0FF 4240FF",
    ];
    for (level, palette) in palettes.into_iter().enumerate() {
        let home = Home::new();
        let mut player = home.open(&format!("-C -l {level}"));
        for rgb in palette.split(' ').chain(["FFFFFF"]) {
            let definition = format!(";rgb:{}/{}/{}\x1b\\", &rgb[..2], &rgb[2..4], &rgb[4..]);
            player.until(rgb, |it| it.has_received(&definition));
        }
    }
}

#[test]
fn a_level_up_recolours_what_is_on_the_screen() {
    let home = Home::new();
    home.write("board", "####.#####\n".repeat(12));
    let mut player =
        spawn(&home, "-C --board board --queue III", &[("TERM", "tmux-256color")], Link::PERFECT);
    let title = |it: &Player| it.cells()[80 + 6].pen().foreground();
    assert!(title(&player) == Some(Indexed(75)) && !player.has_received("\x1b]4;"));
    player.press("ddd").see("Level 1");
    player.until("green", |it| title(it) == Some(Indexed(28)));
}

#[test]
fn colours_are_as_near_as_each_terminal_can_get() {
    let link = Link { background: DARK, ..Link::PERFECT };
    let rgb = |red, green, blue| RGB(avt::Rgb::new(red, green, blue));
    for (flags, term, expected) in [
        ("-C", "xterm-256color", [Indexed(231), Indexed(63), Indexed(75)]),
        (
            "-C",
            "xterm-direct",
            [rgb(0x64, 0xB0, 0xFF), rgb(0xFF, 0xFF, 0xFF), rgb(0x42, 0x40, 0xFF)],
        ),
        ("-B", "xterm-256color", [Indexed(4), Indexed(6), Indexed(7)]),
    ] {
        let home = Home::new();
        let mut command = home.game(flags);
        command.env("TERM", term);
        Player::spawn(command, (80, 24), link)
            .until(term, |it| expected.iter().all(|colour| backgrounds(it).contains(colour)));
    }
}

#[test]
fn white_blocks_take_the_text_colour_unless_the_background_is_known_to_be_dark() {
    for background in [None, Some("rgb:ffff/ffff/ffff")] {
        let home = Home::new();
        let mut player =
            Player::spawn(home.game("-C"), (80, 24), Link { background, ..Link::PERFECT });
        let logo = &player.see("BEST HERE").settle().cells()[80..2 * 80];
        assert!(
            logo.iter().any(|cell| cell.pen().is_inverse())
                && !backgrounds(&player).contains(&Indexed(231))
        );
    }
}

#[test]
fn with_eight_colours_a_piece_that_comes_out_white_takes_the_text_colour_too() {
    let home = Home::new();
    let player = spawn(
        &home,
        "-C --rules modern --mode dig --queue LL",
        &[("TERM", "xterm")],
        Link::PERFECT,
    );
    assert!(
        !backgrounds(&player).contains(&Indexed(7))
            && player.well_row(19).matches('#').count() == 9
    );
}

#[test]
fn a_saved_theme_or_a_flag_beats_no_color() {
    let home = Home::new();
    home.write(".config/tetrominotris/settings", "theme = guideline");
    let is_plain = |flags, no_color| {
        is_colorless(&spawn(&home, flags, &[("NO_COLOR", no_color)], Link::PERFECT))
    };
    assert_eq!([is_plain("", ""), is_plain("", "1"), is_plain("-C", "1")], [false; 3]);
    assert!(is_colorless(&spawn(&Home::new(), "", &[("NO_COLOR", "1")], Link::PERFECT)));
}

#[test]
fn utf8_brings_blocks_and_arrows() {
    assert!(
        Home::new().play("-U --queue O").see("← , < left").cells()[2 * 80 + 39].pen().is_inverse()
    );
}

/// mosh has neither line drawing nor the code that repeats a character.
#[test]
fn frames_are_utf8_wherever_the_terminal_is_known_to_read_it() {
    for (locale, tty_mode, is_utf8) in [
        ("C.UTF-8", "-iutf8", true),
        ("xx_XX.UTF-8", "-iutf8", true),
        ("", "iutf8", true),
        ("C", "iutf8", true),
        ("C", "-iutf8", false),
        ("xx_XX.ISO-8859-1", "iutf8", false),
    ] {
        let home = Home::new();
        let mut command = home.program("sh");
        command.args(["-c", "stty $1; exec $0 --queue O", GAME, tty_mode]).env("LANG", locale);
        let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
        player.see("New game").start().see("┌──").see("[][]").settle();
        let text = String::from_utf8_lossy(&player.received);
        let repeats =
            |sequence: &str| sequence.trim_start_matches(char::is_numeric).starts_with('b');
        assert_eq!(text.contains('─'), is_utf8, "{locale} {tty_mode}");
        assert_eq!(text.contains("\x1b(0"), !is_utf8, "{locale} {tty_mode}");
        assert!(!is_utf8 || !text.split("\x1b[").any(repeats), "{locale} {tty_mode}");
    }
}

#[test]
fn the_keyboard_question_cannot_move_the_cursor_of_a_terminal_that_misreads_it() {
    let home = Home::new();
    let player = home.play("");
    let text = String::from_utf8_lossy(&player.received);
    let (before, after) = text.rsplit_once("\x1b[?u").unwrap();
    assert!(before.contains("\x1b7") && after.contains("\x1b[?1049h") && after.contains("\x1b[2J"));
}

#[test]
fn a_theme_can_be_a_file() {
    let home = Home::new();
    home.write("mine", "O = red {}\n");
    let mut player = home.play("--theme mine --queue O");
    assert_eq!(backgrounds(player.see("{}{}")), [Indexed(1)]);
}
