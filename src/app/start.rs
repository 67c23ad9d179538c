//! Starting up. Every file that could be refused is read first, while a failure can be printed,
//! and only then is the terminal taken.

use super::appearance::Appearance;
use super::archive::Archive;
use super::call::Call;
use super::console::Console;
use super::load;
use super::moment::Moment;
use super::notices::Notices;
use super::parts::Parts;
use super::preferences::Preferences;
use super::rankings::Rankings;
use super::rankings::here::LocalTables;
use super::rankings::on_host::HostTables;
use super::records::{self, RecordSource};
use super::route::Route;
use super::services::Services;
use super::services::host_link::HostLink;
use super::services::jukebox::Jukebox;
use super::services::network::Network;
use super::services::worker::Worker;
use super::trouble::Trouble;
use crate::cli::{self, FirstScreen, Options};
use crate::config;
use crate::failure::Failure;
use crate::net::host::HostName;
use crate::net::host::RemoteHost;
use crate::play::replay::Replay;
use crate::settings::Setting;
use crate::store::games::GamesFolder;
use crate::store::high_scores::ScoreFiles;
use crate::sys::signals::Signals;
use crate::sys::terminal::{self, Terminal, TerminalError};
use crate::sys::users;
use crate::text::excerpt;
use crate::ui::view::{Capabilities, GlyphSupport};
use std::sync::{Arc, mpsc};
use std::time::Instant;

pub struct Start {
    pub parts: Parts,
    pub console: Console,
    pub signals: Signals,
    pub route: Route,
}

impl Start {
    pub fn new(
        first_screen: FirstScreen,
        options: Options,
        scores: ScoreFiles,
        began: Instant,
    ) -> Result<Self, Failure> {
        let (screen, mut warnings) = (terminal::size(), Vec::new());
        let preferences = Preferences::load(options, screen, &mut warnings)?;
        let jukebox = Jukebox::new();
        // A saved setting may be meant for when the player sits at this machine.
        let asks_for_music = preferences.setups.options.gives(Setting::Music)
            && preferences.settings.music == Some(true);
        if asks_for_music && jukebox.is_remote() {
            warnings.push(
                "music cannot play over ssh; run the game on your own machine with --host".into(),
            );
        }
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
        let theme_name = preferences.theme_name(preferences.settings.rules.unwrap_or_default());
        let theme = load::theme(theme_name).map_err(|failure| match failure {
            Failure::Usage(message) => Failure::Usage(format!("--{message}")),
            other => other,
        })?;
        let destination = preferences.settings.remote_host();
        let host = destination.as_ref().map(|to| to.host.clone());
        let first_screen = with_known_users(first_screen, host.as_ref())?;
        let mut signals = Signals::install().map_err(Failure::cannot_start)?;
        let must_answer = preferences.setups.options.gives(Setting::Host);
        let call_host = |to| call_host(to, must_answer, &mut signals, began);
        let mut call = destination.as_ref().map(call_host).transpose()?;
        if let (Some(to), Some(Err(trouble))) = (&destination, &call) {
            warnings.push(format!("you are offline: {}", trouble.message(to)));
        }
        let source = match &mut call {
            Some(Ok(call)) => RecordSource::Host(call, &mut signals),
            _ => RecordSource::Files(&scores),
        };
        let route = first_route(first_screen, source)?;

        let terminal = Terminal::open().map_err(refusal)?;
        let colours = terminal.colours();
        let glyphs = match preferences.settings.utf8 {
            _ if !terminal.is_utf8() => GlyphSupport::Plain,
            Some(true) => GlyphSupport::Utf8,
            _ => GlyphSupport::Utf8IfNeeded,
        };
        let capabilities = Capabilities { glyphs, colours, ..Capabilities::default() };
        let (moment, games) = (Moment::since(began), config::state_folder().map(GamesFolder::new));
        let (errands, new_errands) = mpsc::channel();
        let rankings = match host {
            Some(host) => Rankings::OnHost(HostTables::new(host, games.as_ref(), errands)),
            None => Rankings::Here(LocalTables { scores: Arc::new(scores), games: games.clone() }),
        };
        let network = Network::new(
            destination.zip(call).map(|(to, call)| HostLink::new(to, call, new_errands, moment)),
        );
        let parts = Parts {
            moment,
            screen,
            appearance: Appearance::new(theme, theme_name, capabilities),
            preferences,
            notices: Notices::of_warnings(warnings),
            archive: Archive { games, rankings },
            services: Services {
                worker: Worker::start().map_err(Failure::cannot_start)?,
                network,
                jukebox,
            },
        };
        parts.archive.rankings.deliver_waiting(moment, &parts.services.worker);
        Ok(Self { parts, console: Console::new(terminal, moment.now), signals, route })
    }
}

