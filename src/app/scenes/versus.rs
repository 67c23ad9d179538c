//! A match against the bot or another person. Only a match against the bot can be paused.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{Board, GameOnChallenge, KeyHandling, Scene, Status};
use crate::app::steering::Steering;
use crate::engine::{Game, GameEngine, Micros, Named, Setup};
use crate::net::audience::WatchPolicy;
use crate::net::client::WatchableGame;
use crate::net::matchmaking::AgreedMatch;
use crate::play::clock::{GameClock, PauseReason};
use crate::play::log::{GameId, Header};
use crate::play::result::GameResult;
use crate::play::versus::{
    COUNTDOWN, Match, MatchState, OPPONENT_TIMEOUT, Rival, Strength, Tally, Verdict,
};
use crate::records::Records;
use crate::records::log_writer::LogWriter;
use crate::store::match_tallies;
use crate::sys::clock::{new_header, random};
use crate::ui::input::{ChoiceList, Command, GiveUpAnswer, Key, KeyAction, Keystroke};
use crate::ui::view::celebration::{Achievement, Celebration};
use crate::ui::view::match_screen::{self, MatchSide, MatchView};
use crate::ui::view::panels::help;
use crate::ui::view::screens::pause::PauseChoice;
use crate::ui::view::screens::versus::{EndChoice, EndScreen};
use crate::ui::view::{Canvas, board_screen};

const PAUSE_CHOICES: &[PauseChoice] = &[PauseChoice::Resume, PauseChoice::Menu, PauseChoice::Quit];
/// On a slow link, the opponent's board is redrawn only this often, to leave room for the player's
/// own.
const SNAPSHOT_INTERVAL: Micros = Micros::seconds(2);
/// The menu after a match ignores game keys for this long, because they were meant for the last
/// piece.
const IGNORE_GAME_KEYS_FOR: Micros = Micros::millis(500);

struct BoardSnapshot {
    engine: GameEngine,
    taken_at: Micros,
}

/// The menu that is shown once the match has been decided.
struct EndMenu {
    choices: ChoiceList<EndChoice>,
    shown_at: Micros,
}

pub(crate) struct VersusScene {
    game: Match,
    steering: Steering,
    opponent: String,
    /// The id by which both players know this match. A match against the bot has none.
    match_id: Option<u32>,
    has_lost_link: bool,
    /// Whether this match has been added to the player's wins and losses against this opponent.
    is_counted: bool,
    writer: Option<LogWriter>,
    /// The last round that has been entered in the history.
    finished_round: Option<GameId>,
    their_snapshot: Option<BoardSnapshot>,
    end_menu: Option<EndMenu>,
    /// Whether the player is being asked to confirm quitting. The match goes on meanwhile.
    is_asking_to_quit: bool,
    /// Whether the list of keys is on the screen. The next key removes it.
    shows_keys: bool,
}

impl VersusScene {
    pub(crate) fn against_bot(strength: Strength, cx: &Context) -> Self {
        let setup = Setup::versus(cx.preferences.settings.rules.unwrap_or_default(), random());
        Self::new(setup, Rival::bot(strength), strength.name().into(), cx)
    }

    pub(crate) fn against_player(AgreedMatch { member, setup }: AgreedMatch, cx: &Context) -> Self {
        let match_id = Some(setup.seed as u32);
        Self { match_id, ..Self::new(setup, Rival::remote(member.channel), member.user, cx) }
    }

    fn new(setup: Setup, rival: Rival, opponent: String, cx: &Context) -> Self {
        let handling = cx.preferences.handling(&setup.rules());
        let header = Header { opponent: Some(opponent.clone()), ..new_header(setup) };
        Self {
            steering: Steering::new(GameClock::running(cx.now, cx.now), handling, PAUSE_CHOICES),
            game: Match::new(header, rival, cx.now),
            opponent,
            match_id: None,
            has_lost_link: false,
            is_counted: false,
            writer: None,
            finished_round: None,
            their_snapshot: None,
            end_menu: None,
            is_asking_to_quit: false,
            shows_keys: false,
        }
    }

    fn is_against_bot_and_under_way(&self) -> bool {
        self.match_id.is_none() && self.game.is_under_way()
    }

    /// Returns the time since the round's countdown ended, or None if no round is being played.
    fn round_time(&self) -> Option<Micros> {
        self.game.clock(self.steering.clock.game_time)
    }

    /// Returns the least time until the next round starts, or None while a round is being played.
    fn starts_in(&self) -> Option<Micros> {
        let left = self.game.countdown().map(|it| it.time_left(self.steering.clock.game_time));
        self.round_time().is_none().then(|| left.unwrap_or(COUNTDOWN))
    }

