//! Composes four two-movers, and prints them as `two-movers.pdf`.
//!
//! `cargo run --release --example worksheet`

use std::{error::Error, fs, thread};

use keymove::{
    Event, Plan, Rater, Run,
    compose::{Composer, Order},
    rating::Shipped,
    render::Sheet,
};

fn main() -> Result<(), Box<dyn Error>> {
    let mut order = Order::default();
    (order.moves, order.count) = (2, 4);
    let composer = Composer::new(order, Plan::compose(), Rater::shipped(Shipped::Default)?)?;
    let mut problems = Vec::new();
    for event in Run::compose(composer.start(thread::available_parallelism()?, None)?) {
        if let Event::Puzzle(problem) = event {
            problems.push(*problem);
        }
    }
    let mut sheet = Sheet::default();
    sheet.title = "Mate in two".into();
    Ok(fs::write("two-movers.pdf", sheet.pdf(&problems)?)?)
}
