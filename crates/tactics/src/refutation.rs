//! Why a move fails, or why a defence does, as moves and as a sentence.

use keymove_core::{
    Play, Stipulation, color_name,
    notation::{self, Numbering, Signs},
    shakmaty::{Chess, Color, Move, Position, Role},
};
use keymove_report::{Mistake, Uci};

use crate::{
    Analyst, Effort, EngineError, Score, ScoredMove,
    ending::{GAIN, end_of, sensibly_promoted, settle, settle_against},
    exact::{Prover, mate_in},
    marking::CLEAR_WIN,
    material::Spoils,
};

/// A longer line is not followed by a reader, and is the less sure.
pub(crate) const LONGEST_SHOWN: usize = 7;

pub(crate) fn in_uci(line: &[Move]) -> Vec<Uci> {
    line.iter().map(|&m| m.into()).collect()
}

/// How things stand for `side`, at a `score` that is no win for it.
pub(crate) fn standing(side: Color, score: Score) -> String {
    let (own, other) = (color_name(side), color_name(!side));
    match score.as_centipawns() {
        100.. => format!("{own} has no clear win"),
        -120.. => format!("{other} holds"),
        -400.. => format!("{other} is better"),
        _ => format!("{other} is winning"),
    }
}

/// The quickest mate from `position`, where the engine's `score` says that there is a short one.
fn short_mate(prover: &Prover, position: &Chess, score: Score) -> Option<Vec<Move>> {
    let moves = score.moves_to_mate().filter(|moves| (1..=4).contains(moves))?;
    prover.line(position, mate_in(moves as usize)?, &[]).filter(|line| !line.is_empty())
}

/// What is wrong with `tried`, where the solution scores `own`. It does not name the solution.
pub(crate) fn of_move(
    analyst: &mut Analyst,
    position: &Chess,
    tried: &ScoredMove,
    own: Score,
    effort: Effort,
) -> Result<Mistake, EngineError> {
    let (side, after) = (position.turn(), notation::after(position, tried.played));
    let name = notation::numbered(position, tried.played);
    let mistake = |line: &[Move], text| Ok(Mistake::new(tried.played.into(), in_uci(line), text));
    let shown = |line: &[Move]| notation::numbered_line(&after, line);
    let Some(&reply) = tried.continuation.first() else {
        return mistake(&[], format!("{name}? is stalemate."));
    };
    let reply = sensibly_promoted(&after, reply, tried.continuation.get(1));
    if tried.score >= CLEAR_WIN {
        let missed = if own.is_winning_mate() { "a quicker mate" } else { "a much stronger move" };
        let missed =
            if tried.score.is_winning_mate() { missed } else { &missed.replace("quicker ", "") };
        return mistake(
            &[reply],
            format!("{name} still wins after {}, but misses {missed}.", shown(&[reply])),
        );
    }
    let theirs = tried.score.one_ply_later();
    if let Some(mate) = short_mate(&Prover::quick(analyst.budget()), &after, theirs) {
        return mistake(&mate, format!("{name}? allows mate: {}.", shown(&mate)));
    } else if theirs.is_winning_mate() {
        return mistake(
            &[reply],
            format!("{name}? allows a forced mate, from {}.", shown(&[reply])),
        );
    }
    let ending = settle_against(analyst, position, tried, effort)?;
    let shortest = ending.to_the_first_gain();
    let is_short = shortest.len() < LONGEST_SHOWN - 1;
    let line = if is_short && !shortest.is_empty() { shortest } else { &[reply] };
    let (end, standing) = (end_of(&after, line), standing(side, tried.score));
    let (lost, won) =
        (Spoils::between(position, &end, !side), Spoils::between(position, &end, side));
    // In a lost game an engine gives men away, and the move is not to blame for those.
    let is_wanton = |at: usize| line[at].is_capture() && line[at].to() != line[at - 1].to();
    let is_plain = is_short
        && !(1..line.len()).step_by(2).any(is_wanton)
        && !line.iter().chain([&tried.played]).any(|m| m.is_promotion());
    let line_shown = shown(line);
    let text = if end.is_stalemate() {
        format!("{name}? allows a stalemate: {line_shown}.")
    } else if is_plain && lost.value() >= GAIN && tried.score < Score::centipawns(100) {
        format!("{name}? loses {} to {line_shown}.", lost.in_words())
    } else if is_plain && won.value() > 0 && tried.played.is_capture() {
        format!("{name}? wins {}, but after {line_shown} {standing}.", won.in_words())
    } else if is_plain
        && won.value() == 0
        && tried.played.capture() > Some(Role::Pawn)
        && line.len() == 1
    {
        format!("{name}? is only a trade: after {line_shown} {standing}.")
    } else {
        return mistake(
            &[reply],
            format!("{name}? is met by {}, and {standing}.", shown(&[reply])),
        );
    };
    mistake(line, text)
}

/// The name of a move in a sentence on a puzzle with `task`. Black moves first in help play, so
/// there the numbers of a game would mislead.
pub(crate) fn move_name(task: Option<Stipulation>, position: &Chess, played: Move) -> String {
    match task.is_some_and(|task| task.play() == Play::Help) {
        true => Signs::of(task).san(position, played),
        false => Numbering::of(position, task).numbered(position, played),
    }
}

/// The sentence on `played`, if it breaks the rule of reflex play.
pub(crate) fn of_breach(
    task: Stipulation,
    position: &Chess,
    played: Move,
    is_defender: bool,
) -> Option<String> {
    let obligatory = task.obligatory_moves(position, is_defender);
    let &last = obligatory.first().filter(|_| !obligatory.contains(&played))?;
    let [name, last] = [played, last].map(|m| move_name(Some(task), position, m));
    let (side, goal) = (color_name(position.turn()), task.goal().name());
    Some(format!(
        "{name} breaks the rule of reflex play: {side} can {goal} by {last}, and so must."
    ))
}

