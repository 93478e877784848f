//! New problems, each put into the library as it is found.

use keymove_core::text::counted;
use keymove_report::Source;

use super::Bench;
use crate::{
    library::Importer,
    ops::{Options, Request, RequestError, requests::Compose},
};

impl Bench<'_> {
    pub(super) fn compose(&self, collection: &str, options: &Options) -> Result<(), RequestError> {
        self.has_filled(collection);
        let request = options.parse::<Compose>()?;
        let (mut run, mut found) = (request.start(Vec::new(), self.host)?.run, 0);
        let composed = self.follow(&mut run, |_, record| {
            if let Some(mut record) = record {
                found += 1;
                record.report.id = found.to_string();
                record.report.source = Some(Source::new(collection, found as u64));
                Importer::shelve(&self.library, collection, vec![record])?;
            }
            self.count("Composing", found, (request.count(), "problem"));
            Ok(())
        });
        self.tell(&format!("composed {}", counted(found, "problem")));
        run.stop();
        composed
    }
}
