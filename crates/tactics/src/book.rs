//! The standard of a book of exercises: the printed line is right, nothing else is as good, and the
//! defender plays well. That other moves win too, more slowly, is no fault.

use keymove_core::{
    Budget, Play, Puzzle, Stipulation, color_name, notation,
    shakmaty::{Chess, Move, Position},
    text::{counted, listed},
};
use keymove_report::{Alternative, BetterDefence, BookVerdict, Fault, Verification};

use crate::{
    Analyst, Effort, EngineError, Score, ScoredMove,
    exact::{Prover, mate_in},
    marking::{self, is_as_good},
    refutation,
    survey::{Look, Survey},
};

/// Of more second solutions, a sentence gives the count.
const MOST_NAMED: usize = 4;

/// The faults of one line, as they are found.
struct Faults<'a> {
    puzzle: &'a Puzzle,
    positions: Vec<Chess>,
    found: Verification,
    defences: Vec<BetterDefence>,
}

impl<'a> Faults<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let (found, defences) = Default::default();
        Self { puzzle, positions: puzzle.positions(), found, defences }
    }

    fn name(&self, index: usize, played: Move) -> String {
        refutation::move_name(self.puzzle.stipulation, &self.positions[index], played)
    }

    fn printed(&self, index: usize) -> String {
        self.name(index, self.puzzle.line()[index])
    }

    fn add(&mut self, kind: BookVerdict, index: usize, text: String) {
        self.found.faults.push(Fault::new(kind, index + 1, text));
    }

    /// Several mates or stalemates on the last move are not held against a longer line.
    fn minds_alternatives(&self, index: usize) -> bool {
        let is_last = index + 1 == self.puzzle.line().len();
        index == 0 || !(is_last && self.puzzle.reaches_goal())
    }

    fn add_alternatives(&mut self, index: usize, others: &[(Move, String)], verdict: &str) {
        if others.is_empty() {
            return;
        }
        let alternative =
            |(m, score): &(Move, String)| Alternative::new(index + 1, (*m).into(), score.clone());
        self.found.alternatives.extend(others.iter().map(alternative));
        let mut names: Vec<String> =
            others.iter().take(MOST_NAMED).map(|(m, _)| self.name(index, *m)).collect();
        names.extend(
            (others.len() > MOST_NAMED).then(|| counted(others.len() - MOST_NAMED, "other move")),
        );
        let label = if index == 0 { "Second solution" } else { "Second way" };
        let text = format!("{label}: {}, {verdict} {}.", listed(names), self.printed(index));
        self.add(BookVerdict::Alternatives, index, text);
    }

    fn add_defence(&mut self, index: usize, better: Move, sequel: Option<String>) {
        self.defences.push(BetterDefence::new(index + 1, better.into()));
        let sequel = sequel.map_or(String::new(), |words| format!(" Then {words}."));
        let text = format!(
            "{} is a better defence than {}.{sequel}",
            self.name(index, better),
            self.printed(index)
        );
        self.add(BookVerdict::WeakDefence, index, text);
    }

    fn finish(mut self, is_complete: bool) -> Verification {
        self.found.faults.sort_by_key(|fault| (std::cmp::Reverse(fault.kind), fault.ply));
        let unfaulted = if is_complete { BookVerdict::Sound } else { BookVerdict::Unknown };
        self.found.verdict = Some(self.found.faults.first().map_or(unfaulted, |fault| fault.kind));
        self.found.unique = is_complete && self.found.alternatives.is_empty();
        self.found.defences = Some(self.defences);
        self.found
    }
}

