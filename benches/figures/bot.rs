//! The bot's stamina, its speed and its strengths.

use crate::timed;
use std::time::Duration;
use tetrominotris::bot::{BotPlayer, Pace, Strategy};
use tetrominotris::engine::*;
use tetrominotris::net::local_room::LocalRoom;
use tetrominotris::net::peer_message::{FromCaller, RoomPlan};
use tetrominotris::net::room_client::LogNaming;
use tetrominotris::play::versus::{MatchSettings, SeatIndex, Strength};

/// In zen, because a modern marathon ends at 150 lines. There a top-out empties the well.
pub fn endurance() {
    for seed in 1..=5 {
        let mut engine = GameEngine::new(&Setup::new(Preset::Modern, Mode::Zen, seed));
        let (mut bot_player, mut steps) =
            (BotPlayer::new(&Strategy::SURVIVOR, Pace::INSTANT), Vec::new());
        while engine.scoreboard().lines() < 100_000 {
            steps.push(timed(|| bot_player.step(&mut engine)));
        }
        let (totals, time) = (engine.scoreboard(), steps.iter().sum::<Duration>());
        steps.sort();
        let slow_decision = steps[steps.len() - totals.pieces() as usize / 1000];
        println!(
            "  seed {seed}: {} lines, {} top-outs, {:.0} pieces a second, 99.9% of decisions under {slow_decision:.0?}",
            totals.lines(),
            totals.wipes,
            f64::from(totals.pieces()) / time.as_secs_f64(),
        );
    }
}

pub fn strengths() {
    for pair in Strength::ALL.windows(2) {
        let wins = (0..100).filter(|seed| play([pair[1], pair[0]], *seed)).count();
        println!("  {} beats {} in {wins} of 100 matches", pair[1].name(), pair[0].name());
    }
}

/// Plays a match between two bots, and returns whether the first of them won.
fn play(bots: [Strength; 2], seed: u64) -> bool {
    let plan =
        RoomPlan { name: None, settings: MatchSettings::new(Preset::Modern), bots: vec![bots[1]] };
    let mut room =
        LocalRoom::new(plan, &["you"], LogNaming { secret: 0, unix_time_at_zero: 0 }, seed);
    let (mut now, mut bot_player) = (Micros::ZERO, bots[0].bot_player());
    room.clients[0].outbox.push(FromCaller::Ready(true));
    loop {
        now += Micros::millis(10);
        room.exchange(now);
        match room.clients[0].seat.as_mut().and_then(|it| Some((it.time(now)?, &mut it.session))) {
            Some((time, board)) => _ = bot_player.play_until(board, time),
            None => bot_player.begin_game(),
        }
        if let Some(result) = room.room.referee().and_then(|it| it.state().result()) {
            return result.winner() == Some(SeatIndex(0));
        }
    }
}
