//! Which findings the summary tells, and the hint that points at them.

use keymove_core::{
    Goal, Theme,
    motif::role_name,
    shakmaty::{Position, Role},
};
use keymove_report::OutcomeKind;

use super::{Story, clauses, picture, study};
use crate::{
    refutation,
    themes::{Finding, Ply},
};

/// The ideas, the most striking first, each with its hint. A move is told by its first.
const IDEAS: [(Theme, &str); 26] = [
    (Theme::DoubleCheck, "Look for a double check."),
    (Theme::Fork, "Look for a fork."),
    (Theme::Skewer, "Look for a skewer."),
    (Theme::DiscoveredCheck, "Look for a discovered check."),
    (Theme::DiscoveredAttack, "Look for a discovered attack."),
    (Theme::Discovery, "Look for a discovered attack."),
    (Theme::Attraction, "Lure a piece to a bad square."),
    (Theme::Deflection, "Draw a defender away."),
    (Theme::Pin, "Use a pin."),
    (Theme::TrappedPiece, "A piece is short of squares."),
    (Theme::CapturingDefender, "Remove a defender."),
    (Theme::DoubleAttack, "Attack two things at once."),
    (Theme::Decoy, "Draw a defender away."),
    (Theme::Undermining, "Remove a defender."),
    (Theme::Interference, "Cut a defender's line."),
    (Theme::RelativePin, "Use a pin."),
    (Theme::Unpin, "Free a man that is pinned."),
    (Theme::XRay, "Look for an x-ray."),
    (Theme::Intermezzo, "Do not take back at once."),
    (Theme::Interposition, "Look at every check."),
    (Theme::MateThreat, "Threaten mate."),
    (Theme::Zugzwang, "What if your opponent had to move?"),
    (Theme::Underpromotion, "A queen is not always best."),
    (Theme::PassedPawn, "Think of your pawns."),
    (Theme::Preparation, "Prepare the move that you want."),
    (Theme::Threat, "Make a threat that cannot be met."),
];

const PARRY: (Theme, &str) = (Theme::Parry, "First see what is threatened.");

/// Those that are told only where little else is.
const LESSER: [(Theme, &str); 11] = [
    (Theme::Simplification, "Would the pawn ending be won?"),
    (Theme::Outnumbering, "Count attackers and defenders."),
    (Theme::Tempo, "The order of the moves matters."),
    (Theme::Clearance, "One of your own men is in the way."),
    (Theme::FreeCapture, "Look at every capture."),
    (Theme::ForcingCheck, "Look at every check."),
    (Theme::Trade, "Look at every capture."),
    (Theme::Opposition, "The king must find the right square."),
    (Theme::KingMarch, "The king must find the right square."),
    PARRY,
    (Theme::EnPassant, "Remember the last move."),
];

/// Those that say what a move takes or gives, and go before its idea.
const OPENERS: [(Theme, &str); 2] = [
    (Theme::Sacrifice, "Look for a sacrifice."),
    (Theme::HangingPiece, "Something is undefended."),
];

/// Winning men is beside the point in a mate.
const OF_MATERIAL: [Theme; 11] = [
    Theme::Fork,
    Theme::Skewer,
    Theme::DoubleAttack,
    Theme::TrappedPiece,
    Theme::HangingPiece,
    Theme::Intermezzo,
    Theme::Tempo,
    Theme::Simplification,
    Theme::RelativePin,
    Theme::FreeCapture,
    Theme::Interposition,
];

const MOST_SENTENCES: usize = 3;

/// Whether the theme says by itself why a line wins.
pub(super) fn is_an_idea(theme: Theme) -> bool {
    IDEAS.iter().chain(&OPENERS[1..]).any(|&(idea, _)| idea == theme)
}

/// A sentence, with the place among the story's findings of the one that it tells.
pub(super) type Told = (usize, String);

