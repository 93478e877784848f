//! Changed mates: one defence, answered differently in different phases.

use keymove_core::shakmaty::uci::UciMove;
use keymove_report::{Change, ChangedMate, Solution, Uci, Variation};

/// The defences whose only answer differs between the set play, the tries and the keys.
///
/// A try that checks is no phase of a problem, and is left out.
pub(crate) fn changed_mates(solution: &Solution) -> Vec<ChangedMate> {
    let tries = solution.tries.iter().flatten().map(|tried| &tried.attack);
    let tries = tries.filter(|attack| attack.zugzwang || !attack.threats.is_empty());
    let first_moves = tries.chain(solution.play.iter().map(|key| &key.attack));
    let phases = first_moves.map(|attack| (Some(attack.played), &attack.variations));
    let mut found: Vec<ChangedMate> = Vec::new();
    for (after, variations) in [(None, &solution.set_play)].into_iter().chain(phases) {
        for Variation { defences, continuations, .. } in variations {
            let [only] = &continuations[..] else { continue };
            for &defence in defences {
                let at =
                    found.iter().position(|other| other.defence == defence).unwrap_or(found.len());
                if at == found.len() {
                    found.push(ChangedMate::new(defence));
                }
                found[at].phases.push(Change::new(after, only.played));
            }
        }
    }
    found.retain(|changed| {
        changed.phases.iter().any(|phase| identity(phase) != identity(&changed.phases[0]))
    });
    found
}

/// The answer as if its man had come from its square in the diagram: the same man's mate on the
/// same square is no change, wherever the first move has put it.
fn identity(phase: &Change) -> Uci {
    match (phase.after.map(Uci::into), phase.continuation.into()) {
        (
            Some(UciMove::Normal { from: home, to: stop, .. }),
            UciMove::Normal { from, to, promotion },
        ) if from == stop => UciMove::Normal { from: home, to, promotion }.into(),
        _ => phase.continuation,
    }
}
