//! Solvability for studies, which the paper leaves open: its formula, with the time that a frozen
//! search takes to settle on the key.

use std::{sync::LazyLock, time::Instant};

use keymove_core::{Budget, Goal, Puzzle, shakmaty::Position};
use keymove_report::{Percentiles, Solvability};
use keymove_solver::solvability::{self, Clock};

use crate::{Builtin, Effort, Engine, EngineError, Query, Rules, Score, Wanted};

/// Stored scores and tables depend on these. Other values are another clock, with another name.
const NAME: &str = "study-nodes-1";
const REVISION: u32 = 2;
const MOST_NODES: u64 = 2_000_000;
/// The search has settled once it keeps to the key with this score: in a win, and in a draw.
const LEAST_SCORES: [i32; 2] = [200, -200];
/// About the search's real speed.
const NODES_A_SECOND: f64 = 2_000_000.0;

/// What a table of percentiles for studies says that it measures.
pub const MEASURE: &str = "solvability/study-nodes-1";
/// Such a table has all its studies under this length, since a printed line ends where its author likes.
pub const ANY_LENGTH: u16 = 0;

static REFERENCE: LazyLock<Percentiles> = LazyLock::new(|| {
    let json = include_str!("../../../../models/solvability-studies-percentiles.json");
    Percentiles::from_json(json).expect("the built-in table is valid")
});

/// The solvability of a study that has a line, ranked in `table` or else among published studies.
pub fn solvability(
    puzzle: &Puzzle,
    clock: Clock,
    table: Option<&Percentiles>,
    budget: &Budget,
) -> Result<Option<Solvability>, EngineError> {
    let (Some(&key), Some(engine)) = (puzzle.line().first(), Builtin::of_revision(REVISION)) else {
        return Ok(None);
    };
    let mut query = Query::new(puzzle.position(), Wanted::Best(1), Effort::nodes(MOST_NODES));
    (query.budget, query.rules) = (budget, Rules::Study);
    let start = Instant::now();
    let answer = engine.session()?.search(&query)?;
    let real_rate = answer.nodes as f64 / start.elapsed().as_secs_f64();
    if budget.is_interrupted() || budget.nodes_left().is_some_and(|left| left <= answer.nodes) {
        return Err(EngineError::OutOfBudget);
    }
    let mut found = Solvability::default();
    let least = Score::centipawns(LEAST_SCORES[usize::from(puzzle.study() == Some(Goal::Draw))]);
    let settled = answer
        .trail
        .iter()
        .rev()
        .take_while(|&&(_, best, score)| best == key && score >= least)
        .last();
    found.clock_stopped = settled.is_none();
    let nodes = settled.map_or(MOST_NODES, |&(nodes, ..)| nodes);
    let is_wall = clock == Clock::Wall;
    found.seconds = nodes as f64 / if is_wall { real_rate } else { NODES_A_SECOND };
    found.clock = if is_wall { clock.name() } else { NAME }.into();
    found.length = puzzle.solver_moves().try_into().unwrap_or(u16::MAX);
    // The defences that leave the line, and the line itself.
    let defences =
        puzzle.positions().into_iter().skip(1).step_by(2).map(|it| it.legal_moves().len() as u64);
    found.variations = 1 + defences.map(|count| count.saturating_sub(1)).sum::<u64>();
    let table = table.or(Some(&REFERENCE)).filter(|_| !is_wall);
    solvability::complete_among(
        &mut found,
        puzzle.position(),
        table.and_then(|it| it.for_length(ANY_LENGTH)),
    );
    Ok(Some(found))
}
