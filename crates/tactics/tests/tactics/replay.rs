//! Every fact, refutation and gain of an answer, replayed on the board by plainer means.

use keymove_core::{
    Budget, Puzzle, Theme, material_value, notation,
    shakmaty::{Chess, Color, Position, Role, Square, attacks},
};
use keymove_report::{Answer, Fact, Mark, OutcomeKind, Uci};
use keymove_tactics::{Analyst, Builtin, Effort, Lesson, answer_tactic, check};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

const EFFORT: Effort = Effort::nodes(2_000);

fn played(position: &Chess, line: &[Uci]) -> Chess {
    line.iter().fold(position.clone(), |position, next| {
        notation::after(&position, next.to_move(&position).expect("a move is not legal"))
    })
}

fn balance(position: &Chess, side: Color) -> i32 {
    let signed = |man: keymove_core::shakmaty::Piece| {
        i32::from(material_value(man.role)) * if man.color == side { 1 } else { -1 }
    };
    position.board().iter().map(|(_, man)| signed(man)).sum()
}

fn replay_fact(fact: &Fact, puzzle: &Puzzle) {
    let (positions, line) = (puzzle.positions(), puzzle.line());
    let (before, after, own) = (&positions[fact.ply - 1], &positions[fact.ply], line[fact.ply - 1]);
    let square = |name: &String| name.parse::<Square>().unwrap();
    let (by, stake) = (fact.by.as_ref().map(square), fact.square.as_ref().map(square));
    let (board, targets) = (after.board(), Vec::from_iter(fact.targets.iter().map(square)));
    let sees = |from: Square, to: Square| board.attacks_from(from).contains(to);
    let sees_through = |from: Square, front: Square, rear: Square| {
        sees(from, front) && attacks::between(from, rear) & board.occupied() == front.into()
    };
    let theme: Theme = fact.kind.parse().unwrap();
    assert!(by.is_none_or(|by| after.them().contains(by)), "the man that acts is the mover's");
    assert!(targets.iter().all(|&it| after.us().contains(it)), "the targets are the other side's");
    let holds = match (theme, by, &targets[..]) {
        (Theme::Fork | Theme::DoubleAttack, Some(by), [_, _, ..]) => {
            targets.iter().all(|&it| sees(by, it))
        }
        (Theme::Pin, Some(by), &[front, rear]) => {
            sees_through(by, front, rear) && board.kings().contains(rear)
        }
        (Theme::RelativePin | Theme::Skewer, Some(by), &[front, rear]) => {
            sees_through(by, front, rear)
        }
        (
            Theme::Fork | Theme::DoubleAttack | Theme::Pin | Theme::RelativePin | Theme::Skewer,
            ..,
        ) => false,
        (
            Theme::DiscoveredCheck | Theme::DiscoveredAttack | Theme::Discovery,
            Some(by),
            &[target],
        ) => sees(by, target) && !before.board().attacks_from(by).contains(target),
        (Theme::DoubleCheck, ..) => after.checkers().more_than_one(),
        (Theme::TrappedPiece, Some(by), &[target]) => sees(by, target),
        (Theme::Preparation, ..) => played(before, &fact.line) != *before,
        (Theme::HangingPiece | Theme::FreeCapture, ..) => {
            after.legal_moves().iter().all(|it| it.to() != own.to())
        }
        (Theme::CapturingDefender | Theme::Undermining, ..) => {
            own.is_capture() && before.board().attacks_from(own.to()).contains(stake.unwrap())
        }
        (Theme::Attraction, _, &[lured]) => sees(lured, own.to()) || board.pawns().contains(lured),
        (Theme::XRay, Some(by), &[through]) => sees_through(by, through, own.to()),
        (Theme::MateThreat, ..) => {
            played(&notation::passed(after).unwrap(), &fact.line).is_checkmate()
        }
        (Theme::Threat, ..) => played(&notation::passed(after).unwrap(), &fact.line) != *after,
        (Theme::Immunity, ..) => {
            played(after, &fact.line) != *after
                && fact.line[0].to_move(after).unwrap().to() == by.unwrap()
        }
        (Theme::ForcingCheck, _, &[mover]) => {
            after.is_check() && after.legal_moves().iter().all(|it| it.from() == Some(mover))
        }
        (Theme::Promotion, ..) => own.is_promotion(),
        (Theme::Underpromotion, ..) => own.promotion().is_some_and(|role| role != Role::Queen),
        (Theme::Castling, ..) => own.is_castle(),
        (Theme::EnPassant, ..) => own.is_en_passant(),
        _ => after.is_checkmate() || !(theme == Theme::Mate || theme.is_mating_pattern()),
    };
    assert!(holds, "{fact:?} in {} {}", notation::fen(puzzle.position()), notation::uci_line(line));
}

