//! The papers' experiments, on any collection. Each takes reports one by one, and gives a summary.

pub mod attempts;
pub mod beauty;
pub mod solvability;
pub mod trees;

use keymove_report::Report;

/// The name of the input that a report came from, without its folders.
fn input_name(report: &Report) -> &str {
    let file = report.source.as_ref().map_or("", |source| &source.file);
    file.rsplit(['/', '\\']).next().unwrap_or(file)
}

/// The number in the input's field called `field`, in any case.
pub fn known_rating(report: &Report, field: &str) -> Option<f64> {
    let (_, value) = report.meta.iter().find(|(name, _)| name.eq_ignore_ascii_case(field))?;
    value.trim().parse().ok().filter(|rating: &f64| rating.is_finite())
}
