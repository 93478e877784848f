//! Planning some weeks of rising sheets.

use keymove_core::Theme;

use super::{
    LibraryError, Picker,
    picker::{CURRICULUM, offsets},
};

/// A course takes up the themes that start up to so far below the pupil's rating, before any others.
const STILL_WORTH_A_WEEK: i32 = 500;

/// A theme, and the numbers of the puzzles.
type Week = (Option<Theme>, Vec<i64>);

/// Each week is `step` points harder than
/// the last. Two thirds of a sheet are on its theme, and the rest go over the earlier weeks'.
pub(crate) fn plan_course(
    picker: &mut Picker,
    (weeks, count): (usize, usize),
    step: i32,
) -> Result<Vec<Week>, LibraryError> {
    let (mut waiting, mut taken, mut course) = (Vec::new(), Vec::new(), Vec::new());
    let (step, mut rise) = (f64::from(step), 0.0);
    for week in 0..weeks {
        let mut ratings = Vec::new();
        let mut numbers = if week == 0 { picker.due_on_a_sheet(count)? } else { Vec::new() };
        let (new, on_theme) = (count - numbers.len(), count - count / 3);
        if waiting.is_empty() && !picker.has_themes() {
            waiting = syllabus(picker);
        }
        let mut theme = None;
        while theme.is_none() && !waiting.is_empty() {
            let next = waiting.remove(0);
            theme = picker.has_enough(next, rise, on_theme)?.then_some(next);
        }
        for (at, offset) in offsets(new).enumerate() {
            let goes_back = at % 3 == 1 && !taken.is_empty();
            let wanted =
                if goes_back { taken[taken.len() - 1 - at / 3 % taken.len()] } else { theme };
            // A strong theme is set no higher than the others, or the weeks would not rise.
            let lag = wanted
                .map_or(0.0, |it| picker.standing.overall.rating - picker.standing.in_theme(it));
            let found = match picker.of_theme(wanted, rise + offset + lag.min(0.0))? {
                Some(found) => Some(found),
                None => picker.of_theme(None, rise + offset)?,
            };
            numbers.extend(found.map(|it| it.number));
            ratings.extend(found.and_then(|it| it.rating).map(f64::from));
        }
        // Where the library has nothing as easy as was aimed at, the next week rises from what it had.
        let reached =
            ratings.iter().sum::<f64>() / ratings.len().max(1) as f64 - picker.level(None);
        rise = step + rise.max(reached - step / 2.0);
        taken.push(theme);
        course.push((theme, numbers));
    }
    Ok(course)
}

/// The pupil's weak themes, those that a review has named, and then the rest as they suit the rating.
fn syllabus(picker: &Picker) -> Vec<Theme> {
    let rating = picker.standing.overall.rating as i32;
    let weak = picker.standing.theme_skills().into_iter().filter(|it| it.is_weakness);
    let mut curriculum = CURRICULUM;
    let first = (rating - STILL_WORTH_A_WEEK).min(1000);
    curriculum.sort_by_key(|&(_, from)| if from >= first { from } else { 5000 - from });
    let mut syllabus = Vec::new();
    for theme in (weak.filter_map(|it| Theme::from_lichess(&it.theme)))
        .chain(picker.reviewed.iter().copied())
        .chain(curriculum.map(|it| it.0))
    {
        syllabus.extend(Some(theme).filter(|it| !syllabus.contains(it)));
    }
    syllabus
}
