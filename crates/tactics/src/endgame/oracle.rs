//! Whether a position reaches a study's goal: by the rules, by the tables, or in an engine's opinion.

use keymove_core::{
    Goal, notation,
    shakmaty::{Board, Chess, Color, Move, Position},
};
use keymove_report::Basis;

use crate::{
    Analyst, Effort, EngineError, Fate, RankedMove, Rules, Score, ScoredMove, Tables, Wanted,
};

/// Up to this score a position is drawn, and from that one it is won. A search cannot tell in between.
const DRAWN: i32 = 120;
const WON: i32 = 400;
/// With more men there are no fortresses to speak of, and a smaller lead wins.
pub(crate) const MOST_MEN_IN_AN_ENDING: usize = 16;
/// Past this score, playing on would change no verdict.
const CLEAR: i32 = 1200;
/// A position is played out in so many steps of so many plies.
const PLAYOUT: (usize, usize) = (5, 3);
const LONGEST_PLAY: usize = 10;
/// What a win by the tables counts as.
const PROVED: Score = Score(10_000);

/// How a position stands to the solver's goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Missed,
    Open,
    Reached,
}

/// What a position comes to.
#[derive(Debug, Clone)]
pub(crate) struct Verdict {
    pub standing: Standing,
    /// For the solver, whoever is to move.
    pub score: Score,
    /// The best play from the position.
    pub play: Vec<Move>,
}

/// A move, with the verdict on the position after it.
#[derive(Debug, Clone)]
pub(crate) struct Judged {
    pub played: Move,
    pub verdict: Verdict,
}

impl Verdict {
    pub fn is_reached(&self) -> bool {
        self.standing == Standing::Reached
    }

    pub fn is_missed(&self) -> bool {
        self.standing == Standing::Missed
    }

    /// Whether it rests on a mate or on the tables, and not on an evaluation.
    pub fn is_decided(&self) -> bool {
        self.score.as_centipawns().abs() >= 5000
    }

    /// The result with best play, for the solver, unless it is unclear.
    pub fn fate(&self) -> Option<Fate> {
        match self.score.as_centipawns() {
            WON.. => Some(Fate::Win),
            score if score <= -WON => Some(Fate::Loss),
            score => (score.abs() <= DRAWN).then_some(Fate::Draw),
        }
    }
}

impl Judged {
    /// The same verdict, on the position before the move.
    pub fn into_verdict(mut self) -> Verdict {
        self.verdict.play.insert(0, self.played);
        self.verdict
    }
}

pub(crate) struct Oracle<'a, 'b> {
    pub analyst: &'a mut Analyst<'b>,
    pub goal: Goal,
    pub solver: Color,
    /// The effort of an ordinary search.
    pub effort: Effort,
    /// Whether any verdict has come from the engine.
    pub has_opinions: bool,
    tables: Option<&'b Tables>,
    earlier_rules: Rules,
}

impl Drop for Oracle<'_, '_> {
    fn drop(&mut self) {
        self.analyst.rules = self.earlier_rules;
    }
}

impl<'a, 'b> Oracle<'a, 'b> {
    pub fn new(analyst: &'a mut Analyst<'b>, goal: Goal, solver: Color, effort: Effort) -> Self {
        let earlier_rules = std::mem::replace(&mut analyst.rules, Rules::Study);
        let tables = analyst.engine.tables();
        Self { analyst, goal, solver, effort, has_opinions: false, tables, earlier_rules }
    }

    /// What the verdicts so far rest on, where they are about the play from `start`.
    pub fn basis(&self, start: &Chess) -> Basis {
        match self.tables.is_some_and(|tables| tables.reach(start)) {
            _ if self.has_opinions => Basis::Engine,
            true => Basis::Tablebase,
            false => Basis::Search,
        }
    }

    /// Lowers the effort, if the budget has no room for so many `searches`.
    pub fn spread_over(&mut self, searches: usize) {
        if let Some(left) = self.analyst.budget().nodes_left() {
            let share = left / searches.max(1) as u64;
            self.effort.nodes = Some(self.effort.nodes.unwrap_or(share).min(share).max(1));
        }
    }

