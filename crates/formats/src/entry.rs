//! A record as its file states it, and the one place where that is checked.

use keymove_core::{
    Diagram, FirstMove, Play, Puzzle, Stipulation, StipulationError,
    shakmaty::{Bitboard, Chess, Square},
    split_moves, text,
};
use keymove_report::{Report, Source};
use serde::{Deserialize, Serialize};

use crate::{
    Game, Record,
    fields::{self, Role},
    limits::{MOST_FIELDS, MOST_PLIES},
    record::Original,
    rights::{self, ProblemRules},
};

/// What the user says about every record, over what the files say.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Whose move a line starts with. Keymove's own output states it, and is believed.
    pub first_move: Option<FirstMove>,
    /// The task.
    pub stipulation: Option<Stipulation>,
    /// How many solutions are intended.
    pub intended_solutions: Option<usize>,
    /// The rooks that may castle, if they and their king are at home.
    pub castling: Option<Bitboard>,
    /// The en passant square, or that there is none.
    pub en_passant: Option<Option<Square>>,
    /// Whether studies, series-movers and fairy conditions are kept for printing, and not refused.
    pub keeps_other_tasks: bool,
}

impl ReadOptions {
    /// Whether an earlier run's results may no longer hold.
    fn changes_the_task(&self) -> bool {
        self.stipulation.is_some() || self.castling.is_some() || self.en_passant.is_some()
    }
}

/// How to tell who solves, when nothing states it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Convention {
    /// The side to move, unless the other side gives mate.
    #[default]
    SideToMove,
    /// An even number of plies starts with the set-up move.
    Lichess,
    /// The same, as a guess that the user is told of.
    LichessAssumed,
}

/// One record, split from its file but not yet checked. Its serialised form is only for
/// [`Parcels`](crate::Parcels), and may change in any release.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Entry {
    /// The id, the source, the input's own fields, and any earlier analyses.
    pub(crate) report: Report,
    pub(crate) original: Original,
    pub(crate) fen: Option<String>,
    pub(crate) moves: Vec<String>,
    /// The line of the file that each move is on, where a record spans several.
    pub(crate) move_lines: Vec<u64>,
    pub(crate) first_move: Option<FirstMove>,
    pub(crate) convention: Convention,
    pub(crate) stipulation: Option<String>,
    pub(crate) intended_solutions: Option<usize>,
    pub(crate) rules: Option<ProblemRules>,
    /// Whether it starts from the opening position and sets no task.
    pub(crate) is_game: bool,
    /// The task with its fairy conditions, if they are all that is wrong with the entry.
    pub(crate) fairy_task: Option<String>,
    /// Set by checking, once the FEN is read.
    #[serde(skip)]
    diagram: Option<Diagram>,
}

impl Entry {
    pub(crate) fn at(line: u64) -> Self {
        let mut report = Report::new("");
        report.source = Some(Source::new("", line));
        Self { report, ..Self::default() }
    }

    /// Marks the entry bad. The first cause found is the one reported.
    pub(crate) fn fail(&mut self, cause: impl Into<String>) {
        self.report.error.get_or_insert_with(|| cause.into());
    }

    pub(crate) fn failed(line: u64, cause: impl Into<String>) -> Self {
        let mut entry = Self::at(line);
        entry.fail(cause);
        entry
    }

    /// Keeps one of the input's own fields, under a name that no earlier one has.
    pub(crate) fn keep(&mut self, name: &str, value: impl Into<String>) {
        let meta = &mut self.report.meta;
        if meta.len() >= MOST_FIELDS {
            return self.fail(format!("it has more than {MOST_FIELDS} fields"));
        }
        meta.insert(fields::unused_name(name, |name| meta.contains_key(name)), value.into());
    }

