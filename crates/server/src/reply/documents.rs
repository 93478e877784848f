//! A worksheet or a picture as a reply, with what was left out in its headers.

use std::io;

use axum::response::{IntoResponse, Response};
use keymove::{
    Plan, Record, Run,
    chess::Cancel,
    formats::Sections,
    ops::{
        Booklet, Gathering, Host, RequestError, Step, Steps,
        requests::{Diagram, PictureFormat, Sheet, SheetFormat},
    },
};

use super::warnings::Warnings;
use crate::{
    Settings,
    job::{self, Job},
    query::Query,
    refusal::Refusal,
    served::MOST_PRINTED,
};

/// A worksheet chooses among at most so many puzzles.
const MOST_GATHERED: usize = 100_000;

pub(super) fn sheet(
    request: &Sheet,
    format: SheetFormat,
    (query, body): (&Query, Vec<u8>),
    settings: &Settings,
    cancel: Cancel,
) -> Result<Response, Refusal> {
    let (inputs, host) = (job::inputs(query, body, settings)?, job::host(query, settings, cancel));
    let (document, warnings, sections) = match request.booklet(&inputs, &host)? {
        Some(booklet) => of_library(request, format, booklet, &host)?,
        None => of_records(request, format, Job::start_on(query, inputs, host, settings)?)?,
    };
    let content_type = match format {
        SheetFormat::Pdf => "application/pdf",
        SheetFormat::Html => "text/html; charset=utf-8",
    };
    Ok((warnings.headers(content_type, &query.ignored(sections)), document).into_response())
}

/// A document, what it lacks, and the sections that were computed for it.
type Printed = (Vec<u8>, Warnings, Sections);

fn check_length(puzzles: usize, warnings: &Warnings) -> Result<(), Refusal> {
    match puzzles {
        0 => Err(nothing(warnings)),
        1..=MOST_PRINTED => Ok(()),
        _ => Err(Refusal::bad_request(format!(
            "a sheet has at most {MOST_PRINTED} puzzles: give a count"
        ))),
    }
}

fn of_library(
    request: &Sheet,
    format: SheetFormat,
    mut booklet: Booklet,
    host: &Host,
) -> Result<Printed, Refusal> {
    let mut warnings = Warnings::default();
    booklet.shortages.drain(..).for_each(|shortage| warnings.gap(&shortage));
    check_length(booklet.puzzles(), &warnings)?;
    request.answer_booklet(&mut booklet, host)?;
    booklet.shortages.extend(Sheet::unprintable(format, &booklet));
    booklet.shortages.iter().for_each(|shortage| warnings.gap(shortage));
    booklet.notices.iter().for_each(|notice| warnings.notice(notice));
    booklet.enter().map_err(RequestError::from)?;
    let document = request.draw_booklet(format, &booklet, host).map_err(Refusal::bad_request)?;
    booklet.hand_out();
    Ok((document, warnings, Plan::sheet().sections))
}

fn of_records(request: &Sheet, format: SheetFormat, job: Job) -> Result<Printed, Refusal> {
    let mut gathering = Gathering::default();
    let mut warnings = gather(job.run, MOST_GATHERED, |record| gathering.add(record))?;
    let (chosen, shortages) = gathering.choose(request.choice());
    for shortage in shortages {
        warnings.gap(&shortage);
    }
    check_length(chosen.len(), &warnings)?;
    let mut records = chosen.collect::<io::Result<Vec<_>>>().map_err(Refusal::internal)?;
    request.answer(&mut records, &job.host)?;
    for doubt in Sheet::doubts(&records) {
        warnings.gap(&doubt);
    }
    let document = request.draw(format, &records, &job.host).map_err(Refusal::bad_request)?;
    Ok((document, warnings, job.sections))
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