    fn verdict(&self, position: &Chess, score: Score, play: Vec<Move>) -> Verdict {
        let is_ending = position.board().occupied().count() <= MOST_MEN_IN_AN_ENDING;
        let won = if is_ending { WON } else { Score::WINNING.0 };
        let standing = match (self.goal == Goal::Win, score.as_centipawns()) {
            (true, score) if score >= won => Standing::Reached,
            (true, ..=DRAWN) => Standing::Missed,
            (false, score) if score >= -DRAWN => Standing::Reached,
            (false, score) if score <= -won => Standing::Missed,
            _ => Standing::Open,
        };
        Verdict { standing, score, play }
    }

    fn for_solver(&self, mover: Color, score: Score) -> Score {
        if mover == self.solver { score } else { -score }
    }

    fn ranked(&self, position: &Chess) -> Result<Option<Vec<RankedMove>>, EngineError> {
        self.analyst.budget().check_interrupt()?;
        match self.tables.filter(|tables| tables.reach(position)) {
            Some(tables) => Ok(tables.ranked_moves(position, Rules::Study)?),
            None => Ok(None),
        }
    }

    /// Whether the tables have every move of the position.
    pub fn is_tabled(&self, position: &Chess) -> Result<bool, EngineError> {
        Ok(self.ranked(position)?.is_some())
    }

    /// The moves of the side to move, the best first: all that the tables have, with no play after
    /// them, or else `count` from a search of so many times the effort.
    pub fn moves(
        &mut self,
        position: &Chess,
        count: usize,
        times: f64,
    ) -> Result<Vec<Judged>, EngineError> {
        let scored = match self.ranked(position)? {
            Some(ranked) => Vec::from_iter(
                ranked.into_iter().map(|it| ScoredMove::new(it.played, score_of(it.fate))),
            ),
            None => {
                self.has_opinions = true;
                self.analyst.unchecked_moves(
                    position,
                    Wanted::Best(count),
                    self.effort.times(times),
                )?
            }
        };
        let judged = |found: ScoredMove| {
            let score = self.for_solver(position.turn(), found.score);
            Judged {
                played: found.played,
                verdict: self.verdict(position, score, found.continuation),
            }
        };
        Ok(scored.into_iter().map(judged).collect())
    }

    /// The verdict that needs no search: of a finished game, or of the tables.
    pub fn known(&self, position: &Chess) -> Result<Option<Verdict>, EngineError> {
        let (score, play) = if position.is_checkmate() {
            (Score::mate_in(0), Vec::new())
        } else if position.is_game_over() {
            (Score(0), Vec::new())
        } else if let Some(ranked) = self.ranked(position)? {
            (score_of(ranked[0].fate), self.table_play(position, &ranked)?)
        } else {
            return Ok(None);
        };
        Ok(Some(self.verdict(position, self.for_solver(position.turn(), score), play)))
    }

    /// The tables' best play. Of the moves that draw, it takes the one that shows the draw soonest.
    fn table_play(&self, start: &Chess, ranked: &[RankedMove]) -> Result<Vec<Move>, EngineError> {
        let is_drawn = ranked[0].fate == Fate::Draw;
        let mut plays = Vec::new();
        for first in ranked.iter().filter(|it| it.fate == ranked[0].fate).take(if is_drawn {
            usize::MAX
        } else {
            1
        }) {
            let (mut play, mut position) =
                (vec![first.played], notation::after(start, first.played));
            while play.len() < LONGEST_PLAY
                && !position.is_game_over()
                && let Some(next) =
                    self.ranked(&position)?.and_then(|ranked| plainest(&position, &ranked))
            {
                play.push(next);
                position.play_unchecked(next);
            }
            plays.push((!position.is_game_over(), !first.played.is_zeroing(), play));
        }
        let plainest = plays
            .into_iter()
            .min_by_key(|(goes_on, is_idle, play)| (*goes_on, *is_idle, play.len()));
        Ok(plainest.map(|(.., play)| play).unwrap_or_default())
    }

