//! A match on the screen. Against the bot it can be paused; against a person it cannot.

use crate::app::archive::Archive;
use crate::app::connection;
use crate::app::driver::{Driver, SURPLUS_KEYS_FOR};
use crate::app::moment::{Moment, random};
use crate::app::notices::Notices;
use crate::app::preferences::Preferences;
use crate::app::recorder::Recorder;
use crate::app::route::{Next, Route};
use crate::app::services::lobby::Pairing;
use crate::app::services::worker::Worker;
use crate::engine::{Events, GameEngine, Micros, Named};
use crate::play::clock::{GameClock, Pause};
use crate::play::log::GameId;
use crate::play::session::Game;
use crate::play::versus::{COUNTDOWN, Match, MatchState, PATIENCE, Rival, Strength};
use crate::sys::watchlist::Watchlist;
use crate::ui::input::{Answer, Chooser, Command, Key, Keymap, Motion, Stroke};
use crate::ui::link::flow_control::FlowControl;
use crate::ui::view::match_screen::{self, MatchView};
use crate::ui::view::screens::pause::PauseChoice;
use crate::ui::view::screens::versus::{EndChoice, end_page};
use crate::ui::view::{Canvas, Cover, Skin, board_screen};
use std::os::unix::net::UnixStream;

const PAUSE_CHOICES: &[PauseChoice] = &[PauseChoice::Resume, PauseChoice::Menu, PauseChoice::Quit];
/// On a slow link, the opponent's board changes only this often.
const SNAPSHOT_INTERVAL: Micros = Micros::seconds(2);

struct Snapshot {
    engine: GameEngine,
    taken_at: Micros,
}

/// What shows once the match is decided.
struct EndMenu {
    choices: Chooser<EndChoice>,
    shown_at: Micros,
}

pub struct Duel {
    pub game: Match,
    pub driver: Driver,
    opponent: String,
    /// None against the bot, and once the opponent has gone.
    socket: Option<UnixStream>,
    is_against_bot: bool,
    recorder: Option<Recorder>,
    /// The last round that has gone to the history.
    settled: Option<GameId>,
    their_snapshot: Option<Snapshot>,
    end_menu: Option<EndMenu>,
    /// The quit key was the last one pressed. The match goes on while the question shows.
    is_asking: bool,
}

impl Duel {
    pub fn against_bot(strength: Strength, preferences: &Preferences, moment: Moment) -> Self {
        Self::new(random(), Rival::bot(strength), strength.name().into(), preferences, moment)
    }

    pub fn against_player(
        Pairing { member, seed }: Pairing,
        preferences: &Preferences,
        moment: Moment,
    ) -> Self {
        let duel = Self::new(seed, Rival::remote(member.channel), member.user, preferences, moment);
        Self { socket: Some(member.socket), is_against_bot: false, ..duel }
    }

    fn new(
        seed: u64,
        rival: Rival,
        opponent: String,
        preferences: &Preferences,
        moment: Moment,
    ) -> Self {
        let (setup, now) = (Match::setup(seed), moment.now);
        Self {
            driver: Driver::new(
                GameClock::running(now, now),
                preferences.handling(&setup.rules()),
                PAUSE_CHOICES,
            ),
            game: Match::new(moment.new_header(setup), rival, preferences.word_size(), now),
            opponent,
            socket: None,
            is_against_bot: true,
            recorder: None,
            settled: None,
            their_snapshot: None,
            end_menu: None,
            is_asking: false,
        }
    }

    /// The time in the round, once its countdown is over.
    fn round_time(&self) -> Option<Micros> {
        self.game.clock(self.driver.clock.reading)
    }

    /// None while a round is being played. Between rounds, the next is at least a countdown away.
    fn starts_in(&self) -> Option<Micros> {
        let left = self.game.countdown().map(|it| it.time_left(self.driver.clock.reading));
        self.round_time().is_none().then(|| left.unwrap_or(COUNTDOWN))
    }

    pub fn key(
        &mut self,
        stroke: Stroke,
        keymap: &Keymap,
        notices: &mut Notices,
        now: Micros,
    ) -> Next {
        let command = keymap.pressed(stroke);
        if stroke.motion == Motion::Press && std::mem::take(&mut self.is_asking) {
            let is_enter = stroke.key == Key::Enter && !matches!(command, Some(Command::Play(_)));
            if is_enter || Answer::by_letter(stroke, keymap) == Some(Answer::Yes) {
                return Next::Quit;
            }
        }
        if stroke.key.is_quit() || self.is_asking {
            notices.notify("Forfeit the match and quit? Enter: yes. Any other key: no.");
            self.is_asking = true;
            return Next::Stay;
        }
        match (command, &mut self.end_menu) {
            (Some(_), Some(menu)) if now < menu.shown_at + SURPLUS_KEYS_FOR => {}
            (_, Some(menu)) => match menu.choices.key(stroke, EndChoice::Menu) {
                Some(EndChoice::Rematch) => self.game.accept_rematch(self.driver.clock.reading),
                Some(EndChoice::Lobby) => return Next::Instead(Route::Lobby(None)),
                Some(EndChoice::Menu) => return Next::Home,
                Some(EndChoice::Quit) => return Next::Quit,
                None => {}
            },
            _ if self.driver.is_paused() => match self.driver.choose(stroke, command) {
                Some(PauseChoice::Resume) => self.driver.clock.resume(now),
                Some(PauseChoice::Quit) => return Next::Quit,
                Some(_) => return Next::Home,
                None => {}
            },
            (Some(Command::Pause), _) if self.is_against_bot => self.driver.pause(Pause::Asked),
            _ => {
                if let Some(Command::Play(input)) = keymap.command(stroke.key) {
                    let starts_in = self.starts_in();
                    notices.to_sound |=
                        self.driver.steer(&mut self.game, starts_in, stroke, input, now);
                }
            }
        }
        Next::Stay
    }

