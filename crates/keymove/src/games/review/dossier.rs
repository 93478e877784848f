//! The players' moments, gathered into their reviews.

use std::{collections::HashSet, ops::Range};

use keymove_core::{Budget, ContentHash, Theme, notation, shakmaty::Color};
use keymove_formats::Record;
use keymove_report::{
    MomentKind, Origin, OutcomeKind, Report, SCHEMA,
    review::{Breakdown, Count, Review, ReviewedGame},
};
use keymove_solver::Limits;
use keymove_tactics::themes::phase;

use super::{Player, Reviewed, Reviewer, assess, roster, strength::Trial, trend};
use crate::analysis::{Analyzer, EngineChoice, Plan, Tactician};

const EXAMPLES: usize = 3;
/// So many are answered, to find the examples among them.
const MOST_TRIED: usize = 6;
/// Moments of one game within so many plies are too alike to be shown together.
const CLOSE: usize = 12;
const PHASES: [Theme; 3] = [Theme::Opening, Theme::Middlegame, Theme::Endgame];

#[derive(Debug)]
struct File {
    player: String,
    moments: Vec<Report>,
    games: Vec<FiledGame>,
}

#[derive(Debug, Clone)]
struct FiledGame {
    identity: String,
    date: Option<String>,
    /// Where its moments are among the file's.
    moments: Range<usize>,
}

/// Gathers what the games have shown of each player.
#[derive(Debug)]
pub struct Dossier {
    files: Vec<File>,
    seen: HashSet<ContentHash>,
    engine: EngineChoice,
    limits: Limits,
}

impl Dossier {
    /// An empty one for the reviewer's players.
    pub fn of(reviewer: &Reviewer) -> Self {
        let file = |player: &Player| File {
            player: player.name.clone(),
            moments: Vec::new(),
            games: Vec::new(),
        };
        let files = reviewer.players.iter().map(file).collect();
        Self {
            files,
            seen: HashSet::new(),
            engine: reviewer.engine.clone(),
            limits: reviewer.options.limits,
        }
    }

    /// Takes one game, and says whether it is new. Pupils who met each bring their copy.
    pub fn add(&mut self, Reviewed { game, sides }: &Reviewed) -> bool {
        let (Some(puzzle), report) = (game.puzzle(), &game.report) else { return true };
        let date = trend::date_of(&report.meta);
        let players = Color::ALL.map(|side| roster::identity_of(report, side).unwrap_or_default());
        let moves = [date.clone().unwrap_or_default(), notation::uci_line(&puzzle.from_start().1)];
        let identity = ContentHash::of_parts(players.iter().chain(&moves));
        if !self.seen.insert(identity) {
            return false;
        }
        for (place, moments) in sides {
            if let Some(file) = self.files.get_mut(*place) {
                file.add(identity.to_string(), date.clone(), moments);
            }
        }
        true
    }

    /// How many players it is of.
    pub(crate) fn players(&self) -> usize {
        self.files.len()
    }

    /// The games of the reviewer's player at `place`.
    pub(crate) fn games(&self, place: usize) -> Vec<ReviewedGame> {
        let Some(file) = self.files.get(place) else { return Vec::new() };
        let game = |FiledGame { identity, date, moments }| {
            ReviewedGame::new(identity, date, file.moments[moments].to_vec())
        };
        file.games.iter().cloned().map(game).collect()
    }

    /// Gives that player games from an earlier review, but for those that have come again.
    pub(crate) fn add_earlier(&mut self, place: usize, games: &[ReviewedGame]) {
        let Some(file) = self.files.get_mut(place) else { return };
        let mut own = HashSet::<String>::from_iter(file.games.iter().map(|it| it.identity.clone()));
        for game in games.iter().filter(|it| own.insert(it.identity.clone())) {
            file.add(game.identity.clone(), game.date.clone(), &game.moments);
        }
    }

    /// The review of each player who had a game. Once `budget` has ended, examples get no answer.
    pub fn reviews(self, budget: &Budget) -> Vec<Review> {
        let tactician = Tactician {
            engine: Some(self.engine.clone()),
            limits: self.limits,
            ..Tactician::default()
        };
        let analyzer = Analyzer::new().with_tactician(tactician, Plan::answer_key().sections);
        let files = self.files.into_iter().filter(|file| !file.games.is_empty());
        let mut reviews = Vec::from_iter(files.map(|file| file.into_review(&analyzer, budget)));
        for review in &mut reviews {
            review.engine = self.engine.engine().name().into();
        }
        self.engine.shut_down();
        reviews
    }
}

fn origins(moments: &[Report], kind: MomentKind) -> impl Iterator<Item = (usize, &Origin)> {
    let origins = moments.iter().enumerate().filter_map(|(at, it)| Some((at, it.origin.as_ref()?)));
    origins.filter(move |(_, origin)| origin.kind == Some(kind))
}

