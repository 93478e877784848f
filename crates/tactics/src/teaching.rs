//! A puzzle's line as a coach would set it: a win up to the gain, or a save.

use keymove_core::{
    notation,
    shakmaty::{Chess, Move, Position, Role},
};

use crate::{
    Analyst, NoLine, Prospect, Score, ScoredMove, Tactic,
    ending::GAIN,
    line::Found,
    material::balance,
    only_move::{Rung, SKETCH, TRIAL, beyond_gap},
    prospect::Walk,
};

/// The lead, in winning chances, of the first move and of each later one, over a move that does not win.
const LEADS: [f64; 2] = [0.42, 0.25];
/// A save leaves at least this, where every other move leaves at most that.
const HELD: Score = Score(-130);
const LOST: Score = Score(-260);
/// The most moves of a win, and of a save, that a pupil is asked to see.
const LONGEST_WIN: usize = 6;
const LONGEST_SAVE: usize = 4;

/// The line of a win, which ends as soon as the mate or the gain is on the board; or of the only way
/// not to lose, whose scores are below [`Score::WINNING`]. No other move of the solver's does the same.
pub fn teaching_line(analyst: &mut Analyst, prospect: &Prospect) -> Found {
    let (position, legal) = (prospect.position, prospect.position.legal_moves());
    if legal.len() < 2 {
        return Ok(Err(NoLine::NoChoice));
    }
    let mates = |m: &&Move| notation::after(position, **m).is_checkmate();
    if let Some(&mate) = legal.iter().find(mates) {
        return Ok(Ok(Tactic::new(vec![mate], vec![Score::mate_in(1)])));
    }
    let mut wanted = |rungs| -> Found {
        let found = line(analyst, prospect, rungs)?;
        let is_too_easy = found.as_ref().is_ok_and(|it| it.line == prospect.too_easy.as_slice());
        Ok(if is_too_easy { Err(NoLine::OneMove) } else { found })
    };
    match wanted(SKETCH)? {
        Ok(_) => wanted(TRIAL),
        none => Ok(none),
    }
}

fn wins_alone(best: Score, second: Score, lead: f64) -> f64 {
    if best == Score::mate_in(1) {
        return f64::INFINITY;
    }
    beyond_gap(best, second, lead).min(2.0 * (best.chances() - Score::WINNING.chances()))
}

fn holds_alone(best: Score, second: Score, lead: f64) -> f64 {
    let (best, second) = (best.chances(), second.chances());
    (best - second - lead).min(2.0 * (best - HELD.chances())).min(LOST.chances() - second)
}

fn line(analyst: &mut Analyst, prospect: &Prospect, rungs: &[Rung]) -> Found {
    let [first, later] = LEADS.map(|lead| lead + prospect.caution.max(0.0));
    let walk = Walk::new(prospect, rungs);
    let either =
        |best, second| wins_alone(best, second, first).max(holds_alone(best, second, first));
    let Some(choice) = walk.choose(analyst, either)? else { return Ok(Err(NoLine::NoChoice)) };
    match choice.best.score {
        _ if !choice.passes && choice.best.score < HELD => Ok(Err(NoLine::Lost)),
        _ if !choice.passes => Ok(Err(NoLine::SeveralWin)),
        score if score >= Score::WINNING => win(analyst, walk, choice.best, later),
        _ => save(analyst, walk, choice.best, first),
    }
}

fn win(analyst: &mut Analyst, mut walk: Walk, mut best: ScoredMove, lead: f64) -> Found {
    let prospect = walk.prospect;
    let solver = prospect.position.turn();
    // To take back wins only what is more than was lost.
    let start = prospect.before.filter(|_| takes_back(prospect, best.played));
    let stake = balance(start.unwrap_or(prospect.position), solver);
    let mut in_hand = None;
    loop {
        let next = best.continuation.iter().copied().take(3);
        let play =
            notation::positions(walk.end(), &Vec::from_iter([best.played].into_iter().chain(next)));
        let gains = Vec::from_iter(play[1..].iter().map(|it| balance(it, solver) - stake));
        walk.play(&best);
        if walk.end().is_checkmate() {
            return Ok(Ok(walk.tactic));
        }
        // The gain after the move, the reply, and one more of each, as far as the engine has them.
        let [now, replied, next, last] = [0, 1, 2, 3].map(|at| gains[at.min(gains.len() - 1)]);
        // Where only pawns have fallen, the point is still to come.
        let is_prize = |m: &Move| m.capture() > Some(Role::Pawn) || m.is_promotion();
        let takes = is_prize(&best.played)
            || best.played.is_capture() && walk.tactic.line.iter().step_by(2).any(is_prize);
        if takes && now.min(replied.max(next)) >= GAIN && !best.score.is_winning_mate() {
            in_hand = Some(walk.moves());
            // A recapture that the reader sees coming is counted, and need not be played.
            if replied >= GAIN && next.min(last) < replied + GAIN {
                break;
            }
        }
        if walk.moves() == LONGEST_WIN {
            break;
        }
        match walk.go_on(analyst, |best, second| wins_alone(best, second, lead))? {
            Some(choice) if choice.passes => best = choice.best,
            _ if best.score.is_winning_mate() => return Ok(Err(NoLine::DualInMate)),
            _ => break,
        }
    }
    Ok(in_hand.map(|moves| walk.cut(moves)).ok_or(NoLine::NoGain))
}

fn save(analyst: &mut Analyst, mut walk: Walk, mut best: ScoredMove, lead: f64) -> Found {
    let prospect = walk.prospect;
    if takes_back(prospect, best.played) {
        return Ok(Err(NoLine::Recapture));
    }
    let mut worth_keeping = 1;
    loop {
        walk.play(&best);
        if walk.moves() == LONGEST_SAVE || !walk.reply(analyst)? || walk.has_repeated() {
            break;
        }
        let Some(choice) = walk.choose(analyst, |best, second| holds_alone(best, second, lead))?
        else {
            break;
        };
        if choice.best.score < LOST {
            return Ok(Err(NoLine::Lost));
        } else if !choice.passes {
            break;
        }
        // To take back in an even trade is no second move of a puzzle.
        let reply = walk.tactic.line[2 * walk.moves() - 1];
        let is_trade = reply.is_capture() && reply.to() == choice.best.played.to();
        if choice.second.is_some() && !is_trade {
            worth_keeping = walk.moves() + 1;
        }
        best = choice.best;
    }
    Ok(Ok(walk.cut(worth_keeping)))
}

/// Whether `played` takes the man that has just taken.
fn takes_back(prospect: &Prospect, played: Move) -> bool {
    let stood_there = |before: &Chess| before.them().contains(played.to());
    played.is_capture() && prospect.before.is_some_and(stood_there)
}
