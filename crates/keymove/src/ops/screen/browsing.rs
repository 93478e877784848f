//! A page of the library's puzzles. It never analyses, so it is as quick with a million as with ten.

use std::collections::{HashMap, HashSet};

use clap::{Args, ValueEnum, value_parser};
use keymove_core::Theme;
use keymove_formats::{Input, Record};
use keymove_report::{RankingGroup, Report, Source, Status, Verdict};
use keymove_store::{Found, Library, Query};
use keymove_words::screen;
use schemars::JsonSchema;
use serde::Serialize;

use super::presentation::{HeldRating, Posed, Ruling};
use crate::{
    analysis::{Selection, SortKey},
    library::record_of,
    ops::{
        Errand, Host, Reply, RequestError,
        args::{FilterArgs, ShelfArgs, parse_score},
    },
};

const MOST_COMPARED: usize = Library::MOST_COMPARED;
/// The numbers of so many puzzles fit into an address.
const MOST_NUMBERS: usize = 5_000;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Order {
    /// As the collection is arranged, or else as they were imported
    Own,
    Newest,
    Easiest,
    Hardest,
    /// Each stipulation is ranked apart, and unsound or illegal problems come last
    Beauty,
}

/// Some of the library's puzzles.
#[derive(Args)]
pub(in crate::ops) struct Browse {
    /// Keep the library's ratings in this range, ends included: 1200..1500, 2000.. or ..1000
    #[arg(long, value_name = "LOW..HIGH", value_parser = Selection::parse_rating)]
    rating: Option<std::ops::RangeInclusive<i32>>,
    /// Keep puzzles that have this theme; repeat it to require several
    #[arg(long, value_name = "THEME", value_delimiter = ',', value_parser = Selection::parse_theme)]
    theme: Vec<String>,
    /// Keep puzzles whose stored beauty is at least X
    #[arg(long, value_name = "X", value_parser = parse_score)]
    min_beauty: Option<f64>,
    /// Keep those that have been found sound
    #[arg(long)]
    sound: bool,
    /// Keep those that have been found unsound or illegal, or whose given line fails
    #[arg(long)]
    faulty: bool,
    /// Keep those whose position, or an image of it, the library has more than once
    #[arg(long)]
    duplicates: bool,
    /// The order
    #[arg(long, default_value = "own")]
    order: Order,
    /// Give the rating and the beauty of all that match, unless they are over 10,000
    #[arg(long)]
    plot: bool,
    /// How many to pass over
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: u32,
    /// How many to give
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = value_parser!(u16).range(1..=200))]
    rows: u16,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    shelf: ShelfArgs,
}

/// One page of a selection.
#[derive(Default, Serialize, JsonSchema)]
pub(in crate::ops) struct Shelf {
    /// How many puzzles match. There is none if they are over 10,000, unless they are a whole collection.
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<usize>,
    /// The numbers of them all, in order, unless they are over 5,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    numbers: Option<Vec<i64>>,
    /// How many could not be selected or ranked, since they have not been rated or tested.
    untested: usize,
    rows: Vec<ShelfRow>,
    /// Whether there is a next page.
    has_more: bool,
    /// On request, each that has both a rating and a beauty.
    dots: Vec<Dot>,
}

/// One puzzle in a plot.
#[derive(Serialize, JsonSchema)]
struct Dot {
    number: i64,
    rating: i32,
    beauty: f64,
}

fn dots(library: &Library, numbers: &[i64], found: &[Found]) -> Result<Vec<Dot>, RequestError> {
    let verdicts = library.verdicts(numbers)?;
    let dot = |&Found { number, rating, .. }: &Found| {
        Some(Dot { number, rating: rating?, beauty: verdicts.get(&number)?.beauty.as_ref()?.score })
    };
    Ok(found.iter().filter_map(dot).collect())
}

/// One puzzle in a list.
#[derive(Serialize, JsonSchema)]
struct ShelfRow {
    /// Its number in the library.
    number: i64,
    /// Its id in its file.
    id: String,
    source: Source,
    /// The collections that have it.
    collections: Vec<String>,
    posed: Posed,
    /// Its task in a word or two.
    kind: String,
    /// The composer and the source, or the game.
    credit: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<HeldRating>,
    /// Those of its themes that name an idea.
    themes: Vec<String>,
    /// Whether it is sound, and any other fault.
    rulings: Vec<Ruling>,
    #[serde(skip_serializing_if = "Option::is_none")]
    beauty: Option<f64>,
    /// In a ranking for beauty, whom it competes with.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    /// How many other entries of the library have its position, or an image of it.
    duplicates: usize,
}

