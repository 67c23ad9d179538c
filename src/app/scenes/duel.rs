//! A match on the screen. Against the bot it can be paused; against a person it cannot.

use crate::app::archive::Archive;
use crate::app::driver::{Driver, SURPLUS_KEYS_FOR};
use crate::app::moment::{Moment, random};
use crate::app::notices::Notices;
use crate::app::preferences::Preferences;
use crate::app::recorder::Recorder;
use crate::app::route::{Next, Route};
use crate::app::services::Services;
use crate::app::services::worker::Worker;
use crate::engine::{Events, Game, GameEngine, Micros, Named, Setup};
use crate::net::audience::WatchPolicy;
use crate::net::client::WatchableGame;
use crate::net::matchmaking::{AgreedMatch, Matchmaking};
use crate::play::clock::{GameClock, PauseReason};
use crate::play::log::{GameId, Header};
use crate::play::versus::{
    COUNTDOWN, Match, MatchState, OPPONENT_TIMEOUT, Rival, Strength, Tally, Verdict,
};
use crate::store::match_tallies;
use crate::ui::input::{Answer, ChoiceList, Command, Key, KeyAction, Keymap, Keystroke};
use crate::ui::link::flow_control::FlowControl;
use crate::ui::view::celebration::{Achievement, Celebration};
use crate::ui::view::match_screen::{self, MatchSide, MatchView};
use crate::ui::view::panels::help;
use crate::ui::view::screens::pause::PauseChoice;
use crate::ui::view::screens::versus::{EndChoice, EndScreen};
use crate::ui::view::{Canvas, Skin, WellCover, board_screen};

const PAUSE_CHOICES: &[PauseChoice] = &[PauseChoice::Resume, PauseChoice::Menu, PauseChoice::Quit];
/// On a slow link, the opponent's board changes only this often.
const SNAPSHOT_INTERVAL: Micros = Micros::seconds(2);

struct Snapshot {
    engine: GameEngine,
    taken_at: Micros,
}

/// What shows once the match is decided.
struct EndMenu {
    choices: ChoiceList<EndChoice>,
    shown_at: Micros,
}

pub struct Duel {
    pub game: Match,
    pub driver: Driver,
    opponent: String,
    /// What both players call this match. None against the bot.
    pub match_id: Option<u32>,
    has_lost_link: bool,
    /// Whether the match's outcome has gone to the tally.
    is_counted: bool,
    recorder: Option<Recorder>,
    /// The last round that has gone to the history.
    settled: Option<GameId>,
    their_snapshot: Option<Snapshot>,
    end_menu: Option<EndMenu>,
    /// The quit key was the last one pressed. The match goes on while the question shows.
    is_asking: bool,
    /// The help key was the last one pressed, so pressing it again only takes the keys away.
    shows_keys: bool,
}

impl Duel {
    pub fn against_bot(strength: Strength, preferences: &Preferences, moment: Moment) -> Self {
        let setup = Setup::versus(preferences.settings.rules.unwrap_or_default(), random());
        Self::new(setup, Rival::bot(strength), strength.name().into(), preferences, moment)
    }

    pub fn against_player(
        AgreedMatch { member, setup }: AgreedMatch,
        preferences: &Preferences,
        moment: Moment,
    ) -> Self {
        let match_id = Some(setup.seed as u32);
        let duel =
            Self::new(setup, Rival::remote(member.channel), member.user, preferences, moment);
        Self { match_id, ..duel }
    }

