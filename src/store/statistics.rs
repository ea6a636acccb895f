//! What each person has done, over all the games that they steered alone.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;

use super::Store;
use super::games::listing;
use crate::game::Score;
use crate::league::TableId;
use crate::ranking::Name;
use crate::replay::Ending;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PersonStats {
    pub(crate) name: Name,
    pub(crate) games: usize,
    pub(crate) apples: u64,
    pub(crate) time: Duration,
    pub(crate) endings: BTreeMap<Ending, usize>,
    /// The scores in each table, oldest first.
    pub(crate) scores: BTreeMap<TableId, Vec<Score>>,
}

impl Store {
    /// Everyone who has played, in order of name.
    pub(crate) fn statistics(&self) -> Result<Vec<PersonStats>> {
        self.read(|db| {
            let mut people = BTreeMap::new();
            let mut query =
                db.prepare("SELECT * FROM games WHERE steering = 'person' ORDER BY played_at")?;
            let mut rows = query.query([])?;
            while let Some(row) = rows.next()? {
                let listed = listing(row)?;
                let person = people.entry(listed.game.name.key()).or_insert_with(|| PersonStats {
                    name: listed.game.name,
                    games: 0,
                    apples: 0,
                    time: Duration::ZERO,
                    endings: BTreeMap::new(),
                    scores: BTreeMap::new(),
                });
                person.games += 1;
                person.apples += u64::from(row.get::<_, u32>("apples")?);
                person.time += Duration::from_millis(row.get::<_, i64>("millis")?.try_into()?);
                *person.endings.entry(listed.ending).or_default() += 1;
                person.scores.entry(listed.game.table).or_default().push(listed.game.score);
            }
            Ok(people.into_values().collect())
        })
    }
}
