//! What every printed document shares: its pages in points, and the frame of its web page.

use keymove_core::{Budget, Stopped};

use crate::{
    Paper,
    board::pieces,
    svg::{Align, Svg, Type, escaped},
};

pub(crate) const MARGIN: f32 = 42.0;
/// Where the body starts below the top of the page, and ends above its bottom.
pub(crate) const TOP: f32 = 78.0;
pub(crate) const BOTTOM: f32 = 46.0;
pub(crate) const LEADING: f32 = 1.32;

pub(crate) struct Pages {
    pub width: f32,
    pub height: f32,
    pub done: Vec<Svg>,
}

impl Pages {
    pub fn new(paper: Paper) -> Self {
        let (width, height) = if paper == Paper::A4 { (595.0, 842.0) } else { (612.0, 792.0) };
        Self { width, height, done: Vec::new() }
    }

    /// An empty page with its heading.
    pub fn headed(&self, title: &str, aside: &str) -> Svg {
        let (mut svg, large, small) =
            (Svg::default(), Type::new(16.0).bold(), Type::new(10.0).grey());
        let (length, rule) = (self.width - 2.0 * MARGIN, TOP - 14.0);
        let room = length - small.width(aside) - 12.0;
        let large = Type::new((16.0 * (room - 16.0) / large.width(title)).clamp(10.0, 16.0)).bold();
        large
            .wrap(title, room, 1)
            .iter()
            .for_each(|line| svg.text(MARGIN, rule - 8.0, large, line));
        svg.text(self.width - MARGIN, rule - 8.0, small.aligned(Align::End), aside);
        svg.add(format_args!(
            "<path d=\"M{MARGIN} {rule}h{length}\" stroke=\"#222\" stroke-width=\".8\"/>"
        ));
        svg
    }

    /// Each page as an SVG document, with `footnote` and its number at the foot.
    pub fn finish(self, footnote: &str, budget: &Budget) -> Result<Vec<String>, Stopped> {
        let Self { width, height, done } = self;
        let (count, small) = (done.len(), Type::new(7.5).grey());
        let finish = |(at, mut svg): (usize, Svg)| {
            budget.check_interrupt()?;
            let (y, number) = (height - 28.0, format!("{} / {count}", at + 1));
            small
                .wrap(footnote, width - 160.0, 1)
                .iter()
                .for_each(|line| svg.text(MARGIN, y, small, line));
            svg.text(width - MARGIN, y, small.aligned(Align::End), &number);
            Ok(svg.document((width, height), 1.0))
        };
        done.into_iter().enumerate().map(finish).collect()
    }
}

/// One HTML file with no script, in which `body` may draw boards.
pub(crate) fn web_page(title: &str, style: &str, paper: Paper, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n\
         <style>\n{style}@page {{ size: {paper}; }}\n</style>\n\
         <svg class=\"pieces\" aria-hidden=\"true\">{pieces}</svg>\n{body}</html>\n",
        title = escaped(title),
        paper = if paper == Paper::A4 { "A4" } else { "letter" },
        pieces = pieces(),
    )
}
