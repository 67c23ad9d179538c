//! What the event loop needs from a scene. A scene is one screen of the program, with its own keys.
//!
//! To add a scene, write a file in `scenes` that implements [`Scene`], or [`PageScene`] if it shows
//! no game. Then give it a variant of `Route`, and open that in `router::open`.

use super::context::Context;
use super::route::Next;
use crate::engine::{Game, GameEngine, Micros, Outcome, Setup};
use crate::net::audience::WatchPolicy;
use crate::net::client::WatchableGame;
use crate::net::room_state::Watchers;
use crate::play::clock::PauseReason;
use crate::play::result::GameResult;
use crate::play::session::Session;
use crate::ui::input::Keystroke;
use crate::ui::view::{Canvas, Page};

/// A screen that can hold a game. `interrupt` and `save` have no default, so that no scene can lose
/// a game by leaving them out.
pub(crate) trait Scene {
    /// Handles a key that was pressed, or that is repeating.
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next;

    /// Draws the whole screen on a blank canvas.
    fn draw(&self, canvas: &mut Canvas, cx: &Context);

    fn board<'a>(&'a self, cx: &'a Context) -> Option<Board<'a>>;

    fn status(&self) -> Status;

    /// Pauses whatever can be paused, because the player can no longer see or steer the game.
    fn interrupt(&mut self, why: PauseReason, cx: &Context);

    /// Saves all that would be lost, because the program is ending or a match is about to take the
    /// screen.
    fn save(&mut self, cx: &mut Context);

    /// Catches up with the time and with finished jobs. It is called before and after every key.
    fn advance(&mut self, _cx: &mut Context) -> Next {
        Next::Stay
    }

    /// Returns the time at which the scene will next change without a key.
    fn next_deadline(&self, _now: Micros) -> Option<Micros> {
        None
    }

    fn release(&mut self, _stroke: Keystroke, _cx: &mut Context) {}

    /// Sends what is new to files and sockets. That is done after a frame, so as not to delay the
    /// frame.
    fn after_frame(&mut self, _cx: &mut Context) {}

    /// Tells the scene that the terminal is answering again after a silence.
    fn link_is_back(&mut self) {}

    /// Tells the scene that the program is ending without the player's wish. `close` still follows.
    fn abandon(&mut self, _cx: &mut Context) {}

    /// Tells the scene that it is about to be dropped.
    fn close(&mut self, _cx: &mut Context) {}

    /// Returns the result for the summary line that the program prints when it ends.
    fn result(&self) -> Option<GameResult> {
        None
    }

    /// Returns the game that other people could watch. `policy` is the player's setting for solo
    /// games.
    fn watchable(&self, _policy: WatchPolicy) -> Option<WatchableGame<'_>> {
        None
    }

    /// Returns the people who watch the room that the player is in, if there are any.
    fn room_watchers(&self) -> Option<&Watchers> {
        None
    }
}

/// A screen that shows one page of text and holds no game. The methods mean what they do in
/// [`Scene`].
pub(crate) trait PageScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next;

    fn page(&self, cx: &Context) -> Page;

    fn status(&self) -> Status {
        Status::default()
    }

    fn advance(&mut self, _cx: &mut Context) -> Next {
        Next::Stay
    }

    fn release(&mut self, _stroke: Keystroke, _cx: &mut Context) {}
}

impl<T: PageScene> Scene for T {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        PageScene::key(self, stroke, cx)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.page(cx).draw_full_screen(canvas, cx.skin());
    }

    fn board<'a>(&'a self, _: &'a Context) -> Option<Board<'a>> {
        None
    }

    fn status(&self) -> Status {
        PageScene::status(self)
    }

    fn interrupt(&mut self, _: PauseReason, _: &Context) {}

    fn save(&mut self, _: &mut Context) {}

    fn advance(&mut self, cx: &mut Context) -> Next {
        PageScene::advance(self, cx)
    }

    fn release(&mut self, stroke: Keystroke, cx: &mut Context) {
        PageScene::release(self, stroke, cx);
    }
}

/// The game that a scene shows. It decides the theme, the sounds and the size of terminal that is
/// needed.
pub(crate) struct Board<'a> {
    pub(crate) setup: &'a Setup,
    pub(crate) engine: &'a GameEngine,
    /// Whether the game was won. It is None until the game has ended.
    pub(crate) is_won: Option<bool>,
    /// Whether the scene is still usable in a terminal that is too small for this board.
    pub(crate) is_backdrop: bool,
}

impl<'a> Board<'a> {
    pub(crate) fn new(setup: &'a Setup, engine: &'a GameEngine) -> Self {
        Self {
            setup,
            engine,
            is_won: engine.outcome().map(|it| it == Outcome::Won),
            is_backdrop: false,
        }
    }

    pub(crate) fn of(session: &'a Session) -> Self {
        Self::new(&session.header().setup, session.engine())
    }
}

/// The facts about a scene that the rest of the program acts on.
#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    pub(crate) activity: Activity,
    pub(crate) keys: KeyHandling,
    pub(crate) lists: PlayerList,
    pub(crate) on_challenge: GameOnChallenge,
    /// Whether this is the start menu, to which `Next::Home` returns.
    pub(crate) is_home: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Activity {
    #[default]
    Idle,
    /// The player is steering a game, so the event loop must notice if the terminal goes silent.
    Playing,
    /// A replay or the demo is running by itself.
    Showing,
    Paused,
}

/// How a scene treats keys at the moment.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum KeyHandling {
    #[default]
    Commands,
    /// The scene gets the quit key too, because quitting would forfeit a match.
    AsksBeforeQuitting,
    /// The player is typing, so `q` is a letter like any other.
    Text,
    /// The player is choosing a key for a command. It may be `q`, or a modifier such as Shift.
    KeyToBind,
    /// The scene cannot act on keys until it has read a file, so the event loop keeps them until
    /// then.
    Deferred,
}

/// Which of the other players a scene lists.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum PlayerList {
    #[default]
    Nobody,
    /// The scene names those who are waiting for a match.
    Waiting,
    Watchable,
    /// The scene is a room, from which the listed players can be invited.
    Invitees,
    /// The scene lists opponents and their challenges, so no other notice of those is needed.
    Opponents,
}

/// What becomes of a scene's game if the player accepts a challenge from another person.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum GameOnChallenge {
    #[default]
    NoGameToKeep,
    /// The scene closes, and the game's log stays on disk.
    LogIsKept,
    /// The game cannot be continued from a file, so its scene stays open behind the match.
    StaysOpen,
}

impl Status {
    pub(crate) fn is_playing(self) -> bool {
        self.activity == Activity::Playing
    }

    pub(crate) fn takes_text(self) -> bool {
        matches!(self.keys, KeyHandling::Text | KeyHandling::KeyToBind)
    }

    pub(crate) fn deferring_keys_if(is_loading: bool) -> Self {
        Self {
            keys: if is_loading { KeyHandling::Deferred } else { KeyHandling::Commands },
            ..Self::default()
        }
    }
}
