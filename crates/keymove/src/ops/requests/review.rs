//! Reviewing.

use std::{num::NonZeroUsize, path::Path, time::Duration};

use clap::{Args, ValueEnum, builder::NonEmptyStringValueParser};
use keymove_core::Budget;
use keymove_formats::Input;
use keymove_render::{Paper, SheetError, reviews_html, reviews_pdf};
use keymove_report::review;
use keymove_words::{Palette, review::Handout};

use crate::{
    analysis::Plan,
    games::review::{Player, ReviewOptions, Reviewer, Roster},
    library::Reading,
    ops::{
        Host, Notice, RequestError, Reviewing,
        args::{EngineArgs, LimitArgs, RatingArgs, ReadArgs, ThreadArgs, named, parse_seconds},
    },
};

/// What each player found, missed and allowed.
#[derive(Args)]
pub struct Review {
    /// Review this player, by any whole words of the name, or by =NAME for just that one [default: all who have enough games]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    player: Option<String>,

    /// Count the games under this other name as the same player's; repeat it for several
    #[arg(long, value_name = "NAME", requires = "player", value_parser = NonEmptyStringValueParser::new())]
    also: Vec<String>,

    /// Without --player, how many games are enough
    #[arg(long, value_name = "N", default_value = "10", conflicts_with = "player")]
    min_games: NonZeroUsize,

    /// The size of the paper
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = named::<Paper>(&["a4", "letter"]))]
    paper: Paper,

    #[command(flatten)]
    limits: LimitArgs,

    /// End the run after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Limits")]
    max_time: Option<Duration>,

    #[command(flatten, next_help_heading = "Limits")]
    threads: ThreadArgs,
    #[command(flatten)]
    rating: RatingArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    read: ReadArgs,
}

/// What reviews are written as.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum ReviewFormat {
    /// For the terminal
    #[value(alias = "txt")]
    Text,
    /// One object a player, each on one line
    #[default]
    #[value(alias = "json", alias = "ndjson")]
    Jsonl,
    /// The games, with comments and variations
    Pgn,
    /// A page with diagrams
    #[value(alias = "htm")]
    Html,
    /// The same, to print
    Pdf,
}

impl Review {
    /// Finds the players, and starts on their games.
    pub fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Reviewing, RequestError> {
        self.start_choosing(inputs, host, |roster| self.choose(roster))
    }

    /// The players whom it would review in `inputs`, for work that is shared out among machines.
    pub fn players(
        &self,
        inputs: &[Input],
        host: &Host,
    ) -> Result<(Vec<Player>, Option<Notice>), RequestError> {
        self.choose(&Roster::read(inputs, &self.threads.stream_options(self.read.options(), host)))
    }

    /// [`Self::start`] on a share of the games in which these [players](Self::players) were found.
    pub fn start_for(
        &self,
        players: Vec<Player>,
        inputs: Vec<Input>,
        host: &Host,
    ) -> Result<Reviewing, RequestError> {
        self.start_choosing(inputs, host, |_| Ok((players, None)))
    }

    /// [`Self::start`] for the players whom `choose` finds.
    pub(in crate::ops) fn start_choosing(
        &self,
        inputs: Vec<Input>,
        host: &Host,
        choose: impl FnOnce(&Roster) -> Result<(Vec<Player>, Option<Notice>), RequestError>,
    ) -> Result<Reviewing, RequestError> {
        let mut stream = self.threads.stream_options(self.read.options(), host);
        stream.budget = stream.budget.share(None, self.max_time);
        let mut plan = Plan::empty();
        self.limits.apply(&mut plan);
        host.record_time.into_iter().for_each(|most| plan.cap_time(most));
        self.engine.apply_for(host, self.max_time, &mut plan)?;
        let rater = host.rater.clone().map_or_else(|| self.rating.rater(), Ok)?;
        let inputs = inputs.into_iter().map(Reading::whole).map(Input::into_rereadable);
        let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
        let roster = Roster::read(&inputs, &stream);
        let (players, notice) =
            if stream.budget.is_interrupted() { Default::default() } else { choose(&roster)? };
        let mut options = ReviewOptions::default();
        options.effort = self.engine.effort().unwrap_or(options.effort);
        options.limits = plan.tactics.limits;
        let reviewer =
            Reviewer::new(players, options, plan.tactics.engine.unwrap_or_default(), rater);
        Ok(Reviewing::start(inputs, reviewer, stream, Vec::from_iter(notice))?)
    }

    fn choose(&self, roster: &Roster) -> Result<(Vec<Player>, Option<Notice>), RequestError> {
        let (all, least) = (roster.players(), self.min_games.get());
        match &self.player {
            // Then the inputs are unreadable or hold no games, which the run will say.
            Some(_) if roster.is_of_nothing() => Ok(Default::default()),
            Some(name) => {
                let (mut player, mut others) = roster.find(name)?;
                for alias in &self.also {
                    let (same, _) = roster.find(alias)?;
                    others.retain(|other| *other != same);
                    player.join(same);
                }
                Ok((
                    vec![player],
                    (!others.is_empty()).then(|| Notice::Namesakes(Player::listed(&others))),
                ))
            }
            None => {
                let mut players =
                    Vec::from_iter(all.iter().filter(|it| it.games >= least).cloned());
                players.sort_by_cached_key(|it| it.name.to_lowercase());
                let notice = match all.len() - players.len() {
                    _ if roster.is_of_nothing() => None,
                    _ if players.is_empty() => {
                        Some(Notice::TooFewGames { least, most: Player::listed(all) })
                    }
                    0 => None,
                    players => Some(Notice::LeftOut { players, least }),
                };
                Ok((players, notice))
            }
        }
    }

    /// The document. PGN is not made of reviews but [of games](crate::games::review::Reviewed::write_pgn), and is empty here.
    pub fn write(
        &self,
        format: ReviewFormat,
        reviews: &[review::Review],
        palette: Palette,
        host: &Host,
    ) -> Result<Vec<u8>, SheetError> {
        let budget = Budget::unlimited().cancelled_by(host.cancel.clone());
        Ok(match format {
            ReviewFormat::Text => {
                Vec::from_iter(reviews.iter().map(|it| Handout::of(it).text(palette)))
                    .join("\n\n")
                    .into()
            }
            ReviewFormat::Jsonl => String::from_iter(
                reviews.iter().flat_map(serde_json::to_string).map(|line| line + "\n"),
            )
            .into(),
            ReviewFormat::Pgn => Vec::new(),
            ReviewFormat::Html => reviews_html(reviews, self.paper).into(),
            ReviewFormat::Pdf => reviews_pdf(reviews, self.paper, &budget)?,
        })
    }

    /// The files that it may read besides its inputs, which no output may replace.
    pub fn files(&self) -> Vec<&Path> {
        self.rating.paths().into_iter().chain([self.engine.path()]).collect()
    }
}