/// Checks a tactic's line by the book standard.
pub fn verify_book(
    analyst: &mut Analyst,
    puzzle: &Puzzle,
    effort: Effort,
) -> Result<Verification, EngineError> {
    let prover = Prover::quick(analyst.budget());
    let survey = Survey::of(analyst, &prover, puzzle, effort)?;
    let (mut faults, failure) = (Faults::new(puzzle), survey.failure());
    let own_looks = || survey.looks.iter().step_by(2);
    faults.found.engine = analyst.engine.name().into();
    faults.found.scores = own_looks().map(|look| look.own.score.to_string()).collect();
    faults.found.wins = own_looks().all(|look| look.own.score >= Score::WINNING);
    // What follows a move that fails is beside the point, but for the reply that refutes it.
    let judged = failure.map_or(usize::MAX, |index| index + 2);
    for (index, look) in survey.looks.iter().enumerate().take(judged) {
        let position = &survey.positions[index];
        if failure == Some(index) {
            faults.add(BookVerdict::Refuted, index, why_it_fails(analyst, &survey, index, effort)?);
        } else if let Some(better) = look.second.as_ref().filter(|_| look.is_bettered) {
            if failure == Some(index - 1) {
                faults.defences.push(BetterDefence::new(index + 1, better.played.into()));
                continue;
            }
            let after = notation::after(position, better.played);
            let sequel = refutation::of_defence(analyst, (puzzle.position(), &after), effort)?;
            faults.add_defence(index, better.played, sequel.map(|it| it.words));
        } else if index % 2 == 0 && faults.minds_alternatives(index) {
            let rivals = as_good(analyst, &prover, &survey.positions[..=index], look, effort)?;
            let is_better =
                rivals.first().is_some_and(|it| marking::is_stronger(it.score, look.own.score));
            let verdict = match (is_better, look.own.score.is_winning_mate()) {
                (true, true) => "with a quicker mate than",
                (true, false) => "stronger than",
                (false, true) => "with mate as soon as after",
                (false, false) => "as good as",
            };
            let scored = Vec::from_iter(rivals.iter().map(|it| (it.played, it.score.to_string())));
            faults.add_alternatives(index, &scored, verdict);
        }
    }
    Ok(faults.finish(true))
}

/// The sentences on the move at `index`, which [`Survey::failure`] has named.
pub(crate) fn why_it_fails(
    analyst: &mut Analyst,
    survey: &Survey,
    index: usize,
    effort: Effort,
) -> Result<String, EngineError> {
    let (look, position) = (&survey.looks[index], &survey.positions[index]);
    let mut text = refutation::of_move(analyst, position, &look.own, Score::WINNING, effort)?.text;
    match &look.second {
        Some(better) if better.score >= marking::CLEAR_WIN => {
            text += &format!(" {} wins.", notation::numbered(position, better.played));
        }
        Some(other) if look.own.score.max(other.score) <= -Score::WINNING => {
            text += &format!(" Nothing else saves {}.", color_name(position.turn()));
        }
        _ => {}
    }
    Ok(text)
}

/// The other moves that are as good as the line's, the best first. Mates are proved where they can be.
fn as_good(
    analyst: &mut Analyst,
    prover: &Prover,
    so_far: &[Chess],
    look: &Look,
    effort: Effort,
) -> Result<Vec<ScoredMove>, EngineError> {
    let (own, position) = (&look.own, &so_far[so_far.len() - 1]);
    let length = own.score.moves_to_mate().and_then(|moves| usize::try_from(moves).ok());
    if let Some((length, keys)) =
        length.and_then(|it| Some((it, prover.keys(position, mate_in(it)?)?)))
    {
        let others = keys.into_iter().filter(|&key| key != own.played);
        let mut scored = Vec::from_iter(
            others.map(|key| ScoredMove::new(key, quickest(prover, position, key, length))),
        );
        scored.sort_by_key(|it| -it.score);
        return Ok(scored);
    }
    let mut rivals =
        marking::also_right(analyst, so_far, own, look.second.as_ref(), effort.times(0.5))?;
    rivals.retain(|other| is_as_good(own.score, other.score));
    Ok(rivals)
}

/// The score of `key`, which is known to mate within `length`.
fn quickest(prover: &Prover, position: &Chess, key: Move, length: usize) -> Score {
    let works = |&moves: &usize| {
        mate_in(moves).and_then(|task| prover.works(position, task, key)) == Some(true)
    };
    Score::mate_in((1..length).find(works).unwrap_or(length) as i32)
}

