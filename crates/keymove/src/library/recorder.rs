//! From attempts as they are logged to attempts in a library: finding the pupil and the puzzle.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use keymove_core::{
    Budget,
    shakmaty::Position,
    text::{counted, listed_up_to},
};
use keymove_formats::Record;
use keymove_report::{Section, Source};
use keymove_store::{Library, NewAttempt, Pupil, Query};

use super::{
    Importer, Keeper, LibraryError, Logged, Register, find_puzzle,
    logs::{Named, result_of},
    now, record_of,
    register::receipt,
};
use crate::analysis::{Analyzer, Process};

/// Records attempts. A puzzle that the library lacks is kept for them, and one that is not rated is rated.
#[derive(Debug)]
pub(crate) struct Recorder {
    pub library: Library,
    rating: Analyzer,
    marking: Analyzer,
    /// Whose attempts they all are.
    pub pupil: Option<Pupil>,
    pub adds_pupils: bool,
    /// Where ids are looked for.
    pub collections: Vec<String>,
    /// How often each receipt has come, so that a file's own repeats are told from a second reading.
    receipts: HashMap<(i64, String), usize>,
}

/// What became of some attempts.
#[derive(Debug, Default)]
pub(crate) struct Recorded {
    /// By the pupils' ids, each with how many were new.
    pub pupils: BTreeMap<i64, (Pupil, usize)>,
    /// How many had been recorded before.
    pub known: usize,
    /// The names of the pupils who were added for them.
    pub newcomers: Vec<String>,
    /// Why each of the others was not.
    pub refusals: Vec<(Option<Source>, String)>,
}

impl Recorded {
    pub fn add(&mut self, more: Self) {
        for (id, (pupil, added)) in more.pupils {
            self.pupils.entry(id).or_insert((pupil, 0)).1 += added;
        }
        self.known += more.known;
        self.newcomers.extend(more.newcomers);
        self.refusals.extend(more.refusals);
    }

    pub fn added(&self) -> usize {
        self.pupils.values().map(|(_, added)| added).sum()
    }
}

impl fmt::Display for Recorded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = self.pupils.values().filter(|(_, added)| *added > 0);
        let names = listed_up_to(whose.map(|(pupil, _)| pupil.name.clone()).collect(), 4);
        write!(f, "recorded {}", counted(self.added(), "attempt"))?;
        if !names.is_empty() {
            write!(f, " of {names}")?;
        }
        if !self.newcomers.is_empty() {
            write!(f, "; added {} as new", listed_up_to(self.newcomers.clone(), 8))?;
        }
        if self.known > 0 {
            let known = counted(self.known, "attempt");
            write!(
                f,
                "; left out {known} with the puzzle, the result and the date of one that is recorded"
            )?;
        }
        Ok(())
    }
}

/// A fault of one attempt is its refusal, and one of the library ends them all.
fn refusal<T>(result: Result<T, LibraryError>) -> Result<Result<T, LibraryError>, LibraryError> {
    match result {
        Err(LibraryError::Store(error @ keymove_store::StoreError::File { .. })) => {
            Err(error.into())
        }
        other => Ok(other),
    }
}

impl Recorder {
    pub fn new(library: Library, rating: Analyzer, marking: Analyzer) -> Self {
        let (pupil, collections, receipts) = Default::default();
        Self { library, rating, marking, pupil, adds_pupils: false, collections, receipts }
    }

    /// What follows may repeat what has come so far, as a later export of the same log does.
    pub fn start_file(&mut self) {
        self.receipts.clear();
    }

