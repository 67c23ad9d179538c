//! A frame that reuses the one before it must look exactly like a frame drawn from nothing.

use crate::support::{STEERING, random_setup};
use std::collections::BTreeMap;
use std::fmt::Debug;
use tetrominotris::bot::{Bot, BotPlayer, Pace, Strategy};
use tetrominotris::engine::*;
use tetrominotris::play::versus::{MatchSettings, SeatIndex};
use tetrominotris::ui::view::board_screen::{self, GameView};
use tetrominotris::ui::view::canvas::{Canvas, Emphasis, Glyph, Style};
use tetrominotris::ui::view::layout::min_screen_at;
use tetrominotris::ui::view::match_screen;
use tetrominotris::ui::view::match_view::{MatchView, SeatView};
use tetrominotris::ui::view::{
    Background, Capabilities, ColorSupport, GlyphSupport, Skin, Theme, WellOverlay, page,
};

/// A canvas, and what a terminal shows that has been sent all of its frames.
struct Screen {
    size: Size,
    canvas: Canvas,
    glyphs: BTreeMap<[i32; 2], Glyph>,
}

impl Screen {
    fn new(size: Size) -> Self {
        Self { size, canvas: Canvas::new(size), glyphs: BTreeMap::new() }
    }

    /// Shows a frame here and on a new screen, and checks that the two look the same. Returns whether
    /// this screen reused its last frame.
    fn show_and_compare(
        &mut self,
        draw: impl Fn(&mut Canvas),
        has_notice: bool,
        context: impl Debug,
    ) -> bool {
        let (mut fresh, last_hash) = (Self::new(self.size), self.canvas.reusable.map(|it| it.hash));
        self.show(&draw, has_notice);
        fresh.show(&draw, has_notice);
        assert!(self.glyphs == fresh.glyphs, "{context:?}\n{}\n{}", self.canvas, fresh.canvas);
        self.canvas.reusable.is_some_and(|it| Some(it.hash) == last_hash)
    }

    fn show(&mut self, draw: impl Fn(&mut Canvas), has_notice: bool) {
        self.canvas.clear();
        draw(&mut self.canvas);
        if has_notice {
            page::draw_notice(&mut self.canvas, "A notice");
        }
        self.canvas.flush(|at, mut glyph| {
            // The canvas sends a space in any style that looks the same.
            let is_drawn = matches!(glyph.style.emphasis, Emphasis::Underline | Emphasis::Reverse);
            if glyph.ch == ' ' && !is_drawn {
                glyph.style = Style { background: glyph.style.background, ..Style::PLAIN };
            }
            self.glyphs.insert([at.y, at.x], glyph);
        });
        self.glyphs.retain(|_, glyph| glyph.ch != ' ' || glyph.style != Style::PLAIN);
    }
}

fn random_skin(random: &mut RandomStream) -> Skin {
    let theme = random.pick(&Theme::built_in_names().collect::<Vec<_>>());
    let capabilities = Capabilities {
        glyphs: random.pick(&[GlyphSupport::Utf8IfNeeded, GlyphSupport::Utf8]),
        colors: random.pick(&[ColorSupport::Standard, ColorSupport::Many]),
        background: random.pick(&[Background::Unknown, Background::Dark, Background::Light]),
    };
    let mut skin = Skin::new(&Theme::built_in(theme).unwrap(), capabilities);
    skin.has_guide = random.below(2) == 0;
    skin
}

#[test]
fn a_reused_frame_equals_a_fresh_one_in_every_game_theme_and_size() {
    let (mut random, mut reused) = (RandomStream::new(19), 0);
    for _ in 0..60 {
        let (setup, mut skin) = (random_setup(&mut random), random_skin(&mut random));
        let size =
            random.pick(&[(40, 14), (40, 25), (80, 24), (130, 52)].map(|(x, y)| Size::new(x, y)));
        let least = min_screen_at(skin.min_scale(), setup.size);
        let size = if size.encloses(least) { size } else { least };
        let (mut engine, mut screen, mut hint) = (GameEngine::new(&setup), Screen::new(size), None);
        let mut bot = BotPlayer::new(&Strategy::SURVIVOR, Pace::millis(30, 10));
        for _ in 0..200 {
            match random.below(40) {
                0 => skin = random_skin(&mut random),
                1 => hint = hint.xor(Bot::new(&Strategy::SURVIVOR).hint(&engine)),
                2 => _ = engine.tick(engine.now(), Some(Input::Garbage(1))),
                3..6 => {
                    _ = engine.tick(engine.now() + Micros::millis(random.below(300) as u64), None)
                }
                6..12 => _ = engine.tick(engine.now(), Some(random.pick(&STEERING))),
                _ => _ = bot.step(&mut engine),
            }
            skin.set_level(engine.scoreboard().level);
            let cover = if random.below(30) == 0 { WellOverlay::Hidden } else { WellOverlay::None };
            let message = (random.below(30) == 0).then_some("3");
            let view = GameView { hint, cover, message, ..GameView::of(&engine) };
            let draw = |canvas: &mut Canvas| board_screen::draw_solo(canvas, view, "status", &skin);
            reused += u32::from(screen.show_and_compare(draw, random.below(30) == 0, &setup));
        }
    }
    assert!(reused > 3000, "only {reused} frames reused the one before");
}

#[test]
fn a_reused_frame_of_a_match_equals_a_fresh_one() {
    let (mut random, mut reused) = (RandomStream::new(20), 0);
    for _ in 0..30 {
        let (settings, skin) =
            (MatchSettings::new(random.pick(Preset::ALL)), random_skin(&mut random));
        let size = random.pick(&[(40, 25), (80, 24), (130, 52)].map(|(x, y)| Size::new(x, y)));
        let new_seat = |_| {
            (
                GameEngine::new(&settings.setup(random.bits())),
                BotPlayer::new(&Strategy::ATTACKER, Pace::millis(90, 10)),
            )
        };
        let (mut seats, mut screen) = (Vec::from_iter((0..8).map(new_seat)), Screen::new(size));
        seats.truncate(2 + random.below(7));
        let (mut target, is_link_slow) = (1, random.below(4) == 0);
        for _ in 0..200 {
            let index = if random.below(2) == 0 { 0 } else { random.below(seats.len()) };
            let (engine, bot) = &mut seats[index];
            match random.below(30) {
                0 => _ = engine.tick(engine.now(), Some(Input::Garbage(2))),
                1 => target = index as u8,
                _ => _ = bot.step(engine),
            }
            let views = seats.iter().map(|(engine, _)| SeatView {
                name: "name",
                engine: Some(engine),
                ..SeatView::default()
            });
            let mut view = MatchView {
                seats: views.collect(),
                settings: Some(settings),
                is_link_slow,
                ..MatchView::default()
            };
            view.featured.push(SeatIndex(0));
            view.seats[0].attacks.target = Some(SeatIndex(target));
            let draw = |canvas: &mut Canvas| match_screen::draw(canvas, &view, &skin);
            reused += u32::from(screen.show_and_compare(draw, false, settings));
        }
    }
    assert!(reused > 1000, "only {reused} frames reused the one before");
}
