//! The meaningful tree, and its classifier.

use keymove_core::shakmaty::Position;
use keymove_report::{Attribute, Tree};
use keymove_tactics::tree::{ClassLimits, Classifier, ClassifierError, TreeOptions, grow};

use crate::{Scripted, puzzle};

/// The worked example of Stoiljkovikj, Bratko and Guid (2015, table 2) has these first three moves,
/// scores and distances. Its position is not known, so this one is made to fit them.
const FEN: &str = "q5k1/5ppp/8/4r3/8/8/P4bPP/1R2R2K b - - 0 1";
#[rustfmt::skip]
const LINES: [(&str, i32); 13] = [
    ("Re8", 284),
    ("Re8 Red1", -308),
    ("Re8 Red1 Bd4", 283),
    ("Re8 Red1 Bd4 Rb5", -330), ("Re8 Red1 Bd4 Rb5 Bf6", 314),
    ("Re8 Red1 Bd4 Rb4", -341), ("Re8 Red1 Bd4 Rb4 Ba7", 339),
    ("Re8 Red1 Bd4 Rb3", -341), ("Re8 Red1 Bd4 Rb3 Qa4", 334),
    ("Re8 Red1 Bd4 Rd3", -346), ("Re8 Red1 Bd4 Rd3 Ba7", 341),
    ("Re8 Red1 Bd4 Rf1", -361), ("Re8 Red1 Bd4 Rf1 Qa4", 368),
];

fn example(options: &TreeOptions, more: &[(&str, i32)]) -> Tree {
    grow(&mut Scripted::new(FEN, &[&LINES, more].concat(), 0).analyst(), &puzzle(FEN, ""), options)
        .unwrap()
}

fn values(tree: &Tree, name: &str) -> Vec<f64> {
    match &tree.attributes[name] {
        Attribute::One(value) => vec![*value],
        Attribute::PerPly(values) => values.clone(),
    }
}

#[test]
fn the_worked_example_has_its_attributes() {
    let tree = example(&TreeOptions::default(), &[]);
    let legal =
        |line: &str| puzzle(FEN, line).positions().pop().unwrap().legal_moves().len() as f64;
    let last: f64 = LINES[3..].iter().step_by(2).map(|(line, _)| legal(line)).sum();
    let possible = [legal(""), legal("Re8"), legal("Re8 Red1"), legal("Re8 Red1 Bd4"), last];
    let meaningful = [1.0, 1.0, 1.0, 5.0, 5.0];
    let ratios: Vec<f64> = meaningful
        .iter()
        .zip(possible)
        .map(|(kept, all)| (1000.0 * kept / all).round() / 1000.0)
        .collect();
    let expected: [(&str, &[f64]); 20] = [
        ("meaningful", &meaningful),
        ("possible_moves", &possible),
        ("all_possible_moves", &[possible.iter().sum()]),
        ("branching", &[1.0, 1.0, 1.0, 5.0, 1.0]),
        ("average_branching", &[1.8]),
        ("narrow_solution", &[1.0, 1.0, 1.0, 0.0, 5.0]),
        ("all_narrow_solutions", &[8.0]),
        ("tree_size", &[13.0]),
        ("move_ratio", &ratios),
        ("seemingly_good", &[0.0]),
        ("distance", &[3.0, 1.0, 2.0, 13.0, 16.0]),
        ("sum_distance", &[35.0]),
        ("average_distance", &[2.692]),
        ("pieces", &[1.0, 1.0, 1.0, 2.0, 2.0]),
        ("all_pieces_involved", &[5.0]),
        ("piece_value_ratio", &[1.538]),
        ("winning_no_checkmate", &[1.0]),
        ("best_move_value", &[284.0]),
        ("average_best_move", &[339.2]),
        ("men", &[13.0]),
    ];
    expected
        .iter()
        .for_each(|(name, expected)| assert_eq!(values(&tree, name), *expected, "{name}"));
    assert_eq!((tree.attributes.len(), tree.features().len(), tree.truncated), (20, 48, false));
}

