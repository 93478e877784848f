//! Rating, solving and scoring some puzzles, which their library then remembers.

use keymove_core::text::counted;
use keymove_words::screen::{self, Tone};

use super::Bench;
use crate::ops::{Options, Request, RequestError, requests::Convert};

impl Bench<'_> {
    /// If it `is_thorough`, an engine verifies each tactic too.
    pub(super) fn test(
        &self,
        collection: Option<&str>,
        numbers: &[i64],
        is_thorough: bool,
    ) -> Result<(), RequestError> {
        let mut options = Options::default();
        options.add("with", Some("rating,solution,beauty,legality"));
        if is_thorough {
            options.add("with", Some("verification"));
        }
        if let Some(name) =
            collection.filter(|name| self.library.has_collection(name).unwrap_or(false))
        {
            options.add("collection", Some(name));
        }
        options.add("number", Some(&Vec::from_iter(numbers.iter().map(i64::to_string)).join(",")));
        let mut run = options.parse::<Convert>()?.start(Vec::new(), self.host)?.run;
        let mut faulty = 0;
        let tested = self.follow(&mut run, |run, record| {
            self.count("Testing", run.records(), (numbers.len(), "puzzle"));
            let findings =
                record.and_then(|it| Some(screen::faults_and_merits(&it.report, it.puzzle()?)));
            faulty += usize::from(findings.iter().flatten().any(|it| it.tone == Tone::Bad));
            Ok(())
        });
        let faulty = (faulty > 0).then(|| format!(", and found a fault in {faulty}"));
        self.tell(&format!(
            "tested {}{}",
            counted(run.records(), "puzzle"),
            faulty.unwrap_or_default()
        ));
        run.stop();
        tested
    }
}
