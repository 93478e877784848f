//! Showing why a move fails.

use keymove_core::{
    color_name, notation,
    shakmaty::{Chess, Color, Move, Position},
};

use super::oracle::{Judged, Verdict};
use crate::{Fate, ending::end_of, refutation::LONGEST_SHOWN};

/// As much of `play` as shows its point: up to the end of the game, or else to the last capture or
/// promotion that comes soon.
pub(crate) fn telling<'a>(position: &Chess, play: &'a [Move]) -> &'a [Move] {
    let positions = notation::positions(position, &play[..play.len().min(LONGEST_SHOWN)]);
    if let Some(end) = positions.iter().position(Position::is_game_over) {
        return &play[..end];
    }
    let soon = &play[..play.len().min(LONGEST_SHOWN - 2)];
    let is_loud = |m: &Move| m.is_capture() || m.is_promotion();
    // A capture is not shown without the recapture.
    let is_over = |at: usize| play.get(at + 1).is_none_or(|next| next.to() != play[at].to());
    let last = (0..soon.len()).rfind(|&at| is_loud(&soon[at]) && is_over(at));
    &play[..last.map_or(1, |at| at + 1).min(play.len())]
}

/// [`telling`], ending with a move of the side that starts, unless the game ends first.
pub(crate) fn with_the_last_word<'a>(position: &Chess, play: &'a [Move]) -> &'a [Move] {
    let shown = telling(position, play);
    match shown.len() {
        plies if plies % 2 == 1 || end_of(position, shown).is_game_over() => shown,
        plies if plies < play.len() => &play[..plies + 1],
        plies => &play[..plies.saturating_sub(1)],
    }
}

/// "6.c8=Q? Rc4+ 7.Qxc4 is stalemate.", and those moves after the first.
pub(crate) fn why_it_fails(position: &Chess, tried: &Judged) -> (Vec<Move>, String) {
    let (side, after) = (position.turn(), notation::after(position, tried.played));
    let play = &tried.verdict.play;
    // In a lost game, men are given away to put off the end.
    let is_gift = |&at: &usize| {
        !play[at].is_capture() && play.get(at + 1).is_some_and(|it| it.to() == play[at].to())
    };
    let gift = (1..play.len())
        .step_by(2)
        .find(is_gift)
        .filter(|_| tried.verdict.fate() == Some(Fate::Loss));
    let shown = with_the_last_word(&after, &play[..gift.unwrap_or(play.len())]);
    let name = notation::numbered(position, tried.played);
    let (line, end) = (notation::numbered_line(&after, shown), end_of(&after, shown));
    let text = match shown {
        [] if end.is_stalemate() => format!("{name}? is stalemate."),
        [] if end.is_insufficient_material() => format!("{name}? leaves too little to mate with."),
        [] => format!("{name}? fails: {}.", result(side, &tried.verdict)),
        _ if end.is_stalemate() => format!("{name}? allows a stalemate: {line}."),
        _ if end.is_checkmate() => format!("{name}? allows mate: {line}."),
        _ => format!("{name}? is met by {line}, and {}.", result(side, &tried.verdict)),
    };
    (shown.to_vec(), text)
}

/// "Black wins", for a verdict that misses the goal of `solver`.
fn result(solver: Color, verdict: &Verdict) -> String {
    match verdict.fate() {
        Some(Fate::Draw) => "it is a draw".into(),
        _ if verdict.score.as_centipawns() > -400 => format!("{} has no win", color_name(solver)),
        _ => format!("{} wins", color_name(!solver)),
    }
}
