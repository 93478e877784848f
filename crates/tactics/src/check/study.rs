//! Marking the moves of a study.

use keymove_core::{
    Goal, notation,
    shakmaty::{Move, Position},
};
use keymove_report::{Basis, DualKind, Mistake};

use super::{Marker, Ruling};
use crate::{
    EngineError,
    endgame::attempt::{self, Departure},
};

impl Marker<'_, '_, '_> {
    /// How often the attempt has had this position, by the end of `played`.
    fn occurrences(&self, played: &[Move]) -> usize {
        let positions = notation::positions(self.puzzle.position(), played);
        let last = &positions[played.len()];
        positions.iter().filter(|it| it.board() == last.board() && it.turn() == last.turn()).count()
    }

    /// What is wrong with a move that the line or a detour would let pass.
    pub(super) fn fails_in_study(
        &mut self,
        played: Move,
        is_main: bool,
    ) -> Result<Option<Mistake>, EngineError> {
        let Some(goal) = self.puzzle.study() else { return Ok(None) };
        if goal == Goal::Win && self.occurrences(&[&self.played[..], &[played]].concat()) >= 3 {
            let text =
                format!("{}? draws: the position stands for the third time.", self.name(played));
            self.basis = Some(Basis::Search);
            return Ok(Some(Mistake::new(played.into(), Vec::new(), text)));
        }
        let Some((analyst, _)) = self.engine.as_mut().filter(|_| is_main) else { return Ok(None) };
        Ok(attempt::proved_failure(analyst, goal, &self.position, played)?.map(
            |(mut mistake, basis)| {
                self.basis = Some(basis);
                mistake.text += " The given solution has the same mistake.";
                mistake
            },
        ))
    }

    pub(super) fn judge_in_study(
        &mut self,
        goal: Goal,
        played: Move,
        right: Ruling,
    ) -> Result<Ruling, EngineError> {
        let Some((analyst, effort)) = &mut self.engine else { return Ok(Ruling::Unknown) };
        let (departure, basis) =
            attempt::judge(analyst, (goal, &self.main), &self.position, played, *effort)?;
        // A wrong move is so whatever the moves before it were.
        if self.basis != Some(Basis::Engine) || matches!(departure, Departure::Fails(_)) {
            self.basis = Some(basis);
        }
        Ok(match departure {
            Departure::Works(DualKind::LossOfTime) => Ruling::LosesTime,
            Departure::Works(_) => right,
            Departure::Fails(mistake) => Ruling::Wrong(mistake),
            Departure::InDoubt => Ruling::Unknown,
        })
    }

    /// Another way is followed for as long as the line is, and a detour until it has had time to return.
    pub(super) fn is_over_off_the_line(&self) -> bool {
        let length = self.puzzle.line().len();
        let end = self.detour_from.map_or(length, |ply| ply + length.max(8));
        let is_drawn = attempt::is_harmless(&self.position) || self.occurrences(&self.played) >= 3;
        let is_saved = self.puzzle.study() == Some(Goal::Draw) && is_drawn;
        is_saved || self.position.is_game_over() || self.played.len() + 1 >= end
    }
}
