//! Finding the puzzles of a library that are like a given one.

use std::collections::HashSet;

use keymove_core::{
    Budget, Puzzle, color_name, notation,
    shakmaty::{Chess, Position},
    shape::Image,
};
use keymove_rating::Shipped;
use keymove_report::{Holding, Likeness, Report, Similar};
use keymove_store::{Held, Library, Query};
use keymove_words::{Wording, task_in_words};

use super::{
    LibraryError,
    alike::Model,
    marks::{self, Glimpse},
};
use crate::analysis::Rater;

/// A bare ending has hundreds of shifts, and no other board has this many images.
const MOST_IMAGES: usize = 2000;
const MOST_FINISHES: usize = 50;
/// For the line of the puzzle that is asked about: some ten milliseconds.
const NODES: u64 = 10 * Glimpse::NODES;

/// What is looked for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Comparison {
    /// The kinds of likeness.
    pub kinds: Vec<Likeness>,
    /// How many are listed. Those with the same position, mirrored or shifted or not, all are.
    pub count: usize,
    /// The puzzles among which to look.
    pub among: Query,
    /// Whether only other puzzles to solve are wanted, and none whose play runs into the same position.
    pub is_for_practice: bool,
    /// The shapes of the puzzles that are left out.
    pub seen: HashSet<i64>,
}

impl Default for Comparison {
    fn default() -> Self {
        use Likeness::{Alike, Mirrored, Same, SameFinish, Shifted};
        Self {
            kinds: vec![Same, Mirrored, Shifted, SameFinish, Alike],
            count: 5,
            among: Query::default(),
            is_for_practice: false,
            seen: HashSet::new(),
        }
    }
}

/// Finds similar puzzles. It can be shared by threads, each with its own [`Library`].
#[derive(Debug)]
pub struct Comparer {
    wanted: Comparison,
    glimpse: Glimpse,
    /// The same for the library's puzzles, which had no more when they were indexed.
    brief_glimpse: Glimpse,
    rater: Option<Rater>,
}

/// One search's findings so far.
struct Findings<'a> {
    library: &'a Library,
    wanted: &'a Comparison,
    /// The puzzles that are listed, or may not be.
    passed: HashSet<i64>,
    found: Vec<Similar>,
}

impl Comparer {
    /// A comparer that looks for this.
    pub fn new(wanted: Comparison) -> Result<Self, LibraryError> {
        let ranks = wanted.kinds.iter().any(|&kind| kind >= Likeness::SameFinish);
        Ok(Self {
            rater: ranks.then(|| Rater::shipped(Shipped::SmallNetwork)).transpose()?,
            wanted,
            glimpse: Glimpse::new(NODES),
            brief_glimpse: Glimpse::new(Glimpse::NODES),
        })
    }

    /// The puzzles like `puzzle`, the nearest first. One that was read from this library, as its
    /// `report` says, is not like itself, but its other sources are.
    pub fn similar(
        &self,
        library: &Library,
        (puzzle, report): (&Puzzle, &Report),
        budget: &Budget,
    ) -> Result<Vec<Similar>, LibraryError> {
        let wanted = &self.wanted;
        let mut findings = Findings { library, wanted, passed: HashSet::new(), found: Vec::new() };
        findings.add_images(puzzle, report)?;
        let Some(rater) = self.rater.as_ref().filter(|_| findings.room() > 0) else {
            return Ok(findings.found);
        };
        let Some(whole) = self.glimpse.whole(puzzle, budget) else { return Ok(findings.found) };
        findings.add_transpositions(&whole)?;
        let Some(model) = Model::of(&whole, report, rater, budget) else {
            return Ok(findings.found);
        };
        for kind in [Likeness::SameFinish, Likeness::Alike] {
            if findings.room() == 0 || !wanted.kinds.contains(&kind) {
                continue;
            }
            let is_new = |it: &keymove_store::Found| {
                !findings.passed.contains(&it.number) && !wanted.seen.contains(&it.shape)
            };
            let pool = model.candidates(library, &wanted.among, kind, findings.room(), is_new)?;
            let nearest = model.nearest(pool, findings.room(), &self.brief_glimpse, budget);
            for (held, text) in nearest {
                let text = if kind == Likeness::Alike { &text } else { "it ends in the same mate" };
                findings.add(&held, kind, text);
            }
        }
        Ok(findings.found)
    }

    /// Whether a line would let it find more.
    pub(crate) fn could_use_a_line(&self) -> bool {
        self.rater.is_some()
    }
}

fn holding(held: &Held) -> Holding {
    held.report.library.clone().unwrap_or_default()
}

/// The plainest way of turning one position into the other, and whether the same side then moves.
fn image_between(one: &Chess, other: &Chess) -> Option<(bool, Image)> {
    let images = Image::all_between(one.board(), other.board()).into_iter();
    images.map(|image| (image.of_side(one.turn()) != other.turn(), image)).min()
}

