//! Endgame studies and saving combinations: the tasks `+` and `=`.
//!
//! ```
//! use keymove_core::Puzzle;
//! use keymove_report::Status;
//! use keymove_tactics::{Analyst, Builtin, Effort, endgame};
//!
//! let mut reti = Puzzle::from_text("7K/8/k1P5/7p/8/8/8/8 w - -", "Kg7 h4 Kf6 Kb6 Ke5")?;
//! reti.stipulation = "=".parse().ok();
//! let engine = Builtin::new();
//! let mut analyst = Analyst::new(&engine, Default::default())?;
//! let inquiry = endgame::inquire(&mut analyst, &reti, &[], endgame::Depth::Test, Effort::nodes(400_000))?;
//! assert_eq!(inquiry.solution().status, Status::Sound);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod attempt;
mod clock;
mod detour;
mod failure;
mod ideas;
mod line;
mod notes;
mod oracle;
mod testing;
mod verdict;

use keymove_core::{
    Aside, Goal, Puzzle, Stipulation, notation,
    shakmaty::{Chess, Move, Position, Role},
};
use keymove_report::{Basis, Solution, Status};

pub use self::clock::{ANY_LENGTH, MEASURE, solvability};
use self::notes::Note;
pub(crate) use self::{
    detour::place_of,
    failure::{telling, why_it_fails, with_the_last_word},
    ideas::{domination, is_perpetual, two_aims},
    oracle::{Judged, MOST_MEN_IN_AN_ENDING, Oracle, Verdict},
    testing::Tested,
};
use crate::{Analyst, Effort, EngineError, Fate};

/// No published study's main line is longer, but for a few that repeat one manoeuvre.
const MOST_PLIES: usize = 200;
/// The search for the key gets the whole effort, and each of the many others this share.
pub(crate) const ORDINARY_SEARCH: f64 = 0.25;

/// How much is wanted of a study.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Depth {
    /// The engine's key, from one search, unless the study has a line.
    Key,
    /// A main line, unless it has one.
    Line,
    /// The test of each move of that line.
    Test,
}

/// All that has been found out about a study. Its solution, verification and answer are read from it.
#[derive(Debug, Clone)]
pub struct Inquiry {
    pub(crate) goal: Goal,
    line: Vec<Move>,
    pub(crate) positions: Vec<Chess>,
    pub(crate) tested: Vec<Tested>,
    is_authors: bool,
    intended: usize,
    engine: String,
    /// The solution, as far as it does not come from `tested`.
    pub(crate) outline: Solution,
}

impl Inquiry {
    /// The main line: the author's, or the one that was found. It is empty if none was.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

/// Finds the study's line if it has none, and tests it. `asides` are the author's variations, and
/// `effort` is that of the search for the key. A puzzle with no such task is taken as one to win.
pub fn inquire(
    analyst: &mut Analyst,
    puzzle: &Puzzle,
    asides: &[Aside],
    depth: Depth,
    effort: Effort,
) -> Result<Inquiry, EngineError> {
    let (goal, start) = (puzzle.study().unwrap_or(Goal::Win), puzzle.position());
    let mut inquiry = Inquiry {
        goal,
        line: puzzle.line().to_vec(),
        positions: Vec::new(),
        tested: Vec::new(),
        is_authors: !puzzle.line().is_empty(),
        intended: puzzle.intended_solutions.unwrap_or(1),
        engine: analyst.engine.name().into(),
        outline: Solution::default(),
    };
    inquiry.outline.stipulation = Stipulation::study(goal);
    let tables = analyst.engine.tables().filter(|tables| tables.reach(start));
    let mut oracle = Oracle::new(analyst, goal, puzzle.solver(), effort.times(ORDINARY_SEARCH));
    match inquiry.pursue(&mut oracle, puzzle, asides, depth) {
        Err(EngineError::OutOfBudget | EngineError::TooManyCaptures) => {
            inquiry.outline.truncated = true;
            Note::OutOfBudget.add_to(&mut inquiry.outline, goal);
        }
        other => other?,
    }
    inquiry.positions = notation::positions(start, &inquiry.line);
    let basis = if inquiry.outline.truncated { Basis::Engine } else { oracle.basis(start) };
    inquiry.outline.basis = Some(basis);
    let is_opinion = basis == Basis::Engine;
    if let Some(missing) = tables.map(|it| it.missing()).filter(|it| is_opinion && !it.is_empty()) {
        Note::MissingTables(missing).add_to(&mut inquiry.outline, goal);
    }
    Ok(inquiry)
}

impl Inquiry {
    fn pursue(
        &mut self,
        oracle: &mut Oracle,
        puzzle: &Puzzle,
        asides: &[Aside],
        depth: Depth,
    ) -> Result<(), EngineError> {
        let start = puzzle.position();
        if !self.is_authors {
            let Some(key) = self.find_key(oracle, start, depth)? else { return Ok(()) };
            self.line = vec![key.played];
            if depth > Depth::Key {
                // Most of its searches are small, and half the budget is left for the test.
                oracle.spread_over(100);
                self.line = line::after_key(oracle, start, &key)?;
            }
        }
        if depth == Depth::Key {
            Note::KeyAlone.add_to(&mut self.outline, self.goal);
        } else if self.line.len() > MOST_PLIES {
            Note::TooLong.add_to(&mut self.outline, self.goal);
        }
        while depth == Depth::Test && self.line.len() <= MOST_PLIES && self.tested.is_empty() {
            let mut study = puzzle.clone();
            // Its moves have just been played through.
            _ = study.set_line(self.line.clone());
            self.tested = testing::each_move(oracle, &study, asides)?;
            if !self.is_authors {
                self.cut_found_line();
            }
        }
        // That the engine doubts its own key shows nothing about the study.
        if !self.is_authors && self.tested.first().is_some_and(|it| !it.own.verdict.is_reached()) {
            Note::NoKeySeen(notation::numbered(start, self.line[0]))
                .add_to(&mut self.outline, self.goal);
            self.line.clear();
            self.tested.clear();
        }
        Ok(())
    }

