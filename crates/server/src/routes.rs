//! The API's routes, and the limits on what comes in.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    body::{Body, HttpBody},
    extract::{Path, RawQuery, State},
    http::{StatusCode, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde::{Deserialize, de::IntoDeserializer};
use tokio::{sync::oneshot, time::timeout};
use tokio_stream::StreamExt;

use crate::{Shared, guard::guard, job::Command, options::Options, pages, refusal::Refusal, reply};

/// A body must arrive within this time, since it holds a job's place.
const UPLOAD_TIME: Duration = Duration::from_secs(120);
/// How long a refused body is read and dropped. Many clients see no reply until they have sent it all.
const DRAIN_TIME: Duration = Duration::from_secs(3);

pub(crate) fn router(shared: Arc<Shared>) -> Router {
    pages::router()
        .route("/api/v1/info", get(info))
        .route("/api/v1/{command}", post(work))
        .fallback(|| async { not_found() })
        .method_not_allowed_fallback(|| async {
            Refusal(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method".into())
        })
        .layer(middleware::from_fn_with_state(Arc::clone(&shared), guard))
        .with_state(shared)
}

fn not_found() -> Refusal {
    Refusal(StatusCode::NOT_FOUND, "there is no such route; /openapi.json lists them".into())
}

async fn info(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let settings = &shared.settings;
    let info = serde_json::json!({
        "version": env!("CARGO_PKG_VERSION"),
        "model": settings.rater.model().name(),
        "engine": settings.engine.engine().name(),
        "jobs": settings.most_jobs.saturating_sub(shared.places.available_permits()),
        "limits": {
            "jobs": settings.most_jobs,
            "body_bytes": settings.largest_body,
            "record_seconds": settings.record_time.as_secs_f64(),
            "job_seconds": settings.job_time.as_secs_f64(),
        },
        "compose_themes": keymove::compose::themes(),
    });
    ([(header::CONTENT_TYPE, "application/json")], info.to_string())
}

async fn work(
    State(shared): State<Arc<Shared>>,
    Path(command): Path<String>,
    RawQuery(query): RawQuery,
    body: Body,
) -> Result<Response, Refusal> {
    let largest = shared.settings.largest_body;
    let too_large =
        || Refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("a body may have {largest} bytes"));
    let is_too_large = body.size_hint().lower() > largest as u64;
    let mut chunks = body.into_data_stream();
    let admission = async {
        let command = Command::deserialize(command.into_deserializer());
        let command = command.map_err(|_: serde::de::value::Error| not_found())?;
        let options = Options::parse(query.as_deref().unwrap_or(""))?;
        if is_too_large {
            return Err(too_large());
        }
        let place = Arc::clone(&shared.places).try_acquire_owned().map_err(|_| {
            Refusal(StatusCode::TOO_MANY_REQUESTS, "the server is busy: try again soon".into())
        })?;
        let mut bytes = Vec::new();
        while let Some(chunk) = chunks.try_next().await.map_err(Refusal::bad_request)? {
            if bytes.len() + chunk.len() > largest {
                return Err(too_large());
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok((command, options, bytes, place))
    };
    let late = |_| Refusal(StatusCode::REQUEST_TIMEOUT, "the body came too slowly".into());
    let (command, options, bytes, place) =
        match timeout(UPLOAD_TIME, admission).await.map_err(late)? {
            Ok(admitted) => admitted,
            Err(refusal) => {
                _ = timeout(DRAIN_TIME, chunks.all(|chunk| chunk.is_ok())).await;
                return Err(refusal);
            }
        };
    let (head, answer) = oneshot::channel();
    tokio::task::spawn_blocking(move || {
        // A client that has its answer must find the place free.
        match command.start(&options, bytes, &shared.settings) {
            Ok(job) => reply::send(command, &options, job, head, place),
            Err(refusal) => reply::conclude(head, Err(refusal), place),
        }
    });
    answer.await.map_err(|_| Refusal::internal("the job ended without a reply"))?
}
