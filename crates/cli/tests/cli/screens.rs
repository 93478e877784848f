//! The routes that the web app is built on. Its own tests, in `web/tests`, go through the pages.

use serde_json::{Value, json};

use crate::{
    Desk, PUZZLES,
    client::{QUICK, Server},
    column, example,
};

fn one(server: &Server, request: &str) -> Value {
    let reply = server.post(request, "");
    assert_eq!(reply.status, 200, "{request}: {}", reply.body);
    reply.records().remove(0)
}

#[test]
fn a_page_of_the_library_has_what_the_command_line_selects() {
    let desk = Desk::new();
    desk.run("import --starter", "").succeeded();
    let server = Server::start(&[&QUICK[..], &["--library", &desk.library()]].concat());
    for (query, flags) in [
        ("theme=fork&rating=1200..1300", "--theme fork --rating 1200..1300"),
        ("task=%232&order=easiest", "--task #2 --sort rating --reverse"),
        ("men=..8&order=hardest", "--men ..8 --sort rating"),
    ] {
        let selected = desk.json(&format!("library export {flags}"), "");
        let page = one(&server, &format!("library/browse?{query}&offset=2&rows=3"));
        assert_eq!(page["numbers"], json!(column(&selected, "/library/number")), "{query}");
        assert_eq!(column(page["rows"].as_array().unwrap(), "/id"), column(&selected[2..5], "/id"));
        assert!(page["total"] == selected.len() && page["has_more"] == true);
        assert_eq!(page["rows"][0]["rating"]["basis"], "Keymove's");
    }
}

#[test]
fn a_selection_too_large_to_compare_is_still_paged_in_order() {
    // Every placing of two kings and a white piece, with a pawn that makes no two of them alike.
    let rank = |man: char, file: usize| format!("{file}{man}{}", 7 - file).replace('0', "");
    let mut table = String::from("PuzzleId,FEN,Rating\n");
    for at in 0..10_240_usize {
        let mut ranks = vec!["8".to_string(); 8];
        ranks[0] = rank('k', at % 8);
        ranks[1] = "p7".into();
        ranks[7] = rank('K', at / 8 % 8);
        ranks[2 + at / 512 % 5] = rank(['Q', 'R', 'B', 'N'][at / 2560], at / 64 % 8);
        table += &format!("p{at},{} b - -,{}\n", ranks.join("/"), 500 + at * 7 % 2003);
    }
    let server = Server::start(&QUICK);
    let added = server.post("import?collection=many", table).records()[0]["added"].clone();
    assert!(added.as_u64() > Some(10_000), "{added}");
    let ratings = |query: &str| {
        let page = one(&server, &format!("library/browse?rows=30&{query}"));
        column(page["rows"].as_array().unwrap(), "/rating/value")
    };
    assert_eq!(ratings("order=easiest&offset=30"), ratings("order=easiest&offset=30&rating=..900"));
    assert_eq!(ratings("order=hardest"), ratings("order=hardest&rating=2000.."));
    assert_eq!(one(&server, "library/browse?order=newest")["rows"][0]["id"], "p10239");
    assert_eq!(one(&server, "library/browse")["total"], added);
    assert_eq!(one(&server, "library/browse?men=4").get("total"), None);
    assert_eq!(server.post("library/browse?order=beauty", "").status, 400);

    let again = "1k6/p7/Q7/8/8/8/8/K7 b - - id same;\n5k2/7p/7Q/8/8/8/8/7K b - - id mirror;";
    server.post("import?collection=more", again);
    let doubled = one(&server, "library/browse?duplicates&order=newest");
    assert_eq!(column(doubled["rows"].as_array().unwrap(), "/id"), ["mirror", "p2", "p1"]);
    assert_eq!(one(&server, "library/browse?duplicates&collection=many")["total"], 2);
    assert_eq!(
        one(&server, "library/browse?duplicates&men=..32")["rows"].as_array().unwrap().len(),
        3
    );
}

