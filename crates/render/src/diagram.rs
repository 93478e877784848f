//! Pictures of positions.

use keymove_core::notation;
use keymove_formats::{Record, Wording};

use crate::{
    DrawError, Orientation,
    board::{ON_SCREEN, View},
    svg::{Align, Svg, Type},
};

const BOARD: f32 = 360.0;
const MARGIN: f32 = 32.0;
const CAPTION: f32 = 48.0;

/// How diagrams are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagrams {
    /// The width of each in pixels, with its margins.
    pub size: u16,
    /// Whose side is at the bottom.
    pub orientation: Orientation,
    /// Whether the line's first move gets an arrow.
    pub shows_solution: bool,
    /// Whether the task and the credit stand below. Several diagrams always have them, with numbers.
    pub has_caption: bool,
}

impl Default for Diagrams {
    fn default() -> Self {
        Self {
            size: 424,
            orientation: Orientation::Solver,
            shows_solution: false,
            has_caption: false,
        }
    }
}

impl Diagrams {
    /// One picture of the records' boards, in rows.
    pub fn svg(&self, records: &[Record]) -> String {
        let views = records.iter().filter_map(|one| Some((one, View::of(one, self.orientation)?)));
        let views: Vec<_> = views.collect();
        let (count, mut svg) = (views.len().max(1), Svg::default());
        let columns = if count == 4 { 2 } else { count.min(3) };
        let has_caption = self.has_caption || count > 1;
        let width = BOARD + 2.0 * MARGIN;
        let height = width - MARGIN / 2.0 + if has_caption { CAPTION } else { 0.0 };
        for (at, (record, mut view)) in views.into_iter().enumerate() {
            let x = (at % columns) as f32 * width + MARGIN;
            let y = (at / columns) as f32 * height + MARGIN / 2.0;
            let first = record.puzzle().and_then(|puzzle| puzzle.line().first());
            view.arrow = first.filter(|_| self.shows_solution).map(|&m| notation::squares(m));
            view.draw(&mut svg, (x, y), BOARD, &ON_SCREEN);
            let Wording { task, credit, .. } = Wording::of(record);
            let task = if count > 1 { format!("{}. {task}", at + 1) } else { task };
            let lines =
                [(task, Type::new(18.0).bold(), 46.0), (credit, Type::new(14.0).grey(), 66.0)];
            for (text, style, below) in lines.into_iter().filter(|_| has_caption) {
                for line in style.wrap(&text, BOARD + MARGIN, 1) {
                    svg.text(
                        x + BOARD / 2.0,
                        y + BOARD + below,
                        style.aligned(Align::Middle),
                        &line,
                    );
                }
            }
        }
        let whole = (columns as f32 * width, count.div_ceil(columns) as f32 * height);
        svg.document(whole, f32::from(self.size.max(16)) / width)
    }

    /// [`Self::svg`] as PNG.
    pub fn png(&self, records: &[Record]) -> Result<Vec<u8>, DrawError> {
        crate::convert::png(self.svg(records))
    }
}
