//! The line of a position that someone says is a puzzle, ended where a person would end it.

use keymove_core::{
    notation,
    shakmaty::{Chess, Move, Position, Role},
};

use crate::{
    Analyst, Effort, EngineError, NoLine, Score, ScoredMove, Tactic, Wanted,
    ending::{Ending, GAIN, end_of, settle_line, with_promotion},
    line::{LONGEST, lead},
    marking::is_as_good,
    material::balance,
};

/// With this lead in winning chances, or in centipawns, one move stands out enough to be a tactic.
const STANDS_OUT: (f64, i32) = (0.3, 400);
/// A third of that will do for a move that was expected.
const ALLOWANCE: i32 = 3;
/// If the winning chances fall by so much along the line, its first move is searched again.
const COLLAPSE: f64 = 0.35;
/// With this lead a later move stands alone. A short search understates it, so up to two more are
/// taken with less: the second move of the line, and any later one.
const SURE: f64 = 0.65;
const WORTH_A_MOVE: (f64, f64) = (0.1, 0.4);
const MOST_DOUBTFUL: usize = 2;
/// How many replies are compared, and the lead past which a move is no more alone.
const REPLIES: usize = 4;
const LONE: f64 = 0.9;
/// What it costs a reply that the solver then takes with check.
const TEMPO: f64 = 0.1;
/// The built-in engine's nodes are cheaper than Stockfish's, and see less.
const BUILTIN_EFFORT: f64 = 2.0;

/// The line from the move that stands out. It goes on while the solver has one way to win, and
/// then until the gain is in hand. `expected` is the move that a guide is sure of, if any.
pub fn find_line(
    analyst: &mut Analyst,
    start: &Chess,
    expected: Option<Move>,
    effort: Effort,
) -> Result<Result<Tactic, NoLine>, EngineError> {
    match start.legal_moves().len() {
        0 if start.is_check() => return Ok(Err(NoLine::Checkmate)),
        0 => return Ok(Err(NoLine::Stalemate)),
        1 => return Ok(Err(NoLine::OnlyMove)),
        _ => {}
    }
    let is_builtin = analyst.engine.revision().is_some();
    let effort =
        if is_builtin { analyst.affordable(effort.times(BUILTIN_EFFORT), effort) } else { effort };
    let mut moves = analyst.steady_moves(start, Wanted::Best(2), effort)?;
    let is_plain = |moves: &[ScoredMove]| lead(moves) > 0.5 && moves[0].score >= Score::WINNING;
    if !is_plain(&moves) && !moves[0].score.is_winning_mate() && analyst.swings() == 0 {
        // Someone says that there is something to find, and the built-in engine is slow to see it.
        let factor = if is_builtin { 16.0 } else { 4.0 };
        let deeper = analyst.affordable(effort.times(factor), effort);
        moves = analyst.moves(start, Wanted::Best(2), deeper)?;
    }
    let mut may_retry = true;
    let mut tactic = loop {
        if let Some(reason) = objection(&moves, expected) {
            return Ok(Err(reason));
        }
        let is_unique = lead(&moves) > Score::UNIQUE_GAP || moves[0].score == Score::mate_in(1);
        let tactic = Tactic { is_unique, ..only_moves(analyst, start, moves.remove(0), effort)? };
        let worst = tactic.scores.iter().copied().min().unwrap_or(tactic.score());
        if tactic.score().chances() - worst.chances() < COLLAPSE || worst >= Score::WINNING {
            break tactic;
        } else if !std::mem::take(&mut may_retry) {
            if worst <= -Score::WINNING {
                return Ok(Err(NoLine::Fizzles));
            }
            break tactic;
        }
        // The engine now remembers what went wrong.
        moves =
            analyst.moves(start, Wanted::Best(2), analyst.affordable(effort.times(8.0), effort))?;
    };
    let last = tactic.scores.last().copied();
    let ending = settle_line(analyst, start, &tactic.line, effort.times(0.4))?;
    if ending.score <= -Score::WINNING {
        return Ok(Err(NoLine::Lost));
    }
    let harvest = harvest(start, &tactic.line, &ending);
    tactic.scores.extend(last.into_iter().cycle().take(harvest.len() / 2));
    tactic.line.extend(harvest);
    Ok(Ok(tactic))
}

fn objection(moves: &[ScoredMove], expected: Option<Move>) -> Option<NoLine> {
    let [best, second, ..] = moves else { return None };
    let allowance = if expected == Some(best.played) { ALLOWANCE } else { 1 };
    let centipawns = best.score.as_centipawns() - second.score.as_centipawns();
    let stands_out = f64::from(allowance) * lead(moves) >= STANDS_OUT.0
        || allowance * centipawns >= STANDS_OUT.1
        || best.score.is_winning_mate();
    match (stands_out, best.score) {
        (_, score) if score <= -Score::WINNING => Some(NoLine::Lost),
        (true, _) => None,
        (false, score) if score >= Score::WINNING => Some(NoLine::SeveralWin),
        (false, _) => Some(NoLine::NoWin),
    }
}