impl ShelfRow {
    fn of(record: &Record, doubles: &HashMap<i64, usize>, is_ranking: bool) -> Option<Self> {
        let (puzzle, report) = (record.puzzle()?, &record.report);
        let (held, kind) = (report.library.as_ref()?, screen::short_task(puzzle));
        let mut collections =
            Vec::from_iter(held.sources.iter().filter_map(|it| it.collection.clone()));
        collections.sort();
        collections.dedup();
        let is_idea = |theme: &&String| theme.parse().is_ok_and(Theme::is_idea);
        let group = match RankingGroup::of(report) {
            _ if !is_scored(report) => "Not tested yet",
            RankingGroup::Lines => "Puzzles and games",
            RankingGroup::Problems(_) => &kind,
            RankingGroup::Illegal => "Illegal positions, which are not ranked",
            _ => "Not proved sound, and so not ranked",
        };
        Some(Self {
            number: held.number,
            id: report.id.clone(),
            source: report.source.clone().unwrap_or_default(),
            collections,
            posed: Posed::of(report, puzzle),
            credit: screen::credit(report),
            rating: HeldRating::of(report),
            themes: report
                .known_themes()
                .unwrap_or_default()
                .iter()
                .filter(is_idea)
                .cloned()
                .collect(),
            rulings: screen::faults_and_merits(report, puzzle)
                .into_iter()
                .map(Ruling::from)
                .collect(),
            beauty: report.beauty.as_ref().map(|it| it.score),
            group: is_ranking.then(|| group.into()),
            duplicates: doubles.get(&held.number).copied().unwrap_or(0),
            kind,
        })
    }
}

/// A problem with no solution has no beauty, but has been tested for its legality with the rest.
fn is_scored(report: &Report) -> bool {
    report.beauty.is_some() || report.legality.is_some()
}

fn is_faulty(report: &Report) -> bool {
    let is_unsound = match report.stipulation {
        Some(_) => report
            .solution
            .as_ref()
            .is_some_and(|it| !matches!(it.status, Status::Sound | Status::Unknown)),
        None => report.verification.as_ref().is_some_and(|it| !it.unique),
    };
    is_unsound
        || screen::has_wrong_move(report)
        || report.legality.as_ref().is_some_and(|it| it.verdict == Verdict::Illegal)
}

/// Those of a large selection that may have doubles, unless the library has too many to read.
fn perhaps_doubled(library: &Library, query: &Query) -> Result<Option<Vec<Found>>, RequestError> {
    const MOST_READ: usize = 5 * MOST_COMPARED;
    let mut found = library.perhaps_doubled(&query.collections, MOST_READ + 1)?;
    if found.len() > MOST_READ {
        return Ok(None);
    }
    if is_unfiltered(query) {
        return Ok(Some(found));
    }
    let mut suited = HashSet::new();
    for some in found.chunks(500) {
        let held = library.puzzles(numbers_of(some), query)?.into_iter();
        suited.extend(
            held.filter(|it| it.suits(query)).filter_map(|it| Some(it.report.library?.number)),
        );
    }
    found.retain(|it| suited.contains(&it.number));
    Ok(Some(found))
}

/// Whether it asks for whole collections.
fn is_unfiltered(query: &Query) -> bool {
    let mut whole = Query::default();
    whole.collections.clone_from(&query.collections);
    whole == *query
}

fn numbers_of(found: &[Found]) -> Vec<i64> {
    found.iter().map(|it| it.number).collect()
}

impl Browse {
    fn query(&self) -> Query {
        let mut query = Query::default();
        query.filter = self.filter.filter();
        query.collections.clone_from(&self.shelf.collection);
        query.rating.clone_from(&self.rating);
        query.themes.clone_from(&self.theme);
        query
    }

    fn reads_analyses(&self) -> bool {
        self.sound || self.faulty || self.min_beauty.is_some() || self.order == Order::Beauty
    }

