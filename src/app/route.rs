//! Where a scene sends the player next. Routes are plain data, so that no scene needs to know
//! another.

use crate::engine::Setup;
use crate::net::protocol::Address;
use crate::net::room_visit::Destination;
use crate::play::drill::DrillKind;
use crate::play::replay::ReplayWithOpponents;
use crate::play::session::Session;
use crate::play::versus::Strength;
use crate::preferences::load::KeymapOwner;
use crate::records::open_game::OpenGame;

/// A change to the stack of open scenes.
pub(crate) enum Next {
    Stay,
    /// Closes every open scene, and opens a new one.
    Go(Route),
    /// Closes the scene in front, and opens a new one in its place.
    Replace(Route),
    /// Opens a new scene in front of the present one.
    Push(Route),
    /// Saves the scene in front, and opens a match that the player was invited to.
    Interrupt(Route),
    /// Closes the scene in front. If it is the only scene, the menu opens.
    BackOrHome,
    /// Closes the scene in front. If it is the only scene, the program ends.
    Back,
    /// Returns to a match against the bot if one is open behind this scene, and otherwise to the
    /// menu.
    Home,
    Quit,
}

/// A scene to open, with what it needs in order to start.
pub(crate) enum Route {
    Menu,
    /// The menu, with its cursor on the daily sprint.
    DailyMenu,
    /// The menu, offering to continue the game that the player has just left.
    MenuWith(Box<OpenGame>),
    Scores,
    History,
    Settings,
    Keys(KeymapOwner),
    Demo,
    Practice,
    Drill(DrillKind),
    Lobby,
    /// The list of games to watch. If a user is named, their game opens as soon as they start one.
    WatchList(Option<String>),
    Watch(WatchTarget),
    BotMatch(Vec<Strength>),
    TwoPlayers,
    Room(Box<Destination>),
    NewGame(Setup),
    /// A new game from the Practice screen. The last saved practice game is given up if it had
    /// hardly begun.
    NewPractice(Setup),
    /// A new game of the same kind as the one that has just ended.
    Again(Box<Session>),
    Continue(Box<OpenGame>),
    /// The saved game whose log file has this name.
    ContinueLog(String),
    /// A practice game that has ended, and that goes on with its last piece taken back.
    UndoEnd(Box<OpenGame>),
    /// A practice game that starts from a moment in a replay.
    TakeOver(Box<Session>),
    GameOver(Box<OpenGame>),
    Replay(Box<ReplayWithOpponents>),
}

/// A game or a room to watch, and the user whose board is of most interest.
pub(crate) struct WatchTarget {
    pub(crate) address: Address,
    pub(crate) user: String,
}
