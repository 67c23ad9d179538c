//! A room, from waiting through a match to its result. Only a room in this program can be paused.

use crate::app::context::Context;
use crate::app::room::keyboard::Keyboard;
use crate::app::room::quit_question::QuitQuestion;
use crate::app::room::records::{OwnMatchEnd, RoomRecords};
use crate::app::room::result_menu::{ResultChoice, ResultMenu};
use crate::app::room::snapshots::Snapshots;
use crate::app::room::venue::{LONE_PLAYER, TWO_PLAYERS, Venue};
use crate::app::room::waiting_menu::WaitingMenu;
use crate::app::route::{Next, Route};
use crate::app::scene::{Activity, Board, GameOnChallenge, KeyHandling, PlayerList, Scene, Status};
use crate::app::steering::PauseMenu;
use crate::engine::{Micros, Named, Preset};
use crate::net::audience::WatchPolicy;
use crate::net::client::WatchableGame;
use crate::net::peer_message::RoomPlan;
use crate::net::room_state::Watchers;
use crate::net::room_visit::Destination;
use crate::play::clock::PauseReason;
use crate::play::result::GameResult;
use crate::play::versus::{MatchId, MatchPhase, MatchState, SeatIndex, Strength};
use crate::ui::input::{Command, Keymap, Keystroke, Navigation};
use crate::ui::view::match_view::MatchView;
use crate::ui::view::panels::help;
use crate::ui::view::screens::match_pause::{self, Viewer};
use crate::ui::view::screens::match_result::MatchResultScreen;
use crate::ui::view::screens::pause::PauseChoice;
use crate::ui::view::{Canvas, WellOverlay, match_screen};
use crate::worker::PlayerNotice;

const PAUSE_CHOICES: &[PauseChoice] = &[PauseChoice::Resume, PauseChoice::Menu, PauseChoice::Quit];
/// The menu after a match ignores game keys for this long, because they were meant for the last
/// piece.
const IGNORE_GAME_KEYS_FOR: Micros = Micros::millis(500);
/// For this long after the scene opens, finding a match that waits for the player takes them back
/// to it. Repeating `--room` or `--versus` after a lost login therefore rejoins.
const REJOIN_UNASKED_UNTIL: Micros = Micros::seconds(3);

pub(crate) struct RoomScene {
    venue: Venue,
    records: RoomRecords,
    keyboard: Keyboard,
    snapshots: Snapshots,
    waiting_menu: WaitingMenu,
    pause_menu: PauseMenu,
    quit_question: QuitQuestion,
    result_menu: Option<ResultMenu>,
    /// The match that this screen showed while it was being played. Someone who only watched it
    /// gets its result too, but not someone who arrives after its end.
    seen_match: Option<MatchId>,
    rejoins_unasked_until: Micros,
    /// Whether the list of keys is on the screen. The next key removes it.
    shows_keys: bool,
}

impl RoomScene {
    pub(crate) fn against_bots(bots: Vec<Strength>, cx: &Context) -> Self {
        let plan = RoomPlan { name: None, settings: cx.preferences.match_settings(), bots };
        let mut venue = Venue::local(plan, &[LONE_PLAYER], cx.now);
        venue.set_ready(true);
        Self::new(venue, cx)
    }

    pub(crate) fn for_two_players(keymaps: [Keymap; 2], cx: &mut Context) -> Self {
        cx.preferences.shared_keymaps = Some(keymaps);
        let plan =
            RoomPlan { name: None, settings: cx.preferences.match_settings(), bots: Vec::new() };
        Self::new(Venue::local(plan, TWO_PLAYERS, cx.now), cx)
    }

    pub(crate) fn on_host(destination: Destination, cx: &mut Context) -> Self {
        if let Destination::Rejoin(seat) = destination {
            cx.held_seats.take(seat, &mut cx.network.client);
        }
        Self::new(Venue::on_host(destination, cx.now), cx)
    }

    fn new(venue: Venue, cx: &Context) -> Self {
        Self {
            records: RoomRecords::new(&venue, cx),
            venue,
            keyboard: Keyboard::default(),
            snapshots: Snapshots::default(),
            waiting_menu: WaitingMenu::default(),
            pause_menu: PauseMenu::of(PAUSE_CHOICES),
            quit_question: QuitQuestion::default(),
            result_menu: None,
            seen_match: None,
            rejoins_unasked_until: cx.now + REJOIN_UNASKED_UNTIL,
            shows_keys: false,
        }
    }

    fn is_competing(&self) -> bool {
        self.venue.client().is_competing()
    }

    /// Returns the match that is under way, unless a result is shown in its place.
    fn shown_match(&self) -> Option<&MatchState> {
        let view = &self.venue.client().view;
        view.state
            .as_ref()
            .filter(|it| !it.is_over() && view.end.is_none() && self.result_menu.is_none())
    }

