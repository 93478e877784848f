//! A reply that says why nothing was done.

use std::fmt::Display;

use axum::{
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use keymove::{library::LibraryError, ops::RequestError, store::StoreError};
use schemars::JsonSchema;
use serde::Serialize;

/// Why nothing was done.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Refusal")]
pub(crate) struct RefusalBody {
    /// The cause, in words.
    error: String,
    /// Its kind, such as `busy`. Unlike the words, a code never changes.
    code: &'static str,
}

#[derive(Debug)]
pub(crate) struct Refusal(pub StatusCode, pub String);

impl Refusal {
    pub fn bad_request(cause: impl Display) -> Self {
        Self(StatusCode::BAD_REQUEST, cause.to_string())
    }

    pub fn too_large(largest: usize) -> Self {
        let cause =
            format!("a body may have {largest} bytes, once it is decompressed (--max-body)");
        Self(StatusCode::PAYLOAD_TOO_LARGE, cause)
    }

    pub fn internal(cause: impl Display) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())
    }
}

impl From<RequestError> for Refusal {
    fn from(error: RequestError) -> Self {
        match error {
            RequestError::System(_) | RequestError::Engine(_) => Self::internal(error),
            RequestError::Library(LibraryError::Barred) => {
                Self(StatusCode::UNAUTHORIZED, error.to_string())
            }
            RequestError::Library(LibraryError::Store(StoreError::File { fault, .. })) => {
                Self::internal(format!("the server's library: {fault}"))
            }
            _ => Self::bad_request(error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let code = match self.0 {
            StatusCode::BAD_REQUEST => "bad-request",
            StatusCode::UNAUTHORIZED => "no-token",
            StatusCode::FORBIDDEN => "forbidden",
            StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED => "no-route",
            StatusCode::REQUEST_TIMEOUT => "too-slow",
            StatusCode::PAYLOAD_TOO_LARGE => "past-limit",
            StatusCode::TOO_MANY_REQUESTS => "busy",
            _ => "system",
        };
        let body = format!("{}\n", serde_json::json!(RefusalBody { error: self.1, code }));
        let mut response =
            (self.0, [(header::CONTENT_TYPE, "application/json")], body).into_response();
        if self.0 == StatusCode::TOO_MANY_REQUESTS {
            response.headers_mut().insert(header::RETRY_AFTER, 1.into());
        } else if self.0 == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
