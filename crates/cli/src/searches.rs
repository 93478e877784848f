//! What is said of a long search by the exact solver while it lasts.

use std::time::{Duration, Instant};

use keymove::{
    chess::{
        notation::{self, Numbering},
        text::counted,
    },
    solver::{Progress, Watch},
    words::play::renumbered,
};

use crate::console;

/// A search that is over sooner is not shown, or not written to a log, where it would stay.
const DELAY: Duration = Duration::from_secs(1);
const LOG_DELAY: Duration = Duration::from_secs(3);
/// A search that is cut off ends a little before its run does.
const WINDING_DOWN: Duration = Duration::from_millis(500);
const MOST_SOLUTIONS: usize = 5;

/// Tells of the oldest search, which the results are waiting for.
#[derive(Default)]
pub struct Searches {
    pub watch: Watch,
    /// As it was when last seen: a search that is cut off leaves no record.
    last: Option<Progress>,
    seen: Option<Instant>,
    logged: Vec<String>,
}

impl Searches {
    pub fn look(&mut self) {
        if let Some(oldest) = self.watch.searches().into_iter().next() {
            self.last = Some(oldest).filter(|search| search.since.elapsed() >= DELAY);
            self.seen = Some(Instant::now());
        } else if self.seen.is_some_and(|seen| seen.elapsed() > WINDING_DOWN) {
            self.forget();
        }
    }

    /// The search that was shown has its record.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// The rows below the progress bar. Each starts a new line.
    pub fn rows(&self) -> String {
        self.last.iter().flat_map(describe).map(|row| format!("\n  {row}")).collect()
    }

    /// Where there is no bar to redraw, writes a note whenever there is something new.
    pub fn log(&mut self) {
        if let Some(search) = self.last.as_ref().filter(|it| it.since.elapsed() >= LOG_DELAY)
            && describe(search) != self.logged
        {
            self.logged = describe(search);
            tell(search, "");
        }
    }

    pub fn tell_where_it_stopped(&self) {
        if let Some(search) = &self.last {
            tell(search, "stopped while ");
        }
    }
}

fn tell(search: &Progress, preamble: &str) {
    let rows = describe(search);
    console::note(&format!("{}: {preamble}{}", notation::epd(&search.position), rows[0]));
    rows[1..].iter().for_each(|row| console::detail(row));
}

fn describe(search: &Progress) -> Vec<String> {
    let Progress { stipulation, searching, finished, solutions, .. } = search;
    let whole = stipulation.filter(|task| task != searching);
    let whole = whole.map_or(String::new(), |task| format!(" of {task}"));
    let found = match (solutions.len(), finished) {
        (0, Some(clean)) => format!("no solution up to {clean}"),
        (0, None) => "no solution so far".into(),
        (count, _) => format!("{} so far:", counted(count, "solution")),
    };
    let position = renumbered(&search.position);
    let numbering = Numbering::of(&position, *stipulation);
    let shown = solutions.iter().take(MOST_SOLUTIONS);
    let mut rows = vec![format!("searching {searching}{whole}; {found}")];
    rows.extend(shown.map(|line| format!("  {}", numbering.line(&position, line))));
    if solutions.len() > MOST_SOLUTIONS {
        rows.push(format!("  and {} more", solutions.len() - MOST_SOLUTIONS));
    }
    rows
}

#[cfg(test)]
mod tests {
    use keymove::{
        Puzzle,
        solver::{SolveOptions, Solver},
    };

    use super::*;

    #[test]
    fn a_long_search_shows_its_length_and_its_solutions_after_a_second() {
        let fen = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2";
        let mut fools_mate = Puzzle::from_text(fen, "").unwrap();
        fools_mate.stipulation = "#20".parse().ok();
        let (mut searches, mut options) = (Searches::default(), SolveOptions::default());
        options.watch = Some(searches.watch.clone());
        options.limits.time = Some(Duration::from_secs(30));
        let (solver, start) = (Solver::new(options), Instant::now());
        let shown = std::thread::scope(|scope| {
            let search = scope.spawn(|| solver.solve(&fools_mate));
            let mut shown = String::new();
            while shown.is_empty() && !search.is_finished() {
                std::thread::sleep(Duration::from_millis(20));
                searches.look();
                shown = searches.rows();
            }
            solver.stop();
            shown
        });
        assert!(start.elapsed() >= DELAY && shown.starts_with("\n  searching #"), "{shown}");
        assert!(shown.contains(" of #20; ") && shown.contains("so far:\n    1...Qh4#"), "{shown}");
        searches.forget();
        searches.look();
        assert_eq!(searches.rows(), "");
    }
}