    pub fn record(
        &mut self,
        attempts: Vec<Logged>,
        budget: &Budget,
    ) -> Result<Recorded, LibraryError> {
        let mut recorded = Recorded::default();
        let placed = self.library.at_once(|| self.place(attempts, &mut recorded))?;
        self.rate(placed.iter().map(|it| it.1), budget)?;
        let mut by_pupil: BTreeMap<i64, (Pupil, Vec<NewAttempt>)> = BTreeMap::new();
        for (pupil, puzzle, logged) in placed {
            let mut attempt = NewAttempt::default();
            attempt.solved = match logged
                .solved
                .map_or_else(|| self.mark(puzzle, &logged, budget), |it| Ok(Ok(it)))?
            {
                Ok(solved) => solved,
                Err(cause) => {
                    recorded.refusals.push((logged.place, cause));
                    continue;
                }
            };
            attempt.puzzle = puzzle;
            attempt.time = logged.time.unwrap_or(i64::MAX).min(now());
            attempt.moves = logged.moves;
            // With a date or a sheet, another result corrects the attempt. Without, it is another try.
            let occasion = match (&logged.puzzle, logged.time) {
                (&Named::OnSheet(sheet, _), _) => format!("sheet {}", attempt.sheet.insert(sheet)),
                (_, Some(time)) => time.to_string(),
                (_, None) => attempt.solved.to_string(),
            };
            if logged.place.is_some() {
                let count =
                    self.receipts.entry((pupil.id, format!("{puzzle} {occasion}"))).or_default();
                *count += 1;
                attempt.receipt = Some(receipt(puzzle, &occasion, *count));
            }
            by_pupil.entry(pupil.id).or_insert((pupil, Vec::new())).1.push(attempt);
        }
        for (id, (pupil, attempts)) in by_pupil {
            let added = Register::of(&self.library).record(&pupil, &attempts)?;
            recorded.known += attempts.len() - added;
            recorded.pupils.insert(id, (pupil, added));
        }
        Ok(recorded)
    }

    /// Whether the attempt's moves solve the puzzle, or why that is not settled.
    fn mark(
        &self,
        puzzle: i64,
        attempt: &Logged,
        budget: &Budget,
    ) -> Result<Result<bool, String>, LibraryError> {
        let mut records =
            Vec::from_iter(self.library.puzzle(puzzle, &Query::default())?.map(record_of));
        for record in &mut records {
            record.report.meta =
                [("Attempt".into(), attempt.moves.clone().unwrap_or_default())].into();
        }
        let check =
            self.marking.process_within(records, budget).pop().and_then(|it| it.report.check);
        Ok(check.ok_or("its moves could not be marked".into()).and_then(|check| result_of(&check)))
    }

    /// Each attempt with its pupil and its puzzle's number.
    fn place(
        &self,
        attempts: Vec<Logged>,
        recorded: &mut Recorded,
    ) -> Result<Vec<(Pupil, i64, Logged)>, LibraryError> {
        let (mut pupils, importer) = (self.library.pupils()?, Importer::default());
        let (mut placed, known_pupils) = (Vec::new(), pupils.len());
        for attempt in attempts {
            let pupil = match (&self.pupil, &attempt.pupil) {
                (Some(pupil), None) => Ok(pupil.clone()),
                (_, Some(name)) => {
                    refusal(self.pupil_called(name, &mut pupils))?.map_err(|it| it.to_string())
                }
                (None, None) => {
                    Err("it names no pupil: add a column Pupil, or give --pupil".into())
                }
            };
            let found = match pupil {
                Ok(pupil) => refusal(self.number_of(&attempt.puzzle, &pupil, &importer))?
                    .map(|number| (pupil, number))
                    .map_err(|error| error.to_string()),
                Err(cause) => Err(cause),
            };
            match found {
                Ok((pupil, number)) => placed.push((pupil, number, attempt)),
                Err(cause) => recorded.refusals.push((attempt.place, cause)),
            }
        }
        recorded.newcomers = pupils.drain(known_pupils..).map(|pupil| pupil.name).collect();
        Ok(placed)
    }

