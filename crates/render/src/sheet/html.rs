//! A worksheet as one web page.

use keymove_core::{Budget, Stopped};

use super::{Item, Parts, Sheet};
use crate::{
    board::ON_SCREEN,
    paper::web_page,
    svg::{Svg, escaped},
};

const STYLE: &str = include_str!("sheet.css");

pub(super) fn document(
    sheet: &Sheet,
    parts: &Parts,
    footnote: &str,
    budget: &Budget,
) -> Result<String, Stopped> {
    let (columns, rows) = sheet.per_page.grid();
    let page = |articles: &[String]| format!("<section>\n{}</section>\n", articles.concat());
    let mut body = String::new();
    for (part, items) in parts {
        let mut articles = Vec::with_capacity(items.len());
        for (number, item) in (1..).zip(items) {
            budget.check_interrupt()?;
            articles.push(article(number, item, sheet.shows_solutions));
        }
        body += &format!(
            "<h1>{}{}</h1>\n<main>\n{}</main>\n",
            escaped(part.title),
            String::from_iter(part.owner.map(|it| format!(" <small>{}</small>", escaped(it)))),
            articles.chunks(columns * rows).map(page).collect::<String>(),
        );
    }
    body += &format!("<footer>{}</footer>\n", escaped(footnote));
    let style = format!("{STYLE}:root {{ --columns: {columns}; --rows: {rows}; }}\n");
    Ok(web_page(&sheet.title, &style, sheet.paper, &body))
}

fn article(number: usize, item: &Item, shows_solution: bool) -> String {
    let (words, mut board) = (&item.words, Svg::default());
    item.view.draw(&mut board, (22.0, 2.0), 360.0, &ON_SCREEN);
    let row = |(depth, row): &(usize, String)| {
        format!("<p class=\"moves\" style=\"margin-left:{depth}em\">{}</p>", escaped(row))
    };
    let paragraph = |class: &str, text: &str| match text {
        "" => String::new(),
        _ => format!("<p class=\"{class}\">{}</p>", escaped(text)),
    };
    let solution = format!(
        "<details><summary>Solution</summary>{}{}{}{}</details>",
        words.solution.iter().map(row).collect::<String>(),
        paragraph("idea", &words.idea),
        words.notes.iter().map(|note| paragraph("note", note)).collect::<String>(),
        paragraph("note", &words.remarks.join(" "))
    );
    format!(
        "<article><svg viewBox=\"0 0 412 386\" role=\"img\" aria-label=\"Diagram {number}\">{board}</svg>\
         <h2><b>{number}</b> {task} <small>{rating}</small></h2>\
         {hint}<p class=\"credit\">{credit}</p>{solution}</article>\n",
        hint = paragraph("hint", &words.hint),
        task = escaped(&words.task),
        rating = item.rating,
        board = board.shapes(),
        credit = escaped(&words.credit),
        solution = if shows_solution { &solution } else { "" },
    )
}
