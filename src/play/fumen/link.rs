//! Finds the data of a fumen in a text, which is either the bare fumen or a URL that contains it.

use super::pages::PageNumber;
use percent_encoding::percent_decode_str;
use std::borrow::Cow;

const VERSION: &str = "115";
/// The letters that can come before a fumen's version. They only select a view in the fumen editor.
const VIEWS: [char; 6] = ['v', 'm', 'd', 'V', 'M', 'D'];

pub struct FumenLink {
    /// The base-64 data that follows the version, with `?` and whitespace removed.
    pub(crate) data: String,
    /// The page number that follows a `#` at the end of the fumen, if there is one.
    pub(crate) page: Option<PageNumber>,
}

/// Finds the first fumen in a text. Returns its version and all that follows its `@`.
fn find_fumen(text: &str) -> Option<(&str, &str)> {
    text.match_indices(VIEWS).find_map(|(start, view)| {
        let (version, rest) = text[start + view.len()..].split_at_checked(VERSION.len())?;
        let after_version = rest.strip_prefix('@')?;
        version.bytes().all(|byte| byte.is_ascii_digit()).then_some((version, after_version))
    })
}

fn unescaped(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

fn is_data(ch: char) -> bool {
    ch.is_ascii_alphanumeric() || "+/".contains(ch) || is_separator(ch)
}

fn is_separator(ch: char) -> bool {
    ch == '?' || ch.is_whitespace()
}

pub(crate) fn is_fumen_or_url(text: &str) -> bool {
    ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme))
        || find_fumen(&unescaped(text)).is_some()
}

pub(crate) fn could_be_data(text: &str) -> bool {
    unescaped(text).chars().all(is_data)
}

pub fn parse(text: &str) -> Result<FumenLink, String> {
    let text = unescaped(text);
    let (version, after_version) =
        find_fumen(&text).ok_or("this URL holds no fumen; open it, and copy the one with v115@")?;
    if version != VERSION {
        return Err(format!(
            "this fumen is version {version}; save it again in an editor that writes v{VERSION}@"
        ));
    }
    let rest = after_version.trim_start_matches(is_data);
    if find_fumen(rest).is_some() || rest.starts_with('@') {
        return Err("there are several fumens here; give one".into());
    }
    Ok(FumenLink {
        data: after_version[..after_version.len() - rest.len()].replace(is_separator, ""),
        page: rest.strip_prefix('#').and_then(|page| page.parse().ok()),
    })
}