    /// A name in a file that fits no pupil, such as a site's handle, is the given pupil's.
    fn pupil_called(&self, name: &str, pupils: &mut Vec<Pupil>) -> Result<Pupil, LibraryError> {
        // Where any name may be a new pupil's, "Tom" is not taken for "Tom Smith".
        let wanted = if self.adds_pupils { &format!("={name}") } else { name };
        match (Register::find_among(pupils, wanted).cloned(), &self.pupil) {
            (Ok(named), Some(given)) if named.id != given.id => {
                Err(LibraryError::OtherPupil(named.name, given.name.clone()))
            }
            (_, Some(given)) => Ok(given.clone()),
            (Err(LibraryError::NoPupil { .. }), None) if self.adds_pupils => {
                let added = Register::of(&self.library).add(name, None, None)?;
                pupils.push(added.clone());
                Ok(added)
            }
            (found, None) => found,
        }
    }

    fn number_of(
        &self,
        named: &Named,
        pupil: &Pupil,
        importer: &Importer,
    ) -> Result<i64, LibraryError> {
        let mut record = match named {
            Named::Id(id) => return find_puzzle(&self.library, id, &self.collections),
            &Named::OnSheet(sheet, place) => {
                let puzzles = Register::of(&self.library).sheet(pupil, Some(sheet))?.puzzles;
                let found = place.checked_sub(1).and_then(|at| puzzles.get(at));
                return found.map(|it| it.0).ok_or(LibraryError::NoSuchPlace(place, puzzles.len()));
            }
            Named::Position(record) => Record::clone(record),
        };
        if let Some(number) = self.already_held(&record)? {
            return Ok(number);
        }
        // The row of a log is the pupil's, and must not stay with the puzzle.
        let is_of_puzzle = |name: &str| {
            ["rating", "ratingdeviation", "themes"].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        record.report.meta.retain(|name, _| is_of_puzzle(name));
        record.report.source = None;
        record.set_asides(Vec::new());
        Section::Origin.clear(&mut record.report);
        let id = record.report.id.clone();
        let accession = importer.process(vec![record]).pop().and_then(|it| it.accession);
        let shelved = self.library.shelve(None, accession.as_slice())?;
        shelved.first().map(|it| it.number).ok_or(LibraryError::NoPuzzle(id, None))
    }

    /// A puzzle on the same board that asks the same, though its line may be given at another length.
    fn already_held(&self, record: &Record) -> Result<Option<i64>, LibraryError> {
        const MOST_IMAGES: usize = 500;
        let Some(puzzle) = record.puzzle() else { return Ok(None) };
        let numbers = self.library.with_shape_of(puzzle.position().board(), MOST_IMAGES)?;
        let mut same = self.library.puzzles(numbers, &Query::default())?;
        same.retain(|held| {
            let (own, other) = (puzzle, &held.puzzle);
            let is_one_line = own.line().iter().zip(other.line()).take(1).all(|(a, b)| a == b);
            (own.position().board(), own.solver()) == (other.position().board(), other.solver())
                && match own.stipulation.zip(other.stipulation) {
                    Some((own, other)) => own == other,
                    None => is_one_line,
                }
        });
        same.sort_by_key(|held| held.report.key != record.report.key);
        let by_position = same.first().and_then(|held| Some(held.report.library.as_ref()?.number));
        // A site's log may have the position before the set-up move, and no line. Its id then says more.
        let is_named = puzzle.line().is_empty() && record.report.id.parse::<u64>().is_err();
        match by_position {
            None if is_named => {
                Ok(refusal(find_puzzle(&self.library, &record.report.id, &self.collections))?.ok())
            }
            found => Ok(found),
        }
    }

    /// An attempt at a puzzle with no rating would say nothing of the pupil.
    fn rate(
        &self,
        numbers: impl Iterator<Item = i64>,
        budget: &Budget,
    ) -> Result<(), LibraryError> {
        let mut numbers = Vec::from_iter(numbers);
        numbers.sort_unstable();
        numbers.dedup();
        for some in numbers.chunks(256) {
            let mut unrated = self.library.puzzles(some.iter().copied(), &Query::default())?;
            unrated.retain(|held| held.report.known_rating().is_none());
            let records = unrated.into_iter().map(record_of).collect();
            Keeper::keep(&self.library, &self.rating.process_within(records, budget))?;
        }
        Ok(())
    }
}
