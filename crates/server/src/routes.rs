//! The API's routes, and the limits on what comes in.

use std::{
    sync::{Arc, PoisonError},
    time::Duration,
};

use axum::{
    Router,
    body::{Body, HttpBody},
    extract::{Path, RawQuery, State},
    http::{HeaderMap, StatusCode, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use keymove::{
    chess::Cancel,
    library::LibraryError,
    ops::{LibraryAccess, Operation, RequestError},
};
use tokio::{sync::oneshot, time::timeout};
use tokio_stream::StreamExt;

use crate::{
    Shared,
    guard::{guard, library_access},
    info::Info,
    job::Leash,
    openapi, pages,
    query::Query,
    refusal::Refusal,
    reply,
};

const JSON: [(header::HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/json")];
/// A body must arrive within this time, since it holds a job's place.
const UPLOAD_TIME: Duration = Duration::from_secs(120);
/// A file for a job may be so many times the largest body, as it is sent. A job reads it as a stream.
const UPLOADS_IN_BODIES: usize = 8;
/// SQLite holds no larger value.
const LARGEST_UPLOAD: usize = 900 << 20;
/// How long a refused body is read and dropped. Many clients see no reply until they have sent it all.
const DRAIN_TIME: Duration = Duration::from_secs(3);

pub(crate) fn router(shared: Arc<Shared>) -> Router {
    let description = get(|| async { (JSON, openapi::TEXT.as_str()) });
    pages::router()
        .route("/openapi.json", description.clone())
        .route("/api/v1/openapi.json", description)
        .route("/api/v1/info", get(info))
        .route("/api/v1/{*command}", post(work))
        .fallback(|| async { not_found() })
        .method_not_allowed_fallback(|| async {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .layer(middleware::from_fn_with_state(Arc::clone(&shared), guard))
        .with_state(shared)
}

fn not_found() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "there is no such route; /openapi.json lists them")
}

async fn info(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    (JSON, serde_json::json!(Info::of(&shared)).to_string())
}

async fn work(
    State(shared): State<Arc<Shared>>,
    Path(command): Path<String>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let operation = command.parse::<Operation>();
    let is_upload = operation == Ok(Operation::AddUpload);
    let largest = shared.settings.largest_body;
    let largest = if is_upload {
        largest.saturating_mul(UPLOADS_IN_BODIES).min(LARGEST_UPLOAD)
    } else {
        largest
    };
    let is_too_large = body.size_hint().lower() > largest as u64;
    let mut chunks = body.into_data_stream();
    let admission = async {
        let operation = operation.map_err(|_| not_found())?;
        let mut query = Query::parse(operation, query.as_deref().unwrap_or(""), &shared.settings)?;
        query.library = library_access(&shared, &headers);
        if is_upload && query.library == LibraryAccess::Barred {
            return Err(RequestError::from(LibraryError::Barred).into());
        } else if is_too_large {
            return Err(Refusal::too_large(largest));
        }
        let place = shared.places.take().await.ok_or_else(|| {
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, "the server is busy: try again soon")
        })?;
        let mut bytes = Vec::new();
        while let Some(chunk) = chunks.try_next().await.map_err(Refusal::bad_request)? {
            if bytes.len() + chunk.len() > largest {
                return Err(Refusal::too_large(largest));
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok((query, bytes, place))
    };
    let late = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body came too slowly");
    let (query, bytes, place) = match timeout(UPLOAD_TIME, admission).await.map_err(late)? {
        Ok(admitted) => admitted,
        Err(refusal) => {
            _ = timeout(DRAIN_TIME, chunks.all(|chunk| chunk.is_ok())).await;
            return Err(refusal);
        }
    };
    let (head, answer) = oneshot::channel();
    let cancel = Cancel::new();
    let leash = Leash::new(&cancel);
    tokio::task::spawn_blocking(move || {
        reply::send(&query, bytes, &shared, head, place, cancel);
        if let Some(worker) = shared.worker.lock().unwrap_or_else(PoisonError::into_inner).as_ref()
            && command.starts_with("job/")
        {
            worker.look();
        }
    });
    let answer = answer.await.map_err(|_| Refusal::internal("the job ended without a reply"))?;
    leash.release();
    answer
}
