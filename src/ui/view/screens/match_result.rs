//! The page that ranks everyone at the end of a match.

use crate::play::versus::{Forfeit, MatchResult, MatchSettings, Placing, SeatIndex};
use crate::text::ordinal;
use crate::ui::view::digits;
use crate::ui::view::match_view::{numbered, shortened_name};
use crate::ui::view::page::{DigitColor, Page, PageLine};
use crate::ui::view::scale::Scale;

const DUEL_WIDTH: i32 = 32;
const TABLE_WIDTH: i32 = 52;

pub struct MatchResultScreen<'a> {
    /// A void match has no result.
    pub result: Option<&'a MatchResult>,
    pub settings: Option<MatchSettings>,
    /// The seat that is called "you". A watcher has none, and nor have two at one keyboard.
    pub own: Option<SeatIndex>,
    pub min_scale: Scale,
    /// The lines that go under the figures, such as a menu.
    pub footer: Vec<PageLine>,
}

/// One of the figures that a result gives for every seat.
struct Column {
    label: &'static str,
    heading: &'static str,
    value: fn(&Placing) -> String,
}

const PIECES: Column = Column {
    label: "Pieces/s",
    heading: "PPS",
    value: |it| format!("{:.2}", it.statistics.pieces_per_second()),
};
const BATTLE_COLUMNS: &[Column] = &[
    PIECES,
    Column {
        label: "Attack/min",
        heading: "APM",
        value: |it| format!("{:.1}", it.statistics.attack_per_minute()),
    },
    Column { label: "Rows sent", heading: "Sent", value: |it| it.rows_sent.to_string() },
];
const RACE_COLUMNS: &[Column] = &[
    Column { label: "Best score", heading: "Best", value: |it| it.best_score.to_string() },
    PIECES,
];

