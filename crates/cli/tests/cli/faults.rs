//! Limits, a full disk, Ctrl-C and a dying engine.

#![cfg(target_os = "linux")]

use std::{
    fs,
    io::Write,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use crate::{MORPHY, PUZZLES, Run, example, keymove, records};

/// Runs in `folder`, after the shell's `limits`.
fn limited(limits: &str, arguments: &str, folder: &Path) -> Run {
    let mut shell = Command::new("bash");
    shell.current_dir(folder);
    let script = format!("{limits}; exec \"$0\" {arguments} --threads=1 --model=fast");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_keymove")]).output().unwrap().into()
}

fn beside(folder: &Path) -> String {
    let paths = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let mut partial = paths.filter(|path| path.to_string_lossy().contains(".partial-"));
    partial.next().map(|path| fs::read_to_string(path).unwrap()).unwrap_or_default()
}

#[test]
fn past_a_limit_the_refusal_is_clear_within_bounded_memory_and_work() {
    let (pgn, olive) =
        ("[Event \"a\"]\n\n1. e4 ", "---\nstipulation: \"#2\"\nalgebraic:\n  white: [Ka1]\n");
    let aliases: String =
        (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    let folder = tempfile::tempdir().unwrap();
    for (text, cause) in [
        (format!("{MORPHY} c0 \"{}\";", "x".repeat(20 << 20)), "16 MiB"),
        (format!("FEN,Moves\n{}", "x,".repeat(10 << 20)), "16 MiB"),
        (format!("{pgn}{}", "(1. d4 ".repeat(100_000)), "deep"),
        (format!("{pgn}e5 {}*", "Nf3 Nf6 Ng1 Ng8 ".repeat(100_000)), "5000"),
        (format!("{olive}a: {}", "[".repeat(100_000)), "deep"),
        (format!("{olive}a0: &a0 [x]\n{aliases}"), "aliases"),
        (format!("{MORPHY} dm 100000;"), "250"),
        (format!("{{\"fen\": \"{MORPHY}\", \"a\": {}", "[".repeat(100_000)), "recursion"),
    ] {
        fs::write(folder.path().join("in"), &text).unwrap();
        let run = limited("ulimit -v 1000000 -t 60", "rate in", folder.path());
        let said = run.stderr.replace("5,000", "5000");
        assert!(run.status == 2 && said.contains(cause), "{}: {said:.500}", &text[..40]);
    }
}

#[test]
fn a_full_disk_keeps_the_earlier_file_and_the_results_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let puzzles = example(PUZZLES);
    fs::write(
        folder.path().join("in"),
        puzzles.clone() + &puzzles.split_once('\n').unwrap().1.repeat(9),
    )
    .unwrap();
    fs::write(folder.path().join("out.jsonl"), "good").unwrap();
    let run = limited("trap '' XFSZ; ulimit -f 16", "rate in -o out.jsonl", folder.path());
    run.refused("out.jsonl");
    assert_eq!(fs::read_to_string(folder.path().join("out.jsonl")).unwrap(), "good");
    assert!(beside(folder.path()).lines().count() > 10 && run.stderr.contains(".partial-"));
    limited(":", "rate in >/dev/full", folder.path()).refused("No space left");
}

#[test]
fn ctrl_c_keeps_the_earlier_file_and_whole_records() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.jsonl");
    fs::write(&output, "good").unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_keymove"))
        .args(["rate", "-", "--model=fast", "-o"])
        .arg(&output)
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(format!("{MORPHY} pv Ra6;\n").repeat(100).as_bytes()).unwrap();
    while beside(folder.path()).is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    Command::new("bash").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_to_string(output).unwrap(), "good");
    assert!(records(&["rate", "-", "--model=fast"], &beside(folder.path())).len() > 10);
}

#[test]
fn a_dying_engine_fails_only_the_records_that_need_it() {
    let folder = tempfile::tempdir().unwrap();
    let engine = crate::engine_script(folder.path(), "exit 1");
    let puzzles = format!("{MORPHY} pv Ra6;\nr3k3/8/8/3N4/8/8/PP6/6K1 w - -\n{MORPHY} pv Ra6;");
    let flags =
        ["rate", "-", "--model=fast", "--format=jsonl", "--engine", engine.to_str().unwrap()];
    let run = keymove(&flags, &puzzles);
    let rated: Vec<_> = run.records().iter().map(|it| it["rating"].is_object()).collect();
    assert_eq!((run.status, rated), (1, vec![true, false, true]));
    assert!(run.stderr.contains("engine"), "{}", run.stderr);
}
