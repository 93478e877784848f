//! Mining.

use std::path::Path;

use clap::{Args, ValueEnum, value_parser};
use keymove_formats::Input;

use super::{OnInputs, Request, Work, on_inputs::Opened};
use crate::{
    analysis::{Plan, SortKey},
    games::{MineOptions, Miner, Profile},
    ops::{Host, Keeping, RequestError, Run},
};

/// The puzzles in games.
#[derive(Args)]
pub struct Mine {
    /// Only this player's chances; every word of NAME must be in the game's White or Black tag
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Only the chances that were missed
    #[arg(long)]
    missed: bool,

    /// The chances that the player gave the opponent; with --missed, both kinds
    #[arg(long, requires = "player")]
    blunders: bool,

    /// Which positions are worth a puzzle
    #[arg(long, default_value = "lichess")]
    profile: ProfileArg,

    /// Only forced mates, found by the exact solver; the engine only looks for other wins
    #[arg(long)]
    mates_only: bool,

    /// With --mates-only, the longest mate
    #[arg(long, value_name = "N", default_value_t = 3, requires = "mates_only", value_parser = value_parser!(u16).range(1..=14))]
    max_mate: u16,

    /// Add X to the lead that a move needs, in winning chances; more gives fewer puzzles, and surer ones [default: 0; with the built-in engine, whose scores run low, -0.2]
    #[arg(long, value_name = "X", value_parser = parse_caution, conflicts_with = "mates_only")]
    caution: Option<f64>,

    #[command(flatten)]
    on: OnInputs,
}

#[derive(Clone, Copy, ValueEnum)]
enum ProfileArg {
    /// Lichess's rules
    Lichess,
    /// For teaching: lines that end with the gain in hand, saves too, and few one-movers
    Coach,
}

fn parse_caution(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value| (0.0..=0.5).contains(value)).ok_or("give 0 to 0.5")
}

impl Mine {
    fn options(&self) -> MineOptions {
        let usual = MineOptions::default();
        MineOptions {
            profile: match self.profile {
                ProfileArg::Lichess => Profile::Lichess,
                ProfileArg::Coach => Profile::Coach,
            },
            mates_within: self.mates_only.then_some(self.max_mate.max(1)),
            player: self.player.clone(),
            missed: self.missed,
            blunders: self.blunders,
            effort: self.on.common.engine.effort().unwrap_or(usual.effort),
            caution: self.caution,
            ..usual
        }
    }

    /// [`Request::start`], with a journal if `keeping` names one.
    pub fn start_keeping(
        &self,
        inputs: Vec<Input>,
        host: &Host,
        keeping: Option<Keeping>,
    ) -> Result<Work, RequestError> {
        let (common, mut plan) = (&self.on.common, Plan::mine());
        let Opened { inputs, options, .. } = self.on.open_as_material(inputs, host)?;
        common.apply(&mut plan, host)?;
        let miner = Miner::new(self.options(), plan, || common.rater(host))?;
        let sections = miner.sections();
        let run = match keeping {
            Some(keeping) => Run::mine_keeping(inputs, miner, options, keeping)?,
            None => Run::mine(inputs, miner, options)?,
        };
        let mut selection = self.on.selection();
        if matches!(self.profile, ProfileArg::Coach) && selection.top.is_some() {
            selection.sort.get_or_insert(SortKey::Quality);
        }
        Ok(Work::new(run, sections, selection))
    }
}

impl Request for Mine {
    fn start(&self, inputs: Vec<Input>, host: &Host) -> Result<Work, RequestError> {
        self.start_keeping(inputs, host, None)
    }

    fn files(&self) -> Vec<&Path> {
        self.on.common.files([])
    }
}
