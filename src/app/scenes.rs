//! Everything that can be on the screen, and what the event loop asks of it.

pub mod demo;
pub mod drilling;
pub mod duel;
pub mod gallery;
pub mod game_over;
pub mod history;
pub mod keys;
pub mod lobby;
pub mod menu;
pub mod playback;
pub mod practice;
pub mod scores;
pub mod settings;
pub mod solo;
pub mod watching;

use super::console::Console;
use super::parts::Parts;
use super::route::{Next, Route};
use super::saved_games::Opener;
use crate::engine::{Game, GameEngine, Micros, Setup, Size};
use crate::net::audience::WatchPolicy;
use crate::net::client::{Client, WatchableGame};
use crate::play::clock::PauseReason;
use crate::play::result::GameResult;
use crate::settings::switch_name;
use crate::store::lease::LeaseChange;
use crate::ui::input::{Command, Keystroke};
use crate::ui::view::Canvas;
use crate::ui::view::layout::least_screen_at;

pub enum Scene {
    Menu(Box<menu::Menu>),
    Solo(Box<solo::Solo>),
    GameOver(Box<game_over::GameOver>),
    Duel(Box<duel::Duel>),
    Playback(Box<playback::Playback>),
    Demo(Box<demo::Demo>),
    Practice(practice::Practice),
    Drilling(Box<drilling::Drilling>),
    Lobby(lobby::Waiting),
    Gallery(gallery::Gallery),
    Watching(watching::Watching),
    Scores(Box<scores::Scores>),
    History(history::History),
    Settings(settings::SettingsScene),
    Keys(keys::Keys),
}

/// The game that a scene shows.
pub struct Board<'a> {
    pub setup: &'a Setup,
    pub engine: &'a GameEngine,
}

fn advance_menu(menu: &mut menu::Menu, parts: &mut Parts) {
    let &mut Parts {
        moment,
        screen,
        ref archive,
        ref preferences,
        ref mut notices,
        ref services,
        ..
    } = parts;
    let worker = &services.worker;
    menu.advance(preferences, &mut Opener { archive, worker, notices, moment }, screen);
}

impl Scene {
    /// A key was pressed, or repeats.
    pub fn key(&mut self, stroke: Keystroke, parts: &mut Parts) -> Next {
        let &mut Parts {
            moment,
            screen,
            ref archive,
            ref mut preferences,
            ref mut notices,
            ref mut services,
            ..
        } = parts;
        let worker = &services.worker;
        let client = &mut services.network.client;
        let keymap = &preferences.keymap;
        let command =
            if self.is_running() { keymap.pressed(stroke) } else { keymap.pressed_in_menu(stroke) };
        match self {
            Self::Solo(_) | Self::Duel(_) | Self::Drilling(_) if command == Some(Command::Mute) => {
                preferences.toggle_mute();
                notices.notify(format!("Sound is {}", switch_name(preferences.is_audible())));
                Next::Stay
            }
            Self::Menu(menu) => {
                let mut opener = Opener { archive, worker, notices, moment };
                menu.key(stroke, preferences, &mut opener, screen)
            }
            Self::Solo(solo) => solo.key(stroke, preferences, worker, notices, moment),
            Self::GameOver(over) => over.key(stroke, preferences, worker, moment),
            Self::Duel(duel) => duel.key(stroke, &preferences.keymap, notices, moment.now),
            Self::Playback(playback) => playback.key(stroke, notices, moment),
            Self::Practice(practice) => practice.key(stroke, preferences.new_setup(screen)),
            Self::Drilling(it) => {
                it.key(stroke, &preferences.keymap, &mut notices.to_sound, moment.now)
            }
            Self::Demo(_) => Next::Go(Route::Menu),
            Self::Lobby(scene) => scene.key(stroke, client),
            Self::Gallery(gallery) => gallery.key(stroke, client),
            Self::Watching(watching) => watching.key(stroke),
            Self::Scores(scores) => scores.key(stroke, worker),
            Self::History(history) => history.key(stroke, notices),
            Self::Settings(settings) => settings.key(stroke, preferences, worker),
            Self::Keys(keys) => keys.key(stroke, &mut preferences.keymap, worker, notices),
        }
    }

    pub fn release(&mut self, stroke: Keystroke, parts: &mut Parts) {
        let Parts { preferences, services, notices, .. } = parts;
        match self {
            Self::Keys(keys) => {
                keys.release(stroke, &mut preferences.keymap, &services.worker, notices)
            }
            Self::Solo(solo) => solo.driver.controls.release(&solo.game.session, stroke),
            Self::Duel(duel) => duel.driver.controls.release(&duel.game, stroke),
            Self::Drilling(it) => it.controls.release(&it.drill, stroke),
            _ => {}
        }
    }

