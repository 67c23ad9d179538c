//! Who may watch a player's solo games.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Watchers {
    #[default]
    Ask,
    Anyone,
    /// The games are not even listed.
    Nobody,
}
