//! Which game the flags and the settings ask for.

use super::load;
use super::moment::{Moment, random};
use crate::cli::{self, BoardLength, Options, SettingFlag};
use crate::engine::{Mode, Named, SeedOrigin, Setup, Size};
use crate::failure::Failure;
use crate::play::fumen::import::StartPosition;
use crate::settings::{Setting, Settings};
use crate::ui::view::layout::{self, LayoutNeeds};

pub struct Setups {
    pub options: Options,
    arrangement: StartPosition,
    /// The size that the stack was drawn for, which a change of window must not alter.
    stack_board: Option<Size>,
}

impl Setups {
    pub fn new(options: Options, settings: &Settings, screen: Size) -> Result<Self, Failure> {
        let mut setups = Self { options, arrangement: StartPosition::default(), stack_board: None };
        let setup = setups.next(settings, screen, 0);
        if let Some(level) =
            settings.level.filter(|&it| it != setup.level && setups.options.gives(Setting::Level))
        {
            return Err(cli::bad_value("level", &level.to_string(), &cli::levels_of(setup.preset)));
        }
        if let Some(board) = &setups.options.board {
            setups.arrangement = load::board(board, setup.size, setups.options.page)?;
            setups.stack_board = Some(setup.size);
        }
        if let Some(held) = setups.arrangement.quiz.hold.filter(|_| !setup.rules().has_hold) {
            return Err(Failure::Usage(format!(
                "--board starts with {} held, but the {} rules have no hold; give --rules modern",
                held.letter(),
                setup.preset.name()
            )));
        }
        Ok(setups)
    }

    /// Refuses a board that is too large for a window which would do for the usual one.
    pub fn check_size(&self, screen: Size) -> Result<(), Failure> {
        let most = layout::largest_board(screen);
        let sides = [
            ("width", self.options.width, most.width),
            ("height", self.options.height, most.height),
        ];
        for (flag, extent, limit) in
            sides.into_iter().filter(|_| most.encloses(Setup::DEFAULT_SIZE))
        {
            if let Some(BoardLength::Cells(cells)) =
                extent.filter(|&it| matches!(it, BoardLength::Cells(n) if n > limit))
            {
                let allowed = format!("4 to {limit} in this {screen} terminal, default or fit");
                return Err(cli::bad_value(flag, &cells.to_string(), &allowed));
            }
        }
        Ok(())
    }

    /// The game that would start now, with this seed unless a flag gives one.
    pub fn next(&self, settings: &Settings, screen: Size, seed: u64) -> Setup {
        let Options { width, height, seed: chosen_seed, queue, board, .. } = &self.options;
        let (preset, mode) =
            (settings.rules.unwrap_or_default(), settings.mode.unwrap_or_default());
        let mut setup = Setup::new(preset, mode, chosen_seed.unwrap_or(seed));
        let levels = preset.rules().levels;
        setup.level = settings.level.unwrap_or(0).clamp(levels.lowest, levels.highest_start);
        setup.overrides = settings.overrides();
        setup.overrides.lines = settings.lines.filter(|&lines| setup.is_unusual_length(lines));
        let fitting = layout::fitting_board(screen, LayoutNeeds::of(&setup));
        let cells = |extent: &Option<BoardLength>, usual, fitting| match extent {
            None => usual,
            Some(BoardLength::Cells(cells)) => *cells,
            Some(BoardLength::Fit) => fitting,
        };
        let size = Size::new(
            cells(width, setup.size.width, fitting.width),
            cells(height, setup.size.height, fitting.height),
        );
        setup.size = self.stack_board.unwrap_or(size);
        if chosen_seed.is_some() || queue.is_some() || board.is_some() {
            setup.origin = SeedOrigin::Arranged;
        }
        let StartPosition { stack, quiz } = self.arrangement.clone();
        // The menu can change to rules that have no hold.
        let hold = quiz.hold.filter(|_| preset.rules().has_hold);
        Setup { queue: queue.clone().unwrap_or(quiz.queue), hold, stack, ..setup }
    }

    /// The setup of another game like this one. A seed that was chosen, or the day's, comes again.
    pub fn again(&self, setup: &Setup, moment: Moment) -> Setup {
        let is_only_seed_arranged = !setup.has_given_start();
        // A round of a match that an earlier release took over has no opponent to play again.
        let mode = if setup.mode == Mode::Versus { Mode::Marathon } else { setup.mode };
        let seed = match setup.origin {
            SeedOrigin::Daily(_) => return moment.daily_setup(),
            SeedOrigin::Arranged
                if is_only_seed_arranged || self.options.seed == Some(setup.seed) =>
            {
                setup.seed
            }
            SeedOrigin::Arranged | SeedOrigin::Random => random(),
        };
        Setup { seed, mode, ..setup.clone() }
    }

    /// Whether a saved game is all that the flags ask for. `asked` is the [`next`](Self::next) game.
    pub fn are_met_by(&self, saved: &Setup, asked: &Setup) -> bool {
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