    /// The verdict of one search of so many times the effort.
    pub fn glance(&mut self, position: &Chess, times: f64) -> Result<Verdict, EngineError> {
        match self.known(position)? {
            Some(known) => Ok(known),
            None => Ok(self.moves(position, 1, times)?.swap_remove(0).into_verdict()),
        }
    }

    /// The verdict that an analyst would stand by. Unless it is clear at once, the position is
    /// played out and searched backwards, so that the engine knows at the start what it saw at the end.
    pub fn settle(&mut self, start: &Chess) -> Result<Verdict, EngineError> {
        let first = self.glance(start, 1.0)?;
        let is_clear = |verdict: &Verdict| verdict.score.as_centipawns().abs() >= CLEAR;
        if is_clear(&first) || self.known(start)?.is_some() {
            return Ok(first);
        }
        let (mut visited, mut last) = (vec![start.clone()], first.clone());
        let mut has_progress = false;
        while visited.len() <= PLAYOUT.0 && !is_clear(&last) && !last.play.is_empty() {
            let mut position = visited[visited.len() - 1].clone();
            for &m in last.play.iter().take(PLAYOUT.1) {
                has_progress |= m.is_zeroing();
                position.play_unchecked(m);
            }
            if self.known(&position)?.is_some() || visited.contains(&position) {
                break;
            }
            last = self.glance(&position, 0.3)?;
            visited.push(position);
        }
        for position in visited[1..].iter().rev().skip(1) {
            self.glance(position, 0.3)?;
        }
        let mut settled = self.glance(start, 1.0)?;
        // A lead that goes nowhere may be a fortress.
        let size = |verdict: &Verdict| verdict.score.as_centipawns().abs();
        let is_stuck =
            !has_progress && visited.len() > PLAYOUT.0 && size(&last) <= size(&first) + 50;
        let is_of_the_stronger_side = (settled.score > Score(0)) == (self.goal == Goal::Win);
        if is_stuck && is_of_the_stronger_side && (WON..CLEAR).contains(&size(&settled)) {
            settled.standing = Standing::Open;
        }
        let later = notation::positions(start, &settled.play);
        let is_too_deep = |position: &Chess| is_a_long_win(position.board(), self.solver);
        if self.goal == Goal::Win
            && settled.is_missed()
            && later.iter().rev().take(4).any(is_too_deep)
        {
            settled.standing = Standing::Open;
        }
        Ok(settled)
    }

    /// [`Self::settle`] after a move.
    pub fn judge(&mut self, position: &Chess, played: Move) -> Result<Judged, EngineError> {
        Ok(Judged { played, verdict: self.settle(&notation::after(position, played))? })
    }
}

/// Two knights against pawns, or two bishops against a knight. These are often won, in more moves
/// than a search can see, so that its draw says nothing.
fn is_a_long_win(board: &Board, side: Color) -> bool {
    let [own, other] = [side, !side].map(|side| board.by_color(side) & !board.kings());
    let is_pair_of = |men| own.count() == 2 && own.is_subset(men);
    (is_pair_of(board.knights()) && other.any() && other.is_subset(board.pawns()))
        || (is_pair_of(board.bishops()) && other.count() == 1 && other.is_subset(board.knights()))
}

fn score_of(fate: Fate) -> Score {
    match fate {
        Fate::Loss => -PROVED,
        Fate::Draw => Score(0),
        Fate::Win => PROVED,
    }
}

/// The tables' best move. In a drawn position there is one only if it is forced or forces matters.
fn plainest(position: &Chess, ranked: &[RankedMove]) -> Option<Move> {
    let best = ranked.first()?;
    if best.fate != Fate::Draw {
        return best.plies.map(|_| best.played);
    }
    let drawing =
        Vec::from_iter(ranked.iter().filter(|it| it.fate == Fate::Draw).map(|it| it.played));
    let force =
        |m: &Move| (notation::after(position, *m).is_game_over(), m.capture(), m.promotion());
    drawing
        .iter()
        .copied()
        .max_by_key(force)
        .filter(|m| drawing.len() == 1 || force(m) != (false, None, None))
}