fn breakdown(moments: &[Report], kind: MomentKind) -> Breakdown {
    let mut found = Breakdown::default();
    found.phases.extend(PHASES.map(|phase| (phase.tag().into(), Count::default())));
    for (at, origin) in origins(moments, kind) {
        found.total.add(origin.found);
        found.themes.entry(origin.theme.clone().unwrap_or_default()).or_default().add(origin.found);
        let board = moments[at].fen.as_ref().and_then(|fen| fen.split(' ').next()?.parse().ok());
        if let Some(phase) = board.as_ref().map(phase) {
            found.phases.entry(phase.tag().into()).or_default().add(origin.found);
        }
    }
    found.themes.sort_by(|a, one, b, other| other.chances.cmp(&one.chances).then(a.cmp(b)));
    found
}

impl File {
    fn add(&mut self, identity: String, date: Option<String>, moments: &[Report]) {
        let start = self.moments.len();
        self.moments.extend_from_slice(moments);
        self.games.push(FiledGame { identity, date, moments: start..self.moments.len() });
    }

    fn into_review(mut self, analyzer: &Analyzer, budget: &Budget) -> Review {
        let mut review = Review::default();
        review.schema = SCHEMA;
        review.games = self.games.len();
        review.attack = breakdown(&self.moments, MomentKind::Chance);
        review.threats = breakdown(&self.moments, MomentKind::Threat);
        review.allowed = breakdown(&self.moments, MomentKind::Allowed);
        (review.strength, review.work_on) = assess(&self.moments);
        let dated = self.games.iter().filter_map(|FiledGame { date, moments: own, .. }| {
            Some((
                date.as_deref()?,
                self.moments[own.clone()].iter().filter_map(Trial::of).collect(),
            ))
        });
        review.trend = trend::of(dated.collect());
        let mut shown = Vec::new();
        for focus in &mut review.work_on {
            let is_wanted =
                |origin: &Origin| !origin.found && origin.theme.as_ref() == Some(&focus.theme);
            focus.examples = self.examples((focus.kind, is_wanted), &mut shown, analyzer, budget);
        }
        let has_been_missed =
            |it: &Origin| !it.found && it.theme.as_deref() != Some(Theme::FreeCapture.tag());
        review.missed_examples =
            self.examples((MomentKind::Chance, has_been_missed), &mut shown, analyzer, budget);
        let has_an_idea = |origin: &Origin| origin.theme.as_deref() != Some(Theme::Advantage.tag());
        review.allowed_examples =
            self.examples((MomentKind::Allowed, has_an_idea), &mut shown, analyzer, budget);
        (review.player, review.moments) = (self.player, self.moments);
        review
    }

    /// The easiest of the wanted moments that a larger search bears out, and that are not close to one
    /// that is `shown`. Those in which the game's move won as well come last.
    fn examples(
        &mut self,
        (kind, is_wanted): (MomentKind, impl Fn(&Origin) -> bool),
        shown: &mut Vec<usize>,
        analyzer: &Analyzer,
        budget: &Budget,
    ) -> Vec<usize> {
        let wanted = origins(&self.moments, kind).filter(|(_, origin)| is_wanted(origin));
        let mut places = Vec::from_iter(wanted.map(|(at, origin)| (origin.difficulty, at)));
        places.sort();
        let (mut examples, mut lesser) = (Vec::new(), Vec::new());
        for (_, at) in places {
            let is_full = examples.len() == EXAMPLES || examples.len() + lesser.len() == MOST_TRIED;
            let mut taken = shown.iter().chain(&examples).chain(&lesser);
            if is_full || taken.any(|&other| self.are_close(at, other)) {
                continue;
            }
            let moment = &mut self.moments[at];
            if kind == MomentKind::Threat || answer(moment, analyzer, budget) {
                if is_played_accepted(moment) { &mut lesser } else { &mut examples }.push(at);
            }
        }
        examples.extend(lesser);
        examples.truncate(EXAMPLES);
        shown.extend(&examples);
        examples
    }

    fn are_close(&self, one: usize, other: usize) -> bool {
        let game = |at| self.games.partition_point(|it| it.moments.end <= at);
        let ply = |at: usize| self.moments[at].origin.as_ref().map_or(0, |it| it.ply);
        game(one) == game(other) && ply(one).abs_diff(ply(other)) <= CLOSE
    }
}

/// Gives the moment its answer, unless that says that the line wins nothing.
fn answer(moment: &mut Report, analyzer: &Analyzer, budget: &Budget) -> bool {
    let mut records = [Record::from_report(moment.clone())];
    if budget.is_interrupted() || analyzer.analyze_within(&mut records, budget) == 0 {
        return true;
    }
    let [Record { report, .. }] = records;
    let holds = wins_something(&report);
    if holds {
        *moment = report;
    }
    holds
}

fn wins_something(moment: &Report) -> bool {
    let outcome = moment.answer.as_ref().and_then(|answer| answer.outcome.as_ref());
    outcome.is_some_and(|it| it.gain > 0 || it.kind == OutcomeKind::Mate)
}

/// Whether a moment's answer bears it out, and would not mark a miss in the game right.
pub(crate) fn is_worth_solving(moment: &Report) -> bool {
    wins_something(moment) && !is_played_accepted(moment)
}

fn is_played_accepted(moment: &Report) -> bool {
    let missed = moment.origin.as_ref().filter(|it| !it.found).and_then(|it| it.played);
    let first = moment.answer.as_ref().and_then(|answer| answer.steps.first());
    missed.zip(first).is_some_and(|(played, step)| step.accepted.contains(&played))
}
