//! No run destroys the work of another.

#![cfg(target_os = "linux")]

use std::{
    fs,
    io::Write,
    os::unix::fs::{PermissionsExt, symlink},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crate::{PUZZLES, Run, example};

const MINE: &str = "keymove mine --mates-only --model=fast -o x.jsonl";

/// A folder with `games.pgn`, `puzzles.csv`, and an `x.jsonl` that is worth keeping.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("games.pgn", &games());
        folder.write("puzzles.csv", &example(PUZZLES));
        folder.write("x.jsonl", "good");
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    /// The files besides the three that it began with.
    fn litter(&self) -> Vec<String> {
        let files = self.0.path().read_dir().unwrap();
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        names.filter(|name| !["games.pgn", "puzzles.csv", "x.jsonl"].contains(&&**name)).collect()
    }

    fn shell(&self, line: &str) -> Command {
        let mut shell = Command::new("bash");
        let line = line.replacen("keymove", "exec \"$0\"", 1);
        shell.current_dir(&self.0).args(["-c", &line, env!("CARGO_BIN_EXE_keymove")]);
        shell
    }

    fn run(&self, line: &str) -> Run {
        self.shell(line).output().unwrap().into()
    }

    /// A run that has mined some of the games on its standard input, and waits for more.
    fn mining(&self, line: &str) -> Child {
        let mut child =
            self.shell(line).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(games().as_bytes()).unwrap();
        self.await_that(&mut child, || self.read("x.jsonl.resume").contains("\"fen\""));
        child
    }

    fn await_that(&self, child: &mut Child, has_happened: impl Fn() -> bool) {
        while !has_happened() {
            assert!(child.try_wait().unwrap().is_none(), "it ended too soon");
            thread::sleep(Duration::from_millis(10));
        }
    }

    fn with_interrupted_run(line: &str) -> Self {
        let folder = Self::new();
        assert_eq!(interrupt(folder.mining(line)), Some(130));
        folder
    }
}

fn games() -> String {
    example("examples/games.pgn")
}

fn interrupt(mut child: Child) -> Option<i32> {
    let _open_until_the_end = child.stdin.take();
    Command::new("bash").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    child.wait().unwrap().code()
}

#[test]
fn a_run_that_is_cut_short_leaves_the_finished_output() {
    let hard = "'8/8/8/8/4k3/8/8/QR2K2R w - -' --stipulation '#9' --time-limit none";
    for command in [
        "mine games.pgn --mates-only --max-time 0".into(),
        "rate puzzles.csv --max-time 0".into(),
        "compose --mate 5 --count 1000 --max-time 0.2".into(),
        format!("compose --repair {hard} --max-time 0.2"),
        format!("solve puzzles.csv {hard} --max-time 0.2"),
        format!("sheet puzzles.csv {hard} --max-time 0.2 --format html"),
    ] {
        let folder = Folder::new();
        let run = folder.run(&format!("keymove {command} --model=fast -o x.jsonl"));
        assert_eq!(folder.read("x.jsonl"), "good", "{command}");
        assert!(run.stderr.contains("the time ended"), "{command}: {}", run.stderr);
    }
}

#[test]
fn a_journal_outlives_mistakes_and_resumes_to_the_whole() {
    let folder = Folder::with_interrupted_run(&format!("{MINE} -"));
    let journal = folder.read("x.jsonl.resume");
    folder.write("other.pgn", &games().replacen("e4", "e3", 1));
    for (rest, cause) in [
        ("nosuch.pgn", "nosuch.pgn"),
        ("- < games.pgn", "--resume goes on"),
        ("- --resume < other.pgn", "games"),
        ("- --resume --node-limit 99 < games.pgn", "--node-limit"),
        ("- --resume --max-mate 2 < games.pgn", "settings"),
    ] {
        folder.run(&format!("{MINE} {rest}")).refused(cause);
        assert_eq!(folder.read("x.jsonl.resume"), journal, "{rest}");
    }
    folder
        .run(&format!("{} - --resume < games.pgn", MINE.replace("fast", "default")))
        .refused("--model");
    assert_eq!(folder.read("x.jsonl"), "good");

    folder.run(&format!("{MINE} - --resume < games.pgn")).succeeded();
    let unbroken =
        folder.run("keymove mine - --mates-only --model=fast --format jsonl < games.pgn");
    assert_eq!(folder.read("x.jsonl"), unbroken.stdout);
    assert_eq!(folder.litter(), ["other.pgn"]);
}

