//! Getting an engine ready to search, in steps that one record can leave and the next take up.

use std::time::Duration;

use keymove_core::Budget;

use super::{
    EngineOption,
    option::Declared,
    process::{Fault, Process},
};

/// Loading a large network can take this long.
const TIME_TO_START: Duration = Duration::from_secs(20);
const MOST_OPTIONS: usize = 1000;

/// A process, with what it has said of itself and the reply that it owes.
#[derive(Debug)]
pub(super) struct Connection {
    pub process: Process,
    pub name: Option<String>,
    declared: Vec<Declared>,
    options: Vec<EngineOption>,
    owed: Option<Reply>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reply {
    UciOk,
    ReadyOk,
}

impl Connection {
    /// Asks the process what it is, and does not wait for the reply.
    pub fn open(mut process: Process, options: Vec<EngineOption>) -> Result<Self, Fault> {
        process.send("uci")?;
        let owed = Some(Reply::UciOk);
        Ok(Self { process, name: None, declared: Vec::new(), options, owed })
    }

    /// Waits for its name and options, unless it has given them.
    pub fn identify(&mut self, timeout: Duration, budget: &Budget) -> Result<(), Fault> {
        if self.owed != Some(Reply::UciOk) {
            return Ok(());
        }
        self.process.read_until("uciok", TIME_TO_START.min(timeout), budget, |line| {
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = Some(name.into());
            } else if self.declared.len() < MOST_OPTIONS {
                self.declared.extend(Declared::read(line));
            }
        })?;
        self.owed = None;
        let has = |name| self.declared.iter().any(|option| option.is_called(name));
        if !has("MultiPV") {
            return Err(Fault::broken(
                "it has no MultiPV option, so it cannot score a second move",
            ));
        }
        // With more threads, a search would not repeat.
        if has("Threads") {
            self.process.send("setoption name Threads value 1")?;
        }
        for option in &self.options {
            self.process.send(&option.command(&self.declared).map_err(Fault::broken)?)?;
        }
        Ok(())
    }

    /// Makes it forget its earlier searches, and waits until it is ready for the next.
    pub fn new_game(&mut self, timeout: Duration, budget: &Budget) -> Result<(), Fault> {
        self.identify(timeout, budget)?;
        if self.owed != Some(Reply::ReadyOk) {
            self.process.send("ucinewgame\nisready")?;
            self.owed = Some(Reply::ReadyOk);
        }
        self.process.read_until("readyok", timeout, budget, |_| {})?;
        self.owed = None;
        Ok(())
    }
}
