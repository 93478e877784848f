//! `mine` and `study mistakes`.

use std::fs;

use serde_json::{Value, json};

use crate::{column, keymove, records, tactics::quick};

const GAMES: &str = "examples/games.pgn";
/// Black leaves mate in one on move 3, and White misses it. Then White leaves the queen to a knight.
const PUPILS: &str = "[White \"Anna Berg\"]\n[Black \"Cole, Dan\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxe5+ Nxe5 *\n";

/// A game that starts from `fen`.
fn game(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n\n{moves} *\n\n")
}

/// What is mined from `games`, and the reasons for the rest.
fn mined(games: &str, flags: &[&str]) -> (Vec<Value>, String) {
    let usual = [
        "mine", "-", "--engine", "builtin", "--nodes", "60000", "--model", "fast", "--format",
        "jsonl",
    ];
    let run = keymove(&[&usual, flags].concat(), games).succeeded();
    (run.records(), run.stderr)
}

/// After 20...Rc8, the knight forks king and rook.
const FORK: &str = "3r2k1/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b - - 0 20";

#[test]
fn mining_records_the_game_the_move_and_what_the_player_did() {
    let mine = |flags: &[&str]| {
        column(&quick(&[&["mine", "-", "--profile", "coach"], flags].concat(), PUPILS), "/moves/0")
    };
    let found = quick(&["mine", "-"], PUPILS);
    assert_eq!(column(&found, "/moves/0"), ["h5f7"]);
    assert_eq!(
        json!(["player", "ply", "played", "found"].map(|key| &found[0]["origin"][key])),
        json!(["Anna Berg", 6, "h5e5", false])
    );
    assert!(found[0]["themes"].as_array().unwrap().contains(&json!("mateIn1")));
    assert_eq!(found[0]["answer"]["steps"][0]["mistakes"][0]["move"], "h5e5");
    assert!(
        ["rating", "beauty", "verification", "explanation"]
            .iter()
            .all(|section| !found[0][section].is_null())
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
fn lichesss_rules_for_a_candidate_go_by_the_evaluations() {
    let scored = |fen, before, after| {
        mined(&game(fen, &format!("{{[%eval {before}]}} 20... Rc8 {{[%eval {after}]}}")), &[])
    };
    assert_eq!(scored(FORK, "-3.0", "3.5").0[0]["moves"][2], "e7c8");
    let level = FORK.replace("PP3PPP", "PPP1PPPP");
    let ahead = FORK.replace("PP3PPP", "PPPPPPPP");
    let castling = FORK.replace("/6K1", "/4K2R").replace("pp3ppp", "ppq2ppp");
    assert_eq!(scored(&level, "-1.0", "4.5").0.len(), 1);
    for (fen, before, after, reason) in [
        (FORK, "0.5", "4.0", "changed too little"),
        (FORK, "3.5", "60.0", ""),
        (FORK, "-9.0", "1.9", "no move wins"),
        (&level, "-1.0", "3.5", "the win is small"),
        (&ahead, "-1.0", "6.0", "ahead in material"),
        (&castling, "-3.0", "5.0", "may not castle"),
        (FORK, "-3.0", "#5", "no mate within 14"),
    ] {
        let (found, told) = scored(fen, before, after);
        assert!(found.is_empty() && told.contains(reason), "{reason}: {told}");
    }
    let shuffled = game(FORK, "20... Rf8 21. Kh1 Rd8 22. Kg1 Rc8");
    assert!(mined(&shuffled, &[]).1.contains("a position has been repeated"));
}

#[test]
fn a_mate_with_a_slower_win_beside_it_is_no_puzzle() {
    // 21.Re8+ mates in two, but the queen could be taken as well.
    let position = "r5k1/p4ppp/1q6/8/8/2P5/4RPPP/4R1K1 b - - 0 20";
    for flags in [&["--mates-only"][..], &["--mates-only", "--profile", "coach"], &[]] {
        assert_eq!(column(&mined(&game(position, "20... Qb3"), flags).0, "/moves/0"), ["e2e8"]);
        assert_eq!(mined(&game(position, "20... Qb4"), flags).0, [Value::Null; 0], "{flags:?}");
    }
}

#[test]
fn a_coachs_puzzle_ends_with_the_gain_and_refutes_the_games_move() {
    let (found, _) = mined(&game(FORK, "20... Rc8 21. Ne7+ Kh8 22. Nd5"), &["--profile", "coach"]);
    let (origin, answer) = (&found[0]["origin"], &found[0]["answer"]);
    assert_eq!((&found[0]["moves"][2], &answer["outcome"]["gain"]), (&json!("e7c8"), &json!(5)));
    assert_eq!((&origin["kind"], origin.get("for_beginners")), (&json!("chance"), None));

    // With the line's own reply, the later slip is among the mistakes.
    let reply = found[0]["moves"][1].as_str().unwrap();
    let (found, _) =
        mined(&game(FORK, &format!("20... Rc8 21. Ne7+ {reply} 22. Nd5")), &["--profile", "coach"]);
    assert_eq!(found[0]["origin"]["left_with"], "e7d5");
    assert_eq!(found[0]["answer"]["steps"][1]["mistakes"][0]["move"], "e7d5");
}

#[test]
fn a_coach_gets_the_save_that_was_missed() {
    let lost = game("6k1/p5p1/1p3p2/8/8/7P/qr4PK/4Q3 b - - 0 30", "30... b5 31. Qg3");
    let (found, told) = mined(&lost, &["--profile", "coach"]);
    assert_eq!(column(&found, "/origin/kind"), ["save"], "{told}");
    assert_eq!(
        (&found[0]["answer"]["goal"], &found[0]["verification"]["wins"]),
        (&json!("draw"), &json!(false))
    );
    assert!(mined(&lost, &[]).0.is_empty());
}

#[test]
fn one_movers_are_marked_and_few_and_the_best_come_first() {
    let mate = |pawns: &str| {
        game(&format!("3r2k1/5ppp/8/8/8/8/{pawns}/4R1K1 b - - 0 20"), "20... Rd7 21. h3")
    };
    let mates = ["5PPP", "P4PPP", "1P3PPP", "2P2PPP", "PP3PPP"].map(mate).concat();
    let games = mates + &game(FORK, "20... Rc8 21. h3");
    let (found, told) = mined(&games, &["--profile", "coach"]);
    assert_eq!(column(&found, "/origin/for_beginners"), [json!(true), json!(true), Value::Null]);
    assert!(told.contains("3  there are enough one-movers"), "{told}");

    let (best, _) = mined(&games, &["--profile", "coach", "--top", "2"]);
    assert_eq!(column(&best, "/moves/0"), ["d5e7", "e1e8"]);
    assert!(best[0]["origin"]["quality"].as_u64() > best[1]["origin"]["quality"].as_u64());
}

#[test]
fn the_best_are_never_two_of_one_moment() {
    let flags = ["--profile", "coach", "--player", "berg", "--missed", "--blunders"];
    assert_eq!(mined(PUPILS, &flags).0.len(), 2);
    assert_eq!(
        column(&mined(PUPILS, &[&flags[..], &["--top", "2"]].concat()).0, "/moves/0"),
        ["h5f7"]
    );
}

#[test]
fn a_name_that_fits_nobody_gets_the_nearest() {
    let (_, told) = mined(PUPILS, &["--player", "Ana Burg"]);
    assert!(told.contains("the nearest names are \"Anna Berg\""), "{told}");
    assert!(!mined(PUPILS, &["--player", "COLE, dan"]).1.contains("nearest"));
}

#[test]
fn lichesss_csv_has_its_link_and_its_opening_keys() {
    let cells = |site: &str, opening: &str, game: &str| {
        let game = format!("[Site \"{site}\"]\n[Opening \"{opening}\"]\n{game}");
        let flags = [
            "mine",
            "-",
            "--mates-only",
            "--profile",
            "coach",
            "--model",
            "fast",
            "--format",
            "lichess",
        ];
        let row = keymove(&flags, &game).succeeded().stdout.lines().nth(1).unwrap().to_owned();
        row.splitn(9, ',').last().unwrap().to_owned()
    };
    assert_eq!(
        cells(
            "https://lichess.org/abcdEFGH",
            "King's Pawn Game: Réti-Van't Kruijs Attack, Main Line",
            PUPILS
        ),
        "https://lichess.org/abcdEFGH/black#6,Kings_Pawn_Game Kings_Pawn_Game_Reti-Vant_Kruijs_Attack"
    );
    assert_eq!(
        cells("https://lichess.org/abcdEFGH1234/black", "Barnes Opening", "\n1. f3 e5 2. g4 *"),
        "https://lichess.org/abcdEFGH#3,Barnes_Opening Barnes_Opening_Other_variations"
    );
    let late = |number| game(&format!("3r2k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 {number}"), "Rd7");
    assert_eq!(
        cells("https://lichess.org/abcdEFGH", "Ruy Lopez", &late(20)),
        "https://lichess.org/abcdEFGH/black#40,"
    );
    assert_eq!(cells("London", "Ruy Lopez", &late(19)), ",Ruy_Lopez Ruy_Lopez_Other_variations");
}

#[test]
fn the_mistakes_study_pairs_a_later_slip_with_the_move_before_it() {
    let played = |elo, last| {
        format!(
            "[WhiteElo \"{elo}\"]\n{}",
            game(FORK, &format!("20... Rc8 21. Ne7+ Kh8 22. {last}"))
        )
    };
    let games = played(1200, "Nd5") + &played(2100, "Nxc8");
    let found =
        &records(&["study", "mistakes", "-", "--engine", "builtin", "--model", "fast"], &games)[0];
    assert_eq!((&found["later_mistakes"], &found["later_successes"]), (&json!(1), &json!(1)));
    let bands = found["bands"].as_array().unwrap();
    assert_eq!(column(bands, "/from"), [0, 2000]);
    assert_eq!(column(bands, "/later_mistakes"), [1, 0]);
}
