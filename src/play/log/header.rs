//! The first block of a game log, which identifies the game and holds its setup.

use super::error::BlockError;
use crate::engine::{Named, Overrides, Piece, Randomizer, SeedOrigin, Setup, Stack};
use crate::play::fields::{self, Fields, optional};
use crate::text::excerpt;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A random number that identifies a game, so that no game enters a high-score table twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameId(pub u64);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = std::num::ParseIntError;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub id: GameId,
    /// When the game started, in seconds since 1970.
    pub started: i64,
    pub setup: Setup,
    /// If the game is a round of a match, the names of the opponents, joined by `NAME_SEPARATOR`.
    pub opponent: Option<String>,
}

impl Header {
    /// The size limit of a header. It is twice what the largest stack and the longest queue need.
    pub const MAX_BYTES: usize = 256 << 10;

    pub(crate) const NAME_SEPARATOR: &str = ", ";

    pub(crate) fn opponents(&self) -> impl Iterator<Item = &str> {
        self.opponent.iter().flat_map(|names| names.split(Self::NAME_SEPARATOR))
    }

    pub(super) fn to_fields(&self) -> String {
        let Self { id, started, setup, opponent } = self;
        let Setup { preset, mode, size, level, seed, origin, overrides, queue, hold, stack } =
            setup;
        let (preset, mode) = (preset.name(), mode.name());
        let queue: String = queue.iter().map(|piece| piece.letter()).collect();
        let day = if let SeedOrigin::Daily(day) = origin { Some(day) } else { None };
        let fields = [
            format!("id={id}\tstarted={started}\trules={preset}\tmode={mode}\tsize={size}"),
            format!("\tlevel={level}\tseed={seed}"),
            optional("arranged", (*origin == SeedOrigin::Arranged).then_some(true)),
            optional("day", day),
            optional("randomizer", overrides.randomizer),
            optional("previews", overrides.previews),
            optional("ghost", overrides.ghost),
            optional("lines", overrides.lines),
            optional("level_seconds", overrides.seconds_per_level),
            optional("queue", (!queue.is_empty()).then_some(queue)),
            optional("hold", hold.map(Piece::letter)),
            optional("stack", (!stack.is_empty()).then_some(stack)),
            optional("opponent", opponent.as_deref().map(fields::sanitize)),
        ];
        fields.concat()
    }

    /// Parses a header. An unknown field or value is an error, because it could change the game.
    pub(super) fn from_bytes(payload: &[u8]) -> Result<Self, BlockError> {
        let line = str::from_utf8(payload).ok().filter(|line| line.len() <= Self::MAX_BYTES);
        let line = line.ok_or(BlockError::Damaged("the setup is unreadable"))?;
        let mut fields = Fields::new(line);
        let header = Self::parse(&mut fields);
        if let Some(field) = fields.unread() {
            return Err(BlockError::Newer(format!("'{}' in its setup", excerpt(field))));
        }
        let header = header.ok_or(BlockError::Damaged("the setup is incomplete"))?;
        if header.setup.is_within_limits() {
            Ok(header)
        } else if header.setup.rules().levels.start_levels().contains(&header.setup.level) {
            Err(BlockError::Damaged("the board or the setup is past the limits"))
        } else {
            Err(BlockError::Damaged("its level is outside its rules"))
        }
    }

    fn parse(fields: &mut Fields) -> Option<Self> {
        let (id, started) = (fields.parsed("id")?, fields.parsed("started")?);
        let preset = fields.named("rules")?;
        let mode = fields.named("mode")?;
        let size = fields.size("size")?;
        let (level, seed) = (fields.parsed("level")?, fields.parsed("seed")?);
        let origin = match fields.parsed("arranged") {
            Some(true) => SeedOrigin::Arranged,
            _ => fields.parsed("day").map_or(SeedOrigin::Random, SeedOrigin::Daily),
        };
        let overrides = Overrides {
            randomizer: fields.read("randomizer", Randomizer::from_name),
            previews: fields.parsed("previews"),
            ghost: fields.parsed("ghost"),
            lines: fields.parsed("lines"),
            seconds_per_level: fields.parsed("level_seconds"),
        };
        let queue = fields.read("queue", |text| text.chars().map(Piece::from_letter).collect());
        let hold = fields.read("hold", |text| Piece::from_letter(text.parse().ok()?));
        let stack = fields.read("stack", |text| Stack::parse(text, size));
        let (queue, stack) = (queue.unwrap_or_default(), stack.unwrap_or_default());
        let setup =
            Setup { preset, mode, size, level, seed, origin, overrides, queue, hold, stack };
        Some(Self { id, started, setup, opponent: fields.parsed("opponent") })
    }
}