    /// Catches up with the time and the sockets. It comes before and after every key.
    pub fn advance(&mut self, parts: &mut Parts, console: &Console) -> Next {
        let &mut Parts {
            moment, screen, ref preferences, ref mut notices, ref mut services, ..
        } = parts;
        let (now, round_trip) = (moment.now, console.flow.round_trip());
        match self {
            Self::Menu(menu) => advance_menu(menu, parts),
            Self::History(history) => history.advance(),
            Self::Solo(solo) => return solo.advance(round_trip, &services.worker, notices, now),
            Self::GameOver(over) => return over.advance(services.network.problem().is_none(), now),
            Self::Gallery(gallery) => return gallery.advance(&services.network.client),
            Self::Scores(scores) => return scores.advance(notices),
            Self::Duel(duel) => {
                let (matchmaking, silence) =
                    (&mut services.network.client.matchmaking, console.presence.silence(now));
                notices.to_sound |= duel.advance(matchmaking, silence, &console.flow, now)
            }
            Self::Drilling(drilling) => notices.to_sound |= drilling.advance(now),
            Self::Playback(playback) => notices.to_sound |= playback.advance(now),
            Self::Demo(demo) => notices.to_sound |= demo.advance(preferences, screen, now),
            _ => {}
        }
        Next::Stay
    }

    pub fn next_deadline(&self, now: Micros) -> Option<Micros> {
        match self {
            Self::Solo(solo) => solo.next_deadline(),
            Self::GameOver(over) => over.next_deadline(now),
            Self::Duel(duel) => duel.next_deadline(now),
            Self::Playback(playback) => playback.next_deadline(),
            Self::Demo(demo) => demo.next_deadline(),
            Self::Drilling(drilling) => drilling.next_deadline(),
            _ => None,
        }
    }

