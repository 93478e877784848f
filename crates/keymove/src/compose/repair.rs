//! The smallest changes that make an unsound directmate sound, with its key and main line.

use std::collections::HashSet;

use keymove_core::{
    Budget, Cancel, Coded, ContentHash, Diagram, Puzzle, Stopped, color_name,
    motif::role_name,
    notation, parse_move,
    shakmaty::{Board, Chess, Color, EnPassantMode, Move, Piece, Position, Role, Square},
};
use keymove_formats::{Entry, Record, Sections};
use keymove_report::{Repair, Section, Status};
use keymove_retro::{USUAL_DEPTH, obstacle_within};
use keymove_solver::{Detail, Limits, Solver, Workbench};

use super::{KeyRules, material::promoted_men, merit, spare};
use crate::analysis::{
    Analyzer, Plan, Process, Rater, RecordBudget, Unfit, refuse_whole_game, while_in_budget,
};

const MOST_CHANGES: usize = 3;
/// How many of the versions with fewest cooks are changed further.
const BEAM: usize = 24;
/// How many sound versions are compared.
const MOST_COMPARED: usize = 300;

/// What became of one problem.
#[derive(Debug)]
#[non_exhaustive]
pub struct Repaired {
    /// The problem as it was given, analysed.
    pub original: Record,
    /// Its sound versions, the best first. A sound problem has none.
    pub versions: Vec<Record>,
    /// How the work on it ended.
    pub outcome: RepairOutcome,
}

/// How the repair of one problem ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum RepairOutcome {
    /// It needs none.
    Sound,
    /// It has sound versions.
    Mended,
    /// The search ended of itself, with no sound version.
    NoVersion,
    /// It is a bad record, no directmate, or has no solution to keep.
    Unsuited,
    /// A limit or a cancel ended the work. Any versions are sound, but there may be better ones.
    CutShort,
}

#[derive(Debug, thiserror::Error)]
enum RepairWarning {
    #[error("it is not repaired, since no solution of it was found")]
    Unsolved,
    #[error(
        "no sound version was found that keeps a full-length main line{}, with up to \
         {MOST_CHANGES} changes and within the budget",
        key.as_ref().map_or(String::new(), |key| format!(" after {key}"))
    )]
    NoVersion { key: Option<String> },
    #[error("no key was given, and {key} is taken as the intended one")]
    KeyAssumed { key: String },
    #[error("the budget ended before its spare men were known")]
    SpareUnknown,
}

impl Coded for RepairWarning {
    fn code(&self) -> &str {
        match self {
            Self::Unsolved => "nothing-to-repair",
            Self::NoVersion { .. } => "no-sound-version",
            Self::KeyAssumed { .. } => "key-assumed",
            Self::SpareUnknown => "out-of-budget",
        }
    }
}

impl Repaired {
    /// The versions, or if there is none the original.
    pub fn into_records(self) -> Vec<Record> {
        if self.versions.is_empty() { vec![self.original] } else { self.versions }
    }
}

impl AsRef<Record> for Repaired {
    fn as_ref(&self) -> &Record {
        &self.original
    }
}

/// Mends problems. It can be shared by threads.
#[derive(Debug)]
pub struct Repairer {
    versions: usize,
    limits: Limits,
    solver: Solver,
    analyzer: Analyzer,
    stop: Cancel,
}

/// A problem on its way to soundness.
#[derive(Clone)]
struct Version {
    position: Chess,
    changes: Vec<String>,
    /// In points of merit: a man that is moved far changes the problem more.
    cost: f64,
    cooks: Vec<Move>,
}

impl Repairer {
    /// How many versions are given, unless the user says.
    pub const USUAL_VERSIONS: usize = 3;

    /// It gives up to `versions` of each problem, analysed as `plan` says, which should extend
    /// [`Plan::compose`]. The search of each has the budget of the plan's solver.
    pub fn new<E>(
        versions: usize,
        plan: Plan,
        rater: impl FnOnce() -> Result<Rater, E>,
    ) -> Result<Self, E> {
        let (limits, solver) = (plan.solve.limits, super::solver(Detail::Full));
        Ok(Self { versions, limits, solver, analyzer: plan.build(rater)?, stop: Cancel::new() })
    }

    /// The sections that its records have.
    pub fn sections(&self) -> Sections {
        let mut sections = self.analyzer.sections();
        sections.repair = true;
        sections
    }

