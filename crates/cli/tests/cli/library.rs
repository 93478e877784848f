//! Importing into a library, and reading from it.

use std::fs;

use serde_json::{Value, json};

use crate::{
    Desk, PUZZLES,
    client::{QUICK, Server},
    column, example, kills, project,
};

const SITE: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Themes\n\
    a1,r2k4/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b - - 0 28,d8e8 d5c7 e8d7 c7a8,2345,80,pin short\n\
    a2,6k1/5ppp/8/8/8/r7/5PPP/3R2K1 b - - 0 24,a3a2 d1d8,1234,90,mateIn1 fork\n";

fn ids(records: &[Value]) -> String {
    Vec::from_iter(records.iter().map(|record| record["id"].as_str().unwrap())).join(" ")
}

pub fn starter_table() -> String {
    let packed = fs::read(project().join("models/starter.csv.zst")).unwrap();
    assert!(packed.len() < 300_000);
    String::from_utf8(zstd::decode_all(&packed[..]).unwrap()).unwrap()
}

#[test]
fn a_puzzle_is_stored_once_with_all_its_sources_and_importing_again_adds_nothing() {
    let desk = Desk::new();
    let counts = |command| {
        let counts = &desk.json(command, "")[0];
        ["added", "duplicates", "unchanged", "puzzles"].map(|name| counts[name].as_u64().unwrap())
    };
    assert_eq!(counts("import examples/problems.epd"), [6, 0, 0, 6]);
    assert_eq!(counts("import ./examples/problems.epd"), [0, 0, 6, 6]);
    assert_eq!(counts("import examples/problems.inp --collection Popeye"), [2, 1, 0, 3]);
    let twice = &desk.json("library export --id no-castling", "")[0]["library"];
    let sources = twice["sources"].as_array().unwrap();
    assert_eq!(column(sources, "/collection"), ["problems", "Popeye"]);
    assert_eq!(ids(&desk.json("library export --collection popeye --task #2", "")), "1");

    desk.run("library rename popeye Tourney", "").succeeded();
    desk.run("library remove problems", "").succeeded();
    assert_eq!(desk.json("library list", ""), [json!({ "name": "Tourney", "puzzles": 3 })]);
    desk.run("solve --collection problems", "").refused("it has \"Tourney\"");
}

#[test]
fn a_files_own_ratings_and_themes_select_and_print_without_the_network() {
    let desk = Desk::new();
    desk.run("import -", SITE).succeeded();
    for (selection, found) in [
        ("--rating 2300..2400", "a1"),
        ("--theme fork", "a2"),
        ("--sort rating --reverse --top 1", "a2"),
        ("--theme pin --rating ..2000", ""),
    ] {
        let records = desk.json(&format!("library export {selection}"), "");
        assert_eq!(ids(&records), found);
        assert!(records.iter().all(|record| record.get("rating").is_none()));
    }
    let sheet =
        desk.run("sheet --theme pin --format html --engine builtin --nodes 2000", "").succeeded();
    assert!(sheet.stdout.contains("<small>2345</small>") && !sheet.stdout.contains("1234"));
    let rated = &desk.json("rate --id a1 --model fast", "")[0];
    assert!(
        rated["rating"]["value"].as_i64() < Some(1500)
            && rated["library"]["rating"]["value"] == 2345
    );
    let exported = desk.run("library export --format lichess", "").succeeded().stdout;
    assert!(
        exported.contains("b - - 0 28,d8e8 d5c7 e8d7 c7a8,2345,80,0,0,pin short"),
        "{exported}"
    );
}

#[test]
fn an_import_says_when_a_rating_cannot_be_read() {
    let said = |table: &str| Desk::new().run("import -", table).succeeded().stdout;
    assert!(said(&SITE.replace("2345", "hard")).contains("The Rating of 1 puzzle is no number"));
    assert!(!said(&SITE.replace("2345", "")).contains("Rating"));
}

