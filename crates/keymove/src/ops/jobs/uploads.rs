//! The files of a job that is yet to be asked for.

use clap::Args;
use keymove_core::text::listed_up_to;
use keymove_formats::Input;
use keymove_store::Library;
use schemars::JsonSchema;
use serde::Serialize;

use super::{no_upload, upload};
use crate::{
    analysis::StreamOptions,
    games::review::Roster,
    library::{Register, now},
    ops::{Errand, Host, Reply, RequestError, args::LibraryArgs},
};

/// A file that is kept for a job.
#[derive(Serialize, JsonSchema)]
pub(in crate::ops) struct Upload {
    id: i64,
}

/// A file for a job.
#[derive(Args)]
pub(in crate::ops) struct AddUpload {
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for AddUpload {
    fn run(&self, inputs: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, mut uploads) = (self.library.open(host)?, Vec::new());
        for input in inputs {
            let Input::Memory { name, bytes } = input else {
                return Err(RequestError::Option("a job's file is given by its contents".into()));
            };
            uploads.push(Upload { id: library.add_upload(&name, &bytes, now())? });
        }
        Ok(Reply::for_a_page(uploads))
    }
}

#[derive(Args)]
pub(super) struct Uploads {
    /// The numbers of the files that have been uploaded
    #[arg(long, value_name = "N", value_delimiter = ',', required = true)]
    upload: Vec<u32>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Uploads {
    pub fn ids(&self) -> Vec<i64> {
        self.upload.iter().copied().map(i64::from).collect()
    }

    /// Opens the library, and names the files.
    pub fn open(&self, host: &Host) -> Result<(Library, String), RequestError> {
        let library = self.library.open_existing(&[], host)?;
        let name = |id| library.upload_name(id)?.ok_or_else(no_upload);
        let names = self.ids().into_iter().map(name).collect::<Result<_, _>>()?;
        Ok((library, listed_up_to(names, 4)))
    }
}

/// Someone who plays in some games.
#[derive(Serialize, JsonSchema)]
pub(in crate::ops) struct Entrant {
    /// The name, as the games most often have it.
    name: String,
    games: usize,
    /// The pupil whom it fits, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pupil: Option<String>,
}

/// Who plays in some files.
#[derive(Args)]
pub(in crate::ops) struct ListPlayers {
    #[command(flatten)]
    uploads: Uploads,
}

impl Errand for ListPlayers {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        const MOST_PLAYERS: usize = 300;
        let (library, _) = self.uploads.open(host)?;
        let inputs = self.uploads.ids().into_iter().map(|id| upload(&library, id));
        let options = StreamOptions { budget: host.budget(), ..StreamOptions::default() };
        let roster = Roster::read(&inputs.collect::<Result<Vec<_>, _>>()?, &options);
        let pupils = library.pupils()?;
        let mut entrants = Vec::from_iter(roster.players().iter().map(|player| Entrant {
            name: player.name.clone(),
            games: player.games,
            pupil: Register::namesake(&pupils, &player.name).map(|it| it.name.clone()),
        }));
        entrants.sort_by_key(|it| it.pupil.is_none());
        Ok(Reply::for_a_page(entrants.into_iter().take(MOST_PLAYERS)))
    }
}
