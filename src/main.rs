use std::process::ExitCode;
use tetrominotris::store::high_scores::ScoreFile;
use tetrominotris::sys::privileges;
use tetrominotris::{cli, commands, config, failure::Failure};

fn main() -> ExitCode {
    run().unwrap_or_else(Failure::report)
}

fn run() -> Result<ExitCode, Failure> {
    // The installed game has a group for this one file, and must lose it before all else.
    let mut shared_scores = config::shared_scores().map(ScoreFile::shared);
    if privileges::has_borrowed_group() {
        shared_scores.iter_mut().for_each(ScoreFile::keep_open);
        privileges::drop_group().map_err(|error| {
            Failure::Other(format!(
                "cannot drop the score file's group: {error}; reinstall the game"
            ))
        })?;
    }
    commands::run(cli::parse(std::env::args_os().skip(1))?, shared_scores)
}
