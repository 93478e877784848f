//! Outside engines: Stockfish, and shell scripts that misbehave.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command, thread, time::Duration};

use keymove_core::{Budget, Cancel, notation, shakmaty::Chess};
use keymove_tactics::{Analyst, Effort, Engine, EngineError, Score, Uci, Wanted};

use crate::puzzle;

/// An engine that runs `on_go` for each search, and notes its process id in the file `pids`.
fn script(folder: &Path, on_go: &str) -> Result<Uci, EngineError> {
    script_with(folder, &format!("go) {on_go};;"), Duration::from_secs(2))
}

/// An engine with these cases of the shell, which come before the usual replies.
fn script_with(folder: &Path, cases: &str, timeout: Duration) -> Result<Uci, EngineError> {
    let (path, folder) = (folder.join("engine"), folder.display());
    let text = format!(
        "#!/bin/sh\ncd {folder}; echo $$ >> pids\nwhile read -r word rest; do case $word in\n{cases}\n\
         uci) echo 'id name Script 1'; echo 'option name MultiPV type spin'; echo uciok;;\n\
         isready) echo readyok;;\nesac; done\n"
    );
    fs::write(&path, text).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    // Another test's fork may hold the new file open for a moment.
    let start = || Uci::start(&path, timeout);
    (0..20).map(|_| start()).find(Result::is_ok).unwrap_or_else(start)
}

fn best(engine: &dyn Engine) -> Result<String, EngineError> {
    let start = keymove_core::shakmaty::Chess::new();
    let found = Analyst::new(engine, Default::default())?.best(&start, Effort::depth(1))?.unwrap();
    Ok(format!("{} {}", notation::uci(found.played), found.score))
}

fn running(folder: &Path) -> Vec<bool> {
    let is_running = |pid| {
        Command::new("sh")
            .args(["-c", &format!("kill -0 {pid}")])
            .output()
            .unwrap()
            .status
            .success()
    };
    fs::read_to_string(folder.join("pids")).unwrap().lines().map(is_running).collect()
}

const ANSWER: &str = "echo 'info string pv a2a3 score cp 9'; echo 'info depth 1 score cp 31 pv e2e4 e7e5'; \
                      echo 'info depth 2 score cp 90 lowerbound pv e2e4'; echo 'bestmove e2e4'";

#[test]
fn an_engine_that_crashes_once_is_restarted() {
    let folder = tempfile::tempdir().unwrap();
    let engine =
        script(folder.path(), &format!("[ -e crashed ] || {{ touch crashed; exit 1; }}; {ANSWER}"))
            .unwrap();
    assert_eq!((engine.name(), best(&engine).unwrap().as_str()), ("Script 1", "e2e4 +0.31"));
    assert_eq!((best(&engine).is_ok(), running(folder.path())), (true, vec![false, true]));
    drop(engine);
    assert_eq!(running(folder.path()), [false, false]);
}

#[test]
fn an_engine_that_hangs_or_talks_nonsense_fails_clearly_and_is_ended() {
    for (on_go, cause) in [
        ("exec sleep 60", "did not say \"bestmove\""),
        ("echo 'info score cp 1 pv a1a8'; echo bestmove a1a8", "no legal move"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let error = best(&script(folder.path(), on_go).unwrap()).unwrap_err().to_string();
        assert!(error.contains(cause) && running(folder.path()) == [false, false], "{error}");
    }
    assert!(matches!(Uci::start("true", Duration::from_secs(2)), Err(EngineError::Start { .. })));
}

/// Asks for a move, and cancels once the engine has made the file `asked`.
fn cancelled_when_asked(engine: &Uci, folder: &Path) -> EngineError {
    let cancel = Cancel::new();
    let budget = Budget::unlimited().cancelled_by(cancel.clone());
    let asked = folder.join("asked");
    thread::spawn(move || {
        while fs::remove_file(&asked).is_err() {
            thread::sleep(Duration::from_millis(5));
        }
        cancel.cancel();
    });
    Analyst::within(engine, budget).unwrap().best(&Chess::new(), Effort::depth(1)).unwrap_err()
}

#[test]
fn an_engine_that_ignores_stop_is_killed_and_not_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let engine = script_with(folder.path(), "go) touch asked;;", Duration::MAX).unwrap();
    assert_eq!(cancelled_when_asked(&engine, folder.path()), EngineError::OutOfBudget);
    assert_eq!(running(folder.path()), [false]);

    let budget = Budget::new(None, Some(Duration::from_millis(50)));
    let found = Analyst::within(&engine, budget).unwrap().best(&Chess::new(), Effort::depth(1));
    assert_eq!(found, Err(EngineError::OutOfBudget));
}

