//! Adding, listing, changing and removing pupils.

use clap::{Args, value_parser};
use keymove_core::text::counted;
use keymove_formats::Input;
use keymove_store::Library;
use keymove_words::{
    Palette,
    pupil::{class_table, progress_page},
};
use serde_json::json;

use super::{Whose, progress_of, reply_on};
use crate::{
    library::{LibraryError, Register},
    ops::{Errand, Host, Reply, RequestError, args::LibraryArgs},
};

#[derive(Args)]
struct Particulars {
    /// The class, by which sheets can be printed for all its pupils
    #[arg(long, value_name = "CLASS")]
    class: Option<String>,
    /// Your guess at the rating, on Lichess's puzzle scale [default: that of an attached review, or 1000]
    #[arg(long, value_name = "RATING", value_parser = value_parser!(i32).range(100..=3500))]
    rating: Option<i32>,
}

/// New pupils.
#[derive(Args)]
pub struct AddPupils {
    /// The name, in quotes if it has a space; give several for several pupils
    #[arg(value_name = "NAME", required = true)]
    pupil: Vec<String>,
    #[command(flatten)]
    particulars: Particulars,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for AddPupils {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, Particulars { class, rating }) =
            (self.library.open(host)?, &self.particulars);
        let add = |name: &String| Register::of(&library).add(name, class.as_deref(), *rating);
        let added = library
            .at_once(|| self.pupil.iter().map(add).collect::<Result<Vec<_>, LibraryError>>())?;
        reply_on(&library, &added, &format!("Added {}", counted(added.len(), "pupil")))
    }
}

/// A change of a pupil's name, class or first rating.
#[derive(Args)]
#[command(mut_arg("class", |class| class.help("The class, or '' for none")))]
pub struct EditPupil {
    #[command(flatten)]
    whose: Whose,
    /// The new name
    #[arg(long, value_name = "NAME")]
    rename: Option<String>,
    #[command(flatten)]
    particulars: Particulars,
}

impl Errand for EditPupil {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, mut pupil) = self.whose.open(host)?;
        let Particulars { class, rating } = &self.particulars;
        pupil.name = self.rename.clone().unwrap_or(pupil.name);
        pupil.class = class.clone().or(pupil.class).filter(|class| !class.is_empty());
        pupil.first_rating = rating.or(pupil.first_rating);
        reply_on(&library, [&Register::of(&library).store(pupil)?], "Changed")
    }
}

/// How every pupil is doing.
#[derive(Args)]
pub struct ListPupils {
    /// Only this class
    #[arg(long, value_name = "CLASS")]
    class: Option<String>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for ListPupils {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (path, mut progress) = (self.library.path(&[], host)?, Vec::new());
        if path.exists() || self.class.is_some() {
            let library = Library::open_existing(path)?;
            let class = self.class.as_ref().map(|class| Register::of(&library).class(class));
            progress = progress_of(&library, &class.unwrap_or_else(|| Ok(library.pupils()?))?)?;
        }
        let text = match progress.is_empty() {
            true => "There are no pupils yet. `keymove pupil add NAME` adds one.".into(),
            false => class_table(&progress),
        };
        Ok(Reply::new(progress, text))
    }
}

/// How one pupil is doing.
#[derive(Args)]
pub struct ShowPupil {
    #[command(flatten)]
    whose: Whose,
}

impl Errand for ShowPupil {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, pupil) = self.whose.open(host)?;
        let progress = progress_of(&library, [&pupil])?;
        let text =
            String::from_iter(progress.iter().map(|it| progress_page(it, Palette::new(false))));
        Ok(Reply::new(progress, text))
    }
}

/// The end of all that is known of a pupil.
#[derive(Args)]
#[command(mut_arg("pupil", |name| name.help("The pupil's whole name")))]
pub struct RemovePupil {
    #[command(flatten)]
    whose: Whose,
}

impl Errand for RemovePupil {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.whose.library.open_existing(&[], host)?;
        let name = Register::of(&library).remove(&self.whose.pupil)?.name;
        let text = format!(
            "Removed {name}, with all attempts, sheets and reviews. Any backups still have them."
        );
        Ok(Reply::new([json!({ "removed": name })], text))
    }
}
