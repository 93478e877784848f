//! What a stored section was computed from, so that it is trusted only while that holds.

use std::{fmt, str::FromStr};

use keymove_core::{ContentHash, HashError, Puzzle};

use crate::{Report, Section};

/// The start of two hashes: of a section's [inputs](Section::inputs), and of the settings that
/// computed it. It is written `f1-INPUTS-SETTINGS`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    inputs: u64,
    settings: u64,
}

/// How a section of a report stands to a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Freshness {
    /// It was computed from this puzzle.
    Fresh,
    /// It was computed from another.
    Stale,
    /// It has no fingerprint that this release reads.
    Unknown,
}

impl Fingerprint {
    /// The fingerprint of `section`, computed from `puzzle` with the settings that have this hash.
    pub fn new(section: Section, puzzle: &Puzzle, settings: ContentHash) -> Self {
        Self { inputs: section.inputs(puzzle).short(), settings: settings.short() }
    }

    /// Whether the section was computed with these settings.
    pub fn has_settings(self, settings: ContentHash) -> bool {
        self.settings == settings.short()
    }
}

impl Report {
    /// The fingerprint of `section`, if it has one that this release reads.
    pub fn fingerprint(&self, section: Section) -> Option<Fingerprint> {
        self.fingerprints.get(section.name())?.parse().ok()
    }

    /// Records that `section`, if the report has it, was just computed from `puzzle`.
    pub fn stamp(&mut self, section: Section, puzzle: &Puzzle, settings: ContentHash) {
        if section.is_in(self) {
            self.set_fingerprint(section, Fingerprint::new(section, puzzle, settings));
        } else {
            self.fingerprints.shift_remove(section.name());
        }
    }

    /// Records that `section` holds for `puzzle` too, which only states what the section found.
    pub fn restamp(&mut self, section: Section, puzzle: &Puzzle) {
        if let Some(earlier) = self.fingerprint(section) {
            let inputs = section.inputs(puzzle).short();
            self.set_fingerprint(section, Fingerprint { inputs, ..earlier });
        }
    }

    /// Whether `section` was computed from `puzzle`.
    pub fn freshness(&self, section: Section, puzzle: &Puzzle) -> Freshness {
        match self.fingerprint(section) {
            Some(stored) if stored.inputs == section.inputs(puzzle).short() => Freshness::Fresh,
            Some(_) => Freshness::Stale,
            None => Freshness::Unknown,
        }
    }

    fn set_fingerprint(&mut self, section: Section, fingerprint: Fingerprint) {
        self.fingerprints.insert(section.name().into(), fingerprint.to_string());
        self.fingerprints.sort_unstable_keys();
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "f1-{:016x}-{:016x}", self.inputs, self.settings)
    }
}

impl FromStr for Fingerprint {
    type Err = HashError;

    fn from_str(text: &str) -> Result<Self, HashError> {
        let parts = text.strip_prefix("f1-").and_then(|rest| rest.split_once('-'));
        let (inputs, settings) = parts.ok_or(HashError)?;
        let number = |digits| u64::from_str_radix(digits, 16).map_err(|_| HashError);
        Ok(Self { inputs: number(inputs)?, settings: number(settings)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";

    fn stamped(puzzle: &Puzzle) -> Report {
        let mut report = Report::of(puzzle);
        report.rating = Some(Default::default());
        report.solution = Some(Default::default());
        report.legality = Some(Default::default());
        for &section in Section::ALL {
            report.stamp(section, puzzle, ContentHash::of("settings"));
        }
        report
    }

    #[test]
    fn a_section_goes_stale_only_with_what_it_reads() {
        let puzzle = Puzzle::from_text(MORPHY, "Ra6").unwrap();
        let report = stamped(&puzzle);
        let stale = |other: &Puzzle| -> Vec<_> {
            let is_stale =
                |section: &&Section| report.freshness(**section, other) == Freshness::Stale;
            Section::ALL.iter().filter(is_stale).map(|section| section.name()).collect()
        };
        let mut posed = puzzle.clone();
        posed.stipulation = "#2".parse().ok();
        let moved = Puzzle::from_text("kbK5/pp6/1P6/8/8/8/R7/8 w - -", "Ra6").unwrap();
        assert!(stale(&puzzle).is_empty());
        assert_eq!(stale(&Puzzle::from_text(MORPHY, "Ra5").unwrap()), ["rating"]);
        assert_eq!(stale(&posed), ["rating", "solution"]);
        assert_eq!(stale(&moved), ["rating", "solution", "legality"]);
    }

    /// Were the recipe to change, every record that users have stored would go stale.
    #[test]
    fn fingerprints_are_frozen() {
        let report = stamped(&Puzzle::from_text(MORPHY, "Ra6").unwrap());
        let stored: Vec<_> = report.fingerprints.values().collect();
        assert_eq!(
            stored,
            [
                "f1-4eabb7af2e68833c-cde0fb0dec1400c5",
                "f1-fd252bf5bfd84d98-cde0fb0dec1400c5",
                "f1-e675cf395b8786ec-cde0fb0dec1400c5"
            ]
        );
    }
}