/// What is wrong with `tried` in a problem, where it is proved not to fulfil `task`.
pub(crate) fn of_try(
    prover: &Prover,
    position: &Chess,
    task: Stipulation,
    tried: Move,
) -> Option<Mistake> {
    let (name, after) = (move_name(Some(task), position, tried), notation::after(position, tried));
    let mistake = |line: &[Move], text| Some(Mistake::new(tried.into(), in_uci(line), text));
    let goal = task.goal().name();
    if let Some(breach) = of_breach(task, position, tried, false) {
        return mistake(&[], breach);
    } else if task.goal().is_reached(&after) {
        return mistake(&[], format!("{name}? {goal}s the wrong king."));
    } else if after.is_stalemate() {
        return mistake(&[], format!("{name}? is stalemate."));
    } else if after.is_checkmate() {
        return mistake(&[], format!("{name}? is mate, not {goal}."));
    } else if task.play() == Play::Help {
        let text = match task.after(1) {
            Some(_) => format!("{name}? leaves no {goal} in the moves that remain."),
            None => format!("{name}? is not {goal}."),
        };
        return mistake(&[], text);
    }
    let escapes = prover.escapes(&after, task, 2)?;
    let (&reply, is_only) = (escapes.first()?, escapes.len() == 1 && after.legal_moves().len() > 1);
    let (reply_name, next) = (move_name(Some(task), &after, reply), notation::after(&after, reply));
    let (attacker, defender) = (color_name(position.turn()), color_name(after.turn()));
    let verb = if is_only { "fails only to" } else { "is met by" };
    let text = match (task.after(2), task.obligatory_moves(&next, false).first()) {
        (None, _) if task.play() == Play::Direct => {
            format!("{name}? is not {goal}: {defender} has {reply_name}.")
        }
        (None, _) => format!("{name}? does not force {goal}: {defender} has {reply_name}."),
        (Some(_), Some(&last)) => {
            let last_name = move_name(Some(task), &next, last);
            let text =
                format!("{name}? {verb} {reply_name}, and {attacker} must {goal}: {last_name}.");
            return mistake(&[reply, last], text);
        }
        (Some(_), None) if is_only => format!("{name}? {verb} {reply_name}!"),
        (Some(_), None) if task.play() == Play::Direct => {
            format!("{name}? {verb} {reply_name}, and there is no {goal} in time.")
        }
        (Some(_), None) => {
            format!("{name}? {verb} {reply_name}, and {defender} cannot be made to {goal} in time.")
        }
    };
    mistake(&[reply], text)
}

/// What is wrong with the other side's `reply` to a move towards `task`. In help play it may spoil
/// the solution, and in reflex play break the rule.
pub(crate) fn of_reply(
    prover: &Prover,
    position: &Chess,
    task: Stipulation,
    reply: Move,
) -> Option<String> {
    match task.after(1) {
        Some(rest) if prover.works(position, rest, reply)? => None,
        Some(rest) => of_try(prover, position, rest, reply).map(|it| it.text),
        None => of_breach(task, position, reply, true),
    }
}

/// The solver's play after a defence.
pub(crate) struct Punishment {
    pub line: Vec<Move>,
    /// The score for the solver.
    pub score: Score,
    /// The solver's gain at the end of the line.
    pub gain: i32,
    /// Whether the line itself shows the mate or the gain.
    pub is_shown: bool,
    /// The line and what it comes to: "24.Qxd8+ wins the queen".
    pub words: String,
}

/// The best play from `position`, with the solver to move, and what it has won since `start`.
pub(crate) fn of_defence(
    analyst: &mut Analyst,
    (start, position): (&Chess, &Chess),
    effort: Effort,
) -> Result<Option<Punishment>, EngineError> {
    let side = position.turn();
    let ending = settle(analyst, (start, position), side, effort)?;
    let (score, name) = (ending.score, color_name(side));
    let Some(&first) = ending.play.first() else { return Ok(None) };
    let punishment = |line: &[Move], is_shown, tail: &str| {
        let words = notation::numbered_line(position, line) + tail;
        Ok(Some(Punishment {
            line: line.to_vec(),
            score,
            gain: Spoils::between(start, &end_of(position, line), side).value(),
            is_shown,
            words,
        }))
    };
    if let Some(mate) = short_mate(&Prover::quick(analyst.budget()), position, score) {
        return punishment(&mate, true, "");
    }
    let line = ending.to_the_first_gain();
    let line = if line.is_empty() { &[first] } else { line };
    let won = Spoils::between(start, &end_of(position, line), side);
    let promotes = line.iter().any(|m| m.is_promotion());
    if score.is_winning_mate() {
        punishment(&[first], false, &format!(" and {name} mates"))
    } else if score < Score::WINNING {
        punishment(&[first], false, &format!(" and {}", standing(side, score)))
    } else if line.len() > LONGEST_SHOWN || won.value() < GAIN || ending.is_in_doubt {
        let verdict = if score >= CLEAR_WIN { "is winning" } else { "is better" };
        punishment(&[first], false, &format!(" and {name} {verdict}"))
    } else if promotes {
        punishment(line, true, &format!(" and {name} is winning"))
    } else if line == [first] && first.is_capture() {
        punishment(line, true, &format!(" wins {}", won.in_words()))
    } else {
        punishment(line, true, &format!(" and {name} has won {}", won.in_words()))
    }
}