    fn match_view<'a>(&'a self, state: &'a MatchState, time: Micros) -> MatchView<'a> {
        let (clients, first) = (self.venue.clients(), self.venue.client());
        let player_of = |seat| clients.iter().find(|it| it.own_seat() == Some(seat));
        let mut view = MatchView::of(state, |seat| player_of(seat).unwrap_or(first).board(seat));
        view.featured.extend(clients.iter().filter_map(|client| client.own_seat()));
        for (client, seat) in clients.iter().filter_map(|it| Some((it, it.own_seat()?))) {
            let countdown = client.seat.as_ref().and_then(|it| it.countdown(time));
            let ending = || match_pause::round_message(state, &view, seat, Viewer::Player);
            view.seats[seat.index()].message = countdown.map(|it| it.digit(time)).or_else(ending);
            view.seats[seat.index()].attacks = client.attacks();
            if clients.len() == 1 {
                view.seats[seat.index()].name = "you";
            }
        }
        let is_seated = first
            .view
            .room
            .as_ref()
            .zip(first.member())
            .is_some_and(|(room, own)| room.seated().contains(own));
        view.hint = if self.is_competing() {
            "? keys; q quits"
        } else if is_seated {
            "you play next; Esc leaves"
        } else {
            "no seat is free; Esc leaves"
        };
        if view.featured.is_empty() {
            match_pause::feature_for_watcher(
                &mut view,
                state,
                first.view.countdown(time).map(|it| it.digit(time)),
            );
        }
        let is_stopped = state.phase == MatchPhase::Paused
            || self.venue.paused_by().is_some()
            || first.is_cut_off(time);
        view.cover =
            if is_stopped || first.is_away { WellOverlay::Hidden } else { WellOverlay::None };
        view
    }

    fn key_in_match(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let is_paused = self.venue.paused_by().is_some();
        let command = cx.preferences.command_in_match(stroke, is_paused);
        let was_showing_keys = std::mem::take(&mut self.shows_keys);
        if let Some(next) =
            self.is_competing().then(|| self.quit_question.key(stroke, cx)).flatten()
        {
            return next;
        }
        match (command, &mut self.venue) {
            (Some(Command::Mute), _) => return cx.toggle_mute(),
            (_, Venue::Local { clock, .. }) if is_paused => {
                match self.pause_menu.choose(stroke, command) {
                    Some(PauseChoice::Resume) => clock.resume(cx.now),
                    Some(PauseChoice::Quit) => return Next::Quit,
                    Some(_) => return Next::Home,
                    None => {}
                }
            }
            (Some(Command::Pause), Venue::Local { .. }) => {
                self.interrupt(PauseReason::Requested, cx)
            }
            (Some(Command::Hint), _) if !was_showing_keys => self.show_keys(cx),
            (_, Venue::Host(visit)) if !visit.client.is_competing() => {
                if Navigation::of(stroke) == Some(Navigation::Back) {
                    return Next::BackOrHome;
                }
            }
            // The event loop drops keys that were typed while the link was silent, so this one
            // shows that the player can see the screen again.
            (_, Venue::Host(visit)) if visit.client.is_away => visit.client.is_away = false,
            _ => {
                let time = self.venue.time(cx.now);
                self.keyboard.key(stroke, self.venue.clients_mut(), time, cx);
            }
        }
        Next::Stay
    }

    fn show_keys(&mut self, cx: &mut Context) {
        let Some(state) = &self.venue.client().view.state else { return };
        let line =
            |keymap| help::in_one_line(&help::lines(keymap, state.settings.preset.rules(), false));
        let lines: Vec<String> = cx.preferences.keymaps_in_use().iter().map(line).collect();
        cx.notices.notify(lines.join("\n"));
        self.shows_keys = true;
    }

    fn key_in_result(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let Some(menu) = &mut self.result_menu else { return Next::Stay };
        let is_game_key =
            cx.preferences.keymaps_in_use().iter().any(|it| it.pressed(stroke).is_some());
        if cx.preferences.command_in_match(stroke, true) == Some(Command::Mute) {
            return cx.toggle_mute();
        } else if is_game_key && cx.now < menu.shown_at + IGNORE_GAME_KEYS_FOR {
            return Next::Stay;
        }
        match menu.key(stroke, self.venue.client()) {
            Some(ResultChoice::Rematch) => self.venue.set_ready(true),
            Some(ResultChoice::Replay) => self.venue.set_ready(false),
            Some(ResultChoice::Room) => self.result_menu = None,
            Some(ResultChoice::Lobby) => return Next::Go(Route::Lobby),
            Some(ResultChoice::Menu) => return Next::Home,
            Some(ResultChoice::Quit) => return Next::Quit,
            None => {}
        }
        Next::Stay
    }

