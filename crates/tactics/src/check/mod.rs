//! Marking an attempt.

mod study;

use keymove_core::{
    Budget, Goal, MoveError, Play, Puzzle, Stipulation, color_name, notation, parse_move,
    parse_moves,
    shakmaty::{Chess, Move, Position},
    split_first_moves, text,
};
use keymove_report::{Answer, Basis, Check, Mark, Mistake};

use crate::{
    Analyst, Effort, EngineError, Score,
    endgame::{attempt, place_of},
    ending::{GAIN, settle_line},
    exact::Prover,
    finding::harvest,
    marking::{self, CLEAR_WIN},
    material::Spoils,
    refutation::{self, in_uci},
};

/// No solution is longer, so the rest of an attempt is not read.
const MOST_PLIES: usize = 2 * Stipulation::LONGEST as usize;

/// Marks `attempt`, which has both sides' moves in any notation.
///
/// A problem is judged by the exact solver. A tactic's or a study's own line is taken to be right, and its
/// `answer` too if there is one, unless `engine` has tables that refute the study; other moves need `engine`, and without it are [`Mark::Unknown`].
///
/// ```
/// use keymove_core::{Budget, Puzzle};
/// use keymove_report::Mark;
///
/// let mut morphy = Puzzle::from_text("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "Ra6 bxa6 b7#")?;
/// morphy.stipulation = "#2".parse().ok();
/// let mark = |attempt| keymove_tactics::check(&morphy, None, attempt, None, &Budget::unlimited());
/// assert_eq!(mark("Ra6 Bd6 Rxa7#")?.verdict, Mark::Correct);
/// assert_eq!(mark("Rxa7+")?.text, "1.Rxa7+? is met by 1...Bxa7, and there is no mate in time.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(
    puzzle: &Puzzle,
    answer: Option<&Answer>,
    attempt: &str,
    engine: Option<(&mut Analyst, Effort)>,
    budget: &Budget,
) -> Result<Check, EngineError> {
    let (moves, unreadable) = read(puzzle, attempt);
    let written = moves.len() + 2 * usize::from(unreadable.is_some());
    let mut marker = Marker {
        puzzle,
        answer,
        engine,
        prover: Prover::thorough(budget),
        main: puzzle.positions(),
        played: Vec::new(),
        position: puzzle.position().clone(),
        alternative: None,
        detour_from: None,
        basis: None,
    };
    for played in moves {
        let ply = marker.played.len() + 1;
        if let Some(text) = marker.breach(played) {
            return Ok(marker.stopped(Mark::Illegal, ply, text));
        }
        let ruling = marker.judge(played)?;
        let name = marker.name(played);
        marker.played.push(played);
        match ruling {
            Ruling::Right => {}
            Ruling::AlsoRight => {
                let text = format!("{name} is not the main line's move, but it works as well.");
                marker.alternative.get_or_insert((ply, text));
            }
            Ruling::LosesTime => {
                let text = format!("{name} spoils nothing, but only loses time.");
                marker.alternative.get_or_insert((ply, text));
                marker.detour_from = Some(ply);
            }
            Ruling::Wrong(Mistake { refutation, text, .. }) => {
                let mut check = marker.stopped(Mark::Wrong, ply, text);
                check.refutation = Some(refutation);
                return Ok(check);
            }
            Ruling::NothingToFind => {
                let text =
                    "No solution is given and no move wins, so there is nothing to mark.".into();
                return Ok(marker.stopped(Mark::Unknown, ply, text));
            }
            Ruling::Unknown => {
                let text = format!("{name} could not be judged within the limits.");
                return Ok(marker.stopped(Mark::Unknown, ply, text));
            }
        }
        marker.position.play_unchecked(played);
        if marker.is_over()? {
            let mut check = marker.finished();
            if ply + 1 < written {
                check.text += &format!(
                    " The solution ends with {name}, and the moves after it are not marked."
                );
            }
            return Ok(check);
        }
    }
    match unreadable {
        Some((written, cause)) => Ok(marker.refused(&written, &cause)),
        None => marker.unfinished(),
    }
}

