//! How good a mined puzzle is to teach with.

use keymove_core::{Puzzle, Theme};
use keymove_report::{Answer, OutcomeKind, Report};

use super::elo_of;

/// How much each counts: one clear point, a natural wrong move, and a gain that can be seen.
const WEIGHTS: [f64; 3] = [0.4, 0.3, 0.3];
/// What is left of all that in a line of one move, of two, and so on.
const BY_LENGTH: [f64; 5] = [0.5, 1.0, 1.0, 0.85, 0.7];
/// A puzzle suits a player best at so much above the game's rating, and less with every such step from there.
const STRETCH: f64 = 150.0;
const STEP: f64 = 600.0;
const USUAL_PLAYER: f64 = 1400.0;

/// The ideas that a pupil can name, and look for in the next game.
const IDEAS: [Theme; 17] = {
    use Theme::*;
    [
        Fork,
        Skewer,
        Pin,
        RelativePin,
        DoubleAttack,
        DoubleCheck,
        DiscoveredCheck,
        DiscoveredAttack,
        Discovery,
        Attraction,
        Deflection,
        Decoy,
        TrappedPiece,
        CapturingDefender,
        Undermining,
        Interference,
        Intermezzo,
    ]
};

/// From 0 to 100, for a puzzle that has its origin and its answer.
pub(super) fn of(report: &Report, puzzle: &Puzzle, player_rating: Option<i32>) -> Option<u8> {
    let answer = report.answer.as_ref()?;
    let length = BY_LENGTH[puzzle.solver_moves().clamp(1, BY_LENGTH.len()) - 1];
    let parts = [point(answer), lure(report)?, gain(answer)?];
    let merit: f64 = parts.iter().zip(WEIGHTS).map(|(part, weight)| part * weight).sum();
    let elo = elo_of(report, puzzle.solver()).map(f64::from);
    let wanted = player_rating.map(f64::from).unwrap_or(elo.unwrap_or(USUAL_PLAYER) + STRETCH);
    let steps = report.rating.as_ref().map_or(0.0, |it| (f64::from(it.value) - wanted) / STEP);
    Some((100.0 * merit * length * (0.7 + 0.3 * (-steps * steps / 2.0).exp())).round() as u8)
}

fn point(answer: &Answer) -> f64 {
    let themes = |is_told: bool| {
        let facts = answer.facts.iter().filter(move |fact| fact.text.is_some() || !is_told);
        facts.filter_map(|fact| Some((fact.kind.parse::<Theme>().ok()?, fact.ply)))
    };
    let ideas = themes(true).filter(|(it, _)| IDEAS.contains(it) || it.is_mating_pattern()).count();
    let is_plain =
        themes(false).any(|it| matches!(it, (Theme::HangingPiece | Theme::FreeCapture, 1)));
    let gives = themes(false).any(|(theme, _)| theme == Theme::Sacrifice);
    let mates = themes(false).any(|(theme, _)| theme == Theme::Mate);
    let clarity = match ideas {
        1 | 2 => 0.8,
        0 if mates => 0.65,
        0 => 0.25,
        _ => 0.6,
    };
    (clarity + 0.35 * f64::from(gives)).min(1.0) * if is_plain { 0.6 } else { 1.0 }
}

/// No wrong move is more natural than one that a player has made.
fn lure(report: &Report) -> Option<f64> {
    let origin = report.origin.as_ref()?;
    let is_tempting =
        report.explanation.iter().flatten().any(|it| it.kind == "seemingly-good-move");
    let has_mistakes =
        report.answer.as_ref()?.steps.first().is_some_and(|it| !it.mistakes.is_empty());
    Some(match (origin.found, origin.played) {
        (false, Some(_)) => 1.0,
        _ if origin.left_with.is_some() => 0.9,
        _ if is_tempting => 0.7,
        _ if has_mistakes => 0.5,
        _ => 0.0,
    })
}

fn gain(answer: &Answer) -> Option<f64> {
    let outcome = answer.outcome.as_ref()?;
    let is_perpetual = answer.facts.iter().any(|it| it.kind == Theme::PerpetualCheck.tag());
    let worth = match (outcome.kind, outcome.gain) {
        (OutcomeKind::Mate | OutcomeKind::Stalemate | OutcomeKind::Promotion, _) => 1.0,
        (OutcomeKind::Material, 5..) => 1.0,
        (OutcomeKind::Material, 3..) => 0.9,
        (OutcomeKind::Material, _) => 0.7,
        _ if is_perpetual => 0.9,
        _ => 0.3,
    };
    // A reader sees one recapture coming.
    Some(worth * if outcome.continuation.len() > 1 { 0.6 } else { 1.0 })
}

/// Keeps the one-movers of a run to a share of its puzzles.
#[derive(Debug, Default)]
pub(crate) struct Share {
    puzzles: usize,
    one_movers: usize,
}

impl Share {
    /// The reason for which a puzzle is not admitted.
    pub const FULL: &str = "there are enough one-movers";
    /// So many are admitted in any case, or a few games would have none.
    const FIRST: usize = 2;

    /// Counts a puzzle that has been given.
    pub fn count(&mut self, report: &Report) {
        self.puzzles += 1;
        self.one_movers += usize::from(report.origin.as_ref().is_some_and(|it| it.for_beginners));
    }

    /// Whether there is room for it: up to a third for one that was missed, and else a fifth.
    pub fn admits(&self, report: &Report) -> bool {
        report.origin.as_ref().filter(|it| it.for_beginners).is_none_or(|origin| {
            let parts = if origin.found { 5 } else { 3 };
            self.one_movers < Self::FIRST.max((self.puzzles + 1) / parts)
        })
    }
}
