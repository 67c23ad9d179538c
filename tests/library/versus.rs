//! The rules of a match: gravity, attacks, rounds, races and waiting. Most tests speak to the
//! referee directly, as its seats would.

use crate::simulated_players::plan;
use crate::support::header;
use tetrominotris::bot::{BotPlayer, Pace, Strategy};
use tetrominotris::engine::{Game, *};
use tetrominotris::net::local_room::LocalRoom;
use tetrominotris::net::peer_message::{FromCaller, RoomPlan};
use tetrominotris::net::room_client::{LogNaming, MatchEvent};
use tetrominotris::play::board_stream::{BoardSender, Records};
use tetrominotris::play::check;
use tetrominotris::play::session::Session;
use tetrominotris::play::versus::*;

const STEP: Micros = Micros::millis(50);

/// A referee, and each seat's own copy of its board.
struct Table {
    referee: Referee,
    boards: Vec<Session>,
    bots: Vec<BotPlayer>,
    silent: Vec<usize>,
    now: Micros,
}

fn seat(index: usize) -> SeatIndex {
    SeatIndex(index as u8)
}

impl Table {
    fn new(preset: Preset, seats: usize) -> Self {
        let player = |id| Player {
            member: MemberId(id),
            name: format!("user{id}"),
            bot: None,
            forfeit: None,
        };
        let (players, settings) =
            ((0..seats as u32).map(player).collect(), MatchSettings::new(preset));
        let referee =
            Referee::new(MatchId(1), settings, players, RandomStream::new(5), Micros::ZERO);
        let bots =
            (0..seats).map(|_| BotPlayer::new(&Strategy::ATTACKER, Pace::millis(10, 1))).collect();
        let boards = referee.boards().iter().map(|it| Session::new(it.header().clone())).collect();
        let mut table = Self { referee, boards, bots, silent: Vec::new(), now: Micros::ZERO };
        table.pass(COUNTDOWN);
        table
    }

    /// Lets time pass, during which every seat that is not silent answers the referee.
    fn pass(&mut self, time: Micros) {
        for _ in 0..time.0 / STEP.0 {
            self.now += STEP;
            let announcement = self.referee.state().announcement;
            for index in (0..self.boards.len()).filter(|it| !self.silent.contains(it)) {
                self.referee.receive_pong(seat(index), self.now, self.now);
                self.referee.receive_report(
                    seat(index),
                    Report { announcement, attention: Attention::Present },
                );
            }
            self.referee.advance(self.now);
        }
    }

    /// Sends the referee what a seat has done since it last did so.
    fn send(&mut self, index: usize) {
        let known = self.referee.boards()[index].record_count();
        let records = BoardSender::after(known, &self.boards[index])
            .next_records(&self.boards[index], 1 << 20);
        self.send_records(index, &records);
    }

    fn send_records(&mut self, index: usize, records: &Records) {
        self.referee.receive_records(
            seat(index),
            self.referee.state().round_id(),
            records,
            self.now,
        );
        self.referee.advance(self.now);
    }

    /// Has the bot play a seat until it has attacked, without telling the referee. Returns the rows.
    fn attack(&mut self, index: usize) -> u32 {
        let (board, before) =
            (&mut self.boards[index], self.referee.boards()[index].engine().rows_sent());
        while board.engine().rows_sent() == before {
            self.bots[index].step(board);
        }
        let rows = board.engine().rows_sent() - before;
        self.pass(Micros::millis(500));
        rows
    }

    fn take_garbage(&mut self, index: usize) -> u32 {
        let garbage = self.referee.attacks(seat(index)).next_garbage(self.boards[index].engine());
        self.boards[index].tick(Micros::ZERO, garbage);
        self.boards[index].engine().incoming_rows()
    }

    fn top_out(&mut self, index: usize, at: Micros) {
        while self.boards[index].engine().outcome().is_none() {
            let board = &mut self.boards[index];
            let next_piece_at = board.next_change().filter(|_| board.engine().sprite().is_none());
            board.tick(next_piece_at.unwrap_or(at), Some(Input::HardDrop));
        }
    }

    fn forfeits(&self) -> Vec<Option<Forfeit>> {
        self.referee.state().players.iter().map(|it| it.forfeit).collect()
    }
}

#[test]
fn gravity_rises_with_the_clock_alike_for_a_fast_player_and_a_slow_one() {
    let setup = MatchSettings { level: 3, ..MatchSettings::new(Preset::Modern) }.setup(1);
    let levels = [Pace::millis(100, 10), Pace::millis(1500, 100)].map(|pace| {
        let (mut game, mut bot) =
            (Session::new(header(setup.clone())), BotPlayer::new(&Strategy::SURVIVOR, pace));
        let levels = [29_999, 30_000, 59_999, 60_000].map(|millis| {
            bot.play_until(&mut game, Micros::millis(millis));
            game.engine().scoreboard().level
        });
        game.seal();
        assert_eq!(Session::resume(game.log().clone()).unwrap().engine(), game.engine());
        (levels, game.engine().scoreboard().lines() > 40)
    });
    assert_eq!(levels, [([3, 4, 4, 5], true), ([3, 4, 4, 5], false)]);
}

