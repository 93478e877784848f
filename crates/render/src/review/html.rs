//! Reviews as one web page.

use keymove_report::review::Review;
use keymove_words::review::{Example, Handout, Lesson};

use super::with_view;
use crate::{
    Paper,
    board::ON_SCREEN,
    paper::web_page,
    svg::{Svg, escaped},
};

const STYLE: &str = include_str!("review.css");

pub(super) fn document(reviews: &[Review], title: &str, paper: Paper) -> String {
    web_page(title, STYLE, paper, &String::from_iter(reviews.iter().map(review)))
}

fn review(review: &Review) -> String {
    let words = Handout::of(review);
    let finding =
        |(label, text): &(&str, String)| format!("<dt>{label}</dt><dd>{}</dd>\n", escaped(text));
    let row = |[name, cells @ ..]: &[String; 4]| {
        let cells = cells.iter().map(|cell| format!("<td>{}</td>", escaped(cell)));
        format!("<tr><th scope=\"row\">{}</th>{}</tr>\n", escaped(name), String::from_iter(cells))
    };
    let body = |rows: &Vec<[String; 4]>| {
        format!("<tbody>\n{}</tbody>", String::from_iter(rows.iter().map(row)))
    };
    let titles =
        String::from_iter(words.columns.map(|title| format!("<th scope=\"col\">{title}</th>")));
    let table = format!(
        "<table><thead><tr>{titles}</tr></thead>{}</table>\n",
        String::from_iter(words.tables.iter().map(body))
    );
    format!(
        "<main>\n<h1>{}</h1>\n<dl>\n{}</dl>\n{}{}<footer>{}</footer>\n</main>\n",
        escaped(&words.title),
        String::from_iter(words.findings.iter().map(finding)),
        if words.tables.is_empty() { "" } else { &table },
        String::from_iter(words.lessons.iter().map(|it| lesson(review, it))),
        escaped(&words.footnote),
    )
}

fn lesson(review: &Review, lesson: &Lesson) -> String {
    let article = |example: &Example| {
        let mut board = Svg::default();
        with_view(review, example, |view| view.draw(&mut board, (22.0, 2.0), 360.0, &ON_SCREEN));
        let solution = example.solution.iter().map(|text| format!("<p>{}</p>", escaped(text)));
        format!(
            "<article><svg viewBox=\"0 0 412 386\" role=\"img\" aria-label=\"Diagram {number}: {}\">{}</svg>\
             <p><b>{number}</b> {}</p><p class=\"credit\">{}</p><details><summary>Solution</summary>{}</details></article>\n",
            escaped(&example.fen),
            board.shapes(),
            escaped(&example.task),
            escaped(&example.credit),
            String::from_iter(solution),
            number = example.number,
        )
    };
    format!(
        "<section><h2>{}</h2><p>{}</p>\n<div>\n{}</div></section>\n",
        escaped(&lesson.heading),
        escaped(&lesson.text),
        String::from_iter(lesson.examples.iter().map(article)),
    )
}
