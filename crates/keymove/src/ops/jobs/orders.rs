//! Asking for jobs.

use clap::{ArgMatches, Args, Command, FromArgMatches};
use keymove_core::text::counted;
use keymove_formats::Input;
use keymove_store::{Library, Query};

use super::{Work, listing::place, reviewing::unused_name, uploads::Uploads};
use crate::{
    library::{LibraryError, Register, now},
    ops::{
        Errand, Host, Options, Reply, Request, RequestError, args::LibraryArgs,
        options::bare_command, requests::Compose,
    },
};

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
    /// Leave out the games that earlier jobs have reviewed
    #[arg(long)]
    afresh: bool,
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
                is_afresh: self.afresh,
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
