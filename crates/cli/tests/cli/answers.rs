//! Answers, marks, the author's report and studies, from the command line.

use std::fs;

use serde_json::{Value, json};

use crate::{MORPHY, PUZZLES, column, example, keymove, records};

const FORK: &str = "3r3k/pp4pp/2b5/6N1/8/8/PP3PPP/4R1K1 w - - 0 23";
const BUILTIN: [&str; 4] = ["--engine", "builtin", "--model", "fast"];

fn run(words: &[&str], stdin: &str) -> String {
    keymove(&[words, &BUILTIN].concat(), stdin).succeeded().stdout
}

fn has(list: &Value, item: &str) -> bool {
    list.as_array().is_some_and(|items| items.iter().any(|it| it == item))
}

/// Positions of which Keymove has said false things, each of another kind.
fn bare_positions_are_answered_truly(engine: &str) {
    let analyze = |input: &str| {
        records(&["analyze", "-", "--engine", engine, "--model", "fast"], input).remove(0)
    };
    let says = |record: &Value, pointer: &str, words: &str| {
        assert!(record.pointer(pointer).unwrap().to_string().contains(words), "{words}: {record}");
    };
    let fork = analyze("6k1/5p1p/4p3/4q3/3n4/2Q3P1/PP1N1P1P/6K1 b");
    says(&fork, "/answer/summary", "Ne2+ forks the king and the queen on c3.");
    says(&fork, "/answer/summary", "Black wins the queen");
    assert!(has(&fork["themes"], "fork") && !has(&fork["themes"], "oneMove"));

    let cornered = analyze("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w");
    says(&cornered, "/answer/summary", "The knight on a8 cannot be saved");
    assert!(
        cornered["answer"]["outcome"]["gain"] == 2
            && !has(&cornered["warning_codes"], "only-best-move")
    );

    let elephant = analyze("r1bqkb1r/pppn1ppp/5n2/3N2B1/3P4/8/PP2PPPP/R2QKBNR b KQkq");
    says(&elephant, "/answer/summary", "Black regains the queen and wins a");
    assert!(
        elephant["moves"].as_array().unwrap().len() == 7
            && elephant["answer"]["outcome"]["gain"] == 3
    );

    let lost = "1r2k1r1/pbppRp1p/1bn2P2/8/Q7/B1PB1q2/P4PPP/3R2K1 b - -";
    says(&analyze(lost), "/warnings", "loses whatever it plays");
    let given = analyze(&format!("{lost} pv Kd8;"));
    assert!(given["verification"]["wins"] == false && !has(&given["themes"], "crushing"));

    let albin = analyze("rnbqk1nr/ppp2ppp/8/4P3/1BP5/8/PP2KpPP/RN1Q1BNR b kq");
    says(&albin, "/answer/steps/0/mistakes", "Qxd1+?");
    assert_eq!(albin["answer"]["steps"][0]["accepted"], json!(["f2g1n"]));
    assert_ne!(albin["verification"]["alternatives"][0]["ply"], 1);

    let from_a_game = analyze("r1bq3r/pp1nbkp1/2p1p2p/8/2BP4/1PN3P1/P3QP1P/3R1RK1 w");
    assert!(
        has(&from_a_game["themes"], "mateIn2") && from_a_game["rating"]["extrapolated"] == false
    );

    let two_mates = analyze("6k1/p1p3pp/4N3/1p6/2q1r1n1/2B5/PP4PP/3R1R1K w");
    assert_eq!(two_mates["solution"]["status"], "sound");
    assert_eq!(two_mates["answer"]["steps"][0]["accepted"], json!(["d1d8", "f1f8"]));

    says(&analyze("7k/5Q2/6K1/8/8/8/8/8 b"), "/warnings", "it is stalemate already");
    says(&analyze("7k/6Q1/6K1/8/8/8/8/8 b"), "/warnings", "it is checkmate already");
    assert_eq!(analyze(MORPHY)["rating"]["extrapolated"], true);
}

#[test]
fn bare_positions_are_answered_truly_by_the_builtin_engine() {
    bare_positions_are_answered_truly("builtin");
}

#[test]
#[ignore = "needs Stockfish"]
fn bare_positions_are_answered_truly_by_stockfish() {
    let stockfish = keymove::tactics::Uci::find_stockfish().unwrap();
    bare_positions_are_answered_truly(stockfish.to_str().unwrap());
}

#[test]
fn no_reason_for_hardness_is_one_that_goes_with_easier_puzzles() {
    let all = run(&["analyze", PUZZLES, "--nodes", "3000", "--format", "jsonl"], "");
    assert!(all.contains("seemingly-good-move"));
    assert!(["long-move", "narrow-path", "knight-retreat"].iter().all(|kind| !all.contains(kind)));
}

#[test]
fn every_theme_selects_in_any_spelling() {
    for theme in ["operaMate", "opera-mate", "OPERA_MATE"] {
        let chosen = records(&["rate", PUZZLES, "--model", "fast", "--theme", theme], "");
        assert_eq!(column(&chosen, "/id"), ["opera"]);
    }
}

