//! Getting an engine ready to search, in steps that one record can leave and the next take up.

use std::time::Duration;

use keymove_core::Budget;

use super::{
    EngineOption,
    option::Declared,
    process::{Fault, Process},
};
use crate::{Rules, Tables};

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
    /// The rules by which it probes, once it has been given the tables.
    rules: Option<Rules>,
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
        Ok(Self { process, name: None, declared: Vec::new(), options, owed, rules: None })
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

    /// Sets what it has of the Syzygy options, but for those that the user has set.
    pub fn use_tables(&mut self, tables: &Tables, rules: Rules) -> Result<(), Fault> {
        let earlier = self.rules.replace(rules);
        let settings = [
            earlier.is_none().then(|| format!("SyzygyPath={}", tables.folders().display())),
            (earlier != Some(rules)).then(|| format!("Syzygy50MoveRule={}", rules == Rules::Game)),
        ];
        for option in settings.into_iter().flatten().flat_map(|text| text.parse::<EngineOption>()) {
            let is_users = self.options.iter().any(|own| own.has_name_of(&option));
            if let Some(command) = option.command(&self.declared).ok().filter(|_| !is_users) {
                self.process.send(&command)?;
            }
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