    /// Repairs one problem. Its line, or else its published solution, says which key is intended.
    pub fn repair(&self, original: Record) -> Repaired {
        self.repair_within(original, &Budget::unlimited())
    }

    /// [`Self::repair`], whose search ends with `budget` if that comes before the plan's limits.
    pub fn repair_within(&self, mut original: Record, budget: &Budget) -> Repaired {
        refuse_whole_game(&mut original);
        let given = original.puzzle().map(|puzzle| intended_line(puzzle, &original));
        let whole = RecordBudget::starting_now(budget, &original);
        self.analyzer.analyze_within(std::slice::from_mut(&mut original), budget);
        let mut repair = Repair::default();
        repair.of.clone_from(&original.report.id);
        let (Some(puzzle), Some(found), Some(given)) =
            (original.puzzle().cloned(), original.report.solution.clone(), given)
        else {
            return Repaired { original, versions: Vec::new(), outcome: RepairOutcome::Unsuited };
        };
        let budget = whole.stage(self.limits).cancelled_by(self.stop.clone());
        let directmate = found.stipulation.filter(|task| task.is_directmate());
        let (mut versions, outcome) = match (directmate, found.status) {
            (None, _) if found.stipulation.is_some() => {
                original.fail_with(Unfit::NoDirectmate);
                (Vec::new(), RepairOutcome::Unsuited)
            }
            (_, Status::Sound) => match spare::men(&self.solver, &puzzle, &budget) {
                Ok(squares) => {
                    repair.spare =
                        squares.map(|men| men.into_iter().map(|at| at.to_string()).collect());
                    (Vec::new(), RepairOutcome::Sound)
                }
                Err(Stopped) => {
                    original.report.warn_of(RepairWarning::SpareUnknown);
                    (Vec::new(), RepairOutcome::CutShort)
                }
            },
            (Some(task), Status::Cooked | Status::Short) => {
                let keys = found.keys.iter().filter_map(|key| key.to_move(puzzle.position()));
                self.versions(&mut original, &puzzle, task.moves(), given, keys.collect(), &budget)
            }
            (_, status) => {
                original.report.warn_of(RepairWarning::Unsolved);
                let is_open = status == Status::Unknown;
                (
                    Vec::new(),
                    if is_open { RepairOutcome::CutShort } else { RepairOutcome::Unsuited },
                )
            }
        };
        original.report.repair = original.puzzle().map(|_| repair);
        self.analyzer.analyze_within(&mut versions, whole.run());
        for record in versions.iter_mut().chain([&mut original]) {
            record.stamp(
                Section::Repair,
                ContentHash::of(self.limits.nodes.unwrap_or(0).to_le_bytes()),
            );
        }
        Repaired { original, versions, outcome }
    }

    fn versions(
        &self,
        original: &mut Record,
        puzzle: &Puzzle,
        moves: u16,
        given: Vec<Move>,
        mut keys: Vec<Move>,
        budget: &Budget,
    ) -> (Vec<Record>, RepairOutcome) {
        let position = puzzle.position();
        keys.sort_by_key(|&key| KeyRules::default().broken_by(position, key));
        let starts = match given.is_empty() {
            true => keys.iter().map(|&key| vec![key]).collect(),
            false => vec![given.clone()],
        };
        let nodes_each = budget.nodes_left().unwrap_or(u64::MAX) / 20;
        // The search counts the nodes between candidates, so that those it has can still be ranked.
        let uncounted = budget.without_node_limit();
        let mut is_cut_short = false;
        let found = self.solver.with_workbench_within(moves, nodes_each, &uncounted, |bench| {
            let mut search = Search { bench, moves, line: Vec::new(), budget };
            let mut found = None;
            for start in starts {
                if found.is_some() || search.is_spent() {
                    break;
                }
                match self.main_line(position, moves, start, budget) {
                    Ok(Some(line)) => {
                        search.line = line;
                        found = search.run(position, &keys);
                    }
                    Ok(None) => {}
                    Err(Stopped) => is_cut_short = true,
                }
            }
            is_cut_short |= search.is_spent();
            Some((found?, search.line))
        });
        let outcome = match found {
            _ if is_cut_short => RepairOutcome::CutShort,
            Some(_) => RepairOutcome::Mended,
            None => RepairOutcome::NoVersion,
        };
        let Some((versions, line)) = found else {
            let key = given.first().map(|&key| notation::numbered(position, key));
            original.report.warn_of(RepairWarning::NoVersion { key });
            return (Vec::new(), outcome);
        };
        let record = |(version, number): (Version, usize)| {
            let mut puzzle = super::problem(&version.position, moves);
            puzzle.set_line(line.clone()).ok()?;
            let (mut record, mut repair) = (Record::from(puzzle), Repair::default());
            let (report, old) = (&mut record.report, &original.report);
            (report.id, report.source) = (format!("{}-v{number}", old.id), old.source.clone());
            (repair.of, repair.changes) = (old.id.clone(), version.changes);
            (report.meta, report.repair) = (old.meta.clone(), Some(repair));
            if given.is_empty() {
                let key = notation::numbered(position, line[0]);
                report.warn_of(RepairWarning::KeyAssumed { key });
            }
            Some(record)
        };
        (versions.into_iter().zip(1..=self.versions).filter_map(record).collect(), outcome)
    }

