//! The names of guests, and the limits that a login cannot escape by making up more of them.

use crate::simulated_players::{World, against, named_room};
use tetrominotris::engine::{Micros, Preset};
use tetrominotris::net::frame;
use tetrominotris::net::hub::{Hub, HubKind};
use tetrominotris::net::listing::Waiting;
use tetrominotris::net::peer_message::{EndReason, FromCaller};
use tetrominotris::net::protocol::{PeerId, Reply, VERSION};
use tetrominotris::person::{GuestName, shortened};

#[test]
fn a_name_is_a_word_and_never_a_path_or_another_persons_name() {
    let parsed = |text| GuestName::parse(text).map(|name| name.as_str().to_owned());
    assert_eq!(
        ["Ann", "ZOË", "mary-ann_2.b"].map(parsed),
        ["ann", "zoë", "mary-ann_2.b"].map(|it| Some(it.into()))
    );
    let too_long = "a".repeat(17);
    for text in [
        "",
        ".",
        "..",
        "../x",
        "a/b",
        "a\\b",
        "-x",
        "a b",
        "a,b",
        "bot:hard",
        "a@b",
        "a\x1b[2J",
        "a\u{202e}",
        "a\u{2215}b",
        "名前",
        &too_long,
    ] {
        assert_eq!(GuestName::parse(text), None, "{text:?}");
    }
}

#[test]
fn a_shortened_guest_still_cannot_pass_for_a_login() {
    assert_eq!(
        [12, 10, 8, 6, 4].map(|width| shortened("arcade/ann", width)),
        ["arcade/ann", "arcade/ann", "arc~/ann", "a~/ann", "a~/a"]
    );
    assert_eq!([shortened("ab/maximilian", 8), shortened("maximilian", 4)], ["ab/maxi~", "maxi"]);
    assert_eq!(
        ["arcade/maximilian", "alice/maximilian"].map(|it| shortened(it, 11)),
        ["arcade/max~", "alice/maxi~"]
    );
}

#[test]
fn a_hub_joins_the_callers_guest_to_the_login_that_the_system_reports() {
    let mut caller = Hub::new(HubKind::Game, GuestName::parse("ann").as_ref());
    caller.add_dialled(PeerId::Dialled(1), Some(()));
    caller.send(PeerId::Dialled(1), b"hello").unwrap();
    let mut forged = vec![VERSION];
    frame::write(&Some("../root"), &mut forged);
    frame::write(&&b"hello"[..], &mut forged);

    let mut room = Hub::new(HubKind::Room, None);
    for (index, bytes) in [&caller.peers[0].outbox, &forged].into_iter().enumerate() {
        room.accept((), "arcade".into(), Micros::ZERO);
        bytes.iter().for_each(|&byte| room.bytes_arrived(index, &[byte], Micros::ZERO));
    }
    let called = Reply::Called {
        id: PeerId::Accepted(1),
        user: "arcade/ann".into(),
        bytes: b"hello".into(),
    };
    assert_eq!((&room.replies[..], room.peers[1].is_closed), (&[called][..], true));
}

#[test]
fn removing_a_guest_keeps_out_their_whole_login_unless_the_opener_is_of_it_too() {
    let is_let_in_after_removal = |opener, newcomer| {
        let mut world = World::default();
        world.gather(&[opener, "arcade/pest"], &named_room("club"));
        let pest = world.people[1].client().admission.unwrap().member;
        world.tell(0, FromCaller::Remove(pest));
        world.gather(&[newcomer], &named_room("club"));
        world.people[2].client().view.end != Some(EndReason::Removed)
    };
    assert!(
        !is_let_in_after_removal("bob", "arcade/other")
            && is_let_in_after_removal("bob", "cyd/pest")
    );
    assert!(
        !is_let_in_after_removal("arcade/ann", "arcade/pest")
            && is_let_in_after_removal("arcade/ann", "arcade/other")
    );
}

#[test]
fn new_guest_names_give_a_login_no_more_invitations_to_show() {
    let mut world = World::default();
    world.add("player", Micros::ZERO);
    world.network(0).waiting = Some(Waiting::ForAnyone);
    world.wake(0);
    let mut is_shown = |index| {
        world.gather(&[&format!("pest/g{index}")], &against(&["player"], Preset::Modern));
        let is_shown = world.network(0).invitations.shown().is_some();
        world.leave(index);
        world.run_for(Micros::millis(100));
        is_shown
    };
    assert_eq!([1, 2, 3, 4].map(&mut is_shown), [true, true, true, false]);
}