#[test]
fn a_selection_finds_in_a_library_what_it_finds_in_the_files() {
    let (desk, files) = (Desk::new(), format!("{PUZZLES} examples/problems.epd"));
    desk.run(&format!("import {files}"), "").succeeded();
    for selection in [
        "--task #2,#3",
        "--task tactic --men 20..",
        "--material KRPvKBPP",
        "--author LOYD",
        "--text 'berlin 1852'",
        "--id opera --id indian",
        "--rating 1200..1800 --task tactic",
        "--theme sacrifice --task tactic --sort rating --top 2",
    ] {
        let found = |input: &str| {
            ids(&desk.json(&format!("library export {input} {selection} --model fast"), ""))
        };
        let expected = found(&files);
        assert!(!expected.is_empty() && found("") == expected, "{selection}: {expected}");
    }
    assert_eq!(
        ids(&desk.json(&format!("solve {} --stipulation #3", desk.library()), "")),
        "charles-xii indian"
    );
    let none = desk.run("rate --collection problems --author nobody", "").succeeded();
    assert!(none.stderr.contains("matches no puzzle"));
}

#[test]
fn an_analysis_is_made_once_and_again_only_when_its_settings_change() {
    let desk = Desk::new();
    desk.run("import - --collection site", SITE).succeeded();
    let stored = || desk.json("library export --id a1", "").remove(0);
    assert!(stored().get("rating").is_none());
    let mut rated = desk.json("rate --id a1 --model fast", "").remove(0);
    assert_eq!(stored()["rating"], rated["rating"]);

    // A figure that no network gives shows whether the stored one is used.
    rated["rating"]["value"] = 7.into();
    let library = keymove::library::Library::open(desk.library()).unwrap();
    library.keep_analyses(&[(serde_json::from_value(rated).unwrap(), Vec::new())]).unwrap();
    assert_eq!(desk.json("rate --id a1 --model fast", "")[0]["rating"]["value"], 7);
    assert!(desk.json("legal --id a1", "")[0].get("rating").is_none());
    assert_ne!(desk.json("rate --id a1", "")[0]["rating"]["value"], 7);
    assert!(stored()["rating"]["value"] != 7 && stored().get("legality").is_some());

    desk.run("verify --id a1 --engine builtin --node-limit 1", "").succeeded();
    assert!(stored().get("verification").is_none());
}

#[test]
fn comments_and_variations_come_out_as_they_went_in() {
    let pgn = "[Event \"<b>Test</b>\"]\n[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]\n\n\
        {Zugzwang.} 1. Ra6 $1 bxa6 (1... Bc7 2. Rxa7# {Either way.}) 2. b7# *\n";
    let desk = Desk::new();
    desk.run("import -", pgn).succeeded();
    let export =
        |input| desk.run(&format!("library export {input} --format pgn"), pgn).succeeded().stdout;
    assert!(export("") == export("-") && export("").contains("Either way."));
}

#[test]
fn a_file_that_has_changed_renews_its_puzzles_and_doubles_none() {
    let desk = Desk::new();
    let import = |name: &str, text: &str| {
        fs::write(desk.path(name), text).unwrap();
        let counts =
            desk.json(&format!("import {} --collection site", desk.path(name)), "").remove(0);
        ["added", "duplicates", "updated", "puzzles"].map(|name| counts[name].as_u64().unwrap())
    };
    import("january.csv", SITE);
    let february = SITE.replace("2345", "1111");
    assert_eq!(import("february.csv", &february), [0, 0, 1, 2]);
    assert_eq!(import("february.csv", &february.replace("e8d7", "e8d8")), [0, 0, 1, 2]);
    let found = desk.json("library export --rating 1111..1111", "");
    assert!(found.len() == 1 && found[0]["moves"][1] == "e8d8");
    desk.run("library remove site --id a2", "").succeeded();

    let [one, other] = ["k7/8/K7/8/8/8/8/7R w - - dm 1;\n", "7k/R7/1R6/8/8/8/8/K7 w - - dm 1;\n"];
    assert_eq!(import("mine.epd", one), [1, 0, 0, 2]);
    assert_eq!(import("mine.epd", &format!("{other}{one}")), [1, 0, 1, 3]);
    assert_eq!(ids(&desk.json("library export --collection site --task #1", "")), "1 2");
}

