//! What comes out of a real PulseAudio server.

use crate::harness::hearing::{has_pitch, peak, samples_in};
use crate::harness::{Distant, GAME, Link, Player, SoundServer, TOP_OUT, children_of, threads_of};
use std::time::Duration;
use tetrominotris::sound::{Mixer, SoundEffect};

/// This seed opens with the minuet.
const MUSIC: &str = "--music --seed 1";
const BELL: &str = "\x07";

/// Leaves out the gaps that a busy machine causes, and with them any rests.
fn without_gaps(samples: &[i16]) -> Vec<i16> {
    let runs = samples.chunk_by(|&one, &other| one == 0 && other == 0);
    runs.filter(|run| run.len() < 16).flatten().copied().collect()
}

fn await_sound(player: &mut Player, server: &SoundServer) {
    let mark = server.recorded();
    player.until("sound", |_| peak(&server.since(mark)) > 0);
}

/// Waits for the player to disconnect, and then for half a second of pure silence to be recorded.
#[track_caller]
fn await_silence(player: &mut Player, server: &SoundServer) {
    player.until("the player to go", |_| server.stream_count() == 0).until("silence", |_| {
        server
            .recorded()
            .checked_sub(samples_in(500))
            .is_some_and(|at| peak(&server.since(at)) == 0)
    });
}

/// Presses keys, and waits until these effects have been recorded sample for sample.
#[track_caller]
fn hear(player: &mut Player, server: &SoundServer, keys: &str, effects: &[SoundEffect]) {
    let (mark, mut mixer, mut expected) = (server.recorded(), Mixer::default(), Vec::new());
    effects.iter().for_each(|&effect| mixer.play(effect));
    while !mixer.is_silent() {
        expected.extend(mixer.next_block().into_iter().filter(|&sample| sample != 0));
    }
    // Only the second half is looked for, as earlier effects may overlap the first.
    let expected = &expected[expected.len() / 2..];
    player.press(keys).until(&format!("{effects:?}"), |_| {
        let mut heard = server.since(mark);
        heard.retain(|&sample| sample != 0);
        heard.windows(expected.len()).any(|window| window == expected)
    });
}

#[test]
fn the_tune_has_its_pitches_at_their_times_and_quickens_on_a_high_stack() {
    let [g3, a3, b3, c4, g4, a4, b4, c5, d5, e5, f_sharp5, g5] =
        [196.0, 220.0, 246.9, 261.6, 392.0, 440.0, 493.9, 523.3, 587.3, 659.3, 740.0, 784.0];
    let melody =
        [d5, d5, g4, a4, b4, c5, d5, d5, g4, 0.0, g4, 0.0, e5, e5, c5, d5, e5, f_sharp5, g5];
    let bass = [g3, g3, g3, g3, a3, a3, b3, b3, b3, b3, b3, b3, c4, c4, c4, c4, c4, c4, b3];
    for (height, step) in [(1, samples_in(215)), (14, samples_in(172))] {
        let server = SoundServer::start();
        server.home.write("board", "#.........\n".repeat(height));
        let mut player = server.open(&format!("{MUSIC} --board board"));
        assert!(children_of(player.id()).is_empty(), "the menu has no music");
        player.start().until("three bars", |_| {
            server.recorded() > melody.len() * step
                && without_gaps(&server.since(0)).len() > melody.len() * step
        });
        let heard = without_gaps(&server.since(0));
        assert!((4000..16_000).contains(&peak(&heard)));
        for (index, window) in heard.chunks(step).take(melody.len()).enumerate() {
            for hertz in [melody[index], bass[index]].into_iter().filter(|&hertz| hertz > 0.0) {
                assert!(
                    has_pitch(window, hertz),
                    "no {hertz} Hz in step {index} at height {height}"
                );
            }
        }
    }
}

#[test]
fn effects_follow_the_keys_and_take_the_place_of_the_bell() {
    let server = SoundServer::start();
    server.home.write("board", "#########.\n".repeat(4));
    let mut player = server.open("--sound --rules modern --board board --queue IO");
    hear(player.start(), &server, "s", &[SoundEffect::Turn]);
    hear(&mut player, &server, "s", &[SoundEffect::Turn]);
    hear(&mut player, &server, "s", &[SoundEffect::Turn]);
    hear(&mut player, &server, "]d", &[SoundEffect::Quad]);
    hear(&mut player, &server, "d", &[SoundEffect::Lock]);
    hear(&mut player, &server, TOP_OUT, &[SoundEffect::End]);
    await_silence(&mut player, &server);
    assert!(peak(&server.since(0)) < 30_000 && !player.has_received(BELL));
}

