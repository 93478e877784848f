//! Reading and analysing in parallel, in input order and in bounded memory.
//!
//! One thread splits the inputs into entries. Each worker takes the next few, and at the same
//! moment queues a ticket on which it will deliver them, so the tickets are in input order.

use std::{
    io,
    num::NonZeroUsize,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use crossbeam_channel::{Receiver, RecvTimeoutError, Select, Sender, bounded};
use keymove_formats::{Entry, Input, Progress, ReadError, ReadOptions, Reader, Record};
use keymove_solver::STACK_BYTES;

/// How many batches each worker may run ahead of a slow one.
const LEAD: usize = 32;

type Batch<T> = Vec<Result<T, ReadError>>;
type Entries = Receiver<Result<Entry, ReadError>>;
type Ticket<T> = Receiver<Batch<T>>;

/// What a [`Stream`] does with its records, on several threads at once.
pub trait Process: Send + Sync + 'static {
    /// What one record becomes.
    type Output: Send + 'static;

    /// How many records a thread should take at once, starting with `first`.
    fn batch_size(&self, first: &Entry) -> usize;

    /// Gives one output for each record, in order.
    fn process(&self, records: Vec<Record>) -> Vec<Self::Output>;

    /// Says that nothing more is wanted, though threads may still be at work.
    fn stop(&self) {}
}

/// How a [`Stream`] runs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StreamOptions {
    /// How many records are analysed at once. The default is one for each core.
    pub threads: NonZeroUsize,
    /// What the user says about every record.
    pub read: ReadOptions,
    /// How many records to pass over before the first that is processed.
    pub skip: usize,
}

impl Default for StreamOptions {
    fn default() -> Self {
        let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self { threads, read: ReadOptions::default(), skip: 0 }
    }
}

/// The analysed records of some inputs, in order. Dropping it stops the work.
///
/// An error means that an input, or the rest of one, could not be read. The next input follows.
pub struct Stream<T = Record> {
    tickets: Receiver<Ticket<T>>,
    next_ticket: Option<Ticket<T>>,
    batch: std::vec::IntoIter<Result<T, ReadError>>,
    progress: Progress,
    stop: Box<dyn Fn() + Send>,
}

impl<T> Drop for Stream<T> {
    fn drop(&mut self) {
        (self.stop)();
    }
}

/// What the workers share.
struct Work<P: Process> {
    process: Arc<P>,
    read: ReadOptions,
    queue: Mutex<(Entries, Sender<Ticket<P::Output>>)>,
}

impl<T: Send + 'static> Stream<T> {
    /// Starts the threads. `process` is an [`Analyzer`](crate::Analyzer) or a [`Miner`](crate::mine::Miner).
    pub fn start(
        inputs: Vec<Input>,
        process: impl Process<Output = T>,
        options: StreamOptions,
    ) -> io::Result<Self> {
        let threads = options.threads.get();
        let (entry_sender, entries) = bounded(2 * threads * LEAD);
        let (ticket_sender, tickets) = bounded(LEAD * threads);
        let progress = Progress::default();
        let counted = progress.clone();
        thread::Builder::new()
            .spawn(move || read(inputs, options.skip, &counted, &entry_sender))?;
        let queue = Mutex::new((entries, ticket_sender));
        let process = Arc::new(process);
        let work = Arc::new(Work { process: Arc::clone(&process), read: options.read, queue });
        for _ in 0..threads {
            let work = Arc::clone(&work);
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn(move || while work.do_batch().is_some() {})?;
        }
        Ok(Self {
            tickets,
            next_ticket: None,
            batch: Vec::new().into_iter(),
            progress,
            stop: Box::new(move || process.stop()),
        })
    }
}

impl<T> Stream<T> {
    /// How many bytes of the inputs have been read, as they are stored.
    pub fn bytes_read(&self) -> u64 {
        self.progress.bytes()
    }

    /// Waits up to `timeout` for the next record or the end, and says whether it has come.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        if self.batch.len() > 0 {
            return true;
        }
        let ticket =
            match self.next_ticket.take().map_or_else(|| self.tickets.recv_timeout(timeout), Ok) {
                Ok(ticket) => self.next_ticket.insert(ticket),
                Err(error) => return error == RecvTimeoutError::Disconnected,
            };
        let mut select = Select::new();
        select.recv(ticket);
        select.ready_timeout(timeout).is_ok()
    }
}

impl<T> Iterator for Stream<T> {
    type Item = Result<T, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.len() == 0 {
            let ticket = self.next_ticket.take().or_else(|| self.tickets.recv().ok())?;
            // Only a bug ends a worker early. Going on would silently lose its records.
            self.batch = ticket.recv().expect("a worker thread panicked").into_iter();
        }
        self.batch.next()
    }
}

/// Ends early, with `None`, once nobody wants more.
fn read(
    inputs: Vec<Input>,
    mut skip: usize,
    progress: &Progress,
    entries: &Sender<Result<Entry, ReadError>>,
) -> Option<()> {
    for input in inputs {
        match Reader::open_with_progress(input, progress.clone()) {
            Ok(reader) => {
                let is_passed_over = |entry: &Result<_, _>| {
                    entry.is_ok() && skip.checked_sub(1).inspect(|&left| skip = left).is_some()
                };
                reader.skip_while(is_passed_over).try_for_each(|entry| entries.send(entry).ok())?;
            }
            Err(error) => entries.send(Err(error)).ok()?,
        }
    }
    Some(())
}

impl<P: Process> Work<P> {
    /// Gives `None` when there is no more to do, or nobody to do it for.
    fn do_batch(&self) -> Option<()> {
        let (delivery, ticket) = bounded(1);
        let entries: Vec<_> = {
            let (entries, tickets) = &*self.queue.lock().ok()?;
            let first = entries.recv().ok()?;
            tickets.send(ticket).ok()?;
            let size = first.as_ref().map_or(1, |first| self.process.batch_size(first));
            // Only what has arrived, so that a slow pipe gets each answer at once.
            [first].into_iter().chain(entries.try_iter()).take(size).collect()
        };
        let (mut records, mut failures) = (Vec::new(), Vec::new());
        for (at, entry) in entries.into_iter().enumerate() {
            match entry {
                Ok(entry) => records.push(entry.check(&self.read)),
                Err(error) => failures.push((at, error)),
            }
        }
        let mut batch: Batch<_> = self.process.process(records).into_iter().map(Ok).collect();
        failures.into_iter().for_each(|(at, error)| batch.insert(at, Err(error)));
        delivery.send(batch).ok()
    }
}
