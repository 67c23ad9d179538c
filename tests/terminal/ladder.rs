//! Rated matches between real processes.

use crate::harness::{Home, Link, Player, TOP_OUT, all_see, stdout};
use crate::versus::{await_round, has_landed_piece};
use std::fs::File;
use tetrominotris::sys::users::own_login;

/// Plays until both have placed a piece, and then lets the second lose both rounds.
pub fn play_until_first_wins(pair: &mut [Player]) {
    await_round(pair);
    pair[0].press("[d");
    all_see(pair, |index, it| has_landed_piece(it, index));
    pair[1].press(TOP_OUT);
    await_round(pair);
    pair[1].press(TOP_OUT);
    all_see(pair, |index, it| it.shows(["You win", "You lose"][index]));
}

fn duel(home: &Home, flags: &str) -> [Player; 2] {
    [["ann", "bob"], ["bob", "ann"]].map(|[guest, other]| {
        let flags =
            format!("--hiscores scores --guest {guest} --versus {}/{other} {flags}", own_login());
        Player::spawn(home.game(&flags), (80, 24), Link::PERFECT)
    })
}

/// Plays a match while the score file is locked. Dropping the returned file releases the lock.
fn duel_while_locked(home: &Home) -> ([Player; 2], File) {
    home.write("scores", "");
    let holder = File::open(home.path("scores")).unwrap();
    holder.lock().unwrap();
    let mut pair = duel(home, "");
    play_until_first_wins(&mut pair);
    pair[0].see("not on the ladder");
    (pair, holder)
}

#[test]
fn a_match_is_recorded_once_and_its_result_shows_the_change_in_rating() {
    let home = Home::new();
    let mut pair = duel(&home, "");
    play_until_first_wins(&mut pair);
    pair[0].see("Rating 1553 (+53)").see("1st of 2 on the ladder");
    pair[1].see("Rating 1447 (-53)").see("2nd of 2 on the ladder");
    assert_eq!(home.read("scores").matches("match=").count(), 1);
    assert!(
        stdout(&home.run("--standings --hiscores scores"))
            .contains(&format!("1  {}/ann", own_login()))
    );
}

#[test]
fn holding_the_lock_only_delays_a_match_and_the_room_stays_until_it_is_recorded() {
    let home = Home::new();
    let (mut pair, holder) = duel_while_locked(&home);
    pair.iter_mut().for_each(|player| _ = player.quit());
    drop(holder);
    pair[0].until("the room to close", |_| home.rooms().is_empty());
    assert_eq!(home.read("scores").matches("match=").count(), 1);
}

#[test]
fn a_match_of_players_who_are_unlisted_is_not_recorded() {
    let home = Home::new();
    let mut pair = duel(&home, "--unlisted");
    play_until_first_wins(&mut pair);
    pair[0].see("Not rated: you are unlisted.");
    assert!(!home.read("scores").contains("match="));
}

#[test]
fn a_result_gets_its_rating_when_the_match_is_recorded_late() {
    let home = Home::new();
    let (mut pair, holder) = duel_while_locked(&home);
    drop(holder);
    pair[0].see("Rating 1553 (+53)");
}
