//! Matches and the lobby, with the bytes carried by hand.

use crate::support::header;
use tetrominotris::bot::BotPlayer;
use tetrominotris::engine::{Game, *};
use tetrominotris::play::log::GameLog;
use tetrominotris::play::session::Session;
use tetrominotris::play::versus::*;
use tetrominotris::ui::input::ChoiceList;
use tetrominotris::ui::view::scale::Scale;
use tetrominotris::ui::view::screens::versus::EndScreen;

const STEP: Micros = Micros::millis(10);

fn carry(from: &mut Channel, to: &mut Channel, now: Micros) {
    to.bytes_arrived(from.unsent(), now);
    from.bytes_sent(from.unsent().len());
}

struct Side {
    game: Match,
    /// With none, the pieces just fall.
    strength: Option<Strength>,
    bot_player: Option<BotPlayer>,
}

impl Side {
    fn new(seed: u64, rival: Rival, strength: Option<Strength>) -> Self {
        let game = Match::new(header(Setup::versus(Preset::Modern, seed)), rival, Micros::ZERO);
        Self { game, strength, bot_player: None }
    }

    fn remote(strength: Option<Strength>) -> Self {
        Self::new(1, Rival::remote(Channel::default()), strength)
    }

    fn advance(&mut self, now: Micros) {
        match (self.game.clock(now), &mut self.bot_player) {
            (Some(clock), Some(bot_player)) => _ = bot_player.play_until(&mut self.game, clock),
            (Some(clock), None) => _ = self.game.tick(clock, None),
            (None, _) => self.bot_player = self.strength.map(Strength::bot_player),
        }
        self.game.advance(now);
    }
}

fn play_out(sides: &mut [Side; 2], now: &mut Micros, is_done: impl Fn(&Match) -> bool) {
    while !sides.iter().all(|side| is_done(&side.game)) {
        *now += STEP;
        assert!(*now < Micros::seconds(3000), "{:?}", sides.each_ref().map(|it| it.game.state()));
        let [one, other] = sides;
        one.advance(*now);
        carry(one.game.channel().unwrap(), other.game.channel().unwrap(), *now);
        other.advance(*now);
        carry(other.game.channel().unwrap(), one.game.channel().unwrap(), *now);
    }
}

#[test]
fn both_sides_see_the_same_boards_reach_one_verdict_and_can_play_again() {
    let (mut sides, mut now) =
        ([Strength::Hard, Strength::Easy].map(|it| Side::remote(Some(it))), Micros::ZERO);
    play_out(&mut sides, &mut now, |game| !game.is_under_way());
    let [winner, loser] = sides.each_ref().map(|side| &side.game);
    assert_eq!(
        [winner.state(), loser.state()],
        [Verdict::Won, Verdict::Lost].map(MatchState::MatchOver)
    );
    assert_eq!(winner.tally(), Tally { ours: 2, theirs: 0 });
    assert_eq!(
        (winner.theirs().engine(), loser.theirs().engine()),
        (loser.engine(), winner.engine())
    );
    assert!(loser.engine().rows_received() > 10);
    let [best, worst] = winner.statistics();
    assert_eq!(loser.statistics(), [worst, best]);
    let [most, fewest] = winner.rows_sent();
    assert_eq!(loser.rows_sent(), [fewest, most]);
    assert!(most > winner.engine().rows_sent(), "both rounds count");
    assert!(
        best.pieces_per_second() > worst.pieces_per_second()
            && best.attack_per_minute() > worst.attack_per_minute()
    );
    for game in [winner, loser] {
        let log = GameLog::decode(game.ours().log().bytes().to_vec()).unwrap();
        assert_eq!(Session::resume(log).unwrap().result(), game.ours().result());
    }
    sides.iter_mut().for_each(|side| side.game.accept_rematch(now));
    play_out(&mut sides, &mut now, |game| matches!(game.state(), MatchState::Round { .. }));
    assert_eq!(sides[0].game.tally(), Tally::default());
    assert_eq!(sides[0].game.engine(), sides[1].game.engine());
}

#[test]
fn topping_out_at_the_same_moment_is_a_draw() {
    let (mut sides, mut now) = ([None, None].map(Side::remote), Micros::ZERO);
    play_out(&mut sides, &mut now, |game| {
        matches!(game.state(), MatchState::RoundOver { verdict: Verdict::Drawn, .. })
    });
    assert_eq!(sides[0].game.tally(), Tally::default());
}

#[test]
fn each_strength_of_bot_beats_the_one_below() {
    for pair in Strength::ALL.windows(2) {
        let (mut side, mut now) = (Side::new(5, Rival::bot(pair[1]), Some(pair[0])), Micros::ZERO);
        while side.game.is_under_way() {
            now += STEP;
            side.advance(now);
        }
        assert_eq!(side.game.verdict(), Some(Verdict::Lost));
    }
}

