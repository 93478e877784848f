//! Whether a section that has no fingerprint cannot be of a puzzle.
//!
//! These checks are quick, and never reject a true result. They do not prove one.

use keymove_core::{
    Goal, Puzzle, material_value, notation,
    shakmaty::{Chess, Move, Position},
};
use keymove_report::{Attack, Report, Section, Solution, Status, TreeNode, Uci};
use keymove_retro::{STATISTICS, Summary};

/// Up to this length a directmate is simply solved again, in about a millisecond.
const LONGEST_SOLVED_AGAIN: u16 = 2;

pub(crate) fn contradicts(section: Section, report: &Report, puzzle: &Puzzle) -> bool {
    let (position, board) = (puzzle.position(), puzzle.position().board());
    match section {
        Section::Solution => {
            report.solution.as_ref().is_some_and(|found| solution_contradicts(found, puzzle))
        }
        Section::Solvability => report.solvability.as_ref().is_some_and(|found| {
            let material = board.iter().map(|(_, man)| u32::from(material_value(man.role))).sum();
            (found.men, found.material) != (board.occupied().count() as u32, material)
        }),
        Section::Legality => report.legality.as_ref().is_some_and(|found| {
            let mut statistics = STATISTICS.into_iter().zip(Summary::of(board).0);
            statistics
                .any(|(name, value)| found.statistics.get(name).is_some_and(|&it| it != value))
                || found.proof_game.as_ref().is_some_and(|game| {
                    played(&Chess::new(), game).is_none_or(|end| end.board() != board)
                })
        }),
        Section::Rating => report.rating.as_ref().is_some_and(|found| {
            let own_moves = puzzle.line().iter().step_by(2).map(|&own| Uci::from(own));
            found.moves.iter().zip(own_moves).any(|(rated, own)| rated.played != own)
        }),
        Section::Verification => report.verification.as_ref().is_some_and(|found| {
            let positions = puzzle.positions();
            found.alternatives.iter().any(|other| {
                let before = other.ply.checked_sub(1).and_then(|at| positions.get(at));
                before.is_none_or(|before| other.played.to_move(before).is_none())
            })
        }),
        Section::Tree => report.tree.as_ref().is_some_and(|tree| !grows(position, &tree.moves)),
        // The others say nothing that is quick to check, and later ones always have a fingerprint.
        _ => false,
    }
}

pub(crate) fn solution_contradicts(solution: &Solution, puzzle: &Puzzle) -> bool {
    let position = puzzle.position();
    let Some(task) = solution.stipulation else { return false };
    let goal = task.goal();
    let ends_well =
        |line: &Vec<Uci>| played(position, line).is_some_and(|end| goal.is_reached(&end));
    let is_playable = puzzle.stipulation.is_none_or(|posed| posed == task)
        && solution.keys.iter().all(|key| key.to_move(position).is_some())
        && solution.lines.iter().all(ends_well)
        && solution.play.iter().all(|key| plays_out(position, &key.attack, goal, task.plies()));
    if !is_playable || !task.is_directmate() || task.moves() > LONGEST_SOLVED_AGAIN {
        return !is_playable;
    }
    let is_complete = matches!(solution.status, Status::Sound | Status::NoSolution);
    position.legal_moves().into_iter().any(|first| {
        let is_listed = solution.keys.contains(&first.into());
        (is_listed || is_complete) && is_listed != forces_mate(position, first, task.moves())
    })
}

fn after(position: &Chess, written: Uci) -> Option<Chess> {
    Some(notation::after(position, written.to_move(position)?))
}

fn played(start: &Chess, line: &[Uci]) -> Option<Chess> {
    line.iter().try_fold(start.clone(), |position, &next| after(&position, next))
}

fn grows(position: &Chess, nodes: &[TreeNode]) -> bool {
    nodes
        .iter()
        .all(|node| after(position, node.played).is_some_and(|at| grows(&at, &node.replies)))
}

/// Whether every move of the play is legal, and each that comes at the last of `plies` reaches `goal`.
fn plays_out(position: &Chess, attack: &Attack, goal: Goal, plies: u16) -> bool {
    let Some(attacked) = after(position, attack.played) else { return false };
    if plies <= 1 {
        return goal.is_reached(&attacked);
    }
    attack.variations.iter().all(|variation| {
        variation.defences.iter().all(|&defence| {
            after(&attacked, defence).is_some_and(|defended| {
                variation
                    .continuations
                    .iter()
                    .all(|next| plays_out(&defended, next, goal, plies - 2))
            })
        })
    })
}

fn forces_mate(position: &Chess, first: Move, moves: u16) -> bool {
    let attacked = notation::after(position, first);
    if moves <= 1 || attacked.is_checkmate() {
        return attacked.is_checkmate();
    }
    let defences = attacked.legal_moves();
    !defences.is_empty()
        && defences.into_iter().all(|defence| {
            let defended = notation::after(&attacked, defence);
            defended.legal_moves().into_iter().any(|next| forces_mate(&defended, next, moves - 1))
        })
}
