//! Everything about one puzzle.

mod answer;
mod beauty;
pub(crate) mod board;
pub(crate) mod library;
pub(crate) mod solution;
mod strategy;
pub(crate) mod study;
pub(crate) mod tactics;

use keymove_core::{
    Puzzle, color_name,
    notation::{self, Signs},
    shakmaty::{Board, Chess, Color, Position, Setup},
    text::{counted, listed, printable},
};
use keymove_report::{Rating, Repair, Report};

use crate::{
    Palette,
    magazine::Extent,
    phrases::{players, rating_with_sd, scale_name},
    play,
};

const LABEL_WIDTH: usize = 13;
pub(crate) const PAGE_WIDTH: usize = 92;

/// Labelled paragraphs.
pub(crate) struct Page {
    text: String,
    pub palette: Palette,
}

impl Page {
    pub fn new(palette: Palette) -> Self {
        Self { text: String::new(), palette }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    pub fn line(&mut self, line: &str) {
        self.text += line.trim_end();
        self.text.push('\n');
    }

    /// A label, or none, with a line beside it.
    pub fn item(&mut self, label: &str, line: &str) {
        let label = self.palette.strong(&format!("{label:LABEL_WIDTH$}"));
        self.line(&(label + line));
    }

    /// [`Self::item`] for plain words, which are wrapped.
    pub fn paragraph(&mut self, label: &str, words: &str) {
        self.hanging(label, words, 0);
    }

    /// [`Self::paragraph`], with every line but the first indented.
    pub fn hanging(&mut self, mut label: &str, words: &str, indent: usize) {
        let indent = " ".repeat(indent);
        // A move such as O-O or Qd1-d8 must stay whole.
        let options = textwrap::Options::new(PAGE_WIDTH - LABEL_WIDTH)
            .subsequent_indent(&indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false);
        for line in textwrap::wrap(words, options) {
            self.item(std::mem::take(&mut label), &line);
        }
    }
}

/// All that `report` says of `puzzle`, under its diagram.
pub fn puzzle_page(report: &Report, puzzle: &Puzzle, palette: Palette) -> String {
    twins_page(&[("", report, puzzle)], Extent::Thematic, palette)
}

/// The same for a problem and its twins, each with its label, under the diagram of the first.
pub fn twins_page(parts: &[(&str, &Report, &Puzzle)], extent: Extent, palette: Palette) -> String {
    let mut text = String::new();
    for (at, &(label, report, puzzle)) in parts.iter().enumerate() {
        let mut page = Page::new(palette);
        if at == 0 {
            heading(&mut page, report, puzzle);
        }
        if !label.is_empty() {
            page.line("");
            page.line(&palette.strong(label));
        }
        if at > 0 {
            page.item("FEN", report.fen.as_deref().unwrap_or(""));
        }
        text += &findings(page, report, puzzle, extent);
    }
    text
}

fn findings(mut page: Page, report: &Report, puzzle: &Puzzle, extent: Extent) -> String {
    if let Some(repair) = &report.repair {
        repair_items(&mut page, repair);
    }
    // A pupil who has not solved it yet is not shown the solution.
    let is_secret =
        report.check.as_ref().is_some_and(|check| !check.solved) && report.answer.is_none();
    if !puzzle.line().is_empty() && !is_secret {
        // A problem's line is its solution's, whose status says as much.
        let is_found = report.line_source == Some(keymove_report::LineSource::Found)
            && report.solution.is_none()
            && report.origin.is_none();
        let source = if is_found { " (found; the input gives none)" } else { "" };
        page.paragraph("Line", &(play::main_line(puzzle) + source));
    }
    if let Some(check) = &report.check {
        answer::check_items(&mut page, check, puzzle);
        if check.basis.is_some() {
            let engine = report.engine.as_deref().unwrap_or("");
            page.paragraph("", &study::basis_in_words(check.basis, engine));
        }
    }
    if let Some(found) = &report.answer {
        answer::items(&mut page, found, puzzle);
    }
    if let Some(origin) = &report.origin {
        tactics::origin_items(&mut page, origin, puzzle);
    }
    // A study's solution says all that its verification does.
    let is_solved_study = puzzle.study().is_some() && report.solution.is_some();
    if let Some(found) = report.verification.as_ref().filter(|_| !is_solved_study) {
        tactics::verification_items(&mut page, found, puzzle);
    }
    if let Some(found) = &report.solution {
        match puzzle.study() {
            Some(_) => study::items(&mut page, report, found, puzzle),
            None => solution::items(&mut page, (report, found), puzzle, extent),
        }
    }
    if let Some(found) = &report.strategy {
        strategy::items(&mut page, found);
    }
    if let Some(found) = &report.merit {
        strategy::merit_items(&mut page, found, puzzle);
    }
    if let Some(found) = &report.solvability {
        solution::solvability_items(&mut page, found, puzzle.study().is_some());
    }
    if let Some(found) = &report.beauty {
        beauty::items(&mut page, found, puzzle, report.strategy.is_some());
    }
    if let Some(rating) = &report.rating {
        rating_items(&mut page, rating, puzzle);
    }
    if let Some(themes) = report.themes.as_ref().filter(|themes| !themes.is_empty()) {
        page.paragraph("Themes", &printable(&themes.join(", ")));
    }
    beauty::remarks(&mut page, "Why hard", report.explanation.as_deref().unwrap_or_default());
    if let Some(tree) = &report.tree {
        tactics::tree_items(&mut page, tree, puzzle.position());
    }
    if let Some(holding) = report.library.as_ref().filter(|_| !is_secret) {
        library::holding_items(&mut page, holding, report);
    }
    if let Some(similar) = &report.similar {
        library::similar_items(&mut page, similar);
    }
    closing(page, report)
}

/// The page of a board on which no move can be played.
pub fn board_page(report: &Report, setup: &Setup, palette: Palette) -> String {
    let mut page = Page::new(palette);
    let captions = [palette.strong(&format!("Position {}", printable(&report.id)))];
    diagram(&mut page, report, &setup.board, Color::White, &captions);
    closing(page, report)
}

fn closing(mut page: Page, report: &Report) -> String {
    if let Some(found) = &report.legality {
        let sensible = if found.sensible { "sensible" } else { "not sensible" };
        page.item(
            "Legality",
            &format!("{}; {sensible}", page.palette.strong(found.verdict.words())),
        );
        found.reasons.iter().for_each(|reason| page.hanging("", &printable(reason), 3));
        if let Some(game) = found.proof_game.as_ref().filter(|game| !game.is_empty()) {
            page.paragraph(
                "Proof game",
                &play::numbered_from(Signs::Usual, &Chess::new(), game, 0),
            );
        }
    }
    for warning in &report.warnings {
        page.paragraph("Warning", &printable(warning));
    }
    page.text
}

/// The diagram, with the puzzle's name and task beside it.
fn heading(page: &mut Page, report: &Report, puzzle: &Puzzle) {
    let position = puzzle.position();
    let task = puzzle.stipulation.map(|task| format!(", {task}")).unwrap_or_default();
    let mut captions = vec![page.palette.strong(&format!("Puzzle {}", printable(&report.id)))];
    captions.extend(players(report));
    let credits = ["Author", "Source", "c0", "Title", "Event"]
        .iter()
        .filter_map(|&name| report.meta.get(name));
    captions
        .extend(credits.filter(|credit| credit.len() > 1).take(2).map(|credit| printable(credit)));
    captions.extend(report.meta.get("Twin").map(|twin| format!("twin: {}", printable(twin))));
    let asked = report.answer.as_ref().map(|found| printable(&found.task));
    let asked =
        asked.or(puzzle.study().map(|_| crate::task_in_words(puzzle.task(), puzzle.solver())));
    captions.push(asked.unwrap_or(format!("{} to move{task}", color_name(puzzle.solver()))));
    if let Some(setup) = puzzle.setup() {
        captions.push(format!("after {}", notation::numbered(&setup.before, setup.played)));
    }
    // Problems are always printed from White's side.
    let viewer = puzzle
        .stipulation
        .filter(|_| puzzle.study().is_none())
        .map_or(puzzle.solver(), |_| Color::White);
    diagram(page, report, position.board(), viewer, &captions);
}

fn diagram(page: &mut Page, report: &Report, board: &Board, viewer: Color, captions: &[String]) {
    let rows = board::diagram(board, viewer, page.palette);
    for (at, row) in rows.iter().enumerate() {
        page.line(&format!("{row}   {}", captions.get(at).map_or("", String::as_str)));
    }
    page.line("");
    page.item("FEN", report.fen.as_deref().unwrap_or(""));
}

fn rating_items(page: &mut Page, rating: &Rating, puzzle: &Puzzle) {
    let value = page.palette.strong(&rating_with_sd(rating));
    let model = printable(&rating.model);
    page.item("Rating", &format!("{value} on {} ({model})", scale_name(rating)));
    if let Some(attempts) = rating.attempts {
        page.item("", &format!("after {}", counted(attempts as usize, "attempt")));
    }
    if rating.extrapolated {
        page.item(
            "",
            "extrapolated: it is unlike puzzles from games, so the rating is a rough guess",
        );
    }
    let positions = puzzle.positions();
    let played = positions.iter().zip(puzzle.line()).step_by(2);
    for (at, (rated, (position, &m))) in rating.moves.iter().zip(played).enumerate() {
        let hardest = if at == rating.hardest && rating.moves.len() > 1 { "hardest" } else { "" };
        let line = format!(
            "{:<13}{:>5}   policy {:>3.0}%   {}",
            puzzle.numbering().numbered(position, m),
            rated.rating,
            100.0 * rated.policy,
            page.palette.strong(hardest)
        );
        page.item(if at == 0 { "Moves" } else { "" }, &line);
    }
}

fn repair_items(page: &mut Page, repair: &Repair) {
    if !repair.changes.is_empty() {
        page.paragraph(
            "Repair",
            &printable(&format!("of {}: {}", repair.of, listed(&repair.changes))),
        );
    }
    match repair.spare.as_deref() {
        Some([]) => page.item("Spare men", "none"),
        Some(squares) => page
            .paragraph("Spare men", &printable(&format!("{}, each taken alone", listed(squares)))),
        None => {}
    }
}
