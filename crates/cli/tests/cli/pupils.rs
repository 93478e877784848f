//! Pupils: their attempts, their ratings, their sheets and their courses.

use std::{collections::HashSet, fs};

use keymove::{
    library::{self, Library, LibraryError, Picker, Register},
    store::{NewAttempt, Query},
};
use serde_json::Value;

use crate::{
    Desk, column,
    simulation::{Solver, train},
};

const QUICKLY: &str = "--format html --engine builtin --nodes 1000";
const DAY: i64 = 86_400_000;

fn with_examples() -> Desk {
    let desk = Desk::new();
    desk.run("import examples/puzzles.csv --with rating --model fast", "").succeeded();
    desk.run("pupil add 'Anna Berg' 'Tom Berg'", "").succeeded();
    desk
}

fn tried(desk: &Desk, name: &str) -> String {
    let attempts = desk.json(&format!("pupil history {name}"), "");
    let each = attempts.iter().map(|it| {
        format!("{}{}", it["id"].as_str().unwrap(), if it["solved"] == true { "+" } else { "-" })
    });
    Vec::from_iter(each).join(" ")
}

fn credits(html: &str) -> Vec<&str> {
    html.split("<p class=\"credit\">").skip(1).map(|rest| rest.split_once('<').unwrap().0).collect()
}

#[test]
fn a_sheet_is_remembered_and_only_its_failures_come_again() {
    let desk = Desk::new();
    desk.run("pupil add '<b>Anna</b> & Co' --rating 1300", "").succeeded();
    let sheet = |flags| {
        desk.run(&format!("sheet --pupil Co --count 6 {flags} {QUICKLY}"), "").succeeded().stdout
    };
    let (preview, first) = (sheet("--preview"), sheet(""));
    assert!(
        first.contains("&lt;b&gt;Anna&lt;/b&gt; &amp; Co, sheet 1") && !first.contains("<b>Anna")
    );
    assert_eq!(credits(&preview), credits(&first));
    assert_eq!(credits(&sheet("--again 1")), credits(&first));

    desk.run("pupil mark Co --wrong 9", "").refused("6 puzzles");
    desk.run("pupil mark Co --wrong 1-6", "").succeeded();
    let marked = desk.json("pupil mark Co --sheet 1 --wrong 2 --skipped 6", "").remove(0);
    assert_eq!(
        [&marked["rating"]["solved"], &marked["rating"]["attempts"], &marked["to_repeat"]],
        [4, 5, 1]
    );
    let (second, third) = (sheet(""), sheet(""));
    let again =
        |html| Vec::from_iter(credits(html).into_iter().filter(|it| credits(&first).contains(it)));
    assert_eq!((again(&second), again(&third)), (vec![credits(&first)[1]], vec![]));

    desk.run("pupil mark Co --right all", "").refused("2 and 3");
    desk.run("pupil discard Co --sheet 1", "").refused("is marked");
    desk.run("pupil discard Co --sheet 3", "").succeeded();
    assert_eq!(credits(&sheet("")), credits(&third));
}

#[test]
#[ignore = "needs pdftotext"]
fn a_class_gets_one_pdf_with_a_sheet_each_and_one_key() {
    let desk = Desk::new();
    desk.run("pupil add Anna --class Tuesday --rating 800", "").succeeded();
    desk.run("pupil add Tom --class tuesday --rating 1900", "").succeeded();
    let pdf = desk.path("class.pdf");
    desk.run(
        &format!("sheet --class TUESDAY --count 3 -o {pdf} --engine builtin --nodes 1000"),
        "",
    )
    .succeeded();
    let text = std::process::Command::new("pdftotext").args([&pdf, "-"]).output().unwrap().stdout;
    let text = String::from_utf8(text).unwrap();
    let pages = Vec::from_iter(text.trim_end().split('\x0c'));
    let has = |words| Vec::from_iter(pages.iter().map(|page| page.contains(words)));
    assert_eq!(has("Anna, sheet 1"), [true, false, true]);
    assert_eq!(has("Tom, sheet 1"), [false, true, true]);
    assert_eq!(has("Solutions"), [false, false, true]);
}

