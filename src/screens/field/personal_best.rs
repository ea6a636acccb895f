//! The table has each person's longest life, so a life is stored once it is their longest: every few
//! seconds while it grows, and when it ends.

use crate::app::{Context, Effect, Loaded, Reply, Role, StoreJob};
use zmica_core::field::Life;
use zmica_core::game::Mode;
use zmica_core::league::{Row, TableId};
use zmica_core::replay::GameId;

/// Of the world, so that a whole crowd's records share a few commits.
const STEPS_BETWEEN_RECORDS: u32 = 30;

#[derive(Default)]
pub(super) struct PersonalBest {
    row: Loaded<Option<Row>>,
    /// The life that the fields below are about.
    life: Option<GameId>,
    /// The last state of it that was sent to the store.
    recorded: Option<Life>,
    has_ended: bool,
    /// How often records have been due.
    rounds: u32,
}

impl PersonalBest {
    pub(super) fn load(&mut self, context: &mut Context) {
        let (table, name) = (TableId::league(Mode::FIELD), context.player.name.clone());
        self.row.ask_rankings(context, move |rankings| {
            Some(rankings.standings.view(&table).standing_without_bots(&name)?.row)
        });
    }

    pub(super) fn receive(&mut self, reply: &mut Reply) {
        self.row.receive(reply);
    }

    /// As the table has it.
    pub(super) fn row(&self) -> Option<&Row> {
        self.row.get()?.as_ref()
    }

    pub(super) fn length(&self) -> Option<u32> {
        self.row().map(|row| row.score.0).max(self.recorded.as_ref().map(|life| life.longest))
    }

    /// Whether this life is the person's longest.
    pub(super) fn is_new(&self) -> bool {
        self.recorded.is_some()
    }

    pub(super) fn is_being_ranked(&self) -> bool {
        self.row().map(|row| row.score.0) < self.length()
    }

    /// It is called on every step.
    pub(super) fn follow(&mut self, life: &Life, step: u32, context: &mut Context) {
        if self.life.replace(life.id) != Some(life.id) {
            (self.recorded, self.has_ended) = (None, false);
            self.load(context);
        }
        let rounds = step / STEPS_BETWEEN_RECORDS;
        let is_due = std::mem::replace(&mut self.rounds, rounds) != rounds;
        if life.end.is_some() && !self.has_ended {
            self.record(life, context);
            self.has_ended = true;
            self.load(context);
        } else if is_due
            && life.steps >= STEPS_BETWEEN_RECORDS
            && Some(life.longest) > self.length()
        {
            self.record(life, context);
        }
    }

    pub(super) fn record(&mut self, life: &Life, context: &mut Context) {
        let is_longest = self.is_new() || Some(life.longest) > self.length();
        if is_longest && !self.has_ended && context.player.role != Role::Guest {
            let game = life.record(context.player.name.clone(), context.now);
            let job = if life.end.is_some() { StoreJob::Record } else { StoreJob::RecordSoFar };
            context.ask(Effect::Store(job(Box::new(game))));
            self.recorded = Some(life.clone());
        }
    }
}