    fn new(
        setup: Setup,
        rival: Rival,
        opponent: String,
        preferences: &Preferences,
        moment: Moment,
    ) -> Self {
        let now = moment.now;
        let header =
            Header { opponent: Some(opponent.clone()), ..moment.new_header(setup.clone()) };
        Self {
            driver: Driver::new(
                GameClock::running(now, now),
                preferences.handling(&setup.rules()),
                PAUSE_CHOICES,
            ),
            game: Match::new(header, rival, now),
            opponent,
            match_id: None,
            has_lost_link: false,
            is_counted: false,
            recorder: None,
            settled: None,
            their_snapshot: None,
            end_menu: None,
            is_asking: false,
            shows_keys: false,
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
        stroke: Keystroke,
        keymap: &Keymap,
        notices: &mut Notices,
        now: Micros,
    ) -> Next {
        let is_in_menu = self.driver.is_paused() || self.end_menu.is_some();
        let command =
            if is_in_menu { keymap.pressed_in_menu(stroke) } else { keymap.pressed(stroke) };
        let was_showing_keys = std::mem::take(&mut self.shows_keys);
        if stroke.action == KeyAction::Press && std::mem::take(&mut self.is_asking) {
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
            (_, Some(menu))
                if keymap.pressed(stroke).is_some() && now < menu.shown_at + SURPLUS_KEYS_FOR => {}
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
            (Some(Command::Hint), _) if was_showing_keys => {}
            (Some(Command::Hint), _) => {
                let keys = help::lines(keymap, self.game.engine().rules(), false);
                notices.notify(help::in_one_line(&keys));
                self.shows_keys = true;
            }
            (Some(Command::Pause), _) if self.match_id.is_none() => {
                self.driver.pause(PauseReason::Asked)
            }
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
    pub fn advance(
        &mut self,
        matchmaking: &mut Matchmaking,
        silence: Micros,
        link: &FlowControl,
        now: Micros,
    ) -> Events {
        if self.driver.is_paused() {
            return Events::empty();
        }
        self.driver.controls.round_trip = link.round_trip();
        let is_link_slow = link.is_slow();
        let (state, time) = (self.game.state(), self.driver.clock.advance(now));
        self.exchange(matchmaking, now);
        if silence >= OPPONENT_TIMEOUT {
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
                Some(Snapshot { engine: self.game.theirs().engine().clone(), taken_at: now });
        }
        events
    }

    fn exchange(&mut self, matchmaking: &mut Matchmaking, now: Micros) {
        let is_open = !matches!(self.game.state(), MatchState::Broken(_) | MatchState::Forfeited);
        let Some(channel) = self.game.channel() else { return };
        if !matchmaking.exchange(channel, now) && is_open {
            channel.closed();
            self.has_lost_link = true;
            self.game.forfeit();
        } else if !is_open {
            matchmaking.leave_match();
        }
    }

    pub fn on_screen(&self, watchers: WatchPolicy) -> WatchableGame<'_> {
        let watchers = if self.match_id.is_some() { WatchPolicy::Anyone } else { watchers };
        let mut game =
            WatchableGame::solo(self.game.ours(), watchers, self.driver.clock.paused_by());
        let Tally { ours, theirs } = self.game.tally();
        (game.summary.match_id, game.summary.is_over) = (self.match_id, !self.game.is_under_way());
        (game.boards.opponent, game.boards.info.rounds_won) =
            (Some(self.game.theirs()), [ours, theirs]);
        game
    }

    fn update_end_menu(&mut self, now: Micros) {
        let offers_rematch = matches!(self.game.state(), MatchState::MatchOver(_));
        let choices = ChoiceList::of(&EndChoice::ALL[usize::from(!offers_rematch)..]);
        match &mut self.end_menu {
            _ if self.game.is_under_way() => self.end_menu = None,
            None => self.end_menu = Some(EndMenu { choices, shown_at: now }),
            Some(menu) if menu.choices.choices != choices.choices => menu.choices = choices,
            Some(_) => {}
        }
    }

    pub fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let Driver { clock, controls, .. } = &self.driver;
        let in_round = Micros::earliest([
            controls.next_input(self.game.engine()),
            board_screen::next_change(self.game.engine()),
            match_screen::next_second(self.game.engine()),
        ]);
        let in_round =
            self.round_time().zip(in_round).map(|(time, due)| clock.reading + (due - time));
        let of_game = clock.wake_at([self.game.next_deadline(clock.reading), in_round]);
        Micros::earliest([of_game, self.celebration(now).map(|it| it.next_step_at)])
    }

    pub fn draw(&self, canvas: &mut Canvas, skin: &Skin, now: Micros) {
        let (game, Tally { ours, theirs }) = (&self.game, self.game.tally());
        let snapshot = self.their_snapshot.as_ref().map(|snapshot| &snapshot.engine);
        let view = MatchView {
            ours: MatchSide { engine: game.engine(), name: "you", rounds_won: Some(ours) },
            theirs: MatchSide {
                engine: snapshot.unwrap_or(game.theirs().engine()),
                name: &self.opponent,
                rounds_won: Some(theirs),
            },
            message: match_screen::message(game, self.driver.clock.reading),
            cover: if self.driver.is_paused() { WellCover::Hidden } else { WellCover::None },
            is_theirs_colourless: snapshot.is_some(),
            hint: if game.is_under_way() { "? keys; q quits" } else { "" },
        };
        if let Some(menu) = &self.end_menu {
            let end = EndScreen {
                game,
                name: &self.opponent,
                has_lost_link: self.has_lost_link,
                least_scale: skin.least_scale(),
                menu: menu.choices,
            };
            return match_screen::draw_result(
                canvas,
                view,
                |width| end.page(width),
                self.celebration(now),
                skin,
            );
        }
        match_screen::draw(canvas, view, skin);
        if let Some(page) = self.driver.pause_page() {
            page.draw(canvas, skin);
        }
    }

    fn celebration(&self, now: Micros) -> Option<Celebration> {
        let menu = self.end_menu.as_ref().filter(|_| self.game.outcome() == Some(Verdict::Won))?;
        Celebration::since(Achievement::Triumph, menu.shown_at, now)
    }

    /// Sends the opponent what is new, and saves the round.
    pub fn flush(&mut self, archive: &Archive, services: &mut Services, moment: Moment) {
        self.exchange(&mut services.network.client.matchmaking, moment.now);
        self.save_round(archive, &services.worker, moment);
        // A match that was left before a piece was placed is nobody's loss.
        let outcome =
            self.game.outcome().filter(|_| self.game.statistics().iter().any(|it| it.pieces > 0));
        let was_counted = std::mem::replace(&mut self.is_counted, outcome.is_some());
        if let (false, Some(outcome), Some(games)) = (was_counted, outcome, &archive.games) {
            let (games, opponent) = (games.clone(), self.opponent.clone());
            services
                .worker
                .run(move || match_tallies::add(&games, &opponent, outcome).ok().and(None));
        }
    }

    fn save_round(&mut self, archive: &Archive, worker: &Worker, moment: Moment) {
        let (session, is_in_round) =
            (self.game.ours(), matches!(self.game.state(), MatchState::Round { .. }));
        let (id, is_over) =
            (Some(session.header().id), session.engine().outcome().is_some() && !is_in_round);
        if self.settled == id || (!is_over && session.engine().scoreboard().pieces() == 0) {
            return;
        }
        let recorder =
            self.recorder.get_or_insert_with(|| Recorder::new(archive, session.header()));
        recorder.save(session, worker);
        if is_over {
            recorder.settle(session, moment, worker);
            recorder.save_opponent(self.game.theirs(), worker);
            (self.settled, self.recorder) = (id, None);
        }
    }

    pub fn interrupt(&mut self, why: PauseReason) {
        self.driver.controls.release_all();
        if self.match_id.is_none() && self.game.is_under_way() {
            self.driver.pause(why);
        }
    }
}
