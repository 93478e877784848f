//! Keeping other sites' pages out.
//!
//! Such a page can post to this server from the user's browser, which then names it as the Origin.
//! It can also point its own name at this address, which then shows as the Host.

use std::{net::IpAddr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};
use keymove::{chess::ContentHash, ops::LibraryAccess};

use crate::{Shared, refusal::Refusal};

/// Chessground sets styles on its elements, and the pieces are data URLs.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; font-src 'self' data:; style-src 'self' 'unsafe-inline'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) async fn guard(
    State(shared): State<Arc<Shared>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match objection(&shared, request.headers()) {
        Some(cause) => Refusal::new(StatusCode::FORBIDDEN, cause).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(shared: &Shared, headers: &HeaderMap) -> Option<&'static str> {
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or(""));
    let host = text(header::HOST).unwrap_or("");
    let is_own_origin = |origin: &str| {
        let rest = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
        rest.is_some_and(|rest| rest.eq_ignore_ascii_case(host))
    };
    if host.contains('@') || !host.parse().is_ok_and(|host: Authority| is_own(shared, host.host()))
    {
        Some("the Host is not a name of this server; `keymove serve --allow-host NAME` adds one")
    } else if !text(header::ORIGIN).is_none_or(is_own_origin) {
        Some("requests from other sites' pages are refused")
    } else {
        None
    }
}

/// The library, if this request may use it. It holds people's names and work.
pub(crate) fn library_access(shared: &Shared, headers: &HeaderMap) -> LibraryAccess {
    let borne = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    let borne =
        borne.and_then(|it| it.split_once(' ')).filter(|it| it.0.eq_ignore_ascii_case("bearer"));
    let is_allowed = match &shared.settings.token {
        // Their hashes are compared, so that the time taken says nothing of the token.
        Some(token) => {
            borne.is_some_and(|it| ContentHash::of(it.1.trim()) == ContentHash::of(token))
        }
        None => shared.is_on_loopback && shared.settings.hosts.is_empty(),
    };
    shared
        .settings
        .library
        .clone()
        .filter(|_| is_allowed)
        .map_or(LibraryAccess::Barred, LibraryAccess::At)
}

fn is_own(shared: &Shared, name: &str) -> bool {
    let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
    address.is_ok_and(|address| address.is_loopback() || !shared.is_on_loopback)
        || name.eq_ignore_ascii_case("localhost")
        || shared.settings.hosts.iter().any(|allowed| allowed.eq_ignore_ascii_case(name))
}
