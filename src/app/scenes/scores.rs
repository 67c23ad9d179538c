//! Browsing every high-score table.

use crate::app::{Context, Next, Scene};
use crate::play::ranking::Tables;
use crate::play::result::Table;
use crate::store::files;
use crate::ui::canvas::Canvas;
use crate::ui::key::{Navigation, Stroke, stepped};
use crate::ui::screens::scores::Browser;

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
    /// Opens on the table of the game that the menu is set to, even if that is empty.
    pub fn new(context: &mut Context) -> Self {
        let places = context.scores.places;
        let read: Vec<_> = context.scores.files().map(|file| file.read(places)).collect();
        if let Some(Err(error)) = read.first() {
            context.notify(format!("The score file cannot be read: {}", files::cause(error)));
        }
        let mut files: Vec<Tables> =
            read.into_iter().map(|it| it.map_or(Tables::new(places), |it| it.tables)).collect();
        files.resize(files.len().max(1), Tables::new(places));
        let first = Sheet { file: 0, table: Table::of(&context.planned_setup()) };
        let of_files = files
            .iter()
            .enumerate()
            .flat_map(|(file, it)| it.tables().map(move |table| Sheet { file, table }));
        let mut sheets: Vec<Sheet> = of_files.filter(|&sheet| sheet != first).collect();
        let current = sheets.partition_point(|&sheet| sheet < first);
        sheets.insert(current, first);
        Self { files, sheets, current, first_place: 0 }
    }
}

impl Scene for Scores {
    fn key(&mut self, context: &mut Context, stroke: Stroke) -> Next {
        let last_first = context.scores.places.saturating_sub(Browser::rows_on(context.screen));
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

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let Sheet { file, table } = self.sheets[self.current];
        let browser = Browser {
            tables: &self.files[file],
            table,
            is_own_file: file > 0,
            index: self.current,
            count: self.sheets.len(),
            first_place: self.first_place,
        };
        browser.page(context.screen).draw_alone(canvas, &context.skin);
    }
}
