//! The answer of a study: the try, the ideas of the play, and the final picture.

use keymove_core::{
    Goal, Theme, color_name,
    motif::{man_on, role_name},
    notation,
    shakmaty::{Chess, Move, Position, Role, Square},
    text::sentence,
};
use keymove_report::{Answer, Defence, DualKind, Mistake, Status, Step};

use super::{
    Lesson, Story, answer_tactic, clauses,
    outcome::{Conclusion, outcome},
    picture,
    summary::{self, Told},
};
use crate::{
    Analyst, Effort, EngineError,
    endgame::{
        self, Inquiry, Judged, MOST_MEN_IN_AN_ENDING, ORDINARY_SEARCH, Oracle, Tested,
        why_it_fails, with_the_last_word,
    },
    ending::{end_of, with_promotion},
    refutation::in_uci,
    themes::{self, Finding, Ply, Reading},
};

/// How many guessed mistakes, and defences, are looked at: for the key, and for each later move.
const MISTAKES: [usize; 2] = [3, 1];
const DEFENCES: [usize; 2] = [2, 1];
/// What a study's summary tells, the most striking first, and how much of it.
const IDEAS: [Theme; 16] = [
    Theme::Underpromotion,
    Theme::MutualZugzwang,
    Theme::Domination,
    Theme::RetiManoeuvre,
    Theme::Fork,
    Theme::Skewer,
    Theme::Sacrifice,
    Theme::DoubleCheck,
    Theme::DiscoveredAttack,
    Theme::DiscoveredCheck,
    Theme::Deflection,
    Theme::Attraction,
    Theme::Decoy,
    Theme::DoubleAttack,
    Theme::TrappedPiece,
    Theme::MateThreat,
];
const MOST_IDEAS: usize = 3;
/// These are told only where none of those is.
const LESSER_IDEAS: [Theme; 3] = [Theme::Opposition, Theme::PassedPawn, Theme::KingMarch];
/// A failing move of less interest is a mere mistake, and no try.
const LEAST_INTEREST: i32 = 4;

/// The answer to a study that `inquiry` has tested. `effort` is that of the inquiry.
pub fn answer_study(
    analyst: &mut Analyst,
    lesson: &Lesson,
    inquiry: &Inquiry,
    effort: Effort,
) -> Result<Answer, EngineError> {
    let (puzzle, goal) = (lesson.puzzle, inquiry.goal);
    let task = format!("{} to play and {}", color_name(puzzle.solver()), goal.name());
    let is_middlegame = puzzle.position().board().occupied().count() > MOST_MEN_IN_AN_ENDING;
    let mut answer = if let Some(why) = why_there_is_none(inquiry) {
        let reading = Reading::new(puzzle, &[]);
        let steps = puzzle.line().iter().step_by(2).map(|&own| Step::new(own.into())).collect();
        let conclusion =
            Conclusion { goal: None, task: String::new(), outcome: None, sentence: Some(why) };
        Story { reading, findings: themes::find(puzzle, &[]), steps, conclusion }
            .into_answer(lesson)
    } else if is_middlegame && goal == Goal::Win && inquiry.status() != Status::Unknown {
        // A combination is told by what it wins.
        let mut tactic = puzzle.clone();
        tactic.stipulation = None;
        let mut answer =
            answer_tactic(analyst, &Lesson { puzzle: &tactic, ..*lesson }, effort.times(0.1))?;
        answer.goal = answer.goal.map(|_| goal);
        answer
    } else {
        let mut oracle =
            Oracle::new(analyst, goal, puzzle.solver(), effort.times(ORDINARY_SEARCH / 2.0));
        oracle.spread_over(20 + 5 * inquiry.tested.len());
        Search { oracle, lesson, inquiry }.story()?.into_answer(lesson)
    };
    answer.task = task;
    Ok(answer)
}

/// Why a study has no answer, if it has none.
fn why_there_is_none(inquiry: &Inquiry) -> Option<String> {
    match inquiry.failure() {
        Some(failure) => Some(format!("The line does not work. {}", failure.text)),
        None if !inquiry.tested.is_empty() => None,
        None if inquiry.outline.status == Status::NoSolution => {
            Some(format!("No move {}s.", inquiry.goal.name()))
        }
        None => Some(Vec::from_iter(inquiry.outline.notes.iter().map(|it| sentence(it))).join(" ")),
    }
}

struct Search<'a, 'b, 'c> {
    oracle: Oracle<'b, 'c>,
    lesson: &'a Lesson<'a>,
    inquiry: &'a Inquiry,
}

