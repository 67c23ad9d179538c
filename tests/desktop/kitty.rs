//! Real keys in real kitty.

use crate::harness::{GAME, Home, Server, signal};
use crate::window::{KITTY, Window};

/// X's codes for places on the keyboard, which are the same in every layout.
const Q: &str = "24";
const P: &str = "33";
const RIGHT_BRACKET: &str = "35";
const D: &str = "40";
const Z: &str = "52";
const C: &str = "54";
const COMMA: &str = "59";
const KEYPAD_POINT: &str = "91";

/// Waits for a square to be this many columns from the left wall.
#[track_caller]
fn see_square_at(window: &Window, column: usize) {
    window.transcript.until(&format!("a square at column {column}"), |transcript| {
        let screen = transcript.screen();
        let mut rows = screen.lines().map(|row| row.chars().skip(30).take(20).collect::<String>());
        rows.find_map(|row| Some(row[..row.find("[][]")?].chars().count())) == Some(2 * column)
    });
}

/// The transcript runs ahead of kitty, so keys must wait for kitty's own word.
#[track_caller]
fn await_releases(window: &Window) {
    window.transcript.until("releases", |it| it.keyboard_flags() == Some(30));
}

#[track_caller]
fn await_pause(window: &Window) {
    window.see("PAUSED").transcript.until("plain keys", |it| it.keyboard_flags() == Some(0));
}

fn start(window: &Window) {
    window.see("New game").focus().press("Return");
    window.transcript.until("the game", |it| !it.shows("New game"));
    see_square_at(window, 4);
    await_releases(window);
}

#[test]
fn a_held_key_shifts_until_it_is_released() {
    let home = Home::new();
    let window = Window::open(&home, KITTY, &format!("{GAME} --queue OO --das 300 --arr 10"));
    start(&window);
    // The game's own auto-shift is the only one here: it ignores the keyboard's repeats.
    see_square_at(window.run("xdotool keydown Left"), 0);
    see_square_at(window.run("xdotool keyup Left keydown period"), 8);
    see_square_at(window.run("xdotool keyup period key Left"), 7);
    see_square_at(window.press("Left Left"), 5);
    see_square_at(window.press(&format!("Num_Lock {KEYPAD_POINT}")), 6);
}

#[test]
fn a_russian_layout_plays_pauses_suspends_and_quits() {
    let ways_to_quit: [fn(&Window); 3] = [
        |window| _ = window.press(Q),
        |window| _ = window.press(&format!("ctrl+{C}")),
        |window| {
            await_pause(window.press(P));
            window.press(Q);
        },
    ];
    for quit in ways_to_quit {
        let home = Home::new();
        let commands = format!("set -m; {GAME} --queue OO; echo away; read line; fg; read line");
        let window = Window::open(&home, KITTY, &commands);
        start(&window);
        window.run("setxkbmap ru");
        see_square_at(window.press(&format!("{COMMA} shift+{COMMA}")), 2);
        see_square_at(window.press(RIGHT_BRACKET), 8);
        see_square_at(window.press(D), 4);
        await_pause(window.press(&format!("ctrl+{Z}")).see("away").press("Return"));
        await_releases(window.press(P));
        quit(&window);
        window.see("pieces 1");
    }
}

/// Plays through ssh, ends the client between `before` and `after`, and types `reset`.
fn reset_works_after_a_cut(before: impl Fn(&Window), after: impl Fn(&Window)) {
    let server = Server::start("");
    let ssh = server.client("-t", &format!("'{GAME} --queue OO'"));
    let arguments: Vec<_> = ssh.get_args().map(|it| it.to_str().unwrap()).collect();
    server.home.write("client", format!("echo $$ >pid; exec ssh {}", arguments.join(" ")));
    // The cursor may be left near the edge, where the prompt would wrap.
    let commands = "sh client; echo; PS1='local> ' PROMPT_COMMAND='history 1 >last' bash --norc";
    let window = Window::open(&server.home, KITTY, commands);
    start(&window);
    before(&window);
    signal(server.home.read("pid").trim().parse().unwrap(), libc::SIGTERM);
    after(window.see("local>"));
    window.press("r e s e t Return").transcript.until("a clean shell", |transcript| {
        let last = std::fs::read_to_string(server.home.path("last")).unwrap_or_default();
        last.ends_with(" reset\n") && transcript.screen().trim() == "local>"
    });
}

#[test]
fn after_a_link_is_cut_in_a_pause_the_shell_takes_reset() {
    reset_works_after_a_cut(|window| await_pause(window.press("p")), |_| {});
}

#[test]
fn after_a_link_is_cut_in_play_the_manuals_keys_bring_the_shell_back() {
    reset_works_after_a_cut(|_| {}, |window| _ = window.press("ctrl+shift+Delete ctrl+c"));
}