#[test]
fn an_attempt_comes_from_the_flag_a_column_or_a_field() {
    let marks = |flags: &[&str], input: &str| {
        column(&records(&[&["check", "-"], flags, &BUILTIN].concat(), input), "/check/verdict")
    };
    let row = |attempt| format!("{FORK},Nf7+ Kg8 Nxd8,{attempt}\n");
    let class =
        format!("FEN,Solution,Attempt\n{}{}{}", row("Nf7+ Kg8 Nxd8"), row("Re7"), row("Nf7+"));
    assert_eq!(marks(&[], &class), ["correct", "wrong", "incomplete"]);
    assert_eq!(marks(&["--attempt", "Nf8"], &class), ["illegal"; 3]);
    assert_eq!(
        marks(&[], &json!({ "fen": FORK, "attempt": "g5f7 h8g8 f7d8" }).to_string()),
        ["correct"]
    );
    assert_eq!(
        marks(&[], &json!({ "fen": FORK, "attempt": ["g5f7"] }).to_string()),
        ["incomplete"]
    );
    assert!(keymove(&["check", FORK], "").stderr.contains("it has no attempt"));
    assert!(!run(&["check", FORK, "--attempt", "Re7"], "").contains("Nf7"));
}

#[test]
fn the_authors_report_has_the_worst_faults_first() {
    let manuscript = format!(
        "Id,FEN,Solution\nfine,{FORK},Nf7+ Kg8 Nxd8\ntwo,k7/8/1K6/8/8/8/8/6RR w - -,Rh8#\n\
         <b>wrong,{FORK},Re7\ntypo,{FORK},Nf8\n"
    );
    let report = |format| {
        let words = ["verify", "-", "--standard", "book", "--nodes", "20000", "--format", format];
        keymove(&[&words[..], &BUILTIN].concat(), &manuscript).stdout
    };
    for written in [report("text"), report("html")] {
        let places =
            ["4 exercises checked: 1 sound", "Cannot be read", "Wrong solution", "Second solution"];
        let places = places.map(|heading| written.find(heading).expect(heading));
        assert!(places.is_sorted(), "{written}");
    }
    assert!(report("html").contains("&lt;b&gt;wrong"));
    keymove(&["rate", FORK, "--format", "html"], "").refused("verify --standard book");
}

#[test]
fn a_side_line_is_checked_unless_it_is_a_try() {
    let verdict = |side_line: &str| {
        let pgn = format!(
            "[FEN \"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/3R2K1 w - - 0 1\"]\n\n1. Nc7+ Ke7 ({side_line}) 2. Nxa8 *"
        );
        let words = ["verify", "-", "--standard", "book", "--nodes", "20000"];
        records(&[&words[..], &BUILTIN].concat(), &pgn)[0]["verification"]["verdict"].clone()
    };
    assert_eq!(verdict("1... Kf8 2. Rd8+ Rxd8"), "refuted");
    assert_eq!(verdict("1... Kf8 2. Nb8"), "refuted");
    assert_ne!(verdict("1... Kf8 2. Rd8+? Rxd8"), "refuted");
}

#[test]
fn a_sheet_has_the_task_the_hint_the_idea_and_the_authors_side_lines() {
    let pgn = format!("[FEN \"{FORK}\"]\n\n23. Nf7+ (23. Re8+ {{hasty}} Rxe8) Kg8 24. Nxd8 *");
    let sheet = run(&["sheet", "-", "--format", "html", "--hints"], &pgn);
    let places = [
        "Diagram 1",
        "win a rook",
        "Look for a fork.",
        "forks the king",
        "23.Re8+? Rxe8 (hasty)",
        "The trap: ",
    ];
    assert!(places.map(|words| sheet.find(words).expect(words)).is_sorted());
    assert!(!run(&["sheet", "-", "--format", "html"], &pgn).contains("Look for"));
}

#[test]
fn a_study_has_named_chapters_in_files_of_64() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.pgn");
    let rows = format!(
        "FEN,Solution,my_col2,Result\n{}",
        format!("{FORK},Nf7+ Kg8 Nxd8 b6,x,1-0\n").repeat(66)
    );
    let words = ["rate", "-", "--nodes", "500", "--first-move", "solution", "--format", "study"];
    run(&[&words[..], &["-o", path.to_str().unwrap()]].concat(), &rows);
    let [first, second] = ["class.pgn", "class-2.pgn"]
        .map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!([&first, &second].map(|study| study.matches("[ChapterName ").count()), [64, 2]);
    assert!(second.contains("[ChapterName \"65. White to play and win"), "{second}");
    assert!(
        second.contains("[Result \"*\"]") && !second.contains("my_col2") && !second.contains("b6")
    );
    assert!(second.replace('\n', " ").contains(" $2 {23."), "{second}");
    assert_eq!(records(&["rate", "-", "--model", "fast"], &second).len(), 2);
    keymove(&[&words[..], &BUILTIN].concat(), &rows).refused("with -o FILE");
}

#[test]
fn an_annotated_file_is_the_same_when_it_is_analysed_again() {
    let words = ["rate", "-", "--with", "answer", "--nodes", "2000", "--format", "pgn"];
    let once = run(&words, &example(PUZZLES));
    assert_eq!(once.matches('(').count(), run(&words, &once).matches('(').count());
}

#[cfg(unix)]
#[test]
fn an_engines_options_are_checked_before_any_search() {
    let folder = tempfile::tempdir().unwrap();
    let engine = crate::engine_script(folder.path(), "exit");
    let verify = |engine, option| {
        keymove(&["verify", FORK, "--engine", engine, "--engine-option", option], "")
    };
    verify(engine.to_str().unwrap(), "Hash=256").refused("it has no option Hash");
    verify("builtin", "Hash=256").refused("is for a UCI engine");
    verify("auto", "MultiPV=3").refused("Keymove sets MultiPV");
}
