//! When a host is dialled again, and how.

use tetrominotris::engine::Micros;
use tetrominotris::net::redial::DialFailure::*;
use tetrominotris::net::redial::SshMasterUse::*;
use tetrominotris::net::redial::{DialFailure, RedialPolicy, SshMasterUse};

/// The approach of the attempt that follows each setback, until there is none.
fn attempts(setbacks: &[DialFailure]) -> Vec<SshMasterUse> {
    let mut redial = RedialPolicy::new(true);
    setbacks.iter().map_while(|&it| redial.wait_after(it).map(|_| redial.master_use)).collect()
}

#[test]
fn a_host_that_is_out_of_reach_is_tried_for_ever_but_less_and_less_often() {
    let mut redial = RedialPolicy::new(true);
    let waits = [Harmless; 7].map(|it| redial.wait_after(it).unwrap().as_seconds());
    assert_eq!(waits, [1, 2, 4, 8, 16, 30, 30]);
    redial.link_lasted(Micros::seconds(60));
    assert_eq!(redial.wait_after(Harmless), Some(Micros::millis(500)));
}

#[test]
fn a_refusal_ends_the_attempts_and_so_does_a_second_failure_that_could_be_one() {
    assert_eq!(attempts(&[LoginRefused, Harmless]), []);
    assert_eq!(attempts(&[Unexplained, Harmless, Unexplained, Harmless]), [AsConfigured; 2]);
}

#[test]
fn after_silence_the_master_is_left_out_unless_it_is_the_only_way_in() {
    assert_eq!(attempts(&[Silence, Harmless, Silence]), [WithoutMaster; 3]);
    let with_a_password = [Silence, LoginRefused, Silence, Unexplained];
    assert_eq!(attempts(&with_a_password), [WithoutMaster, OnlyThroughMaster, OnlyThroughMaster]);
}

#[test]
fn a_login_that_stalls_again_and_again_ends_the_attempts() {
    assert_eq!(attempts(&[Timeout; 9]), [WithoutMaster; 2]);
}

#[test]
fn a_silent_jump_host_is_tried_for_ever_without_its_master() {
    assert_eq!(
        attempts(&[Silence, ProxyTimeout, ProxyTimeout]),
        [WithoutMaster, WithoutJumpMaster, WithoutJumpMaster]
    );
}

#[test]
fn doing_without_a_jump_hosts_master_is_given_up_if_that_is_refused() {
    let (with, without) = (WithoutMaster, WithoutJumpMaster);
    assert_eq!(attempts(&[ProxyTimeout, Harmless, ProxyTimeout]), [without, with, without]);
    assert_eq!(attempts(&[ProxyTimeout, LoginRefused, ProxyTimeout]), [without, with, with]);
}
