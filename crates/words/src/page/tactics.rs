//! What an engine says of one puzzle.

use keymove_core::{
    Puzzle, notation,
    shakmaty::Chess,
    text::{listed, printable},
};
use keymove_report::{Attribute, Origin, Tree, TreeNode, Verification};

use super::Page;

/// Of more replies to one move, a page gives the first few and a count.
const MOST_BRANCHES: usize = 4;

/// "missed (played 23.Qd2)"
pub(crate) fn outcome(origin: &Origin, puzzle: &Puzzle) -> String {
    match origin.played.and_then(|played| played.to_move(puzzle.position())) {
        None => "the game ended".into(),
        Some(_) if origin.left_with.is_some() => "half found".into(),
        Some(_) if origin.found => "found".into(),
        Some(played) => format!("missed: {}", notation::san(puzzle.position(), played)),
    }
}

pub(crate) fn origin_items(page: &mut Page, origin: &Origin, puzzle: &Puzzle) {
    let player =
        origin.player.as_ref().map_or(String::new(), |player| format!(", {player} to play"));
    page.paragraph(
        "In the game",
        &printable(&format!("game {}{player}; {}", origin.game, outcome(origin, puzzle))),
    );
    if let Some(quality) = origin.quality {
        let level = if origin.for_beginners { "; one move, for beginners" } else { "" };
        page.item("Quality", &format!("{quality} of 100, to teach with{level}"));
    }
}

/// "23.Rd1 (+3.10)", for each alternative.
pub(crate) fn alternatives(found: &Verification, puzzle: &Puzzle) -> Vec<String> {
    let positions = puzzle.positions();
    let named = found.alternatives.iter().filter_map(|other| {
        let position = positions.get(other.ply.checked_sub(1)?)?;
        Some(format!(
            "{} ({})",
            puzzle.numbering().numbered(position, other.played.to_move(position)?),
            printable(&other.score)
        ))
    });
    named.collect()
}

pub(crate) fn verdict(found: &Verification) -> &'static str {
    if let Some(verdict) = found.verdict {
        return verdict.name();
    }
    match (found.unique, found.wins) {
        (true, true) => "unique",
        (true, false) => "unique, no win",
        (false, _) => "not unique",
    }
}

pub(crate) fn verification_items(page: &mut Page, found: &Verification, puzzle: &Puzzle) {
    if found.verdict.is_some() {
        let judge = if found.engine.is_empty() {
            String::new()
        } else {
            format!(" ({})", printable(&found.engine))
        };
        page.item(
            "Verified",
            &format!("{} by the book standard{judge}", page.palette.strong(verdict(found))),
        );
        if found.basis.is_some() {
            page.paragraph("", &super::study::basis_in_words(found.basis, &found.engine));
        }
        return found.faults.iter().for_each(|fault| page.hanging("", &printable(&fault.text), 3));
    }
    let scores = printable(&format!("{} scores the moves {}", found.engine, listed(&found.scores)));
    page.item("Verified", &format!("{}: {scores}", page.palette.strong(verdict(found))));
    if !found.unique {
        page.paragraph(
            "",
            &format!("nearly as good, or better: {}", alternatives(found, puzzle).join(", ")),
        );
    }
}

pub(crate) fn tree_items(page: &mut Page, tree: &Tree, position: &Chess) {
    let class = tree.class.map_or("no class".into(), |class| page.palette.strong(class.name()));
    let sampled = if tree.truncated { "; sampled, so the counts are estimates" } else { "" };
    page.item(
        "Tree",
        &format!("{class}, by {} at depth {}{sampled}", printable(&tree.engine), tree.depth),
    );
    if tree.moves.is_empty() {
        page.item("", "no first move wins at this depth");
    }
    branches(page, position, &tree.moves, 0);
    let figure = |value: f64| {
        format!(
            "{:>9}",
            if value.abs() < 10.0 { (value * 1000.0).round() / 1000.0 } else { value.round() }
        )
    };
    let mut label = "Attributes";
    for (name, attribute) in &tree.attributes {
        let values = match attribute {
            Attribute::One(value) => figure(*value),
            Attribute::PerPly(values) => values.iter().copied().map(figure).collect(),
        };
        page.item(
            std::mem::take(&mut label),
            &format!("{:<21}{values}", printable(&name.replace('_', " "))),
        );
    }
}

fn branches(page: &mut Page, position: &Chess, nodes: &[TreeNode], depth: usize) {
    let indent = "   ".repeat(depth);
    let legal = nodes.iter().filter_map(|node| Some((node, node.played.to_move(position)?)));
    let (mut open, mut ends): (Vec<_>, Vec<_>) =
        legal.partition(|(node, _)| !node.replies.is_empty());
    ends.extend(open.drain(open.len().min(MOST_BRANCHES)..));
    let name = |node: &TreeNode, played| {
        format!("{} ({})", notation::numbered(position, played), printable(&node.score))
    };
    for (node, played) in open {
        page.item("", &format!("{indent}{}", name(node, played)));
        branches(page, &notation::after(position, played), &node.replies, depth + 1);
    }
    if !ends.is_empty() {
        let names: Vec<String> =
            ends.iter().take(MOST_BRANCHES - 1).map(|&(node, played)| name(node, played)).collect();
        let more = if ends.len() > names.len() {
            format!(" and {} more", ends.len() - names.len())
        } else {
            String::new()
        };
        page.item("", &format!("{indent}{}{more}", names.join(", ")));
    }
}
