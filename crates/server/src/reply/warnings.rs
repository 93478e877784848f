//! What a reply's headers say about its body.

use axum::http::{HeaderMap, HeaderValue, header};
use keymove::{
    Record, Report,
    chess::{Coded, text::counted},
    ops::Notice,
    words::screen::plainly,
};

/// The options that had no effect.
pub(crate) const IGNORED: &str = "Keymove-Ignored";
/// What was left out, in words.
pub(crate) const WARNINGS: &str = "Keymove-Warnings";
/// The same for a page: plain sentences in any alphabet, as a query with a `note` for each.
pub(crate) const NOTES: &str = "Keymove-Notes";
/// The same as codes.
pub(crate) const INCOMPLETE: &str = "Keymove-Incomplete";

/// Of bad records, only so many are named.
const MOST_NAMED: usize = 5;
/// Proxies refuse long headers, and a message may quote the user's text.
const LONGEST: usize = 300;
const MOST_NOTES: usize = 10;

#[derive(Default)]
pub(super) struct Warnings {
    of_records: Vec<String>,
    bad_records: usize,
    notes: Vec<String>,
    gaps: Vec<String>,
}

impl Warnings {
    pub fn bad(&mut self, record: &Record) {
        self.leave_out(&record.report, record.report.error.as_deref().unwrap_or_default());
    }

    pub fn leave_out(&mut self, report: &Report, cause: &str) {
        self.bad_records += 1;
        self.mark("bad-records");
        if self.of_records.len() < MOST_NAMED {
            let place = report.source.as_ref().map_or(String::new(), |it| format!("{it}: "));
            self.of_records.push(place + cause);
        }
    }

    pub fn notice(&mut self, notice: &Notice) {
        match notice {
            Notice::TimeEnded { .. } | Notice::OrderUnmet(_) => self.gap(notice),
            Notice::Mined(_) => {}
            _ if self.notes.len() < MOST_NOTES => self.notes.push(notice.to_string()),
            _ => {}
        }
    }

    /// Records why the body has less than was asked for.
    pub fn gap(&mut self, cause: &impl Coded) {
        self.notes.push(cause.to_string());
        self.mark(cause.code());
    }

    fn mark(&mut self, code: &str) {
        if !self.gaps.iter().any(|gap| gap == code) {
            self.gaps.push(code.into());
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = String> {
        let unnamed = self.bad_records - self.of_records.len();
        let more = (unnamed > 0).then(|| format!("{} left out", counted(unnamed, "more record")));
        self.of_records.iter().cloned().chain(more).chain(self.notes.iter().cloned())
    }

    pub fn headers(&self, content_type: &'static str, ignored: &[String]) -> HeaderMap {
        let plain = |text: String| -> String {
            let printable = |c: char| if c.is_ascii_graphic() || c == ' ' { c } else { '?' };
            text.chars().take(LONGEST).map(printable).collect()
        };
        let mut notes = form_urlencoded::Serializer::new(String::new());
        for text in self.texts().take(MOST_NOTES) {
            notes.append_pair("note", &String::from_iter(plainly(&text).chars().take(LONGEST)));
        }
        let mut headers = HeaderMap::new();
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
        for (name, text) in [
            (WARNINGS, self.texts().map(plain).collect::<Vec<_>>().join("; ")),
            (NOTES, notes.finish()),
            (INCOMPLETE, self.gaps.join(", ")),
            (IGNORED, ignored.join(", ")),
        ] {
            if let Some(value) = HeaderValue::from_str(&text).ok().filter(|it| !it.is_empty()) {
                headers.insert(name, value);
            }
        }
        headers
    }
}
