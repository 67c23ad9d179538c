//! Which matches are rated, how they are recorded, and the ratings that follow from them.

use crate::club::{finished, rated_match, unlisted};
use crate::simulated_players::{World, named_room};
use crate::standings::{EVERYONE, Host};
use std::fs::{self, File};
use std::io::ErrorKind;
use tetrominotris::engine::{Game, Input, Micros, RandomStream};
use tetrominotris::net::peer_message::FromCaller;
use tetrominotris::play::standings::{Entry, ListId, ListingChoice, Merit, Rating};
use tetrominotris::play::versus::Strength;
use tetrominotris::store::checksummed_line;
use tetrominotris::store::high_scores::purge;

fn rating_of(host: &Host, person: &str) -> Option<Rating> {
    let own = host.page(ListId::Ladder, EVERYONE, person).own?;
    if let Merit::Rating(rating) = own.row.merit { Some(rating) } else { None }
}

#[test]
fn a_win_gains_what_the_loss_costs_and_an_upset_moves_ratings_further() {
    let host = Host::with([finished(&["ann", "bob"])]);
    assert_eq!(host.rows(ListId::Ladder), ["1 ann 1553", "2 bob 1447"]);
    assert_eq!(
        rating_of(&host, "bob"),
        Some(Rating { points: 1447, last_change: -53, played: 1, won: 0 })
    );
    let change_after = |order: [&str; 2]| {
        let host = Host::with([finished(&["ann", "bob"]), finished(&order)]);
        rating_of(&host, order[0]).unwrap().last_change
    };
    assert!((1..change_after(["bob", "ann"])).contains(&change_after(["ann", "bob"])));
}

#[test]
fn a_match_of_several_ranks_them_by_place_and_a_draw_has_no_winner() {
    let mut draw = rated_match(&["x", "y"]);
    draw.seats[1].place = 1;
    let host = Host::with([finished(&["ann", "bob", "cyd"]), Entry::Match(draw)]);
    let rows = ["1 ann 1605", "2 bob 1500", "2 x 1500", "2 y 1500", "5 cyd 1395"];
    assert_eq!(host.rows(ListId::Ladder), rows);
    assert_eq!(["ann", "bob", "x"].map(|it| rating_of(&host, it).unwrap().won), [1, 0, 0]);
}

#[test]
fn over_many_matches_the_ladder_finds_who_is_stronger_and_still_moves() {
    let (people, mut random) = (["weak", "fair", "good", "best"], RandomStream::new(1));
    let duel = |_| {
        let (one, gap) = (random.below(4), 1 + random.below(3));
        let other = (one + gap) % 4;
        let (weaker, stronger) = (people[one.min(other)], people[one.max(other)]);
        let is_upset = random.below(1 + 3usize.pow(one.abs_diff(other) as u32)) == 0;
        finished(&if is_upset { [weaker, stronger] } else { [stronger, weaker] })
    };
    let host = Host::with((0..2000).map(duel).chain([finished(&["weak", "best"])]));
    let page = host.page(ListId::Ladder, EVERYONE, "weak");
    assert!(page.rows.iter().map(|it| &it.name).eq(people.iter().rev()), "{page:?}");
    assert!(rating_of(&host, "weak").unwrap().last_change > 5);
}

#[test]
fn a_match_is_recorded_once_and_only_under_the_lock() {
    let (host, rated) = (Host::with([finished(&["cyd", "dee"])]), rated_match(&["ann", "bob"]));
    let holder = File::open(host.path()).unwrap();
    holder.lock().unwrap();
    assert_eq!(host.file().add_match(&rated, 0).unwrap_err().kind(), ErrorKind::WouldBlock);
    drop(holder);
    (0..2).for_each(|_| host.file().add_match(&rated, 0).unwrap());
    assert_eq!(host.line_count(), 2);
    host.append([Entry::Match(rated)]);
    assert_eq!(rating_of(&host, "ann").unwrap().played, 1, "a repeated line counts once");
}

#[test]
fn someone_who_was_unlisted_is_left_out_but_not_someone_who_chose_that_while_losing() {
    let host = Host::with([unlisted("ann", true)]);
    let size_at_start = host.path().metadata().unwrap().len();
    host.append([unlisted("dee", true)]);
    for people in [&["ann", "bob"][..], &["bob", "ann", "cyd"], &["cyd", "dee"]] {
        host.file().add_match(&rated_match(people), size_at_start).unwrap();
    }
    assert_eq!(fs::read_to_string(host.path()).unwrap().matches("ann").count(), 1);
    assert_eq!(rating_of(&host, "dee"), None);
    host.append([unlisted("ann", false), unlisted("dee", false)]);
    let played = ["ann", "bob", "cyd", "dee"].map(|it| rating_of(&host, it).map(|it| it.played));
    assert_eq!(played, [None, Some(1), Some(2), Some(1)]);
}

