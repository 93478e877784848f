//! Whether the moves that are rated harder are those at which players go wrong in their games
//! (Schütt et al., section IV-C).
//!
//! The paper pairs each mistake with the correct moves before it. A mistake then always comes
//! later, so the move's number alone passes its test. Here the later moves that were found are
//! gathered too, as a control.

use keymove_core::{Budget, Puzzle, notation, shakmaty::Position};
use keymove_formats::{Entry, Record};
use keymove_report::{Report, rounded};
use serde::Serialize;

pub use crate::research::statistics::Wilcoxon;
use crate::{
    analysis::{Process, Rater, while_in_budget},
    games::Miner,
    research::statistics::{auc, mean, wilcoxon},
};

/// The measures of a move's difficulty: the network's rating of it within the puzzle, its rating of
/// the rest of the line as a puzzle, its policy's surprise, and the move's number.
pub const MEASURES: [&str; 4] = ["implied", "suffix", "surprise", "move_order"];

/// Lichess counts a game as rapid from this many seconds for 40 moves.
const RAPID_SECONDS: u32 = 480;

type Measures = [f64; MEASURES.len()];

/// Mines the rapid and classical games, and follows each player along each puzzle.
#[derive(Debug)]
pub struct Follower {
    miner: Miner,
    rater: Rater,
}

/// What one game showed.
#[derive(Debug)]
pub struct Followed {
    game: Record,
    /// For each puzzle, the moves that the player faced, and whether the last was missed.
    tries: Vec<(Vec<Measures>, bool)>,
}

impl AsRef<Record> for Followed {
    fn as_ref(&self) -> &Record {
        &self.game
    }
}

impl Follower {
    /// `miner` need analyse nothing.
    pub fn new(miner: Miner, rater: Rater) -> Self {
        Self { miner, rater }
    }

    fn follow(&self, game: &Record, mined: &Record) -> Option<(Vec<Measures>, bool)> {
        let (puzzle, origin) = (mined.puzzle()?, mined.report.origin.as_ref()?);
        let next = game.puzzle()?.from_start().1.get(origin.ply + origin.followed).copied();
        let positions = puzzle.positions();
        let is_players_turn = origin.followed % 2 == 0 && origin.followed < puzzle.line().len();
        let other = next.filter(|_| is_players_turn);
        let missed =
            other.is_some_and(|m| !notation::after(&positions[origin.followed], m).is_checkmate());
        let faced = origin.followed.div_ceil(2) + usize::from(other.is_some());

        let (_, from_setup) = puzzle.from_start();
        let suffix = |at: usize| {
            let before =
                (2 * at).checked_sub(1).map_or(puzzle.from_start().0, |ply| &positions[ply]);
            let mut rest = Puzzle::new(before.clone());
            rest.set_line(from_setup[2 * at..].to_vec()).ok()?;
            Some(rest.after_setup_move())
        };
        let suffixes: Vec<Puzzle> = (0..faced).map(suffix).collect::<Option<_>>()?;
        let predictions = self.rater.model().predict(&Vec::from_iter(&suffixes));
        let predictions: Vec<_> = predictions.into_iter().collect::<Option<_>>()?;
        let measures = predictions.first()?.moves.iter().zip(&predictions).zip(0..).map(
            |((part, rest), at)| {
                [part.rating.into(), rest.rating.into(), part.surprise.into(), f64::from(at)]
            },
        );
        Some((measures.collect(), missed))
    }
}

/// By the `TimeControl` tag, or failing that by what the event is called.
fn is_fast(game: &Report) -> bool {
    let tag = |name: &str| game.meta.get(name).map_or(String::new(), |value| value.to_lowercase());
    let control = tag("TimeControl");
    let (base, increment) = control.split_once('+').unwrap_or((&control, "0"));
    match (base.parse::<u32>(), increment.parse::<u32>()) {
        (Ok(base), Ok(each)) => base.saturating_add(each.saturating_mul(40)) < RAPID_SECONDS,
        _ => {
            let event = tag("Event");
            ["blitz", "bullet", "armageddon", "blind", "simul"].iter().any(|k| event.contains(k))
        }
    }
}

impl Process for Follower {
    type Output = Followed;

    fn batch_size(&self, _: &Entry) -> usize {
        1
    }

    fn process(&self, games: Vec<Record>) -> Vec<Followed> {
        self.process_within(games, &Budget::unlimited())
    }

