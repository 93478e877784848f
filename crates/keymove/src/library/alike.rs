//! Puzzles that are alike in idea: the index gives candidates, and the facts of their lines and the
//! network's view of them say which are nearest.

use keymove_core::{Budget, Goal, Puzzle, Theme, shakmaty::Position, text::listed};
use keymove_report::{Likeness, Report};
use keymove_store::{Found, Held, Library, Mark, Query, StoreError};
use keymove_tactics::themes;
use keymove_words::theme_in_words;

use super::marks::{self, Glimpse};
use crate::analysis::Rater;

/// How many candidates are taken from the index, and how many the network sees, beyond those wanted.
const CANDIDATES: usize = 60;
const SHORTLIST: usize = 10;
/// Candidates are first looked for within so many points of the rating.
const NEAR: i32 = 200;

/// The puzzle that others are measured against.
pub(super) struct Model<'a> {
    puzzle: &'a Puzzle,
    rater: &'a Rater,
    ideas: Vec<Theme>,
    pattern: Mark,
    rating: i32,
    embedding: Vec<f32>,
}

/// The themes of the facts that an answer is made from.
fn ideas_of(puzzle: &Puzzle) -> Vec<Theme> {
    themes::of(puzzle).into_iter().filter(|theme| theme.is_idea()).collect()
}

/// The share of all their ideas that both have.
fn overlap(one: &[Theme], other: &[Theme]) -> f32 {
    let shared = one.iter().filter(|idea| other.contains(idea)).count();
    shared as f32 / (one.len() + other.len() - shared).max(1) as f32
}

fn cosine(one: &[f32], other: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(one, other) / (dot(one, one) * dot(other, other)).sqrt().max(f32::MIN_POSITIVE)
}

impl<'a> Model<'a> {
    /// `puzzle` has its whole line.
    pub fn of(
        puzzle: &'a Puzzle,
        report: &Report,
        rater: &'a Rater,
        budget: &Budget,
    ) -> Option<Self> {
        let prediction = rater.model().predict_within(&[puzzle], budget).pop()?.ok()??;
        Some(Self {
            puzzle,
            rater,
            ideas: ideas_of(puzzle),
            pattern: marks::pattern(puzzle),
            rating: report.known_rating().unwrap_or(prediction.rating as i32),
            embedding: prediction.embedding,
        })
    }

    /// The queries that find candidates of this kind, the narrowest first.
    fn queries(&self, among: &Query, kind: Likeness) -> Vec<Query> {
        let ideas = Vec::from_iter(self.ideas.iter().filter_map(|idea| idea.on_lichess()));
        let mate = self.puzzle.positions().last().and_then(marks::mate);
        let mut asked = match (kind, mate) {
            (Likeness::Alike, _) => vec![(Some(self.pattern), &ideas[..]), (None, &ideas)],
            (_, Some(mate)) => vec![(Some(mate), &ideas[..]), (Some(mate), &[])],
            (_, None) => Vec::new(),
        };
        if kind == Likeness::Alike {
            asked.push((Some(self.pattern), &[]));
            // That two puzzles are as long, or are rook endings, says least.
            let mut single = Vec::from_iter(ideas.chunks(1));
            single
                .sort_by_key(|idea| idea[0].starts_with("mateIn") || idea[0].ends_with("Endgame"));
            asked.extend(single.into_iter().map(|idea| (None, idea)));
        }
        asked.retain(|(mark, ideas)| mark.is_some() || !ideas.is_empty());
        let near = among.rating.clone().or(Some(self.rating - NEAR..=self.rating + NEAR));
        let mut queries = Vec::new();
        for (mark, ideas) in asked {
            for rating in [near.clone(), among.rating.clone()] {
                let mut query = among.clone();
                query.marks = Vec::from_iter(mark);
                query.themes.extend(ideas.iter().map(|&idea| idea.into()));
                query.rating = rating;
                // Help play and direct play have nothing to say to each other.
                let is_direct = self.puzzle.stipulation.is_none() || self.puzzle.study().is_some();
                if !is_direct && query.filter.tasks.is_empty() && kind == Likeness::Alike {
                    query.filter.tasks = vec![self.puzzle.task()];
                }
                queries.push(query);
            }
        }
        queries.dedup();
        queries
    }

