//! How long the first connection to a host may take, on a clock that the test supplies.

use tetrominotris::engine::Micros;
use tetrominotris::net::client_link::{ClientLink, LinkError};
use tetrominotris::net::first_dial::{FirstDial, Prompting};

/// Returns the second at which the game gives up on a host that never answers, if it does within an hour.
/// `prompting` gives ssh's state at each second.
fn gives_up_at(stderr: &str, prompting: impl Fn(u64) -> Prompting) -> Option<u64> {
    let (mut dial, mut link) = (FirstDial::new(None, Micros::ZERO), ClientLink::new(Micros::ZERO));
    (1..3600).find(|&second| {
        dial.observe(prompting(second), stderr, Micros::seconds(second));
        link.welcome_due_at = Some(dial.gives_up_at());
        link.check(Micros::seconds(second)) == Err(LinkError::Timeout)
    })
}

#[test]
fn a_silent_host_gets_ten_seconds_after_the_last_prompt() {
    assert_eq!(gives_up_at("", |_| Prompting::No), Some(10));
    assert_eq!(gives_up_at("Warning: added a key\n", |_| Prompting::No), Some(10));
    let for_a_minute = |second| if second <= 60 { Prompting::Yes } else { Prompting::No };
    assert_eq!(gives_up_at("", for_a_minute), Some(70));
}

#[test]
fn a_prompt_or_what_may_be_one_gets_all_the_time_that_it_needs() {
    assert_eq!(gives_up_at("", |_| Prompting::Yes), None);
    assert_eq!(gives_up_at("", |_| Prompting::Unknown), None);
    assert_eq!(gives_up_at("To log in, visit this page\n", |_| Prompting::No), None);
}

#[test]
fn the_hint_is_printed_once_and_the_messages_of_ssh_after_a_second() {
    let mut dial = FirstDial::new(Some("hint".into()), Micros::ZERO);
    let mut at =
        |millis| dial.observe(Prompting::No, "touch\x1b the key\n", Micros::millis(millis));
    assert_eq!(at(250), ["hint"]);
    assert!(at(1000).is_empty());
    assert_eq!(at(1250), ["touch? the key"]);
    assert!(at(5000).is_empty());
}