#[test]
fn a_match_counts_towards_each_logins_share_and_a_guest_gets_only_part_of_that() {
    let host = Host::with([]);
    let mebibyte_of = |person: &str| {
        let padding = "x".repeat((1 << 20) - 200);
        checksummed_line::encode(&format!(
            "match=1\tended=0\trules=modern\tseat=1 {person}\tseat=2 z\t{padding}"
        ))
    };
    let full_guests = (0..17).map(|index| mebibyte_of(&format!("many/g{index}")));
    fs::write(
        host.path(),
        mebibyte_of("arcade/greedy").repeat(5) + &String::from_iter(full_guests),
    )
    .unwrap();
    host.file()
        .add_match(&rated_match(&["arcade/greedy", "many/new", "arcade/ann", "bob"]), 0)
        .unwrap();
    let text = fs::read_to_string(host.path()).unwrap();
    assert!(text.lines().last().unwrap().contains("modern\tseat=3 arcade/ann\tseat=4 bob\tcrc="));
    let choice = |is_unlisted| ListingChoice { person: "many".into(), is_unlisted };
    host.file().add_listing(&choice(true)).unwrap();
    assert!(host.file().add_listing(&choice(false)).is_err());
    assert!(
        host.file()
            .add_listing(&ListingChoice { person: "many/new".into(), is_unlisted: true })
            .is_err()
    );
}

#[test]
fn a_login_has_at_most_a_thousand_guests_in_the_file() {
    let host = Host::with((0..1000).map(|index| unlisted(&format!("many/g{index}"), false)));
    host.file()
        .add_match(&rated_match(&["many/new", "many/g999", "many", "arcade/new"]), 0)
        .unwrap();
    assert_eq!(host.rows(ListId::Ladder), ["1 many/g999 1605", "2 many 1500", "3 arcade/new 1395"]);
}

#[test]
fn purging_takes_a_guest_or_a_whole_login_out_of_its_matches_and_keeps_the_other_seats() {
    let host = Host::with([
        finished(&["arcade/ann", "bob", "cyd"]),
        finished(&["arcade/dee", "bob"]),
        finished(&["arcade2", "cyd"]),
        unlisted("arcade/ann", false),
    ]);
    let played = || ["arcade/dee", "bob", "cyd"].map(|it| rating_of(&host, it).map(|it| it.played));
    assert_eq!(purge(&host.path(), "arcade/ann").unwrap().lines, 2);
    assert_eq!(played(), [Some(1), Some(2), Some(2)]);
    assert_eq!(purge(&host.path(), "arcade").unwrap().lines, 1);
    assert_eq!((played(), host.line_count()), ([None, Some(1), Some(2)], 2));
}

/// Plays a match that the first person wins, and returns the rated seats of each recorded match.
fn rated_seats(
    people: &[&str],
    prepare: impl Fn(&mut World),
    interfere: impl Fn(&mut World),
) -> Vec<String> {
    let mut world = World::default();
    world.gather(people, &named_room("club"));
    prepare(&mut world);
    world.run_for(Micros::seconds(1));
    for (index, person) in world.people.iter_mut().enumerate().skip(1) {
        person.gives_up_at = Micros::seconds(20 - 5 * index as u64);
    }
    (0..people.len()).for_each(|person| world.act(person, |visit, _| visit.set_ready(true)));
    interfere(&mut world);
    world.run_for(Micros::seconds(200));
    let seats = world.host.rated.iter().flat_map(|it| &it.seats);
    seats.map(|it| format!("{} {}", it.place, it.person)).collect()
}

#[test]
fn a_room_rates_a_finished_match_between_people_once() {
    assert_eq!(rated_seats(&["a", "b", "c"], |_| {}, |_| {}), ["1 a", "2 b", "3 c"]);
    let quits = |world: &mut World| {
        world.run_for(Micros::seconds(6));
        world.leave(0);
    };
    assert_eq!(rated_seats(&["a", "b"], |_| {}, quits), ["2 a", "1 b"]);
}

#[test]
fn a_room_does_not_rate_a_bot_a_void_match_two_seats_or_someone_who_did_not_play() {
    let add_bot = |world: &mut World| world.tell(0, FromCaller::AddBot(Strength::Easy));
    assert_eq!(rated_seats(&["a", "b"], add_bot, |_| {}), [""; 0]);
    let cut_all = |world: &mut World| {
        world.run_for(Micros::seconds(6));
        (0..2).for_each(|game| world.host.cut(game, true));
    };
    assert_eq!(rated_seats(&["a", "b"], |_| {}, cut_all), [""; 0]);
    assert_eq!(rated_seats(&["a", "b", "b"], |_| {}, |_| {}), [""; 0]);
    let sleeps = |world: &mut World| world.people[2].is_suspended = true;
    assert_eq!(rated_seats(&["a", "b", "c"], |_| {}, sleeps), ["1 a", "2 b"]);
}

#[test]
fn a_seat_that_has_only_held_a_key_has_played() {
    let holds_a_key = |world: &mut World| {
        world.people[1].is_idle = true;
        world.run_for(Micros::seconds(4));
        world.act(1, |visit, _| {
            let session = &mut visit.client.seat.as_mut().unwrap().session;
            session.repeat(session.engine().now(), Input::Left);
        });
        world.run_for(Micros::seconds(1));
        world.leave(1);
    };
    assert_eq!(rated_seats(&["a", "b"], |_| {}, holds_a_key), ["1 a", "2 b"]);
    assert_eq!(rated_seats(&["a", "b"], |it| it.people[1].is_idle = true, |_| {}), [""; 0]);
}
