//! Reviews as a reply, with what was left out in its headers.

use axum::response::{IntoResponse, Response};
use keymove::{
    chess::Cancel,
    ops::{
        Step, Steps,
        requests::{Review, ReviewFormat},
    },
    words::Palette,
};

use super::warnings::Warnings;
use crate::{Settings, job, query::Query, refusal::Refusal};

pub(super) fn reply(
    request: &Review,
    format: ReviewFormat,
    (query, body): (&Query, Vec<u8>),
    settings: &Settings,
    cancel: Cancel,
) -> Result<Response, Refusal> {
    let host = job::host(query, settings, cancel);
    let mut run =
        request.start(vec![job::input(&query.transport, body, settings.largest_body)?], &host)?;
    let (mut warnings, mut games) = (Warnings::default(), Vec::new());
    while let Some(step) = run.step() {
        match step {
            Step::Done(game) if format == ReviewFormat::Pgn => {
                game.write_pgn(&mut games).map_err(Refusal::internal)?
            }
            Step::Bad(record) => warnings.bad(&record),
            Step::Unreadable(error) => return Err(Refusal::bad_request(error)),
            Step::Failed(error) => return Err(Refusal::bad_request(error)),
            Step::Notice(notice) => warnings.notice(&notice),
            Step::Done(_) | Step::Waiting => {}
        }
    }
    let reviews = run.into_reviews();
    if reviews.is_empty() {
        return Err(Refusal::bad_request(Vec::from_iter(warnings.texts()).join("; ")));
    }
    let content_type = match format {
        ReviewFormat::Pdf => "application/pdf",
        ReviewFormat::Html => "text/html; charset=utf-8",
        ReviewFormat::Jsonl => "application/x-ndjson",
        _ => "text/plain; charset=utf-8",
    };
    let document = match format {
        ReviewFormat::Pgn => games,
        _ => request
            .write(format, &reviews, Palette::new(false), &host)
            .map_err(Refusal::bad_request)?,
    };
    Ok((warnings.headers(content_type, &query.ignored(Default::default())), document)
        .into_response())
}
