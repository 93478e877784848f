//! The models with a head: their arithmetic, and what they make of bare positions.

use keymove_core::{
    Puzzle, notation,
    shakmaty::{CastlingMode, Chess, Color, Position, Role, Setup, Square},
};
use keymove_rating::{Calibration, Kernel, Model, Prediction, Shipped};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const HEADED: [Shipped; 2] = [Shipped::Default, Shipped::Fast];

fn predict(which: Shipped, kernel: Kernel, puzzles: &[Puzzle]) -> Vec<Prediction> {
    let model = Model::shipped(which, kernel).unwrap();
    model.predict(&Vec::from_iter(puzzles)).into_iter().map(Option::unwrap).collect()
}

fn from_games() -> Vec<Puzzle> {
    let puzzle = |row: &str| {
        let cells: Vec<&str> = row.split(',').collect();
        Puzzle::from_text(cells[1], cells[2]).unwrap().after_setup_move()
    };
    include_str!("golden/puzzles.csv").lines().skip(1).map(puzzle).collect()
}

/// Up to six men anywhere, of whom the side to move can mate.
fn random_mates_in_one(count: usize) -> Vec<Puzzle> {
    let mut dice = Pcg64::seed_from_u64(6);
    let draw = || {
        let mut setup = Setup::empty();
        let others = Vec::from_iter(
            (0..dice.random_range(1..=4))
                .map(|_| Role::ALL[dice.random_range(0..5)].of(Color::from_white(dice.random()))),
        );
        for man in others.into_iter().chain(Color::ALL.map(Color::king)) {
            setup.board.set_piece_at(Square::new(dice.random_range(0..64)), man);
        }
        let position: Chess = setup.position(CastlingMode::Standard).ok()?;
        let mut moves = position.legal_moves().into_iter();
        let mate = moves.find(|&m| notation::after(&position, m).is_checkmate())?;
        let mut puzzle = Puzzle::new(position);
        puzzle.set_line(vec![mate]).ok().map(|()| puzzle)
    };
    std::iter::repeat_with(draw).flatten().take(count).collect()
}

#[test]
fn the_built_in_models_know_their_names() {
    for which in Shipped::ALL {
        assert_eq!(Model::shipped(which, Kernel::fastest()).unwrap().name(), which.name());
        assert_eq!(Shipped::named(which.name()), Some(which));
    }
}

#[test]
fn bare_mates_in_one_are_easy_and_mostly_marked() {
    for which in HEADED {
        let found = predict(which, Kernel::fastest(), &random_mates_in_one(200));
        let mut ratings = Vec::from_iter(found.iter().map(|it| it.rating));
        ratings.sort_by(f32::total_cmp);
        let (median, ninth_decile) = (ratings[100], ratings[180]);
        assert!(median < 1050.0 && ninth_decile < 1300.0, "{which:?}: {median}, {ninth_decile}");
        assert!(found.iter().filter(|it| it.is_unlike).count() > 130, "{which:?}");
    }
}

#[test]
fn eight_bits_stay_near_the_plain_kernel_and_every_processor_agrees() {
    let puzzles = [&from_games()[3..6], &random_mates_in_one(2)].concat();
    for which in HEADED {
        let fastest = predict(which, Kernel::fastest(), &puzzles);
        for kernel in Kernel::available() {
            let tolerance = if kernel.name() == "plain" { 40.0 } else { 0.0 };
            for (found, expected) in predict(which, kernel, &puzzles).iter().zip(&fastest) {
                let error = (found.rating - expected.rating).abs();
                assert!(error <= tolerance, "{which:?} on {}: off by {error}", kernel.name());
            }
        }
    }
}

#[test]
fn a_rating_is_the_mean_of_its_moves_whatever_its_neighbours() {
    let puzzles = [from_games(), random_mates_in_one(6)].concat();
    for which in HEADED {
        let model = Model::shipped(which, Kernel::fastest()).unwrap();
        for (puzzle, found) in puzzles.iter().zip(predict(which, Kernel::fastest(), &puzzles)) {
            let mean: f32 = found.moves.iter().map(|m| m.weight * m.rating).sum();
            assert!((mean - found.rating).abs() < 0.1);
            assert_eq!(model.predict(&[puzzle]), [Some(found)]);
        }
    }
}

#[test]
fn a_head_fitted_to_a_bare_network_reads_that_network_beneath_a_model() {
    let puzzles = &from_games()[3..];
    for which in HEADED {
        let bare = which.in_first_release();
        let head = format!(r#"{{"model": "{}", "weights": [9, -9, 9]}}"#, bare.name());
        let stored =
            Calibration::from_json(&format!(r#"{{"format": 1, "head": {head}}}"#)).unwrap();
        assert!(stored.suits(which.name()).is_ok());
        let [now, then] = [which, bare].map(|which| predict(which, Kernel::fastest(), puzzles));
        for (puzzle, (now, then)) in puzzles.iter().zip(now.iter().zip(&then)) {
            let [now, then] = [now, then].map(|found| stored.rating("", puzzle, found).value);
            assert!((now - then).abs() < 25, "{which:?}: {now} for {then}");
        }
    }
}
