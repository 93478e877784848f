//! The tasks `+` and `=`, with and without tables.

use std::{fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

use crate::{Run, client::Server, column, keymove, project, records};

const RETI: &str = "7K/8/k1P5/7p/8/8/8/8 w - -";
const RETIS_LINE: &str = "Kg7 h4 Kf6 Kb6 Ke5 Kxc6 Kf4";
const SAAVEDRA: &str = "8/8/1KP5/3r4/8/8/8/k7 w - -";
const SAAVEDRAS_CHECKS: &str = "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kb3 Rd3+ Kc2 Rd4";
const SAAVEDRAS_LINE: &str = "c6c7 d5d6 b6b5 d6d5 b5b4 d5d4 b4b3 d4d3 b3c2 d3d4 c7c8r d4a4 c2b3";
const TABLES: &str = "../shared/data/syzygy";
const QUICK: [&str; 6] = ["--engine", "builtin", "--nodes", "400000", "--model", "fast"];

/// The record of `command` on one study.
#[track_caller]
fn study(command: &str, (fen, task, line): (&str, &str, &str), flags: &[&str]) -> Value {
    let given = json!({"fen": fen, "stipulation": task, "moves": line}).to_string();
    records(&[&[command, "-"], flags, &QUICK].concat(), &given).remove(0)
}

fn words(list: &Value) -> String {
    Vec::from_iter(list.as_array().unwrap().iter().map(|it| it.as_str().unwrap())).join(" ")
}

fn themes_of_facts(record: &Value) -> Vec<Value> {
    column(record["answer"]["facts"].as_array().unwrap(), "/kind")
}

#[track_caller]
fn assert_the_classics_come_out(flags: &[&str], basis: &str) {
    let analysed = |fen| records(&[&["analyze", fen], flags, &QUICK].concat(), "").remove(0);
    let [reti, saavedra] = [RETI, SAAVEDRA].map(analysed);
    for (record, task, goal) in [(&reti, "=", "draw"), (&saavedra, "+", "win")] {
        let solution = &record["solution"];
        assert_eq!(
            json!([
                record["stipulation"],
                record["answer"]["goal"],
                solution["status"],
                solution["basis"]
            ]),
            json!([task, goal, "sound", basis])
        );
        assert_eq!(record["rating"]["extrapolated"], true);
        assert!(record["rating"]["value"].as_u64() > Some(1500));
        assert!(record["solvability"]["percentile"].is_number());
        assert!(record["beauty"]["score"].as_f64() > Some(0.0));
    }
    assert!(words(&reti["moves"]).starts_with("h8g7 h5h4 g7f6 a6b6 f6e5"), "{}", reti["moves"]);
    let themes = words(&reti["themes"]);
    assert!(themes.contains("equality") && !themes.contains("crushing"), "{themes}");
    assert!(reti["answer"]["summary"].as_str().unwrap().contains("1.Kg7 has two aims"));
    assert_eq!(words(&saavedra["moves"]), SAAVEDRAS_LINE);
    let summary = saavedra["answer"]["summary"].as_str().unwrap();
    assert!(summary.contains("7.Kb3 threatens Rc1# and attacks the rook on a4."), "{summary}");
    assert!(summary.contains("6.c8=Q? allows a stalemate: 6...Rc4+ 7.Qxc4. 6.c8=R"), "{summary}");
}

#[test]
fn reti_and_saavedra_come_out_of_bare_positions() {
    assert_the_classics_come_out(&[], "engine");
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn full_set_of_tables_proves_reti_and_saavedra() {
    assert_the_classics_come_out(&["--syzygy", TABLES], "tablebase");
}

#[test]
fn a_move_that_fails_is_named_with_its_refutation_and_the_move_that_works() {
    let line = format!("{SAAVEDRAS_CHECKS} c8=Q");
    let solution = &study("solve", (SAAVEDRA, "+", &line), &[])["solution"];
    let failure = &solution["failure"];
    assert_eq!(
        json!([solution["status"], failure["ply"], failure["refutation"], failure["instead"]]),
        json!(["cooked", 11, ["d4c4", "c8c4"], ["c7c8r"]])
    );
    let verified = &study("verify", (RETI, "=", "Kg7 h4 Kg6"), &[])["verification"];
    assert_eq!(json!([verified["verdict"], verified["faults"][0]["ply"]]), json!(["refuted", 3]));
}

#[test]
fn of_two_failures_the_one_that_can_be_mended_comes_first() {
    let solution = &study("solve", (RETI, "+", "Kg7 Ka5 Kh6"), &[])["solution"];
    let failure = &solution["failure"];
    assert_eq!(
        json!([solution["status"], failure["ply"], failure["instead"], solution["note_codes"]]),
        json!(["no-solution", 3, ["c6c7"], ["fails-earlier"]])
    );
}

#[test]
fn a_second_key_cooks() {
    let solution = &study("solve", ("8/8/8/8/8/k7/6PP/7K w - -", "+", "h4"), &[])["solution"];
    assert_eq!(
        json!([solution["status"], solution["duals"][0]["kind"]]),
        json!(["cooked", "dual"])
    );
    assert!(
        words(&solution["keys"]).starts_with("h2h4 ") && words(&solution["keys"]).contains("g2g4")
    );
}

#[test]
fn an_engine_that_sees_no_key_proves_nothing() {
    let solution = &study("solve", (RETI, "+", ""), &[])["solution"];
    assert_eq!(
        json!([solution["status"], solution["note_codes"]]),
        json!(["unknown", ["key-unconfirmed"]])
    );
    let short =
        &study("solve", (SAAVEDRA, "+", SAAVEDRAS_LINE), &["--node-limit", "10"])["solution"];
    assert_eq!(json!([short["status"], short["truncated"]]), json!(["unknown", true]));
}

#[test]
fn the_answer_names_how_a_game_is_saved() {
    for (fen, theme, words) in [
        (
            "7k/7p/8/8/8/8/2q5/K5R1 w - -",
            "stalemate",
            "1.Rg8+ gives up the rook, and 1...Kxg8 is stalemate",
        ),
        ("6k1/6p1/8/7Q/8/7P/qr4PK/r7 w - -", "perpetual-check", "White draws by perpetual check"),
        ("8/8/8/4b3/7p/5k2/8/5K2 w - -", "positional-draw", "the bishop is of the wrong colour"),
    ] {
        let found = records(&[&["analyze", fen][..], &QUICK].concat(), "").remove(0);
        let summary = found["answer"]["summary"].as_str().unwrap();
        assert!(
            summary.contains(words) && themes_of_facts(&found).contains(&json!(theme)),
            "{summary}"
        );
        assert_eq!(found["answer"]["goal"], "draw");
        assert!(found["themes"].as_array().unwrap().contains(&json!("equality")));
    }
}

#[test]
fn a_perpetual_check_is_shown_going_round() {
    let found = study("analyze", ("6k1/6p1/8/7Q/8/8/qr4PP/7K w - -", "=", "Qe8+"), &[]);
    assert_eq!(
        found["answer"]["summary"],
        "White draws by perpetual check: 1...Kh7 2.Qh5+ Kg8 3.Qe8+."
    );
}

#[test]
fn a_line_that_is_found_does_not_play_on_past_the_fortress() {
    let found = study("analyze", ("8/8/8/8/7p/3k4/1b6/4K3 w - -", "'=", ""), &[]);
    let summary = found["answer"]["summary"].as_str().unwrap();
    assert!(summary.contains("the bishop is of the wrong colour"), "{} {summary}", found["moves"]);
}

#[test]
fn a_stalemate_names_every_guard() {
    let line = "Qg7+ Kxg7";
    let found = study("analyze", ("2r1r2k/8/8/8/3K4/8/bn4Q1/8 w - -", "=", line), &[]);
    let summary = found["answer"]["summary"].as_str().unwrap();
    assert_eq!(summary.matches(" guards ").count(), 4, "{summary}");
}

#[test]
fn the_trebuchet_is_a_mutual_zugzwang() {
    let found = study("analyze", ("8/8/4K3/3p4/2kP4/8/8/8 w - -", "+", "Ke5 Kb5 Kxd5"), &[]);
    assert!(themes_of_facts(&found).contains(&json!("mutual-zugzwang")), "{}", found["answer"]);
}

#[test]
fn attempts_are_marked_by_the_goal() {
    let verdict = |fen, task, line, attempt: &str| {
        study("check", (fen, task, line), &["--attempt", attempt])["check"]["verdict"].clone()
    };
    let retis =
        ["Kg7", RETIS_LINE, "Kh7", "Kg7 h4 Kg6"].map(|it| verdict(RETI, "=", RETIS_LINE, it));
    assert_eq!(retis, ["incomplete", "correct", "wrong", "wrong"]);
    let saavedras = ["c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kc3", &format!("{SAAVEDRAS_CHECKS} c8=Q")];
    assert_eq!(
        saavedras.map(|it| verdict(SAAVEDRA, "+", SAAVEDRAS_LINE, it)),
        ["alternative", "wrong"]
    );
}

#[test]
fn an_attempt_ends_with_a_third_repetition_or_a_pawn_that_is_caught() {
    let idle = "c7 Rd6+ Kb5 Rd5+ Kb6 Rd6+ Kb5 Rd5+ Kb6 Rd6+ Kb5";
    let check = &study("check", (SAAVEDRA, "+", SAAVEDRAS_LINE), &["--attempt", idle])["check"];
    assert_eq!(json!([check["verdict"], check["ply"]]), json!(["wrong", 9]));
    let longer = "Kg7 h4 Kf6 Kb6 Ke5 h3 Kd6 h2 c7 Kb7 Kd7";
    let check = &study("check", (RETI, "=", longer), &["--attempt", RETIS_LINE])["check"];
    assert_eq!(json!([check["verdict"], check["basis"]]), json!(["correct", "engine"]));
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn full_set_of_tables_marks_a_wrong_solution_wrong() {
    let flags = ["--attempt", "Kh7 h4 Kg6", "--syzygy", TABLES];
    let check = &study("check", (RETI, "=", "Kh7 h4 Kg6"), &flags)["check"];
    assert_eq!(
        json!([check["verdict"], check["ply"], check["basis"]]),
        json!(["wrong", 1, "tablebase"])
    );
}

#[test]
fn a_win_is_a_fault_where_the_task_is_to_draw() {
    let mate = "7k/7p/6pP/5pP1/5P2/q7/1r6/4R2K w - -";
    let solved = records(
        &[&["solve", mate, "--stipulation", "White to play and draw"][..], &QUICK].concat(),
        "",
    );
    assert_eq!(solved[0]["solution"]["note_codes"], json!(["even-wins"]));
    assert_eq!(
        study("verify", (mate, "=", "Re8+"), &[])["verification"]["verdict"],
        "alternatives"
    );
}

#[test]
fn every_page_says_that_a_verdict_is_an_opinion() {
    let given = format!("[FEN \"{RETI}\"]\n\n{{White to play and draw}} 1. Kg7 h4 2. Kg6 *");
    for (words, said) in [
        ("solve -", "opinion, not a proof"),
        ("verify -", "opinion, not a proof"),
        ("verify - --standard book --format html", "opinion, not a proof"),
        ("solve - --format pgn", "[KeymoveBasis \"engine\"]"),
        ("solve - --format csv", ",engine,"),
    ] {
        let args = Vec::from_iter(words.split(' ').chain(QUICK));
        let printed = keymove(&args, &given).succeeded().stdout;
        assert!(printed.contains(said), "{words}: {printed}");
    }
}

#[test]
fn a_sheet_asks_for_the_draw_and_gives_the_idea() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.html");
    let args =
        ["sheet", RETI, "--stipulation", "=", "--moves", RETIS_LINE, "-o", path.to_str().unwrap()];
    keymove(&[&args[..], &QUICK].concat(), "").succeeded();
    let page = fs::read_to_string(path).unwrap();
    assert!(page.contains("White to play and draw") && page.contains("has two aims"));
}

#[test]
fn the_api_takes_the_task_as_a_sign_or_a_word() {
    let server = Server::start(&["--engine", "builtin", "--model", "fast"]);
    // An unescaped plus is a space in a query.
    for task in ["%2B", "+", "win"] {
        let reply =
            server.post(&format!("solve?first-key&nodes=20000&stipulation={task}"), SAAVEDRA);
        let record: Value = serde_json::from_str(&reply.body).unwrap();
        assert_eq!(
            json!([record["stipulation"], record["solution"]["keys"]]),
            json!(["+", ["c6c7"]]),
            "{task}"
        );
    }
}

fn with_tables(folder: &Path) -> Run {
    let args = ["solve", SAAVEDRA, "--stipulation", "+", "--keys-only", "--format", "jsonl"];
    let mut command = cargo_bin_cmd!("keymove");
    command.env("KEYMOVE_SYZYGY", folder).args(args).args(QUICK).output().unwrap().into()
}

#[test]
fn a_folder_without_whole_tables_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    with_tables(&folder.path().join("none")).refused("cannot be read");
    with_tables(folder.path()).refused("holds no table");
    for size in [0, 100, 80] {
        fs::write(folder.path().join("KQvK.rtbw"), vec![7; size]).unwrap();
        with_tables(folder.path()).refused("KQvK.rtbw is damaged");
    }
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn full_set_with_a_table_missing_proves_nothing_and_with_one_changed_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for table in project().join(TABLES).read_dir().unwrap().map(Result::unwrap) {
        fs::write(folder.path().join(table.file_name()), fs::read(table.path()).unwrap()).unwrap();
    }
    fs::remove_file(folder.path().join("KQvKR.rtbw")).unwrap();
    let solution = &with_tables(folder.path()).succeeded().records()[0]["solution"];
    assert_eq!(
        json!([solution["status"], solution["basis"], solution["note_codes"]]),
        json!(["sound", "engine", ["missing-table"]])
    );
    assert!(solution["notes"][0].as_str().unwrap().ends_with("it lacks KQvKR.rtbw"));

    let changed = folder.path().join("KRvKP.rtbw");
    let mut bytes = fs::read(&changed).unwrap();
    bytes[9000] ^= 1;
    fs::write(changed, bytes).unwrap();
    with_tables(folder.path()).refused("KRvKP.rtbw is damaged");
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn full_set_of_tables_tells_a_loss_of_time_from_a_dual() {
    let solution =
        &study("solve", (SAAVEDRA, "+", SAAVEDRAS_LINE), &["--syzygy", TABLES])["solution"];
    let duals = solution["duals"].as_array().unwrap().iter();
    let duals = Vec::from_iter(duals.map(|it| json!([it["ply"], words(&it["moves"]), it["kind"]])));
    assert_eq!(solution["status"], "sound");
    assert_eq!(
        json!(duals),
        json!([
            [5, "b5b6", "loss-of-time"],
            [7, "b4c3", "transposition"],
            [7, "b4b5", "loss-of-time"],
            [11, "c2b3 c2c3", "loss-of-time"]
        ])
    );
    let none = &study("solve", (RETI, "+", ""), &["--syzygy", TABLES])["solution"];
    assert_eq!(json!([none["status"], none["basis"]]), json!(["no-solution", "tablebase"]));
}

#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn full_set_of_tables_keeps_the_fifty_move_rule_for_games() {
    let late = "8/8/3k4/8/8/8/8/KR6 w - - 98 80";
    let flags = ["--syzygy", TABLES];
    assert_eq!(study("verify", (late, "+", "Rb5"), &flags)["verification"]["wins"], true);
    assert_eq!(study("verify", (late, "", "Rb5"), &flags)["verification"]["wins"], false);
}

#[cfg(unix)]
#[test]
#[ignore = "needs ../shared/data/syzygy"]
fn full_set_of_tables_is_handed_to_an_outside_engine() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, heard) = (folder.path().join("engine"), folder.path().join("heard"));
    let script = format!(
        "#!/bin/sh\ntee -a {} | {}\n",
        heard.display(),
        keymove::tactics::Uci::find_stockfish().expect("Stockfish").display()
    );
    crate::write_program(&engine, &script);
    let args = [
        "solve",
        "7k/ppp5/8/PPP5/8/8/8/7K w",
        "--stipulation",
        "+",
        "--first-key",
        "--nodes",
        "100000",
    ];
    let flags = ["--syzygy", TABLES, "--engine", engine.to_str().unwrap()];
    assert_eq!(records(&[&args[..], &flags].concat(), "")[0]["solution"]["keys"], json!(["b5b6"]));
    let heard = fs::read_to_string(heard).unwrap();
    assert!(heard.contains(&format!("name SyzygyPath value {TABLES}")), "{heard}");
    assert!(heard.contains("name Syzygy50MoveRule value false"), "{heard}");
}
