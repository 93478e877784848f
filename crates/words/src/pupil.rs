//! Pupils' progress, their attempts and their courses, for the terminal.

use keymove_core::{
    Theme,
    text::{counted, listed, listed_up_to, printable},
};
use keymove_report::{
    pupil::{Course, Progress, SheetGiven, Skill, Tried},
    review::Count,
};

use crate::{Figures, Palette, page::Page, review::heading_of, theme_in_words};

/// A theme with fewer attempts has no row of its own.
const FEWEST_IN_A_THEME: usize = 3;
const SCALE: &str =
    "Ratings are on Lichess's puzzle scale, not FIDE's; ± is one standard deviation.";

/// "1240 ± 85"
pub fn rating(skill: Skill) -> String {
    format!("{} ± {}", skill.value, skill.sd)
}

fn solved(skill: Skill) -> String {
    format!("{} of {}", skill.solved, skill.attempts)
}

fn weaknesses(progress: &Progress) -> Vec<String> {
    let weak = progress.themes.iter().filter(|theme| theme.is_weakness);
    weak.map(|it| theme_in_words(&it.theme)).collect()
}

fn unmarked(progress: &Progress) -> Vec<String> {
    let sheets = progress.sheets.iter().filter(|sheet| sheet.marked == 0);
    sheets.map(|sheet| sheet.number.to_string()).collect()
}

/// One row for each pupil.
pub fn class_table(pupils: &[Progress]) -> String {
    let titles = ["Pupil", "Class", "Rating", "Solved", "Last", "Sheets to mark", "Weak in"];
    let mut table = Figures::new(titles).with_words_in(&[1, 4, 5, 6]);
    for pupil in pupils {
        table.row([
            pupil.name.clone(),
            pupil.class.clone().unwrap_or_default(),
            rating(pupil.rating),
            solved(pupil.rating),
            pupil.history.last().map(|day| day.date.clone()).unwrap_or_default(),
            listed_up_to(unmarked(pupil), 4),
            listed_up_to(weaknesses(pupil), 3),
        ]);
    }
    format!("{table}\n{SCALE}\n")
}

fn sheet_in_words(sheet: &SheetGiven) -> String {
    let marks = match sheet.marked {
        0 => "not marked".into(),
        marked => format!("{} of {marked} right", sheet.solved),
    };
    let (title, puzzles) = (printable(&sheet.title), counted(sheet.puzzles, "puzzle"));
    format!("{}. {title}, {}: {puzzles}, {marks}", sheet.number, sheet.date)
}

/// All about one pupil.
pub fn progress_page(pupil: &Progress, palette: Palette) -> String {
    const MOST_SHEETS: usize = 8;
    let mut page = Page::new(palette);
    let class = pupil.class.as_ref().map_or(String::new(), |class| format!(", {class}"));
    page.line(&palette.strong(&printable(&format!("{}{class}", pupil.name))));
    page.line("");
    page.paragraph(
        "Rating",
        &match pupil.rating.attempts {
            0 => format!("{}, a first guess: nothing has been tried yet", pupil.rating.value),
            _ => format!(
                "{}, with {} puzzles solved at the first try",
                rating(pupil.rating),
                solved(pupil.rating)
            ),
        },
    );
    if let [earlier @ .., _] = &pupil.history[..]
        && let Some(then) = earlier.get(earlier.len().saturating_sub(MOST_SHEETS))
    {
        page.paragraph("", &format!("it was {} on {}", then.rating, then.date));
    }
    if pupil.rating.attempts > 0 {
        page.paragraph(
            "Weak in",
            &match weaknesses(pupil) {
                weak if weak.is_empty() => "no theme so far, beyond chance".into(),
                weak => listed(weak),
            },
        );
    }
    if pupil.to_repeat > 0 {
        let failed = counted(pupil.to_repeat, "failed puzzle");
        page.paragraph("To repeat", &format!("{failed}, {} due now", pupil.due));
    }
    if let Some(review) = &pupil.review {
        let strength = review.strength.map(|it| format!("; strength {} ± {}", it.value, it.sd));
        let themes = review.work_on.iter().map(|it| heading_of(it).to_lowercase());
        let themes = Some(listed(themes)).filter(|it| !it.is_empty());
        let parts = [strength, themes.map(|it| format!("; to work on: {it}"))];
        let parts = String::from_iter(parts.into_iter().flatten());
        let games = counted(review.games, "game");
        page.paragraph(
            "In games",
            &format!("a review of {games}, attached on {}{parts}", review.date),
        );
    }
    if let Some(review) = pupil.review.as_ref().filter(|it| it.chances.chances > 0) {
        let share = |count: &Count| format!("{} of {}", count.found, count.chances);
        let themes = review.themes.iter().take(5);
        let themes = themes
            .map(|(theme, count)| format!("{} {}", heading_of(theme).to_lowercase(), share(count)));
        page.paragraph(
            "",
            &format!(
                "{} chances were taken: {}",
                share(&review.chances),
                Vec::from_iter(themes).join(", ")
            ),
        );
    }
    let mut label = "Sheets";
    for sheet in &pupil.sheets[pupil.sheets.len().saturating_sub(MOST_SHEETS)..] {
        page.hanging(std::mem::take(&mut label), &sheet_in_words(sheet), 3);
    }
    let mut table = Figures::new(["Theme", "Rating", "Solved", ""]);
    let themes =
        Vec::from_iter(pupil.themes.iter().filter(|it| it.rating.attempts >= FEWEST_IN_A_THEME));
    for theme in &themes {
        let remark = if theme.is_weakness { "weak" } else { "" };
        table.row([
            theme_in_words(&theme.theme),
            rating(theme.rating),
            solved(theme.rating),
            remark.into(),
        ]);
    }
    let table = if themes.is_empty() { String::new() } else { format!("\n{table}") };
    format!("{}{table}\n{SCALE}\n", page.into_text())
}

/// One row for each attempt.
pub fn history_table(attempts: &[Tried]) -> String {
    let titles = ["Date", "Puzzle", "Rating", "Result", "Sheet", "Moves", "Themes"];
    let mut table = Figures::new(titles).with_words_in(&[1, 3, 5, 6]);
    for attempt in attempts {
        let result = if attempt.solved { "solved" } else { "failed" };
        let ideas =
            attempt.themes.iter().filter(|it| Theme::from_lichess(it).is_some_and(Theme::is_idea));
        table.row([
            attempt.date.clone(),
            attempt.id.clone(),
            attempt.rating.map(|it| it.to_string()).unwrap_or_default(),
            format!("{result}{}", if attempt.is_repeat { ", a repeat" } else { "" }),
            attempt.sheet.map(|it| it.to_string()).unwrap_or_default(),
            attempt.moves.iter().flat_map(|moves| moves.chars().take(30)).collect(),
            Vec::from_iter(ideas.map(|it| theme_in_words(it))).join(", "),
        ]);
    }
    table.to_string()
}

/// One row for each week.
pub fn course_table(course: &Course) -> String {
    let mut table = Figures::new(["Week", "Theme", "Puzzles", "Mean rating"]).with_words_in(&[1]);
    for week in &course.weeks {
        table.row([
            week.week.to_string(),
            week.theme.as_deref().map_or("mixed".into(), theme_in_words),
            week.puzzles.len().to_string(),
            week.rating.to_string(),
        ]);
    }
    let whose = course.pupil.as_deref().map_or("a solver".into(), printable);
    format!("A course for {whose}, rated {}\n\n{table}", course.rating)
}
