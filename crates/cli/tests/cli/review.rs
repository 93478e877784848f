//! `review`.

use std::fs;

use serde_json::{Value, json};

use crate::{
    Run,
    client::{QUICK, Server},
    column, keymove, records,
};

/// White may fork after ...Rc8, and is threatened with mate after ...Re8.
const FORK: &str = "3r2k1/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b - - 0 20";
const BACK_RANK: &str = "r5k1/pp3ppp/8/8/1R6/8/PP3PPP/6K1 b - - 0 20";

fn game(white: &str, day: usize, fen: &str, moves: &str) -> String {
    let date = format!("2025.{:02}.{:02}", 1 + day / 28, 1 + day % 28);
    format!(
        "[White \"{white}\"]\n[Black \"Rival {day}\"]\n[Date \"{date}\"]\n[FEN \"{fen}\"]\n\n{moves} *\n\n"
    )
}

/// A fork found and one missed, a threat met and one overlooked.
fn four_games() -> String {
    [
        game("Berg, Anna", 0, FORK, "20... Rc8 21. Ne7+ Kf8 22. Nxc8"),
        game("Anna Berg", 1, FORK, "20... Rc8 21. h3 Kf8"),
        game("BERG, ANNA", 2, BACK_RANK, "20... Re8 21. Kf1 h6"),
        game("Berg, Anna", 3, BACK_RANK, "20... Re8 21. Rxb7 Re1#"),
    ]
    .concat()
}

fn review(games: &str, flags: &[&str]) -> Run {
    keymove(&[&["review", "-", "--engine", "builtin", "--model", "fast"], flags].concat(), games)
}

fn json_of(games: &str, flags: &[&str]) -> Vec<Value> {
    review(games, &[flags, &["--format", "json"]].concat()).succeeded().records()
}

#[test]
fn chances_threats_and_what_was_allowed_are_counted_once_each() {
    let found = &json_of(&four_games(), &["--player", "anna"])[0];
    assert_eq!((&found["player"], &found["games"]), (&json!("Berg, Anna"), &json!(4)));
    let count = |chances, found| json!({"chances": chances, "found": found});
    assert_eq!(found["themes"], json!({"fork": count(2, 1)}));
    assert_eq!(found["phases"]["endgame"], count(2, 1));
    assert_eq!(found["threats"]["themes"], json!({"mateIn1": count(2, 1)}));
    assert_eq!(found["allowed"]["themes"], json!({"mateIn1": count(1, 1)}));
    let moments = found["moments"].as_array().unwrap();
    assert_eq!(
        column(moments, "/origin/text"),
        [
            "Right. The point is 21.Ne7+ Kf8 22.Nxc8, winning a rook (a fork).",
            "21.h3 misses 21.Ne7+ Kf8 22.Nxc8, winning a rook (a fork).",
            "21.Kf1 meets the threat of mate in 1: 21...Re1#.",
            "21.Rxb7 overlooks the threat of mate in 1: 21...Re1#. 21.Kf1 was better.",
            "21.Rxb7 allows mate in 1: 21...Re1#.",
        ]
    );
    // They are records, which other commands take.
    let lines = String::from_iter(moments.iter().map(|it| format!("{it}\n")));
    assert_eq!(records(&["rate", "-", "--model", "fast"], &lines).len(), 5);
}

#[test]
fn too_few_chances_claim_nothing() {
    let found = &json_of(&four_games(), &["--player", "anna"])[0];
    assert_eq!(
        (&found["strength"], &found["work_on"], found.get("trend")),
        (&Value::Null, &json!([]), None)
    );
    let text = review(&four_games(), &["--player", "anna"]).succeeded().stdout;
    assert!(text.contains("too few chances") && !text.contains('±'), "{text}");
}

#[test]
fn a_pupil_who_learns_to_fork_rises_and_is_shown_the_misses() {
    let played = |day| {
        game(
            "Berg, Anna",
            day,
            FORK,
            if day < 42 { "20... Rc8 21. h3 Kf8" } else { "20... Rc8 21. Ne7+" },
        )
    };
    let games = String::from_iter((0..84).map(played));
    let found = &json_of(&games, &["--nodes", "3000"])[..];
    let [found] = found else { panic!("only one player has enough games") };
    assert_eq!(
        (&found["trend"]["direction"], &found["trend"]["periods"][0]["from"]),
        (&json!("rising"), &json!("2025-01-01"))
    );
    assert!(found["strength"]["sd"].as_i64().unwrap() < 300);
    let focus = &found["work_on"][0];
    assert_eq!(
        (&focus["theme"], &focus["found"], &focus["is_weakness"]),
        (&json!("fork"), &json!(42), &json!(false))
    );
    let example = &found["moments"][focus["examples"][0].as_u64().unwrap() as usize];
    assert_eq!(
        (&example["origin"]["found"], &example["answer"]["steps"][0]["mistakes"][0]["move"]),
        (&json!(false), &json!("h2h3"))
    );
}