fn replay(answer: &Answer, puzzle: &Puzzle) {
    let (positions, solver) = (puzzle.positions(), puzzle.solver());
    for fact in &answer.facts {
        replay_fact(fact, puzzle);
        assert!(fact.text.as_ref().is_none_or(|text| answer.summary.contains(text)));
    }
    if let Some(outcome) = &answer.outcome {
        let end = played(positions.last().unwrap(), &outcome.continuation);
        assert_eq!(outcome.gain, balance(&end, solver) - balance(&positions[0], solver));
        assert_eq!(outcome.kind == OutcomeKind::Mate, end.is_checkmate() && end.turn() != solver);
    }
    assert_eq!(answer.steps.len(), puzzle.solver_moves());
    for (index, step) in (0..).step_by(2).zip(&answer.steps) {
        assert_eq!(step.accepted[0], puzzle.line()[index].into());
        let mark = |played: Uci| {
            let attempt = format!("{} {played}", notation::uci_line(&puzzle.line()[..index]));
            check(puzzle, Some(answer), &attempt, None, &Budget::unlimited()).unwrap().verdict
        };
        assert!(step.accepted.iter().all(|&it| !matches!(mark(it), Mark::Wrong | Mark::Illegal)));
        for mistake in &step.mistakes {
            let end = played(&played(&positions[index], &[mistake.played]), &mistake.refutation);
            let loss = balance(&positions[index], solver) - balance(&end, solver);
            assert_eq!(mark(mistake.played), Mark::Wrong);
            assert!(
                end.is_checkmate() || !mistake.text.contains("allows mate"),
                "{}",
                mistake.text
            );
            assert!(end.is_stalemate() || !mistake.text.contains("stalemate"), "{}", mistake.text);
            assert!(loss >= 2 || !mistake.text.contains("loses"), "{}", mistake.text);
        }
        for defence in &step.defences {
            let end = played(&played(&positions[index + 1], &[defence.played]), &defence.line);
            let gain = balance(&end, solver) - balance(&positions[0], solver);
            assert_eq!(end.is_checkmate(), defence.text.contains('#'), "{}", defence.text);
            assert!(
                gain >= 2 || !defence.text.contains(" wins ") && !defence.text.contains("has won")
            );
        }
    }
}

/// A position from random play, in which men hang everywhere, with the engine's line from it.
fn wild_puzzle(analyst: &mut Analyst, choices: &[usize], plies: usize) -> Puzzle {
    let mut position = Chess::new();
    for choice in choices {
        let moves = position.legal_moves();
        let next = notation::after(&position, moves[choice % moves.len()]);
        if !next.legal_moves().is_empty() {
            position = next;
        }
    }
    let (mut puzzle, mut line) = (Puzzle::new(position.clone()), Vec::new());
    while line.len() < plies
        && let Some(best) = analyst.best(&position, EFFORT).unwrap()
    {
        line.push(best.played);
        position.play_unchecked(best.played);
    }
    puzzle.set_line(line).unwrap();
    puzzle
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(15), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn all_that_an_answer_says_can_be_replayed(
        choices in prop::collection::vec(0..1000_usize, 20..160),
        plies in 1..8_usize,
    ) {
        let engine = Builtin::new();
        let mut analyst = Analyst::new(&engine, Default::default()).unwrap();
        let puzzle = wild_puzzle(&mut analyst, &choices, plies);
        replay(&answer_tactic(&mut analyst, &Lesson::new(&puzzle), EFFORT).unwrap(), &puzzle);
    }
}
