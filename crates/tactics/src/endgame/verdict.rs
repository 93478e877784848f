//! A tested study as its `solution` and its `verification`.

use keymove_core::{
    Goal, color_name, notation,
    shakmaty::{Move, Position},
};
use keymove_report::{
    Alternative, Basis, BookVerdict, Dual, DualKind, Failure, Fault, Solution, Status, Verification,
};

use super::{
    Inquiry,
    failure::why_it_fails,
    notes::{Note, some_of},
    oracle::{Judged, Standing},
    testing::Tested,
};
use crate::{Fate, refutation::in_uci};

/// A move that loses so much of the winning chances, which run from −1 to 1, is a slip.
const SLIP: f64 = 0.2;

impl Inquiry {
    fn name(&self, index: usize, played: Move) -> String {
        notation::numbered(&self.positions[index], played)
    }

    /// "wins" or "draw", after so many moves.
    fn verb(&self, moves: usize) -> String {
        format!("{}{}", self.goal.name(), if moves == 1 { "s" } else { "" })
    }

    /// The moves that fail of themselves, or where another works.
    fn failing_moves(&self) -> impl Iterator<Item = &Tested> {
        let is_to_blame = |it: &&Tested| !it.follows_from_later || !it.rivals.is_empty();
        self.tested.iter().filter(|it| it.own.verdict.is_missed()).filter(is_to_blame)
    }

    /// The first of them.
    fn failing(&self) -> Option<&Tested> {
        self.failing_moves().next()
    }

    /// The failure that is surest. A slip hides the author's idea from an engine, which may then
    /// misjudge the moves before it. So without a proof it is the first move that is itself refuted
    /// where another works, or else the first where another does far better.
    fn surest_failing(&self) -> Option<&Tested> {
        let first = self.failing()?;
        let is_mendable = |it: &&Tested| !it.follows_from_later && !it.rivals.is_empty();
        let is_a_slip = |it: &&Tested| {
            let own = it.own.verdict.score.chances();
            let is_better = |other: &Judged| {
                !other.verdict.is_missed() || other.verdict.score.chances() > own + SLIP
            };
            it.own.verdict.is_missed() && it.failing.first().is_some_and(is_better)
        };
        let surer =
            self.failing_moves().find(is_mendable).or_else(|| self.tested.iter().find(is_a_slip));
        surer.filter(|_| self.outline.basis == Some(Basis::Engine)).or(Some(first))
    }

    /// The line's first failure, if it is not the surest.
    fn earlier_failure(&self) -> Option<Failure> {
        let surest = self.surest_failing()?.index;
        self.failing().filter(|it| it.index < surest).map(|it| self.failure_at(it))
    }

    /// The moves at which a dual is a second solution: the key, and any before the last exact move.
    fn cooks(&self) -> impl Iterator<Item = &Tested> {
        let is_cooked = |it: &&Tested| match it.index {
            0 => it.rivals.iter().filter(|it| self.counts_as_key(it.kind)).count() >= self.intended,
            _ => {
                !it.is_after_the_play && it.own.verdict.is_reached() && it.duals().next().is_some()
            }
        };
        self.tested.iter().filter(is_cooked)
    }

    /// With no author's line there is no intention to depart from, and every move that works is a key.
    fn counts_as_key(&self, kind: DualKind) -> bool {
        !self.is_authors || matches!(kind, DualKind::Dual | DualKind::Transposition)
    }

    pub(crate) fn status(&self) -> Status {
        let has_another_way = |failing: &Tested| {
            self.tested.iter().any(|it| it.index <= failing.index && it.duals().next().is_some())
        };
        match self.failing() {
            _ if self.tested.is_empty() => Status::Unknown,
            Some(failing) if has_another_way(failing) => Status::Cooked,
            Some(_) => Status::NoSolution,
            None if self.cooks().any(|it| self.is_authors || it.index == 0) => Status::Cooked,
            None if self.tested.iter().all(|it| it.own.verdict.is_reached()) => Status::Sound,
            None => Status::Unknown,
        }
    }

    pub(crate) fn failure(&self) -> Option<Failure> {
        self.surest_failing().map(|it| self.failure_at(it))
    }

    fn failure_at(&self, failing: &Tested) -> Failure {
        let (refutation, mut text) = why_it_fails(&self.positions[failing.index], &failing.own);
        let instead = Vec::from_iter(failing.rivals.iter().map(|it| it.judged.played));
        if !instead.is_empty() {
            let names = instead.iter().map(|&m| self.name(failing.index, m)).collect();
            text += &format!(" {} {} instead.", some_of(names), self.verb(instead.len()));
        }
        Failure::new(
            failing.index + 1,
            failing.own.played.into(),
            in_uci(&refutation),
            in_uci(&instead),
            text,
        )
    }

    /// The other moves that work beside one of the line's, a kind at a time.
    fn duals(&self, tested: &Tested) -> Vec<Dual> {
        let of_kind = |kind| {
            let moves = Vec::from_iter(
                tested.rivals.iter().filter(|it| it.kind == kind).map(|it| it.judged.played),
            );
            let names = some_of(moves.iter().map(|&m| self.name(tested.index, m)).collect());
            let (verb, defender) = (self.verb(moves.len()), color_name(!self.positions[0].turn()));
            let text = match kind {
                DualKind::LossOfTime => {
                    format!(
                        "{names} only lose{} time: {defender} can force the play back into the line.",
                        if moves.len() == 1 { "s" } else { "" }
                    )
                }
                DualKind::Transposition => format!(
                    "{names} also {verb}, and {defender} can steer back into the line: a minor dual."
                ),
                DualKind::Promotion => {
                    format!("{names} also {verb}: a minor dual, in the choice of man.")
                }
                _ if tested.index == 0 => format!("{names} also {verb}: a second solution."),
                _ if tested.is_after_the_play => {
                    format!("{names} also {verb}, after the point is made.")
                }
                _ => format!("{names} also {verb}: a dual."),
            };
            (!moves.is_empty()).then(|| Dual::new(tested.index + 1, in_uci(&moves), kind, text))
        };
        let kinds =
            [DualKind::Dual, DualKind::Transposition, DualKind::Promotion, DualKind::LossOfTime];
        kinds.into_iter().filter(|_| tested.own.verdict.is_reached()).filter_map(of_kind).collect()
    }

