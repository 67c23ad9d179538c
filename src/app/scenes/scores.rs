//! The High scores screen, on which the player browses the tables and the standings, and opens the
//! replay of a row.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{PageScene, Status};
use crate::app::score_pages::{self, ScorePage};
use crate::net::protocol::TableChoice;
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::replay::Replay;
use crate::play::result::TableId;
use crate::play::standings::{ListId, Merit, StandingsPage, Window};
use crate::records::standings_reader::StandingsReader;
use crate::records::top_scores::TopScores;
use crate::store::high_scores::LoadedTables;
use crate::ui::input::{Key, KeyAction, Keystroke, Navigation, stepped, stepped_choice};
use crate::ui::view::Page;
use crate::ui::view::screens::scores::{Contents, ScoresScreen};
use crate::worker::Task;

pub(crate) struct ScoresScene {
    is_remote: bool,
    /// The table on which the screen opens.
    first_table: TableId,
    loading_tables: Option<Task<LoadedTables>>,
    loading_log: Option<Task<Option<GameLog>>>,
    top_scores: TopScores,
    own_tables: Option<ScoreTables>,
    standings: StandingsReader,
    pages: Vec<ScorePage>,
    current: usize,
    /// Whether each table's standings are shown in its place.
    shows_standings: bool,
    /// The starting level to which the standings are narrowed.
    start: Option<u32>,
    selected_row: usize,
}

impl ScoresScene {
    /// The screen opens on the table of the game that the menu is set to, even if that table is
    /// empty.
    pub(crate) fn new(cx: &Context) -> Self {
        let (table, leaderboard) = (TableId::of(&cx.planned_setup()), &cx.records.leaderboard);
        let task = leaderboard.load(TableChoice::WithList(table), &cx.records.worker);
        Self {
            is_remote: leaderboard.is_remote(),
            first_table: table,
            loading_tables: Some(task.wait_briefly()),
            loading_log: None,
            top_scores: TopScores::default(),
            own_tables: None,
            standings: StandingsReader::default(),
            pages: vec![ScorePage::Table(table)],
            current: 0,
            shows_standings: false,
            start: None,
            selected_row: 0,
        }
    }

    fn receive_tables(&mut self, loaded: LoadedTables, cx: &mut Context) {
        let (LoadedTables { first, list, problem, second }, table) = (loaded, self.first_table);
        problem.inspect(|it| cx.notices.notify(format!("The score file cannot be read: {it}")));
        self.pages = score_pages::all(table, list, second.as_ref(), cx.today());
        self.current = self.pages.iter().position(|&it| it == ScorePage::Table(table)).unwrap_or(0);
        (self.top_scores, self.own_tables) = (TopScores::loaded(first, table, &cx.records), second);
    }

    /// Returns the standings that are to be shown, or None for a table.
    fn list(&self) -> Option<ListId> {
        match self.pages[self.current] {
            ScorePage::Table(table) if self.shows_standings => {
                Some(ListId::Table { table, start: self.start })
            }
            ScorePage::List(list) => Some(list),
            ScorePage::Table(_) | ScorePage::OwnTable(_) => None,
        }
    }

    fn standings_page(&self) -> Option<&StandingsPage> {
        self.standings.page().filter(|page| Some(page.list) == self.list())
    }

    /// Returns the rows of the high-score table that is on the screen. Returns None if the screen
    /// shows standings instead, or if a remote host has yet to send the rows.
    fn table_rows(&self) -> Option<&[HighScore]> {
        match self.pages[self.current] {
            ScorePage::Table(table) if !self.shows_standings => self.top_scores.rows_in_file(table),
            ScorePage::OwnTable(table) => Some(self.own_tables.as_ref()?.rows(table)),
            _ => None,
        }
    }

    fn row_count(&self) -> usize {
        let of_standings = self.standings_page().map(|page| page.count as usize);
        of_standings.or(self.table_rows().map(<[_]>::len)).unwrap_or(0)
    }

    fn selected_game(&self) -> Option<GameId> {
        let Some(page) = self.standings_page() else {
            return Some(self.table_rows()?.get(self.selected_row)?.result.id);
        };
        let row = page.rows.get(self.selected_row.checked_sub(page.first as usize)?)?;
        if let Merit::Game(game) = row.merit { Some(game.id) } else { None }
    }

    /// Narrows the standings to the next starting level that anyone has a game from.
    fn step_start_level(&mut self) {
        let levels = self.standings.page().into_iter().flat_map(|page| &page.start_levels);
        let choices: Vec<_> = [None].into_iter().chain(levels.copied().map(Some)).collect();
        (self.start, self.selected_row) = (stepped_choice(&choices, &self.start, 1), 0);
    }

