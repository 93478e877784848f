//! What an errand in the library has found or done, as a reply.

use axum::response::{IntoResponse, Response};
use keymove::{
    chess::Cancel,
    formats::{Format, Input},
    ops::{Errand, Operation},
};

use super::warnings::Warnings;
use crate::{Settings, job, query::Query, refusal::Refusal};

pub(super) fn reply(
    errand: &dyn Errand,
    (query, body): (&Query, Vec<u8>),
    settings: &Settings,
    cancel: Cancel,
) -> Result<Response, Refusal> {
    let is_text = match query.transport.format.as_deref().map(Format::from_name) {
        None | Some(Some(Format::Jsonl)) => false,
        Some(Some(Format::Text)) => true,
        Some(_) => return Err(Refusal::bad_request("format: give jsonl or text")),
    };
    let inputs = match query.operation {
        Operation::Import => job::inputs(query, body, settings)?,
        other
            if other != Operation::AddUpload
                && Input::expands_past(&body, settings.largest_body as u64) =>
        {
            return Err(Refusal::too_large(settings.largest_body));
        }
        _ => vec![Input::text(&query.transport.name, body)],
    };
    let reply = errand.run(inputs, &job::host(query, settings, cancel))?;
    let mut warnings = Warnings::default();
    reply.refusals.iter().for_each(|cause| warnings.leave_out(&Default::default(), cause));
    if reply.objects.is_empty() && !reply.refusals.is_empty() {
        return Err(Refusal::bad_request(Vec::from_iter(warnings.texts()).join("; ")));
    }
    let (content_type, body) = match reply.pdf {
        Some(pdf) => ("application/pdf", pdf),
        None if is_text => ("text/plain; charset=utf-8", reply.text.into_bytes()),
        None => ("application/x-ndjson", reply.json_lines().into_bytes()),
    };
    Ok((warnings.headers(content_type, &query.ignored(Default::default())), body).into_response())
}