impl MatchResultScreen<'_> {
    pub fn page(&self, width: i32) -> Page {
        let (mut lines, width) = match self.result {
            Some(result) if result.placings.len() == 2 => (self.duel(result, width), DUEL_WIDTH),
            Some(result) => (self.table(result, width.min(TABLE_WIDTH)), TABLE_WIDTH),
            None => {
                let why = "The room closed or everyone was cut off, so it counts for nobody.";
                let title = PageLine::Title("The match is void".into());
                (
                    vec![title, PageLine::Blank, PageLine::Text(why.into()), PageLine::Blank],
                    DUEL_WIDTH,
                )
            }
        };
        lines.extend(self.footer.iter().cloned());
        Page { title: "MATCH OVER".into(), lines, keys: String::new(), width }
    }

    fn columns(&self) -> &'static [Column] {
        if self.settings.is_some_and(MatchSettings::is_race) {
            RACE_COLUMNS
        } else {
            BATTLE_COLUMNS
        }
    }

    fn name(&self, result: &MatchResult, seat: SeatIndex) -> String {
        let name = |(seat, it): (SeatIndex, _)| {
            if Some(seat) == self.own { "you" } else { String::as_str(it) }
        };
        numbered(
            SeatIndex::each(&result.placings).map(|(seat, it)| (seat, &it.name)).map(name),
            seat.index(),
        )
    }

    fn headline(&self, result: &MatchResult) -> (String, DigitColor) {
        let own_place =
            self.own.and_then(|seat| result.placings.get(seat.index())).map(|it| it.place);
        match (result.winner(), own_place) {
            (Some(_), Some(1)) => ("You win".into(), DigitColor::Good),
            (None, Some(1) | None) => ("A draw".into(), DigitColor::Plain),
            (Some(winner), None) => {
                (format!("{} wins", self.name(result, winner)), DigitColor::Plain)
            }
            (_, Some(_)) if result.placings.len() == 2 => ("You lose".into(), DigitColor::Bad),
            (_, Some(place)) => (
                format!("You are {} of {}", ordinal(place.into()), result.placings.len()),
                DigitColor::Bad,
            ),
        }
    }

    fn duel(&self, result: &MatchResult, width: i32) -> Vec<PageLine> {
        let first = self.own.filter(|seat| seat.index() < 2).unwrap_or_default();
        let seats = [first, SeatIndex(1 - first.0)];
        let both @ [ours, theirs] = seats.map(|seat| &result.placings[seat.index()]);
        let ([our_name, their_name], (title, color)) =
            (seats.map(|it| self.name(result, it)), self.headline(result));
        let (won, lost, is_wide) = (ours.rounds_won, theirs.rounds_won, width >= DUEL_WIDTH - 2);
        let mut lines = vec![PageLine::Title(title), PageLine::Blank];
        if is_wide && self.min_scale == Scale::Tiny {
            lines.extend(
                digits::large(&format!("{won}-{lost}"), Scale::Tiny, color, width)
                    .unwrap_or_default(),
            );
        }
        lines.extend([
            PageLine::Text(format!("{our_name} {won} - {lost} {their_name}")),
            PageLine::Blank,
        ]);
        for Column { label, value, .. } in self.columns() {
            let [ours, theirs] = both.map(value);
            lines.extend((!is_wide).then(|| PageLine::Note(label.to_string())));
            lines.push(PageLine::Columns([ours, if is_wide { label } else { "" }.into(), theirs]));
        }
        lines.extend(self.technique(result));
        lines.push(PageLine::Blank);
        for (seat, placing) in seats.into_iter().zip(both) {
            lines.extend(
                placing.forfeit.map(|why| PageLine::Text(self.forfeit_text(result, seat, why))),
            );
        }
        lines
    }

    fn technique(&self, result: &MatchResult) -> Option<PageLine> {
        let statistics = result.placings.get(self.own?.index())?.statistics;
        let note =
            format!("your KPP {:.2}, faults {}", statistics.keys_per_piece(), statistics.faults);
        self.settings.is_some_and(|it| !it.is_race()).then_some(PageLine::Note(note))
    }

    fn forfeit_text(&self, result: &MatchResult, seat: SeatIndex, why: Forfeit) -> String {
        match (why, Some(seat) == self.own, self.name(result, seat)) {
            (Forfeit::Left, true, _) => "You left, and forfeit.".into(),
            (Forfeit::TimedOut, true, _) => "You were away for too long, and forfeit.".into(),
            (Forfeit::InvalidMove, true, _) => "The room refused one of your moves.".into(),
            (Forfeit::Left, _, name) => format!("{name} left, and forfeits."),
            (Forfeit::TimedOut, _, name) => format!("{name} was away for too long, and forfeits."),
            (Forfeit::InvalidMove, _, name) => {
                format!("{name} sent an invalid move, and forfeits.")
            }
        }
    }

    fn table(&self, result: &MatchResult, width: i32) -> Vec<PageLine> {
        const COLUMN_WIDTH: usize = 7;
        const MIN_NAME_WIDTH: i32 = 6;
        // A row has three columns of margin, three for the place and five for the rounds won.
        let room = width - 3 - 3 - 5;
        let count =
            self.columns().len().min((room - MIN_NAME_WIDTH).max(0) as usize / COLUMN_WIDTH);
        let (columns, name_width) =
            (&self.columns()[..count], room - (count * COLUMN_WIDTH) as i32);
        let row = |place: &str, name: &str, won: &str, cell: &dyn Fn(&Column) -> String| {
            let cells: String =
                columns.iter().map(|it| format!("{:>COLUMN_WIDTH$}", cell(it))).collect();
            let name = shortened_name(name, name_width);
            format!("{place:<3}{name:<0$}{won:>5}{cells}", name_width.max(0) as usize)
        };
        let mut lines = vec![PageLine::Title(self.headline(result).0)];
        lines.extend(self.settings.map(|it| PageLine::Note(it.to_string())));
        lines.extend([
            PageLine::Blank,
            PageLine::Heading(row("", "", "Won", &|it| it.heading.into())),
        ]);
        let mut ranked: Vec<_> = SeatIndex::each(&result.placings).collect();
        ranked.sort_by_key(|(_, placing)| placing.place);
        for (seat, placing) in ranked {
            let won = placing.forfeit.map_or(placing.rounds_won.to_string(), |_| "left".into());
            let text = row(&placing.place.to_string(), &self.name(result, seat), &won, &|it| {
                (it.value)(placing)
            });
            lines.push(if Some(seat) == self.own {
                PageLine::Highlighted(text)
            } else {
                PageLine::pair(text, "")
            });
        }
        lines.extend(self.technique(result));
        lines.push(PageLine::Blank);
        lines
    }
}