    /// All of a selection that is small enough to compare, in order; and how many of it are untested.
    fn whole(
        &self,
        library: &Library,
        mut found: Vec<Found>,
    ) -> Result<(Vec<i64>, usize), RequestError> {
        if self.duplicates {
            let doubles = library.doubles(&numbers_of(&found))?;
            found.retain(|it| doubles.get(&it.number) > Some(&0));
            found.sort_by_key(|it| it.shape);
        }
        match self.order {
            Order::Newest => found.sort_by_key(|it| -it.number),
            Order::Easiest => found.sort_by_key(|it| it.rating.unwrap_or(i32::MAX)),
            Order::Hardest => found.sort_by_key(|it| std::cmp::Reverse(it.rating)),
            Order::Own | Order::Beauty => {}
        }
        let mut numbers = numbers_of(&found);
        if let [only] = &self.shelf.collection[..]
            && matches!(self.order, Order::Own | Order::Beauty)
            && !self.duplicates
        {
            numbers = library.in_order(only, &numbers)?;
        }
        if !self.reads_analyses() {
            return Ok((numbers, 0));
        }
        let (verdicts, blank) = (library.verdicts(&numbers)?, Report::default());
        let report = |number: &i64| verdicts.get(number).unwrap_or(&blank);
        let is_tested = |report: &Report| {
            let is_judged = report.verification.is_some() || report.stipulation.is_some();
            is_scored(report)
                && (is_judged || !(self.sound || self.faulty) || report.beauty.is_none())
        };
        let untested = numbers.iter().filter(|it| !is_tested(report(it))).count();
        let selection =
            Selection { sound: self.sound, min_beauty: self.min_beauty, ..Selection::default() };
        numbers
            .retain(|it| selection.accepts(report(it)) && (!self.faulty || is_faulty(report(it))));
        if self.order == Order::Beauty {
            numbers.sort_by(|a, b| {
                let (a, b) = (report(a), report(b));
                is_scored(b).cmp(&is_scored(a)).then_with(|| selection.order(SortKey::Beauty, a, b))
            });
        }
        Ok((numbers, untested))
    }

    /// The first `most` of a selection that is too large to read.
    fn start_of(
        &self,
        library: &Library,
        query: &Query,
        most: usize,
    ) -> Result<Vec<i64>, RequestError> {
        if self.reads_analyses() || self.duplicates {
            return Err(RequestError::Option(
                "beauty, soundness and duplicates are compared among at most 10,000 puzzles: choose a \
                 smaller collection, or narrow the other filters"
                    .into(),
            ));
        }
        let search = library.search(query)?;
        Ok(numbers_of(&match self.order {
            Order::Own | Order::Beauty => search.first(most)?,
            Order::Newest => search.last(most)?,
            Order::Easiest | Order::Hardest => {
                let mut found = library.extremes(query, most, self.order == Order::Easiest)?;
                if query.rating.is_none() && found.len() < most {
                    let mut unrated = query.clone();
                    unrated.rating = Some(Query::RATED);
                    unrated.is_pending = true;
                    let pending = library.search(&unrated)?.first(most)?;
                    found.extend(pending.into_iter().filter(|it| it.rating.is_none()));
                }
                found
            }
        }))
    }

    /// The size of a whole collection is stored.
    fn stored_total(
        &self,
        library: &Library,
        query: &Query,
    ) -> Result<Option<usize>, RequestError> {
        let collections = library.collections()?;
        let only = match (&query.collections[..], &collections[..]) {
            ([name], _) => collections.iter().find(|it| Library::is_same_name(&it.name, name)),
            ([], [only]) => Some(only),
            _ => None,
        };
        Ok(only.filter(|_| is_unfiltered(query)).map(|it| it.puzzles))
    }
}

impl Errand for Browse {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let ((library, _), query) = (self.shelf.open((&[], host), false)?, self.query());
        let (start, mut shelf) = (self.offset as usize, Shelf::default());
        let end = start + usize::from(self.rows);
        let named =
            self.shelf.named(&library, (&query, end), Default::default(), &host.budget())?;
        let mut found =
            library.search(&query)?.first(if named.is_some() { 0 } else { MOST_COMPARED + 1 })?;
        if self.duplicates && found.len() > MOST_COMPARED {
            found = perhaps_doubled(&library, &query)?.unwrap_or(found);
        }
        let numbers = if found.len() > MOST_COMPARED {
            shelf.total = self.stored_total(&library, &query)?;
            self.start_of(&library, &query, end + 1)?
        } else {
            let numbers;
            (numbers, shelf.untested) =
                named.map_or_else(|| self.whole(&library, found.clone()), |it| Ok((it, 0)))?;
            shelf.total = Some(numbers.len());
            if self.plot {
                shelf.dots = dots(&library, &numbers, &found)?;
            }
            shelf.numbers = (numbers.len() <= MOST_NUMBERS).then(|| numbers.clone());
            numbers
        };
        if query.rating.is_some() {
            let mut unrated = query.clone();
            unrated.is_pending = true;
            let pending = library.search(&unrated)?.first(MOST_COMPARED)?;
            shelf.untested += pending.iter().filter(|it| it.rating.is_none()).count();
        }
        shelf.has_more = numbers.len() > end;
        let shown = &numbers[start.min(numbers.len())..end.min(numbers.len())];
        let doubles = library.doubles(shown)?;
        for held in library.puzzles(shown.iter().copied(), &query)? {
            shelf.rows.extend(ShelfRow::of(
                &record_of(held),
                &doubles,
                self.order == Order::Beauty,
            ));
        }
        Ok(Reply::for_a_page([shelf]))
    }
}