    /// Asks whether to quit, and takes the answer. Returns None if the key should have its usual
    /// effect.
    fn confirm_quitting(
        &mut self,
        stroke: Keystroke,
        command: Option<Command>,
        cx: &mut Context,
    ) -> Option<Next> {
        if stroke.action == KeyAction::Press && std::mem::take(&mut self.is_asking_to_quit) {
            let is_enter = stroke.key == Key::Enter && !matches!(command, Some(Command::Play(_)));
            if is_enter || GiveUpAnswer::by_letter(stroke, cx.keymap()) == Some(GiveUpAnswer::Yes) {
                return Some(Next::Quit);
            }
        }
        self.is_asking_to_quit |= stroke.key.is_quit();
        self.is_asking_to_quit.then(|| {
            cx.notices.notify("Forfeit the match and quit? Enter: yes. Any other key: no.");
            Next::Stay
        })
    }

    fn exchange_messages(&mut self, cx: &mut Context) {
        let is_open = !matches!(self.game.state(), MatchState::Broken(_) | MatchState::Forfeited);
        let Some(channel) = self.game.channel() else { return };
        let matchmaking = &mut cx.network.client.matchmaking;
        if !matchmaking.exchange(channel, cx.now) && is_open {
            channel.closed();
            self.has_lost_link = true;
            self.game.forfeit();
        } else if !is_open {
            matchmaking.leave_match();
        }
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

    fn celebration(&self, now: Micros) -> Option<Celebration> {
        let menu = self.end_menu.as_ref().filter(|_| self.game.outcome() == Some(Verdict::Won))?;
        Celebration::since(Achievement::WinOrBest, menu.shown_at, now)
    }

    fn save_round(&mut self, records: &Records) {
        let (session, is_in_round) =
            (self.game.ours(), matches!(self.game.state(), MatchState::Round { .. }));
        let (id, is_over) =
            (Some(session.header().id), session.engine().outcome().is_some() && !is_in_round);
        if self.finished_round == id || (!is_over && session.engine().scoreboard().pieces() == 0) {
            return;
        }
        let writer = self.writer.get_or_insert_with(|| LogWriter::new(records, session.header()));
        writer.save(session);
        if is_over {
            writer.finish(session);
            writer.save_opponent(self.game.theirs());
            (self.finished_round, self.writer) = (id, None);
        }
    }

    /// Adds a decided match to the tallies, unless it was left before any piece had been placed.
    fn count_match(&mut self, records: &Records) {
        let has_begun = |_: &Verdict| self.game.statistics().iter().any(|it| it.pieces > 0);
        let outcome = self.game.outcome().filter(has_begun);
        let was_counted = std::mem::replace(&mut self.is_counted, outcome.is_some());
        if let (false, Some(outcome), Some(games)) = (was_counted, outcome, &records.games) {
            let (games, opponent) = (games.clone(), self.opponent.clone());
            records
                .worker
                .run(move || match_tallies::add(&games, &opponent, outcome).ok().and(None));
        }
    }
}

impl Scene for VersusScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let (pressed, in_menu) = (cx.keymap().pressed(stroke), cx.keymap().pressed_in_menu(stroke));
        let command = if self.status().is_playing() { pressed } else { in_menu };
        if command == Some(Command::Mute) {
            return cx.toggle_mute();
        }
        let was_showing_keys = std::mem::take(&mut self.shows_keys);
        if let Some(next) = self.confirm_quitting(stroke, command, cx) {
            return next;
        }
        match (command, &mut self.end_menu) {
            (_, Some(menu))
                if pressed.is_some() && cx.now < menu.shown_at + IGNORE_GAME_KEYS_FOR => {}
            (_, Some(menu)) => match menu.choices.key(stroke, EndChoice::Menu) {
                Some(EndChoice::Rematch) => self.game.accept_rematch(self.steering.clock.game_time),
                Some(EndChoice::Lobby) => return Next::Replace(Route::Lobby(None)),
                Some(EndChoice::Menu) => return Next::Home,
                Some(EndChoice::Quit) => return Next::Quit,
                None => {}
            },
            _ if self.steering.is_paused() => match self.steering.choose(stroke, command) {
                Some(PauseChoice::Resume) => self.steering.clock.resume(cx.now),
                Some(PauseChoice::Quit) => return Next::Quit,
                Some(_) => return Next::Home,
                None => {}
            },
            (Some(Command::Hint), _) if was_showing_keys => {}
            (Some(Command::Hint), _) => {
                let keys = help::lines(cx.keymap(), self.game.engine().rules(), false);
                cx.notices.notify(help::in_one_line(&keys));
                self.shows_keys = true;
            }
            (Some(Command::Pause), _) if self.match_id.is_none() => {
                self.steering.pause(PauseReason::Requested)
            }
            _ => {
                if let Some(Command::Play(input)) = cx.keymap().command(stroke.key) {
                    let starts_in = self.starts_in();
                    cx.notices.to_sound |=
                        self.steering.steer(&mut self.game, starts_in, stroke, input, cx.now);
                }
            }
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (game, Tally { ours, theirs }, skin) = (&self.game, self.game.tally(), cx.skin());
        let snapshot = self.their_snapshot.as_ref().map(|snapshot| &snapshot.engine);
        let engine = snapshot.unwrap_or(game.theirs().engine());
        let view = MatchView {
            ours: MatchSide { engine: game.engine(), name: "you", rounds_won: Some(ours) },
            theirs: MatchSide { engine, name: &self.opponent, rounds_won: Some(theirs) },
            message: match_screen::message(game, self.steering.clock.game_time),
            cover: self.steering.cover(),
            is_theirs_colorless: snapshot.is_some(),
            hint: if game.is_under_way() { "? keys; q quits" } else { "" },
        };
        if let Some(menu) = &self.end_menu {
            let end = EndScreen {
                game,
                name: &self.opponent,
                has_lost_link: self.has_lost_link,
                min_scale: skin.min_scale(),
                menu: menu.choices,
            };
            let celebration = self.celebration(cx.now);
            return match_screen::draw_result(
                canvas,
                view,
                |width| end.page(width),
                celebration,
                skin,
            );
        }
        match_screen::draw(canvas, view, skin);
        self.steering.pause_page().inspect(|page| page.draw(canvas, skin));
    }

