//! The files that are built into the server.

use axum::{Router, http::header, routing::get};

const PAGE: &str = include_str!("../../../web/dist/index.html");
const HTML: &str = "text/html; charset=utf-8";

/// Each path, with its type and its text.
const FILES: [(&str, &str, &str); 10] = [
    ("/", HTML, PAGE),
    ("/library", HTML, PAGE),
    ("/train", HTML, PAGE),
    ("/pupils", HTML, PAGE),
    // The first release's addresses of the library and of training.
    ("/collection", HTML, PAGE),
    ("/solve", HTML, PAGE),
    ("/compose", HTML, PAGE),
    ("/app.js", "text/javascript; charset=utf-8", include_str!("../../../web/dist/app.js")),
    ("/app.css", "text/css; charset=utf-8", include_str!("../../../web/dist/app.css")),
    ("/NOTICES.txt", "text/plain; charset=utf-8", include_str!("../../../web/dist/NOTICES.txt")),
];

pub(crate) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    })
}
