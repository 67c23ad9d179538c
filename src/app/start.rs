//! Starting the game. Every file that could be refused is read before the game takes the terminal,
//! so that an error can still be printed in the ordinary way.

use super::audio::Audio;
use super::console::Console;
use super::context::{Context, TerminalState};
use super::held_seats::HeldSeats;
use super::network::Network;
use super::notices::Notices;
use super::route::Route;
use super::soundtrack::Soundtrack;
use super::{App, FrameState};
use crate::cli::{FirstScreen, Opponents, Options};
use crate::config;
use crate::failure::Failure;
use crate::net::host::{HostName, RemoteHost};
use crate::net::peer_message::RoomPlan;
use crate::net::room_visit::{Destination, Invitee};
use crate::person::login_of;
use crate::play::log::{GameId, GameLog};
use crate::play::replay::Replay;
use crate::play::versus::MatchSettings;
use crate::preferences::appearance::Appearance;
use crate::preferences::{Preferences, load};
use crate::records::leaderboard::{Leaderboard, local::LocalTables, remote::RemoteTables};
use crate::records::{Records, lookup, match_end};
use crate::remote::{
    blocking, connection::Connection, error::ConnectionError, host_link::HostLink,
};
use crate::settings::Setting;
use crate::store::games::GamesFolder;
use crate::store::high_scores::ScoreFiles;
use crate::sys::signals::Signals;
use crate::sys::terminal::{self, Terminal, TerminalError};
use crate::sys::{clock, users};
use crate::text::excerpt;
use crate::ui::input::Key;
use crate::ui::view::{Capabilities, GlyphSupport};
use crate::worker::Worker;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};

impl App {
    /// Plays until the player leaves. However the run ends, the game is saved, the terminal is
    /// restored and a summary is printed. `on_key` is called with every key, so that a test can
    /// observe them.
    pub fn run(
        first_screen: FirstScreen,
        options: Options,
        scores: ScoreFiles,
        on_key: impl FnMut(Key),
    ) -> Result<ExitCode, Failure> {
        let (screen, audio, mut warnings) = (terminal::size(), Audio::new(), Vec::new());
        let mut preferences = Preferences::load(options, screen, &mut warnings)?;
        warnings.extend(flag_warnings(&preferences, &audio, &scores));
        if terminal::is_present() {
            preferences.setups.check_size(screen)?;
        }
        let theme_name = preferences.theme_name(preferences.settings.rules.unwrap_or_default());
        let theme = load::theme(theme_name).map_err(|failure| match failure {
            Failure::Usage(message) => Failure::Usage(format!("--{message}")),
            other => other,
        })?;
        if first_screen.is_match() {
            preferences.check_match_level()?;
        }
        let remote = preferences.settings.remote_host();
        let first_screen = with_known_users(first_screen, remote.as_ref().map(|to| &to.host))?;

        let mut signals = Signals::install().map_err(Failure::cannot_start)?;
        let mut connection =
            remote.as_ref().map(|to| connect(to, &preferences, &mut signals)).transpose()?;
        if let (Some(to), Some(Err(error))) = (&remote, &connection) {
            warnings.push(format!("you are offline: {}", error.message(to)));
        }
        let route =
            first_route(first_screen, preferences.match_settings(), |id| match &mut connection {
                Some(Ok(connection)) => blocking::fetch_log(connection, id, &mut signals),
                _ => Ok(scores.log_of(id)),
            })?;

        let terminal = Terminal::open().map_err(explain)?;
        let appearance = Appearance::new(theme, theme_name, capabilities(&terminal, &preferences));
        let (sender, worker_notices) = mpsc::channel();
        let worker = Worker::start(sender, signals.waker.clone()).map_err(Failure::cannot_start)?;
        let (games, (queries, new_queries)) =
            (config::state_folder().map(GamesFolder::new), mpsc::channel());

        let score_file = scores.shared_path();
        let leaderboard = match &remote {
            Some(to) => {
                Leaderboard::Remote(RemoteTables::new(to.host.clone(), games.as_ref(), queries))
            }
            None => {
                Leaderboard::Local(LocalTables { scores: Arc::new(scores), games: games.clone() })
            }
        };
        share_listing_choice(&mut preferences, &leaderboard, &worker);
        leaderboard.deliver_waiting(&worker);
        let link = |(to, first)| HostLink::new(to, first, new_queries, worker.clone());
        let place = match_end::place_of(remote.as_ref().map(|to| &to.host));
        let network =
            Network::new(remote.zip(connection).map(link), signals.waker.clone(), score_file);
        let records = Records { games, leaderboard, worker };
        let cx = Context {
            now: clock::now(),
            screen: terminal::size(),
            terminal: TerminalState::default(),
            appearance,
            preferences,
            notices: Notices::of_warnings(warnings),
            network,
            held_seats: HeldSeats::load(place, &records),
            records,
        };
        let app = Self {
            console: Console::new(terminal, cx.now),
            cx,
            router: Default::default(),
            soundtrack: Soundtrack::new(audio),
            signals,
            worker_notices,
            frame: FrameState::Urgent,
            has_checked_keys: false,
            deferred_keys: Default::default(),
        };
        Ok(app.play_and_shut_down(route, on_key))
    }
}

/// Tells the score file whether the player is unlisted. The default changes nothing, so that it
/// cannot undo a choice that was made on another machine. The flag is saved, because the file keeps
/// the choice, and the next run would otherwise undo it.
fn share_listing_choice(preferences: &mut Preferences, leaderboard: &Leaderboard, worker: &Worker) {
    if preferences.setups.options.gives(Setting::Unlisted) {
        preferences.choose(Setting::Unlisted, &preferences.settings.get(Setting::Unlisted), worker);
    }
    preferences.settings.unlisted.inspect(|&it| leaderboard.set_unlisted(it, worker));
}

