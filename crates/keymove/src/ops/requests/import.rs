//! Importing.

use clap::Args;
use keymove_formats::Input;
use keymove_store::Library;

use crate::{
    analysis::{Plan, Selection},
    library::{Importer, starter},
    ops::{
        Errand, Host, Importing, Pass, Reply, RequestError, RunError, Step, Steps,
        args::{Common, FilterArgs, LibraryArgs, ReadArgs},
    },
};

/// Puzzles for a library.
#[derive(Args)]
#[command(
    mut_arg("with", |with| with.help("Compute this section now, and not when it is first needed; repeat it for several")),
    mut_arg("rating", |rating| rating.help("Keep the ratings in this range: the file's own, or else predicted ones")),
    mut_arg("sort", |sort| sort.hide(true)),
    mut_arg("reverse", |reverse| reverse.hide(true)),
)]
pub struct Import {
    /// The collection, which is made if it is not there [default: the name of each file]
    #[arg(long, value_name = "NAME", help_heading = "Library")]
    collection: Option<String>,

    /// Import the collection that is built in
    #[arg(long, help_heading = "Library")]
    starter: bool,

    /// The file's ratings are not on Lichess's puzzle scale: keep them only as fields
    #[arg(long, help_heading = "Library")]
    ignore_ratings: bool,

    #[command(flatten)]
    library: LibraryArgs,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    read: ReadArgs,
}

impl Import {
    /// Starts the work.
    pub fn start(&self, mut inputs: Vec<Input>, host: &Host) -> Result<Importing, RequestError> {
        let selection = Selection { filter: self.filter.filter(), ..self.common.selection() };
        if selection.sort.is_some() {
            return Err(RequestError::Option(
                "a library has no order: sort with another command, and import what that writes"
                    .into(),
            ));
        }
        let collection = self.collection.as_deref().map(Library::check_name).transpose()?;
        inputs.extend(self.starter.then(starter));
        let (options, mut plan) =
            (self.common.stream_options(self.read.options(), host), Plan::empty());
        self.common.apply(&mut plan, host)?;
        let analyzer = plan.build(|| self.common.rater(host))?;
        let library = self.library.open(host)?;
        let is_itself = |input: &Input| match input {
            Input::File(path) => path.canonicalize().ok() == library.path().canonicalize().ok(),
            _ => false,
        };
        if inputs.iter().any(is_itself) {
            return Err(RequestError::Option(
                "a library is not imported into itself: export a selection, and import that".into(),
            ));
        }
        library.prepare_for_bulk()?;
        let (most, importer) =
            (selection.top, Importer::new(analyzer, selection, !self.ignore_ratings));
        let pass = Pass::start(inputs, importer, options)?;
        Ok(Importing::new(pass, library, collection.map(String::from), most))
    }
}

impl Errand for Import {
    fn run(&self, inputs: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let (mut importing, mut refusals) = (self.start(inputs, host)?, Vec::new());
        while let Some(step) = importing.step() {
            match step {
                Step::Bad(record) => refusals.extend(record.report.located_error()),
                Step::Unreadable(error) => refusals.push(error.to_string()),
                Step::Failed(RunError::Library(error)) => return Err(error.into()),
                Step::Notice(notice) if importing.tally().is_cut_short() => {
                    refusals.push(notice.to_string())
                }
                _ => {}
            }
        }
        Ok(Reply { refusals, ..importing.reply()? })
    }
}
