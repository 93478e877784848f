//! The pupils of a library: who they are, what they have tried, and how they are doing.

use std::collections::{BTreeSet, HashSet};

use keymove_report::{
    filter::words,
    pupil::{Day, Progress, ReviewGiven, SheetGiven, Tried},
};
use keymove_store::{Attempt, Estimate, Library, NewAttempt, Pupil, Sheet};

use super::{
    LibraryError,
    dates::date_of,
    repetition::repeats,
    standing::{self, GUESSED_SD, Standing, UNKNOWN},
};
use crate::games::{NameError, Nearest, identity};

type Result<T> = std::result::Result<T, LibraryError>;

const HINDSIGHT: usize = 12;

/// What tells the `count`th attempt at a puzzle on one occasion, when it is read a second time.
pub(super) fn receipt(puzzle: i64, occasion: &str, count: usize) -> String {
    format!("{puzzle} {occasion} {count}")
}

/// The pupils of a library.
#[derive(Debug, Clone, Copy)]
pub struct Register<'a> {
    pub(super) library: &'a Library,
}

impl<'a> Register<'a> {
    /// Those of `library`.
    pub fn of(library: &'a Library) -> Self {
        Self { library }
    }

    /// Adds a pupil, with the coach's guess at the rating if there is one.
    pub fn add(&self, name: &str, class: Option<&str>, rating: Option<i32>) -> Result<Pupil> {
        let mut pupil = Pupil::default();
        pupil.name = name.into();
        pupil.class = class.map(String::from);
        pupil.first_rating = rating;
        self.store(pupil)
    }

    /// Stores a pupil's name, class and first rating.
    pub fn store(&self, mut pupil: Pupil) -> Result<Pupil> {
        pupil.name = Library::check_name(&pupil.name)?.into();
        pupil.identity = identity(&pupil.name).ok_or(LibraryError::NoName(pupil.name.clone()))?;
        if let Some(class) = &pupil.class {
            // A class keeps the spelling that it has.
            let mates = self.class(class).unwrap_or_default().into_iter();
            let known = mates.filter(|mate| mate.id != pupil.id).find_map(|mate| mate.class);
            pupil.class = known.or(Some(class.trim().into()));
        }
        pupil.id = self.library.store_pupil(&pupil)?;
        Ok(pupil)
    }

    /// The pupil of this name, in any case and order, or the only one whose name has its words,
    /// whatever their accents. After `=`, only the whole name will do.
    pub fn find(&self, name: &str) -> Result<Pupil> {
        Self::find_among(&self.library.pupils()?, name).cloned()
    }

