//! A worksheet's pages, measured in points.

use keymove_core::{Budget, Stopped};

use super::{Item, Part, Parts, Sheet};
use crate::{
    board::ON_PAPER,
    paper::{BOTTOM, LEADING, MARGIN, Pages, TOP},
    svg::{Align, Svg, Type},
};

pub(super) fn pages(
    sheet: &Sheet,
    parts: &Parts,
    footnote: &str,
    budget: &Budget,
) -> Result<Vec<String>, Stopped> {
    let mut pages = Pages::new(sheet.paper);
    for (part, items) in parts {
        pages.add_puzzles(sheet, part, items, budget)?;
    }
    if sheet.shows_solutions || pages.done.is_empty() {
        pages.add_solutions(&sheet.title, parts, budget)?;
    }
    pages.finish(footnote, budget)
}

/// The board, and under it the number, the task, the hint, the credit, and lines to write on if they fit.
fn puzzle(
    svg: &mut Svg,
    number: usize,
    (item, has_hints): (&Item, bool),
    (x, y): (f32, f32),
    (width, height): (f32, f32),
) {
    let size = if width < 200.0 { 8.5 } else { 10.0 };
    let (heading, small) = (Type::new(size), Type::new(size - 2.2).grey());
    let hint = Type::new(size - 1.5);
    let below = 22.0 + size + LEADING * (small.size + if has_hints { hint.size } else { 0.0 });
    let board = (width * 0.84).min(height - below - 10.0);
    let (left, top) = (x + (width - board) / 2.0, y + 2.0);
    item.view.draw(svg, (left, top), board, &ON_PAPER);

    let (number, mut baseline) = (number.to_string(), top + board * 1.06 + 3.0 + size);
    let indent = heading.bold().width(&number) + 0.6 * size;
    let room = (width + board) / 2.0 - indent - 6.0;
    // A long task is set smaller before it is cut.
    let task = Type::new((size * (room - size) / heading.width(&item.words.task)).clamp(6.0, size));
    svg.text(left, baseline, heading.bold(), &number);
    let credit = [&*item.rating, &*item.words.credit].into_iter().filter(|it| !it.is_empty());
    let credit = Vec::from_iter(credit).join(" · ");
    for (at, (style, text)) in
        [(task, &item.words.task), (hint, &item.words.hint), (small, &credit)]
            .into_iter()
            .enumerate()
    {
        for line in style.wrap(text, room, 1).iter().filter(|line| !line.is_empty()) {
            baseline += if at == 0 { 0.0 } else { LEADING * style.size };
            svg.text(left + indent, baseline, style, line);
        }
    }
    let rules = (1..4).map(|rule| top + board + below + 20.0 * rule as f32);
    for rule in rules.take_while(|&rule| rule < y + height - 12.0) {
        svg.add(format_args!(
            "<path d=\"M{left} {rule}h{board}\" stroke=\"#bbb\" stroke-width=\".5\"/>"
        ));
    }
}

impl Pages {
    fn add_puzzles(
        &mut self,
        sheet: &Sheet,
        part: &Part,
        items: &[Item],
        budget: &Budget,
    ) -> Result<(), Stopped> {
        const LONGEST_NAME: usize = 48;
        let (columns, rows) = sheet.per_page.grid();
        let cell = (
            (self.width - 2.0 * MARGIN) / columns as f32,
            (self.height - TOP - BOTTOM) / rows as f32,
        );
        // The end of a long name is kept, since the sheet's number is there.
        let owner = part
            .owner
            .map(|it| &it[it.char_indices().nth_back(LONGEST_NAME).map_or(0, |it| it.0)..]);
        for (page, some) in items.chunks(columns * rows).enumerate() {
            budget.check_interrupt()?;
            let blank = if page == 0 { "Name  ____________________" } else { "" };
            let mut svg = self.headed(part.title, owner.unwrap_or(blank));
            for (at, item) in some.iter().enumerate() {
                let corner =
                    (MARGIN + (at % columns) as f32 * cell.0, TOP + (at / columns) as f32 * cell.1);
                let number = page * columns * rows + at + 1;
                puzzle(&mut svg, number, (item, sheet.shows_hints), corner, cell);
            }
            self.done.push(svg);
        }
        Ok(())
    }

