//! From the results in the database to the ratings in it.

use std::collections::HashMap;

use anyhow::Result;
use chrono::Utc;

use super::JudgeLink;
use zmica_match::ladder::{LadderRatings, Meetings};
use zmica_store::{BotPair, BotVersion, LadderBot, VersionId};

/// An error is costly to work out and changes slowly, so each rating renews only the stalest.
const ERRORS_AT_ONCE: usize = 32;

#[derive(Default)]
pub(super) struct Rater {
    /// As it was after the last rating.
    ladder: Vec<LadderBot>,
    /// The games that each version had when its error was last worked out here.
    games_at_error: HashMap<VersionId, u32>,
}

impl Rater {
    /// The ladder, with every game so far in its ratings.
    pub(super) fn ladder_rated(&mut self, link: &JudgeLink) -> Result<Vec<LadderBot>> {
        let ladder = link.ask(|store| store.ladder())?;
        if ladder != self.ladder {
            let (versions, pairs) = link.ask(|store| store.ladder_results())?;
            let rated = self.rate(&ladder, &versions, &pairs);
            self.ladder = link.ask(move |store| {
                store.set_ratings(rated.clone(), Utc::now())?;
                store.ladder()
            })?;
        }
        Ok(self.ladder.clone())
    }

    /// A rating and an error for each bot of `ladder`. Earlier versions only lend their results.
    fn rate(
        &mut self,
        ladder: &[LadderBot],
        versions: &[BotVersion],
        pairs: &[BotPair],
    ) -> Vec<(BotVersion, i64, i64)> {
        let index: HashMap<VersionId, usize> =
            versions.iter().map(|it| it.number).zip(0..).collect();
        let meetings = |&BotPair { one, other, snakes, won, drawn, lost }: &BotPair| {
            Some(Meetings {
                one: *index.get(&one)?,
                other: *index.get(&other)?,
                snakes,
                won,
                drawn,
                lost,
            })
        };
        let expected = versions.iter().map(|it| (it.first_rating as f64, it.is_pilot()));
        let ratings = LadderRatings::of(expected, pairs.iter().filter_map(meetings));

        self.games_at_error.retain(|version, _| index.contains_key(version));
        let bots = ladder.iter().filter(|bot| !bot.is_pilot);
        let mut bots = Vec::from_iter(bots.filter_map(|bot| index.get(&bot.version).copied()));
        let freshness = |&bot: &usize| {
            let then = self.games_at_error.get(&versions[bot].number).copied().unwrap_or(0);
            f64::from(then + 1) / f64::from(versions[bot].games + 1)
        };
        bots.sort_by(|one, other| freshness(one).total_cmp(&freshness(other)));
        let rated = |(turn, bot): (usize, usize)| {
            let mut error = versions[bot].rating_error;
            if turn < ERRORS_AT_ONCE {
                error = ratings.error(bot).round().max(1.0) as i64;
                self.games_at_error.insert(versions[bot].number, versions[bot].games);
            }
            (versions[bot].clone(), ratings.rating(bot).round() as i64, error)
        };
        bots.into_iter().enumerate().map(rated).collect()
    }
}
