//! A meaningful tree, growing from left to right.

use std::fmt::Write;

use keymove_core::{
    notation,
    shakmaty::{Chess, Position},
};
use keymove_report::{Tree, TreeNode};

use crate::svg::escaped;

const COLUMN: usize = 168;
const ROW: usize = 26;
const BOX: (usize, usize) = (140, 21);
const MARGIN: (usize, usize) = (28, 62);
const SOLVER: &str = "#d9ebf7";
const OPPONENT: &str = "#fbe6d4";

/// The tree of `position` as SVG. Each move has its score for the solver.
pub fn tree_svg(position: &Chess, tree: &Tree) -> String {
    let mut drawing = Drawing::default();
    drawing.branch(position, &tree.moves, 0);
    let (width, height) =
        (2 * MARGIN.0 + drawing.columns.max(4) * COLUMN, MARGIN.1 + (drawing.rows + 1) * ROW);
    let class = tree.class.map_or(String::new(), |class| format!(": {}", class.name()));
    let cut = if tree.truncated { "; … was not searched" } else { "" };
    let legend = format!(
        "{} at depth {}. Blue: the solver's winning moves; orange: the best defences{cut}.",
        escaped(&tree.engine),
        tree.depth
    );
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
         <text x=\"{x}\" y=\"26\" font-size=\"17\">Meaningful tree{class}</text>\n\
         <text x=\"{x}\" y=\"46\" font-size=\"12\" fill=\"#555\">{legend}</text>\n{}</svg>\n",
        drawing.shapes,
        x = MARGIN.0,
    )
}

#[derive(Default)]
struct Drawing {
    shapes: String,
    rows: usize,
    columns: usize,
}

impl Drawing {
    /// Draws `nodes` from the present row down. A first reply stays on its parent's row.
    fn branch(&mut self, position: &Chess, nodes: &[TreeNode], ply: usize) {
        let (x, top) = (MARGIN.0 + ply * COLUMN, MARGIN.1 + self.rows * ROW);
        for (node, played) in
            nodes.iter().filter_map(|node| Some((node, node.played.to_move(position)?)))
        {
            let y = MARGIN.1 + self.rows * ROW;
            let (fill, middle, text_y) = ([SOLVER, OPPONENT][ply % 2], BOX.1 / 2, y + 15);
            let (name, cut) =
                (notation::numbered(position, played), if node.cut { " …" } else { "" });
            // Writing to a string cannot fail.
            let _ = writeln!(
                self.shapes,
                "<rect x=\"{x}\" y=\"{y}\" width=\"{}\" height=\"{}\" rx=\"4\" fill=\"{fill}\"/>\
                 <text x=\"{}\" y=\"{text_y}\">{name}{cut}</text>\
                 <text x=\"{}\" y=\"{text_y}\" font-size=\"11\" fill=\"#555\" text-anchor=\"end\">{}</text>",
                BOX.0,
                BOX.1,
                x + 6,
                x + BOX.0 - 5,
                escaped(&node.score),
            );
            if ply > 0 {
                let gap = COLUMN - BOX.0;
                let _ = writeln!(
                    self.shapes,
                    "<path d=\"M{} {}h{}V{}H{x}\" fill=\"none\" stroke=\"#888\"/>",
                    x - gap,
                    top + middle,
                    gap / 2,
                    y + middle
                );
            }
            self.columns = self.columns.max(ply + 1);
            let rows = self.rows;
            let mut after = position.clone();
            after.play_unchecked(played);
            self.branch(&after, &node.replies, ply + 1);
            self.rows = self.rows.max(rows + 1);
        }
    }
}
