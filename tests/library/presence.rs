//! A link that goes silent, and the keys that are typed meanwhile.

use tetrominotris::engine::Micros;
use tetrominotris::ui::link::flow_control::FlowControl;
use tetrominotris::ui::link::presence::{LinkChange, Presence};

const NOW: Micros = Micros::seconds(5);

/// A terminal that answered once, and has now left two probes unanswered.
fn gone_silent() -> (Presence, FlowControl) {
    let (mut presence, mut flow) = (Presence::default(), FlowControl::default());
    flow.probe_sent(Micros::ZERO);
    assert_eq!(presence.answered(&mut flow, Micros::ZERO), None);
    flow.probe_sent(Micros::seconds(1));
    assert_eq!(presence.check(&flow, Micros::seconds(2)), None);
    assert_eq!(presence.check(&flow, NOW), Some(LinkChange::Lost));
    assert_eq!(presence.check(&flow, NOW), None);
    flow.probe_sent(NOW);
    (presence, flow)
}

#[test]
fn keys_are_dropped_until_the_terminal_has_shown_the_pause() {
    let (mut presence, mut flow) = gone_silent();
    presence.game_paused();
    assert_eq!(presence.answered(&mut flow, NOW), None);
    assert!(!presence.accepts_key(false, &mut flow, NOW));
    assert_eq!(presence.answered(&mut flow, NOW), Some(LinkChange::Restored));
    assert!(presence.accepts_key(false, &mut flow, NOW));
}

#[test]
fn a_lone_pause_key_resumes_but_a_late_answer_shows_that_it_was_typed_blind() {
    let (mut presence, mut flow) = gone_silent();
    presence.game_paused();
    assert!(presence.accepts_key(true, &mut flow, NOW));
    assert_eq!((presence.check(&flow, NOW), presence), (None, Presence::AssumedPresent));
    assert_eq!(presence.answered(&mut flow, NOW), Some(LinkChange::Lost));
}

#[test]
fn an_answer_to_a_later_probe_is_an_ordinary_one() {
    let (mut presence, mut flow) = gone_silent();
    assert!(presence.accepts_key(false, &mut flow, NOW));
    flow.probe_sent(NOW * 2);
    presence.check(&flow, NOW * 2);
    assert_eq!((presence.answered(&mut flow, NOW * 2), presence), (None, Presence::Present));
}

#[test]
fn an_answer_ends_a_silence() {
    let (mut presence, mut flow) = gone_silent();
    assert_eq!(presence.answered(&mut flow, NOW * 2), Some(LinkChange::Restored));
}