/// The moves up to the first that cannot be played, and that one with its cause.
fn read(puzzle: &Puzzle, attempt: &str) -> (Vec<Move>, Option<(String, MoveError)>) {
    let mut words = split_first_moves(attempt, MOST_PLIES);
    // Lichess's lines start with the set-up move.
    if let Some((setup, first)) = puzzle.setup().zip(words.first())
        && parse_move(puzzle.position(), first).is_err()
        && parse_move(&setup.before, first) == Ok(setup.played)
    {
        words.remove(0);
    }
    let parse = |count| parse_moves(puzzle.position(), words[..count].iter().map(String::as_str));
    match parse(words.len()) {
        Ok(moves) => (moves, None),
        Err(error) => (parse(error.ply - 1).unwrap_or_default(), Some((error.text, error.cause))),
    }
}

enum Ruling {
    Right,
    /// Right, and not the main line's move.
    AlsoRight,
    /// Right in a study, and the defender can force the play back into the line.
    LosesTime,
    Wrong(Mistake),
    NothingToFind,
    Unknown,
}

struct Marker<'a, 'b, 'c> {
    puzzle: &'a Puzzle,
    answer: Option<&'a Answer>,
    engine: Option<(&'b mut Analyst<'c>, Effort)>,
    prover: Prover,
    /// The positions of the main line.
    main: Vec<Chess>,
    played: Vec<Move>,
    position: Chess,
    /// The ply of the first right move that was not the main line's, and what is said of it.
    alternative: Option<(usize, String)>,
    /// The ply of the last loss of time.
    detour_from: Option<usize>,
    /// What the rulings on a study's moves rest on, apart from its line.
    basis: Option<Basis>,
}

