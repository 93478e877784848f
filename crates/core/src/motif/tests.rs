use shakmaty::Position;

use super::{MateKind, bare, mate_kind, motifs};
use crate::Puzzle;

fn sentences(fen: &str, moves: &str) -> String {
    let puzzle = Puzzle::from_text(fen, moves).unwrap();
    let found = motifs(puzzle.position(), puzzle.line(), puzzle.solver());
    found.into_iter().map(|motif| motif.text).collect::<Vec<_>>().join("; ")
}

#[test]
fn motifs_are_told_as_players_tell_them() {
    for (fen, moves, expected) in [
        (
            "4r1k1/5Npp/8/3Q4/8/8/8/6K1 w",
            "Nh6+ Kh8 Qg8+ Rxg8 Nf7#",
            "1.Nh6+ is a double check, from the queen on d5 and the knight on h6; 2.Qg8+ sacrifices the \
             queen; 3.Nf7# is a switchback: the knight returns to f7; 3.Nf7# is a smothered mate; \
             3.Nf7# is a model mate",
        ),
        ("r3k3/8/8/3N4/8/8/8/6K1 w - -", "Nc7+", "1.Nc7+ forks the king and the rook on a8"),
        // The knight can be taken.
        ("r3k3/8/3b4/3N4/8/8/8/6K1 w - -", "Nc7+", ""),
        ("4k3/8/2n5/8/8/8/8/5BK1 w", "Bb5", "1.Bb5 pins the knight on c6 to the king"),
        // The pin is not new.
        ("4k3/8/2n5/8/B7/8/8/6K1 w", "Bb5", ""),
        ("4q3/8/2k5/8/8/8/8/3B2K1 w", "Ba4+", "1.Ba4+ skewers the king and the queen on e8"),
        (
            "k2q4/8/8/8/3B4/8/8/3RK3 w",
            "Bf2",
            "1.Bf2 uncovers an attack by the rook on d1 on the queen on d8",
        ),
        (
            "3R4/k7/8/3r4/8/8/8/1R4K1 w",
            "Rd1",
            "1.Rd1 is an x-ray: it defends the rook on d8 through the rook on d5",
        ),
        ("6k1/5ppp/8/8/8/8/8/K2R4 w", "Rd8#", "1.Rd8# is a back-rank mate; 1.Rd8# is a model mate"),
        ("4r3/7k/8/8/8/8/8/4KB2 w", "Be2", ""),
        ("4r3/8/8/7k/8/8/8/4KB2 w", "Be2+", "1.Be2+ answers check with check"),
        ("8/P7/8/8/8/8/8/K6k w", "a8=R", "1.a8=R underpromotes to a rook"),
    ] {
        assert_eq!(sentences(fen, moves), expected, "{fen}");
    }
    let morphy = sentences("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6 bxa6 b7#");
    assert!(
        morphy.contains("1.Ra6 threatens nothing, but Black is in zugzwang")
            && !morphy.contains("smothered")
    );
}

#[test]
fn mates_are_pure_model_or_ideal() {
    for (fen, kind) in [
        ("R3k3/8/4K3/8/8/8/8/8 b", Some(MateKind::Ideal)),
        ("R3k3/8/4K3/8/8/8/P7/8 b", Some(MateKind::Model)),
        ("R3k3/8/4K3/8/8/8/8/N7 b", Some(MateKind::Pure)),
        // The knight guards f7 a second time.
        ("R3k3/8/4K3/6N1/8/8/8/8 b", None),
        // The rook on g8 would interpose if it were not pinned. A bishop could not.
        ("R5rk/7p/8/8/8/8/8/B6K b", Some(MateKind::Model)),
        ("R5bk/7p/8/8/8/8/8/B6K b", None),
        ("4k3/8/4K3/8/8/8/8/R7 b", None),
    ] {
        let puzzle = Puzzle::from_text(fen, "").unwrap();
        assert_eq!(mate_kind(puzzle.position()), kind, "{fen}");
        assert_eq!(
            bare::is_mated(puzzle.position().board(), puzzle.solver()),
            puzzle.position().is_checkmate()
        );
    }
}
