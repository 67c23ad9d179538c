//! Held keys, bursts of keys, and a drop key that the terminal repeats.

use crate::support::setup;
use tetrominotris::engine::Input::{HardDrop, Left, Right, RotateClockwise, SoftDrop};
use tetrominotris::engine::*;
use tetrominotris::ui::input::controls::Controls;
use tetrominotris::ui::input::key::{Key, Motion, Stroke};

struct Hands {
    engine: GameEngine,
    controls: Controls,
}

impl Hands {
    fn new(preset: Preset, queue: &str, handling: Handling) -> Self {
        let setup = Setup { size: Size::new(40, 20), ..setup(preset, queue, "") };
        Self {
            engine: GameEngine::new(&setup, WordSize::Optimal),
            controls: Controls::new(handling),
        }
    }

    fn under(preset: Preset, queue: &str) -> Self {
        Self::new(preset, queue, preset.rules().handling)
    }

    fn at(&mut self, millis: u64) -> &mut Self {
        self.controls.advance(&mut self.engine, Micros::millis(millis));
        self
    }

    fn stroke(input: Input, motion: Motion) -> Stroke {
        let key = Key::Char(format!("{input:?}").chars().nth(1).unwrap());
        Stroke { key, motion, physical: Some(key), base_layout: None }
    }

    fn send(&mut self, stroke: Stroke, input: Input) -> &mut Self {
        let now = self.engine.now();
        self.controls.stroke(&mut self.engine, stroke, input, now);
        self
    }

    fn press(&mut self, input: Input) -> &mut Self {
        self.send(Self::stroke(input, Motion::Press), input)
    }

    /// As a terminal with no releases sends it.
    fn tap(&mut self, input: Input) -> &mut Self {
        self.send(Stroke::tap(Key::Enter), input)
    }

    fn release(&mut self, input: Input) -> &mut Self {
        self.controls.release(&self.engine, Self::stroke(input, Motion::Release));
        self
    }

    /// Columns to the right of where pieces spawn.
    fn shift(&self) -> i32 {
        self.engine.sprite().unwrap().at.x - 18
    }

    fn pieces(&self) -> u32 {
        self.engine.scoreboard().pieces()
    }
}

#[test]
fn a_held_key_shifts_at_the_rule_sets_rates_until_it_is_released() {
    let mut hands = Hands::under(Preset::Modern, "O");
    hands.press(Right);
    assert_eq!([166, 167, 199, 200, 233].map(|millis| hands.at(millis).shift()), [1, 2, 2, 3, 4]);
    assert_eq!(hands.release(Right).at(900).shift(), 4);

    let mut hands = Hands::under(Preset::Nes, "O");
    hands.press(Left);
    assert_eq!(
        [266, 267, 366, 367, 466].map(|millis| hands.at(millis).shift()),
        [-1, -2, -2, -3, -4]
    );
}

#[test]
fn without_releases_a_key_is_never_taken_to_be_held() {
    assert_eq!(Hands::under(Preset::Modern, "O").tap(Right).at(900).shift(), 1);
}

#[test]
fn the_terminals_own_repeats_add_nothing_to_a_held_key() {
    let mut hands = Hands::under(Preset::Modern, "O");
    assert_eq!(hands.press(Right).send(Hands::stroke(Right, Motion::Repeat), Right).shift(), 1);
}

#[test]
fn a_held_direction_survives_a_turn_and_the_next_spawn() {
    let mut hands = Hands::under(Preset::Modern, "TT");
    assert_eq!(hands.press(Right).at(170).press(RotateClockwise).at(200).shift(), 3);
    assert_eq!(hands.press(HardDrop).at(233).shift(), 1);
}

#[test]
fn the_newer_direction_wins_and_the_older_one_takes_over_again() {
    let mut hands = Hands::under(Preset::Modern, "O");
    assert_eq!(hands.press(Right).at(100).press(Left).at(267).shift(), -1);
    assert_eq!(hands.release(Left).at(434).shift(), 0);
}

#[test]
fn an_interval_of_zero_goes_straight_to_the_wall() {
    let handling = Handling { shift_interval: Micros::ZERO, ..Preset::Modern.rules().handling };
    assert_eq!(Hands::new(Preset::Modern, "O", handling).press(Left).at(167).shift(), -19);
}

#[test]
fn no_key_stays_down_once_all_are_let_go() {
    let mut hands = Hands::under(Preset::Modern, "O");
    hands.press(Right).press(SoftDrop).controls.release_all();
    assert_eq!((hands.controls.next_repeat(), hands.at(900).shift()), (None, 1));
}

#[test]
fn a_held_soft_drop_is_twenty_times_gravity_under_modern_rules() {
    assert_eq!(
        Hands::under(Preset::Modern, "O").press(SoftDrop).at(500).engine.scoreboard().score,
        11
    );
}

#[test]
fn an_nes_soft_drop_must_be_pressed_again_for_each_piece() {
    let mut hands = Hands::under(Preset::Nes, "OO");
    assert_eq!(hands.press(SoftDrop).at(598).pieces(), 0);
    assert_eq!(hands.at(600).pieces(), 1);
    assert_eq!(hands.at(1400).engine.sprite().unwrap().top_row(), 2);
}

#[test]
fn a_repeating_drop_key_drops_once_but_quick_presses_all_count() {
    for (gap, pieces) in [(33, 1), (90, 1), (120, 6)] {
        let mut hands = Hands::under(Preset::Classic, "OOOOOOO");
        (0..6).for_each(|press| _ = hands.at(press * gap).tap(HardDrop));
        assert_eq!(hands.pieces(), pieces, "{gap} ms apart");
    }
}

#[test]
fn a_hiccup_in_the_link_does_not_let_a_held_drop_key_through() {
    let mut hands = Hands::under(Preset::Classic, "OOOOOOO");
    for millis in [0, 33, 66, 99, 132, 330, 330, 330, 330, 363] {
        hands.at(millis).tap(HardDrop);
    }
    assert_eq!(hands.pieces(), 1);
    assert_eq!(hands.at(800).tap(HardDrop).pieces(), 2);
}

#[test]
fn keys_in_one_burst_all_apply_even_across_a_line_clear() {
    let setup = Setup { size: Size::new(4, 20), ..setup(Preset::Classic, "OOOO", "") };
    let controls = Controls::new(Preset::Classic.rules().handling);
    let mut hands = Hands { engine: GameEngine::new(&setup, WordSize::Optimal), controls };
    for input in [Left, HardDrop, Right, HardDrop, HardDrop, HardDrop] {
        hands.tap(input);
    }
    assert_eq!(hands.pieces(), 2);
    assert_eq!(hands.at(500).pieces(), 4);
}
