//! Every screen at every size, and partial redraws against whole ones.

use crate::support::{STEERING, bot_game, random_setup};
use tetrominotris::engine::{Game, *};
use tetrominotris::play::clock::{PauseReason, Speed};
use tetrominotris::play::local_time::LocalTime;
use tetrominotris::play::ranking::{HighScore, PastGame, ScoreTables, best_indices};
use tetrominotris::play::versus::{MatchResult, Placing, SeatIndex};
use tetrominotris::ui::input::keymap::Keymap;
use tetrominotris::ui::input::{ChoiceList, Command, Initials};
use tetrominotris::ui::view::board_screen::{self, GameView};
use tetrominotris::ui::view::canvas::{Canvas, Rect};
use tetrominotris::ui::view::layout::{
    Layout, LayoutInputs, Panel, fitting_board, min_screen, min_screen_at,
};
use tetrominotris::ui::view::match_screen;
use tetrominotris::ui::view::match_view::{MatchView, SeatView};
use tetrominotris::ui::view::panels::help;
use tetrominotris::ui::view::scale::Scale;
use tetrominotris::ui::view::screens::news::NewsLines;
use tetrominotris::ui::view::screens::{
    history, keys, match_result, menu, pause, replay, result, scores, title,
};
use tetrominotris::ui::view::skin::{Capabilities, Skin};
use tetrominotris::ui::view::{page, theme::Theme};

const PANELS: [Panel; 9] = [
    Panel::Hold,
    Panel::Score,
    Panel::Next,
    Panel::Stats,
    Panel::Help,
    Panel::Callout,
    Panel::BareScore,
    Panel::BriefHelp,
    Panel::Rates,
];
const STANDARD: Size = Size::new(80, 24);

fn every_size() -> impl Iterator<Item = Size> {
    (1..=300).flat_map(|width| (1..=100).map(move |height| Size::new(width, height)))
}

fn needs(preset: Preset, mode: Mode) -> LayoutInputs {
    LayoutInputs::of(&Setup::new(preset, mode, 0))
}

pub fn skin() -> Skin {
    Skin::new(&Theme::built_in("mono").unwrap(), Capabilities::default())
}

fn parts(layout: &Layout) -> Vec<Rect> {
    let above = layout.headroom.max(1);
    let well = layout.well.inset(-1, 0).rows(-above, layout.well.height + above + 1);
    PANELS
        .iter()
        .filter_map(|&panel| layout.panel(panel))
        .chain([well])
        .chain(layout.banner)
        .collect()
}

fn assert_tidy(parts: &[Rect], screen: Size) {
    for (index, one) in parts.iter().enumerate() {
        let is_inside =
            one.x >= 0 && one.y >= 0 && screen.encloses(Size::new(one.right(), one.bottom()));
        let overlaps = |it: &Rect| {
            one.x < it.right() && it.x < one.right() && one.y < it.bottom() && it.y < one.bottom()
        };
        assert!(
            is_inside && !parts[..index].iter().any(overlaps),
            "{screen}: {one:?} in {parts:?}"
        );
    }
}

#[test]
fn at_every_size_the_parts_lie_on_the_screen_and_apart() {
    let small = LayoutInputs { board: Size::new(4, 4), ..needs(Preset::Modern, Mode::Ultra) };
    let cases = [
        needs(Preset::Classic, Mode::Marathon),
        needs(Preset::Nes, Mode::Dig),
        needs(Preset::Modern, Mode::Sprint),
        small,
    ];
    for needs in cases {
        for screen in
            every_size().filter(|screen| screen.encloses(min_screen_at(Scale::Tiny, needs.board)))
        {
            if let Some(end) = Layout::duel_result(screen, needs) {
                assert_tidy(
                    &[parts(&end.sides[0]), parts(&end.sides[1]), vec![end.middle]].concat(),
                    screen,
                );
            }
            let layout = Layout::solo(screen, needs);
            assert_tidy(&[parts(&layout), layout.status.into_iter().collect()].concat(), screen);
        }
    }
}

#[test]
fn all_panels_and_the_spawn_rows_fit_80x24_under_every_rule_set_and_mode() {
    for &preset in Preset::ALL {
        for &mode in Mode::SOLO {
            let needs = needs(preset, mode);
            let layout = Layout::solo(STANDARD, needs);
            let wanted = if needs.has_hold {
                [Panel::BareScore, Panel::Next, Panel::Callout, Panel::BriefHelp]
            } else {
                [Panel::Score, Panel::Next, Panel::Stats, Panel::Help]
            };
            assert!(wanted.iter().all(|&it| layout.panel(it).is_some()));
            assert_eq!(
                (layout.panel(Panel::Hold).is_some(), layout.headroom),
                (needs.has_hold, needs.headroom)
            );
        }
    }
}

