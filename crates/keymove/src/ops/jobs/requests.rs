//! Asking for jobs, asking after them, and cancelling them.

use clap::{ArgMatches, Args, Command, FromArgMatches};
use keymove_core::text::{counted, listed_up_to};
use keymove_formats::Input;
use keymove_store::{Library, Query, StoredJob};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Order, Status, Work, no_upload, reviewing::unused_name, upload};
use crate::{
    analysis::StreamOptions,
    games::review::Roster,
    library::{LibraryError, Register, date_of, now},
    ops::{
        Errand, Host, Options, Reply, Request, RequestError, args::LibraryArgs,
        options::bare_command, requests::Compose,
    },
};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "JobState")]
enum State {
    Waiting,
    Running,
    Done,
    Cancelled,
    Failed,
}

/// Work that goes on without its client.
#[derive(Serialize, JsonSchema)]
pub(in crate::ops) struct Job {
    id: i64,
    #[schemars(extend("enum" = ["import", "test", "compose", "review"]))]
    kind: &'static str,
    /// What it is, in words.
    title: String,
    /// When it was asked for.
    date: String,
    state: State,
    status: Status,
}

impl Job {
    fn of(stored: StoredJob) -> Option<Self> {
        let Order { title, work } = serde_json::from_str(&stored.work).ok()?;
        let mut status: Status = serde_json::from_str(&stored.status).unwrap_or_default();
        status.failure.take_if(|_| !stored.is_over);
        let state = match stored {
            StoredJob { is_over: false, starts: 0, .. } => State::Waiting,
            StoredJob { is_over: false, .. } => State::Running,
            StoredJob { is_cancelled: true, .. } => State::Cancelled,
            _ if status.failure.is_some() => State::Failed,
            _ => State::Done,
        };
        let kind = match work {
            Work::Import { .. } => "import",
            Work::Test { .. } => "test",
            Work::Compose { .. } => "compose",
            Work::Review { .. } => "review",
        };
        Some(Self { id: stored.id, kind, title, date: date_of(stored.time), state, status })
    }
}

fn reply_on(library: &Library, id: i64) -> Result<Reply, RequestError> {
    let stored = library.jobs(true)?.into_iter().filter(|it| it.id == id);
    Ok(Reply::for_a_page(stored.filter_map(Job::of)))
}

fn place(library: &Library, title: String, work: Work) -> Result<Reply, RequestError> {
    reply_on(library, Order { title, work }.place(library)?)
}

/// The jobs.
#[derive(Args)]
pub(in crate::ops) struct ListJobs {
    /// Only this one, with the entries that it has refused
    #[arg(long, value_name = "N")]
    job: Option<u32>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for ListJobs {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        if let Some(id) = self.job {
            return reply_on(&library, id.into());
        }
        let mut jobs = Vec::from_iter(library.jobs(true)?.into_iter().filter_map(Job::of));
        jobs.iter_mut().for_each(|job| job.status.refusals.clear());
        Ok(Reply::for_a_page(jobs))
    }
}

/// The end of a job.
#[derive(Args)]
pub(in crate::ops) struct CancelJob {
    /// Its number
    #[arg(long, value_name = "N")]
    job: u32,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for CancelJob {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        library.cancel_job(self.job.into())?;
        reply_on(&library, self.job.into())
    }
}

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
struct Uploads {
    /// The numbers of the files that have been uploaded
    #[arg(long, value_name = "N", value_delimiter = ',', required = true)]
    upload: Vec<u32>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Uploads {
    fn ids(&self) -> Vec<i64> {
        self.upload.iter().copied().map(i64::from).collect()
    }

    /// Opens the library, and names the files.
    fn open(&self, host: &Host) -> Result<(Library, String), RequestError> {
        let library = self.library.open_existing(&[], host)?;
        let name = |id| library.upload_name(id)?.ok_or_else(no_upload);
        let names = self.ids().into_iter().map(name).collect::<Result<_, _>>()?;
        Ok((library, listed_up_to(names, 4)))
    }
}

/// Files for the library. Their games are searched for puzzles.
#[derive(Args)]
pub(in crate::ops) struct OrderImport {
    /// The collection, which is made if it is not there [default: the name of each file]
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    /// The files' ratings are not on Lichess's puzzle scale: keep them only as fields
    #[arg(long)]
    ignore_ratings: bool,
    #[command(flatten)]
    uploads: Uploads,
}

impl Errand for OrderImport {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, files) = self.uploads.open(host)?;
        let collection = self.collection.as_deref().map(Library::check_name).transpose()?;
        let work = Work::Import {
            uploads: self.uploads.ids(),
            collection: collection.map(String::from),
            ignores_ratings: self.ignore_ratings,
        };
        place(&library, format!("Adding {files}"), work)
    }
}

