//! What an author is told of a manuscript: the faults of its solutions, the worst first.

use std::fmt::Write;

use keymove_core::{
    Puzzle, color_name,
    shakmaty::{Board, File, Position, Rank, Square},
    text::{counted, escaped, listed, printable},
};
use keymove_report::{Basis, BookVerdict, Report};

use crate::{page::study::basis_in_words, play, wording::credit};

const STYLE: &str = include_str!("proofs.css");

/// What is wrong with an exercise. The later are the worse.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Unjudged,
    SecondWay,
    WeakDefence,
    SecondSolution,
    Refuted,
    Unreadable,
}

impl Class {
    /// Its heading, and what to do about it.
    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Unreadable => ("Cannot be read", "Correct the diagram or the move."),
            Self::Refuted => ("Wrong solution", "Correct the line, or drop the exercise."),
            Self::SecondSolution => ("Second solution", "Mention it, or change the position."),
            Self::WeakDefence => ("Better defence", "Make it the main line, or add it as a note."),
            Self::SecondWay => ("Second way later on", "A note will do, or end the line earlier."),
            Self::Unjudged => ("Not judged", "Give the solution, or allow a longer search."),
        }
    }
}

#[derive(Debug)]
struct Entry {
    class: Class,
    name: String,
    /// The board, who moves, and the printed line.
    diagram: Option<(Board, String)>,
    faults: Vec<String>,
}

/// Gathers the verdicts of the book standard. It holds only the exercises that have a fault.
#[derive(Debug, Default)]
pub struct Proofs {
    entries: Vec<Entry>,
    count: usize,
    /// How many studies' verdicts are opinions, and how many are proved.
    studies: [usize; 2],
    engines: Vec<String>,
}

impl Proofs {
    /// Takes one more exercise. A bad record has no `puzzle`.
    pub fn add(&mut self, report: &Report, puzzle: Option<&Puzzle>) {
        self.count += 1;
        let found = report.verification.as_ref();
        let engine =
            found.map(|it| &it.engine).filter(|it| !it.is_empty() && !self.engines.contains(it));
        self.engines.extend(engine.cloned());
        let basis = found.and_then(|it| Some((it.basis?, &it.engine)));
        if let Some((basis, _)) = basis {
            self.studies[usize::from(basis != Basis::Engine)] += 1;
        }
        let faults = found.map_or(&[][..], |found| &found.faults);
        let is_cooked = faults.iter().any(|it| it.kind == BookVerdict::Alternatives && it.ply == 1);
        let class = match found.and_then(|found| found.verdict) {
            _ if report.error.is_some() => Class::Unreadable,
            Some(BookVerdict::Sound) => return,
            Some(BookVerdict::Refuted) => Class::Refuted,
            _ if is_cooked => Class::SecondSolution,
            Some(BookVerdict::WeakDefence) => Class::WeakDefence,
            Some(BookVerdict::Alternatives) => Class::SecondWay,
            _ => Class::Unjudged,
        };
        let causes =
            report.warnings.iter().filter(|_| class == Class::Unjudged).chain(&report.error);
        let faults =
            faults.iter().map(|it| it.text.clone()).chain(causes.map(|it| play::sentence(it)));
        let faults = faults.chain(basis.map(|(it, engine)| basis_in_words(Some(it), engine)));
        let place = report.source.as_ref().map(|source| format!("at {source}"));
        let credit = Some(credit(report)).filter(|it| !it.is_empty() && *it != report.id);
        let name = [
            Some(
                report
                    .id
                    .parse::<u64>()
                    .map_or(report.id.clone(), |number| format!("No. {number}")),
            ),
            credit,
            place,
        ]
        .into_iter()
        .flatten();
        let diagram = puzzle.map(|puzzle| {
            let task = puzzle.study().map_or("move".into(), |it| format!("play and {}", it.name()));
            let line =
                format!("{} to {task}. {}", color_name(puzzle.solver()), play::main_line(puzzle));
            (puzzle.position().board().clone(), line.trim_end().to_owned())
        });
        let name = Vec::from_iter(name).join(", ").chars().take(300).collect();
        self.entries.push(Entry { class, name, diagram, faults: faults.collect() });
    }

    /// How many exercises it has taken.
    pub fn count(&self) -> usize {
        self.count
    }

    fn classes(&mut self) -> impl Iterator<Item = &[Entry]> {
        self.entries.sort_by_key(|entry| std::cmp::Reverse(entry.class));
        self.entries.chunk_by(|a, b| a.class == b.class)
    }

    fn headline(&self) -> String {
        let (all, sound) = (counted(self.count, "exercise"), self.count - self.entries.len());
        let judges = if self.engines.is_empty() {
            String::new()
        } else {
            format!(" Judged by {}.", listed(&self.engines))
        };
        let studies = match self.studies {
            [0, 0] => String::new(),
            [0, _] => " The verdicts on studies are proved.".into(),
            [_, 0] => " The verdicts on studies are opinions, not proofs.".into(),
            [_, proved] => {
                format!(" The verdicts on studies are opinions, but for {proved} proved.")
            }
        };
        let faulty = self.entries.len();
        format!("{all} checked: {sound} sound, {faulty} to look at.{judges}{studies}")
    }

    /// The report as plain text.
    pub fn text(&mut self) -> String {
        let mut text = printable(&self.headline()) + "\n";
        let wrap = textwrap::Options::new(92).initial_indent("    ").subsequent_indent("      ");
        let wrap = wrap.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false);
        for entries in self.classes() {
            let (heading, advice) = entries[0].class.words();
            _ = writeln!(text, "\n{heading} ({}). {advice}", entries.len());
            for entry in entries {
                _ = writeln!(text, "  {}", printable(&entry.name));
                for line in entry.diagram.iter().map(|(_, line)| line).chain(&entry.faults) {
                    _ = writeln!(text, "{}", textwrap::fill(&printable(line), &wrap));
                }
            }
        }
        text
    }

    /// The report as one web page with no script.
    pub fn html(&mut self) -> String {
        let mut page = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>Solutions checked</title>\n<style>\n{STYLE}</style>\n<h1>Solutions checked</h1>\n<p>{}</p>\n",
            escaped(&self.headline())
        );
        for entries in self.classes() {
            let (heading, advice) = entries[0].class.words();
            _ = writeln!(page, "<h2>{heading} ({})</h2>\n<p>{advice}</p>", entries.len());
            for Entry { name, diagram, faults, .. } in entries {
                let (board, line) = diagram
                    .as_ref()
                    .map_or_else(Default::default, |(board, line)| (table(board), escaped(line)));
                let faults: String =
                    faults.iter().map(|it| format!("<li>{}</li>", escaped(it))).collect();
                let name = escaped(name);
                _ = writeln!(
                    page,
                    "<article>{board}<div><h3>{name}</h3><p>{line}</p><ul>{faults}</ul></div></article>"
                );
            }
        }
        page + "</html>\n"
    }
}

fn table(board: &Board) -> String {
    let cell = |square| match board.piece_at(square) {
        // The selector keeps the black pawn from being drawn as an emoji.
        Some(man) => {
            let figures =
                man.color.fold_wb(['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']);
            format!("<td>{}\u{fe0e}", figures[man.role as usize - 1])
        }
        None => "<td>".into(),
    };
    let row = |rank| {
        "<tr>".to_owned() + &File::ALL.map(|file| cell(Square::from_coords(file, rank))).concat()
    };
    format!("<table>{}</table>", Rank::ALL.into_iter().rev().map(row).collect::<String>())
}
