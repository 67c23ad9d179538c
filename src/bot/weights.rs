//! The weights that turn the features of a move and of a board into a score. Higher is better.

use super::features::{BoardFeatures, BoardMeasurer, MoveFeatures};
use crate::engine::{GameEngine, Well};

#[derive(Debug)]
pub(crate) struct Weights {
    landing_height: f32,
    eroded_cells: f32,
    row_transitions: f32,
    column_transitions: f32,
    holes: f32,
    wells: f32,
    hole_depth: f32,
    rows_with_holes: f32,
    diversity: f32,
    /// The score for each row of garbage that a move sends to an opponent.
    attack: f32,
    /// The score for each line in a clear of fewer than four lines.
    small_clear: f32,
    /// The score for a cell in the last column. If it is set, the bot keeps that column open for an
    /// I piece, and leaves it out of the board's features.
    cell_in_last_column: Option<f32>,
}

impl Weights {
    /// The weights of Thiery and Scherrer's BCTS player, which only tries to survive.
    const SURVIVE: Self = Self {
        landing_height: -12.629,
        eroded_cells: 6.601_974,
        row_transitions: -9.215_815,
        column_transitions: -19.773_56,
        holes: -13.083_35,
        wells: -10.487_47,
        hole_depth: -1.611_863,
        rows_with_holes: -24.040_87,
        diversity: 0.0,
        attack: 0.0,
        small_clear: 0.0,
        cell_in_last_column: None,
    };

    const DIG_OUT: Self = Self { attack: 25.0, ..Self::SURVIVE };

    const BUILD: Self = Self {
        landing_height: -6.0,
        eroded_cells: 0.0,
        holes: -40.0,
        diversity: 4.0,
        attack: 40.0,
        small_clear: -30.0,
        cell_in_last_column: Some(-60.0),
        ..Self::SURVIVE
    };

    pub(crate) fn columns_to_fill(&self, well: &Well) -> i32 {
        well.grid.size().width - i32::from(self.cell_in_last_column.is_some())
    }

    pub(crate) fn score_move(&self, features: MoveFeatures, rows_sent: u32) -> f32 {
        self.landing_height * features.landing_height
            + self.eroded_cells * features.eroded_cells as f32
            + self.attack * rows_sent as f32
            + self.small_clear * (features.lines % 4) as f32
            + self.cell_in_last_column.unwrap_or(0.0) * features.cells_in_last_column as f32
    }

    pub(crate) fn score_board(&self, features: BoardFeatures) -> f32 {
        self.row_transitions * features.row_transitions as f32
            + self.column_transitions * features.column_transitions as f32
            + self.holes * features.holes as f32
            + self.wells * features.wells as f32
            + self.hole_depth * features.hole_depth as f32
            + self.rows_with_holes * features.rows_with_holes as f32
            + self.diversity * features.diversity as f32
    }
}

#[derive(Debug)]
pub struct Strategy {
    /// The weights to use while the stack is low and has no holes.
    when_safe: &'static Weights,
    otherwise: &'static Weights,
    /// How many of the best placements the bot looks ahead from.
    pub(super) lookahead_width: usize,
}

impl Strategy {
    pub const SURVIVOR: Self =
        Self { when_safe: &Weights::SURVIVE, otherwise: &Weights::SURVIVE, lookahead_width: 5 };
    pub const ATTACKER: Self =
        Self { when_safe: &Weights::BUILD, otherwise: &Weights::DIG_OUT, lookahead_width: 8 };

    pub(super) fn weights_for(
        &self,
        engine: &GameEngine,
        measurer: &mut BoardMeasurer,
    ) -> &'static Weights {
        let well = engine.well();
        let size = well.size_in_view();
        let is_low = (well.stack_height() + engine.incoming_rows() as i32) * 5 <= size.height * 3;
        let is_safe = is_low && measurer.measure(well, size.width).holes == 0;
        if is_safe { self.when_safe } else { self.otherwise }
    }
}
