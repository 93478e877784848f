//! `beauty` and `study beauty`.

use serde_json::json;

use crate::{column, example, keymove, records};

const GAMES: &str = "examples/games.pgn";
const PROBLEMS: &str = "examples/problems.epd";

#[test]
fn the_record_has_the_contracts_fields() {
    let args = ["beauty", "4r1k1/5Npp/8/3Q4/8/8/8/6K1 w - -", "--moves", "Nh6+ Kh8 Qg8+ Rxg8 Nf7#"];
    let beauty = &records(&args, "")[0]["beauty"];
    assert_eq!(
        json!([beauty["score"], beauty["principles"]["economy"], beauty["themes"]["fork"]]),
        json!([4.543, 0.083, 0.462])
    );
    assert!(
        ["games", "compositions"]
            .iter()
            .all(|among| beauty["percentiles"][among].as_f64() > Some(95.0))
    );
    let pgn = keymove(&[&args[..], &["--format", "pgn"]].concat(), "")
        .succeeded()
        .stdout
        .replace('\n', " ");
    assert!(
        pgn.contains("3.Nf7# is a smothered mate.")
            && pgn.contains("[%csl Rg7,Rg8,Rh7] [%cal Gf7h8,Gh6f7]"),
        "{pgn}"
    );
}

#[test]
fn games_give_their_final_mates_and_the_others_are_counted() {
    let run = keymove(&["beauty", GAMES, "--format", "jsonl"], "").succeeded();
    assert!(run.stderr.contains("skipped 2 of 5 records: games that do not end in mate"));
    let found = run.records();
    assert_eq!(
        (&found[2]["setup"]["move"], &found[2]["moves"]),
        (&json!("e7e6"), &json!(["b5d7", "f6d7", "b3b8", "d7b8", "d1d8"]))
    );
    assert_eq!(column(&records(&["beauty", GAMES, "--length", "5"], ""), "/beauty/length"), [5; 3]);
    let mut scores: Vec<f64> =
        found.iter().map(|record| record["beauty"]["score"].as_f64().unwrap()).collect();
    scores.sort_by(|a, b| b.total_cmp(a));
    assert_eq!(
        column(&records(&["beauty", GAMES, "--sort", "beauty", "--top", "2"], ""), "/beauty/score"),
        scores[..2]
    );
    assert_eq!(records(&["beauty", GAMES, "--min-beauty", &scores[1].to_string()], "").len(), 2);

    let short = records(&["beauty", "-"], "1. f3 e5 2. g4 Qh4# 0-1");
    assert_eq!((&short[0]["beauty"]["length"], &short[0]["moves"][0]), (&json!(2), &json!("e7e5")));
    assert!(keymove(&["beauty", "-"], "1. e4 e5 1/2-1/2").succeeded().stdout.is_empty());
    keymove(&["solve", GAMES], "").refused("whole game");
}

#[test]
fn a_resigned_game_is_played_out_on_request() {
    let found = records(&["beauty", GAMES, "--resigned"], "");
    assert_eq!((found.len(), &found[3]["moves"][4]), (4, &json!("d4f3")));
    assert!(found[3]["warnings"][0].as_str().unwrap().contains("7...Nf3#"));
    // Here the loser is to move.
    assert_eq!(
        records(&["beauty", "-", "--resigned"], &example(GAMES).replace("Nxb8\n17. Rd8#", ""))
            .len(),
        4
    );
}

#[test]
fn annotating_keeps_the_whole_game_and_its_comments() {
    let annotate = |input: &str| {
        keymove(&["beauty", "-", "--annotate", "--resigned"], input).succeeded().stdout
    };
    let first = annotate(&example(GAMES));
    let words = first.replace('\n', " ");
    for expected in [
        "1. e4 e5 2. f4",
        "{Both rooks are offered.}",
        "{22.Qf6+ sacrifices the queen.",
        "7. Be2 (7. Be2 Nf3# {",
    ] {
        assert!(words.contains(expected), "{expected} in {words}");
    }
    assert!(!first.contains("[FEN") && annotate(&first) == first);
}

#[test]
fn a_ranking_keeps_stipulations_apart_and_the_unsound_last() {
    let epd = format!("k7/8/1K6/8/8/8/8/6RR w - - dm 1; id \"cooked\";\n{}", example(PROBLEMS));
    let ranked = records(&["beauty", "-", "--sort", "beauty"], &epd);
    assert_eq!(column(&ranked, "/stipulation"), ["#2", "#2", "#2", "#3", "#3", "#5", "#1"]);
    assert_eq!(
        column(&records(&["beauty", "-", "--sort", "beauty", "--top", "1"], &epd), "/id"),
        ["no-castling", "charles-xii", "excelsior"]
    );
    let table = keymove(&["beauty", "-", "--sort", "beauty"], &epd).succeeded().stdout;
    assert!(
        table.contains("Sound #3\ncharles-xii") && table.contains("not proved sound\ncooked"),
        "{table}"
    );
}

#[test]
fn the_study_compares_games_with_compositions() {
    let found = &records(&["study", "beauty", GAMES, PROBLEMS], "")[0];
    assert_eq!((&found["games"]["count"], &found["compositions"]["count"]), (&json!(3), &json!(2)));
    let mean = |group: &str| found[group]["mean"].as_f64().unwrap();
    assert!((found["gap"].as_f64().unwrap() - (mean("compositions") - mean("games"))).abs() < 1e-9);
    keymove(&["study", "beauty", GAMES], "").refused("needs both");
}
