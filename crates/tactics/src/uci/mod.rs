//! Any UCI engine, as a pool of subprocesses with one thread each.

mod info;
mod process;

use std::{
    env,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    time::{Duration, Instant},
};

use keymove_core::{
    notation,
    shakmaty::{CastlingMode, Chess, EnPassantMode, Position},
};

use self::{info::Infos, process::Process};
use crate::{Answer, Engine, EngineError, Query, Session, Wanted};

/// Loading a large network can take this long.
const TIME_TO_START: Duration = Duration::from_secs(20);

/// An outside engine. It starts a process for each thread that uses it, and ends them all when it
/// is dropped or shut down.
#[derive(Debug)]
pub struct Uci {
    program: PathBuf,
    name: String,
    timeout: Duration,
    score_scale: f64,
    pool: Mutex<Pool>,
}

#[derive(Debug, Default)]
struct Pool {
    idle: Vec<Process>,
    all: Vec<Weak<Mutex<std::process::Child>>>,
    is_shut_down: bool,
}

impl Uci {
    /// How long a search may take, by default, before the engine counts as hung.
    pub const USUAL_TIMEOUT: Duration = Duration::from_secs(120);

    /// Starts `program`. A search that outlasts `timeout` is tried once more on a new process.
    pub fn start(program: impl Into<PathBuf>, timeout: Duration) -> Result<Self, EngineError> {
        let mut engine = Self {
            program: program.into(),
            name: String::new(),
            timeout,
            score_scale: 1.0,
            pool: Mutex::default(),
        };
        let (process, name) = engine.launch().map_err(|cause| EngineError::Start {
            program: engine.program.display().to_string(),
            cause,
        })?;
        (engine.score_scale, engine.name) = (usual_score_scale(&name), name);
        engine.pool().idle.push(process);
        Ok(engine)
    }

    /// Multiplies its centipawns by `scale`, in place of the factor that its name calls for.
    #[must_use]
    pub fn with_score_scale(self, score_scale: f64) -> Self {
        Self { score_scale, ..self }
    }

    /// Where Stockfish is, if it is on the `PATH` or where Debian puts it.
    pub fn find_stockfish() -> Option<PathBuf> {
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = env::split_paths(&path)
            .chain([Path::new("/usr/games").into()])
            .filter(|folder| folder.is_absolute());
        folders
            .map(|folder| folder.join(format!("stockfish{}", env::consts::EXE_SUFFIX)))
            .find(|program| program.is_file())
    }

    /// Whether a position is ordinary enough to send. Engines crash on impossible checks or material.
    pub fn accepts(position: &Chess) -> bool {
        position.to_setup(EnPassantMode::Legal).position::<Chess>(CastlingMode::Standard).is_ok()
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A new process, and the name that it gives.
    fn launch(&self) -> Result<(Process, String), String> {
        let mut process = {
            let mut pool = self.pool();
            if pool.is_shut_down {
                return Err("it has been shut down".into());
            }
            let process = Process::start(&self.program)?;
            pool.all.retain(|child| child.strong_count() > 0);
            pool.all.push(Arc::downgrade(&process.child));
            process
        };
        let (mut name, mut options) = (self.program.display().to_string(), Vec::new());
        process.send("uci")?;
        process.read_until("uciok", TIME_TO_START.min(self.timeout), |line| {
            line.strip_prefix("id name ").into_iter().for_each(|given| name = given.into());
            options.extend(
                line.strip_prefix("option name ")
                    .and_then(|rest| rest.split(" type").next())
                    .map(str::to_lowercase),
            );
        })?;
        if !options.iter().any(|option| option == "multipv") {
            return Err("it has no MultiPV option, so it cannot score a second move".into());
        }
        // With more threads, a search would not repeat.
        if options.iter().any(|option| option == "threads") {
            process.send("setoption name Threads value 1")?;
        }
        Ok((process, name))
    }
}

/// Stockfish 15.1 redefined its pawn, from 208 of its inner units to 361, and later versions keep
/// that meaning. Lichess's thresholds and the tree's are older, so the scores are turned back.
fn usual_score_scale(name: &str) -> f64 {
    let version = name.strip_prefix("Stockfish ").and_then(|rest| rest.split(' ').next());
    let is_redefined = |version: &str| {
        version.starts_with("dev-")
            || version.parse().is_ok_and(|number: f64| (15.1..100.0).contains(&number))
    };
    if version.is_some_and(is_redefined) { 361.0 / 208.0 } else { 1.0 }
}

impl Engine for Uci {
    fn name(&self) -> &str {
        &self.name
    }

