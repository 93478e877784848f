//! A tested study as its `solution` and its `verification`.

use keymove_core::{
    Goal, color_name, notation,
    shakmaty::{Chess, Color, Move, Position},
    text::listed,
};
use keymove_report::{
    Alternative, BookVerdict, Dual, DualKind, Failure, Fault, Solution, Status, Verification,
};

use super::{
    Inquiry,
    oracle::{Judged, Standing, Verdict},
    testing::Tested,
};
use crate::{
    Fate,
    ending::end_of,
    refutation::{LONGEST_SHOWN, in_uci},
};

/// Of more moves, a sentence gives the count.
const MOST_NAMED: usize = 4;

/// What a solution's notes say.
pub(crate) enum Note {
    /// The engine's best first move, with which it sees no way to the goal.
    NoKeySeen(String),
    /// A move of the line that is neither upheld nor refuted, and the reply that it is in doubt after.
    Unconfirmed(String, Option<String>),
    /// The solver's last move that is the only one.
    ExactUpTo(String),
    /// A first move that wins, where the task is to draw.
    EvenWins(String),
    OutOfBudget,
    TooLong,
    KeyAlone,
    MissingTables(Vec<String>),
}

impl Note {
    pub fn add_to(self, solution: &mut Solution, goal: Goal) {
        let (code, text) = self.worded(goal);
        solution.notes.push(text);
        solution.note_codes.push(code.into());
    }

    /// Its code and its text.
    fn worded(self, goal: Goal) -> (&'static str, String) {
        let goal = goal.name();
        match self {
            Self::NoKeySeen(best) => (
                "key-unconfirmed",
                format!(
                    "the engine likes {best} best, but sees no {goal}; more --nodes may find one"
                ),
            ),
            Self::Unconfirmed(own, reply) => {
                let after = reply.map_or(String::new(), |reply| format!(" {reply}"));
                (
                    "move-unconfirmed",
                    format!("the engine cannot tell whether {own}{after} is a {goal}"),
                )
            }
            Self::ExactUpTo(last) => (
                "exact-up-to",
                format!("the play is exact up to {last}, and after that other moves {goal} too"),
            ),
            Self::EvenWins(key) => {
                ("even-wins", format!("{key} even wins, though the task is to draw"))
            }
            Self::OutOfBudget => {
                ("budget-ended", "the budget ended before the study was tested".into())
            }
            Self::TooLong => (
                "line-too-long",
                format!("a line of more than {} plies is not tested", super::MOST_PLIES),
            ),
            Self::KeyAlone => ("key-alone", "only a key was looked for".into()),
            Self::MissingTables(files) => (
                "missing-table",
                format!(
                    "the Syzygy set is incomplete, so it proves nothing here: it lacks {}",
                    some_of(files)
                ),
            ),
        }
    }
}

fn some_of(mut names: Vec<String>) -> String {
    if names.len() > MOST_NAMED {
        let more = names.split_off(MOST_NAMED - 1).len();
        names.push(format!("{more} more"));
    }
    listed(names)
}

/// As much of `play` as shows its point: up to the end of the game, or else to the last capture or
/// promotion that comes soon.
pub(crate) fn telling<'a>(position: &Chess, play: &'a [Move]) -> &'a [Move] {
    let positions = notation::positions(position, &play[..play.len().min(LONGEST_SHOWN)]);
    if let Some(end) = positions.iter().position(Position::is_game_over) {
        return &play[..end];
    }
    let soon = &play[..play.len().min(LONGEST_SHOWN - 2)];
    let is_loud = |m: &Move| m.is_capture() || m.is_promotion();
    // A capture is not shown without the recapture.
    let is_over = |at: usize| play.get(at + 1).is_none_or(|next| next.to() != play[at].to());
    let last = (0..soon.len()).rfind(|&at| is_loud(&soon[at]) && is_over(at));
    &play[..last.map_or(1, |at| at + 1).min(play.len())]
}

