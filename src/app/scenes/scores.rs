//! Browsing every high-score table, and opening the replay of a record.

use crate::app::notices::Notices;
use crate::app::rankings::Rankings;
use crate::app::route::{Next, Route};
use crate::app::services::worker::{Task, Worker};
use crate::engine::Size;
use crate::net::protocol::TableChoice;
use crate::play::log::GameLog;
use crate::play::other_sizes;
use crate::play::ranking::ScoreTables;
use crate::play::replay::Replay;
use crate::play::result::TableId;
use crate::store::high_scores::LoadedTables;
use crate::ui::input::{Keystroke, Navigation, stepped};
use crate::ui::view::Page;
use crate::ui::view::screens::scores::{ScoresScreen, TITLE};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sheet {
    /// The shared file is the first, if there are two.
    file: usize,
    table: TableId,
}

pub struct Scores {
    rankings: Rankings,
    shelf_to_come: Option<Task<LoadedTables>>,
    log_to_come: Option<Task<Option<GameLog>>>,
    files: Vec<ScoreTables>,
    sheets: Vec<Sheet>,
    current: usize,
    place: usize,
}

impl Scores {
    /// Opens on this table, even if that is empty.
    pub fn new(rankings: &Rankings, table: TableId, worker: &Worker) -> Self {
        let shelf = rankings.shelf(TableChoice::ListedAnd(table.to_string()), worker);
        Self {
            rankings: rankings.clone(),
            shelf_to_come: Some(shelf.after_a_moment()),
            log_to_come: None,
            files: Vec::new(),
            sheets: vec![Sheet { file: 0, table }],
            current: 0,
            place: 0,
        }
    }

    fn shelve(&mut self, files: Vec<ScoreTables>) {
        let first = self.sheets[0];
        let of_files = files.iter().enumerate().flat_map(|(file, tables)| {
            let unlisted = other_sizes::unlisted(tables);
            tables
                .tables()
                .filter(move |table| !unlisted.contains_key(table))
                .map(move |table| Sheet { file, table })
        });
        self.sheets = of_files.filter(|&sheet| sheet != first).collect();
        self.current = self.sheets.partition_point(|&sheet| sheet < first);
        self.sheets.insert(self.current, first);
        (self.files, self.shelf_to_come) = (files, None);
    }

    /// A distant host may never answer, so keys wait only for this machine's files.
    pub fn is_loading(&self) -> bool {
        matches!(self.rankings, Rankings::Here(_))
            && (self.shelf_to_come.is_some() || self.log_to_come.is_some())
    }

    pub fn advance(&mut self, notices: &mut Notices) -> Next {
        if let Some(LoadedTables { files, problem }) =
            self.shelf_to_come.as_ref().and_then(Task::take)
        {
            problem
                .inspect(|cause| notices.notify(format!("The score file cannot be read: {cause}")));
            self.shelve(files);
        }
        let Some(log) = self.log_to_come.as_ref().and_then(Task::take) else { return Next::Stay };
        self.log_to_come = None;
        match log.and_then(|log| Replay::new(log).ok()) {
            Some(replay) => return Next::Visit(Route::Replay(Box::new(replay.into()))),
            None => notices.notify("No replay of this record was kept."),
        }
        Next::Stay
    }

    pub fn key(&mut self, stroke: Keystroke, worker: &Worker) -> Next {
        let Sheet { file, table } = self.sheets[self.current];
        let rows = self.files.get(file).map_or(&[][..], |tables| tables.rows(table));
        match (Navigation::of(stroke), rows.get(self.place)) {
            (Some(Navigation::Rows(by)), _) => self.place = stepped(self.place, by, rows.len()),
            (Some(Navigation::Sideways(by)), _) => {
                (self.current, self.place) = (stepped(self.current, by, self.sheets.len()), 0)
            }
            (Some(Navigation::Select), Some(_)) if self.log_to_come.is_some() => {}
            (Some(Navigation::Select), Some(row)) => {
                self.log_to_come =
                    Some(self.rankings.log_of(row.result.id, worker).after_a_moment())
            }
            (Some(Navigation::Select | Navigation::Back), _) => return Next::Back,
            (None, _) => {}
        }
        Next::Stay
    }

    /// `problem` is why a distant host cannot answer.
    pub fn page(&self, screen: Size, problem: Option<String>) -> Page {
        let Sheet { file, table } = self.sheets[self.current];
        if self.shelf_to_come.is_some() {
            return Page::waiting(
                TITLE,
                problem.unwrap_or("Waiting for the host's tables.".into()),
            );
        }
        let none = ScoreTables::UNKNOWN;
        let browser = ScoresScreen {
            tables: self.files.get(file).unwrap_or(&none),
            table,
            is_own_file: file > 0,
            index: self.current,
            count: self.sheets.len(),
            selected: self.place,
            is_fetching: self.log_to_come.is_some(),
        };
        browser.page(screen)
    }
}