    fn contents(&self, cx: &Context) -> Contents<'_> {
        let page = self.pages[self.current];
        let tables = match page {
            ScorePage::OwnTable(_) => self.own_tables.as_ref(),
            _ => self.top_scores.tables(),
        };
        match (self.standings_page(), page, self.table_rows().and(tables)) {
            (Some(standings), ..) => Contents::Standings(standings),
            (_, ScorePage::Table(table) | ScorePage::OwnTable(table), Some(tables)) => {
                Contents::Table {
                    tables,
                    table,
                    is_own_file: matches!(page, ScorePage::OwnTable(_)),
                }
            }
            _ => {
                let unreadable = self
                    .standings
                    .problem()
                    .map(|it| format!("The score file cannot be read: {it}"));
                let note =
                    unreadable.or(cx.network.problem()).unwrap_or("Reading the rows.".into());
                Contents::Missing { title: page.name(), note }
            }
        }
    }
}

impl PageScene for ScoresScene {
    fn key(&mut self, stroke: Keystroke, Context { records, .. }: &mut Context) -> Next {
        let is_on_table = matches!(self.pages[self.current], ScorePage::Table(_));
        let pressed = (stroke.action == KeyAction::Press && is_on_table).then_some(stroke.key);
        match (Navigation::of(stroke), self.selected_game()) {
            (Some(Navigation::Rows(by)), _) => {
                self.selected_row = stepped(self.selected_row, by, self.row_count())
            }
            (Some(Navigation::Sideways(by)), _) => {
                self.current = stepped(self.current, by, self.pages.len());
                (self.selected_row, self.start) = (0, None);
            }
            (Some(Navigation::Select), Some(id)) => {
                let load = || records.leaderboard.log_of(id, &records.worker).wait_briefly();
                self.loading_log.get_or_insert_with(load);
            }
            (Some(Navigation::Select), None) if self.table_rows().is_none() => {}
            (Some(Navigation::Select | Navigation::Back), _) => return Next::Back,
            (None, _) if pressed == Some(Key::Tab) => {
                (self.shows_standings, self.selected_row) = (!self.shows_standings, 0)
            }
            (None, _) if self.shows_standings && matches!(pressed, Some(Key::Char('s' | 'S'))) => {
                self.step_start_level()
            }
            (None, _) => {}
        }
        Next::Stay
    }

    fn page(&self, cx: &Context) -> Page {
        if self.loading_tables.is_some() {
            let note = cx.network.problem().unwrap_or("Waiting for the host's tables.".into());
            return ScoresScreen::loading_page(note);
        }
        let count = self.pages.len();
        let other_view = if self.shows_standings { "table" } else { "standings" };
        let screen = ScoresScreen {
            contents: self.contents(cx),
            index: self.current,
            count,
            neighbours: [-1, 1].map(|by| self.pages[stepped(self.current, by, count)].name()),
            other_view: matches!(self.pages[self.current], ScorePage::Table(_))
                .then_some(other_view),
            selected: self.selected_row,
            is_fetching: self.loading_log.is_some(),
        };
        screen.page(cx.screen)
    }

    /// A remote host may never answer, so keys are deferred only while local files are being read.
    fn status(&self) -> Status {
        let is_loading = self.loading_tables.is_some()
            || self.loading_log.is_some()
            || self.standings.is_loading();
        Status::deferring_keys_if(is_loading && !self.is_remote)
    }

    fn advance(&mut self, cx: &mut Context) -> Next {
        if let Some(loaded) = Task::take_if_done(&mut self.loading_tables) {
            self.receive_tables(loaded, cx);
        }
        self.standings.receive();
        if let Some(list) = self.list() {
            let count = ScoresScreen::rows_on(cx.screen);
            let first = (self.selected_row / count * count) as u32;
            self.standings.advance(list, Window::From { first, count: count as u32 }, &cx.records);
        } else if let (ScorePage::Table(table), None) =
            (self.pages[self.current], &self.loading_tables)
            && self.is_remote
        {
            self.top_scores.advance(table, &cx.records);
        }
        let Some(log) = Task::take_if_done(&mut self.loading_log) else { return Next::Stay };
        match log.and_then(|log| Replay::new(log).ok()) {
            Some(replay) => return Next::Push(Route::Replay(Box::new(replay.into()))),
            None => cx.notices.notify("No replay of this record was kept."),
        }
        Next::Stay
    }
}
