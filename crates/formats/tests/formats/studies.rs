//! The tasks `+` and `=`, as each format has them.

use keymove_core::{color_name, notation};

use crate::read;

const RETI: &str = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1";
/// The same with the colours changed, and after its key.
const BLACKS_RETI: &str = "8/8/8/8/7P/K1p5/8/7k b - - 0 1";
const AFTER_THE_KEY: &str = "8/6K1/k1P5/7p/8/8/8/8 b - - 1 1";

/// The task, the solver and the line of the only record.
#[track_caller]
fn study_in(text: &str) -> String {
    let [record] = &read(text)[..] else { panic!("{text}") };
    let puzzle = record.puzzle().unwrap_or_else(|| panic!("{text}: {:?}", record.report.error));
    let task = puzzle.stipulation.map_or("none".into(), |task| task.to_string());
    format!("{task} {} {}", color_name(puzzle.solver()), notation::uci_line(puzzle.line()))
}

#[test]
fn every_format_has_the_task_and_the_line() {
    let line = "1. Kg7 h4 2. Kf6";
    for text in [
        format!("FEN,Moves,Stipulation\n{RETI},Kg7 h4 Kf6,="),
        format!("FEN,Solution,Stipulation\n{RETI},{line} =,White draws"),
        format!("FEN,Solution,Task\n{RETI},{line}=,White to play and draw"),
        format!("FEN;Solution;Stipulation\n{RETI};{line};Draw."),
        format!("FEN,Moves,Stipulation\n{RETI},Kg7 h4 Kf6,White to play and draw"),
        format!(
            r#"{{"fen": "{RETI}", "stipulation": "draw", "main_line": ["h8g7", "h5h4", "g7f6"]}}"#
        ),
        "7K/8/k1P5/7p/8/8/8/8 w - - pv Kg7 h4 Kf6; c0 \"White to play and draw\";".into(),
        format!("[FEN \"{RETI}\"]\n[Stipulation \"=\"]\n\n{line} *"),
        format!("[Event \"Réti 1921. White to play and draw\"]\n[FEN \"{RETI}\"]\n\n{line} *"),
        format!("[FEN \"{RETI}\"]\n\n{{ White to move and draw. }} {line} *"),
        format!("[Black \"(=0000.11h8a6)\"]\n[FEN \"{RETI}\"]\n\n{line} *"),
        format!("[Event \"Studies\"]\n[Result \"1/2-1/2\"]\n[FEN \"{RETI}\"]\n\n{line} 1/2-1/2"),
        String::from(
            "---\nalgebraic:\n  white: [Kh8, Pc6]\n  black: [Ka6, Ph5]\nstipulation: \"=\"\n\
             solution: |\n  1. Kg7! h4 (1... Kb6 2. Kf6) 2. Kf6\n",
        ),
    ] {
        assert_eq!(study_in(&text), "= White h8g7 h5h4 g7f6", "{text}");
    }
    let popeye = "BeginProblem\nPieces White Kh8 Pc6 Black Ka6 Ph5\nStipulation =\nEndProblem";
    assert_eq!(study_in(popeye), "= White ");
}

#[test]
fn a_games_result_is_no_task() {
    let game =
        format!("[Event \"Club\"]\n[Result \"1/2-1/2\"]\n[FEN \"{RETI}\"]\n\n1. Kg7 1/2-1/2");
    assert_eq!(study_in(&game), "none White h8g7");
}

#[test]
fn the_solver_is_whoever_the_task_names() {
    let saving = format!("[FEN \"{BLACKS_RETI}\"]\n\n{{Black to play and draw}} 1... Kg2 2. h5 *");
    assert_eq!(study_in(&saving), "= Black h1g2 h4h5");
    let black_starts =
        format!("[Black \"(=0000.11g7a6)\"]\n[FEN \"{AFTER_THE_KEY}\"]\n\n1... h4 2. Kf6 *");
    assert_eq!(study_in(&black_starts), "= White g7f6");
}
