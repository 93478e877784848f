//! The one place where what a file states is checked.

use std::time::Instant;

use keymove_core::{
    Budget, Diagram, FirstMove, Puzzle, PuzzleKey, Stipulation, StipulationError, color_name,
    notation, parse_moves,
    shakmaty::{Chess, Color},
    text,
};
use keymove_report::{LineSource, Message};

use super::{Convention, Entry, ReadOptions};
use crate::{
    Game, Record,
    fault::Fault,
    fields, languages,
    limits::{Limit, MOST_PLIES},
    read::study::{self, Printed},
    record::{Content, Original, Standing},
    rights,
    stale::Stored,
    warning::ReadWarning,
};

impl Entry {
    /// Checks the position and plays through the moves. Results that an earlier run left in it
    /// are kept only if they are of this puzzle.
    pub fn check(self, options: &ReadOptions) -> Record {
        self.check_within(options, &Budget::unlimited())
    }

    /// [`Self::check`], in which `budget` bounds the search for rights that a diagram leaves open.
    pub fn check_within(mut self, options: &ReadOptions, budget: &Budget) -> Record {
        let start = Instant::now();
        // What went wrong in an earlier run is found again, if it is still so.
        let earlier_error = self.report.meta.shift_remove(fields::ERROR);
        self.report.meta.shift_remove(fields::WARNINGS);
        let stored = Stored::take_from(&mut self.report);
        let other_task = options.keeps_other_tasks.then(|| self.take_other_task()).flatten();
        let mut notice = None;
        if let Some(name) =
            options.moves_field.as_ref().filter(|_| !self.is_game && self.report.error.is_none())
        {
            self.take_named_line(name).unwrap_or_else(|fault| self.fail(fault));
        }
        let puzzle = match (self.report.take_error(), earlier_error) {
            (Some(cause), _) => Err(cause.into()),
            (None, Some(cause)) if self.fen.is_none() => Err(Message::uncoded(cause).into()),
            (None, _) if self.moves.len() > MOST_PLIES => Err(Limit::Plies.into()),
            (None, _) => self.puzzle(options, budget, &mut notice).or_else(|cause| {
                // By other rules, the moves may be right as they are written.
                let written = std::mem::take(&mut self.moves).join(" ");
                other_task.as_ref().filter(|_| !written.is_empty()).ok_or(cause)?;
                self.keep("PublishedSolution", written);
                self.puzzle(options, budget, &mut notice)
            }),
        };
        let puzzle = puzzle.and_then(|puzzle| self.reconcile(puzzle, &stored, options, budget));
        let mut record = Record {
            report: self.report,
            content: Content::Unread,
            standing: Standing::Good,
            original: self.original,
            notice,
            other_task,
            checking_time: start.elapsed(),
            had_stale_results: false,
            is_numbered: self.is_numbered,
            bad_move: None,
        };
        let asked =
            self.question.filter(|_| options.first_move.is_none()).zip(puzzle.as_ref().ok());
        let asked = asked.map(|(question, whole)| (question.after, question.line(whole)));
        match puzzle {
            Ok(whole) if self.is_game => {
                record.report.state(&whole);
                let game = Game { whole: whole.clone().into(), puzzle_starts_after: None };
                record.content = Content::Game(whole, game);
            }
            Ok(puzzle) => {
                record.report.state(&puzzle);
                record.had_stale_results = stored.drop_stale(&mut record.report, &puzzle, options);
                if record.had_stale_results
                    && matches!(&record.original, Original::Notes(notes) if !notes.is_empty())
                {
                    record.report.warn_of(ReadWarning::StaleNotes);
                }
                if let Original::Row { header, cells } = &mut record.original
                    && (options.castling.is_some() || options.en_passant.is_some())
                {
                    header.restate(cells, &puzzle);
                }
                // A stored record says, or does not know, unless it has been edited.
                let is_as_stored = self.is_stored && !record.had_stale_results;
                let source =
                    if is_as_stored { record.report.line_source } else { Some(LineSource::Given) };
                record.report.line_source = source.filter(|_| !puzzle.line().is_empty());
                let avoided = puzzle.line().first().and_then(|&first| {
                    fields::avoided(&record.report.meta, puzzle.position(), first)
                });
                avoided
                    .into_iter()
                    .for_each(|it| record.report.warn_of(ReadWarning::AvoidedMoveGiven(it)));
                record.content = Content::Puzzle(puzzle, self.diagram);
            }
            Err(fault) => {
                record.content = self.diagram.map_or(Content::Unread, Content::Board);
                record.fail_in_reading(fault);
                stored.drop_all(&mut record.report);
            }
        }
        if let Some((before, line)) = asked.filter(|(before, _)| *before > 0 || self.is_game) {
            record.take_from_game(before, &line);
            record.report.line_source = (!line.is_empty()).then_some(LineSource::Given);
        }
        record
    }

