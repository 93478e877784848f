//! How soon each operation ends after its time limit, its deadline, Ctrl-C and a disconnect.
//!
//! `cargo bench --bench stopping -- [FLAGS...]`, where the flags name the engine or the model.

#[path = "../tests/cli/client.rs"]
mod client;
#[path = "../tests/cli/hostile.rs"]
mod hostile;
mod support;

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use client::Server;
use hostile::Case;

/// How long the work runs before it is stopped.
const WORK: Duration = Duration::from_millis(500);

fn command(case: &Case, input: &Path, flags: &[String]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keymove"));
    match case.operation {
        "compose" => command.arg("compose"),
        "repair" => command.args(["compose", "--repair"]).arg(input),
        // Only the server converts.
        "convert" => command.arg("legal").arg(input),
        operation => command.arg(operation).arg(input),
    };
    command.args(case.options().map(|option| format!("--{option}"))).args(flags);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// How long after `WORK` for each of its `records` the command ends, from its very start.
fn overrun(command: &mut Command, records: u32) -> Result<Option<Duration>> {
    let start = Instant::now();
    command.status()?;
    Ok(start.elapsed().checked_sub(WORK * records))
}

fn after_ctrl_c(command: &mut Command) -> Result<Option<Duration>> {
    let mut child = command.spawn()?;
    thread::sleep(WORK);
    if child.try_wait()?.is_some() {
        return Ok(None);
    }
    let start = Instant::now();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status()?;
    child.wait()?;
    Ok(Some(start.elapsed()))
}

fn after_disconnect(server: &Server, case: &Case) -> Option<Duration> {
    let route = format!("{}?{}&time-limit=9999", case.operation, case.options);
    let has_left = server.post_and_leave(&route, &case.input, WORK);
    let start = Instant::now();
    server.await_no_jobs();
    has_left.then(|| start.elapsed())
}

fn main() -> Result<()> {
    let flags: Vec<String> = support::arguments().collect();
    let serving: Vec<&str> =
        flags.iter().map(String::as_str).chain(["--time-limit=9999"]).collect();
    let (server, folder) = (Server::start(&serving), tempfile::tempdir()?);
    let input = folder.path().join("input");
    let mut cases = hostile::cases();
    let rated = support::timed(
        support::keymove("rate", support::from_root("examples/puzzles.csv")).arg("--format=jsonl"),
    )?
    .1;
    cases.push(Case { operation: "sheet", options: "count=1200", input: rated.repeat(120) });

    println!("Seconds past each; a dash where the work had ended before.");
    println!("time limit  deadline    Ctrl-C  disconnect");
    let mut worst = [None; 4];
    for case in cases {
        fs::write(&input, &case.input)?;
        let limited = |limits: &[&str]| {
            let mut command = command(&case, &input, &flags);
            command.args(limits);
            command
        };
        let records = case.input.matches("[Event ").count().max(1) as u32;
        let seconds = WORK.as_secs_f64().to_string();
        // Neither limit stops the drawing of a sheet, and an order has no records to limit.
        let is_drawing = case.options == "count=1200";
        let delays = [
            match is_drawing || case.operation == "compose" {
                true => None,
                false => {
                    overrun(&mut limited(&["--time-limit", &seconds, "--threads=1"]), records)?
                }
            },
            match is_drawing {
                true => None,
                false => overrun(&mut limited(&["--time-limit=none", "--max-time", &seconds]), 1)?,
            },
            after_ctrl_c(&mut limited(&["--time-limit=none"]))?,
            after_disconnect(&server, &case),
        ];
        worst = std::array::from_fn(|at| worst[at].max(delays[at]));
        println!("{}  {}", row(delays), case.name());
    }
    println!("{}  the longest", row(worst));
    Ok(())
}

fn row(delays: [Option<Duration>; 4]) -> String {
    let cell =
        |delay: Option<Duration>| delay.map_or("-".into(), |it| format!("{:.2}", it.as_secs_f64()));
    delays.map(|delay| format!("{:>10}", cell(delay))).concat()
}
