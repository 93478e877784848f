//! Why a puzzle that has been analysed is not given after all.

use keymove_core::Goal;
use keymove_report::Report;
use keymove_tactics::Score;

/// The highest rating of a one-mover for beginners.
const BEGINNERS: i32 = 1500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    NotUpheld,
    TooHard,
}

impl Fault {
    /// The answer is a second opinion on its line.
    pub fn of(report: &Report) -> Option<Self> {
        let origin = report.origin.as_ref()?;
        if origin.for_beginners && report.rating.as_ref().is_some_and(|it| it.value > BEGINNERS) {
            return Some(Self::TooHard);
        }
        let answer = report.answer.as_ref().filter(|_| report.stipulation.is_none())?;
        let mates = origin.score.parse().is_ok_and(Score::is_winning_mate);
        let before_the_mate = &answer.steps[..answer.steps.len().saturating_sub(mates.into())];
        let has_rivals = before_the_mate.iter().any(|step| step.accepted.len() > 1);
        let wins = report.verification.as_ref().is_some_and(|it| it.wins);
        let is_as_said = answer.goal.is_some_and(|goal| !wins || goal != Goal::Draw);
        (has_rivals || !is_as_said).then_some(Self::NotUpheld)
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::NotUpheld => "a second search does not uphold it",
            Self::TooHard => "it is one move long, and too hard for beginners",
        }
    }
}
