//! The pictures lose no solution: each line keeps within reach one that depicts its end.

use keymove_core::{
    Budget, Goal, Stipulation, notation,
    shakmaty::{Chess, Position},
};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use super::paint;
use crate::{
    board::{Board, Ending, Move, MoveList},
    cores::Cores,
    genre::Genre,
    problem::{own_line, public_line},
    search::Search,
    table::Table,
    tests::{
        from_fen,
        mutated::{HELPMATES, HELPSTALEMATES, Tally},
        positions::{config, mutants, position_with},
        twin,
    },
};

fn check(position: &Chess, ending: Ending, plies: u16, lines: &[Vec<Move>], cores: Option<&Cores>) {
    let (start, fen) = (Board::from(position), notation::fen(position));
    let gallery = paint(&start, ending, plies, usize::MAX, &mut Budget::unlimited(), cores);
    let gallery = gallery.ok().unwrap();
    for line in lines {
        let (mut board, mut identities) = (start, gallery.identities);
        let mut prospects = gallery.prospects.clone();
        for (ply, &m) in line.iter().enumerate() {
            // The search finds the last move without the pictures.
            if ply + 1 < line.len() {
                let mut moves = MoveList::new();
                gallery.add_moves(&board, &identities, &prospects, &mut moves);
                assert!(moves.contains(&m), "{fen} {line:?}");
                gallery.follow(&board, &identities, m, &prospects.clone(), &mut prospects);
            }
            (board, identities) = (board.play(m), identities.after(m));
        }
        let men = position.board().occupied().count();
        let depicts = |&prospect: &_| gallery.depicts(prospect, men, &board, &identities);
        assert!(prospects.iter().any(depicts), "{fen} {line:?}");
    }
}

#[test]
fn near_known_problems_they_hold_every_line_of_brute_force() {
    let (mut tally, mut double_checks) = (Tally::default(), 0);
    for (fen, task) in HELPMATES.into_iter().chain(HELPSTALEMATES) {
        let stipulation: Stipulation = task.parse().unwrap();
        let (goal, plies) = (stipulation.goal(), stipulation.plies());
        let ending = if goal == Goal::Mate { Ending::Mate } else { Ending::Stalemate };
        for position in mutants(from_fen(fen, task).position()) {
            let lines = twin::help_lines(&position, goal, plies);
            tally.add(&lines.concat());
            let is_double = |line: &&Vec<_>| {
                let end = notation::positions(&position, line).pop().unwrap();
                line[line.len() - 1].is_en_passant() && end.checkers().more_than_one()
            };
            double_checks += lines.iter().filter(is_double).count();
            let own = |line: &Vec<_>| own_line(&Board::from(&position), line);
            check(&position, ending, plies, &lines.iter().map(own).collect::<Vec<_>>(), None);
        }
    }
    tally.assert_at_least([200, 20, 100, 30]);
    assert!(double_checks >= 80, "{double_checks}");
}

/// The first lines of the search that knows no pictures, which is compared with brute force.
fn plain_lines(board: &Board, ending: Ending, plies: u16) -> Vec<Vec<Move>> {
    let mut table = Table::default();
    table.reset(1 << 22);
    let mut search = Search::new(Genre::Help(ending), &table, Budget::unlimited());
    let (outlook, mut lines) = (search.outlook(board, plies).unwrap(), Vec::new());
    search.list_help_lines(&outlook, &mut Vec::new(), &mut lines, 1000).unwrap();
    lines
}

#[test]
fn in_random_positions_they_hold_every_line_of_the_plain_search() {
    let (mut runner, cores) = (TestRunner::new(config(1)), Cores::new(2));
    let mut tallies = [Tally::default(); 2];
    for (men, letters, plies, cases) in [
        (1..4, "QRBNPPqrbnpp", 4..7_u16, 60),
        (1..4, "BNPPPpppn", 5..9, 60),
        (2..6, "QRBNPPp", 2..5, 200),
        (3..7, "RBqqrrbbnnpp", 2..6, 120),
        (4..12, "PPPPppppRBr", 2..6, 200),
        (6..24, "QRRBBNNPPPPqrrbbnnpppp", 2..4, 1500),
    ] {
        let problems = (position_with(men, letters), plies);
        for case in 0..cases {
            let (position, plies) = problems.new_tree(&mut runner).unwrap().current();
            for (ending, tally) in [Ending::Mate, Ending::Stalemate].into_iter().zip(&mut tallies) {
                let lines = plain_lines(&Board::from(&position), ending, plies);
                if !lines.is_empty() {
                    check(&position, ending, plies, &lines, (case % 2 == 0).then_some(&cores));
                    let moves = lines.iter().flat_map(|line| public_line(&position, line));
                    tally.add(&moves.collect::<Vec<_>>());
                }
            }
        }
    }
    tallies[0].assert_at_least([400, 10, 20, 100]);
    tallies[1].assert_at_least([80, 1, 3, 20]);
}

#[test]
fn too_many_pictures_are_given_up() {
    let board = Board::from(from_fen("8/8/8/3k4/8/8/1QRB4/K7 b - -", "").position());
    let nodes = |bytes| {
        let mut budget = Budget::unlimited();
        let painted = paint(&board, Ending::Mate, 8, bytes, &mut budget, None);
        (painted.is_ok(), budget.nodes())
    };
    let [(is_whole, all), (is_cut_whole, few)] = [usize::MAX, 50_000].map(nodes);
    assert!(is_whole && !is_cut_whole && few < all / 10, "{all} {few}");
}