#[test]
fn duplicates_are_other_entries_and_not_copies() {
    let server = Server::start(&QUICK);
    let mirrored = "5Kbk/6pp/6P1/8/8/8/8/7R w - - dm 2; id mirror;";
    server.post("import?collection=a", format!("{} dm 2; id own;\n{mirrored}", crate::MORPHY));
    server.post("import?collection=b", example(PUZZLES));
    server.post("library/copy?to=c&number=3,4", "");
    let page = one(&server, "library/browse?duplicates");
    assert_eq!(column(page["rows"].as_array().unwrap(), "/id"), ["own", "mirror"]);
}

#[test]
fn a_sitting_is_recorded_once_by_its_first_result() {
    let server = Server::start(&QUICK);
    server.post("import?collection=own", example(PUZZLES));
    server.post("pupil/add?pupil=Anna", "");
    let exercise = one(&server, "train/next?pupil=Anna&number=2");
    assert!(!exercise.to_string().contains("d5c7") && exercise["is_repeat"] == false);
    let turn = |sitting: &str, attempt: &str| {
        one(&server, &format!("train/move?pupil=Anna&number=2&sitting={sitting}&attempt={attempt}"))
    };
    let right = turn("a", "Nc7");
    assert!(right["line"] == json!(["d5c7", "e8d7"]) && right.get("credit").is_none());
    assert!(one(&server, "train/hint?pupil=Anna&number=2&sitting=a").get("credit").is_none());
    let wrong = turn("a", "Nc7 Kd7 h3");
    assert!(wrong["mistake"][0] == "h2h3" && wrong["credit"]["change"].as_i64() < Some(0));
    let rating = &wrong["credit"]["rating"];
    assert_eq!(turn("a", "Nc7 Kd7 Nxa8")["credit"], json!({ "solved": false, "rating": rating }));
    assert_eq!(turn("b", "Nc7 Kd7 Nxa8")["credit"], json!({ "solved": true, "rating": rating }));
    assert_eq!(
        column(&server.post("pupil/history?pupil=Anna", "").records(), "/solved"),
        [false, true]
    );
}

#[test]
fn hints_follow_a_solution_other_than_the_line() {
    let server = Server::start(&QUICK);
    server.post("import?stipulation=h%232", "8/1R6/3r4/2rk4/4R3/7p/6pq/K5bb b - -");
    server.post("pupil/add?pupil=Anna", "");
    let hint = |attempt: &str| {
        one(
            &server,
            &format!("train/hint?pupil=Anna&number=1&sitting=a&help=move&attempt={attempt}"),
        )
    };
    assert_eq!(hint("Rcc6 Rbe7")["text"], "Play Qe5+.");
    assert_eq!(hint("Rcc6 Rbe7 Qe5")["text"], "Play R7xe5#.");
}

#[test]
fn only_a_post_from_the_servers_own_pages_with_its_token_reaches_the_library() {
    let (guarded, open) =
        (Server::start(&[&QUICK[..], &["--token", "sesame"]].concat()), Server::start(&QUICK));
    for request in [
        "library/browse",
        "library/copy?to=a",
        "library/arrange?collection=a&number=1",
        "bin/put?collection=a",
        "bin/list",
        "bin/restore?id=1",
        "bin/empty",
        "pupil/review?pupil=A",
        "train/next?pupil=A",
        "train/move?pupil=A&number=1&sitting=a",
        "train/hint?pupil=A&number=1&sitting=a",
        "train/lesson?number=1",
        "board/explain?number=1",
        "board/moments?number=1",
        "convert?number=1",
        "job/upload",
        "job/players?upload=1",
        "job/import?upload=1",
        "job/test",
        "job/review?upload=1&player=A&pupil=A",
        "job/compose",
        "job/list",
        "job/cancel?job=1",
    ] {
        let foreign =
            open.ask(&format!("POST /api/v1/{request}"), "Origin: http://other.example", "");
        let got = open.ask(&format!("GET /api/v1/{request}"), "", "");
        let statuses = [guarded.post(request, "").status, foreign.status, got.status];
        assert_eq!(statuses, [401, 403, 405], "{request}");
    }
    assert_eq!(guarded.post("board/explain", crate::MORPHY).status, 200);
}
