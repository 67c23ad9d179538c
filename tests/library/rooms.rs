//! Rooms on a simulated host: gathering, choosing, arriving late, inviting, and what others can send.

use crate::simulated_players::{Person, World, against, named_room, plan};
use crate::support::mutated;
use std::cmp::Ordering;
use tetrominotris::bot::Pace;
use tetrominotris::engine::{Game, Input, Micros, Preset, RandomStream};
use tetrominotris::net::frame;
use tetrominotris::net::listing::Waiting;
use tetrominotris::net::peer_message::{EndReason, FromCaller, RoomPlan, ToCaller};
use tetrominotris::net::protocol::{Address, PeerId, Reply, Request};
use tetrominotris::net::room_state::{RoomKey, Token, VisitId};
use tetrominotris::net::room_visit::{Destination, Invitee};
use tetrominotris::play::check;
use tetrominotris::play::versus::{Forfeit, MatchPhase, MatchSettings, SeatIndex, Strength};

const MOMENT: Micros = Micros::millis(300);
const USERS: [&str; 9] = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];

fn names(person: &Person) -> Vec<&str> {
    person.room().iter().flat_map(|room| &room.members).map(|it| it.name.as_str()).collect()
}

fn room_of(count: usize) -> World {
    let mut world = World::default();
    world.gather(&USERS[..count], &named_room("club"));
    world
}

fn room_address(world: &World) -> Address {
    *world.host.rooms.keys().next().unwrap()
}

/// Lets everyone but `winner` top out, until the match is over.
fn let_win(world: &mut World, winner: usize) {
    for (index, person) in world.people.iter_mut().enumerate() {
        person.gives_up_at = if index == winner { Micros::seconds(3600) } else { Micros::ZERO };
    }
    world.wait_for("the end", |world| {
        world.people.iter().all(|it| it.state().is_some_and(|it| it.is_over()))
    });
    world.run_for(MOMENT);
}

#[test]
fn a_match_starts_when_at_least_two_are_there_and_all_are_ready() {
    let mut world = room_of(1);
    world.act(0, |visit, _| visit.set_ready(true));
    world.gather(&["b", "c"], &named_room("CLUB"));
    world.act(1, |visit, _| visit.set_ready(true));
    world.run_for(MOMENT);
    assert_eq!((names(&world.people[0]), world.people[0].state()), (vec!["a", "b", "c"], None));
    assert_eq!(world.next_event(), None, "a waiting room wakes nobody");
    world.leave(2);
    world.run_for(MOMENT);
    assert_eq!(world.people[0].state().unwrap().players.len(), 2);
}

#[test]
fn only_the_opener_chooses_and_the_next_takes_over_when_they_leave() {
    let mut world = room_of(3);
    let race = MatchSettings { level: 18, rounds_to_win: 3, preset: Preset::Nes };
    let choices = |world: &World| {
        let last = world.people[2].client().admission.unwrap().member;
        [FromCaller::Choose(race), FromCaller::AddBot(Strength::Hard), FromCaller::Remove(last)]
    };
    world.act(1, |visit, _| visit.set_ready(true));
    choices(&world).into_iter().for_each(|choice| world.tell(1, choice));
    world.run_for(MOMENT);
    assert_eq!(
        (names(&world.people[1]).len(), world.people[1].room().unwrap().settings.preset),
        (3, Preset::Modern)
    );
    world.leave(0);
    world.run_for(MOMENT);
    choices(&world).into_iter().for_each(|choice| world.tell(1, choice));
    world.run_for(MOMENT);
    assert_eq!(
        (names(&world.people[1]), world.people[1].room().unwrap().settings),
        (vec!["b", "bot:hard"], race)
    );
    assert_eq!(world.people[1].state(), None, "a change of rules must be agreed to");
    world.gather(&["c"], &named_room("club"));
    assert_eq!([2, 3].map(|it| world.people[it].client().view.end), [Some(EndReason::Removed); 2]);
    world.leave(1);
    world.run_for(MOMENT);
    assert!(world.host.rooms.is_empty());
}