#[test]
fn the_thresholds_and_the_cap_are_settable() {
    let with = |change: fn(&mut TreeOptions)| {
        let mut options = TreeOptions::default();
        change(&mut options);
        example(&options, &[])
    };
    assert_eq!(
        values(&with(|options| options.margin = 11), "meaningful"),
        [1.0, 1.0, 1.0, 3.0, 3.0]
    );
    assert_eq!(
        values(&with(|options| options.winning = 283), "meaningful"),
        [1.0, 1.0, 0.0, 0.0, 0.0]
    );
    let capped = with(|options| options.node_cap = 2);
    assert_eq!((values(&capped, "meaningful")[4], capped.truncated), (5.0, true));
    assert_eq!(
        capped.moves[0].replies[0].replies[0].replies.iter().filter(|node| node.cut).count(),
        3
    );
}

#[test]
fn a_move_that_only_one_reply_meets_is_seemingly_good() {
    let more = [
        ("Bxe1 Rb8+", -250),
        ("Bxe1 h3", -300),
        ("Rxe1+ Rxe1", 0),
        ("Qe8 Rxe5", 50),
        ("Qe8 Rf1", -250),
        ("Qe4 Rxe4", 300),
        ("Qe4 Rb8+", 200),
    ];
    let tree = example(&TreeOptions::default(), &more);
    let found: Vec<String> = tree
        .seemingly_good
        .iter()
        .map(|found| format!("{} {}", found.played, found.refutation))
        .collect();
    assert_eq!(found, ["a8e8 e1e5"]);
}

#[test]
fn a_classifier_learns_and_survives_its_file() {
    let base = example(&TreeOptions::default(), &[]);
    let with_men = |men: i32| {
        let mut tree = base.clone();
        tree.attributes["men"] = Attribute::One(men.into());
        tree
    };
    let trees: Vec<Tree> = (0..300).map(|at| with_men(at % 30)).collect();
    let examples: Vec<_> =
        (0..).zip(&trees).map(|(at, tree)| (tree, f64::from(1200 + 40 * (at % 30)))).collect();
    let trained = Classifier::train(&examples).unwrap();
    let read = Classifier::from_json(&trained.to_json()).unwrap();
    let classes =
        [3, 17, 28].map(|men| ClassLimits::default().class(read.rating(&with_men(men)).unwrap()));
    assert_eq!((classes, &read), (keymove_report::Difficulty::ALL, &trained));
    assert_eq!(Classifier::from_json(r#"{"format": 2}"#), Err(ClassifierError::Format(2)));
    let endless = r#"{"format":1,"engine":"","depth":1,"plies":5,"winning":200,"margin":50,"features":["men"],"importance":[],"base":0,"trees":[[[0,1,0,0]]]}"#;
    assert!(
        Classifier::from_json(endless).is_err() && Classifier::shipped().rating(&base).is_some()
    );
}

#[test]
fn a_classifier_knows_the_revision_of_its_engine() {
    use keymove_tactics::{Analyst, Engine};

    // The shipped file states no revision.
    let shipped = Classifier::shipped();
    let engine = shipped.builtin_engine().unwrap();
    assert_eq!(engine.revision(), Some(1));
    let mut analyst = Analyst::new(&engine, Default::default()).unwrap();
    let morphy = puzzle("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "");
    let mut tree = grow(&mut analyst, &morphy, &shipped.trained_on().1).unwrap();
    assert_eq!(tree.engine_revision, Some(1));
    for (revision, is_same) in [(Some(1), true), (None, true), (Some(2), false)] {
        tree.engine_revision = revision;
        assert_eq!(shipped.shares_engine_with(&tree), is_same);
    }
    let later = shipped.to_json().replace(r#""engine_revision":1"#, r#""engine_revision":99"#);
    assert_eq!(Classifier::from_json(&later), Err(ClassifierError::Revision(99)));
}
