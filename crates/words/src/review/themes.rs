//! What a review calls its themes, and what it advises on each.

use keymove_core::Theme;

/// The words for one theme.
pub(super) struct Named {
    /// As a heading: "Forks".
    pub heading: &'static str,
    /// After a line that shows it: "a fork". It is empty where the line says all.
    pub one: &'static str,
    /// How to find one's own, and how to see the opponent's.
    pub advice: [&'static str; 2],
}

pub(super) fn named(theme: Theme) -> Named {
    let (heading, one, to_find, to_see) = match theme {
        Theme::HangingPiece => (
            "Loose pieces",
            "",
            "After every move of your opponent's, look at each capture that you have, and count the defenders.",
            "Before you move, ask what your opponent's last move attacks, and whether that is defended enough.",
        ),
        Theme::FreeCapture => (
            "Loose pawns",
            "",
            "Count the attackers and defenders of each pawn that you can take. If you see no punishment, take it.",
            "See which of your pawns a move leaves undefended.",
        ),
        Theme::Fork => (
            "Forks",
            "a fork",
            "Note the enemy king and every undefended piece, and look for one move that attacks two of them.",
            "Look at your opponent's checks and knight moves: does one of them attack two things?",
        ),
        Theme::Pin => (
            "Pins",
            "a pin",
            "Look along the lines to the enemy king and queen. A pinned piece guards nothing, and can be attacked again.",
            "Do not count a pinned piece as a defender, and get your king and queen off open lines.",
        ),
        Theme::Skewer => (
            "Skewers",
            "a skewer",
            "When two enemy pieces stand on one line, look for an attack on the one in front.",
            "When your king or queen stands on a line with another piece, see who can get to that line.",
        ),
        Theme::DiscoveredAttack => (
            "Discovered attacks",
            "a discovered attack",
            "When one of your pieces blocks another, try every move of the one in front, checks first.",
            "Look through your opponent's pieces: what would attack you if the one in front moved with a threat?",
        ),
        Theme::Deflection => (
            "Deflections and decoys",
            "a deflection",
            "Find the defender that has two jobs, and force it to do one of them.",
            "When one piece of yours guards two things, see whether a check or a capture can draw it away.",
        ),
        Theme::CapturingDefender => (
            "Removing the defender",
            "removing the defender",
            "When a piece is only just defended, see whether its defender can be taken or cut off first.",
            "When a piece of yours has one defender, see whether that defender can be taken.",
        ),
        Theme::TrappedPiece => (
            "Trapped pieces",
            "a trapped piece",
            "Count the safe squares of an advanced enemy piece. If there are none, attack it.",
            "Keep a way back for each advanced piece, and watch the pawn moves that attack it.",
        ),
        Theme::Intermezzo => (
            "In-between moves",
            "an in-between move",
            "Before you take or take back, look for a check or another capture to put in first.",
            "In an exchange, do not assume that your opponent must take back at once.",
        ),
        Theme::MateThreat => (
            "Threats of mate",
            "a threat of mate",
            "A threat of mate is as forcing as a check: look for one that attacks something else too.",
            "See which moves would threaten to mate you, and what else they would attack.",
        ),
        Theme::Promotion => (
            "Passed pawns",
            "a passed pawn",
            "With a pawn near the end of the board, look at every way to push it or to clear its path.",
            "Watch every far-advanced enemy pawn, and what holds it back.",
        ),
        Theme::MateIn1 => (
            "Mates in one",
            "",
            "Look at every check before you move, even when you have already seen a good move.",
            "Before you move, look at each check that your opponent will have.",
        ),
        Theme::Mate => (
            "Mates in two to four",
            "",
            "When the enemy king has few squares, follow every check to its end, sacrifices too.",
            "When pieces gather near your king, follow each of your opponent's checks to its end.",
        ),
        _ => ("Other tactics", "", "", ""),
    };
    Named { heading, one, advice: [to_find, to_see] }
}

/// The same by a theme's name in a record.
pub(super) fn of_tag(tag: &str) -> Named {
    named(tag.parse().unwrap_or(Theme::Advantage))
}

pub(crate) fn heading_of(tag: &str) -> &'static str {
    of_tag(tag).heading
}
