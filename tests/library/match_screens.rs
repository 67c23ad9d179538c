//! The layout of a match, for every number of seats and at every size.

use crate::support::bot_game;
use tetrominotris::engine::{Game, Mode, Preset, Setup, Size};
use tetrominotris::play::versus::{
    AttackState, Forfeit, MatchResult, MatchSettings, Placing, SeatIndex,
};
use tetrominotris::ui::view::canvas::{Canvas, Rect};
use tetrominotris::ui::view::layout::{LayoutInputs, Panel, seats::MatchLayout};
use tetrominotris::ui::view::match_screen;
use tetrominotris::ui::view::match_view::{MatchView, SeatView};
use tetrominotris::ui::view::scale::Scale;
use tetrominotris::ui::view::screens::match_result::MatchResultScreen;
use tetrominotris::ui::view::{Capabilities, GlyphSupport, Skin, Theme};

const NAMES: [&str; 8] = ["you", "one", "two", "three", "four", "five", "six", "seven"];
const SIZES: [Size; 3] = [Size::new(40, 25), Size::new(80, 24), Size::new(130, 52)];

fn skin(glyphs: GlyphSupport) -> Skin {
    Skin::new(&Theme::built_in("mono").unwrap(), Capabilities { glyphs, ..Capabilities::default() })
}

fn layout(
    screen: Size,
    preset: Preset,
    seats: usize,
    small_previews: Option<Scale>,
) -> MatchLayout {
    let needs =
        LayoutInputs { small_previews, ..LayoutInputs::of(&Setup::new(preset, Mode::Versus, 1)) };
    MatchLayout::new(screen, Rect::of(screen), needs, seats - 1)
}

#[test]
fn no_two_parts_overlap_or_leave_the_screen() {
    let screens = (24..170)
        .step_by(3)
        .flat_map(|x| [22, 23, 24, 25, 33, 45, 52, 70].map(|y| Size::new(x, y)));
    for (screen, seats) in screens.flat_map(|screen| (2..=8).map(move |seats| (screen, seats))) {
        for (preset, small) in [
            (Preset::Modern, None),
            (Preset::Modern, Some(Scale::Tiny)),
            (Preset::Classic, Some(Scale::Tiny)),
            (Preset::Nes, None),
        ] {
            let MatchLayout { own, others } = layout(screen, preset, seats, small);
            let wells = others
                .boards
                .iter()
                .chain([&own])
                .map(|it| it.well.inset(-1, 0).rows(0, it.well.height + 1));
            let panels =
                [Panel::Hold, Panel::Next, Panel::Rates, Panel::Callout].map(|it| own.panel(it));
            let parts: Vec<Rect> = wells
                .chain(panels.into_iter().chain([others.lines, own.status]).flatten())
                .collect();
            for (index, one) in parts.iter().enumerate() {
                let overlaps = |it: &Rect| {
                    it.x < one.right()
                        && one.x < it.right()
                        && it.y < one.bottom()
                        && one.y < it.bottom()
                };
                let is_inside = one.x >= 0
                    && one.y >= 0
                    && one.right() <= screen.width
                    && one.bottom() <= screen.height;
                assert!(
                    is_inside && !parts[..index].iter().any(overlaps),
                    "{preset:?}, {seats} seats at {screen}: {parts:?}"
                );
            }
            assert!(own.panel(Panel::Next).is_some(), "{screen}");
        }
    }
}

#[test]
fn the_players_board_keeps_its_size_with_hold_on_the_left_and_five_previews() {
    for (screen, scale) in SIZES.into_iter().zip([Scale::Compact, Scale::Compact, Scale::Large]) {
        let boards = [2, 3, 5, 8].map(|seats| {
            let MatchLayout { own, others } =
                layout(screen, Preset::Modern, seats, Some(Scale::Tiny));
            assert!(own.scale == scale && own.panel(Panel::Hold).unwrap().right() <= own.well.x);
            assert!(
                own.panel(Panel::Next).unwrap().height >= 11 && own.panel(Panel::Rates).is_some()
            );
            others.boards.len()
        });
        assert_eq!(
            boards,
            [[1, 1, 0, 0], [1, 2, 4, 3], [1, 2, 4, 7]]
                [SIZES.iter().position(|&it| it == screen).unwrap()]
        );
    }
}

#[test]
fn every_seat_and_the_rules_are_on_the_screen_and_the_target_has_a_board() {
    let game = bot_game(Setup::new(Preset::Modern, Mode::Versus, 1), 8);
    for (screen, glyphs) in
        SIZES.into_iter().flat_map(|it| [(it, GlyphSupport::Plain), (it, GlyphSupport::Utf8)])
    {
        for seats in 2..=8 {
            let seat = |&name| SeatView {
                name,
                engine: Some(game.engine()),
                rounds_won: Some(1),
                ..SeatView::default()
            };
            let settings = Some(MatchSettings::new(Preset::Turbo));
            let mut view = MatchView {
                seats: NAMES[..seats].iter().map(seat).collect(),
                settings,
                ..MatchView::default()
            };
            view.featured.push(SeatIndex(0));
            view.seats[0].attacks =
                AttackState { target: Some(SeatIndex(seats as u8 - 1)), ..AttackState::default() };
            let mut canvas = Canvas::new(screen);
            match_screen::draw(&mut canvas, &view, &skin(glyphs));
            let text = canvas.to_string();
            assert!(
                NAMES[..seats]
                    .iter()
                    .chain(&["turbo, first to 2", "PPS", "APM"])
                    .all(|it| text.contains(it)),
                "{text}"
            );
            assert!(
                seats == 2
                    || screen.width < 80
                    || text.contains(&format!(">{}: 1", NAMES[seats - 1])),
                "{text}"
            );
        }
    }
}

#[test]
fn a_result_ranks_everyone_with_their_figures() {
    let placing = |(name, place): (&str, u8)| Placing {
        name: name.into(),
        place,
        rows_sent: 70 + u32::from(place),
        ..Placing::default()
    };
    let mut placings: Vec<Placing> =
        NAMES.into_iter().zip([3, 1, 2, 4, 4, 6, 7, 8]).map(placing).collect();
    placings[7].forfeit = Some(Forfeit::Left);
    let result = MatchResult { placings, round_winners: Vec::new() };
    let settings = Some(MatchSettings::new(Preset::Modern));
    let screen = MatchResultScreen {
        result: Some(&result),
        settings,
        own: Some(SeatIndex(0)),
        min_scale: Scale::Tiny,
        footer: Vec::new(),
    };
    for size in SIZES {
        let mut canvas = Canvas::new(size);
        match_screen::draw_result(
            &mut canvas,
            &MatchView::default(),
            |width| screen.page(width),
            None,
            &skin(GlyphSupport::Plain),
        );
        let text =
            canvas.to_string().split(' ').filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ");
        let rows = [
            "You are 3rd of 8",
            "1 one 0 0.00 0.0",
            "2 two",
            "* 3 you",
            "4 three",
            "4 four",
            "8 seven left",
        ];
        assert!(
            rows.map(|row| text.find(row).unwrap_or_else(|| panic!("{row}\n{canvas}"))).is_sorted()
        );
        assert!(size.width < 80 || text.contains("0.0 71"), "{canvas}");
    }
}
