//! One finding as what its move does: "forks the king and the rook on d8".

use keymove_core::{
    Puzzle, Theme, color_name,
    motif::{self, man_on, role_name},
    notation,
    shakmaty::{Bitboard, Board, Chess, Position, Role, Square, attacks},
    text::listed,
};

use crate::{
    ending::end_of,
    material::Spoils,
    themes::{Finding, Ply},
};

/// "the rook"
fn the(board: &Board, square: Square) -> String {
    format!("the {}", board.role_at(square).map_or("man", role_name))
}

/// The words that follow the move, if the theme has any.
pub(super) fn of(finding: &Finding, ply: Ply) -> Option<String> {
    let (board, defender) = (ply.board(), color_name(ply.after.turn()));
    let man = |square| man_on(board, square);
    // What the square at stake holds for the defender, or else its name.
    let stake = || {
        finding.square.map(|it| if ply.after.us().contains(it) { man(it) } else { it.to_string() })
    };
    let (by, targets) = (finding.by?, &finding.targets[..]);
    let all = || listed(targets.iter().map(|&square| man(square)));
    let taken = || ply.victim().map(role_name);
    let is_king = |square| board.kings().contains(square);
    Some(match (finding.theme, targets) {
        (Theme::Fork, _) => format!("forks {}", all()),
        (Theme::DoubleAttack, _) if targets.iter().any(|&it| is_king(it)) => {
            format!("forks {}", all())
        }
        (Theme::DoubleAttack, _) => format!("attacks {} at once", all()),
        (Theme::Skewer, &[front, rear]) => {
            format!("skewers {} and {} behind it", man(front), man(rear))
        }
        (Theme::Pin | Theme::RelativePin, &[front, rear]) => match finding.square {
            Some(_) => format!(
                "uses a pin: {} cannot take, since {} pins it to {}",
                man(front),
                man(by),
                man(rear)
            ),
            None if by == ply.to => format!("pins {} to {}", man(front), man(rear)),
            None if attacks::between(by, front).contains(ply.from) => {
                format!("lets {} pin {} to {}", man(by), man(front), man(rear))
            }
            None => format!("attacks {}, which is pinned to {}", man(front), man(rear)),
        },
        (Theme::DoubleCheck, _) => {
            let checkers = listed(ply.after.checkers().into_iter().map(man));
            format!("is a double check, from {checkers}")
        }
        (Theme::DiscoveredCheck, _) => {
            format!("uncovers a check from {}{}", man(by), own_attack(ply, targets))
        }
        (Theme::DiscoveredAttack | Theme::Discovery, _) if ply.checks() => {
            format!("gives check and uncovers an attack by {} on {}", man(by), all())
        }
        (Theme::DiscoveredAttack | Theme::Discovery, _) => {
            format!("uncovers an attack by {} on {}{}", man(by), all(), own_attack(ply, targets))
        }
        (Theme::TrappedPiece, _) if by == ply.to => format!("traps {}", all()),
        (Theme::TrappedPiece, _) => format!("leaves {} with no safe square", all()),
        (Theme::Attraction, _) => {
            format!("lures {} to {}", the(board, *targets.first()?), finding.square?)
        }
        (Theme::Deflection | Theme::Decoy, &[guard]) => {
            let square = finding.square?;
            let verb = if is_king(guard) { "draws" } else { "deflects" };
            match board.attacks_from(guard).contains(square) && !is_on_the_way(ply, guard, square) {
                true => format!("{verb} {} away from guarding {}", man(guard), stake()?),
                false => format!("draws {} aside, which opens the way to {square}", man(guard)),
            }
        }
        (Theme::CapturingDefender | Theme::Undermining, _) => {
            format!("removes the {} that guards {}", taken()?, stake()?)
        }
        (Theme::Interference, &[guard])
            if attacks::between(guard, finding.square?).contains(ply.to) =>
        {
            format!("cuts {} off from guarding {}", man(guard), stake()?)
        }
        (Theme::Interference, &[guard]) => {
            format!("makes {defender} cut {} off from guarding {}", man(guard), stake()?)
        }
        (Theme::XRay, &[through]) => {
            format!("is backed by an x-ray: {} sees {} through {}", man(by), ply.to, man(through))
        }
        (Theme::Clearance, _) => format!("clears {} for {}", finding.square?, man(by)),
        (Theme::Intermezzo, &[waiting]) => {
            format!("is an in-between move, before taking back on {waiting}")
        }
        (Theme::Tempo, _) => {
            let check = if ply.checks() { " with check" } else { "" };
            format!("first takes the {}{check}, and {} still falls", taken()?, all())
        }
        (Theme::HangingPiece, _) => format!("takes the {}, which nothing defends", taken()?),
        (Theme::Outnumbering, _) => {
            format!("starts an exchange on {by}, where {defender} runs out of defenders")
        }
        (Theme::Sacrifice, _) if by == ply.to => match (ply.role(), ply.victim()) {
            (Role::Rook, Some(Role::Knight | Role::Bishop)) => "sacrifices the exchange".into(),
            (_, None | Some(Role::Pawn)) => format!("sacrifices {}", the(board, by)),
            (_, Some(victim)) => format!("gives {} for a {}", the(board, by), role_name(victim)),
        },
        (Theme::Sacrifice, _) => format!("leaves {} to be taken", man(by)),
        (Theme::MateThreat, _) => {
            let mate = notation::san(&notation::passed(ply.after)?, *finding.line.first()?);
            let also =
                if targets.is_empty() { String::new() } else { format!(" and attacks {}", all()) };
            format!("threatens {mate}{also}")
        }
        (Theme::Threat, _) => {
            format!("threatens {}", threat(&notation::passed(ply.after)?, finding, ply.puzzle))
        }
        (Theme::Zugzwang, _) => {
            format!(
                "puts {defender} in zugzwang: nothing is threatened, but {defender} has to move"
            )
        }
        (Theme::ForcingCheck, &[mover]) => match finding.square? {
            square if is_king(mover) && square == ply.to && ply.after.legal_moves().len() == 1 => {
                format!("forces the king to take on {square}")
            }
            _ if is_king(mover) => {
                let flights =
                    Vec::from_iter(ply.after.legal_moves().iter().map(|m| m.to().to_string()));
                (flights.len() <= 3).then(|| {
                    format!("drives the king to {}", listed(flights).replace(" and ", " or "))
                })?
            }
            _ if ply.after.legal_moves().len() > 1 => return None,
            square if square == by => format!("forces {} to take", man(mover)),
            square => format!("forces {} to block on {square}", the(board, mover)),
        },
        (Theme::Interposition, &[blocker]) => {
            format!(
                "is blocked on {}, where {} is pinned and falls",
                finding.square?,
                the(board, blocker)
            )
        }
        (Theme::FreeCapture, _) if ply.checks() => format!("takes the {} with check", taken()?),
        (Theme::FreeCapture, _) => format!("takes the {}, and nothing can take back", taken()?),
        (Theme::Preparation, _) => {
            let (&next, &reply) = finding.line.first().zip(finding.line.get(1))?;
            let reply = notation::numbered(&notation::after(ply.before, next), reply);
            format!(
                "must come first: {} at once is met by {reply}",
                notation::numbered(ply.before, next)
            )
        }
        (Theme::Trade, &[taker]) => {
            format!("starts a trade that brings {} to {by}", the(board, taker))
        }
        (Theme::Unpin, _) => format!("unpins {}, which attacks {}", man(by), all()),
        (Theme::Parry, _) if !finding.line.is_empty() => {
            format!(
                "meets the threat of {}",
                threat(&notation::passed(ply.before)?, finding, ply.puzzle)
            )
        }
        (Theme::Parry, _) => format!("stops the threat of mate on {}", finding.square?),
        (Theme::Underpromotion, _) => {
            format!("promotes to a {}, not a queen", role_name(ply.role()))
        }
        (Theme::EnPassant, _) => "takes en passant".into(),
        (Theme::PassedPawn, _) if by != ply.to => {
            format!("gives up a pawn to clear the way for {}", man(by))
        }
        (Theme::PassedPawn, _) if ply.played.is_capture() => format!("makes a passed pawn on {by}"),
        (Theme::PassedPawn, _) => "pushes the passed pawn".into(),
        (Theme::Opposition, _) => "takes the opposition".into(),
        (Theme::KingMarch, _) => format!("heads for {}", all()),
        (Theme::Simplification, _) => "trades into a pawn ending".into(),
        _ => return None,
    })
}

