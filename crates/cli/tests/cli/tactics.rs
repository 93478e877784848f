//! `verify`, `tree`, `mine` and `study trees`.

use std::fs;

use serde_json::{Value, json};

use crate::{PUZZLES, column, example, keymove, records};

const GAMES: &str = "examples/games.pgn";
const QUICK: [&str; 6] = ["--engine", "builtin", "--nodes", "40000", "--model", "fast"];
const FORK: &str = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -";
/// Black leaves mate in one on move 3, and White misses it. Then White leaves the queen to a knight.
const PUPILS: &str = "[White \"Anna Berg\"]\n[Black \"Cole, Dan\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxe5+ Nxe5 *\n";

fn quick(args: &[&str], stdin: &str) -> Vec<Value> {
    records(&[args, &QUICK].concat(), stdin)
}

#[test]
fn a_bare_fen_gets_its_line_or_is_said_to_hold_no_tactic() {
    let found = &quick(&["analyze", FORK, "--player-rating", "1500"], "")[0];
    assert_eq!(
        (&found["moves"][0], &found["engine"], &found["rating"]["extrapolated"]),
        (&json!("d5c7"), &json!("builtin"), &json!(false))
    );
    let lead = 1500.0 - found["rating"]["value"].as_f64().unwrap();
    assert!(
        (found["rating"]["solving_chance"].as_f64().unwrap()
            - 1.0 / (1.0 + 10_f64.powf(-lead / 400.0)))
        .abs()
            < 1e-3
    );
    let start = &quick(&["rate", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"], "")[0];
    assert!(
        start.get("rating").is_none()
            && start["warnings"][0].as_str().unwrap().contains("holds no tactic")
    );
    keymove(&["verify", FORK, "--engine", "no/such/engine"], "").refused("cannot be started");
}

#[test]
fn verify_lists_alternatives_and_sound_keeps_the_unique() {
    let epd = "6k1/5ppp/8/3q4/2P1P3/8/5PPP/3R2K1 w - - pv cxd5; id \"two\";\nk7/8/1K6/8/8/8/8/6RR w - - pv Rg8#; id \"mate\";";
    let found = quick(&["verify", "-"], epd);
    assert_eq!(column(&found, "/verification/unique"), [false, true]);
    assert_eq!(found[0]["verification"]["alternatives"][0]["ply"], 1);
    assert_eq!(column(&quick(&["rate", "-", "--sound"], epd), "/id"), ["mate"]);
}

#[test]
fn a_tree_comes_as_json_text_and_svg() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("tree.svg").display().to_string();
    let args =
        ["tree", "r4k2/pp3ppp/8/3N4/8/8/PP3PPP/3R2K1 w - -", "--engine", "builtin", "--depth", "3"];
    let tree = &records(&args, "")[0]["tree"];
    assert!(
        tree["attributes"].as_object().unwrap().len() == 20
            && tree["class"].is_string()
            && tree["truncated"] == true
    );
    assert_eq!(
        records(&[&args[..], &["--class-limits", "1,2"]].concat(), "")[0]["tree"]["class"],
        "hard"
    );
    let page = keymove(&[&args[..], &["-o", &picture]].concat(), "").succeeded().stdout;
    assert!(
        page.contains("narrow solution") && fs::read_to_string(picture).unwrap().contains(">1.Nc7"),
        "{page}"
    );
}

#[test]
fn mining_records_the_game_the_move_and_what_the_player_did() {
    let mine = |flags: &[&str]| {
        column(&quick(&[&["mine", "-", "--caution=0"], flags].concat(), PUPILS), "/moves/0")
    };
    let found = quick(&["mine", "-"], PUPILS);
    assert_eq!(column(&found, "/moves/0"), ["h5f7", "c6e5"]);
    assert_eq!(
        json!(["player", "ply", "played", "found"].map(|key| &found[0]["origin"][key])),
        json!(["Anna Berg", 6, "h5e5", false])
    );
    assert!(
        found[0]["themes"].as_array().unwrap().contains(&json!("mateIn1"))
            && found[1]["origin"]["found"] == true
    );
    assert!(
        ["rating", "beauty", "verification", "explanation"]
            .iter()
            .all(|section| !found[1][section].is_null())
    );
    assert_eq!(mine(&["--player", "berg", "--missed"]), ["h5f7"]);
    assert_eq!(mine(&["--player", "Anna Berg", "--blunders"]), ["c6e5"]);
    assert!(mine(&["--player", "Dan Cole", "--missed"]).is_empty());
    assert_eq!(column(&quick(&["mine", "-", "--mates-only"], PUPILS), "/moves/0"), ["h5f7"]);
}

#[test]
fn evaluations_in_comments_replace_the_screening() {
    let level = PUPILS
        .replace("Nf6", "Nf6 {[%eval 0.1]}")
        .replace("Qxe5+", "Qxe5+ {[%eval 0.1]} (4. Qf3 {[%eval -9.0]})");
    assert!(quick(&["mine", "-"], &level).is_empty());
    assert_eq!(quick(&["mine", "-"], &level.replacen("0.1", "#1", 1)).len(), 1);
}

#[test]
fn a_run_drops_duplicates_and_counts_what_it_rejects() {
    let run = keymove(&["mine", "-", "--mates-only", "--format", "lichess"], &PUPILS.repeat(3))
        .succeeded();
    assert!(
        run.stderr.contains("1 puzzle in 3 games")
            && run.stderr.contains("2  an earlier game has the same puzzle"),
        "{}",
        run.stderr
    );
    assert!(run.stdout.starts_with(
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
    ));
    assert_eq!(records(&["rate", "-"], &run.stdout)[0]["moves"], json!(["h5f7"]));

    let ahead = "1. e4 e5 2. Qh5 a6 3. Nf3 b6 4. Nxe5 a5 *";
    let lichess = keymove(&["mine", "-", "--mates-only"], ahead).succeeded();
    assert!(lichess.stdout.is_empty() && lichess.stderr.contains("already ahead in material"));
    assert_eq!(
        column(
            &records(&["mine", "-", "--mates-only", "--profile", "coach"], ahead),
            "/origin/ply"
        ),
        [8]
    );
}

#[test]
fn an_interrupted_run_resumes_with_nothing_lost_or_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let [output, journal] = ["out.csv", "out.csv.resume"].map(|name| folder.path().join(name));
    let mine = |flags: &[&str]| {
        keymove(
            &[
                &["mine", GAMES, "--mates-only", "--model", "fast", "-o", output.to_str().unwrap()],
                flags,
            ]
            .concat(),
            "",
        )
    };
    let whole = (mine(&[]).succeeded().stderr, fs::read_to_string(&output).unwrap());
    assert!(!journal.exists());

    // A run with no time leaves its journal. Add what the first game gives, and half a line.
    assert!(mine(&["--max-time", "0"]).succeeded().stderr.contains("--resume"));
    mine(&["--resume", "--profile", "coach"]).refused("other inputs or settings");
    let first: Vec<Value> = records(&["mine", GAMES, "--mates-only", "--model", "fast"], "")
        .into_iter()
        .filter(|puzzle| puzzle["origin"]["game"] == "1")
        .collect();
    let step = json!({"games": 1, "puzzles": first, "rejected": {"as before": 7}});
    fs::write(
        &journal,
        format!("{}{step}\n{{\"games\": 1, \"puz", fs::read_to_string(&journal).unwrap()),
    )
    .unwrap();
    let resumed = mine(&["--resume"]).succeeded().stderr;
    assert!(!first.is_empty() && !journal.exists() && resumed.contains("7  as before"));
    assert_eq!(
        (resumed.split(';').next(), fs::read_to_string(&output).unwrap()),
        (whole.0.split(';').next(), whole.1)
    );
}

#[test]
fn the_study_cross_validates_and_saves_its_classifier() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("classifier.json").display().to_string();
    let rated = example(PUZZLES)
        .lines()
        .skip(1)
        .take(3)
        .zip([1000, 1900, 2500])
        .map(|(row, rating)| format!("{rating},{row}\n"))
        .collect::<String>();
    let csv = format!("Rating,PuzzleId,FEN,Moves,Source\n{}", rated.repeat(25));
    let found = &quick(
        &["study", "trees", "-", "--count", "60", "--depth", "2", "--save-classifier", &model],
        &csv,
    )[0];
    assert_eq!(
        json!([found["counts"], found["trees"]["accuracy"], found["trees"]["tau"]]),
        json!([[20, 20, 20], 1.0, 1.0])
    );
    let classed =
        quick(&["tree", PUZZLES, "--top", "3", "--depth", "2", "--classifier", &model], "");
    assert_eq!(column(&classed, "/tree/class"), ["easy", "medium", "hard"]);
}
