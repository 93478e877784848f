//! Selecting by what a record states.

use std::ops::RangeInclusive;

use clap::Args;
use keymove_core::Task;
use keymove_report::filter::{Filter, Men, words};

/// What the wanted puzzles state.
#[derive(Args, Default)]
#[command(next_help_heading = "Selection")]
pub struct FilterArgs {
    /// Keep puzzles with this task: '#2', 'h#3', 's=2', win, draw or tactic; repeat it for any of several
    #[arg(long, value_name = "TASK", value_delimiter = ',')]
    task: Vec<Task>,

    /// Keep positions with so many men, kings included: 7, ..7 or 8..12
    #[arg(long, value_name = "N|LOW..HIGH", value_parser = parse_men)]
    men: Option<RangeInclusive<usize>>,

    /// Keep positions with exactly these men, White's first: KRPvKR
    #[arg(long, value_name = "MEN")]
    material: Option<Men>,

    /// Keep puzzles whose composer, or else whose players, have these words in their names
    #[arg(long, value_name = "WORDS", value_parser = parse_words)]
    author: Option<String>,

    /// Keep puzzles that have these words in their id, tags or columns
    #[arg(long, value_name = "WORDS", value_parser = parse_words)]
    text: Option<String>,

    /// Keep the puzzle with this id; repeat it for several
    #[arg(long, value_name = "ID")]
    id: Vec<String>,
}

fn parse_men(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |end: &str, open| if end.is_empty() { Some(open) } else { end.trim().parse().ok() };
    let range = end(low, 0).zip(end(high, 64)).map(|(low, high)| low..=high);
    range.filter(|it| !it.is_empty() && !text.is_empty()).ok_or("write it as 7, ..7 or 8..12")
}

fn parse_words(text: &str) -> Result<String, &'static str> {
    const MOST_WORDS: usize = 50;
    let is_fit = (1..=MOST_WORDS).contains(&words(text).len());
    if is_fit { Ok(text.into()) } else { Err("give 1 to 50 words") }
}

impl FilterArgs {
    /// The filter.
    pub fn filter(&self) -> Filter {
        let mut filter = Filter::default();
        filter.tasks.clone_from(&self.task);
        filter.men.clone_from(&self.men);
        filter.material.clone_from(&self.material);
        filter.author.clone_from(&self.author);
        filter.text.clone_from(&self.text);
        filter.ids.clone_from(&self.id);
        filter
    }
}
