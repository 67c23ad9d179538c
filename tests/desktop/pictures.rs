//! What terminals show, against what they show when they are simply given the text to print.

use crate::harness::{FIVE_SQUARES, GAME, Home, Link, Player, Transcript};
use crate::window::{Emulator, KITTY, PUTTY, ST, URXVT, Window};

const CLEAR: &str = "\x1b[?25l\x1b[m\x1b[H\x1b[2J";
const FIVE_SQUARES_BY_NAME: &str =
    "bracketleft d comma comma d comma period d period period d bracketright d";

/// Waits until the window has the same pixels as a fresh one that has printed `text`.
#[track_caller]
fn assert_looks_like(window: &Window, emulator: Emulator, text: &str) {
    let home = Home::new();
    home.write("text", text);
    let fresh = Window::open(&home, emulator, "cat text; read line");
    window.transcript.until(&format!("the right picture in {emulator:?}"), |_| {
        let picture = fresh.picture();
        let is_drawn = picture.iter().any(|&byte| byte != picture[0]);
        is_drawn && window.picture() == picture
    });
}

/// Each cell by itself, with no line drawing, repeats or relative moves.
fn spelled_out(terminal: &avt::Terminal) -> String {
    let mut text = String::from(CLEAR);
    for (y, row) in terminal.screen().visible_rows().enumerate() {
        text += &format!("\x1b[{}H", y + 1);
        for cell in row.cells() {
            let pen = cell.pen();
            let emphases = [
                (pen.is_bold(), ";1"),
                (pen.is_faint(), ";2"),
                (pen.is_underline(), ";4"),
                (pen.is_inverse(), ";7"),
            ];
            let codes: String = emphases.iter().filter(|it| it.0).map(|it| it.1).collect();
            text += &format!("\x1b[0{codes}m{}", cell.char());
        }
    }
    text
}

fn plays_with_the_right_picture(emulator: Emulator, locale: &str) {
    let home = Home::new();
    let commands = format!("LANG={locale} {GAME} --queue OOOOO; read line");
    let window = Window::open(&home, emulator, &commands);
    window.see("New game").see("Enter to").focus();
    window.press("Return").press(FIVE_SQUARES_BY_NAME).see("Double 1").press("p").see("Resume");
    assert_looks_like(&window, emulator, &spelled_out(&window.transcript.terminal()));
    window.press("ctrl+c").see("lines 2");
}

#[test]
fn putty_draws_frames() {
    plays_with_the_right_picture(PUTTY, "C.UTF-8");
}

#[test]
fn putty_draws_frames_where_the_host_has_no_locale_or_lacks_the_players() {
    plays_with_the_right_picture(PUTTY, "");
    plays_with_the_right_picture(PUTTY, "xx_XX.UTF-8");
}

#[test]
fn st_shows_every_row_of_the_first_screen() {
    let home = Home::new();
    let window = Window::open(&home, ST, &format!("seq 9; {GAME}"));
    window.see("New game").see("marathon 10x20");
    assert_looks_like(&window, ST, &spelled_out(&window.transcript.terminal()));
}

#[test]
fn st_urxvt_and_kitty_play() {
    for emulator in [ST, URXVT, KITTY] {
        plays_with_the_right_picture(emulator, "C.UTF-8");
    }
}

#[test]
fn st_and_urxvt_have_their_own_palette_after_ctrl_z_and_after_quitting() {
    let swatches: String = (16..256).map(|slot| format!("\x1b[48;5;{slot}m  ")).collect();
    let swatches = format!("{CLEAR}{swatches}\x1b[m swatches");
    for emulator in [ST, URXVT] {
        let home = Home::new();
        home.write("swatches", &swatches);
        let commands =
            format!("set -m; {GAME} -C; cat swatches; read line; fg; cat swatches; read line");
        let window = Window::open(&home, emulator, &commands);
        window.see("New game").focus().press("ctrl+z").see("swatches");
        assert_looks_like(&window, emulator, &swatches);
        window.press("Return").see("New game").press("q").see("swatches");
        assert_looks_like(&window, emulator, &swatches);
    }
}

#[test]
fn emacs_term_shows_what_was_sent() {
    let home = Home::new();
    let transcript = Transcript::of(&home, &format!("{GAME} --queue OOOOO; read line"));
    let [shell, script] = Transcript::COMMAND;
    let start = format!(
        "(progn (menu-bar-mode -1) (require 'term)
           (switch-to-buffer (make-term \"game\" \"{shell}\" nil \"{script}\")) (term-char-mode))"
    );
    let mut emacs = home.program("emacs");
    emacs.args(["-nw", "-Q", "--eval", &start]);
    // Emacs keeps a column and two rows for itself.
    let mut player = Player::spawn(emacs, (81, 26), Link::PERFECT);
    let is_whole = |it: &Player| it.screen().starts_with(&transcript.screen());
    player.see("New game").until("the menu, whole", is_whole);
    player.press(&format!("\r{FIVE_SQUARES}")).see("Double 1").until("the game, whole", is_whole);
    player.press("p").see("PAUSED").until("the pause, whole", is_whole);
}
