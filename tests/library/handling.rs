//! Held keys, keys typed ahead, and keys that the terminal repeats.

use crate::support::{bot_game, setup};
use tetrominotris::engine::Input::{
    HardDrop, Hold, Left, Right, RightWall, RotateClockwise, SoftDrop, SonicDrop,
};
use tetrominotris::engine::*;
use tetrominotris::play::absence::LastInput;
use tetrominotris::play::log::LogEntry;
use tetrominotris::ui::input::controls::Controls;
use tetrominotris::ui::input::key::{Key, KeyAction, Keystroke};

struct Hands {
    engine: GameEngine,
    controls: Controls,
}

impl Hands {
    fn new(preset: Preset, queue: &str, handling: Handling) -> Self {
        let setup = Setup { size: Size::new(40, 20), ..setup(preset, queue, "") };
        Self { controls: Controls::new(handling), ..Self::of(&setup) }
    }

    fn of(setup: &Setup) -> Self {
        Self { engine: GameEngine::new(setup), controls: Controls::new(setup.rules().handling) }
    }

    /// A key that goes down this long before the game starts.
    fn press_early(&mut self, input: Input, millis: u64) -> &mut Self {
        let stroke = Self::stroke(input, KeyAction::Press);
        self.controls.stroke_during_countdown(
            &self.engine,
            stroke,
            input,
            Micros::ZERO,
            Micros::millis(millis),
        );
        self
    }

    fn under(preset: Preset, queue: &str) -> Self {
        Self::new(preset, queue, preset.rules().handling)
    }

    fn at(&mut self, millis: u64) -> &mut Self {
        self.controls.advance(&mut self.engine, Micros::millis(millis));
        self
    }

    fn stroke(input: Input, action: KeyAction) -> Keystroke {
        let key = Key::Function(LogEntry::Input(input).code());
        Keystroke { action, physical: Some(key), ..Keystroke::tap(key) }
    }

    fn send(&mut self, stroke: Keystroke, input: Input) -> &mut Self {
        let now = self.engine.now();
        self.controls.stroke(&mut self.engine, stroke, input, now);
        self
    }

    fn press(&mut self, input: Input) -> &mut Self {
        self.send(Self::stroke(input, KeyAction::Press), input)
    }

    /// As a terminal with no releases sends it.
    fn tap(&mut self, input: Input) -> &mut Self {
        self.send(Keystroke::tap(Key::Enter), input)
    }

