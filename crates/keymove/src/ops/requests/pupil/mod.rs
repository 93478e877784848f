//! Pupils: who they are, what they have tried, and what they should solve next.

mod attempts;
mod next;
mod reviews;
mod roll;
mod sheets;

pub(super) use attempts::recorder;
pub use attempts::{Forget, History, ImportAttempts, RecordAttempt};
use clap::Args;
use keymove_core::text::printable;
use keymove_report::pupil::Progress;
use keymove_store::{Library, Pupil};
pub use next::Next;
pub use reviews::AttachReviews;
pub use roll::{AddPupils, EditPupil, ListPupils, RemovePupil, ShowPupil};
pub use sheets::{DiscardSheet, MarkSheet};

use crate::{
    library::{Register, now},
    ops::{Host, Reply, RequestError, args::LibraryArgs},
};

/// One pupil of one library.
#[derive(Args)]
struct Whose {
    /// The pupil, by enough whole words of the name
    #[arg(value_name = "NAME")]
    pupil: String,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Whose {
    fn open(&self, host: &Host) -> Result<(Library, Pupil), RequestError> {
        let library = self.library.open_existing(&[], host)?;
        let pupil = Register::of(&library).find(&self.pupil)?;
        Ok((library, pupil))
    }
}

fn progress_of<'a>(
    library: &Library,
    pupils: impl IntoIterator<Item = &'a Pupil>,
) -> Result<Vec<Progress>, RequestError> {
    let progress = |pupil| Ok(Register::of(library).progress(pupil, now())?);
    pupils.into_iter().map(progress).collect()
}

/// What was `done`, and where that leaves the pupils.
fn reply_on<'a>(
    library: &Library,
    pupils: impl IntoIterator<Item = &'a Pupil>,
    done: &str,
) -> Result<Reply, RequestError> {
    let progress = progress_of(library, pupils)?;
    let text = match &progress[..] {
        [] => format!("{done}."),
        [only] => {
            format!("{done}. {} is rated {}.", only.name, keymove_words::pupil::rating(only.rating))
        }
        all => format!("{}.\n\n{}", printable(done), keymove_words::pupil::class_table(all)),
    };
    Ok(Reply::new(progress, text))
}
