//! Starting up. Every file that could be refused is read first, while a failure can be printed,
//! and only then is the terminal taken.

use super::appearance::Appearance;
use super::archive::Archive;
use super::console::Console;
use super::load;
use super::moment::Moment;
use super::notices::Notices;
use super::parts::Parts;
use super::preferences::Preferences;
use super::route::Route;
use super::services::Services;
use super::services::worker::{News, Worker};
use crate::cli::{Opening, Options};
use crate::config;
use crate::engine::WordSize;
use crate::failure::Failure;
use crate::store::games::Games;
use crate::store::high_scores::HighScores;
use crate::sys::signals::Signals;
use crate::sys::terminal::{self, Refusal, Terminal};
use crate::ui::view::Abilities;
use std::sync::Arc;

pub struct Start {
    pub parts: Parts,
    pub console: Console,
    pub signals: Signals,
    pub route: Route,
}

impl Start {
    pub fn new(
        opening: Opening,
        options: Options,
        scores: HighScores,
        moment: Moment,
    ) -> Result<Self, Failure> {
        let (screen, mut warnings) = (terminal::size(), Vec::new());
        let preferences = Preferences::load(options, screen, &mut warnings)?;
        if let Some(file) =
            scores.shared.as_ref().filter(|_| preferences.setups.options.hiscores.is_some())
            && let Err(error) = file.read(scores.places)
        {
            warnings.push(
                Failure::unreadable(file.path(), &error, "scores will go to your own file")
                    .message()
                    .into(),
            );
        }
        if terminal::is_present() {
            preferences.setups.check_size(screen)?;
        }
        let theme_name = preferences.theme_name(preferences.choices.rules.unwrap_or_default());
        let theme = load::theme(theme_name).map_err(|failure| match failure {
            Failure::Usage(message) => Failure::Usage(format!("--{message}")),
            other => other,
        })?;
        let route = first_route(opening, preferences.word_size())?;

        let cannot_start =
            |error| Failure::Other(format!("cannot start: {error}; close some files or programs"));
        let signals = Signals::install().map_err(cannot_start)?;
        let terminal = Terminal::open().map_err(refusal)?;
        let colours = terminal.colours();
        let is_utf8 = terminal.is_utf8() && preferences.choices.utf8 == Some(true);
        let abilities = Abilities { is_utf8, colours, is_dark: false };
        let parts = Parts {
            moment,
            screen,
            appearance: Appearance::new(theme, theme_name, abilities),
            preferences,
            notices: Notices::of_warnings(warnings),
            archive: Archive {
                games: config::state_folder().map(Games::new),
                scores: Arc::new(scores),
            },
            services: Services { worker: Worker::start().map_err(cannot_start)?, lobby: None },
        };
        let archive = parts.archive.clone();
        parts.services.worker.run(move || match archive.deliver_waiting(moment) {
            0 => None,
            1 => Some(News::Remark("A score that was waiting is now in the shared table".into())),
            count => Some(News::Remark(format!(
                "{count} scores that were waiting are now in the shared table"
            ))),
        });
        Ok(Self { parts, console: Console::new(terminal, moment.now), signals, route })
    }
}

fn first_route(opening: Opening, word_size: WordSize) -> Result<Route, Failure> {
    Ok(match opening {
        Opening::Menu => Route::Menu,
        Opening::Daily => Route::DailyMenu,
        Opening::Demo => Route::Demo,
        Opening::Replay(path) => Route::Replay(Box::new(load::replay(&path, word_size)?)),
        Opening::Lobby(wanted) => Route::Lobby(wanted),
        Opening::Bot(strength) => Route::BotMatch(strength),
    })
}

fn refusal(why: Refusal) -> Failure {
    let term = std::env::var("TERM").unwrap_or_default();
    Failure::Other(match why {
        Refusal::NotATerminal => "this needs a terminal; run it in one, or use ssh -t".into(),
        Refusal::CannotMoveCursor => format!("TERM={term} cannot move the cursor; try TERM=xterm"),
        Refusal::NoTerminfo => "no terminal types are known here; install ncurses-base".into(),
    })
}
