//! The server's jobs: each ends with its client or its time, and says what it left out.

use std::{io::Read, thread, time::Duration};

use crate::{
    MORPHY, PUZZLES,
    client::{QUICK, Server},
    column, example,
    hostile::cases,
};

const ENDLESS: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - dm 30;";

fn with_one_place() -> Server {
    Server::start(&[&QUICK[..], &["--max-jobs=1", "--time-limit=9999", "--threads=1"]].concat())
}

/// The processor time that a process has used, in ticks.
#[cfg(target_os = "linux")]
fn ticks(server: &Server) -> u64 {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.process.id())).unwrap();
    stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
}

#[cfg(target_os = "linux")]
#[test]
fn no_search_outlives_its_job() {
    let server = with_one_place();
    for case in cases() {
        let command = format!("{}?{}&time-limit=9999", case.operation, case.options);
        server.post_and_leave(&command, &case.input, Duration::from_millis(100));
        server.await_no_jobs();
        let reply = server.post(&format!("{command}&max-time=0.05"), &case.input);
        assert_ne!(reply.status, 429, "{}", case.name());
    }
    let before = ticks(&server);
    thread::sleep(Duration::from_millis(500));
    assert!(ticks(&server) - before < 5);
}

#[test]
fn a_job_holds_its_place_until_its_client_leaves() {
    let server = with_one_place();
    let endless = server.send("POST /api/v1/solve?time-limit=9999", "", ENDLESS.as_bytes(), None);
    assert_eq!(server.post("solve", MORPHY).status, 429);
    drop(endless);
    server.await_no_jobs();
    assert_eq!(server.post("solve", MORPHY).status, 200);
}

#[test]
fn a_client_that_never_reads_gives_way_and_is_broken_off() {
    let server = with_one_place();
    let body = format!("{MORPHY} c0 \"{}\";\n", "x".repeat(1 << 20)).repeat(40);
    let idle = server.send("POST /api/v1/convert", "", body.as_bytes(), None).unwrap();
    while server.post("solve", MORPHY).status == 429 {
        thread::sleep(Duration::from_millis(100));
    }
    assert!(idle.into_body().into_reader().read_to_end(&mut Vec::new()).is_err());
}

#[test]
fn every_format_tells_of_a_bad_record() {
    let server = Server::start(&QUICK);
    let body = example(PUZZLES) + "broken,8/8 w,e2e4,\n";
    for format in ["epd", "pgn", "lichess", "text"] {
        let reply = server.post(&format!("rate?format={format}"), &body);
        assert_eq!((reply.status, reply.header("Keymove-Incomplete")), (200, "bad-records"));
        assert!(reply.header("Keymove-Warnings").starts_with("request:12: "), "{format}");
        assert!(reply.body.contains("albin"), "{format}");
        let clean = server.post(&format!("rate?format={format}"), example(PUZZLES));
        assert_eq!(clean.header("Keymove-Incomplete"), "");
    }
    for format in ["jsonl", "csv"] {
        assert!(server.post(&format!("rate?format={format}"), &body).body.contains("broken FEN"));
    }
    let no_setup = server.post("rate?format=lichess", format!("{MORPHY} pv Ra6;"));
    assert!(no_setup.header("Keymove-Warnings").contains("no set-up move"));
}

#[test]
fn a_job_past_its_time_gives_what_it_finished_and_says_so() {
    let server = with_one_place();
    let body = format!("{MORPHY} dm 2; id \"first\";\n{ENDLESS}");
    let ask =
        |options: &str| server.post(&format!("solve?time-limit=9999&max-time=1&{options}"), &body);
    let records = ask("sort=length").records();
    assert_eq!(column(&records, "/id"), ["first", ""]);
    assert_eq!(records[1]["error_code"], "time-ended");
    let table = ask("format=csv").body;
    assert!(table.contains("first") && table.contains("the time ended"));
    let positions = ask("format=epd");
    assert!(positions.body.contains("first"));
    assert_eq!((positions.status, positions.header("Keymove-Incomplete")), (200, "time-ended"));
}