/// [`telling`], ending with a move of the side that starts, unless the game ends first.
pub(crate) fn with_the_last_word<'a>(position: &Chess, play: &'a [Move]) -> &'a [Move] {
    let shown = telling(position, play);
    match shown.len() {
        plies if plies % 2 == 1 || end_of(position, shown).is_game_over() => shown,
        plies if plies < play.len() => &play[..plies + 1],
        plies => &play[..plies.saturating_sub(1)],
    }
}

/// "6.c8=Q? Rc4+ 7.Qxc4 is stalemate.", and those moves after the first.
pub(crate) fn why_it_fails(position: &Chess, tried: &Judged) -> (Vec<Move>, String) {
    let (side, after) = (position.turn(), notation::after(position, tried.played));
    let play = &tried.verdict.play;
    // In a lost game, men are given away to put off the end.
    let is_gift = |&at: &usize| {
        !play[at].is_capture() && play.get(at + 1).is_some_and(|it| it.to() == play[at].to())
    };
    let gift = (1..play.len())
        .step_by(2)
        .find(is_gift)
        .filter(|_| tried.verdict.fate() == Some(Fate::Loss));
    let shown = with_the_last_word(&after, &play[..gift.unwrap_or(play.len())]);
    let name = notation::numbered(position, tried.played);
    let (line, end) = (notation::numbered_line(&after, shown), end_of(&after, shown));
    let text = match shown {
        [] if end.is_stalemate() => format!("{name}? is stalemate."),
        [] if end.is_insufficient_material() => format!("{name}? leaves too little to mate with."),
        [] => format!("{name}? fails: {}.", result(side, &tried.verdict)),
        _ if end.is_stalemate() => format!("{name}? allows a stalemate: {line}."),
        _ if end.is_checkmate() => format!("{name}? allows mate: {line}."),
        _ => format!("{name}? is met by {line}, and {}.", result(side, &tried.verdict)),
    };
    (shown.to_vec(), text)
}

/// "Black wins", for a verdict that misses the goal of `solver`.
fn result(solver: Color, verdict: &Verdict) -> String {
    match verdict.fate() {
        Some(Fate::Draw) => "it is a draw".into(),
        _ if verdict.score.as_centipawns() > -400 => format!("{} has no win", color_name(solver)),
        _ => format!("{} wins", color_name(!solver)),
    }
}

impl Inquiry {
    fn name(&self, index: usize, played: Move) -> String {
        notation::numbered(&self.positions[index], played)
    }

    /// "wins" or "draw", after so many moves.
    fn verb(&self, moves: usize) -> String {
        format!("{}{}", self.goal.name(), if moves == 1 { "s" } else { "" })
    }

    /// The move that the line fails by: the first that does so of itself, or where another works.
    pub(crate) fn failing(&self) -> Option<&Tested> {
        let is_to_blame = |it: &&Tested| !it.follows_from_later || !it.rivals.is_empty();
        self.tested.iter().filter(|it| it.own.verdict.is_missed()).find(is_to_blame)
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
        let failing = self.failing()?;
        let (refutation, mut text) = why_it_fails(&self.positions[failing.index], &failing.own);
        let instead = Vec::from_iter(failing.rivals.iter().map(|it| it.judged.played));
        if !instead.is_empty() {
            let names = instead.iter().map(|&m| self.name(failing.index, m)).collect();
            text += &format!(" {} {} instead.", some_of(names), self.verb(instead.len()));
        }
        Some(Failure::new(
            failing.index + 1,
            failing.own.played.into(),
            in_uci(&refutation),
            in_uci(&instead),
            text,
        ))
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
        let is_loose =
            |it: &Tested| it.index > 0 && it.is_after_the_play && it.duals().next().is_some();
        if let Some(loose) =
            self.tested.iter().position(is_loose).filter(|_| solution.status == Status::Sound)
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
        found
            .faults
            .extend(self.failure().map(|it| Fault::new(BookVerdict::Refuted, it.ply, it.text)));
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