#[test]
fn a_collection_comes_out_with_all_its_rows_and_columns_in_its_own_order() {
    let desk = Desk::new();
    desk.run("import - --collection earlier", SITE).succeeded();
    let table = "PuzzleId,FEN,Moves,Note\n\
        c,k7/8/K7/8/8/8/8/7R w - - 0 1,h1h8,\n\
        b,6k1/5ppp/8/8/8/r7/5PPP/3R2K1 b - - 5 40,a3a2 d1d8,late\n\
        a,k7/8/K7/8/8/8/8/7R w - - 3 9,h1h8,twice\n";
    desk.run("import - --collection book", table).succeeded();
    let exported = desk.run("library export --collection book --format csv", "").succeeded().stdout;
    assert_eq!(exported.lines().count(), 4);
    assert!(
        exported.lines().zip(table.lines()).all(|(row, given)| row.starts_with(given)),
        "{exported}"
    );
}

#[test]
fn bad_records_and_wrong_files_are_named_and_lose_nothing() {
    let desk = Desk::new();
    let run = desk.run("import -", &format!("{SITE}a3,8/8 w,e2e4,1,1,\n"));
    assert!(run.status == 1 && run.stderr.contains("-:4:") && run.stdout.contains("2 new puzzles"));
    desk.run("import examples/games.pgn", "").refused("keymove mine");
    desk.run(&format!("import {PUZZLES} --library {PUZZLES}"), "").refused("not a Keymove library");
    desk.run(&format!("rate {PUZZLES} --format csv -o {}", desk.library()), "")
        .refused("is a library");
    desk.run(&format!("import {}", desk.library()), "").refused("into itself");
    desk.run(&format!("similar {PUZZLES} --library {}", desk.path("typo")), "")
        .refused("no library here");
    desk.run(&format!("rate {PUZZLES} --collection a"), "").refused("within a library");
    desk.run("rate", "").refused("INPUT");

    let mut permissions = fs::metadata(desk.library()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.library(), permissions).unwrap();
    desk.run(&format!("import {PUZZLES}"), "").refused("read-only");
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 1);
    let read = desk.run("rate --collection unsorted --model fast --format jsonl", "").succeeded();
    assert!(read.records().len() == 2 && read.stderr.contains("not remembered"));
}

#[test]
fn the_starter_collection_is_wide_and_comes_when_there_is_nothing_else() {
    let desk = Desk::new();
    let sheet =
        desk.run("sheet --theme fork --count 2 --format html --engine builtin --nodes 2000", "");
    assert_eq!(sheet.succeeded().stdout.matches("<article>").count(), 2);
    let all = desk.json("library export --collection starter", "");
    assert!(all.len() >= 2000 && all.len() + 1 == starter_table().lines().count());
    let ratings =
        Vec::from_iter(all.iter().map(|it| it["library"]["rating"]["value"].as_i64().unwrap()));
    for band in (400..2400).step_by(200) {
        assert!(
            ratings.iter().filter(|it| (band..band + 200).contains(*it)).count() >= 40,
            "{band}"
        );
    }
    for theme in "fork pin skewer discoveredAttack deflection hangingPiece mateIn1 mateIn2 mateIn3 backRankMate sacrifice promotion".split(' ') {
        let has_it = |it: &&Value| it["library"]["themes"].as_array().unwrap().contains(&theme.into());
        assert!(all.iter().filter(has_it).count() >= 30, "{theme}");
    }
}

#[test]
fn what_was_acknowledged_survives_a_kill() {
    let survived = kills::survive(Desk::new().0.path(), &starter_table(), 100, 6);
    assert_eq!(survived.kills, [3, 3]);
}

