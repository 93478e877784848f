//! What a run gives to libraries: the analyses of their puzzles, and pupils' attempts.

use keymove_core::{Budget, Coded};
use keymove_formats::Record;
use keymove_report::SectionSet;

use super::Notice;
use crate::library::{Keeper, LibraryError, Logged, Recorded, Recorder};

#[derive(Debug, Default)]
pub(super) struct Memory {
    pub keepers: Vec<Keeper>,
    pub recorder: Option<(Recorder, Budget)>,
    /// The stored sections that were not asked for. Output does not depend on what a library happens to have.
    pub hidden: SectionSet,
    pub is_preselected: bool,
    pub last_words: Vec<Notice>,
    recorded: Recorded,
}

#[derive(Debug, thiserror::Error)]
#[error("the attempt is not recorded: {0}")]
struct NotRecorded(String);

impl Coded for NotRecorded {
    fn code(&self) -> &str {
        "not-recorded"
    }
}

impl Memory {
    /// An attempt is on the disk before its record is given. Analyses that cannot be stored cost only a notice.
    pub fn see(
        &mut self,
        record: &mut Record,
        is_selected: bool,
    ) -> Result<Option<Notice>, LibraryError> {
        let mut notice = None;
        self.keepers.retain_mut(|keeper| {
            let refusal = keeper.see(record).err();
            refusal.map(|error| notice = Some(Notice::NotRemembered(error.to_string()))).is_none()
        });
        if is_selected && record.report.error.is_none() {
            self.record_attempt(record)?;
        }
        if record.report.library.is_some() {
            self.hidden.iter().for_each(|section| section.clear(&mut record.report));
        }
        Ok(notice)
    }

    fn record_attempt(&mut self, record: &mut Record) -> Result<(), LibraryError> {
        let Some((recorder, budget)) = &mut self.recorder else { return Ok(()) };
        let refusal = match Logged::of(record) {
            Ok(mut attempt) => {
                // Only a file that holds the moves can be read a second time.
                attempt.place.take_if(|_| record.attempt().is_none());
                let mut recorded = recorder.record(vec![attempt], budget)?;
                let refusal = recorded.refusals.pop().map(|(_, cause)| cause);
                self.recorded.add(recorded);
                refusal
            }
            Err(cause) => Some(cause),
        };
        refusal.into_iter().for_each(|cause| record.report.warn_of(NotRecorded(cause)));
        Ok(())
    }

    /// Stores what is waiting, and gives what there is to say at the end.
    pub fn close(&mut self) -> Vec<Notice> {
        let refusals = self.keepers.drain(..).filter_map(|mut keeper| keeper.store().err());
        self.last_words.extend(refusals.map(|error| Notice::NotRemembered(error.to_string())));
        if self.recorder.take().is_some() {
            self.last_words.push(Notice::Recorded(self.recorded.to_string()));
        }
        std::mem::take(&mut self.last_words)
    }
}