    /// In two columns, with no solution split between them.
    fn add_solutions(
        &mut self,
        title: &str,
        parts: &Parts,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        const GUTTER: f32 = 22.0;
        const NUMBER: f32 = 24.0;
        const MOST_LINES: usize = 48;
        let width = (self.width - 2.0 * MARGIN - GUTTER) / 2.0;
        let (mut svg, mut column, mut y) = (self.headed(title, "Solutions"), 0, TOP);
        let numbered =
            parts.iter().flat_map(|(part, items)| (1..).zip(items).map(move |it| (part, it)));
        for (part, (number, item)) in numbered {
            budget.check_interrupt()?;
            let lines = solution_lines(item, width - NUMBER);
            let lines = &lines[..lines.len().min(MOST_LINES)];
            let height: f32 = lines.iter().map(|(_, style, _)| LEADING * style.size).sum();
            let (heading, large) = (part.heading(title), Type::new(11.0).bold());
            let above = if number == 1 { 2.0 * large.size } else { 0.0 };
            if y + height + if heading.is_empty() { 0.0 } else { above } > self.height - BOTTOM {
                (column, y) = (1 - column, TOP);
                if column == 0 {
                    self.done.push(std::mem::replace(&mut svg, self.headed(title, "Solutions")));
                }
            }
            let x = MARGIN + column as f32 * (width + GUTTER) + NUMBER;
            // Each column says whose solutions it has.
            if !heading.is_empty() && (number == 1 || y == TOP) {
                let style = if number == 1 { large } else { Type::new(8.3).grey() };
                let line = style.wrap(&heading, width, 1).concat();
                svg.text(x - NUMBER, y + LEADING * style.size, style, &line);
                y += 2.0 * style.size;
            }
            let mark = Type::new(9.5).bold().aligned(Align::End);
            svg.text(x - 7.0, y + LEADING * mark.size, mark, &format!("{number}"));
            for (indent, style, text) in lines {
                y += LEADING * style.size;
                svg.text(x + indent, y, *style, text);
            }
            y += 9.0;
        }
        self.done.push(svg);
        Ok(())
    }
}

/// Each line with its indentation and its type.
fn solution_lines(item: &Item, width: f32) -> Vec<(f32, Type, String)> {
    let mut lines = Vec::new();
    for (at, (depth, row)) in item.words.solution.iter().enumerate() {
        let style = if at == 0 { Type::new(9.5).bold() } else { Type::new(8.8) };
        let (indent, hang) = (9.0 * *depth.min(&6) as f32, if at == 0 { 0.0 } else { 12.0 });
        let wrapped = style.wrap(row, width - indent - hang, 12).into_iter().enumerate();
        lines.extend(wrapped.map(|(at, line)| (indent + hang * at.min(1) as f32, style, line)));
    }
    let prose = Type::new(8.3).grey();
    if lines.is_empty() {
        lines.push((0.0, Type::new(9.5).grey(), "No solution is given.".into()));
    }
    let plain = Type::new(8.8);
    lines.extend(
        plain
            .wrap(&item.words.idea, width, 12)
            .into_iter()
            .filter(|it| !it.is_empty())
            .map(|it| (0.0, plain, it)),
    );
    for note in &item.words.notes {
        let wrapped = prose.wrap(note, width - 8.0, 6).into_iter().enumerate();
        lines.extend(wrapped.map(|(at, line)| (8.0 * at.min(1) as f32, prose, line)));
    }
    let remarks = prose.wrap(&item.words.remarks.join(" "), width, 12);
    lines.extend(remarks.into_iter().map(|line| (0.0, prose, line)));
    lines
}
