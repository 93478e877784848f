//! Which sections are wanted.

use keymove_report::{Section, SectionSet};

/// The sections that a run computes. A table needs to know before its first row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sections {
    /// `rating` and `themes`.
    pub rating: bool,
    /// `solution`.
    pub solution: bool,
    /// `solvability`.
    pub solvability: bool,
    /// `beauty`.
    pub beauty: bool,
    /// `tree`.
    pub tree: bool,
    /// `explanation`.
    pub explanation: bool,
    /// `verification`.
    pub verification: bool,
    /// `legality`.
    pub legality: bool,
    /// `origin`.
    pub origin: bool,
    /// `repair`.
    pub repair: bool,
    /// Sections added since have no field of their own.
    later: SectionSet,
}

impl Sections {
    /// Whether `section` is among them.
    pub fn has(mut self, section: Section) -> bool {
        let is_later = self.later.has(section);
        self.field(section).map_or(is_later, |field| *field)
    }

    /// Puts `section` in, or takes it out.
    pub fn set(&mut self, section: Section, is_in: bool) {
        match self.field(section) {
            Some(field) => *field = is_in,
            None => self.later.set(section, is_in),
        }
    }

    fn field(&mut self, section: Section) -> Option<&mut bool> {
        Some(match section {
            Section::Rating => &mut self.rating,
            Section::Solution => &mut self.solution,
            Section::Solvability => &mut self.solvability,
            Section::Beauty => &mut self.beauty,
            Section::Tree => &mut self.tree,
            Section::Explanation => &mut self.explanation,
            Section::Verification => &mut self.verification,
            Section::Legality => &mut self.legality,
            Section::Origin => &mut self.origin,
            Section::Repair => &mut self.repair,
            _ => return None,
        })
    }
}

impl From<Sections> for SectionSet {
    fn from(sections: Sections) -> Self {
        Section::ALL.iter().copied().filter(|&section| sections.has(section)).collect()
    }
}

impl From<SectionSet> for Sections {
    fn from(set: SectionSet) -> Self {
        let mut sections = Self::default();
        for section in set.iter() {
            sections.set(section, true);
        }
        sections
    }
}
