//! Composing and repairing.

use std::{num::NonZeroUsize, path::Path};

use clap::{Args, ValueEnum, builder::NonEmptyStringValueParser, value_parser};
use keymove_formats::{Input, ReadOptions};

use super::{OnInputs, Request, Work, on_inputs::Opened};
use crate::{
    analysis::Plan,
    compose::{Composer, Material, Order, Repairer},
    ops::{
        Host, RequestError, Run,
        args::{Common, ReadArgs},
    },
};

/// New problems.
#[derive(Args)]
#[command(
    mut_arg("theme", |theme| theme.value_parser(NonEmptyStringValueParser::new()).help("Show this theme, such as sacrifice, zugzwang, battery or model-mates")),
    mut_arg("rating", |rating| rating.help("Aim for a predicted rating in this range: 2000..2400")),
    mut_arg("min_beauty", |beauty| beauty.help("Aim for a beauty of at least X")),
    mut_arg("time_limit", |time| time.help("Work at most this long on analysing or repairing each problem; only --max-time ends the search for new ones")),
    mut_arg("max_time", |time| time.help("End the run after this long [default: when nothing new has come for some minutes]")),
)]
pub struct Compose {
    /// White mates in N moves
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(2..=5))]
    mate: u16,

    /// How many problems [default: 10]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,

    /// The same seed gives the same problems, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Exactly these men, White's first: KQRNvKBP
    #[arg(long, value_name = "MEN")]
    material: Option<Material>,

    /// At most N men, kings included
    #[arg(long, value_name = "N")]
    max_men: Option<usize>,

    /// Let the key do this; by default it is quiet
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    allow: Vec<Liberty>,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Liberty {
    Check,
    Capture,
    Promotion,
    FlightTaking,
}

fn plan(common: &Common, host: &Host) -> Result<Plan, RequestError> {
    let mut plan = Plan::compose();
    common.apply(&mut plan, host)?;
    plan.tactics.engine = None;
    plan.solve.threads = NonZeroUsize::MIN;
    Ok(plan)
}

impl Compose {
    /// The same count, selection and limits, for a repair.
    pub fn into_repair(self, read: ReadArgs) -> Repair {
        let (filter, shelf) = Default::default();
        Repair { count: self.count, on: OnInputs { common: self.common, filter, read, shelf } }
    }

    /// How many problems it asks for.
    pub(in crate::ops) fn count(&self) -> usize {
        self.count.map_or(Order::default().count, NonZeroUsize::get)
    }

    /// "Mates in 3"
    pub(in crate::ops) fn title(&self) -> String {
        format!("Mates in {}", self.mate)
    }

    /// Whether it asks for a theme.
    pub fn has_themes(&self) -> bool {
        !self.common.selection().themes.is_empty()
    }
}

impl Request for Compose {
    fn start(&self, _: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let options = self.common.stream_options(ReadOptions::default(), host);
        // The order takes the filters, and leaves the sorting.
        let (mut order, mut selection) = (Order::default(), self.common.selection());
        order.rating = selection.rating.take();
        order.min_beauty = selection.min_beauty.take();
        order.themes = std::mem::take(&mut selection.themes);
        order.moves = self.mate;
        order.seed = self.seed;
        order.material = self.material;
        order.count = self.count();
        order.max_men = self.max_men.unwrap_or(order.max_men);
        order.key.checks = self.allow.contains(&Liberty::Check);
        order.key.captures = self.allow.contains(&Liberty::Capture);
        order.key.promotes = self.allow.contains(&Liberty::Promotion);
        order.key.takes_flights = self.allow.contains(&Liberty::FlightTaking);
        let composer = Composer::new(order, plan(&self.common, host)?, self.common.rater(host)?)?;
        let sections = composer.sections();
        let run = Run::compose(composer.start_within(options.threads, &options.budget)?);
        Ok(Work::new(run, sections, selection))
    }

    fn files(&self) -> Vec<&Path> {
        self.common.files([])
    }
}

/// Sound versions of cooked problems.
#[derive(Args)]
pub struct Repair {
    /// How many versions of each problem [default: 3]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,

    #[command(flatten)]
    on: OnInputs,
}

impl Request for Repair {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let common = &self.on.common;
        let Opened { inputs, options, .. } = self.on.open_as_material(inputs, host)?;
        let versions = self.count.map_or(Repairer::USUAL_VERSIONS, NonZeroUsize::get);
        let repairer = Repairer::new(versions, plan(common, host)?, || common.rater(host))?;
        let sections = repairer.sections();
        Ok(Work::new(Run::repair(inputs, repairer, options)?, sections, self.on.selection()))
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([])
    }
}
