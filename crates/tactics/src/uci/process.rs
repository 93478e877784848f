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

/// A longer line is cut into pieces, so that a program that is no engine cannot fill the memory.
const LONGEST_LINE: u64 = 1 << 16;

pub(super) type SharedChild = Arc<Mutex<Child>>;

/// Dropping it ends the program.
#[derive(Debug)]
pub(super) struct Process {
    pub child: SharedChild,
    input: ChildStdin,
    output: Receiver<String>,
}

pub(super) fn kill(child: &SharedChild) {
    let mut child = child.lock().unwrap_or_else(PoisonError::into_inner);
    // Both fail only if it has ended already.
    let _ = child.kill();
    let _ = child.wait();
}

impl Process {
    pub fn start(program: &Path) -> Result<Self, String> {
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|error| error.to_string())?;
        let (input, printed) =
            child.stdin.take().zip(child.stdout.take()).ok_or("it has no pipes")?;
        let (sender, output) = sync_channel(256);
        let process = Self { child: Arc::new(Mutex::new(child)), input, output };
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
        thread::Builder::new().spawn(forward).map_err(|error| error.to_string())?;
        Ok(process)
    }

    pub fn send(&mut self, commands: &str) -> Result<(), String> {
        self.input
            .write_all(format!("{commands}\n").as_bytes())
            .map_err(|_| "it has stopped".into())
    }

    /// Gives `take` every line before the one that starts with the word `last`, and returns that one.
    pub fn read_until(
        &mut self,
        last: &str,
        timeout: Duration,
        mut take: impl FnMut(&str),
    ) -> Result<String, String> {
        let start = Instant::now();
        loop {
            let left = timeout.checked_sub(start.elapsed()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.output.recv_timeout(left)) {
                Ok(line) if line.split_whitespace().next() == Some(last) => return Ok(line),
                Ok(line) => take(&line),
                Err(RecvTimeoutError::Timeout) => {
                    return Err(format!("it did not say \"{last}\" within {timeout:.0?}"));
                }
                Err(RecvTimeoutError::Disconnected) => return Err("it has stopped".into()),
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
