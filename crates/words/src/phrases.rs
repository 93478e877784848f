//! Phrases that pages and tables share.

use keymove_core::text::printable;
use keymove_report::{LICHESS_SCALE, Rating, Report};

pub(crate) fn scale_name(rating: &Rating) -> String {
    match rating.scale.as_str() {
        LICHESS_SCALE => "Lichess's puzzle scale, not FIDE's".into(),
        other => format!("the scale \"{}\"", printable(other)),
    }
}

/// "1893 ± 171"
pub(crate) fn rating_with_sd(rating: &Rating) -> String {
    match rating.sd {
        Some(sd) => format!("{} ± {sd}", rating.value),
        None => rating.value.to_string(),
    }
}

/// "Anderssen - Kieseritzky", if the record names both.
pub(crate) fn players(report: &Report) -> Option<String> {
    let [white, black] =
        ["White", "Black"].map(|tag| report.meta.get(tag).filter(|name| name.len() > 1));
    Some(printable(&format!("{} - {}", white?, black?)))
}

pub(crate) fn spaced<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