#[test]
fn a_latecomer_watches_then_plays_and_the_room_keeps_the_score() {
    let mut world = room_of(2);
    world.start_match();
    world.run_for(Micros::seconds(3));
    world.gather(&["c"], &named_room("club"));
    let watched = world.people[2].client().view.board(SeatIndex(1)).unwrap();
    assert!(
        watched.engine().scoreboard().pieces() > 2 && world.people[2].client().own_seat().is_none()
    );
    let_win(&mut world, 1);
    world.start_match();
    assert_eq!(world.people[2].client().own_seat(), Some(SeatIndex(2)));
    let_win(&mut world, 1);
    world.leave(1);
    world.gather(&["b"], &named_room("club"));
    let wins: Vec<_> = world.people[0]
        .room()
        .unwrap()
        .members
        .iter()
        .map(|it| (it.name.as_str(), it.wins))
        .collect();
    assert_eq!(wins, [("a", 0), ("c", 0), ("b", 2)]);
    assert_eq!(
        world.host.results_of(room_address(&world)).bytes,
        [],
        "every seat has stored its results"
    );
}

#[test]
fn a_ninth_person_waits_for_a_seat() {
    let mut world = room_of(9);
    world.start_match();
    assert_eq!(
        (world.people[8].state().unwrap().players.len(), world.people[8].client().own_seat()),
        (8, None)
    );
}

#[test]
fn people_who_name_each_other_at_any_moments_all_start_in_one_room() {
    for seed in 0..200 {
        let (mut world, mut random) = (World::default(), RandomStream::new(seed));
        let users = &USERS[..2 + random.below(4)];
        world.host.seed = seed;
        for user in users {
            let person = world.add(user, Micros::millis(random.below(300) as u64));
            let others: Vec<&str> = users.iter().copied().filter(|other| other != user).collect();
            world.go(person, against(&others, Preset::Modern));
            world.run_for(Micros::millis(random.pick(&[0, 0, 100, 900])));
        }
        world.wait_for("the match", |world| world.people.iter().all(|it| it.held_seat.is_some()));
        assert!(
            world.people.iter().all(|it| it.state().unwrap().players.len() == users.len()),
            "seed {seed}"
        );
        world.run_for(Micros::seconds(4));
        assert_eq!(world.host.rooms.len(), 1, "seed {seed}");
    }
}

#[test]
fn someone_who_was_ready_in_a_smaller_room_is_ready_again_after_moving() {
    let mut world = World::default();
    world.gather(&["c"], &against(&["a", "b"], Preset::Modern));
    world.gather(&["b"], &against(&["c"], Preset::Modern));
    world.gather(&["a"], &against(&["b", "c", "d"], Preset::Modern));
    world.gather(&["d"], &against(&["a"], Preset::Modern));
    world.wait_for("a match of four", |world| {
        world.people.iter().all(|it| it.state().is_some_and(|it| it.players.len() == 4))
    });
}

#[test]
fn the_first_to_ask_chooses_the_rules_unless_the_other_brings_more_seats() {
    for (bots, preset) in [(vec![], Preset::Turbo), (vec![Strength::Easy], Preset::Nes)] {
        let (mut world, seats) = (World::default(), 2 + bots.len());
        world.gather(&["a"], &against(&["b"], Preset::Turbo));
        let plan = RoomPlan { bots, ..plan(None, MatchSettings::new(Preset::Nes)) };
        world.gather(
            &["b"],
            &Destination::Planned {
                plan,
                invitees: vec![Invitee { user: "a".into(), game: None }],
            },
        );
        world.run_for(MOMENT);
        assert!(world.people.iter().all(|it| {
            it.state().is_some_and(|it| (it.settings.preset, it.players.len()) == (preset, seats))
        }));
    }
}

#[test]
fn a_room_without_a_name_is_only_for_those_who_are_invited() {
    let mut world = World::default();
    world.gather(&["a"], &against(&["b"], Preset::Modern));
    world.gather(&["c"], &against(&["a"], Preset::Modern));
    assert_eq!([0, 1].map(|it| names(&world.people[it]).len()), [1, 1]);
    assert_eq!(world.network(0).invitations.shown().unwrap().user, "c");
    let (room, stranger) =
        (world.people[0].client().admission.unwrap().room.address, world.add("b", Micros::ZERO));
    let call = world
        .network(stranger)
        .calls
        .call(room, FromCaller::Join { token: Token(1), visit: VisitId(1), key: Some(RoomKey(1)) });
    world.run_for(MOMENT);
    assert_eq!(format!("{:?}", world.network(stranger).calls.collect(call)), "[End(Refused)]");
}

