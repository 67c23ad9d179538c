//! The rows of the standings, for the High scores screen and for the result of a game.

use crate::person::shortened;
use crate::play::log::GameId;
use crate::play::standings::{ListId, Merit, Standing, StandingsPage};
use crate::text::ordinal;
use crate::ui::view::page::PageLine;
use crate::ui::view::standings_text::{Figure, figures, in_columns, own_place};

const MIN_NAME_WIDTH: usize = 12;
/// A line has a mark and a space before its text, and a space after it.
const MARGINS: usize = 3;

/// Lays a list's rows out in a width. The name gets what the figures leave, and figures that would
/// leave it too little are dropped.
struct Columns {
    list: ListId,
    place_width: usize,
    name_width: usize,
    figure_count: usize,
}

impl Columns {
    fn new(page: &StandingsPage, sample: &Standing, width: i32) -> Self {
        let place_width = page.count.to_string().len().max(2);
        let mut name_width = (width.max(0) as usize).saturating_sub(MARGINS + place_width + 1);
        let mut figure_count = 0;
        for Figure { width, .. } in figures(page.list, sample.merit) {
            if figure_count > 0 && name_width < width + MIN_NAME_WIDTH {
                break;
            }
            (name_width, figure_count) = (name_width.saturating_sub(width), figure_count + 1);
        }
        Self { list: page.list, place_width, name_width, figure_count }
    }

    fn format(&self, place: &str, name: &str, merit: Merit, part: fn(&Figure) -> &str) -> String {
        let &Self { place_width, name_width, .. } = self;
        let mut figures = figures(self.list, merit);
        figures.truncate(self.figure_count);
        let figures = in_columns(&figures, part);
        format!("{place:>place_width$} {:<name_width$}{figures}", shortened(name, name_width))
    }

    fn heading(&self, sample: &Standing) -> PageLine {
        PageLine::Heading(self.format("#", "Player", sample.merit, |it| &it.heading))
    }

    fn row(&self, Standing { place, name, merit }: &Standing) -> String {
        self.format(&place.to_string(), name, *merit, |it| &it.text)
    }
}

/// Returns a heading and a page's rows, with the cursor on the index `selected` of the whole list.
/// The player's own row is marked, and is added above or below if the page does not have it.
pub(crate) fn table_lines(
    page: &StandingsPage,
    selected: Option<usize>,
    width: i32,
) -> Vec<PageLine> {
    let Some(sample) = page.rows.first() else { return Vec::new() };
    let columns = Columns::new(page, sample, width);
    let own = page.own.as_ref().map(|own| (own.index as usize, &own.row));
    let mut rows: Vec<_> = (page.first as usize..).zip(&page.rows).chain(own).collect();
    rows.sort_by_key(|&(index, _)| index);
    rows.dedup_by_key(|&mut (index, _)| index);
    let line = |(index, row)| match columns.row(row) {
        text if Some(index) == selected => PageLine::item(text, "", true),
        text if own.is_some_and(|(own_index, _)| own_index == index) => PageLine::Highlighted(text),
        text => PageLine::pair(text, ""),
    };
    [columns.heading(sample)].into_iter().chain(rows.into_iter().map(line)).collect()
}

/// Explains the figures of a list, where they need it.
pub(crate) fn legend(page: &StandingsPage) -> Option<&'static str> {
    let legend = "Each day shows a place, and gives 1 point plus 1 per person beaten.";
    matches!(page.list, ListId::Week { .. }).then_some(legend)
}

/// Says where the player stands in a list that is on the screen, or why they are not in it.
pub(crate) fn summary(page: &StandingsPage) -> Option<String> {
    let absence = match (page.list, page.count) {
        _ if page.is_unlisted => "You are unlisted. Settings can change that.",
        _ if page.own.is_some() => return own_place(page).map(|place| format!("You are {place}.")),
        (_, 0) => "Nobody is here yet.",
        (ListId::Ladder, _) => "Play a match with a person to get a rating.",
        (ListId::Week { .. }, _) => "Finish a daily sprint to get points.",
        (ListId::Table { .. }, _) => "You have no game here.",
    };
    Some(absence.into())
}

/// Says where the player stands after the game with this id, which may not be their best.
pub fn after_game(page: &StandingsPage, id: GameId) -> Option<String> {
    if page.is_unlisted {
        let is_whole_table = matches!(page.list, ListId::Table { start: None, .. });
        return is_whole_table.then(|| "You are unlisted, so you have no place".into());
    }
    let Merit::Game(best) = page.own.as_ref()?.row.merit else { return None };
    let place = own_place(page).map(|place| match page.list {
        ListId::Table { start: Some(level), .. } => format!("From level {level}: {place}"),
        _ if best.id == id => place,
        _ => format!("Your best is {place}"),
    });
    let streak = best.streak.filter(|&days| days > 1).map(|days| format!("Streak: {days} days"));
    let sentences: Vec<String> = place.into_iter().chain(streak).collect();
    (!sentences.is_empty()).then(|| sentences.join(". "))
}

/// Says how the player's last match has changed their rating, and where that puts them.
pub(crate) fn after_match(page: &StandingsPage) -> Option<Vec<PageLine>> {
    let Standing { place, merit: Merit::Rating(rating), .. } = page.own.as_ref()?.row else {
        return None;
    };
    Some(vec![
        PageLine::Text(format!("Rating {} ({:+})", rating.points, rating.last_change)),
        PageLine::Note(format!("{} of {} on the ladder", ordinal(place), page.count)),
    ])
}
