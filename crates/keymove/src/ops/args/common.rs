//! The options of every operation.

use std::{num::NonZeroUsize, path::Path, time::Duration};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use keymove_formats::{Format, ReadOptions};
use keymove_report::Section;

use super::{EngineArgs, LimitArgs, RatingArgs, RequestError, SelectionArgs, parse_seconds};
use crate::{
    analysis::{Plan, Rater, Selection, StreamOptions},
    ops::Host,
};

/// How many threads work.
#[derive(Args)]
pub struct ThreadArgs {
    /// How many threads work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadArgs {
    /// The options of a stream that reads so, on these threads unless the host says otherwise.
    pub fn stream_options(&self, read: ReadOptions, host: &Host) -> StreamOptions {
        let mut options = StreamOptions::default();
        let given = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        options.threads = host.threads.or(given).unwrap_or(options.threads);
        options.read = read;
        options.budget = host.budget();
        options
    }
}

/// The selection, the limits, the network and the engine.
#[derive(Args)]
pub struct Common {
    /// Add this section to each record; repeat it for several
    #[arg(long, value_name = "SECTION", value_delimiter = ',', value_parser = section_parser(), help_heading = None::<&str>)]
    with: Vec<Section>,

    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    limits: LimitArgs,

    /// End the run after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Limits")]
    max_time: Option<Duration>,

    #[command(flatten, next_help_heading = "Limits")]
    threads: ThreadArgs,
    #[command(flatten)]
    rating: RatingArgs,
    #[command(flatten)]
    pub(in crate::ops) engine: EngineArgs,
}

fn section_parser() -> impl TypedValueParser<Value = Section> {
    let analyses = Section::ALL.iter().filter(|section| section.is_analysis());
    PossibleValuesParser::new(analyses.map(|section| section.name()))
        .try_map(|name| name.parse::<Section>())
}

impl Common {
    /// Which puzzles are wanted.
    pub fn selection(&self) -> Selection {
        self.selection.selection()
    }

    /// The run's time counts from this call, so it comes before any network is loaded.
    pub(in crate::ops) fn stream_options(&self, read: ReadOptions, host: &Host) -> StreamOptions {
        let mut options = self.threads.stream_options(read, host);
        options.budget = options.budget.share(None, self.max_time);
        options
    }

    pub(in crate::ops) fn apply(&self, plan: &mut Plan, host: &Host) -> Result<(), RequestError> {
        for &section in &self.with {
            plan.want(section);
            plan.tests_studies |= section == Section::Solution;
        }
        if host.format == Some(Format::Study) {
            plan.want(Section::Answer);
        }
        host.carried.detail.apply(plan);
        host.carried.proof.apply(plan);
        self.limits.apply(plan);
        plan.solve.watch.clone_from(&host.watch);
        if let Some(most) = host.record_time {
            plan.cap_time(most);
        }
        plan.tactics.player_rating = self.rating.player_rating().or(host.player_rating);
        plan.sections.rating |= self.rating.player_rating().is_some();
        if self.with.contains(&Section::Rating) || self.rating.player_rating().is_some() {
            plan.makes_do_with = None;
        }
        plan.insists_on.set(Section::Rating, !self.rating.is_usual());
        plan.insists_on.set(Section::Verification, !self.engine.is_usual());
        plan.share_cores(self.threads.stream_options(ReadOptions::default(), host).threads);
        plan.provide_for(&self.selection());
        self.engine.apply_for(host, self.max_time, plan)
    }

    pub(in crate::ops) fn rater(&self, host: &Host) -> Result<Rater, RequestError> {
        host.rater.clone().map_or_else(|| self.rating.rater(), Ok)
    }

    /// The files that it may name, with `others`.
    pub(in crate::ops) fn files<'a>(
        &'a self,
        others: impl IntoIterator<Item = Option<&'a Path>>,
    ) -> Vec<&'a Path> {
        let own = self.rating.paths().into_iter().chain([self.engine.path()]);
        own.chain(others.into_iter().flatten()).collect()
    }
}
