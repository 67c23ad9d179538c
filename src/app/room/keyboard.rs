//! Turns keys into moves on the boards of the one or two people at this keyboard.

use crate::app::context::Context;
use crate::engine::{Game, Micros};
use crate::net::room_client::RoomClient;
use crate::play::log::GameId;
use crate::ui::input::{Command, Controls, Keystroke};
use crate::ui::view::{board_screen, match_screen};

/// One person's held and queued keys, which last for one round.
struct RoundControls {
    round: GameId,
    controls: Controls,
}

/// Each method takes the clients of the people at the keyboard, and the room's time.
#[derive(Default)]
pub(crate) struct Keyboard {
    people: [Option<RoundControls>; 2],
}

impl Keyboard {
    /// Runs each board up to the present.
    pub(crate) fn advance(&mut self, clients: &mut [RoomClient], time: Micros, cx: &mut Context) {
        for (client, person) in clients.iter_mut().zip(&mut self.people) {
            client.stop_if_unattended(time);
            cx.notices.to_sound |= std::mem::take(&mut client.board_events);
            let Some(seat) = &mut client.seat else { continue };
            person.take_if(|it| it.round != seat.round);
            let new_controls = || {
                let handling = cx.preferences.handling(seat.session.engine().rules());
                RoundControls { round: seat.round, controls: Controls::new(handling) }
            };
            let controls = &mut person.get_or_insert_with(new_controls).controls;
            controls.round_trip = cx.terminal.round_trip;
            if let Some(to) = seat.time(time) {
                cx.notices.to_sound |= controls.advance(&mut seat.session, to);
            }
        }
    }

    /// Applies a key to the board of whoever has it in their keymap.
    pub(crate) fn key(
        &mut self,
        stroke: Keystroke,
        clients: &mut [RoomClient],
        time: Micros,
        cx: &mut Context,
    ) {
        let people = clients.iter_mut().zip(&mut self.people).zip(cx.preferences.keymaps_in_use());
        for ((client, person), keymap) in people {
            let (Some(Command::Play(input)), Some(seat), Some(RoundControls { controls, .. })) =
                (keymap.command(stroke.key), &mut client.seat, person)
            else {
                continue;
            };
            if let Some(countdown) = seat.countdown(time) {
                controls.stroke_during_countdown(
                    &seat.session,
                    stroke,
                    input,
                    cx.now,
                    countdown.time_left(time),
                );
            } else if seat.is_started() {
                cx.notices.to_sound |= controls.stroke(&mut seat.session, stroke, input, cx.now);
            }
        }
    }

    pub(crate) fn release(&mut self, stroke: Keystroke, clients: &[RoomClient]) {
        for (client, person) in clients.iter().zip(&mut self.people) {
            if let (Some(seat), Some(person)) = (&client.seat, person) {
                person.controls.release(&seat.session, stroke);
            }
        }
    }

    pub(crate) fn release_all(&mut self) {
        self.people.iter_mut().flatten().for_each(|person| person.controls.release_all());
    }

    /// Returns when one of the boards next changes on the screen.
    pub(crate) fn next_change(&self, clients: &[RoomClient], time: Micros) -> Option<Micros> {
        let of_person = |(client, person): (&RoomClient, &Option<RoundControls>)| {
            let (seat, controls) = (client.seat.as_ref()?, &person.as_ref()?.controls);
            let engine = seat.session.engine();
            let changes = [
                controls.next_change(&seat.session),
                board_screen::next_change(engine),
                match_screen::next_second(engine),
            ];
            let in_countdown = seat.countdown(time).map(|countdown| countdown.next_change(time));
            in_countdown.or_else(|| seat.moment_of(Micros::earliest(changes)?))
        };
        Micros::earliest(clients.iter().zip(&self.people).map(of_person))
    }
}
