//! From the keys of one problem to everything that is said about it.

use keymove_core::{
    Puzzle, Stipulation, Stopped, notation,
    shakmaty::{self, Chess},
};
use keymove_report::{Solvability, Status, Uci};

use crate::{
    Detail, Limited, SolveOptions, SolveWarning, Solved,
    board::{Board, Move},
    changes::changed_mates,
    genre::{Genre, Supported},
    keys::{Keys, lengths},
    main_line::Astray,
    note::Note,
    play::{Trees, Unfinished},
    search::Search,
    solvability::{self, Clock},
};

/// Longer problems' tries are found only on request: they take several times as long as the keys.
const LONGEST_WITH_TRIES: u16 = 3;

pub(crate) struct Problem<'p, 'a> {
    options: &'p SolveOptions,
    puzzle: &'p Puzzle,
    task: Supported,
    keys: &'p Keys,
    board: Board,
    search: &'p mut Search<'a>,
    solved: Solved,
}

impl<'p, 'a> Problem<'p, 'a> {
    pub fn new(
        options: &'p SolveOptions,
        puzzle: &'p Puzzle,
        task: Supported,
        keys: &'p Keys,
        search: &'p mut Search<'a>,
    ) -> Self {
        Self { options, puzzle, task, keys, board: keys.board, search, solved: Solved::default() }
    }

    pub fn describe(mut self) -> Solved {
        let solution = &mut self.solved.solution;
        solution.stipulation = Some(self.task.stipulation);
        solution.keys = self.keys.found().map(|(key, _)| key.uci()).collect();
        solution.keys.sort_unstable();
        solution.truncated = !self.keys.are_settled(self.task.plies());
        let outcome = match self.task.genre {
            Genre::Help(_) => self.help_play(),
            Genre::Directmate | Genre::Forced(..) => self.forced_play(),
        };
        if outcome.is_err() {
            self.solved.solution.truncated = true;
            if self.solved.solution.status != Status::Unknown {
                self.note(Note::BudgetEnded);
            }
        }
        if !self.keys.are_settled(self.task.plies()) && self.options.detail > Detail::FirstKey {
            self.say_how_far();
        }
        self.solved
    }

    /// The longest length at which every first move has its verdict.
    fn say_how_far(&mut self) {
        let finished = lengths(self.task).rev().find(|task| self.keys.are_settled(task.plies()));
        let Some(finished) = finished else { return };
        self.solved.solution.searched_to = Some(finished);
        let is_clean = self.keys.shortest().is_none_or(|plies| plies > finished.plies());
        self.note(Note::SearchedTo { finished, is_clean });
    }

    fn note(&mut self, note: Note) {
        note.add_to(&mut self.solved.solution);
    }

    fn warn(&mut self, warning: SolveWarning) {
        self.solved.warnings.push(warning.to_string());
        self.solved.coded_warnings.push(warning);
    }

    /// Sets the status, with `count` keys or solutions known, which may be all of them.
    fn judge(&mut self, count: usize, intended: Option<usize>, is_all: bool) {
        let mut shorter = lengths(self.task).rev().skip(1);
        let shortest = shorter.find(|task| Some(task.plies()) == self.keys.shortest());
        let is_not_short = self.keys.are_settled(self.task.plies().saturating_sub(2));
        let solution = &mut self.solved.solution;
        solution.shortest = shortest;
        solution.status = match () {
            () if shortest.is_some() => Status::Short,
            () if is_not_short && intended.is_some_and(|intended| count > intended) => {
                Status::Cooked
            }
            () if !is_all => Status::Unknown,
            () if count == 0 => Status::NoSolution,
            () => Status::Sound,
        };
        if let Some(intended) =
            intended.filter(|&intended| count < intended && solution.status == Status::Sound)
        {
            self.warn(SolveWarning::TooFewSolutions { found: count, intended });
        }
    }

