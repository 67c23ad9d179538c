//! A match on the screen. Against the bot it can be paused; against a person it cannot.

use super::SURPLUS_KEYS_FOR;
use super::lobby::Waiting;
use super::menu::Menu;
use crate::app::recorder::Recorder;
use crate::app::{Context, Next, Scene, link};
use crate::engine::{Events, Micros, Named, Setup, Size};
use crate::play::result::GameId;
use crate::play::session::Game;
use crate::play::versus::{Match, Member, PATIENCE, Rival, Stage, Strength};
use crate::sys::poll::Watchlist;
use crate::ui::board_screen::BoardScreen;
use crate::ui::canvas::Canvas;
use crate::ui::controls::Controls;
use crate::ui::flow_control::FlowControl;
use crate::ui::key::{Navigation, Stroke, stepped};
use crate::ui::keymap::Event;
use crate::ui::layout::least_screen;
use crate::ui::match_screen::{MatchScreen, MatchView};
use crate::ui::screens::menu::{Pause, PauseChoice, pause_page};
use crate::ui::screens::versus::{EndChoice, end_page};
use std::os::unix::net::UnixStream;

const PAUSE_CHOICES: [PauseChoice; 3] = [PauseChoice::Resume, PauseChoice::Menu, PauseChoice::Quit];

#[derive(Clone, Copy)]
struct Paused {
    why: Pause,
    since: Micros,
}

pub struct Duel {
    game: Match,
    opponent: String,
    /// None against the bot, and once the opponent has gone.
    socket: Option<UnixStream>,
    is_against_bot: bool,
    screen: MatchScreen,
    controls: Controls,
    recorder: Recorder,
    /// The last round that has gone to the history.
    settled: Option<GameId>,
    paused: Option<Paused>,
    time_paused: Micros,
    decided_at: Option<Micros>,
    selected: usize,
}

impl Duel {
    pub fn against_bot(context: &mut Context, strength: Strength) -> Self {
        let seed = context.random();
        Self::new(context, seed, Rival::bot(strength), strength.name().into(), None)
    }

    pub fn against_player(context: &mut Context, seed: u64, member: Member<UnixStream>) -> Self {
        Self::new(context, seed, Rival::remote(member.channel), member.user, Some(member.socket))
    }

    fn new(
        context: &mut Context,
        seed: u64,
        rival: Rival,
        opponent: String,
        socket: Option<UnixStream>,
    ) -> Self {
        let setup = Match::setup(seed);
        context.dress_for(setup.preset);
        Self {
            screen: MatchScreen::new(&setup, context.screen),
            controls: Controls::new(context.handling(&setup.rules())),
            game: Match::new(context.new_header(setup), rival, context.word_size(), context.now),
            is_against_bot: socket.is_none(),
            opponent,
            socket,
            recorder: Recorder::default(),
            settled: None,
            paused: None,
            time_paused: Micros::ZERO,
            decided_at: None,
            selected: 0,
        }
    }

    /// The time, less what was spent paused.
    fn now(&self, context: &Context) -> Micros {
        self.paused.map_or(context.now, |paused| paused.since) - self.time_paused
    }

    fn absorb(&mut self, context: &mut Context, events: Events) {
        let stage = self.game.stage();
        let events = events | self.game.advance(self.now(context));
        self.screen.note(events, self.game.take_their_events());
        context.sound(events);
        if stage != self.game.stage() {
            self.controls.release_all();
            self.selected = 0;
            context.redraw();
        }
        self.decided_at =
            (!self.game.is_under_way()).then(|| self.decided_at.unwrap_or(context.now));
    }

    fn end_choices(&self) -> &'static [EndChoice] {
        &EndChoice::ALL[usize::from(!matches!(self.game.stage(), Stage::MatchOver(_)))..]
    }

    fn pick(&mut self, stroke: Stroke, count: usize) -> Option<usize> {
        match Navigation::of(stroke)? {
            Navigation::Rows(by) => self.selected = stepped(self.selected, by, count),
            Navigation::Select => return Some(std::mem::take(&mut self.selected).min(count - 1)),
            _ => {}
        }
        None
    }

    fn paused_key(&mut self, context: &mut Context, stroke: Stroke, is_pause_key: bool) -> Next {
        let picked = self.pick(stroke, PAUSE_CHOICES.len()).map(|index| PAUSE_CHOICES[index]);
        match picked.or(is_pause_key.then_some(PauseChoice::Resume)) {
            Some(PauseChoice::Resume) => {
                self.time_paused +=
                    self.paused.take().map_or(Micros::ZERO, |it| context.now - it.since);
                context.redraw();
                Next::Stay
            }
            Some(PauseChoice::Quit) => Next::Quit,
            Some(_) => {
                self.leave(context);
                Next::go(Menu::new(context))
            }
            None => Next::Stay,
        }
    }

    fn end_key(&mut self, context: &mut Context, stroke: Stroke) -> Next {
        let choices = self.end_choices();
        let back = (Navigation::of(stroke) == Some(Navigation::Back)).then_some(EndChoice::Menu);
        match self.pick(stroke, choices.len()).map(|index| choices[index]).or(back) {
            Some(EndChoice::Rematch) => {
                self.game.accept_rematch(self.now(context));
                self.absorb(context, Events::NONE);
                context.redraw();
                Next::Stay
            }
            Some(EndChoice::Lobby) => Next::go(Waiting::new(context, None)),
            Some(EndChoice::Menu) => Next::go(Menu::new(context)),
            Some(EndChoice::Quit) => Next::Quit,
            None => Next::Stay,
        }
    }

    fn record(&mut self, context: &mut Context) {
        let session = self.game.ours();
        let id = Some(session.header().id);
        if session.engine().outcome().is_some() && self.settled != id {
            self.settled = id;
            std::mem::take(&mut self.recorder).settle(context, session);
        } else if session.engine().outcome().is_none() && session.engine().scoreboard().pieces() > 0
        {
            self.recorder.save(context, session);
        }
    }
}