    fn release(&mut self, input: Input) -> &mut Self {
        self.controls.release(&self.engine, Self::stroke(input, KeyAction::Release));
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
    assert_eq!(hands.press(Right).send(Hands::stroke(Right, KeyAction::Repeat), Right).shift(), 1);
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
    assert_eq!((hands.controls.next_input(&hands.engine), hands.at(900).shift()), (None, 1));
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
    let mut hands = Hands { engine: GameEngine::new(&setup), controls };
    for input in [Left, HardDrop, Right, HardDrop, HardDrop, HardDrop] {
        hands.tap(input);
    }
    assert_eq!(hands.pieces(), 2);
    assert_eq!(hands.at(500).pieces(), 4);
}

/// The keys with which the bot wins a sprint, without those that only hurry a piece down.
fn winning_keys(setup: &Setup) -> Option<Vec<Input>> {
    let session = bot_game(setup.clone(), 200);
    let keys: Vec<Input> = session.log().records().filter_map(|it| it.entry.input()).collect();
    (!keys.contains(&SoftDrop)).then_some(keys)
}

/// Sprints whose pieces fall too slowly for gravity to change what the keys do.
fn sprints() -> impl Iterator<Item = (Setup, Vec<Input>)> {
    let setups = (0..).map(|seed| Setup::new(Preset::Modern, Mode::Sprint, seed));
    setups.filter_map(|setup| Some((setup.clone(), winning_keys(&setup)?))).take(6)
}

#[test]
fn a_winning_sequence_wins_at_twelve_keys_a_second() {
    for (setup, keys) in sprints() {
        let mut hands = Hands::of(&setup);
        keys.iter().zip(0..).for_each(|(&key, index)| _ = hands.at(index * 83).tap(key));
        assert_eq!(hands.at(100_000).engine.outcome(), Some(Outcome::Won), "{}", setup.seed);
    }
}

#[test]
fn however_a_winning_sequence_is_cut_into_reads_and_delayed_within_a_clear_it_wins() {
    let mut random = RandomStream::new(1);
    for (setup, keys) in sprints() {
        for _ in 0..50 {
            let (mut hands, mut millis) = (Hands::of(&setup), 0);
            let longest_read = 1 + random.below(30);
            for &key in &keys {
                if random.below(longest_read) == 0 {
                    let is_clearing = hands.engine.sprite().is_none();
                    millis += 1 + random.below(if is_clearing { 200 } else { 40 }) as u64;
                }
                hands.at(millis).tap(key);
            }
            assert_eq!(hands.at(100_000).engine.outcome(), Some(Outcome::Won), "{}", setup.seed);
        }
    }
}

#[test]
fn a_drop_key_that_is_held_for_real_drops_no_more_than_its_first_repeat() {
    let mut hands = Hands::under(Preset::Classic, "OOOOOOO");
    hands.tap(Left).at(50).tap(HardDrop);
    (0..30).for_each(|repeat| _ = hands.at(550 + repeat * 33).tap(HardDrop));
    assert_eq!(hands.at(3000).pieces(), 2);
}

#[test]
fn only_keys_in_the_last_moment_of_a_countdown_are_for_the_first_piece() {
    let mut hands = Hands::under(Preset::Modern, "O");
    hands.press_early(Left, 900).release(Left).press_early(Right, 300).release(Right);
    assert_eq!(hands.at(0).shift(), 1);
}

#[test]
fn a_direction_held_through_the_countdown_is_charged() {
    let (shift_delay, shift_interval) = (Micros::millis(500), Micros::ZERO);
    let handling = Handling { shift_delay, shift_interval, ..Preset::Modern.rules().handling };
    let held_for = |millis| {
        let mut hands = Hands::new(Preset::Modern, "O", handling);
        hands.press_early(Left, millis);
        [0, 199, 200].map(|millis| hands.at(millis).shift())
    };
    assert_eq!([held_for(900), held_for(300)], [[-19; 3], [-1, -1, -19]]);
}

#[test]
fn a_turn_or_a_hold_that_is_down_at_the_spawn_applies_once() {
    let facing = |hands: &Hands| hands.engine.sprite().unwrap().orientation;
    let mut hands = Hands::under(Preset::Modern, "ITT");
    hands.press_early(RotateClockwise, 1000).press_early(Hold, 900).at(0).release(Hold);
    assert_eq!(
        (hands.engine.current_piece().piece, facing(&hands)),
        (Piece::T, Orientation::Right)
    );
    assert_eq!(facing(hands.at(300).press(HardDrop)), Orientation::Right);

    let mut hands = Hands::of(&setup(Preset::Modern, "IT", "###....###"));
    assert_eq!(
        facing(hands.press(HardDrop).at(0).press(RotateClockwise).at(300)),
        Orientation::Right
    );
}

#[test]
fn a_turn_that_is_merely_slow_to_come_up_does_not_turn_the_next_piece() {
    let mut hands = Hands::under(Preset::Modern, "TT");
    hands.press(RotateClockwise).at(80).press(HardDrop);
    assert_eq!(hands.at(90).engine.sprite().unwrap().orientation, Orientation::Up);
}

#[test]
fn a_hard_drop_that_was_meant_for_a_piece_that_locked_by_itself_is_dropped() {
    for (round_trip, millis, pieces) in
        [(0, 540, 1), (0, 600, 2), (200, 790, 1), (200, 800, 2), (5000, 1000, 2)]
    {
        let mut hands = Hands::under(Preset::Modern, "OOO");
        hands.controls.round_trip = Micros::millis(round_trip);
        assert_eq!(
            hands.tap(SonicDrop).at(millis).tap(HardDrop).pieces(),
            pieces,
            "{round_trip} {millis}"
        );
    }
}

#[test]
fn a_repeating_down_stops_at_the_lock_where_the_rules_say_so_until_it_is_pressed_again() {
    for preset in [Preset::Classic, Preset::Nes, Preset::Handheld] {
        for gap in [20, 33, 90] {
            let mut hands = Hands::under(preset, "OOO");
            (0..3000 / gap).for_each(|repeat| _ = hands.at(repeat * gap).tap(SoftDrop));
            let row = hands.at(3150).engine.sprite().unwrap().top_row();
            assert!(hands.pieces() == 1 && row < 6, "{preset:?} {gap}: row {row}");
            assert_eq!(hands.tap(SoftDrop).engine.sprite().unwrap().top_row(), row + 1);
        }
    }
    let mut hands = Hands::under(Preset::Modern, "OOO");
    (0..90).for_each(|repeat| _ = hands.at(repeat * 33).tap(SoftDrop));
    assert_eq!(hands.pieces(), 2);
}

#[test]
fn under_nes_no_key_moves_faster_than_a_controller_could() {
    let mut hands = Hands::under(Preset::Nes, "O");
    hands.tap(RightWall);
    assert_eq!([0, 99, 100, 1000].map(|millis| hands.at(millis).shift()), [1, 1, 2, 11]);

    let mut hands = Hands::under(Preset::Nes, "O");
    (0..4).for_each(|_| _ = hands.tap(Left));
    assert_eq!([0, 33, 34, 500].map(|millis| hands.at(millis).shift()), [-1, -1, -2, -4]);

    let mut hands = Hands::under(Preset::Nes, "O");
    hands.tap(SonicDrop);
    let rows = [0, 340, 700].map(|millis| hands.at(millis).engine.sprite().unwrap().top_row());
    assert_eq!((rows, hands.pieces()), ([3, 13, 20], 0));

    let (shift_delay, shift_interval) = (Micros::ZERO, Micros::ZERO);
    let handling = Handling { shift_delay, shift_interval, ..Preset::Nes.rules().handling };
    assert_eq!(Hands::new(Preset::Nes, "O", handling).press(Left).at(100).shift(), -4);
}

#[test]
fn a_slide_to_the_wall_ends_with_its_piece() {
    let mut hands =
        Hands::of(&Setup { size: Size::new(40, 20), level: 19, ..setup(Preset::Nes, "OO", "") });
    hands.tap(SoftDrop).tap(RightWall).at(1000);
    assert_eq!((hands.pieces(), hands.shift()), (1, 0));
}

/// How many pieces have locked when a game that is left alone pauses, if it does.
fn pieces_at_pause(mut engine: GameEngine, touch: LastInput) -> Option<u32> {
    while let Some(deadline) = engine.next_deadline() {
        if touch.pause_at(&engine).is_some_and(|at| at < deadline) {
            return Some(engine.scoreboard().pieces());
        }
        engine.tick(deadline, None);
    }
    None
}

#[test]
fn a_game_that_is_left_alone_pauses_before_a_third_untouched_piece_locks() {
    for &preset in Preset::ALL {
        for level in [1, preset.rules().levels.highest_start] {
            let engine = Hands::of(&Setup { level, ..setup(preset, "", "") }).engine;
            assert_eq!(
                pieces_at_pause(engine.clone(), LastInput::touching_piece(&engine)),
                Some(3),
                "{preset:?}"
            );
        }
    }
}

#[test]
fn an_untouched_piece_ends_the_game_only_within_two_seconds_of_a_key() {
    let high = crate::support::rows("#########.", 16);
    for (level, paused) in [(0, Some(1)), (9, None)] {
        let engine = Hands::of(&Setup { level, ..setup(Preset::Classic, "OOO", &high) }).engine;
        assert_eq!(pieces_at_pause(engine.clone(), LastInput::touching_piece(&engine)), paused);
    }
}

/// An I that falls beside a wall with a slot in it, one row high, at the NES's speed for a level.
fn beside_a_slot(level: u32) -> Hands {
    let wall = crate::support::rows("###.......", 6);
    Hands::of(&Setup { level, ..setup(Preset::Nes, "I", &format!("{wall}/........../{wall}")) })
}

/// Runs on until the I has locked, and tells whether it went into the slot.
fn is_tucked(hands: &mut Hands) -> bool {
    let mut millis = hands.engine.now().as_millis();
    while hands.pieces() == 0 {
        millis += 1;
        hands.at(millis);
    }
    hands.engine.scoreboard().last_lock.unwrap().is_tucked
}

/// When the I, whose first wait is 96 frames, is just below the top of the wall.
fn level_with_the_wall(hands: &mut Hands) -> u64 {
    (1500..).find(|&millis| hands.at(millis).engine.sprite().unwrap().top_row() >= 9).unwrap()
}

#[test]
fn under_nes_a_key_that_is_held_against_a_wall_tucks_every_time() {
    for (level, lateness) in [(18, 0..200), (19, 0..130), (29, 0..60)] {
        for late in lateness {
            let mut hands = beside_a_slot(level);
            let millis = level_with_the_wall(&mut hands) + late;
            assert!(is_tucked(hands.at(millis).press(Left)), "level {level}, {late} ms");
        }
    }
    let mut hands = beside_a_slot(18);
    let millis = level_with_the_wall(&mut hands);
    assert!(!is_tucked(hands.press(Left).at(millis + 100).release(Left)));
}

#[test]
fn under_nes_a_key_that_the_terminal_repeats_slowly_tucks_every_time_but_a_tap_does_not() {
    for late in 0..83 {
        let mut hands = beside_a_slot(18);
        let start = level_with_the_wall(&mut hands) + late;
        (0..5).for_each(|repeat| _ = hands.at(start + 83 * repeat).tap(Left));
        assert!(is_tucked(&mut hands), "{late} ms");
    }
    let mut hands = beside_a_slot(18);
    let millis = level_with_the_wall(&mut hands) + 270;
    assert!(!is_tucked(hands.at(millis).tap(Left)));
}

#[test]
fn under_nes_a_charge_waits_through_the_entry_delay() {
    let mut hands = Hands::of(&setup(Preset::Nes, "OO", ""));
    hands.press(Left).press(SoftDrop);
    let has_spawned = |hands: &Hands| hands.pieces() == 1 && hands.engine.sprite().is_some();
    let spawn = (0..).find(|&millis| has_spawned(hands.at(millis))).unwrap();
    let column = |hands: &Hands| hands.engine.sprite().unwrap().cells().map(|it| it.x).min();
    assert_eq!([18, 90, 118].map(|it| column(hands.at(spawn + it)).unwrap()), [3, 3, 2]);
}
