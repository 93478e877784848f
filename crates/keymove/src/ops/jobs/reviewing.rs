//! From pupils' games to their reviews, and to their own moments as puzzles.

use std::collections::HashSet;

use keymove_core::text::counted;
use keymove_formats::{Input, Record};
use keymove_report::{MomentKind, review::ReviewedGame};
use keymove_store::{Library, Pupil};

use super::Bench;
use crate::{
    analysis::{Plan, Process},
    games::review::{Player, Roster, is_worth_solving},
    library::{Importer, now, provide_starter},
    ops::{Options, RequestError, Steps, requests},
};

/// The one player who goes by all these names.
fn player_called(roster: &Roster, names: &[String]) -> Option<Player> {
    let mut found = names.iter().filter_map(|name| Some(roster.find(&format!("={name}")).ok()?.0));
    let mut player = found.next()?;
    found.for_each(|same| player.join(same));
    Some(player)
}

impl Bench<'_> {
    pub(super) fn review(
        &self,
        inputs: Vec<Input>,
        players: &[(i64, Vec<String>)],
        is_afresh: bool,
    ) -> Result<(), RequestError> {
        let (mut pupils, mut games) = (Vec::new(), 0);
        let request = Options::default().parse::<requests::Review>()?;
        let mut run = request.start_choosing(inputs, self.host, |roster| {
            let found =
                players.iter().filter_map(|(id, names)| Some((*id, player_called(roster, names)?)));
            pupils.extend(found);
            games = roster.records();
            Ok((pupils.iter().map(|(_, player)| player.clone()).collect(), None))
        })?;
        self.follow(&mut run, |run, _| {
            self.count("Reviewing", run.tally().records, (games, "game"));
            Ok(())
        })?;
        let mut news = Vec::new();
        for (place, (id, player)) in pupils.iter().enumerate() {
            let earlier = if is_afresh { Vec::new() } else { self.library.reviewed_games(*id)? };
            let new = run.dossier.games(place);
            run.dossier.add_earlier(place, &earlier);
            news.push((*id, &player.name, new, run.dossier.games(place)));
        }
        let (reviews, known) = (run.into_reviews(), self.library.pupils()?);
        // Half a review must not take the place of a whole one.
        for (id, player, new, all) in news.into_iter().take_while(|_| !self.is_cancelled()) {
            let review = reviews.iter().find(|it| it.player == *player);
            let Some((review, pupil)) = review.zip(known.iter().find(|it| it.id == id)) else {
                continue;
            };
            self.library.at_once(|| {
                self.library.keep_reviewed_games(id, &all)?;
                self.library.add_review(id, now(), review)
            })?;
            let moments = counted(self.keep_moments(pupil, &new)?, "moment");
            let in_all = (all.len() > new.len())
                .then(|| format!(" The review now covers {} games", all.len()));
            let (games, name) = (counted(new.len(), "game"), &pupil.name);
            self.tell(&format!(
                "reviewed {games} of {name}, with {moments} to solve.{}",
                in_all.unwrap_or_default()
            ));
        }
        Ok(())
    }

    /// Puts the chances that the pupil missed or allowed into the pupil's own collection, and counts them.
    fn keep_moments(&self, pupil: &Pupil, games: &[ReviewedGame]) -> Result<usize, RequestError> {
        let missed = Vec::from_iter(games.iter().flat_map(|it| &it.moments).filter(|moment| {
            moment.origin.as_ref().is_some_and(|it| {
                it.kind == Some(MomentKind::Allowed)
                    || it.kind == Some(MomentKind::Chance) && !it.found
            })
        }));
        let (analyzer, mut records) = (self.host.analyzer(Plan::answer_key())?, Vec::new());
        for (done, &moment) in missed.iter().enumerate() {
            self.count(
                &format!("Checking what {} missed", pupil.name),
                done,
                (missed.len(), "chance"),
            );
            let record = Record::from_report(moment.clone());
            records.extend(analyzer.process_within(vec![record], &self.host.budget()));
        }
        records.retain(|record| is_worth_solving(&record.report));
        let count = HashSet::<_>::from_iter(records.iter().map(|it| &it.report.key)).len();
        if count > 0 {
            // Otherwise these few would be all that the pupil's sheets are chosen from.
            provide_starter(&self.library, &[], true)?;
            let name = match self.library.own_collection(pupil.id)? {
                Some(name) => name,
                None => unused_name(&self.library, &format!("Games of {}", pupil.name))?,
            };
            Importer::shelve(&self.library, &name, records)?;
            self.library.set_own_collection(pupil.id, &name)?;
        }
        Ok(count)
    }
}

/// `wanted`, with a number if a collection has that name.
pub(super) fn unused_name(library: &Library, wanted: &str) -> Result<String, RequestError> {
    const LONGEST: usize = 180;
    let stem = String::from_iter(wanted.chars().take(LONGEST));
    let (mut name, mut nth) = (stem.clone(), 1);
    while library.has_collection(&name)? {
        nth += 1;
        name = format!("{stem} ({nth})");
    }
    Ok(name)
}
