//! What cells, walls and flourishes look like, in every theme.

use crate::support::{STEERING, random_setup};
use std::collections::BTreeMap;
use tetrominotris::engine::*;
use tetrominotris::ui::view::board_screen::{self, GameView};
use tetrominotris::ui::view::canvas::{Canvas, ColorIndex, Emphasis, Glyph, Rect, Style};
use tetrominotris::ui::view::celebration::{Achievement, Celebration};
use tetrominotris::ui::view::color::ColorValue;
use tetrominotris::ui::view::layout::{Layout, LayoutInputs, Panel, min_screen_at};
use tetrominotris::ui::view::page::{DigitColor, PageLine};
use tetrominotris::ui::view::scale::Scale;
use tetrominotris::ui::view::tui_window::{Align, Window};
use tetrominotris::ui::view::{
    Background, Capabilities, ColorSupport, GlyphSupport, Skin, Theme, digits,
};

const STANDARD: Size = Size::new(80, 24);

fn skin(theme: &Theme, glyphs: GlyphSupport) -> Skin {
    Skin::new(
        theme,
        Capabilities { glyphs, colors: ColorSupport::Many, background: Background::Dark },
    )
}

fn coloured_skins() -> impl Iterator<Item = Skin> {
    let themes = Theme::built_in_names().skip(1).map(|name| Theme::built_in(name).unwrap());
    themes.flat_map(|theme| {
        [GlyphSupport::Plain, GlyphSupport::Utf8].map(|glyphs| skin(&theme, glyphs))
    })
}

fn modern(queue: &str, board: &str) -> GameEngine {
    let setup = Setup {
        queue: queue.chars().flat_map(Piece::from_letter).collect(),
        stack: Stack::parse(board, Setup::DEFAULT_SIZE).unwrap(),
        ..Setup::new(Preset::Modern, Mode::Marathon, 1)
    };
    GameEngine::new(&setup)
}

fn play(engine: &mut GameEngine, inputs: &[Input]) {
    inputs.iter().for_each(|&input| _ = engine.tick(engine.now(), Some(input)));
}

struct Picture {
    layout: Layout,
    /// By row and column. Blanks are left out.
    glyphs: BTreeMap<[i32; 2], Glyph>,
}

impl Picture {
    fn of(view: GameView, screen: Size, skin: &Skin) -> Self {
        let (mut canvas, mut glyphs) = (Canvas::new(screen), BTreeMap::new());
        let layout = board_screen::solo_layout(screen, view.engine, skin);
        board_screen::draw_solo(&mut canvas, view, "", skin);
        canvas.flush(|at, glyph| _ = glyphs.insert([at.y, at.x], glyph));
        Self { layout, glyphs }
    }

    fn within(&self, area: Rect) -> Vec<Glyph> {
        let is_inside =
            |&[y, x]: &[i32; 2]| area.size().contains(Position::new(x - area.x, y - area.y));
        self.glyphs.iter().filter(|(at, _)| is_inside(at)).map(|(_, &glyph)| glyph).collect()
    }

    fn cell(&self, x: i32, y: i32) -> Option<Glyph> {
        self.glyphs.get(&[self.layout.well.y + y, self.layout.well.x + 2 * x]).copied()
    }
}

#[test]
fn in_colour_the_ghost_a_used_hold_and_garbage_are_not_punctuation_and_differ_from_a_piece() {
    let mut engine = modern("OO", "#########.");
    play(&mut engine, &[Input::Hold]);
    for skin in coloured_skins() {
        let picture = Picture::of(GameView::of(&engine), STANDARD, &skin);
        let [piece, ghost, garbage] =
            [picture.cell(4, 0), picture.cell(4, 18), picture.cell(0, 19)];
        assert!(
            [piece, ghost, garbage].iter().all(|it| *it != picture.cell(9, 10))
                && piece != ghost
                && ghost != garbage
        );
        let hold = picture.within(picture.layout.panel(Panel::Hold).unwrap().inset(1, 1));
        assert!(hold.contains(&ghost.unwrap()));
        assert!(hold.into_iter().chain(garbage).all(|it| !it.ch.is_ascii_punctuation()));
    }
}

