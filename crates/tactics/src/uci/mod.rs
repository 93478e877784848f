//! Any UCI engine, as a pool of subprocesses with one thread each.

mod handshake;
mod info;
mod option;
mod process;
mod stockfish;

use std::{
    env,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    time::Duration,
};

use keymove_core::{
    Budget, notation,
    shakmaty::{CastlingMode, Chess, EnPassantMode, Position},
};

pub use self::option::{EngineOption, NotAnOption};
use self::{
    handshake::Connection,
    info::Infos,
    process::{Fault, Process},
};
use crate::{Answer, Engine, EngineError, Query, Rules, Session, Tables, Wanted};

/// An engine that has not obeyed `stop` by then is killed.
const TIME_TO_STOP: Duration = Duration::from_millis(200);

/// An outside engine. It starts a process for each thread that uses it, and ends them all when it
/// is dropped or shut down.
#[derive(Debug)]
pub struct Uci {
    program: PathBuf,
    name: String,
    timeout: Duration,
    score_scale: Option<f64>,
    options: Vec<EngineOption>,
    tables: Option<Tables>,
    pool: Mutex<Pool>,
}

#[derive(Debug, Default)]
struct Pool {
    idle: Vec<Connection>,
    all: Vec<Weak<Mutex<std::process::Child>>>,
    is_shut_down: bool,
}

impl Uci {
    /// How long a search may take, by default, before the engine counts as hung.
    pub const USUAL_TIMEOUT: Duration = Duration::from_secs(120);

    /// Starts `program`. A search that outlasts `timeout` is tried once more on a new process.
    pub fn start(program: impl Into<PathBuf>, timeout: Duration) -> Result<Self, EngineError> {
        Self::start_within(program, timeout, &Budget::unlimited())
    }

    /// [`Self::start`], which gives up waiting at the budget's deadline or cancel.
    pub fn start_within(
        program: impl Into<PathBuf>,
        timeout: Duration,
        budget: &Budget,
    ) -> Result<Self, EngineError> {
        Self::start_with_options(program, timeout, &[], budget)
    }

    /// [`Self::start_within`], which gives each process `options`. One that the engine does not
    /// have is an error.
    pub fn start_with_options(
        program: impl Into<PathBuf>,
        timeout: Duration,
        options: &[EngineOption],
        budget: &Budget,
    ) -> Result<Self, EngineError> {
        let mut engine = Self {
            program: program.into(),
            name: String::new(),
            timeout,
            score_scale: None,
            options: options.to_vec(),
            tables: None,
            pool: Mutex::default(),
        };
        let program = engine.program.display().to_string();
        let error = |fault| match fault {
            Fault::Interrupted => EngineError::OutOfBudget,
            Fault::Broken(cause) => EngineError::Start { program: program.clone(), cause },
        };
        let mut connection = engine.launch().map_err(error)?;
        connection.identify(timeout, budget).map_err(error)?;
        engine.name = connection.name.take().unwrap_or(program);
        engine.pool().idle.push(connection);
        Ok(engine)
    }

    /// Multiplies its centipawns by `scale`, in place of the factor that its name calls for.
    #[must_use]
    pub fn with_score_scale(self, score_scale: f64) -> Self {
        Self { score_scale: Some(score_scale), ..self }
    }

    /// Hands it `tables`, if it has the option `SyzygyPath` and the user has not set that.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Self {
        Self { tables: Some(tables), ..self }
    }

    /// Where Stockfish is, if it is on the `PATH` or where Debian puts it, under its plain name or
    /// that of a download, such as `stockfish-ubuntu-x86-64-avx2`.
    pub fn find_stockfish() -> Option<PathBuf> {
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = env::split_paths(&path).chain([PathBuf::from("/usr/games")]);
        folders.filter(|folder| folder.is_absolute()).find_map(|folder| stockfish::find(&folder))
    }

    /// Whether a position is ordinary enough to send. Engines crash on impossible checks or material.
    pub fn accepts(position: &Chess) -> bool {
        position.to_setup(EnPassantMode::Legal).position::<Chess>(CastlingMode::Standard).is_ok()
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn launch(&self) -> Result<Connection, Fault> {
        let mut pool = self.pool();
        if pool.is_shut_down {
            return Err(Fault::broken("it has been shut down"));
        }
        let process = Process::start(&self.program)?;
        pool.all.retain(|child| child.strong_count() > 0);
        pool.all.push(Arc::downgrade(&process.child));
        Connection::open(process, self.options.clone())
    }

    /// An idle process or a new one, ready for a new game.
    fn connect(&self, budget: &Budget) -> Result<Connection, Fault> {
        let idle = self.pool().idle.pop();
        let mut connection = idle.map_or_else(|| self.launch(), Ok)?;
        match connection.new_game(self.timeout, budget) {
            Ok(()) => Ok(connection),
            // If it starts more slowly than a record's time, killing it would starve every record.
            Err(Fault::Interrupted) => {
                self.pool().idle.push(connection);
                Err(Fault::Interrupted)
            }
            Err(broken) => Err(broken),
        }
    }
}

