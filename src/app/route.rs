//! Where a scene sends the player next. It is data, so that no scene need know another.

use super::live_game::LiveGame;
use crate::engine::Setup;
use crate::net::matchmaking::AgreedMatch;
use crate::net::protocol::PeerId;
use crate::play::drill::DrillKind;
use crate::play::replay::ReplayBoards;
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
    /// To a match against the bot that was set aside, or to the menu behind this scene, or to a new one.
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
    Practice,
    Drill(DrillKind),
    /// With a name, the player waits for that user alone.
    Lobby(Option<String>),
    /// The games that can be watched. With a name, that user's opens as soon as there is one.
    Gallery(Option<String>),
    Watch(PeerId),
    BotMatch(Strength),
    PlayerMatch(Box<AgreedMatch>),
    NewGame(Setup),
    /// A new game from the Practice screen. It first ends the last saved practice game, if that had
    /// hardly begun.
    NewPractice(Setup),
    /// Another game like this one.
    Again(Box<Session>),
    Continue(Box<LiveGame>),
    /// A practice game that has ended, to go on without its last piece.
    UndoEnd(Box<LiveGame>),
    /// The saved game whose log has this name.
    ContinueLog(String),
    /// A practice game that goes on from a moment of a replay.
    TakeOver(Box<Session>),
    GameOver(Box<LiveGame>),
    Replay(Box<ReplayBoards>),
}