    /// The solver's main line from `start`, if it takes all the moves.
    fn main_line(
        &self,
        position: &Chess,
        moves: u16,
        start: Vec<Move>,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        let mut puzzle = super::problem(position, moves);
        if puzzle.set_line(start).is_err() {
            return Ok(None);
        }
        let solved = self.solver.solve_within(&puzzle, budget);
        let line = [puzzle.line(), &solved.continuation].concat();
        if line.len() + 1 == 2 * usize::from(moves) {
            Ok(Some(line))
        } else if solved.continuation.is_empty() && super::is_cut_short(&solved.solution, budget) {
            Err(Stopped)
        } else {
            Ok(None)
        }
    }
}

/// The puzzle's own line, or the first move with one "!" in its published solution.
fn intended_line(puzzle: &Puzzle, record: &Record) -> Vec<Move> {
    let published = record.report.meta.get("PublishedSolution").map_or("", String::as_str);
    let keys = published.split("1.").skip(1).filter_map(|rest| {
        let (written, after) = rest.split_once('!')?;
        parse_move(puzzle.position(), written.trim()).ok().filter(|_| !after.starts_with('?'))
    });
    if puzzle.line().is_empty() { keys.take(1).collect() } else { puzzle.line().to_vec() }
}

/// Every board with one man added, removed, moved or changed, with that in words and its cost.
fn changes(board: &Board) -> Vec<(Board, String, f64)> {
    let name =
        |man: Piece| format!("{} {}", color_name(man.color).to_lowercase(), role_name(man.role));
    let men = Color::ALL.into_iter().flat_map(|side| Role::ALL.map(|role| role.of(side)));
    let men: Vec<Piece> = men.filter(|man| man.role != Role::King).collect();
    let mut found = Vec::new();
    let mut add = |off: Option<Square>, on: Option<(Square, Piece)>, words, cost| {
        let mut board = board.clone();
        off.into_iter().for_each(|square| board.discard_piece_at(square));
        on.into_iter().for_each(|(square, man)| board.set_piece_at(square, man));
        found.push((board, words, cost));
    };
    for (from, man) in board {
        let which = format!("the {} on {from}", name(man));
        if man.role != Role::King {
            add(Some(from), None, format!("remove {which}"), 0.1);
            for &other in men.iter().filter(|&&other| other != man) {
                add(None, Some((from, other)), format!("make {which} a {}", name(other)), 0.4);
            }
        }
        for to in !board.occupied() {
            let cost = 0.06 * f64::from(from.distance(to));
            add(Some(from), Some((to, man)), format!("move {which} to {to}"), cost);
        }
    }
    for (to, &man) in
        (!board.occupied()).into_iter().flat_map(|to| men.iter().map(move |m| (to, m)))
    {
        let cost = if man.role == Role::Pawn { 0.1 } else { 0.4 };
        add(None, Some((to, man)), format!("add a {} on {to}", name(man)), cost);
    }
    found.sort_by(|a, b| a.2.total_cmp(&b.2));
    found
}

/// A beam search, in which every change must stop a cook.
struct Search<'a, 'b> {
    bench: &'a mut Workbench<'b>,
    moves: u16,
    line: Vec<Move>,
    budget: &'a Budget,
}

impl Search<'_, '_> {
    fn is_spent(&self) -> bool {
        self.budget.nodes_left().is_some_and(|most| self.bench.nodes() >= most)
            || self.budget.is_interrupted()
    }

