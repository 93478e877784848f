//! Why people miss a puzzle (Bratko, Hristova and Guid, section 24.4).

use keymove_core::{
    Puzzle,
    motif::{self, MotifKind, Played, role_name},
    notation,
    shakmaty::{Bitboard, Chess, Move, Position, Role, Square},
    text::counted,
};
use keymove_report::{Remark, Tree, Verification};

use crate::{Analyst, Effort, EngineError, Score, Wanted};

/// Every kind of explanation that says something about the puzzle itself.
#[rustfmt::skip]
pub const KINDS: [&str; 8] = [
    "backward-move", "knight-retreat", "long-move", "quiet-move", "edge-move", "sacrifice",
    "seemingly-good-move", "narrow-path",
];

/// Whether puzzles with this kind of explanation are rated higher than others of their length.
/// The rest describe a move, and are never given as a reason. `keymove study trees` measures them all.
pub fn goes_with_harder_puzzles(kind: &str) -> bool {
    !matches!(kind, "long-move" | "narrow-path" | "knight-retreat")
}

/// A move of this many squares is long.
const LONG: u32 = 5;
/// So many only moves, or defences that each need one, make a path narrow.
const NARROW: usize = 3;
const MOST_TEMPTATIONS: usize = 2;

/// The solver's moves that are hard to see, and the sacrifices.
pub fn invisible_moves(puzzle: &Puzzle) -> Vec<Remark> {
    let (positions, line) = (puzzle.positions(), puzzle.line());
    let mut found = Vec::new();
    for (index, step) in Played::along(&positions, line).iter().enumerate().step_by(2) {
        // Nobody overlooks a recapture, or the only move.
        let recaptures =
            index > 0 && line[index - 1].is_capture() && line[index - 1].to() == step.played.to();
        if !recaptures && step.before.legal_moves().len() > 1 {
            let (from, to) = notation::squares(step.played);
            let name = puzzle.numbering().numbered(step.before, step.played);
            found.extend(
                oddities(step, from, to).into_iter().map(|(kind, words)| {
                    about(kind, format!("{name} {words}"), index, step.played)
                }),
            );
        }
    }
    let motifs =
        motif::numbered_motifs(puzzle.position(), line, puzzle.solver(), puzzle.numbering());
    for sacrifice in motifs.iter().filter(|motif| motif.kind == MotifKind::Sacrifice) {
        let mut remark = Remark::of_motif(sacrifice, line);
        remark.text += ", and people stop calculating when they lose material";
        found.push(remark);
    }
    found.sort_by_key(|remark| remark.ply);
    found
}

fn about(kind: &str, text: String, index: usize, played: Move) -> Remark {
    let (mut remark, (from, to)) = (Remark::new(kind, text), notation::squares(played));
    (remark.ply, remark.played, remark.arrows) =
        (Some(index + 1), Some(played.into()), vec![format!("{from}{to}")]);
    remark
}

fn oddities(step: &Played, from: Square, to: Square) -> Vec<(&'static str, String)> {
    const EDGE: Bitboard = Bitboard(0xff81_8181_8181_81ff);
    let (role, side) = (step.played.role(), step.side());
    let (man, is_backward) =
        (role_name(role), side.relative_rank(to.rank()) < side.relative_rank(from.rank()));
    let is_piece = !matches!(role, Role::Pawn | Role::King);
    let is_forcing =
        step.after.is_check() || step.played.is_capture() || step.played.is_promotion();
    let is_to_the_edge = is_piece && !is_forcing && EDGE.contains(to) && !EDGE.contains(from);
    let place = if Bitboard::CORNERS.contains(to) { "into the corner" } else { "to the edge" };
    let found = [
        (
            "knight-retreat",
            is_backward && role == Role::Knight,
            "is a knight's retreat, which is easy to overlook".into(),
        ),
        (
            "backward-move",
            is_backward && is_piece && role != Role::Knight,
            format!("takes the {man} backwards, and attackers look forwards"),
        ),
        (
            "long-move",
            from.distance(to) >= LONG,
            format!("goes {} squares, from far outside the action", from.distance(to)),
        ),
        (
            "quiet-move",
            !is_forcing && !step.before.is_check(),
            "neither checks nor captures, and people try forcing moves first".into(),
        ),
        (
            "edge-move",
            is_to_the_edge,
            format!("puts the {man} {place}, where it looks out of play"),
        ),
    ];
    found.into_iter().filter(|(_, holds, _)| *holds).map(|(kind, _, words)| (kind, words)).collect()
}

