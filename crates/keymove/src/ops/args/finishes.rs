//! How a puzzle is taken from a whole game.

use clap::{Args, value_parser};

use crate::analysis::Plan;

/// The end of a game that is taken as its puzzle.
#[derive(Args)]
#[command(next_help_heading = "Whole games")]
pub struct FinishArgs {
    /// Take the winner's last N moves [default: 3 of a game, and all of a puzzle's line]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=250))]
    length: Option<u16>,

    /// Also take the games that were resigned at most N moves before a forced mate
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "3",
        value_parser = value_parser!(u16).range(1..=20))]
    resigned: Option<u16>,
}

impl FinishArgs {
    pub(in crate::ops) fn apply(&self, plan: &mut Plan) {
        let finishes = plan.finishes.get_or_insert_default();
        finishes.length = self.length;
        finishes.resigned_within = self.resigned;
    }
}
