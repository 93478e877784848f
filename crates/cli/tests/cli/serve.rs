//! The HTTP API.

use std::{io::Read, thread, time::Duration};

use serde_json::Value;

use crate::{MORPHY, PUZZLES, client::Server, example, keymove, project};

const QUICK: [&str; 4] = ["--model", "fast", "--engine", "builtin"];

fn json(server: &Server, path: &str) -> Value {
    serde_json::from_str(&server.ask(&format!("GET {path}"), "", "").body).unwrap()
}

#[test]
fn the_records_are_the_command_lines() {
    let server = Server::start(&QUICK);
    for (command, query, flags, file) in [
        ("rate", "", &[][..], PUZZLES),
        ("rate", "&sort=rating&top=2", &["--sort=rating", "--top=2"], PUZZLES),
        ("analyze", "&top=3", &["--top=3"], PUZZLES),
        ("solve", "&keys-only", &["--keys-only"], "examples/problems.inp"),
        ("mine", "&mates_only=true", &["--mates-only"], "examples/games.pgn"),
    ] {
        let printed = keymove(&[&[command, file, "--format=jsonl"], flags, &QUICK].concat(), "");
        let reply = server.post(&format!("{command}?name={file}{query}"), &example(file));
        assert!(!reply.body.is_empty());
        assert_eq!((reply.status, reply.body), (200, printed.stdout), "{command}{query}");
    }
    let partly = server.post("rate", &format!("{MORPHY} pv Qz9;\n{MORPHY} pv Ra6;")).body;
    let errors: Vec<_> = partly.lines().map(|line| line.contains("\"error\"")).collect();
    assert_eq!(errors, [true, false]);
    assert!(server.post("sheet", &example(PUZZLES)).body.starts_with("%PDF"));
}

#[test]
fn a_request_names_no_file_and_no_program() {
    let server = Server::start(&QUICK);
    let path = project().join(PUZZLES).display().to_string();
    assert!(!server.post("rate", &path).body.contains("back-rank"));
    for option in ["engine=/bin/true", "model=a", "calibration=a", "output=a"] {
        let reply = server.post(&format!("rate?{option}"), MORPHY);
        assert!(reply.status == 400 && reply.body.contains("unknown field"), "{option}");
    }
}

#[test]
fn other_sites_pages_are_kept_out() {
    let server = Server::start(&[&QUICK[..], &["--allow-host", "club.example"]].concat());
    for (headers, status) in [
        ("Host: other.example\r\n", 403),
        ("Host: localhost.other.example\r\n", 403),
        ("Origin: http://other.example\r\n", 403),
        ("Origin: null\r\n", 403),
        ("Origin: http://localhost\r\n", 200),
        ("Host: [::1]:80\r\n", 200),
        ("Host: club.example\r\nOrigin: https://club.example\r\n", 200),
    ] {
        assert_eq!(server.ask("POST /api/v1/legal", headers, MORPHY).status, status, "{headers}");
    }
}

#[test]
fn sizes_budgets_and_jobs_are_capped_and_a_job_ends_with_its_client() {
    let limits = ["--max-jobs", "1", "--max-body", "1", "--time-limit", "9999"];
    let server = Server::start(&[&QUICK[..], &limits].concat());
    assert_eq!(server.post("rate", &" ".repeat(2 << 20)).status, 413);
    assert_eq!(server.post("solve?time-limit=99999", MORPHY).status, 400);
    assert_eq!(server.post("ponder", MORPHY).status, 404);

    let opening = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    let mut endless =
        server.send("POST /api/v1/solve?stipulation=%2330&time-limit=9999", "", opening);
    endless.read_exact(&mut [0; 12]).unwrap();
    assert_eq!(server.post("solve", MORPHY).status, 429);
    drop(endless);
    let is_free = |_| {
        thread::sleep(Duration::from_millis(50));
        json(&server, "/api/v1/info")["jobs"] == 0
    };
    assert!((0..2400).any(is_free));
    assert_eq!(server.post("solve", MORPHY).status, 200);
}

#[test]
fn the_openapi_file_describes_what_is_served() {
    let server = Server::start(&QUICK);
    let api = json(&server, "/openapi.json");
    for path in api["paths"].as_object().unwrap().keys() {
        let status = server.ask(&format!("POST {path}?unknown=1"), "", "").status;
        assert_eq!(status, if path.ends_with("info") { 405 } else { 400 }, "{path}");
    }
    for parameter in api["components"]["parameters"].as_object().unwrap().values() {
        let (name, schema) = (parameter["name"].as_str().unwrap(), &parameter["schema"]);
        let usual = if schema["type"] == "boolean" { "true" } else { "1" };
        for value in schema["enum"].as_array().unwrap_or(&vec![usual.into()]) {
            let value = value.to_string().replace('"', "");
            let reply = server.post(&format!("convert?{name}={value}"), MORPHY).body;
            assert!(!reply.contains("unknown field") && !reply.contains("variant"), "{reply}");
        }
    }
    let described = &api["components"]["schemas"]["Record"]["properties"];
    for field in keymove::Report::FIELDS {
        assert!(described.get(field).is_some(), "{field}");
    }
}
