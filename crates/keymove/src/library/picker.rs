//! Choosing what a pupil should solve next.

use std::collections::{HashSet, VecDeque};

use keymove_core::{ContentHash, Theme};
use keymove_store::{Found, Held, Library, Pupil, Query};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

use super::{
    LibraryError, Register,
    dates::DAY,
    repetition::{Repeat, repeats},
    standing::{GUESSED_SD, Standing},
};

type Result<T> = std::result::Result<T, LibraryError>;

/// On the Elo curve, a puzzle so far below a pupil is solved three times in four: 400 log 3.
pub(super) const EASIER_BY: f64 = 191.0;
/// The puzzles lie up to so far on either side of that.
const SPREAD: f64 = 120.0;
/// How far from the rating that is aimed at a puzzle is looked for. Only one of any theme goes past the third.
const REACHES: [i32; 6] = [40, 90, 160, 300, 600, 5000];
/// A theme is drawn twice as often for each so many points that it is below the overall rating.
const DOUBLING: f64 = 100.0;
const MOST_WEIGHT: f64 = 4.0;
/// The weight of a theme that a review of the pupil's games has named.
const REVIEWED: f64 = 3.0;
/// One new puzzle in so many is of any theme, so that the rare ones come too.
const OF_ANY_THEME: u32 = 6;
/// A failed puzzle so far above the pupil waits until the pupil has grown.
const OUT_OF_REACH: f64 = 300.0;
/// At most one puzzle in so many is a repeat.
const ONE_REPEAT_IN: usize = 3;
/// A sheet is solved about so long after it is printed, and if it is not marked so long after, it is taken for lost.
const SOLVED_AFTER: i64 = 3 * DAY;
const LOST_AFTER: i64 = 21 * DAY;

/// The themes that every pupil practises, each with the rating from which a course takes it up.
#[rustfmt::skip]
pub(super) const CURRICULUM: [(Theme, i32); 17] = [
    (Theme::MateIn1, 0), (Theme::HangingPiece, 400), (Theme::Fork, 600), (Theme::BackRankMate, 700),
    (Theme::MateIn2, 800), (Theme::Pin, 900), (Theme::Skewer, 950), (Theme::DiscoveredAttack, 1000),
    (Theme::Promotion, 1100), (Theme::Deflection, 1200), (Theme::TrappedPiece, 1300),
    (Theme::CapturingDefender, 1350), (Theme::Attraction, 1400), (Theme::MateIn3, 1450),
    (Theme::Intermezzo, 1500), (Theme::Sacrifice, 1600), (Theme::DefensiveMove, 1700),
];

/// Chooses puzzles for one pupil, or for a rating. The same history always gives the same choice.
pub struct Picker<'a> {
    library: &'a Library,
    /// What every puzzle must be.
    query: Query,
    pub(super) standing: Standing,
    /// The themes that a review of the pupil's games has named.
    pub(super) reviewed: Vec<Theme>,
    /// By their shapes, so that no mirror image comes either.
    seen: HashSet<i64>,
    repeats: VecDeque<Repeat>,
    /// How many new puzzles have come since the last repeat.
    since_repeat: usize,
    now: i64,
    /// The themes of which nothing suitable is left.
    spent: HashSet<Theme>,
    random: Pcg64,
}

impl<'a> Picker<'a> {
    /// For a solver of this rating who has seen nothing.
    pub fn for_rating(library: &'a Library, rating: i32, query: Query) -> Self {
        Self {
            library,
            query,
            standing: Standing::of((rating, GUESSED_SD), &[]),
            reviewed: Vec::new(),
            seen: HashSet::new(),
            repeats: VecDeque::new(),
            since_repeat: 0,
            now: 0,
            spent: HashSet::new(),
            random: Pcg64::seed_from_u64(rating.unsigned_abs().into()),
        }
    }

