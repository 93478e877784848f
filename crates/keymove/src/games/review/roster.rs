//! Who plays in some games.

use std::collections::HashMap;

use indexmap::IndexMap;
use keymove_core::{color_name, shakmaty::Color};
use keymove_formats::{Input, Reader};
use keymove_report::Report;
use serde::{Deserialize, Serialize};

use crate::{
    analysis::StreamOptions,
    games::names::{self, NameError, Nearest},
};

/// One player, under any case and order of the same name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// The name as it is most often written.
    pub name: String,
    /// How many games have it.
    pub games: usize,
    identity: String,
    /// The other names that the user says are this player's.
    aliases: Vec<String>,
}

/// The players of some games, those with the most games first.
#[derive(Debug, Clone, Default)]
pub struct Roster {
    players: Vec<Player>,
    records: usize,
}

pub(super) fn identity_of(game: &Report, side: Color) -> Option<String> {
    names::identity(game.meta.get(color_name(side))?)
}

impl Roster {
    /// Reads the inputs through. What is wrong with them is left for the review to say.
    pub fn read(inputs: &[Input], options: &StreamOptions) -> Self {
        let mut spellings: HashMap<String, IndexMap<String, usize>> = HashMap::new();
        let mut records = 0;
        let open =
            |it: &Input| Reader::open_as(it.clone(), options.read.encoding, Default::default());
        let entries = inputs.iter().filter_map(|input| open(input).ok()).flatten();
        for entry in entries.flatten().take_while(|_| !options.budget.is_interrupted()) {
            records += 1;
            let report = entry.check(&options.read).report;
            for name in Color::ALL.into_iter().filter_map(|side| report.meta.get(color_name(side)))
            {
                if let Some(identity) = names::identity(name) {
                    *spellings
                        .entry(identity)
                        .or_default()
                        .entry(name.trim().into())
                        .or_default() += 1;
                }
            }
        }
        let player = |(identity, spellings): (String, IndexMap<String, usize>)| {
            let games = spellings.values().sum();
            let (name, _) = spellings.into_iter().rev().max_by_key(|&(_, count)| count)?;
            Some(Player { name, games, identity, aliases: Vec::new() })
        };
        let mut players = Vec::from_iter(spellings.into_iter().filter_map(player));
        players.sort_by(|a, b| b.games.cmp(&a.games).then_with(|| a.identity.cmp(&b.identity)));
        Self { players, records }
    }

    /// Whether no record could be read.
    pub fn is_of_nothing(&self) -> bool {
        self.records == 0
    }

    /// How many records the inputs have, of anybody's games.
    pub(crate) fn records(&self) -> usize {
        self.records
    }

    /// All of them.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The one player that `wanted` fits, or whose whole name it is. With that come the others whom it
    /// fits, or whose names are nearly the same.
    pub fn find(&self, wanted: &str) -> Result<(Player, Vec<Player>), NameError> {
        let (is_exact, name) =
            wanted.strip_prefix('=').map_or((false, wanted), |rest| (true, rest));
        let identity = names::identity(name);
        // One word is somebody's family name, even where a game has nothing more.
        let is_whole = |it: &&Player| {
            Some(&it.identity) == identity.as_ref() && (is_exact || it.identity.contains(' '))
        };
        let fits = |it: &&Player| !is_exact && names::fits(name, &it.name);
        let fitting = Vec::from_iter(self.players.iter().filter(fits).cloned());
        let player = match (self.players.iter().find(is_whole), &fitting[..]) {
            (Some(player), _) | (None, [player]) => player,
            (None, []) => {
                let nearest = Nearest::to(wanted);
                nearest.offer(self.players.iter().map(|it| it.name.as_str()));
                let nobody = NameError::Nobody { wanted: wanted.into(), nearest: Vec::new() };
                return Err(nearest.error().unwrap_or(nobody));
            }
            (None, _) => {
                return Err(NameError::Several {
                    wanted: wanted.into(),
                    players: Player::listed(&fitting),
                });
            }
        };
        let is_like = |it: &&Player| {
            *it != player && (fits(it) || names::may_be_the_same(&it.identity, &player.identity))
        };
        Ok((player.clone(), self.players.iter().filter(is_like).cloned().collect()))
    }
}

impl Player {
    /// Counts the games of `other` as this player's.
    pub fn join(&mut self, other: Self) {
        if !self.goes_by(&other.identity) {
            self.games += other.games;
            self.aliases.push(other.identity);
        }
    }

    pub(super) fn goes_by(&self, identity: &str) -> bool {
        self.identity == identity || self.aliases.iter().any(|alias| alias == identity)
    }

    /// Each name, with its games.
    pub(crate) fn listed(players: &[Self]) -> Vec<(String, usize)> {
        players.iter().map(|it| (it.name.clone(), it.games)).collect()
    }
}
