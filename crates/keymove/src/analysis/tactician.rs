//! An engine, filling in reports.

use std::collections::HashSet;

use keymove_core::{
    ContentHash, Puzzle,
    shakmaty::{Move, Position},
};
use keymove_formats::{Record, Sections};
use keymove_rating::Guesses;
use keymove_report::{Remark, Section, Tree, rounded};
use keymove_solver::Limits;
use keymove_tactics::{
    Analyst, Effort, EngineError, explain, find_line,
    tree::{self, ClassLimits, Classifier, TreeOptions},
    verify,
};

use super::{
    EngineChoice, RecordBudget, Standard, Unfit, engines::Policy, messages::Warning, settings_hash,
};

/// A move that the network's first glance gives this chance is one that people will look at.
const TEMPTING: f32 = 0.15;
const SURE: f32 = 0.6;

/// Finds missing lines, and fills in `verification`, `tree`, `answer`, `check` and `explanation`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Tactician {
    /// The engine. With none, only the explanations that need no search are given.
    pub engine: Option<EngineChoice>,
    /// How hard each search tries, but for the tree's.
    pub effort: Effort,
    /// How hard the search for a study's key tries. Its other searches get a quarter or less.
    pub study_effort: Effort,
    /// A smaller effort, which refutes the tempting moves, and is enough for a line that it upholds.
    pub first_look: Option<Effort>,
    /// The budget of each record.
    pub limits: Limits,
    /// Whether problems are verified too, and not only tactics.
    pub verifies_problems: bool,
    /// Whether the explanations include seemingly good moves, which take searches.
    pub seeks_temptations: bool,
    /// How trees are grown.
    pub tree: TreeOptions,
    /// Whether they get a class.
    pub classes_trees: bool,
    /// What classes them, in place of the built-in classifier.
    pub classifier: Option<Classifier>,
    /// Where the classes meet.
    pub class_limits: ClassLimits,
    /// A player's puzzle rating, for the chance of solving.
    pub player_rating: Option<i32>,
    /// What `verification` asks of a line.
    pub standard: Standard,
    /// The moves that `check` marks, in place of each record's own.
    pub attempt: Option<String>,
}

impl Default for Tactician {
    fn default() -> Self {
        Self {
            engine: Some(EngineChoice::default()),
            effort: Effort::nodes(100_000),
            study_effort: Effort::nodes(1_000_000),
            first_look: None,
            limits: Limits::default(),
            verifies_problems: false,
            seeks_temptations: true,
            tree: TreeOptions::default(),
            classes_trees: true,
            classifier: None,
            class_limits: ClassLimits::default(),
            player_rating: None,
            standard: Standard::default(),
            attempt: None,
        }
    }
}

impl Tactician {
    /// The hash of what decides `section`. An engine that is not needed is not started for its name.
    pub(super) fn settings(&self, section: Section, puzzle: Option<&Puzzle>) -> ContentHash {
        if let Some((choice, study)) =
            self.engine.as_ref().zip(puzzle.filter(|it| it.study().is_some()))
            && matches!(section, Section::Solution | Section::Verification | Section::Answer)
        {
            return settings_hash((
                choice.description_for(study.position()),
                self.study_effort,
                self.limits.nodes,
            ));
        }
        let is_searched = |puzzle: &&Puzzle| match section {
            Section::Explanation => self.seeks_temptations && puzzle.stipulation.is_none(),
            Section::Answer => puzzle.stipulation.is_none(),
            Section::Check => false,
            _ => section.needs_engine(),
        };
        let searched = self.engine.as_ref().zip(puzzle.filter(is_searched));
        let engine = searched.map(|(choice, puzzle)| choice.description_for(puzzle.position()));
        let tree = (section == Section::Tree).then(|| {
            let classifier = self.classifier.as_ref().map(Classifier::to_json);
            (&self.tree, self.classes_trees, self.class_limits, classifier)
        });
        let standard = (section == Section::Verification)
            .then(|| puzzle.map_or(self.standard, |puzzle| self.standard_for(puzzle)));
        settings_hash((engine, self.effort, self.first_look, self.limits.nodes, tree, standard))
    }

    /// An engine plays to win, so only the exact solver can verify a problem with other aims.
    fn standard_for(&self, puzzle: &Puzzle) -> Standard {
        let needs_solver = self.verifies_problems && !puzzle.has_a_games_aims();
        if needs_solver { Standard::Book } else { self.standard }
    }