#[test]
fn panels_are_shed_by_priority_down_to_24x22() {
    let shown = |width, height| {
        let layout = Layout::solo(Size::new(width, height), needs(Preset::Classic, Mode::Marathon));
        (layout.scale, PANELS.iter().filter(|&&panel| layout.panel(panel).is_some()).count())
    };
    assert_eq!([shown(127, 52), shown(80, 42)], [(Scale::Large, 4); 2]);
    let compact = [shown(80, 41), shown(60, 22), shown(45, 22), shown(36, 22), shown(24, 22)];
    assert_eq!(compact, [4, 4, 3, 2, 0].map(|panels| (Scale::Compact, panels)));
    assert_eq!(min_screen(Setup::DEFAULT_SIZE), Size::new(24, 22));
}

#[test]
fn a_fitted_board_fits_with_the_cells_that_the_default_board_gets() {
    for needs in [needs(Preset::Classic, Mode::Marathon), needs(Preset::Modern, Mode::Marathon)] {
        for screen in every_size().filter(|screen| screen.encloses(min_screen(needs.board))) {
            let board = fitting_board(screen, needs);
            assert!(
                board.encloses(needs.board) && screen.encloses(min_screen(board)),
                "{screen}: {board}"
            );
            assert_eq!(
                Layout::solo(screen, LayoutInputs { board, ..needs }).scale,
                Layout::solo(screen, needs).scale
            );
        }
    }
}

#[test]
fn sending_only_what_changed_gives_the_same_picture_as_drawing_everything() {
    let (mut random, skin) = (RandomStream::new(1), skin());
    for _ in 0..150 {
        let setup = random_setup(&mut random);
        let least = min_screen(setup.size);
        let screen = Size::new(
            least.width + random.pick(&[0, 14, 56, 110]),
            least.height + random.pick(&[0, 2, 30]),
        );
        let layout = Layout::solo(screen, LayoutInputs::of(&setup));
        let mut engine = GameEngine::new(&setup);
        let (mut canvas, mut terminal) = (Canvas::new(screen), Canvas::new(screen));
        for _ in 0..60 {
            let input =
                if random.below(20) == 0 { Input::Garbage(1) } else { random.pick(&STEERING) };
            engine.tick(engine.now() + Micros::millis(random.below(300) as u64), Some(input));
            canvas.clear();
            board_screen::draw(&mut canvas, &layout, GameView::of(&engine), &skin);
            canvas.flush(|at, glyph| terminal.put(at, 1, glyph));
            let mut fresh = Canvas::new(screen);
            board_screen::draw(&mut fresh, &layout, GameView::of(&engine), &skin);
            assert!(terminal.to_string() == fresh.to_string(), "{setup:?}\n{terminal}\n{fresh}");
        }
    }
}

