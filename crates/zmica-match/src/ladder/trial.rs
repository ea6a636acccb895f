//! The few games that a bot has to get through before it is on the ladder.

use std::sync::Mutex;

use anyhow::Result;

use super::{MachineState, command_at_home, fixture, runner};
use crate::hand_ins::NotRunnable;
use crate::runner::{Fixture, Played, Runner, Schedule};
use crate::{BotCommand, Steerer, TimeoutFlag, lock};
use zmica_core::pilot::arena::ArenaPilot;

/// The opponents in each game, whose seed is its number. So the same bot gets the same answer.
const OPPONENTS: [&[&str]; 3] = [&["greedy"], &["cautious"], &["greedy", "cautious", "greedy"]];
pub const TRIAL_GAMES: usize = OPPONENTS.len();

/// Plays them, and returns the latest that the bot wrote to standard error. It need win none, but
/// one forfeit fails it.
pub fn trial(bot: &BotCommand) -> Result<String, NotRunnable> {
    let ours = |error: anyhow::Error| NotRunnable::Machine(format!("{error:#}"));
    let mut log = String::new();
    for (number, opponents) in (1..).zip(OPPONENTS) {
        let pilots =
            opponents.iter().filter_map(|name| ArenaPilot::ALL.iter().find(|it| it.name == *name));
        let steerers =
            [Steerer::Program(bot.clone())].into_iter().chain(pilots.copied().map(Steerer::Pilot));
        let steerers = Vec::from_iter(steerers);
        let again =
            command_at_home(number, &Vec::from_iter(steerers.iter().map(Steerer::to_string)));
        let (before, game) =
            (MachineState::now(), fixture(number, number, steerers).map_err(ours)?);
        let played = play(game).map_err(ours)?;
        if let Some(fault) = before.fault_in(&played.sides) {
            return Err(NotRunnable::Machine(fault));
        }
        let side = &played.sides[0];
        if let Some(fault) = &side.forfeit {
            let why = fault.explained(TimeoutFlag::None, &side.error_output);
            let build = bot.build_at_home().map(|line| line + " && ").unwrap_or_default();
            return Err(NotRunnable::HandIn(format!(
                "it forfeited trial game {number} of {TRIAL_GAMES}: {why}\nTo see that game: {build}{again}"
            )));
        }
        if !side.error_output.is_empty() {
            log.clone_from(&side.error_output);
        }
    }
    Ok(log)
}

fn play(game: Fixture) -> Result<Played> {
    let schedule = Mutex::new(OneGame(Some(game), None));
    Runner { spare_threads: 0, ..runner(1) }.run(&schedule, || ())?;
    lock(&schedule).1.take().ok_or_else(|| anyhow::anyhow!("the game was stopped"))
}

struct OneGame(Option<Fixture>, Option<Played>);

impl Schedule for OneGame {
    fn next(&mut self) -> Option<Fixture> {
        self.0.take()
    }

    fn record(&mut self, game: Played) -> Result<()> {
        self.1 = Some(game);
        Ok(())
    }
}