    pub(super) fn stamp(&self, section: Section, record: &mut Record) {
        record.stamp(section, self.settings(section, record.puzzle()));
    }

    pub(super) fn apply(&self, mut wanted: Sections, record: &mut Record, budget: &RecordBudget) {
        let Some(puzzle) = record.puzzle() else { return };
        let is_tactic = puzzle.stipulation.is_none();
        let needs_line = is_tactic && puzzle.line().is_empty();
        let verifies = wanted.verification && self.standard_for(puzzle) == Standard::Lichess;
        let lacks_tree = wanted.tree && !puzzle.has_a_games_aims();
        wanted.tree &= !lacks_tree;
        let needs_engine = needs_line
            || wanted.tree
            || (verifies || wanted.explanation && self.seeks_temptations)
                && (is_tactic || self.verifies_problems);
        let attempt = self.attempt.as_deref().or(record.attempt()).map(String::from);
        if wanted.has(Section::Check) && attempt.is_none() {
            return record.fail_with(Unfit::NoAttempt);
        }
        let mut temptations = Vec::new();
        if let Some(choice) = self.engine.as_ref().filter(|_| needs_engine) {
            let analyst =
                Analyst::within(choice.engine_for(puzzle.position()), budget.stage(self.limits));
            let found = analyst.and_then(|mut analyst| self.search(&mut analyst, wanted, record));
            temptations = unless_failed(found, record).unwrap_or_default();
        }
        if lacks_tree {
            record.report.warn_of(Warning::NoTree);
        }
        let budget = || budget.stage(self.limits);
        if let Some(puzzle) = record.puzzle().filter(|_| wanted.verification && !verifies) {
            let found = self.by_the_book(puzzle, &record.asides(), budget());
            record.report.verification = unless_failed(found, record);
            self.stamp(Section::Verification, record);
        }
        if wanted.has(Section::Answer) {
            record.report.answer = unless_failed(self.answer(record, budget()), record).flatten();
            self.stamp(Section::Answer, record);
        }
        if let Some(attempt) = attempt.filter(|_| wanted.has(Section::Check)) {
            let found = self.mark(record, &attempt, budget());
            record.report.check = unless_failed(found, record).flatten();
            self.stamp(Section::Check, record);
        }
        if wanted.explanation {
            self.explain(temptations, record);
        }
    }

    fn explain(&self, mut temptations: Vec<Remark>, record: &mut Record) {
        let Some(puzzle) = record.puzzle().filter(|puzzle| !puzzle.line().is_empty()) else {
            return;
        };
        let report = &record.report;
        let first_step = report.answer.as_ref().and_then(|answer| answer.steps.first());
        let rivals = report.verification.iter().flat_map(|found| &found.alternatives);
        let mut right = Vec::from_iter(rivals.filter(|it| it.ply == 1).map(|it| it.played));
        right.extend(first_step.iter().flat_map(|step| &step.accepted));
        temptations.retain(|remark| remark.played.is_none_or(|played| !right.contains(&played)));
        temptations.extend(explain::invisible_moves(puzzle));
        temptations.retain(|remark| explain::goes_with_harder_puzzles(&remark.kind));
        // In a study most moves are quiet, and once is enough to say so.
        let mut kinds = HashSet::new();
        temptations.retain(|remark| puzzle.study().is_none() || kinds.insert(remark.kind.clone()));
        record.report.explanation = Some(temptations);
        self.stamp(Section::Explanation, record);
    }

    /// Does all that needs the engine, and gives the seemingly good moves.
    fn search(
        &self,
        analyst: &mut Analyst,
        wanted: Sections,
        record: &mut Record,
    ) -> Result<Vec<Remark>, EngineError> {
        record.report.engine = Some(analyst.engine.name().into());
        self.supply_line(analyst, record)?;
        let Some(puzzle) = record.puzzle().cloned() else { return Ok(Vec::new()) };
        let is_tactic = puzzle.stipulation.is_none();
        let verifies = wanted.verification && self.standard_for(&puzzle) == Standard::Lichess;
        if verifies && !puzzle.line().is_empty() && (is_tactic || self.verifies_problems) {
            let swings = analyst.swings();
            let quick = self.first_look.map(|look| verify(analyst, &puzzle, look)).transpose()?;
            record.report.verification =
                match quick.filter(|found| found.unique && analyst.swings() == swings) {
                    None => Some(verify(analyst, &puzzle, self.effort)?),
                    upheld => upheld,
                };
            self.stamp(Section::Verification, record);
        }
        if wanted.tree {
            let mut tree = tree::grow(analyst, &puzzle, &self.tree)?;
            let rating = if self.classes_trees {
                self.rating_by_tree(analyst, &puzzle, &tree)?
            } else {
                None
            };
            tree.rating = rating.map(|rating| rating.round() as i32);
            tree.class = rating.map(|rating| self.class_limits.class(rating));
            record.report.tree = Some(tree);
            self.stamp(Section::Tree, record);
        }
        if !wanted.explanation || !is_tactic || !self.seeks_temptations {
            return Ok(Vec::new());
        }
        explain::seemingly_good_moves(
            analyst,
            &puzzle,
            &likely_moves(&puzzle, |guesses| guesses.glance, TEMPTING),
            record.report.tree.as_ref(),
            self.first_look.unwrap_or(self.effort),
        )
    }

