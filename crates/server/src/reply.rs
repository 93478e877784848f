//! Writing a job's results to its client, on the job's own thread.

use std::{
    io::{self, Write},
    thread,
    time::{Duration, Instant},
};

use axum::{
    body::{Body, Bytes},
    http::{HeaderValue, header},
    response::{IntoResponse, Response},
};
use keymove::{
    Event, Record, Report,
    formats::{Format, WriteOptions, Writer},
};
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};
use tokio_stream::wrappers::ReceiverStream;

use crate::{
    job::{Command, Job},
    options::{MOST_PRINTED, Options},
    refusal::Refusal,
};

/// Where the head of the reply goes. It is closed once the client has gone.
pub(crate) type Head = oneshot::Sender<Result<Response, Refusal>>;

/// How long after its job's deadline a client may still be reading.
const GRACE: Duration = Duration::from_secs(30);
const CHUNK: usize = 32 << 10;
/// A worksheet chooses among at most so many puzzles.
const MOST_GATHERED: usize = 100_000;

pub(crate) fn conclude(head: Head, reply: Result<Response, Refusal>, place: OwnedSemaphorePermit) {
    drop(place);
    _ = head.send(reply);
}

pub(crate) fn send(
    command: Command,
    options: &Options,
    job: Job,
    head: Head,
    place: OwnedSemaphorePermit,
) {
    let format = options.format.as_deref();
    if matches!(command, Command::Sheet | Command::Diagram) {
        let reply = document(command, options, job, &head);
        return conclude(head, reply, place);
    }
    let Some(format) = Format::from_name(format.unwrap_or("jsonl")) else {
        let refusal = Refusal::bad_request("format: give jsonl, csv, pgn, epd, lichess or text");
        return conclude(head, Err(refusal), place);
    };
    let kind = match format {
        Format::Jsonl => "application/x-ndjson",
        Format::Csv | Format::Lichess => "text/csv; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    };
    let (sender, chunks) = mpsc::channel(8);
    let body = Body::from_stream(ReceiverStream::new(chunks));
    _ = head.send(Ok(([(header::CONTENT_TYPE, kind)], body).into_response()));
    let client = Client { sender, deadline: job.deadline + GRACE };
    if let Err(error) = stream(job, format, options.progress, &client) {
        // Breaking the reply off is the only way that some formats have to say that it is not whole.
        _ = client.put(Err(error));
    }
    drop(place);
}

/// The body of a reply.
struct Client {
    sender: mpsc::Sender<io::Result<Bytes>>,
    deadline: Instant,
}

impl Client {
    fn put(&self, mut chunk: io::Result<Bytes>) -> io::Result<()> {
        loop {
            chunk = match self.sender.try_send(chunk) {
                Ok(()) => return Ok(()),
                Err(mpsc::error::TrySendError::Full(chunk)) if Instant::now() < self.deadline => {
                    chunk
                }
                Err(_) => return Err(io::ErrorKind::BrokenPipe.into()),
            };
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Write for &Client {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.put(Ok(Bytes::copy_from_slice(bytes))).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.sender.is_closed() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }
}

fn failure(cause: String) -> Record {
    let mut report = Report::new("");
    report.error = Some(cause);
    Record::from_report(report)
}

fn stream(
    mut job: Job,
    format: Format,
    shows_progress: bool,
    mut client: &Client,
) -> io::Result<()> {
    const EVERY: Duration = Duration::from_millis(50);
    let mut options = WriteOptions::new(format);
    options.sections = job.sections;
    let mut writer = Writer::new(io::BufWriter::with_capacity(CHUNK, client), options);
    let (shows_progress, mut flushed) = (shows_progress && format == Format::Jsonl, Instant::now());
    while let Some(event) = job.run.next() {
        let mut aside = None;
        match event {
            Event::Puzzle(record) | Event::Bad(record) => writer.write(*record)?,
            Event::Note(note) if shows_progress => aside = Some(json!({ "note": note })),
            Event::Unreadable(error) if format == Format::Jsonl => {
                writer.write(failure(error.to_string()))?
            }
            Event::Unreadable(error) => return writer.flush().and(Err(io::Error::other(error))),
            _ => {}
        }
        if aside.is_some() || flushed.elapsed() >= EVERY {
            writer.flush()?;
            flushed = Instant::now();
            let progress = json!({ "progress": { "records": job.run.records() } });
            if shows_progress {
                client.write_all(format!("{}\n", aside.unwrap_or(progress)).as_bytes())?;
            }
        }
    }
    if let Some(cause) = job.run.shortfall().filter(|_| !shows_progress) {
        if format != Format::Jsonl {
            return writer.finish().and(Err(io::Error::other(cause)));
        }
        writer.write(failure(cause))?;
    }
    writer.finish()?.flush()
}

/// A worksheet or a diagram, with what was left out in a header.
fn document(
    command: Command,
    options: &Options,
    job: Job,
    head: &Head,
) -> Result<Response, Refusal> {
    let most = if command == Command::Sheet { MOST_GATHERED } else { 60 };
    let (mut records, mut warnings) = (Vec::new(), Vec::new());
    for event in job.run {
        match event {
            _ if head.is_closed() => return Err(Refusal::bad_request("the client has gone")),
            Event::Puzzle(_) if records.len() == most => {
                return Err(Refusal::bad_request(format!("it takes at most {most} puzzles")));
            }
            Event::Puzzle(record) => records.push(*record),
            Event::Unreadable(error) => return Err(Refusal::bad_request(error)),
            Event::Bad(record) if warnings.len() < 5 => {
                warnings.extend(record.report.located_error())
            }
            Event::Note(note) => warnings.push(note),
            _ => {}
        }
    }
    let (sheet, choice) = options.sheet();
    if command == Command::Sheet {
        let short;
        (records, short) = choice.apply(records);
        warnings.extend(short);
    }
    if records.is_empty() {
        return Err(Refusal::bad_request(
            warnings.first().map_or("the selection matches no puzzle", |w| w),
        ));
    } else if records.len() > MOST_PRINTED {
        return Err(Refusal::bad_request(format!(
            "a sheet has at most {MOST_PRINTED} puzzles: give a count"
        )));
    }
    let (kind, bytes) = match (command, options.format.as_deref()) {
        (Command::Sheet, None | Some("pdf")) => ("application/pdf", sheet.pdf(&records)),
        (Command::Sheet, Some("html")) => {
            ("text/html; charset=utf-8", Ok(sheet.html(&records).into()))
        }
        (Command::Sheet, _) => return Err(Refusal::bad_request("format: give pdf or html")),
        (_, None | Some("svg")) => ("image/svg+xml", Ok(options.diagrams()?.svg(&records).into())),
        (_, Some("png")) => ("image/png", options.diagrams()?.png(&records)),
        _ => return Err(Refusal::bad_request("format: give svg or png")),
    };
    let mut response =
        ([(header::CONTENT_TYPE, kind)], bytes.map_err(Refusal::bad_request)?).into_response();
    let plain = warnings.join("; ").replace(|c: char| !c.is_ascii() || c.is_ascii_control(), "?");
    if let Some(value) = HeaderValue::from_str(&plain).ok().filter(|value| !value.is_empty()) {
        response.headers_mut().insert("keymove-warnings", value);
    }
    Ok(response)
}
