//! The final picture of a study: how the win or the draw stands on the board.

use keymove_core::{
    Goal, Theme, color_name,
    motif::{man_on, role_name},
    notation,
    shakmaty::{Chess, Color, Move, Position, Role, attacks},
    text::listed,
};
use keymove_report::OutcomeKind;

use super::clauses;
use crate::{
    Fate,
    builtin::{is_fortress, safe_corner},
    endgame::{Verdict, is_perpetual, telling},
    ending::{GAIN, end_of},
    material::{Spoils, balance},
    themes::Reading,
};

/// With more men left, the armies are not listed.
const MOST_MEN_NAMED: usize = 9;
const LONGEST_SEQUEL: usize = 10;

pub(super) struct Picture {
    pub kind: OutcomeKind,
    pub theme: Option<Theme>,
    /// A mate on the board has its sentence elsewhere.
    pub sentence: Option<String>,
}

/// As much of the best `play` from the line's `end` as shows the result: in a win, until the solver
/// is clearly ahead. There is none if it shows nothing.
pub(super) fn sequel<'a>(solver: Color, goal: Goal, end: &Chess, play: &'a [Move]) -> &'a [Move] {
    let positions = notation::positions(end, &play[..play.len().min(LONGEST_SEQUEL)]);
    let is_quiet = |plies: usize| play.get(plies).is_none_or(|next| !next.is_capture());
    let is_ahead = |&plies: &usize| {
        balance(&positions[plies], solver) >= GAIN && is_quiet(plies) && (plies > 0 || is_quiet(1))
    };
    let shown = telling(end, play);
    let is_loud = |m: &Move| m.is_capture() || m.is_promotion();
    match (0..positions.len()).find(is_ahead).filter(|_| goal == Goal::Win) {
        _ if positions[shown.len()].is_game_over() => shown,
        Some(plies) => &play[..plies],
        None if goal == Goal::Draw && shown.iter().any(is_loud) => shown,
        None => &[],
    }
}

/// `reading` has the line and as much play after it as tells. `verdict` is on the line's end.
pub(super) fn of(reading: &Reading, goal: Goal, verdict: &Verdict) -> Picture {
    let (solver, end, settled) =
        (reading.solver(), reading.end(), &reading.positions[reading.moves.len()]);
    let sequel = &reading.moves[reading.length()..];
    let (side, shown) = (color_name(solver), notation::numbered_line(end, sequel));
    let picture = |kind, theme, sentence: String| Picture { kind, theme, sentence: Some(sentence) };
    let then = |words: String| match sequel {
        [] => keymove_core::text::sentence(&words),
        _ => format!("After {shown}, {words}."),
    };
    if settled.is_checkmate() {
        let sentence = (!sequel.is_empty()).then(|| format!("Mate follows: {shown}."));
        return Picture { kind: OutcomeKind::Mate, theme: None, sentence };
    } else if goal == Goal::Win {
        let promotes = reading.moves.iter().step_by(2).any(|m| m.is_promotion());
        let kind = match Spoils::between(&reading.positions[0], settled, solver).value() {
            GAIN.. if promotes => OutcomeKind::Promotion,
            GAIN.. => OutcomeKind::Material,
            _ => OutcomeKind::Advantage,
        };
        let words = match balance(settled, solver) {
            ..GAIN if verdict.score.is_winning_mate() => format!("{side} forces mate"),
            ..=0 => format!("{side} has a won position"),
            _ => format!("{side} wins{}", armies(settled, solver)),
        };
        return picture(kind, None, then(words));
    }
    if end.is_stalemate() {
        let lead = gift(reading).unwrap_or("It".into());
        let sentence = format!("{lead} is stalemate{}.", cage(end));
        return picture(OutcomeKind::Stalemate, Some(Theme::Stalemate), sentence);
    }
    let last = &reading.positions[(reading.length() - 1) / 2 * 2 + 1];
    let stalemating = last
        .legal_moves()
        .into_iter()
        .find(|&m| m.is_capture() && notation::after(last, m).is_stalemate());
    let if_taken = stalemating.map(|m| {
        format!("{} is stalemate{}", notation::numbered(last, m), cage(&notation::after(last, m)))
    });
    let is_forced = last.legal_moves().len() == 1;
    let has_checks = is_perpetual(last)
        || reading.positions[reading.length()..]
            .iter()
            .any(|it| it.turn() != solver && is_perpetual(it));
    match if_taken {
        Some(words) if is_forced => {
            return picture(OutcomeKind::Stalemate, Some(Theme::Stalemate), format!("{words}."));
        }
        Some(words) if has_checks => {
            let sentence = format!("{side} gives perpetual check, and {words}.");
            return picture(OutcomeKind::Stalemate, Some(Theme::PerpetualCheck), sentence);
        }
        Some(words) => {
            let sentence = format!("{words}. Other moves do not win either.");
            return picture(OutcomeKind::Stalemate, Some(Theme::Stalemate), sentence);
        }
        None => {}
    }
    let later = end_of(end, &verdict.play);
    let stays = balance(&later, solver) == balance(settled, solver) && !later.is_game_over();
    let has_bishop = (settled.board().bishops() & settled.board().by_color(!solver)).any();
    let (theme, words) = if settled.is_stalemate() {
        return picture(
            OutcomeKind::Stalemate,
            Some(Theme::Stalemate),
            then(format!("it is stalemate{}", cage(settled))),
        );
    } else if settled.is_insufficient_material() {
        (None, "neither side can mate".into())
    } else if verdict.fate() == Some(Fate::Win) {
        (None, format!("{side} even wins{}", armies(settled, solver)))
    } else if has_checks && balance(last, solver) < 0 {
        let checks =
            checks_in(end, &verdict.play, solver).map_or(String::new(), |it| format!(": {it}"));
        let sentence = format!("{side} draws by perpetual check{checks}.");
        return picture(OutcomeKind::Draw, Some(Theme::PerpetualCheck), sentence);
    } else if is_fortress(settled.board(), !solver) {
        let why = if has_bishop { ", since the bishop is of the wrong colour" } else { "" };
        (
            Some(Theme::PositionalDraw),
            format!("{side} has a fortress: the king cannot be driven from the corner{why}"),
        )
    } else if let Some(corner) = safe_corner(settled.board(), !solver).filter(|_| has_bishop) {
        let why = format!("the bishop is of the wrong colour for a pawn that promotes on {corner}");
        (Some(Theme::PositionalDraw), format!("{side} holds the draw: {why}"))
    } else if stays && balance(settled, solver) <= -4 {
        let other = color_name(!solver);
        (
            Some(Theme::PositionalDraw),
            format!(
                "it is a positional draw: {other} can make no progress{}",
                armies(settled, !solver)
            ),
        )
    } else {
        (None, format!("{side} holds the draw{}", armies(settled, solver)))
    };
    picture(OutcomeKind::Draw, theme, then(words))
}