#[test]
fn an_engine_that_is_slow_to_get_ready_serves_a_later_record() {
    for command in ["uci", "isready"] {
        let folder = tempfile::tempdir().unwrap();
        let reply = match command {
            "uci" => "echo 'option name MultiPV type spin'; echo uciok",
            _ => "echo readyok",
        };
        let cases = format!(
            "{command}) if [ -e slow ]; then touch asked; while [ -e slow ]; do sleep 0.01; done; fi; \
             {reply};;\ngo) {ANSWER};;"
        );
        let engine = script_with(folder.path(), &cases, Duration::MAX).unwrap();
        // The first process is kept busy, so that the next record needs a second.
        let mut busy = Analyst::new(&engine, Default::default()).unwrap();
        busy.best(&Chess::new(), Effort::depth(1)).unwrap();

        fs::write(folder.path().join("slow"), "").unwrap();
        assert_eq!(cancelled_when_asked(&engine, folder.path()), EngineError::OutOfBudget);
        fs::remove_file(folder.path().join("slow")).unwrap();
        assert_eq!(best(&engine).unwrap(), "e2e4 +0.31");
        assert_eq!(running(folder.path()), [true, true]);
    }
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_gives_the_wanted_moves_and_the_same_again() {
    let program = Uci::find_stockfish().expect("Stockfish");
    let engine = Uci::start(program, Uci::USUAL_TIMEOUT).unwrap();
    let ask = |fen, wanted| {
        Analyst::new(&engine, Default::default())?.moves(
            puzzle(fen, "").position(),
            wanted,
            Effort::nodes(200_000),
        )
    };
    let (three_captures, winning) =
        ("3r2k1/5ppp/8/3q4/2P1P3/2N5/5PPP/5RK1 w - -", Wanted::AtLeast(Score::WINNING));
    let found = ask(three_captures, winning).unwrap();
    assert!(found.len() == 3 && found.iter().all(|found| found.played.is_capture()));
    assert_eq!(
        ask("4r1k1/5Npp/8/3Q4/8/8/8/6K1 w - -", Wanted::Best(1)).unwrap()[0].score,
        Score::mate_in(3)
    );
    assert_eq!(ask(three_captures, winning).unwrap(), found);
    assert_eq!(ask("7k/8/8/8/8/QQ6/PPPPPPPP/7K w - -", winning), Err(EngineError::Unsafe));
}

#[test]
fn each_process_gets_the_users_options_after_keymoves_own() {
    let folder = tempfile::tempdir().unwrap();
    let cases = "uci) for it in MultiPV Threads Hash; do echo \"option name $it type spin\"; done; echo uciok;;\n\
                 setoption) echo \"$rest\" >> options;;\n\
                 go) echo 'info depth 1 score cp 5 pv e2e4 e7e5 x'; echo 'bestmove e2e4';;";
    script_with(folder.path(), cases, Duration::from_secs(2)).unwrap();
    let (program, options) = (folder.path().join("engine"), ["hash=256".parse().unwrap()]);
    let engine =
        Uci::start_with_options(program, Uci::USUAL_TIMEOUT, &options, &Budget::unlimited())
            .unwrap();
    let found =
        Analyst::new(&engine, Default::default()).unwrap().best(&Chess::new(), Effort::depth(1));
    assert_eq!(notation::uci_line(&found.unwrap().unwrap().line()), "e2e4 e7e5");
    let sent = fs::read_to_string(folder.path().join("options")).unwrap();
    assert!(
        sent.ends_with("name Threads value 1\nname Hash value 256\nname MultiPV value 1\n"),
        "{sent}"
    );
}
