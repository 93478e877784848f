//! Worksheets that are chosen in a library: one for anybody, or one for each pupil and week.

mod choosing;
mod stock;

pub(super) use choosing::{Order, Weeks};
use keymove_formats::Record;
use keymove_render::Part;
use keymove_report::pupil::Course;
use keymove_store::{Library, Pupil, StoreError};
pub(super) use stock::{Stock, analyze_each};

use super::{Notice, worksheet::Shortage};
use crate::library::now;

/// Some sheets with their puzzles. Those that are [entered](Self::enter) in the library are taken
/// out again when it is dropped, unless they have been [handed out](Self::hand_out).
#[derive(Debug)]
pub struct Booklet {
    pub(super) library: Library,
    pub(super) sheets: Vec<Chosen>,
    /// The puzzles of all the sheets, one sheet after another.
    pub(super) records: Vec<Record>,
    pub(super) is_preview: bool,
    /// What the sheets lack.
    pub shortages: Vec<Shortage>,
    /// What else there is to tell.
    pub notices: Vec<Notice>,
    /// The plan of each course.
    pub courses: Vec<Course>,
}

#[derive(Debug)]
pub(super) struct Chosen {
    pub title: String,
    pub pupil: Option<Pupil>,
    /// Its number among the pupil's sheets.
    pub number: Option<u32>,
    /// Whether it is in the library, and the pupil does not have it yet.
    pub is_provisional: bool,
    pub count: usize,
}

impl Chosen {
    /// "Anna Berg, sheet 3"
    pub fn owner(&self) -> Option<String> {
        let name = &self.pupil.as_ref()?.name;
        Some(self.number.map_or(name.clone(), |number| format!("{name}, sheet {number}")))
    }
}

impl Booklet {
    /// How many puzzles it has.
    pub fn puzzles(&self) -> usize {
        self.records.len()
    }

    /// Each sheet with its puzzles.
    pub(super) fn each(&self) -> impl Iterator<Item = (&Chosen, &[Record])> {
        let mut rest = &self.records[..];
        self.sheets.iter().filter_map(move |sheet| Some((sheet, rest.split_off(..sheet.count)?)))
    }

    /// Gives `draw` its sheets as they are printed.
    pub(super) fn as_parts<T>(&self, draw: impl FnOnce(&[Part]) -> T) -> T {
        let owners = Vec::from_iter(self.sheets.iter().map(Chosen::owner));
        let part = |((sheet, records), owner)| {
            let (sheet, owner): (&Chosen, &Option<String>) = (sheet, owner);
            Part::new(&sheet.title, owner.as_deref(), records)
        };
        draw(&Vec::from_iter(self.each().zip(&owners).map(part)))
    }

    /// Gives each pupil's new sheet its number, and makes its puzzles seen. A preview gets none.
    pub fn enter(&mut self) -> Result<(), StoreError> {
        let is_new = |sheet: &Chosen| sheet.pupil.is_some() && sheet.number.is_none();
        if self.is_preview || !self.sheets.iter().any(is_new) {
            return Ok(());
        }
        let enter = |(sheet, records): (&Chosen, &[Record])| {
            let numbers = records.iter().filter_map(|it| Some(it.report.library.as_ref()?.number));
            let pupil = sheet.pupil.as_ref().filter(|_| is_new(sheet));
            let add = |it: &Pupil| {
                self.library.add_sheet(it.id, &sheet.title, now(), &Vec::from_iter(numbers))
            };
            pupil.map(add).transpose()
        };
        let numbers = self
            .library
            .at_once(|| self.each().map(enter).collect::<Result<Vec<_>, StoreError>>())?;
        for (sheet, number) in self.sheets.iter_mut().zip(numbers).filter(|it| it.1.is_some()) {
            (sheet.number, sheet.is_provisional) = (number, true);
        }
        Ok(())
    }

    /// Says that the document has reached its place. Gives whose new sheets the library remembers.
    pub fn hand_out(mut self) -> Vec<String> {
        let new = self.sheets.iter_mut().filter_map(|sheet| {
            std::mem::take(&mut sheet.is_provisional).then(|| sheet.owner())?
        });
        new.collect()
    }
}

impl Drop for Booklet {
    fn drop(&mut self) {
        for sheet in self.sheets.iter().filter(|sheet| sheet.is_provisional) {
            if let Some((pupil, number)) = sheet.pupil.as_ref().zip(sheet.number) {
                // If this fails too, `pupil discard` is left.
                _ = self.library.remove_sheet(pupil.id, number);
            }
        }
    }
}