/// Has one person invite another and withdraw that, every second. Returns how often it was shown.
fn pester(world: &mut World, seconds: u32) -> usize {
    let address = world.host.games[1].hub.unwrap();
    let invite_once = |_: &u32| {
        [true, false].map(|_| {
            world.act(0, |visit, network| visit.toggle_invitation(address, network));
            world.run_for(Micros::millis(500));
            world.network(1).invitations.shown().is_some()
        }) == [true, false]
    };
    (0..seconds).filter(invite_once).count()
}

#[test]
fn invitations_cannot_be_used_to_pester_someone_who_waits() {
    let mut world = room_of(1);
    let waiter = world.add("b", Micros::ZERO);
    world.network(waiter).waiting = Some(Waiting::ForAnyone);
    world.run_for(MOMENT);
    assert_eq!([pester(&mut world, 50), pester(&mut world, 120)], [3, 2]);
}

#[test]
fn an_invitation_stands_until_its_sender_has_gone_and_leads_into_their_room() {
    let mut world = room_of(1);
    for user in ["b", "c"] {
        let person = world.add(user, Micros::ZERO);
        world.network(person).waiting = Some(Waiting::ForAnyone);
        world.run_for(MOMENT);
        let address = world.host.games[person].hub.unwrap();
        world.act(0, |visit, network| visit.toggle_invitation(address, network));
    }
    world.run_for(Micros::seconds(600));
    let invitation = world.network(1).invitations.shown().unwrap().invitation.clone();
    world.go(1, Destination::Invited(invitation));
    world.run_for(MOMENT);
    assert_eq!(names(&world.people[0]), ["a", "b"]);
    assert!(world.network(1).invitations.all().is_empty());
    world.host.cut(0, true);
    world.run_for(MOMENT);
    assert!(world.network(2).invitations.all().is_empty());
}

#[test]
fn after_a_pause_all_clocks_agree_again_and_no_move_is_lost() {
    let mut world = room_of(2);
    world.start_match();
    world.run_for(Micros::seconds(1));
    world.host.games[1].up.is_stalled = true;
    world.run_for(Micros::seconds(1));
    let played: Vec<_> =
        world.people[1].client().seat.as_ref().unwrap().session.log().records().collect();
    world.people[1].is_suspended = true;
    world.host.cut(1, false);
    world.run_for(Micros::seconds(10));
    assert_eq!(world.people[0].state().unwrap().phase, MatchPhase::Paused);
    world.people[1].is_suspended = false;
    world.host.reconnect(1);
    world.wake(1);
    world.run_for(Micros::seconds(5));
    let [ours, theirs] = [0, 1]
        .map(|it| world.people[it].client().seat.as_ref().unwrap().time(world.host.now).unwrap());
    assert!(ours.0.abs_diff(theirs.0) < 50_000, "{ours:?} {theirs:?}");
    let seen: Vec<_> =
        world.people[0].client().view.board(SeatIndex(1)).unwrap().log().records().collect();
    assert!(seen.starts_with(&played));
}

#[test]
fn a_rematch_after_a_match_of_one_round_starts_without_a_pause() {
    let mut world = room_of(2);
    world.tell(
        0,
        FromCaller::Choose(MatchSettings {
            rounds_to_win: 1,
            ..MatchSettings::new(Preset::Modern)
        }),
    );
    world.start_match();
    let_win(&mut world, 0);
    world.people[1].gives_up_at = Micros::seconds(3600);
    world.start_match();
    world.run_for(Micros::seconds(5));
    assert_eq!(world.people[0].state().unwrap().announcement, 1);
}

