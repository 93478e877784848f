//! The smallest changes that make an unsound directmate sound, with its key and main line.

use std::{collections::HashSet, time::Instant};

use keymove_core::{
    Diagram, Play, Puzzle, color_name,
    motif::role_name,
    notation, parse_move,
    shakmaty::{Board, Chess, Color, EnPassantMode, Move, Piece, Position, Role, Square},
};
use keymove_formats::{Entry, Record, Sections};
use keymove_report::{Repair, Status};
use keymove_retro::{USUAL_DEPTH, obstacle};
use keymove_solver::{Detail, Limits, Solver, Workbench};

use super::{KeyRules, material::promoted_men, merit, spare};
use crate::{Analyzer, Plan, Process, Rater, analyzer::refuse_whole_game};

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
        Ok(Self { versions, limits, solver, analyzer: plan.build(rater)? })
    }

    /// The sections that its records have.
    pub fn sections(&self) -> Sections {
        let mut sections = self.analyzer.sections();
        sections.repair = true;
        sections
    }

    /// Repairs one problem. Its line, or else its published solution, says which key is intended.
    pub fn repair(&self, mut original: Record) -> Repaired {
        refuse_whole_game(&mut original);
        let given = original.puzzle().map(|puzzle| intended_line(puzzle, &original));
        self.analyzer.analyze(std::slice::from_mut(&mut original));
        let mut repair = Repair::default();
        repair.of.clone_from(&original.report.id);
        let (Some(puzzle), Some(found), Some(given)) =
            (original.puzzle().cloned(), original.report.solution.clone(), given)
        else {
            return Repaired { original, versions: Vec::new() };
        };
        let mut versions = Vec::new();
        match (found.stipulation.filter(|task| task.play() == Play::Direct), found.status) {
            (None, _) if found.stipulation.is_some() => {
                original.fail("only directmates are repaired")
            }
            (_, Status::Sound) => {
                let squares = spare::men(&self.solver, &puzzle);
                repair.spare =
                    squares.map(|men| men.into_iter().map(|at| at.to_string()).collect());
            }
            (Some(task), Status::Cooked | Status::Short) => {
                let keys = found.keys.iter().filter_map(|key| key.to_move(puzzle.position()));
                versions =
                    self.versions(&mut original, &puzzle, task.moves(), given, keys.collect());
            }
            _ => original.report.warn("it is not repaired, since no solution of it was found"),
        }
        original.report.repair = original.puzzle().map(|_| repair);
        Repaired { original, versions }
    }

    fn versions(
        &self,
        original: &mut Record,
        puzzle: &Puzzle,
        moves: u16,
        given: Vec<Move>,
        mut keys: Vec<Move>,
    ) -> Vec<Record> {
        let position = puzzle.position();
        keys.sort_by_key(|&key| KeyRules::default().broken_by(position, key));
        let starts = match given.is_empty() {
            true => keys.iter().map(|&key| vec![key]).collect(),
            false => vec![given.clone()],
        };
        let deadline = self.limits.time.and_then(|time| Instant::now().checked_add(time));
        let nodes = self.limits.nodes.unwrap_or(u64::MAX);
        let found = self.solver.with_workbench(moves, nodes / 20, |bench| {
            starts.into_iter().find_map(|start| {
                let mut search = Search { bench, moves, line: Vec::new(), nodes, deadline };
                search.line =
                    self.main_line(position, moves, start).filter(|_| !search.is_spent())?;
                Some((search.run(position, &keys)?, search.line))
            })
        });
        let Some((versions, line)) = found else {
            original.report.warn(format!(
                "no sound version was found that keeps a full-length main line{}, with up to \
                 {MOST_CHANGES} changes and within the budget",
                given.first().map_or(String::new(), |&key| format!(
                    " after {}",
                    notation::numbered(position, key)
                ))
            ));
            return Vec::new();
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
                report.warn(format!("no key was given, and {key} is taken as the intended one"));
            }
            Some(record)
        };
        let mut records: Vec<_> =
            versions.into_iter().zip(1..=self.versions).filter_map(record).collect();
        self.analyzer.analyze(&mut records);
        records
    }

    /// The solver's main line from `start`, if it takes all the moves.
    fn main_line(&self, position: &Chess, moves: u16, start: Vec<Move>) -> Option<Vec<Move>> {
        let mut puzzle = super::problem(position, moves);
        puzzle.set_line(start).ok()?;
        let line = [puzzle.line(), &self.solver.solve(&puzzle).continuation].concat();
        (line.len() + 1 == 2 * usize::from(moves)).then_some(line)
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
    nodes: u64,
    deadline: Option<Instant>,
}

impl Search<'_, '_> {
    fn is_spent(&self) -> bool {
        self.bench.nodes() >= self.nodes || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// The sound versions with the fewest changes, the best first.
    fn run(&mut self, original: &Chess, keys: &[Move]) -> Option<Vec<Version>> {
        let is_illegal = |position: &Chess| {
            obstacle(&position.to_setup(EnPassantMode::Legal), USUAL_DEPTH).is_some()
        };
        let (was_illegal, promoted) = (is_illegal(original), promoted_men(original.board()));
        let cooks = keys.iter().copied().filter(|&key| key != self.line[0]).collect();
        let mut beam =
            vec![Version { position: original.clone(), changes: vec![], cost: 0.0, cooks }];
        let mut seen = HashSet::new();
        for _ in 0..MOST_CHANGES {
            let (mut sound, mut better) = (Vec::new(), Vec::new());
            for parent in &beam {
                for (board, words, cost) in changes(parent.position.board()) {
                    if self.is_spent() || sound.len() >= MOST_COMPARED {
                        break;
                    } else if promoted_men(&board) > promoted || !seen.insert(board.clone()) {
                        continue;
                    }
                    let Some((position, cooks)) = self.cooks_left(parent, board) else { continue };
                    if was_illegal || !is_illegal(&position) {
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
        records.into_iter().map(|record| self.repair(record)).collect()
    }

    fn stop(&self) {
        self.analyzer.stop();
    }
}
