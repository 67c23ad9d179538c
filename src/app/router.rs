//! The scenes that are open, and how a route becomes a scene.

use super::live_game::LiveGame;
use super::moment::random;
use super::parts::Parts;
use super::route::{Next, Route};
use super::saved_games::Opener;
use super::scenes::{
    Scene, demo, drilling, duel, gallery, game_over, history, menu, playback, practice, scores,
    solo, watching,
};
use crate::play::clock::PauseReason;
use crate::play::result::{GameResult, TableId};
use crate::play::session::Session;
use crate::ui::view::screens::menu::MenuItem;

/// The player has left the last scene.
pub struct Quit;

#[derive(Default)]
pub struct Router {
    /// The last is in front.
    scenes: Vec<Scene>,
    /// Of the last game that was played or watched.
    last_result: Option<GameResult>,
}

impl Router {
    pub fn front(&self) -> &Scene {
        self.scenes.last().expect("the loop ends with its last scene")
    }

    pub fn front_mut(&mut self) -> &mut Scene {
        self.scenes.last_mut().expect("the loop ends with its last scene")
    }

    pub fn follow(&mut self, next: Next, parts: &mut Parts) -> Result<(), Quit> {
        let behind = self.scenes.len().saturating_sub(1);
        let set_aside = self.scenes[..behind].iter().rposition(Scene::is_bot_match);
        let (kept, route) = match next {
            Next::Stay => return Ok(()),
            Next::Quit => return Err(Quit),
            Next::Back if behind == 0 => return Err(Quit),
            Next::Back => (behind, None),
            Next::Home if set_aside.is_some() => (set_aside.map_or(0, |index| index + 1), None),
            Next::Home if matches!(self.scenes[0], Scene::Menu(_)) => (1, None),
            Next::Home => (0, Some(Route::Menu)),
            Next::Go(route) => (0, Some(route)),
            Next::Instead(route @ Route::PlayerMatch(_)) => (self.make_way(parts), Some(route)),
            Next::Instead(route) => (behind, Some(route)),
            Next::Visit(route) => (self.scenes.len(), Some(route)),
        };
        self.close_all_but(kept, parts);
        self.scenes.extend(route.map(|route| open(route, parts)));
        Ok(())
    }

    /// Saves the scene in front for a match with a person. Returns how many scenes stay open.
    fn make_way(&mut self, parts: &mut Parts) -> usize {
        self.front_mut().interrupt(PauseReason::Asked, parts);
        self.front_mut().save(parts);
        // A match against the bot has no file to be continued from, so it waits behind.
        self.scenes.len() - usize::from(!self.front().is_bot_match())
    }

    fn close_all_but(&mut self, kept: usize, parts: &mut Parts) {
        for scene in self.scenes.drain(kept..) {
            self.last_result = scene.leave(parts).or(self.last_result.take());
        }
    }

    /// Saves and closes every scene. Returns the result of the last game, or else of the saved one.
    pub fn shut_down(mut self, parts: &mut Parts) -> Option<GameResult> {
        self.scenes.iter_mut().for_each(|scene| scene.save(parts));
        let saved = if let Some(Scene::Menu(menu)) = self.scenes.first() {
            menu.saved.result()
        } else {
            None
        };
        self.close_all_but(0, parts);
        self.last_result.or(saved)
    }
}