impl<'a> Search<'a, '_, '_> {
    fn story(mut self) -> Result<Story<'a>, EngineError> {
        let (puzzle, goal) = (self.lesson.puzzle, self.inquiry.goal);
        let end = &self.inquiry.positions[puzzle.line().len()];
        let verdict = self.oracle.glance(end, 2.0)?;
        let play = if verdict.is_reached() { &verdict.play[..] } else { &[] };
        let reading = Reading::new(puzzle, picture::sequel(puzzle.solver(), goal, end, play));
        let mut findings = themes::find(puzzle, &play[..play.len().min(6)]);
        let (mut steps, mut tries) = (Vec::new(), Vec::new());
        for (tested, ply) in self.inquiry.tested.iter().zip(reading.own()) {
            let mut step = Step::new(ply.played.into());
            let others = tested.rivals.iter().filter(|it| it.kind != DualKind::LossOfTime);
            step.accepted.extend(others.map(|it| keymove_report::Uci::from(it.judged.played)));
            for (place, tried) in self.mistakes(tested)?.into_iter().enumerate() {
                let (refutation, text) = why_it_fails(ply.before, &tried);
                let interest =
                    self.interest(ply, tried.played, &refutation)? + i32::from(place == 0);
                tries.push((interest, ply.index, [&[tried.played], &refutation[..]].concat()));
                step.mistakes.push(Mistake::new(tried.played.into(), in_uci(&refutation), text));
            }
            step.defences = self.defences(ply)?;
            steps.push(step);
            findings.extend(self.zugzwang(ply)?);
            findings.extend(endgame::domination(&reading, ply));
            findings.extend(endgame::two_aims(ply).filter(|_| goal == Goal::Draw));
        }
        let best_try = tries.into_iter().rev().max_by_key(|(interest, ..)| *interest);
        if let Some((_, index, line)) =
            best_try.filter(|(interest, ..)| *interest >= LEAST_INTEREST)
        {
            findings.push(Finding::new(Theme::ThematicTry, index).with_line(line).telling(true));
        }
        let picture = picture::of(&reading, goal, &verdict);
        let last = puzzle.line().len() - 1;
        findings.extend(picture.theme.map(|theme| Finding::new(theme, last)));
        let is_mate = picture.kind == keymove_report::OutcomeKind::Mate;
        let result = if goal == Goal::Draw { Theme::Equality } else { Theme::Crushing };
        findings.extend((!is_mate).then(|| Finding::new(result, last)));
        let is_upheld = self.inquiry.tested.iter().all(|it| it.own.verdict.is_reached());
        let doubt = format!("The engine cannot confirm the {}.", goal.name());
        let conclusion = Conclusion {
            goal: Some(goal),
            task: String::new(),
            outcome: Some(outcome(&reading, picture.kind, Some(verdict.score))),
            sentence: match picture.sentence {
                _ if !verdict.is_reached() => Some(doubt),
                own if is_upheld => own,
                own => Some(own.map_or(doubt.clone(), |own| format!("{own} {doubt}"))),
            },
        };
        Ok(Story { reading, findings, steps, conclusion })
    }

    /// The tempting moves that fail.
    fn mistakes(&mut self, tested: &Tested) -> Result<Vec<Judged>, EngineError> {
        let (index, own) = (tested.index, tested.own.played);
        let position = &self.inquiry.positions[index];
        let right = Vec::from_iter(tested.rivals.iter().map(|it| it.judged.played).chain([own]));
        let queen = own.promotion().and_then(|_| with_promotion(position, own, Some(Role::Queen)));
        let mut suspects = Vec::from_iter(queen.filter(|it| !right.contains(it)));
        if !tested.is_after_the_play || tested.rivals.is_empty() {
            let guesses = self.lesson.temptations(position, index, &right, MISTAKES[index.min(1)]);
            suspects.extend(guesses.into_iter().filter(|&it| Some(it) != queen));
        }
        for played in tested.failing.iter().filter(|_| index == 0).map(|it| it.played) {
            if suspects.len() < MISTAKES[0]
                && !suspects.contains(&played)
                && self.has_one_refutation(position, played)?
            {
                suspects.push(played);
            }
        }
        let mut mistakes = Vec::new();
        for played in suspects {
            let verdict = self.oracle.glance(&notation::after(position, played), 1.0)?;
            mistakes.extend(verdict.is_missed().then_some(Judged { played, verdict }));
        }
        Ok(mistakes)
    }

    /// Whether one reply alone, and no capture, defeats the move.
    fn has_one_refutation(&mut self, position: &Chess, tried: Move) -> Result<bool, EngineError> {
        let replies = self.oracle.moves(&notation::after(position, tried), 2, 0.4)?;
        Ok(
            matches!(&replies[..], [only, next, ..] if next.verdict.is_reached() && !only.played.is_capture()),
        )
    }

    /// How much a failing move is like the solution, and how much its refutation has to show.
    fn interest(&mut self, ply: Ply, tried: Move, refutation: &[Move]) -> Result<i32, EngineError> {
        let is_authors = self
            .lesson
            .side_lines()
            .iter()
            .any(|(at, line, _)| *at == ply.index && line[0] == tried);
        let is_blunder = refutation.len() == 1 && refutation[0].capture() > tried.capture();
        let terms = [
            (5, ply.played.is_promotion() && tried.to() == ply.to),
            (3, is_authors),
            (3, end_of(&notation::after(ply.before, tried), refutation).is_stalemate()),
            (1, tried.from() == Some(ply.from) || tried.to() == ply.to),
            (1, tried.is_promotion()),
            (2, self.has_one_refutation(ply.before, tried)?),
            (1, ply.index == 0),
            (-3, is_blunder),
        ];
        Ok(terms.into_iter().map(|(weight, holds)| weight * i32::from(holds)).sum())
    }

    /// The other replies that a reader will ask about, each with its answer.
    fn defences(&mut self, ply: Ply) -> Result<Vec<Defence>, EngineError> {
        let Some(&main) = self.lesson.puzzle.line().get(ply.index + 1) else {
            return Ok(Vec::new());
        };
        let choice = (Some(main), self.testing_reply(ply.after, main)?);
        let mut defences = Vec::new();
        for reply in
            self.lesson.defences(ply.after, ply.index + 1, choice, DEFENCES[ply.index.min(1)])
        {
            let position = notation::after(ply.after, reply);
            let verdict = self.oracle.glance(&position, 1.0)?;
            let shown = with_the_last_word(&position, &verdict.play);
            let (name, end) = (notation::numbered(ply.after, reply), end_of(&position, shown));
            let result = match verdict.fate() {
                _ if end.is_checkmate() => String::new(),
                _ if end.is_stalemate() => " is stalemate".into(),
                Some(crate::Fate::Win) => " wins".into(),
                _ => format!(" {}s", self.inquiry.goal.name()),
            };
            let line = if shown.is_empty() {
                "it".into()
            } else {
                notation::numbered_line(&position, shown)
            };
            // A reply that ignores the threat needs no answer.
            let is_idle = shown.first().is_some_and(|it| it.is_promotion()) && !reply.is_zeroing();
            if verdict.is_reached() && !is_idle {
                defences.push(Defence::new(
                    reply.into(),
                    in_uci(shown),
                    format!("If {name}, {line}{result}."),
                ));
            }
        }
        Ok(defences)
    }

    /// A reply other than `main` that asks something: by the tables, the one that leaves the solver
    /// the fewest good moves.
    fn testing_reply(&mut self, position: &Chess, main: Move) -> Result<Option<Move>, EngineError> {
        let replies = self.oracle.moves(position, 2, 0.5)?;
        let mut others = replies
            .iter()
            .filter(|it| it.played != main && it.verdict.fate() == replies[0].verdict.fate());
        if !self.oracle.is_tabled(position)? {
            return Ok(others.next().map(|it| it.played));
        }
        let mut narrow = Vec::new();
        for reply in others {
            let mut good = self.oracle.moves(&notation::after(position, reply.played), 1, 1.0)?;
            good.retain(|it| it.verdict.is_reached());
            if (1..=2).contains(&good.len())
                && good.iter().all(|it| !it.played.is_capture() && !it.played.is_promotion())
            {
                narrow.push((good.len(), reply.played));
            }
        }
        Ok(narrow.into_iter().min_by_key(|(count, _)| *count).map(|(_, reply)| reply))
    }

    /// Whether the goal would be missed if the defender could pass.
    fn zugzwang(&mut self, ply: Ply) -> Result<Option<Finding>, EngineError> {
        let Some(passed) = notation::passed(ply.after)
            .filter(|it| !it.is_game_over() && !ply.after.is_game_over())
        else {
            return Ok(None);
        };
        let holds = self.inquiry.tested[ply.index / 2].own.verdict.is_reached()
            && self.oracle.glance(&passed, 0.5)?.is_missed()
            && self.oracle.settle(&passed)?.is_missed();
        Ok(holds.then(|| Finding::new(Theme::MutualZugzwang, ply.index).by(ply.to).telling(true)))
    }
}

