//! The lines of mined puzzles: by Lichess's rules, and for teaching.

use std::sync::Mutex;

use keymove_core::notation;
use keymove_tactics::{
    Analyst, Answer, Builtin, Effort, Engine, EngineError, NoLine, Prospect, Query, Session,
    Tactic, lichess_line, teaching_line,
};

use crate::{Scripted, puzzle};

const FORK: &str = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -";
const EFFORT: Effort = Effort::nodes(30_000);
const CHECK: [(&str, i32); 2] = [("Nc7+", 400), ("Nc7+ Kd7", -400)];
const TAKEN: (&str, i32) = ("Nc7+ Kd7 Nxa8", 400);

fn in_uci(found: Result<Result<Tactic, NoLine>, EngineError>) -> Result<String, NoLine> {
    found.unwrap().map(|tactic| notation::uci_line(&tactic.line))
}

/// The other replies lose at once, so that only the scripted one is played.
fn scripted(more: &[(&str, i32)]) -> Scripted {
    let others = ["Nc7+ Ke7", "Nc7+ Kd8", "Nc7+ Kf8"].map(|reply| (reply, -2000));
    Scripted::new(FORK, &[&CHECK, &others[..], more].concat(), -100)
}

fn on_lichess(engine: &dyn Engine, fen: &str) -> Result<String, NoLine> {
    let analyst = &mut Analyst::new(engine, Default::default()).unwrap();
    in_uci(lichess_line(analyst, puzzle(fen, "").position(), EFFORT, 0.0))
}

#[test]
fn a_line_goes_on_while_one_move_wins() {
    let line = |more: &[(&str, i32)]| on_lichess(&scripted(more), FORK);
    assert_eq!(line(&[TAKEN]).unwrap(), "d5c7 e8d7 c7a8");
    // W(400) is 0.627, so the second move must be below -40.
    assert_eq!(line(&[TAKEN, ("Nb6", -39)]), Err(NoLine::SeveralWin));
    assert!(line(&[TAKEN, ("Nb6", -41)]).is_ok());
    assert_eq!(line(&[TAKEN, ("Nc7+ Kd7 Nd5", 300)]), Err(NoLine::OneMove));
}

#[test]
fn only_a_move_that_stands_alone_must_keep_the_win() {
    let third = |best, second| {
        let more = [TAKEN, ("Nc7+ Kd7 Nxa8 Kc8", 400), ("Nc7+ Kd7 Nxa8 Kc8 f3", best)];
        let mut engine = scripted(&more);
        engine.otherwise = second;
        on_lichess(&engine, FORK)
    };
    assert_eq!(third(150, -100).unwrap(), "d5c7 e8d7 c7a8");
    assert_eq!(third(150, -600), Err(NoLine::Fizzles));
}

#[test]
fn a_line_that_repeats_is_discarded() {
    let circle = [("Nc7+ Kd7 Nd5", 400), ("Nc7+ Kd7 Nd5 Ke8", 400)];
    assert_eq!(on_lichess(&scripted(&circle), FORK), Err(NoLine::Repeats));
}

#[test]
fn a_mate_in_one_needs_no_clear_win_beside_it() {
    let beside = |score| {
        // Either rook mates.
        let fen = "6k1/5ppp/8/8/8/8/5PPP/2RR2K1 w - -";
        on_lichess(&Scripted::new(fen, &[("h3", score)], 0), fen)
    };
    assert!(beside(370).unwrap().ends_with('8'));
    assert_eq!(beside(385), Err(NoLine::SeveralWin));
}

/// Notes the size of each search of the diagram.
#[derive(Debug)]
struct Watched(Scripted, Mutex<Vec<u64>>);

impl Engine for Watched {
    fn name(&self) -> &str {
        "watched"
    }

    fn session(&self) -> Result<Box<dyn Session + '_>, EngineError> {
        Ok(Box::new(self))
    }
}

impl Session for &Watched {
    fn search(&mut self, query: &Query) -> Result<Answer, EngineError> {
        if query.position == puzzle(FORK, "").position() {
            self.1.lock().unwrap().extend(query.effort.nodes);
        }
        (&mut &self.0).search(query)
    }
}

#[test]
fn only_a_borderline_move_is_searched_more_deeply() {
    let largest = |second| {
        let mut script = scripted(&[TAKEN, ("Nb6", second)]);
        script.otherwise = -900;
        let engine = Watched(script, Mutex::default());
        _ = on_lichess(&engine, FORK);
        engine.1.into_inner().unwrap().into_iter().max().unwrap()
    };
    assert_eq!([-600, -45, 300].map(largest), [7500, 120_000, 6000]);
}

#[test]
fn a_teaching_line_ends_with_the_gain_in_hand() {
    let line = |fen: &str, setup: &str| {
        let (engine, given) = (Builtin::new(), puzzle(fen, setup).after_setup_move());
        let mut prospect = Prospect::new(given.position(), EFFORT, 0.0);
        prospect.before = given.setup().map(|it| &it.before);
        in_uci(teaching_line(&mut Analyst::new(&engine, Default::default()).unwrap(), &prospect))
    };
    let fork = line("3r2k1/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b - -", "Rc8").unwrap();
    assert!(fork.starts_with("d5e7") && fork.ends_with("e7c8") && fork.len() == 14, "{fork}");
    assert_eq!(line("6k1/pp3ppp/8/3n4/8/8/PP3PPP/2B3K1 b - -", "Nf4").unwrap(), "c1f4");
    // An even trade is no puzzle, though nothing else will do.
    assert_eq!(line("3r1k2/pp3ppp/8/8/8/8/PP2KPPP/3R4 b - -", "Rxd1"), Err(NoLine::Recapture));
}

#[test]
fn a_win_with_nothing_to_show_is_not_taught() {
    let (engine, start) = (Scripted::new(FORK, &[("h3", 500)], -100), puzzle(FORK, ""));
    let found = teaching_line(&mut engine.analyst(), &Prospect::new(start.position(), EFFORT, 0.0));
    assert_eq!(in_uci(found), Err(NoLine::NoGain));
}
