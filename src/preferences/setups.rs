//! Works out which game the flags and the settings ask for.

use super::load;
use crate::cli::{self, BoardLength, Options, SettingFlag};
use crate::engine::{Mode, Named, Overrides, SeedOrigin, Setup, Size};
use crate::failure::Failure;
use crate::play::fumen::import::StartPosition;
use crate::settings::{Setting, Settings};
use crate::sys::clock::random;
use crate::ui::view::layout::{self, LayoutInputs};

pub(crate) struct SetupBuilder {
    pub(crate) options: Options,
    start: StartPosition,
    /// The size of board for which `--board` was read. It stays fixed even if the terminal is
    /// resized.
    board_size: Option<Size>,
}

impl SetupBuilder {
    pub(crate) fn new(
        options: Options,
        settings: &Settings,
        screen: Size,
    ) -> Result<Self, Failure> {
        let mut setups = Self { options, start: StartPosition::default(), board_size: None };
        let setup = setups.next(settings, screen, 0);
        if let Some(level) =
            settings.level.filter(|&it| it != setup.level && setups.options.gives(Setting::Level))
        {
            return Err(cli::bad_value("level", &level.to_string(), &cli::levels_of(setup.preset)));
        }
        if let Some(board) = &setups.options.board {
            setups.start = load::board(board, setup.size, setups.options.page)?;
            setups.board_size = Some(setup.size);
        }
        if let Some(held) = setups.start.quiz.hold.filter(|_| !setup.rules().has_hold) {
            return Err(Failure::Usage(format!(
                "--board starts with {} held, but the {} rules have no hold; give --rules modern",
                held.letter(),
                setup.preset.name()
            )));
        }
        Ok(setups)
    }

    /// Refuses a `--width` or `--height` that does not fit the terminal. If not even the default
    /// board fits, nothing is refused, because the game will ask for a larger window.
    pub(crate) fn check_size(&self, screen: Size) -> Result<(), Failure> {
        let most = layout::largest_board(screen);
        let sides = [
            ("width", self.options.width, most.width),
            ("height", self.options.height, most.height),
        ];
        for (flag, length, limit) in
            sides.into_iter().filter(|_| most.encloses(Setup::DEFAULT_SIZE))
        {
            if let Some(BoardLength::Cells(cells)) =
                length.filter(|&it| matches!(it, BoardLength::Cells(n) if n > limit))
            {
                let allowed = format!("4 to {limit} in this {screen} terminal, default or fit");
                return Err(cli::bad_value(flag, &cells.to_string(), &allowed));
            }
        }
        Ok(())
    }

    /// Returns the game that would start now. It has this seed, unless a flag gives another.
    pub(crate) fn next(&self, settings: &Settings, screen: Size, seed: u64) -> Setup {
        let Options { width, height, seed: chosen_seed, queue, board, .. } = &self.options;
        let (preset, mode) =
            (settings.rules.unwrap_or_default(), settings.mode.unwrap_or_default());
        let mut setup = Setup::new(preset, mode, chosen_seed.unwrap_or(seed));
        let levels = preset.rules().levels;
        setup.level = settings.level.unwrap_or(0).clamp(levels.lowest, levels.highest_start);
        setup.overrides = settings.overrides();
        setup.overrides.lines =
            settings.lines.filter(|&lines| setup.is_custom_sprint_length(lines));
        let fitting = layout::fitting_board(screen, LayoutInputs::of(&setup));
        let cells = |length: &Option<BoardLength>, usual, fitting| match length {
            None => usual,
            Some(BoardLength::Cells(cells)) => *cells,
            Some(BoardLength::Fit) => fitting,
        };
        let size = Size::new(
            cells(width, setup.size.width, fitting.width),
            cells(height, setup.size.height, fitting.height),
        );
        setup.size = self.board_size.unwrap_or(size);
        if chosen_seed.is_some() || queue.is_some() || board.is_some() {
            setup.origin = SeedOrigin::Arranged;
        }
        let StartPosition { stack, quiz } = self.start.clone();
        // The player may since have chosen rules with no hold in the menu, so the held piece is
        // dropped then.
        let hold = quiz.hold.filter(|_| preset.rules().has_hold);
        Setup { queue: queue.clone().unwrap_or(quiz.queue), hold, stack, ..setup }
    }

    /// Returns the setup for playing again after the game with `setup`. A seed that the player
    /// chose is used again, and a daily sprint is followed by `daily`, which is today's.
    pub(crate) fn again(&self, setup: &Setup, daily: Setup) -> Setup {
        let is_only_seed_arranged = !setup.has_custom_start();
        // Earlier releases let a player take over a round of a match as a solo game. Such a game
        // has no opponent, so it is repeated as a marathon.
        let mode = if setup.mode == Mode::Versus { Mode::Marathon } else { setup.mode };
        let seed = match setup.origin {
            SeedOrigin::Daily(_) => return daily,
            SeedOrigin::Arranged
                if is_only_seed_arranged || self.options.seed == Some(setup.seed) =>
            {
                setup.seed
            }
            SeedOrigin::Arranged | SeedOrigin::Random => random(),
        };
        let overrides = Overrides { seconds_per_level: None, ..setup.overrides };
        Setup { seed, mode, overrides, ..setup.clone() }
    }

    /// Whether a saved game agrees with every flag that describes a game, so that the menu may
    /// offer it. `asked` is the game that [`next`](Self::next) returns.
    pub(crate) fn allows(&self, saved: &Setup, asked: &Setup) -> bool {
        let options = &self.options;
        let differs = |flag: &SettingFlag| {
            flag.setting.row().is_same_in.is_some_and(|is_same| !is_same(saved, asked))
        };
        let differences = [
            options.setting_flags.iter().any(differs),
            options.width.is_some() && saved.size.width != asked.size.width,
            options.height.is_some() && saved.size.height != asked.size.height,
            options.seed.is_some() && saved.seed != asked.seed,
            !asked.queue.is_empty() && saved.queue != asked.queue,
            options.board.is_some() && saved.hold != asked.hold,
            options.board.is_some() && saved.stack != asked.stack,
        ];
        !differences.contains(&true)
    }
}