    fn process_within(&self, games: Vec<Record>, budget: &Budget) -> Vec<Followed> {
        let follow = |mut game: Record| {
            if game.report.error.is_none() && is_fast(&game.report) {
                game.skip("games that are faster than rapid, blindfold or simultaneous");
            }
            let mined = self.miner.mine_within(game, budget);
            let tries = mined.puzzles.iter().filter_map(|one| self.follow(&mined.game, one));
            Followed { tries: tries.collect(), game: mined.game }
        };
        while_in_budget(games, budget, follow)
    }

    fn stop(&self) {
        self.miner.stop();
    }
}

/// How one measure did.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MeasureFindings {
    /// One of [`MEASURES`].
    pub measure: &'static str,
    /// The mean by which a later mistake exceeds the correct moves before it.
    pub rise_at_mistakes: f64,
    /// The paper's test of those rises.
    pub wilcoxon: Option<Wilcoxon>,
    /// The same mean for the later moves that were found.
    pub rise_at_successes: Option<f64>,
    /// The chance that a later mistake rises more than a later success does.
    pub auc_of_rise: Option<f64>,
    /// The chance that any missed move measures more than any that was found, first moves included.
    pub auc_of_level: f64,
}

/// What the study found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The games that were mined.
    pub games: usize,
    /// Their puzzles at which the player moved.
    pub puzzles: usize,
    /// Those whose first move was missed.
    pub first_move_missed: usize,
    /// Those in which a later one was.
    pub later_mistakes: usize,
    /// The later moves that were found.
    pub later_successes: usize,
    /// For each of [`MEASURES`].
    pub measures: Vec<MeasureFindings>,
}

/// Gathers what the games showed.
#[derive(Debug, Default)]
pub struct MistakeStudy {
    games: usize,
    tries: Vec<(Vec<Measures>, bool)>,
}

impl MistakeStudy {
    /// Takes one game.
    pub fn add(&mut self, followed: Followed) {
        self.games += usize::from(followed.game.puzzle().is_some());
        self.tries.extend(followed.tries);
    }

    /// The measures of each move from the `first` on that was `missed`, or found, after those before it.
    fn moves(&self, first: usize, missed: bool) -> impl Iterator<Item = (&[Measures], Measures)> {
        self.tries.iter().flat_map(move |(faced, last_missed)| {
            let is_wanted = move |at: &usize| (*last_missed && at + 1 == faced.len()) == missed;
            (first..faced.len()).filter(is_wanted).map(|at| (&faced[..at], faced[at]))
        })
    }

    fn of_measure(&self, which: usize) -> MeasureFindings {
        let rise = |(before, now): (&[Measures], Measures)| {
            now[which] - mean(&before.iter().map(|earlier| earlier[which]).collect::<Vec<_>>())
        };
        let [wrong, right] =
            [true, false].map(|missed| Vec::from_iter(self.moves(1, missed).map(rise)));
        let [missed, found] = [true, false]
            .map(|missed| Vec::from_iter(self.moves(0, missed).map(|(_, m)| m[which])));
        let if_any = |value: f64| (!right.is_empty()).then(|| rounded(value, 3));
        MeasureFindings {
            measure: MEASURES[which],
            rise_at_mistakes: rounded(mean(&wrong), 3),
            wilcoxon: wilcoxon(&wrong),
            rise_at_successes: if_any(mean(&right)),
            auc_of_rise: if_any(auc(&wrong, &right)),
            auc_of_level: rounded(auc(&missed, &found), 3),
        }
    }

    /// The findings. They have no measures unless a player went wrong after a first move.
    pub fn finish(&self) -> Findings {
        let later_mistakes = self.moves(1, true).count();
        let measured = if later_mistakes > 0 { MEASURES.len() } else { 0 };
        Findings {
            games: self.games,
            puzzles: self.tries.len(),
            first_move_missed: self.moves(0, true).count() - later_mistakes,
            later_mistakes,
            later_successes: self.moves(1, false).count(),
            measures: (0..measured).map(|which| self.of_measure(which)).collect(),
        }
    }
}

#[test]
fn move_order_passes_the_papers_test_and_fails_the_control() {
    let faced = |rise: f64| vec![[1000.0, 0.0, 0.0, 0.0], [1000.0 + rise, 0.0, 0.0, 1.0]];
    let tries = (1..=20).flat_map(|at| [(faced(at.into()), true), (faced((-at).into()), false)]);
    let found = MistakeStudy { games: 40, tries: tries.collect() }.finish();
    let [implied, .., order] = &found.measures[..] else { panic!() };
    assert_eq!((found.later_mistakes, found.later_successes), (20, 20));
    assert!([implied, order].iter().all(|measure| measure.wilcoxon.as_ref().unwrap().p < 0.001));
    assert_eq!((implied.auc_of_rise, order.auc_of_rise), (Some(1.0), Some(0.5)));
}
