//! Which first moves solve a problem, and in how few moves.

use keymove_core::{Stipulation, Stopped};

use crate::{
    Limited,
    board::{Board, Move},
    crew,
    genre::{Genre, Supported},
    search::{Search, Verdict},
};

/// From this many moves on, proof-number search finds one key sooner than depth-first search.
const PROOF_SEARCH_FROM: u16 = 4;
/// The share of a budget that goes to finding every key before settling for one.
const SHARE_FOR_ALL_KEYS: f64 = 2.0 / 3.0;

/// What is proved of one first move. Lengths are in plies.
#[derive(Debug, Clone)]
struct Candidate {
    played: Move,
    /// It starts no solution of this length or less.
    fails_in: u16,
    wins_in: Option<u16>,
    /// In help play, one of the shortest solutions that it starts.
    line: Vec<Move>,
}

impl Candidate {
    fn settle(&mut self, plies: u16, verdict: Verdict) {
        match verdict {
            Some(line) => (self.wins_in, self.line) = (Some(plies), line),
            None => self.fails_in = plies,
        }
    }

    fn is_open(&self, plies: u16) -> bool {
        self.fails_in < plies && self.wins_in.is_none_or(|known| plies < known)
    }
}

/// What is proved of a position's first moves.
pub(crate) struct Keys {
    pub board: Board,
    candidates: Vec<Candidate>,
}

/// The task and all its shorter forms, shortest first.
pub(crate) fn lengths(task: Supported) -> impl DoubleEndedIterator<Item = Stipulation> {
    let spared = (0..usize::from(task.moves())).rev();
    spared.filter_map(move |moves| task.stipulation.after(2 * moves))
}

impl Keys {
    pub fn new(board: Board) -> Self {
        let candidate = |played| Candidate { played, fails_in: 0, wins_in: None, line: Vec::new() };
        Self { board, candidates: board.sorted_moves().into_iter().map(candidate).collect() }
    }

    /// Records that no move solves the problem at any length.
    pub fn rule_out_all(&mut self) {
        self.candidates.iter_mut().for_each(|candidate| candidate.fails_in = u16::MAX);
    }

    /// The keys found, each with the fewest plies that it is proved to take.
    pub fn found(&self) -> impl Iterator<Item = (Move, u16)> {
        self.candidates.iter().filter_map(|candidate| Some((candidate.played, candidate.wins_in?)))
    }

    /// In help play, one solution for each key.
    pub fn lines(&self) -> impl Iterator<Item = &Vec<Move>> {
        self.candidates.iter().map(|candidate| &candidate.line).filter(|line| !line.is_empty())
    }

    pub fn others(&self) -> impl Iterator<Item = Move> {
        self.candidates.iter().filter(|other| other.wins_in.is_none()).map(|other| other.played)
    }

    pub fn shortest(&self) -> Option<u16> {
        self.found().map(|(_, plies)| plies).min()
    }

    /// Whether every move has its verdict for this length.
    pub fn are_settled(&self, plies: u16) -> bool {
        !self.candidates.iter().any(|candidate| candidate.is_open(plies))
    }

    /// Looks for every key. If that takes too long, the end of the budget goes to proving one.
    pub fn find_all(&mut self, search: &mut Search, task: Supported, bytes: usize) -> Limited<()> {
        if suits_proof_search(task) && !search.budget.is_unlimited() {
            let first_part = search.budget.part(SHARE_FOR_ALL_KEYS);
            let cut_short =
                search.within(first_part, |search| self.test_all(search, task)).is_err();
            if cut_short && self.shortest().is_none() {
                self.find_one(search, task, bytes)?;
            }
        }
        self.test_all(search, task)
    }

    /// Looks for one key. `bytes` is the memory that proof-number search may take.
    pub fn find_one(&mut self, search: &mut Search, task: Supported, bytes: usize) -> Limited<()> {
        if !suits_proof_search(task) || self.are_settled(task.plies()) {
            return self.find_quickest(search, task);
        }
        search.bulletin.searching(task.stipulation);
        let key = search.find_key(&self.board, task.moves(), bytes)?;
        for candidate in &mut self.candidates {
            match key {
                Some(key) if key == candidate.played => candidate.wins_in = Some(task.plies()),
                Some(_) => {}
                None => candidate.fails_in = task.plies(),
            }
        }
        Ok(())
    }

    /// Looks for one key of the shortest solution.
    pub fn find_quickest(&mut self, search: &mut Search, task: Supported) -> Limited<()> {
        for length in lengths(task) {
            let plies = length.plies();
            search.bulletin.searching(length);
            for candidate in self.candidates.iter_mut().filter(|candidate| candidate.is_open(plies))
            {
                candidate
                    .settle(plies, crew::test_move(search, &self.board, candidate.played, plies)?);
                if candidate.wins_in.is_some() {
                    return Ok(());
                }
            }
            search.bulletin.finished(length);
        }
        Ok(())
    }

    /// Gives every move its verdict, a length at a time.
    pub fn test_all(&mut self, search: &mut Search, task: Supported) -> Limited<()> {
        for length in lengths(task) {
            let plies = length.plies();
            search.bulletin.searching(length);
            let open: Vec<_> =
                self.candidates.iter_mut().filter(|other| other.is_open(plies)).collect();
            let moves: Vec<Move> = open.iter().map(|candidate| candidate.played).collect();
            let verdicts = crew::test_moves(search, &self.board, &moves, plies);
            for (candidate, verdict) in open.into_iter().zip(verdicts) {
                if let Some(verdict) = verdict {
                    candidate.settle(plies, verdict);
                }
            }
            if !self.are_settled(plies) {
                return Err(Stopped);
            }
            search.bulletin.finished(length);
        }
        Ok(())
    }
}

pub(crate) fn suits_proof_search(task: Supported) -> bool {
    match task.genre {
        Genre::Directmate => task.moves() >= PROOF_SEARCH_FROM,
        Genre::Help(_) | Genre::Forced(..) => false,
    }
}
