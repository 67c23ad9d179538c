//! Helpers for the enums whose values users pick by name.

use strum::VariantArray;

/// Every enum that derives strum's `IntoStaticStr` and `VariantArray` gets these methods.
pub trait Named: Copy + PartialEq + Into<&'static str> + VariantArray {
    const ALL: &'static [Self] = Self::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }

    /// Finds the value with this name, in any letter case.
    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(name))
    }

    /// Joins the names of some values with commas, for a message.
    fn names(values: &[Self]) -> String {
        values.iter().map(|value| value.name()).collect::<Vec<_>>().join(", ")
    }
}

impl<T: Copy + PartialEq + Into<&'static str> + VariantArray> Named for T {}
