//! Obstacles, retractions and proof games.

use std::{fs, path::Path};

use keymove_core::{
    notation,
    shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position},
};
use keymove_retro::{USUAL_DEPTH, find_proof_game, obstacle, reaches, retractions};
use rand::{Rng, SeedableRng};

use crate::setup;

/// A random game that favours pawns' moves and captures, so that it promotes and tangles its files.
fn random_game(seed: u64, plies: usize) -> (Vec<Chess>, Vec<Move>) {
    let (mut dice, mut position, mut game) =
        (rand_pcg::Pcg64::seed_from_u64(seed), Chess::new(), Vec::new());
    while game.len() < plies && !position.legal_moves().is_empty() {
        let moves = position.legal_moves();
        let tries = [0; 3].map(|_| moves[dice.random_range(0..moves.len())]);
        let liked = |m: &Move| match seed % 3 {
            0 => m.role() == keymove_core::shakmaty::Role::Pawn,
            1 => m.role() == keymove_core::shakmaty::Role::Knight,
            _ => true,
        };
        game.push(tries.into_iter().find(liked).unwrap_or(tries[0]));
        position.play_unchecked(game[game.len() - 1]);
    }
    (notation::positions(&Chess::new(), &game), game)
}

#[test]
fn no_position_of_a_game_is_illegal() {
    let games = std::env::var("RANDOM_GAMES").map_or(60, |count| count.parse().unwrap());
    for seed in 0..games {
        for position in random_game(seed, 160).0 {
            assert_eq!(
                obstacle(&position.to_setup(EnPassantMode::Legal), USUAL_DEPTH),
                None,
                "{}",
                notation::fen(&position)
            );
        }
    }
}

#[test]
fn the_retractions_are_exactly_the_legal_last_moves() {
    for (positions, game) in (0..40).map(|seed| random_game(seed, 200)) {
        for (pair, played) in positions.windows(2).zip(game) {
            let found = retractions(&pair[1].to_setup(EnPassantMode::Legal));
            assert!(
                found
                    .iter()
                    .any(|last| last.played == played && last.before.board == *pair[0].board()),
                "{}",
                notation::fen(&pair[1])
            );
            for last in found {
                let Ok(before) = last.before.position::<Chess>(CastlingMode::Standard) else {
                    continue;
                };
                assert_eq!(before.play(last.played).unwrap().board(), pair[1].board());
            }
        }
    }
}

#[test]
fn each_kind_of_obstacle_is_put_in_words() {
    for (fen, expected) in [
        ("4k3/8/8/8/8/8/8/8 w - -", "White has no king"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - -", "Black, the side not to move, is in check"),
        ("4k3/8/3N1N2/8/8/8/8/4K3 b - -", "no last move can have given check from d6 and f6"),
        (
            "4k3/8/8/8/8/1B6/PPPPPPPP/4KB2 w - -",
            "White has 8 pawns, and its other men need 1 promotion",
        ),
        (
            "rnbqkbnr/pppppppp/8/8/8/P7/P1PPPPPP/RNBQKBNR b - -",
            "White's pawns need 1 capture to reach their files, and Black has lost 0",
        ),
        (
            "4k3/8/8/8/8/P7/PP6/4K3 w - -",
            "White's pawns cannot all have come from different squares",
        ),
        ("4k3/8/8/8/8/8/8/4K3 w K -", "there is a right to castle with h1"),
        ("4k3/3p4/8/3pP3/8/8/8/4K3 w - d6", "en passant is allowed on d6"),
        ("8/4K1k1/8/8/8/8/1P6/B7 w - -", "the white bishop cannot have reached a1"),
        ("4k3/8/8/8/8/8/PPPPPPPP/2B1KBRR b - -", "the white rook cannot have reached g1"),
        // The queen passed over f2, where the king would have had to take it.
        ("r1b1kbnr/pp1pppp1/n1p5/7p/8/N4P2/PPPPP1PP/1RBQKBqR w Kkq -", ""),
        ("4k3/8/8/8/8/N7/PPPPPPPP/3KQ3 w - -", "the men on d1 and e1 cannot all have got there"),
        (
            "rnbqkbnr/1ppppppp/8/P7/p7/8/1PPPPPPP/RNBQKBNR w - -",
            "no order of captures and promotions",
        ),
        (
            "rnbqkb1r/pppppppp/5n2/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
            "counting the moves shows that White is not to move",
        ),
        ("r3k3/p1p5/Q3K3/8/8/8/8/8 w q -", "Black has no possible last move"),
        // John Mount's board that looks sensible and has no position before it.
        (
            "4Bk2/4QQ2/r1pP1B1p/1p1p2rp/b4n1P/3N2bQ/3K2bp/1BnN3N b - -",
            "no last move can have given check from e7 and f7",
        ),
    ] {
        let found =
            obstacle(&setup(fen), USUAL_DEPTH).map_or(String::new(), |found| found.to_string());
        assert!(
            found.contains(expected) && found.is_empty() == expected.is_empty(),
            "{fen}: {found}"
        );
    }
}

#[test]
fn proof_games_reach_their_positions_rights_and_all() {
    for fen in [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Qkq -",
        "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6",
        // Morphy's game at the opera, before the queen's sacrifice.
        "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -",
    ] {
        let game = find_proof_game(&setup(fen), 5_000_000, None).expect(fen);
        assert_eq!(notation::epd(&notation::positions(&Chess::new(), &game)[game.len()]), fen);
    }
    assert!(!reaches(&[], &setup("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Qkq -")));
    assert_eq!(find_proof_game(&setup("8/4K1k1/8/8/8/8/1P6/B7 w - -"), 100_000, None), None);
}

const TROMP: &str = "../../../shared/data/legality/tromp_10k.tsv";
const SHERLOCK: &str = "../../../shared/data/legality/sherlock_retro.tsv";

/// How many rows of a labelled table are proved illegal, of those that are `wanted`. None that is legal may be.
fn proved_illegal(name: &str, label: usize, wanted: impl Fn(&[&str]) -> bool) -> usize {
    let table = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).expect(name);
    let rows = table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect::<Vec<_>>())
        .filter(|row| wanted(row));
    let proved = rows.filter(|row| obstacle(&setup(row[0]), USUAL_DEPTH).is_some());
    proved.inspect(|row| assert_eq!(row[label], "illegal", "{}", row[0])).count()
}

/// `scripts/write_verdicts.py` made the table.
#[test]
fn crowded_positions_are_told_apart() {
    let illegal = include_str!("labelled.tsv").matches("\tillegal\t").count();
    assert!(illegal >= 15);
    assert_eq!(proved_illegal("tests/retro/labelled.tsv", 1, |_| true), illegal);
}

#[test]
#[ignore = "needs ../shared/data/legality"]
fn full_set_of_tromps_easy_positions() {
    assert_eq!(proved_illegal(TROMP, 3, |row| row[4] == "tromp-filter"), 9077);
}

/// The figures are those of `docs/legality.md`, and change with it.
#[test]
#[ignore = "needs ../shared/data/legality"]
fn full_set_of_tromps_hard_and_legal_positions_and_sherlocks() {
    assert_eq!(proved_illegal(TROMP, 3, |row| row[4] != "tromp-filter"), 377);
    assert_eq!(proved_illegal(SHERLOCK, 1, |_| true), 26);
}