#[test]
fn the_server_and_the_command_line_share_a_library() {
    let desk = Desk::new();
    let server = Server::start(&[&QUICK[..], &["--library", &desk.library()]].concat());
    assert_eq!(server.post("import?collection=site", SITE).records()[0]["added"], 2);
    desk.run("pupil add Anna", "").succeeded();
    assert_eq!(ids(&server.post("convert?from-library&rating=..2000", "").records()), "a2");
    let next = server.post("pupil/next?pupil=anna", "").records().remove(0);
    let marked = server.post("check?id=a2&attempt=Rd8&pupil=Anna", "").records().remove(0);
    assert!(next["id"] == "a2" && marked["check"]["solved"] == true);
    assert_eq!(server.post("pupil/import?pupil=Anna", "Puzzle,Solved\na1,no\n").status, 200);
    desk.run(&format!("library backup {}", desk.path("copy")), "").succeeded();
    let history = desk.json(&format!("pupil history Anna --library {}", desk.path("copy")), "");
    assert_eq!(column(&history, "/solved"), [true, false]);
    desk.run("pupil add 'John Smith'", "").succeeded();
    assert_eq!(server.post("pupil/record?pupil=John&puzzle=a1&solved=false", "").status, 400);
    let john = server.post("pupil/record?pupil=john smith&puzzle=a1&solved=false", "").records();
    assert!(john[0]["rating"]["attempts"] == 1 && john[0]["rating"]["solved"] == 0);
    assert_eq!(server.ask("GET /api/v1/pupil/remove?pupil=Anna", "", "").status, 405);
    assert_eq!(server.post(&format!("library/list?library={}", desk.path("copy")), "").status, 400);
}

#[test]
fn a_server_that_others_can_reach_keeps_its_library_behind_a_token() {
    let with = |flags: &[&str]| Server::start(&[&QUICK[..], flags].concat());
    let (guarded, open) = (with(&["--token", "sesame"]), with(&["--allow-host", "club.example"]));
    for request in [
        "library/list",
        "rate?from-library",
        "sheet?pupil=A",
        "course?rating=900",
        "similar?id=a",
        "import?starter",
    ] {
        assert_eq!(
            [&guarded, &open].map(|server| server.post(request, "").status),
            [401; 2],
            "{request}"
        );
    }
    let status = |token| {
        guarded.ask("POST /api/v1/pupil/list", &format!("Authorization: Bearer {token}"), "").status
    };
    assert_eq!([status("sesame"), status("sesam")], [200, 401]);
    assert_eq!(guarded.post("rate", example(PUZZLES)).status, 200);
}

/// The file was written by the first release that had a library, and is never made again.
#[test]
fn a_library_of_version_1_opens_whole() {
    let desk = Desk::new();
    let packed = fs::read(project().join("crates/cli/tests/cli/library-1.sqlite.zst")).unwrap();
    fs::write(desk.library(), zstd::decode_all(&packed[..]).unwrap()).unwrap();
    desk.run("library check", "").succeeded();
    assert_eq!(column(&desk.json("library list", ""), "/puzzles"), [9, 10]);
    let found = desk.json(
        "library export --author morphy --theme sacrifice --material KRPvKBPP --rating 0..",
        "",
    );
    assert_eq!(ids(&found), "morphy 2b");
    assert!(
        found[0]["solution"]["status"] == "sound"
            && found[0]["library"]["sources"][2]["id"] == "2a"
    );
    let mirrored =
        desk.json("similar '5Kbk/6pp/6P1/8/8/8/8/7R w - -' --stipulation #2 --count 4", "");
    assert_eq!(
        column(mirrored[0]["similar"].as_array().unwrap(), "/kind"),
        ["mirrored", "mirrored", "mirrored", "same-finish"]
    );
    let anna = desk.json("pupil show Anna", "").remove(0);
    assert_eq!(
        (&anna["class"], &anna["rating"]["attempts"], &anna["to_repeat"]),
        (&"Tuesday".into(), &3.into(), &1.into())
    );
    assert!(anna["sheets"][0]["solved"] == 2 && anna["review"]["games"] == 2, "{anna}");
    desk.run("pupil record Anna morphy --solved", "").succeeded();
}
