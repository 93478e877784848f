//! Results that an earlier run left in a record are kept only while they are of its puzzle.

use keymove_core::{Puzzle, PuzzleKey, Stipulation};
use keymove_report::{Freshness, Report, Section, SectionSet, Solution, Status};

use crate::{
    ReadOptions,
    contradiction::{contradicts, solution_contradicts},
    fields,
    warning::ReadWarning,
    write::results,
};

/// What a record says of the puzzle that its results were computed from.
pub(crate) struct Stored {
    key: Option<PuzzleKey>,
    /// That of the results which are among its fields, as in CSV, PGN and EPD.
    fields_fingerprint: Option<String>,
    intended_solutions: Option<usize>,
    /// How many of its warnings it came with.
    warnings: usize,
}

impl Stored {
    pub fn take_from(report: &mut Report) -> Self {
        Self {
            key: report.key.take().and_then(|key| key.parse().ok()),
            fields_fingerprint: report.meta.shift_remove(fields::FINGERPRINT),
            intended_solutions: report.intended_solutions,
            warnings: if SectionSet::of(report).is_empty() { 0 } else { report.warnings.len() },
        }
    }

    pub fn has_key(&self, key: PuzzleKey) -> bool {
        self.key == Some(key)
    }

    /// Drops what was computed from another puzzle than `puzzle`, with a warning. Says if it did.
    pub fn drop_stale(&self, report: &mut Report, puzzle: &Puzzle, options: &ReadOptions) -> bool {
        if options.changes_the_task() {
            report.clear_analyses();
        }
        let (sections, in_fields) = (SectionSet::of(report), results::among_fields(report));
        if (sections | in_fields).is_empty() {
            return false;
        }
        let is_other_puzzle =
            !options.changes_the_task() && self.key.is_some_and(|key| key != PuzzleKey::of(puzzle));
        let stale_sections = self.stale_sections(report, puzzle, is_other_puzzle);
        let stale_fields = match &self.fields_fingerprint {
            Some(stored) => {
                let is_stale = |&section: &Section| !results::is_fresh(section, puzzle, stored);
                in_fields.iter().filter(is_stale).collect()
            }
            None if is_other_puzzle || fields_contradict(report, puzzle) => in_fields,
            None => SectionSet::default(),
        };
        if (stale_sections | stale_fields).is_empty() {
            return false;
        }
        for section in stale_sections.iter() {
            section.clear(report);
        }
        results::drop_fields(report, stale_fields);
        if !SectionSet::of(report).iter().any(|left| left.is_analysis() && left.needs_line()) {
            report.engine = None;
        }
        // They may be about what is dropped. Those that still hold are found again.
        report.drop_first_warnings(self.warnings);
        report.warn_of(ReadWarning::StaleResults(stale_sections | stale_fields));
        true
    }

    /// A record that was analysed as a puzzle and is now bad has been changed.
    pub fn drop_all(&self, report: &mut Report) {
        if self.fields_fingerprint.is_some() {
            results::drop_fields(report, results::among_fields(report));
        }
    }

    /// Sections without a fingerprint were computed together, so they stand or fall together.
    fn stale_sections(&self, report: &Report, puzzle: &Puzzle, is_other: bool) -> SectionSet {
        let [mut stale, mut unproved] = [SectionSet::default(); 2];
        for section in SectionSet::of(report).iter() {
            match report.freshness(section, puzzle) {
                Freshness::Fresh => {}
                Freshness::Stale => stale.set(section, true),
                Freshness::Unknown => unproved.set(section, true),
            }
        }
        if is_other || unproved.iter().any(|section| contradicts(section, report, puzzle)) {
            stale = stale | unproved;
        } else if self.intended_solutions != puzzle.intended_solutions {
            let uncounted = unproved.iter().filter(|&section| section == Section::Solution);
            stale = stale | uncounted.collect();
        }
        stale
    }
}

/// Whether the keys and the status among a record's fields cannot be those of `puzzle`.
fn fields_contradict(report: &Report, puzzle: &Puzzle) -> bool {
    let field = |name: &str| report.meta.get(name).map(String::as_str);
    let Some(status) = field(results::STATUS) else { return false };
    let solved_as = field(results::SOLVED_AS).and_then(|task| task.parse::<Stipulation>().ok());
    if status == Status::Sound.name()
        && solved_as.zip(puzzle.stipulation).is_some_and(|(a, b)| a != b)
    {
        return true;
    }
    let keys: Vec<&str> = field(results::KEYS).unwrap_or("").split_whitespace().collect();
    let solution = serde_json::json!({ "status": status, "keys": keys });
    serde_json::from_value(solution).is_ok_and(|mut solution: Solution| {
        solution.stipulation = puzzle.stipulation;
        solution_contradicts(&solution, puzzle)
    })
}