impl Findings<'_> {
    fn room(&self) -> usize {
        self.wanted.count.saturating_sub(self.found.len())
    }

    /// Each of the puzzle's sources that is among the wanted collections.
    fn sources(&self, held: &Held, kind: Likeness, text: &str) -> Vec<Similar> {
        let (holding, wanted) = (holding(held), &self.wanted.among.collections);
        let entry = |(listing, fields): (&keymove_report::Listing, &keymove_report::Meta)| {
            let collection = listing.collection.clone()?;
            let is_wanted = |name: &String| Library::is_same_name(name, &collection);
            let mut credited = Report::new("1");
            credited.meta.clone_from(fields);
            let mut similar = Similar::default();
            similar.id.clone_from(&listing.id);
            (similar.kind, similar.text) = (kind, text.into());
            similar.number = holding.number;
            similar.source = listing.source.clone();
            credited.meta.shift_remove("GameUrl");
            similar.credit = Wording::new(&credited, None, None).credit;
            similar.fen = notation::fen(held.puzzle.position());
            similar.stipulation = held.puzzle.stipulation.map(|task| task.to_string());
            similar.rating = holding.rating.map(|it| it.value);
            let is_among = wanted.is_empty() || wanted.iter().any(is_wanted);
            similar.collection = collection;
            is_among.then_some(similar)
        };
        holding.sources.iter().zip(&held.fields).filter_map(entry).collect()
    }

    fn add(&mut self, held: &Held, kind: Likeness, text: &str) {
        let is_listed = self.wanted.kinds.contains(&kind) && !held.is_among(&self.wanted.seen);
        if self.passed.insert(holding(held).number) && is_listed && self.room() > 0 {
            self.found.extend(self.sources(held, kind, text).into_iter().next());
        }
    }

    fn with_shape_of(&self, position: &Chess, most: usize) -> Result<Vec<Held>, LibraryError> {
        let numbers = self.library.with_shape_of(position.board(), most)?;
        Ok(self.library.puzzles(numbers, &self.wanted.among)?)
    }

    fn add_images(&mut self, puzzle: &Puzzle, report: &Report) -> Result<(), LibraryError> {
        let mut images = Vec::new();
        for held in self.with_shape_of(puzzle.position(), MOST_IMAGES)? {
            let Some((other_side_moves, image)) =
                image_between(puzzle.position(), held.puzzle.position())
            else {
                continue;
            };
            self.passed.insert(holding(&held).number);
            let kind = Likeness::of(image);
            let difference = difference(puzzle, &held.puzzle, other_side_moves, kind);
            let parts = ["the same position".into(), image.words(), difference.clone()];
            let text = Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(", ");
            let mut sources = self.sources(&held, kind, &text);
            if report.library.as_ref().is_some_and(|own| {
                own.number == holding(&held).number && own.key == holding(&held).key
            }) {
                sources
                    .retain(|it| it.id != report.id || Some(&it.source) != report.source.as_ref());
            }
            if self.wanted.kinds.contains(&kind) && !held.is_among(&self.wanted.seen) {
                let order = (other_side_moves, kind, !difference.is_empty(), image);
                images.extend(sources.into_iter().map(|similar| (order, similar)));
            }
        }
        images.sort_by_key(|(order, _)| *order);
        self.found.extend(images.into_iter().map(|(_, similar)| similar));
        Ok(())
    }

    /// The puzzles that start where this one's play gets to, and those whose play meets it.
    fn add_transpositions(&mut self, puzzle: &Puzzle) -> Result<(), LibraryError> {
        const MOST_PLIES: usize = 100;
        let (positions, is_wanted) = (puzzle.positions(), !self.wanted.is_for_practice);
        let is_a_stage =
            |&(ply, _): &(usize, _)| ply % 2 == 0 && ply < MOST_PLIES || ply == puzzle.line().len();
        for (ply, position) in positions.iter().enumerate().filter(is_a_stage) {
            let place = match ply {
                0 => "this position".into(),
                _ => {
                    let played =
                        puzzle.numbering().numbered(&positions[ply - 1], puzzle.line()[ply - 1]);
                    format!("the position after {played}")
                }
            };
            let mut starting = self.with_shape_of(position, MOST_FINISHES)?;
            starting
                .retain(|it| image_between(position, it.puzzle.position()).is_some_and(|it| !it.0));
            let mut query = self.wanted.among.clone();
            query.marks = vec![marks::stage(position)];
            let meeting = self.library.search(&query)?.first(MOST_FINISHES)?;
            let meeting = self.library.puzzles(meeting.iter().map(|it| it.number), &query)?;
            for (some, verb) in [(starting, "it starts from"), (meeting, "its play reaches")] {
                for held in some {
                    if is_wanted {
                        self.add(&held, Likeness::SameFinish, &format!("{verb} {place}"));
                    }
                    self.passed.insert(holding(&held).number);
                }
            }
        }
        Ok(())
    }
}

/// What else differs between two puzzles on the same board, if anything does.
fn difference(one: &Puzzle, other: &Puzzle, other_side_moves: bool, kind: Likeness) -> String {
    let is_stated = |puzzle: &Puzzle| puzzle.stipulation.is_some() || !puzzle.line().is_empty();
    if is_stated(one) && one.task() != other.task() {
        format!("but as \"{}\"", task_in_words(other.task(), other.solver()))
    } else if other_side_moves {
        format!("but with {} to move", color_name(other.solver()))
    } else if kind == Likeness::Same
        && one.stipulation.is_none()
        && is_stated(one)
        && is_stated(other)
        && one.line() != other.line()
    {
        "but with another line".into()
    } else {
        String::new()
    }
}
