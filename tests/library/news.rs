//! Who has passed a player since they last looked, and how the title screen words that.

use crate::club::{daily, finished, marathon, sprint, unlisted};
use crate::standings::{DAY, Host};
use tetrominotris::engine::Preset;
use tetrominotris::play::standings::{Entry, News, NewsQuery};
use tetrominotris::ui::view::screens::news::NewsLines;

fn news(host: &Host, lines_seen: u64) -> Option<News> {
    host.file().news(NewsQuery { today: DAY, lines_seen }, "me").unwrap()
}

/// Returns the news of a player who last looked between these two lists of entries.
fn news_after(
    before: impl IntoIterator<Item = Entry>,
    since: impl IntoIterator<Item = Entry>,
) -> News {
    let host = Host::with(before);
    let lines_seen = host.line_count() as u64;
    host.append(since);
    let latest = news(&host, lines_seen).unwrap();
    assert_eq!(news(&host, latest.lines).unwrap().overtakings, [], "news is told once");
    latest
}

fn overtakers(news: &News) -> Vec<String> {
    news.overtakings.iter().map(|it| format!("{} in {}", it.name, it.list)).collect()
}

#[test]
fn only_someone_who_was_behind_and_is_now_ahead_has_passed() {
    let before = [
        sprint("ahead", 50_000),
        sprint("me", 60_000),
        sprint("ann", 70_000),
        sprint("bob", 80_000),
    ];
    let since = [
        sprint("ahead", 40_000),
        sprint("ann", 59_000),
        sprint("bob", 60_000),
        sprint("hidden", 45_000),
        unlisted("hidden", true),
        marathon("cyd", Preset::Nes, 0, 900),
        sprint("new", 55_000),
    ];
    assert_eq!(
        overtakers(&news_after(before, since)),
        ["new in modern sprint 10x20", "ann in modern sprint 10x20"]
    );
}

#[test]
fn a_best_that_was_set_after_the_last_look_can_be_passed_and_can_pass_back() {
    let since = [sprint("ann", 50_000), sprint("me", 60_000), sprint("bob", 55_000)];
    assert_eq!(overtakers(&news_after([], since)), ["bob in modern sprint 10x20"]);
    let since = [sprint("bob", 55_000), sprint("me", 54_000)];
    assert_eq!(news_after([sprint("me", 60_000)], since).overtaker_count, 0);
}

#[test]
fn todays_daily_and_the_ladder_are_news_and_yesterdays_daily_is_not() {
    let before = [
        daily("me", DAY - 1, 60_000),
        daily("me", DAY, 60_000),
        finished(&["top", "me"]),
        finished(&["me", "ann"]),
    ];
    let since = [
        daily("bob", DAY - 1, 50_000),
        daily("cyd", DAY, 50_000),
        finished(&["ann", "x"]),
        finished(&["ann", "y"]),
        finished(&["top", "z"]),
    ];
    assert_eq!(
        overtakers(&news_after(before, since)),
        ["cyd in daily 2024-10-04", "ann in ladder"]
    );
}

#[test]
fn there_is_no_news_for_someone_who_is_alone() {
    let host = Host::with([
        sprint("me", 60_000),
        daily("me", DAY, 60_000),
        marathon("", Preset::Classic, 0, 9),
    ]);
    assert_eq!(news(&host, 0), None);
    host.append([sprint("ann", 70_000)]);
    assert!(news(&host, 0).is_some() && news(&host, u64::MAX).is_some());
    host.append([unlisted("ann", true)]);
    assert_eq!(news(&host, 0), None);
}

#[test]
fn the_wording_shrinks_to_fit_and_says_whether_the_player_has_done_the_daily() {
    let before = [daily("me", DAY - 2, 60_000), daily("me", DAY - 1, 60_000), sprint("me", 60_000)];
    let news = news_after(
        before,
        [sprint("ann", 50_000), sprint("bob", 51_000), daily("ann", DAY, 58_120)],
    );
    let lines =
        |width| NewsLines { news: Some(&news), waiting: vec!["arcade/cyd"] }.fitted(width, 2);
    assert_eq!(
        lines(128),
        [
            "bob and ann passed you in modern sprint. arcade/cyd is waiting for a match.",
            "ann leads today's daily in 0:58.120; you have not played it. Your streak is 2 days."
        ]
    );
    assert_eq!(
        lines(40),
        ["bob +1 passed you. arcade/cyd waiting.", "ann leads the daily; try it."]
    );
    assert!((30..128).all(|width| lines(width).iter().all(|line| line.len() <= width as usize)));

    let daily_line = |since| {
        NewsLines { news: Some(&news_after([sprint("ann", 60_000)], since)), waiting: vec![] }
            .fitted(78, 2)
    };
    assert_eq!(daily_line(vec![]), ["Nobody has finished today's daily yet."]);
    assert_eq!(daily_line(vec![daily("me", DAY, 61_000)]), ["You lead today's daily in 1:01.000."]);
    let both = vec![daily("ann", DAY, 50_000), daily("me", DAY, 61_000)];
    assert_eq!(daily_line(both), ["ann leads today's daily in 0:50.000; you are 2nd of 2."]);
}
