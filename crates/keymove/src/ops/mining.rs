//! The puzzles of many games, each once, with a journal from which the run can go on.

use std::{
    collections::{HashSet, VecDeque},
    io,
    sync::Arc,
    time::{Duration, Instant},
};

use keymove_formats::{Input, Record};

use super::{
    Beginning, Harvest, Keeping, KeptJournal, Notice, Pass, RequestError, RunError, Step, Steps,
    Tally,
    pass::TICK,
    resumption::{self, Earlier},
};
use crate::{
    analysis::{Rejections, StreamOptions},
    games::{self, Journal, JournalError, Mined, Miner, Nearest, Progress, Share},
};

/// Games that give no puzzle are recorded together, this often.
const JOURNAL_EVERY: Duration = Duration::from_secs(1);

enum Stage {
    /// The games that the journal has done are being read again, to see that they are the same.
    Comparing(Box<Earlier>),
    Replaying(games::Steps),
    Mining,
    Over,
}

pub(super) struct Mining {
    pub pass: Pass<Mined>,
    stage: Stage,
    ready: VecDeque<Step<Record>>,
    seen: HashSet<String>,
    share: Share,
    nearest: Option<Arc<Nearest>>,
    harvest: Harvest,
    /// What has come since the last step was recorded.
    step: Progress,
    last_step: Instant,
    keeping: Option<Keeping>,
    journal: Option<KeptJournal>,
}

impl Mining {
    pub fn start(inputs: Vec<Input>, miner: Miner, options: StreamOptions) -> io::Result<Self> {
        Ok(Self {
            // The games that are passed over may have had the player.
            nearest: miner.nearest.clone().filter(|_| options.skip == 0),
            share: Share::default(),
            pass: Pass::start(inputs, miner, options)?.of_games(),
            stage: Stage::Mining,
            ready: VecDeque::new(),
            seen: HashSet::new(),
            harvest: Harvest::default(),
            step: Progress::default(),
            last_step: Instant::now(),
            keeping: None,
            journal: None,
        })
    }

    pub fn start_keeping(
        inputs: Vec<Input>,
        miner: Miner,
        mut options: StreamOptions,
        keeping: Keeping,
    ) -> Result<Self, RequestError> {
        let heading = resumption::heading(&inputs, &miner, &options.read)
            .map_err(|(path, error)| RequestError::file(path)(error))?;
        let (path, resumes) = (keeping.path.clone(), keeping.beginning == Beginning::Resume);
        let unusable = || RequestError::file::<JournalError>(&path);
        let earlier = match (Earlier::read(&path), keeping.beginning) {
            (Err(_), Beginning::Restart) => None,
            (Ok(Some(earlier)), Beginning::Fresh) if earlier.games > 0 => {
                return Err(unusable()(JournalError::Unfinished(earlier.games)));
            }
            (earlier, _) => earlier.map_err(unusable())?,
        };
        if let Some(earlier) = earlier.as_ref().filter(|_| resumes) {
            earlier.heading.admits(&heading).map_err(unusable())?;
            options.skip = earlier.games;
        }
        options.hashes = true;
        let mut mining = Self { keeping: Some(keeping), ..Self::start(inputs, miner, options)? };
        match earlier {
            Some(earlier) if resumes => {
                if earlier.heading.is_of_first_format() {
                    mining.ready.push_back(Step::Notice(Notice::OldJournal(path)));
                }
                mining.stage = Stage::Comparing(earlier.into());
            }
            discarded => {
                if resumes {
                    mining.ready.push_back(Step::Notice(Notice::NoJournal(path.clone())));
                }
                let (partials, output) = discarded.map(|it| (it.partials, it.output)).unzip();
                let journal = Journal::begin(&path, &heading).map_err(unusable())?;
                let earlier_partials = Some(partials.unwrap_or_default());
                let kept =
                    KeptJournal { journal, earlier_partials, earlier_output: output.flatten() };
                mining.keep(kept).map_err(unusable())?;
            }
        }
        Ok(mining)
    }

    fn keep(&mut self, mut kept: KeptJournal) -> Result<(), JournalError> {
        let partial = self.keeping.as_ref().and_then(|keeping| keeping.partial.clone());
        kept.journal.append(&Progress { partial, ..Progress::default() })?;
        self.journal = Some(kept);
        Ok(())
    }

    /// The journal, if all that it held has been given again.
    pub fn take_journal(&mut self) -> Option<KeptJournal> {
        self.journal.take()
    }

