//! Carries out the action that the command line asks for: playing, or printing something and
//! exiting.

mod host;
mod standings;

use crate::app::App;
use crate::cli::{Action, Options, TablesToPrint, flags};
use crate::config;
use crate::failure::{Failure, complain};
use crate::net::host::RemoteHost;
use crate::net::protocol::{Query, TableChoice};
use crate::play::check;
use crate::play::fumen::export::to_fumen;
use crate::play::hidden_tables;
use crate::play::log::GameLog;
use crate::play::ranking::ScoreTables;
use crate::play::result::GameResult;
use crate::preferences::load;
use crate::records::{leaderboard::remote::tables_in, lookup, match_end};
use crate::remote::{blocking, serve::serve};
use crate::settings::Settings;
use crate::store::games::GamesFolder;
use crate::store::high_scores::{self, PurgeTotals, ScoreFile, ScoreFiles};
use crate::store::{history, match_tallies};
use crate::sys::clock::{day_of, local_time, unix_time};
use crate::text::{excerpt, printable, wrap};
use crate::ui::view::reports;
use host::{ask_host, host_of, on_host};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

/// `installed_scores` is the shared score file whose path was compiled into the program.
pub fn run(options: Options, installed_scores: Option<ScoreFile>) -> Result<ExitCode, Failure> {
    options.word_size.choose();
    options.guest.clone().into_iter().for_each(config::set_guest);
    let scores = ScoreFiles::new(options.hiscores.as_deref(), installed_scores);
    let mut out = BufWriter::new(io::stdout());
    let printed = match &options.action {
        Action::Play(_) if config::is_forced_serve_request() => {
            return serve(scores).map(|()| ExitCode::SUCCESS);
        }
        Action::Serve => return serve(scores).map(|()| ExitCode::SUCCESS),
        Action::Play(first_screen) => {
            drop(out);
            return App::run(first_screen.clone(), options, scores, drop);
        }
        Action::Help => help(&mut out, &scores),
        Action::Version => writeln!(out, "{} {}", config::NAME, config::VERSION),
        Action::PrintKeymap => write!(out, "{}", load::keymap(options.keymap.as_deref())?),
        &Action::Scores(listed) => match host_of(&options) {
            Some(host) => print_host_scores(&mut out, &host, listed)?,
            None => print_scores(&mut out, &scores, listed)?,
        },
        &Action::Standings(listed) => {
            reports::standings(&mut out, &standings::selected(listed, &options, &scores)?)
        }
        Action::Purge(login) => writeln!(out, "{}", printable(&purge(login, &options, &scores)?)),
        Action::History => {
            let no_home = || Failure::Other("there is no home folder; set HOME".into());
            let games = GamesFolder::new(config::state_folder().ok_or_else(no_home)?);
            match_end::record_missed_here(&games);
            reports::history(&mut out, &history::list(&games), &games.path(""), local_time)
                .and_then(|()| reports::match_tallies(&mut out, &match_tallies::tallies(&games)))
        }
        Action::Verify(path) => writeln!(out, "{}", verify(path, &options, &scores)?.result),
        Action::Export(path) => writeln!(out, "{}", export(path, &options, &scores)?),
    };
    match printed.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::unreadable("standard output".as_ref(), &error, "send it elsewhere"))
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

struct VerifiedGame {
    log: GameLog,
    result: GameResult,
}

/// Checks a game by replaying it. `path` is the path of its log, or its id in a high-score table.
fn verify(path: &Path, options: &Options, scores: &ScoreFiles) -> Result<VerifiedGame, Failure> {
    let today = day_of(unix_time());
    let verify = |log: GameLog| {
        let log = log.undamaged()?;
        Ok(VerifiedGame { result: check::verify(&log, today)?, log })
    };
    let Some(id) = lookup::id_in(path) else { return lookup::play_file(path, verify) };
    let from_tables = match host_of(options) {
        Some(host) => {
            on_host(&host, |connection, signals| blocking::fetch_log(connection, id, signals))?
        }
        None => scores.log_of(id),
    };
    lookup::play_record(id, from_tables, verify)
}

fn export(path: &Path, options: &Options, scores: &ScoreFiles) -> Result<String, Failure> {
    to_fumen(&verify(path, options, scores)?.log).map_err(|error| {
        Failure::Other(format!("{}: {error}; --replay can show it", path.display()))
    })
}

