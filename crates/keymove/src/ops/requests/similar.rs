//! Finding duplicates, anticipations and puzzles of the same idea.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use clap::Args;
use keymove_core::{Budget, ContentHash};
use keymove_formats::{Entry, Input, Record};
use keymove_rating::Shipped;
use keymove_report::{Likeness, Section};
use keymove_solver::Limits;
use keymove_store::Library;

use super::{OnInputs, Request, Work};
use crate::{
    analysis::{Analyzer, Plan, Process, Rater, while_in_budget},
    library::{Comparer, Comparison, LibraryError, Register},
    ops::{Host, Notice, RequestError, args::named},
};

/// The puzzles of the library that are like each one.
#[derive(Args)]
#[command(mut_arg("collection", |it| it.help("Look only in this collection; with no INPUT, ask about its puzzles")))]
pub struct Similar {
    /// Only this kind of likeness; repeat it for several [default: all]
    #[arg(long, value_delimiter = ',', value_parser = named::<Likeness>(&["same", "mirrored", "shifted", "same-finish", "alike"]))]
    kind: Vec<Likeness>,

    /// List so many; those with the same position, mirrored or shifted or not, are all listed
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=500))]
    count: u16,

    /// Look only in this collection; repeat it for several
    #[arg(long, value_name = "NAME")]
    among: Vec<String>,

    /// Leave out the puzzles that this pupil has seen
    #[arg(long, value_name = "NAME")]
    pupil: Option<String>,

    /// Write only the puzzles for which something is found
    #[arg(long)]
    only_found: bool,

    #[command(flatten)]
    on: OnInputs,
}

struct Comparing {
    analyzer: Analyzer,
    /// It finds the line of a tactic that has none.
    line_finder: Analyzer,
    comparer: Comparer,
    path: PathBuf,
    /// The connections that no thread is using.
    idle: Mutex<Vec<Library>>,
    only_found: bool,
}

impl Request for Similar {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        let on = &self.on;
        let is_of_library = on.is_of_one_library(&inputs, host)?;
        let (library, _) = on.shelf.open((&inputs, host), false)?;
        let mut wanted = Comparison { count: self.count.into(), ..Comparison::default() };
        wanted.kinds.retain(|kind| self.kind.is_empty() || self.kind.contains(kind));
        wanted.among.collections.clone_from(&self.among);
        if !is_of_library {
            wanted.among.collections.extend(on.shelf.collection.iter().cloned());
        }
        let is_empty = library.search(&wanted.among)?.first(1)?.is_empty();
        let notice = is_empty.then(|| Notice::EmptyLibrary(library.path().into()));
        if let Some(name) = &self.pupil {
            let register = Register::of(&library);
            wanted.seen = register.seen(&register.find(name)?)?;
        }
        let mut line_finder = Plan::rate();
        on.common.apply(&mut line_finder, host)?;
        let line_finder =
            line_finder.build(|| Rater::shipped(Shipped::Fast)).map_err(LibraryError::from)?;
        let selection = (on.read.options(), &on.selection());
        let opened = on.open_taking_files(inputs, selection, host)?;
        let mut work = on.analyze_opened(Plan::empty(), opened, host, |analyzer| {
            Ok(Comparing {
                analyzer,
                line_finder,
                comparer: Comparer::new(wanted)?,
                path: library.path().into(),
                idle: Mutex::new(vec![library]),
                only_found: self.only_found,
            })
        })?;
        work.run.memory().last_words.extend(notice);
        work.sections.set(Section::Similar, true);
        Ok(work)
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([])
    }
}

impl Comparing {
    fn compare(&self, record: &mut Record, budget: &Budget) -> Result<(), LibraryError> {
        let Some(puzzle) = record.puzzle() else { return Ok(()) };
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let library = spare.map_or_else(|| Library::open_existing(&self.path), Ok)?;
        let mut found = self.comparer.similar(&library, (puzzle, &record.report), budget)?;
        // The search for a line takes a second, so it is made only where the position has found nothing.
        if found.is_empty() && puzzle.line().is_empty() && self.comparer.could_use_a_line() {
            let solved = self.line_finder.process_within(vec![record.clone()], budget);
            if let Some((puzzle, solved)) = solved.first().and_then(|it| Some((it.puzzle()?, it))) {
                found = self.comparer.similar(&library, (puzzle, &solved.report), budget)?;
            }
        }
        idle().push(library);
        if found.is_empty() && self.only_found {
            record.skip("puzzles for which nothing was found");
        }
        record.report.similar = Some(found);
        record.stamp(Section::Similar, ContentHash::default());
        Ok(())
    }
}

impl Process for Comparing {
    type Output = Record;

    fn batch_size(&self, first: &Entry) -> usize {
        if self.comparer.could_use_a_line() { 1 } else { self.analyzer.batch_size(first) }
    }

    fn process(&self, records: Vec<Record>) -> Vec<Record> {
        self.process_within(records, &Budget::unlimited())
    }

    fn process_within(&self, records: Vec<Record>, budget: &Budget) -> Vec<Record> {
        while_in_budget(self.analyzer.process_within(records, budget), budget, |mut record| {
            self.compare(&mut record, budget).unwrap_or_else(|error| record.fail_with(error));
            record
        })
    }

    fn reading_limits(&self) -> Limits {
        self.analyzer.reading_limits()
    }

    fn stop(&self) {
        self.analyzer.stop();
        self.line_finder.stop();
    }
}