#[test]
fn a_journal_is_discarded_only_on_request() {
    let folder = Folder::with_interrupted_run(&format!("{MINE} -"));
    folder.run(&format!("{MINE} games.pgn --restart")).succeeded();
    assert!(folder.read("x.jsonl").contains("\"fen\"") && folder.litter().is_empty());
}

#[test]
fn a_journal_knows_its_caution_and_its_files() {
    let mine = "keymove mine --engine builtin --nodes 2000 --model=fast -o x.jsonl";
    let folder = Folder::with_interrupted_run(&format!("{mine} - --caution 0"));
    folder.run(&format!("{mine} - --caution 0.1 --resume < games.pgn")).refused("--caution");

    let folder = Folder::new();
    folder.run(&format!("{MINE} games.pgn --max-time 0"));
    folder.write("games.pgn", &games().replacen("e4", "e3", 1));
    folder.run(&format!("{MINE} games.pgn --resume")).refused("other inputs");
}

#[test]
fn a_second_run_on_one_output_is_refused() {
    let folder = Folder::new();
    let mut first = folder.mining(&format!("{MINE} -"));
    for second in
        [&format!("{MINE} - --resume < games.pgn"), "keymove rate puzzles.csv -o ./x.jsonl"]
    {
        folder.run(second).refused("another run is writing");
    }
    drop(first.stdin.take());
    assert!(first.wait().unwrap().success() && folder.litter().is_empty());
}

#[test]
fn what_is_not_an_ordinary_output_is_never_replaced() {
    let folder = Folder::new();
    let rate = "keymove rate puzzles.csv --model=fast --format jsonl -o";
    for (output, redirection) in
        [("/dev/stdout", ">>"), ("/dev/stderr", "2>>"), ("/dev/fd/5", "5>>")]
    {
        folder.write("log.txt", "earlier\n");
        folder.run(&format!("{rate} {output} {redirection} log.txt")).succeeded();
        let log = folder.read("log.txt");
        assert!(log.starts_with("earlier\n") && log.lines().count() == 11, "{output}");
    }

    folder.write("q.jsonl.resume", &games());
    folder.run("keymove mine q.jsonl.resume --mates-only -o q.jsonl").refused("is an input");
    assert_eq!(folder.read("q.jsonl.resume"), games());

    symlink("target.jsonl", folder.0.path().join("link.jsonl")).unwrap();
    folder.run(&format!("{rate} link.jsonl")).succeeded();
    assert!(folder.0.path().join("link.jsonl").is_symlink());
    assert_eq!(folder.read("target.jsonl").lines().count(), 10);

    fs::set_permissions(folder.0.path().join("x.jsonl"), fs::Permissions::from_mode(0o444))
        .unwrap();
    folder.run(&format!("{rate} x.jsonl")).refused("read-only");
    assert_eq!(folder.read("x.jsonl"), "good");
}

#[test]
fn ctrl_c_stops_the_drawing_of_a_sheet() {
    let folder = Folder::new();
    let rated = folder.run("keymove rate puzzles.csv --model=fast --format jsonl").stdout;
    // The last record is bad, so its error says that the reading is over.
    folder.write("many.jsonl", &(rated.repeat(400) + "{\"fen\": \"8/8\"}\n"));
    let line = "keymove sheet many.jsonl --model=fast --format pdf -o x.jsonl 2> said.txt";
    let mut child = folder.shell(line).spawn().unwrap();
    folder.await_that(&mut child, || folder.read("said.txt").contains("could not be processed"));
    assert_eq!((interrupt(child), folder.read("x.jsonl").as_str()), (Some(130), "good"));
    assert!(folder.litter().iter().all(|name| !name.starts_with("x.jsonl")));
}
