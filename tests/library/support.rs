//! Games that read like the game: a board in text, some keys, the board expected.

use tetrominotris::bot::{BotPlayer, Pace, Strategy};
use tetrominotris::engine::{Game, Stack, *};
use tetrominotris::play::log::{GameId, Header};
use tetrominotris::play::session::Session;

pub const STEERING: [Input; 10] = [
    Input::Left,
    Input::Right,
    Input::LeftWall,
    Input::RightWall,
    Input::RotateClockwise,
    Input::RotateAnticlockwise,
    Input::SoftDrop,
    Input::SonicDrop,
    Input::HardDrop,
    Input::Hold,
];

/// A key for each of [`STEERING`].
const KEYS: &str = "<>[]sav_dc";

pub fn pieces(letters: &str) -> Vec<Piece> {
    letters.chars().map(|letter| Piece::from_letter(letter).unwrap()).collect()
}

pub fn setup(preset: Preset, queue: &str, board: &str) -> Setup {
    let stack = Stack::parse(board, Setup::DEFAULT_SIZE).unwrap();
    Setup { queue: pieces(queue), stack, ..Setup::new(preset, Mode::Marathon, 1) }
}

/// One row, this many times over.
pub fn rows(row: &str, count: usize) -> String {
    vec![row; count].join("/")
}

pub struct Play(pub GameEngine);

pub fn play(preset: Preset, queue: &str, board: &str) -> Play {
    Play::of(&setup(preset, queue, board))
}

impl std::ops::Deref for Play {
    type Target = GameEngine;
    fn deref(&self) -> &GameEngine {
        &self.0
    }
}

impl Play {
    pub fn of(setup: &Setup) -> Self {
        Self(GameEngine::new(setup))
    }

    /// A space waits for the next piece.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            match KEYS.find(key) {
                Some(index) => _ = self.0.tick(self.now(), Some(STEERING[index])),
                None => {
                    while let (None, Some(deadline)) = (self.sprite(), self.next_deadline()) {
                        self.0.tick(deadline, None);
                    }
                }
            }
        }
        self
    }

    pub fn wait(&mut self, time: Micros) -> &mut Self {
        self.0.tick(self.now() + time, None);
        self
    }

    pub fn time_to_deadline(&self) -> Micros {
        self.next_deadline().unwrap() - self.now()
    }

    pub fn score(&self) -> u64 {
        self.scoreboard().score
    }

    /// The top row of the piece in play, counted from the top of the well.
    pub fn piece_row(&self) -> i32 {
        self.sprite().unwrap().top_row() - self.well().hidden_rows()
    }

    /// The rows that the piece in play is in, as `@`.
    pub fn piece(&self) -> String {
        let sprite = self.sprite().unwrap();
        let mark = |at| if sprite.cells().any(|cell| cell == at) { '@' } else { '.' };
        self.picture(sprite.top_row()..sprite.bottom_row() + 1, mark)
    }

    pub fn stack(&self) -> String {
        let grid = &self.well().grid;
        self.picture(grid.top_row()..grid.size().height, |at| {
            if grid.get(at).is_filled() { '#' } else { '.' }
        })
    }

    fn picture(&self, rows: std::ops::Range<i32>, mark: impl Fn(Position) -> char) -> String {
        let row =
            |y| (0..self.well().grid.size().width).map(|x| mark(Position::new(x, y))).collect();
        rows.map(row).collect::<Vec<String>>().join("/")
    }
}

pub fn header(setup: Setup) -> Header {
    Header {
        id: GameId(setup.seed + 1),
        started: 1_800_000_000 + setup.seed as i64,
        setup,
        opponent: None,
    }
}

/// A logged game in which the bot has placed this many pieces, or has finished.
pub fn bot_game(setup: Setup, pieces: u32) -> Session {
    let mut session = Session::new(header(setup));
    let mut bot_player = BotPlayer::new(&Strategy::SURVIVOR, Pace::WATCHABLE);
    while session.engine().outcome().is_none() && session.engine().scoreboard().pieces() < pieces {
        bot_player.step(&mut session);
    }
    session.seal();
    session
}

pub fn random_setup(random: &mut RandomStream) -> Setup {
    let preset = random.pick(Preset::ALL);
    let levels: Vec<u32> = preset.rules().levels.start_levels().collect();
    Setup {
        size: Size::new(
            random.pick(&[4, 5, 8, 9, 10, 16, 17, 33, 65]),
            random.pick(&[4, 6, 20, 31]),
        ),
        level: random.pick(&levels),
        ..Setup::new(preset, random.pick(Mode::ALL), random.bits() >> 40)
    }
}

/// The bytes with a few of them changed, dropped or added, or cut short.
pub fn mutated(bytes: &[u8], random: &mut RandomStream) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=random.below(3) {
        let (at, byte) = (random.below(bytes.len()), random.bits() as u8);
        match random.below(5) {
            _ if bytes.is_empty() => bytes.push(byte),
            0 => bytes[at] = byte,
            1 => bytes[at] ^= 1 << (byte % 8),
            2 => _ = bytes.remove(at),
            3 => bytes.insert(at, bytes[random.below(bytes.len())]),
            _ => bytes.truncate(at),
        }
    }
    bytes
}