#[test]
fn every_screen_shows_something_at_every_size() {
    let setup = Setup::new(Preset::Modern, Mode::Sprint, 1);
    let (session, skin, keymap) = (bot_game(setup.clone(), 200), skin(), Keymap::default());
    let (outcome, totals) = (session.result(), session.engine().scoreboard());
    let mut tables = ScoreTables::new(3);
    tables.enter(HighScore {
        result: outcome.clone(),
        initials: "ABC".into(),
        person: "名前".into(),
        when: LocalTime(None),
        start_level: Some(1),
        replay: None,
    });
    let games = [PastGame::of(&session, "a.ttr".into(), 0)];
    let bests = best_indices(&games);
    let duel = MatchResult { placings: vec![Placing::default(); 2], round_winners: Vec::new() };
    // Each size draws one page and one board, and its neighbours draw the others.
    for (screen, turn) in every_size().zip((0..11).cycle()) {
        let is_small = screen.width < 60 && screen.height < 26;
        for turn in if is_small { 0..11 } else { turn..turn + 1 } {
            let mut canvas = Canvas::new(screen);
            let layout = Layout::solo(screen, LayoutInputs::of(&setup));
            let page = match turn {
                0 => {
                    let menu = menu::StartMenu {
                        saved_min_screen: None,
                        can_rejoin: true,
                        offers_color: true,
                        offers_guideline_keys: true,
                        is_audible: false,
                        selected: menu::MenuItem::Quit,
                        waiting: 1,
                        playing: 100,
                        setup: &setup,
                        theme: "mono",
                        saved: Some(outcome.clone()),
                        is_saved_open_elsewhere: false,
                        saved_index: 1,
                        saved_count: 2,
                        is_loading_saved: false,
                        replaced: Some(outcome.table),
                        reset_key: "r",
                    };
                    title::TitleScreen {
                        menu,
                        best: Some(tables.rows(outcome.table)),
                        news: NewsLines { news: None, waiting: vec!["ann"] },
                    }
                    .draw(&mut canvas, &skin);
                    assert!(
                        canvas.to_string().contains("> Quit") || !screen.encloses(Size::new(24, 6)),
                        "{canvas}"
                    );
                    pause::keys_page(
                        &help::lines(&keymap, &setup.rules(), false),
                        ChoiceList::of(pause::KeysChoice::ALL),
                        "?",
                        true,
                        screen,
                    )
                }
                1 => pause::page(PauseReason::LinkSilent, ChoiceList::of(Named::ALL)),
                2 => result::initials_page(&Initials::suggesting("abc"), &outcome, 0),
                3 => result::ResultScreen {
                    result: &outcome,
                    totals,
                    statistics: session.statistics(),
                    min_scale: Scale::Tiny,
                    tables: Some(&tables),
                    standings: Vec::new(),
                    is_personal_best: true,
                    warning: Some("Not saved"),
                    menu: ChoiceList::of(Named::ALL),
                }
                .page(screen),
                4 => scores::ScoresScreen {
                    contents: scores::Contents::Table {
                        tables: &tables,
                        table: outcome.table,
                        is_own_file: true,
                    },
                    neighbours: Default::default(),
                    other_view: None,
                    index: 0,
                    count: 1,
                    selected: 0,
                    is_fetching: false,
                }
                .page(screen),
                5 => history::HistoryScreen {
                    games: &games,
                    bests: &bests,
                    tallies: &Default::default(),
                    listed: &[0],
                    lists_bests: false,
                    selected: 0,
                    is_utf8: true,
                    folder: "~/",
                }
                .page(screen, |_| LocalTime::parse("2027-01-02 03:04:05")),
                6 => keys::KeysScreen {
                    title: "KEYS",
                    commands: &Command::all(),
                    keymap: &keymap,
                    selected: 9,
                    preset: "vi",
                    is_capturing: false,
                    is_utf8: false,
                }
                .page(),
                _ => match_result::MatchResultScreen {
                    result: Some(&duel).filter(|_| turn != 7),
                    settings: None,
                    own: None,
                    min_scale: Scale::Tiny,
                    footer: Vec::new(),
                }
                .page(32),
            };
            match turn {
                0..3 => page.draw_in_well(&mut canvas, &layout, &skin),
                3..8 => page.draw_full_screen(&mut canvas, &skin),
                8 => {
                    let seat = SeatView {
                        name: "bot",
                        engine: Some(session.engine()),
                        ..SeatView::default()
                    };
                    let mut view = MatchView {
                        seats: vec![seat; 2 + screen.width as usize % 7],
                        ..MatchView::default()
                    };
                    view.featured.extend((0..=screen.height as u8 % 2).map(SeatIndex));
                    match_screen::draw(&mut canvas, &view, &skin);
                    match_screen::draw_result(&mut canvas, &view, |_| page.clone(), None, &skin);
                }
                9 => {
                    board_screen::draw(&mut canvas, &layout, GameView::of(session.engine()), &skin);
                    let (position, length) = (Micros(1), Micros(2));
                    replay::ProgressBar {
                        position,
                        length,
                        speed: Speed::NORMAL,
                        is_playing: true,
                    }
                    .draw(&mut canvas, &layout);
                    tetrominotris::ui::view::corner_notes::draw_waiting(&mut canvas);
                    page::draw_notice(&mut canvas, "Something went wrong");
                }
                _ => page::draw_too_small(&mut canvas, Size::new(24, 22), false),
            }
            // Below its least size, a screen gives way to the one that says so.
            let is_shown = turn == 10 || screen.encloses(min_screen(setup.size));
            assert!(canvas.flush(|_, _| {}) > 0 || !is_shown, "screen {turn} is blank at {screen}");
        }
    }
}