impl Marker<'_, '_, '_> {
    fn is_help_play(&self) -> bool {
        self.puzzle.stipulation.is_some_and(|task| task.play() == Play::Help)
    }

    fn name(&self, played: Move) -> String {
        refutation::move_name(self.puzzle.stipulation, &self.position, played)
    }

    /// The sentence on `played`, if the rule of reflex play forbids it.
    fn breach(&self, played: Move) -> Option<String> {
        refutation::of_breach(self.problem()?, &self.position, played, !self.is_solvers_turn())
    }

    /// How many plies of the main line lead to the position, in this order or another.
    fn place(&self) -> Option<usize> {
        let at = self.played.len();
        let is_in_step = self.main.get(at).is_some_and(|it| it.board() == self.position.board());
        let is_study = self.puzzle.study().is_some();
        is_in_step
            .then_some(at)
            .or_else(|| place_of(&self.main, &self.position).filter(|_| is_study))
    }

    fn main_move(&self) -> Option<Move> {
        self.puzzle.line().get(self.place()?).copied().filter(|&m| self.position.is_legal(m))
    }

    fn is_solvers_turn(&self) -> bool {
        self.position.turn() == self.puzzle.solver()
    }

    fn judge(&mut self, played: Move) -> Result<Ruling, EngineError> {
        if !self.is_solvers_turn() && !self.is_help_play() {
            return Ok(Ruling::Right);
        }
        let main = self.main_move();
        let right =
            if main.is_some_and(|main| main != played) { Ruling::AlsoRight } else { Ruling::Right };
        if let Some(task) = self.problem() {
            return Ok(self.judge_exactly(task, played, right));
        } else if let Some(mistake) = self.fails_in_study(played, main == Some(played))? {
            return Ok(Ruling::Wrong(mistake));
        } else if main == Some(played) || notation::after(&self.position, played).is_checkmate() {
            return Ok(right);
        }
        let step = self.answer.zip(self.place()).and_then(|(answer, at)| answer.steps.get(at / 2));
        if let Some(step) = step {
            if step.accepted.contains(&played.into()) {
                return Ok(right);
            } else if let Some(known) = step.mistakes.iter().find(|it| it.played == played.into()) {
                return Ok(Ruling::Wrong(known.clone()));
            }
        }
        match self.puzzle.study() {
            Some(goal) => self.judge_in_study(goal, played, right),
            None => self.judge_by_engine(main, played, right),
        }
    }

    /// The task, if the exact solver judges it.
    fn problem(&self) -> Option<Stipulation> {
        self.puzzle.stipulation.filter(|task| task.play() != Play::Study)
    }

    fn judge_exactly(&self, task: Stipulation, played: Move, right: Ruling) -> Ruling {
        let Some(left) = task.after(self.played.len()) else { return Ruling::Unknown };
        // Each of a helpmate's intended solutions is as much the solution as the others.
        let has_several =
            self.puzzle.intended_solutions.map_or(self.is_help_play(), |count| count > 1);
        match self.prover.works(&self.position, left, played) {
            Some(true) if has_several => Ruling::Right,
            Some(true) => right,
            Some(false) => refutation::of_try(&self.prover, &self.position, left, played)
                .map_or(Ruling::Unknown, Ruling::Wrong),
            None if self.main_move() == Some(played) => Ruling::Right,
            None => Ruling::Unknown,
        }
    }

    fn judge_by_engine(
        &mut self,
        main: Option<Move>,
        played: Move,
        right: Ruling,
    ) -> Result<Ruling, EngineError> {
        let position = &self.position;
        let Some((analyst, effort)) = &mut self.engine else { return Ok(Ruling::Unknown) };
        let (effort, glance) = (*effort, effort.times(0.2));
        let mut tried = analyst.follow(position, played, glance)?;
        let mut own = CLEAR_WIN;
        // Most wrong moves are plainly so, whatever the solution is worth.
        if main.is_none() || tried.score > Score::centipawns(-150) {
            let best = match main {
                Some(main) => Some(analyst.follow(position, main, glance)?),
                None => analyst.best(position, effort)?,
            };
            let Some(best) = best else { return Ok(right) };
            let is_to_win = best.score >= Score::WINNING;
            let so_far = notation::positions(self.puzzle.position(), &self.played);
            if !is_to_win && self.puzzle.line().is_empty() && self.played.is_empty() {
                return Ok(Ruling::NothingToFind);
            } else if is_to_win && marking::goes_back(&so_far, played) {
                let text =
                    format!("{}? only repeats the position.", notation::numbered(position, played));
                let reply = in_uci(&tried.continuation).into_iter().take(1).collect();
                return Ok(Ruling::Wrong(Mistake::new(played.into(), reply, text)));
            } else if best.played == played {
                return Ok(right);
            }
            own = best.score;
            if main.is_some() && own < CLEAR_WIN {
                own = own.max(
                    promise(analyst, self.puzzle, &self.main, effort)?.min(Score::centipawns(400)),
                );
            }
            if marking::may_be_right(
                own,
                Score::centipawns(tried.score.as_centipawns() + 60).max(tried.score),
            ) {
                tried = analyst.follow(position, played, effort.times(2.0))?;
                own = own.max(analyst.follow(position, best.played, effort)?.score);
            }
            if marking::is_nearly_as_good(own, tried.score)
                || marking::may_be_right(own, tried.score)
                    && !marking::field(analyst, position, glance)?.1
            {
                return Ok(right);
            }
        }
        Ok(Ruling::Wrong(refutation::of_move(analyst, position, &tried, own, glance)?))
    }

    /// Whether the solver has nothing left to find.
    fn is_over(&mut self) -> Result<bool, EngineError> {
        if self.position.legal_moves().is_empty() {
            return Ok(true);
        } else if self.problem().is_some() || self.is_solvers_turn() {
            return Ok(false);
        }
        let length = self.puzzle.line().len();
        if let Some(at) = self.place().filter(|_| length > 0) {
            return Ok(at + 1 >= length);
        }
        if self.puzzle.study().is_some() {
            return Ok(self.is_over_off_the_line());
        }
        // Away from the main line, the play ends as a line would: with mate, or the gain in hand.
        let Some((analyst, effort)) = &mut self.engine else { return Ok(false) };
        let (start, effort) = (self.puzzle.position(), effort.times(0.3));
        let Some(reply) = analyst.best(&self.position, effort)? else { return Ok(true) };
        if self.puzzle.mating_side().is_some() && reply.score.moves_to_mate().is_some() {
            return Ok(false);
        }
        let gain = Spoils::between(start, &self.position, start.turn()).value();
        if gain < GAIN && self.played.len() + 1 < length {
            return Ok(false);
        }
        let ending = settle_line(analyst, start, &self.played, effort)?;
        Ok(harvest(start, &self.played, &ending).is_empty())
    }

    fn check(&self, verdict: Mark, text: String) -> Check {
        let mut check = Check::default();
        (check.verdict, check.moves, check.text) = (verdict, in_uci(&self.played), text);
        check.ply = self.alternative.as_ref().map(|(ply, _)| *ply);
        check.basis = self.basis;
        check
    }

    fn stopped(&self, verdict: Mark, ply: usize, text: String) -> Check {
        let mut check = self.check(verdict, text);
        check.ply = Some(ply);
        check
    }

    fn refused(&self, written: &str, cause: &MoveError) -> Check {
        let is_in_doubt = matches!(cause, MoveError::Ambiguous(_) | MoveError::MixedLanguages);
        let (shown, side) = (text::printable(written), color_name(self.position.turn()));
        let mut text = match cause {
            MoveError::Illegal(_) => format!("{shown} is not a legal move for {side} here."),
            _ => format!("{shown} {cause}."),
        };
        let fits = |reply| parse_move(&notation::after(&self.position, reply), written).is_ok();
        let fits_the_solver =
            !self.is_solvers_turn() && self.position.legal_moves().into_iter().any(fits);
        if fits_the_solver && !is_in_doubt {
            text += " An attempt has the moves of both sides.";
        }
        self.stopped(
            if is_in_doubt { Mark::Unknown } else { Mark::Illegal },
            self.played.len() + 1,
            text,
        )
    }

    fn also(&self) -> Option<String> {
        self.alternative.as_ref().map(|(_, text)| text.clone())
    }

    fn finished(&self) -> Check {
        let mut check = match self.also() {
            Some(text) => self.check(Mark::Alternative, text),
            None => self.check(Mark::Correct, "Correct.".into()),
        };
        check.solved = true;
        check
    }

    fn unfinished(&mut self) -> Result<Check, EngineError> {
        let (verdict, mut text) = match self.also() {
            Some(text) => (Mark::Alternative, text),
            None if self.played.is_empty() => (Mark::Incomplete, "No move was given.".into()),
            None => (Mark::Incomplete, "Right so far.".into()),
        };
        let mut reply = None;
        if !self.is_solvers_turn() {
            let Some(found) = self.reply()? else {
                let text = "The defender's reply could not be found within the limits.".into();
                return Ok(self.stopped(Mark::Unknown, self.played.len() + 1, text));
            };
            let side = color_name(self.position.turn());
            text += &format!(" {side} plays {}.", self.name(found));
            reply = Some(found);
        }
        let goal = self.problem().map_or(Goal::Mate, Stipulation::goal);
        let ends = reply.is_some_and(|it| goal.is_reached(&notation::after(&self.position, it)));
        if ends {
            // In all but direct play the last move is the other side's, and is now plain.
            self.played.extend(reply.filter(|_| !self.is_help_play()));
            if !self.is_help_play() {
                return Ok(self.finished());
            }
        } else if !self.played.is_empty() {
            text += " What comes next?";
        }
        let mut check = self.check(verdict, text);
        check.reply = reply.map(Into::into);
        Ok(check)
    }

    fn reply(&mut self) -> Result<Option<Move>, EngineError> {
        if let Some(main) = self.main_move().filter(|&main| self.breach(main).is_none()) {
            return Ok(Some(main));
        }
        if let Some((goal, (analyst, effort))) = self.puzzle.study().zip(self.engine.as_mut()) {
            return attempt::reply(analyst, (goal, &self.main), &self.position, *effort);
        }
        Ok(match (self.problem(), &mut self.engine) {
            (Some(task), _) => self
                .prover
                .line(self.puzzle.position(), task, &self.played)
                .and_then(|rest| rest.first().copied()),
            (None, Some((analyst, effort))) => {
                analyst.best(&self.position, effort.times(0.3))?.map(|best| best.played)
            }
            (None, None) => None,
        })
    }
}

/// The solver's score at the end of the main line, where a short search sees what it misses before.
fn promise(
    analyst: &mut Analyst,
    puzzle: &Puzzle,
    positions: &[Chess],
    effort: Effort,
) -> Result<Score, EngineError> {
    let last = (puzzle.line().len() - 1) / 2 * 2;
    Ok(analyst.follow(&positions[last], puzzle.line()[last], effort.times(0.5))?.score)
}
