//! Taking in what was played here: many games in one transaction, and each exactly once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;

use crate::accounts::is_guest;
use crate::columns::{NumberList, row};
use crate::handle::Transaction;
use crate::players::PlayerRow;
use crate::recording::{self, Arrival};
use crate::sql::params;
use crate::{PersonId, Store, challenges, head_to_head, rounds};
use zmica_core::league::GameOrigin;
use zmica_core::ranking::Name;
use zmica_core::replay::{Replay, Round, Steering};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayedGame {
    /// As far as it has come. Once it has ended it cannot be continued.
    Solo(Box<Replay>),
    /// As `Solo`, and kept for [`Store::take_saved`].
    ToContinue(Box<Replay>),
    Round(Box<Round>),
}

/// Whose a game is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Authors {
    /// Those who have the names in it, as at this machine's own terminal.
    Named,
    /// The member in each seat, whatever they are called by the time that it is stored.
    Members(Vec<Option<PersonId>>),
}

row! {
    /// Tells a delivery from every other. Those of one run of a program come in their order.
    #[derive(Copy)]
    pub struct Receipt in "receipts" {
        run: u64,
        number: i64,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delivery {
    pub receipt: Receipt,
    pub game: PlayedGame,
    pub authors: Authors,
}

impl PlayedGame {
    /// As a replay file.
    pub fn to_json(&self) -> String {
        match self {
            PlayedGame::Solo(game) | PlayedGame::ToContinue(game) => game.to_json(),
            PlayedGame::Round(round) => round.to_json(),
        }
    }
}

impl Store {
    /// Stores all of `deliveries`, or none. Those that were stored before are passed over, so a
    /// write that may have failed can be repeated.
    pub fn deliver(&self, deliveries: &[Delivery]) -> Result<()> {
        self.write(|tx| {
            let (runs, mut last) = (deliveries.iter().map(|new| new.receipt.run), HashMap::new());
            let note = |receipt: Receipt| _ = last.insert(receipt.run, receipt);
            tx.each("WHERE run IN :runs", params! { runs = NumberList::of(runs) }, note)?;
            let is_new = |Delivery { receipt, .. }: &&Delivery| {
                let is_new = last.get(&receipt.run).is_none_or(|last| last.number < receipt.number);
                is_new.then(|| last.insert(receipt.run, *receipt)).is_some()
            };
            add(tx, &Vec::from_iter(deliveries.iter().filter(is_new)))?;
            tx.insert_all(last.values(), "ON CONFLICT (run) DO UPDATE SET number = excluded.number")
        })
    }
}

fn add(tx: &Transaction<'_>, deliveries: &[&Delivery]) -> Result<()> {
    let members = deliveries.iter().flat_map(|delivery| match &delivery.authors {
        Authors::Named => &[][..],
        Authors::Members(seats) => seats,
    });
    let members = tx.players_now(members.flatten().copied())?;
    let (mut named, mut arrivals) = (HashMap::new(), Vec::new());
    for Delivery { game, authors, .. } in deliveries {
        let mut sitter = |seat: usize, name: &Name, is_bot: bool| -> Result<Option<PlayerRow>> {
            if let (Authors::Members(seats), false) = (authors, is_bot) {
                return Ok(seats.get(seat).and_then(|id| members.get(id.as_ref()?)).cloned());
            }
            Ok(Some(match named.entry((name.key(), is_bot)) {
                Entry::Occupied(known) => PlayerRow::clone(known.get()),
                Entry::Vacant(new) => new.insert(tx.player_for(name, is_bot)?).clone(),
            }))
        };
        match game {
            PlayedGame::Solo(solo) | PlayedGame::ToContinue(solo) => {
                if let Some(player) = sitter(0, &solo.name, solo.steering == Steering::Bot)? {
                    let arrival =
                        arrivals.push_mut(Arrival::new(solo, &player, GameOrigin::PlayedHere));
                    arrival.is_saved = matches!(game, PlayedGame::ToContinue(_));
                }
            }
            PlayedGame::Round(round) => {
                let mut people = Vec::new();
                for (seat, player) in round.players.iter().enumerate() {
                    let is_person = player.steering != Steering::Bot && !is_guest(&player.name);
                    let person =
                        is_person.then(|| sitter(seat, &player.name, false)).transpose()?;
                    people.push(person.flatten().map(|person| person.number));
                }
                head_to_head::add_duel(tx, round, &people)?;
                // A round with no turns only brings the result of a duel.
                if round.step_count() > 0 {
                    rounds::add(tx, round, &people)?;
                }
            }
        }
    }
    challenges::follow_tries(tx, &arrivals)?;
    recording::add_played(tx, arrivals)
}

/// One delivery at a time, by name.
#[cfg(any(test, feature = "testing"))]
impl Store {
    pub fn record(&self, game: &Replay) -> Result<()> {
        self.deliver_one(PlayedGame::Solo(Box::new(game.clone())))
    }

    #[cfg(test)]
    pub(crate) fn save(&self, game: &Replay) -> Result<()> {
        self.deliver_one(PlayedGame::ToContinue(Box::new(game.clone())))
    }

    #[cfg(test)]
    pub(crate) fn record_round(&self, round: &Round) -> Result<()> {
        self.deliver_one(PlayedGame::Round(Box::new(round.clone())))
    }

    fn deliver_one(&self, game: PlayedGame) -> Result<()> {
        let receipt = Receipt { run: crate::random::random()?, number: 1 };
        self.deliver(&[Delivery { receipt, game, authors: Authors::Named }])
    }
}
