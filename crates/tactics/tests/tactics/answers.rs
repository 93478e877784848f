//! What an answer says.

use keymove_core::{Aside, Budget, Goal, Puzzle};
use keymove_report::{Answer, OutcomeKind};
use keymove_tactics::{Analyst, Builtin, Effort, Lesson, answer_problem, answer_tactic};

use crate::puzzle;

fn teach(lesson: &Lesson) -> Answer {
    let engine = Builtin::new();
    let mut analyst = Analyst::new(&engine, Default::default()).unwrap();
    answer_tactic(&mut analyst, lesson, Effort::nodes(100_000)).unwrap()
}

fn answer(fen: &str, line: &str) -> Answer {
    teach(&Lesson::new(&puzzle(fen, line)))
}

pub fn problem(fen: &str, task: &str, line: &str) -> Puzzle {
    let mut problem = puzzle(fen, line);
    problem.stipulation = task.parse().ok();
    problem
}

#[test]
fn a_fork_is_named_with_its_men_and_its_gain() {
    let found = answer("3r3k/pp4pp/2b5/6N1/8/8/PP3PPP/4R1K1 w - - 0 23", "Nf7+ Kg8 Nxd8");
    assert_eq!(found.task, "White to play and win a rook");
    assert_eq!(found.summary, "23.Nf7+ forks the king and the rook on d8. White wins a rook.");
    let fork = found.facts.iter().find(|fact| fact.kind == "fork").unwrap();
    assert_eq!(
        (fork.ply, fork.by.as_deref(), fork.targets.join(" ")),
        (1, Some("f7"), "h8 d8".into())
    );
    assert_eq!((found.goal, found.outcome.unwrap().gain), (Some(Goal::Win), 5));
}

#[test]
fn the_gain_is_counted_once_the_exchanges_are_over() {
    for (fen, line, gain) in [
        // The line stops short of the capture, or of the recapture.
        ("3r3k/pp4pp/2b5/6N1/8/8/PP3PPP/4R1K1 w - -", "Nf7+", 5),
        ("6k1/pp3ppp/2p5/3r4/8/1B6/PP3PPP/6K1 w - -", "Bxd5", 2),
        ("r1bqkb1r/pppn1ppp/5n2/3N2B1/3P4/8/PP2PPPP/R2QKBNR b KQkq -", "Nxd5 Bxd8 Bb4+", 3),
    ] {
        assert_eq!(answer(fen, line).outcome.unwrap().gain, gain, "{line}");
    }
}

#[test]
fn an_idea_that_the_best_defence_avoids_is_still_told() {
    for (fen, line, idea, kind) in [
        (
            "1k1r4/1ppR4/p1n5/8/8/8/PPP3B1/1K6 w - -",
            "Bxc6 Rxd7 Bxd7",
            "1.Bxc6 removes the knight that guards the rook on d8.",
            "undermining",
        ),
        (
            "1k2q3/1ppr4/p2n4/2Q5/4P3/P4P2/1PP5/1K1R4 b - -",
            "Nxe4 Rxd7 Nxc5",
            "on the rook on d1, while attacking the queen on c5.",
            "discovery",
        ),
    ] {
        let found = answer(fen, line);
        assert!(found.summary.contains(idea), "{}", found.summary);
        assert!(found.facts.iter().any(|fact| fact.kind == kind), "{:?}", found.facts);
    }
}

#[test]
fn a_man_that_is_lost_after_the_line_is_seen_to_go() {
    let found = answer("1r4k1/5pp1/7p/3n4/8/7P/1P3PP1/3R2K1 w - -", "Rxd5");
    assert!(
        found.summary.ends_with("After 1...Rxb2, White wins a knight for a pawn."),
        "{found:?}"
    );
}