#[test]
fn a_theme_file_keeps_its_own_ghost_and_garbage() {
    let theme = Theme::parse("pieces = 00C3E3\nghost = default ..\ngarbage = 858585 %%").unwrap();
    let picture = Picture::of(
        GameView::of(&modern("O", "#########.")),
        STANDARD,
        &skin(&theme, GlyphSupport::Utf8),
    );
    assert_eq!([picture.cell(4, 18), picture.cell(0, 19)].map(|it| it.unwrap().ch), ['.', '%']);
}

#[test]
fn a_resting_piece_looks_unlike_a_falling_and_a_locked_one() {
    let mono = Theme::built_in(Theme::MONO).unwrap();
    for skin in
        coloured_skins().chain([GlyphSupport::Plain, GlyphSupport::Utf8].map(|it| skin(&mono, it)))
    {
        let mut engine = modern("OO", "#.........");
        let mut after = |input| {
            play(&mut engine, &[input]);
            Picture::of(GameView::of(&engine), STANDARD, &skin).cell(4, 19)
        };
        assert_ne!(after(Input::SonicDrop), after(Input::HardDrop));
    }
}

#[test]
fn no_block_is_drawn_with_a_glyph_that_a_font_could_leave_seams_in() {
    let engine = modern("T", "#########.");
    for (skin, screen) in coloured_skins()
        .flat_map(|it| [STANDARD, Size::new(130, 52)].map(|size| (it.clone(), size)))
    {
        assert!(
            Picture::of(GameView::of(&engine), screen, &skin)
                .glyphs
                .values()
                .all(|it| !"█▏".contains(it.ch))
        );
    }
}

#[test]
fn the_guide_marks_each_empty_cell_and_incoming_rows_are_red() {
    let (mut engine, mut skin) = (
        modern("O", "#########."),
        skin(&Theme::built_in("guideline").unwrap(), GlyphSupport::Utf8),
    );
    play(&mut engine, &[Input::Garbage(3)]);
    skin.has_guide = true;
    let picture = Picture::of(GameView::of(&engine), STANDARD, &skin);
    assert_eq!(
        picture.within(picture.layout.well).iter().filter(|it| it.ch == '·').count(),
        200 - 9 - 4 - 2
    );
    let is_red = |it: &&Glyph| {
        it.style.background != ColorIndex::DEFAULT
            && skin.colors()[usize::from(it.style.background.0) - 1] == ColorValue::RED
    };
    assert_eq!(picture.glyphs.values().filter(is_red).count(), 3);
}

#[test]
fn each_feat_is_recognised() {
    use Input::*;
    let achievement = |queue, board: &str, inputs: &[Input]| {
        let mut engine = modern(queue, board);
        for &input in inputs {
            engine.tick(
                engine.now() + Micros::millis(if input == RotateClockwise { 450 } else { 0 }),
                Some(input),
            );
        }
        Celebration::of(&engine).map(|it| it.achievement)
    };
    let (down_the_side, open_side) = ([RotateClockwise, RightWall, HardDrop], "#########./");
    assert_eq!(achievement("I", &open_side.repeat(3), &down_the_side), None);
    assert_eq!(
        achievement("I", &open_side.repeat(4), &down_the_side),
        Some(Achievement::PerfectClear)
    );
    assert_eq!(
        achievement("I", &format!("#........./{}", open_side.repeat(4)), &down_the_side),
        Some(Achievement::Quad)
    );
    assert_eq!(
        achievement(
            "T",
            "####....../###...####/####.#####",
            &[RotateClockwise, SonicDrop, RotateClockwise, HardDrop]
        ),
        Some(Achievement::Spin)
    );
    let board = format!("#........./{}", open_side.repeat(10));
    assert_eq!(achievement("III", &board, &down_the_side.repeat(3)), Some(Achievement::LevelUp));
}

