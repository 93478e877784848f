//! What a server says about itself.

use keymove::{
    chess::Theme,
    words::{THEME_GROUPS, theme_group, theme_title},
};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Shared;

/// What the server runs with.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Info {
    /// Keymove's version.
    version: &'static str,
    /// The network that rates.
    model: String,
    /// The engine that searches.
    engine: String,
    /// The most men of its Syzygy tables, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    tablebase_men: Option<usize>,
    /// How many jobs are running.
    jobs: usize,
    limits: Limits,
    /// The themes that `compose` can aim for.
    compose_themes: Vec<String>,
    /// The headings under which a menu lists the themes that select.
    theme_groups: [&'static str; 8],
    /// Every theme.
    themes: Vec<NamedTheme>,
    /// Whether a request for the library needs a token.
    has_token: bool,
}

/// A theme, and what a page calls it.
#[derive(Serialize, JsonSchema)]
struct NamedTheme {
    /// As records and queries have it.
    tag: &'static str,
    /// As `compose` has it.
    name: &'static str,
    title: String,
    /// Its heading, if puzzles can be selected by it.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'static str>,
}

impl NamedTheme {
    fn of(theme: Theme) -> Self {
        let group = theme.on_lichess().map(|_| theme_group(theme));
        Self { tag: theme.tag(), name: theme.name(), title: theme_title(theme), group }
    }
}

/// What no request can pass.
#[derive(Serialize, JsonSchema)]
struct Limits {
    /// How many jobs may run at once.
    jobs: usize,
    /// The largest body, once it is decompressed.
    body_bytes: usize,
    /// The most time for one record.
    record_seconds: f64,
    /// The most time for one job.
    job_seconds: f64,
}

impl Info {
    pub fn of(Shared { settings, places, .. }: &Shared) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            model: settings.rater.model().name().into(),
            engine: settings.engine.engine().name().into(),
            tablebase_men: settings.engine.tables().map(|it| it.most_men()),
            jobs: places.taken(),
            limits: Limits {
                jobs: settings.most_jobs,
                body_bytes: settings.largest_body,
                record_seconds: settings.record_time.as_secs_f64(),
                job_seconds: settings.job_time.as_secs_f64(),
            },
            compose_themes: keymove::compose::themes().into_iter().map(String::from).collect(),
            theme_groups: THEME_GROUPS,
            themes: Theme::ALL.iter().copied().map(NamedTheme::of).collect(),
            has_token: settings.token.is_some(),
        }
    }
}