/// The sentences of a study's summary, in the order of the line.
pub(super) fn told(story: &Story) -> Vec<Told> {
    let Some(goal) = story.conclusion.goal else { return Vec::new() };
    let sentence = |at: usize| {
        let finding = &story.findings[at];
        let ply = story
            .reading
            .ply(finding.index)
            .filter(|it| it.index % 2 == 0 && !it.after.is_checkmate())?;
        Some((
            at,
            format!(
                "{} {}.",
                notation::numbered(ply.before, ply.played),
                clause(finding, ply, goal)?
            ),
        ))
    };
    let places = |theme| {
        (0..story.findings.len())
            .filter(move |&at| story.findings[at].theme == theme && story.findings[at].is_telling)
    };
    let mut told: Vec<Told> = Vec::new();
    for theme in IDEAS {
        let is_free = |&at: &usize| {
            told.iter().all(|(other, _)| story.findings[*other].index != story.findings[at].index)
        };
        let found = places(theme).filter(is_free).find_map(sentence);
        told.extend(found.filter(|_| told.len() < MOST_IDEAS));
    }
    if told.is_empty() {
        told.extend(LESSER_IDEAS.into_iter().flat_map(places).find_map(sentence));
    }
    told.extend(places(Theme::ThematicTry).find_map(|at| {
        let finding = &story.findings[at];
        let mistakes = &story.steps.get(finding.index / 2)?.mistakes;
        let text = &mistakes.iter().find(|it| it.played == finding.line[0].into())?.text;
        Some((at, format!("The try {text}")))
    }));
    told.sort_by_key(|(at, _)| {
        (story.findings[*at].index, story.findings[*at].theme != Theme::ThematicTry)
    });
    told.extend(summary::mate(story));
    told
}

