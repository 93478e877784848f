//! Known problems of every task with one man changed, solved both ways. A random position seldom
//! has a solution, and one that is nearly a problem often has.

use keymove_core::shakmaty::Move;
use keymove_report::Status;

use super::{
    agreement::{check_forced, check_help},
    from_fen,
    known::SELFMATES,
    positions::mutants,
};

/// How many of the positions have a solution, and how many have one that needs each special move.
#[derive(Debug, Default, Clone, Copy)]
pub struct Tally {
    pub soluble: usize,
    pub castling: usize,
    pub en_passant: usize,
    pub promotion: usize,
}

impl Tally {
    /// Counts a position by the moves of its solutions.
    pub fn add(&mut self, moves: &[Move]) {
        self.soluble += usize::from(!moves.is_empty());
        self.castling += usize::from(moves.iter().any(|m| m.is_castle()));
        self.en_passant += usize::from(moves.iter().any(|m| m.is_en_passant()));
        self.promotion += usize::from(moves.iter().any(|m| m.is_promotion()));
    }

    #[track_caller]
    pub fn assert_at_least(self, least: [usize; 4]) {
        let counts = [self.soluble, self.castling, self.en_passant, self.promotion];
        assert!(counts.iter().zip(least).all(|(&count, least)| count >= least), "{self:?}");
    }
}

fn tally(problems: &[(&str, &str)]) -> Tally {
    let mut tally = Tally::default();
    for &(fen, task) in problems {
        for position in mutants(from_fen(fen, task).position()) {
            match task.starts_with('h') {
                true => tally.add(&check_help(&position, task).concat()),
                false => tally.add(&check_forced(&position, task).1),
            }
        }
    }
    tally
}

// The problems below were made for Keymove. They need castling, en passant and promotion in turn.

pub const HELPMATES: [(&str, &str); 5] = [
    ("8/8/6r1/8/1B6/8/8/k3K2R b K -", "h#2"),
    ("6R1/6p1/4K2k/7P/4RQ2/8/4B2Q/2R5 b - -", "h#1"),
    // En passant opens two lines, and then one line while the pawn checks too.
    ("1N1r1r2/3p1p2/4k3/4P3/2B5/1K3R2/4R3/3R4 b - -", "h#1"),
    ("1N1rbr2/3pkp2/8/4P3/8/1K6/4R3/3R1R2 b - -", "h#1"),
    ("6b1/1P6/8/1B6/8/7k/8/7K b - -", "h#2"),
];

pub const HELPSTALEMATES: [(&str, &str); 3] = [
    ("8/8/8/8/8/8/1Pk5/R3K3 b Q -", "h=2"),
    ("k7/1p6/2K5/P7/8/8/8/8 w - -", "h=1.5"),
    ("k7/5P2/1K6/p7/5B2/8/8/8 b - -", "h=2"),
];

#[test]
fn directmates() {
    let problems = [
        ("8/3rp3/8/8/4b3/8/2R5/k3K2R w K -", "#2"),
        ("2k5/8/1K6/5pP1/8/3R4/8/8 w - f6", "#2"),
        ("8/6P1/2n5/7p/8/8/5K2/7k w - -", "#2"),
    ];
    tally(&problems).assert_at_least([60, 20, 5, 20]);
}

#[test]
fn stalemates() {
    let problems = [
        ("8/8/4Bp2/1P2P3/6Q1/2k5/6B1/R3K3 w Q -", "=2"),
        ("k7/8/8/pP6/2P5/7Q/KR6/8 w - a6", "=2"),
        ("k7/2PP4/4N3/8/8/8/5K2/8 w - -", "=2"),
    ];
    tally(&problems).assert_at_least([80, 25, 15, 20]);
}

#[test]
fn helpmates() {
    tally(&HELPMATES).assert_at_least([150, 15, 100, 20]);
}

#[test]
fn helpstalemates() {
    tally(&HELPSTALEMATES).assert_at_least([35, 5, 8, 10]);
}

#[test]
fn selfmates() {
    let problems = [
        ("2r5/8/8/2n5/3k1P2/1P2pP2/pP6/R3K3 w Q -", "s#2"),
        ("2nN1Q2/2p1PK1k/1q6/1q4pP/8/8/8/5R2 w - g6", "s#2"),
        ("RQ2b2k/5P2/7K/3q4/6P1/8/5p2/8 w - -", "s#2"),
    ];
    tally(&problems).assert_at_least([70, 10, 30, 25]);
}

#[test]
fn selfmates_of_every_status() {
    let mut statuses = Vec::new();
    for (fen, task, _) in SELFMATES.into_iter().filter(|&(_, task, _)| task != "s#3") {
        for position in mutants(from_fen(fen, task).position()) {
            statuses.push(check_forced(&position, task).0);
        }
    }
    let count = |status| statuses.iter().filter(|&&found| found == status).count();
    for (status, least) in
        [(Status::Sound, 60), (Status::Cooked, 2), (Status::Short, 8), (Status::NoSolution, 100)]
    {
        assert!(count(status) >= least, "{status:?}: {}", count(status));
    }
}

const SELFSTALEMATES: [&str; 2] =
    ["7q/6k1/8/5pPb/8/1q6/8/K7 w - f6", "7k/5P2/1q6/8/6r1/1r6/q7/7K w - -"];

/// No small one was found that needs castling.
#[test]
fn selfstalemates() {
    tally(&SELFSTALEMATES.map(|fen| (fen, "s=2"))).assert_at_least([20, 0, 8, 12]);
}

#[test]
fn reflex_stalemates() {
    for task in ["r=2", "semi-r=2"] {
        tally(&SELFSTALEMATES.map(|fen| (fen, task))).assert_at_least([20, 0, 8, 12]);
    }
}

#[test]
fn reflexmates() {
    let problems = [
        ("8/3N3q/8/8/1n6/8/8/R3K2k w Q -", "r#2"),
        ("8/1kqb4/6R1/pP6/2n1q3/8/8/K7 w - a6", "r#2"),
        ("7k/5P1q/8/8/K7/4B3/1q6/8 w - -", "r#2"),
    ];
    tally(&problems).assert_at_least([80, 20, 25, 20]);
}

#[test]
fn semi_reflexmates() {
    let problems = [
        ("7q/8/1R6/8/8/8/8/R3K2k w Q -", "semi-r#2"),
        ("2n5/q2k4/8/2pP4/8/3q4/n6K/8 w - c6", "semi-r#2"),
        ("2k5/2P2RP1/8/8/8/2q5/8/7K w - -", "semi-r#2"),
    ];
    tally(&problems).assert_at_least([40, 8, 15, 12]);
}
