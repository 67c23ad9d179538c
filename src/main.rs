use std::process::ExitCode;
use tetrominotris::remote::room_server;
use tetrominotris::store::high_scores::{ScoreFile, ScoreFiles};
use tetrominotris::sys::{askpass, heap, poll, room_process, users};
use tetrominotris::{actions, cli, config, failure::Failure};

fn main() -> ExitCode {
    run().unwrap_or_else(Failure::report)
}

fn run() -> Result<ExitCode, Failure> {
    // The installed game is setgid only to open the shared file, and drops the group at once.
    let mut shared_scores = config::shared_scores().map(ScoreFile::shared);
    if users::is_setgid() {
        if let Some(file) = &mut shared_scores {
            file.keep_open();
        }
        users::drop_group().map_err(|error| {
            Failure::Other(format!(
                "cannot drop the score file's group: {error}; reinstall the game"
            ))
        })?;
    }
    if askpass::is_called_by_ssh() {
        return Ok(askpass::refuse());
    }
    heap::share_between_threads();
    poll::allow_only_watchable_descriptors();
    if room_process::is_this_process() {
        let scores = ScoreFiles::new(room_process::score_file().as_deref(), shared_scores);
        return Ok(room_server::run(scores).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS));
    }
    actions::run(cli::parse(std::env::args_os().skip(1))?, shared_scores)
}
