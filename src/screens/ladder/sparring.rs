//! Sitting down against one of the ladder's bots or pilots.

use super::super::ArenaMatch;
use crate::app::{Context, Loaded, Reply};
use crate::gameplay::MatchPlan;
use zmica_core::game::Size;
use zmica_core::pilot::arena::ArenaPilot;
use zmica_match::{Seat, Steerer};
use zmica_store::LadderBot;

/// A bot may have to be compiled first.
#[derive(Default)]
pub(super) struct Sparring(Loaded<Result<Steerer, String>>);

impl Sparring {
    pub(super) const WAITING: &str = "The bot is being made ready…";

    pub(super) fn is_waiting(&self) -> bool {
        self.0.is_awaited()
    }

    pub(super) fn begin(&mut self, bot: &LadderBot, context: &mut Context) {
        match ArenaPilot::ALL.iter().find(|pilot| bot.is_pilot && pilot.name == bot.name.as_str()) {
            _ if self.is_waiting() => {}
            Some(&pilot) => open_match(Steerer::Pilot(pilot), context),
            None => self.0.ask_for_bot(context, bot.player),
        }
    }

    pub(super) fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        self.0.receive(reply);
        match self.0.take() {
            Some(Ok(bot)) => open_match(bot, context),
            Some(Err(why)) => context.notify(format!("You cannot play it: {why}.")),
            None => {}
        }
    }
}

/// On the ladder's board, which its bots are written for.
fn open_match(opponent: Steerer, context: &mut Context) {
    let person = Seat { name: context.player.name.clone(), steerer: Steerer::Person };
    let plan =
        MatchPlan { size: Some(Size::ARENA), ..MatchPlan::usual(vec![person, opponent.into()]) };
    match ArenaMatch::new(plan, context) {
        Ok(screen) => context.open(screen),
        Err(error) => context.notify(error.to_string()),
    }
}