#[test]
fn a_man_given_up_for_a_promotion_is_not_counted_as_won() {
    let found = answer("1kr5/pp1QP3/2p5/3q4/8/1P6/P7/1KR5 w - -", "Qxd5 cxd5 Rxc8+");
    assert!(found.summary.ends_with("White gets a new queen on e8."), "{}", found.summary);
    assert_eq!(found.outcome.unwrap().kind, OutcomeKind::Promotion);
}

#[test]
fn a_draw_is_asked_for_as_a_draw() {
    for (fen, line, kind, ending) in [
        (
            "6k1/6p1/8/7Q/8/8/qr6/7K w - -",
            "Qe8+ Kh7 Qh5+ Kg8 Qe8+",
            OutcomeKind::Draw,
            "perpetual check.",
        ),
        ("7k/7p/8/8/8/8/2q5/K5R1 w - -", "Rg8+ Kxg8", OutcomeKind::Stalemate, "stalemate."),
    ] {
        let found = answer(fen, line);
        assert_eq!(
            (found.goal, &*found.task),
            (Some(Goal::Draw), "White to play and draw"),
            "{line}"
        );
        assert!(found.summary.ends_with(ending), "{}", found.summary);
        assert_eq!(found.outcome.unwrap().kind, kind);
    }
}

#[test]
fn a_line_that_does_not_work_claims_nothing() {
    let found = answer("4r1k1/5ppp/8/3n4/8/8/5PPP/3R2K1 w - -", "Rxd5");
    assert_eq!((found.goal, found.outcome, &*found.task), (None, None, "White to move"));
    assert!(found.summary.starts_with("The line does not work. 1.Rxd5? allows mate: 1...Re1#."));
}

#[test]
fn a_mate_that_the_defender_can_avoid_is_not_set_as_one() {
    let legal = "r2qkbnr/ppp2ppp/2np4/4p2b/2B1P3/2N2N1P/PPPP1PP1/R1BQK2R w KQkq -";
    assert!(!answer(legal, "Nxe5 Bxd1 Bxf7+ Ke7 Nd5#").task.contains("mate"));
}

#[test]
fn the_move_of_the_game_and_the_authors_lines_are_taken_up() {
    let fork = puzzle("3r3k/pp4pp/2b5/6N1/8/8/PP3PPP/4R1K1 w - -", "Nf7+ Kg8 Nxd8");
    let (mut lesson, mut aside) = (Lesson::new(&fork), Aside::default());
    (aside.moves, aside.comment) = (vec!["Re8+".into(), "Rxe8".into()], "too hasty".into());
    let (asides, tried) = ([aside], [keymove_core::parse_move(fork.position(), "Re7").unwrap()]);
    (lesson.asides, lesson.tried) = (&asides, &tried);
    let found = teach(&lesson);
    let texts = Vec::from_iter(found.steps[0].mistakes.iter().map(|it| &*it.text));
    assert_eq!(texts[0], "1.Re7? allows mate: 1...Rd1+ 2.Re1 Rxe1#.");
    assert!(texts[1].starts_with("1.Re8+? "), "{texts:?}");
    assert_eq!((found.side_lines[0].line.len(), &*found.side_lines[0].comment), (2, "too hasty"));
}

#[test]
fn a_problem_has_its_task_its_threat_and_its_variations() {
    let solve = |problem: &Puzzle| {
        answer_problem(&Lesson::new(problem), problem.stipulation.unwrap(), &Budget::unlimited())
    };
    let morphy = solve(&problem("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "#2", "Ra6 bxa6 b7#"));
    assert_eq!(morphy.task, "White to play and mate in 2");
    assert!(morphy.summary.contains("zugzwang"), "{}", morphy.summary);
    assert!(morphy.steps[0].defences.iter().any(|it| it.text.ends_with("2.Rxa7#.")));
    let help = solve(&problem("1k6/8/1K6/8/8/8/8/7R b - -", "h#1", "Ka8 Rh8#"));
    assert_eq!(
        (&*help.task, help.steps[0].accepted.len()),
        ("Black plays first, and helps White to mate in 1", 1)
    );
}