impl Scene for Duel {
    fn key(&mut self, context: &mut Context, stroke: Stroke) -> Next {
        let event = context.keymap.pressed(stroke);
        match (event, self.decided_at) {
            (Some(Event::Mute), _) => context.toggle_sound(),
            (_, Some(decided_at))
                if context.now < decided_at + SURPLUS_KEYS_FOR && event.is_some() => {}
            (_, Some(_)) => return self.end_key(context, stroke),
            _ if self.paused.is_some() => {
                return self.paused_key(context, stroke, event == Some(Event::Pause));
            }
            (Some(Event::Pause), _) if self.is_against_bot => self.interrupt(context, Pause::Asked),
            (Some(Event::Play(input)), _) if self.game.clock(self.now(context)).is_some() => {
                let events = self.controls.stroke(&mut self.game, stroke, input, context.now);
                self.absorb(context, events);
            }
            (Some(Event::Play(input)), _) => self.controls.hold(&self.game, stroke, input),
            _ => {}
        }
        Next::Stay
    }

    fn release(&mut self, stroke: Stroke) {
        self.controls.release(&self.game, stroke);
    }

    fn advance(&mut self, context: &mut Context) -> Next {
        if self.paused.is_some() {
            return Next::Stay;
        }
        if let (Some(socket), Some(channel)) = (&self.socket, self.game.channel()) {
            link::receive(socket, channel, context.now);
        }
        // By the time that silence is noticed, it has already lasted a while.
        let patience = PATIENCE - FlowControl::ANSWER_PATIENCE;
        if context.link_silent_since.is_some_and(|since| context.now >= since + patience) {
            self.game.forfeit();
        }
        let clock = self.game.clock(self.now(context));
        let events =
            clock.map_or(Events::NONE, |clock| self.controls.advance(&mut self.game, clock));
        self.absorb(context, events);
        Next::Stay
    }

    fn next_deadline(&self, context: &Context) -> Option<Micros> {
        let now = self.now(context);
        let on_clock = [self.controls.next_repeat(), BoardScreen::next_change(self.game.engine())];
        let on_clock = self
            .game
            .clock(now)
            .and_then(|clock| Some(now + (Micros::earliest(on_clock)? - clock)));
        let deadlines =
            [self.game.next_deadline(now), on_clock, self.screen.next_change(&self.game, now)];
        Micros::earliest(deadlines)
            .filter(|_| self.paused.is_none())
            .map(|at| at + self.time_paused)
    }

    fn watch(&mut self, sockets: &mut Watchlist) {
        if let (Some(socket), Some(channel)) = (&self.socket, self.game.channel()) {
            link::watch(socket, channel, sockets);
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        if self.paused.is_some() || self.decided_at.is_some() {
            canvas.clear();
        }
        context.skin.set_level(self.game.engine().scoreboard().level);
        let view = MatchView {
            game: &self.game,
            opponent: &self.opponent,
            now: self.now(context),
            is_hidden: self.paused.is_some(),
            is_link_slow: context.is_link_slow,
        };
        self.screen.draw(canvas, view, &context.skin);
        if let Some(Paused { why, .. }) = self.paused {
            pause_page(why, &PAUSE_CHOICES, self.selected).draw(canvas, &context.skin);
        } else if self.decided_at.is_some() {
            end_page(&self.game, &self.opponent, self.end_choices(), self.selected)
                .draw(canvas, &context.skin);
        }
    }

    fn after_frame(&mut self, context: &mut Context) {
        if let (Some(socket), Some(channel)) = (&self.socket, self.game.channel()) {
            link::send(socket, channel);
        }
        if matches!(self.game.stage(), Stage::Broken { .. } | Stage::Forfeited) {
            self.socket = None;
        }
        self.record(context);
    }

    fn interrupt(&mut self, context: &mut Context, why: Pause) {
        self.controls.release_all();
        if self.is_against_bot && self.game.is_under_way() && self.paused.is_none() {
            // Time that was slept through is not played.
            let since = if why == Pause::Suspended {
                self.game.last_advanced_at() + self.time_paused
            } else {
                context.now
            };
            (self.paused, self.selected) = (Some(Paused { why, since }), 0);
        }
    }

    fn leave(&mut self, context: &mut Context) {
        self.game.forfeit();
        self.after_frame(context);
        self.socket = None;
    }

    fn is_running(&self) -> bool {
        self.paused.is_none() && self.game.is_under_way()
    }

    fn least_screen(&self, _: &Context) -> Size {
        least_screen(Setup::DEFAULT_SIZE)
    }
}
