//! Inputs that are small as they are stored, and huge once they are read.

#![cfg(target_os = "linux")]

use std::{fs, io::Write, process::Command};

use crate::{MORPHY, PUZZLES, Run, client::Server, example};

/// Runs in 300 MB, besides the unoptimised program itself.
fn capped(arguments: &str) -> Command {
    let mut shell = Command::new("bash");
    let script = format!(
        "ulimit -v $((300000 + $(stat -c %s \"$0\") / 1024)); exec \"$0\" {arguments} --threads=2 --model=fast"
    );
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_keymove")]);
    shell
}

fn run_on(arguments: &str, contents: &[u8]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), contents).unwrap();
    capped(arguments).current_dir(&folder).output().unwrap().into()
}

fn twins() -> String {
    format!(
        "BeginProblem\nAuthor {}\nStipulation #2\nPieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7 Pb7\n{}EndProblem\n",
        "a".repeat(1 << 20),
        "Twin Move a1 a2\n".repeat(2000)
    )
}

/// 480 MB of text.
fn large_cells() -> Vec<u8> {
    let row = format!("{MORPHY} 0 1,Ra6,{}\n", "x".repeat(8_000_000));
    let frame = zstd::encode_all(row.as_bytes(), 1).unwrap();
    let mut file = zstd::encode_all(&b"FEN,Moves,Note\n"[..], 1).unwrap();
    for _ in 0..60 {
        file.write_all(&frame).unwrap();
    }
    file
}

#[test]
fn twins_that_multiply_a_long_field_are_refused() {
    run_on("solve in --format jsonl", twins().as_bytes()).refused("16 MiB");
}

#[test]
fn what_grows_as_it_is_read_is_refused() {
    let rows = format!("{MORPHY} 0 1,Ra6,x\n").repeat(100);
    let header = format!("FEN,Moves,{}\n{rows}", "n".repeat(8_000_000));
    run_on("sheet in --format html", header.as_bytes()).refused("64 KiB");
    let euros =
        [format!("FEN,Moves,Note\n{MORPHY} 0 1,Ra6,").as_bytes(), &vec![0x80; 15_000_000]].concat();
    run_on("rate in", &euros).refused("16 MiB");
}

#[test]
fn large_cells_are_held_a_few_at_a_time() {
    let cells = large_cells();
    assert!(run_on("rate in", &cells).succeeded().stdout.lines().count() > 60);
    assert!(run_on("sheet in --count 6 --format html", &cells).succeeded().stdout.contains("<svg"));
}

#[test]
fn the_server_refuses_them_and_goes_on() {
    let server = Server::of(&mut capped("serve --port=0 --engine=builtin"));
    assert!(server.post("solve", twins()).body.contains("16 MiB"));
    for command in ["rate", "rate?sort=rating", "sheet?count=6"] {
        let reply = server.post(command, large_cells());
        assert!(reply.status == 413 && reply.body.contains("--max-body"), "{command}");
    }
    assert_eq!(server.post("rate", example(PUZZLES)).records().len(), 10);
}
