//! The pages that follow a game: the dialog that asks for initials, and the results.

use super::scores::{WIDTH, table_lines};
use super::standings;
use crate::engine::{Mode, Outcome, Scoreboard, Size};
use crate::play::fields::join_with_slashes;
use crate::play::ranking::ScoreTables;
use crate::play::result::{FormattedTime, GameResult};
use crate::play::standings::StandingsPage;
use crate::play::statistics::Statistics;
use crate::ui::input::{ChoiceList, Initials};
use crate::ui::view::digits;
use crate::ui::view::page::{DigitColor, Page, PageLine};
use crate::ui::view::scale::Scale;
use strum::{IntoStaticStr, VariantArray};

pub(crate) fn headline(result: &GameResult) -> &'static str {
    match (result.outcome, result.table.mode) {
        (Some(Outcome::Won), Mode::Ultra) => "TIME UP!",
        (Some(Outcome::Won), _) => "YOU WIN!",
        _ => "GAME OVER",
    }
}

pub fn initials_page(initials: &Initials, result: &GameResult, place: usize) -> Page {
    let lines = vec![
        PageLine::Title(headline(result).into()),
        PageLine::Blank,
        PageLine::Text("A high score!".into()),
        PageLine::Text(format!("No. {}: {}", place + 1, result.score_or_time())),
        PageLine::Blank,
        PageLine::Text("Your initials:".into()),
        PageLine::Blank,
        PageLine::Title(format!("[ {:_<1$} ]", initials.typed(), Initials::MAX_LENGTH)),
        PageLine::Blank,
        PageLine::Note("Enter saves".into()),
        PageLine::Note("Backspace changes".into()),
    ];
    Page { lines, width: 20, ..Page::default() }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum ResultChoice {
    #[strum(serialize = "Play again")]
    Again,
    #[strum(serialize = "Undo the last piece")]
    Undo,
    #[strum(serialize = "Watch the replay")]
    Watch,
    Menu,
    Quit,
}

impl ResultChoice {
    /// The choices after a game in which the last piece cannot be undone.
    pub(crate) const WITHOUT_UNDO: &[Self] = &[Self::Again, Self::Watch, Self::Menu, Self::Quit];
}

pub struct ResultScreen<'a> {
    pub result: &'a GameResult,
    pub totals: &'a Scoreboard,
    pub statistics: Statistics,
    pub min_scale: Scale,
    pub tables: Option<&'a ScoreTables>,
    /// The standings of the game's table, and then any that are narrowed to its starting level.
    pub standings: Vec<&'a StandingsPage>,
    pub is_personal_best: bool,
    /// A warning about where the score was saved, or about a failure to save it.
    pub warning: Option<&'a str>,
    pub menu: ChoiceList<ResultChoice>,
}

impl ResultScreen<'_> {
    /// A screen with fewer rows shows only one high score and fewer statistics.
    const ROWS_FOR_EVERYTHING: i32 = 20;

    /// Returns how many rows of a table the page shows.
    pub(crate) fn places_on(screen: Size) -> usize {
        if screen.height < Self::ROWS_FOR_EVERYTHING { 1 } else { 3 }
    }

    pub fn page(&self, screen: Size) -> Page {
        let (result, width) = (self.result, Page::width_on(screen, WIDTH));
        let practice = result.practice_suffix();
        let mut lines = vec![PageLine::Note(format!("{}{practice}", result.table))];
        lines.extend(self.main_result(screen, width));
        lines.extend(self.is_personal_best.then(|| PageLine::Title("New personal best!".into())));
        let places =
            self.standings.iter().filter_map(|page| standings::after_game(page, result.id));
        lines.extend(places.map(PageLine::Text));
        lines.push(PageLine::Blank);
        let is_short = screen.height < Self::ROWS_FOR_EVERYTHING;
        let (wanted, places_shown) =
            (if is_short { 2..5 } else { 0..usize::MAX }, Self::places_on(screen));
        lines.extend(self.statistics_rows(width).into_iter().take(wanted.end).skip(wanted.start));
        lines.extend(result.statistics_line(self.statistics).map(PageLine::Text));
        if result.table.day.is_some() {
            lines.push(PageLine::Blank);
            lines.extend(
                self.standings.iter().flat_map(|it| standings::table_lines(it, None, width)),
            );
        } else if let Some(tables) = self.tables {
            let marked = tables.place_of(result);
            let first = marked.map_or(0, |place| (place + 1).saturating_sub(places_shown));
            lines.push(PageLine::Blank);
            let places = first..first + places_shown;
            lines.extend(table_lines(tables, result.table, places, marked, width));
        }
        lines.extend(self.warning.map(|warning| PageLine::Text(warning.into())));
        lines.push(PageLine::Blank);
        lines.extend(PageLine::choices(self.menu));
        Page { title: headline(result).into(), lines, keys: String::new(), width: WIDTH }
    }

    /// Returns the main result, in large digits if they fit: the time of a race, or else the score.
    /// A race that was not finished has no main result.
    fn main_result(&self, screen: Size, width: i32) -> Vec<PageLine> {
        let result = self.result;
        if result.table.mode.is_race() && result.outcome != Some(Outcome::Won) {
            return Vec::new();
        }
        let scale = match screen.height {
            40.. => Some(Scale::Compact),
            22.. if self.min_scale == Scale::Tiny => Some(Scale::Tiny),
            26.. => Some(Scale::Narrow),
            _ => None,
        };
        let is_good = self.is_personal_best || result.outcome == Some(Outcome::Won);
        let color = if is_good { DigitColor::Good } else { DigitColor::Plain };
        let large = |scale| digits::large(&result.score_or_time(), scale, color, width);
        scale.and_then(large).unwrap_or_else(|| vec![PageLine::Title(result.score_or_time())])
    }

    /// Returns the game's statistics, in two columns if there is room.
    fn statistics_rows(&self, width: i32) -> Vec<PageLine> {
        const WIDTH_FOR_TWO_COLUMNS: i32 = 48;
        let (result, totals) = (self.result, self.totals);
        let [singles, doubles, triples, quads] = result.clears.map(|count| count.to_string());
        let mut left = vec![
            ("Score", result.score.to_string()),
            ("Time", FormattedTime(result.time).to_string()),
            ("Lines", result.lines().to_string()),
            ("Level", result.level.to_string()),
            ("Pieces/s", format!("{:.2}", self.statistics.pieces_per_second())),
        ];
        let mut right = vec![
            ("Singles", singles),
            ("Doubles", doubles),
            ("Triples", triples),
            ("Quads", quads),
            ("Pieces", result.pieces().to_string()),
        ];
        if totals.spins + totals.longest_combo + totals.perfect_clears > 0 {
            left.push(("Best combo", totals.longest_combo.to_string()));
            right.push(("T-spins/perfect", format!("{}/{}", totals.spins, totals.perfect_clears)));
        }
        if width < WIDTH_FOR_TWO_COLUMNS {
            let clears = PageLine::pair("1/2/3/4", join_with_slashes(&result.clears));
            let rows = left.into_iter().take(5).map(|(label, value)| PageLine::pair(label, value));
            return rows.chain([clears]).collect();
        }
        let half = |(label, value): (&str, String)| {
            format!("{label}{value:>0$}", (width as usize - 9) / 2 - label.len())
        };
        let row = |(left, right)| PageLine::pair(half(left), half(right));
        left.into_iter().zip(right).map(row).collect()
    }
}