    /// A stored record states its position twice if it has a set-up move. Where the two differ,
    /// its key tells which was edited.
    fn reconcile(
        &mut self,
        puzzle: Puzzle,
        stored: &Stored,
        options: &ReadOptions,
        budget: &Budget,
    ) -> Result<Puzzle, Fault> {
        let Some(stated) = self.fen_after_setup.take() else { return Ok(puzzle) };
        let reached = notation::epd(puzzle.position());
        let board_and_turn = |fen| str::split_whitespace(fen).take(2);
        if board_and_turn(&stated).eq(board_and_turn(&reached)) {
            return Ok(puzzle);
        }
        if !self.is_setup_secondary && !stored.has_key(PuzzleKey::of(&puzzle)) {
            self.report.warn_of(ReadWarning::FenOverruled);
            return Ok(puzzle);
        }
        self.report.warn_of(ReadWarning::SetupDropped);
        self.moves.drain(..self.moves.len().min(1));
        self.fen = Some(stated);
        self.first_move = Some(FirstMove::Solution);
        self.puzzle(options, budget, &mut None)
    }

    fn take_other_task(&mut self) -> Option<String> {
        let is_other = |task: &String| {
            matches!(task.parse::<Stipulation>(), Err(StipulationError::Unsupported { .. }))
        };
        let written = self.stipulation.clone().filter(|_| self.report.error.is_none());
        let task = self.fairy_task.take().or(written.filter(is_other))?;
        self.report.take_error();
        self.stipulation = None;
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
        budget: &Budget,
        notice: &mut Option<String>,
    ) -> Result<Puzzle, Fault> {
        if self.is_game {
            return self.played_from(Chess::new(), options, notice);
        }
        let asked = self.report.meta.iter().find(|(name, _)| fields::is_called(name, "task"));
        let asked = asked.and_then(|(_, words)| study::task_stated(words));
        if let Some((goal, solver)) = asked.filter(|_| self.stipulation.is_none()) {
            self.set_study(goal, Some(solver));
        }
        let stipulation = match (options.stipulation, &self.stipulation) {
            (None, Some(text)) => text.parse::<Stipulation>().map(Some),
            (given, _) => Ok(given),
        };
        let mut diagram = Diagram::from_fen(self.fen.as_deref().ok_or(Fault::NoFen)?)?;
        let stated_solver = self.is_blacks_task.map(Color::from_black);
        if !diagram.states_turn
            && let Some(turn) =
                stated_solver.or_else(|| self.stated_turn().filter(|_| self.rules.is_none()))
        {
            diagram.setup.turn = turn;
            diagram.states_turn = true;
        }
        if self.starts_with_pass {
            let setup = &mut diagram.setup;
            setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.is_black().into());
            (setup.turn, setup.ep_square, diagram.states_turn) = (!setup.turn, None, true);
        }
        let task = stipulation.clone().unwrap_or(None);
        let mut warnings = rights::settle(&mut diagram, task, self.rules, options, budget);
        let diagram = self.diagram.insert(diagram);
        let stipulation = stipulation?;
        if let (Some(task), None) = (stipulation, self.first_move) {
            warnings.extend(rights::unusual_starter(diagram.setup.turn, task));
        }
        let (position, dropped) = diagram.to_position()?;
        for warning in warnings {
            self.report.warn_of(warning);
        }
        for right in dropped {
            self.report.warn_of(right);
        }

