//! The standings on screens of every size, and the sentence that says where a player stands.

use crate::club::{busy_host, daily, marathon, sprint, table};
use crate::layout::skin;
use crate::standings::{DAY, EVERYONE, Host, sprints};
use tetrominotris::engine::{Mode, Preset, Size};
use tetrominotris::play::log::GameId;
use tetrominotris::play::result::TableId;
use tetrominotris::play::standings::{ListId, Merit, StandingsPage, Window};
use tetrominotris::ui::view::Canvas;
use tetrominotris::ui::view::screens::scores::{Contents, ScoresScreen};
use tetrominotris::ui::view::screens::standings::after_game;

fn drawn(page: &StandingsPage, selected: usize, size: Size) -> String {
    let screen = ScoresScreen {
        contents: Contents::Standings(page),
        index: 0,
        count: 2,
        neighbours: ["ladder".into(), "nes marathon".into()],
        other_view: Some("table"),
        selected,
        is_fetching: false,
    };
    let mut canvas = Canvas::new(size);
    screen.page(size).draw_full_screen(&mut canvas, &skin());
    canvas.to_string()
}

#[test]
fn in_a_long_list_the_cursor_and_the_players_own_row_are_always_in_view() {
    let people: Vec<String> = (0..60).map(|index| format!("arcade/p{index}")).collect();
    let host = Host::with(busy_host(&people, 2, 600, DAY));
    for list in [sprints(), ListId::Week { last_day: DAY }, ListId::Ladder] {
        let player = host.page(list, EVERYONE, "nobody").rows.remove(30).name;
        for size in [(24, 12), (24, 22), (40, 25), (60, 16), (80, 24), (130, 52)]
            .map(|(x, y)| Size::new(x, y))
        {
            let count = ScoresScreen::rows_on(size);
            for selected in [0, count - 1, 29, 31, 55] {
                let window =
                    Window::From { first: (selected / count * count) as u32, count: count as u32 };
                let screen = drawn(&host.page(list, window, &player), selected, size);
                let has_mark =
                    |mark| screen.lines().any(|line| line.contains(mark) && line.contains('/'));
                assert!(has_mark("│ > ") && (has_mark("│ * ") || selected == 30), "{screen}");
            }
        }
    }
}

#[test]
fn a_result_says_where_the_player_stands_and_who_is_next() {
    let times = [("ann", 50_000), ("bob", 50_040), ("cyd", 51_240), ("dee", 51_240)];
    let host = Host::with(times.map(|(person, millis)| sprint(person, millis)));
    let sentence = |list, player| {
        let page = host.page(list, EVERYONE, player);
        let Merit::Game(best) = page.own.as_ref()?.row.merit else { return None };
        after_game(&page, best.id)
    };
    assert_eq!(
        ["ann", "bob", "cyd", "dee"].map(|it| sentence(sprints(), it).unwrap()),
        [
            "1st of 4, 0.040 s ahead of bob",
            "2nd of 4, 0.040 s behind ann",
            "3rd of 4, 1.2 s behind bob",
            "4th of 4, level with cyd"
        ]
    );
    let after_worse_game = after_game(&host.page(sprints(), EVERYONE, "cyd"), GameId(1));
    assert_eq!(after_worse_game.unwrap(), "Your best is 3rd of 4, 1.2 s behind bob");

    host.append([marathon("ann", Preset::Nes, 9, 900), marathon("bob", Preset::Nes, 9, 1000)]);
    let from_nine = ListId::Table { table: table(Preset::Nes, Mode::Marathon), start: Some(9) };
    assert_eq!(
        sentence(from_nine, "ann").unwrap(),
        "From level 9: 2nd of 2, 100 points behind bob"
    );

    let today = ListId::of(TableId::daily(DAY));
    host.append([daily("ann", DAY, 60_000)]);
    assert_eq!(sentence(today, "ann"), None, "someone who is alone is not told their place");
    host.append([daily("ann", DAY - 1, 60_000)]);
    assert_eq!(sentence(today, "ann").unwrap(), "Streak: 2 days");
}
