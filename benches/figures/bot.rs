//! The bot's stamina, its speed and its strengths.

use crate::timed;
use std::time::Duration;
use tetrominotris::bot::{BotPlayer, Pace, Strategy};
use tetrominotris::engine::*;
use tetrominotris::play::log::{GameId, Header};
use tetrominotris::play::versus::{Match, Rival, Strength, Verdict};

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
        let wins =
            (0..100).filter(|seed| play(pair[1], pair[0], seed * 100) == Verdict::Won).count();
        println!("  {} beats {} in {wins} of 100 matches", pair[1].name(), pair[0].name());
    }
}

fn play(ours: Strength, theirs: Strength, seed: u64) -> Verdict {
    let header = Header {
        id: GameId(1),
        started: 0,
        setup: Setup::versus(Preset::Modern, seed),
        opponent: None,
    };
    let (mut now, mut bot_player) = (Micros::ZERO, ours.bot_player());
    let mut game = Match::new(header, Rival::bot(theirs), now);
    loop {
        now += Micros::millis(10);
        match game.clock(now) {
            Some(clock) => _ = bot_player.play_until(&mut game, clock),
            None => bot_player.begin_game(),
        }
        game.advance(now);
        if let Some(verdict) = game.verdict() {
            return verdict;
        }
    }
}
