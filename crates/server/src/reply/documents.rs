//! A worksheet or a picture as a reply, with what was left out in its headers.

use std::io;

use axum::response::{IntoResponse, Response};
use keymove::{
    Record, Run,
    ops::{
        Gathering, Step, Steps,
        requests::{Diagram, PictureFormat, Sheet, SheetFormat},
    },
};

use super::warnings::Warnings;
use crate::{job::Job, query::Query, refusal::Refusal, served::MOST_PRINTED};

/// A worksheet chooses among at most so many puzzles.
const MOST_GATHERED: usize = 100_000;

pub(super) fn sheet(
    request: &Sheet,
    format: SheetFormat,
    job: Job,
    query: &Query,
) -> Result<Response, Refusal> {
    let mut gathering = Gathering::default();
    let mut warnings = gather(job.run, MOST_GATHERED, |record| gathering.add(record))?;
    let (chosen, shortages) = gathering.choose(request.choice());
    for shortage in shortages {
        warnings.gap(&shortage);
    }
    if chosen.len() == 0 {
        return Err(nothing(&warnings));
    } else if chosen.len() > MOST_PRINTED {
        let cause = format!("a sheet has at most {MOST_PRINTED} puzzles: give a count");
        return Err(Refusal::bad_request(cause));
    }
    let mut records = chosen.collect::<io::Result<Vec<_>>>().map_err(Refusal::internal)?;
    request.answer(&mut records, &job.host)?;
    for doubt in Sheet::doubts(&records) {
        warnings.gap(&doubt);
    }
    let document = request.draw(format, &records, &job.host).map_err(Refusal::bad_request)?;
    let content_type = match format {
        SheetFormat::Pdf => "application/pdf",
        SheetFormat::Html => "text/html; charset=utf-8",
    };
    Ok((warnings.headers(content_type, &query.ignored(job.sections)), document).into_response())
}

pub(super) fn diagram(
    request: &Diagram,
    format: PictureFormat,
    job: Job,
    query: &Query,
) -> Result<Response, Refusal> {
    let mut records = Vec::new();
    let warnings = gather(job.run, Diagram::MOST_IN_A_PICTURE, |mut record| {
        record.trim_for_print();
        records.push(record);
        Ok(())
    })?;
    if records.is_empty() {
        return Err(nothing(&warnings));
    }
    let picture = request.draw(format, &records).map_err(Refusal::bad_request)?;
    let content_type = match format {
        PictureFormat::Svg => "image/svg+xml",
        PictureFormat::Png => "image/png",
    };
    Ok((warnings.headers(content_type, &query.ignored(job.sections)), picture).into_response())
}

/// Gives `take` each record, and ends the run.
fn gather(
    mut run: Run,
    most: usize,
    mut take: impl FnMut(Record) -> io::Result<()>,
) -> Result<Warnings, Refusal> {
    let (mut warnings, mut taken) = (Warnings::default(), 0);
    let gathered = std::iter::from_fn(|| run.step()).try_for_each(|step| {
        match step {
            Step::Done(_) if taken == most => {
                return Err(Refusal::bad_request(format!("it takes at most {most} puzzles")));
            }
            Step::Done(record) => {
                taken += 1;
                take(record).map_err(Refusal::internal)?;
            }
            Step::Bad(record) => warnings.bad(&record),
            Step::Unreadable(error) => return Err(Refusal::bad_request(error)),
            Step::Failed(error) => return Err(Refusal::bad_request(error)),
            Step::Notice(notice) => warnings.notice(&notice),
            Step::Waiting => {}
        }
        Ok(())
    });
    run.stop();
    gathered.map(|()| warnings)
}

fn nothing(warnings: &Warnings) -> Refusal {
    let cause = warnings.texts().next();
    Refusal::bad_request(cause.as_deref().unwrap_or("the selection matches no puzzle"))
}