    /// For `pupil` at the time `now`, among the puzzles that `query` finds.
    pub fn for_pupil(
        register: &Register<'a>,
        pupil: &Pupil,
        query: Query,
        now: i64,
    ) -> Result<Self> {
        let library = register.library;
        let ((standing, attempts), sheets) = (register.standing(pupil)?, library.sheets(pupil.id)?);
        let is_handed_out = |repeat: &Repeat| {
            sheets.iter().any(|sheet| {
                sheet.time >= repeat.last_tried
                    && now - sheet.time < LOST_AFTER
                    && sheet.puzzles.iter().any(|it| it.0 == repeat.puzzle)
                    && attempts.iter().all(|it| it.made.sheet != Some(sheet.number))
            })
        };
        let mut tried = HashSet::new();
        let are_new = Vec::from_iter(attempts.iter().map(|it| tried.insert(it.made.puzzle)));
        let focuses =
            library.latest_review(pupil.id, false)?.into_iter().flat_map(|it| it.1.work_on);
        let seed = format!("{} {} {}", pupil.identity, attempts.len(), sheets.len());
        Ok(Self {
            reviewed: focuses.filter_map(|focus| practised_as(&focus.theme)).collect(),
            seen: register.seen(pupil)?,
            repeats: repeats(&attempts).into_iter().filter(|it| !is_handed_out(it)).collect(),
            since_repeat: are_new
                .iter()
                .rposition(|is_new| !is_new)
                .map_or(usize::MAX, |at| are_new.len() - 1 - at),
            now,
            standing,
            random: Pcg64::seed_from_u64(ContentHash::of(seed).short()),
            ..Self::for_rating(library, 0, query)
        })
    }

    /// The overall rating that it chooses for.
    pub fn rating(&self) -> i32 {
        self.standing.skill().value
    }

    /// The rating of the puzzles that are solved three times in four.
    pub fn aim(&self) -> i32 {
        self.level(None) as i32
    }

    /// The numbers of the next `count` puzzles, to be solved now and in this order.
    pub fn next(&mut self, count: usize) -> Result<Vec<i64>> {
        let mut numbers = Vec::new();
        while numbers.len() < count {
            let may_repeat = self.since_repeat >= ONE_REPEAT_IN - 1;
            let mut next = if may_repeat { self.repeat(self.now)? } else { None };
            self.since_repeat =
                if next.is_some() { 0 } else { self.since_repeat.saturating_add(1) };
            if next.is_none() {
                let offset = self.random.random_range(-SPREAD..=SPREAD);
                next = self.new_puzzle(offset)?.map(|it| it.number);
            }
            // With nothing new left, the repeats need not wait their turn.
            let Some(number) = next.map_or_else(|| self.repeat(self.now), |it| Ok(Some(it)))?
            else {
                break;
            };
            numbers.push(number);
        }
        Ok(numbers)
    }

    /// The numbers of the puzzles of a worksheet, in no order.
    pub fn sheet(&mut self, count: usize) -> Result<Vec<i64>> {
        let mut numbers = self.due_on_a_sheet(count)?;
        for offset in offsets(count - numbers.len()) {
            numbers.extend(self.new_puzzle(offset)?.map(|it| it.number));
        }
        Ok(numbers)
    }

    pub(super) fn due_on_a_sheet(&mut self, count: usize) -> Result<Vec<i64>> {
        let by = self.now + SOLVED_AFTER;
        std::iter::from_fn(|| self.repeat(by).transpose()).take(count / ONE_REPEAT_IN).collect()
    }

    /// A failed puzzle that is due by then, and that the query would find.
    fn repeat(&mut self, by: i64) -> Result<Option<i64>> {
        let hardest = (self.standing.overall.rating + OUT_OF_REACH) as i32;
        let suits = |it: Held| it.suits(&self.query) && it.report.known_rating() <= Some(hardest);
        while let Some(repeat) = self.repeats.pop_front() {
            if repeat.due <= by
                && self.library.puzzle(repeat.puzzle, &self.query)?.is_some_and(suits)
            {
                return Ok(Some(repeat.puzzle));
            }
        }
        Ok(None)
    }

    fn weight(&self, theme: Theme) -> f64 {
        let lag = self.standing.overall.rating - self.standing.in_theme(theme);
        let weight =
            (lag / DOUBLING).exp2() * if self.reviewed.contains(&theme) { REVIEWED } else { 1.0 };
        // Four of the themes are mates, and the easy ones are much alike.
        let is_mate = theme.is_mating_pattern() || theme.tag().starts_with("mateIn");
        weight.clamp(1.0 / MOST_WEIGHT, MOST_WEIGHT) * if is_mate { 0.6 } else { 1.0 }
    }