/// The next two checks of `play`, if the solver gives nothing else.
fn checks_in(end: &Chess, play: &[Move], solver: Color) -> Option<String> {
    let shown = play.get(..if end.turn() == solver { 3 } else { 4 })?;
    let positions = notation::positions(end, shown);
    let all_check = positions[1..].iter().all(|it| it.turn() == solver || it.is_check());
    all_check.then(|| notation::numbered_line(end, shown))
}

/// "1.Rg8+ gives up the rook, and 1...Kxg8", if the line ends so.
fn gift(reading: &Reading) -> Option<String> {
    let offer = reading.ply(reading.length().checked_sub(2)?).filter(|it| it.index % 2 == 0)?;
    let taking = reading.ply(offer.index + 1)?.played;
    let man = taking.capture().filter(|_| !offer.played.is_capture())?;
    Some(format!(
        "{} gives up the {}, and {}",
        notation::numbered(offer.before, offer.played),
        role_name(man),
        notation::numbered(offer.after, taking)
    ))
}

/// ", with a rook against two pawns", for `side`.
fn armies(position: &Chess, side: Color) -> String {
    let army = |side: Color| {
        let name = |role: Role| match position.board().by_piece(role.of(side)).count() {
            0 => None,
            1 => Some(format!("a {}", role_name(role))),
            count => Some(format!(
                "{} {}s",
                ["two", "three", "four", "five", "six", "seven"][count - 2],
                role_name(role)
            )),
        };
        let men = Vec::from_iter(Role::ALL.into_iter().rev().skip(1).filter_map(name));
        if men.is_empty() { "the bare king".into() } else { listed(men) }
    };
    match position.board().occupied().count() {
        _ if army(side) == army(!side) => String::new(),
        ..=MOST_MEN_NAMED => format!(", with {} against {}", army(side), army(!side)),
        _ => String::new(),
    }
}

/// ": the queen on c2 guards b1, a2 and b2, and the knight on b3 is pinned"
pub(super) fn cage(stalemated: &Chess) -> String {
    let board = stalemated.board();
    let pieces = (stalemated.us() & !board.pawns() & !board.kings()).into_iter();
    let pinned = pieces.filter(|&piece| {
        let has_squares = (board.attacks_from(piece) & !stalemated.us()).any();
        has_squares
            && board.king_of(stalemated.turn()).is_some_and(|king| attacks::ray(king, piece).any())
    });
    let pinned = Vec::from_iter(pinned.map(|piece| man_on(board, piece)));
    let verb = if pinned.len() == 1 { "is" } else { "are" };
    let pins = (!pinned.is_empty()).then(|| format!("{} {verb} pinned", listed(&pinned)));
    let parts = Vec::from_iter(clauses::net(stalemated).into_iter().chain(pins));
    if parts.is_empty() { String::new() } else { format!(": {}", parts.join("; ")) }
}