    fn is_illegal(&self, position: &Chess) -> Result<bool, Stopped> {
        let setup = position.to_setup(EnPassantMode::Legal);
        Ok(obstacle_within(&setup, USUAL_DEPTH, &mut self.budget.without_node_limit())?.is_some())
    }

    /// The sound versions with the fewest changes, the best first.
    fn run(&mut self, original: &Chess, keys: &[Move]) -> Option<Vec<Version>> {
        let was_illegal = self.is_illegal(original).ok()?;
        let promoted = promoted_men(original.board());
        let cooks = keys.iter().copied().filter(|&key| key != self.line[0]).collect();
        let mut beam =
            vec![Version { position: original.clone(), changes: vec![], cost: 0.0, cooks }];
        let mut seen = HashSet::new();
        for _ in 0..MOST_CHANGES {
            let (mut sound, mut better) = (Vec::new(), Vec::new());
            'beam: for parent in &beam {
                for (board, words, cost) in changes(parent.position.board()) {
                    if self.is_spent() || sound.len() >= MOST_COMPARED {
                        break 'beam;
                    } else if promoted_men(&board) > promoted || !seen.insert(board.clone()) {
                        continue;
                    }
                    let Some((position, cooks)) = self.cooks_left(parent, board) else { continue };
                    if was_illegal || self.is_illegal(&position) == Ok(false) {
                        let changes = [&parent.changes[..], &[words]].concat();
                        let version =
                            Version { position, changes, cost: parent.cost + cost, cooks };
                        if version.cooks.is_empty() { &mut sound } else { &mut better }
                            .push(version);
                    }
                }
            }
            if !sound.is_empty() {
                let mut ranked: Vec<_> =
                    sound.into_iter().map(|one| (self.worth(&one), one)).collect();
                ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
                return Some(ranked.into_iter().map(|(_, version)| version).collect());
            }
            better
                .sort_by(|a, b| a.cooks.len().cmp(&b.cooks.len()).then(a.cost.total_cmp(&b.cost)));
            better.truncate(BEAM);
            beam = better;
        }
        None
    }

    /// The cooks on `board`, if it keeps the main line at its full length and has fewer than `parent`.
    fn cooks_left(&mut self, parent: &Version, board: Board) -> Option<(Chess, Vec<Move>)> {
        let mut setup = parent.position.to_setup(EnPassantMode::Legal);
        setup.board = board;
        let mut puzzle = Puzzle::new(Diagram::from(setup).into_position().ok()?.0);
        puzzle.set_line(self.line.clone()).ok().and(puzzle.mating_side())?;
        let (position, moves) = (puzzle.position(), self.moves);
        let mut works = |cook: &Move| self.bench.is_key(position, *cook, moves) != Some(false);
        if position.is_check() != parent.position.is_check() || parent.cooks.iter().all(&mut works)
        {
            return None;
        }
        let turns = puzzle.positions().into_iter().zip(puzzle.line()).step_by(2);
        for (left, (at, &attack)) in (1..=moves).rev().zip(turns) {
            let is_short = self.bench.is_key(&at, attack, left - 1)?;
            (!is_short && self.bench.is_key(&at, attack, left)?).then_some(())?;
        }
        let mut cooks = self.bench.keys(position, moves, parent.cooks.len() + 1)?;
        cooks.retain(|&key| key != self.line[0]);
        (cooks.len() < parent.cooks.len()).then(|| (position.clone(), cooks))
    }

    fn worth(&mut self, version: &Version) -> f64 {
        let (position, key) = (&version.position, self.line[0]);
        let outline = self.bench.outline(position, key, self.moves).unwrap_or_default();
        merit::structure(position, key, &outline) - version.cost
    }
}

impl Process for Repairer {
    type Output = Repaired;

    fn batch_size(&self, _: &Entry) -> usize {
        1
    }

    fn process(&self, records: Vec<Record>) -> Vec<Repaired> {
        self.process_within(records, &Budget::unlimited())
    }

    fn process_within(&self, records: Vec<Record>, budget: &Budget) -> Vec<Repaired> {
        while_in_budget(records, budget, |record| self.repair_within(record, budget))
    }

    fn reading_limits(&self) -> Limits {
        self.analyzer.reading_limits()
    }

    fn stop(&self) {
        self.stop.cancel();
        self.analyzer.stop();
    }
}
