//! Jobs that go on without their client.

use std::{fs, thread, time::Duration};

use serde_json::Value;

use crate::{
    Desk, PUZZLES,
    client::{QUICK, Server},
    column, example, project,
};

fn server_of(desk: &Desk) -> Server {
    Server::start(&[&QUICK[..], &["--library", &desk.library()]].concat())
}

/// The jobs, once `holds` of each.
fn jobs_once(server: &Server, holds: impl Fn(&Value) -> bool) -> Vec<Value> {
    loop {
        let jobs = server.post("job/list", "").records();
        if jobs.iter().all(&holds) {
            return jobs;
        }
        thread::sleep(Duration::from_millis(50));
    }
}

fn is_over(job: &Value) -> bool {
    job["state"] != "waiting" && job["state"] != "running"
}

#[test]
fn an_import_rates_what_came_unrated_and_then_lets_go_of_its_file() {
    let server = Server::start(&QUICK);
    server.post("job/upload?name=club.csv", example(PUZZLES) + "bad,8/8 w,,\n");
    server.post("job/import?upload=1", "");
    let jobs = jobs_once(&server, is_over);
    assert_eq!(column(&jobs, "/title"), ["Solving and rating \"club\"", "Adding club.csv"]);
    let refusals = &server.post("job/list?job=1", "").records()[0]["status"]["refusals"];
    assert!(
        refusals[0].as_str().unwrap().starts_with("club.csv, line 12, entry bad: "),
        "{refusals}"
    );
    assert_eq!(server.post("library/browse?rating=0..", "").records()[0]["total"], 10);
    assert!(server.post("job/import?upload=1", "").body.contains("choose it again"));
}

#[test]
fn an_impossible_order_is_refused_at_once_and_waiting_jobs_can_be_cancelled() {
    let server = Server::start(&QUICK);
    assert_eq!(server.post("job/compose?material=KvK", "").status, 400);
    for _ in 0..4 {
        assert_eq!(server.post("job/compose?mate=5&count=1000", "").status, 200);
    }
    let jobs = jobs_once(&server, |job| job["id"] == 4 || job["state"] == "running");
    assert_eq!(jobs[0]["state"], "waiting");
    for job in (1..=4).rev() {
        server.post(&format!("job/cancel?job={job}"), "");
    }
    assert_eq!(column(&jobs_once(&server, is_over), "/state"), ["cancelled"; 4]);
}

#[test]
fn a_review_adds_to_the_games_of_the_last_unless_it_starts_afresh() {
    let server = Server::start(&QUICK);
    let game = |moves: &str| format!("[White \"Eve\"]\n[Black \"Dan\"]\n\n{moves} *\n\n");
    let [one, two, three] = ["f3 e5 g4 Nc6 e3", "f4 e6 g4 a6 h4", "d4 d5 c4 e6"].map(game);
    let review = |games: String, flags: &str| {
        let upload = &server.post("job/upload", games).records()[0]["id"];
        server.post(&format!("job/review?upload={upload}&player=Dan&pupil=Dan{flags}"), "");
        jobs_once(&server, is_over);
        let review = &server.post("pupil/show?pupil=Dan", "").records()[0]["review"];
        [&review["games"], &review["chances"]["chances"]].map(|it| it.as_u64().unwrap())
    };
    assert_eq!(review(one.clone(), ""), [1, 1]);
    assert_eq!(review(one + &two, ""), [2, 2]);
    assert_eq!(review(three.clone(), ""), [3, 2]);
    assert_eq!(review(three, "&afresh"), [1, 0]);
}

/// The file was written by the first release that had jobs, and is never made again.
#[test]
fn a_library_of_version_2_opens_whole_and_its_unfinished_jobs_are_done() {
    let desk = Desk::new();
    let packed = fs::read(project().join("crates/cli/tests/cli/library-2.sqlite.zst")).unwrap();
    fs::write(desk.library(), zstd::decode_all(&packed[..]).unwrap()).unwrap();
    desk.run("library check", "").succeeded();
    assert_eq!(
        column(&desk.json("library export --collection best", ""), "/id"),
        ["legal", "smother"]
    );
    assert_eq!(desk.json("bin list", "")[0]["text"], "1 puzzle from \"puzzles\"");
    let server = server_of(&desk);
    let jobs = jobs_once(&server, is_over);
    assert!(jobs.len() >= 4 && jobs.iter().all(|job| job["state"] == "done"), "{jobs:?}");
    assert_eq!(server.post("pupil/review?pupil=Dan", "").records()[0]["own"]["puzzles"], 1);
    desk.run("bin restore 1", "").succeeded();
    let collections = desk.json("library list", "");
    assert_eq!(
        column(&collections, "/name"),
        ["best", "Games of Dan", "late", "Mates in 2", "puzzles"]
    );
    assert_eq!(column(&collections, "/puzzles"), [2, 1, 1, 1, 4]);
}