    fn session(&self) -> Result<Box<dyn Session + '_>, EngineError> {
        Ok(Box::new(UciSession { engine: self, process: None }))
    }

    fn shut_down(&self) {
        let mut pool = self.pool();
        pool.is_shut_down = true;
        pool.idle.clear();
        pool.all
            .drain(..)
            .filter_map(|child| child.upgrade())
            .for_each(|child| process::kill(&child));
    }
}

struct UciSession<'a> {
    engine: &'a Uci,
    /// Taken at the first search, and given back at the end if it is still well.
    process: Option<Process>,
}

impl Drop for UciSession<'_> {
    fn drop(&mut self) {
        self.engine.pool().idle.extend(self.process.take());
    }
}

impl Session for UciSession<'_> {
    fn search(&mut self, query: &Query) -> Result<Answer, EngineError> {
        let position = query.position;
        if !Uci::accepts(position) {
            return Err(EngineError::Unsafe);
        }
        // UCI cannot ask for the moves above a score, so the list grows until its last falls short.
        let (legal, mut nodes) = (position.legal_moves().len(), 0);
        let mut count = if let Wanted::Best(count) = query.wanted { count } else { 2 };
        loop {
            count = count.clamp(1, legal.max(1));
            let answer = self
                .go(query, count)
                .or_else(|_| self.go(query, count))
                .map_err(EngineError::Failed)?;
            nodes += answer.nodes;
            let moves = query.wanted.select(answer.moves);
            if moves.len() < count || count >= legal || matches!(query.wanted, Wanted::Best(_)) {
                return Ok(Answer::new(moves, nodes));
            }
            count *= 4;
        }
    }
}

impl UciSession<'_> {
    fn fresh_process(&self) -> Result<Process, String> {
        let idle = self.engine.pool().idle.pop();
        let mut process =
            idle.map_or_else(|| self.engine.launch().map(|(process, _)| process), Ok)?;
        process.send("ucinewgame\nisready")?;
        process.read_until("readyok", self.engine.timeout, |_| {})?;
        Ok(process)
    }

    /// One search. If it fails, the process is ended.
    fn go(&mut self, query: &Query, count: usize) -> Result<Answer, String> {
        let mut process = self.process.take().map_or_else(|| self.fresh_process(), Ok)?;
        let time_left =
            query.deadline.map(|end| end.saturating_duration_since(Instant::now()).as_millis() + 1);
        let limits = [
            query.effort.depth.map(|depth| format!(" depth {}", depth.max(1))),
            query.effort.nodes.map(|nodes| format!(" nodes {}", nodes.max(1))),
            time_left.map(|time| format!(" movetime {}", time.min(i32::MAX as u128))),
        ];
        let (fen, limits) =
            (notation::fen(query.position), limits.into_iter().flatten().collect::<String>());
        process.send(&format!(
            "setoption name MultiPV value {count}\nposition fen {fen}\ngo{limits}"
        ))?;
        let mut infos = Infos::default();
        process.read_until("bestmove", self.engine.timeout, |line| {
            infos.read(query.position, line, self.engine.score_scale)
        })?;
        let nodes = infos.nodes;
        let moves = Some(infos.moves())
            .filter(|moves| !moves.is_empty())
            .ok_or("it scored no legal move")?;
        self.process = Some(process);
        Ok(Answer::new(moves, nodes))
    }
}
