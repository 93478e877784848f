//! Puzzles that the exact solver finds.

use keymove_core::{
    Budget, Play, Puzzle, Stipulation, notation,
    shakmaty::{Chess, Move},
};
use keymove_report::Status;
use keymove_tactics::{Analyst, NoLine, Prospect, Score, Tactic, rival_to_mate, verify};

use super::{Miner, Profile, candidate::Verdict, fault::Fault};
use crate::analysis::{EngineChoice, Plan};

/// The mate as a puzzle, if at no point before its last move another mates as quickly, or wins too.
pub(super) fn as_only_win(
    miner: &Miner,
    position: &Chess,
    mate: Vec<Move>,
    budget: &Budget,
) -> Verdict {
    let length = mate.len().div_ceil(2);
    let positions = notation::positions(position, &mate);
    for (step, position) in positions.into_iter().step_by(2).take(length - 1).enumerate() {
        let mut problem = Puzzle::new(position);
        problem.stipulation = Stipulation::new(Play::Direct, (length - step) as u16).ok();
        if miner.solver.solve_within(&problem, budget).solution.status != Status::Sound {
            budget.check_interrupt()?;
            let fault = if step == 0 { NoLine::SeveralWin } else { NoLine::DualInMate };
            return Ok(Err(fault.reason()));
        }
    }
    let is_lenient = miner.options.profile == Profile::Coach;
    let budget = budget.without_node_limit();
    if length > 1 || !is_lenient {
        // The built-in engine needs no start, and judges the same on every machine.
        let builtin = EngineChoice::builtin();
        let prospect = Prospect::new(position, miner.options.effort, builtin.engine().caution());
        let analyst = &mut Analyst::within(builtin.engine(), budget.clone())?;
        if let Some(fault) = rival_to_mate(analyst, &prospect, &mate, is_lenient)? {
            return Ok(Err(fault.reason()));
        }
    }
    // The few that are left get the very searches of `keymove verify`, which is to pass them all.
    let mut puzzle = Puzzle::new(position.clone());
    if length > 1 && puzzle.set_line(mate.clone()).is_ok() {
        let analyst = &mut Analyst::within(miner.engine.engine_for(position), budget)?;
        let found = verify(analyst, &puzzle, Plan::verify().tactics.effort)?;
        if !(found.unique && found.wins) {
            return Ok(Err(Fault::NotUpheld.reason()));
        }
    }
    Ok(Ok(Tactic::new(mate, (1..=length as i32).rev().map(Score::mate_in).collect())))
}
