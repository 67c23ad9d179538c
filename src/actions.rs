//! What the program does with its options: play, or print something and end.

use crate::app::moment::{Moment, local_time};
use crate::app::{App, load};
use crate::cli::{Action, Options, flags};
use crate::config;
use crate::failure::{Failure, complain};
use crate::play::check;
use crate::play::log::GameLog;
use crate::store::games::Games;
use crate::store::high_scores::{HighScores, ScoreFile};
use crate::store::history;
use crate::text::{printable, wrap};
use crate::ui::view::reports;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::Instant;

/// `installed_scores` is the shared file that the build names.
pub fn run(options: Options, installed_scores: Option<ScoreFile>) -> Result<ExitCode, Failure> {
    let scores = high_scores(&options, installed_scores);
    let mut out = BufWriter::new(io::stdout());
    let printed = match &options.action {
        Action::Play(opening) => {
            drop(out);
            return App::run(opening.clone(), options, scores, drop);
        }
        Action::Help => help(&mut out, &scores),
        Action::Version => writeln!(out, "{} {}", config::NAME, config::VERSION),
        Action::PrintKeymap => write!(out, "{}", load::keymap(options.keymap.as_deref())?),
        Action::Scores => print_scores(&mut out, &scores)?,
        Action::History => {
            let no_home = || Failure::Other("there is no home folder; set HOME".into());
            let games = Games::new(config::state_folder().ok_or_else(no_home)?);
            reports::history(&mut out, &history::list(&games), &games.path(""), local_time)
        }
        Action::Verify(path) => {
            let verify = |log: GameLog| {
                check::verify(
                    &log.whole()?,
                    Moment::since(Instant::now()).today(),
                    options.word_size,
                )
            };
            writeln!(out, "{}", load::played(path, verify)?)
        }
    };
    match printed.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::unreadable("standard output".as_ref(), &error, "send it elsewhere"))
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

pub fn high_scores(options: &Options, installed: Option<ScoreFile>) -> HighScores {
    let shared = match &options.hiscores {
        Some(path) => installed
            .filter(|file| file.path() == path)
            .or_else(|| Some(ScoreFile::shared(path.clone()))),
        None => installed,
    };
    let own = config::own_scores().filter(|own| shared.as_ref().is_none_or(|it| it.path() != own));
    HighScores { shared, own: own.map(ScoreFile::own), places: config::HISCORES_COUNT }
}

/// The first file must be readable. The player's own follows it only if it holds anything.
fn print_scores(out: &mut impl Write, scores: &HighScores) -> Result<io::Result<()>, Failure> {
    let (mut printed, mut failure) = (Ok(()), None);
    for (index, file) in scores.files().enumerate() {
        let path = printable(&file.path().to_string_lossy());
        match file.read(scores.places) {
            Ok(contents) if index == 0 || contents.tables.tables().next().is_some() => {
                if contents.skipped > 0 {
                    complain(&format!("{path}: skipped {} damaged line(s)", contents.skipped));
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
                    .and_then(|()| reports::scores(out, &contents.tables));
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

fn help(out: &mut impl Write, scores: &HighScores) -> io::Result<()> {
    const FLAG_COLUMNS: usize = 24;
    writeln!(out, "{} {}: falling blocks for the terminal\n", config::NAME, config::VERSION)?;
    writeln!(out, "Usage: {} [FLAG]...", config::NAME)?;
    for group in &flags::GROUPS {
        writeln!(out, "\n{}:", group.title)?;
        for flag in group.flags {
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