fn clause(finding: &Finding, ply: Ply, goal: Goal) -> Option<String> {
    let (board, side, other) =
        (ply.board(), color_name(ply.before.turn()), color_name(ply.after.turn()));
    Some(match (finding.theme, &finding.targets[..]) {
        (Theme::MutualZugzwang, _) if goal == Goal::Win => {
            format!(
                "reaches a mutual zugzwang: {other} has to move and loses, where {side} to move could not win"
            )
        }
        (Theme::MutualZugzwang, _) => {
            format!(
                "reaches a mutual zugzwang: {other} has to move and cannot win, where {side} to move would lose"
            )
        }
        (Theme::Domination, &[piece]) => {
            let moves = ply.after.legal_moves().iter().filter(|m| m.from() == Some(piece)).count();
            format!(
                "dominates {}: it has {moves} squares, and each of them loses",
                man_on(board, piece)
            )
        }
        (Theme::RetiManoeuvre, &[runner, own]) => {
            format!(
                "has two aims: the king gains on {}, and comes nearer to its own on {own}",
                man_on(board, runner)
            )
        }
        (Theme::MateThreat, []) => {
            let pieces = ply.after.us() & !board.pawns() & !board.kings();
            let is_loose =
                |&it: &Square| board.attacks_to(it, ply.after.turn(), board.occupied()).is_empty();
            let loose = (board.attacks_from(ply.to) & pieces).into_iter().find(is_loose);
            let also =
                loose.map_or(String::new(), |it| format!(" and attacks {}", man_on(board, it)));
            clauses::of(finding, ply)? + &also
        }
        (Theme::Underpromotion, _) if ply.checks() => {
            format!("promotes to a {}, with check", role_name(ply.role()))
        }
        (Theme::Fork | Theme::DoubleAttack, targets)
            if targets.iter().any(|&it| board.pawns().contains(it)) =>
        {
            return None;
        }
        _ => clauses::of(finding, ply)?,
    })
}

/// The nudge for a study whose summary tells `theme`.
pub(super) fn hint(theme: Theme) -> Option<&'static str> {
    Some(match theme {
        Theme::MutualZugzwang => "It matters who is to move.",
        Theme::Domination => "A piece has many squares. Has it a safe one?",
        Theme::RetiManoeuvre => "One move can have two aims.",
        Theme::Underpromotion => "A queen is not always best.",
        Theme::Stalemate => "What if you had no move left?",
        Theme::PerpetualCheck => "Can the checks go on for ever?",
        Theme::PositionalDraw => "More men do not always win.",
        _ => return None,
    })
}
