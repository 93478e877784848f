//! Prints each puzzle's id and rating.
//!
//! `cargo run --release --example rate_file -- examples/puzzles.csv`

use std::{env, error::Error};

use keymove::{Plan, Rater, Stream, StreamOptions, formats::Input, rating::Shipped};

fn main() -> Result<(), Box<dyn Error>> {
    let inputs = env::args_os().skip(1).map(|path| Input::File(path.into())).collect();
    let analyzer = Plan::rate().build(|| Rater::shipped(Shipped::Default))?;
    for record in Stream::start(inputs, analyzer, StreamOptions::default())? {
        let report = record?.into_report();
        match (&report.rating, report.located_error()) {
            (_, Some(cause)) => eprintln!("{cause}"),
            (Some(rating), _) => println!("{}\t{}", report.id, rating.value),
            _ => println!("{}\tno tactic", report.id),
        }
    }
    Ok(())
}
