//! Looking after a library's collections, and its file.

use std::path::PathBuf;

use clap::Args;
use keymove_core::text::counted;
use keymove_formats::Input;
use keymove_report::filter::Filter;
use keymove_store::Library;
use keymove_words::Figures;
use serde_json::json;

use crate::{
    library::find_puzzle,
    ops::{Errand, Host, Reply, RequestError, args::LibraryArgs},
};

/// The collections.
#[derive(Args)]
pub struct ListCollections {
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for ListCollections {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let path = self.library.path(&[], host)?;
        let collections =
            if path.exists() { Library::open(&path)?.collections()? } else { Vec::new() };
        let mut table = Figures::new(["Collection", "Puzzles"]);
        collections.iter().for_each(|it| table.row([it.name.clone(), it.puzzles.to_string()]));
        let text = match collections.is_empty() {
            true => "There is no collection yet. `keymove import FILE` makes one, and `keymove import --starter` adds the one that is built in.\n".into(),
            false => table.to_string(),
        };
        Ok(Reply::new(collections, format!("{text}\nThe library is {}\n", path.display())))
    }
}

/// Another name for a collection.
#[derive(Args)]
pub struct RenameCollection {
    /// The collection
    #[arg(value_name = "NAME")]
    collection: String,
    /// Its new name
    #[arg(value_name = "NEW")]
    to: String,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for RenameCollection {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, to) = (self.library.open_existing(&[], host)?, self.to.trim());
        library.rename_collection(&self.collection, to)?;
        let renamed = library.collections()?.into_iter().filter(|it| it.name == to);
        Ok(Reply::new(renamed, format!("{} is now called {to}", self.collection)))
    }
}

/// The end of a collection.
#[derive(Args)]
pub struct RemoveCollection {
    /// The collection
    #[arg(value_name = "NAME")]
    collection: String,
    /// Only take out the puzzle with this id; repeat it for several
    #[arg(long, value_name = "ID")]
    id: Vec<String>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for RemoveCollection {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, name) = (self.library.open_existing(&[], host)?, &self.collection);
        library.prepare_for_bulk()?;
        let mut filter = Filter::default();
        for id in &self.id {
            find_puzzle(&library, id, std::slice::from_ref(name))?;
            filter.ids.push(id.trim().into());
        }
        let (had, gone) = library.remove_from_collection(name, filter)?;
        let kept = match had - gone {
            0 => String::new(),
            kept => format!("; {kept} stay, for another collection or a pupil's record"),
        };
        let text = match self.id.is_empty() {
            true => format!("Removed {name}, which had {}{kept}", counted(had, "puzzle")),
            false => format!("Removed {} from {name}{kept}", counted(had, "puzzle")),
        };
        Ok(Reply::new([json!({ "collection": name, "puzzles": had, "deleted": gone })], text))
    }
}

/// A copy of the library.
#[derive(Args)]
pub struct Backup {
    /// The copy, which is a library too
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Replace an earlier backup of that name
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for Backup {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        if self.file.canonicalize().ok() == library.path().canonicalize().ok() {
            return Err(RequestError::Option(
                "that is the library itself: name another file".into(),
            ));
        }
        library.back_up(&self.file, self.replace)?;
        let (from, to) = (library.path().display(), self.file.display().to_string());
        Ok(Reply::new([json!({ "backup": to })], format!("Copied {from} to {to}")))
    }
}

/// A search for damage.
#[derive(Args)]
pub struct CheckLibrary {
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for CheckLibrary {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        library.check()?;
        Ok(Reply::new(
            [json!({ "is_whole": true })],
            format!("{} is undamaged", library.path().display()),
        ))
    }
}
