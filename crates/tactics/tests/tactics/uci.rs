//! Outside engines: Stockfish, and shell scripts that misbehave.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command, time::Duration};

use keymove_core::notation;
use keymove_tactics::{Analyst, Effort, Engine, EngineError, Score, Uci, Wanted};

use crate::puzzle;

/// An engine that runs `on_go` for each search, and notes its process id in the file `pids`.
fn script(folder: &Path, on_go: &str) -> Result<Uci, EngineError> {
    let (path, folder) = (folder.join("engine"), folder.display());
    let text = format!(
        "#!/bin/sh\ncd {folder}; echo $$ >> pids\nwhile read -r word rest; do case $word in\n\
         uci) echo 'id name Script 1'; echo 'option name MultiPV type spin'; echo uciok;;\n\
         isready) echo readyok;;\ngo) {on_go};;\nesac; done\n"
    );
    fs::write(&path, text).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    // Another test's fork may hold the new file open for a moment.
    let start = || Uci::start(&path, Duration::from_secs(2));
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
