//! Keymove's pictures.
//!
//! ```
//! use keymove_render::{Mark, Plot};
//!
//! let plot = Plot::new("Squares", "n", "n × n").with("squares", Mark::Line, [(1.0, 1.0), (2.0, 4.0)]);
//! assert!(plot.svg()?.starts_with("<svg"));
//! # Ok::<(), keymove_render::PlotError>(())
//! ```

mod plot;
mod tree;

pub use plot::{Mark, Plot, PlotError};
pub use tree::tree_svg;