#[test]
fn a_course_rises_with_a_theme_a_week_and_is_remembered_once_it_is_printed() {
    let desk = Desk::new();
    let course = desk.json("course --rating 1100..1500 --weeks 5 --count 9", "").remove(0);
    let weeks = course["weeks"].as_array().unwrap();
    let ratings = Vec::from_iter(column(weeks, "/rating").iter().map(|it| it.as_i64().unwrap()));
    assert!(
        ratings.len() == 5 && ratings.is_sorted() && ratings[4] - ratings[0] > 300,
        "{ratings:?}"
    );
    assert_eq!(HashSet::<Value>::from_iter(column(weeks, "/theme")).len(), 5);
    assert_eq!(
        HashSet::<&Value>::from_iter(weeks.iter().flat_map(|it| it["numbers"].as_array().unwrap()))
            .len(),
        45
    );

    desk.run("pupil add Anna", "").succeeded();
    let review = r#"{"schema":1,"player":"anna","games":30,"strength":{"value":1400,"sd":90},"work_on":[{"theme":"skewer","kind":"chance","chances":9,"found":1,"expected":5.0,"is_weakness":true,"examples":[]}]}"#;
    assert_eq!(desk.json("pupil attach -", review)[0]["rating"]["value"], 1400);
    assert_eq!(desk.json("course --pupil Anna", "")[0]["weeks"][0]["theme"], "skewer");
    desk.run(&format!("course --pupil Anna --weeks 2 --count 2 {QUICKLY}"), "").succeeded();
    assert_eq!(desk.json("pupil show Anna", "")[0]["sheets"][0]["title"], "Week 1: skewer");
    assert_eq!(desk.json("pupil show Anna", "")[0]["sheets"].as_array().unwrap().len(), 2);
}