#[test]
fn a_name_never_merges_two_players() {
    let games = four_games()
        + &game("Berg, Tom", 4, FORK, "20... h6")
        + &game("Berg, Anna Maria", 5, FORK, "20... h6")
        + &game("Berg", 6, FORK, "20... h6");
    review(&games, &["--player", "berg"])
        .refused("fits several players: \"Berg, Anna\" (4 games), ");
    review(&games, &["--player", "Tim Burg"]).refused("the nearest names are \"Berg, Tom\"");
    assert_eq!(json_of(&games, &["--player", "=berg"])[0]["games"], 1);
    let whole = review(&games, &["--player", "Anna Berg", "--format", "json"]).succeeded();
    assert_eq!(whole.records()[0]["games"], 4);
    assert!(whole.stderr.contains("\"Berg, Anna Maria\" (1 game)"), "{}", whole.stderr);

    assert_eq!(column(&json_of(&games, &["--min-games", "2"]), "/player"), ["Berg, Anna"]);
    review(&games, &[]).refused("nobody has 10 games");
    assert_eq!(json_of(&games, &["--player", "Anna Berg", "--also", "maria"])[0]["games"], 5);
}

#[test]
fn a_folder_is_read_with_each_game_once_and_its_bad_ones_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("spring")).unwrap();
    let bad = game("Berg, Anna", 9, FORK, "20... Rc8 21. Qh5");
    for (name, text) in [
        ("a.pgn", four_games()),
        ("spring/b.PGN", four_games() + &bad),
        ("notes.txt", "?".into()),
        ("._a.pgn", "?".into()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = keymove(
        &[
            "review",
            folder.path().to_str().unwrap(),
            "--player",
            "anna",
            "--engine",
            "builtin",
            "--format",
            "json",
        ],
        "",
    );
    assert_eq!((run.status, &run.records()[0]["games"]), (1, &json!(4)), "{}", run.stderr);
    assert!(
        run.stderr.contains("left out 4 games") && run.stderr.contains("b.PGN:"),
        "{}",
        run.stderr
    );
}

#[test]
fn annotated_games_read_back_and_gain_nothing_a_second_time() {
    let annotate =
        |games: &str| review(games, &["--player", "anna", "--format", "pgn"]).succeeded().stdout;
    let once = annotate(&four_games().replace("21. h3", "21. h3 {my own note}"));
    let flat = once.replace('\n', " ");
    assert!(flat.contains("$2 {my own note} {21.h3 misses") && !flat.contains("Puzzle"), "{once}");
    assert!(
        flat.contains("(21. Ne7+ Kf8 22. Nxc8)") && !flat.contains("meets the threat"),
        "{once}"
    );
    assert_eq!(annotate(&once), once);
}

#[test]
fn the_page_has_the_diagrams_and_keeps_a_name_as_text() {
    let games = four_games().replace("Berg, Anna", "Anna <b>&").replace("Anna Berg", "Anna <b>&");
    let page = review(&games, &["--player", "<b>&", "--format", "html"]).succeeded().stdout;
    assert!(page.contains("Anna &lt;b&gt;&amp;: tactics in 3 games") && !page.contains("Anna <b>"));
    assert!(
        page.contains("aria-label=\"Diagram 1")
            && page.contains("You have just played 21.Rxb7.")
            && page.contains("You played 21.h3. What did you miss?")
    );

    let folder = tempfile::tempdir().unwrap();
    let pdf = folder.path().join("anna.pdf");
    review(&games, &["--player", "<b>&", "-o", pdf.to_str().unwrap()]).succeeded();
    assert!(fs::read(pdf).unwrap().starts_with(b"%PDF"));
}

#[test]
fn the_server_gives_the_same_review() {
    let server = Server::start(&QUICK);
    let served = server.post("review?player=anna&name=-", four_games()).records();
    assert_eq!(served, json_of(&four_games(), &["--player", "anna"]));
    assert_eq!(server.post("review?player=nobody", four_games()).status, 400);
}

#[test]
fn each_fault_is_told_and_none_where_the_game_is_lost_anyway() {
    let texts = |game: &str| {
        let found = &json_of(game, &["--player", "anna"])[0];
        column(found["moments"].as_array().unwrap(), "/origin/text")
    };
    let hung = texts("[White \"Anna\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. d3 Nxh5 *");
    assert_eq!(
        hung,
        ["4.d3 misses mate in 1: 4.Qxf7#.", "4.d3 allows 4...Nxh5, winning the queen."]
    );
    let lost =
        game("Anna", 0, "r5k1/pp3ppp/q7/8/1R6/8/PP3PPP/6K1 b - - 0 20", "20... Re8 21. Rxb7");
    assert_eq!(texts(&lost), [Value::Null; 0]);
}