    fn board<'a>(&'a self, _: &'a Context) -> Option<Board<'a>> {
        let verdict = match self.game.state() {
            MatchState::RoundOver { verdict, .. } => Some(verdict),
            _ => self.game.outcome(),
        };
        Some(Board { is_won: verdict.map(|it| it == Verdict::Won), ..Board::of(self.game.ours()) })
    }

    fn status(&self) -> Status {
        let mut status = Status { on_challenge: GameOnChallenge::LogIsKept, ..Status::default() };
        if self.game.is_under_way() {
            (status.activity, status.keys) =
                (self.steering.activity(), KeyHandling::AsksBeforeQuitting);
        }
        if self.is_against_bot_and_under_way() {
            status.on_challenge = GameOnChallenge::StaysOpen;
        }
        status
    }

    fn interrupt(&mut self, why: PauseReason, _: &Context) {
        self.steering.controls.release_all();
        if self.is_against_bot_and_under_way() {
            self.steering.pause(why);
        }
    }

    /// A match cannot be continued later, and each round is written to its log after every frame.
    fn save(&mut self, _: &mut Context) {}

    fn advance(&mut self, cx: &mut Context) -> Next {
        if self.steering.is_paused() {
            return Next::Stay;
        }
        let (now, is_link_slow) = (cx.now, cx.terminal.is_link_slow);
        self.steering.controls.round_trip = cx.terminal.round_trip;
        let (state, time) = (self.game.state(), self.steering.clock.advance(now));
        self.exchange_messages(cx);
        if cx.terminal.silence >= OPPONENT_TIMEOUT {
            self.game.forfeit();
        }
        let played = self.round_time().map(|to| self.steering.controls.advance(&mut self.game, to));
        cx.notices.to_sound |= played.unwrap_or_default() | self.game.advance(time);
        if state != self.game.state() {
            self.steering.controls.reset();
        }
        self.update_end_menu(now);
        self.their_snapshot.take_if(|it| !is_link_slow || now >= it.taken_at + SNAPSHOT_INTERVAL);
        if is_link_slow && self.their_snapshot.is_none() {
            let engine = self.game.theirs().engine().clone();
            self.their_snapshot = Some(BoardSnapshot { engine, taken_at: now });
        }
        Next::Stay
    }

    fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let Steering { clock, controls, .. } = &self.steering;
        let in_round = Micros::earliest([
            controls.next_input(self.game.engine()),
            board_screen::next_change(self.game.engine()),
            match_screen::next_second(self.game.engine()),
        ]);
        let in_round =
            self.round_time().zip(in_round).map(|(time, due)| clock.game_time + (due - time));
        let of_game = clock.wake_at([self.game.next_deadline(clock.game_time), in_round]);
        Micros::earliest([of_game, self.celebration(now).map(|it| it.next_step_at)])
    }

    fn release(&mut self, stroke: Keystroke, _: &mut Context) {
        self.steering.controls.release(&self.game, stroke);
    }

    fn after_frame(&mut self, cx: &mut Context) {
        self.exchange_messages(cx);
        self.save_round(&cx.records);
        self.count_match(&cx.records);
    }

    fn close(&mut self, cx: &mut Context) {
        self.game.forfeit();
        self.after_frame(cx);
        if self.match_id.is_some() {
            cx.network.client.matchmaking.leave_match();
        }
    }

    fn result(&self) -> Option<GameResult> {
        Some(self.game.ours().result())
    }

    fn watchable(&self, policy: WatchPolicy) -> Option<WatchableGame<'_>> {
        let policy = if self.match_id.is_some() { WatchPolicy::Anyone } else { policy };
        let mut game =
            WatchableGame::solo(self.game.ours(), policy, self.steering.clock.paused_by());
        let Tally { ours, theirs } = self.game.tally();
        (game.summary.match_id, game.summary.is_over) = (self.match_id, !self.game.is_under_way());
        game.boards.opponent = Some(self.game.theirs());
        game.boards.info.rounds_won = [ours, theirs];
        Some(game)
    }
}
