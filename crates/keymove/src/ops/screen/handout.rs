//! The review of a pupil's games, as a page shows it.

use clap::Args;
use keymove_formats::{Input, Record};
use keymove_render::{Paper, reviews_pdf};
use keymove_report::{Collection, review::Review};
use keymove_words::review::{Example, Handout};
use schemars::JsonSchema;
use serde::Serialize;

use super::presentation::Posed;
use crate::{
    library::{Register, date_of},
    ops::{
        Errand, Host, Reply, RequestError,
        args::{LibraryArgs, named},
    },
};

/// A review in words.
#[derive(Serialize, JsonSchema)]
pub(in crate::ops) struct Reviewed {
    /// When it was attached.
    date: String,
    /// Whose games they are, by the name that they have.
    player: String,
    /// What it comes to, each paragraph after its label.
    findings: Vec<[String; 2]>,
    /// The titles of the table's columns.
    columns: [&'static str; 4],
    /// The table: by theme, by phase, and in all.
    tables: Vec<Vec<[String; 4]>>,
    /// What to work on.
    lessons: Vec<Advice>,
    /// What the figures rest on.
    footnote: String,
    /// The collection of what the pupil has missed or allowed, in these games and in earlier ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    own: Option<Collection>,
}

/// One thing to work on.
#[derive(Serialize, JsonSchema)]
struct Advice {
    heading: String,
    /// Why, and how.
    text: String,
    examples: Vec<OwnPosition>,
}

/// A position from one of the pupil's games.
#[derive(Serialize, JsonSchema)]
struct OwnPosition {
    posed: Posed,
    question: String,
    /// The game.
    credit: String,
    /// The answer, and then what else is worth knowing.
    solution: Vec<String>,
}

impl OwnPosition {
    fn of(example: Example, review: &Review) -> Option<Self> {
        let record = Record::from_report(review.moments.get(example.moment)?.clone());
        let posed = Posed::of(&record.report, record.puzzle()?);
        Some(Self {
            posed,
            question: example.task,
            credit: example.credit,
            solution: example.solution,
        })
    }
}

/// The latest review of a pupil's games.
#[derive(Args)]
pub(in crate::ops) struct ShowReview {
    /// The pupil
    #[arg(long, value_name = "NAME")]
    pupil: String,
    /// Give it as a PDF on this paper, with the answers at its end
    #[arg(long, value_name = "PAPER", ignore_case = true, value_parser = named::<Paper>(&["a4", "letter"]))]
    pdf: Option<Paper>,
    #[command(flatten)]
    library: LibraryArgs,
}

impl Errand for ShowReview {
    fn run(&self, _: Vec<Input>, host: &Host) -> Result<Reply, RequestError> {
        let library = self.library.open_existing(&[], host)?;
        let pupil = Register::of(&library).find(&self.pupil)?;
        let name = library.own_collection(pupil.id)?;
        let own = library.collections()?.into_iter().find(|it| Some(&it.name) == name.as_ref());
        let latest = library.latest_review(pupil.id, true)?;
        if let Some(paper) = self.pdf {
            let (_, review) =
                latest.ok_or(RequestError::Option("the pupil has no review".into()))?;
            let pdf = reviews_pdf(&[review], paper, &host.budget());
            let pdf = Some(pdf.map_err(|error| RequestError::Option(error.to_string()))?);
            return Ok(Reply { pdf, ..Reply::default() });
        }
        let reviewed = latest.map(|(time, review)| {
            let Handout { findings, columns, tables, lessons, footnote, .. } = Handout::of(&review);
            let lessons = lessons.into_iter().map(|lesson| Advice {
                heading: lesson.heading,
                text: lesson.text,
                examples: lesson
                    .examples
                    .into_iter()
                    .filter_map(|it| OwnPosition::of(it, &review))
                    .collect(),
            });
            Reviewed {
                date: date_of(time),
                findings: findings.into_iter().map(|(label, text)| [label.into(), text]).collect(),
                columns,
                tables,
                lessons: lessons.collect(),
                footnote,
                own,
                player: review.player,
            }
        });
        Ok(Reply::for_a_page(reviewed))
    }
}
