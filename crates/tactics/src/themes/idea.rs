//! The one heading under which a coach would file a tactic.

use keymove_core::{Puzzle, Theme, shakmaty::Move};

use super::{Finding, find};

/// Each heading with the themes that come under it, the most striking first.
const HEADINGS: [(Theme, &[Theme]); 11] = [
    (Theme::Fork, &[Theme::Fork]),
    (Theme::Skewer, &[Theme::Skewer]),
    (
        Theme::DiscoveredAttack,
        &[Theme::DoubleCheck, Theme::DiscoveredCheck, Theme::DiscoveredAttack, Theme::Discovery],
    ),
    (Theme::Deflection, &[Theme::Deflection, Theme::Attraction, Theme::Decoy]),
    (Theme::Pin, &[Theme::Pin, Theme::RelativePin, Theme::Interposition]),
    (Theme::TrappedPiece, &[Theme::TrappedPiece]),
    (
        Theme::CapturingDefender,
        &[Theme::CapturingDefender, Theme::Undermining, Theme::Interference],
    ),
    (Theme::Fork, &[Theme::DoubleAttack]),
    (Theme::Intermezzo, &[Theme::Intermezzo, Theme::Tempo]),
    (Theme::MateThreat, &[Theme::MateThreat]),
    (Theme::Promotion, &[Theme::Promotion, Theme::PassedPawn]),
];

/// The heading of a line that mates or wins men. `sequel` is the best play after it.
pub(crate) fn chief_idea(puzzle: &Puzzle, sequel: &[Move]) -> Theme {
    let (line, findings) = (puzzle.line(), find(puzzle, sequel));
    let shows = |themes: &[Theme], index: usize| {
        let promotes = |it: &Finding| it.theme == Theme::Promotion;
        let mut here = findings.iter().filter(|it| it.index == index);
        here.any(|it| themes.contains(&it.theme) && (it.is_telling || promotes(it)))
    };
    match line {
        [_] if puzzle.mating_side().is_some() => return Theme::MateIn1,
        _ if puzzle.mating_side().is_some() => return Theme::Mate,
        [only] if only.is_promotion() && !only.is_capture() => return Theme::Promotion,
        _ => {}
    }
    // Whatever else it attacks, taking on one square has won the man, unless a pin lets it.
    if line.iter().all(|m| m.is_capture() && m.to() == line[0].to()) {
        let is_pinned =
            shows(&[Theme::Pin, Theme::RelativePin], 0) && !shows(&[Theme::HangingPiece], 0);
        return if is_pinned { Theme::Pin } else { Theme::HangingPiece };
    }
    let at = |index| HEADINGS.iter().find(|(_, themes)| shows(themes, index));
    (0..line.len()).step_by(2).find_map(at).map_or(Theme::Advantage, |(heading, _)| *heading)
}