    /// Opens the result when a match has ended, and closes it when the player's next one begins.
    fn follow_matches(&mut self, cx: &mut Context) {
        let own_end = self.records.follow(&mut self.venue, cx);
        let client = self.venue.client();
        if let Some(OwnMatchEnd { ended, ticket, rounds }) = own_end {
            let own = Some(ticket.seat).filter(|_| self.venue.clients().len() == 1);
            self.result_menu = Some(ResultMenu::new(ended, client, own, rounds, cx.now));
            self.seen_match = None;
        }
        let Some(state) = &client.view.state else { return };
        if let Some(ended) = state.ended()
            && self.seen_match.take() == Some(state.id)
        {
            self.result_menu.get_or_insert(ResultMenu::new(
                ended,
                client,
                None,
                Vec::new(),
                cx.now,
            ));
        } else if !state.is_over() && client.view.end.is_none() {
            self.result_menu.take_if(|_| client.is_competing());
            self.seen_match = Some(state.id);
        }
    }

    /// Tells a player who has just come into a room if its rules are not those that they chose.
    fn point_out_rules(&self, cx: &mut Context) -> Option<()> {
        let (client, wanted) = (self.venue.client(), cx.preferences.match_settings().preset);
        let room = client
            .view
            .room
            .as_ref()
            .filter(|it| it.settings.preset != wanted && !client.is_opener())?;
        // Someone who joins a room by name and has chosen nothing expects whatever it plays.
        (room.name.is_none() || wanted != Preset::Modern).then_some(())?;
        let (opener, rules) = (&room.opener()?.name, room.settings.preset.name());
        let text = format!(
            "{opener} opened this room, so the rules are {rules} and not {}.",
            wanted.name()
        );
        cx.notices.show(PlayerNotice::Timed(text), cx.now);
        Some(())
    }
}

