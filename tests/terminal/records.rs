//! The replays of records.

use crate::harness::{BACK, Home, Link, Player, TOP_OUT, stderr, stdout};
use std::fs;

/// A home with a record in `table`, and without the player's own log of it. Returns the record's id.
fn with_a_record(home: &Home) -> String {
    let mut player = home.play("--hiscores table -l 7");
    player.press(TOP_OUT).see("initials").press("xyz").see("[ XYZ ]").save_initials();
    player.see("Others can watch this game").quit();
    assert_eq!(fs::read(home.path("table.replays")).unwrap(), fs::read(&home.logs()[0]).unwrap());
    fs::remove_dir_all(home.state("")).unwrap();
    let printed = stdout(&home.run("--scores --hiscores table"));
    let [.., start, id] = printed.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("{printed}")
    };
    assert_eq!(start, "7");
    id.into()
}

#[test]
fn a_record_is_played_from_its_row_and_by_its_id() {
    let home = Home::new();
    let id = with_a_record(&home);
    assert!(stdout(&home.run(&format!("--verify {id} --hiscores table"))).contains("level 7"));
    Player::spawn(home.game(&format!("--replay {id} --hiscores table")), (80, 24), Link::PERFECT)
        .see("take over");
    let mut player = home.open("--hiscores table");
    player.select("High scores").press("\r").see("Start Level").see("> 1 XYZ").see(" 7 7 ");
    player.press("\r").see("take over").press(BACK).see("> 1 XYZ");
}

#[test]
fn a_record_whose_log_is_gone_or_damaged_keeps_its_place() {
    let home = Home::new();
    let id = with_a_record(&home);
    let mut flipped = fs::read(home.path("table.replays")).unwrap();
    *flipped.last_mut().unwrap() ^= 1;
    for replays in [flipped, Vec::new()] {
        home.write("table.replays", replays);
        assert!(
            stderr(&home.run(&format!("--verify {id} --hiscores table")))
                .contains("no record with a replay")
        );
        home.open("--hiscores table")
            .select("High scores")
            .press("\r")
            .see("> 1 XYZ")
            .press("\r")
            .see("No replay");
    }
}

#[test]
fn a_link_in_place_of_the_replay_file_is_not_followed() {
    let home = Home::new();
    home.write("precious", "mine");
    std::os::unix::fs::symlink("precious", home.path("table.replays")).unwrap();
    let mut player = home.play("--hiscores table");
    player.press(TOP_OUT).see("initials").save_initials().see("Play again");
    assert!(
        !player.shows("Others can watch")
            && home.read("precious") == "mine"
            && home.read("table").contains("score=")
    );
}
