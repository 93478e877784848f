//! Building a puzzle's line by Lichess's rules.

use keymove_core::{
    notation,
    shakmaty::{Chess, Move, Position},
};

use crate::{
    Analyst, Effort, EngineError, Fate, Prospect, Rules, Score, ScoredMove,
    only_move::{Choice, PROOF, Rung, SKETCH, beyond_gap, choose},
    prospect::Walk,
};

/// Beside a mate in one, another move may have so many winning chances (+3.77).
const BESIDE_A_MATE: f64 = 0.6;
/// The margin of a move that should mate and is not seen to: it fails, but is searched again.
const NO_MATE_YET: f64 = -0.05;
/// Lichess takes mates in fewer than 15.
pub(crate) const LONGEST: usize = 14;

/// A line that starts with the solver's move and ends with one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tactic {
    /// The moves.
    pub line: Vec<Move>,
    /// The score of each of the solver's.
    pub scores: Vec<Score>,
    /// Whether each of the solver's moves is the only one by Lichess's rule.
    pub is_unique: bool,
    /// For a line of a game that at some point is no puzzle's: how many of the solver's moves come before.
    pub moves_of_a_puzzle: Option<usize>,
}

impl Tactic {
    /// A line in which each of the solver's moves is the only one.
    pub fn new(line: Vec<Move>, scores: Vec<Score>) -> Self {
        Self { line, scores, is_unique: true, moves_of_a_puzzle: None }
    }

    /// The score of the first move.
    pub fn score(&self) -> Score {
        self.scores.first().copied().unwrap_or(Score::centipawns(0))
    }
}

/// Why a position makes no puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoLine {
    /// It has fewer than two legal moves.
    NoChoice,
    /// No move wins.
    NoWin,
    /// Another first move is nearly as good.
    SeveralWin,
    /// It mates, but at some point another move wins too.
    DualInMate,
    /// The advantage is gone later in the line.
    Fizzles,
    /// The side to move is mated.
    Checkmate,
    /// The side to move is stalemated.
    Stalemate,
    /// It has one legal move.
    OnlyMove,
    /// Even the best move loses.
    Lost,
    /// It does not mate, and only its first move stands alone.
    OneMove,
    /// A position of the line comes again.
    Repeats,
    /// It should mate, and no mate in 14 moves or fewer is found.
    NoMate,
    /// Its only moves end before anything is won.
    NoGain,
    /// The move only takes back.
    Recapture,
}

impl NoLine {
    /// The reason in words.
    pub const fn reason(self) -> &'static str {
        match self {
            Self::NoChoice => "there are fewer than two legal moves",
            Self::NoWin => "no move wins",
            Self::SeveralWin => "another first move is nearly as good",
            Self::DualInMate => "a later move of the mate is not the only win",
            Self::Fizzles => "the advantage does not last",
            Self::Checkmate => "it is checkmate already",
            Self::Stalemate => "it is stalemate already",
            Self::OnlyMove => "there is only one legal move",
            Self::Lost => "the side to move loses whatever it plays",
            Self::OneMove => "it is one move long, and no mate",
            Self::Repeats => "the line repeats a position",
            Self::NoMate => "no mate within 14 moves is found",
            Self::NoGain => "the line ends with no gain in hand",
            Self::Recapture => "the move only takes back",
        }
    }
}

/// By how much the first of `moves` leads the second, in winning chances.
pub(crate) fn lead(moves: &[ScoredMove]) -> f64 {
    moves.get(1).map_or(f64::INFINITY, |second| moves[0].score.chances() - second.score.chances())
}

pub(crate) type Found = Result<Result<Tactic, NoLine>, EngineError>;

/// The line by Lichess's rules: it goes on while the solver has exactly one winning move.
/// `caution` is added to the lead that such a move needs, in winning chances.
pub fn lichess_line(
    analyst: &mut Analyst,
    start: &Chess,
    effort: Effort,
    caution: f64,
) -> Result<Result<Tactic, NoLine>, EngineError> {
    lichess_line_of(analyst, &Prospect::new(start, effort, caution))
}

/// [`lichess_line`], with what a game tells of the position.
pub fn lichess_line_of(analyst: &mut Analyst, prospect: &Prospect) -> Found {
    if prospect.position.legal_moves().len() < 2 {
        return Ok(Err(NoLine::NoChoice));
    }
    // Most candidates fall at their first or second move.
    match line(analyst, prospect, SKETCH, Some(2))? {
        Ok(_) => line(analyst, prospect, PROOF, None),
        none => Ok(none),
    }
}