    fn advance(&mut self) -> Result<(), JournalError> {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Comparing(earlier) => self.compare(earlier)?,
            // It heeds no deadline: it is quick, and its results are finished ones.
            Stage::Replaying(mut steps) => match steps.next_step()? {
                _ if self.pass.gives_up(false) => {
                    self.journal = None;
                    Stage::Mining
                }
                Some(step) => {
                    self.replay(step);
                    Stage::Replaying(steps)
                }
                None => Stage::Mining,
            },
            Stage::Mining => self.mine()?,
            Stage::Over => Stage::Over,
        };
        Ok(())
    }

    fn compare(&mut self, earlier: Box<Earlier>) -> Result<Stage, JournalError> {
        let Some(hash) = self.pass.stream.hash_of_skipped(TICK) else {
            let is_over = self.pass.gives_up(true);
            return Ok(if is_over { Stage::Mining } else { Stage::Comparing(earlier) });
        };
        if earlier.hash.is_some_and(|stored| stored != hash) {
            return Err(JournalError::OtherGames(earlier.games));
        }
        let Some(path) = self.keeping.as_ref().map(|keeping| keeping.path.clone()) else {
            return Ok(Stage::Mining);
        };
        let Earlier { heading, partials, output, steps, .. } = *earlier;
        self.keep(KeptJournal {
            journal: steps.into_journal(&path)?,
            earlier_partials: (!heading.is_of_first_format()).then_some(partials),
            earlier_output: output,
        })?;
        let (_, steps) = games::Steps::open(&path)?.ok_or(JournalError::Damaged(1))?;
        Ok(Stage::Replaying(steps))
    }

    fn replay(&mut self, step: Progress) {
        self.harvest.games += step.games;
        add(&mut self.harvest.rejected, step.rejected);
        for report in step.puzzles {
            self.seen.insert(report.id.clone());
            self.share.count(&report);
            self.ready.push_back(Step::Done(Record::from_report(report)));
        }
    }

    fn mine(&mut self) -> Result<Stage, JournalError> {
        let passed_on = match self.pass.step().map(Step::into_done) {
            Some(Ok(mined)) => return self.take(mined).map(|()| Stage::Mining),
            Some(Err(other)) => other,
            None => {
                self.record()?;
                self.harvest.puzzles = self.seen.len();
                let tally = self.pass.tally();
                let has_read_all = tally.records > tally.bad && !tally.is_cut_short();
                let nobody =
                    self.nearest.as_ref().filter(|_| has_read_all).and_then(|it| it.error());
                self.ready.extend(nobody.map(|error| Step::Notice(Notice::NoSuchPlayer(error))));
                self.ready.push_back(Step::Notice(Notice::Mined(self.harvest.clone())));
                return Ok(Stage::Over);
            }
        };
        self.ready.push_back(passed_on);
        if self.last_step.elapsed() > JOURNAL_EVERY && self.pass.is_settled() {
            self.record()?;
        }
        Ok(Stage::Mining)
    }

    fn take(&mut self, Mined { mut puzzles, rejected, .. }: Mined) -> Result<(), JournalError> {
        add(&mut self.step.rejected, rejected);
        puzzles.retain(|Record { report, .. }| {
            let reason = if self.seen.contains(&report.id) {
                games::REPEATED
            } else if !self.share.admits(report) {
                Share::FULL
            } else {
                self.share.count(report);
                return self.seen.insert(report.id.clone());
            };
            add(&mut self.step.rejected, [(reason.into(), 1)]);
            false
        });
        if self.journal.is_some() {
            self.step.puzzles = puzzles.iter().map(|puzzle| puzzle.report.clone()).collect();
        }
        if !puzzles.is_empty() || self.last_step.elapsed() > JOURNAL_EVERY {
            self.record()?;
        }
        self.ready.extend(puzzles.into_iter().map(Step::Done));
        Ok(())
    }

    fn record(&mut self) -> Result<(), JournalError> {
        let mut step = std::mem::take(&mut self.step);
        step.games = self.pass.tally().records - self.harvest.games;
        step.hash = Some(self.pass.stream.hash());
        if let Some(kept) = self.journal.as_mut().filter(|_| step.games > 0) {
            kept.journal.append(&step)?;
        }
        self.harvest.games += step.games;
        add(&mut self.harvest.rejected, step.rejected);
        self.last_step = Instant::now();
        Ok(())
    }
}

fn add(all: &mut Rejections, more: impl IntoIterator<Item = (String, u64)>) {
    for (reason, count) in more.into_iter().filter(|&(_, count)| count > 0) {
        *all.entry(reason).or_default() += count;
    }
}

impl Steps for Mining {
    type Output = Record;

    fn step(&mut self) -> Option<Step<Record>> {
        if self.ready.is_empty()
            && let Err(error) = self.advance()
        {
            self.pass.finish();
            self.journal = None;
            let path = self.keeping.take().map(|keeping| keeping.path).unwrap_or_default();
            return Some(Step::Failed(RunError::Journal(path, error)));
        }
        self.ready.pop_front().or((!matches!(self.stage, Stage::Over)).then_some(Step::Waiting))
    }

    fn is_ready(&mut self) -> bool {
        !self.ready.is_empty() || self.pass.is_ready()
    }

    fn tally(&self) -> &Tally {
        self.pass.tally()
    }

    fn finish(&mut self) {
        // The steps that are not replayed stay in the journal, and must not be counted again.
        if matches!(self.stage, Stage::Comparing(_) | Stage::Replaying(_)) {
            self.harvest.games = self.pass.tally().records;
            self.stage = Stage::Mining;
        }
        self.pass.finish();
    }
}