    fn help_play(&mut self) -> Limited<()> {
        let intended = self.puzzle.intended_solutions;
        let are_keys_settled = !self.solved.solution.truncated;
        let most = match self.options.detail {
            Detail::FirstKey => 1,
            Detail::Keys | Detail::MainLine | Detail::Full => {
                self.options.most_helpmates.max(intended.map_or(1, |count| count.saturating_add(1)))
            }
        };
        let mut lines = Vec::new();
        let listed =
            self.list_helpmates(&mut lines, most.saturating_add(usize::from(are_keys_settled)));
        if listed.is_err() {
            // The solutions by which the keys were proved need no more search.
            let unlisted = self.keys.lines().filter(|line| !lines.contains(line));
            lines.extend(unlisted.cloned().collect::<Vec<_>>());
            lines.sort_by_key(Vec::len);
        }
        let is_cut = lines.len() > most;
        let count = lines.len().max(self.solved.solution.keys.len());
        // With no stated count, more solutions cannot change the status.
        self.judge(count, intended, are_keys_settled && (listed.is_ok() || intended.is_none()));
        lines.truncate(most);
        self.solved.solution.lines = lines.iter().map(|line| ucis(line)).collect();
        if is_cut {
            self.solved.solution.truncated = true;
            self.note(Note::TooManySolutions { listed: most });
        }
        if self.options.detail >= Detail::MainLine {
            self.take_helpmate_lines(&lines);
        }
        listed?;
        if self.options.detail == Detail::Full && self.task.plies() > 1 && !self.board.in_check() {
            let mut set = Vec::new();
            let outlook = self.search.outlook(&self.board.pass(), self.task.plies() - 1)?;
            self.search.list_help_lines(&outlook, &mut Vec::new(), &mut set, most)?;
            self.solved.solution.set_lines = set.iter().map(|line| ucis(line)).collect();
        }
        Ok(())
    }

    fn list_helpmates(&mut self, lines: &mut Vec<Vec<Move>>, most: usize) -> Limited<()> {
        for plies in lengths(self.task).map(Stipulation::plies) {
            for (key, _) in self.keys.found().filter(|&(_, shortest)| shortest <= plies) {
                if lines.len() < most {
                    let outlook = self.search.outlook(&self.board, plies)?.after(key);
                    self.search.list_help_lines(&outlook, &mut vec![key], lines, most)?;
                }
            }
        }
        Ok(())
    }

    fn take_helpmate_lines(&mut self, lines: &[Vec<Move>]) {
        let mut lines: Vec<_> =
            lines.iter().map(|line| public_line(self.puzzle.position(), line)).collect();
        match lines.iter().find_map(|line| line.strip_prefix(self.puzzle.line())) {
            Some(rest) => self.solved.continuation = rest.to_vec(),
            None if self.solved.solution.truncated || lines.is_empty() => {}
            None => self.warn(SolveWarning::WrongLine),
        }
        self.solved.line_count = lines.len() as u64;
        lines.truncate(self.options.full_length_lines);
        self.solved.lines = lines;
    }

    fn forced_play(&mut self) -> Limited<()> {
        let (options, is_settled) = (self.options, !self.solved.solution.truncated);
        self.judge(
            self.solved.solution.keys.len(),
            self.puzzle.intended_solutions.or(Some(1)),
            is_settled,
        );
        if !is_settled {
            return Ok(());
        }
        let given = own_line(&self.board, self.puzzle.line());
        let key =
            self.main_key(given.first().copied()).filter(|_| options.detail >= Detail::MainLine);
        if let Some((key, _)) = key {
            self.main_line(key, given)?;
        }
        if options.detail == Detail::Full {
            self.trees()?;
        }
        if let Some((key, moves)) = key {
            self.measure(key, moves)?;
        }
        if options.tries
            || (options.detail == Detail::Full && self.task.moves() <= LONGEST_WITH_TRIES)
        {
            self.tries()?;
        }
        self.solved.solution.changed_mates = changed_mates(&self.solved.solution);
        Ok(())
    }

    /// The keys with their lengths in moves: the given one, then the quickest, then quiet ones.
    fn keys_in_order(&self, given: Option<Move>) -> Vec<(Move, u16)> {
        let mut keys: Vec<_> =
            self.keys.found().map(|(key, plies)| (key, plies.div_ceil(2))).collect();
        keys.sort_by_key(|&(key, moves)| {
            (
                Some(key) != given,
                moves,
                self.board.play(key).in_check(),
                self.board.victim(key).is_some(),
            )
        });
        keys
    }

    fn main_key(&self, given: Option<Move>) -> Option<(Move, u16)> {
        self.keys_in_order(given).first().copied()
    }

