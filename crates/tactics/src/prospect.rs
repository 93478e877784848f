//! A position of a game that may hold a puzzle, and the walk along its best play.

use keymove_core::{
    notation,
    shakmaty::{Chess, Move, Position, Role},
};

use crate::{
    Analyst, Effort, EngineError, Score, ScoredMove, Tactic, Wanted,
    finding::as_a_person_would,
    only_move::{self, Choice, Rung},
};

/// How many replies to the first move are compared.
const REPLIES: usize = 4;

/// A position of a game that may hold a puzzle, and how it is to be searched.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Prospect<'a> {
    /// The position, with the solver to move.
    pub position: &'a Chess,
    /// The one before the opponent's move, if that is known.
    pub before: Option<&'a Chess>,
    /// What the game suggests that it is worth, by its evaluation or by what was played.
    pub hoped: Option<Score>,
    /// The game's own `[%eval]`. It says whether the line must mate, and is a second opinion on a win.
    pub evaluation: Option<Score>,
    /// For teaching: a move that is not wanted as a whole line unless it mates, such as the one that was played.
    pub too_easy: Option<Move>,
    /// The search of a move that is neither plain nor borderline.
    pub effort: Effort,
    /// What is added to the lead, in winning chances, that the solver's moves need.
    pub caution: f64,
}

impl<'a> Prospect<'a> {
    /// A position of which nothing else is known.
    pub fn new(position: &'a Chess, effort: Effort, caution: f64) -> Self {
        Self {
            position,
            before: None,
            hoped: None,
            evaluation: None,
            too_easy: None,
            effort,
            caution,
        }
    }
}

/// A line that is being built.
pub(crate) struct Walk<'a> {
    pub prospect: &'a Prospect<'a>,
    rungs: &'a [Rung],
    /// The start, and the position after each move.
    positions: Vec<Chess>,
    pub tactic: Tactic,
}

impl<'a> Walk<'a> {
    pub fn new(prospect: &'a Prospect<'a>, rungs: &'a [Rung]) -> Self {
        let tactic = Tactic::new(Vec::new(), Vec::new());
        Self { prospect, rungs, positions: vec![prospect.position.clone()], tactic }
    }

    pub fn end(&self) -> &Chess {
        &self.positions[self.tactic.line.len()]
    }

    /// How many moves the solver has made.
    pub fn moves(&self) -> usize {
        self.tactic.scores.len()
    }

    pub fn has_repeated(&self) -> bool {
        self.positions[..self.tactic.line.len()].contains(self.end())
    }

    /// The solver's best move here. See [`only_move::choose`].
    pub fn choose(
        &self,
        analyst: &mut Analyst,
        margin: impl Fn(Score, Score) -> f64,
    ) -> Result<Option<Choice>, EngineError> {
        let hoped = self.tactic.scores.last().copied().max(self.prospect.hoped);
        only_move::choose(analyst, self.end(), (self.prospect.effort, self.rungs), hoped, margin)
    }

    /// Makes the solver's move.
    pub fn play(&mut self, best: &ScoredMove) {
        self.tactic.scores.push(best.score);
        self.push(best.played);
    }

    /// Makes the best reply, and says whether there is one.
    pub fn reply(&mut self, analyst: &mut Analyst) -> Result<bool, EngineError> {
        let effort = self.rungs[0].effort(self.prospect.effort);
        let Some(best) = analyst.best(self.end(), effort)? else { return Ok(false) };
        self.push(as_a_person_would(self.end(), &best));
        Ok(true)
    }

    /// Makes the reply, and chooses the solver's next move. There is none if the game is over or has
    /// repeated. Short searches differ on which of some equal replies is best, so after the first move
    /// one is looked for that leaves a single way.
    pub fn go_on(
        &mut self,
        analyst: &mut Analyst,
        margin: impl Fn(Score, Score) -> f64,
    ) -> Result<Option<Choice>, EngineError> {
        if !self.reply(analyst)? || self.has_repeated() {
            return Ok(None);
        }
        let choice = self.choose(analyst, &margin)?;
        let &[first, usual] = &self.tactic.line[..] else { return Ok(choice) };
        if choice.as_ref().is_none_or(|it| it.passes) {
            return Ok(choice);
        }
        // Once a piece is simply won, some trade or other always leaves one move.
        let is_a_test =
            |reply: Move| first.capture() <= Some(Role::Pawn) || reply.to() == first.to();
        let position = self.positions[1].clone();
        if !position.legal_moves().into_iter().any(|reply| reply != usual && is_a_test(reply)) {
            return Ok(choice);
        }
        let effort = self.rungs[0].effort(self.prospect.effort).times(2.5);
        let replies = analyst.moves(&position, Wanted::Best(REPLIES), effort)?;
        for reply in replies.iter().filter(|it| is_about_as_good(replies[0].score, it.score)) {
            let reply = as_a_person_would(&position, reply);
            if reply != usual && is_a_test(reply) {
                self.replace_last(reply);
                if let Some(other) = self.choose(analyst, &margin)?.filter(|it| it.passes) {
                    return Ok(Some(other));
                }
            }
        }
        self.replace_last(usual);
        Ok(choice)
    }

    fn replace_last(&mut self, played: Move) {
        self.positions.pop();
        self.tactic.line.pop();
        self.push(played);
    }

    pub fn push(&mut self, played: Move) {
        self.positions.push(notation::after(self.end(), played));
        self.tactic.line.push(played);
    }

    /// The line up to the solver's move of this number.
    pub fn cut(mut self, moves: usize) -> Tactic {
        self.tactic.line.truncate((2 * moves).saturating_sub(1));
        self.tactic.scores.truncate(moves);
        self.tactic
    }
}

/// Whether a defence that scores `other` is within a short search's error of the `best`.
fn is_about_as_good(best: Score, other: Score) -> bool {
    match other.moves_to_mate() {
        Some(_) => other >= best,
        None => {
            best.as_centipawns() - other.as_centipawns()
                <= (best.as_centipawns().abs() / 4).max(150)
        }
    }
}
