//! Browsing every high-score table.

use crate::app::notices::Notices;
use crate::app::route::Next;
use crate::engine::Size;
use crate::play::ranking::Tables;
use crate::play::result::Table;
use crate::store::files;
use crate::store::high_scores::HighScores;
use crate::ui::input::{Navigation, Stroke, stepped};
use crate::ui::view::Page;
use crate::ui::view::screens::scores::Browser;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sheet {
    /// The shared file is the first, if there are two.
    file: usize,
    table: Table,
}

pub struct Scores {
    files: Vec<Tables>,
    sheets: Vec<Sheet>,
    current: usize,
    first_place: usize,
}

impl Scores {
    /// Opens on this table, even if that is empty.
    pub fn new(scores: &HighScores, table: Table, notices: &mut Notices) -> Self {
        let places = scores.places;
        let read: Vec<_> = scores.files().map(|file| file.read(places)).collect();
        if let Some(Err(error)) = read.first() {
            notices.notify(format!("The score file cannot be read: {}", files::cause(error)));
        }
        let mut files: Vec<Tables> =
            read.into_iter().map(|it| it.map_or(Tables::new(places), |it| it.tables)).collect();
        files.resize(files.len().max(1), Tables::new(places));
        let first = Sheet { file: 0, table };
        let of_files = files
            .iter()
            .enumerate()
            .flat_map(|(file, it)| it.tables().map(move |table| Sheet { file, table }));
        let mut sheets: Vec<Sheet> = of_files.filter(|&sheet| sheet != first).collect();
        let current = sheets.partition_point(|&sheet| sheet < first);
        sheets.insert(current, first);
        Self { files, sheets, current, first_place: 0 }
    }

    pub fn key(&mut self, stroke: Stroke, screen: Size) -> Next {
        let last_first = self.files[0].places().saturating_sub(Browser::rows_on(screen));
        match Navigation::of(stroke) {
            Some(Navigation::Rows(by)) if last_first > 0 => {
                self.first_place =
                    self.first_place.saturating_add_signed(by as isize).min(last_first);
            }
            Some(Navigation::Sideways(by) | Navigation::Rows(by)) => {
                (self.current, self.first_place) =
                    (stepped(self.current, by, self.sheets.len()), 0);
            }
            Some(Navigation::Select | Navigation::Back) => return Next::Back,
            None => {}
        }
        Next::Stay
    }

    pub fn page(&self, screen: Size) -> Page {
        let Sheet { file, table } = self.sheets[self.current];
        let browser = Browser {
            tables: &self.files[file],
            table,
            is_own_file: file > 0,
            index: self.current,
            count: self.sheets.len(),
            first_place: self.first_place,
        };
        browser.page(screen)
    }
}
