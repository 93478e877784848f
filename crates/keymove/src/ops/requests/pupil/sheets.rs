//! Marking and discarding a pupil's worksheets.

use clap::{ArgGroup, Args};
use keymove_core::text::counted;
use keymove_formats::Input;

use super::{Whose, reply_on};
use crate::{
    library::{LibraryError, Register, now, parse_date},
    ops::{Errand, Host, Reply, RequestError},
};

/// Some of a sheet's puzzles, by their printed numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Places {
    All,
    These(Vec<usize>),
}

fn parse_places(text: &str) -> Result<Places, &'static str> {
    let range = |part: &str| {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let range = usize::from(first.parse::<u16>().ok()?)..=last.parse::<u16>().ok()?.into();
        Some(range).filter(|it| !it.is_empty())
    };
    let text = keymove_core::text::plain(text).to_lowercase();
    let parts = text.split([',', ' ']).filter(|part| !["", "none"].contains(part));
    match parts.map(range).collect::<Option<Vec<_>>>() {
        _ if text.trim() == "all" => Ok(Places::All),
        Some(ranges) => Ok(Places::These(ranges.into_iter().flatten().collect())),
        None => Err("give numbers such as 3,7,10-12, or all, or none"),
    }
}

/// The marks of a worksheet.
#[derive(Args)]
#[command(group(ArgGroup::new("marks").args(["wrong", "right"]).required(true).multiple(true)))]
pub struct MarkSheet {
    #[command(flatten)]
    whose: Whose,
    /// The sheet's printed number; marking one again replaces its marks [default: the only one not marked]
    #[arg(long, value_name = "N")]
    sheet: Option<u32>,
    /// The puzzles that are wrong: 3,7,10-12, or none. The others are right
    #[arg(long, value_name = "NUMBERS", value_parser = parse_places)]
    wrong: Option<Places>,
    /// The puzzles that are right, or all. The others are wrong; with --wrong too, they were not tried
    #[arg(long, value_name = "NUMBERS", value_parser = parse_places)]
    right: Option<Places>,
    /// The puzzles that were not tried, which do not count
    #[arg(long, value_name = "NUMBERS", value_parser = parse_places)]
    skipped: Option<Places>,
    /// When it was solved [default: now]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    date: Option<i64>,
}

impl MarkSheet {
    fn marks(&self, count: usize) -> Result<Vec<Option<bool>>, RequestError> {
        let others = match (&self.right, &self.wrong) {
            (Some(Places::All), _) | (None, Some(Places::These(_))) => Some(true),
            (_, Some(Places::All)) | (_, None) => Some(false),
            (Some(_), Some(_)) => None,
        };
        let mut stated = vec![None; count];
        for (places, mark) in
            [(&self.right, Some(true)), (&self.wrong, Some(false)), (&self.skipped, None)]
        {
            let Some(Places::These(places)) = places else { continue };
            for &place in places {
                let slot = place.checked_sub(1).and_then(|at| stated.get_mut(at));
                if slot
                    .ok_or(LibraryError::NoSuchPlace(place, count))?
                    .replace(mark)
                    .is_some_and(|it| it != mark)
                {
                    return Err(RequestError::Option(format!("no. {place} has two marks")));
                }
            }
        }
        Ok(stated.into_iter().map(|mark| mark.unwrap_or(others)).collect())
    }
}

impl Errand for MarkSheet {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, pupil) = self.whose.open(host)?;
        let register = Register::of(&library);
        let sheet = register.sheet(&pupil, self.sheet)?;
        let marks = self.marks(sheet.puzzles.len())?;
        register.mark(&pupil, &sheet, &marks, self.date.map_or(now(), |date| date.min(now())))?;
        let (tried, right) =
            (marks.iter().flatten().count(), marks.iter().flatten().filter(|it| **it).count());
        reply_on(&library, [&pupil], &format!("Sheet {}: {right} of {tried} right", sheet.number))
    }
}

/// The end of a worksheet that was not used.
#[derive(Args)]
pub struct DiscardSheet {
    #[command(flatten)]
    whose: Whose,
    /// The sheets' printed numbers: 3, 3-8, or all that are not marked [default: the only one not marked]
    #[arg(long, value_name = "NUMBERS", value_parser = parse_places)]
    sheet: Option<Places>,
    /// Even if it is marked; its results are then lost
    #[arg(long)]
    with_marks: bool,
}

impl Errand for DiscardSheet {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, pupil) = self.whose.open(host)?;
        let register = Register::of(&library);
        let (marked, unmarked): (Vec<_>, Vec<_>) =
            register.progress(&pupil, now())?.sheets.into_iter().partition(|it| it.marked > 0);
        let numbers = match &self.sheet {
            None => vec![None],
            Some(Places::All) => unmarked.iter().map(|it| Some(it.number)).collect(),
            Some(Places::These(numbers)) => numbers.iter().map(|&it| Some(it as u32)).collect(),
        };
        if let Some(sheet) =
            marked.iter().find(|it| numbers.contains(&Some(it.number)) && !self.with_marks)
        {
            return Err(RequestError::Option(format!(
                "sheet {} is marked: --with-marks discards its results too",
                sheet.number
            )));
        }
        let discard = |&number| register.discard(&pupil, &register.sheet(&pupil, number)?);
        library.at_once(|| numbers.iter().try_for_each(discard))?;
        reply_on(&library, [&pupil], &format!("Forgot {}", counted(numbers.len(), "sheet")))
    }
}
