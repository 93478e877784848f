//! Whether the moves that are rated harder are those at which players go wrong in their games
//! (Schütt et al., section IV-C).
//!
//! The paper pairs each mistake with the correct moves before it. A mistake then always comes
//! later, so the move's number alone passes its test. Here the later moves that were found are
//! gathered too, as a control.
//!
//! The paper's lines are Lichess's puzzles, which give about one pair in 200 games. So any line is
//! taken in which each of the player's moves is the only one that is no mistake, against the game's
//! own replies. The part that is a puzzle's main line is reported apart.

use keymove_core::{Budget, Puzzle, shakmaty::Position};
use keymove_formats::{Entry, Record};
use keymove_report::{Report, rounded};
use serde::Serialize;

pub use crate::research::statistics::Wilcoxon;
use crate::{
    analysis::{Process, Rater, while_in_budget},
    games::{Miner, Moment, Replay, Replies, elo_of},
    research::statistics::{auc, mean, wilcoxon},
};

/// The measures of a move's difficulty: the network's rating of it within the puzzle, its rating of
/// the rest of the line as a puzzle, its policy's surprise, and the move's number.
pub const MEASURES: [&str; 4] = ["implied", "suffix", "surprise", "move_order"];

/// Lichess counts a game as rapid from this many seconds for 40 moves.
const RAPID_SECONDS: u32 = 480;

/// The ratings from which each band of players starts.
const BANDS: [u16; 5] = [0, 1400, 1600, 1800, 2000];

type Measures = [f64; MEASURES.len()];

/// One player at one puzzle.
#[derive(Debug, Clone)]
struct Try {
    /// The moves that the player faced.
    faced: Vec<Measures>,
    /// Whether the last of them was missed.
    ends_in_a_miss: bool,
    /// How many of them are a puzzle's: each the only win by Lichess's rule, after the best reply.
    on_the_main_line: usize,
    rating: Option<u16>,
}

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
    tries: Vec<Try>,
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

    fn follow(
        &self,
        game: &Record,
        replay: &Replay,
        Moment { ply, tactic }: &Moment,
    ) -> Option<Try> {
        let (positions, line) = (&replay.positions, &tactic.line);
        let followed = replay.followed(*ply, line);
        let has_moved = followed.is_multiple_of(2)
            && followed < line.len()
            && ply + followed < replay.moves.len();
        let faced = followed.div_ceil(2) + usize::from(has_moved);
        let suffix = |at: usize| {
            let setup = ply + 2 * at - 1;
            let mut rest = Puzzle::new(positions[setup].clone());
            rest.set_line([&replay.moves[setup..=setup], &line[2 * at..]].concat()).ok()?;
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
        Some(Try {
            faced: measures.collect(),
            ends_in_a_miss: replay.departure(*ply, line).is_some(),
            on_the_main_line: tactic.moves_of_a_puzzle.unwrap_or(faced),
            rating: elo_of(&game.report, positions[*ply].turn()),
        })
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
            let found = self.miner.moments(&mut game, Replies::AsPlayed, budget).found;
            let follow = |replay: Replay| {
                Vec::from_iter(found.iter().filter_map(|it| self.follow(&game, &replay, it)))
            };
            Followed { tries: Replay::of(&game).map(follow).unwrap_or_default(), game }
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
    /// The same for the moves that are on a puzzle's main line, as the paper counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main_line: Option<Box<Findings>>,
    /// The same by the player's rating, where the games give one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bands: Vec<Band>,
}

/// What the study found in the players of some ratings. Its `games` are all the study's.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Band {
    /// The lowest rating.
    pub from: u16,
    /// The highest, unless it is the last band.
    pub to: Option<u16>,
    /// What was found.
    #[serde(flatten)]
    pub findings: Findings,
}

/// Gathers what the games showed.
#[derive(Debug, Default)]
pub struct MistakeStudy {
    games: usize,
    tries: Vec<Try>,
}

impl MistakeStudy {
    /// Takes one game.
    pub fn add(&mut self, followed: Followed) {
        self.games += usize::from(followed.game.puzzle().is_some());
        self.tries.extend(followed.tries);
    }

    /// The measures of each move from the `first` on that was `missed`, or found, after those before it.
    fn moves(&self, first: usize, missed: bool) -> impl Iterator<Item = (&[Measures], Measures)> {
        self.tries.iter().flat_map(move |Try { faced, ends_in_a_miss, .. }| {
            let is_wanted = move |at: &usize| (*ends_in_a_miss && at + 1 == faced.len()) == missed;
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
        let part = |tries| Self { games: self.games, tries }.findings();
        let on_the_main_line = |whole: &Try| {
            let mut cut = whole.clone();
            cut.faced.truncate(whole.on_the_main_line);
            cut.ends_in_a_miss &= cut.faced.len() == whole.faced.len();
            cut
        };
        let band = |(at, &from): (usize, &u16)| {
            let to = BANDS.get(at + 1).map(|next| next - 1);
            let is_in = |it: &&Try| {
                it.rating.is_some_and(|it| (from..=to.unwrap_or(u16::MAX)).contains(&it))
            };
            Band { from, to, findings: part(self.tries.iter().filter(is_in).cloned().collect()) }
        };
        Findings {
            main_line: Some(
                part(
                    self.tries
                        .iter()
                        .filter(|it| it.on_the_main_line > 0)
                        .map(on_the_main_line)
                        .collect(),
                )
                .into(),
            ),
            bands: BANDS
                .iter()
                .enumerate()
                .map(band)
                .filter(|it| it.findings.puzzles > 0)
                .collect(),
            ..self.findings()
        }
    }

    fn findings(&self) -> Findings {
        let later_mistakes = self.moves(1, true).count();
        let measured = if later_mistakes > 0 { MEASURES.len() } else { 0 };
        Findings {
            games: self.games,
            puzzles: self.tries.len(),
            first_move_missed: self.moves(0, true).count() - later_mistakes,
            later_mistakes,
            later_successes: self.moves(1, false).count(),
            measures: (0..measured).map(|which| self.of_measure(which)).collect(),
            main_line: None,
            bands: Vec::new(),
        }
    }
}

#[test]
fn move_order_passes_the_papers_test_and_fails_the_control() {
    let tried = |rise: i32, rating| Try {
        faced: vec![[1000.0, 0.0, 0.0, 0.0], [f64::from(1000 + rise), 0.0, 0.0, 1.0]],
        ends_in_a_miss: rise > 0,
        on_the_main_line: if rise.abs() > 5 { 2 } else { 1 },
        rating: Some(rating),
    };
    let tries = (1..=20).flat_map(|at| [tried(at, 1399), tried(-at, 2400)]);
    let found = MistakeStudy { games: 40, tries: tries.collect() }.finish();
    let [implied, .., order] = &found.measures[..] else { panic!() };
    assert_eq!((found.later_mistakes, found.later_successes), (20, 20));
    assert!([implied, order].iter().all(|measure| measure.wilcoxon.as_ref().unwrap().p < 0.001));
    assert_eq!((implied.auc_of_rise, order.auc_of_rise), (Some(1.0), Some(0.5)));
    let counts = |it: &Findings| (it.first_move_missed, it.later_mistakes, it.later_successes);
    assert_eq!(counts(&found.main_line.unwrap()), (0, 15, 15));
    let bands = Vec::from_iter(found.bands.iter().map(|it| (it.to, counts(&it.findings))));
    assert_eq!(bands, [(Some(1399), (0, 20, 0)), (None, (0, 0, 20))]);
}
