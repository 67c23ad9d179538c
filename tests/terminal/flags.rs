//! The command line, where it needs no game.

use crate::harness::{Home, Link, Player, stderr, stdout};

fn assert_fails(home: &Home, flags: &str, code: i32, words: &str) {
    let output = home.run(flags);
    let message = stderr(&output);
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(code), 1),
        "{flags}: {message}"
    );
    assert!(message.contains(words) && output.stdout.is_empty(), "{flags}: {message}");
}

#[test]
fn a_bad_flag_or_value_gets_one_line_that_names_it_and_what_is_allowed() {
    let home = Home::new();
    for (flags, words) in [
        ("--bogus", "--bogus is not a flag"),
        ("-x", "-x is not a flag"),
        ("stray", "'stray' is not a flag"),
        ("--he", "could be --height, --help"),
        ("-w 12abc", "--width cannot be '12abc'; use a number from 4 to 500, default or fit"),
        ("-H 3", "--height cannot be '3'"),
        ("-w", "--width needs a value"),
        ("--color=yes", "--color takes no value"),
        ("-S 12b", "use opt, 8b, 16b, 32b, 64b"),
        ("-l 30", "use 0 to 29 under the classic rules"),
        ("-l -1", "use 0 to 29 under the classic rules"),
        ("-l 30 --rules nes", "use 0 to 29 under the nes rules"),
        ("-l 0 --rules modern", "use 1 to 15 under the modern rules"),
        ("--rules gb", "use classic, nes, handheld, modern"),
        ("--mode versus", "use marathon, sprint, ultra, dig, zen"),
        ("--randomizer bag:0", "bag:N with N from 1 to 99"),
        ("--previews 7", "0 to 6"),
        ("--ghost maybe", "use on, off"),
        ("--das fast", "milliseconds from 0 to 1000"),
        ("--seed x", "--seed cannot be 'x'"),
        ("--queue TX", "letters T, I, O, L, J, S and Z"),
        ("--theme neon", "--theme cannot be 'neon'; name a file, or one of mono, nes, basic"),
        ("--versus bot:evil", "bot:easy, bot:normal, bot:hard"),
        ("--versus bot,bot,bot,bot,bot,bot,bot,bot", "up to 7 of those"),
        ("--versus bot,no-such-user", "no user here is named 'no-such-user'"),
        ("--versus --rules nes -l 30", "use 0 to 29 under the nes rules"),
        ("--versus -l 20", "use 1 to 15 under the modern rules"),
        ("--room aaaaaaaaaaaaaaaaaaaaa", "a name of up to 20"),
        ("--room a --mode sprint", "--room cannot go with --mode"),
        ("--daily --rules nes", "--daily cannot go with --rules"),
        ("--scores --history", "--scores cannot go with --history"),
    ] {
        assert_fails(&home, flags, 2, words);
    }
}

#[test]
fn any_other_failure_gets_one_line_with_the_cause_and_the_remedy() {
    let home = Home::new();
    home.write("keys", "# mine\nx = JUMP\n");
    home.write("board", "#########.\n###\n");
    home.write("colours", "T = mauve\n");
    home.write("huge", vec![b'#'; 2 << 20]);
    for (flags, words) in [
        ("", "this needs a terminal; run it in one"),
        ("-k missing", "missing: no such file or directory; name a file, or one of default"),
        ("-k keys", "keys:2: 'JUMP' is not an event"),
        ("-k huge", "larger than the limit of 1 MiB"),
        ("-k /dev/zero", "larger than the limit of 1 MiB"),
        ("--board board", "board:2: this row has 3 cells"),
        ("--theme colours", "colours:1: 'mauve' is not a colour"),
        ("--scores --hiscores keys", "keys: not a tetrominotris score file"),
        ("--verify keys", "not a tetrominotris game log"),
        ("--replay .", "is a directory"),
    ] {
        assert_fails(&home, flags, 1, words);
    }
}

#[test]
fn text_from_flags_and_files_is_not_sent_as_control_codes() {
    let home = Home::new();
    home.write("keys", "x = \x1b[2J\u{9b}31m\n");
    assert_fails(&home, "-k keys", 1, "'?[2J?31m'");
    assert_fails(&home, "--rules \x1b]0;title\x07", 2, "'?]0;title?'");
}

#[test]
fn the_originals_spellings_and_prefixes_work_and_the_last_of_a_flag_wins() {
    let home = Home::new();
    let flags = "--col --b --u --wid 30 -w12 --hei=DEFAULT -H 16 --l 3 --wo 64B -S opt --k VI -CU";
    let summary = home.play(flags).quit();
    assert!(summary.contains("level 3") && summary.contains("classic marathon 12x16"), "{summary}");
}

#[test]
fn help_shows_the_version_and_the_score_file() {
    let home = Home::new();
    let version = stdout(&home.run("--version"));
    assert_eq!(version, format!("tetrominotris {}\n", env!("CARGO_PKG_VERSION")));
    let help = stdout(&home.run("-h"));
    assert!(
        help.starts_with(version.trim())
            && help.contains(home.state("hi-scores").to_str().unwrap())
    );
    assert!(
        help.lines().filter(|line| !line.starts_with("Score file")).all(|line| line.len() < 80)
    );
}

#[test]
fn the_printed_keymap_is_the_one_in_force_and_reads_back() {
    let home = Home::new();
    let vi = stdout(&home.run("--print-keymap -k vi"));
    assert!(vi.starts_with("LEFT H h       = MOVE LEFT\n"), "{vi}");
    assert_ne!(stdout(&home.run("--print-keymap")), vi);
    home.write(".config/tetrominotris/keymap", &vi);
    assert_eq!(stdout(&home.run("--print-keymap")), vi);
}

#[test]
fn a_board_that_the_terminal_cannot_hold_is_refused_with_the_limit() {
    let home = Home::new();
    let mut player = Player::spawn(home.game("-w 39"), (80, 24), Link::PERFECT);
    assert_eq!(player.exit_status().code(), Some(2));
    assert!(player.last_line().contains("use 4 to 38 in this 80x24 terminal"));
    assert!(home.play("-w 38 -H 22").quit().contains("38x22"));
    assert!(home.play("-w fit -H fit").quit().contains("20x22"));
}

#[test]
fn the_last_of_a_flag_wins_even_if_it_has_no_value() {
    use tetrominotris::cli::{self, Action, FirstScreen};
    let parse = |flags: &str| cli::parse(flags.split(' ').map(Into::into)).unwrap();
    let sound = |flags| parse(flags).apply_to(Default::default()).sound;
    assert_eq!(
        ["--sound=off --sound", "--sound --sound=off"].map(sound),
        [Some(true), Some(false)]
    );
    assert_eq!(parse("--versus bot --versus").action, Action::Play(FirstScreen::Lobby));
    assert!(matches!(parse("--versus --versus bot").action, Action::Play(FirstScreen::Versus(_))));
}