    pub fn candidates(
        &self,
        library: &Library,
        among: &Query,
        kind: Likeness,
        wanted: usize,
        is_new: impl Fn(&Found) -> bool,
    ) -> Result<Vec<Held>, StoreError> {
        let mut pool: Vec<Found> = Vec::new();
        for query in self.queries(among, kind) {
            if pool.len() >= SHORTLIST + wanted {
                break;
            }
            for found in library.search(&query)?.first(CANDIDATES + wanted)? {
                if is_new(&found) && pool.iter().all(|it| it.shape != found.shape) {
                    pool.push(found);
                }
            }
        }
        library.puzzles(pool.iter().map(|it| it.number), among)
    }

    /// All that can be told of a candidate without its line.
    fn first_sight(&self, held: &Held) -> f32 {
        let men = |puzzle: &Puzzle| puzzle.position().board().occupied().count() as f32;
        let gap = held.report.known_rating().map_or(NEAR, |rating| (rating - self.rating).abs());
        let kind = |puzzle: &Puzzle| {
            puzzle.stipulation.map(|it| (it.play(), it.goal() == Goal::Stalemate))
        };
        let is_of_a_kind = kind(&held.puzzle) == kind(self.puzzle);
        0.25 * f32::from(held.marks.contains(&self.pattern)) + 0.25 * f32::from(is_of_a_kind)
            - gap as f32 / 2000.0
            - (men(&held.puzzle) - men(self.puzzle)).abs() / 100.0
    }

    /// The `wanted` nearest of `pool`, each with what it shares in words.
    pub fn nearest(
        &self,
        mut pool: Vec<Held>,
        wanted: usize,
        glimpse: &Glimpse,
        budget: &Budget,
    ) -> Vec<(Held, String)> {
        let roughly = |held: &Held| {
            let themes = held.report.known_themes().unwrap_or_default().iter();
            let ideas = themes.filter_map(|it| Theme::from_lichess(it)).filter(|it| it.is_idea());
            self.first_sight(held) + overlap(&self.ideas, &Vec::from_iter(ideas))
        };
        pool.sort_by(|a, b| roughly(b).total_cmp(&roughly(a)));
        let with_line = |held: Held| Some((glimpse.whole(&held.puzzle, budget)?, held));
        let shortlist =
            Vec::from_iter(pool.into_iter().take(SHORTLIST + wanted).filter_map(with_line));
        let puzzles = Vec::from_iter(shortlist.iter().map(|(puzzle, _)| puzzle));
        let predictions = self.rater.model().predict_within(&puzzles, budget);
        let mut scored = Vec::new();
        for ((puzzle, held), prediction) in shortlist.into_iter().zip(predictions) {
            let Ok(Some(prediction)) = prediction else { continue };
            let ideas = ideas_of(&puzzle);
            let score = self.first_sight(&held)
                + overlap(&self.ideas, &ideas)
                + cosine(&self.embedding, &prediction.embedding);
            let text = self.shared_with(&ideas, &held);
            scored.push((score, held, text));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(wanted).map(|(_, held, text)| (held, text)).collect()
    }

    fn shared_with(&self, ideas: &[Theme], held: &Held) -> String {
        let stated = held.report.known_themes().unwrap_or_default();
        let is_shared = |idea: &&'static str| {
            ideas.iter().any(|it| it.tag() == *idea) || stated.iter().any(|it| it == idea)
        };
        let shared = self.ideas.iter().filter_map(|idea| idea.on_lichess()).filter(is_shared);
        let themes = listed(shared.map(theme_in_words));
        match (themes.is_empty(), held.marks.contains(&self.pattern)) {
            (true, _) => "the same kinds of men move in the same way".into(),
            (false, true) => format!("{themes}, by the same kinds of men"),
            (false, false) => themes,
        }
    }
}
