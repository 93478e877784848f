//! A worksheet as one web page.

use keymove_core::{Budget, Stopped};

use super::{Item, Paper, Sheet};
use crate::{
    board::{ON_SCREEN, pieces},
    svg::{Svg, escaped},
};

const STYLE: &str = include_str!("sheet.css");

pub(super) fn document(
    sheet: &Sheet,
    items: &[Item],
    footnote: &str,
    budget: &Budget,
) -> Result<String, Stopped> {
    let (columns, rows) = sheet.per_page.grid();
    let mut articles = Vec::with_capacity(items.len());
    for (number, item) in (1..).zip(items) {
        budget.check_interrupt()?;
        articles.push(article(number, item, sheet.shows_solutions));
    }
    let page = |articles: &[String]| format!("<section>\n{}</section>\n", articles.concat());
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n\
         <style>\n{STYLE}:root {{ --columns: {columns}; --rows: {rows}; }}\n@page {{ size: {paper}; }}\n</style>\n\
         <svg class=\"pieces\" aria-hidden=\"true\">{pieces}</svg>\n\
         <h1>{title}</h1>\n<main>\n{pages}</main>\n<footer>{footnote}</footer>\n</html>\n",
        title = escaped(&sheet.title),
        paper = if sheet.paper == Paper::A4 { "A4" } else { "letter" },
        pieces = pieces(),
        pages = articles.chunks(columns * rows).map(page).collect::<String>(),
        footnote = escaped(footnote),
    ))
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
