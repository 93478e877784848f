//! What a line comes to, and the task that asks for it.

use keymove_core::{
    Demand, Goal, Puzzle, Task, Theme, color_name,
    motif::role_name,
    notation,
    shakmaty::{Chess, Position, Role},
};
use keymove_report::{Outcome, OutcomeKind};

use crate::{
    Score,
    ending::GAIN,
    marking::CLEAR_WIN,
    material::Spoils,
    refutation::{LONGEST_SHOWN, in_uci},
    survey::Survey,
    themes::{self, Finding, Reading},
};

/// Below this score, the solver is not playing for a win.
const EDGE: Score = Score(100);

pub(super) struct Conclusion {
    pub goal: Option<Goal>,
    pub task: String,
    pub outcome: Option<Outcome>,
    /// The summary's last sentence. A mate on the board has its own.
    pub sentence: Option<String>,
}

impl Conclusion {
    /// For a line that does not work, for the reason `why`.
    pub fn failed(puzzle: &Puzzle, why: &str) -> Self {
        let task = match puzzle.task() {
            Task::Problem(demand) => demand.in_words(puzzle.solver()),
            Task::Tactic | Task::Study(_) => format!("{} to move", color_name(puzzle.solver())),
        };
        let sentence = Some(format!("The line does not work. {why}"));
        Self { goal: None, task, outcome: None, sentence }
    }

    /// Adds to `findings` a stalemate that ends the line. A mate is there already.
    pub fn of_problem(reading: &Reading, demand: Demand, findings: &mut Vec<Finding>) -> Self {
        let is_finished = reading.puzzle.reaches_goal();
        let (kind, sequel) = match demand.goal() {
            Goal::Stalemate => (OutcomeKind::Stalemate, "Stalemate follows."),
            Goal::Mate | Goal::Win | Goal::Draw => (OutcomeKind::Mate, "Mate follows."),
        };
        if is_finished && kind == OutcomeKind::Stalemate {
            findings.push(Finding::new(Theme::Stalemate, reading.length() - 1));
        }
        Self {
            goal: Some(demand.goal()),
            task: demand.in_words(reading.solver()),
            outcome: Some(outcome(reading, kind, None)),
            sentence: (!is_finished).then(|| sequel.into()),
        }
    }

    /// Adds to `findings` the themes of the outcome.
    pub fn of_tactic(reading: &Reading, survey: &Survey, findings: &mut Vec<Finding>) -> Self {
        let (solver, score, last) = (reading.solver(), survey.ending.score, reading.length() - 1);
        let (side, settled) = (color_name(solver), &reading.positions[reading.moves.len()]);
        let conclude = |goal, kind, task: &str, sentence| Self {
            goal: Some(goal),
            task: format!("{side} to play and {task}"),
            outcome: Some(outcome(reading, kind, Some(score))),
            sentence,
        };
        let sequel = notation::numbered_line(reading.end(), survey.ending.sequel());
        if settled.is_checkmate() && settled.turn() != solver {
            let sentence = (!sequel.is_empty()).then(|| format!("Mate follows: {sequel}."));
            let forced = survey.looks[0].own.score.moves_to_mate();
            return match forced {
                Some(moves)
                    if sequel.is_empty() && moves as usize == reading.length().div_ceil(2) =>
                {
                    conclude(Goal::Mate, OutcomeKind::Mate, &format!("mate in {moves}"), sentence)
                }
                Some(_) => conclude(Goal::Mate, OutcomeKind::Mate, "mate", sentence),
                None => conclude(Goal::Win, OutcomeKind::Mate, "win", sentence),
            };
        }
        findings.extend(themes::of_outcome(score).map(|theme| Finding::new(theme, last)));
        if let Some((theme, kind, how)) = forced_draw(reading, survey) {
            findings.extend(theme.map(|theme| Finding::new(theme, last)));
            return conclude(Goal::Draw, kind, "draw", Some(how));
        }
        let spoils = Spoils::between(&reading.positions[0], settled, solver);
        let gain = spoils.value();
        let wins = score >= EDGE || gain >= GAIN && !survey.is_sure;
        let goal = if wins { Goal::Win } else { Goal::Draw };
        let is_distant = survey.ending.sequel().len() > 3;
        let is_of_pawns = is_distant && spoils.is_of_pawns();
        if gain >= GAIN && !is_of_pawns {
            let (kind, task, mut sentence) = match new_queen(reading) {
                Some(words) => (OutcomeKind::Promotion, "queen a pawn".into(), words),
                None => (
                    OutcomeKind::Material,
                    format!("win {}", spoils.headline()),
                    harvest(reading, spoils),
                ),
            };
            let is_behind = Spoils::lead(&reading.positions[0], solver).value() < 0;
            sentence += if wins { "." } else { ", which only keeps the game level." };
            let is_certain = !is_distant || score < CLEAR_WIN || kind == OutcomeKind::Promotion;
            let task = match () {
                () if !wins && is_behind => "save the game",
                () if is_certain => &task,
                () => "win",
            };
            return conclude(goal, kind, task, Some(sentence));
        }
        let (lead, board) = (Spoils::lead(settled, solver), settled.board());
        let is_pawn_ending = board.occupied() == board.kings() | board.pawns();
        let (task, state) = match score {
            _ if score >= CLEAR_WIN && is_pawn_ending => ("win", "has a won pawn ending"),
            _ if score >= CLEAR_WIN => ("win", "has a winning position"),
            _ if score >= Score::WINNING => ("win", "is clearly better"),
            _ if !survey.is_sure => ("find the best line", if wins { "is better" } else { "" }),
            _ if wins => ("get the better game", "is better"),
            _ if board.occupied().count() <= 6 && score >= Score::centipawns(-30) => {
                ("draw", "holds the draw")
            }
            _ => ("hold the position", "holds the position"),
        };
        let in_the_line = Spoils::between(&reading.positions[0], reading.end(), solver);
        let opening = match gain {
            1.. if is_of_pawns && in_the_line.value() == 1 => {
                format!("{side} wins {} and", in_the_line.in_words())
            }
            1 if !is_distant => {
                format!("{}{side} wins {} and", preamble(reading), spoils.in_words())
            }
            _ if gain <= 0 && lead.value() >= GAIN && lead.is_clear() => {
                format!("{side} stays {} up and", lead.in_words().replace("the queen", "a queen"))
            }
            _ => side.into(),
        };
        let kind = if wins { OutcomeKind::Advantage } else { OutcomeKind::Draw };
        conclude(goal, kind, task, (!state.is_empty()).then(|| format!("{opening} {state}.")))
    }
}

