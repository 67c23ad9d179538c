//! A log's first block: which game this is, and how it was set up.

use crate::engine::{Mode, Named, Origin, Overrides, Piece, Preset, Randomizer, Setup, Stack};
use crate::play::fields::Fields;
use crate::play::result::GameId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub id: GameId,
    /// Seconds since 1970.
    pub started: i64,
    pub setup: Setup,
}

impl Header {
    pub(super) fn to_fields(&self) -> String {
        let Self { id, started, setup } = self;
        let Setup { preset, mode, size, level, seed, origin, overrides, queue, stack } = setup;
        let (preset, mode) = (preset.name(), mode.name());
        let queue: String = queue.iter().map(|piece| piece.letter()).collect();
        let optional = [
            match origin {
                Origin::Chance => None,
                Origin::Arranged => Some("arranged=true".to_owned()),
                Origin::Daily(day) => Some(format!("day={day}")),
            },
            overrides.randomizer.map(|randomizer| format!("randomizer={randomizer}")),
            overrides.previews.map(|previews| format!("previews={previews}")),
            overrides.ghost.map(|ghost| format!("ghost={ghost}")),
            (!queue.is_empty()).then(|| format!("queue={queue}")),
            (!stack.is_empty()).then(|| format!("stack={stack}")),
        ];
        let always = format!(
            "id={id}\tstarted={started}\trules={preset}\tmode={mode}\tsize={size}\t\
             level={level}\tseed={seed}"
        );
        optional.into_iter().flatten().fold(always, |line, field| line + "\t" + &field)
    }

    pub(super) fn from_bytes(payload: &[u8]) -> Result<Self, &'static str> {
        let header = str::from_utf8(payload).ok().and_then(|line| Self::parse(Fields::new(line)));
        match header {
            Some(header) if header.setup.is_within_limits() => Ok(header),
            Some(_) => Err("the board or the setup is past the limits"),
            None => Err("the setup is unreadable"),
        }
    }

    fn parse(mut fields: Fields) -> Option<Self> {
        let (id, started) = (fields.parsed("id")?, fields.parsed("started")?);
        let preset = fields.one_of("rules", Preset::ALL)?;
        let mode = fields.one_of("mode", &Mode::WITH_VERSUS)?;
        let size = fields.size("size").filter(|size| size.width > 0 && size.height > 0)?;
        let (level, seed) = (fields.parsed("level")?, fields.parsed("seed")?);
        let origin = match fields.text("arranged") {
            Some(_) => Origin::Arranged,
            None => fields.parsed("day").map_or(Origin::Chance, Origin::Daily),
        };
        let overrides = Overrides {
            randomizer: fields.text("randomizer").and_then(Randomizer::from_name),
            previews: fields.parsed("previews"),
            ghost: fields.parsed("ghost"),
        };
        let queue = fields.text("queue").unwrap_or_default().chars().map(Piece::from_letter);
        let queue = queue.collect::<Option<_>>()?;
        let stack = Stack::parse(fields.text("stack").unwrap_or_default(), size).ok()?;
        let setup = Setup { preset, mode, size, level, seed, origin, overrides, queue, stack };
        Some(Self { id, started, setup })
    }
}
