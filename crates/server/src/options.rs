//! What a request's query may say. The names are the command line's. None is a file or a program.

use std::{num::NonZeroUsize, time::Duration};

use keymove::{
    Plan, Selection, SortKey, Stipulation, StreamOptions,
    chess::FirstMove,
    compose::Order,
    mine::{MineOptions, Profile},
    render::{Diagrams, Orientation, Paper, PerPage, Sheet},
    report::Difficulty,
    solver::{Detail, Limits},
    worksheet::Choice,
};
use serde::Deserialize;

use crate::{Settings, refusal::Refusal};

const MOST_NODES: u64 = 2_000_000_000;
/// The solver's tables, for each problem in progress.
const TABLE_BYTES: usize = 128 << 20;
/// A sort holds this many records at most, and an order or a worksheet has this many.
const MOST_SORTED: usize = 100_000;
pub(crate) const MOST_PRINTED: usize = 1200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Extra {
    Tree,
    Beauty,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Options {
    pub name: Option<String>,
    pub format: Option<String>,
    pub progress: bool,
    pub moves: Option<String>,
    first_move: Option<FirstMove>,
    stipulation: Option<Stipulation>,
    solutions: Option<NonZeroUsize>,

    rating: Option<String>,
    theme: Option<String>,
    min_beauty: Option<f64>,
    sound: bool,
    sort: Option<SortKey>,
    reverse: bool,
    top: Option<NonZeroUsize>,

    node_limit: Option<u64>,
    time_limit: Option<f64>,
    max_time: Option<f64>,

    with: Option<Extra>,
    tries: bool,
    keys_only: bool,
    first_key: bool,
    prove: bool,
    player_rating: Option<u16>,
    length: Option<u8>,

    player: Option<String>,
    missed: bool,
    blunders: bool,
    profile: Profile,
    mates_only: bool,
    max_mate: Option<u8>,

    mate: Option<u16>,
    pub count: Option<NonZeroUsize>,
    seed: Option<u64>,
    material: Option<String>,
    max_men: Option<usize>,

    title: Option<String>,
    paper: Paper,
    per_page: PerPage,
    level: Option<Difficulty>,
    hide_ratings: bool,
    no_solutions: bool,
    orientation: Orientation,
    size: Option<u16>,
    arrow: bool,
    caption: bool,
}

fn at_most<T: PartialOrd + std::fmt::Display>(name: &str, value: T, most: T) -> Result<T, Refusal> {
    let refuse = || Refusal::bad_request(format!("{name}: this server allows at most {most}"));
    if value <= most { Ok(value) } else { Err(refuse()) }
}

fn seconds(name: &str, given: Option<f64>, most: Duration) -> Result<Option<Duration>, Refusal> {
    let checked = given.map(|seconds| at_most(name, seconds, most.as_secs_f64())).transpose()?;
    let duration = checked.map(Duration::try_from_secs_f64).transpose();
    duration.map_err(|_| Refusal::bad_request(format!("{name}: give seconds, such as 10 or 0.5")))
}

impl Options {
    /// A name may have `_` for `-`, and one with no value means true.
    pub fn parse(query: &str) -> Result<Self, Refusal> {
        let mut plain = form_urlencoded::Serializer::new(String::new());
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            let is_bare = value.is_empty() && query.split('&').any(|pair| pair == name);
            plain.append_pair(&name.replace('_', "-"), if is_bare { "true" } else { &value });
        }
        let plain = plain.finish();
        let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(plain.as_bytes()));
        serde_path_to_error::deserialize(pairs).map_err(|error| {
            let text = error.to_string();
            Refusal::bad_request(text.split(", expected one of `name`").next().unwrap_or(&text))
        })
    }

    pub fn stream(&self, settings: &Settings) -> StreamOptions {
        let mut options = StreamOptions::default();
        options.threads = settings.threads;
        (options.read.first_move, options.read.stipulation) = (self.first_move, self.stipulation);
        options.read.intended_solutions = self.solutions.map(NonZeroUsize::get);
        options
    }

    fn themes(&self) -> impl Iterator<Item = &str> {
        self.theme.iter().flat_map(|themes| themes.split(','))
    }

    /// All but the themes, which an order reads in its own way.
    pub fn ranking(&self) -> Result<Selection, Refusal> {
        let mut selection = Selection::default();
        let range = self.rating.as_deref().map(Selection::parse_rating).transpose();
        selection.rating =
            range.map_err(|cause| Refusal::bad_request(format!("rating: {cause}")))?;
        (selection.min_beauty, selection.sound) = (self.min_beauty, self.sound);
        (selection.sort, selection.reverse) = (self.sort, self.reverse);
        selection.top = self.top.map(NonZeroUsize::get);
        if self.sort.is_some() {
            selection.top =
                Some(at_most("top", selection.top.unwrap_or(MOST_SORTED), MOST_SORTED)?);
        }
        Ok(selection)
    }

    pub fn selection(&self) -> Result<Selection, Refusal> {
        let mut selection = self.ranking()?;
        let themes = self.themes().map(Selection::parse_theme).collect::<Result<_, _>>();
        selection.themes =
            themes.map_err(|cause| Refusal::bad_request(format!("theme: {cause}")))?;
        Ok(selection)
    }

    pub fn job_time(&self, settings: &Settings) -> Result<Duration, Refusal> {
        Ok(seconds("max-time", self.max_time, settings.job_time)?.unwrap_or(settings.job_time))
    }

    /// `plan` with what the request adds, within the server's limits.
    pub fn plan(&self, mut plan: Plan, settings: &Settings) -> Result<Plan, Refusal> {
        let nodes =
            self.node_limit.map(|nodes| at_most("node-limit", nodes, MOST_NODES)).transpose()?;
        let time = seconds("time-limit", self.time_limit, settings.record_time)?;
        if nodes.is_some() || time.is_some() {
            plan.limit(Limits::new(nodes, time));
        }
        plan.cap_time(settings.record_time);
        plan.share_cores(settings.threads);
        plan.tactics.engine = plan.tactics.engine.map(|_| settings.engine.lend());
        plan.tactics.player_rating = self.player_rating.map(i32::from);
        plan.sections.rating |= self.player_rating.is_some();
        plan.sections.tree |= self.with == Some(Extra::Tree);
        if self.with == Some(Extra::Beauty) {
            (plan.sections.beauty, plan.sections.solution) = (true, true);
        }
        (plan.solve.tries, plan.arbiter.proves) = (self.tries, self.prove);
        plan.solve.table_bytes = TABLE_BYTES;
        plan.finishes.iter_mut().for_each(|finishes| finishes.length = self.length.map(u16::from));
        if self.first_key || self.keys_only {
            plan.solve.detail = if self.first_key { Detail::FirstKey } else { Detail::Keys };
            plan.sections.solvability = false;
        }
        plan.provide_for(&self.ranking()?);
        plan.sections.rating |= self.theme.is_some();
        Ok(plan)
    }

    pub fn mining(&self) -> Result<MineOptions, Refusal> {
        let mut options = MineOptions::default();
        let longest = at_most("max-mate", self.max_mate.unwrap_or(3), 14)?.max(1);
        (options.profile, options.mates_within) =
            (self.profile, self.mates_only.then_some(longest.into()));
        (options.player, options.missed, options.blunders) =
            (self.player.clone(), self.missed, self.blunders);
        Ok(options)
    }

    pub fn order(&self) -> Result<Order, Refusal> {
        let mut order = Order::default();
        order.moves = self.mate.unwrap_or(order.moves);
        order.count =
            at_most("count", self.count.map_or(order.count, NonZeroUsize::get), MOST_PRINTED)?;
        (order.seed, order.max_men) =
            (self.seed.unwrap_or(order.seed), self.max_men.unwrap_or(order.max_men));
        order.material =
            self.material.as_deref().map(str::parse).transpose().map_err(Refusal::bad_request)?;
        (order.rating, order.min_beauty) = (self.ranking()?.rating, self.min_beauty);
        order.themes = self.themes().map(String::from).collect();
        Ok(order)
    }

    pub fn sheet(&self) -> (Sheet, Choice) {
        let (mut sheet, mut choice) = (Sheet::default(), Choice::default());
        sheet.title = self.title.clone().unwrap_or(sheet.title);
        (sheet.paper, sheet.per_page, sheet.orientation) =
            (self.paper, self.per_page, self.orientation);
        (sheet.shows_ratings, sheet.shows_solutions) = (!self.hide_ratings, !self.no_solutions);
        (choice.level, choice.count) = (self.level, self.count.map(NonZeroUsize::get));
        choice.keeps_order = self.sort.is_some();
        (sheet, choice)
    }

    pub fn diagrams(&self) -> Result<Diagrams, Refusal> {
        let mut diagrams = Diagrams::default();
        diagrams.size = at_most("size", self.size.unwrap_or(diagrams.size), 2000)?;
        diagrams.orientation = self.orientation;
        (diagrams.shows_solution, diagrams.has_caption) = (self.arrow, self.caption);
        Ok(diagrams)
    }
}