#[test]
fn a_game_whose_link_comes_back_does_not_take_the_seat_from_the_login_that_replaced_it() {
    let mut world = room_of(2);
    world.start_match();
    world.people[1].is_suspended = true;
    world.host.cut(1, false);
    let newer = world.add("b", Micros::ZERO);
    world.go(newer, Destination::Rejoin(world.people[1].held_seat.unwrap()));
    world.run_for(Micros::seconds(4));
    world.people[1].is_suspended = false;
    world.host.reconnect(1);
    world.wake(1);
    world.run_for(Micros::seconds(4));
    assert_eq!(
        [1, newer].map(|it| world.people[it].client().view.end),
        [Some(EndReason::Replaced), None]
    );
    assert_eq!(world.people[0].state().unwrap().phase, MatchPhase::Running);
}

#[test]
fn a_seat_that_never_heard_of_the_match_is_in_nobodys_tally() {
    let mut world = room_of(3);
    world.act(2, |visit, _| visit.set_ready(true));
    world.run_for(MOMENT);
    world.people[2].is_suspended = true;
    world.people[1].gives_up_at = Micros::ZERO;
    (0..2).for_each(|person| world.act(person, |visit, _| visit.set_ready(true)));
    world.wait_for("the end", |world| !world.people[0].ends.is_empty());
    let result = world.people[0].ends[0].result.as_ref().unwrap();
    assert_eq!(result.comparisons(SeatIndex(0)), [(SeatIndex(1), Ordering::Greater)]);
    assert_eq!(result.comparisons(SeatIndex(2)), []);
}

#[test]
fn a_seat_whose_connection_closes_while_the_room_runs_calls_again_and_plays_on() {
    let mut world = room_of(2);
    world.start_match();
    world.host.games[1].down.queue.push_back((world.host.now, Reply::Gone(PeerId::Dialled(1))));
    world.run_for(Micros::seconds(4));
    let state = world.people[1].state().unwrap();
    assert_eq!(
        (&state.phase, state.announcement, world.people[1].ends.len()),
        (&MatchPhase::Running, 3, 0)
    );
}

#[test]
fn a_result_stays_for_someone_who_dropped_out_however_many_others_do_so_that_evening() {
    let (mut world, mut seats) = (room_of(1), Vec::new());
    for _ in 0..150 {
        world.gather(&["a_guest_with_a_rather_long_name"], &named_room("club"));
        world.start_match();
        seats.extend(world.people[1].held_seat);
        world.host.cut(world.people.pop().unwrap().game, true);
        world.wait_for("the end", |world| world.people[0].ends.len() == seats.len());
    }
    let file = world.host.results_of(room_address(&world));
    assert!(file.bytes.len() > frame::PART_BYTES);
    for (seat, ended) in seats.iter().zip(&world.people[0].ends) {
        let id = seat.ticket.match_id;
        assert_eq!(file.clone().only(Some(id)).end_of(id).as_ref(), Some(ended));
    }
}

#[test]
fn three_draws_in_a_row_end_a_match() {
    let mut world = room_of(2);
    world.tell(
        0,
        FromCaller::Choose(MatchSettings { level: 19, ..MatchSettings::new(Preset::Nes) }),
    );
    world.people.iter_mut().for_each(|person| person.gives_up_at = Micros::ZERO);
    world.start_match();
    world.wait_for("the end", |world| !world.people[0].ends.is_empty());
    let result = world.people[0].ends[0].result.as_ref().unwrap();
    assert_eq!((&result.round_winners[..], result.winner()), (&[None; 3][..], None));
}

#[test]
fn a_room_cannot_seat_someone_who_never_said_that_they_were_ready() {
    let mut world = room_of(2);
    let ready = Request::Send {
        to: PeerId::Dialled(1),
        bytes: frame::encode(&vec![FromCaller::Ready(true)]),
    };
    world.host.games[1].up.queue.push_back((world.host.now, ready));
    world.act(0, |visit, _| visit.set_ready(true));
    world.wait_for("the match", |world| world.people[1].state().is_some());
    assert_eq!(world.people[1].held_seat, None);
}