    /// Takes a field that states part of the puzzle.
    pub(crate) fn state(&mut self, role: Role, value: &str) {
        let value = value.trim();
        match role {
            _ if value.is_empty() => {}
            Role::Id => self.report.id = value.into(),
            Role::Fen => self.fen = Some(value.into()),
            Role::Moves => self.moves = split_moves(value),
            Role::Stipulation => self.stipulation = Some(value.into()),
            Role::Intended => self.intended_solutions = intended_count(value),
            Role::FirstMove => {
                let named = |&first: &_| value.eq_ignore_ascii_case(fields::first_move_name(first));
                self.first_move = [FirstMove::Setup, FirstMove::Solution].into_iter().find(named);
                if self.first_move.is_none() {
                    self.fail(format!("{} must be setup or solution", fields::FIRST_MOVE));
                }
            }
        }
    }

    /// Moves the kept fields that have one of these roles into the puzzle's statement.
    pub(crate) fn state_kept(&mut self, roles: &[Role]) {
        for &role in roles {
            let found = role.find(self.report.meta.keys().map(String::as_str));
            if let Some((_, value)) = found.and_then(|at| self.report.meta.shift_remove_index(at)) {
                self.state(role, &value);
            }
        }
    }

    /// Takes a stored report, whose moves and stipulation have been stated already.
    pub(crate) fn restore(&mut self, mut report: Report) {
        (self.fen, self.first_move) = (report.fen.take(), Some(FirstMove::Solution));
        if let Some(setup) = report.setup.take() {
            (self.fen, self.first_move) = (Some(setup.fen), Some(FirstMove::Setup));
            self.moves.insert(0, setup.played.to_string());
        }
        // A puzzle that one command could not process may suit the next.
        report.error.take_if(|_| self.fen.is_some());
        self.intended_solutions = report.intended_solutions;
        self.report = report;
    }

    /// Whether it is a whole game, and not a puzzle.
    pub fn is_game(&self) -> bool {
        self.is_game
    }

    /// Checks the position and plays through the moves.
    pub fn check(mut self, options: &ReadOptions) -> Record {
        // What went wrong in an earlier run is found again, if it is still so.
        let earlier_error = self.report.meta.shift_remove(fields::ERROR);
        self.report.meta.shift_remove(fields::WARNINGS);
        let other_task = options.keeps_other_tasks.then(|| self.take_other_task()).flatten();
        let mut notice = None;
        let puzzle = match (self.report.error.take(), earlier_error) {
            (Some(cause), _) => Err(cause),
            (None, Some(cause)) if self.fen.is_none() => Err(cause),
            (None, _) if self.moves.len() > MOST_PLIES => {
                Err(format!("it has more than {MOST_PLIES} moves"))
            }
            (None, _) => self.puzzle(options, &mut notice).or_else(|cause| {
                // By other rules, the moves may be right as they are written.
                let written = std::mem::take(&mut self.moves).join(" ");
                other_task.as_ref().filter(|_| !written.is_empty()).ok_or(cause)?;
                self.keep("PublishedSolution", written);
                self.puzzle(options, &mut notice)
            }),
        };
        let mut record = Record {
            report: self.report,
            puzzle: None,
            original: self.original,
            notice,
            game: None,
            diagram: self.diagram,
            skipped: None,
            other_task,
        };
        match puzzle {
            Ok(whole) if self.is_game => {
                record.report.state(&whole);
                record.game = Some(Game { whole: whole.clone().into(), puzzle_starts_after: None });
                record.puzzle = Some(whole);
            }
            Ok(puzzle) => {
                record.report.state(&puzzle);
                if options.changes_the_task() {
                    record.report.clear_analyses();
                }
                if let Original::Row { header, cells } = &mut record.original
                    && (options.castling.is_some() || options.en_passant.is_some())
                {
                    header.restate(cells, &puzzle);
                }
                record.puzzle = Some(puzzle);
            }
            Err(cause) => record.fail(cause),
        }
        record
    }

