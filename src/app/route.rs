//! Where a scene sends the player next. It is data, so that no scene need know another.

use super::live_game::LiveGame;
use super::services::lobby::Pairing;
use crate::engine::Setup;
use crate::play::replay::Replay;
use crate::play::session::Session;
use crate::play::versus::Strength;

pub enum Next {
    Stay,
    /// In place of this scene and of any behind it.
    Go(Route),
    /// In place of this scene alone.
    Instead(Route),
    /// In front of this scene.
    Visit(Route),
    /// To the scene behind, or out of the program if there is none.
    Back,
    /// To the menu that is behind this scene, or else to a new one.
    Home,
    Quit,
}

pub enum Route {
    Menu,
    /// The menu, with its cursor on the daily sprint.
    DailyMenu,
    /// The menu, which offers to continue this game.
    MenuWith(Box<LiveGame>),
    Scores,
    History,
    Settings,
    Keys,
    Demo,
    /// With a name, the player waits for that user alone.
    Lobby(Option<String>),
    BotMatch(Strength),
    PlayerMatch(Box<Pairing>),
    NewGame(Setup),
    /// Another game like this one.
    Again(Box<Session>),
    Continue(Box<LiveGame>),
    /// The saved game whose log has this name.
    ContinueLog(String),
    /// A practice game that goes on from a moment of a replay.
    TakeOver(Box<Session>),
    GameOver(Box<LiveGame>),
    Replay(Box<Replay>),
}
