//! What one row of the table of settings holds, and the macro that turns the rows into types.

use crate::engine::{Rules, Setup};

/// How the values of a setting are read and written as text.
pub(super) struct Format<T> {
    pub parse: fn(&str) -> Option<T>,
    pub show: fn(&T) -> String,
    /// Describes the values, for error messages and for the comments in the settings file.
    pub allowed: fn() -> String,
}

/// Where a setting appears to the player. Its flag and its line in the file both use its name.
#[derive(Clone, Copy, Default)]
pub struct Row {
    /// The flag's one-letter form, or an empty string.
    pub short: &'static str,
    /// What `--help` calls the flag's value. Brackets mean that the value can be left out.
    pub value: &'static str,
    pub help: &'static str,
    /// The flag or heading that comes just before this flag in `--help`.
    pub after: &'static str,
    /// A word that unsets the setting, as `default` does.
    pub unset_by: Option<&'static str>,
    /// For a setting that describes a game, this tells whether two games agree on it.
    pub is_same_in: Option<fn(&Setup, &Setup) -> bool>,
    pub menu: Option<MenuEntry>,
}

/// A setting's line on the Settings screen.
#[derive(Clone, Copy)]
pub struct MenuEntry {
    /// The screen sorts its lines by this number.
    pub position: u8,
    pub label: &'static str,
    /// The values that Left and Right step through.
    pub values: &'static [&'static str],
    /// Returns the value that applies under a rule set while the player has chosen none.
    pub default: fn(&Rules) -> String,
    pub note: &'static str,
}

/// Each row reads `Variant(field: Type = format) row;`, and adds a variant to `Setting` and a field
/// to `Settings`.
macro_rules! settings {
    ($($variant:ident($field:ident: $type:ty = $format:expr) $row:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Setting { $($variant),* }

        /// The value of each setting. A field is None until the player chooses a value for it.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub struct Settings { $(pub $field: Option<$type>),* }

        impl Setting {
            pub fn row(self) -> Row {
                match self { $(Self::$variant => $row),* }
            }

            /// Describes the values that this setting takes.
            pub fn allowed(self) -> String {
                match self { $(Self::$variant => ($format.allowed)()),* }
            }
        }

        impl Settings {
            pub fn set(&mut self, setting: Setting, text: &str) -> Result<(), BadValue> {
                let mut unsetting_words = [DEFAULT].into_iter().chain(setting.row().unset_by);
                let is_unset = unsetting_words.any(|word| word.eq_ignore_ascii_case(text));
                match setting {
                    $(Setting::$variant if is_unset => self.$field = None,
                    Setting::$variant => self.$field = Some(($format.parse)(text).ok_or(BadValue)?)),*
                }
                Ok(())
            }

            /// Returns a setting's value as the text that [`set`](Self::set) reads.
            pub fn get(&self, setting: Setting) -> String {
                let text = match setting { $(Setting::$variant => self.$field.as_ref().map($format.show)),* };
                text.unwrap_or_else(|| DEFAULT.into())
            }
        }
    };
}
pub(super) use settings;