/// A test of soundness, beauty and difficulty.
#[derive(Args)]
pub(in crate::ops) struct OrderTest {
    /// The collection [default: the whole library]
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    /// Only the puzzles with these numbers in the library
    #[arg(long, value_name = "N", value_delimiter = ',')]
    number: Vec<u32>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for OrderTest {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, mut query) = (self.library.open_existing(&[], host)?, Query::default());
        query.collections.extend(self.collection.clone());
        let mut numbers = Vec::from_iter(self.number.iter().copied().map(i64::from));
        if numbers.is_empty() {
            let found = library.search(&query)?.first(Library::MOST_COMPARED + 1)?;
            numbers.extend(found.iter().map(|it| it.number));
        }
        if !(1..=Library::MOST_COMPARED).contains(&numbers.len()) {
            return Err(RequestError::Option("a test is of 1 to 10,000 puzzles: tick some".into()));
        }
        let place_name = self.collection.as_ref().map(|name| format!(" of \"{name}\""));
        let title = format!(
            "Testing {}{}",
            counted(numbers.len(), "puzzle"),
            place_name.unwrap_or_default()
        );
        place(
            &library,
            title,
            Work::Test { collection: self.collection.clone(), numbers, is_thorough: true },
        )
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
        let mut options = StreamOptions::default();
        options.budget = host.budget();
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

/// Reviews of pupils' games.
#[derive(Args)]
pub(in crate::ops) struct OrderReview {
    /// A player's whole name in the games; repeat it for several
    #[arg(long, value_name = "NAME", required = true)]
    player: Vec<String>,
    /// For each player, the pupil who that is. One whom the library lacks is added
    #[arg(long, value_name = "NAME", required = true)]
    pupil: Vec<String>,
    /// The class of those who are added
    #[arg(long, value_name = "CLASS")]
    class: Option<String>,
    #[command(flatten)]
    uploads: Uploads,
}

impl Errand for OrderReview {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        if self.player.len() != self.pupil.len() {
            return Err(RequestError::Option("name one pupil for each player".into()));
        }
        let (library, files) = self.uploads.open(host)?;
        let register = Register::of(&library);
        library.at_once(|| {
            let mut players = indexmap::IndexMap::<i64, Vec<String>>::new();
            for (player, name) in self.player.iter().zip(&self.pupil) {
                let pupil = match register.find(name) {
                    Err(LibraryError::NoPupil { wanted, .. }) => {
                        register.add(&wanted, self.class.as_deref(), None)
                    }
                    found => found,
                };
                players.entry(pupil?.id).or_default().push(player.clone());
            }
            let work = Work::Review {
                uploads: self.uploads.ids(),
                players: players.into_iter().collect(),
            };
            place(&library, format!("Reviewing {files}"), work)
        })
    }
}

#[derive(Args)]
struct Destination {
    /// The collection that the problems go into [default: a new one]
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    #[command(flatten)]
    library: LibraryArgs,
}

/// New problems for the library. It has the options of [`Compose`], as they were given.
pub(in crate::ops) struct OrderProblems {
    options: Options,
    to: Destination,
}

impl Args for OrderProblems {
    fn augment_args(command: Command) -> Command {
        let seed = |seed: clap::Arg| {
            seed.default_value(None)
                .required(false)
                .help("The same seed gives the same problems [default: a new one]")
        };
        Destination::augment_args(Compose::augment_args(command).mut_arg("seed", seed))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for OrderProblems {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let options = Options::given(&Compose::augment_args(bare_command("compose")), matches);
        Ok(Self { options, to: Destination::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl Errand for OrderProblems {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (library, mut options) = (self.to.library.open(host)?, self.options.clone());
        if !options.has("seed") {
            options.add("seed", Some(&(now() % 1_000_000).to_string()));
        }
        let request = options.parse::<Compose>()?;
        // An order that no problem can meet is refused now, and not by its job.
        request.start(Vec::new(), host)?.run.stop();
        let seed = options.iter().find(|(name, _)| *name == "seed").and_then(|(_, seed)| seed);
        library.at_once(|| {
            let collection = match &self.to.collection {
                Some(name) => Library::check_name(name)?.into(),
                None => unused_name(&library, &request.title())?,
            };
            library.copy_puzzles(&[], None, &collection)?;
            let title =
                format!("Composing \"{collection}\", from seed {}", seed.unwrap_or_default());
            place(&library, title, Work::Compose { collection, options: options.clone() })
        })
    }
}
