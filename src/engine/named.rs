//! Enumerations that users pick from by name.

pub trait Named: Copy + PartialEq + 'static {
    /// Every value that a user may pick, in the order that lists show them.
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(name))
    }

    /// The names as a message lists them: `a, b, c`.
    fn names() -> String {
        Self::ALL.iter().map(|value| value.name()).collect::<Vec<_>>().join(", ")
    }
}