    /// The latest move that is in doubt. Those before it are so for its sake.
    fn doubt(&self) -> Option<(usize, Note)> {
        let open = self
            .tested
            .iter()
            .rfind(|it| it.own.verdict.standing == Standing::Open && !it.follows_from_later)?;
        let reply = open
            .own
            .verdict
            .play
            .first()
            .map(|&reply| notation::san(&self.positions[open.index + 1], reply));
        Some((open.index, Note::Unconfirmed(self.name(open.index, open.own.played), reply)))
    }

    fn win_in_a_draw(&self) -> Option<Note> {
        let first = self.tested.first().filter(|_| self.goal == Goal::Draw)?;
        let mut keys = [&first.own].into_iter().chain(first.rivals.iter().map(|it| &it.judged));
        let winning = keys.find(|it| it.verdict.fate() == Some(Fate::Win))?;
        Some(Note::EvenWins(self.name(0, winning.played)))
    }

    /// The `solution` section.
    pub fn solution(&self) -> Solution {
        let mut solution = self.outline.clone();
        let Some(first) = self.tested.first() else { return solution };
        solution.status = self.status();
        let later_fails = self.failing().is_some_and(|it| it.index > 0 && it.rivals.is_empty());
        let own = Some(first.own.played).filter(|_| !first.own.verdict.is_missed() && !later_fails);
        solution.keys = own
            .into_iter()
            .chain(first.rivals.iter().map(|it| it.judged.played))
            .map(Into::into)
            .collect();
        solution.failure = self.failure();
        if let Some(earlier) = self.earlier_failure() {
            Note::FailsEarlier(earlier.text).add_to(&mut solution, self.goal);
        }
        let is_played =
            |it: &&Tested| self.failing().is_none_or(|failing| it.index < failing.index);
        solution.duals =
            self.tested.iter().filter(is_played).flat_map(|it| self.duals(it)).collect();
        if let Some((_, doubt)) = self.doubt().filter(|_| solution.failure.is_none()) {
            doubt.add_to(&mut solution, self.goal);
        }
        if let Some(win) = self.win_in_a_draw() {
            win.add_to(&mut solution, self.goal);
        }
        if let Some(loose) = self
            .tested
            .iter()
            .position(Tested::is_loose)
            .filter(|_| solution.status == Status::Sound)
        {
            let last = &self.tested[loose - 1];
            Note::ExactUpTo(self.name(last.index, last.own.played))
                .add_to(&mut solution, self.goal);
        }
        solution
    }

    /// The `verification` section. A study is always held to the book standard.
    pub fn verification(&self) -> Verification {
        let mut found = Verification::default();
        found.engine.clone_from(&self.engine);
        found.basis = self.outline.basis;
        found.scores = self.tested.iter().map(|it| it.own.verdict.score.to_string()).collect();
        found.wins = !self.tested.is_empty()
            && self.tested.iter().all(|it| it.own.verdict.fate() == Some(Fate::Win));
        found.defences = Some(Vec::new());
        for tested in &self.tested {
            let others = tested
                .rivals
                .iter()
                .filter(|it| it.kind != DualKind::LossOfTime)
                .map(|it| &it.judged);
            let alternative = |it: &Judged| {
                Alternative::new(tested.index + 1, it.played.into(), it.verdict.score.to_string())
            };
            found.alternatives.extend(others.map(alternative));
        }
        found.unique = found.alternatives.is_empty() && !self.tested.is_empty();
        let failures = self.failure().into_iter().chain(self.earlier_failure());
        found.faults.extend(failures.map(|it| Fault::new(BookVerdict::Refuted, it.ply, it.text)));
        for dual in self.cooks().filter_map(|it| self.duals(it).into_iter().next()) {
            if dual.kind != DualKind::LossOfTime {
                found.faults.push(Fault::new(BookVerdict::Alternatives, dual.ply, dual.text));
            }
        }
        if let Some(win) = self.win_in_a_draw() {
            let text = keymove_core::text::sentence(&win.worded(self.goal).1);
            found.faults.push(Fault::new(BookVerdict::Alternatives, 1, text));
        }
        let mut doubts = self.outline.clone();
        let doubt = self.doubt().filter(|_| found.faults.is_empty());
        let ply = doubt.map_or(1, |(index, note)| {
            note.add_to(&mut doubts, self.goal);
            index + 1
        });
        if self.status() == Status::Unknown && self.outline.status != Status::NoSolution {
            let fault = |note: &String| {
                Fault::new(BookVerdict::Unknown, ply, keymove_core::text::sentence(note))
            };
            found.faults.extend(doubts.notes.iter().map(fault));
        }
        let is_sound = !self.tested.is_empty() && found.faults.is_empty();
        let least = if is_sound { BookVerdict::Sound } else { BookVerdict::Unknown };
        found.verdict = Some(found.faults.iter().map(|it| it.kind).max().unwrap_or(least));
        if self.outline.status == Status::NoSolution {
            let text = format!("No move {}.", self.verb(1));
            found.faults.insert(0, Fault::new(BookVerdict::Refuted, 1, text));
            found.verdict = Some(BookVerdict::Refuted);
        }
        found
    }
}
