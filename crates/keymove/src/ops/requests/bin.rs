//! Removing so that it can be undone.

use clap::{ArgGroup, Args};
use keymove_core::text::counted;
use keymove_formats::Input;
use keymove_store::{Binned, Library, Removed};
use keymove_words::Figures;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    library::{Register, date_of, now},
    ops::{Errand, Host, Reply, RequestError, args::LibraryArgs},
};

/// Something in the bin.
#[derive(Serialize, JsonSchema)]
pub(in crate::ops) struct InBin {
    /// Its number there.
    id: i64,
    /// When it was removed.
    date: String,
    /// What it is.
    text: String,
}

impl From<Binned> for InBin {
    fn from(Binned { id, time, what, .. }: Binned) -> Self {
        let text = match what {
            Removed::Collection(name, puzzles) => {
                format!("the collection \"{name}\", with {}", counted(puzzles, "puzzle"))
            }
            Removed::Puzzles(name, puzzles) => {
                format!("{} from \"{name}\"", counted(puzzles, "puzzle"))
            }
            Removed::Pupil(name) => format!("the pupil {name}"),
            Removed::Sheet(name, number) => format!("sheet {number} of {name}"),
        };
        Self { id, date: date_of(time), text }
    }
}

fn find(library: &Library, id: i64) -> Result<InBin, RequestError> {
    let found = library.binned()?.into_iter().find(|it| it.id == id).map(InBin::from);
    found.ok_or(RequestError::Option("that is not in the bin".into()))
}

/// A collection, some of its puzzles, a pupil or a sheet, on its way to the bin.
#[derive(Args)]
#[command(group(ArgGroup::new("what").args(["collection", "pupil"]).required(true)))]
pub struct PutInBin {
    /// The collection
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    /// Only its puzzles with these numbers in the library: 12,7,9
    #[arg(long, value_name = "N", value_delimiter = ',', requires = "collection")]
    number: Vec<u32>,
    /// The pupil, with the collection from the pupil's games
    #[arg(long, value_name = "NAME")]
    pupil: Option<String>,
    /// Only the pupil's sheet of this number, which must not be marked
    #[arg(long, value_name = "N", requires = "pupil")]
    sheet: Option<u32>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl PutInBin {
    fn put(&self, library: &Library) -> Result<Option<i64>, RequestError> {
        let refusal = |cause: &str| RequestError::Option(cause.into());
        let numbers = Vec::from_iter(self.number.iter().copied().map(i64::from));
        let register = Register::of(library);
        Ok(Some(match (&self.collection, &numbers[..], &self.pupil, self.sheet) {
            (Some(name), [], None, None) => library.bin_collection(name, now())?,
            (Some(name), _, None, None) => {
                return Ok(library.bin_puzzles(name, &numbers, now())?);
            }
            (None, [], Some(name), None) => library.bin_pupil(register.find(name)?.id, now())?,
            (None, [], Some(name), Some(sheet)) => {
                let pupil = register.find(name)?;
                register.sheet(&pupil, Some(sheet))?;
                if library.attempts(pupil.id)?.iter().any(|it| it.made.sheet == Some(sheet)) {
                    return Err(refusal("the sheet is marked: take its marks back first"));
                }
                library.bin_sheet(pupil.id, sheet, now())?
            }
            _ => return Err(refusal("name a collection and its puzzles, or a pupil and a sheet")),
        }))
    }
}

impl Errand for PutInBin {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        let Some(id) = library.at_once(|| self.put(&library))? else {
            return Ok(Reply::new::<InBin>([], "The collection has none of these puzzles."));
        };
        let binned = find(&library, id)?;
        let text =
            format!("Removed {}; `keymove bin restore {}` puts it back", binned.text, binned.id);
        Ok(Reply::new([binned], text))
    }
}

/// What is in the bin.
#[derive(Args)]
pub struct ListBin {
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for ListBin {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        let binned = Vec::from_iter(library.binned()?.into_iter().map(InBin::from));
        let mut table = Figures::new(["No.", "Removed", "What"]).with_words_in(&[1, 2]);
        for InBin { id, date, text } in &binned {
            table.row([id.to_string(), date.clone(), text.clone()]);
        }
        let text = if binned.is_empty() { "The bin is empty.".into() } else { table.to_string() };
        Ok(Reply::new(binned, text))
    }
}

/// Something that is to be put back.
#[derive(Args)]
pub struct Restore {
    /// Its number in the bin
    #[arg(value_name = "N")]
    id: u32,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for Restore {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        let binned = find(&library, self.id.into())?;
        library.restore(binned.id)?;
        let text = format!("Put back {}", binned.text);
        Ok(Reply::new([binned], text))
    }
}

/// The end of all that is in the bin.
#[derive(Args)]
pub struct EmptyBin {
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for EmptyBin {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        let binned = Vec::from_iter(library.binned()?.into_iter().map(InBin::from));
        let deleted = Register::of(&library).empty_bin()?;
        Ok(Reply::new(binned, format!("Deleted {} for good", counted(deleted, "thing"))))
    }
}