impl Engine for Uci {
    fn name(&self) -> &str {
        &self.name
    }

    fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }

    fn session(&self) -> Result<Box<dyn Session + '_>, EngineError> {
        Ok(Box::new(UciSession { engine: self, connection: None }))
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
    connection: Option<Connection>,
}

impl Drop for UciSession<'_> {
    fn drop(&mut self) {
        self.engine.pool().idle.extend(self.connection.take());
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
        let budget = query.share();
        loop {
            count = count.clamp(1, legal.max(1));
            let answer = match self.go(query, count, &budget) {
                Err(Fault::Broken(_)) => self.go(query, count, &budget),
                first => first,
            };
            let answer = answer.map_err(|fault| match fault {
                Fault::Interrupted => EngineError::OutOfBudget,
                Fault::Broken(cause) => EngineError::Failed(cause),
            })?;
            nodes += answer.nodes;
            let moves = query.wanted.select(answer.moves);
            if moves.len() < count || count >= legal || matches!(query.wanted, Wanted::Best(_)) {
                return Ok(Answer { moves, nodes, ..answer });
            }
            count *= 4;
        }
    }
}

impl UciSession<'_> {
    /// One search. If it fails, the process is ended.
    fn go(&mut self, query: &Query, count: usize, budget: &Budget) -> Result<Answer, Fault> {
        if budget.is_interrupted() {
            return Err(Fault::Interrupted);
        }
        let mut connection =
            self.connection.take().map_or_else(|| self.engine.connect(budget), Ok)?;
        if let Some(tables) = &self.engine.tables {
            connection.use_tables(tables, query.rules)?;
        }
        let process = &mut connection.process;
        let time_left = budget.time_left().map(|left| left.as_millis() + 1);
        let limits = [
            query.effort.depth.map(|depth| format!(" depth {}", depth.max(1))),
            query.effort.nodes.map(|nodes| format!(" nodes {}", nodes.max(1))),
            time_left.map(|time| format!(" movetime {}", time.min(i32::MAX as u128))),
        ];
        let limits: String = limits.into_iter().flatten().collect();
        let fen = match query.rules {
            Rules::Game => notation::fen(query.position),
            // UCI cannot turn the fifty-move rule off, so its count starts afresh.
            Rules::Study => notation::epd(query.position) + " 0 1",
        };
        process.send(&format!(
            "setoption name MultiPV value {count}\nposition fen {fen}\ngo{limits}"
        ))?;
        let mut infos = Infos::default();
        let scale = self.engine.score_scale;
        let scale = scale.unwrap_or_else(|| stockfish::scale(&self.engine.name, query.position));
        let mut read = |line: &str| infos.read(query.position, line, scale);
        let is_cut_short =
            match process.read_until("bestmove", self.engine.timeout, budget, &mut read) {
                Ok(()) => false,
                Err(Fault::Interrupted) => {
                    let stopped = process.send("stop").and_then(|()| {
                        process.read_until(
                            "bestmove",
                            TIME_TO_STOP,
                            &Budget::unlimited(),
                            &mut read,
                        )
                    });
                    stopped.map_err(|_| Fault::Interrupted)?;
                    true
                }
                Err(broken) => return Err(broken),
            };
        let answer = infos.answer();
        if answer.moves.is_empty() && !is_cut_short {
            return Err(Fault::broken("it scored no legal move"));
        }
        self.connection = Some(connection);
        if answer.moves.is_empty() { Err(Fault::Interrupted) } else { Ok(answer) }
    }
}
