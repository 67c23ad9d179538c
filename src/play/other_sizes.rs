//! Keeping lists of tables readable. Every board size has tables of its own, so one player could bury
//! everyone else's under thousands.

use super::ranking::ScoreTables;
use super::result::TableId;
use crate::engine::Setup;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Of the tables on other board sizes that only one login is in, this many are listed for each login.
const MAX_LISTED_PER_LOGIN: usize = 10;

/// The tables that a list leaves out, each with the one login that is in it. The latest stay listed.
pub fn unlisted(tables: &ScoreTables) -> BTreeMap<TableId, &str> {
    let mut by_login = BTreeMap::<&str, Vec<TableId>>::new();
    for table in tables.tables().filter(|table| table.size != Setup::DEFAULT_SIZE) {
        if let [first, others @ ..] = tables.rows(table)
            && others.iter().all(|row| row.login == first.login)
        {
            by_login.entry(&first.login).or_default().push(table);
        }
    }
    let mut unlisted = BTreeMap::new();
    for (login, mut own) in by_login {
        own.sort_by_key(|&table| Reverse(tables.rows(table).iter().map(|row| row.when).max()));
        unlisted.extend(own.into_iter().skip(MAX_LISTED_PER_LOGIN).map(|table| (table, login)));
    }
    unlisted
}
