//! Gathering puzzles into a collection, and putting them in order.

use clap::Args;
use keymove_core::text::counted;
use keymove_formats::Input;
use keymove_store::Library;

use crate::ops::{Errand, Host, Reply, RequestError, args::LibraryArgs};

/// The collection of this name, and what was `done` to it.
fn reply(library: &Library, name: &str, done: String) -> Result<Reply, RequestError> {
    let collections = library.collections()?.into_iter();
    Ok(Reply::new(collections.filter(|it| Library::is_same_name(&it.name, name)), done))
}

/// Copies of some puzzles, in another collection.
#[derive(Args)]
pub struct CopyPuzzles {
    /// The collection, which is made if it is not there
    #[arg(value_name = "NAME")]
    to: String,
    /// The puzzles' numbers in the library: 12,7,9
    #[arg(long, value_name = "N", value_delimiter = ',')]
    number: Vec<u32>,
    /// The collection whose ids and fields they take with them
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for CopyPuzzles {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        let numbers = Vec::from_iter(self.number.iter().copied().map(i64::from));
        let copied = library.copy_puzzles(&numbers, self.collection.as_deref(), &self.to)?;
        reply(&library, &self.to, format!("Copied {} to {}", counted(copied, "puzzle"), self.to))
    }
}

/// Another place for some puzzles, in their collection's order.
#[derive(Args)]
pub struct ArrangePuzzles {
    /// The collection
    #[arg(value_name = "NAME")]
    collection: String,
    /// The puzzles' numbers in the library, in the order that they are to have: 12,7,9
    #[arg(long, value_name = "N", value_delimiter = ',', required = true)]
    number: Vec<u32>,
    /// Put them before the puzzle of this number [default: at the end]
    #[arg(long, value_name = "N")]
    before: Option<u32>,
    /// Put them after the puzzle of this number
    #[arg(long, value_name = "N", conflicts_with = "before")]
    after: Option<u32>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for ArrangePuzzles {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, name) = (self.library.open_existing(&[], host)?, &self.collection);
        let moved = library.at_once(|| {
            let too_large = "at most 10,000 puzzles are put in order: copy those that you want to a \
                             collection of their own";
            let order = library.arrangement(name)?.ok_or(RequestError::Option(too_large.into()))?;
            let mut others = indexmap::IndexSet::<i64>::from_iter(order);
            let numbers = self.number.iter().copied().map(i64::from);
            let moved = Vec::from_iter(numbers.filter(|number| others.shift_remove(number)));
            let place = match self.before.or(self.after) {
                None => Some(others.len()),
                Some(number) => others.get_index_of(&i64::from(number)),
            };
            let absent = "the puzzle beside which they are to go is not among the collection's others";
            let place = place.ok_or(RequestError::Option(absent.into()))?;
            let (place, mut order) = (place + usize::from(self.before.is_none() && self.after.is_some()), Vec::from_iter(others));
            order.splice(place..place, moved.iter().copied());
            library.arrange(name, &order)?;
            Ok::<_, RequestError>(moved.len())
        })?;
        reply(&library, name, format!("Moved {} in {name}", counted(moved, "puzzle")))
    }
}
