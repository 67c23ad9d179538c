//! The stack of open scenes, and the opening of a scene from its route.

use super::context::Context;
use super::route::{Next, Route};
use super::scene::{GameOnChallenge, Scene};
use super::scenes::{
    demo::DemoScene, drill::DrillScene, game_over::GameOverScene, history::HistoryScene,
    keys::KeysScene, lobby::LobbyScene, menu::MenuScene, practice::PracticeScene,
    replay::ReplayScene, room::RoomScene, scores::ScoresScene, settings::SettingsScene,
    solo::SoloScene, watch::WatchScene, watch_list::WatchListScene,
};
use crate::play::clock::PauseReason;
use crate::play::result::GameResult;
use crate::preferences::load;
use crate::records::open_game::OpenGame;
use crate::records::saved_games::end_barely_begun;
use crate::ui::view::screens::menu::MenuItem;

/// The player has left the last scene, so the program ends.
pub(crate) struct Quit;

#[derive(Default)]
pub(crate) struct Router {
    /// The open scenes. The last one is in front.
    scenes: Vec<Box<dyn Scene>>,
    /// The result of the last game that was played or replayed.
    last_result: Option<GameResult>,
}

impl Router {
    pub(crate) fn front(&self) -> &dyn Scene {
        self.scenes.last().expect("the loop ends with its last scene").as_ref()
    }

    pub(crate) fn front_mut(&mut self) -> &mut dyn Scene {
        self.scenes.last_mut().expect("the loop ends with its last scene").as_mut()
    }

    pub(crate) fn follow(&mut self, next: Next, cx: &mut Context) -> Result<(), Quit> {
        let behind = self.scenes.len().saturating_sub(1);
        let (kept, route) = match next {
            Next::Stay => return Ok(()),
            Next::Quit => return Err(Quit),
            Next::Back if behind == 0 => return Err(Quit),
            Next::BackOrHome if behind == 0 => (0, Some(Route::Menu)),
            Next::Back | Next::BackOrHome => (behind, None),
            Next::Home => self.home().map_or((0, Some(Route::Menu)), |index| (index + 1, None)),
            Next::Go(route) => (0, Some(route)),
            Next::Interrupt(route) => (self.make_way_for_match(cx), Some(route)),
            Next::Replace(route) => (behind, Some(route)),
            Next::Push(route) => (self.scenes.len(), Some(route)),
        };
        self.close_all_but(kept, cx);
        self.scenes.extend(route.map(|route| open(route, cx)));
        Ok(())
    }

    /// Returns the index of the open scene to which `Next::Home` leads, if there is one.
    fn home(&self) -> Option<usize> {
        let mut behind = self.scenes[..self.scenes.len() - 1].iter();
        let waiting = behind.rposition(|it| it.status().on_challenge == GameOnChallenge::StaysOpen);
        waiting.or(self.scenes[0].status().is_home.then_some(0))
    }

    /// Saves the scene in front before a match with a person starts. Returns how many scenes stay
    /// open.
    fn make_way_for_match(&mut self, cx: &mut Context) -> usize {
        self.front_mut().interrupt(PauseReason::Requested, cx);
        self.front_mut().save(cx);
        if self.front().status().on_challenge == GameOnChallenge::StaysOpen {
            self.scenes.len()
        } else {
            self.home().filter(|&index| index + 1 < self.scenes.len()).map_or(0, |index| index + 1)
        }
    }

    fn close_all_but(&mut self, kept: usize, cx: &mut Context) {
        for mut scene in self.scenes.drain(kept..) {
            scene.close(cx);
            // The menu's result is that of a saved game, which was not played in this run.
            if !scene.status().is_home {
                self.last_result = scene.result().or(self.last_result.take());
            }
        }
    }

    pub(crate) fn abandon(&mut self, cx: &mut Context) {
        self.scenes.iter_mut().for_each(|scene| scene.abandon(cx));
    }

    /// Saves and closes every scene. Returns the result of the last game or, if none was played, of
    /// the saved game that the menu offers.
    pub(crate) fn shut_down(&mut self, cx: &mut Context) -> Option<GameResult> {
        self.scenes.iter_mut().for_each(|scene| scene.save(cx));
        let offered = self.scenes.first().and_then(|scene| scene.result());
        self.close_all_but(0, cx);
        self.last_result.take().or(offered)
    }
}

fn open(route: Route, cx: &mut Context) -> Box<dyn Scene> {
    match route {
        Route::Menu => Box::new(MenuScene::new(MenuItem::NewGame, None, cx)),
        Route::DailyMenu => Box::new(MenuScene::new(MenuItem::Daily, None, cx)),
        Route::MenuWith(game) => Box::new(MenuScene::new(MenuItem::NewGame, Some(game), cx)),
        Route::Scores => Box::new(ScoresScene::new(cx)),
        Route::History => Box::new(HistoryScene::new(cx)),
        Route::Settings => Box::new(SettingsScene::new()),
        Route::Keys(owner) => Box::new(KeysScene::new(owner)),
        Route::Demo => Box::new(DemoScene::new(cx)),
        Route::Practice => Box::new(PracticeScene::new()),
        Route::Drill(kind) => Box::new(DrillScene::new(kind, cx)),
        Route::Lobby => Box::new(LobbyScene::default()),
        Route::WatchList(wanted) => Box::new(WatchListScene::new(wanted)),
        Route::Watch(target) => Box::new(WatchScene::new(target, cx)),
        Route::BotMatch(bots) => Box::new(RoomScene::against_bots(bots, cx)),
        Route::TwoPlayers => match load::shared_keymaps() {
            Ok(keymaps) => Box::new(RoomScene::for_two_players(keymaps, cx)),
            Err(failure) => {
                cx.notices.notify(failure.message());
                open(Route::Menu, cx)
            }
        },
        Route::Room(destination) => Box::new(RoomScene::on_host(*destination, cx)),
        Route::NewGame(setup) => Box::new(SoloScene::start(setup, cx)),
        Route::NewPractice(setup) => {
            end_barely_begun(&setup, &cx.records);
            Box::new(SoloScene::start(setup, cx))
        }
        Route::Again(last) => Box::new(SoloScene::again(&last, cx)),
        Route::Continue(game) => or_menu(SoloScene::claim(*game, cx), cx),
        Route::ContinueLog(name) => {
            let game = OpenGame::resume(&name, &cx.records);
            or_menu(game.and_then(|game| SoloScene::claim(game, cx)), cx)
        }
        Route::UndoEnd(game) => or_menu(SoloScene::undo_end(*game, cx), cx),
        Route::TakeOver(session) => {
            Box::new(SoloScene::new(OpenGame::new(*session, &cx.records), cx))
        }
        Route::GameOver(game) => Box::new(GameOverScene::new(*game, cx)),
        Route::Replay(boards) => Box::new(ReplayScene::new(*boards, cx)),
    }
}

/// A saved game has no scene if another login has taken it over. The menu then opens and says so.
fn or_menu(solo: Option<SoloScene>, cx: &mut Context) -> Box<dyn Scene> {
    let Some(solo) = solo else {
        SoloScene::report_taken(cx);
        return open(Route::Menu, cx);
    };
    Box::new(solo)
}