#[test]
fn a_challenge_both_rings_and_sounds_and_a_match_ends_in_a_fanfare() {
    let server = SoundServer::start();
    let join =
        |flags| Player::spawn(server.connect(server.home.game(flags)), (80, 24), Link::PERFECT);
    let mut busy = join("--versus --sound");
    busy.see("Nobody else").select("Play alone").press("\r").see("New game");
    let mut challenger = join("--versus");
    challenger.see(&crate::waiting::opponent()).press("\r");
    hear(&mut busy, &server, "", &[SoundEffect::Challenge]);
    assert!(busy.has_received(BELL));
    busy.press("\t");
    let mut pair = [busy, challenger];
    crate::versus::await_round(&mut pair);
    let [mut busy, mut challenger] = pair;
    challenger.press("q\r");
    hear(&mut busy, &server, "", &[SoundEffect::Win]);
}

#[test]
fn a_pause_is_silent_and_costs_nothing_and_the_mute_key_ends_the_thread() {
    let server = SoundServer::start();
    let mut player = server.open(MUSIC);
    let id = player.id();
    // Other threads come and go, so this one is found by its name and not by counting them.
    let has_sound_thread = || {
        let mut names = threads_of(id).into_iter().flat_map(|it| std::fs::read(it.join("comm")));
        names.any(|name| name == b"sound\n")
    };
    await_sound(player.start(), &server);
    assert!(has_sound_thread());
    await_silence(player.press("p").see("PAUSED"), &server);
    player.until("the player to end", |_| children_of(id).is_empty());
    let wakeups = || -> Vec<String> {
        let statuses = threads_of(id).into_iter().map(|it| it.join("status"));
        let text: String = statuses.flat_map(std::fs::read_to_string).collect();
        text.lines().filter(|line| line.starts_with("voluntary")).map(String::from).collect()
    };
    player.settle();
    let (before, mark) = (wakeups(), server.recorded());
    player.until("a second to be recorded", |_| server.recorded() >= mark + samples_in(1000));
    assert_eq!((wakeups(), peak(&server.since(mark))), (before, 0));

    await_sound(player.press("p"), &server);
    await_silence(player.press("m").see("Sound is off"), &server);
    player.until("the thread to end", |_| !has_sound_thread());
    await_sound(player.press("m"), &server);
}

#[test]
fn every_way_of_leaving_is_silent() {
    let server = SoundServer::start();
    let ways: [fn(&mut Player) -> &mut Player; 6] = [
        |player| player.press("q"),
        |player| player.press("\x03"),
        |player| player.signal(libc::SIGTERM),
        |player| player.signal(libc::SIGHUP),
        |player| player.signal(libc::SIGKILL),
        |player| player.hang_up(),
    ];
    for leave in ways {
        let mut player = server.open(MUSIC);
        await_sound(player.start(), &server);
        leave(&mut player).exit_status();
        await_silence(&mut player, &server);
    }
}

#[test]
fn a_suspended_game_is_silent_and_plays_again_when_it_is_resumed() {
    let server = SoundServer::start();
    let mut shell = server.connect(server.home.program("/bin/sh"));
    shell.arg("-i").env("PS1", "shell> ");
    let mut player = Player::spawn(shell, (80, 24), Link::PERFECT);
    await_sound(
        player.see("shell>").press(&format!("{GAME} {MUSIC}\r")).see("New game").start(),
        &server,
    );
    await_silence(player.press("\x1a").see("Stopped"), &server);
    await_silence(player.press("fg\r").see("PAUSED"), &server);
    await_sound(player.press("p"), &server);
    player.press("q").see("Score 0");
}

#[test]
fn a_server_that_dies_costs_one_message_and_the_game_goes_on() {
    let server = SoundServer::start();
    let mut player = server.open(&format!("{MUSIC} --queue O"));
    player.start().until("a bar", |_| without_gaps(&server.since(0)).len() > samples_in(500));
    crate::harness::signal(server.id(), libc::SIGKILL);
    player.see("The sound has stopped").press("[").see_piece("##........").quit();
    assert_eq!(player.count_received("tetrominotris: The sound has stopped"), 1);
}

#[test]
fn a_game_for_a_distant_host_plays_here() {
    let (server, distant) = (SoundServer::start(), Distant::start(Duration::ZERO));
    server.home.lend("ssh");
    let game = server.connect(distant.game(&server.home, MUSIC));
    let mut player = Player::spawn(game, (80, 24), Link::PERFECT);
    await_sound(player.see("New game").start(), &server);
    assert!(!player.shows("cannot"));
}