/// Returns a warning for each flag that cannot be honoured, but that need not stop the game.
fn flag_warnings(preferences: &Preferences, audio: &Audio, scores: &ScoreFiles) -> Vec<String> {
    let (options, mut warnings) = (&preferences.setups.options, Vec::new());
    // Only the `--music` flag gets the warning that music cannot play over ssh. A saved setting may
    // be meant for when the player sits at this machine.
    if options.gives(Setting::Music)
        && preferences.settings.music == Some(true)
        && audio.is_remote()
    {
        warnings.push(
            "music cannot play over ssh; run the game on your own machine with --host".into(),
        );
    }
    if let Some(file) = scores.shared.as_ref().filter(|_| options.hiscores.is_some())
        && let Err(error) = file.check()
    {
        let failure = Failure::unreadable(file.path(), &error, "scores will go to your own file");
        warnings.push(failure.message().into());
    }
    warnings
}

fn capabilities(terminal: &Terminal, preferences: &Preferences) -> Capabilities {
    let glyphs = match preferences.settings.utf8 {
        _ if !terminal.is_utf8() => GlyphSupport::Plain,
        Some(true) => GlyphSupport::Utf8,
        _ => GlyphSupport::Utf8IfNeeded,
    };
    Capabilities { glyphs, colors: terminal.colors(), ..Capabilities::default() }
}

/// Connects to the host. The outer error ends the program, and the inner error starts the game
/// offline. If the `--host` flag named the host, only an error that may be temporary starts the
/// game offline.
fn connect(
    to: &RemoteHost,
    preferences: &Preferences,
    signals: &mut Signals,
) -> Result<Result<Connection, ConnectionError>, Failure> {
    if !terminal::is_present() {
        return Err(explain(TerminalError::NotATerminal));
    }
    let is_from_flag = preferences.setups.options.gives(Setting::Host);
    let hint = format!("Waiting for {}. Ctrl-C stops waiting, and plays offline.", to.host);
    match blocking::connect(to, Some(hint), signals) {
        Err(error @ ConnectionError::Signalled(_)) => Err(error.failure(to)),
        Err(error) if is_from_flag && !error.may_be_temporary() => Err(error.failure(to)),
        connection => Ok(connection),
    }
}

/// Checks that the users whom `--versus` or `--watch` names exist. A remote host's users cannot be
/// looked up from here, so any name passes for those.
fn with_known_users(
    first_screen: FirstScreen,
    host: Option<&HostName>,
) -> Result<FirstScreen, Failure> {
    let known = |flag: &str, name: String, allowed: &str| {
        let login = login_of(&name);
        let local_login = host.is_none().then(|| users::find(login)).flatten();
        match (local_login, name.rsplit_once('@')) {
            (Some(found), _) => Ok(found + &name[login.len()..]),
            (None, Some((user, there))) => {
                let (user, there) = (excerpt(user), excerpt(there));
                Err(Failure::Usage(format!(
                    "--{flag} takes a user alone; for {user} on {there}, use --host {there} --{flag} {user}"
                )))
            }
            _ if host.is_some() => Ok(name),
            _ => Err(Failure::Usage(format!(
                "no user here is named '{}'; --{flag} takes {allowed}",
                excerpt(login)
            ))),
        }
    };
    Ok(match first_screen {
        FirstScreen::Versus(Opponents { users, bots }) => {
            let users = users.into_iter().map(|name| known("versus", name, &Opponents::allowed()));
            FirstScreen::Versus(Opponents { users: users.collect::<Result<_, _>>()?, bots })
        }
        FirstScreen::WatchList(Some(name)) => {
            FirstScreen::WatchList(Some(known("watch", name, "a user's name")?))
        }
        other => other,
    })
}

/// `fetch_log` gets the log of a game from the high-score tables.
fn first_route(
    first_screen: FirstScreen,
    settings: MatchSettings,
    fetch_log: impl FnOnce(GameId) -> Result<Option<GameLog>, Failure>,
) -> Result<Route, Failure> {
    let room = |name, Opponents { users, bots }| {
        let invitees = users.into_iter().map(|user| Invitee { user, game: None }).collect();
        Route::Room(Box::new(Destination::Planned {
            plan: RoomPlan { name, settings, bots },
            invitees,
        }))
    };
    Ok(match first_screen {
        FirstScreen::Menu => Route::Menu,
        FirstScreen::Daily => Route::DailyMenu,
        FirstScreen::Demo => Route::Demo,
        FirstScreen::Drill(kind) => Route::Drill(kind),
        FirstScreen::Replay(path) => Route::Replay(Box::new(match lookup::id_in(&path) {
            Some(id) => lookup::play_record(id, fetch_log(id)?, Replay::new)?.into(),
            None => lookup::replay_of_file(&path)?,
        })),
        FirstScreen::Lobby => Route::Lobby,
        FirstScreen::Versus(opponents) if opponents.users.is_empty() => {
            Route::BotMatch(opponents.bots)
        }
        FirstScreen::Versus(opponents) => room(None, opponents),
        FirstScreen::Room(name) => room(Some(name), Opponents::default()),
        FirstScreen::TwoPlayers => load::shared_keymaps().map(|_| Route::TwoPlayers)?,
        FirstScreen::WatchList(wanted) => Route::WatchList(wanted),
    })
}

fn explain(why: TerminalError) -> Failure {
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
