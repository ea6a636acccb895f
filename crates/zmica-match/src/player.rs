//! A pilot, a program or a server at play. The runner and the screens ask them all in one way.

use std::time::{Duration, Instant};

use zmica_core::game::Direction;
use zmica_core::pilot::arena::Contender;
use zmica_core::pilot::{Forfeit, Mind, Pilot};
pub use zmica_core::playable::Sight;

use crate::battlesnake::ServerGame;
use crate::program::Program;
use crate::runner::{CoreLoan, Side};
use crate::{BotFault, Steerer};

#[derive(Clone, Debug)]
pub struct TimedAnswer {
    pub direction: Result<Direction, BotFault>,
    /// Safe to show.
    pub shout: String,
    /// `None` for a program's first answer, since the wait for that is mostly its loading.
    pub latency: Option<Duration>,
}

impl TimedAnswer {
    #[inline]
    pub(crate) fn since(asked: Instant, direction: Result<Direction, BotFault>) -> TimedAnswer {
        TimedAnswer { direction, shout: String::new(), latency: Some(asked.elapsed()) }
    }
}

/// One player in one game. Dropping it kills a program; [`SeatPlayer::leave`] lets it save first.
pub struct SeatPlayer(PlayerAtWork);

enum PlayerAtWork {
    SoloPilot(Box<dyn Pilot>),
    /// With its time for a move, if it goes by the clock.
    ArenaPilot(Box<dyn Contender>, Option<Duration>),
    Program(Box<Program>),
    Server(Box<ServerGame>),
    Missing(BotFault),
}

impl From<Box<dyn Pilot>> for SeatPlayer {
    fn from(pilot: Box<dyn Pilot>) -> SeatPlayer {
        SeatPlayer(PlayerAtWork::SoloPilot(pilot))
    }
}

impl SeatPlayer {
    /// Call it on the runtime that will ask it. One that cannot start says so in each answer.
    pub fn start(steerer: &Steerer, budget: Option<Duration>, core: CoreLoan) -> SeatPlayer {
        SeatPlayer(match steerer {
            Steerer::SoloPilot(kind) => PlayerAtWork::SoloPilot(kind.make()),
            Steerer::Pilot(pilot) => PlayerAtWork::ArenaPilot(pilot.make(), pilot.time),
            Steerer::Program(command) => match Program::start(command, budget, core) {
                Ok(program) => PlayerAtWork::Program(Box::new(program)),
                Err(fault) => PlayerAtWork::Missing(fault),
            },
            Steerer::Server(bot) => {
                PlayerAtWork::Server(Box::new(ServerGame::new(bot, budget, core)))
            }
            Steerer::Absent(reason) => PlayerAtWork::Missing(BotFault::Forfeit(reason.clone())),
            Steerer::Person => {
                PlayerAtWork::Missing(BotFault::NotStarted("a person needs a screen".to_owned()))
            }
        })
    }

    /// Before the first turn. A program takes its time to load in here.
    pub async fn begin(&mut self, sight: Sight<'_>) {
        match &mut self.0 {
            PlayerAtWork::Program(program) => program.begin(sight).await,
            PlayerAtWork::Server(server) => server.begin(sight).await,
            _ => {}
        }
    }

    pub async fn answer(&mut self, sight: Sight<'_>) -> TimedAnswer {
        match &mut self.0 {
            PlayerAtWork::Program(program) => program.answer(sight).await,
            PlayerAtWork::Server(server) => Box::pin(server.answer(sight)).await,
            _ => self.think(sight),
        }
    }

    pub(crate) fn is_waited_for(&self) -> bool {
        matches!(self.0, PlayerAtWork::Program(_) | PlayerAtWork::Server(_))
    }

    /// The answer of a player that is not waited for. A pilot has no time limit.
    #[inline(always)]
    pub(crate) fn think(&mut self, sight: Sight<'_>) -> TimedAnswer {
        let asked = Instant::now();
        let direction = match (&mut self.0, sight) {
            (PlayerAtWork::SoloPilot(pilot), Sight::Solo(view)) => {
                pilot.steer(&view).map_err(|Forfeit(reason)| BotFault::Forfeit(reason))
            }
            (PlayerAtWork::ArenaPilot(pilot, None), Sight::Arena(view, me)) => {
                Ok(pilot.answer(view, me))
            }
            (PlayerAtWork::ArenaPilot(pilot, Some(time)), Sight::Arena(view, me)) => {
                // It keeps within the limit that all players have, with room for a busy machine.
                let time = (view.timeout * 4 / 5).min(*time);
                Ok(pilot.answer_in_time(view, me, &|| asked.elapsed() >= time))
            }
            (PlayerAtWork::Missing(fault), _) => Err(fault.clone()),
            _ => Err(BotFault::NotStarted("does not play this kind of game".to_owned())),
        };
        TimedAnswer::since(asked, direction)
    }

    /// After the last turn, with what there is to see then. Fails if a server turns out to be gone.
    pub async fn end(&mut self, sight: Option<Sight<'_>>) -> Result<(), BotFault> {
        match &mut self.0 {
            PlayerAtWork::Server(server) => server.end(sight).await,
            _ => Ok(()),
        }
    }

    /// What lay behind the latest answer. A program's notes are its standard error since this was
    /// last asked.
    pub async fn mind(&mut self) -> Mind {
        match &mut self.0 {
            PlayerAtWork::SoloPilot(pilot) => pilot.mind(),
            PlayerAtWork::Program(program) => {
                Mind { notes: program.take_notes().await, ..Mind::default() }
            }
            _ => Mind::default(),
        }
    }

    /// Adds what only a program can tell of its game.
    pub(crate) async fn report(&mut self, side: &mut Side) {
        if let PlayerAtWork::Program(program) = &mut self.0 {
            side.thinking.time = program.stopwatch.cpu_time().unwrap_or(side.thinking.time);
            side.error_output = program.take_notes().await;
        }
    }

    /// Tells a program how its game ended, so that it can play another. False for any other player.
    pub(crate) fn play_on(&mut self, side: &Side, steps: u64) -> bool {
        let PlayerAtWork::Program(program) = &mut self.0 else { return false };
        side.forfeit.is_none() && program.tell_ending(side, steps)
    }

    /// Whether its next run should wait until this one has left, to find what it has saved.
    pub(crate) fn leaves_in_time(&self) -> bool {
        !matches!(&self.0, PlayerAtWork::Program(program) if !program.leaves_in_time())
    }

    /// Gives a program its time to leave, and then ends whatever is left of it.
    pub async fn leave(self) {
        if let PlayerAtWork::Program(program) = self.0 {
            program.leave().await;
        }
    }
}
