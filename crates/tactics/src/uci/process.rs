//! One running engine, and its lines of text.

use std::{
    io::{BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, ChildStdin, Command, Stdio},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{Receiver, RecvTimeoutError, sync_channel},
    },
    thread,
    time::{Duration, Instant},
};

use keymove_core::Budget;

/// A longer line is cut into pieces, so that a program that is no engine cannot fill the memory.
const LONGEST_LINE: u64 = 1 << 16;

/// How often a wait looks at the budget.
const POLL: Duration = Duration::from_millis(10);

/// Why an engine's reply did not come.
#[derive(Debug)]
pub(super) enum Fault {
    /// The budget's time ended, or it was cancelled. The reply may still come.
    Interrupted,
    /// The engine is of no more use, for this cause.
    Broken(String),
}

impl Fault {
    pub fn broken(cause: impl ToString) -> Self {
        Self::Broken(cause.to_string())
    }
}

pub(super) type SharedChild = Arc<Mutex<Child>>;

/// Dropping it ends the program.
#[derive(Debug)]
pub(super) struct Process {
    pub child: SharedChild,
    input: ChildStdin,
    output: Receiver<String>,
    /// How long the reply to the last command has been waited for, over all interruptions.
    waited: Duration,
}

pub(super) fn kill(child: &SharedChild) {
    let mut child = child.lock().unwrap_or_else(PoisonError::into_inner);
    // Both fail only if it has ended already.
    let _ = child.kill();
    let _ = child.wait();
}

impl Process {
    pub fn start(program: &Path) -> Result<Self, Fault> {
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(Fault::broken)?;
        let (input, printed) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or_else(|| Fault::broken("it has no pipes"))?;
        let (sender, output) = sync_channel(256);
        let process =
            Self { child: Arc::new(Mutex::new(child)), input, output, waited: Duration::ZERO };
        let forward = move || {
            let (mut printed, mut line) = (BufReader::new(printed), Vec::new());
            while printed
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
                && sender.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        };
        thread::Builder::new().spawn(forward).map_err(Fault::broken)?;
        Ok(process)
    }

    pub fn send(&mut self, commands: &str) -> Result<(), Fault> {
        self.waited = Duration::ZERO;
        self.input
            .write_all(format!("{commands}\n").as_bytes())
            .map_err(|_| Fault::broken("it has stopped"))
    }

    /// Gives `take` every line before the one that starts with the word `last`. After an
    /// interruption it can be called again, and `timeout` goes on counting.
    pub fn read_until(
        &mut self,
        last: &str,
        timeout: Duration,
        budget: &Budget,
        mut take: impl FnMut(&str),
    ) -> Result<(), Fault> {
        let start = Instant::now();
        loop {
            let waited = self.waited + start.elapsed();
            if budget.is_interrupted() {
                self.waited = waited;
                return Err(Fault::Interrupted);
            }
            let Some(left) = timeout.checked_sub(waited) else {
                return Err(Fault::Broken(format!(
                    "it did not say \"{last}\" within {timeout:.0?}"
                )));
            };
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(line) if line.split_whitespace().next() == Some(last) => return Ok(()),
                Ok(line) => take(&line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::broken("it has stopped")),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A wrapper script's own child hears this, though killing would not reach it.
        let _ = self.send("quit");
        kill(&self.child);
    }
}
