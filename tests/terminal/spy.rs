//! What cannot be seen or caused from outside. This test program starts itself again on a
//! pseudo-terminal, and there runs the game with a spy on its keys.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use crate::harness::{Home, Link, Player};
use crate::leaving::assert_restored;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use tetrominotris::app::App;
use tetrominotris::cli;
use tetrominotris::store::high_scores::ScoreFiles;
use tetrominotris::ui::input::key::Key;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it only counts, and leaves the work to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that this call needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// `!` panics, `(` starts counting allocations, and `)` shows the count.
fn spy(key: Key) {
    match key {
        Key::Char('!') => panic!("the spy strikes"),
        Key::Char('(') => ALLOCATIONS.set(0),
        Key::Char(')') => eprint!("\x1b[24H\x1b[K {} allocations", ALLOCATIONS.get()),
        _ => {}
    }
}

/// In the copy of the test that this starts, it plays the game and never returns.
fn spied_on(home: &Home, test: &str, flags: &str) -> Player {
    if let Ok(flags) = std::env::var("SPIED_FLAGS") {
        let options = cli::parse(flags.split(' ').map(Into::into)).unwrap();
        let scores = ScoreFiles::new(None, None);
        let code = App::run(cli::FirstScreen::Menu, options, scores, spy).unwrap();
        std::fs::remove_dir(home.path("")).unwrap();
        std::process::exit((code != std::process::ExitCode::SUCCESS).into());
    }
    let mut command = home.program(std::env::current_exe().unwrap());
    command.args([test, "--nocapture", "--test-threads=1"]).env("SPIED_FLAGS", flags);
    let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
    player.see("New game").start();
    player
}

#[test]
fn a_panic_restores_the_terminal_and_keeps_the_game() {
    let home = Home::new();
    let mut player = spied_on(&home, "a_panic_restores", "-C --queue OO");
    assert_eq!(player.press("d]!").exit_status().code(), Some(1));
    assert_restored(&player);
    assert!(player.has_its_modes_back() && player.has_received("the spy strikes"));
    home.open("").see("Continue").start().see_piece("........##");
}

#[test]
fn a_steady_move_allocates_nothing() {
    for flags in ["--queue O", "--queue O --rules modern -C -U"] {
        let home = Home::new();
        let mut player = spied_on(&home, "a_steady_move", flags);
        player.press(",").see_piece("...##.....").press("(");
        for (keys, piece) in [(",", "..##......"), ("s.", "...##....."), ("\x1b[B]", "........##")]
        {
            player.press(keys).see_piece(piece);
        }
        player.press(")").see("\n 0 allocations");
    }
}
