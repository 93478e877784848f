//! How long the web app waits for the server. It adds a pupil to the library, and removes it again.

use std::{path::Path, time::Instant};

use anyhow::{Context, Result, ensure};
use keymove::chess::{Puzzle, notation, shakmaty::Position};
use serde_json::Value;

use crate::{EIGHT_THEMES, client::Server, spread};

const SITTINGS: usize = 100;

/// The times of one kind of request.
struct Stopwatch<'a> {
    server: &'a Server,
    seconds: Vec<f64>,
    slowest: String,
}

impl Stopwatch<'_> {
    fn ask(&mut self, request: &str) -> Result<Value> {
        let start = Instant::now();
        let reply = self.server.post(request, "");
        let seconds = start.elapsed().as_secs_f64();
        ensure!(reply.status == 200, "{request}: {}", reply.body);
        if self.seconds.iter().all(|&earlier| earlier < seconds) {
            self.slowest = request.into();
        }
        self.seconds.push(seconds);
        reply.records().pop().with_context(|| format!("{request} gives nothing"))
    }

    fn report(self, what: &str) {
        let (count, late) =
            (self.seconds.len(), self.seconds.iter().filter(|it| **it > 0.3).count());
        println!(
            "{what}: {}; {late} of {count} over 300 ms; slowest {}",
            spread(self.seconds),
            self.slowest
        );
    }
}

pub fn run(library: &Path, flags: &[String]) -> Result<()> {
    let library = library.to_string_lossy();
    let flags = ["--library", &library].into_iter().chain(flags.iter().map(String::as_str));
    let server = Server::start(&Vec::from_iter(flags));
    println!("{}", server.post("library/list", "").body.trim());
    let [mut filters, mut pages, mut next, mut right, mut wrong, mut lessons] =
        std::array::from_fn(|_| Stopwatch {
            server: &server,
            seconds: Vec::new(),
            slowest: String::new(),
        });

    let themes = EIGHT_THEMES.into_iter().chain(["smotheredMate", "underPromotion", "endgame"]);
    let mut selections = Vec::from_iter(
        [
            "",
            "rating=1450..1550",
            "rating=1500..1500",
            "rating=2500..",
            "men=..7",
            "material=KRPvKR",
            "text=sicilian",
            "text=nowhere",
            "task=tactic",
            "duplicates",
            "task=%232",
        ]
        .map(String::from),
    );
    selections.extend(
        themes.flat_map(|it| {
            [format!("theme={it}"), format!("theme={it}&rating=1200..1500&men=..20")]
        }),
    );
    for selection in &selections {
        for order in ["own", "newest", "easiest", "hardest"] {
            filters.ask(&format!("library/browse?{selection}&order={order}"))?;
            for page in [2, 40] {
                pages.ask(&format!(
                    "library/browse?{selection}&order={order}&offset={}",
                    25 * (page - 1)
                ))?;
            }
        }
    }
    filters.report("a filter, with its first 25 rows");
    pages.report("the second and the fortieth page");

    server.post("pupil/add?pupil=Benchmark&rating=1500", "");
    for sitting in 0..SITTINGS {
        let exercise = next.ask("train/next?pupil=Benchmark")?;
        let number = &exercise["number"];
        let record = server.post(&format!("convert?number={number}"), "").records().remove(0);
        let line = Vec::from_iter(
            record["moves"].as_array().into_iter().flatten().filter_map(Value::as_str),
        );
        let puzzle =
            Puzzle::from_text(record["fen"].as_str().unwrap_or_default(), &line.join(" "))?;
        // The page asks for this as the puzzle is set. Every other sitting goes without, as the harder case.
        if sitting % 2 == 0 {
            lessons.ask(&format!("train/lesson?number={number}"))?;
        }
        let turn = |moves: &str| {
            format!("train/move?pupil=Benchmark&number={number}&sitting={sitting}&attempt={moves}")
        };
        let mut others = puzzle.position().legal_moves();
        others.retain(|it| *it != puzzle.line()[0]);
        if let Some(&other) = others.get(sitting % others.len().max(1)).filter(|_| sitting % 4 < 2)
        {
            wrong.ask(&turn(&notation::uci(other).to_string()))?;
        }
        for played in (1..=line.len()).step_by(2) {
            right.ask(&turn(&line[..played].join(" ")))?;
        }
    }
    server.post("pupil/remove?pupil=Benchmark", "");
    next.report("the next puzzle");
    right.report("the verdict on a move of the line");
    wrong.report("the verdict on another move");
    lessons.report("the answer, which is worked out while the pupil thinks");
    Ok(())
}
