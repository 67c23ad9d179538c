//! Inside real mosh, tmux and screen. They answer the game's probes themselves, and outlive a link.

use crate::harness::{FIVE_SQUARES, GAME, Home, Link, Player, Transcript};

const TMUX: &str = "tmux -S socket -f tmux.conf";

fn home() -> Home {
    let home = Home::new();
    home.write("tmux.conf", "set -g status off\nset -g default-terminal tmux-256color\n");
    home.write(".screenrc", "startup_message off\n");
    home
}

fn client(home: &Home, command_line: &str) -> Player {
    let mut words = command_line.split(' ');
    let mut command = home.program(words.next().unwrap());
    command.args(words).env("SCREENDIR", home.path("screens"));
    command.env("MOSH_SERVER_NETWORK_TMOUT", "60");
    Player::spawn(command, (80, 24), Link::PERFECT)
}

/// Clears two lines, checks the picture, and leaves a fast game running.
fn play_in(home: &Home, multiplexer: &str) -> (Player, Transcript) {
    let transcript = Transcript::of(home, &format!("{GAME} -l 9 --queue OOOOO; read line"));
    let mut player = client(home, &format!("{multiplexer} {}", Transcript::COMMAND.join(" ")));
    player.see("New game").see("BEST HERE");
    player.until("the menu, whole", |it| it.screen() == transcript.screen());
    player.press(&format!("\r{FIVE_SQUARES}")).see("Double 1").see("┌──");
    (player, transcript)
}

fn finish(player: &mut Player, transcript: &Transcript) {
    player.see("PAUSED").see("No keys");
    player.until("the pause, whole", |it| it.screen() == transcript.screen());
    player.press("\x03").see("lines 2").press("\r").exit_status();
}

#[test]
fn a_game_in_mosh_pauses_while_its_client_is_gone() {
    let home = home();
    let (mut player, transcript) =
        play_in(&home, "mosh --local --predict=never --bind-server=127.0.0.1 127.0.0.1 --");
    // No other client can take a mosh session over, so this one goes to sleep as a laptop does.
    player.signal(libc::SIGSTOP);
    transcript.see("No keys");
    finish(player.signal(libc::SIGCONT), &transcript);
}

#[test]
fn a_game_in_tmux_pauses_when_its_client_is_killed() {
    let home = home();
    let (player, transcript) = play_in(&home, &format!("{TMUX} new"));
    drop(player);
    transcript.see("No keys");
    finish(&mut client(&home, &format!("{TMUX} attach")), &transcript);
}

#[test]
fn a_game_in_screen_pauses_when_its_client_is_hung_up_on() {
    let home = home();
    let (mut player, transcript) = play_in(&home, "screen");
    player.hang_up().exit_status();
    transcript.see("No keys");
    finish(&mut client(&home, "screen -d -r"), &transcript);
}

#[test]
fn it_plays_in_colour_inside_tmux() {
    let home = home();
    home.write("game", format!("{GAME} -C -U --queue OOOOOO; read line"));
    let mut player = client(&home, &format!("{TMUX} new sh game"));
    player.see("New game").press(&format!("\r{FIVE_SQUARES}")).see("Points 280").see("▔▔▔▔");
    assert!(
        player.cells().iter().any(|cell| cell.pen().foreground() == Some(avt::Color::Indexed(75)))
    );
    player.press("q").see("Score 280, lines 2").press("\r").exit_status();
}
