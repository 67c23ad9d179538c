//! The menu, the settings and the keys screen.

use crate::harness::{BACK, Home, LEFT, RIGHT, TOP_OUT, stdout};

const SETTINGS: &str = ".config/tetrominotris/settings";
const KEYMAP: &str = ".config/tetrominotris/keymap";

#[test]
fn choices_are_kept_in_a_commented_file_and_flags_are_not() {
    let home = Home::new();
    let mut player = home.open("--mode dig");
    player.select("Rules").press(LEFT).press(LEFT).see("<modern>").see("T-spins");
    player.select("Level").press(RIGHT).see("<2>").select("Theme").press(RIGHT).see("<nes>").quit();
    let saved = home.read(SETTINGS);
    assert!(
        saved.contains("# classic, nes, handheld, modern, turbo\nrules = modern\n")
            && saved.contains("mode = default")
    );
    home.open("").see("modern marathon").see("Level 2").see("Theme nes");
    home.open("--rules nes").see("nes marathon").quit();
    assert_eq!(home.read(SETTINGS), saved);
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_skipped() {
    let home = Home::new();
    home.write(SETTINGS, "mode = zen\nrules = checkers\n");
    home.open("").see("settings:2: rules cannot").start().see("classic zen");
}

#[test]
fn the_settings_screen_names_the_kind_of_input_and_changes_the_game() {
    let home = Home::new();
    let mut player = home.open("");
    player.select("Settings").press("\r").see("Input: one key, one step");
    player.select("Ghost").press(RIGHT).see("<on>").press(BACK).see("New game");
    player.select("New game").see("practice").start().see("::");
}

#[test]
fn rebinding_writes_an_ordinary_keymap_and_keeps_the_players_own() {
    let home = Home::new();
    let own = format!("# mine\n{}", include_str!("../../keymaps/default"));
    home.write(KEYMAP, &own);
    let mut player = home.open("");
    player.select("Keys").press("\r").see("KEYS").select("Hard drop");
    player.press("\r").see("press a key").press("q").see("q always quits");
    player.press("\rx").see("Hard drop x").press("+\t").see("Hard drop x Tab");
    player.press(BACK).see("New game").select("New game").start().see("x Tab hard drop");
    assert!(player.press("d\t").quit().contains("pieces 1"));
    assert!(stdout(&home.run("--print-keymap")).contains("X x TAB        = HARD DROP"));
    assert_eq!(home.read(&format!("{KEYMAP}.old")), own);
}

#[test]
fn rebinding_under_a_keymap_flag_saves_the_change_but_not_the_flag() {
    let home = Home::new();
    home.open("-k vi")
        .select("Keys")
        .press("\r")
        .see("KEYS")
        .press("\rx")
        .see("Move left Left x")
        .quit();
    let saved = home.read(KEYMAP);
    assert!(
        saved.contains("LEFT X x       = MOVE LEFT")
            && saved.contains("D V d v        = HARD DROP")
    );
}

#[test]
fn the_pause_and_result_screens_lead_back_to_the_menu() {
    let home = Home::new();
    let mut player = home.play("--seed 1");
    player.press("dp").see("PAUSED").select("Menu").press("\r").see("> Continue").start();
    player.press(TOP_OUT).see("Play again").select("Menu").press("\r").see("> New game");
    assert!(!player.shows("Continue"));
}

#[test]
fn the_daily_sprint_is_the_same_for_everyone_and_named_for_the_utc_day() {
    let boards = [Home::new(), Home::new()].map(|home| {
        let today = || time::OffsetDateTime::now_utc().date();
        let (before, mut player) = (today(), home.open("--daily"));
        assert!(
            [before, today()]
                .iter()
                .any(|day| player.see("> Daily sprint").start().shows(&format!("daily {day}")))
        );
        player.see_figure("Lines", "0/40").press("dddd").settle();
        (today(), (8..20).map(|row| player.well_row(row)).collect::<Vec<_>>())
    });
    assert!(boards[0] == boards[1] || boards[0].0 != boards[1].0);
}

#[test]
fn a_setting_steps_from_the_value_that_is_in_force() {
    let home = Home::new();
    home.write(SETTINGS, "arr = 40");
    let mut player = home.open("");
    player.select("Settings").press("\r").select("Auto-shift delay").see("<default: 167>");
    player
        .press(RIGHT)
        .see("<200>")
        .press(&RIGHT.repeat(3))
        .see("<default: 167>")
        .press(LEFT)
        .see("<150>");
    player.select("Auto-shift interval").press(LEFT).see("<33>");
}

#[test]
fn no_change_of_keys_overwrites_a_copy_of_the_players_own_map() {
    let home = Home::new();
    let own = format!("# mine\n{}", include_str!("../../keymaps/vi"));
    home.write(KEYMAP, &own);
    let mut player = home.open("");
    player.select("Keys").press("\r").see("KEYS").press("\rw\rz").see("Move left Left z").settle();
    let edited = home.read(KEYMAP);
    assert_eq!(edited, own.replace("H h ", "Z z "));
    player.select("Load a").press("\r").see("keymap.old.2").quit();
    assert_eq!(
        [".old", ".old.2"].map(|ending| home.read(&format!("{KEYMAP}{ending}"))),
        [own, edited]
    );
}

#[test]
fn a_theme_file_can_be_stepped_back_to_in_a_later_run() {
    let home = Home::new();
    home.write("my.theme", "T = red");
    home.write(SETTINGS, "theme = ~/my.theme");
    home.open("").select("Theme").press(RIGHT).see("<mono>").quit();
    home.open("").select("Theme").press(LEFT).see("<my.theme>");
}