    fn take_other_task(&mut self) -> Option<String> {
        let is_other = |task: &String| {
            matches!(task.parse::<Stipulation>(), Err(StipulationError::Unsupported { .. }))
        };
        let written = self.stipulation.clone().filter(|_| self.report.error.is_none());
        let task = self.fairy_task.take().or(written.filter(is_other))?;
        (self.report.error, self.stipulation) = (None, None);
        self.first_move.get_or_insert(FirstMove::Solution);
        // Black starts a helpmate under any rules.
        let kind = task.to_lowercase().replace("ser-", "");
        let black_starts = kind.starts_with("h#") || kind.starts_with("h=");
        self.rules.iter_mut().for_each(|rules| rules.other_side_starts ^= black_starts);
        Some(task)
    }

    fn puzzle(
        &mut self,
        options: &ReadOptions,
        notice: &mut Option<String>,
    ) -> Result<Puzzle, String> {
        if self.is_game {
            return self.played_from(Chess::new());
        }
        let stipulation = match (options.stipulation, &self.stipulation) {
            (None, Some(text)) => {
                text.parse::<Stipulation>().map(Some).map_err(|error| error.to_string())
            }
            (given, _) => Ok(given),
        };
        let fen = self.fen.as_deref().ok_or("the FEN is missing")?;
        let mut diagram = Diagram::from_fen(fen).map_err(|error| error.to_string())?;
        rights::settle(&mut diagram, stipulation.clone().unwrap_or(None), self.rules, options);
        self.diagram = Some(diagram.clone());
        let stipulation = stipulation?;
        if let (Some(task), None) = (stipulation, self.first_move) {
            diagram.warnings.extend(rights::unusual_starter(diagram.setup.turn, task));
        }
        let (position, warnings) = diagram.into_position().map_err(|error| error.to_string())?;
        warnings.into_iter().for_each(|warning| self.report.warn(warning));

        let mut puzzle = self.played_from(position)?;
        puzzle.stipulation = stipulation;
        puzzle.intended_solutions = options.intended_solutions.or(self.intended_solutions);

        let stated = self.first_move.or(options.first_move);
        Ok(match stated.unwrap_or_else(|| self.infer_first_move(&puzzle, notice)) {
            FirstMove::Setup => puzzle.after_setup_move(),
            FirstMove::Solution => puzzle,
        })
    }

    fn played_from(&mut self, position: Chess) -> Result<Puzzle, String> {
        Puzzle::from_moves(position, self.moves.iter().map(String::as_str)).map_err(|error| {
            if let (Some(source), Some(&line)) =
                (&mut self.report.source, self.move_lines.get(error.ply - 1))
            {
                source.line = line;
            }
            error.to_string()
        })
    }

    fn infer_first_move(&mut self, puzzle: &Puzzle, notice: &mut Option<String>) -> FirstMove {
        let plies = puzzle.line().len();
        if plies == 0 || plies % 2 == 1 {
            if self.convention == Convention::Lichess && plies > 0 {
                self.report.warn(format!(
                    "Lichess's lines have an even number of moves and this has {plies}: the side \
                     to move is taken to solve"
                ));
            }
            return FirstMove::Solution;
        }
        let other_side_mates = puzzle.mating_side().is_some();
        let is_setup = match (puzzle.stipulation.map(Stipulation::play), self.convention) {
            (Some(Play::Direct), Convention::Lichess) | (None, Convention::Lichess) => true,
            (None, Convention::LichessAssumed) => {
                let file = self.report.source.as_ref().map_or("", |source| &source.file);
                *notice = Some(format!(
                    "{file}: a line with an even number of moves is taken to start with the \
                     opponent's set-up move, as on Lichess; --first-move setup|solution settles it"
                ));
                true
            }
            (Some(Play::Direct) | None, _) => other_side_mates,
            (Some(_), _) => false,
        };
        if is_setup { FirstMove::Setup } else { FirstMove::Solution }
    }
}

/// Reads "2", or a problemists' pattern such as "2.1.1.1", whose product is the count.
fn intended_count(written: &str) -> Option<usize> {
    let written = text::plain(written);
    let factors = written.split(['.', ';', ' ']).filter(|factor| !factor.is_empty());
    let mut counts = factors.map_while(|factor| factor.parse::<usize>().ok());
    let first = counts.next()?;
    counts.try_fold(first, usize::checked_mul).filter(|&count| count > 0)
}