#[test]
fn equal_attacks_cancel_whether_or_not_the_first_has_arrived() {
    for has_arrived in [false, true] {
        let mut table = Table::new(Preset::Turbo, 2);
        let rows = table.attack(0);
        table.send(0);
        assert_eq!(table.referee.attacks(seat(1)).rows_owed, rows);
        while has_arrived && table.boards[1].record_count() + 1 < table.boards[0].record_count() {
            table.bots[1].step(&mut table.boards[1]);
        }
        if has_arrived {
            assert_eq!(table.take_garbage(1), rows);
            table.bots[1].step(&mut table.boards[1]);
        } else {
            assert_eq!(table.attack(1), rows);
        }
        assert_eq!(table.take_garbage(1), 0);
        table.send(1);
        assert_eq!([table.take_garbage(0), table.take_garbage(1)], [0, 0]);
        assert_eq!(table.forfeits(), [None, None]);
    }
}

#[test]
fn attacks_go_to_each_living_opponent_in_turn_and_say_who_sent_them() {
    let mut table = Table::new(Preset::Turbo, 4);
    table.top_out(2, Micros::ZERO);
    table.send(2);
    let targets = [(); 3].map(|()| {
        let target = table.referee.attacks(seat(0)).target.unwrap();
        let owed = table.referee.attacks(target).rows_owed + table.attack(0);
        table.send(0);
        let told = table.referee.attacks(target);
        assert_eq!((told.rows_owed, told.last_attacker), (owed, Some(seat(0))));
        target.index()
    });
    assert_eq!(targets, [1, 3, 1]);
}

#[test]
fn whoever_tops_out_later_has_a_log_that_says_won_and_the_same_moment_is_a_draw() {
    for (times, winner) in [([500, 501], Some(1)), ([501, 500], Some(0)), ([500, 500], None)] {
        let mut table = Table::new(Preset::Modern, 2);
        for (index, millis) in times.into_iter().enumerate() {
            table.top_out(index, Micros::millis(millis));
            assert!(table.referee.state().round_winners.is_empty());
            table.send(index);
        }
        assert_eq!(table.referee.state().round_winners, [winner.map(seat)]);
        for (index, board) in table.referee.boards().iter().enumerate() {
            let outcome = if winner == Some(index) { Outcome::Won } else { Outcome::ToppedOut };
            assert_eq!(check::verify(board.log(), 0).unwrap().outcome, Some(outcome));
        }
    }
}

#[test]
fn a_race_has_no_garbage_and_ends_once_the_last_one_alive_is_ahead() {
    let mut table = Table::new(Preset::Classic, 2);
    while table.boards[0].engine().scoreboard().lines() < 2 {
        table.bots[0].step(&mut table.boards[0]);
    }
    table.top_out(0, Micros::ZERO);
    table.pass(Micros::seconds(2));
    table.send(0);
    let to_beat = table.boards[0].engine().scoreboard().score;
    while table.boards[1].engine().scoreboard().score <= to_beat {
        assert_eq!((table.take_garbage(1), &table.referee.state().round_winners[..]), (0, &[][..]));
        table.bots[1].step(&mut table.boards[1]);
        table.send(1);
    }
    assert_eq!(table.referee.state().round_winners, [Some(seat(1))]);
}

#[test]
fn a_race_is_won_by_the_higher_score_even_if_that_player_topped_out_first() {
    let mut table = Table::new(Preset::Classic, 2);
    while table.boards[0].engine().scoreboard().lines() < 2 {
        table.bots[0].step(&mut table.boards[0]);
    }
    table.pass(Micros::seconds(2));
    for index in [0, 1] {
        table.top_out(index, Micros::seconds(3 * index as u64));
        table.send(index);
    }
    assert_eq!(table.referee.boards()[0].engine().outcome(), Some(Outcome::Won));
}

#[test]
fn a_seat_is_believed_about_nothing_but_its_own_keys() {
    let lies: [fn(&mut Session); 5] = [
        |it| _ = it.tick(Micros::ZERO, Some(Input::Win)),
        |it| _ = it.tick(Micros::ZERO, Some(Input::Garbage(1))),
        |it| _ = it.tick(Micros::ZERO, Some(Input::Redeal(1))),
        |it| _ = it.tick(Micros::seconds(10), None),
        Session::note_hint,
    ];
    for lie in lies {
        let mut table = Table::new(Preset::Modern, 2);
        lie(&mut table.boards[1]);
        table.send(1);
        assert_eq!(table.forfeits(), [None, Some(Forfeit::InvalidMove)]);
        assert_eq!(table.referee.state().result().unwrap().winner(), Some(seat(0)));
        assert!(table.referee.boards().iter().all(|it| check::verify(it.log(), 0).is_ok()));
    }
}

