//! Finding a fumen's data, bare or in a URL.

use percent_encoding::percent_decode_str;
use std::borrow::Cow;

const VERSION: &str = "115";
/// The letter before the version says only which of the editor's views opens.
const VIEWS: [char; 6] = ['v', 'm', 'd', 'V', 'M', 'D'];

struct Link<'a> {
    version: &'a str,
    after_version: &'a str,
}

impl<'a> Link<'a> {
    fn find(text: &'a str) -> Option<Self> {
        text.match_indices(VIEWS).find_map(|(start, view)| {
            let (version, rest) = text[start + view.len()..].split_at_checked(VERSION.len())?;
            let link = Self { version, after_version: rest.strip_prefix('@')? };
            version.bytes().all(|byte| byte.is_ascii_digit()).then_some(link)
        })
    }
}

fn unescaped(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

fn is_data(mark: char) -> bool {
    mark.is_ascii_alphanumeric() || "+/?".contains(mark)
}

pub fn is_fumen_or_url(text: &str) -> bool {
    ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme))
        || Link::find(&unescaped(text)).is_some()
}

pub fn could_be_data(text: &str) -> bool {
    unescaped(text).chars().all(is_data)
}

/// The base 64 that follows the version, without its breaks.
pub fn data_in(text: &str) -> Result<String, String> {
    let text = unescaped(text);
    let Link { version, after_version } =
        Link::find(&text).ok_or("this URL holds no fumen; open it, and copy the one with v115@")?;
    if version != VERSION {
        return Err(format!(
            "this fumen is version {version}; save it again in an editor that writes v{VERSION}@"
        ));
    }
    let rest = after_version.trim_start_matches(is_data);
    if Link::find(rest).is_some() || rest.starts_with('@') {
        return Err("there are several fumens here; give one".into());
    }
    if let Some(Ok(page @ 2..)) = rest.strip_prefix('#').map(str::parse::<u32>) {
        return Err(format!("only a fumen's first page is read; save page {page} by itself"));
    }
    Ok(after_version[..after_version.len() - rest.len()].replace('?', ""))
}