/// The line from `first`, for as long as each of the solver's moves stands alone.
fn only_moves(
    analyst: &mut Analyst,
    start: &Chess,
    first: ScoredMove,
    effort: Effort,
) -> Result<Tactic, EngineError> {
    let mut position = notation::after(start, first.played);
    let mut tactic = Tactic::new(vec![first.played], vec![first.score]);
    let (mut seen, mut worth_keeping, mut doubtful) = (vec![notation::epd(start)], 1, 0);
    while tactic.scores.len() < LONGEST {
        let is_mating = tactic.score().is_winning_mate();
        let is_first = tactic.line.len() == 1;
        let Some((reply, moves)) = defence(analyst, &position, effort)? else { break };
        position.play_unchecked(reply);
        // Of two moves that are as good, a person takes the dearer man first.
        let as_good = moves.iter().filter(|it| is_as_good(moves[0].score, it.score));
        let Some(best) = as_good.rev().max_by_key(|it| it.played.capture()) else { break };
        let key = notation::epd(&position);
        let mates = best.score.is_winning_mate() && (is_mating || best.score >= Score::mate_in(2));
        if !mates && lead(&moves) <= SURE {
            doubtful += 1;
            let least = if is_first { WORTH_A_MOVE.0 } else { WORTH_A_MOVE.1 };
            let is_owed = balance(&position, start.turn()) <= balance(start, start.turn()) - GAIN
                && best.played.is_capture();
            if lead(&moves) <= least && !is_owed || doubtful > MOST_DOUBTFUL {
                break;
            }
        }
        if seen.contains(&key) {
            break;
        }
        seen.push(key);
        tactic.line.extend([reply, best.played]);
        tactic.scores.push(best.score);
        position.play_unchecked(best.played);
        if moves.len() > 1 || position.is_checkmate() {
            worth_keeping = tactic.line.len();
        }
    }
    tactic.line.truncate(worth_keeping);
    tactic.scores.truncate(worth_keeping.div_ceil(2));
    Ok(tactic)
}

/// The reply to give, with the solver's two best moves after it. Of the replies that are about as
/// good as the best, it prefers one that leaves the solver a single way, as a puzzle's does.
fn defence(
    analyst: &mut Analyst,
    position: &Chess,
    effort: Effort,
) -> Result<Option<(Move, Vec<ScoredMove>)>, EngineError> {
    // The two terms weigh the same in a fit to the replies of Lichess's training puzzles.
    let cost = |score: Score| {
        let centipawns = f64::from(score.as_centipawns());
        (centipawns.abs() / 300.0).ln_1p().copysign(centipawns)
    };
    let merit = |(reply, moves): &(Move, Vec<ScoredMove>)| {
        let best = &moves[0];
        let takes_with_check = best.played.is_capture()
            && !best.score.is_winning_mate()
            && end_of(position, &[*reply, best.played]).is_check();
        lead(moves).min(LONE) - cost(best.score) - if takes_with_check { TEMPO } else { 0.0 }
    };
    let mut searched: Vec<(Move, Vec<ScoredMove>)> = Vec::new();
    let replies = analyst.moves(position, Wanted::Best(REPLIES), effort.times(0.8))?;
    for reply in &replies {
        let at_most = LONE + 0.1 - cost(-reply.score);
        let is_far_worse = replies[0].score.chances() > -1.0 && reply.score.chances() <= -1.0;
        if is_far_worse || searched.iter().any(|it| merit(it) >= at_most) {
            break;
        }
        let played = as_a_person_would(position, reply);
        if searched.iter().all(|(known, _)| *known != played) {
            let after = notation::after(position, played);
            let moves = analyst.moves(&after, Wanted::Best(2), effort.times(0.6))?;
            searched.extend((!moves.is_empty()).then_some((played, moves)));
        }
    }
    let Some(least) = searched.iter().map(|(_, moves)| moves[0].score).min() else {
        return Ok(None);
    };
    let is_close = |score: Score| match score.moves_to_mate() {
        Some(_) => score == least,
        None => {
            score.as_centipawns() - least.as_centipawns() < (score.as_centipawns() / 4).max(200)
        }
    };
    searched.retain(|(_, moves)| is_close(moves[0].score));
    Ok(searched.into_iter().rev().max_by(|a, b| merit(a).total_cmp(&merit(b))))
}

/// An engine promotes to anything where the new man is taken at once. A person takes a queen.
pub(crate) fn as_a_person_would(position: &Chess, reply: &ScoredMove) -> Move {
    let played = reply.played;
    let is_taken = reply.continuation.first().is_some_and(|next| next.to() == played.to());
    if !is_taken {
        return played;
    }
    with_promotion(position, played, Some(Role::Queen)).unwrap_or(played)
}

/// The moves that bring in a gain which `line` has earned and does not yet have, ending with the
/// solver's. There are none if it is in hand, or too far off.
pub(crate) fn harvest<'a>(start: &Chess, line: &[Move], ending: &'a Ending) -> &'a [Move] {
    let (sequel, end) = (ending.sequel(), end_of(start, line));
    if end_of(&end, sequel).is_checkmate() && ending.score.is_winning_mate() {
        return sequel;
    }
    let in_hand = balance(&end, start.turn()) - balance(start, start.turn());
    let most = match in_hand {
        ..0 => 6,
        0..GAIN => 4,
        _ if sequel.first().is_some_and(|reply| reply.is_capture()) => 4,
        _ => 2,
    };
    let own_moves = &sequel[..sequel.len() / 2 * 2];
    let gains = own_moves.last().is_some_and(|m| m.is_capture() || m.is_promotion());
    let is_worth_it = ending.gain() >= GAIN || in_hand < 0 || line.len() == 1;
    if gains && is_worth_it && own_moves.len() <= most { own_moves } else { &[] }
}
