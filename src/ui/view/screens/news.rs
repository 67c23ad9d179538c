//! The news on the title screen. Each item has several wordings, longest first, and the longest
//! that fits is shown.

use crate::person::shortened;
use crate::play::standings::{ListId, News, Overtaking, Standing};
use crate::text::ordinal;
use crate::ui::view::standings_text::{NAME_IN_SENTENCE, measure_text};
use crate::ui::view::tui_window::width_of;

const NAME_IN_SHORT_WORDING: usize = 11;
const MAX_WAITING_NAMED: usize = 3;

type Wordings = [String; 3];

pub struct NewsLines<'a> {
    /// This is None until it has been read, and if nobody else is in the standings.
    pub news: Option<&'a News>,
    /// The people who are waiting for a match.
    pub waiting: Vec<&'a str>,
}

impl NewsLines<'_> {
    /// Returns at most `rows` lines. If there are more items than rows, the first items share one.
    pub fn fitted(&self, width: i32, rows: usize) -> Vec<String> {
        let items = [self.news.and_then(overtakings), self.waiting(), self.news.map(daily)];
        let items: Vec<Wordings> = items.into_iter().flatten().collect();
        let (sharing, alone) =
            items.split_at((items.len() + 1).saturating_sub(rows).min(items.len()));
        let groups = [sharing].into_iter().chain(alone.chunks(1)).filter(|it| !it.is_empty());
        groups.take(rows).map(|group| longest_that_fits(group, width)).collect()
    }

    fn waiting(&self) -> Option<Wordings> {
        let (&first, count) = (self.waiting.first()?, self.waiting.len());
        let names = listed(self.waiting.iter().copied().take(MAX_WAITING_NAMED), count);
        let is = if count == 1 { "is" } else { "are" };
        Some([
            format!("{names} {is} waiting for a match."),
            format!("{} {is} waiting.", listed([first], count)),
            format!("{} waiting.", first_of(first, count)),
        ])
    }
}

/// Joins items into a line, in which the first have the longest wordings. If even the shortest
/// wordings do not fit, the last items are left out.
fn longest_that_fits(items: &[Wordings], width: i32) -> String {
    let fitting = (1..=items.len()).rev().find_map(|count| joined(&items[..count], width));
    fitting.unwrap_or_else(|| items[0][2].clone())
}

fn joined(items: &[Wordings], width: i32) -> Option<String> {
    let (first, rest) = items.split_first()?;
    first.iter().filter(|text| width_of(text) <= width).find_map(|text| match rest {
        [] => Some(text.clone()),
        _ => Some(format!("{text} {}", joined(rest, width - width_of(text) - 1)?)),
    })
}

/// Writes some of `count` names, as in `ann and bob` or `ann, bob and 2 more`.
fn listed<'a>(names: impl IntoIterator<Item = &'a str>, count: usize) -> String {
    let mut names: Vec<_> = names.into_iter().map(|it| shortened(it, NAME_IN_SENTENCE)).collect();
    names.extend((count > names.len()).then(|| format!("{} more", count - names.len())));
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// Writes the first of `count` names, as in `ann +2`.
fn first_of(name: &str, count: usize) -> String {
    let more = if count > 1 { format!(" +{}", count - 1) } else { String::new() };
    shortened(name, NAME_IN_SHORT_WORDING) + &more
}

fn overtakings(news: &News) -> Option<Wordings> {
    let (Overtaking { name, list }, count) =
        (news.overtakings.first()?, news.overtaker_count as usize);
    let in_same_list = news.overtakings.iter().filter(|it| it.list == *list).map(|it| &*it.name);
    let in_same_list: Vec<&str> = in_same_list.collect();
    let place = match *list {
        ListId::Table { table, .. } if table.day.is_some() => "in today's daily".into(),
        ListId::Table { table, .. } => format!("in {}", table.short_name()),
        _ => "on the ladder".into(),
    };
    let sentence = |names: &[&str]| {
        let others = match count.saturating_sub(names.len()) {
            0 => String::new(),
            more => format!(" {more} more passed you too."),
        };
        format!("{} passed you {place}.{others}", listed(names.iter().copied(), names.len()))
    };
    let first = first_of(name, count);
    let medium = if count == 1 {
        sentence(&[name])
    } else {
        format!("{} passed you.", listed([&**name], count))
    };
    Some([sentence(&in_same_list), medium, format!("{first} passed you.")])
}

fn daily(News { daily: page, own_streak, .. }: &News) -> Wordings {
    let streak =
        if *own_streak > 1 { format!(" Your streak is {own_streak} days.") } else { String::new() };
    let (long, short) = match (page.rows.first(), &page.own) {
        (None, _) => {
            ("Nobody has finished today's daily yet.".into(), "Nobody has done the daily.".into())
        }
        (Some(leader), Some(own)) if own.index == 0 => (
            format!("You lead today's daily in {}.", time_of(leader)),
            "You lead the daily.".into(),
        ),
        (Some(leader), own) => {
            let (name, short_name) =
                (shortened(&leader.name, NAME_IN_SENTENCE), first_of(&leader.name, 1));
            let lead = format!("{name} leads today's daily in {}", time_of(leader));
            match own.as_ref().map(|own| ordinal(own.row.place)) {
                Some(place) => (
                    format!("{lead}; you are {place} of {}.", page.count),
                    format!("Daily: {short_name} leads; you are {place}."),
                ),
                None => (
                    format!("{lead}; you have not played it."),
                    format!("{short_name} leads the daily; try it."),
                ),
            }
        }
    };
    [format!("{long}{streak}"), long, short]
}

fn time_of(row: &Standing) -> String {
    measure_text(row.merit.measure())
}