fn open(route: Route, parts: &mut Parts) -> Scene {
    let &mut Parts {
        moment,
        screen,
        ref preferences,
        ref appearance,
        ref archive,
        ref mut notices,
        ref mut services,
    } = parts;
    let client = &mut services.network.client;
    let (worker, skin) = (&services.worker, &appearance.skin);
    let planned = preferences.planned_setup(screen);
    let solo = |game| {
        Box::new(solo::Solo::new(game, preferences, skin, moment.now).with_bests(archive, worker))
    };
    let play = |session| Scene::Solo(solo(LiveGame::new(session, archive)));
    let start = |setup| Session::new(moment.new_header(setup));
    let mut opener = Opener { archive, worker, notices, moment };
    let menu = |item, left| {
        Scene::Menu(Box::new(menu::Menu::new(item, left, preferences, &opener, screen)))
    };
    match route {
        Route::Menu => menu(MenuItem::NewGame, None),
        Route::DailyMenu => menu(MenuItem::Daily, None),
        Route::MenuWith(game) => menu(MenuItem::NewGame, Some(game)),
        Route::ContinueLog(name) => match opener.open(&name) {
            Some(game) => open(Route::Continue(Box::new(game)), parts),
            None => menu_because_taken(parts),
        },
        Route::Scores => Scene::Scores(Box::new(scores::Scores::new(
            &archive.rankings,
            TableId::of(&planned),
            worker,
        ))),
        Route::History => Scene::History(history::History::new(archive.games.clone(), worker)),
        Route::Settings => Scene::Settings(super::scenes::settings::SettingsScene::new()),
        Route::Practice => Scene::Practice(practice::Practice::new()),
        Route::Drill(kind) => {
            Scene::Drilling(Box::new(drilling::Drilling::new(kind, preferences, skin, moment.now)))
        }
        Route::Keys => Scene::Keys(Default::default()),
        Route::Demo => Scene::Demo(Box::new(demo::Demo::new(preferences, screen, moment))),
        Route::Lobby(wanted) => {
            if client.matchmaking.lobby.as_ref().is_none_or(|lobby| lobby.preset != planned.preset)
            {
                client.join_lobby(random(), wanted, planned.preset);
            }
            Scene::Lobby(Default::default())
        }
        Route::Gallery(wanted) => Scene::Gallery(gallery::Gallery::new(wanted)),
        Route::Watch(peer) => {
            client.watch(peer);
            Scene::Watching(watching::Watching)
        }
        Route::BotMatch(strength) => {
            Scene::Duel(Box::new(duel::Duel::against_bot(strength, preferences, moment)))
        }
        Route::PlayerMatch(pairing) => {
            Scene::Duel(Box::new(duel::Duel::against_player(*pairing, preferences, moment)))
        }
        Route::NewGame(setup) => play(start(setup)),
        Route::NewPractice(setup) => {
            opener.end_barely_begun(&setup);
            play(start(setup))
        }
        Route::UndoEnd(mut game) => match game.recorder.reopen(worker) {
            Ok(()) => {
                game.undo(worker);
                let mut solo = solo(*game);
                solo.resume(moment.now);
                Scene::Solo(solo)
            }
            Err(_) => menu_because_taken(parts),
        },
        Route::Again(last) => {
            let setup = &last.header().setup;
            let taken_over = last.take_over_again(moment.new_header(setup.clone()));
            let session =
                taken_over.unwrap_or_else(|| start(preferences.setups.again(setup, moment)));
            let mut solo = solo(LiveGame::new(session, archive));
            solo.hurry(moment.now);
            Scene::Solo(solo)
        }
        Route::TakeOver(session) => play(*session),
        Route::Continue(mut game) => match game.claim(worker) {
            Ok(()) => Scene::Solo(solo(*game)),
            Err(_) => {
                drop(game);
                menu_because_taken(parts)
            }
        },
        Route::GameOver(game) => {
            Scene::GameOver(Box::new(game_over::GameOver::new(*game, archive, worker, moment)))
        }
        Route::Replay(boards) => {
            if let Some(damage) = &boards.ours.log().damage {
                notices.notify(format!("This log is {damage}.\nIt plays as far as that."));
            }
            Scene::Playback(Box::new(playback::Playback::new(*boards, moment.now)))
        }
    }
}

/// Opens the menu, and tells the player that another login has the game which they asked for.
fn menu_because_taken(parts: &mut Parts) -> Scene {
    parts.notices.notify(solo::TAKEN);
    open(Route::Menu, parts)
}
