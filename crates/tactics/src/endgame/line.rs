//! The main line of a study that comes without one.
//!
//! In a lost position all defences score alike. A composer's is the one that asks most of the solver,
//! so this looks for the line with the most moves that are both the only one and not obvious.

use keymove_core::{
    Goal, notation,
    shakmaty::{Chess, Move, Position, Role},
};

use keymove_report::DualKind;

use super::{
    detour, is_lesser_promotion,
    oracle::{Judged, Oracle},
};
use crate::{EngineError, Fate, builtin::is_fortress};

const MOST_MOVES: usize = 14;
/// How many lines are followed side by side: with the tables, and with an engine.
const BEAM: [usize; 2] = [12, 4];
/// Of more replies, an engine looks only at its best.
const MOST_REPLIES: usize = 16;
/// Where more moves work, they are not all losses of time.
const MOST_WITH_DETOURS: usize = 6;
const MOST_SEARCHED: usize = 5;
/// The share of the effort that each reply gets, and that the expected one gets.
const GLANCES: [f64; 2] = [0.04, 0.5];

/// What a move adds to a line.
const ONLY_MOVE: f64 = 1.0;
const ONLY_CHECK: f64 = 0.5;
const UNDERPROMOTION: f64 = 3.0;
const STALEMATE: f64 = 2.0;
/// An only move that promotes, or gives a mate that could not be put off.
const CROWNING_MOVE: f64 = 0.4;
/// An only move that takes, or is the only legal one; and one of two.
const OBVIOUS_MOVE: f64 = -0.1;
const ONE_OF_TWO: f64 = -0.3;
/// What a reply adds: the engine's own, and a check.
const EXPECTED_REPLY: f64 = 0.3;
const CHECKING_REPLY: f64 = 0.05;

#[derive(Clone)]
struct Draft {
    line: Vec<Move>,
    positions: Vec<Chess>,
    merit: f64,
    /// The engine's play from here.
    expected: Vec<Move>,
    /// Whether its last move is one that a line may end with.
    may_end: bool,
}

impl Draft {
    fn end(&self) -> &Chess {
        &self.positions[self.line.len()]
    }

    fn with(&self, played: Move, merit: f64) -> Self {
        let mut longer = self.clone();
        longer.positions.push(notation::after(self.end(), played));
        longer.line.push(played);
        longer.merit += merit;
        longer
    }

    fn has_been(&self, position: &Chess) -> bool {
        detour::place_of(&self.positions, position).is_some()
    }
}

/// The line that starts with `key`.
pub(super) fn after_key(
    oracle: &mut Oracle,
    start: &Chess,
    key: &Judged,
) -> Result<Vec<Move>, EngineError> {
    let expected = key.verdict.play.clone();
    let empty = Draft {
        line: Vec::new(),
        positions: vec![start.clone()],
        merit: 0.0,
        expected,
        may_end: true,
    };
    let mut best = empty.with(key.played, 0.0);
    let mut beam = Vec::from_iter(Some(best.clone()).filter(|it| !is_finished(oracle, it.end())));
    let width = BEAM[usize::from(!oracle.is_tabled(start)?)];
    for _ in 1..MOST_MOVES {
        let mut longer = Vec::new();
        for draft in &beam {
            for reply in replies(oracle, draft)? {
                longer.extend(answered(oracle, draft, reply)?);
            }
        }
        longer.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        if let Some(better) = longer.iter().find(|it| it.may_end && it.merit > best.merit) {
            best = better.clone();
        }
        longer
            .retain(|it| !is_finished(oracle, it.end()) && it.merit > best.merit - 1.5 * ONLY_MOVE);
        beam = most_promising(longer, width);
    }
    Ok(best.line)
}

/// Whether the game is over, or as good as: the solver has a fortress, and nothing to get rid of.
fn is_finished(oracle: &Oracle, position: &Chess) -> bool {
    let is_bare = !position.board().by_color(oracle.solver).more_than_one();
    position.is_game_over() || (is_bare && is_fortress(position.board(), !oracle.solver))
}

/// Many defences lose to the same move, and must not crowd out the one that asks for another.
fn most_promising(drafts: Vec<Draft>, width: usize) -> Vec<Draft> {
    let (mut first, mut rest) = (Vec::<Draft>::new(), Vec::<Draft>::new());
    for draft in drafts {
        if first.iter().chain(&rest).all(|other| other.end().board() != draft.end().board()) {
            let is_new = first.iter().all(|other| other.line.last() != draft.line.last());
            if is_new { &mut first } else { &mut rest }.push(draft);
        }
    }
    first.into_iter().chain(rest).take(width).collect()
}

