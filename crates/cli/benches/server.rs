//! The speed of a worksheet and of the API, and the server under load.
//!
//! `cargo bench --bench server -- PUZZLES.csv[.zst] [FLAGS...]`, where the flags go to `serve`.

#[path = "../tests/cli/client.rs"]
mod client;
mod support;

use std::{
    collections::BTreeMap,
    fs, thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use client::Server;
use support::{arguments, from_root, keymove, read_text, timed};

const CLIENTS: usize = 32;
const LOAD_TIME: Duration = Duration::from_secs(30);

fn main() -> Result<()> {
    let arguments: Vec<String> = arguments().collect();
    let Some((file, flags)) = arguments.split_first() else {
        println!("skipped: name a file of puzzles");
        return Ok(());
    };
    let (file, folder) = (from_root(file), tempfile::tempdir()?);
    let [rated, pdf] = ["rated.jsonl", "sheet.pdf"].map(|name| folder.path().join(name));
    timed(keymove("rate", &file).args(["--top=120", "-o"]).arg(&rated))?;
    let (seconds, _) = timed(keymove("sheet", &rated).arg("-o").arg(&pdf))?;
    println!("a PDF of 120 rated puzzles: {seconds:.2} s, {} kB", fs::metadata(pdf)?.len() / 1000);

    let server = Server::start(&flags.iter().map(String::as_str).collect::<Vec<_>>());
    let table = read_text(&file)?;
    let rows: Vec<&str> = table.lines().skip(1).take(200).collect();
    let mut times = Vec::new();
    for row in &rows {
        let start = Instant::now();
        ensure!(server.post("analyze", row).body.contains("\"rating\""), "no rating for {row}");
        times.push(start.elapsed());
    }
    times.sort();
    let (median, slow) = (times[times.len() / 2], times[times.len() * 9 / 10]);
    println!("analyze, one at a time: median {median:.2?}, nine in ten within {slow:.2?}");
    load(&server, &rows);
    Ok(())
}

fn load(server: &Server, rows: &[&str]) {
    let start = Instant::now();
    let client = |number: usize| {
        let command = ["analyze", "rate"][number % 2];
        let turns =
            rows.iter().cycle().skip(number * 6).take_while(|_| start.elapsed() < LOAD_TIME);
        let ask = |row: &&str| {
            let status = server.post(command, row).status;
            thread::sleep(Duration::from_millis(if status == 429 { 50 } else { 0 }));
            status
        };
        turns.map(ask).collect::<Vec<_>>()
    };
    let mut statuses = BTreeMap::new();
    thread::scope(|scope| {
        let clients: Vec<_> = (0..CLIENTS).map(|at| scope.spawn(move || client(at))).collect();
        let memory = [(); 6].map(|()| {
            thread::sleep(LOAD_TIME / 6);
            resident_megabytes(server.process.id())
        });
        println!("{CLIENTS} clients; the server's megabytes every 5 s: {memory:?}");
        for status in clients.into_iter().flat_map(|client| client.join().unwrap()) {
            *statuses.entry(status).or_insert(0) += 1;
        }
    });
    println!("replies by status: {statuses:?}");
}

/// Zero where there is no `/proc`.
fn resident_megabytes(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kilobytes = status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next());
    kilobytes.and_then(|text| text.parse().ok()).unwrap_or(0) / 1000
}