    /// Small searches have made the line, so it ends before a later move that the test does not
    /// uphold, or where the exact play is over.
    fn cut_found_line(&mut self) {
        let fails = |it: &&Tested| !it.own.verdict.is_reached() && !it.follows_from_later;
        if let Some(failing) = self.tested.iter().rfind(fails).filter(|it| it.index > 0) {
            self.line.truncate(failing.index - 1);
            self.tested.clear();
        } else if let Some(loose) = self.tested.iter().find(|it| it.is_loose()).map(|it| it.index) {
            self.line.truncate(loose - 1);
            self.tested.truncate(loose / 2);
        }
    }

    /// The move that reaches the goal. If there is none, the outline says what was found.
    fn find_key(
        &mut self,
        oracle: &mut Oracle,
        start: &Chess,
        depth: Depth,
    ) -> Result<Option<Judged>, EngineError> {
        if start.legal_moves().is_empty() {
            self.outline.status = Status::NoSolution;
            return Ok(None);
        }
        let usual = oracle.effort;
        oracle.spread_over(if depth == Depth::Key { 5 } else { 8 });
        let best = oracle.moves(start, 1, 1.0 / ORDINARY_SEARCH);
        oracle.effort = usual;
        let mut best = best?.swap_remove(0);
        self.outline.keys = vec![best.played.into()];
        if !best.verdict.is_reached()
            && !best.verdict.is_decided()
            && depth > Depth::Key
            && !oracle.is_tabled(start)?
        {
            oracle.spread_over(12);
            let mut settled = oracle.settle(start)?;
            best = Judged { played: settled.play.remove(0), verdict: settled };
            self.outline.keys = vec![best.played.into()];
        }
        if best.verdict.is_reached() {
            return Ok(Some(best));
        } else if best.verdict.is_decided() || oracle.is_tabled(start)? {
            self.outline.keys.clear();
            self.outline.status = Status::NoSolution;
        } else {
            Note::NoKeySeen(notation::numbered(start, best.played))
                .add_to(&mut self.outline, self.goal);
        }
        Ok(None)
    }
}

/// The task of a position that comes with none: to win or to draw, if one move alone does so.
/// With `is_composed`, any number may.
pub fn task_of(
    analyst: &mut Analyst,
    position: &Chess,
    is_composed: bool,
    effort: Effort,
) -> Result<Option<Stipulation>, EngineError> {
    let mut oracle =
        Oracle::new(analyst, Goal::Win, position.turn(), effort.times(ORDINARY_SEARCH));
    oracle.spread_over(8);
    let moves = oracle.moves(position, 2, 2.0)?;
    let [best, second, ..] = &moves[..] else { return Ok(None) };
    let (best, second) = (best.verdict.fate(), second.verdict.fate());
    Ok(match best.filter(|_| is_composed || second.is_some() && second < best) {
        Some(Fate::Win) => Stipulation::study(Goal::Win),
        // Where nothing loses, a composer's win has been missed.
        Some(Fate::Draw) if second == Some(Fate::Loss) => Stipulation::study(Goal::Draw),
        _ => None,
    })
}

/// Whether `played` makes a rook or a bishop where `queen` makes a queen.
fn is_lesser_promotion(played: Move, queen: Move) -> bool {
    queen.promotion() == Some(Role::Queen)
        && matches!(played.promotion(), Some(Role::Rook | Role::Bishop))
        && notation::squares(played) == notation::squares(queen)
}
