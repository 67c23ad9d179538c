//! The High scores screen, on which the player browses every table and opens the replay of a score.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{PageScene, Status};
use crate::net::protocol::TableChoice;
use crate::play::hidden_tables;
use crate::play::log::GameLog;
use crate::play::ranking::ScoreTables;
use crate::play::replay::Replay;
use crate::play::result::TableId;
use crate::store::high_scores::LoadedTables;
use crate::ui::input::{Keystroke, Navigation, stepped};
use crate::ui::view::Page;
use crate::ui::view::screens::scores::{ScoresScreen, TITLE};
use crate::worker::Task;

/// One table of one score file. The screen shows one of these at a time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TableInFile {
    /// The index of the file. If there are two files, the shared one comes before the player's own.
    file: usize,
    table: TableId,
}

#[derive(Default)]
pub(crate) struct ScoresScene {
    is_remote: bool,
    loading_tables: Option<Task<LoadedTables>>,
    loading_log: Option<Task<Option<GameLog>>>,
    files: Vec<ScoreTables>,
    tables: Vec<TableInFile>,
    current: usize,
    selected_row: usize,
}

impl ScoresScene {
    /// The screen opens on the table of the game that the menu is set to, even if that table is
    /// empty.
    pub(crate) fn new(cx: &Context) -> Self {
        let (table, leaderboard) = (TableId::of(&cx.planned_setup()), &cx.records.leaderboard);
        let task = leaderboard.load(TableChoice::ListedAnd(table.to_string()), &cx.records.worker);
        Self {
            is_remote: leaderboard.is_remote(),
            loading_tables: Some(task.wait_briefly()),
            tables: vec![TableInFile { file: 0, table }],
            ..Self::default()
        }
    }

    fn list_tables(&mut self, files: Vec<ScoreTables>) {
        let first = self.tables[0];
        for (file, tables) in files.iter().enumerate() {
            let unlisted = hidden_tables::unlisted(tables);
            let listed = tables.tables().filter(|table| !unlisted.contains_key(table));
            self.tables.extend(listed.map(|table| TableInFile { file, table }));
        }
        self.tables.sort();
        self.tables.dedup();
        (self.current, self.files) = (self.tables.partition_point(|&it| it < first), files);
    }
}

impl PageScene for ScoresScene {
    fn key(&mut self, stroke: Keystroke, Context { records, .. }: &mut Context) -> Next {
        let TableInFile { file, table } = self.tables[self.current];
        let rows = self.files.get(file).map_or(&[][..], |tables| tables.rows(table));
        match (Navigation::of(stroke), rows.get(self.selected_row)) {
            (Some(Navigation::Rows(by)), _) => {
                self.selected_row = stepped(self.selected_row, by, rows.len())
            }
            (Some(Navigation::Sideways(by)), _) => {
                (self.current, self.selected_row) =
                    (stepped(self.current, by, self.tables.len()), 0)
            }
            (Some(Navigation::Select), Some(row)) => {
                let load =
                    || records.leaderboard.log_of(row.result.id, &records.worker).wait_briefly();
                self.loading_log.get_or_insert_with(load);
            }
            (Some(Navigation::Select | Navigation::Back), _) => return Next::Back,
            (None, _) => {}
        }
        Next::Stay
    }

    fn page(&self, cx: &Context) -> Page {
        if self.loading_tables.is_some() {
            let note = cx.network.problem().unwrap_or("Waiting for the host's tables.".into());
            return Page::loading(TITLE, note);
        }
        let (TableInFile { file, table }, unknown) =
            (self.tables[self.current], ScoreTables::UNKNOWN);
        let screen = ScoresScreen {
            tables: self.files.get(file).unwrap_or(&unknown),
            table,
            is_own_file: file > 0,
            index: self.current,
            count: self.tables.len(),
            selected: self.selected_row,
            is_fetching: self.loading_log.is_some(),
        };
        screen.page(cx.screen)
    }

    /// A remote host may never answer, so keys are deferred only while local files are being read.
    fn status(&self) -> Status {
        let is_loading = self.loading_tables.is_some() || self.loading_log.is_some();
        Status::deferring_keys_if(is_loading && !self.is_remote)
    }

    fn advance(&mut self, Context { notices, .. }: &mut Context) -> Next {
        if let Some(LoadedTables { files, problem }) = Task::take_if_done(&mut self.loading_tables)
        {
            problem.inspect(|it| notices.notify(format!("The score file cannot be read: {it}")));
            self.list_tables(files);
        }
        let Some(log) = Task::take_if_done(&mut self.loading_log) else { return Next::Stay };
        match log.and_then(|log| Replay::new(log).ok()) {
            Some(replay) => return Next::Push(Route::Replay(Box::new(replay.into()))),
            None => notices.notify("No replay of this record was kept."),
        }
        Next::Stay
    }
}
