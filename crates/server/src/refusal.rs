//! A reply that says why nothing was done.

use std::fmt::Display;

use axum::{
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use keymove::{
    library::LibraryError, ops::RequestError, store::StoreError, words::screen::plainly,
};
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
    /// The cause as a sentence for someone at a page, with no flag in it.
    plain: String,
}

#[derive(Debug)]
pub(crate) struct Refusal {
    status: StatusCode,
    error: String,
    pub plain: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        let error = cause.to_string();
        Self { status, plain: plainly(&error), error }
    }

    pub fn bad_request(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn too_large(largest: usize) -> Self {
        let cause =
            format!("a body may have {largest} bytes, once it is decompressed (--max-body)");
        let plain = format!("That is too large: this server takes {} MB at once.", largest >> 20);
        Self { plain, ..Self::new(StatusCode::PAYLOAD_TOO_LARGE, cause) }
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }
}

impl From<RequestError> for Refusal {
    fn from(error: RequestError) -> Self {
        let plain = error.in_words();
        let refusal = match error {
            RequestError::System(_) | RequestError::Engine(_) => Self::internal(error),
            RequestError::Library(LibraryError::Barred) => {
                Self::new(StatusCode::UNAUTHORIZED, error)
            }
            RequestError::Library(LibraryError::Store(StoreError::File { fault, .. })) => {
                Self::internal(format!("the server's library: {fault}"))
            }
            _ => Self::bad_request(error),
        };
        Self { plain, ..refusal }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let code = match self.status {
            StatusCode::BAD_REQUEST => "bad-request",
            StatusCode::UNAUTHORIZED => "no-token",
            StatusCode::FORBIDDEN => "forbidden",
            StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED => "no-route",
            StatusCode::REQUEST_TIMEOUT => "too-slow",
            StatusCode::PAYLOAD_TOO_LARGE => "past-limit",
            StatusCode::TOO_MANY_REQUESTS => "busy",
            _ => "system",
        };
        let body = format!(
            "{}\n",
            serde_json::json!(RefusalBody { error: self.error, code, plain: self.plain })
        );
        let mut response =
            (self.status, [(header::CONTENT_TYPE, "application/json")], body).into_response();
        if self.status == StatusCode::TOO_MANY_REQUESTS {
            response.headers_mut().insert(header::RETRY_AFTER, 1.into());
        } else if self.status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