#[track_caller]
fn assert_end_screen_says(game: &Match, texts: [&str; 2]) {
    let (min_scale, menu) = (Scale::Tiny, ChoiceList::of(Named::ALL));
    let screen = EndScreen { game, name: "red", has_lost_link: false, min_scale, menu };
    let lines = format!("{:?}", screen.page(32).lines);
    assert!(texts.iter().all(|text| lines.contains(text)), "{lines}");
}

#[test]
fn ten_seconds_suspended_forfeits_while_the_other_plays_on() {
    let (mut sides, mut now) = ([Some(Strength::Easy), None].map(Side::remote), Micros::ZERO);
    play_out(&mut sides, &mut now, |game| game.engine().now() > Micros::ZERO);
    let ([mut awake, mut asleep], stopped_at) = (sides, now);
    // No message comes any more, so only the match's own deadlines wake the program.
    while awake.game.is_under_way() {
        now = awake.game.next_deadline(now).unwrap().max(now + STEP);
        awake.advance(now);
        assert!(now < stopped_at + Micros::seconds(11));
    }
    assert!(now > stopped_at + Micros::millis(9500));
    assert!(awake.game.engine().scoreboard().pieces() > 0);
    assert_end_screen_says(&awake.game, ["You win", "red was silent for ten seconds"]);
    asleep.advance(now);
    assert_end_screen_says(&asleep.game, ["You lose", "You were away for ten seconds"]);
}

/// How and when a match ends against a peer who says it is ready, and then follows the script.
fn against(mut script: impl FnMut(&mut Channel, Micros)) -> (MatchState, u64) {
    let (mut side, mut peer, mut now) =
        (Side::remote(Some(Strength::Hard)), Channel::default(), Micros::ZERO);
    peer.send(Message::Ready);
    while side.game.is_under_way() {
        carry(&mut peer, side.game.channel().unwrap(), now);
        side.advance(now);
        carry(side.game.channel().unwrap(), &mut peer, now);
        now += STEP;
        script(&mut peer, now - COUNTDOWN);
    }
    assert!(side.game.engine().outcome().is_some());
    (side.game.state(), now.as_seconds())
}

fn broken(breach: Breach) -> MatchState {
    MatchState::Broken(breach)
}

fn answer_pings(peer: &mut Channel) {
    while let Ok(Some(message)) = peer.receive() {
        if let Message::Ping(number) = message {
            peer.send(Message::Pong(number));
        }
    }
}

#[test]
fn a_peer_is_not_believed_about_what_cannot_be() {
    let tick = |seconds, input| Message::Tick { at: Micros::seconds(seconds), input };
    for lie in [
        tick(0, Some(Input::Win)),
        tick(0, Some(Input::Garbage(4))),
        tick(3600, None),
        Message::Accept,
    ] {
        assert_eq!(against(|peer, _| peer.send(lie)), (broken(Breach::Nonsense), 0), "{lie:?}");
    }
}

#[test]
fn a_peer_that_floods_falls_silent_or_stops_reading_forfeits() {
    let flood = |peer: &mut Channel, _| (0..2000).for_each(|_| peer.send(Message::Pong(1)));
    assert_eq!(against(flood), (broken(Breach::Flooded), 0));
    assert_eq!(against(|_, _| {}), (broken(Breach::Silent), 10));
    let deaf = |peer: &mut Channel, at| peer.send(Message::Tick { at, input: None });
    assert_eq!(against(deaf), (broken(Breach::StoppedReading), 10));
}

#[test]
fn a_peer_cannot_stop_its_clock_or_ignore_our_attacks() {
    assert_eq!(against(|peer, _| answer_pings(peer)), (broken(Breach::Silent), 12));
    let (state, seconds) = against(|peer, at| {
        answer_pings(peer);
        peer.send(Message::Tick { at, input: None });
    });
    assert!(state == broken(Breach::StoppedReading) && seconds < 40, "{state:?} at {seconds} s");
}

#[test]
fn we_forfeit_when_told_that_we_kept_the_peer_waiting() {
    assert_eq!(against(|peer, _| peer.send(Message::TimedOut)).0, MatchState::Forfeited);
}

#[test]
fn twelve_bytes_are_a_message_only_if_they_are_exactly_what_it_encodes_to() {
    let (mut random, mut accepted) = (RandomStream::new(1), 0);
    for _ in 0..50_000 {
        let mut bytes = [0; Message::BYTES]
            .map(|zero| if random.below(6) == 0 { random.bits() as u8 } else { zero });
        bytes[0] = random.pick(b"HIPART?!Xz");
        if let Some(message) = Message::decode(bytes) {
            assert_eq!(message.encode(), bytes);
            accepted += 1;
        }
    }
    assert!((5_000..25_000).contains(&accepted), "{accepted}");
}

/// Everyone connected to everyone. A socket is the index of the player at its other end.
struct Room {
    lobbies: Vec<Option<Lobby<usize>>>,
    opponents: Vec<Option<Member<usize>>>,
}

impl Room {
    const NAMES: [&str; 3] = ["red", "green", "blue"];