#[test]
fn a_seat_that_floods_the_others_with_moves_is_put_out() {
    let mut world = room_of(2);
    world.start_match();
    while world.people[0].ends.is_empty() {
        assert!(world.host.now < Micros::seconds(15));
        world.act(1, |visit, _| {
            let Some(seat) = &mut visit.client.seat else { return };
            for input in [Input::Left, Input::Right].repeat(100) {
                seat.session.tick(Micros::ZERO, Some(input));
            }
        });
        world.run_for(Micros::millis(100));
    }
    let placings = &world.people[0].ends[0].result.as_ref().unwrap().placings;
    assert_eq!([placings[0].forfeit, placings[1].forfeit], [None, Some(Forfeit::InvalidMove)]);
}

#[test]
fn a_seat_in_a_room_of_eight_gets_under_ten_kilobytes_a_second_whatever_others_send() {
    let mut world = room_of(8);
    world.people.iter_mut().for_each(|person| person.pace = Pace::millis(250, 60));
    world.start_match();
    let (room, victim, vandal) =
        (room_address(&world), world.host.games[0].hub.unwrap(), world.add("x", Micros::ZERO));
    let before = world.host.games[0].bytes_received;
    for step in 0..1000 {
        let calls = &mut world.network(vandal).calls;
        let made = [
            calls.call(room, FromCaller::Watch),
            calls.call(
                room,
                FromCaller::Join { token: Token(step), visit: VisitId(step), key: None },
            ),
            calls.call(victim, FromCaller::Watch),
        ];
        world.wake(vandal);
        world.run_for(Micros::millis(10));
        made.into_iter().for_each(|call| world.network(vandal).calls.hang_up(call));
    }
    let bytes = world.host.games[0].bytes_received - before;
    assert!((10_000..100_000).contains(&bytes), "{bytes} bytes in ten seconds");
    assert_eq!(world.people[0].state().unwrap().announcement, 1, "the match was never paused");
}

#[test]
fn whatever_one_seat_sends_the_others_get_a_result_and_keep_their_seats() {
    for seed in 0..150 {
        let (mut world, mut random) = (room_of(3), RandomStream::new(seed));
        world.host.seed = seed;
        world
            .people
            .iter_mut()
            .for_each(|it| it.gives_up_at = Micros::millis(random.below(2000) as u64));
        world.start_match();
        while world.people[..2].iter().any(|it| it.ends.is_empty()) {
            assert!(world.host.now < Micros::seconds(900), "seed {seed}");
            world.host.games[2].delay = Micros::millis(40);
            world.run_for(Micros::millis(30));
            for (_, request) in
                world.host.games[2].up.queue.iter_mut().filter(|_| random.below(8) == 0)
            {
                if let Request::Send { bytes, .. } = request {
                    *bytes = mutated(bytes, &mut RandomStream::new(world.host.now.0 ^ seed));
                }
            }
        }
        assert_eq!(world.people[0].ends, world.people[1].ends);
        let placings = &world.people[0].ends[0].result.as_ref().unwrap().placings;
        assert_eq!([placings[0].forfeit, placings[1].forfeit], [None::<Forfeit>; 2], "seed {seed}");
    }
}

#[test]
fn whatever_a_room_sends_a_game_survives_and_its_own_log_stays_valid() {
    for seed in 0..300 {
        let (mut world, mut random) = (room_of(2), RandomStream::new(seed));
        world.people[0].gives_up_at = Micros::ZERO;
        world.host.games[1].delay = Micros::millis(40);
        (0..2).for_each(|person| world.act(person, |visit, _| visit.set_ready(true)));
        for _ in 0..300 {
            world.run_for(Micros::millis(30));
            for (_, reply) in &mut world.host.games[1].down.queue {
                let Reply::Data { bytes, .. } = reply else { continue };
                // Most changes make a batch unreadable, so only those that get past that are kept.
                let changed = mutated(bytes, &mut random);
                if random.below(4) == 0 && frame::decode::<Vec<ToCaller>>(&changed).is_ok() {
                    *bytes = changed;
                }
            }
        }
        let logs = world.people[1].rounds.iter().map(|round| round.ours.log());
        assert!(logs.into_iter().all(|log| check::verify(log, 0).is_ok()), "seed {seed}");
    }
}