/// Why a `mate` that the exact solver has found is no puzzle by Lichess's rules, if it is none.
/// With `is_lenient`, any mate in one will do.
pub fn rival_to_mate(
    analyst: &mut Analyst,
    prospect: &Prospect,
    mate: &[Move],
    is_lenient: bool,
) -> Result<Option<NoLine>, EngineError> {
    let positions = notation::positions(prospect.position, mate);
    let plies = (0..mate.len() - usize::from(is_lenient)).step_by(2);
    for (rungs, ply) in
        [SKETCH, PROOF].into_iter().flat_map(|it| plies.clone().map(move |ply| (it, ply)))
    {
        let known = Score::mate_in((mate.len() - ply).div_ceil(2) as i32);
        let margin = |_, second| stands_alone(known, second, prospect.caution);
        let search = (prospect.effort, rungs);
        let choice = choose(analyst, &positions[ply], search, None, margin)?;
        // An engine that does not see the mate gives a rival first.
        let is_rivalled = |it: Choice| {
            let is_other = it.best.played != mate[ply] && known != Score::mate_in(1);
            !it.passes || is_other && margin(known, it.best.score) <= 0.0
        };
        if choice.is_some_and(is_rivalled) {
            return Ok(Some(if ply == 0 { NoLine::SeveralWin } else { NoLine::DualInMate }));
        }
    }
    Ok(None)
}

/// By how much `best` passes Lichess's test for the only move.
pub(crate) fn stands_alone(best: Score, second: Score, caution: f64) -> f64 {
    if best == Score::mate_in(1) {
        BESIDE_A_MATE - caution.max(0.0) - second.chances()
    } else {
        beyond_gap(best, second, Score::UNIQUE_GAP + caution)
    }
}

/// Whether the tables, if they have the position, give the solver exactly one win.
fn has_one_table_win(analyst: &Analyst, position: &Chess) -> Result<Option<bool>, EngineError> {
    let tables = analyst.engine.tables().filter(|tables| tables.reach(position));
    let ranked = tables.map(|it| it.ranked_moves(position, Rules::Game)).transpose()?.flatten();
    Ok(ranked.map(|moves| moves.iter().filter(|it| it.fate == Fate::Win).count() == 1))
}

/// The line, or as a sketch, up to so many of its moves.
fn line(
    analyst: &mut Analyst,
    prospect: &Prospect,
    rungs: &[Rung],
    sketched: Option<usize>,
) -> Found {
    let (mut walk, caution) = (Walk::new(prospect, rungs), prospect.caution);
    let mut must_mate = prospect.evaluation.map(|it| it >= Score::mate_in(LONGEST as i32));
    // The game's evaluation is from a longer search than most of these, and counts as much.
    let agreed = |best: Score| {
        let higher = prospect.evaluation.filter(|&it| it > best && !best.is_winning_mate());
        higher.map_or(best, |it| Score::with_chances(f64::midpoint(it.chances(), best.chances())))
    };
    let mut worth_keeping = 0;
    while walk.moves() < LONGEST {
        // The chances of a bare win vary less than a lead does, so their margin counts double.
        let margin = |best: Score, second| match must_mate {
            Some(true) if !best.is_winning_mate() => {
                stands_alone(Score::mate_in(2), second, caution).min(NO_MATE_YET)
            }
            _ => stands_alone(agreed(best), second, caution)
                .min(2.0 * (agreed(best).chances() - Score::WINNING.chances() - caution.max(0.0))),
        };
        let choice = match walk.moves() {
            0 => walk.choose(analyst, margin)?,
            _ => walk.go_on(analyst, margin)?,
        };
        if walk.has_repeated() {
            return Ok(Err(NoLine::Repeats));
        }
        let Some(choice) = choice else { break };
        let (score, is_first) = (choice.best.score, walk.moves() == 0);
        let is_mate = *must_mate.get_or_insert(score.is_winning_mate());
        let by_tables = has_one_table_win(analyst, walk.end())?.filter(|_| !is_mate);
        let is_alone = |second| stands_alone(agreed(score), second, caution) > 0.0;
        let is_winning = agreed(score) >= Score::WINNING || sketched.is_some();
        if !by_tables.unwrap_or(choice.passes && is_winning) {
            let is_alone = by_tables.is_none() && choice.second.is_none_or(is_alone);
            let is_short_of_mate = is_mate && !score.is_winning_mate();
            return Ok(Err(match (is_first, is_alone) {
                _ if is_short_of_mate => NoLine::NoMate,
                (true, _) if score < Score::WINNING => NoLine::NoWin,
                (true, _) => NoLine::SeveralWin,
                (false, false) if is_mate => NoLine::DualInMate,
                (false, true) if score < Score::WINNING => NoLine::Fizzles,
                (false, _) => break,
            }));
        }
        walk.play(&choice.best);
        if choice.second.is_some() || walk.end().is_checkmate() {
            worth_keeping = walk.moves();
        }
        // A sketch that has not seen the win may have the wrong move, and can tell no more.
        let is_sketched =
            sketched.is_some_and(|moves| moves == worth_keeping || score < Score::centipawns(100));
        if walk.end().is_checkmate() || is_sketched {
            return Ok(Ok(walk.tactic));
        }
    }
    Ok(match worth_keeping {
        _ if must_mate == Some(true) => Err(NoLine::NoMate),
        0 | 1 => Err(NoLine::OneMove),
        moves => borne_out(walk.cut(moves)),
    })
}

/// A move that wins only by the game's evaluation is worth what follows it, which must win.
fn borne_out(mut tactic: Tactic) -> Result<Tactic, NoLine> {
    let mut later = None;
    for score in tactic.scores.iter_mut().rev() {
        if *score < Score::WINNING {
            *score = later.ok_or(NoLine::Fizzles)?;
        }
        later = Some(*score);
    }
    Ok(tactic)
}
