//! What `-o` does to files.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
};

use crate::{PUZZLES, Run, example, keymove, records};

fn rate_into(input: &Path, output: &Path) -> Run {
    let [input, output] = [input, output].map(|path| path.to_str().unwrap());
    keymove(&["rate", input, "--model", "fast", "-o", output], "")
}

#[test]
fn the_extension_chooses_the_format_and_the_compression() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in
        [("a.csv", &b"PuzzleId"[..]), ("a.pgn.gz", b"\x1f\x8b"), ("a.epd.zst", b"\x28\xb5")]
    {
        let path = folder.path().join(name);
        assert_eq!(rate_into(Path::new(PUZZLES), &path).succeeded().stdout, "");
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        assert_eq!(records(&["rate", path.to_str().unwrap(), "--model", "fast"], "").len(), 10);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3, "no temporary file is left");
    rate_into(Path::new(PUZZLES), &folder.path().join("a.xlsx")).refused("add --format");
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (input, link) = (folder.path().join("in.csv"), folder.path().join("link.csv"));
    fs::write(&input, example(PUZZLES)).unwrap();
    fs::hard_link(&input, &link).unwrap();
    for output in [&input, &link] {
        rate_into(&input, output).refused("is an input");
    }
    assert_eq!(fs::read_to_string(&input).unwrap(), example(PUZZLES));
}

#[test]
fn a_run_that_breaks_off_leaves_the_earlier_file() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in"), folder.path().join("out.jsonl"));
    fs::write(&output, "good").unwrap();
    fs::write(&input, "FEN,Moves\nnonsense,e4\n").unwrap();
    rate_into(&input, &output).refused("broken FEN");

    let frame = zstd::encode_all(example(PUZZLES).as_bytes(), 0).unwrap();
    fs::write(&input, [&frame[..], &frame[..40]].concat()).unwrap();
    let run = rate_into(&input, &output);
    assert_eq!((run.status, fs::read_to_string(&output).unwrap().as_str()), (1, "good"));
    let kept = run.stderr.trim_end().rsplit_once("are in ").unwrap().1;
    assert_eq!(fs::read_to_string(kept).unwrap().lines().count(), 10);
}

#[test]
fn a_pipe_gets_each_answer_at_once_and_may_close() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_keymove"))
        .args(["rate", "-", "--model", "fast", "--format", "jsonl"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut send = || writeln!(stdin, "6k1/5ppp/8/8/8/8/8/3RK3 w - - pv Rd8#;").unwrap();
    send();
    let mut answer = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert!(answer.contains("mateIn1"));
    send();
    assert!(child.wait().unwrap().success());
}