/// The outer error ends the program, and the inner one is why the game starts offline. If `must_answer`
/// is set, the game starts offline only when the link may be all that is wrong.
fn call_host(
    to: &RemoteHost,
    must_answer: bool,
    signals: &mut Signals,
    began: Instant,
) -> Result<Result<Call, Trouble>, Failure> {
    if !terminal::is_present() {
        return Err(refusal(TerminalError::NotATerminal));
    }
    let way_out = format!("Waiting for {}. Ctrl-C stops waiting, and plays offline.", to.host);
    match Call::open(to, Some(way_out), signals, began) {
        Err(trouble @ Trouble::Signalled(_)) => Err(trouble.failure(to)),
        Err(trouble) if must_answer && !trouble.may_pass() => Err(trouble.failure(to)),
        call => Ok(call),
    }
}

/// Checks the user that a flag names. A distant host's users cannot be looked up from here.
fn with_known_users(
    first_screen: FirstScreen,
    host: Option<&HostName>,
) -> Result<FirstScreen, Failure> {
    let known = |flag: &str, name: String, allowed: &str| match (
        host.is_none().then(|| users::find(&name)).flatten(),
        name.rsplit_once('@'),
    ) {
        (Some(user), _) => Ok(Some(user)),
        (None, Some((user, there))) => {
            let (user, there) = (excerpt(user), excerpt(there));
            Err(Failure::Usage(format!(
                "--{flag} takes a user alone; for {user} on {there}, use --host {there} --{flag} {user}"
            )))
        }
        _ if host.is_some() => Ok(Some(name)),
        _ => Err(cli::bad_value(flag, &name, allowed)),
    };
    Ok(match first_screen {
        FirstScreen::Lobby(Some(name)) => {
            FirstScreen::Lobby(known("versus", name, &cli::opponents())?)
        }
        FirstScreen::Gallery(Some(name)) => {
            FirstScreen::Gallery(known("watch", name, "a user's name")?)
        }
        other => other,
    })
}

fn first_route(first_screen: FirstScreen, source: RecordSource) -> Result<Route, Failure> {
    Ok(match first_screen {
        FirstScreen::Menu => Route::Menu,
        FirstScreen::Daily => Route::DailyMenu,
        FirstScreen::Demo => Route::Demo,
        FirstScreen::Drill(kind) => Route::Drill(kind),
        FirstScreen::Replay(path) => Route::Replay(Box::new(match records::id_in(&path) {
            Some(id) => records::played(id, source, Replay::new)?.into(),
            None => load::boards(&path)?,
        })),
        FirstScreen::Lobby(wanted) => Route::Lobby(wanted),
        FirstScreen::Bot(strength) => Route::BotMatch(strength),
        FirstScreen::Gallery(wanted) => Route::Gallery(wanted),
    })
}

fn refusal(why: TerminalError) -> Failure {
    let term = std::env::var("TERM").unwrap_or_default();
    Failure::Other(match why {
        TerminalError::NotATerminal => "this needs a terminal; run it in one, or use ssh -t".into(),
        TerminalError::CannotMoveCursor => {
            format!("TERM={term} cannot move the cursor; try TERM=xterm")
        }
        TerminalError::NoTerminfo => {
            "no terminal types are known here; install ncurses-base".into()
        }
    })
}
