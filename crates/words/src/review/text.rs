//! A review for the terminal.

use super::Handout;
use crate::{Palette, page::Page};

impl Handout {
    /// The whole of it, with each example as a FEN.
    pub fn text(&self, palette: Palette) -> String {
        let mut page = Page::new(palette);
        page.line(&palette.strong(&self.title));
        page.line("");
        self.findings.iter().for_each(|(label, words)| page.paragraph(label, words));
        let row = |[name, cells @ ..]: [&str; 4]| {
            format!("{name:<24}{}", String::from_iter(cells.map(|cell| format!("{cell:>18}"))))
        };
        for (at, table) in self.tables.iter().enumerate() {
            page.line("");
            if at == 0 {
                page.line(&palette.strong(&row(self.columns)));
            }
            table.iter().for_each(|cells| page.line(&row(cells.each_ref().map(String::as_str))));
        }
        for lesson in &self.lessons {
            page.line("");
            page.line(&palette.strong(&lesson.heading));
            page.paragraph("", &lesson.text);
            for example in &lesson.examples {
                page.line("");
                page.paragraph(&format!("{:>11}", example.number), &example.credit);
                page.item("", &example.fen);
                page.paragraph("", &example.solution.join(" "));
            }
        }
        page.line("");
        page.line(&self.footnote);
        page.into_text()
    }
}