    fn new(wanted: [Option<&str>; 3]) -> Self {
        let lobby = |index: usize| {
            let mut lobby =
                Lobby::new(index as u64 + 1, wanted[index].map(String::from), Preset::Modern);
            (0..3)
                .filter(|&other| other != index)
                .for_each(|other| lobby.admit(other, Self::NAMES[other].into()));
            Some(lobby)
        };
        let mut room = Self {
            lobbies: (0..3).map(lobby).collect(),
            opponents: (0..3).map(|_| None).collect(),
        };
        room.settle();
        room
    }

    fn channel(&mut self, of: usize, to: usize) -> Option<&mut Channel> {
        let waiting = self.lobbies[of].iter_mut().flat_map(|lobby| lobby.members_mut());
        waiting.chain(&mut self.opponents[of]).find(|it| it.socket == to).map(|it| &mut it.channel)
    }

    fn settle(&mut self) {
        for (from, to) in (0..36).map(|turn| (turn / 3 % 3, turn % 3)) {
            let sent = self.channel(from, to).map(|channel| channel.unsent().to_vec());
            if let Some(it) = self.channel(from, to) {
                it.bytes_sent(it.unsent().len());
            }
            match (self.channel(to, from), sent) {
                (Some(channel), Some(bytes)) => channel.bytes_arrived(&bytes, Micros::ZERO),
                (Some(channel), None) => channel.closed(),
                (None, _) => {}
            }
            if let Some(member) = self.lobbies[to].as_mut().and_then(|it| it.advance(Micros::ZERO))
            {
                (self.lobbies[to], self.opponents[to]) = (None, Some(member));
            }
        }
    }

    fn listings(&self, of: usize) -> Vec<Listing> {
        self.lobbies[of].as_ref().unwrap().listings()
    }

    fn invite(&mut self, from: usize, to: usize) {
        let serial =
            self.listings(from).iter().find(|it| it.user == Self::NAMES[to]).unwrap().serial;
        self.lobbies[from].as_mut().unwrap().toggle_invitation(serial);
        self.settle();
    }

    fn pairs(&self) -> Vec<Option<usize>> {
        self.opponents.iter().map(|member| member.as_ref().map(|it| it.socket)).collect()
    }
}

#[test]
fn a_match_needs_an_invitation_each_way() {
    let mut room = Room::new([None; 3]);
    room.invite(0, 2);
    room.invite(1, 2);
    assert_eq!(room.pairs(), [None; 3]);
    assert!(room.listings(2).iter().all(|listing| listing.status == Status::InvitesUs));
    room.invite(2, 1);
    assert_eq!(room.pairs(), [None, Some(2), Some(1)]);
    assert_eq!(room.listings(0), []);
}

#[test]
fn two_who_name_each_other_are_paired_and_a_third_who_names_one_is_not() {
    assert_eq!(
        Room::new([Some("blue"), Some("blue"), Some("green")]).pairs(),
        [None, Some(2), Some(1)]
    );
    let room = Room::new([Some("green"), None, None]);
    assert_eq!(room.pairs(), [None; 3]);
    assert_eq!(
        [1, 2].map(|of| room.listings(of)[0].status),
        [Status::InvitesUs, Status::WaitingForAnother]
    );
}

#[test]
fn a_proposal_that_is_accepted_late_still_makes_a_match() {
    let mut lobby = Lobby::new(1, Some("blue".into()), Preset::Modern);
    lobby.admit((), "blue".into());
    let mut hear = |messages: &[Message], seconds| {
        let bytes: Vec<u8> = messages.iter().flat_map(|message| message.encode()).collect();
        lobby.members_mut()[0].channel.bytes_arrived(&bytes, Micros::seconds(seconds));
        lobby.advance(Micros::seconds(seconds)).is_some()
    };
    assert!(!hear(
        &[
            Message::Hello { version: Message::VERSION, id: 2, is_open: true, wants_turbo: false },
            Message::Invite(true)
        ],
        0
    ));
    assert!(!hear(&[], 5) && hear(&[Message::Accept], 9));
}

#[test]
fn another_version_is_listed_as_such_and_an_uninvited_start_gets_nowhere() {
    let mut lobby = Lobby::new(1, None, Preset::Modern);
    let hello =
        |version| Message::Hello { version, id: 0, is_open: true, wants_turbo: false }.encode();
    let scripts = [
        [hello(1), [0xEE; Message::BYTES]],
        [hello(Message::VERSION), Message::Propose.encode()],
        [hello(Message::VERSION), Message::Accept.encode()],
    ];
    for (index, script) in scripts.iter().enumerate() {
        lobby.admit((), index.to_string());
        lobby.members_mut()[index].channel.bytes_arrived(&script.concat(), Micros::ZERO);
    }
    assert!(lobby.advance(Micros::ZERO).is_none());
    let statuses: Vec<Status> = lobby.listings().iter().map(|listing| listing.status).collect();
    assert_eq!(statuses, [Status::OtherVersion, Status::Waiting]);
}
