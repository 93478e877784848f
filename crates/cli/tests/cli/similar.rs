//! Duplicates, anticipations and puzzles of the same idea.

use serde_json::Value;

use crate::{Desk, column};

fn nearest(desk: &Desk, asked: &str) -> Vec<Value> {
    desk.json(&format!("similar {asked}"), "")[0]["similar"].as_array().unwrap().clone()
}

#[test]
fn each_kind_of_likeness_is_found_first_and_named() {
    let desk = Desk::new();
    desk.run("import examples/problems.epd examples/puzzles.csv", "").succeeded();
    for (asked, id, kind, text) in [
        ("'kbK5/pp6/1P6/8/8/8/8/R7 w - -'", "morphy", "same", "the same position"),
        (
            "'kbK5/pp6/1P6/8/8/8/8/R7 w - -' --stipulation s#4",
            "morphy",
            "same",
            "but as \"White mates in 2\"",
        ),
        ("'kbK5/pp6/1P6/8/8/8/8/R7 b - -'", "morphy", "same", "but with White to move"),
        ("'5Kbk/6pp/6P1/8/8/8/8/7R w - -'", "morphy", "mirrored", "mirrored"),
        ("'r7/8/8/8/8/1p6/PP6/KBk5 b - -'", "morphy", "mirrored", "colours swapped"),
        ("'2kbK3/2pp4/3P4/8/8/8/8/2R5 w - -'", "morphy", "shifted", "shifted"),
        (
            "'kbK5/p7/pP6/8/8/8/8/8 w - -' --stipulation #1",
            "morphy",
            "same-finish",
            "reaches this position",
        ),
        (
            "'kbK5/pp6/1P6/8/8/8/R7/8 w - -' --stipulation #2",
            "morphy",
            "same-finish",
            "after 1...bxa6",
        ),
        (
            "'k2r4/pp6/8/1N6/8/8/7K/6Q1 w - -' --moves 'Nc7+ Kb8 Na6+ Ka8 Qg3 Rb8 Nc7#'",
            "smother",
            "same-finish",
            "same mate",
        ),
        ("'4k3/7q/8/8/4N3/8/8/K7 w - -' --moves 'Nf6+ Kf7 Nxh7'", "fork", "alike", "fork"),
    ] {
        let first = nearest(&desk, asked).remove(0);
        assert!(first["id"] == id && first["kind"] == kind, "{asked}: {first}");
        assert!(first["text"].as_str().unwrap().contains(text), "{asked}: {first}");
    }
    assert!(
        nearest(&desk, "'kbK5/pp6/1P6/8/8/8/8/R7 w - -' --among puzzles --kind same,mirrored")
            .is_empty()
    );
}

#[test]
fn a_sites_duplicates_are_its_other_ids_and_not_the_puzzle_itself() {
    let desk = Desk::new();
    let site = "id,fen,moves\na,7k/R7/1R6/8/8/8/8/K7 w - -,Rb8#\nb,7k/R7/1R6/8/8/8/8/K7 w - - 3 9,b6b8\n\
        c,k7/7R/6R1/8/8/8/8/7K w - -,Rg8#\nd,k7/8/K7/8/8/8/8/7R w - -,Rh8#\n";
    desk.run("import - --collection site", site).succeeded();
    let found = desk.json("similar --collection site --kind same,mirrored --only-found", "");
    assert_eq!(column(&found, "/id"), ["a", "b", "c"]);
    assert_eq!(column(found[0]["similar"].as_array().unwrap(), "/id"), ["b", "c"]);
}

#[test]
fn more_like_one_have_its_idea_and_are_new_to_the_pupil() {
    let desk = Desk::new();
    desk.run("import --starter examples/puzzles.csv", "").succeeded();
    desk.run("pupil add Anna", "").succeeded();
    let alike = || desk.json("pupil next Anna --like fork --count 5", "");
    let first = alike();
    assert_eq!(first.len(), 5);
    for record in &first {
        assert!(
            record["library"]["themes"].as_array().unwrap().contains(&"fork".into()),
            "{record}"
        );
        assert!(record["library"]["rating"]["value"].as_i64() < Some(1000));
    }
    desk.run(&format!("pupil record Anna @{} --solved", first[0]["library"]["number"]), "")
        .succeeded();
    assert!(alike().iter().all(|record| record["id"] != first[0]["id"]));
}