/// ", while attacking the queen on f4": what the man that steps aside does, besides the `uncovered` attack.
fn own_attack(ply: Ply, uncovered: &[Square]) -> String {
    let board = ply.board();
    let pieces = (motif::targets(board, ply.to) & !board.pawns()).into_iter();
    let prey = pieces.filter(|it| !uncovered.contains(it)).max_by_key(|&it| board.role_at(it));
    prey.map_or(String::new(), |it| format!(", while attacking {}", man_on(board, it)))
}

/// Whether the guard itself stands between `square` and a line piece of the side that has moved.
fn is_on_the_way(ply: Ply, guard: Square, square: Square) -> bool {
    let sees = |occupied| ply.board().attacks_to(square, ply.before.turn(), occupied);
    let occupied = ply.board().occupied();
    sees(occupied).without(ply.to).is_empty()
        && (sees(occupied.without(guard)) & !sees(occupied)).any()
}

fn threat(passed: &Chess, finding: &Finding, puzzle: &Puzzle) -> String {
    let (end, shown) =
        (end_of(passed, &finding.line), puzzle.numbering().line(passed, &finding.line));
    let ends_the_game = end.is_checkmate() || !puzzle.has_a_games_aims();
    if ends_the_game || finding.line.iter().any(|m| m.is_promotion()) {
        shown
    } else {
        format!("{shown}, winning {}", Spoils::between(passed, &end, passed.turn()).in_words())
    }
}