/// Checks a problem's line by the book standard, with the exact solver. The verdict is `unknown`
/// if that finds no fault and cannot finish.
pub fn verify_book_problem(puzzle: &Puzzle, task: Stipulation, budget: &Budget) -> Verification {
    let (prover, mut faults) = (Prover::thorough(budget), Faults::new(puzzle));
    let (is_help, mut is_complete) = (task.play() == Play::Help, true);
    (faults.found.engine, faults.found.wins) = ("exact solver".into(), true);
    if puzzle.line().is_empty() {
        is_complete = false;
        if prover.keys(puzzle.position(), task).is_some_and(|keys| keys.is_empty()) {
            faults.add(BookVerdict::Refuted, 0, format!("There is no {task} in this position."));
        }
        faults.found.wins = false;
    }
    let mut left = Some(task);
    for (index, &played) in puzzle.line().iter().enumerate().step_by(if is_help { 1 } else { 2 }) {
        let (position, Some(mut task)) = (faults.positions[index].clone(), left) else { break };
        left = task.after(if is_help { 1 } else { 2 });
        if prover.works(&position, task, played) == Some(false) {
            let why = refutation::of_try(&prover, &position, task, played).map(|it| it.text);
            let keys = prover.keys(&position, task).unwrap_or_default();
            let instead = keys
                .first()
                .map_or(String::new(), |&key| format!(" {} works.", faults.name(index, key)));
            let why = why.unwrap_or_else(|| format!("{} fails.", faults.printed(index)));
            faults.add(BookVerdict::Refuted, index, why + &instead);
            faults.found.wins = false;
            break;
        }
        faults.found.scores.push(task.to_string());
        if let Some(&reply) = puzzle.line().get(index + 1)
            && let Some(why) =
                refutation::of_breach(task, &faults.positions[index + 1], reply, true)
        {
            faults.add(BookVerdict::Refuted, index + 1, why);
            faults.found.wins = false;
            break;
        }
        if index > 0 && !is_help {
            // After a weak defence, only the quickest way counts.
            while let Some(shorter) =
                task.shortened().filter(|&it| prover.works(&position, it, played) == Some(true))
            {
                task = shorter;
            }
            left = task.after(2);
        }
        let Some(mut keys) = prover.keys(&position, task) else {
            is_complete = false;
            continue;
        };
        let is_intended =
            puzzle.intended_solutions.map_or(is_help, |count| is_help || keys.len() <= count);
        keys.retain(|&key| key != played);
        if faults.minds_alternatives(index) && !(is_intended && (index == 0 || is_help)) {
            let others = Vec::from_iter(keys.into_iter().map(|key| (key, task.to_string())));
            let verdict = format!("with {} as soon as after", task.goal().name());
            faults.add_alternatives(index, &others, &verdict);
        }
        if !is_help {
            longer_defence(&prover, &mut faults, index + 1, task);
        }
    }
    faults.finish(is_complete)
}

/// Adds a reply that holds out for longer than the line's at `index`, after a move towards `task`.
fn longer_defence(
    prover: &Prover,
    faults: &mut Faults,
    index: usize,
    task: Stipulation,
) -> Option<()> {
    let (position, printed) =
        (faults.positions.get(index)?.clone(), *faults.puzzle.line().get(index)?);
    let shorter = std::iter::successors(task.shortened(), |it| it.shortened());
    let escapes = shorter
        .map_while(|it| prover.escapes(&position, it, usize::MAX))
        .find(|it| !it.is_empty())?;
    let better = *escapes.first().filter(|_| !escapes.contains(&printed))?;
    let after = notation::after(&position, better);
    let line = prover.line(&after, task.after(2)?, &[]).filter(|line| !line.is_empty());
    let sequel = line.map(|line| faults.puzzle.numbering().line(&after, &line));
    faults.add_defence(index, better, sequel);
    Some(())
}