#[test]
fn attempts_come_from_a_spreadsheet_and_a_second_reading_adds_only_what_is_new() {
    let desk = with_examples();
    let log = "\u{feff}Week 3\r\nPupil;Puzzle ID;Solved;Date\r\nanna berg;fork;TRUE;14.3.2025\r\n\
        \"Berg, Tom\";opera;wrong;\r\nBerg;fork;1;\r\nAnna;nothing;1;\r\nAnna;legal;1;3/4/2025\r\n";
    let run = desk.run("pupil import -", log);
    assert_eq!(run.status, 1);
    for cause in ["-:5: \"Berg\" fits", "-:6: the library has no puzzle", "-:7: the date"] {
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
    desk.run("pupil import -", &format!("{log}Tom;opera;wrong;\r\n"));
    assert_eq!(
        (tried(&desk, "Anna"), tried(&desk, "Tom")),
        ("fork+".into(), "opera- opera-".into())
    );
    assert_eq!(desk.json("pupil show Tom", "")[0]["rating"]["attempts"], 1);
}

#[test]
fn a_spreadsheet_may_go_by_sheet_or_hold_moves_and_mistakes_can_be_undone() {
    let desk = with_examples();
    desk.run(&format!("sheet --pupil Anna --count 2 --theme mateIn1 {QUICKLY}"), "").succeeded();
    let log = "Pupil,Sheet,Number,Solved\nAnna,1,1,nein\nAnna,1,2,\n";
    desk.run("pupil import -", log).succeeded();
    assert_eq!(tried(&desk, "Anna"), "back-rank-");
    desk.run("pupil import -", &log.replace("nein", "ja")).succeeded();
    desk.run("pupil import - --pupil Anna", "Puzzle,Attempt\nfork,Nc7+ Kd7 Nxa8\nopera,Qxe6+\n")
        .succeeded();
    assert_eq!(tried(&desk, "Anna"), "back-rank+ fork+ opera-");
    desk.run("pupil forget Anna --last", "").succeeded();
    assert_eq!(tried(&desk, "Anna"), "back-rank+");
    desk.run("pupil record Anna FORK --solved", "").refused("it has \"fork\"");
}

#[test]
fn classmates_with_the_same_results_are_rated_alike_whoever_is_marked_first() {
    let desk = with_examples();
    let rows =
        ["Anna", "Tom"].map(|name| format!("{name},fork,0\n{name},legal,1\n{name},immortal,0\n"));
    desk.run("pupil import -", &format!("Pupil,Puzzle,Solved\n{}", rows.concat())).succeeded();
    let ratings = column(&desk.json("pupil list", ""), "/rating");
    assert_eq!(ratings[0], ratings[1]);
    // The one that is far too hard waits.
    let sheet = desk.run(&format!("sheet --pupil Anna --count 6 {QUICKLY}"), "").succeeded().stdout;
    assert!(sheet.contains("Nc7+") && !sheet.contains("Kieseritzky"));
}

#[test]
fn attempts_come_from_lichess_and_from_check() {
    let desk = with_examples();
    let activity = r#"{"date":1741953600000,"win":false,"puzzle":{"id":"Xy123","fen":"7k/R7/1R6/8/8/8/8/K7 w - - 0 1","lastMove":"g8h8","plays":9,"rating":777,"solution":["b6b8"],"themes":["mateIn1"]}}
{"date":1741867200000,"win":true,"puzzle":{"id":"Zz999","fen":"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 1 29","rating":700,"solution":["d5c7","e8d7","c7a8"],"themes":["fork"]}}"#;
    for _ in 0..2 {
        desk.run("pupil import - --pupil Anna", activity).succeeded();
    }
    assert_eq!(tried(&desk, "Anna"), "fork+ Xy123-");
    assert_eq!(desk.json("pupil next Anna", "")[0]["id"], "Xy123");
    assert_eq!(desk.json("library export", "").len(), 10);

    let check = |attempt| {
        desk.json(
            &format!("check --id opera --pupil Tom --attempt '{attempt}' --engine builtin"),
            "",
        )
        .remove(0)
    };
    assert_eq!(check("Qb8+")["warning_codes"][0], "not-recorded");
    check("Qxe6+");
    check("Qb8+ Nxb8 Rd8#");
    let homework = "Pupil,FEN,Moves,Attempt\nTom,k7/8/K7/8/8/8/8/7R w - -,Rh8#,Rh8\n";
    desk.run("check - --record", homework).succeeded();
    desk.run("pupil import -", &desk.run("check - --format jsonl", homework).stdout).succeeded();
    assert_eq!(tried(&desk, "Tom"), "opera- opera+ 1+");
    assert_eq!(desk.json("pupil show Tom", "")[0]["rating"]["attempts"], 2);
}

#[test]
fn attempts_move_a_puzzles_rating_and_removing_the_pupil_removes_every_trace() {
    let desk = with_examples();
    let fork = |selection: &str| desk.json(&format!("library export --id fork {selection}"), "");
    let rating = || fork("")[0]["library"]["rating"].clone();
    let first = rating();
    let homework = "Pupil,FEN,Moves,Solved,Note\nAnna Berg,k7/8/K7/8/8/8/8/7R w - -,Rh8#,0,Anna Berg was tired\n";
    desk.run("pupil import -", homework).succeeded();
    desk.run("pupil edit Anna --rating 2000 --class Quokkas", "").succeeded();
    desk.run("pupil record Anna fork --failed", "").succeeded();
    desk.run(&format!("sheet --pupil Anna --count 1 --title Quokkas {QUICKLY}"), "").succeeded();
    let moved = rating()["value"].as_i64().unwrap();
    assert!(moved > first["value"].as_i64().unwrap() + 30 && rating()["attempts"] == 1);
    assert_eq!(fork(&format!("--rating {moved}..{moved}")).len(), 1);

    desk.run("pupil remove Anna", "").refused("whole name");
    desk.run("pupil remove 'anna berg'", "").succeeded();
    assert_eq!(rating(), first);
    assert_eq!(column(&desk.json("pupil list", ""), "/name"), ["Tom Berg"]);
    let file = String::from_utf8_lossy(&fs::read(desk.library()).unwrap()).to_lowercase();
    assert!(
        file.contains("tom berg")
            && !["anna", "quokkas", "k7/8/k7"].iter().any(|it| file.contains(it))
    );
}

#[test]
fn a_failed_puzzle_comes_back_after_longer_and_longer_until_it_is_learnt() {
    let desk = with_examples();
    let library = Library::open(desk.library()).unwrap();
    let register = Register::of(&library);
    let anna = register.find("Anna").unwrap();
    let (mut attempt, mut days) = (NewAttempt::default(), Vec::new());
    attempt.puzzle = 10;
    for day in 0..200 {
        attempt.time = 1_700_000_000_000 + day * DAY;
        if day == 0 || register.progress(&anna, attempt.time).unwrap().due == 1 {
            attempt.solved = day > 0;
            register.record(&anna, &[attempt.clone()]).unwrap();
            days.push(day);
        }
    }
    let gaps = Vec::from_iter(days.windows(2).map(|pair| pair[1] - pair[0]));
    assert!(gaps[0] == 1 && gaps.is_sorted() && (2..=5).contains(&gaps.len()), "{gaps:?}");
    let next = Picker::for_pupil(&register, &anna, Query::default(), attempt.time)
        .unwrap()
        .next(20)
        .unwrap();
    assert!(next.len() == 9 && !next.contains(&10));
}

#[test]
fn a_simulated_pupil_is_rated_truly_solves_three_in_four_and_gets_more_of_the_weak_theme() {
    let desk = Desk::new();
    let library = Library::open(desk.library()).unwrap();
    library::add_starter(&library).unwrap();
    let solver = Solver { name: "Anna".into(), strength: 1500.0, weakness: Some("fork") };
    let stops = library.at_once::<_, LibraryError>(|| train(&library, &solver, 1, &[100, 400]));
    let [(early, solved), (progress, _)] = &stops.unwrap()[..] else { panic!("two stops") };
    // A quarter of the puzzles are forks, so the overall strength is about 1425.
    assert!(
        (1325..1525).contains(&early.rating.value) && (0.65..0.85).contains(solved),
        "{:?} {solved}",
        early.rating
    );
    let theme = |name| progress.themes.iter().find(|it| it.theme == name).unwrap();
    assert!(theme("fork").is_weakness, "{progress:?}");
    for other in ["pin", "discoveredAttack", "mateIn2", "deflection"].map(theme) {
        let (fork, other) = (&theme("fork").rating, &other.rating);
        assert!(fork.value < other.value && fork.attempts > other.attempts, "{progress:?}");
    }
}
