//! Arranging a library, and removing from it so that it can be undone.

use std::fs;

use serde_json::json;

use crate::{Desk, column, project};

fn ids(desk: &Desk, selection: &str) -> String {
    let records = desk.json(format!("library export {selection}").trim(), "");
    Vec::from_iter(records.iter().map(|record| record["id"].as_str().unwrap())).join(" ")
}

/// The puzzles 1 to 4, of which the last two are in "best" too.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.run("import examples/puzzles.csv --top 4", "").succeeded();
    desk.run("library copy best --number 4,3", "").succeeded();
    desk
}

#[test]
fn a_collections_order_holds_for_exports_and_on_request_for_sheets() {
    let desk = desk();
    assert_eq!(ids(&desk, "--collection best"), "legal smother");
    desk.run("library arrange puzzles --number 4,2 --before 1", "").succeeded();
    desk.run("library arrange puzzles --number 1 --after 3", "").succeeded();
    assert_eq!(ids(&desk, "--collection puzzles"), "legal fork smother back-rank");
    assert_eq!(ids(&desk, "--number 3,1"), "smother back-rank");
    let is_lucena_first = |flags: &str| {
        let command =
            format!("sheet {flags} --format html --engine builtin --nodes 2000 --model fast");
        let page = desk.run(&command, "").succeeded().stdout;
        page.find("Nh6+").unwrap() < page.find("Rd8#").unwrap()
    };
    assert!(is_lucena_first("--collection puzzles --keep-order"));
    assert!(is_lucena_first("--number 3,1 --keep-order") && !is_lucena_first("--number 3,1"));
    desk.run("library arrange best --number 4 --before 1", "").refused("not among");
}

#[test]
fn what_is_in_the_bin_is_found_by_nothing_and_comes_back_as_it_was() {
    let desk = desk();
    let whole = desk.json("library export --collection puzzles", "");
    desk.run("bin put --collection puzzles --number 2,3", "").succeeded();
    assert_eq!(ids(&desk, ""), "back-rank smother legal");
    desk.run("bin put --collection puzzles", "").succeeded();
    assert_eq!(desk.json("library list", ""), [json!({ "name": "best", "puzzles": 2 })]);
    assert_eq!([ids(&desk, ""), ids(&desk, "--id back-rank")], ["smother legal", ""]);
    assert_eq!(
        desk.json("similar examples/puzzles.csv --id fork --kind same", "")[0]["similar"],
        json!([])
    );

    // The puzzles bring their collection with them.
    desk.run("bin restore 1", "").succeeded();
    assert_eq!(desk.json("library export --collection puzzles", ""), whole);
    desk.run("bin restore 2", "").refused("not in the bin");
}

#[test]
fn a_name_in_the_bin_is_free_and_what_was_imported_again_is_not_doubled() {
    let desk = desk();
    desk.run("bin put --collection puzzles --number 1", "").succeeded();
    assert_eq!(desk.json("import examples/puzzles.csv --top 1", "")[0]["added"], 1);
    desk.run("bin restore 1", "").succeeded();
    assert_eq!(ids(&desk, "--collection puzzles"), "back-rank fork smother legal");
    desk.run("bin put --collection best", "").succeeded();
    desk.run("library copy best --number 1", "").succeeded();
    desk.run("bin restore 2", "").succeeded();
    let collections = desk.json("library list", "");
    assert_eq!(column(&collections, "/name"), ["best", "best (2)", "puzzles"]);
    assert_eq!(column(&collections, "/puzzles"), [1, 2, 4]);
}

#[test]
fn a_pupil_comes_back_whole_or_is_deleted_for_good() {
    let desk = desk();
    desk.run("pupil add Zebedee", "").succeeded();
    desk.run("pupil record Zebedee fork --solved", "").succeeded();
    desk.run("sheet --pupil Zebedee --number 1 --format html --engine builtin", "").succeeded();
    let whole = desk.json("pupil list", "");
    desk.run("bin put --pupil Zebedee --sheet 1", "").succeeded();
    assert_eq!(desk.json("pupil list", "")[0]["sheets"], json!([]));
    desk.run("bin put --pupil Zebedee", "").succeeded();
    desk.run("pupil add Zebedee", "").succeeded();
    desk.run("bin restore 1", "").refused("is taken");
    desk.run("pupil remove Zebedee", "").succeeded();
    desk.run("bin restore 1", "").succeeded();
    assert_eq!(desk.json("pupil list", ""), whole);

    desk.run("bin put --pupil Zebedee", "").succeeded();
    desk.run("bin put --collection puzzles", "").succeeded();
    desk.run("bin empty", "").succeeded();
    assert!(desk.json("bin list", "").is_empty());
    assert_eq!(ids(&desk, ""), "smother legal");
    let file = String::from_utf8_lossy(&fs::read(desk.library()).unwrap()).to_lowercase();
    assert!(!file.contains("zebedee") && !file.contains("back-rank"));
}

#[test]
fn a_library_of_version_1_that_cannot_be_written_is_still_read() {
    let desk = Desk::new();
    let packed = fs::read(project().join("crates/cli/tests/cli/library-1.sqlite.zst")).unwrap();
    let released = zstd::decode_all(&packed[..]).unwrap();
    fs::write(desk.library(), &released).unwrap();
    let mut permissions = fs::metadata(desk.library()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.library(), permissions).unwrap();
    assert_eq!(desk.json("library export --collection puzzles", "").len(), 10);
    assert_eq!(desk.json("pupil show Anna", "")[0]["sheets"][0]["solved"], 2);
    desk.run("bin put --collection puzzles", "").refused("read-only");
    desk.run("library arrange puzzles --number 1", "").refused("read-only");
    desk.run(&format!("library backup {}", desk.path("copy")), "").succeeded();
    assert_eq!(fs::read(desk.library()).unwrap(), released);
    assert_eq!(desk.json(&format!("library list --library {}", desk.path("copy")), "").len(), 2);
}