fn replies(oracle: &mut Oracle, draft: &Draft) -> Result<Vec<Move>, EngineError> {
    let mut replies = draft.end().legal_moves().to_vec();
    if replies.len() > MOST_REPLIES && !oracle.is_tabled(draft.end())? {
        let best = oracle.moves(draft.end(), MOST_REPLIES / 2, GLANCES[1])?;
        let is_forcing = |m: Move| m.is_capture() || notation::after(draft.end(), m).is_check();
        replies.retain(|&m| {
            is_forcing(m)
                || draft.expected.first() == Some(&m)
                || best.iter().any(|it| it.played == m)
        });
    }
    // A defender's rook or bishop is a queen that asks less.
    replies.retain(|m| !matches!(m.promotion(), Some(Role::Rook | Role::Bishop)));
    Ok(replies)
}

/// The draft with `reply` and each of the solver's moves after it, if there are at most two.
fn answered(oracle: &mut Oracle, draft: &Draft, reply: Move) -> Result<Vec<Draft>, EngineError> {
    let is_expected = draft.expected.first() == Some(&reply);
    let position = notation::after(draft.end(), reply);
    let merit =
        EXPECTED_REPLY * f64::from(is_expected) + CHECKING_REPLY * f64::from(position.is_check());
    let replied = draft.with(reply, merit);
    if position.is_stalemate() && oracle.goal == Goal::Draw {
        return Ok(vec![Draft { merit: replied.merit + STALEMATE, may_end: true, ..replied }]);
    } else if position.is_game_over() || draft.has_been(&position) {
        return Ok(Vec::new());
    }
    let mut good = oracle.moves(&position, MOST_SEARCHED, GLANCES[usize::from(is_expected)])?;
    // A reply that loses a drawn game is no defence.
    if oracle.goal == Goal::Draw && good[0].verdict.fate() == Some(Fate::Win) {
        return Ok(Vec::new());
    }
    good.retain(|it| !it.verdict.is_missed());
    let is_rich = good.len() == MOST_SEARCHED && !oracle.is_tabled(&position)?;
    let queens = Vec::from_iter(
        good.iter().map(|it| it.played).filter(|m| m.promotion() == Some(Role::Queen)),
    );
    good.retain(|it| !queens.iter().any(|&queen| is_lesser_promotion(it.played, queen)));
    if is_rich || good.len() > MOST_WITH_DETOURS {
        return Ok(Vec::new());
    } else if good.len() > 1 && oracle.goal == Goal::Win {
        good = without_detours(oracle, &replied, good)?;
    }
    let finishes = |it: &Judged| is_finished(oracle, &notation::after(&position, it.played));
    // Nobody plays on where one of two moves is the end of it.
    if good.len() > 2 || (good.len() == 2 && oracle.goal == Goal::Draw && good.iter().any(finishes))
    {
        return Ok(Vec::new());
    }
    let is_alone = good.len() == 1;
    let longer = |own: Judged| {
        let merit = if is_alone {
            merit_of_only_move(draft.end(), &position, own.played)
        } else {
            ONE_OF_TWO
        };
        Draft {
            expected: own.verdict.play,
            may_end: merit > 0.0,
            ..replied.with(own.played, merit)
        }
    };
    Ok(good.into_iter().filter(|it| it.verdict.is_reached()).map(longer).collect())
}

fn without_detours(
    oracle: &mut Oracle,
    draft: &Draft,
    moves: Vec<Judged>,
) -> Result<Vec<Judged>, EngineError> {
    let mut real = Vec::new();
    for judged in moves {
        let kind =
            detour::kind_of(oracle, &draft.positions, draft.line.len(), judged.played, GLANCES[0])?;
        real.extend((kind == DualKind::Dual).then_some(judged));
    }
    Ok(real)
}

/// The reply that led to `position` was played in `before`.
fn merit_of_only_move(before: &Chess, position: &Chess, played: Move) -> f64 {
    let after = notation::after(position, played);
    let allows_mate = |&reply: &Move| {
        let next = notation::after(before, reply);
        next.legal_moves().iter().any(|&m| notation::after(&next, m).is_checkmate())
    };
    let takes_the_last_mover = played.is_capture() && !before.us().contains(played.to());
    match played.promotion() {
        Some(Role::Queen) => CROWNING_MOVE,
        Some(_) => UNDERPROMOTION,
        None if takes_the_last_mover => OBVIOUS_MOVE,
        None if after.is_checkmate() && before.legal_moves().iter().all(allows_mate) => {
            CROWNING_MOVE
        }
        None if after.is_checkmate() => OBVIOUS_MOVE,
        None if played.is_capture() || position.legal_moves().len() == 1 => OBVIOUS_MOVE,
        None if after.is_check() => ONLY_CHECK,
        None => ONLY_MOVE,
    }
}
