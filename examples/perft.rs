//! Counts the ways in which some pieces can be placed in turn under the modern rules.
//!
//! ```text
//! cargo run --release --example perft -- IOLJ
//! cargo run --release --example perft -- T '#..#######/#...######/##.#######'
//! ```

use std::process::ExitCode;
use tetrominotris::bot::count_paths;
use tetrominotris::engine::{Piece, Preset, Setup, Well};
use tetrominotris::play::board_file;

fn count(args: &[String]) -> Result<u64, String> {
    let (letters, board) = match args {
        [letters] => (letters, ".........."),
        [letters, board] => (letters, board.as_str()),
        _ => return Err("usage: perft QUEUE [BOARD]".into()),
    };
    let queue: Option<Vec<Piece>> = letters.chars().map(Piece::from_letter).collect();
    let queue = queue.ok_or("QUEUE is made of the letters T, I, O, L, J, S and Z")?;
    let mut well = Well::new(Preset::Modern.rules(), Setup::DEFAULT_SIZE);
    well.set_stack(
        &board_file::parse(board, well.grid.size(), None).map_err(|error| error.cause)?.stack,
    );
    Ok(count_paths(&well, &queue))
}

fn main() -> ExitCode {
    match count(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(paths) => println!("{paths}"),
        Err(message) => {
            eprintln!("perft: {message}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