pub(super) fn outcome(reading: &Reading, kind: OutcomeKind, score: Option<Score>) -> Outcome {
    let (start, settled) = (&reading.positions[0], &reading.positions[reading.moves.len()]);
    let mut outcome = Outcome::default();
    outcome.kind = kind;
    outcome.score = score.filter(|_| !reading.end().is_checkmate()).map(|it| it.to_string());
    outcome.gain = Spoils::between(start, settled, reading.solver()).value();
    outcome.continuation = in_uci(&reading.moves[reading.length()..]);
    outcome
}

/// A draw that the board shows: its theme, its kind and its sentence.
fn forced_draw(reading: &Reading, survey: &Survey) -> Option<(Option<Theme>, OutcomeKind, String)> {
    if survey.ending.score.as_centipawns().abs() > 30 {
        return None;
    }
    let (side, play) = (color_name(reading.solver()), &survey.ending.play);
    let later = notation::positions(reading.end(), play);
    let all = Vec::from_iter(reading.positions[..reading.length()].iter().chain(&later));
    let after = |at: usize| match &play[..at] {
        [] => String::new(),
        moves => format!(" after {}", notation::numbered_line(reading.end(), moves)),
    };
    let is_dead = |position: &Chess| position.is_insufficient_material();
    let defending = all
        .iter()
        .skip(reading.length().saturating_sub(1))
        .filter(|it| it.turn() != reading.solver());
    if let Some(at) = later.iter().take(LONGEST_SHOWN).position(Position::is_stalemate) {
        Some((
            Some(Theme::Stalemate),
            OutcomeKind::Stalemate,
            format!("It is stalemate{}.", after(at)),
        ))
    } else if let Some(at) = later.iter().take(LONGEST_SHOWN).position(is_dead) {
        Some((
            None,
            OutcomeKind::Draw,
            format!("It is a draw{}: neither side can mate.", after(at)),
        ))
    } else if defending.clone().count() >= 3
        && !reading.moves.iter().chain(play).any(|m| m.is_promotion())
        && defending.into_iter().all(|it| it.is_check())
    {
        Some((
            Some(Theme::PerpetualCheck),
            OutcomeKind::Draw,
            format!("{side} draws by perpetual check."),
        ))
    } else {
        None
    }
}

/// "White has a new queen on a8", if one outlives the exchanges.
fn new_queen(reading: &Reading) -> Option<String> {
    let own = (0..reading.moves.len()).step_by(2).filter_map(|index| reading.ply(index));
    let lasts = |ply: &crate::themes::Ply| {
        reading.capture_of(ply.to, ply.index, reading.moves.len()).is_none()
    };
    let promotion = own.filter(|ply| ply.played.promotion() == Some(Role::Queen)).find(lasts)?;
    let side = color_name(reading.solver());
    Some(match promotion.index < reading.length() {
        true => format!("{side} has a new queen on {}", promotion.to),
        false => format!("{}{side} gets a new queen on {}", preamble(reading), promotion.to),
    })
}

/// "After 25...Kf8 26.Qxd8, ", where men are won or lost after the line.
fn preamble(reading: &Reading) -> String {
    let (line, sequel) = reading.moves.split_at(reading.length());
    match sequel {
        [] => String::new(),
        // A reader sees a recapture coming.
        [only] if line.last().is_some_and(|last| last.to() == only.to()) => String::new(),
        sequel if sequel.len() > LONGEST_SHOWN => "In the end ".into(),
        sequel => format!("After {}, ", notation::numbered_line(reading.end(), sequel)),
    }
}

/// "White wins a rook", with no full stop.
fn harvest(reading: &Reading, spoils: Spoils) -> String {
    let side = color_name(reading.solver());
    let takes = |parity, role| {
        reading.moves.iter().skip(parity).step_by(2).position(|m| m.capture() == Some(role))
    };
    let won = spoils.in_words();
    let is_regained =
        takes(1, Role::Queen).zip(takes(0, Role::Queen)).is_some_and(|(lost, won)| won > lost + 1);
    let last = reading.ply((reading.length() - 1) / 2 * 2);
    let trapped = last.and_then(|last| {
        let capture = reading.capture_of(last.to, last.index, reading.moves.len())?;
        let in_hand = Spoils::between(&reading.positions[0], last.after, reading.solver());
        let is_the_cost = last.played.is_capture() && spoils.value() <= in_hand.value() - GAIN;
        (is_the_cost && capture.index > last.index + 3).then_some(last)
    });
    match trapped {
        Some(last) => {
            format!(
                "The {} on {} cannot be saved, so {side} wins only {won}",
                role_name(last.role()),
                last.to
            )
        }
        None if is_regained => {
            format!("{}{side} regains the queen and wins {won}", preamble(reading))
        }
        None => format!("{}{side} wins {won}", preamble(reading)),
    }
}