#[test]
fn a_flourish_shows_hides_no_block_and_ends() {
    let engine = modern("T", "##.#######/#########.");
    for (skin, achievement) in coloured_skins().flat_map(|it| {
        [Achievement::Quad, Achievement::PerfectClear, Achievement::WinOrBest]
            .map(|achievement| (it.clone(), achievement))
    }) {
        let (plain, mut now) = (Picture::of(GameView::of(&engine), STANDARD, &skin), Micros::ZERO);
        let mut has_shown = false;
        while let Some(celebration) = Celebration::since(achievement, Micros::ZERO, now) {
            let picture = Picture::of(
                GameView { celebration: Some(celebration), ..GameView::of(&engine) },
                STANDARD,
                &skin,
            );
            let mut blocks = (0..200)
                .map(|index| [index % 10, index / 10])
                .filter(|&[x, y]| plain.cell(x, y) != plain.cell(9, 10));
            assert!(blocks.all(|[x, y]| picture.cell(x, y) == plain.cell(x, y)));
            (has_shown, now) =
                (has_shown || picture.glyphs != plain.glyphs, celebration.next_step_at);
        }
        assert!(has_shown && now < Micros::seconds(1));
    }
}

#[test]
fn half_height_cells_show_exactly_the_cells_that_are_filled() {
    let (mut random, skin) = (
        RandomStream::new(1),
        skin(&Theme::built_in(Theme::MONO).unwrap(), GlyphSupport::Utf8IfNeeded),
    );
    for setup in (0..200)
        .map(|_| random_setup(&mut random))
        .filter(|it| it.size.height > 6)
        .collect::<Vec<_>>()
    {
        let mut engine = GameEngine::new(&setup);
        (0..40).for_each(|_| play(&mut engine, &[random.pick(&STEERING)]));
        engine.tick(engine.now() + Micros::seconds(3), None);
        let screen = min_screen_at(Scale::Tiny, setup.size);
        assert_eq!(Layout::solo(screen, LayoutInputs::of(&setup)).scale, Scale::Tiny);
        let (picture, grid) =
            (Picture::of(GameView::of(&engine), screen, &skin), &engine.well().grid);
        let well = picture.layout.well;
        for (x, up) in
            (0..setup.size.width).flat_map(|x| (0..setup.size.height).map(move |up| (x, up)))
        {
            let glyph = picture
                .glyphs
                .get(&[well.bottom() - 1 - up / 2, well.x + x])
                .filter(|it| it.style.emphasis != Emphasis::Dim);
            let is_lit = glyph.is_some_and(|it| {
                (it.ch == '▄' && up % 2 == 0) != (it.style.emphasis == Emphasis::Reverse)
            });
            let at = Position::new(x, grid.size().height - 1 - up);
            let is_filled = grid.get(at).is_filled()
                || engine.sprite().is_some_and(|it| it.cells().any(|cell| cell == at));
            assert!(
                is_lit == is_filled || matches!(engine.phase(), Phase::Clearing { .. }),
                "{setup:?} {at:?}"
            );
        }
    }
}

#[test]
fn a_line_that_is_too_long_is_never_cut_in_a_word() {
    let text = "you 0 - 0 bob, first to 2; level 1";
    let shown = |width| {
        let mut canvas = Canvas::new(Size::new(width, 1));
        Window::new(&mut canvas, Rect::of(Size::new(width, 1))).shortened_line(
            0,
            Align::Left,
            text,
            Style::PLAIN,
        );
        canvas.to_string().trim_end().to_owned()
    };
    assert_eq!(
        [34, 33, 24, 12, 2].map(shown),
        [text, "you 0 - 0 bob, first to 2", "you 0 - 0 bob", "you 0 - 0", ""]
    );
}

#[test]
fn a_large_figure_is_drawn_in_blocks_if_it_fits() {
    let large = |columns| digits::large("1:4.", Scale::Narrow, DigitColor::Plain, columns);
    let rows = large(11)
        .unwrap()
        .into_iter()
        .flat_map(|line| if let PageLine::Blocks { rows, .. } = line { rows } else { Vec::new() });
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [".#. . #.# .", "##. # #.# .", ".#. . ### .", ".#. # ..# .", "### . ..# #"]
    );
    assert_eq!(large(10), None);
}