/// "The knight cannot be taken: 23...gxf6 24.Qxh7#."
pub(super) fn immunity(finding: &Finding, ply: Ply) -> String {
    let shown = notation::numbered_line(ply.after, &finding.line);
    format!("Taking the {} fails: {shown}.", role_name(ply.role()))
}

/// The name of a mate, with its article.
pub(super) fn mate_name(theme: Theme) -> Option<&'static str> {
    Some(match theme {
        Theme::SmotheredMate => "a smothered mate",
        Theme::BackRankMate => "a back-rank mate",
        Theme::AnastasiaMate => "Anastasia's mate",
        Theme::HookMate => "a hook mate",
        Theme::ArabianMate => "an Arabian mate",
        Theme::BodenMate => "Boden's mate",
        Theme::DoubleBishopMate => "a mate by two bishops",
        Theme::DovetailMate => "a dovetail mate",
        Theme::KillBoxMate => "a kill-box mate",
        Theme::VukovicMate => "Vuković's mate",
        Theme::OperaMate => "an opera mate",
        Theme::BlindSwineMate => "a blind swine mate",
        Theme::TriangleMate => "a triangle mate",
        Theme::SwallowstailMate => "a swallow's tail mate",
        Theme::EpauletteMate => "an epaulette mate",
        Theme::BalestraMate => "a balestra mate",
        Theme::PillsburysMate => "Pillsbury's mate",
        Theme::MorphysMate => "Morphy's mate",
        Theme::CornerMate => "a corner mate",
        _ => return None,
    })
}

/// Why the king of `mated` has no way out: "the bishop on d3 guards the queen".
pub(super) fn net(mated: &Chess) -> Option<String> {
    let (board, winner) = (mated.board(), !mated.turn());
    let (king, checkers) = (board.king_of(mated.turn())?, mated.checkers());
    let reach = |man: Square| {
        let occupied = board.occupied().without(king);
        board.piece_at(man).map_or(Bitboard::EMPTY, |piece| attacks::attacks(man, piece, occupied))
    };
    let field = attacks::king_attacks(king);
    let mut open = checkers.into_iter().fold(field & !mated.us(), |open, man| open & !reach(man));
    let mut parts = Vec::new();
    while let Some(helper) =
        board.by_color(winner).into_iter().max_by_key(|&man| (reach(man) & open).count())
        && (reach(helper) & open).any()
    {
        let held = reach(helper) & open;
        let men = (held & board.occupied()).into_iter().map(|it| {
            if checkers.contains(it) && !board.pawns().contains(it) {
                the(board, it)
            } else {
                man_on(board, it)
            }
        });
        let squares = (held & !board.occupied()).into_iter().map(|square| square.to_string());
        let name = if board.role_at(helper) == Some(Role::King) {
            format!("the king on {helper}")
        } else {
            man_on(board, helper)
        };
        parts.push(format!("{name} guards {}", listed(squares.chain(men))));
        open &= !held;
    }
    let could_take = |man| checkers.first().is_some_and(|it| board.attacks_from(man).contains(it));
    let pinned = mated
        .us()
        .without(king)
        .into_iter()
        .find(|&man| could_take(man) && !checkers.more_than_one());
    parts.extend(pinned.map(|man| format!("{} is pinned", man_on(board, man))));
    if parts.is_empty() && (field & mated.us()).any() {
        parts.push("the king is hemmed in by its own men".into());
    }
    // A stalemate has no check to tell the rest.
    parts.truncate(if checkers.any() { 3 } else { parts.len() });
    let joint = if parts.iter().any(|part| part.contains(" and ")) { "; " } else { ", " };
    let last = parts.pop()?;
    Some(if parts.is_empty() { last } else { format!("{}{joint}and {last}", parts.join(joint)) })
}