#[test]
fn a_seat_that_answers_pings_but_stops_its_clock_or_ignores_garbage_uses_up_its_allowance() {
    for ignores_garbage in [false, true] {
        let mut table = Table::new(Preset::Turbo, 2);
        table.attack(0);
        while !table.referee.state().is_over() {
            assert!(table.now < Micros::seconds(300));
            let is_running = table.referee.state().phase == MatchPhase::Running;
            for index in (0..=usize::from(ignores_garbage)).filter(|_| is_running) {
                let time = table.boards[index].engine().now() + STEP;
                table.boards[index].tick(time.min(Micros::seconds(60)), None);
                table.send(index);
            }
            if !ignores_garbage {
                table.take_garbage(1);
                table.send(1);
            }
            table.pass(STEP);
        }
        assert_eq!(table.forfeits(), [None, Some(Forfeit::TimedOut)], "{ignores_garbage}");
    }
}

#[test]
fn two_silent_seconds_pause_the_match_and_each_seat_has_thirty_in_all() {
    let mut table = Table::new(Preset::Modern, 3);
    let awaited = |table: &Table| {
        Vec::from_iter(
            table.referee.state().awaited.iter().map(|it| (it.seat.index(), it.seconds_left)),
        )
    };
    table.silent = vec![1];
    table.pass(Micros::seconds(2));
    assert_eq!(table.referee.state().phase, MatchPhase::Running);
    table.pass(Micros::millis(20_250));
    assert_eq!(
        (&table.referee.state().phase, awaited(&table)),
        (&MatchPhase::Paused, vec![(1, 10)])
    );
    table.silent.clear();
    table.pass(STEP);
    assert_eq!(table.referee.state().phase, MatchPhase::Countdown { from: Micros::ZERO });
    table.silent = vec![1, 2];
    table.pass(Micros::millis(12_250));
    assert_eq!(
        (table.forfeits(), awaited(&table)),
        (vec![None, Some(Forfeit::TimedOut), None], vec![(2, 20)])
    );
}

#[test]
fn if_everyone_is_cut_off_nobody_is_charged_and_at_last_the_match_is_void() {
    let mut table = Table::new(Preset::Modern, 2);
    table.silent = vec![0, 1];
    table.pass(Micros::seconds(31));
    assert!(table.referee.state().awaited.iter().all(|it| it.seconds_left == 30));
    table.pass(Micros::seconds(2));
    assert_eq!(
        (&table.referee.state().phase, table.forfeits()),
        (&MatchPhase::Void, vec![None, None])
    );
}

#[test]
fn those_who_leave_rank_last_in_the_order_in_which_they_left() {
    let mut table = Table::new(Preset::Modern, 4);
    [2, 0, 3]
        .into_iter()
        .for_each(|index| table.referee.forfeit(seat(index), Forfeit::Left, table.now));
    let result = table.referee.state().result().unwrap();
    assert_eq!(Vec::from_iter(result.placings.iter().map(|it| it.place)), [3, 1, 4, 2]);
    assert_eq!(result.comparisons(seat(1)), [], "nobody had placed a piece");
}

/// Plays a match in a local room. The person plays as the bot of this strength, or not at all.
fn against_bots(own: Option<Strength>, preset: Preset, bots: &[Strength]) -> (MatchResult, Micros) {
    let plan = RoomPlan { bots: bots.into(), ..plan(None, MatchSettings::new(preset)) };
    let mut room = LocalRoom::new(plan, &["you"], LogNaming { secret: 0, unix_time_at_zero: 0 }, 5);
    room.clients[0].outbox.push(FromCaller::Ready(true));
    let mut bot = None;
    for now in (0..100_000).map(|step| STEP * step) {
        room.exchange(now);
        match room.clients[0].seat.as_mut().and_then(|it| Some((it.time(now)?, &mut it.session))) {
            Some((time, board)) if own.is_none() => _ = board.tick(time, Some(Input::HardDrop)),
            Some((time, board)) => {
                _ = bot.get_or_insert(own.unwrap().bot_player()).play_until(board, time)
            }
            None => bot = None,
        }
        if let Some(MatchEvent::Ended(ended)) = room.clients[0].events.pop() {
            return (ended.result.unwrap(), now);
        }
    }
    panic!("the match has no end")
}

#[test]
fn each_strength_of_bot_beats_the_one_below() {
    for pair in Strength::ALL.windows(2) {
        let (result, _) = against_bots(Some(pair[0]), Preset::Modern, &pair[1..]);
        assert_eq!(result.round_winners, [Some(seat(1)); 2]);
        let [ours, theirs] = [0, 1].map(|index| &result.placings[index]);
        assert!(theirs.rows_sent > ours.rows_sent);
        assert!(theirs.statistics.pieces_per_second() > ours.statistics.pieces_per_second());
    }
}

#[test]
fn equal_bots_do_not_keep_a_player_who_is_out_waiting_for_long() {
    for preset in [Preset::Modern, Preset::Classic] {
        let (result, length) = against_bots(None, preset, &[Strength::Hard; 3]);
        assert_eq!(result.placings[0].place, 4);
        assert!(length < Micros::seconds(30) * result.round_winners.len() as u64);
        assert!(result.round_winners.len() <= 8, "{:?}", result.round_winners);
    }
}