fn print_host_scores(
    out: &mut impl Write,
    to: &RemoteHost,
    listed: TablesToPrint,
) -> Result<io::Result<()>, Failure> {
    let host = &to.host;
    let tables = on_host(to, |connection, signals| {
        let rows = ask_host(connection, Query::Tables(TableChoice::All), signals)?;
        Ok(tables_in(&rows, &connection.link.welcome))
    })?;
    Ok(writeln!(out, "High scores on {host}").and_then(|()| print_tables(out, &tables, listed)))
}

/// Prints the tables of the first score file, which must be readable. The player's own file is
/// printed after the shared one only if it holds any scores.
fn print_scores(
    out: &mut impl Write,
    scores: &ScoreFiles,
    listed: TablesToPrint,
) -> Result<io::Result<()>, Failure> {
    let (mut printed, mut failure) = (Ok(()), None);
    for (index, file) in scores.files().enumerate() {
        let path = printable(&file.path().to_string_lossy());
        match file.read(scores.places) {
            Ok(contents) if index == 0 || contents.tables.tables().next().is_some() => {
                if contents.skipped() > 0 {
                    complain(&format!("{path}: skipped {} damaged line(s)", contents.skipped()));
                }
                if contents.impossible > 0 {
                    complain(&format!(
                        "{path}: {} line(s) with impossible results are not ranked",
                        contents.impossible
                    ));
                }
                let gap = if index == 0 { "" } else { "\n" };
                printed = printed
                    .and_then(|()| writeln!(out, "{gap}High scores in {path}"))
                    .and_then(|()| print_tables(out, &contents.tables, listed));
            }
            Err(error) if index == 0 => {
                failure = Some(Failure::unreadable(
                    file.path(),
                    &error,
                    "name a score file with --hiscores",
                ));
            }
            _ => {}
        }
    }
    failure.map_or(Ok(printed), Err)
}

fn print_tables(
    out: &mut impl Write,
    tables: &ScoreTables,
    listed: TablesToPrint,
) -> io::Result<()> {
    let hidden = (listed == TablesToPrint::Usual).then(|| hidden_tables::hidden(tables));
    reports::scores(out, tables, &hidden.unwrap_or_default())
}

/// Removes the entries of one login or one guest from the shared files, and returns a line that
/// says how much was removed.
fn purge(login: &str, options: &Options, scores: &ScoreFiles) -> Result<String, Failure> {
    if options.apply_to(Settings::default()).host.is_some() {
        return Err(Failure::Usage(
            "--purge works on this machine's files; run it on the host".into(),
        ));
    }
    let no_file =
        || Failure::Usage("this build has no shared score file; name one with --hiscores".into());
    let path = scores.shared.as_ref().ok_or_else(no_file)?.path();
    let failure = |error: io::Error| {
        let remedy = match error.kind() {
            io::ErrorKind::PermissionDenied => "run this as root",
            io::ErrorKind::StorageFull => "make room for a copy of it and of its replays",
            io::ErrorKind::WouldBlock => "stop the program that holds its lock, which fuser names",
            _ => "nothing has been changed",
        };
        Failure::unreadable(path, &error, remedy)
    };
    match high_scores::purge(path, login).map_err(failure)? {
        PurgeTotals { lines: 0, .. } => Err(Failure::Other(format!(
            "{} has no entries of '{}'; --scores all shows each row's login",
            path.display(),
            excerpt(login)
        ))),
        PurgeTotals { lines, bytes } => Ok(format!(
            "Removed {lines} line(s) of {login} and their replays, {bytes} bytes in all, from {}",
            path.display()
        )),
    }
}

fn help(out: &mut impl Write, scores: &ScoreFiles) -> io::Result<()> {
    const FLAG_COLUMNS: usize = 24;
    writeln!(out, "{} {}: falling blocks for the terminal\n", config::NAME, config::VERSION)?;
    writeln!(out, "Usage: {} [FLAG]...", config::NAME)?;
    for group in flags::GROUPS.iter() {
        writeln!(out, "\n{}:", group.title)?;
        for flag in &group.flags {
            let short =
                if flag.short.is_empty() { String::new() } else { format!("-{},", flag.short) };
            let mut names = format!("{short:<4}--{} {}", flag.long, flag.value);
            for line in wrap(flag.help, 77 - FLAG_COLUMNS as i32) {
                writeln!(out, "  {:<FLAG_COLUMNS$}{line}", std::mem::take(&mut names))?;
            }
        }
    }
    let path = scores.files().next().map_or("none".into(), |file| file.path().to_string_lossy());
    writeln!(out, "\nScore file: {}\nManual: man {}", printable(&path), config::NAME)
}