    /// The game that others might watch. `watchers` is who may watch a solo game.
    pub fn on_screen(&self, watchers: WatchPolicy) -> Option<WatchableGame<'_>> {
        match self {
            Self::Solo(solo) => Some(WatchableGame::solo(
                &solo.game.session,
                watchers,
                solo.driver.clock.paused_by(),
            )),
            Self::GameOver(over) => Some(WatchableGame::solo(&over.game.session, watchers, None)),
            Self::Duel(duel) => Some(duel.on_screen(watchers)),
            _ => None,
        }
    }

    pub fn is_bot_match(&self) -> bool {
        matches!(self, Self::Duel(duel) if duel.match_id.is_none() && duel.game.is_under_way())
    }

    /// Draws the whole screen on a blank canvas.
    pub fn draw(&self, canvas: &mut Canvas, parts: &Parts, has_key_releases: bool) {
        let Parts { moment, screen, preferences, appearance, services, .. } = parts;
        let skin = &appearance.skin;
        let page = match self {
            Self::Menu(menu) => {
                return menu.draw(canvas, preferences, &services.network.client, skin);
            }
            Self::Solo(solo) => return solo.draw(canvas, &preferences.keymap, skin, moment.now),
            Self::GameOver(over) => {
                return over.draw(canvas, &preferences.keymap, skin, moment.now);
            }
            Self::Duel(duel) => return duel.draw(canvas, skin, moment.now),
            Self::Playback(playback) => return playback.draw(canvas, skin),
            Self::Demo(demo) => return demo.draw(canvas, skin),
            Self::Watching(watching) => {
                return watching.draw(canvas, &services.network.client, skin);
            }
            Self::Drilling(drilling) => return drilling.draw(canvas, &preferences.keymap, skin),
            Self::Practice(practice) => practice.page(),
            Self::Lobby(scene) => scene.page(&services.network),
            Self::Gallery(gallery) => gallery.page(&services.network),
            Self::Scores(scores) => scores.page(*screen, services.network.problem()),
            Self::History(history) => history.page(*screen, skin.is_utf8()),
            Self::Settings(settings) => settings.page(&preferences.settings, has_key_releases),
            Self::Keys(keys) => keys.page(&preferences.keymap, skin.is_utf8()),
        };
        page.draw_alone(canvas, skin);
    }

    /// Hands what is new to files and sockets, which is done after the frame.
    pub fn flush(&mut self, Parts { archive, services, moment, .. }: &mut Parts) {
        match self {
            Self::Solo(solo) => solo.game.recorder.save(&solo.game.session, &services.worker),
            Self::Duel(duel) => duel.flush(archive, services, *moment),
            _ => {}
        }
    }

    /// The player can no longer see or steer.
    pub fn interrupt(&mut self, why: PauseReason, Parts { services, moment, .. }: &Parts) {
        match self {
            Self::Solo(solo) => solo.interrupt(why, &services.worker),
            Self::Duel(duel) => duel.interrupt(why),
            Self::Drilling(drilling) => drilling.controls.release_all(),
            Self::Playback(playback) if why != PauseReason::FocusLost => playback.clock.pause(why),
            // The bot goes on from where it was, rather than catch up.
            Self::Demo(demo) if why == PauseReason::Suspended => demo.clock.resume(moment.now),
            _ => {}
        }
    }

    /// The terminal answers again, so a game that was stranded is this login's once more.
    pub fn link_is_back(&self, parts: &Parts) {
        if let Self::Solo(solo) = self {
            solo.game.recorder.change_lease(LeaseChange::LinkBack, &parts.services.worker);
        }
    }

    /// The scene is being closed. Returns how its game stands, if it has one.
    pub fn leave(self, parts: &mut Parts) -> Option<GameResult> {
        let worker = &parts.services.worker;
        match self {
            Self::Solo(solo) => Some(solo.game.session.result()),
            Self::GameOver(mut over) => {
                over.game.recorder.flush(&over.game.session, worker);
                Some(over.game.session.result())
            }
            Self::Menu(mut menu) => {
                menu.saved.flush(worker);
                None
            }
            Self::Duel(mut duel) => {
                duel.game.forfeit();
                duel.flush(&parts.archive, &mut parts.services, parts.moment);
                if duel.match_id.is_some() {
                    parts.services.network.client.matchmaking.leave_match();
                }
                Some(duel.game.ours().result())
            }
            Self::Playback(playback) => Some(playback.boards.ours.result()),
            Self::Demo(demo) => Some(demo.result()),
            Self::Watching(_) => {
                parts.services.network.client.stop_watching();
                None
            }
            _ => None,
        }
    }

    /// The program is ending, so nothing may be left half done.
    pub fn save(&mut self, parts: &mut Parts) {
        let Parts { services, notices, moment, .. } = parts;
        match self {
            // The summary that is printed on leaving is that of the saved game.
            Self::Menu(menu) if menu.saved.is_loading() => {
                services.worker.finish();
                advance_menu(menu, parts);
            }
            Self::Solo(solo) => solo.game.pause(&services.worker),
            Self::GameOver(over) => over.leave(*moment, &services.worker, notices),
            _ => {}
        }
    }

    /// Whether a game's clock runs, so that a silent terminal must be noticed.
    pub fn is_running(&self) -> bool {
        match self {
            Self::Solo(solo) => !solo.driver.is_paused(),
            Self::Duel(duel) => !duel.driver.is_paused() && duel.game.is_under_way(),
            Self::Drilling(_) => true,
            _ => false,
        }
    }

    /// Whether `q` is a letter like any other.
    pub fn takes_text(&self) -> bool {
        match self {
            Self::GameOver(over) => over.takes_text(),
            Self::Keys(keys) => keys.takes_text(),
            _ => false,
        }
    }

    /// Whether it is waiting for a file, without which it could not act on a key.
    pub fn is_loading(&self) -> bool {
        match self {
            Self::Menu(menu) => menu.saved.is_loading(),
            Self::History(history) => history.is_loading(),
            Self::Scores(scores) => scores.is_loading(),
            Self::GameOver(over) => over.is_loading(),
            _ => false,
        }
    }

    pub fn awaits_key_to_bind(&self) -> bool {
        matches!(self, Self::Keys(keys) if keys.takes_text())
    }

    /// Whether `q` goes to the scene, because quitting would lose a game.
    pub fn asks_before_quitting(&self) -> bool {
        matches!(self, Self::Duel(duel) if duel.game.is_under_way())
    }

    pub fn board<'a>(&'a self, client: &'a Client) -> Option<Board<'a>> {
        let (setup, engine) = match self {
            Self::Menu(menu) => (&menu.shown, &menu.backdrop),
            Self::Solo(solo) => (&solo.game.session.header().setup, solo.game.session.engine()),
            Self::GameOver(over) => (&over.game.session.header().setup, over.game.session.engine()),
            Self::Duel(duel) => (&duel.game.ours().header().setup, duel.game.engine()),
            Self::Playback(playback) => {
                (&playback.boards.ours.header().setup, playback.boards.ours.engine())
            }
            Self::Watching(_) => {
                let replay = client.spectator.as_ref()?.boards()[0]?;
                (&replay.header().setup, replay.engine())
            }
            Self::Drilling(it) => (&it.drill.setup, it.drill.engine()),
            Self::Demo(demo) => (&demo.header.setup, &demo.engine),
            _ => return None,
        };
        Some(Board { setup, engine })
    }

    pub fn least_screen(&self, parts: &Parts) -> Size {
        let board = self
            .board(&parts.services.network.client)
            .filter(|_| !matches!(self, Self::GameOver(_) | Self::Menu(_)));
        least_screen_at(
            parts.appearance.skin.least_scale(),
            board.map_or(Size::default(), |board| board.setup.size),
        )
    }
}