    fn supply_line(&self, analyst: &mut Analyst, record: &mut Record) -> Result<(), EngineError> {
        let Some(puzzle) = record
            .puzzle()
            .filter(|puzzle| puzzle.stipulation.is_none() && puzzle.line().is_empty())
        else {
            return Ok(());
        };
        let expected = likely_moves(puzzle, |guesses| guesses.considered, SURE).first().copied();
        match find_line(analyst, puzzle.position(), expected, self.effort)? {
            Ok(tactic) => {
                if !tactic.is_unique {
                    record.report.warn_of(Warning::OnlyBestMove);
                }
                // The search for a mate was only a first guess at what the position is.
                if record.report.solution.as_ref().is_some_and(|it| it.stipulation.is_none()) {
                    Section::Solution.clear(&mut record.report);
                }
                if let Err(error) = record.extend_line(&tactic.line) {
                    record.fail_with(error);
                }
            }
            Err(none) => record.report.warn_of(Warning::NoTactic(none)),
        }
        Ok(())
    }

    /// The attributes change with the engine and its depth, so unless `tree` was grown as the
    /// classifier's own were, it gets another that is.
    fn rating_by_tree(
        &self,
        analyst: &mut Analyst,
        puzzle: &Puzzle,
        tree: &Tree,
    ) -> Result<Option<f64>, EngineError> {
        let classifier = self.classifier.as_ref().unwrap_or(Classifier::shipped());
        let (_, options) = classifier.trained_on();
        let own_engine =
            classifier.builtin_engine().filter(|_| !classifier.shares_engine_with(tree));
        Ok(if let Some(engine) = own_engine {
            let engine = Policy::guide(engine);
            let mut second = Analyst::within(&engine, analyst.budget().share(None, None))?;
            classifier.rating(&tree::grow(&mut second, puzzle, &options)?)
        } else if options != self.tree {
            classifier.rating(&tree::grow(analyst, puzzle, &options)?)
        } else {
            classifier.rating(tree)
        })
    }

    pub(super) fn add_solving_chance(&self, record: &mut Record) {
        let report = &mut record.report;
        if let Some((player, rating)) = self.player_rating.zip(report.rating.as_mut()) {
            let chance = explain::solving_chance(player, rating.value);
            rating.solving_chance = Some(rounded(chance, 3));
            let text = format!(
                "a player with a puzzle rating of {player} solves it {:.0} times in 100",
                100.0 * chance
            );
            let is_new = report.explanation.is_none();
            let explanation = report.explanation.get_or_insert_default();
            explanation.retain(|remark| remark.kind != "solving-chance");
            explanation.push(Remark::new("solving-chance", text));
            if is_new {
                record.stamp(Section::Explanation, settings_hash(player));
            }
        }
    }
}

/// What was found, or else the error as the record's warning or its failure.
pub(super) fn unless_failed<T>(found: Result<T, EngineError>, record: &mut Record) -> Option<T> {
    match found {
        Ok(found) => return Some(found),
        Err(error @ (EngineError::OutOfBudget | EngineError::TooManyCaptures)) => {
            record.report.warn_of(error)
        }
        Err(error) => record.fail_with(error),
    }
    None
}

/// The first moves to which one of the policy's guesses gives at least this chance, likeliest first.
fn likely_moves(puzzle: &Puzzle, which: fn(Guesses) -> Vec<f32>, least: f32) -> Vec<Move> {
    let chances = Policy::guesses(puzzle.position()).map(which).unwrap_or_default();
    let mut moves: Vec<_> = chances
        .into_iter()
        .zip(puzzle.position().legal_moves())
        .filter(|&(chance, _)| chance >= least)
        .collect();
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    moves.into_iter().map(|(_, m)| m).collect()
}
