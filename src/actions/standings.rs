//! Finds the lists that `--standings` prints.

use super::host::{ask_host, host_of, on_host};
use crate::cli::{Options, TablesToPrint};
use crate::failure::Failure;
use crate::net::protocol::Query;
use crate::play::standings::{Selection, StandingsPage, StandingsQuery};
use crate::settings::Settings;
use crate::store::high_scores::ScoreFiles;
use crate::sys::clock::{day_of, unix_time};
use crate::sys::users;

/// Returns the standings that the flags select. Saved settings describe a game, and narrow nothing.
pub(super) fn selected(
    listed: TablesToPrint,
    options: &Options,
    scores: &ScoreFiles,
) -> Result<Vec<StandingsPage>, Failure> {
    let Settings { rules: preset, mode, lines, level: start, .. } =
        options.apply_to(Settings::default());
    if start.is_some() && preset.is_some_and(|it| !it.has_standings_by_level()) {
        return Err(Failure::Usage(
            "--level narrows only the standings of nes; give --rules nes".into(),
        ));
    }
    let query = |unix_time| {
        let (today, is_all) = (day_of(unix_time), listed == TablesToPrint::All);
        StandingsQuery::Whole(Selection { today, preset, mode, lines, start, is_all })
    };
    match (host_of(options), scores.files().next()) {
        (Some(host), _) => on_host(&host, |connection, signals| {
            ask_host(
                connection,
                Query::Standings(query(connection.link.welcome.unix_time)),
                signals,
            )
        }),
        (None, Some(file)) => {
            file.standings(query(unix_time()), &users::own_person()).map_err(|error| {
                Failure::unreadable(file.path(), &error, "name a score file with --hiscores")
            })
        }
        (None, None) => Ok(Vec::new()),
    }
}
