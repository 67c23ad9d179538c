//! Keeps the list of high-score tables short. Every board size has its own tables, so one player
//! could otherwise add thousands of tables to the list.

use super::ranking::ScoreTables;
use super::result::TableId;
use crate::engine::Setup;
use crate::person::login_of;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// For each login, the most tables to list that have a non-default size and only its scores.
const MAX_LISTED_PER_LOGIN: usize = 10;

/// Returns the tables to hide. Each holds the scores of one login only, and is returned with that
/// login's name. The tables that a login played in most recently stay listed.
pub fn hidden(tables: &ScoreTables) -> BTreeMap<TableId, &str> {
    let mut by_login = BTreeMap::<&str, Vec<TableId>>::new();
    for table in tables.tables().filter(|table| table.size != Setup::DEFAULT_SIZE) {
        if let [first, others @ ..] = tables.rows(table)
            && others.iter().all(|row| login_of(&row.person) == login_of(&first.person))
        {
            by_login.entry(login_of(&first.person)).or_default().push(table);
        }
    }
    let mut hidden = BTreeMap::new();
    for (login, mut own) in by_login {
        own.sort_by_key(|&table| Reverse(tables.rows(table).iter().map(|row| row.when).max()));
        hidden.extend(own.into_iter().skip(MAX_LISTED_PER_LOGIN).map(|table| (table, login)));
    }
    hidden
}

/// What a score file has for a player to browse.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableList {
    pub tables: Vec<TableId>,
    pub has_ladder: bool,
}

impl TableList {
    pub(crate) fn of(tables: &ScoreTables, has_ladder: bool) -> Self {
        let hidden = hidden(tables);
        Self {
            tables: tables.tables().filter(|table| !hidden.contains_key(table)).collect(),
            has_ladder,
        }
    }
}