    pub(super) fn has_themes(&self) -> bool {
        !self.query.themes.is_empty()
    }

    /// An unseen puzzle, `offset` above the rating that is solved three times in four.
    pub(super) fn new_puzzle(&mut self, offset: f64) -> Result<Option<Found>> {
        let is_of_a_theme = !self.has_themes() && !self.random.random_ratio(1, OF_ANY_THEME);
        let weak = self.standing.themes.keys().copied().filter(|&it| self.weight(it) >= 2.0);
        let mut themes = Vec::from_iter(CURRICULUM.map(|it| it.0).into_iter().chain(weak));
        themes.sort();
        themes.dedup();
        while is_of_a_theme && !themes.is_empty() {
            themes.retain(|theme| !self.spent.contains(theme));
            let weighted = Vec::from_iter(themes.iter().map(|&theme| (theme, self.weight(theme))));
            let Ok(&(theme, _)) = weighted.choose_weighted(&mut self.random, |it| it.1) else {
                break;
            };
            match self.of_theme(Some(theme), offset)? {
                Some(found) => return Ok(Some(found)),
                None => self.spent.insert(theme),
            };
        }
        self.of_theme(None, offset)
    }

    /// The rating that the pupil solves three times in four.
    pub(super) fn level(&self, theme: Option<Theme>) -> f64 {
        let asked = self.query.themes.iter().filter_map(|it| Theme::from_lichess(it));
        let weakest = asked.chain(theme).map(|it| self.standing.in_theme(it)).reduce(f64::min);
        weakest.unwrap_or(self.standing.overall.rating) - EASIER_BY
    }

    /// Up to `most` unseen puzzles of `theme` within `reach` of the level, from a place in the library drawn by lot.
    fn unseen(
        &mut self,
        theme: Option<Theme>,
        offset: f64,
        reach: i32,
        most: usize,
    ) -> Result<Vec<Found>> {
        /// The first look takes so many more, since some will have been seen.
        const SPARE: usize = 8;
        let (lowest, highest) = self.query.rating.clone().unwrap_or(0..=5000).into_inner();
        let aim = ((self.level(theme) + offset) as i32).clamp(lowest.min(highest), highest);
        let mut query = self.query.clone();
        query.themes.extend(theme.map(|it| it.tag().into()));
        query.rating =
            Some(lowest.max(aim.saturating_sub(reach))..=highest.min(aim.saturating_add(reach)));
        let (search, place) = (self.library.search(&query)?, self.random.random());
        let mut found = Vec::new();
        for asked in [most + SPARE, most + SPARE + 2 * self.seen.len()] {
            found = search.from_place(place, asked)?;
            let is_all = found.len() < asked;
            found.retain(|it| !self.seen.contains(&it.shape));
            if is_all || found.len() >= most {
                break;
            }
        }
        // Where the reach is wide, the nearest is wanted.
        found.sort_by_key(|it| it.rating.map(|rating| rating.abs_diff(aim)));
        Ok(found)
    }

    pub(super) fn of_theme(&mut self, theme: Option<Theme>, offset: f64) -> Result<Option<Found>> {
        for &reach in &REACHES[..if theme.is_some() { 3 } else { REACHES.len() }] {
            if let Some(&found) = self.unseen(theme, offset, reach, 1)?.first() {
                self.seen.insert(found.shape);
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Whether there are so many unseen puzzles of `theme` that suit the pupil.
    pub(super) fn has_enough(&mut self, theme: Theme, offset: f64, count: usize) -> Result<bool> {
        Ok(self.unseen(Some(theme), offset, REACHES[1], count)?.len() >= count)
    }
}

/// The offsets of `count` puzzles that rise evenly.
pub(super) fn offsets(count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |at| SPREAD * ((2 * at + 1) as f64 / count as f64 - 1.0))
}

/// The theme of the puzzles that practise what a review has found missing.
fn practised_as(heading: &str) -> Option<Theme> {
    match heading.parse().ok()? {
        Theme::FreeCapture => Some(Theme::HangingPiece),
        Theme::Mate | Theme::MateThreat => Some(Theme::MateIn2),
        other => Some(other).filter(|it| it.is_idea() && it.on_lichess().is_some()),
    }
}