        // The line may be stated already, or be found only in choosing.
        self.take_setup_move(&position, options);
        self.choose_line(&position, options);
        self.take_setup_move(&position, options);
        let mut puzzle = self.played_from(position, options, notice)?;
        puzzle.stipulation = stipulation;
        puzzle.intended_solutions = options.intended_solutions.or(self.intended_solutions);

        // After a pass, or in a record with a question, it is plain who is asked.
        let is_asked = self.starts_with_pass || self.question.is_some();
        let stated =
            self.first_move.or(options.first_move).or(is_asked.then_some(FirstMove::Solution));
        if puzzle.study().is_some() {
            return self.study(puzzle, stated, stated_solver);
        }
        Ok(match stated.unwrap_or_else(|| self.infer_first_move(&puzzle, notice)) {
            FirstMove::Setup => puzzle.after_setup_move(),
            FirstMove::Solution => puzzle,
        })
    }

    /// A study with the line that its printed solution has, and with the solver to move.
    fn study(
        &mut self,
        mut puzzle: Puzzle,
        stated: Option<FirstMove>,
        solver: Option<Color>,
    ) -> Result<Puzzle, Fault> {
        if self.rules.is_some()
            && puzzle.line().is_empty()
            && let Some(Printed { moves, .. }) = Printed::among(&self.report.meta)
        {
            if moves.is_empty() {
                self.report.warn_of(ReadWarning::NoPrintedLine);
            }
            let parse =
                |count| parse_moves(puzzle.position(), moves[..count].iter().map(String::as_str));
            let line = parse(moves.len()).or_else(|error| {
                self.report.warn_of(ReadWarning::PrintedLineCut(error.in_words()));
                parse(error.ply - 1)
            })?;
            // Its moves have just been played through.
            _ = puzzle.set_line(line);
        }
        let is_composed = fields::has_author(&self.report.meta) || self.rules.is_some();
        let is_setup = match stated.filter(|_| self.rules.is_none()) {
            Some(first) => first == FirstMove::Setup,
            None if self.convention == Convention::Lichess => puzzle.line().len().is_multiple_of(2),
            None => study::defender_starts(&puzzle, solver, is_composed),
        };
        let puzzle = if is_setup { puzzle.after_setup_move() } else { puzzle };
        // A file of compositions has no tasks for Black.
        match solver.or(self.rules.map(|_| Color::White)) {
            Some(solver) if solver != puzzle.solver() => Err(Fault::Malformed(format!(
                "the task is {}'s, but {} is to move, and no line gives that move",
                color_name(solver),
                color_name(!solver)
            ))),
            _ => Ok(puzzle),
        }
    }

    fn played_from(
        &mut self,
        position: Chess,
        options: &ReadOptions,
        notice: &mut Option<String>,
    ) -> Result<Puzzle, Fault> {
        let read = self.languages.read(&position, &self.moves, options.language);
        let (reading, language) = read.inspect_err(|fault| {
            if let (Some(source), Fault::Line(error)) = (&mut self.report.source, fault) {
                source.line = self.move_lines.get(error.ply - 1).copied().unwrap_or(source.line);
            }
        })?;
        if let Some(at) = reading.false_sign {
            self.report.warn_of(ReadWarning::FalseSign { written: text::excerpt(&self.moves[at]) });
        }
        if let (Some(language), Original::Notes(notes)) = (language, &mut self.original) {
            languages::translate_notes(notes, language);
        }
        if let Some(language) = language.filter(|_| options.language.is_none()) {
            let file = self.report.source.as_ref().map_or("", |source| &source.file);
            *notice = Some(format!(
                "{file}: the pieces' letters are taken to be {} for K Q R B N; --language settles it",
                language.letters().join(" ")
            ));
        }
        Ok(reading.puzzle)
    }
}