impl Scene for RoomScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        if self.result_menu.is_some() {
            self.key_in_result(stroke, cx)
        } else if self.shown_match().is_some() || self.is_competing() {
            self.key_in_match(stroke, cx)
        } else {
            self.waiting_menu.key(stroke, &mut self.venue, cx)
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (client, skin, time) = (self.venue.client(), cx.skin(), self.venue.time(cx.now));
        if let Some(menu) = &self.result_menu {
            let ResultMenu { ended, settings, own, .. } = menu;
            let (result, footer) = (ended.result.as_ref(), menu.lines(client));
            let screen = MatchResultScreen {
                result,
                settings: *settings,
                own: *own,
                min_scale: skin.min_scale(),
                footer,
            };
            let state =
                client.view.state.as_ref().filter(|it| it.id == ended.id && it.result().is_some());
            let view = MatchView {
                hint: "",
                ..state.map(|it| self.match_view(it, time)).unwrap_or_default()
            };
            return match_screen::draw_result(
                canvas,
                &view,
                |width| screen.page(width),
                menu.celebration(cx.now),
                skin,
            );
        }
        let Some(state) = self.shown_match() else {
            return self.waiting_menu.page(&self.venue, cx).draw_full_screen(canvas, skin);
        };
        let mut view = self.match_view(state, time);
        self.snapshots.apply(&mut view);
        match_screen::draw(canvas, &view, skin);
        let page = match self.venue.paused_by() {
            Some(why) => Some(self.pause_menu.page(why)),
            None if client.is_cut_off(time) => Some(match_pause::cut_off_page()),
            None => match_pause::waiting_page(state, &view),
        };
        page.inspect(|page| page.draw(canvas, skin));
    }

    fn board<'a>(&'a self, _: &'a Context) -> Option<Board<'a>> {
        let client = self.venue.client();
        let (state, seat) = (client.view.state.as_ref()?, client.own_seat());
        let is_won = state.is_round_decided().then(|| state.round_winner() == seat);
        let is_won = self.result_menu.as_ref().map(ResultMenu::is_won).or(is_won);
        let is_backdrop = self.shown_match().is_none();
        Some(Board {
            is_won,
            is_backdrop,
            ..Board::of(client.board(seat.unwrap_or(SeatIndex(0)))?)
        })
    }

    fn status(&self) -> Status {
        let is_local = self.venue.visit().is_none();
        if !self.is_competing() {
            let lists = if is_local { PlayerList::Nobody } else { PlayerList::Invitees };
            return Status { lists, ..Status::default() };
        }
        let is_paused = self.venue.paused_by().is_some() || self.venue.client().is_away;
        Status {
            activity: if is_paused { Activity::Paused } else { Activity::Playing },
            keys: KeyHandling::AsksBeforeQuitting,
            on_challenge: if is_local && self.venue.clients().len() == 1 {
                GameOnChallenge::StaysOpen
            } else {
                GameOnChallenge::NoGameToKeep
            },
            ..Status::default()
        }
    }

    fn interrupt(&mut self, why: PauseReason, _: &Context) {
        self.keyboard.release_all();
        let is_competing = self.is_competing();
        match (&mut self.venue, why) {
            (Venue::Local { clock, .. }, _) if is_competing => self.pause_menu.pause(clock, why),
            (Venue::Host(visit), PauseReason::LinkSilent) if is_competing => {
                visit.client.is_away = true
            }
            (Venue::Host(visit), PauseReason::Suspended) => visit.client.stop(),
            _ => {}
        }
    }

    /// Each round is written to its log after every frame.
    fn save(&mut self, _: &mut Context) {}

    fn advance(&mut self, cx: &mut Context) -> Next {
        let had_joined = self.venue.client().view.room.is_some();
        let was_competing = self.is_competing();
        self.venue.receive(cx);
        let time = self.venue.time(cx.now);
        self.keyboard.advance(self.venue.clients_mut(), time, cx);
        self.follow_matches(cx);
        self.waiting_menu.advance(&self.venue);
        if let Some(ResultMenu { rating: Some(rating), .. }) = &mut self.result_menu {
            rating.advance(&cx.records, cx.now);
        }
        if !had_joined && !was_competing {
            self.point_out_rules(cx);
        }
        if self.shown_match().is_some() {
            cx.notices.expire(cx.now);
        }
        cx.notices.is_bell_due |=
            self.venue.visit().is_some() && self.is_competing() && !was_competing;
        let snapshots = std::mem::take(&mut self.snapshots);
        let live_view = |state| self.match_view(state, time);
        self.snapshots = snapshots.advanced(self.shown_match(), live_view, &cx.terminal, cx.now);
        if let Some(replay) =
            self.result_menu.as_mut().and_then(|it| it.take_replay(self.venue.client()))
        {
            return Next::Push(Route::Replay(Box::new(replay)));
        }
        let may_rejoin = cx.now < self.rejoins_unasked_until
            && self.venue.visit().is_some()
            && !self.is_competing();
        match cx.held_seats.rejoinable(&cx.network.client).filter(|_| may_rejoin) {
            Some(seat) => Next::Replace(Route::Room(Box::new(Destination::Rejoin(seat)))),
            None => Next::Stay,
        }
    }

    fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let (client, time) = (self.venue.client(), self.venue.time(now));
        let watched_countdown = client.view.countdown(time).map(|it| it.next_change(time));
        let due = Micros::earliest([
            self.keyboard.next_change(self.venue.clients(), time),
            watched_countdown,
        ]);
        let celebration = self.result_menu.as_ref().and_then(|it| it.celebration(now));
        Micros::earliest([
            self.venue.wake_at(due, now),
            self.snapshots.next_deadline(),
            celebration.map(|it| it.next_step_at),
            self.result_menu.as_ref().and_then(|it| it.rating.as_ref()?.retry_at),
        ])
    }

    fn release(&mut self, stroke: Keystroke, _: &mut Context) {
        self.keyboard.release(stroke, self.venue.clients());
    }

    fn after_frame(&mut self, cx: &mut Context) {
        self.venue.send(cx);
        self.records.save_progress(&self.venue);
        self.snapshots.after_frame(&cx.terminal, cx.now);
    }

    fn link_is_back(&mut self) {
        self.venue.clients_mut()[0].is_away = false;
    }

    /// A player who loses their terminal has not quit, so a room on the host keeps their seat.
    fn abandon(&mut self, cx: &mut Context) {
        if self.venue.visit().is_some() {
            self.records.disconnect(&mut self.venue, cx);
        }
    }

    fn close(&mut self, cx: &mut Context) {
        if self.venue.visit().is_none_or(|visit| !visit.is_closed()) {
            self.records.leave(&mut self.venue, cx);
        }
        if self.venue.clients().len() > 1 {
            cx.preferences.shared_keymaps = None;
        }
    }

    fn result(&self) -> Option<GameResult> {
        let in_play = self.venue.client().seat.as_ref().map(|seat| seat.session.result());
        in_play.or_else(|| self.records.last_result.clone())
    }

    fn watchable(&self, policy: WatchPolicy) -> Option<WatchableGame<'_>> {
        let Venue::Local { room, clock } = &self.venue else { return None };
        Some(WatchableGame::of_match(room.room.referee()?, policy, clock.paused_by()))
    }

    fn room_watchers(&self) -> Option<&Watchers> {
        let view = &self.venue.client().view;
        Some(&view.room.as_ref()?.watchers).filter(|it| it.count > 0 && view.end.is_none())
    }
}