/// The sentences on the line's moves, in their order.
pub(super) fn told(story: &Story) -> Vec<Told> {
    let Some(outcome) = &story.conclusion.outcome else { return Vec::new() };
    let first_of = |ply: Ply, themes: &[(Theme, &str)]| {
        let counts = |it: &Finding| {
            let is_idle = outcome.kind == OutcomeKind::Mate && OF_MATERIAL.contains(&it.theme);
            it.is_telling && it.index == ply.index && !is_idle
        };
        themes.iter().find_map(|&(theme, _)| {
            let at = story.findings.iter().position(|it| it.theme == theme && counts(it))?;
            Some((at, clauses::of(&story.findings[at], ply)?))
        })
    };
    let is_save = story.conclusion.goal == Some(Goal::Draw);
    let (mut chief, mut lesser) = (Vec::new(), Vec::new());
    for ply in story.reading.own().filter(|ply| !ply.after.is_checkmate()) {
        let name = name(ply);
        let (opener, idea, aside) =
            (first_of(ply, &OPENERS), first_of(ply, &IDEAS), first_of(ply, &LESSER));
        let is_chief = opener.is_some() || idea.is_some();
        let adds = |(at, _): &Told| {
            opener.is_none()
                || !matches!(story.findings[*at].theme, Theme::FreeCapture | Theme::Trade)
        };
        // A save is first of all a defence, whatever else it does.
        let parry = first_of(ply, &[PARRY]).filter(|_| ply.index == 0 && is_save);
        let idea = parry.or(idea).or(aside.filter(adds));
        let sentence = match (opener, idea) {
            (Some((_, opener)), Some((at, idea))) => {
                let joint =
                    if opener.contains(',') || idea.contains(" and ") { ", and" } else { " and" };
                Some((at, format!("{name} {opener}{joint} {idea}.")))
            }
            (one, other) => one.or(other).map(|(at, clause)| {
                (at, format!("{name} {}{clause}.", unsaid_capture(ply, story.findings[at].theme)))
            }),
        };
        let is_new = |(at, _): &Told| {
            let theme = story.findings[*at].theme;
            let may_repeat = theme == Theme::Fork
                || theme == Theme::ForcingCheck && outcome.kind == OutcomeKind::Mate;
            may_repeat
                || !chief
                    .iter()
                    .chain(&lesser)
                    .any(|(told, _): &Told| story.findings[*told].theme == theme)
        };
        // The move that collects the prize needs no words, whatever else it does.
        let collects = story.reading.is_last(ply) && ply.played.is_capture() && !chief.is_empty();
        let sentence = sentence.filter(|told| is_new(told) && !collects);
        let is_offer = |it: &Finding| it.theme == Theme::Immunity && it.index == ply.index;
        let immunity = story.findings.iter().position(is_offer).filter(|_| !is_chief).map(|at| {
            let text = clauses::immunity(&story.findings[at], ply);
            (
                at,
                if sentence.is_some() {
                    text
                } else {
                    format!("{name} offers the {}. {text}", role_name(ply.role()))
                },
            )
        });
        if is_chief { &mut chief } else { &mut lesser }.extend(sentence);
        if ply.index == 0 { &mut chief } else { &mut lesser }.extend(immunity);
    }
    chief.truncate(MOST_SENTENCES);
    let opens = lesser.first().is_some_and(|told| story.findings[told.0].index == 0);
    // A reader wants a word on the first move, whatever follows.
    let room = match (chief.len(), outcome.kind) {
        (0, _) => 2,
        (1, OutcomeKind::Mate) => 1,
        (told, _) => usize::from(opens && told < MOST_SENTENCES),
    };
    chief.extend(lesser.into_iter().take(room));
    chief.sort_by_key(|&(at, _)| {
        (story.findings[at].index, story.findings[at].theme == Theme::Immunity)
    });
    chief.extend(mate(story).or_else(|| stalemate(story)));
    chief
}

fn name(ply: Ply) -> String {
    refutation::move_name(ply.puzzle.stipulation, ply.before, ply.played)
}

/// "takes the queen and ", before an idea whose words leave a capture of that size out.
fn unsaid_capture(ply: Ply, idea: Theme) -> String {
    use Theme::*;
    let says_it = matches!(
        idea,
        HangingPiece
            | Sacrifice
            | CapturingDefender
            | Undermining
            | Tempo
            | Outnumbering
            | FreeCapture
            | Simplification
            | Trade
    );
    let victim = ply.victim().filter(|&victim| victim != Role::Pawn && !says_it);
    victim.map_or(String::new(), |victim| format!("takes the {} and ", role_name(victim)))
}

/// The sentence on the mate that ends the line, if one does.
pub(super) fn mate(story: &Story) -> Option<Told> {
    let last =
        story.reading.ply(story.reading.length() - 1).filter(|last| last.after.is_checkmate())?;
    let named = story.findings.iter().enumerate().filter(|(_, it)| it.is_telling);
    let named = named.into_iter().find_map(|(at, it)| Some((at, clauses::mate_name(it.theme)?)));
    let plain = story.findings.iter().position(|it| it.theme == Theme::Mate);
    let (at, what) = named.unwrap_or((plain.unwrap_or(usize::MAX), "mate"));
    let name = name(last);
    let how = match last.after.checkers().without(last.to).count() {
        _ if last.after.checkers().more_than_one() => ", by double check",
        1 if !last.played.is_castle() => ", by a discovered check",
        _ => "",
    };
    let net = clauses::net(last.after).map_or(String::new(), |net| format!(": {net}"));
    Some((at, format!("{name} is {what}{how}{net}.")))
}

/// The sentence on the stalemate that a problem asks for, if its line gets there.
fn stalemate(story: &Story) -> Option<Told> {
    let is_asked = story.conclusion.goal == Some(Goal::Stalemate);
    let at = story.findings.iter().position(|it| is_asked && it.theme == Theme::Stalemate)?;
    let last = story.reading.ply(story.findings[at].index)?;
    Some((at, format!("{} is stalemate{}.", name(last), picture::cage(last.after))))
}

pub(super) fn hint(story: &Story, told: &[Told]) -> String {
    let Some(first) = story.reading.ply(0).filter(|_| story.conclusion.outcome.is_some()) else {
        return String::new();
    };
    let hint_of = |theme| {
        let mut all = IDEAS.iter().chain(&LESSER).chain(&OPENERS);
        all.find(|(known, _)| *known == theme).map(|(_, hint)| *hint)
    };
    let themes = told.iter().filter_map(|(at, _)| Some(story.findings.get(*at)?.theme));
    let of_study = story.findings.iter().filter(|_| story.reading.puzzle.study().is_some());
    let of_study = of_study.into_iter().find_map(|it| study::hint(it.theme));
    let idea = of_study.or(themes.into_iter().find_map(hint_of)).map(String::from);
    idea.unwrap_or_else(|| format!("Start with a {} move.", role_name(first.played.role())))
}