    fn main_line(&mut self, key: Move, given: Vec<Move>) -> Limited<()> {
        let (start, mut added) =
            if given.is_empty() { (vec![key], vec![key]) } else { (given, Vec::new()) };
        let positions = self.puzzle.positions();
        match self.search.finish_line(&self.board, &start, self.task.moves())? {
            Ok(rest) => {
                added.extend(rest);
                self.solved.continuation =
                    public_line(&positions[self.puzzle.line().len()], &added);
            }
            Err(Astray(ply)) => {
                let played =
                    self.puzzle.numbering().numbered(&positions[ply], self.puzzle.line()[ply]);
                let task = self.task.stipulation;
                self.warn(match ply % 2 {
                    0 => SolveWarning::WrongMove { played, task },
                    _ => SolveWarning::BrokenReflex { played, task },
                });
            }
        }
        Ok(())
    }

    /// The keys' play and the set play, as deep as there is room for.
    fn trees(&mut self) -> Limited<()> {
        let keys = self.keys_in_order(own_line(&self.board, self.puzzle.line()).first().copied());
        let moves = self.task.moves();
        // Where a shorter solution is already threatened, every move has "set play".
        let has_set_play = self.task.plies() > 1 && self.solved.solution.status != Status::Short;
        let mut shown = 0;
        for levels in (1..moves.max(2)).filter(|&levels| levels > 1 || moves != 3) {
            let mut trees = Trees::new(self.search);
            let play: Result<Vec<_>, _> = keys
                .iter()
                .map(|&(key, length)| trees.key(&self.board, key, length, levels))
                .collect();
            let set_play = |play| {
                Ok((
                    play,
                    if has_set_play {
                        trees.set_play(&self.board, moves, levels)?
                    } else {
                        Vec::new()
                    },
                ))
            };
            match play.and_then(set_play) {
                Ok(both) => (self.solved.solution.play, self.solved.solution.set_play) = both,
                Err(Unfinished::Stopped) => return Err(Stopped),
                Err(Unfinished::TooLarge) => {
                    self.solved.solution.truncated = true;
                    self.note(Note::TooManyVariations { moves_shown: shown + 1 });
                    break;
                }
            }
            shown = levels;
        }
        Ok(())
    }

    fn tries(&mut self) -> Limited<()> {
        let mut trees = Trees::new(self.search);
        let mut tries = Vec::new();
        for played in self.keys.others() {
            tries.extend(trees.as_try(
                &self.board,
                played,
                self.task.moves(),
                self.options.detail == Detail::Full,
            )?);
        }
        tries.sort_unstable_by_key(|tried| tried.attack.played);
        self.solved.solution.tries = Some(tries);
        Ok(())
    }

    /// What other analyses ask for: the full-length lines, and solvability.
    fn measure(&mut self, key: Move, moves: u16) -> Limited<()> {
        if self.options.full_length_lines > 0 {
            let (count, lines) = self.search.full_length_lines(
                &self.board,
                key,
                moves,
                self.options.full_length_lines,
            )?;
            self.solved.lines =
                lines.iter().map(|line| public_line(self.puzzle.position(), line)).collect();
            self.solved.line_count = count;
        }
        let has_solvability = match self.task.genre {
            Genre::Directmate => true,
            Genre::Help(_) | Genre::Forced(..) => false,
        };
        // A shorter mate is the one that a solver would find.
        if let Some((clock, (quickest, moves))) = self.options.solvability.zip(self.main_key(None))
            && has_solvability
        {
            let mut found = Solvability::default();
            (found.clock, found.length) = (clock.name().into(), moves);
            found.variations =
                self.search.count_variations(&self.board.play(quickest), moves - 1)?;
            (found.seconds, found.clock_stopped) =
                clock.time(&self.board, moves, &mut self.search.budget)?;
            let built_in = (clock == Clock::Nodes).then(solvability::reference_percentiles);
            solvability::complete(
                &mut found,
                self.puzzle.position(),
                self.options.percentiles.as_ref().or(built_in),
            );
            self.solved.solvability = Some(found);
        }
        Ok(())
    }
}

fn ucis(line: &[Move]) -> Vec<Uci> {
    line.iter().map(|m| m.uci()).collect()
}

pub(crate) fn public_line(position: &Chess, line: &[Move]) -> Vec<shakmaty::Move> {
    let mut position = position.clone();
    let play = |m: &Move| {
        let m = m.uci().to_move(&position)?;
        position = notation::after(&position, m);
        Some(m)
    };
    line.iter().map_while(play).collect()
}

pub(crate) fn own_line(board: &Board, line: &[shakmaty::Move]) -> Vec<Move> {
    let mut board = *board;
    let play = |&m: &shakmaty::Move| {
        let m = board.moves().into_iter().find(|own| own.uci() == m.into())?;
        board = board.play(m);
        Some(m)
    };
    line.iter().map_while(play).collect()
}
