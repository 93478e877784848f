//! From a command, its options and a body to running work.

use std::time::Instant;

use keymove::{
    Plan, Run, Selection,
    compose::{Composer, Repairer},
    formats::{Input, ReadError, Reader, Sections},
    mine::Miner,
};

use crate::{Settings, options::Options, refusal::Refusal};

/// What can be asked for, as the last part of a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Command {
    Analyze,
    Rate,
    Solve,
    Beauty,
    Tree,
    Verify,
    Legal,
    Mine,
    Compose,
    Repair,
    /// No analysis: the records in another format.
    Convert,
    Sheet,
    Diagram,
}

pub(crate) struct Job {
    pub run: Run,
    pub sections: Sections,
    /// When it ends, whatever is left, and even if the client has stopped reading.
    pub deadline: Instant,
}

impl Command {
    fn plan(self) -> Plan {
        match self {
            Self::Analyze => Plan::analyze(),
            Self::Rate => Plan::rate(),
            Self::Solve => Plan::solve(),
            Self::Beauty => Plan::beauty(),
            Self::Tree => Plan::tree(),
            Self::Verify => Plan::verify(),
            Self::Legal | Self::Diagram => Plan::legal(),
            Self::Mine => Plan::mine(),
            Self::Compose | Self::Repair => Plan::compose(),
            Self::Convert => Plan::empty(),
            Self::Sheet => Plan::sheet(),
        }
    }

    pub fn start(
        self,
        options: &Options,
        body: Vec<u8>,
        settings: &Settings,
    ) -> Result<Job, Refusal> {
        let plan = options.plan(self.plan(), settings)?;
        let (now, time) = (Instant::now(), options.job_time(settings)?);
        let deadline =
            now.checked_add(time).ok_or_else(|| Refusal::bad_request("max-time is too long"))?;
        let rater = || Ok::<_, Refusal>(settings.rater.clone());
        if self == Self::Compose {
            let composer =
                Composer::new(options.order()?, plan, rater()?).map_err(Refusal::bad_request)?;
            let (sections, ranking, mut selection) =
                (composer.sections(), options.ranking()?, Selection::default());
            (selection.sort, selection.reverse, selection.top) =
                (ranking.sort, ranking.reverse, ranking.top);
            let compositions =
                composer.start(settings.threads, Some(deadline)).map_err(Refusal::internal)?;
            return Ok(Job {
                run: Run::compose(compositions).selecting(selection),
                sections,
                deadline,
            });
        }
        let (inputs, mut stream) = (vec![input(options, body)?], options.stream(settings));
        stream.read.keeps_other_tasks = matches!(self, Self::Sheet | Self::Diagram);
        let selection = options.selection()?;
        let (sections, run) = match self {
            Self::Mine => {
                let miner = Miner::new(options.mining()?, plan, rater)?;
                (miner.sections(), Run::mine(inputs, miner, stream))
            }
            Self::Repair => {
                let versions = options.count.map_or(Repairer::USUAL_VERSIONS, |count| count.get());
                let repairer = Repairer::new(versions, plan, rater)?;
                (repairer.sections(), Run::repair(inputs, repairer, stream))
            }
            _ => {
                let analyzer = plan.build(rater)?;
                (analyzer.sections(), Run::analyze(inputs, analyzer, stream))
            }
        };
        let run = run.map_err(Refusal::internal)?.selecting(selection).until(Some(deadline));
        Ok(Job { run, sections, deadline })
    }
}

/// The body is always the text itself, and never the name of a file.
fn input(options: &Options, body: Vec<u8>) -> Result<Input, Refusal> {
    const ENOUGH_TO_RECOGNISE: usize = 1 << 20;
    if let Some(moves) = options.moves.clone() {
        let fen = String::from_utf8_lossy(&body).trim().to_owned();
        if fen.contains('\n') {
            return Err(Refusal::bad_request(
                "moves gives the line of one FEN, and the body has more",
            ));
        }
        return Ok(Input::Fen { fen, moves });
    }
    let name = options.name.as_deref().unwrap_or("request");
    let start = &body[..body.len().min(ENOUGH_TO_RECOGNISE)];
    let is_whole = start.len() == body.len();
    match Reader::open(Input::text(name, start)).map(|mut entries| entries.next()) {
        Err(error) if is_whole || !matches!(error, ReadError::Interrupted { .. }) => {
            Err(Refusal::bad_request(error))
        }
        Ok(None) if is_whole => Err(Refusal::bad_request(format!("{name}: no puzzles were found"))),
        _ => Ok(Input::text(name, body)),
    }
}