    /// `silence` is how long the player's own terminal has not answered.
    pub fn advance(&mut self, silence: Micros, link: &FlowControl, now: Micros) -> Events {
        if self.driver.is_paused() {
            return Events::NONE;
        }
        self.driver.controls.round_trip = link.round_trip();
        let is_link_slow = link.is_slow();
        let (state, time) = (self.game.state(), self.driver.clock.advance(now));
        if let (Some(socket), Some(channel)) = (&self.socket, self.game.channel()) {
            connection::receive(socket, channel, now);
        }
        if silence >= PATIENCE {
            self.game.forfeit();
        }
        let played = self.round_time().map(|to| self.driver.controls.advance(&mut self.game, to));
        let events = played.unwrap_or_default() | self.game.advance(time);
        if state != self.game.state() {
            self.driver.controls.reset();
        }
        self.update_end_menu(now);
        self.their_snapshot.take_if(|it| !is_link_slow || now >= it.taken_at + SNAPSHOT_INTERVAL);
        if is_link_slow && self.their_snapshot.is_none() {
            self.their_snapshot =
                Some(Snapshot { engine: self.game.theirs().clone(), taken_at: now });
        }
        events
    }

    fn update_end_menu(&mut self, now: Micros) {
        let offers_rematch = matches!(self.game.state(), MatchState::MatchOver(_));
        let choices = Chooser::of(&EndChoice::ALL[usize::from(!offers_rematch)..]);
        match &mut self.end_menu {
            _ if self.game.is_under_way() => self.end_menu = None,
            None => self.end_menu = Some(EndMenu { choices, shown_at: now }),
            Some(menu) if menu.choices.choices != choices.choices => menu.choices = choices,
            Some(_) => {}
        }
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        let Driver { clock, controls, .. } = &self.driver;
        let in_round = Micros::earliest([
            controls.next_input(self.game.engine()),
            board_screen::next_change(self.game.engine()),
        ]);
        let in_round =
            self.round_time().zip(in_round).map(|(time, due)| clock.reading + (due - time));
        clock.wake_at([self.game.next_deadline(clock.reading), in_round])
    }

    pub fn watch<'a>(&'a self, watchlist: &mut Watchlist<'a>) {
        if let Some(socket) = &self.socket {
            connection::watch(socket, self.game.has_unsent(), watchlist);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, skin: &Skin) {
        let view = MatchView {
            game: &self.game,
            opponent: &self.opponent,
            now: self.driver.clock.reading,
            cover: if self.driver.is_paused() { Cover::Hidden } else { Cover::None },
            their_snapshot: self.their_snapshot.as_ref().map(|snapshot| &snapshot.engine),
        };
        match_screen::draw(canvas, view, skin);
        let end =
            self.end_menu.as_ref().map(|menu| end_page(&self.game, &self.opponent, menu.choices));
        if let Some(page) = self.driver.pause_page().or(end) {
            page.draw(canvas, skin);
        }
    }

    /// Sends the opponent what is new, and saves the round.
    pub fn flush(&mut self, archive: &Archive, worker: &Worker, moment: Moment) {
        if let (Some(socket), Some(channel)) = (&self.socket, self.game.channel()) {
            connection::send(socket, channel);
        }
        self.socket.take_if(|_| {
            matches!(self.game.state(), MatchState::Broken(_) | MatchState::Forfeited)
        });
        let session = self.game.ours();
        let (id, is_over) = (Some(session.header().id), session.engine().outcome().is_some());
        if self.settled == id || (!is_over && session.engine().scoreboard().pieces() == 0) {
            return;
        }
        let recorder =
            self.recorder.get_or_insert_with(|| Recorder::new(archive, session.header()));
        recorder.save(session, worker);
        if is_over {
            recorder.settle(session, moment, worker);
            (self.settled, self.recorder) = (id, None);
        }
    }

    pub fn interrupt(&mut self, why: Pause) {
        self.driver.controls.release_all();
        if self.is_against_bot && self.game.is_under_way() {
            self.driver.pause(why);
        }
    }
}
