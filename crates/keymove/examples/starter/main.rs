//! Makes the starter collection: puzzles mined from the built-in engine's games against itself,
//! and a few composed problems. Stockfish verifies each puzzle, if it is installed.
//!
//! Its argument is `problems`, or the number of games. `scripts/make_starter` runs both.

mod games;
mod quota;

use std::{collections::HashSet, env, error::Error, io, sync::Mutex, thread};

use keymove::{
    EngineChoice, Event, Plan, Rater, Record, UciSettings,
    chess::notation,
    mine::{MineOptions, Miner, Profile},
    ops::{Host, Operation},
    rating::Shipped,
    report::Section,
    tactics::Effort,
};

use self::quota::Quota;

type Table = csv::Writer<io::Stdout>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

const GAMES_IN_A_ROUND: u64 = 200;
/// The flags of `keymove compose`.
const ORDERS: [&str; 3] = [
    "--mate=2 --count=30 --max-men=6 --rating=400..2400",
    "--mate=2 --count=30 --max-men=10 --rating=400..2400 --seed=2",
    "--mate=3 --count=20 --max-men=7 --rating=400..2400",
];

fn main() -> Result<()> {
    let mut out = csv::Writer::from_writer(io::stdout());
    let columns = "PuzzleId FEN Moves Stipulation KeymoveFirstMove Rating RatingDeviation Themes";
    out.write_record(columns.split(' '))?;
    match env::args().nth(1).ok_or("give `problems`, or the number of games")?.as_str() {
        "problems" => compose(&mut out),
        games => mine(games.parse()?, &mut out),
    }
}

fn compose(out: &mut Table) -> Result<()> {
    let mut written = HashSet::new();
    for order in ORDERS {
        let flags = Vec::from_iter(order.split(' ').map(String::from));
        let request = Operation::Compose.request_from_flags(&flags)?;
        for event in request.start(Vec::new(), &Host::default())?.run {
            if let Event::Puzzle(problem) = event
                && written.insert(problem.report.id.clone())
            {
                out.write_record(row(&problem).ok_or("a problem is not rated")?)?;
            }
        }
    }
    Ok(out.flush()?)
}

fn mine(games: u64, out: &mut Table) -> Result<()> {
    // Most candidates are not wanted, so they are found by small searches and rated roughly.
    let mut options = MineOptions::default();
    options.profile = Profile::Coach;
    options.screening = Effort::nodes(4000);
    options.effort = Effort::nodes(24_000);
    let mut rough = Plan::rate();
    rough.tactics.engine = Some(EngineChoice::builtin());
    let miner = Miner::new(options, rough, || Rater::shipped(Shipped::Fast))?;
    let mut thorough = Plan::verify();
    thorough.want(Section::Rating);
    thorough.tactics.engine = Some(EngineChoice::auto(UciSettings::default()));
    thorough.tactics.effort = Effort::nodes(100_000);
    let verifier = thorough.build(|| Rater::shipped(Shipped::Default))?;

    let (mut quota, mut kept) = (Quota::default(), 0);
    for first in (0..games).step_by(GAMES_IN_A_ROUND as usize) {
        let seeds = first..games.min(first + GAMES_IN_A_ROUND);
        let mined = in_parallel(seeds, |seed| {
            let games = games::mistakes(seed).into_iter();
            Some(Vec::from_iter(games.flat_map(|game| miner.mine(game).puzzles)))
        });
        let mut hoped = quota.clone();
        let wanted = mined.into_iter().flatten().filter(|it| wins(it) && hoped.takes(&it.report));
        let verified = in_parallel(wanted, |mut puzzle| {
            puzzle.report.clear_analyses();
            verifier.analyze(std::slice::from_mut(&mut puzzle));
            Some(puzzle).filter(wins)
        });
        for puzzle in verified.iter().filter(|it| quota.takes(&it.report)) {
            out.write_record(row(puzzle).ok_or("a puzzle is not rated")?)?;
            kept += 1;
        }
        out.flush()?;
        eprintln!("{kept} puzzles from {} games", first + GAMES_IN_A_ROUND);
    }
    Ok(())
}

fn wins(puzzle: &Record) -> bool {
    puzzle.report.verification.as_ref().is_some_and(|found| found.wins && found.unique)
}

fn row(record: &Record) -> Option<[String; 8]> {
    let (puzzle, report) = (record.puzzle()?, &record.report);
    let ((start, line), rating) = (puzzle.from_start(), report.rating.as_ref()?);
    Some([
        report.id.clone(),
        notation::fen(start),
        notation::uci_line(&line),
        puzzle.stipulation.map(|task| task.to_string()).unwrap_or_default(),
        if puzzle.setup().is_some() { "setup" } else { "solution" }.into(),
        rating.value.to_string(),
        rating.sd?.to_string(),
        report.themes.as_ref()?.join(" "),
    ])
}

/// What `work` makes of the items, in their order.
fn in_parallel<T: Send, U: Send>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Option<U> + Sync,
) -> Vec<U> {
    let (waiting, done) = (Mutex::new(items.enumerate()), Mutex::new(Vec::new()));
    let next = || waiting.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((at, item)) = next() {
                    let made = work(item);
                    done.lock().unwrap().extend(made.map(|made| (at, made)));
                }
            });
        }
    });
    let mut done = done.into_inner().unwrap();
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, made)| made).collect()
}
