//! Legality and the census, through the public interface.

mod budgets;
mod census;
mod legality;
mod signatures;

use keymove_core::{Diagram, shakmaty::Setup};

fn setup(fen: &str) -> Setup {
    Diagram::from_fen(fen).unwrap().setup
}