/// First moves that look as if they win and do not, each with its refutation: the Einstellung effect.
///
/// The suspects are `first_impressions`, the best moves of a two-ply search, and the tree's
/// seemingly good moves. A search with `effort` then judges each.
pub fn seemingly_good_moves(
    analyst: &mut Analyst,
    puzzle: &Puzzle,
    first_impressions: &[Move],
    tree: Option<&Tree>,
    effort: Effort,
) -> Result<Vec<Remark>, EngineError> {
    let (position, Some(&solution)) = (puzzle.position(), puzzle.line().first()) else {
        return Ok(Vec::new());
    };
    let shallow = analyst.unchecked_moves(position, Wanted::Best(2), Effort::depth(2))?;
    let looks_better = shallow
        .iter()
        .take_while(|found| found.played != solution)
        .take(1)
        .map(|found| found.played);
    let is_forcing = |&m: &Move| m.is_capture() || notation::after(position, m).is_check();
    let from_tree = tree
        .iter()
        .flat_map(|tree| &tree.seemingly_good)
        .filter_map(|found| found.played.to_move(position));
    let mut suspects: Vec<Move> = Vec::new();
    for suspect in first_impressions
        .iter()
        .copied()
        .chain(looks_better.filter(is_forcing))
        .chain(from_tree.filter(is_forcing))
    {
        suspects.extend(
            Some(suspect).filter(|suspect| *suspect != solution && !suspects.contains(suspect)),
        );
    }
    let mut found = Vec::new();
    for suspect in suspects.into_iter().take(MOST_TEMPTATIONS) {
        if let (score, Some(reply)) = analyst.try_move(position, suspect, effort)?
            && score < Score::WINNING
        {
            found.push(temptation(position, suspect, reply, score));
        }
    }
    Ok(found)
}

fn temptation(position: &Chess, suspect: Move, reply: Move, score: Score) -> Remark {
    let verb = if score <= -Score::WINNING { "refutes it" } else { "holds" };
    let (tried, answer) = (
        notation::numbered(position, suspect),
        notation::numbered(&notation::after(position, suspect), reply),
    );
    let mut remark = about(
        "seemingly-good-move",
        format!("{tried} looks right, but {answer} {verb} ({score})"),
        0,
        suspect,
    );
    remark.refutation = Some(reply.into());
    remark
}

/// That there is no room for error: in the tree if there is one, else along the verified line.
pub fn narrow_path(
    puzzle: &Puzzle,
    tree: Option<&Tree>,
    verification: Option<&Verification>,
) -> Option<Remark> {
    let first = tree.and_then(|tree| {
        tree.moves
            .iter()
            .find(|node| puzzle.line().first().is_some_and(|&m| node.played == m.into()))
    });
    let defences = first
        .map_or(0, |node| node.replies.iter().filter(|defence| defence.replies.len() == 1).count());
    let only_moves = verification.filter(|found| found.unique).map_or(0, |_| puzzle.solver_moves());
    let text = match (defences, only_moves) {
        (NARROW.., _) => {
            format!("{defences} good defences to the first move each leave exactly one way to win")
        }
        (_, NARROW..) => format!(
            "{} in a row have to be found, and each is the only one that wins",
            counted(only_moves, "move")
        ),
        _ => return None,
    };
    Some(Remark::new("narrow-path", text))
}

/// The Elo formula: the chance that a player solves a puzzle, both rated on the same scale.
///
/// ```
/// assert_eq!((100.0 * keymove_tactics::explain::solving_chance(2000, 1800)).round(), 76.0);
/// ```
pub fn solving_chance(player: i32, puzzle: i32) -> f64 {
    1.0 / (1.0 + 10_f64.powf((f64::from(puzzle) - f64::from(player)) / 400.0))
}
