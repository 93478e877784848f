//! What is indexed of a puzzle's play. Libraries store these hashes, so each recipe is frozen.

use keymove_core::{
    Budget, ContentHash, Puzzle,
    shakmaty::{Bitboard, Board, Chess, Position, Role, attacks},
    shape,
};
use keymove_solver::{Detail, Limits, SolveOptions, Solver};
use keymove_store::Mark;

/// Finds the lines of short problems, at so small a cost that every import can afford it.
#[derive(Debug)]
pub(super) struct Glimpse(Solver);

impl Glimpse {
    /// About a millisecond: enough for the two-movers and most three-movers.
    pub const NODES: u64 = 30_000;

    pub fn new(nodes: u64) -> Self {
        let mut options = SolveOptions::default();
        options.detail = Detail::MainLine;
        options.limits = Limits::nodes(nodes);
        options.open_limits = options.limits;
        options.table_bytes = 1 << 20;
        Self(Solver::new(options))
    }

    /// The puzzle with its whole line, if it has one or that is quickly found.
    pub fn whole(&self, puzzle: &Puzzle, budget: &Budget) -> Option<Puzzle> {
        let mut whole = puzzle.clone();
        let is_problem = puzzle.stipulation.is_some() && puzzle.study().is_none();
        if is_problem && !puzzle.reaches_goal() || !is_problem && puzzle.line().is_empty() {
            let rest = self.0.solve_within(puzzle, budget).continuation;
            whole.set_line([puzzle.line(), &rest].concat()).ok()?;
            return whole.reaches_goal().then_some(whole);
        }
        Some(whole)
    }
}

fn mark(kind: &str, bytes: &[u8]) -> Mark {
    ContentHash::of_parts([kind.as_bytes(), bytes]).into()
}

/// Every mark of a puzzle that has its whole line.
pub(super) fn all(puzzle: &Puzzle) -> Vec<Mark> {
    let positions = puzzle.positions();
    let Some(end) = positions.last().filter(|_| positions.len() > 1) else { return Vec::new() };
    // A composition is anticipated by any that it runs into. Of a tactic the end is enough.
    let on_the_way = positions.iter().step_by(2).skip(1).filter(|_| puzzle.stipulation.is_some());
    let mut marks = Vec::from_iter(on_the_way.chain([end]).map(stage));
    marks.extend(mate(end));
    marks.push(pattern(puzzle));
    marks.dedup();
    marks
}

/// A position that the play reaches, in any of its images.
pub(super) fn stage(position: &Chess) -> Mark {
    mark("stage", &shape::hash(position.board()).to_bytes())
}

/// A mate without its bystanders, in any of its images.
pub(super) fn mate(end: &Chess) -> Option<Mark> {
    end.is_checkmate().then(|| mark("mate", &shape::hash(&mate_picture(end)).to_bytes()))
}

/// The king, the men that block it, and those that check it or guard a square beside it.
fn mate_picture(end: &Chess) -> Board {
    let (mut board, kings) = (end.board().clone(), end.our(Role::King));
    let field = kings.into_iter().fold(kings, |field, king| field | attacks::king_attacks(king));
    let blockers = field & end.us();
    let guards = |square| board.attacks_to(square, !end.turn(), board.occupied() & !kings);
    let guards = (field & !blockers | kings).into_iter().map(guards);
    let in_the_picture = guards.fold(blockers, |men: Bitboard, more| men | more);
    for square in board.occupied() & !in_the_picture {
        board.discard_piece_at(square);
    }
    board
}

/// Which kinds of men make the first moves, and what the solver's take, check and promote to.
pub(super) fn pattern(puzzle: &Puzzle) -> Mark {
    const PLIES: usize = 5;
    let code = |role: Option<Role>| role.map_or(0, u8::from);
    let (positions, mut bytes) = (puzzle.positions(), Vec::new());
    for (ply, played) in puzzle.line().iter().enumerate().take(PLIES) {
        let after = &positions[ply + 1];
        bytes.extend(match ply % 2 {
            0 => [code(Some(played.role())), played.is_capture().into(), code(played.promotion())],
            _ => [(played.role() == Role::King).into(), played.is_capture().into(), 0],
        });
        bytes.push(u8::from(after.is_check()) + u8::from(after.is_checkmate()));
    }
    mark("pattern", &bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_is_its_picture_without_the_bystanders() {
        let end = |fen, line| Puzzle::from_text(fen, line).unwrap().positions().pop().unwrap();
        let smothered = end("6rk/pp4pp/8/6N1/8/8/PP6/1K6 w - -", "Nf7#");
        assert_eq!(mate_picture(&smothered).to_string(), "6rk/5Npp/8/8/8/8/8/8");
        assert_eq!(mate(&smothered), mate(&end("7k/8/8/8/1n6/8/PP6/KR3Q2 b - -", "Nc2#")));
        assert_ne!(mate(&smothered), mate(&end("6bk/6pp/8/6N1/8/8/8/1K6 w - -", "Nf7+")));
    }

    /// Were a recipe to change, the libraries that users have would no longer match new puzzles.
    #[test]
    fn marks_and_shapes_are_frozen() {
        let morphy = Puzzle::from_text("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "Ra6 bxa6 b7#").unwrap();
        let all = format!("{} {:?}", shape::hash(morphy.position().board()), all(&morphy));
        assert_eq!(ContentHash::of(all).to_string(), "2d5df6f605a9648ce2a040a9f46cf25a");
    }
}
