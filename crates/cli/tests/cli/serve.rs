//! The HTTP API.

use crate::{
    MORPHY, PUZZLES,
    client::{QUICK, Server},
    example, keymove, project,
};

#[test]
fn the_records_are_the_command_lines() {
    let server = Server::start(&QUICK);
    for (command, query, flags, file) in [
        ("rate", "", &[][..], PUZZLES),
        ("rate", "&sort=rating&top=2", &["--sort=rating", "--top=2"], PUZZLES),
        ("analyze", "&top=3", &["--top=3"], PUZZLES),
        ("solve", "&keys-only", &["--keys-only"], "examples/problems.inp"),
        ("verify", "&depth=2&top=3", &["--depth=2", "--top=3"], PUZZLES),
        ("verify", "&nodes=500&top=3", &["--nodes=500", "--top=3"], PUZZLES),
        ("legal", "&castling=-", &["--castling=-"], "examples/problems.epd"),
        ("mine", "&caution=0&nodes=2000", &["--caution=0", "--nodes=2000"], "examples/games.pgn"),
        ("mine", "&mates_only=true", &["--mates-only"], "examples/games.pgn"),
    ] {
        let printed = keymove(&[&[command, file, "--format=jsonl"], flags, &QUICK].concat(), "");
        let reply = server.post(&format!("{command}?name={file}{query}"), example(file));
        assert!(!reply.body.is_empty());
        assert_eq!((reply.status, reply.body), (200, printed.stdout), "{command}{query}");
    }
    let partly = server.post("rate", format!("{MORPHY} pv Qz9;\n{MORPHY} pv Ra6;")).body;
    let errors: Vec<_> = partly.lines().map(|line| line.contains("\"error\"")).collect();
    assert_eq!(errors, [true, false]);
    assert!(server.post("sheet", example(PUZZLES)).body.starts_with("%PDF"));
}

#[test]
fn a_request_names_no_file_and_no_program() {
    let server = Server::start(&QUICK);
    let path = project().join(PUZZLES).display().to_string();
    assert!(!server.post("rate", &path).body.contains("back-rank"));
    for option in [
        "engine=/bin/true",
        "syzygy=a",
        "model=a",
        "calibration=a",
        "output=a",
        "proof=a",
        "threads=999",
    ] {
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
fn sizes_and_budgets_are_capped() {
    let server = Server::start(&[&QUICK[..], &["--max-body", "1"]].concat());
    assert_eq!(server.post("rate", " ".repeat(2 << 20)).status, 413);
    assert_eq!(server.post("ponder", MORPHY).status, 404);
    for command in [
        "solve?time-limit=31",
        "solve?time-limit=none",
        "solve?max-time=1801",
        "solve?node-limit=2000000001",
        "rate?sort=rating&top=100001",
        "compose?count=1201",
        "diagram?size=2001",
    ] {
        let reply = server.post(command, MORPHY);
        assert!(reply.status == 400 && reply.body.contains("allows at most"), "{command}");
    }
}

#[test]
fn the_servers_player_is_that_of_any_request_that_names_none() {
    let server = Server::start(&[&QUICK[..], &["--player-rating", "900"]].concat());
    let chance = |command: &str| {
        server.post(command, example(PUZZLES)).records()[2]["rating"]["solving_chance"].as_f64()
    };
    assert_eq!(chance("rate"), chance("rate?player-rating=900"));
    assert!(chance("rate").unwrap() < chance("rate?player-rating=2000").unwrap());
}

#[test]
fn options_that_do_not_apply_are_let_pass_and_named() {
    let server = Server::start(&QUICK);
    for (command, ignored) in [
        ("rate?mate=3&title=a&caution=0.1", "caution, mate, title"),
        ("rate?prove&reverse", "prove, reverse"),
        ("solve?format=epd&progress", "progress"),
        ("analyze?keys-only&prove", ""),
        ("mine?max-mate=2&nodes=100", "max-mate"),
        ("diagram?progress&paper=a4", "paper, progress"),
    ] {
        let reply = server.post(command, MORPHY);
        assert_eq!((reply.status, reply.header("Keymove-Ignored")), (200, ignored), "{command}");
    }
    assert_eq!(server.post("rate?mate=3&progress", MORPHY).records()[0]["code"], "ignored");
}

#[test]
fn values_that_the_first_release_took_are_still_taken() {
    let server = Server::start(&QUICK);
    for command in [
        "rate?player-rating=65535&sound=false",
        "beauty?length=0&min-beauty=-inf",
        "mine?mates-only&max-mate=0&blunders",
        "solve?first-key&tries&sound",
        "diagram?size=1",
    ] {
        let reply = server.post(command, MORPHY);
        assert_eq!(reply.status, 200, "{command}: {}", reply.body);
    }
}