    /// The pupil whom a name in a game may be taken for: one with a word of it alone is not.
    pub(crate) fn namesake<'p>(pupils: &'p [Pupil], player: &str) -> Option<&'p Pupil> {
        let is_whole = words(player).len() < 2;
        Self::find_among(pupils, &format!("{}{player}", if is_whole { "=" } else { "" })).ok()
    }

    pub(super) fn find_among<'p>(pupils: &'p [Pupil], name: &str) -> Result<&'p Pupil> {
        let (is_exact, name) = name.strip_prefix('=').map_or((false, name), |name| (true, name));
        let wanted = identity(name).ok_or(LibraryError::NoName(name.into()))?;
        if let Some(pupil) = pupils.iter().find(|pupil| pupil.identity == wanted) {
            return Ok(pupil);
        }
        let fits = |pupil: &&Pupil| {
            !is_exact && words(name).iter().all(|it| words(&pupil.name).contains(it))
        };
        match &Vec::from_iter(pupils.iter().filter(fits))[..] {
            [only] => Ok(only),
            [] => {
                let nearest = Nearest::to(name);
                nearest.offer(pupils.iter().map(|pupil| pupil.name.as_str()));
                let nearest = match nearest.error() {
                    Some(NameError::Nobody { nearest, .. }) => nearest,
                    _ => Vec::new(),
                };
                Err(LibraryError::NoPupil { wanted: name.into(), nearest })
            }
            several => Err(LibraryError::SeveralPupils(
                name.into(),
                several.iter().map(|pupil| pupil.name.clone()).collect(),
            )),
        }
    }

    /// The pupils of a class, whose name may be in any case.
    pub fn class(&self, name: &str) -> Result<Vec<Pupil>> {
        let is_named = |class: &String| Library::is_same_name(class, name);
        let (found, others): (Vec<_>, Vec<_>) = (self.library.pupils()?.into_iter())
            .partition(|pupil| pupil.class.as_ref().is_some_and(is_named));
        if found.is_empty() {
            let classes = BTreeSet::from_iter(others.into_iter().filter_map(|pupil| pupil.class));
            return Err(LibraryError::NoClass(name.into(), classes.into_iter().collect()));
        }
        Ok(found)
    }

    /// Removes the pupil of exactly this name with all their data, and their part in the puzzles'
    /// ratings. What is deleted is overwritten in the file.
    pub fn remove(&self, name: &str) -> Result<Pupil> {
        let pupil = self.library.at_once(|| {
            let pupil = self.find(name)?;
            if identity(name.trim_start_matches('=')).as_ref() != Some(&pupil.identity) {
                return Err(LibraryError::PartOfName(pupil.name));
            }
            self.library.refine_ratings(&self.library.remove_pupil(pupil.id)?, standing::refine)?;
            Ok(pupil)
        })?;
        self.library.empty_log()?;
        Ok(pupil)
    }

    /// Deletes for good all that is in the bin, and says how many things those were.
    pub fn empty_bin(&self) -> Result<usize> {
        let binned = self.library.binned()?;
        for thing in &binned {
            self.library
                .purge(thing.id, |met| self.library.refine_ratings(met, standing::refine))?;
        }
        self.library.empty_log()?;
        Ok(binned.len())
    }

    /// The coach's guess, or else the strength in the pupil's games.
    fn start(&self, pupil: &Pupil) -> Result<Estimate> {
        let review = self.library.latest_review(pupil.id, false)?;
        let strength = review.and_then(|(_, review)| review.strength);
        let of_games = strength.map(|it| (it.value, it.sd.max(GUESSED_SD)));
        Ok(pupil.first_rating.map(|rating| (rating, GUESSED_SD)).or(of_games).unwrap_or(UNKNOWN))
    }

    pub(super) fn standing(&self, pupil: &Pupil) -> Result<(Standing, Vec<Attempt>)> {
        let attempts = self.library.attempts(pupil.id)?;
        Ok((Standing::of(self.start(pupil)?, &attempts), attempts))
    }

    /// Records attempts, and rates their puzzles again. Says how many were not known already.
    pub fn record(&self, pupil: &Pupil, attempts: &[NewAttempt]) -> Result<usize> {
        self.library.at_once(|| {
            let (added, puzzles): (HashSet<i64>, Vec<i64>) =
                self.library.add_attempts(pupil.id, attempts)?.into_iter().unzip();
            // A puzzle is rated against what is known of the pupil a few attempts later, if those have come.
            let course = self.standing(pupil)?.0.course;
            for (at, (id, ..)) in course.iter().enumerate().filter(|(_, it)| added.contains(&it.0))
            {
                let (.., rating) = course[(at + HINDSIGHT).min(course.len() - 1)];
                self.library.rate_attempt(*id, standing::estimate(rating))?;
            }
            self.library.refine_ratings(&puzzles, standing::refine)?;
            Ok(added.len())
        })
    }

    /// Takes back the pupil's attempts that are `unwanted`, and says how many those were.
    pub fn forget(&self, pupil: &Pupil, unwanted: impl Fn(&Attempt) -> bool) -> Result<usize> {
        self.library.at_once(|| {
            let attempts = self.library.attempts(pupil.id)?.into_iter().filter(unwanted);
            let (ids, puzzles): (Vec<_>, Vec<_>) =
                attempts.map(|it| (it.id, it.made.puzzle)).unzip();
            self.library.remove_attempts(&ids)?;
            self.library.refine_ratings(&puzzles, standing::refine)?;
            Ok(ids.len())
        })
    }

    /// The pupil's sheet of this number, or with none, the only one that is not marked.
    pub fn sheet(&self, pupil: &Pupil, number: Option<u32>) -> Result<Sheet> {
        let (mut sheets, attempts) =
            (self.library.sheets(pupil.id)?, self.library.attempts(pupil.id)?);
        sheets.retain(|sheet| match number {
            Some(number) => sheet.number == number,
            None => attempts.iter().all(|it| it.made.sheet != Some(sheet.number)),
        });
        if sheets.len() > 1 {
            let numbers = sheets.iter().map(|sheet| sheet.number).collect();
            return Err(LibraryError::SeveralSheets(pupil.name.clone(), numbers));
        }
        sheets.pop().ok_or(LibraryError::NoSheet(pupil.name.clone(), number))
    }

    /// Records whether each puzzle of a sheet was solved, in place of any earlier marks. One that
    /// was not tried has no mark.
    pub fn mark(
        &self,
        pupil: &Pupil,
        sheet: &Sheet,
        marks: &[Option<bool>],
        time: i64,
    ) -> Result<()> {
        let attempt = |(&(puzzle, _), solved): (&(i64, i64), &Option<bool>)| {
            let mut attempt = NewAttempt::default();
            (attempt.puzzle, attempt.time, attempt.solved) = (puzzle, time, (*solved)?);
            attempt.sheet = Some(sheet.number);
            attempt.receipt = Some(receipt(puzzle, &format!("sheet {}", sheet.number), 1));
            Some(attempt)
        };
        self.library.at_once(|| {
            self.forget(pupil, |attempt| attempt.made.sheet == Some(sheet.number))?;
            let attempts = Vec::from_iter(sheet.puzzles.iter().zip(marks).filter_map(attempt));
            self.record(pupil, &attempts).map(drop)
        })
    }

    /// Forgets a sheet and its marks, so that its puzzles may be set again.
    pub fn discard(&self, pupil: &Pupil, sheet: &Sheet) -> Result<()> {
        self.library.at_once(|| {
            self.forget(pupil, |attempt| attempt.made.sheet == Some(sheet.number))?;
            Ok(self.library.remove_sheet(pupil.id, sheet.number)?)
        })
    }

    /// How the pupil is doing at the time `now`.
    pub fn progress(&self, pupil: &Pupil, now: i64) -> Result<Progress> {
        let (standing, attempts) = self.standing(pupil)?;
        let mut progress = Progress::default();
        progress.name.clone_from(&pupil.name);
        progress.class.clone_from(&pupil.class);
        progress.rating = standing.skill();
        progress.themes = standing.theme_skills();
        for (_, time, after) in standing.course {
            let mut day = Day::default();
            (day.date, day.rating) = (date_of(time), standing::estimate(after).0);
            progress.history.pop_if(|last| last.date == day.date);
            progress.history.push(day);
        }
        let repeats = repeats(&attempts);
        progress.to_repeat = repeats.len();
        progress.due = repeats.iter().filter(|it| it.due <= now).count();
        for sheet in self.library.sheets(pupil.id)? {
            let marks = attempts.iter().filter(|it| it.made.sheet == Some(sheet.number));
            let mut given = SheetGiven::default();
            (given.number, given.title) = (sheet.number, sheet.title);
            given.date = date_of(sheet.time);
            given.puzzles = sheet.puzzles.len();
            given.marked = marks.clone().count();
            given.solved = marks.filter(|it| it.made.solved).count();
            progress.sheets.push(given);
        }
        progress.review = self.library.latest_review(pupil.id, false)?.map(|(time, review)| {
            let mut given = ReviewGiven::default();
            given.date = date_of(time);
            (given.games, given.strength) = (review.games, review.strength);
            (given.chances, given.themes) = (review.attack.total, review.attack.themes);
            for focus in review.work_on {
                given.work_on.extend(Some(focus.theme).filter(|it| !given.work_on.contains(it)));
            }
            given
        });
        Ok(progress)
    }

    /// Every attempt of the pupil's, the earliest first.
    pub fn history(&self, pupil: &Pupil) -> Result<Vec<Tried>> {
        let mut met = HashSet::new();
        let tried = |Attempt { made, rating, puzzle_id, themes, .. }: Attempt| {
            let mut tried = Tried::default();
            tried.date = date_of(made.time);
            (tried.id, tried.number) = (puzzle_id, made.puzzle);
            tried.rating = rating.map(|it: Estimate| it.0);
            tried.themes = themes.split_whitespace().map(String::from).collect();
            tried.is_repeat = !met.insert(made.puzzle);
            (tried.solved, tried.moves, tried.sheet) = (made.solved, made.moves, made.sheet);
            tried
        };
        Ok(self.library.attempts(pupil.id)?.into_iter().map(tried).collect())
    }

    /// The shapes of the puzzles that the pupil has tried, or has had on a sheet.
    pub fn seen(&self, pupil: &Pupil) -> Result<HashSet<i64>> {
        let printed = self.library.sheets(pupil.id)?.into_iter().flat_map(|sheet| sheet.puzzles);
        let tried = self.library.attempts(pupil.id)?.into_iter().map(|attempt| attempt.shape);
        Ok(tried.chain(printed.map(|(_, shape)| shape)).collect())
    }
}
